//! Sorting many of a frame's rows into the leaves of one tree.

use std::ops::Range;

use super::bins::Column;
use super::part::part;
use super::{Grower, Split, Test, Tree};
use crate::data::Frame;

/// Which child the rows of a bin go to.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    First,
    Second,
    /// The threshold lies inside the bin.
    ByValue,
}

/// Replaces `sides` by that of each bin.
fn find_sides(split: &Split, column: &Column, sides: &mut Vec<Side>) {
    sides.clear();
    sides.resize(column.missing as usize + 1, Side::Second);
    match (&split.test, &column.edges) {
        (Test::Below(threshold), Some(edges)) => {
            let below = edges.partition_point(|(_, greatest)| greatest < threshold);
            let begun = edges.partition_point(|(least, _)| least < threshold);
            sides[..below].fill(Side::First);
            sides[below..begun].fill(Side::ByValue);
        }
        (Test::Among(levels), _) => levels
            .iter()
            .for_each(|&level| sides[level as usize] = Side::First),
        _ => sides.fill(Side::ByValue),
    }
    if split.missing == Some(0) {
        sides[column.missing as usize] = Side::First;
    }
}

impl Grower {
    /// Tells `settle` each leaf of a binary tree that it grew, and which of some rows of its frame
    /// reach that leaf.
    pub(crate) fn sort(
        &self,
        tree: &Tree,
        frame: &Frame,
        mut rows: Vec<u32>,
        mut settle: impl FnMut(usize, &[u32]),
    ) {
        let mut sides = Vec::new();
        let mut spare = Vec::new();
        let mut runs: Vec<Range<usize>> = vec![0..0; tree.len()];
        runs[0] = 0..rows.len();
        for (at, node) in tree.0.iter().enumerate() {
            let run = runs[at].clone();
            let Some(split) = &node.split else {
                settle(at, &rows[run]);
                continue;
            };
            let feature = split.feature as usize;
            let column = &self.columns[feature];
            find_sides(split, column, &mut sides);
            let is_second = |row: u32| match sides[column.bins[row as usize] as usize] {
                Side::ByValue => split.branch(frame.row(row as usize)[feature]) == Some(1),
                side => side == Side::Second,
            };
            let middle = run.start + part(&mut rows[run.clone()], &mut spare, is_second);
            runs[split.first as usize] = run.start..middle;
            runs[split.first as usize + 1] = middle..run.end;
        }
    }
}
