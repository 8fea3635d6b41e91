//! The one tree grower: it splits each node where squared error falls most.
//!
//! Columns are turned into bin numbers once. A node then sums its rows by bin, with a histogram where it has more rows
//! than the column has bins and with a sort where it has fewer.

use rand::seq::SliceRandom;

use super::{Node, Split, Test, Tree};
use crate::data::Frame;
use crate::seed::Rng;
use crate::stats::summary::sorted;

/// Rows, each with its weight.
type Rows = Vec<(u32, f64)>;

/// Gains this close, as a share of the node's error, are equal; the first then wins. Otherwise rounding would choose.
const TIE: f64 = 1e-10;

/// When and how nodes split.
pub(crate) struct Rules {
    /// The least weight of a leaf.
    pub(crate) leaf: f64,
    /// The least share of the root's variance at which a node splits.
    pub(crate) variance: f64,
    pub(crate) depth: usize,
    /// The share of the features that each node tries.
    pub(crate) features: f64,
    /// If so, as CART: categories split in two, missing values take the better side, `leaf` limits the search, and
    /// features are tried in random order. If not, as REPTree: a branch per category, missing values are divided, and
    /// a node whose best split breaks `leaf` stays a leaf.
    pub(crate) binary: bool,
    /// Whether a category without rows gets a branch, for pruning rows to fill.
    pub(crate) empty_branches: bool,
}

impl Rules {
    pub(crate) fn binary(leaf: f64) -> Self {
        Self { leaf, variance: 0.0, depth: usize::MAX, features: 1.0, binary: true, empty_branches: false }
    }
}

struct Column {
    /// Each row's bin. Missing values have the last.
    bins: Vec<u32>,
    missing: u32,
    /// The least and greatest value in each bin of a number, or `None` for a category.
    edges: Option<Vec<(f64, f64)>>,
}

impl Column {
    fn new(frame: &Frame, feature: usize, most_bins: usize) -> Self {
        if let Some(levels) = frame.features()[feature].level_count() {
            let missing = levels as u32;
            let bins = frame.column(feature).map(|level| if level.is_nan() { missing } else { level as u32 });
            return Self { bins: bins.collect(), missing, edges: None };
        }
        let values = sorted(frame.known(feature));
        let runs = || values.chunk_by(|a, b| a == b);
        let least_rows = if runs().count() <= most_bins { 1 } else { values.len() / most_bins };
        let (mut edges, mut filled) = (Vec::<(f64, f64)>::new(), least_rows);
        for run in runs() {
            match edges.last_mut() {
                Some(last) if filled < least_rows => (last.1, filled) = (run[0], filled + run.len()),
                _ => (filled, _) = (run.len(), edges.push((run[0], run[0]))),
            }
        }
        let bin = |value: f64| if value.is_nan() { edges.len() } else { edges.partition_point(|edge| edge.1 < value) };
        let bins = frame.column(feature).map(|value| bin(value) as u32).collect();
        Self { bins, missing: edges.len() as u32, edges: Some(edges) }
    }
}

/// The weight of some rows, and their weighted sum of targets, measured from the node's mean.
#[derive(Clone, Copy, Default)]
struct Mass {
    weight: f64,
    sum: f64,
}

impl Mass {
    fn plus(self, other: Self, times: f64) -> Self {
        Self { weight: self.weight + times * other.weight, sum: self.sum + times * other.sum }
    }

    /// How much squared error these rows lose by having their own mean.
    fn gain(self) -> f64 {
        self.sum * self.sum / self.weight
    }
}

/// The best way found to split a node.
struct Choice {
    gain: f64,
    feature: usize,
    /// The node's rows by bin, without the missing ones, in the order that `cut` refers to.
    groups: Vec<(u32, Mass)>,
    missing: Mass,
    /// How many groups go to the first child, or `None` for a child each.
    cut: Option<usize>,
    missing_first: bool,
}

pub(crate) struct Grower {
    columns: Vec<Column>,
    rows: usize,
}

/// Buffers that one tree's nodes share.
#[derive(Default)]
struct Scratch {
    masses: Vec<Mass>,
    histogram: Vec<Mass>,
    keys: Vec<u64>,
    groups: Vec<(u32, Mass)>,
    branch_of_bin: Vec<u32>,
}

impl Grower {
    pub(crate) fn new(frame: &Frame, most_bins: usize) -> Self {
        Self { columns: (0..frame.width()).map(|at| Column::new(frame, at, most_bins)).collect(), rows: frame.len() }
    }

