//! A result laid out for an app, in which its items are a list to search, sort and tick.

use effortcast_core::data::{Keys, LeftOut, UNGROUPED};
use effortcast_core::schedule::Verdict;
use serde::Serialize;

use crate::{Block, Cell, Document};

/// A report in the parts that an app places around its controls.
#[derive(Debug, Default)]
pub struct Screen {
    /// The answer in a sentence, and its key figures.
    pub answer: Vec<Block>,
    /// What goes above the list.
    pub above: Vec<Block>,
    /// The items.
    pub list: Option<Listing>,
    /// What goes below it.
    pub below: Vec<Block>,
}

impl Screen {
    /// Some blocks, of which the first give the answer.
    pub(crate) fn opening_with(mut blocks: Vec<Block>) -> Self {
        let is_answer = |block: &&Block| matches!(block, Block::Lead(_) | Block::Figures(_));
        let above = blocks.split_off(blocks.iter().take_while(is_answer).count());
        Self {
            answer: blocks,
            above,
            ..Self::default()
        }
    }

    /// A document that has no list.
    pub fn of(document: Document) -> Self {
        Self::opening_with(document.blocks)
    }
}

/// Items with their figures.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Listing {
    /// What the figures are.
    pub title: String,
    /// What one item is called.
    pub noun: &'static str,
    /// The headings of the figures.
    pub columns: Vec<String>,
    /// In their file's order, with those that are left out.
    pub lines: Vec<Line>,
    /// The subtotals.
    pub groups: Vec<GroupLine>,
    /// Empty where there is nothing to add up.
    pub total: Vec<Cell>,
}

/// One item of a list.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Line {
    /// What leaves it out.
    pub key: String,
    pub id: Option<String>,
    pub name: String,
    pub group: Option<String>,
    /// Its place in the result. One that is left out has none, and no figures.
    pub place: Option<usize>,
    pub cells: Vec<Cell>,
    pub bar: Option<Bar>,
    pub verdict: Option<Verdict>,
}

/// A range to draw, in any unit that the list's other bars share.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Bar {
    pub low: f64,
    pub estimate: f64,
    pub high: f64,
}

/// One group's subtotal.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct GroupLine {
    pub name: String,
    pub cells: Vec<Cell>,
}

/// A result's lines and those that it left out, back in one order and with their keys.
pub(crate) fn all_lines(kept: Vec<Line>, left_out: &[LeftOut]) -> Vec<Line> {
    let count = kept.len() + left_out.len();
    let mut kept = kept.into_iter();
    let mut left_out = left_out.iter().peekable();
    let without_figures = |item: &LeftOut| Line {
        id: item.id.clone(),
        name: item.name.clone(),
        group: item.group.clone(),
        ..Line::default()
    };
    let line_at = |place: usize| {
        left_out
            .next_if(|item| item.place == place)
            .map(without_figures)
            .or_else(|| kept.next())
    };
    let mut lines = Vec::from_iter((0..count).filter_map(line_at));
    let mut keys = Keys::default();
    for Line {
        key,
        id,
        name,
        group,
        ..
    } in &mut lines
    {
        *key = keys.of(id.as_deref(), name);
        group.get_or_insert_with(|| UNGROUPED.into());
    }
    lines
}
