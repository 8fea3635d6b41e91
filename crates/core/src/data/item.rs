//! One piece of work, as its team knows it. A history and a backlog are both lists of these.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// What the items with no group are called, where others have one.
pub const UNGROUPED: &str = "(none)";

/// How far a piece of work has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum State {
    Finished,
    InProgress,
    #[default]
    NotBegun,
    /// It ended without being finished.
    Dropped,
}

/// What a team calls its pieces of work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Noun {
    #[default]
    Project,
    Issue,
    Task,
    Item,
}

impl Noun {
    /// Work that takes no more hours than this is a task.
    pub const TASK_HOURS: f64 = 40.0;

    /// In the singular.
    pub fn name(self) -> &'static str {
        ["project", "issue", "task", "item"][self as usize]
    }

    /// The same, with a capital.
    pub fn heading(self) -> &'static str {
        ["Project", "Issue", "Task", "Item"][self as usize]
    }
}

/// How far unfinished work has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Begun {
    /// The effort so far.
    pub spent: f64,
    /// The days since any was logged, where there is a time log.
    pub idle_days: Option<f64>,
}

/// Effort that was logged on one day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Logged {
    /// In whole days since 1970.
    pub day: i32,
    /// In the unit of the efforts. A log can have millions, and needs few digits.
    pub effort: f32,
}

/// A project, a story or a task. What predicts its effort is in a [`super::Frame`] beside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorkItem {
    /// Its id, where its file has one.
    pub id: Option<String>,
    /// What people call it.
    pub name: String,
    /// The id of the item that it is a part of.
    pub parent: Option<String>,
    /// How far it has come.
    pub state: State,
    /// When it was estimated or began, in days since 1970.
    pub began: Option<f64>,
    /// When it ended, in days since 1970.
    pub ended: Option<f64>,
    /// What unfinished work has taken so far.
    pub begun: Option<Begun>,
    /// Finished work's time log, in the order of its days.
    pub logged: Arc<[Logged]>,
    /// Its epic, client or other group, where results or validation go by one.
    pub group: Option<String>,
    /// The cost of one unit of its effort, where that differs from item to item.
    pub rate: Option<f64>,
    /// Its place among its file's data rows, from 0.
    pub row: usize,
    /// Its row's number as a spreadsheet shows it, if it came from a file.
    pub line: Option<u32>,
}

impl WorkItem {
    /// An item of which only the name and the place are known.
    pub fn named(name: impl Into<String>, row: usize, state: State) -> Self {
        Self {
            name: name.into(),
            row,
            state,
            ..Self::default()
        }
    }

    /// Whether its dates are the wrong way round by more than some days.
    pub fn ends_before_it_begins(&self, slack: f64) -> bool {
        self.began
            .zip(self.ended)
            .is_some_and(|(began, ended)| ended.floor() + slack < began.floor())
    }
}

/// The items that share a group.
#[derive(Clone, Debug)]
pub struct Group {
    /// What it is called.
    pub name: String,
    /// Their places in their list, in order.
    pub places: Vec<usize>,
}

impl Group {
    /// The groups in the order of their first items. There are none if no item has one.
    pub fn all(items: &[WorkItem]) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        if items.iter().all(|item| item.group.is_none()) {
            return groups;
        }
        let mut found = HashMap::new();
        for (place, item) in items.iter().enumerate() {
            let name = item.group.as_deref().unwrap_or(UNGROUPED);
            let at = *found.entry(name).or_insert(groups.len());
            if at == groups.len() {
                groups.push(Self {
                    name: name.into(),
                    places: Vec::new(),
                });
            }
            groups[at].places.push(place);
        }
        groups
    }
}
