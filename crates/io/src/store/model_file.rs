//! A trained model as a file: versioned JSON with a checksum.

use effortcast_core::model::Model;
use effortcast_core::{Error, Result, VERSION, sha256};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Input, Schema};

const KIND: &str = "effortcast model";
const FORMAT_VERSION: u64 = 1;

/// A model, and how to read new projects for it.
#[derive(Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct SavedModel {
    pub schema: Schema,
    pub model: Model,
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    kind: &'a str,
    format_version: u64,
    version: &'a str,
    /// Of `content`, without the white space between its tokens, so that reformatting the file does no harm.
    sha256: &'a str,
    #[serde(borrow)]
    content: &'a RawValue,
}

impl SavedModel {
    /// Whether an input is JSON, and so a model if it is anything.
    pub fn is_in(input: &Input) -> bool {
        let start = input.bytes().strip_prefix(b"\xEF\xBB\xBF").unwrap_or(input.bytes()).trim_ascii_start();
        start
            .strip_prefix(b"{")
            .is_some_and(|rest| rest.trim_ascii_start().first().is_none_or(|next| b"\"}".contains(next)))
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let content = serde_json::value::to_raw_value(self).expect("a model is plain data");
        let envelope = Envelope {
            kind: KIND,
            format_version: FORMAT_VERSION,
            version: VERSION,
            sha256: &sha256(content.get()),
            content: &content,
        };
        serde_json::to_vec(&envelope).expect("a model is plain data")
    }

    /// Loads a model.
    ///
    /// # Errors
    /// If it is not a model, is damaged, or was written by a later release.
    pub fn load(input: &Input) -> Result<Self> {
        let (name, text) = (&input.name, crate::formats::decode(input.bytes()));
        let damaged = |why: String| {
            Error::input(format!("{name} is a damaged model: {why}"), "restore it from a copy, or train it again")
        };
        #[derive(Deserialize)]
        struct Heading {
            kind: Option<String>,
            format_version: Option<u64>,
        }
        let heading: Heading = serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
        if heading.kind.as_deref() != Some(KIND) {
            return Err(Error::input(
                format!("{name} is JSON, but not a model"),
                "give a history as CSV, a workbook or ARFF, or a model from effortcast train",
            ));
        }
        super::check_version(name, heading.format_version.unwrap_or(0), FORMAT_VERSION)?;
        let envelope: Envelope = serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
        if sha256(compact(envelope.content.get())) != envelope.sha256 {
            return Err(damaged("its checksum does not match".into()));
        }
        Self::from_content(envelope.content.get()).map_err(damaged)
    }

    /// Loads a file's content without its envelope, as fuzzing must to get past the checksum.
    ///
    /// # Errors
    /// With what is wrong.
    pub fn from_content(json: &str) -> Result<Self, String> {
        let saved: Self = serde_json::from_str(json).map_err(|error| error.to_string())?;
        saved.model.check().map_err(|error| error.to_string())?;
        let known = |feature| saved.schema.features().any(|read| read == feature);
        if saved.model.features.iter().all(known) { Ok(saved) } else { Err("its columns do not agree".into()) }
    }
}

fn compact(json: &str) -> Vec<u8> {
    let (mut quoted, mut escaped) = (false, false);
    let significant = |byte: &u8| {
        quoted ^= *byte == b'"' && !escaped;
        escaped = *byte == b'\\' && !escaped;
        quoted || !byte.is_ascii_whitespace()
    };
    json.bytes().filter(significant).collect()
}
