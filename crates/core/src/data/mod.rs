//! Projects as numbers. Learners are fitted to a [`Dataset`] and asked about rows of a [`Frame`],
//! which has no efforts.

pub(crate) mod coarse;
mod dataset;
mod day;
mod feature;
mod frame;
mod guard;
mod history;
mod item;
mod order;
mod points;
mod projects;
mod scale;
mod selection;
mod stored;
mod text;

pub use dataset::{Counting, Dataset, MIN_PROJECTS};
pub use day::Day;
pub use feature::{EMPTY, Feature, FeatureKind, Meaning};
pub use frame::Frame;
pub use guard::Guard;
pub use history::{History, HistorySummary};
pub use item::{Begun, Group, Logged, Noun, State, UNGROUPED, WorkItem};
pub use points::{Chance, PointScale};
pub use projects::{LeftOut, Projects};
pub use scale::Scale;
pub use selection::{ITEMS_LEFT_OUT, Keys, UNKNOWN_ITEMS};
pub(crate) use text::TermId;
pub use text::{LONGEST_DETAILS, LONGEST_TITLE, Text, words};

/// Stores missing numbers, which JSON cannot hold, as `null`.
pub(crate) mod gaps {
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(
        values: &[f64],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            values
                .iter()
                .map(|value| value.is_finite().then_some(value)),
        )
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<f64>, D::Error> {
        let values = Vec::<Option<f64>>::deserialize(deserializer)?;
        Ok(values
            .into_iter()
            .map(|value| value.unwrap_or(f64::NAN))
            .collect())
    }
}

/// [`gaps`] for one number.
pub(crate) mod gap {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        value.is_finite().then_some(value).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        Ok(Option::deserialize(deserializer)?.unwrap_or(f64::NAN))
    }
}

/// The given items of a slice, in the given order.
pub fn pick<T: Clone>(items: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| items[index].clone()).collect()
}

/// [`pick`] for a column that may be absent.
fn pick_any<T: Clone>(items: &Option<Vec<T>>, indices: &[usize]) -> Option<Vec<T>> {
    items.as_ref().map(|items| pick(items, indices))
}
