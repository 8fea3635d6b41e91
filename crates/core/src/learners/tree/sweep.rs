//! Taking one row down many trees, with each of a run of values for one feature.
//!
//! Which way a row goes cannot be predicted, so every node is put in one form that needs no branch.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{Node, Test, Tree};

/// The bit of a [`Gate`] for a missing value, and the one for all levels from its own up.
const MISSING: u32 = u128::BITS - 1;
const HIGH: u32 = MISSING - 1;

/// A node. A value takes the second child if it reaches the threshold and its bit is clear.
#[derive(Clone, Copy, Debug, Default)]
struct Gate {
    threshold: f64,
    bits: [u64; 2],
    feature: u32,
    /// The least whole value that reaches the threshold.
    cut: u32,
    /// The first child, or 0 in a leaf.
    first: u32,
}

impl Gate {
    /// `root` is the place of its tree's first node. A node that cannot pass a row of this width on
    /// whole becomes a leaf.
    fn new(node: &Node, root: u32, width: usize) -> Option<Self> {
        let split = node.split.as_ref()?;
        let (threshold, levels) = match &split.test {
            Test::Below(threshold) => (*threshold, &[][..]),
            Test::Among(levels) => (f64::NEG_INFINITY, &levels[..]),
            Test::Each(_) => return None,
        };
        let missing = u128::from(split.missing? == 0) << MISSING;
        let bits = levels
            .iter()
            .fold(missing, |bits, level| bits | 1 << HIGH.min(*level));
        ((split.feature as usize) < width).then_some(Self {
            threshold,
            bits: [bits as u64, (bits >> u64::BITS) as u64],
            feature: split.feature,
            cut: threshold.ceil() as u32,
            first: root + split.first,
        })
    }

    fn has(&self, bit: u32) -> bool {
        self.bits[(bit / u64::BITS) as usize % 2] >> (bit % u64::BITS) & 1 == 1
    }
}

/// A row's value, as gates test it.
#[derive(Clone, Copy)]
struct Key {
    value: f64,
    bit: u32,
}

impl Key {
    fn new(value: f64) -> Self {
        match value.is_nan() {
            true => Self {
                value: f64::INFINITY,
                bit: MISSING,
            },
            false => Self {
                value,
                bit: HIGH.min(value as u32),
            },
        }
    }
}

/// The values of the swept feature with which a row reaches a node.
#[derive(Clone, Copy, Default)]
pub(crate) struct Visit {
    /// Counted through all the trees.
    pub(crate) node: u32,
    start: u32,
    end: u32,
}

