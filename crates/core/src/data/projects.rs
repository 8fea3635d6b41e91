//! Work to estimate.

use serde::Serialize;

use super::{Frame, State, WorkItem};
use crate::Notice;

/// An item that the user left out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct LeftOut {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Among all the work, from 0.
    pub place: usize,
}

/// Projects to estimate.
///
/// Their features are a history's, matched by name; some may be absent. A category's levels start
/// with the history's, and go on with those that the history lacks.
#[derive(Clone, Debug)]
pub struct Projects {
    /// What is known about them.
    pub frame: Frame,
    /// The item of each row of `frame`.
    pub items: Vec<WorkItem>,
    /// The other items of their list, which the user left out.
    pub left_out: Vec<LeftOut>,
    /// What was done in reading them.
    pub notices: Vec<Notice>,
}

impl Projects {
    /// Some items of which nothing is known.
    pub fn of_usual(count: usize) -> Self {
        Self::new(
            Frame::from_columns(count, Vec::new()),
            (1..=count).map(|number| format!("Item {number}")).collect(),
        )
    }

    /// Projects that have not begun, and are known by name.
    pub fn new(frame: Frame, names: Vec<String>) -> Self {
        let items = names
            .into_iter()
            .enumerate()
            .map(|(row, name)| WorkItem::named(name, row, State::NotBegun));
        Self {
            frame,
            items: items.collect(),
            left_out: Vec::new(),
            notices: Vec::new(),
        }
    }
}
