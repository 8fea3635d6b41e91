//! The work left up to each item of a backlog.
//!
//! A total is simulated only where the work has grown by a tenth since the last one, and scaled in
//! between. Each figure depends on the items up to it alone, and none is below the one before, so
//! adding an item never lowers any.

use super::Forecast;
use crate::distribution::ROUNDING;
use crate::{Context, Distribution, Result};

const GROWTH_BETWEEN_RUNGS: f64 = 1.1;
const FUTURES: usize = 4000;

/// A place at which the total was simulated.
struct Rung {
    place: usize,
    left: Distribution,
}

/// What is left to do of each item and all above it.
pub(crate) struct WorkLeft {
    /// Up to each place.
    expected: Vec<f64>,
    rungs: Vec<Rung>,
}

impl WorkLeft {
    pub(crate) fn up_to(&self, place: usize) -> Distribution {
        let rung = &self.rungs[self.rungs.partition_point(|rung| rung.place <= place) - 1];
        let grown = self.expected[place] / self.expected[rung.place];
        rung.left.times(grown)
    }
}

impl Forecast {
    pub(crate) fn work_left(&self, cx: &Context) -> Result<WorkLeft> {
        let mut expected = Vec::new();
        let mut places: Vec<usize> = Vec::new();
        let mut sum = ROUNDING;
        for (place, item) in self.items().iter().enumerate() {
            sum += item.outlook.expected - item.spent;
            expected.push(sum);
            if places
                .last()
                .is_none_or(|&last| sum >= GROWTH_BETWEEN_RUNGS * expected[last])
            {
                places.push(place);
            }
        }
        let simulated = cx.map(&places, |&place, _| {
            Ok(Rung {
                place,
                left: self.left_up_to(place),
            })
        })?;
        let mut work = WorkLeft {
            expected,
            rungs: Vec::new(),
        };
        for Rung { place, left } in simulated {
            let left = if place == 0 {
                left
            } else {
                left.at_least(&work.up_to(place - 1))
            };
            work.rungs.push(Rung { place, left });
        }
        Ok(work)
    }

    fn left_up_to(&self, place: usize) -> Distribution {
        let items = &self.items()[..=place];
        let spent: f64 = items.iter().map(|item| item.spent).sum();
        self.sum(items, FUTURES)
            .distribution
            .mapped(|whole| (whole - spent).max(ROUNDING))
    }
}
