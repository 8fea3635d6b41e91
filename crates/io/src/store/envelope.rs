//! The wrapping of a saved model: its kind, its format's version, and a checksum.

use effortcast_core::{Error, Result, VERSION, sha256};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::StoredKind;
use crate::Input;

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    kind: &'a str,
    format_version: u64,
    version: &'a str,
    /// Of `content`, without the white space between its tokens, so that reformatting the file does
    /// no harm.
    sha256: &'a str,
    #[serde(borrow)]
    content: &'a RawValue,
}

/// Some content as a file's bytes.
pub fn seal(kind: StoredKind, content: &impl Serialize) -> Vec<u8> {
    let content = serde_json::value::to_raw_value(content).expect("a model is plain data");
    let envelope = Envelope {
        kind: kind.name,
        format_version: kind.version,
        version: VERSION,
        sha256: &sha256(content.get()),
        content: &content,
    };
    serde_json::to_vec(&envelope).expect("a model is plain data")
}

/// What `parse` makes of a file's content, given its format's version.
///
/// # Errors
/// If the file is of another kind, is damaged, or was written by a later release.
pub fn unseal<T>(
    kind: StoredKind,
    input: &Input,
    parse: impl FnOnce(&str, u64) -> Result<T, String>,
) -> Result<T> {
    let name = &input.name;
    let text = crate::formats::decode(input.bytes());
    let damaged = |why: String| {
        Error::input(
            format!("{name} is a damaged model: {why}"),
            "restore it from a copy, or train it again",
        )
    };
    #[derive(Deserialize)]
    struct Heading {
        kind: Option<String>,
        format_version: Option<u64>,
    }
    let heading: Heading =
        serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
    if heading.kind.as_deref() != Some(kind.name) {
        return Err(Error::input(
            format!("{name} is JSON, but not a model"),
            "give a history as CSV, a workbook or ARFF, or a model that effortcast trained",
        ));
    }
    kind.check_version(name, heading.format_version.unwrap_or(0))?;
    let envelope: Envelope =
        serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
    if sha256(compact(envelope.content.get())) != envelope.sha256 {
        return Err(damaged("its checksum does not match".into()));
    }
    parse(envelope.content.get(), envelope.format_version).map_err(damaged)
}

fn compact(json: &str) -> Vec<u8> {
    let mut quoted = false;
    let mut escaped = false;
    let significant = |byte: &u8| {
        quoted ^= *byte == b'"' && !escaped;
        escaped = *byte == b'\\' && !escaped;
        quoted || !byte.is_ascii_whitespace()
    };
    json.bytes().filter(significant).collect()
}
