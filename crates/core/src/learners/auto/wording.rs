//! What an item's words add to what its columns say.
//!
//! A ridge regression learns the misses of the columns' model from the terms. It is then tried on
//! parts of the history that it did not see, and trusted only as far as it helped there. Work with
//! the team's estimate is judged apart, since whoever estimated it has read the title.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::ridge::Matrix;
use crate::data::{Frame, TermId, Text};
use crate::stats::summary::{least, mean_of, median, or};
use crate::{Context, Result};

/// Fewer items than this teach no words.
const LEAST_ROWS: usize = 30;

/// Trust is earned on later work, since like titles come together and flatter any other test. The
/// history is cut in this many parts, and each but the first is foretold from those before it.
const PARTS: usize = 4;

/// What the words leave to the forest is found in folds, each made of runs from all periods.
const FOLDS: usize = 4;
const RUNS: usize = 40;

/// In a dated history, an item counts half after this share of the items.
const HALF_LIFE: f64 = 0.35;

/// Misses count for at most this many times their mean size.
const WILDEST: f64 = 2.5;

/// Trust is tried in tenths up to this many.
const MOST_TENTHS: usize = 10;

/// Words are not used unless their held-out log-likelihood is better by this much. Chance does that
/// once in twenty histories.
const LEAST_GAIN: f64 = 1.35;

/// Nor unless they take this share off the misses. In a long history, less can be no chance and
/// still be lost on later work.
const LEAST_SHARE: f64 = 0.005;

/// One word's part in an estimate.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct WordEffect {
    /// As the item has it.
    pub word: String,
    /// Above zero if it raises the estimate. For efforts, it is the logarithm of a multiplier.
    pub effect: f64,
}

/// The terms' effects on the log scale.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Wording {
    /// In the order of the terms.
    effects: Vec<(TermId, f32)>,
    /// The sum of a usual text's effects.
    usual: f64,
    /// Without the team's estimate, and with it.
    trust: [f64; 2],
}

/// A history's rows in date order, and what their columns' model missed.
pub(super) struct Missed<'a> {
    pub(super) frame: &'a Frame,
    pub(super) misses: &'a [f64],
    /// ln(effort / the team's estimate), where there is one.
    pub(super) overruns: &'a [Option<f64>],
    pub(super) is_dated: bool,
}

/// What the ridge regression learns from.
struct Lessons {
    matrix: Matrix,
    targets: Vec<f64>,
    weights: Vec<f64>,
}

/// One fit of it.
struct Fit {
    coefficients: Vec<f64>,
    usual: f64,
}

impl Wording {
    /// It also gives each row's shift, from a fit that had not seen it. `None` if words do not
    /// help.
    pub(super) fn fit(missed: &Missed, cx: &Context) -> Result<Option<(Self, Vec<f64>)>> {
        let count = missed.misses.len();
        let Some(texts) = missed.frame.texts().filter(|_| count >= LEAST_ROWS) else {
            return Ok(None);
        };
        let lessons = Lessons {
            matrix: Matrix::new(texts),
            targets: tamed(missed.misses),
            weights: recency(count, missed.is_dated),
        };
        let foretold = lessons.held_out(
            PARTS,
            |row| row * PARTS / count,
            |taught, tested| taught < tested,
            cx,
        )?;
        let trust = missed.trust(&foretold, count.div_ceil(PARTS));
        if trust == [0.0; 2] {
            return Ok(None);
        }
        let mut shifts = lessons.held_out(
            FOLDS,
            |row| row * RUNS / count % FOLDS,
            |taught, tested| taught != tested,
            cx,
        )?;
        shifts
            .iter_mut()
            .zip(missed.overruns)
            .for_each(|(shift, overrun)| *shift *= trust[usize::from(overrun.is_some())]);
        let Fit {
            coefficients,
            usual,
        } = lessons.fit(|_| true);
        let effects = lessons
            .matrix
            .terms
            .iter()
            .zip(coefficients)
            .map(|(&id, effect)| (id, effect as f32))
            .collect();
        Ok(Some((
            Self {
                effects,
                usual,
                trust,
            },
            shifts,
        )))
    }

    fn effect(&self, id: TermId) -> f64 {
        self.effects
            .binary_search_by_key(&id, |(own, _)| *own)
            .map_or(0.0, |at| f64::from(self.effects[at].1))
    }

    /// What a text adds, on the log scale. One without words adds nothing.
    pub(super) fn shift(&self, text: &Text, is_estimated: bool) -> f64 {
        let trust = self.trust[usize::from(is_estimated)];
        if trust == 0.0 || text.terms().is_empty() {
            return 0.0;
        }
        trust
            * (text
                .terms()
                .iter()
                .map(|term| f64::from(term.weight) * self.effect(term.id))
                .sum::<f64>()
                - self.usual)
    }

