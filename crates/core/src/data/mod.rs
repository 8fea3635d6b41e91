//! Projects as numbers. Learners are fitted to a [`Dataset`] and asked about rows of a [`Frame`],
//! which has no efforts.

pub(crate) mod coarse;
mod dataset;
mod frame;
mod guard;
mod history;
mod item;
mod order;
mod scale;
mod stored;

pub use dataset::{Dataset, MIN_PROJECTS};
pub use frame::{Feature, FeatureKind, Frame, Meaning};
pub use guard::Guard;
pub use history::{History, HistorySummary, Projects};
pub use item::{Begun, Group, Logged, State, WorkItem};
pub use scale::Scale;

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

/// The given items of a slice, in the given order.
pub fn pick<T: Clone>(items: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| items[index].clone()).collect()
}

/// [`pick`] for a column that may be absent.
fn pick_any<T: Clone>(items: &Option<Vec<T>>, indices: &[usize]) -> Option<Vec<T>> {
    items.as_ref().map(|items| pick(items, indices))
}
