//! The one tree grower: it splits each node where squared error falls most.

use rand::seq::SliceRandom;

use super::Limits;
use super::bins::{Column, Group, Histogram, Mass};
use super::choice::{Choice, Search, weight};
use super::part::part;
use super::{Node, Split, Tree};
use crate::data::Frame;
use crate::seed::Rng;

/// Gains that differ by less than this share of the node's error are equal.
const TIE: f64 = 1e-10;

/// A frame's columns in bins, ready for any number of trees.
pub(crate) struct Grower {
    pub(super) columns: Vec<Column>,
}

/// The rows that a tree grows on, ascending, each with its weight.
#[derive(Clone)]
pub(crate) struct Sample(Vec<(u32, f64)>);

impl Sample {
    /// Each row that has a weight.
    pub(crate) fn of_weights(weights: &[f64]) -> Self {
        let weighted = (0..).zip(weights.iter().copied());
        weighted.filter(|(_, weight)| *weight > 0.0).collect()
    }
}

impl FromIterator<(u32, f64)> for Sample {
    fn from_iter<Rows: IntoIterator<Item = (u32, f64)>>(rows: Rows) -> Self {
        Self(rows.into_iter().collect())
    }
}

/// A node that is still to be grown. Its rows are the last on the stack when its turn comes.
struct Bud {
    node: usize,
    depth: usize,
    rows: usize,
}

/// One tree while it grows.
struct Growth<'a> {
    columns: &'a [Column],
    limits: &'a Limits,
    /// The rows of all buds, each with its weight.
    stack: Vec<(u32, f64)>,
    /// The current node's rows.
    rows: Vec<(u32, Mass)>,
    features: Vec<usize>,
    best: Choice,
    // Buffers, which save allocating for each node.
    histogram: Histogram,
    groups: Vec<Group>,
    spare: Vec<(u32, f64)>,
    branch_of_bin: Vec<u32>,
    /// Each child's weight, and where its rows start and end on the stack.
    children: Vec<(f64, usize, usize)>,
}

impl Grower {
    pub(crate) fn new(frame: &Frame, most_bins: usize) -> Self {
        Self {
            columns: (0..frame.width())
                .map(|at| Column::new(frame, at, most_bins))
                .collect(),
        }
    }

    /// Grows a tree, and tells `settle` each (row, leaf).
    pub(crate) fn grow(
        &self,
        targets: &[f64],
        sample: Sample,
        limits: &Limits,
        rng: &mut Rng,
        mut settle: impl FnMut(usize, usize),
    ) -> Tree {
        let mut growth = Growth::new(&self.columns, limits, sample);
        let mut nodes = vec![Node {
            value: 0.0,
            weight: 0.0,
            split: None,
        }];
        let mut buds = vec![Bud {
            node: 0,
            depth: 0,
            rows: growth.stack.len(),
        }];
        let mut least_variance = None;
        while let Some(bud) = buds.pop() {
            let (value, weight, error) = growth.take(bud.rows, targets);
            let is_crowd = bud.rows >= limits.least_rows || bud.node == 0;
            let value = if is_crowd {
                value
            } else {
                nodes[bud.node].value
            };
            nodes[bud.node] = Node {
                value,
                weight,
                split: None,
            };
            let least_variance = *least_variance.get_or_insert(limits.variance * error / weight);
            let may_split = weight >= 2.0 * limits.leaf
                && bud.depth < limits.depth
                && bud.rows >= 2 * limits.least_rows;
            let chance = if limits.wary {
                error / bud.rows as f64
            } else {
                0.0
            };
            let search = Search {
                limits,
                weight,
                tie: TIE * error,
                chance,
            };
            if may_split
                && error > 0.0
                && error / weight >= least_variance
                && let Some(split) = growth.search(&search, nodes.len(), rng)
            {
                growth.divide(&split);
                nodes.resize(
                    split.children().end,
                    Node {
                        value,
                        weight: 0.0,
                        split: None,
                    },
                );
                let sizes = split
                    .children()
                    .zip(growth.children.iter().map(|(_, start, end)| end - start));
                buds.extend(sizes.filter(|(_, rows)| *rows > 0).map(|(node, rows)| Bud {
                    node,
                    depth: bud.depth + 1,
                    rows,
                }));
                nodes[bud.node].split = Some(split);
            } else {
                let rows = growth.stack.drain(growth.stack.len() - bud.rows..);
                rows.for_each(|(row, _)| settle(row as usize, bud.node));
            }
        }
        nodes.shrink_to_fit();
        Tree(nodes)
    }
}

