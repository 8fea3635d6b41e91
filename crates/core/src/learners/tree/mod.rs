//! Regression trees: what a fitted one is, and how a row goes down it. `rt` and the forests share
//! one grower.

mod bins;
mod choice;
mod grow;
mod limits;
mod part;
mod prune;
mod reptree;
mod rules;
mod sort;
mod sweep;

use std::ops::Range;

pub(crate) use grow::{Grower, Sample};
pub(crate) use limits::Limits;
pub(super) use reptree::RepTree;
pub use rules::Rule;
use serde::{Deserialize, Serialize};
pub(crate) use sweep::{Sweeper, Visit};

/// How a node sends a row to one of its children.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Test {
    /// Values below this go to the first child, the others to the second.
    Below(f64),
    /// These levels, in ascending order, go to the first child, the others to the second.
    Among(Box<[u32]>),
    /// These levels, in ascending order, each have a child. Any other stops here.
    Each(Box<[u32]>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Split {
    feature: u32,
    test: Test,
    /// The children are consecutive nodes, and come after their parent.
    first: u32,
    /// The child that takes missing values. Without one they enter every child, in proportion to
    /// its weight.
    missing: Option<u8>,
}

impl Split {
    fn children(&self) -> Range<usize> {
        let count = if let Test::Each(levels) = &self.test {
            levels.len()
        } else {
            2
        };
        self.first as usize..self.first as usize + count
    }

    /// Which child, counted from the first, takes the whole of a value.
    #[inline(always)]
    fn branch(&self, value: f64) -> Option<usize> {
        match &self.test {
            _ if value.is_nan() => self.missing.map(usize::from),
            Test::Below(threshold) => Some(usize::from(value >= *threshold)),
            Test::Among(levels) => {
                Some(usize::from(levels.binary_search(&(value as u32)).is_err()))
            }
            Test::Each(levels) => levels.binary_search(&(value as u32)).ok(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Node {
    value: f64,
    /// The weight of the rows that it was grown from.
    weight: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    split: Option<Split>,
}

/// A fitted tree. The root is the first node.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<Node>")]
pub struct Tree(Vec<Node>);

impl TryFrom<Vec<Node>> for Tree {
    type Error = &'static str;

    /// Every node but the root must have exactly one parent, which comes before it, or a walk might
    /// never end.
    fn try_from(nodes: Vec<Node>) -> Result<Self, Self::Error> {
        let mut taken = vec![false; nodes.len()];
        let mut splits = nodes
            .iter()
            .enumerate()
            .filter_map(|(index, node)| Some((index, node.split.as_ref()?)));
        let sound = splits.all(|(parent, split)| {
            let mut claim = |child: usize| {
                child > parent
                    && taken
                        .get_mut(child)
                        .is_some_and(|t| !std::mem::replace(t, true))
            };
            split
                .missing
                .is_none_or(|child| usize::from(child) < split.children().len())
                && split.children().all(&mut claim)
        });
        if sound && !nodes.is_empty() {
            Ok(Self(nodes))
        } else {
            Err("a tree's nodes do not form a tree")
        }
    }
}

impl Tree {
    /// The child of a node that takes the whole of a row, if there is one.
    #[inline(always)]
    fn step(&self, index: usize, row: &[f64]) -> Option<usize> {
        let split = self.0[index].split.as_ref()?;
        Some(split.first as usize + split.branch(*row.get(split.feature as usize)?)?)
    }

    /// Follows a row down from a node for as long as it takes a single branch, and calls `reach`
    /// with each node.
    fn descend(&self, mut index: usize, row: &[f64], mut reach: impl FnMut(usize)) -> usize {
        reach(index);
        while let Some(child) = self.step(index, row) {
            index = child;
            reach(index);
        }
        index
    }

    /// Calls `visit` with each node that a row reaches, the share of the row that does, and whether
    /// that share stops there.
    fn walk(&self, row: &[f64], mut visit: impl FnMut(usize, f64, bool)) {
        let mut next = Some((0, 1.0));
        let mut waiting = Vec::new();
        while let Some((start, share)) = next {
            let mut passed = None;
            let last = self.descend(start, row, |index| {
                if let Some(parent) = passed.replace(index) {
                    visit(parent, share, false);
                }
            });
            let is_missing = |split: &&Split| {
                row.get(split.feature as usize)
                    .is_some_and(|value| value.is_nan())
            };
            let divides = self.0[last].split.as_ref().filter(is_missing);
            visit(last, share, divides.is_none());
            for child in divides.into_iter().flat_map(Split::children) {
                waiting.push((child, share * self.0[child].weight / self.0[last].weight));
            }
            next = waiting.pop();
        }
    }

    /// The node at which a row stops, in a tree that never divides rows.
    pub(crate) fn leaf(&self, row: &[f64]) -> usize {
        self.descend(0, row, |_| ())
    }

    /// A node's prediction.
    pub(crate) fn value(&self, node: usize) -> f64 {
        self.0[node].value
    }

    /// The number of nodes.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        let stop = &self.0[self.leaf(row)];
        if stop.split.is_none() {
            return stop.value;
        }
        let mut sum = 0.0;
        self.walk(row, |node, share, stops| {
            sum += if stops { share * self.value(node) } else { 0.0 }
        });
        sum
    }

    /// The features that are tested at a level. The root is level 0.
    pub fn features_at(&self, level: usize) -> Vec<usize> {
        let splits = |nodes: Vec<usize>| {
            nodes
                .into_iter()
                .filter_map(|node| self.0[node].split.as_ref())
        };
        let nodes = (0..level).fold(vec![0], |nodes, _| {
            splits(nodes).flat_map(Split::children).collect()
        });
        splits(nodes).map(|split| split.feature as usize).collect()
    }
}
