//! A quote that was saved as JSON, read back.

use effortcast_core::review::SavedQuote;
use effortcast_core::{Error, Result};
use serde::Deserialize;

use super::StoredKind;
use crate::Input;

/// Loads what `estimate` saved as JSON, in this release or an earlier one.
///
/// # Errors
/// If it is not a quote, or was written by a later release.
pub fn load_quote(input: &Input) -> Result<SavedQuote> {
    #[derive(Deserialize)]
    struct Heading {
        format_version: u64,
        /// Only a model has one.
        kind: Option<String>,
    }
    let text = crate::formats::decode(input.bytes());
    let refusal = |why: String| {
        Error::input(
            format!("{} is not a saved quote: {why}", input.name),
            "give the JSON file that an estimate was saved as, and then the actuals",
        )
    };
    let unreadable = |error: serde_json::Error| {
        refusal(if error.is_data() {
            error.to_string()
        } else {
            "it is not JSON".into()
        })
    };
    let heading: Heading = serde_json::from_str(&text).map_err(unreadable)?;
    if heading.kind.is_some() {
        return Err(refusal("it is a model".into()));
    }
    StoredKind::QUOTE.check_version(&input.name, heading.format_version)?;
    let quote: SavedQuote = serde_json::from_str(&text).map_err(unreadable)?;
    if quote.is_sound() {
        Ok(quote)
    } else {
        Err(refusal(
            "it has no items, or a range that is no effort".into(),
        ))
    }
}
