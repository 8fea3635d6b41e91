//! File formats, known by their content and never by their extension.

pub mod arff;
mod delimited;
mod grid;
mod header;
mod preview;
mod unpacked;
mod workbook;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use effortcast_core::{Error, Result};

use crate::Table;
pub(crate) use header::Sought;
pub use preview::{Preview, PreviewRow};

/// How many bytes to either side the encoding is guessed from.
const DETECTED_BYTES: usize = 1 << 16;

enum Content<'a> {
    Workbook,
    Arff(Cow<'a, str>),
    Delimited(Cow<'a, str>),
}

impl<'a> Content<'a> {
    fn of(source: &str, bytes: &'a [u8]) -> Result<Self> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Ok(Self::Workbook);
        }
        if is_json(bytes) {
            return Err(Error::input(
                format!("{source} is JSON, as a saved model or quote is, and not a table"),
                "give the spreadsheet or export itself, as CSV, XLSX or ODS",
            ));
        }
        let text = decode(bytes);
        let mut start = text.trim_end_matches('\0').bytes().take(4096);
        if start.any(|byte| byte == 0) || text.starts_with("%PDF") {
            return Err(Error::input(
                format!("{source} is neither text nor a workbook"),
                "save it as CSV (UTF-8), XLSX or ODS",
            ));
        }
        Ok(if arff::is_arff(&text) {
            Self::Arff(text)
        } else {
            Self::Delimited(text)
        })
    }
}

/// Whether some bytes open a JSON object.
pub(crate) fn is_json(bytes: &[u8]) -> bool {
    let start = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let inside = start.trim_ascii_start().strip_prefix(b"{");
    inside.is_some_and(|rest| {
        rest.trim_ascii_start()
            .first()
            .is_none_or(|next| b"\"}".contains(next))
    })
}

pub(crate) fn read(source: &str, bytes: &[u8], sought: &Sought) -> Result<Vec<Table>> {
    match Content::of(source, bytes)? {
        Content::Workbook => workbook::read(source, bytes, sought),
        Content::Arff(text) => Ok(vec![arff::parse(source, &text)?.into_table()?]),
        Content::Delimited(text) => Ok(vec![delimited::read(source, &text, sought)?]),
    }
}

pub(crate) fn preview(source: &str, bytes: &[u8], sheet: Option<&str>) -> Result<Preview> {
    match Content::of(source, bytes)? {
        Content::Workbook => workbook::preview(source, bytes, sheet),
        Content::Arff(_) => Ok(Preview::default()),
        Content::Delimited(text) => delimited::preview(source, &text),
    }
}

/// Text in whatever encoding the bytes have.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The detector is slow, and only the bytes around the first beyond ASCII tell it anything.
    let first = encoding_rs::Encoding::ascii_valid_up_to(bytes);
    let end = bytes.len().min(first + DETECTED_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(
        &bytes[first.saturating_sub(DETECTED_BYTES)..end],
        end == bytes.len(),
    );
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}
