//! Work that is added while a backlog is being done.
//!
//! If each finished item brings `r` new ones, and those bring theirs, a backlog ends up
//! `1 / (1 − r)` times as large.

use std::collections::HashMap;

use serde::Serialize;

use super::flow::Arrival;
use super::question::Dates;
use crate::Distribution;
use crate::data::Day;

/// Growth is counted over this many days up to the latest finish.
const WINDOW: i32 = 182;

/// Fewer finished items than this show no rate, and fewer added ones no growth.
const LEAST_FINISHED: usize = 10;
const LEAST_ADDED: usize = 3;

/// Epics show how a scope grows if there are this many, and they hold most of the work.
const LEAST_EPICS: usize = 2;

/// At this rate the end is a matter of chance.
const ENDLESS: f64 = 0.85;

/// Items are created in sittings, so their number varies this many times as much as by chance.
const LUMPINESS: f64 = 2.0;

/// How work has been added, and the dates if that goes on.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Growth {
    /// Whether only what was added to begun epics counts, or every new item.
    pub within_epics: bool,
    /// Items added for each that was finished.
    pub rate: f64,
    /// How many finished items the rate is from.
    pub finished: usize,
    /// How many items this backlog would gain. Absent if it would hardly shrink.
    pub items_added: Option<f64>,
    /// Absent if it would hardly shrink, or take over five years.
    pub finish: Option<Dates>,
    /// Of meeting the deadline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
}

impl Growth {
    /// The growth up to a day, without dates yet. `None` if there was none.
    pub(super) fn shown_by(arrivals: &[Arrival], today: Day) -> Option<Self> {
        let as_known = |item: &Arrival| Arrival {
            finished: item.finished.filter(|day| *day <= today),
            ..*item
        };
        let mut known = Vec::from_iter(
            arrivals
                .iter()
                .filter(|item| item.created <= today)
                .map(as_known),
        );
        let in_epics = known.iter().filter(|item| item.epic.is_some()).count();
        let begun_epics = beginnings(&known).keys().flatten().count();
        let within_epics = 2 * in_epics > known.len() && begun_epics >= LEAST_EPICS;
        if within_epics {
            known.retain(|item| item.epic.is_some());
        } else {
            known.iter_mut().for_each(|item| item.epic = None);
        }

        let latest = known.iter().filter_map(|item| item.finished).max()?;
        let is_recent = |day: Day| (0..WINDOW).contains(&latest.since(day));
        let began = beginnings(&known);
        let came_late = |item: &&Arrival| {
            began
                .get(&item.epic)
                .is_some_and(|began| item.created > *began)
        };
        let added = known
            .iter()
            .filter(came_late)
            .filter(|item| is_recent(item.created))
            .count();
        let finished = known
            .iter()
            .filter(|item| item.finished.is_some_and(is_recent))
            .count();
        let rate = added as f64 / finished as f64;
        let growth = Self {
            within_epics,
            rate,
            finished,
            items_added: None,
            finish: None,
            chance: None,
        };
        (finished >= LEAST_FINISHED && added >= LEAST_ADDED).then_some(growth)
    }

    /// How many times as large a backlog ends up, if it ends.
    pub(super) fn factor(&self) -> Option<f64> {
        (self.rate < ENDLESS).then(|| 1.0 / (1.0 - self.rate))
    }

    /// The days of a grown backlog of some items, widened by the doubt about its growth.
    pub(super) fn widened(&self, days: &Distribution, items: f64) -> Distribution {
        let rate_variance = LUMPINESS * self.rate * (1.0 / self.finished as f64 + 1.0 / items);
        days.widened(rate_variance / (1.0 - self.rate).powi(2))
    }
}

/// Each epic's first finish.
fn beginnings(items: &[Arrival]) -> HashMap<Option<usize>, Day> {
    let mut began = HashMap::new();
    for (epic, day) in items
        .iter()
        .filter_map(|item| Some((item.epic, item.finished?)))
    {
        began
            .entry(epic)
            .and_modify(|first| *first = day.min(*first))
            .or_insert(day);
    }
    began
}
