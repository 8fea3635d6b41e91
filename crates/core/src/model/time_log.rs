//! A team's time log, replayed: how its finished items stood on the days on which they were open.

use super::held_out::HeldOut;
use crate::data::{Begun, History, WorkItem};
use crate::forecast::{Snapshot, Waiting};

/// An item is looked at on at most this many of its days.
const MOST_DAYS: usize = 8;

/// What the tested items' logs show of work that only waits to be closed.
pub(super) fn waiting(history: &History, tested: &[HeldOut]) -> Waiting {
    let items = tested
        .iter()
        .map(|held| snapshots(&history.items[held.row], held))
        .collect::<Vec<_>>();
    // Unequal weights count as fewer items.
    let weights = || {
        items
            .iter()
            .map(|days| days.iter().map(|day| day.weight).sum::<f64>())
    };
    let scale = weights().sum::<f64>() / weights().map(|weight| weight * weight).sum::<f64>();
    let mut snapshots = Vec::from_iter(items.into_iter().flatten());
    snapshots.iter_mut().for_each(|day| day.weight *= scale);
    Waiting::learn(&snapshots)
}

fn snapshots(item: &WorkItem, held: &HeldOut) -> Vec<Snapshot> {
    let Some((first, ended)) = item.logged.first().zip(item.ended) else {
        return Vec::new();
    };
    let open_days = (ended.floor() - f64::from(first.day)).max(0.0);
    let count = (open_days as usize).min(MOST_DAYS);
    // On any one day, an item that stays open for long is more likely to be met. Its whole length
    // as a weight would leave all to a few forgotten items.
    let weight = open_days.sqrt() / count as f64;
    let on_day = |nth: usize| {
        let day = first.day + ((nth as f64 + 0.5) * open_days / count as f64) as i32;
        let (known, coming) = item
            .logged
            .split_at(item.logged.partition_point(|entry| entry.day <= day));
        let spent = known.iter().map(|entry| f64::from(entry.effort)).sum();
        let begun = Begun {
            spent,
            idle_days: Some(f64::from(day - known.last()?.day)),
        };
        (spent > 0.0)
            .then(|| Snapshot::new(&held.outlook.distribution, begun, coming.is_empty(), weight))
    };
    (0..count).filter_map(on_day).collect()
}
