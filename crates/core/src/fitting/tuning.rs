//! What a search for settings looks for, and what it finds.

use crate::learners::{Fit, Grid, Setting};
use crate::measure::{Measure, Scored};
use crate::stats::summary::least;
use serde::{Deserialize, Serialize};

/// How settings are searched for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Search {
    /// Try every point of the grid
    #[default]
    Grid,
    /// Particle swarm optimisation within the grid's bounds, with no more fits than the grid takes
    Swarm,
}

/// How a learner's open parameters are chosen.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Tuning {
    /// Which values are tried.
    pub grid: Grid,
    /// How they are searched.
    pub search: Search,
    /// What a good setting is good at.
    pub measure: Measure,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            grid: Grid::Quick,
            search: Search::Grid,
            measure: Measure::LogError,
        }
    }
}

/// A setting, and its held-out predictions inside one training set.
pub(super) struct Choice {
    pub(super) setting: Setting,
    pub(super) scored: Vec<Scored>,
}

impl Tuning {
    pub(crate) fn loss(&self, scored: &[Scored]) -> f64 {
        // There are no ranges to score yet.
        let measure = if self.measure.needs_ranges() {
            Measure::LogError
        } else {
            self.measure
        };
        measure.loss(measure.of(scored))
    }
}

/// Each setting's predictions over all trials. A setting that failed in any has none.
pub(super) fn pooled(settings: &[Setting], tried: &[Vec<Fit<Vec<Scored>>>]) -> Vec<Fit<Choice>> {
    let pool = |(at, setting): (usize, &Setting)| {
        let scored = tried
            .iter()
            .map(|trial| trial[at].clone())
            .collect::<Fit<Vec<_>>>()?;
        Ok(Choice {
            setting: setting.clone(),
            scored: scored.concat(),
        })
    };
    settings.iter().enumerate().map(pool).collect()
}

/// The choice with the least loss, the first on a tie.
pub(super) fn best(mut choices: Vec<Fit<Choice>>, tuning: &Tuning) -> Fit<Choice> {
    let losses = choices.iter().map(|choice| {
        choice
            .as_ref()
            .map_or(f64::NAN, |choice| tuning.loss(&choice.scored).min(f64::MAX))
    });
    choices.swap_remove(least(losses).unwrap_or(0))
}
