//! The model of efforts: the linear model, what the words add, and a forest of what both miss.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::forest::{Forest, Reached};
use super::linear::{Linear, MOST_ROWS};
use super::order::ByName;
use super::overruns::Overruns;
use super::priors::Priors;
use super::released::ReleasedForest;
use super::risk::Risk;
use super::view::{FOREST_ROWS, Trend, scatter};
use super::wording::{Missed, WordEffect, Wording};
use crate::data::{Dataset, MIN_PROJECTS, Meaning, Text};
use crate::stats::summary::or;
use crate::{Context, Distribution, Result, Seed};

/// A smaller share of the team's own overruns is not worth their fit.
const LEAST_SHARE: f64 = 0.01;

/// What one item says of which of two models is closer. Held-out misses of a few items say less
/// than independent ones would.
const EVIDENCE_PER_ITEM: f64 = 0.3;

/// The forest, and its share in the result.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Correction {
    None,
    Forest {
        forest: Forest,
        weight: f64,
    },
    /// From a model of format 1. It keeps its estimates, but takes its ranges from a new fit where
    /// there is one.
    Released {
        forest: ReleasedForest,
        weight: f64,
        renewed: Option<Box<ByName<Efforts>>>,
    },
}

/// The team's estimate times its bias, and its share in the result. That share is whole just short
/// of [`MIN_PROJECTS`], and fades from there.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Start {
    overruns: Overruns,
    share: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Efforts {
    #[serde(flatten)]
    linear: Linear,
    correction: Correction,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wording: Option<Wording>,
    /// The feature that is the team's estimate.
    #[serde(default)]
    estimate: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    risk: Option<Risk>,
}

impl Efforts {
    /// From rows in date order.
    pub(super) fn fit(data: &Dataset, priors: &Priors, seed: Seed, cx: &Context) -> Result<Self> {
        let count = data.len();
        let older = count.saturating_sub(MOST_ROWS);
        let latest = data.select(&Vec::from_iter(older..count));
        let (linear, mut held_out) = Linear::fit(&latest, priors, seed, &cx.part(0.5))?;
        let misses = latest
            .efforts
            .iter()
            .zip(&held_out)
            .map(|(effort, foretold)| effort.ln() - foretold)
            .collect_vec();
        let overrun =
            |row: usize| Some((latest.efforts[row] / latest.frame.team_estimate(row)?).ln());
        let overruns = (0..latest.len()).map(overrun).collect_vec();
        let missed = Missed {
            frame: &latest.frame,
            misses: &misses,
            overruns: &overruns,
            is_dated: data.dates.is_some(),
        };
        let (wording, shifts) = Wording::fit(&missed, &cx.part(0.2))?.unzip();
        let mut model = Self {
            linear,
            correction: Correction::None,
            wording,
            estimate: data.frame.find(Meaning::TeamEstimate),
            start: Start::fit(data, &missed, priors),
            risk: Risk::fit(&latest.frame, &misses),
        };
        if count >= FOREST_ROWS {
            let trends = data
                .frame
                .rows()
                .enumerate()
                .map(|(at, row)| model.linear.trend(row, count - at))
                .collect_vec();
            held_out.splice(0..0, trends[..older].iter().map(|trend| trend.centre));
            let wordless = shifts.map(|shifts| without(data, &shifts));
            let forest = Forest::fit(
                wordless.as_ref().unwrap_or(data),
                &trends,
                &held_out,
                seed.child("forest"),
                cx,
            )?;
            let weight = count as f64 / (count as f64 + priors.forest_even_rows);
            model.correction = Correction::Forest { forest, weight };
        }
        Ok(model)
    }

    fn is_estimated(&self, row: &[f64]) -> bool {
        self.estimate
            .and_then(|at| row.get(at))
            .is_some_and(|estimate| *estimate > 0.0)
    }

    pub(super) fn public_share(&self, row: &[f64]) -> f64 {
        self.start
            .as_ref()
            .filter(|_| self.is_estimated(row))
            .map_or(0.0, |start| start.share)
    }

    fn shift(&self, row: &[f64], text: Option<&Text>) -> f64 {
        self.wording
            .as_ref()
            .zip(text)
            .map_or(0.0, |(wording, text)| {
                wording.shift(text, self.is_estimated(row))
            })
    }

