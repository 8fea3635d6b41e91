//! How a history was read, and what is wrong with it.

use effortcast_core::data::{HistorySummary, pick};
use effortcast_core::recipe::outliers;
use effortcast_core::{Context, FORMAT_VERSION, Notice, Result, Seed, VERSION};
use serde::Serialize;

use super::Reading;
use super::{ColumnReport, RowsLeftOut};
use crate::ReadOptions;

/// A project that k-means sets apart. It is still used.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Outlier {
    pub name: String,
    pub effort: f64,
}

/// Everything that `inspect` answers.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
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
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub silhouette: f64,
    pub outliers: Vec<Outlier>,
    /// The options that would read the file this way again.
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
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
        let outliers = found
            .rows
            .iter()
            .map(|&row| history.items[row].name.clone())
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
