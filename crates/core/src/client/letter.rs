//! What a proposal's author writes around its figures.

use serde::Serialize;

use crate::schedule::Day;

/// The heading and the terms of a copy for a client. All its text is the author's own.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Letter {
    pub title: Option<String>,
    pub client: Option<String>,
    pub author: Option<String>,
    pub date: Day,
    pub valid_until: Day,
    /// The date by which the work is promised.
    pub delivery: Option<Day>,
    pub assumptions: Vec<String>,
    pub exclusions: Vec<String>,
}
