//! The track record: how a learner did on past projects that it was not shown.

use serde::{Deserialize, Serialize};

use super::contest::{Contest, Standing};
use super::held_out::{Audit, HeldOut, MOST_TESTED};
use super::totals::{Past, Quoted};
use crate::Coverage;
use crate::data::{History, Meaning};
use crate::forecast::Dependence;
use crate::stats::summary::{mean, median, share};

/// How the team's own estimates did.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct TeamRecord {
    /// The column that holds them.
    pub column: String,
    /// All actual effort over all estimated effort, in the whole history.
    pub overrun: f64,
    /// The median of actual over estimated effort, in the whole history.
    pub typical_overrun: f64,
    /// How many of the tested projects had an estimate.
    pub projects: usize,
    /// The team's log error on those.
    pub log_error: f64,
    /// The model's log error on the same.
    pub our_log_error: f64,
    /// Of a paired test of the two, or `None` for too few projects.
    pub p_value: Option<f64>,
    /// What that test supports, of the model.
    pub standing: Standing,
}

impl TeamRecord {
    fn new(history: &History, planned: &[Quoted], tested: &[HeldOut]) -> Option<Self> {
        let frame = &history.data.frame;
        let contest = Contest::new(tested, |held| held.team)?;
        let sum = |of: fn(&Quoted) -> f64| planned.iter().map(of).sum::<f64>();
        Some(Self {
            column: frame.features()[frame.find(Meaning::TeamEstimate)?]
                .name
                .clone(),
            overrun: sum(|item| item.actual) / sum(|item| item.quoted),
            typical_overrun: median(
                &planned
                    .iter()
                    .map(|item| item.actual / item.quoted)
                    .collect::<Vec<_>>(),
            ),
            projects: contest.items,
            log_error: contest.theirs,
            our_log_error: contest.ours,
            p_value: contest.p_value,
            standing: contest.standing,
        })
    }
}

/// How a model did on past projects that it was not shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct TrackRecord {
    /// How many were tested.
    pub projects: usize,
    /// The share whose actual effort fell in their range. This and the errors are null if none was
    /// tested.
    #[serde(with = "crate::data::gap")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub hit_rate: f64,
    /// Whether each was estimated from earlier work only, not from random folds.
    pub in_date_order: bool,
    /// The mean of |ln(estimate / actual)|.
    #[serde(with = "crate::data::gap")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub log_error: f64,
    /// The same for guessing the median effort.
    #[serde(with = "crate::data::gap")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub naive_log_error: f64,
    /// Half of the estimates were within this factor of the actual effort.
    #[serde(with = "crate::data::gap")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub typical_miss: f64,
    /// The same for guessing the median effort.
    #[serde(with = "crate::data::gap")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub naive_typical_miss: f64,
    /// How the team's own estimates did.
    pub team: Option<TeamRecord>,
}

/// A track record for any coverage. It holds no project's effort.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    summary: TrackRecord,
    reaches: Vec<f64>,
    pub(super) totals: Dependence,
}

impl Record {
    pub(super) fn new(history: &History, audit: &Audit) -> Self {
        let tested = &audit.held_out;
        let quoted = |row| {
            Some(Quoted {
                quoted: history.data.frame.team_estimate(row)?,
                actual: history.data.efforts[row],
            })
        };
        let planned: Vec<Quoted> = history.by_start().into_iter().filter_map(quoted).collect();
        let errors = |of: fn(&HeldOut) -> f64| {
            tested
                .iter()
                .map(|held| held.log_error(of(held)))
                .collect::<Vec<_>>()
        };
        let ours = errors(HeldOut::estimate);
        let naive = errors(|held| held.naive);
        let summary = TrackRecord {
            projects: tested.len(),
            hit_rate: 0.0,
            in_date_order: audit.in_date_order,
            log_error: mean(&ours),
            naive_log_error: mean(&naive),
            typical_miss: median(&ours).exp(),
            naive_typical_miss: median(&naive).exp(),
            team: TeamRecord::new(history, &planned, tested),
        };
        let past = Past {
            tested: &tested
                .iter()
                .filter(|_| audit.in_date_order)
                .collect::<Vec<_>>(),
            planned: &planned[planned.len().saturating_sub(MOST_TESTED)..],
            learnt_from: history.data.len(),
            dated: history.data.dates.is_some(),
        };
        let totals = past.dependence();
        Self {
            summary,
            reaches: tested.iter().map(|held| held.scores.reach()).collect(),
            totals,
        }
    }

    pub(super) fn at(&self, coverage: Coverage) -> TrackRecord {
        let score = coverage.score();
        TrackRecord {
            hit_rate: share(self.reaches.iter().map(|reach| *reach <= score)),
            ..self.summary.clone()
        }
    }
}
