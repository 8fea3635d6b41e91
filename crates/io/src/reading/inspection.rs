//! How a history was read, and what is wrong with it.

use effortcast_core::data::{Frame, HistorySummary, Meaning, pick};
use effortcast_core::notice::rounded;
use effortcast_core::recipe::outliers;
use effortcast_core::stats::summary::{Summary, known, median};
use effortcast_core::{Context, FORMAT_VERSION, Notice, Result, Seed, VERSION};
use serde::Serialize;

use super::Reading;
use super::candidate::Candidate;
use super::guard::{Reason, Verdict};
use super::schema::Format;
use super::sheet::Sheet;
use crate::ReadOptions;
use crate::cells::{Kind, is_missing, show_date};

/// How one column was read.
#[derive(Clone, Debug, Serialize)]
pub struct ColumnReport {
    /// Its header.
    pub name: String,
    /// `number`, `duration`, `rating`, `category`, `date`, `text` or `empty`.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// `effort`, `name`, `start date`, `finish date`, `size`, `team estimate`, `predictor` or `left out`.
    pub role: &'static str,
    /// Why it has that role, where that needs saying.
    pub reason: String,
    /// How many of the projects that are used lack it.
    pub missing: usize,
    /// A number's figures.
    pub summary: Option<Summary>,
    /// A typical project's value, if it predicts and most projects have one: the median, or the commonest category.
    pub typical: Option<String>,
    /// A category's levels, if it predicts.
    pub levels: Option<std::sync::Arc<[String]>>,
}

/// A value that reads back as itself.
fn typical(candidate: &Candidate) -> String {
    let centre = Frame::from_columns(
        candidate.values.len(),
        vec![(candidate.feature.clone(), candidate.values.clone())],
    )
    .centre(0, median);
    match candidate.format {
        Format::Category => candidate.feature.show(centre),
        Format::Date => show_date(centre),
        _ => rounded(centre, 6).replace(',', ""),
    }
}

impl ColumnReport {
    pub(super) fn new(
        sheet: &Sheet,
        at: usize,
        verdict: &Verdict,
        rows: &[usize],
        efforts: &[f64],
    ) -> Self {
        let (predictor, candidate) = (verdict.predictor(), verdict.candidate.as_ref());
        let kind = match (
            sheet.parsed[at].kind,
            candidate.map(|candidate| &candidate.format),
        ) {
            (Kind::Text, Some(Format::Rating(_))) => "rating",
            (Kind::Text, _) if predictor.is_some() => "category",
            (Kind::Text, _) => "text",
            (Kind::Number, _) if sheet.parsed[at].durations.is_empty() => "number",
            (Kind::Number, _) => "duration",
            (Kind::Date, _) => "date",
            (Kind::Empty, _) => "empty",
        };
        let (role, reason) = match (
            predictor.map(|candidate| candidate.feature.meaning),
            &verdict.reason,
        ) {
            (None, Some(Reason::Role(role))) => (*role, String::new()),
            (None, reason) => (
                "left out",
                reason.as_ref().map(Reason::describe).unwrap_or_default(),
            ),
            (Some(Meaning::Size), _) => ("size", String::new()),
            (Some(Meaning::TeamEstimate), _) => ("team estimate", String::new()),
            (Some(Meaning::Multiplier), _) => ("predictor", "a COCOMO cost driver".into()),
            (Some(Meaning::ScaleFactor), _) => ("predictor", "a COCOMO II scale factor".into()),
            (Some(Meaning::Plain), reason) => (
                "predictor",
                reason
                    .as_ref()
                    .map(|reason| format!("kept as asked, though {}", reason.describe()))
                    .unwrap_or_default(),
            ),
        };
        let numbers = candidate
            .filter(|candidate| {
                candidate.feature.levels.is_none() && kind != "date" && candidate.filled > 0
            })
            .map(|candidate| &candidate.values[..]);
        let empty_cells = || {
            rows.iter()
                .filter(|&&row| is_missing(sheet.table.columns[at].cell(row)))
                .count()
        };
        Self {
            name: sheet.header(at).into(),
            kind,
            role,
            reason,
            missing: candidate.map_or_else(empty_cells, |candidate| rows.len() - candidate.filled),
            summary: if at == sheet.target {
                Some(efforts)
            } else {
                numbers
            }
            .map(|values| Summary::of(&known(values.iter().copied()))),
            typical: predictor
                .filter(|candidate| 2 * candidate.filled >= rows.len())
                .map(typical),
            levels: predictor.and_then(|candidate| candidate.feature.levels.clone()),
        }
    }
}

/// Rows that were left out for one reason.
#[derive(Clone, Debug, Serialize)]
pub struct RowsLeftOut {
    /// Goes on from "3 rows".
    pub reason: String,
    /// Their names.
    pub rows: Vec<String>,
}

/// A project that k-means sets apart. It is still used.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Outlier {
    pub name: String,
    pub effort: f64,
}

/// Everything that `inspect` answers.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Inspection {
    pub format_version: u32,
    pub version: &'static str,
    pub history: HistorySummary,
    pub seed: Seed,
    /// The tracker that the file was exported from.
    pub source: Option<&'static str>,
    pub columns: Vec<ColumnReport>,
    pub rows_left_out: Vec<RowsLeftOut>,
    /// How many rows are work still to be done, which `estimate` takes when it is given no other.
    pub pending: usize,
    pub clusters: usize,
    pub silhouette: f64,
    pub outliers: Vec<Outlier>,
    /// The options that would read the file this way again.
    pub settings: ReadOptions,
    pub notices: Vec<Notice>,
    /// For a chart.
    #[serde(skip)]
    pub efforts: Vec<f64>,
}

impl Reading {
    /// Describes this reading, and looks for outliers. `options` are those that it was made with.
    ///
    /// # Errors
    /// Only if cancelled.
    pub fn inspect(&self, options: &ReadOptions, seed: Seed, cx: &Context) -> Result<Inspection> {
        let history = &self.history;
        let found = outliers::find(&history.data, seed.child("outliers"), cx)?;
        let outliers = pick(&history.names, &found.rows)
            .into_iter()
            .zip(pick(&history.data.efforts, &found.rows));
        let too_short = history
            .check()
            .err()
            .map(|error| Notice::warning("too_few_projects", format!("{error}.")));
        let named = |is: &dyn Fn(&ColumnReport) -> bool| {
            self.columns
                .iter()
                .filter(|column| is(column))
                .map(|column| column.name.clone())
                .collect::<Vec<_>>()
        };
        let role = |role: &str| named(&|column| column.role == role);
        Ok(Inspection {
            format_version: FORMAT_VERSION,
            version: VERSION,
            history: history.summary(),
            seed,
            source: self.source,
            columns: self.columns.clone(),
            rows_left_out: self.rows_left_out.clone(),
            pending: self.pending.len(),
            clusters: found.clusters,
            silhouette: found.silhouette,
            outliers: outliers
                .map(|(name, effort)| Outlier { name, effort })
                .collect(),
            settings: ReadOptions {
                target: Some(history.target.clone()),
                name: role("name").pop(),
                date: role("start date").pop(),
                finish: role("finish date").pop(),
                size: role("size"),
                team_estimate: role("team estimate").pop(),
                use_only: named(&|column| column.role == "predictor"),
                categorical: named(&|column| column.kind == "category"),
                keep: Vec::new(),
                ignore: Vec::new(),
                ..options.clone()
            },
            notices: history.notices.iter().cloned().chain(too_short).collect(),
            efforts: history.data.efforts.clone(),
        })
    }
}
