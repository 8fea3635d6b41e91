//! What a fitted learner says of a project before its past errors are taken into account, and what
//! is odd about it.

use super::{FeatureProfile, Fitted, Oddity, floored};
use crate::Distribution;
use crate::data::{PointScale, Text};
use crate::stats::summary::or;

/// Anything odd widens a range by at least this factor, so that a warning about it is never empty.
const LEAST_STRETCH: f64 = 1.02;

/// Beyond this factor a wider range would tell nobody anything more.
const MOST_STRETCH: f64 = 4.0;

/// One odd value of a project.
#[derive(Clone, Copy, Debug)]
pub struct OddValue {
    /// Its feature.
    pub feature: usize,
    /// What is odd about it.
    pub oddity: Oddity,
}

/// What a project's odd values add to the doubt about it.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    /// On the log scale.
    variance: f64,
    least_stretch: f64,
}

impl Doubt {
    /// Nothing odd.
    pub(super) const NONE: Self = Self {
        variance: 0.0,
        least_stretch: 1.0,
    };

    fn of(profiles: &[FeatureProfile], row: &[f64], odd: &[OddValue]) -> Self {
        let variance = |odd: &OddValue| {
            profiles[odd.feature]
                .doubt(odd.oddity, row[odd.feature])
                .powi(2)
        };
        Self {
            variance: odd.iter().map(variance).sum(),
            least_stretch: if odd.is_empty() { 1.0 } else { LEAST_STRETCH },
        }
    }

    /// A shape around an estimate, widened by this doubt.
    pub(super) fn around(self, estimate: f64, shape: &Distribution) -> Distribution {
        let stretch = or((1.0 + self.variance / shape.spread().powi(2)).sqrt(), 1.0);
        shape.moved(
            estimate.ln(),
            stretch.max(self.least_stretch).min(MOST_STRETCH),
        )
    }
}

/// A learner's answer for one project.
#[derive(Clone, Debug)]
pub enum Guess {
    /// One figure.
    #[allow(missing_docs)]
    Point { estimate: f64, doubt: Doubt },
    /// A whole distribution, with the doubt in it.
    Whole {
        /// Of the effort.
        distribution: Distribution,
        /// The share of it that rests on public teams' overruns. A few errors of its own cannot correct
        /// that part.
        public_share: f64,
    },
    /// The same, over amounts that each stand for the nearest of some story points.
    OnScale(Distribution, PointScale),
}

/// What is odd about a row.
pub(crate) fn odd_values(profiles: &[FeatureProfile], row: &[f64]) -> Vec<OddValue> {
    let values = profiles.iter().zip(row).enumerate();
    values
        .filter_map(|(feature, (profile, value))| {
            Some(OddValue {
                feature,
                oddity: profile.oddity(*value)?,
            })
        })
        .collect()
}

impl Guess {
    /// `profiles` are those of the learner's training set.
    pub(crate) fn new(
        fitted: &Fitted,
        profiles: &[FeatureProfile],
        row: &[f64],
        text: Option<&Text>,
    ) -> Self {
        let odd = odd_values(profiles, row);
        let mut doubt = Doubt::of(profiles, row, &odd);
        let Some(own) = fitted.distribution(row, text) else {
            return Self::Point {
                estimate: fitted.predict(row),
                doubt,
            };
        };
        // A value that the history never shows can land in a narrow leaf by chance, which must not
        // make it look surer.
        if let Some(usual) = with_typical_values(profiles, row, &odd)
            .and_then(|usual| fitted.distribution(&usual, text))
        {
            doubt.least_stretch *= or(usual.spread() / own.spread(), 1.0).max(1.0);
        }
        let distribution = doubt.around(floored(own.median(), fitted.floor), &own);
        match fitted.learnt.scale() {
            Some(scale) => Self::OnScale(distribution, scale.clone()),
            None => Self::Whole {
                distribution,
                public_share: fitted.learnt.public_share(&fitted.recipe.apply(row)),
            },
        }
    }

    /// The estimate, which calibration never moves.
    pub fn estimate(&self) -> f64 {
        match self {
            Self::Point { estimate, .. } => *estimate,
            Self::Whole { distribution, .. } => distribution.median(),
            Self::OnScale(distribution, scale) => scale.nearest(distribution.median()),
        }
    }
}

/// A row with typical values in place of those that the history never shows, if it has any such.
fn with_typical_values(
    profiles: &[FeatureProfile],
    row: &[f64],
    odd: &[OddValue],
) -> Option<Vec<f64>> {
    let mut unknown = odd
        .iter()
        .filter(|odd| profiles[odd.feature].is_unknown(odd.oddity))
        .peekable();
    unknown.peek()?;
    let mut usual = row.to_vec();
    for odd in unknown {
        usual[odd.feature] = profiles[odd.feature].typical.unwrap_or(f64::NAN);
    }
    Some(usual)
}
