//! The search for a node's best split.

use std::hint::select_unpredictable;

use super::bins::{Column, Group, Mass};
use super::{Limits, Split, Test};

/// The best way found so far to split a node.
#[derive(Default)]
pub(super) struct Choice {
    pub(super) gain: f64,
    pub(super) feature: usize,
    /// The node's rows by bin, without the missing ones, in the order that `cut` refers to.
    pub(super) groups: Vec<Group>,
    pub(super) missing: Mass,
    /// How many groups go to the first child, or `None` for a child each.
    cut: Option<usize>,
    missing_first: bool,
}

/// What the search needs to know about a node.
pub(super) struct Search<'a> {
    pub(super) limits: &'a Limits,
    pub(super) weight: f64,
    /// Gains this close are equal, and the first then wins. Otherwise rounding would choose.
    pub(super) tie: f64,
    /// What is taken off a category's gain for each level past two.
    pub(super) chance: f64,
}

pub(super) fn weight(groups: &[Group]) -> f64 {
    groups.iter().map(|group| group.1.weight).sum()
}

impl Search<'_> {
    /// Makes a feature's best split the choice, if it beats the one so far. It may take `groups`
    /// for that.
    pub(super) fn consider(
        &self,
        feature: usize,
        column: &Column,
        groups: &mut Vec<Group>,
        best: &mut Choice,
    ) {
        let missing = groups
            .pop_if(|last| last.0 == column.missing)
            .map_or(Mass::default(), |last| last.1);
        // Targets are measured from the node's mean, so all rows together sum to zero.
        let all = Mass {
            weight: self.weight,
            sum: 0.0,
        };
        let known = all.plus(missing, -1.0);
        let with_share = |mass: Mass| mass.plus(missing, mass.weight / known.weight).gain();

        let (gain, cut, missing_first) = if self.limits.binary {
            if column.edges.is_none() {
                groups.sort_by(|a, b| (a.1.sum / a.1.weight).total_cmp(&(b.1.sum / b.1.weight)));
            }
            let (gain, cut) = self.best_cut(groups, Mass::default(), all, self.limits.leaf);
            match (missing.weight > 0.0)
                .then(|| self.best_cut(groups, missing, all, self.limits.leaf))
            {
                Some((better, cut)) if better > gain + self.tie => (better, Some(cut), true),
                _ => (gain, Some(cut), false),
            }
        } else if groups.len() < 2 {
            return;
        } else if column.edges.is_none() {
            (
                groups.iter().map(|group| with_share(group.1)).sum(),
                None,
                false,
            )
        } else {
            let (gain, cut) = self.best_cut(groups, Mass::default(), known, 0.0);
            let first = || {
                groups[..cut]
                    .iter()
                    .fold(Mass::default(), |first, group| first.plus(group.1, 1.0))
            };
            let shared = |first: Mass| with_share(first) + with_share(known.plus(first, -1.0));
            (
                if missing.weight > 0.0 {
                    shared(first())
                } else {
                    gain
                },
                Some(cut),
                false,
            )
        };
        let spare_levels = if column.edges.is_none() {
            groups.len().saturating_sub(2)
        } else {
            0
        };
        let gain = gain - self.chance * spare_levels as f64;
        if gain > best.gain + self.tie {
            std::mem::swap(&mut best.groups, groups);
            *best = Choice {
                gain,
                feature,
                groups: std::mem::take(&mut best.groups),
                missing,
                cut,
                missing_first,
            };
        }
    }

    /// The best way to add leading groups to `first` against the rest of `all`: its gain, and how
    /// many groups.
    fn best_cut(&self, groups: &[Group], mut first: Mass, all: Mass, leaf: f64) -> (f64, usize) {
        // Gains are never negative, so their bits order them. Choosing among bits takes no branch,
        // which would often be mispredicted here.
        let mut to_beat = -1;
        let mut cut = 0;
        let least_rest = leaf.max(1e-9 * all.weight);
        for (index, (_, mass)) in groups.iter().enumerate() {
            first = first.plus(*mass, 1.0);
            let rest = all.plus(first, -1.0);
            let gain = (first.sum * first.sum * rest.weight + rest.sum * rest.sum * first.weight)
                / (first.weight * rest.weight);
            let wins = (gain.to_bits() as i64 > to_beat)
                & (first.weight >= leaf)
                & (rest.weight >= least_rest);
            to_beat = select_unpredictable(wins, (gain + self.tie).to_bits() as i64, to_beat);
            cut = select_unpredictable(wins, index + 1, cut);
        }
        (
            if cut == 0 {
                f64::NEG_INFINITY
            } else {
                f64::from_bits(to_beat as u64) - self.tie
            },
            cut,
        )
    }
}

impl Choice {
    /// It as a split whose children start at the node `first`.
    pub(super) fn split(&self, column: &Column, first: usize, limits: &Limits) -> Split {
        let levels = |groups: &[Group]| {
            let mut levels: Box<[u32]> = groups.iter().map(|group| group.0).collect();
            levels.sort_unstable();
            levels
        };
        let (before, after) = self.groups.split_at(self.cut.unwrap_or(0));
        let weight_before = weight(before);
        let weight_after = weight(after);
        // The lighter side is the one listed, so that a level this node never saw goes with the
        // heavier.
        let swapped = column.edges.is_none() && weight_before > weight_after;
        let test = match (&column.edges, self.cut) {
            (Some(edges), _) => Test::Below(match (before.last(), after.first()) {
                (Some(low), Some(high)) => {
                    let low = edges[low.0 as usize].1;
                    let high = edges[high.0 as usize].0;
                    low.midpoint(high).max(low.next_up())
                }
                _ => f64::MAX,
            }),
            (None, Some(_)) => Test::Among(levels(if swapped { after } else { before })),
            (None, None) if limits.empty_branches => Test::Each((0..column.missing).collect()),
            (None, None) => Test::Each(levels(&self.groups)),
        };
        let missing_first = if self.missing.weight > 0.0 {
            self.missing_first
        } else {
            weight_before >= weight_after
        };
        let missing = limits.binary.then_some(u8::from(missing_first == swapped));
        Split {
            feature: self.feature as u32,
            test,
            first: first as u32,
            missing,
        }
    }
}
