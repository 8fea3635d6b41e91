//! Things with their bytes, on their way into the store or out of it.

use crate::choices::Choices;
use crate::question::Question;
use crate::workspace::{Fingerprint, Purpose};

/// The rendering that the app shows. It is no download.
pub(crate) const REPORT: &str = "report";

/// A whole workspace.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    /// If it is empty, the first file gives the name.
    pub name: String,
    pub(crate) choices: Choices,
    pub(crate) files: Vec<NewFile>,
    /// The oldest first.
    pub(crate) saved: Vec<NewResult>,
}

/// A file.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct NewFile {
    pub name: String,
    pub purpose: Purpose,
    pub bytes: Vec<u8>,
}

/// A result in every form that it can be had in, so that a later release shows what was sent.
#[derive(Clone, Debug, PartialEq)]
pub struct NewResult {
    pub(crate) question: Question,
    pub(crate) name: String,
    pub(crate) headline: String,
    pub(crate) recommended: Option<String>,
    /// In seconds since 1970.
    pub(crate) made: i64,
    /// `None` for those of the workspace that it is stored with.
    pub(crate) inputs: Option<Fingerprint>,
    pub(crate) renderings: Vec<Rendering>,
}

/// One form of a result.
#[derive(Clone, Debug, PartialEq)]
pub struct Rendering {
    /// Such as `quote.xlsx`.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// In seconds since 1970.
pub(crate) fn now() -> i64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .map_or(0, |time| time.as_secs() as i64)
}