impl<'a> Growth<'a> {
    fn new(columns: &'a [Column], limits: &'a Limits, Sample(stack): Sample) -> Self {
        let bins = columns
            .iter()
            .map(|column| column.missing as usize + 1)
            .max()
            .unwrap_or(0);
        Self {
            columns,
            limits,
            rows: Vec::with_capacity(stack.len()),
            groups: Vec::with_capacity(stack.len().min(bins)),
            stack,
            features: (0..columns.len()).collect(),
            best: Choice::default(),
            histogram: Histogram::new(bins),
            branch_of_bin: vec![0; bins],
            spare: Vec::new(),
            children: Vec::new(),
        }
    }

    /// Makes the last rows on the stack the current ones, and gives their mean, weight and squared
    /// error.
    fn take(&mut self, count: usize, targets: &[f64]) -> (f64, f64, f64) {
        let rows = &self.stack[self.stack.len() - count..];
        let mass = |&(row, weight): &(u32, f64), from: f64| Mass {
            weight,
            sum: weight * (targets[row as usize] - from),
        };
        // Measured from one of them, so that equal targets have an exact mean.
        let first = rows.first().map_or(0.0, |row| targets[row.0 as usize]);
        let total = rows.iter().fold(Mass::default(), |total, row| {
            total.plus(mass(row, first), 1.0)
        });
        let mean = first + total.sum / total.weight;
        let mut error = 0.0;
        self.rows.clear();
        self.rows.extend(rows.iter().map(|row| {
            let mass = mass(row, mean);
            error += mass.sum * (targets[row.0 as usize] - mean);
            (row.0, mass)
        }));
        (mean, total.weight, error)
    }

    /// The current rows' best split, if one is worthwhile. Its children will start at the node
    /// `first`.
    fn search(&mut self, search: &Search, first: usize, rng: &mut Rng) -> Option<Split> {
        let limits = self.limits;
        let best = &mut self.best;
        best.gain = 0.0;
        if limits.binary {
            self.features.shuffle(rng);
        }
        let wanted = (limits.features * self.features.len() as f64).ceil() as usize;
        for (tried, &feature) in self.features.iter().enumerate() {
            if tried >= wanted && best.gain > 0.0 {
                break;
            }
            if self.columns[feature].is_constant {
                continue;
            }
            self.histogram
                .group(&self.columns[feature], &self.rows, &mut self.groups);
            search.consider(feature, &self.columns[feature], &mut self.groups, best);
        }
        if best.gain <= if limits.binary { 0.0 } else { 1e-6 } {
            return None;
        }

        let column = &self.columns[best.feature];
        let split = best.split(column, first, limits);
        self.children.clear();
        self.children.resize(split.children().len(), (0.0, 0, 0));
        for (bin, mass) in &best.groups {
            let branch = split.branch(
                column
                    .edges
                    .as_ref()
                    .map_or(f64::from(*bin), |edges| edges[*bin as usize].0),
            )?;
            self.branch_of_bin[*bin as usize] = branch as u32;
            self.children[branch].0 += mass.weight;
        }
        let with_missing = 1.0 + best.missing.weight / weight(&best.groups);
        let heavy = self
            .children
            .iter()
            .filter(|child| child.0 * with_missing >= limits.leaf - 1e-9);
        (limits.binary || heavy.count() >= 2).then_some(split)
    }

    /// Rearranges the current rows on the stack, child by child.
    fn divide(&mut self, split: &Split) {
        let column = &self.columns[self.best.feature];
        let known = weight(&self.best.groups);
        self.branch_of_bin[column.missing as usize] = split.missing.map_or(u32::MAX, u32::from);
        let branch = |row: u32| self.branch_of_bin[column.bins[row as usize] as usize] as usize;
        let base = self.stack.len() - self.rows.len();
        if let [first, second] = &mut self.children[..]
            && (split.missing.is_some() || self.best.missing.weight == 0.0)
        {
            let is_second = |(row, _)| branch(row) == 1;
            let middle = base + part(&mut self.stack[base..], &mut self.spare, is_second);
            (first.1, first.2) = (base, middle);
            (second.1, second.2) = (middle, self.stack.len());
            return;
        }
        self.stack.truncate(base);
        // A row without a branch of its own enters every child that has any rows.
        let mut divided = 0;
        for (row, _) in &self.rows {
            *self
                .children
                .get_mut(branch(*row))
                .map_or(&mut divided, |child| &mut child.2) += 1;
        }
        let mut next = self.stack.len();
        for (share, start, end) in &mut self.children {
            let count = *end + if *share > 0.0 { divided } else { 0 };
            (*start, *end) = (next, next);
            next += count;
        }
        self.stack.resize(next, (0, 0.0));
        for &(row, Mass { weight, .. }) in &self.rows {
            let mut enter = |end: &mut usize, weight: f64| {
                self.stack[*end] = (row, weight);
                *end += 1;
            };
            match self.children.get_mut(branch(row)) {
                Some((_, _, end)) => enter(end, weight),
                None => {
                    let entered = self.children.iter_mut().filter(|child| child.0 > 0.0);
                    entered.for_each(|(share, _, end)| enter(end, weight * *share / known));
                }
            }
        }
    }
}
