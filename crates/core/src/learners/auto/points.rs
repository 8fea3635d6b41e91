//! Story points: which value of the team's scale an item would be given.
//!
//! Teams keep using their values about as often as they lately have. An item's columns and words
//! say how far up or down that order it lies, as a normal score.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::linear::{Linear, MOST_ROWS};
use super::priors::Priors;
use super::wording::{Missed, WordEffect, Wording};
use crate::data::{Dataset, PointScale, Text};
use crate::distribution::CHANCES;
use crate::stats::curve::Between;
use crate::stats::normal;
use crate::stats::summary::{deviation, mean, mean_of, or, ranks};
use crate::{Context, Distribution, Result, Seed};

/// In a dated history, an item counts half after this share of the items, or this many if more.
const HALF_LIFE: f64 = 0.1;
const LEAST_HALF_LIFE: f64 = 15.0;

/// The share of the weight that all items have alike, since habits come back.
const LASTING: f64 = 0.2;

/// Every value counts as used this many more times.
const UNSEEN_USES: f64 = 0.3;

/// However well the columns tell, this much of a deviation is left to chance.
const LEAST_NOISE: f64 = 0.2;

/// How far the outermost values reach beyond the last cuts, in normal scores.
const OUTER_REACH: f64 = 2.0;

/// A fitted model of story points.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Points {
    scale: PointScale,
    /// The normal score at each of the scale's edges.
    cuts: Vec<f64>,
    linear: Linear,
    /// What `linear` says of a usual item.
    usual: f64,
    wording: Option<Wording>,
    noise: f64,
}

impl Points {
    /// From rows in date order.
    pub(super) fn fit(
        data: &Dataset,
        scale: PointScale,
        priors: &Priors,
        seed: Seed,
        cx: &Context,
    ) -> Result<Self> {
        let data = data.select(&Vec::from_iter(
            data.len().saturating_sub(MOST_ROWS)..data.len(),
        ));
        let is_dated = data.dates.is_some();
        let scores = scores(&data.efforts, is_dated);
        let scored = Dataset::new(
            data.frame.clone(),
            scores.iter().map(|score| score.exp()).collect(),
        );
        let (linear, held_out) = Linear::fit(&scored, priors, seed, &cx.part(0.5))?;
        let mut misses = scores
            .iter()
            .zip(held_out)
            .map(|(score, foretold)| score - foretold)
            .collect_vec();
        let missed = Missed {
            frame: &data.frame,
            misses: &misses,
            overruns: &vec![None; data.len()],
            is_dated,
        };
        let (wording, shifts) = Wording::fit(&missed, cx)?.unzip();
        misses
            .iter_mut()
            .zip(shifts.unwrap_or_default())
            .for_each(|(miss, shift)| *miss -= shift);
        Ok(Self {
            cuts: cuts(&scale, &data.efforts, is_dated),
            scale,
            usual: mean_of(data.frame.rows().map(|row| linear.trend(row, 0).centre)),
            linear,
            wording,
            noise: or(deviation(&misses), 1.0).clamp(LEAST_NOISE, 1.0),
        })
    }

    pub(crate) fn scale(&self) -> &PointScale {
        &self.scale
    }

    /// Over amounts, each of which stands for the nearest value.
    pub(super) fn distribution(&self, row: &[f64], text: Option<&Text>) -> Distribution {
        let words = self
            .wording
            .as_ref()
            .zip(text)
            .map_or(0.0, |(wording, text)| wording.shift(text, false));
        let centre = self.linear.trend(row, 0).centre - self.usual + words;
        let last = self.scale.values().len();
        Distribution::from_knots(|knot| {
            let score = centre + self.noise * normal::quantile(CHANCES[knot]);
            Between::points(&self.cuts, score).of(|place| self.scale.edge(place.min(last)).ln())
        })
    }

    pub(super) fn word_effects(&self, text: &Text) -> Vec<WordEffect> {
        self.wording
            .as_ref()
            .map(|wording| wording.effects_in(text, false))
            .unwrap_or_default()
    }
}

fn half_life(count: usize) -> f64 {
    (HALF_LIFE * count as f64).max(LEAST_HALF_LIFE)
}

/// Each item's normal score, less the level of its time, with a deviation of 1.
fn scores(points: &[f64], is_dated: bool) -> Vec<f64> {
    let count = points.len() as f64;
    let scores = ranks(points)
        .into_iter()
        .map(|rank| normal::quantile((rank - 0.5) / count))
        .collect_vec();
    let levels = if is_dated {
        levels(&scores)
    } else {
        vec![mean(&scores); scores.len()]
    };
    let own = scores
        .iter()
        .zip(levels)
        .map(|(score, level)| score - level)
        .collect_vec();
    let spread = deviation(&own);
    own.iter()
        .map(|score| if spread > 1e-9 { score / spread } else { 0.0 })
        .collect()
}

/// The mean around each value, in which near neighbours count for more.
fn levels(values: &[f64]) -> Vec<f64> {
    let kept = 0.5f64.powf(1.0 / half_life(values.len()));
    let fade = |sums: &mut [f64; 2], value: &f64| {
        *sums = [kept * sums[0] + value, kept * sums[1] + 1.0];
        Some(*sums)
    };
    let before = values.iter().scan([0.0; 2], fade);
    let after = values.iter().rev().scan([0.0; 2], fade).collect_vec();
    before
        .zip(after.iter().rev())
        .map(|([a, of_a], [b, of_b])| (a + b) / (of_a + of_b))
        .collect()
}

fn cuts(scale: &PointScale, points: &[f64], is_dated: bool) -> Vec<f64> {
    let count = points.len();
    let recent = |row: usize| {
        if is_dated {
            0.5f64.powf((count - row) as f64 / half_life(count))
        } else {
            1.0
        }
    };
    let lasting = LASTING / (1.0 - LASTING) * mean_of((0..count).map(recent));
    let mut uses = vec![UNSEEN_USES; scale.values().len()];
    points
        .iter()
        .enumerate()
        .for_each(|(row, &value)| uses[scale.place_of(value)] += recent(row) + lasting);
    let all: f64 = uses.iter().sum();
    let inner = (1..uses.len())
        .map(|place| normal::quantile(uses[..place].iter().sum::<f64>() / all))
        .collect_vec();
    let first = inner.first().unwrap_or(&0.0) - OUTER_REACH;
    let last = inner.last().unwrap_or(&0.0) + OUTER_REACH;
    [vec![first], inner, vec![last]].concat()
}
