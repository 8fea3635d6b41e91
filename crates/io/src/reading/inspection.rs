//! How a history was read, and what is wrong with it.

use effortcast_core::data::{HistorySummary, State, pick};
use effortcast_core::recipe::outliers;
use effortcast_core::{Context, FORMAT_VERSION, Notice, Result, Seed, VERSION};
use itertools::Itertools;
use serde::Serialize;

use super::columns::ColumnReport;
use super::history::Reading;
use super::log::{Decision, RowsLeftOut};
use crate::ReadOptions;

/// A project that k-means sets apart. It is still used.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Outlier {
    pub name: String,
    pub effort: f64,
}

/// A row that is still to be done.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct WorkToDo {
    pub id: Option<String>,
    pub name: String,
    pub state: State,
    pub spent: Option<f64>,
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
    /// What was decided, with its evidence.
    pub decisions: Vec<Decision>,
    pub columns: Vec<ColumnReport>,
    pub rows_left_out: Vec<RowsLeftOut>,
    /// How many rows are work still to be done, which `estimate` takes when it is given no other.
    pub pending: usize,
    /// Those rows.
    pub to_do: Vec<WorkToDo>,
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
    /// Describes this reading, and looks for outliers.
    ///
    /// # Errors
    /// Only if cancelled.
    pub fn inspect(&self, seed: Seed, cx: &Context) -> Result<Inspection> {
        let history = &self.history;
        let find = |cx: &Context| outliers::at_a_glance(&history.data, seed.child("outliers"), cx);
        let (found, summary) = cx.join(0.9, find, |_| Ok(history.summary()))?;
        let outliers = found
            .rows
            .iter()
            .map(|&row| history.items[row].name.clone())
            .zip(pick(&history.data.efforts, &found.rows));
        let too_short = history
            .check_for_quotes()
            .err()
            .map(|error| Notice::warning("too_few_projects", format!("{error}.")));
        let survey = &self.survey;
        let to_do = survey
            .rows
            .to_do
            .iter()
            .map(|to_do| survey.item_to_do(to_do));
        let to_do = to_do.map(|item| WorkToDo {
            id: item.id,
            name: item.name,
            state: item.state,
            spent: item.begun.map(|begun| begun.spent),
        });
        Ok(Inspection {
            format_version: FORMAT_VERSION,
            version: VERSION,
            history: summary,
            seed,
            source: survey.sheet.layout.map(|layout| layout.name),
            decisions: self.decisions.clone(),
            columns: self.columns.clone(),
            rows_left_out: survey.log.rows_left_out(&history.target),
            pending: survey.rows.to_do.len(),
            to_do: to_do.collect(),
            clusters: found.clusters,
            silhouette: found.silhouette,
            outliers: outliers
                .map(|(name, effort)| Outlier { name, effort })
                .collect(),
            settings: self.settings(),
            notices: history.notices.iter().cloned().chain(too_short).collect(),
            efforts: history.data.efforts.clone(),
        })
    }

    /// Its decisions as options.
    fn settings(&self) -> ReadOptions {
        let given = &self.survey.sheet.options;
        let named = |is: &dyn Fn(&ColumnReport) -> bool| {
            Vec::from_iter(
                self.columns
                    .iter()
                    .filter(|column| is(column))
                    .map(|column| column.name.clone()),
            )
        };
        let role = |role: &str| named(&|column| column.role == role);
        // Where several columns share a role, one option cannot name them, and they are found
        // again.
        let decided = |about: &str, given: &Option<String>| {
            let choice = self
                .decisions
                .iter()
                .filter(|decision| decision.about == about)
                .exactly_one()
                .ok();
            choice
                .map(|decision| decision.choice.clone())
                .or(given.clone())
        };
        let is_from_entries = |header: &String| {
            [
                &self.survey.summed.first_entry,
                &self.survey.summed.last_entry,
            ]
            .contains(&&Some(header.clone()))
        };
        ReadOptions {
            target: (self.survey.sheet.filled_share(self.survey.effort()) > 0.0)
                .then(|| self.history.target.clone())
                .or(given.target.clone()),
            name: role("name").pop(),
            id: decided("id", &given.id),
            parent: decided("parent", &given.parent),
            status: decided("status", &given.status),
            sum_by: decided("rows added up by", &given.sum_by),
            date: role("start date")
                .pop()
                .filter(|header| !is_from_entries(header)),
            finish: role("finish date")
                .pop()
                .filter(|header| !is_from_entries(header)),
            size: role("size"),
            team_estimate: role("team estimate").pop(),
            use_only: if self.history.data.is_a_start() {
                Vec::new()
            } else {
                [role("predictor"), self.history.text_columns.clone()].concat()
            },
            categorical: named(&|column| column.kind == "category"),
            keep: Vec::new(),
            ignore: Vec::new(),
            ..given.clone()
        }
    }
}
