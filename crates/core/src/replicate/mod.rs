//! Reruns of the two papers' studies, with a computed verdict on each claim. They only compose the
//! rest of the crate.

pub mod isbsg;
pub mod minku_yao;
mod minku_yao_claims;
mod minku_yao_published;
pub mod saini_khalid;

use serde::Serialize;

use crate::comparison::Comparison;
use crate::{FORMAT_VERSION, Notice, VERSION};

/// How a claim fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ClaimVerdict))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The rerun meets the claim's criterion.
    Holds,
    /// It does not.
    Differs,
    /// The data to test it is not there.
    NotTestable,
}

/// One thing that a paper says.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Claim {
    /// A name for programs.
    pub id: &'static str,
    /// The claim, with the criterion that it is judged by.
    pub claim: &'static str,
    /// The paper's figures.
    pub published: &'static str,
    /// Ours.
    pub measured: String,
    /// How it fared.
    pub verdict: Verdict,
}

impl Claim {
    /// `found` is whether it holds, and our figures; or `None` if it cannot be tested.
    fn new(
        id: &'static str,
        claim: &'static str,
        published: &'static str,
        found: Option<(bool, String)>,
    ) -> Self {
        let (verdict, measured) = match found {
            Some((holds, measured)) => (
                if holds {
                    Verdict::Holds
                } else {
                    Verdict::Differs
                },
                measured,
            ),
            None => (Verdict::NotTestable, "no data".into()),
        };
        Self {
            id,
            claim,
            published,
            measured,
            verdict,
        }
    }
}

/// A paper's figure beside ours. Either may be absent.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Beside {
    pub published: Option<f64>,
    pub measured: Option<f64>,
}

/// One of a paper's tables.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PaperTable {
    /// Its number and subject.
    pub title: String,
    /// The heading of the rows' names.
    pub subject: &'static str,
    /// Each column's heading and decimal places.
    pub columns: Vec<(&'static str, usize)>,
    /// Each row's name and figures.
    pub rows: Vec<(String, Vec<Beside>)>,
}

impl PaperTable {
    fn new(
        title: impl Into<String>,
        subject: &'static str,
        columns: &[(&'static str, usize)],
    ) -> Self {
        Self {
            title: title.into(),
            subject,
            columns: columns.to_vec(),
            rows: Vec::new(),
        }
    }

    /// Adds a row. A figure that is NaN, or beyond the end of its slice, is absent.
    fn push(&mut self, name: &str, published: &[f64], measured: &[f64]) {
        let at = |figures: &[f64], column: usize| {
            figures
                .get(column)
                .copied()
                .filter(|figure| figure.is_finite())
        };
        let cells = (0..self.columns.len()).map(|column| Beside {
            published: at(published, column),
            measured: at(measured, column),
        });
        self.rows.push((name.into(), cells.collect()));
    }

    /// How many published figures ours match to within `tolerance(published, decimals)`, and how
    /// many there are.
    fn agreement(&self, tolerance: fn(f64, usize) -> f64) -> (usize, usize) {
        let cells = self
            .rows
            .iter()
            .flat_map(|(_, cells)| cells.iter().zip(&self.columns));
        let close = |(cell, (_, decimals)): (&Beside, &(&str, usize))| {
            cell.published.map(|published| {
                cell.measured
                    .is_some_and(|ours| (ours - published).abs() <= tolerance(published, *decimals))
            })
        };
        let checks: Vec<bool> = cells.filter_map(close).collect();
        (checks.iter().filter(|close| **close).count(), checks.len())
    }

    /// Whether every published figure is ours, but for rounding or a slip of one part in 10,000.
    fn reproduced(&self) -> (bool, String) {
        let (close, all) = self.agreement(|published, decimals| {
            (0.51 / 10f64.powi(decimals as i32)).max(published.abs() * 1e-4)
        });
        (close == all, format!("{close} of {all} figures agree"))
    }
}

/// Everything that `replicate` answers.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Replication {
    pub format_version: u32,
    pub version: &'static str,
    /// The paper's citation.
    pub paper: &'static str,
    pub claims: Vec<Claim>,
    pub tables: Vec<PaperTable>,
    pub notices: Vec<Notice>,
    /// The studies behind the figures.
    pub comparisons: Vec<Comparison>,
}

impl Replication {
    fn new(
        paper: &'static str,
        claims: Vec<Claim>,
        tables: Vec<PaperTable>,
        notices: Vec<Notice>,
        comparisons: Vec<Comparison>,
    ) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            version: VERSION,
            paper,
            claims,
            tables,
            notices,
            comparisons,
        }
    }
}