    pub(super) fn word_effects(&self, row: &[f64], text: &Text) -> Vec<WordEffect> {
        self.wording
            .as_ref()
            .map(|wording| wording.effects_in(text, self.is_estimated(row)))
            .unwrap_or_default()
    }

    /// The median of [`Self::distribution`], where that is much quicker to find.
    pub(super) fn median(&self, row: &[f64], text: Option<&Text>) -> Option<f64> {
        let (Correction::Forest { forest, weight }, None) = (&self.correction, &self.start) else {
            return None;
        };
        let trend = self.linear.trend(row, 0);
        Some((log_median(trend, &forest.reach(row, trend), *weight) + self.shift(row, text)).exp())
    }

    /// `given` is the row in the history's own order of columns.
    pub(super) fn distribution(
        &self,
        row: &[f64],
        given: &[f64],
        text: Option<&Text>,
    ) -> Distribution {
        let mut own = self.of_columns(row, given);
        let shift = self.shift(row, text);
        if shift != 0.0 {
            own = own.moved(own.log_median() + shift, 1.0);
        }
        if let Some((start, share)) = self
            .start
            .as_ref()
            .and_then(|start| Some((start.overruns.distribution(row)?, start.share)))
        {
            own = own.toward(&start, share);
        }
        match &self.risk {
            Some(risk) => own.moved(own.log_median(), risk.stretch(row)),
            None => own,
        }
    }

    fn of_columns(&self, row: &[f64], given: &[f64]) -> Distribution {
        let linear = self.linear.predictive(row);
        match &self.correction {
            Correction::None => linear,
            Correction::Forest { forest, weight } => {
                let trend = self.linear.trend(row, 0);
                let reached = forest.reach(row, trend);
                linear
                    .mixed(&reached.distribution(), *weight)
                    .pinned(log_median(trend, &reached, *weight))
            }
            Correction::Released {
                forest,
                weight,
                renewed,
            } => {
                let own = linear.mixed(&forest.distribution(row, linear.log_median()), *weight);
                let new = renewed.as_ref().map(|renewed| {
                    renewed
                        .model
                        .distribution(&renewed.in_order(given), given, None)
                });
                new.map_or(own.clone(), |new| new.pinned(own.log_median()))
            }
        }
    }

    pub(super) fn take_ranges_from(&mut self, fit: ByName<Self>) {
        if let Correction::Released { renewed, .. } = &mut self.correction {
            *renewed = Some(Box::new(fit));
        }
    }
}

impl Start {
    fn fit(data: &Dataset, missed: &Missed, priors: &Priors) -> Option<Self> {
        let usual = 0.5f64
            .powf((data.len() + 1).saturating_sub(MIN_PROJECTS) as f64 / priors.overruns_half_life);
        let pairs = missed
            .misses
            .iter()
            .zip(missed.overruns)
            .filter_map(|(miss, overrun)| Some((*miss, (*overrun)?)));
        let (misses, overruns): (Vec<f64>, Vec<f64>) = pairs.unzip();
        // It fades sooner where the other columns have done clearly better than the estimate.
        let lead = or(scatter(&misses) / scatter(&overruns), 1.0).min(1.0);
        let share = usual
            * lead.powf(EVIDENCE_PER_ITEM * (misses.len() + 1).saturating_sub(MIN_PROJECTS) as f64);
        Some(Self {
            overruns: (share > LEAST_SHARE).then(|| Overruns::fit(data, &priors.teams))??,
            share,
        })
    }
}

/// The efforts without what the latest rows' words added.
fn without(data: &Dataset, shifts: &[f64]) -> Dataset {
    let mut wordless = data.clone();
    wordless
        .efforts
        .iter_mut()
        .rev()
        .zip(shifts.iter().rev())
        .for_each(|(effort, shift)| *effort /= shift.exp());
    wordless
}

/// The average of both parts' medians. It rises wherever both do, which the median of their mixture
/// need not.
fn log_median(trend: Trend, reached: &Reached, weight: f64) -> f64 {
    trend.centre + weight * (reached.log_median() - trend.centre)
}
