//! Predicted quantiles. Every entrant gives them at the same levels, so that their scores compare.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::measure::pinball;
use crate::stats::summary::{mean_of, share};
use crate::{Change, Detailed, Error, Result};

/// Levels this close are the same, as 0.1 and (1 − 0.8) / 2 are.
const SAME_LEVEL: f64 = 1e-9;

const MOST_LEVELS: usize = 99;

/// The effort that a project is predicted to stay within, with some chance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Quantile {
    pub level: f64,
    pub effort: f64,
}

/// The effort at a level, if it is among some quantiles.
pub(super) fn at_level(quantiles: &[Quantile], level: f64) -> Option<f64> {
    let found = quantiles
        .iter()
        .find(|quantile| (quantile.level - level).abs() < SAME_LEVEL);
    found.map(|quantile| quantile.effort)
}

/// How often actual efforts stayed within the quantile of one level.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Held {
    pub level: f64,
    pub share: f64,
}

/// Rising levels, each between 0 and 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Levels(Vec<f64>);

impl Default for Levels {
    fn default() -> Self {
        Self(
            (1..20)
                .map(|twentieth| f64::from(twentieth) / 20.0)
                .collect(),
        )
    }
}

impl std::ops::Deref for Levels {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0
    }
}

impl Levels {
    /// Some levels, in any order.
    ///
    /// # Errors
    /// If there are none or too many, or one is not between 0 and 1.
    pub fn new(levels: &[f64]) -> Result<Self> {
        if !(1..=MOST_LEVELS).contains(&levels.len())
            || !levels.iter().all(|level| 0.0 < *level && *level < 1.0)
        {
            let problem = format!("quantiles need 1 to {MOST_LEVELS} levels, each between 0 and 1");
            return Err(Error::usage(problem, "write them as 0.1,0.5,0.9")
                .remedied_by([Change::choose("quantiles")]));
        }
        Ok(Self(Vec::new()).with(levels))
    }

    /// These, and some more.
    pub(super) fn with(&self, more: &[f64]) -> Self {
        let all = self
            .iter()
            .chain(more)
            .map(|level| (level / SAME_LEVEL).round() / SAME_LEVEL.recip().round());
        Self(all.sorted_by(f64::total_cmp).dedup().collect())
    }

    /// Each row's quantiles, from all of them one row after another.
    pub(super) fn rows<'a>(
        &self,
        quantiles: &'a [f32],
    ) -> impl Iterator<Item = &'a [f32]> + use<'a> {
        quantiles.chunks(self.len())
    }

    /// The continuous ranked probability score of ln(effort), as twice the mean pinball loss. It is
    /// NaN if a quantile is.
    pub(super) fn crps(&self, quantiles: &[f32], actual: f64) -> f64 {
        let losses = self
            .iter()
            .zip(quantiles)
            .map(|(level, effort)| pinball(*level, f64::from(*effort), actual));
        2.0 * mean_of(losses)
    }

    /// For each level that every row has a quantile for. `rows` gives each row's, and its actual effort.
    pub(super) fn held(&self, rows: &[(&[f32], f64)]) -> Vec<Held> {
        let is_given = |at: &usize| {
            !rows.is_empty() && rows.iter().all(|(quantiles, _)| !quantiles[*at].is_nan())
        };
        let held = |at: usize| Held {
            level: self[at],
            share: share(
                rows.iter()
                    .map(|(quantiles, actual)| stored(*actual) <= quantiles[at]),
            ),
        };
        (0..self.len()).filter(is_given).map(held).collect()
    }
}

/// A quantile as a study keeps it. There are many, and seven digits are plenty.
pub(super) fn stored(effort: f64) -> f32 {
    (effort as f32).clamp(f32::MIN_POSITIVE, f32::MAX)
}
