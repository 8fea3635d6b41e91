//! Sized items whose points look far from what the rest of the history would give them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::held_out::HeldOut;
use crate::data::History;

/// An item is far off if it is this many values from the suggestion, and had at most this chance of
/// being so far to that side.
const LEAST_STEPS: usize = 2;
const UNLIKELY: f64 = 0.05;

const MOST_LISTED: usize = 20;

/// One such item.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FarOff {
    /// Its id, where its file has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its name.
    pub name: String,
    /// What the team gave it.
    pub points: f64,
    /// What a model that had not seen it suggests.
    pub suggested: f64,
    /// Of a value at least so far to that side.
    pub chance: f64,
}

/// The least likely first. There are none unless the efforts are story points.
pub(super) fn find(history: &History, tested: &[HeldOut]) -> Vec<FarOff> {
    let far_off = |held: &HeldOut| {
        let scale = held.outlook.scale.as_ref()?;
        let steps = scale
            .place_of(held.actual)
            .abs_diff(scale.place_of(held.estimate()));
        let chances = scale.chances(&held.outlook.distribution);
        let place = scale.place_of(held.actual);
        let as_far = if held.actual < held.estimate() {
            &chances[..=place]
        } else {
            &chances[place..]
        };
        let chance = as_far.iter().map(|each| each.chance).sum();
        let item = &history.items[held.row];
        (steps >= LEAST_STEPS && chance <= UNLIKELY).then(|| FarOff {
            id: item.id.clone(),
            name: item.name.clone(),
            points: held.actual,
            suggested: held.estimate(),
            chance,
        })
    };
    tested
        .iter()
        .filter_map(far_off)
        .sorted_by(|a, b| a.chance.total_cmp(&b.chance))
        .take(MOST_LISTED)
        .collect()
}
