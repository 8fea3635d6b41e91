//! What training needs to know about a block of consecutive rows. It is the same in every epoch.
//!
//! With momentum α, a step `g·x` taken `k` rows ago has so far moved the weights by `G·x·(1 − αᵏ)`,
//! where `G = g / (1 − α)`. Keep `u = w₀ + Σ G·x`, the place where the weights would come to rest.
//! A unit's activation for row `t` is then `u·xₜ − Σₖ αᵏ·Gₜ₋ₖ·(xₜ₋ₖ·xₜ)`. The products of rows
//! never change, and `αᵏ` fades fast, so the hidden layer needs no momentum state and `u` is
//! touched once per block instead of once per row.

use std::f32::consts::LOG2_E;

use fearless_simd::prelude::*;

use crate::Lane;

/// Rows per block.
pub(crate) const ROWS: usize = 8;

/// A step is taken as complete once this share of it is outstanding. The remainder is below the
/// rounding of the weights it would be added to, and it never accumulates, because `u` holds every
/// step in full.
const FADED: f32 = 1.0 / 65_536.0;

/// How many rows back a lane's steps are still arriving.
fn reach(momentum: f32) -> usize {
    (1..).take_while(|k| momentum.powi(*k) > FADED).count()
}

/// What a lane's rows are multiplied by. A step meets a row twice on its way to an activation, and
/// so gets the factors `1 / (1 − α)` and `log₂e` for nothing.
pub(crate) fn gain(lane: &Lane) -> f32 {
    (LOG2_E / (1.0 - lane.momentum)).sqrt()
}

/// A row before the block whose step has not fully arrived.
pub(crate) struct Trailing<V> {
    /// How many blocks back the row is, and its place in that block.
    pub(crate) blocks_back: usize,
    pub(crate) slot: usize,
    /// Its correction to each row of this block, per unit of `G`.
    pub(crate) effect: [V; ROWS],
}

pub(crate) struct Block<V> {
    /// Rows in use. The others are zero and take no step.
    pub(crate) len: usize,
    /// Coordinate by coordinate, as far as these rows have any.
    pub(crate) inputs: Vec<[V; ROWS]>,
    pub(crate) targets: [V; ROWS],
    /// `within[t][s]`: the effect on row `t` of the step at the earlier row `s`, per unit of `G`.
    pub(crate) within: [[V; ROWS]; ROWS],
    /// The latest first.
    pub(crate) trailing: Vec<Trailing<V>>,
}

/// The rows of all lanes, side by side. Spare lanes and the coordinates that a narrower lane lacks
/// are zero.
pub(crate) struct Rows<'a, S: Simd> {
    simd: S,
    lanes: &'a [Lane<'a>],
    pub(crate) count: usize,
    /// Coordinates of the widest lane.
    pub(crate) width: usize,
    /// The longest reach of any lane.
    pub(crate) reach: usize,
    gain: S::f32s,
    /// `αᵏ` by `k`.
    powers: Vec<S::f32s>,
}

impl<'a, S: Simd> Rows<'a, S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, lanes: &'a [Lane<'a>]) -> Self {
        let reach = lanes
            .iter()
            .map(|lane| reach(lane.momentum))
            .max()
            .unwrap_or(0);
        let width = lanes
            .iter()
            .map(|lane| lane.examples.width())
            .max()
            .unwrap_or(0);
        let count = lanes[0].examples.targets().len();
        let mut rows = Self {
            simd,
            lanes,
            count,
            width,
            reach,
            gain: S::f32s::splat(simd, 0.0),
            powers: Vec::new(),
        };
        rows.gain = rows.across(gain);
        for k in 0..=reach + ROWS {
            rows.powers
                .push(rows.across(|lane| lane.momentum.powi(k as i32)));
        }
        rows
    }

    /// One value from each lane.
    #[inline(always)]
    pub(crate) fn across(&self, value: impl Fn(&Lane) -> f32) -> S::f32s {
        let mut vector = S::f32s::splat(self.simd, 0.0);
        for (place, lane) in vector.as_mut_slice().iter_mut().zip(self.lanes) {
            *place = value(lane);
        }
        vector
    }

    #[inline(always)]
    pub(crate) fn row(&self, index: usize) -> Vec<S::f32s> {
        let used = self
            .lanes
            .iter()
            .map(|lane| lane.examples.row(index).len())
            .max()
            .unwrap_or(0);
        let mut row = vec![S::f32s::splat(self.simd, 0.0); used];
        for (place, lane) in self.lanes.iter().enumerate() {
            for (vector, value) in row.iter_mut().zip(lane.examples.row(index)) {
                vector.as_mut_slice()[place] = *value;
            }
        }
        for vector in &mut row {
            *vector *= self.gain;
        }
        row
    }

    /// The row `distance` steps before row `from`, as (row, blocks back), wrapping into earlier
    /// epochs.
    pub(crate) fn before(&self, from: usize, distance: usize) -> (usize, usize) {
        let epochs = distance.saturating_sub(from).div_ceil(self.count);
        let row = from + epochs * self.count - distance;
        (
            row,
            epochs * self.count.div_ceil(ROWS) + from / ROWS - row / ROWS,
        )
    }

    /// The outstanding share, `later` rows into a block, of a step taken `distance` rows before the
    /// block. It is zero once it has faded, so that a lane's result does not depend on its
    /// neighbours.
    #[inline(always)]
    pub(crate) fn outstanding(&self, distance: usize, later: usize) -> S::f32s {
        let zero = S::f32s::splat(self.simd, 0.0);
        self.powers[distance + later]
            .simd_gt(FADED)
            .select(self.powers[distance + later], zero)
    }

    #[inline(always)]
    pub(crate) fn block(&self, index: usize) -> Block<S::f32s> {
        let zero = S::f32s::splat(self.simd, 0.0);
        let first = index * ROWS;
        let len = ROWS.min(self.count - first);
        let mut block = Block {
            len,
            inputs: Vec::with_capacity(self.width),
            targets: [zero; ROWS],
            within: [[zero; ROWS]; ROWS],
            trailing: Vec::with_capacity(self.reach),
        };
        for t in 0..len {
            let row = self.row(first + t);
            let products = products(zero, &row, &block.inputs);
            for (s, product) in products.into_iter().enumerate().take(t) {
                block.within[t][s] = product - product * self.powers[t - s];
            }
            block.inputs.resize(row.len(), [zero; ROWS]);
            for (input, value) in block.inputs.iter_mut().zip(row) {
                input[t] = value;
            }
            block.targets[t] = self.across(|lane| lane.examples.targets()[first + t]);
        }
        for distance in 1..=self.reach {
            let (row, blocks_back) = self.before(first, distance);
            let mut effect = products(zero, &self.row(row), &block.inputs);
            for (t, effect) in effect.iter_mut().enumerate() {
                *effect = -*effect * self.outstanding(distance, t);
            }
            block.trailing.push(Trailing {
                blocks_back,
                slot: row % ROWS,
                effect,
            });
        }
        block
    }
}

/// The dot product of one row with each row of a block.
#[inline(always)]
fn products<S: Simd, V: SimdFloat<S>>(zero: V, row: &[V], block: &[[V; ROWS]]) -> [V; ROWS] {
    let mut sums = [zero; ROWS];
    for (value, inputs) in row.iter().zip(block) {
        for t in 0..ROWS {
            sums[t] = value.mul_add(inputs[t], sums[t]);
        }
    }
    sums
}
