//! What is typical of each feature in a training set, what would be odd, and how much the feature
//! matters.

use serde::{Deserialize, Serialize};

use super::Fitted;
use crate::data::coarse::Grain;
use crate::data::{Frame, MIN_PROJECTS, Meaning, Scale};
use crate::stats::summary::{deviation, mode, or, quantile, sorted};

/// How many of a feature's values are tried to see how much it matters.
const PROBES: usize = 9;

const OFTEN_EMPTY: f64 = 0.25;

/// Why the past says less about a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Oddity {
    /// A number beyond those seen.
    Outside,
    /// A category that no past project had.
    Unseen,
    /// An empty cell.
    Empty,
}

/// One feature in one training set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FeatureProfile {
    /// The median, or the commonest category. `None` if it is empty more often than not.
    pub typical: Option<f64>,
    /// How far it moves the estimate of a typical project: the standard deviation of the logarithm.
    pub importance: f64,
    /// The share of training rows in which it is empty.
    pub empty_share: f64,
    /// A number's least and greatest value.
    pub span: Option<(f64, f64)>,
    /// A number's scale.
    pub scale: Scale,
    /// A number's standard deviation on that scale.
    pub spread: f64,
    /// Which of a category's levels were seen.
    seen: Option<Vec<bool>>,
}

impl FeatureProfile {
    /// The profile of each feature of the rows that a learner was fitted to.
    pub(crate) fn all(frame: &Frame, fitted: &Fitted) -> Vec<Self> {
        let (mut profiles, probes): (Vec<Self>, Vec<_>) =
            (0..frame.width()).map(|at| Self::new(frame, at)).unzip();
        if frame.len() < MIN_PROJECTS && frame.find(Meaning::TeamEstimate).is_some() {
            // Their estimates are judged by public teams', to which no value is odd.
            return profiles
                .into_iter()
                .map(|profile| Self {
                    span: None,
                    ..profile
                })
                .collect();
        }
        let mut row = Self::typical_row(&profiles);
        for (at, (profile, probes)) in profiles.iter_mut().zip(probes).enumerate() {
            let typical = row[at];
            let effects = probes.into_iter().map(|value| {
                row[at] = value;
                fitted.predict(&row).ln()
            });
            profile.importance = or(deviation(&effects.collect::<Vec<_>>()), 0.0);
            row[at] = typical;
        }
        profiles
    }

    /// A profile without its importance, and values that are spread as the feature's are.
    fn new(frame: &Frame, at: usize) -> (Self, Vec<f64>) {
        let known = sorted(frame.known(at));
        let rows = frame.len().max(1);
        let counts = frame.level_counts(at);
        let scale = Scale::of(frame, at);
        let is_number = frame.features()[at].is_number();
        let typical = if is_number {
            quantile(&known, 0.5)
        } else {
            mode(&counts) as f64
        };
        let profile = Self {
            typical: (2 * known.len() >= rows).then_some(typical),
            importance: 0.0,
            empty_share: 1.0 - known.len() as f64 / rows as f64,
            span: known
                .first()
                .copied()
                .zip(known.last().copied())
                .filter(|_| is_number),
            scale,
            spread: or(
                deviation(
                    &known
                        .iter()
                        .map(|value| scale.apply(*value))
                        .collect::<Vec<_>>(),
                ),
                0.0,
            ),
            seen: (!is_number).then(|| counts.iter().map(|count| *count > 0).collect()),
        };
        (
            profile,
            (0..PROBES)
                .filter_map(|probe| {
                    known
                        .get((2 * probe + 1) * known.len() / (2 * PROBES))
                        .copied()
                })
                .collect(),
        )
    }

    /// Blurs the figures that are some past project's own.
    pub(crate) fn blur(&mut self) {
        self.scale = self.scale.rounded();
        if let Some((low, high)) = self.span {
            let grain = Grain::ROUGH.within(&[low, high]);
            self.typical = self.typical.map(|typical| grain.blur(typical));
            self.span = Some(grain.widen(low, high));
        }
    }

    /// The typical project.
    pub fn typical_row(profiles: &[Self]) -> Vec<f64> {
        profiles
            .iter()
            .map(|profile| profile.typical.unwrap_or(f64::NAN))
            .collect()
    }

    /// What is odd about a value, if anything.
    pub fn oddity(&self, value: f64) -> Option<Oddity> {
        match (&self.seen, self.span) {
            _ if value.is_nan() => Some(Oddity::Empty),
            (Some(seen), _) => (seen.get(value as usize) != Some(&true)).then_some(Oddity::Unseen),
            (None, span) => span
                .filter(|(low, high)| value < *low || value > *high)
                .map(|_| Oddity::Outside),
        }
    }

    /// Whether a user should be told of such a value. A gap is nothing odd where there often is
    /// one.
    pub(crate) fn is_remarkable(&self, oddity: Oddity) -> bool {
        oddity != Oddity::Empty || self.empty_share < OFTEN_EMPTY
    }

    /// Whether the training set says nothing of such a value: a new category, or a gap where there
    /// never was one.
    pub(super) fn is_unknown(&self, oddity: Oddity) -> bool {
        match oddity {
            Oddity::Unseen => true,
            Oddity::Empty => self.empty_share == 0.0,
            Oddity::Outside => false,
        }
    }

    /// The standard deviation, on the log scale, that an odd value adds to a outlook.
    pub(super) fn doubt(&self, oddity: Oddity, value: f64) -> f64 {
        self.importance
            * match (oddity, self.span) {
                (Oddity::Outside, Some((low, high))) => {
                    // A trend may not go on: a quarter of the distance beyond what was seen is
                    // taken as unknown.
                    let beyond =
                        (self.scale.apply(value) - self.scale.apply(value.clamp(low, high))).abs();
                    or(0.25 * beyond / self.spread, 0.0)
                }
                // Where past projects often lacked it too, their errors already tell the story.
                (Oddity::Empty, _) => (1.0 - self.empty_share).powi(4),
                _ => 1.0,
            }
    }
}