impl Visit {
    pub(crate) fn values(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Binary trees that never divide rows, for rows of one width.
#[derive(Clone, Debug)]
pub(crate) struct Sweeper {
    roots: Vec<u32>,
    gates: Vec<Gate>,
    /// For each gate, its levels that have no bit of their own.
    high_levels: Vec<Vec<u32>>,
    width: usize,
}

impl Sweeper {
    pub(crate) fn new<'a>(trees: impl Iterator<Item = &'a Tree>, width: usize) -> Self {
        let mut sweeper = Self {
            roots: Vec::new(),
            gates: Vec::new(),
            high_levels: Vec::new(),
            width,
        };
        for tree in trees {
            let root = sweeper.gates.len() as u32;
            sweeper.roots.push(root);
            for node in &tree.0 {
                let gate = Gate::new(node, root, width);
                sweeper.gates.push(gate.unwrap_or_default());
                sweeper.high_levels.push(high_levels(node));
            }
        }
        sweeper
    }

    /// Where a row stops in each tree, with each of some whole `values` for one feature.
    pub(crate) fn sweep(&self, row: &[f64], feature: usize, values: Range<u32>) -> Vec<Visit> {
        let mut keys = Vec::from_iter(row.iter().copied().map(Key::new));
        keys.resize(self.width.max(1), Key::new(f64::NAN));
        let Range { start, end } = values;
        let mut moving = Vec::from_iter(self.roots.iter().map(|&node| Visit { node, start, end }));
        let mut next = Vec::with_capacity(4 * moving.len());
        let mut stopped = Vec::with_capacity(8 * moving.len());
        while !moving.is_empty() {
            // Each visit is written wherever it might go, and counted only where it does.
            let mut going = 0;
            let mut stopping = stopped.len();
            next.resize(2 * moving.len(), Visit::default());
            stopped.resize(stopping + moving.len(), Visit::default());
            for &visit in &moving {
                let gate = &self.gates[visit.node as usize];
                let is_second = self.is_second(visit.node, gate, keys[gate.feature as usize]);
                let whole = select_unpredictable(is_second, 0, u32::MAX);
                let cut = select_unpredictable(gate.feature as usize == feature, gate.cut, whole);
                let cut = cut.max(visit.start).min(visit.end);
                let goes_on = gate.first != 0;
                stopped[stopping] = visit;
                stopping += usize::from(!goes_on);
                next[going] = Visit {
                    node: gate.first,
                    end: cut,
                    ..visit
                };
                going += usize::from(goes_on & (visit.start < cut));
                next[going] = Visit {
                    node: gate.first + 1,
                    start: cut,
                    ..visit
                };
                going += usize::from(goes_on & (cut < visit.end));
            }
            next.truncate(going);
            stopped.truncate(stopping);
            std::mem::swap(&mut moving, &mut next);
        }
        stopped
    }

    #[inline(always)]
    fn is_second(&self, node: u32, gate: &Gate, key: Key) -> bool {
        let is_listed = gate.has(key.bit);
        if u32::from(is_listed) * key.bit == HIGH {
            let levels = &self.high_levels[node as usize];
            return levels.binary_search(&(key.value as u32)).is_err();
        }
        (key.value >= gate.threshold) & !is_listed
    }
}

fn high_levels(node: &Node) -> Vec<u32> {
    match node.split.as_ref().map(|split| &split.test) {
        Some(Test::Among(levels)) => levels[levels.partition_point(|level| *level < HIGH)..].into(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::super::{Grower, Limits, Sample};
    use super::*;
    use crate::Seed;
    use crate::data::{Feature, Frame, Meaning};

    #[test]
    fn sweeping_and_sorting_find_the_leaves_of_a_plain_descent() {
        let mut rng = Seed(7).rng();
        let features = [
            Feature::number("band", Meaning::Plain),
            Feature::number("size", Meaning::Plain),
            Feature::category("team", (0..300).map(|team| team.to_string())),
        ];
        let frame = Frame::from_fn(features.into(), 3000, |_, at| match at {
            0 => f64::from(rng.random_range(0..8)),
            _ if rng.random_bool(0.1) => f64::NAN,
            1 => rng.random_range(-50.0..400.0),
            _ => f64::from(rng.random_range(0..300)),
        });
        let sum = |row: &[f64]| 40.0 * row[0] + row[1].max(0.0) + row[2].max(0.0);
        let targets = Vec::from_iter(frame.rows().map(sum));
        let grower = Grower::new(&frame, 16);
        let sample = Sample::from_iter((0..600).map(|row| (row, 1.0)));
        let tree = grower.grow(&targets, sample, &Limits::binary(3.0), &mut rng, |_, _| ());
        let sweeper = Sweeper::new([&tree].into_iter(), 3);

        let mut sorted = 0;
        grower.sort(&tree, &frame, (0..3000).collect(), |leaf, rows| {
            sorted += rows.len();
            for row in rows.iter().map(|&row| frame.row(row as usize)) {
                assert_eq!(leaf, tree.leaf(row));
            }
        });
        assert_eq!(sorted, 3000);
        for row in frame.rows() {
            let mut found = [0; 8];
            for visit in sweeper.sweep(row, 0, 0..8) {
                found[visit.values()].fill(visit.node as usize);
            }
            let with_band = |band| tree.leaf(&[band as f64, row[1], row[2]]);
            assert_eq!(found, std::array::from_fn(with_band));
        }
    }
}