    /// Grows a tree on the rows with a weight, and tells `settle` each (row, leaf).
    pub(crate) fn grow(
        &self,
        targets: &[f64],
        weights: &[f64],
        rules: &Rules,
        rng: &mut Rng,
        settle: &mut dyn FnMut(usize, usize),
    ) -> Tree {
        let root: Rows = (0..self.rows as u32).zip(weights.iter().copied()).filter(|row| row.1 > 0.0).collect();
        let mut nodes = vec![Node { value: 0.0, weight: 0.0, split: None }];
        let (mut waiting, mut scratch, mut least_variance) = (vec![(0, 0, root)], Scratch::default(), None);
        let mut features: Vec<usize> = (0..self.columns.len()).collect();
        let mut best = Choice {
            gain: 0.0,
            feature: 0,
            groups: Vec::new(),
            missing: Mass::default(),
            cut: None,
            missing_first: false,
        };

        while let Some((index, depth, rows)) = waiting.pop() {
            let mass = |&(row, weight): &(u32, f64), centre: f64| Mass {
                weight,
                sum: weight * (targets[row as usize] - centre),
            };
            let first = rows.first().map_or(0.0, |row| targets[row.0 as usize]);
            let total = rows.iter().fold(Mass::default(), |total, row| total.plus(mass(row, first), 1.0));
            let value = first + total.sum / total.weight;
            nodes[index] = Node { value, weight: total.weight, split: None };

            best.gain = 0.0;
            if total.weight >= 2.0 * rules.leaf && depth < rules.depth && rows.len() > 1 {
                scratch.masses.clear();
                scratch.masses.extend(rows.iter().map(|row| mass(row, value)));
                let error: f64 =
                    rows.iter().zip(&scratch.masses).map(|(row, m)| m.sum * (targets[row.0 as usize] - value)).sum();
                let least_variance = *least_variance.get_or_insert(rules.variance * error / total.weight);
                if error > 0.0 && error / total.weight >= least_variance {
                    if rules.binary {
                        features.shuffle(rng);
                    }
                    let wanted = (rules.features * features.len() as f64).ceil() as usize;
                    for (tried, &feature) in features.iter().enumerate() {
                        if tried >= wanted && best.gain > 0.0 {
                            break;
                        }
                        self.try_feature(feature, &rows, total.weight, TIE * error, rules, &mut scratch, &mut best);
                    }
                }
            }

            let worthwhile = best.gain > if rules.binary { 0.0 } else { 1e-6 };
            match worthwhile.then(|| self.divide(&best, &rows, nodes.len(), rules, &mut scratch)).flatten() {
                Some((split, children)) => {
                    nodes.resize(split.children().end, Node { value, weight: 0.0, split: None });
                    let children = split.children().zip(children).filter(|(_, rows)| !rows.is_empty());
                    waiting.extend(children.map(|(child, rows)| (child, depth + 1, rows)));
                    nodes[index].split = Some(split);
                }
                None => rows.iter().for_each(|row| settle(row.0 as usize, index)),
            }
        }
        nodes.shrink_to_fit();
        Tree(nodes)
    }

    /// Makes this feature's best split the choice, if it beats the one so far.
    #[allow(clippy::too_many_arguments)]
    fn try_feature(
        &self,
        feature: usize,
        rows: &[(u32, f64)],
        weight: f64,
        tie: f64,
        rules: &Rules,
        scratch: &mut Scratch,
        best: &mut Choice,
    ) {
        let column = &self.columns[feature];
        scratch.group(column, rows);
        let groups = &mut scratch.groups;
        let missing = groups.pop_if(|last| last.0 == column.missing).map_or(Mass::default(), |last| last.1);
        // Targets are measured from the node's mean, so all rows together sum to zero.
        let known = Mass { weight, sum: 0.0 }.plus(missing, -1.0);
        let with_share = |mass: Mass| mass.plus(missing, mass.weight / known.weight).gain();

        let (gain, cut, missing_first) = if rules.binary {
            if column.edges.is_none() {
                groups.sort_by(|a, b| (a.1.sum / a.1.weight).total_cmp(&(b.1.sum / b.1.weight)));
            }
            let all = Mass { weight, sum: 0.0 };
            let (gain, cut, _) = best_cut(groups, Mass::default(), all, rules.leaf, tie);
            match (missing.weight > 0.0).then(|| best_cut(groups, missing, all, rules.leaf, tie)) {
                Some((better, cut, _)) if better > gain + tie => (better, Some(cut), true),
                _ => (gain, Some(cut), false),
            }
        } else if groups.len() < 2 {
            return;
        } else if column.edges.is_none() {
            (groups.iter().map(|group| with_share(group.1)).sum(), None, false)
        } else {
            let (_, cut, first) = best_cut(groups, Mass::default(), known, 0.0, tie);
            (with_share(first) + with_share(known.plus(first, -1.0)), Some(cut), false)
        };
        if gain > best.gain + tie {
            std::mem::swap(&mut best.groups, groups);
            (best.gain, best.feature, best.missing, best.cut, best.missing_first) =
                (gain, feature, missing, cut, missing_first);
        }
    }

