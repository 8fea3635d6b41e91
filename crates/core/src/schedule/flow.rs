//! Work that was finished, and work that is to come.

use crate::data::Day;
use crate::data::{LeftOut, Noun, Projects, State, WorkItem};
use crate::model::Efforts;
use crate::{Distribution, Notice};

/// One finished item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finished {
    /// When it was finished.
    pub day: Day,
    /// Its size or the team's estimate, in any one unit.
    pub size: Option<f64>,
}

/// One item's coming into the backlog.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    /// When it was created.
    pub created: Day,
    /// When it was finished, if it was.
    pub finished: Option<Day>,
    /// A number for its epic.
    pub epic: Option<usize>,
}

/// What a team has finished.
#[derive(Clone, Debug, Default)]
pub struct Flow {
    /// What the history is called.
    pub name: String,
    /// What its items are called.
    pub noun: Noun,
    /// The items, in any order.
    pub finished: Vec<Finished>,
    /// The column that their sizes are from.
    pub sized_by: Option<String>,
    /// Finished and open items, where the history has creation dates.
    pub arrivals: Vec<Arrival>,
    /// What was done in reading it.
    pub notices: Vec<Notice>,
}

/// Work to do, in the order in which it will be done.
#[derive(Clone, Debug, Default)]
pub struct Backlog {
    /// The items.
    pub items: Vec<WorkItem>,
    /// Each one's size, in the unit of the finished items'.
    pub sizes: Vec<Option<f64>>,
    /// What they may take, where the history has efforts.
    pub efforts: Option<Efforts>,
    /// The other items of its list, which the user left out.
    pub left_out: Vec<LeftOut>,
    /// What was done in reading it.
    pub notices: Vec<Notice>,
}

impl Backlog {
    /// For each place, the calendar days of the longest project up to it that is still to begin.
    pub(super) fn longest_runs(&self) -> Vec<Option<Distribution>> {
        let own = |place: usize| {
            self.efforts
                .as_ref()
                .filter(|_| self.items[place].state == State::NotBegun)?
                .days(place)
        };
        let longest = |so_far: &mut Option<Distribution>, place: usize| {
            *so_far = own(place)
                .into_iter()
                .chain(so_far.take())
                .reduce(|a, b| a.at_least(&b));
            Some(so_far.clone())
        };
        (0..self.items.len()).scan(None, longest).collect()
    }

    /// Some items of the usual size.
    pub fn of_usual(count: usize) -> Self {
        Self {
            items: Projects::of_usual(count).items,
            sizes: vec![None; count],
            ..Self::default()
        }
    }
}
