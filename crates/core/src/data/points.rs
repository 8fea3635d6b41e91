//! The few values that a team's story points take.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::stats::summary::{sorted, span};
use crate::{Coverage, Distribution};

/// A scale has at most this many values.
const MOST_VALUES: usize = 12;

/// A value that is rarer than this is a slip, and counts as the nearest on the scale.
const RAREST: f64 = 0.005;

/// Efforts are on a scale if it holds this share of them.
const ON_SCALE: f64 = 0.9;

/// The outermost values stand for amounts up to this factor beyond them.
const MARGIN: f64 = 1.25;

/// The chance of one value of a scale.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Chance {
    pub value: f64,
    pub chance: f64,
}

/// Some values, ascending. Each stands for the amounts that are nearest to it as ratios.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub struct PointScale(Arc<[f64]>);

impl TryFrom<Vec<f64>> for PointScale {
    type Error = &'static str;

    fn try_from(values: Vec<f64>) -> Result<Self, Self::Error> {
        let is_sound = values.first().is_some_and(|least| *least > 0.0) && values.is_sorted();
        is_sound
            .then(|| Self(values.into()))
            .ok_or("a scale of points must rise from above zero")
    }
}

impl PointScale {
    /// The commonest of some positive values. `None` if there are none.
    pub fn of(values: &[f64]) -> Option<Self> {
        let counted = sorted(values.to_vec()).into_iter().dedup_with_count();
        let common = counted.filter(|(count, _)| *count as f64 >= RAREST * values.len() as f64);
        let commonest = common
            .sorted_by_key(|(count, _)| std::cmp::Reverse(*count))
            .take(MOST_VALUES);
        Self::try_from(sorted(commonest.map(|(_, value)| value).collect())).ok()
    }

    /// Whether nearly all of some values are on it.
    pub fn holds(&self, values: &[f64]) -> bool {
        values.iter().filter(|value| self.0.contains(value)).count() as f64
            >= ON_SCALE * values.len() as f64
    }

    /// Its values.
    pub fn values(&self) -> &[f64] {
        &self.0
    }

    /// The least amount that a place stands for. One past the last gives the greatest of all.
    pub(crate) fn edge(&self, place: usize) -> f64 {
        match (
            place.checked_sub(1).map(|below| self.0[below]),
            self.0.get(place),
        ) {
            (Some(below), Some(above)) => (below * above).sqrt(),
            (Some(last), None) => last * MARGIN,
            (None, _) => self.0[0] / MARGIN,
        }
    }

    pub(crate) fn place_of(&self, amount: f64) -> usize {
        (1..self.0.len())
            .take_while(|&place| self.edge(place) < amount)
            .count()
    }

    /// The value that stands for an amount.
    pub(crate) fn nearest(&self, amount: f64) -> f64 {
        self.0[self.place_of(amount)]
    }

    /// The values in the order in which a range takes them in, from the median by the likelier
    /// neighbour. Each comes with the chance of those before it.
    pub(crate) fn widening(&self, amounts: &Distribution) -> Vec<Chance> {
        let chances = self.chances(amounts);
        let median = self.place_of(amounts.median());
        let outward = chances[..median]
            .iter()
            .rev()
            .merge_by(&chances[median + 1..], |below, above| {
                below.chance >= above.chance
            });
        let with_those_before = |before: &mut f64, next: &Chance| {
            let chance = std::mem::replace(before, *before + next.chance);
            Some(Chance { chance, ..*next })
        };
        [&chances[median]]
            .into_iter()
            .chain(outward)
            .scan(0.0, with_those_before)
            .collect()
    }

    /// The first range of that order that has at least some chance.
    pub(crate) fn range(&self, amounts: &Distribution, coverage: Coverage) -> (f64, f64) {
        let taken = self
            .widening(amounts)
            .into_iter()
            .take_while(|next| next.chance < coverage.share());
        span(&taken.map(|next| next.value).collect_vec())
    }

    /// Each value's chance. They add up to 1.
    pub(crate) fn chances(&self, amounts: &Distribution) -> Vec<Chance> {
        let below = (1..self.0.len()).map(|place| amounts.chance_within(self.edge(place)));
        let steps = [0.0].into_iter().chain(below).chain([1.0]).tuple_windows();
        self.0
            .iter()
            .zip(steps)
            .map(|(&value, (before, by))| Chance {
                value,
                chance: by - before,
            })
            .collect()
    }
}
