//! One piece of work, as its team knows it. A history and a backlog are both lists of these.

use serde::Serialize;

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
    /// The effort that unfinished work has taken so far.
    pub spent: Option<f64>,
    /// Its group, for grouped validation.
    pub group: Option<String>,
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
