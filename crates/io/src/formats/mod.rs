//! File formats, known by their content and never by their extension.

pub mod arff;
mod delimited;
mod grid;
mod header;
mod unpacked;
mod workbook;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use effortcast_core::{Error, Result};

use crate::Table;
pub(crate) use header::Sought;

/// How many bytes to either side the encoding is guessed from.
const DETECTED_BYTES: usize = 1 << 16;

pub(crate) fn read(source: &str, bytes: &[u8], sought: &Sought) -> Result<Vec<Table>> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return workbook::read(source, bytes, sought);
    }
    let text = decode(bytes);
    if text
        .trim_end_matches('\0')
        .bytes()
        .take(4096)
        .any(|byte| byte == 0)
        || text.starts_with("%PDF")
    {
        return Err(Error::input(
            format!("{source} is neither text nor a workbook"),
            "save it as CSV (UTF-8), XLSX or ODS",
        ));
    }
    let table = if arff::is_arff(&text) {
        arff::parse(source, &text)?.into_table()
    } else {
        delimited::read(source, &text, sought)
    };
    Ok(vec![table?])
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