    /// Each word's part in [`Self::shift`], the strongest first.
    pub(super) fn effects_in(&self, text: &Text, is_estimated: bool) -> Vec<WordEffect> {
        let weight = |id: TermId| {
            text.terms()
                .iter()
                .filter(|term| term.id == id)
                .map(|term| f64::from(term.weight))
                .sum::<f64>()
        };
        let of_word = |(word, terms): (&str, Vec<(TermId, f64)>)| {
            let effect: f64 = terms
                .into_iter()
                .map(|(id, share)| share * weight(id) * self.effect(id))
                .sum();
            WordEffect {
                word: word.into(),
                effect: self.trust[usize::from(is_estimated)] * effect,
            }
        };
        let effects = text
            .terms_by_word()
            .into_iter()
            .map(of_word)
            .filter(|word| word.effect != 0.0);
        effects
            .sorted_by(|a, b| b.effect.abs().total_cmp(&a.effect.abs()))
            .collect()
    }
}

impl Lessons {
    fn fit(&self, is_taught: impl Fn(usize) -> bool) -> Fit {
        let weights = self
            .weights
            .iter()
            .enumerate()
            .map(|(row, weight)| weight * f64::from(is_taught(row)))
            .collect_vec();
        let sum: f64 = weights.iter().sum();
        let mean = |of: &dyn Fn(usize) -> f64| {
            or(
                (0..weights.len())
                    .map(|row| weights[row] * of(row))
                    .sum::<f64>()
                    / sum,
                0.0,
            )
        };
        let centre = mean(&|row| self.targets[row]);
        let coefficients = self.matrix.solve(
            &self
                .targets
                .iter()
                .map(|target| target - centre)
                .collect_vec(),
            &weights,
        );
        Fit {
            usual: mean(&|row| self.matrix.times(row, &coefficients)),
            coefficients,
        }
    }

    /// Each row's shift, by a fit to the parts that may teach its own.
    fn held_out(
        &self,
        parts: usize,
        part_of: impl Fn(usize) -> usize + Sync,
        teaches: fn(usize, usize) -> bool,
        cx: &Context,
    ) -> Result<Vec<f64>> {
        let fits = cx.part(0.4).map(&Vec::from_iter(0..parts), |&part, _| {
            Ok(self.fit(|row| teaches(part_of(row), part)))
        })?;
        let shift = |row: usize| {
            self.matrix.times(row, &fits[part_of(row)].coefficients) - fits[part_of(row)].usual
        };
        Ok((0..self.targets.len()).map(shift).collect())
    }
}

impl Missed<'_> {
    /// From the rows after some first ones.
    fn trust(&self, shifts: &[f64], first: usize) -> [f64; 2] {
        let rows = || itertools::izip!(self.misses, self.overruns, shifts).skip(first);
        let unestimated = rows().filter(|(_, overrun, _)| overrun.is_none());
        let estimated =
            || rows().filter_map(|(miss, overrun, shift)| Some((*miss, (*overrun)?, *shift)));
        // Many tasks log exactly their estimate, which the forest knows and the linear model does
        // not. Words must improve on both.
        let beside_model = trust(estimated().map(|(miss, _, shift)| (miss, shift)));
        let beside_team = trust(estimated().map(|(_, overrun, shift)| (overrun, shift)));
        [
            trust(unestimated.map(|(miss, _, shift)| (*miss, *shift))),
            beside_model.min(beside_team),
        ]
    }
}

/// The multiple of some shifts that takes most off their misses, if that is clearly something.
fn trust(rows: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (misses, shifts): (Vec<f64>, Vec<f64>) = rows.unzip();
    let centre = median(&misses);
    let multiple = |tenths: usize| tenths as f64 / 10.0;
    let error = |tenths| {
        mean_of(
            misses
                .iter()
                .zip(&shifts)
                .map(|(miss, shift)| (miss - centre - multiple(tenths) * shift).abs()),
        )
    };
    let errors = (0..=MOST_TENTHS).map(error).collect_vec();
    let best = least(errors.iter().copied()).unwrap_or(0);
    let gain = or((errors[0] / errors[best]).ln(), 0.0);
    if gain > LEAST_SHARE && gain * misses.len() as f64 > LEAST_GAIN {
        multiple(best)
    } else {
        0.0
    }
}

fn tamed(misses: &[f64]) -> Vec<f64> {
    let limit = WILDEST * mean_of(misses.iter().map(|miss| miss.abs()));
    misses
        .iter()
        .map(|miss| miss.max(-limit).min(limit))
        .collect()
}

/// Each row's weight, 1 on average.
fn recency(count: usize, is_dated: bool) -> Vec<f64> {
    let weight = |row: usize| {
        if is_dated {
            (row as f64 / count as f64 / HALF_LIFE).exp2()
        } else {
            1.0
        }
    };
    let usual = mean_of((0..count).map(weight));
    (0..count).map(|row| weight(row) / usual).collect()
}
