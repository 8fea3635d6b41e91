//! What the trees of [`super::forest`] see of a row, and the base that its effort is measured from.

use crate::data::{Dataset, Feature, Frame, Meaning};
use crate::stats::normal;
use crate::stats::summary::{mean_of, median, quantile, sorted};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Trees see time in this many equal parts. In finer ones they would chase the last few rows' luck.
pub(super) const ERAS: usize = 6;

/// The base is the team's estimate from this many rows, if efforts scatter around it at most this
/// much more than around the trend.
const TEAM_ROWS: usize = 200;
const TEAM_SCATTER: f64 = 1.1;

/// There is a band for this many rows, up to a number that tells the usual estimates (1, 2, 4, 7
/// hours and so on) apart.
const ROWS_PER_BAND: usize = 10;
const MOST_BANDS: usize = 32;

/// This many rows lie beyond the middle of each outermost band.
const ROWS_BEYOND_BANDS: f64 = 5.0;

/// What trees see beside a row's own values. The band comes first.
pub(super) const ADDED: [&str; 3] = ["band", "level", "time"];

/// Fewer rows would make only a few leaves, and a worse model than the linear one.
pub(super) const FOREST_ROWS: usize = 20;

/// A tree grows on at most this many rows, which keeps the time near linear.
pub(super) const MOST_SAMPLED: usize = 6000;

/// What the linear model says of one row.
#[derive(Clone, Copy)]
pub(super) struct Trend {
    /// The expected ln(effort).
    pub(super) centre: f64,
    /// The same for a row that is like it, but of a usual size.
    pub(super) level: f64,
}

/// How a row is put to the trees.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct View {
    /// The team's estimate, if that is the base.
    pub(super) team: Option<usize>,
    /// The features of which trees see only whether they are empty.
    pub(super) sizes: Vec<usize>,
    /// The base in the middle of each band, ascending.
    pub(super) bands: Vec<f64>,
}

pub(super) fn base(team: Option<usize>, row: &[f64], trend: f64) -> f64 {
    let estimate = team
        .and_then(|at| row.get(at))
        .filter(|estimate| **estimate > 0.0);
    estimate.map_or(trend, |estimate| estimate.ln())
}

/// Each row's ln(effort / base). `held_out` is what the linear model would have said of it, had it
/// been left out.
pub(super) fn ratios(data: &Dataset, team: Option<usize>, held_out: &[f64]) -> Vec<f64> {
    let rows = itertools::izip!(data.frame.rows(), &data.efforts, held_out);
    rows.map(|(row, effort, trend)| effort.ln() - base(team, row, *trend))
        .collect()
}

impl View {
    pub(super) fn new(data: &Dataset, trends: &[Trend], held_out: &[f64]) -> Self {
        let scatter_around = |team| scatter(&ratios(data, team, held_out));
        let is_close =
            |at: &usize| scatter_around(Some(*at)) <= TEAM_SCATTER * scatter_around(None);
        let team = data
            .frame
            .find(Meaning::TeamEstimate)
            .filter(|_| data.len() >= TEAM_ROWS)
            .filter(is_close);
        let bases = data
            .frame
            .rows()
            .zip(trends)
            .map(|(row, trend)| base(team, row, trend.centre));
        let bases = sorted(bases.collect());
        // Evenly spaced normal scores give the few largest items, which decide a total, bands of
        // their own.
        let outermost = normal::quantile(
            1.0 - ROWS_BEYOND_BANDS / data.len().clamp(FOREST_ROWS, MOST_SAMPLED) as f64,
        );
        let count = (data.len() / ROWS_PER_BAND).clamp(2, MOST_BANDS);
        let score = |band: usize| outermost * (2.0 * band as f64 / (count - 1) as f64 - 1.0);
        let middles = (0..count).map(|band| quantile(&bases, normal::cdf(score(band))));
        // A width stretches the whole distribution, and must not do so twice.
        let is_hidden = |feature: &Feature| {
            feature.meaning.raises_effort() || feature.meaning == Meaning::Width
        };
        Self {
            team,
            sizes: data.frame.features().iter().positions(is_hidden).collect(),
            // Rounded, so that none is a past project's own figure.
            bands: middles
                .map(|base| (base * 20.0).round() / 20.0)
                .dedup()
                .collect(),
        }
    }

    pub(super) fn band(&self, base: f64) -> usize {
        self.bands
            .windows(2)
            .take_while(|pair| pair[0].midpoint(pair[1]) < base)
            .count()
    }

    /// Appends what the trees see of a row.
    pub(super) fn extend(&self, row: &[f64], trend: Trend, era: usize, seen: &mut Vec<f64>) {
        let hidden = |(at, value): (usize, &f64)| {
            if self.sizes.contains(&at) {
                value * 0.0
            } else {
                *value
            }
        };
        seen.extend(row.iter().enumerate().map(hidden));
        seen.extend([
            self.band(base(self.team, row, trend.centre)) as f64,
            trend.level,
            era as f64,
        ]);
    }

    pub(super) fn frame(&self, data: &Dataset, trends: &[Trend]) -> Frame {
        let added = ADDED.map(|name| Feature::number(name, Meaning::Plain));
        let features = data.frame.features().iter().cloned().chain(added).collect();
        let mut seen = Vec::with_capacity(data.len() * (data.frame.width() + ADDED.len()));
        for (at, (row, trend)) in data.frame.rows().zip(trends).enumerate() {
            let era = if data.dates.is_none() {
                0
            } else {
                at * ERAS / data.len()
            };
            self.extend(row, *trend, era, &mut seen);
        }
        Frame::from_rows(features, data.len(), seen)
    }
}

/// The mean distance from the median.
pub(super) fn scatter(values: &[f64]) -> f64 {
    let centre = median(values);
    mean_of(values.iter().map(|value| (value - centre).abs()))
}
