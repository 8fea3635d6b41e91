//! The track record: how a learner did on past projects that it was not shown.

use serde::{Deserialize, Serialize};

use super::total::Totals;
use crate::data::{Dataset, History, Meaning};
use crate::fitting::Calibrated;
use crate::split::{Split, forward, k_fold};
use crate::stats::summary::{mean_of, median, share};
use crate::{Coverage, Distribution, Seed};

/// A dated history of this many projects is tested as it happened, not in random folds.
const LEAST_FOR_REPLAY: usize = 60;

/// How many projects a record tests at most. More would not change its figures.
const MOST_TESTED: usize = 3000;

/// The splits that make a history's track record.
pub(super) fn splits(history: &History, seed: Seed) -> Vec<Split> {
    let count = history.data.len();
    if !history.data.dates.is_empty() && count >= LEAST_FOR_REPLAY {
        let latest = &history.by_start()[count - MOST_TESTED.min(count / 2)..];
        let splits = forward(history, latest, 5, None);
        // With few distinct dates, most blocks have nothing before them.
        if splits.len() == 5 && splits.iter().all(|split| 4 * split.train_count(count) >= count) {
            return splits;
        }
    }
    let mut splits = k_fold(count, if count <= 30 { 10 } else { 5 }, 0, seed.child("record"));
    splits.truncate(MOST_TESTED.div_ceil(splits[0].test.len()));
    splits
}

/// One past project, estimated by a fit that had not seen it.
#[derive(Clone, Copy, Debug)]
pub struct HeldOut {
    /// Its row in the history.
    pub row: usize,
    /// What it took.
    pub actual: f64,
    /// The estimate.
    pub estimate: f64,
    /// The expected effort.
    pub expected: f64,
    /// The median of the efforts that the fit had seen.
    pub naive: f64,
    /// The team's own estimate.
    pub team: Option<f64>,
    /// The least and greatest normal score of the actual effort in its forecast.
    scores: (f64, f64),
}

impl HeldOut {
    pub(super) fn new(history: &History, row: usize, naive: f64, forecast: &Distribution) -> Self {
        let (actual, team) = (history.data.efforts[row], history.data.frame.team_estimate(row));
        Self {
            row,
            actual,
            estimate: forecast.median(),
            expected: forecast.mean(),
            naive,
            team,
            scores: forecast.scores(actual),
        }
    }

    pub(super) fn all(history: &History, rows: &[usize], train: &Dataset, fit: &Calibrated) -> Vec<Self> {
        let naive = median(&train.efforts);
        rows.iter()
            .map(|&row| Self::new(history, row, naive, &fit.forecast(history.data.frame.row(row)).distribution))
            .collect()
    }

    /// How surprising the actual effort was, as a normal score.
    pub(super) fn surprise(&self) -> f64 {
        self.scores.0.midpoint(self.scores.1)
    }

    /// The normal score of the narrowest range that holds the actual effort.
    pub(super) fn reach(&self) -> f64 {
        self.scores.0.max(-self.scores.1).max(0.0)
    }

    fn log_error(&self, estimate: f64) -> f64 {
        (estimate / self.actual).ln().abs()
    }
}

/// How the team's own estimates did.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
}

impl TeamRecord {
    fn new(history: &History, pairs: &[(f64, f64)], tested: &[HeldOut]) -> Option<Self> {
        let frame = &history.data.frame;
        let at = frame.find(Meaning::TeamEstimate)?;
        let rivals: Vec<(&HeldOut, f64)> = tested.iter().filter_map(|held| Some((held, held.team?))).collect();
        (!rivals.is_empty()).then(|| Self {
            column: frame.features()[at].name.clone(),
            overrun: pairs.iter().map(|pair| pair.1).sum::<f64>() / pairs.iter().map(|pair| pair.0).sum::<f64>(),
            typical_overrun: median(&pairs.iter().map(|(team, actual)| actual / team).collect::<Vec<_>>()),
            projects: rivals.len(),
            log_error: mean_of(rivals.iter().map(|(held, team)| held.log_error(*team))),
            our_log_error: mean_of(rivals.iter().map(|(held, _)| held.log_error(held.estimate))),
        })
    }
}

/// How a model did on past projects that it was not shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TrackRecord {
    /// How many were tested.
    pub projects: usize,
    /// The share whose actual effort fell in their range.
    pub hit_rate: f64,
    /// Whether each was estimated from earlier work only, not from random folds.
    pub in_date_order: bool,
    /// The mean of |ln(estimate / actual)|.
    pub log_error: f64,
    /// The same for guessing the median effort.
    pub naive_log_error: f64,
    /// Half of the estimates were within this factor of the actual effort.
    pub typical_miss: f64,
    /// The same for guessing the median effort.
    pub naive_typical_miss: f64,
    /// How the team's own estimates did.
    pub team: Option<TeamRecord>,
}

/// A track record for any coverage. It holds no project's effort.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    summary: TrackRecord,
    reaches: Vec<f64>,
    pub(super) totals: Totals,
}

impl Record {
    pub(super) fn new(history: &History, splits: &[Split], mut tested: Vec<HeldOut>) -> Self {
        tested.sort_by(|a, b| history.began(a.row).total_cmp(&history.began(b.row)).then(a.row.cmp(&b.row)));
        let planned: Vec<(f64, f64)> = history
            .by_start()
            .into_iter()
            .filter_map(|row| Some((history.data.frame.team_estimate(row)?, history.data.efforts[row])))
            .collect();
        let in_date_order = splits.iter().all(|split| split.train.is_some());
        let errors = |of: fn(&HeldOut) -> f64| tested.iter().map(|held| held.log_error(of(held))).collect::<Vec<_>>();
        let (ours, naive) = (errors(|held| held.estimate), errors(|held| held.naive));
        let summary = TrackRecord {
            projects: tested.len(),
            hit_rate: 0.0,
            in_date_order,
            log_error: mean_of(ours.iter().copied()),
            naive_log_error: mean_of(naive.iter().copied()),
            typical_miss: median(&ours).exp(),
            naive_typical_miss: median(&naive).exp(),
            team: TeamRecord::new(history, &planned, &tested),
        };
        let totals = Totals::new(
            if in_date_order { &tested } else { &[] },
            &planned[planned.len().saturating_sub(MOST_TESTED)..],
            history.data.len(),
        );
        Self { summary, reaches: tested.iter().map(HeldOut::reach).collect(), totals }
    }

    pub(super) fn at(&self, coverage: Coverage) -> TrackRecord {
        let score = coverage.score();
        TrackRecord { hit_rate: share(self.reaches.iter().map(|reach| *reach <= score)), ..self.summary.clone() }
    }
}