    /// The split for a choice and its children's rows, or `None` if fewer than two children are heavy enough.
    fn divide(
        &self,
        choice: &Choice,
        rows: &[(u32, f64)],
        first: usize,
        rules: &Rules,
        scratch: &mut Scratch,
    ) -> Option<(Split, Vec<Rows>)> {
        let (column, groups) = (&self.columns[choice.feature], &choice.groups);
        let weight = |groups: &[(u32, Mass)]| groups.iter().map(|group| group.1.weight).sum::<f64>();
        let levels = |groups: &[(u32, Mass)]| {
            let mut levels: Box<[u32]> = groups.iter().map(|group| group.0).collect();
            levels.sort_unstable();
            levels
        };
        let (before, after) = groups.split_at(choice.cut.unwrap_or(0));
        // The lighter side is the one listed, so that a level this node never saw goes with the heavier.
        let swapped = column.edges.is_none() && weight(before) > weight(after);
        let test = match (&column.edges, choice.cut) {
            (Some(edges), _) => Test::Below(match (before.last(), after.first()) {
                (Some(low), Some(high)) => {
                    let (low, high) = (edges[low.0 as usize].1, edges[high.0 as usize].0);
                    low.midpoint(high).max(low.next_up())
                }
                _ => f64::MAX,
            }),
            (None, Some(_)) => Test::Among(levels(if swapped { after } else { before })),
            (None, None) if rules.empty_branches => Test::Each((0..column.missing).collect()),
            (None, None) => Test::Each(levels(groups)),
        };
        let missing_first =
            if choice.missing.weight > 0.0 { choice.missing_first } else { weight(before) >= weight(after) };
        let missing = rules.binary.then_some(u8::from(missing_first == swapped));
        let split = Split { feature: choice.feature as u32, test, first: first as u32, missing };

        let mut shares = vec![0.0; split.children().len()];
        scratch.branch_of_bin.resize(scratch.branch_of_bin.len().max(column.missing as usize), 0);
        for (bin, mass) in groups {
            let branch = split.branch(column.edges.as_ref().map_or(f64::from(*bin), |edges| edges[*bin as usize].0))?;
            scratch.branch_of_bin[*bin as usize] = branch as u32;
            shares[branch] += mass.weight;
        }
        let known = weight(groups);
        let heavy = shares.iter().filter(|share| **share * (1.0 + choice.missing.weight / known) >= rules.leaf - 1e-9);
        if !rules.binary && heavy.count() < 2 {
            return None;
        }

        let room = |share: &f64| Vec::with_capacity((share / known * rows.len() as f64 * 1.1) as usize);
        let mut children: Vec<Rows> = shares.iter().map(room).collect();
        for &(row, weight) in rows {
            let bin = column.bins[row as usize];
            if bin != column.missing {
                children[scratch.branch_of_bin[bin as usize] as usize].push((row, weight));
            } else if let Some(branch) = missing {
                children[usize::from(branch)].push((row, weight));
            } else {
                let entered = children.iter_mut().zip(&shares).filter(|(_, share)| **share > 0.0);
                entered.for_each(|(child, share)| child.push((row, weight * share / known)));
            }
        }
        Some((split, children))
    }
}

impl Scratch {
    /// Sums `masses` by bin into `groups`, in the order of the bins.
    fn group(&mut self, column: &Column, rows: &[(u32, f64)]) {
        self.groups.clear();
        let bins = rows.iter().map(|row| column.bins[row.0 as usize]);
        if (column.missing as usize) < 4 * rows.len() {
            self.histogram.clear();
            self.histogram.resize(column.missing as usize + 1, Mass::default());
            for (bin, mass) in bins.zip(&self.masses) {
                let total = &mut self.histogram[bin as usize];
                (total.weight, total.sum) = (total.weight + mass.weight, total.sum + mass.sum);
            }
            self.groups.extend((0..).zip(self.histogram.iter().copied()).filter(|group| group.1.weight > 0.0));
        } else {
            self.keys.clear();
            self.keys.extend(bins.zip(0..).map(|(bin, place)| u64::from(bin) << 32 | place));
            self.keys.sort_unstable();
            for key in &self.keys {
                let (bin, mass) = ((key >> 32) as u32, self.masses[*key as u32 as usize]);
                match self.groups.last_mut() {
                    Some(last) if last.0 == bin => last.1 = last.1.plus(mass, 1.0),
                    _ => self.groups.push((bin, mass)),
                }
            }
        }
    }
}

/// The best way to add leading groups to `first` against the rest of `all`: its gain, how many groups, and their mass.
fn best_cut(groups: &[(u32, Mass)], mut first: Mass, all: Mass, leaf: f64, tie: f64) -> (f64, usize, Mass) {
    let mut best = (f64::NEG_INFINITY, 0, first);
    for (index, (_, mass)) in groups.iter().enumerate() {
        first = first.plus(*mass, 1.0);
        let rest = all.plus(first, -1.0);
        if first.weight >= leaf && rest.weight >= leaf.max(1e-9 * all.weight) {
            let gain = (first.sum * first.sum * rest.weight + rest.sum * rest.sum * first.weight)
                / (first.weight * rest.weight);
            if gain > best.0 + tie {
                best = (gain, index + 1, first);
            }
        }
    }
    best
}
