//! The weights of all lanes while they train, and the arithmetic on them.
//!
//! Everything here is inlined into one function per instruction set. Loops are indexed and of constant length, so that
//! they unroll and their values stay in registers.
#![allow(clippy::needless_range_loop)]

use std::f32::consts::LOG2_E;

use fearless_simd::prelude::*;

use crate::block::{Block, ROWS, Rows, Trailing};
use crate::{Lane, Networks};

/// A weight into the output, with its momentum.
#[derive(Clone, Copy)]
struct Weight<V> {
    value: V,
    step: V,
}

#[derive(Clone, Copy)]
struct Member<V> {
    bias: Weight<V>,
    /// The output for the latest row.
    output: V,
}

pub(crate) struct Pack<S: Simd> {
    simd: S,
    zero: S::f32s,
    hidden: usize,
    rate: S::f32s,
    momentum: S::f32s,
    penalty: S::f32s,
    /// Turns an error into `G`, on the scale of `resting`.
    gain: S::f32s,
    /// `u` for each unit and input, times `−log₂e`, which saves the sigmoid a multiplication.
    resting: Vec<S::f32s>,
    outgoing: Vec<Weight<S::f32s>>,
    members: Vec<Member<S::f32s>>,
    /// The members' mean output for the latest row.
    mean: S::f32s,
    /// A ring of the latest blocks, by unit and row. A cell holds the activation, then the unit's output, then `G`.
    ring: Vec<[S::f32s; ROWS]>,
    /// Where the current block starts in `ring`.
    head: usize,
}

impl<S: Simd> Pack<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, lanes: &[Lane], rows: &Rows<S>) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        let (hidden, members) = (lanes[0].start.hidden, lanes[0].start.members());
        let units = hidden * members;
        let mut depth = 0;
        for first in (0..rows.count).step_by(ROWS) {
            depth = depth.max(rows.before(first, rows.reach).1);
        }
        let weight = Weight { value: zero, step: zero };
        let mut pack = Self {
            simd,
            zero,
            hidden,
            rate: rows.across(|lane| lane.rate),
            momentum: rows.across(|lane| lane.momentum),
            penalty: rows.across(|lane| lane.penalty),
            gain: rows.across(|lane| -LOG2_E * lane.rate / (1.0 - lane.momentum)),
            resting: vec![zero; units * rows.width],
            outgoing: vec![weight; units],
            members: vec![Member { bias: weight, output: zero }; members],
            ring: vec![[zero; ROWS]; units * (depth + 1)],
            mean: zero,
            head: 0,
        };
        for (place, lane) in lanes.iter().enumerate() {
            let mut weights = lane.start.weights.iter().copied();
            for member in 0..members {
                for unit in pack.resting.chunks_exact_mut(rows.width).skip(member * hidden).take(hidden) {
                    for (vector, weight) in unit[..=lane.start.inputs].iter_mut().zip(&mut weights) {
                        vector.as_mut_slice()[place] = -LOG2_E * weight;
                    }
                }
                let outgoing = &mut pack.outgoing[member * hidden..][..hidden];
                for (vector, weight) in [&mut pack.members[member].bias].into_iter().chain(outgoing).zip(&mut weights) {
                    vector.value.as_mut_slice()[place] = weight;
                }
            }
        }
        pack
    }

    #[inline(always)]
    pub(crate) fn any_finite(&self, lanes: usize) -> bool {
        self.members[0].bias.value.as_slice()[..lanes].iter().any(|bias| bias.is_finite())
    }

    /// Where the block `back` blocks before the current one starts in `ring`.
    #[inline(always)]
    fn earlier(&self, back: usize) -> usize {
        let back = back * self.outgoing.len();
        if back <= self.head { self.head - back } else { self.head + self.ring.len() - back }
    }

    /// Trains on one block.
    #[inline(always)]
    pub(crate) fn learn(&mut self, block: &Block<S::f32s>) {
        let units = self.outgoing.len();
        // Three units at a time share each load, but need the 32 registers that only the widest vectors come with.
        let tiles = if S::f32s::LEN == 16 { units / 3 } else { 0 };
        macro_rules! each_unit {
            ($work:ident) => {
                match block.len {
                    ..=2 => each_unit!($work, 2),
                    3..=4 => each_unit!($work, 4),
                    5..=6 => each_unit!($work, 6),
                    _ => each_unit!($work, ROWS),
                }
            };
            ($work:ident, $rows:expr) => {{
                for tile in 0..tiles {
                    self.$work::<3, $rows>(block, 3 * tile);
                }
                for unit in 3 * tiles..units {
                    self.$work::<1, $rows>(block, unit);
                }
            }};
        }
        // Each sweep is a function of its own, which keeps compiling quick.
        macro_rules! each_row {
            ($($row:literal)*) => {$(
                if $row < block.len {
                    self.simd.vectorize(#[inline(always)] || self.sweep::<$row, true>(block));
                } else if $row == block.len {
                    self.simd.vectorize(#[inline(always)] || self.sweep::<$row, false>(block));
                }
            )*};
        }
        each_unit!(activate);
        each_row!(0 1 2 3 4 5 6 7 8);
        each_unit!(settle);
        self.head = if self.head + units == self.ring.len() { 0 } else { self.head + units };
    }

    /// Activations of `N` units for a block of `R` rows or one fewer, before the block's own steps.
    #[inline(always)]
    fn activate<const N: usize, const R: usize>(&mut self, block: &Block<S::f32s>, first: usize) {
        let width = block.inputs.len();
        let resting: [&[S::f32s]; N] = std::array::from_fn(|n| &self.resting[(first + n) * width..][..width]);
        let mut sums = [[self.zero; R]; N];
        for n in 0..N {
            sums[n] = [resting[n][0]; R];
        }
        for i in 1..width {
            for t in 0..R {
                for n in 0..N {
                    sums[n][t] = resting[n][i].mul_add(block.inputs[i][t], sums[n][t]);
                }
            }
        }
        let (near, far) = block.trailing.split_at(block.trailing.len().saturating_sub(ROWS / 2));
        self.trail(near, R, first, &mut sums);
        // The oldest steps have faded by the middle of the block.
        self.trail(far, R.min(ROWS / 2), first, &mut sums);
        let cells = &mut self.ring[self.head + first..][..N];
        for n in 0..N {
            for t in 0..R {
                cells[n][t] = sums[n][t];
            }
        }
    }

    #[inline(always)]
    fn trail<const N: usize, const R: usize>(
        &self,
        rows: &[Trailing<S::f32s>],
        reached: usize,
        first: usize,
        sums: &mut [[S::f32s; R]; N],
    ) {
        for row in rows {
            let steps = &self.ring[self.earlier(row.blocks_back) + first..][..N];
            for t in 0..reached {
                for n in 0..N {
                    sums[n][t] = steps[n][row.slot % ROWS].mul_add(row.effect[t], sums[n][t]);
                }
            }
        }
    }

    /// The backward pass for row `T − 1` and, if `FORWARD`, the forward pass for row `T`, in one visit to each unit.
    /// All outputs for a row are known before any member moves.
    #[inline(always)]
    fn sweep<const T: usize, const FORWARD: bool>(&mut self, block: &Block<S::f32s>) {
        let (hidden, coupled, mean) = (self.hidden, self.members.len() > 1, self.mean);
        let (rate, gain, penalty, target) = (self.rate, self.gain, self.penalty, block.targets[T.saturating_sub(1)]);
        let mut pass = Pass::<S> {
            zero: self.zero,
            momentum: self.momentum,
            outer: self.zero,
            inner: self.zero,
            within: block.within[T % ROWS],
        };
        let (mut cells, mut outgoing) = (&mut self.ring[self.head..][..self.outgoing.len()], &mut self.outgoing[..]);
        let mut sum = self.zero;
        for member in &mut self.members {
            if T > 0 {
                let mut error = target - member.output;
                if coupled {
                    error = penalty.mul_add(member.output - mean, error);
                }
                (pass.outer, pass.inner) = (error * rate, error * gain);
                member.bias.step = member.bias.step.mul_add(pass.momentum, pass.outer);
                member.bias.value += member.bias.step;
            }
            let (mut output, mut left) = (member.bias.value, hidden);
            macro_rules! tiles {
                ($size:literal while $enough:expr) => {
                    while $enough {
                        let (Some((these, rest)), Some((weights, others))) =
                            (cells.split_first_chunk_mut(), outgoing.split_first_chunk_mut())
                        else {
                            return;
                        };
                        output = pass.visit::<T, FORWARD, $size>(these, weights, output);
                        (cells, outgoing, left) = (rest, others, left - $size);
                    }
                };
            }
            tiles!(5 while left == 5);
            tiles!(3 while left >= 3);
            tiles!(1 while left >= 1);
            member.output = output;
            sum += output;
        }
        self.mean = sum * (1.0 / self.members.len() as f32);
        if !FORWARD && T % 2 == 1 {
            // The spare row must take no step.
            self.ring[self.head..][..self.outgoing.len()].iter_mut().for_each(|cell| cell[T % ROWS] = pass.zero);
        }
    }

    /// Adds the block's steps to the resting weights of `N` units.
    #[inline(always)]
    fn settle<const N: usize, const R: usize>(&mut self, block: &Block<S::f32s>, first: usize) {
        let width = block.inputs.len();
        let (cells, resting) = (&self.ring[self.head + first..][..N], &mut self.resting[first * width..][..N * width]);
        let mut steps = [[self.zero; R]; N];
        for n in 0..N {
            for t in 0..R {
                steps[n][t] = cells[n][t];
                resting[n * width] += steps[n][t];
            }
        }
        for i in 1..width {
            let mut weights = [self.zero; N];
            for n in 0..N {
                weights[n] = resting[n * width + i];
            }
            for t in 0..R {
                for n in 0..N {
                    weights[n] = steps[n][t].mul_add(block.inputs[i][t], weights[n]);
                }
            }
            for n in 0..N {
                resting[n * width + i] = weights[n];
            }
        }
    }

    /// Each lane's weights between two epochs.
    #[inline(always)]
    pub(crate) fn snapshot(&self, lanes: &[Lane], rows: &Rows<S>) -> Vec<Option<Networks>> {
        let mut current = self.resting.clone();
        for distance in 1..=rows.reach {
            let (row, blocks_back) = rows.before(0, distance);
            let (inputs, outstanding) = (rows.row(row), rows.outstanding(distance, 0));
            for (unit, steps) in current.chunks_exact_mut(rows.width).zip(&self.ring[self.earlier(blocks_back)..]) {
                let step = -steps[row % ROWS] * outstanding;
                for (weight, input) in unit.iter_mut().zip(&inputs) {
                    *weight = step.mul_add(*input, *weight);
                }
            }
        }
        let extract = |(place, lane): (usize, &Lane)| {
            let mut weights = Vec::with_capacity(lane.start.weights.len());
            let layers = current.chunks_exact(self.hidden * rows.width).zip(self.outgoing.chunks_exact(self.hidden));
            for (member, (units, outgoing)) in self.members.iter().zip(layers) {
                for unit in units.chunks_exact(rows.width) {
                    weights.extend(unit[..=lane.start.inputs].iter().map(|vector| vector.as_slice()[place] / -LOG2_E));
                }
                weights.extend([&member.bias].into_iter().chain(outgoing).map(|weight| weight.value.as_slice()[place]));
            }
            weights.iter().all(|weight| weight.is_finite()).then_some(Networks { weights, ..*lane.start })
        };
        lanes.iter().enumerate().map(extract).collect()
    }
}

/// What one member's units share in a sweep.
struct Pass<S: Simd> {
    zero: S::f32s,
    momentum: S::f32s,
    /// The member's error, scaled for the output's weights and for `G`.
    outer: S::f32s,
    inner: S::f32s,
    within: [S::f32s; ROWS],
}

impl<S: Simd> Pass<S> {
    /// Steps `N` units, and adds what they then give to `output`. Each unit is one long chain of dependent operations,
    /// so several advance together.
    #[inline(always)]
    fn visit<const T: usize, const FORWARD: bool, const N: usize>(
        &self,
        cells: &mut [[S::f32s; ROWS]; N],
        weights: &mut [Weight<S::f32s>; N],
        mut output: S::f32s,
    ) -> S::f32s {
        if T > 0 {
            for (cell, weight) in cells.iter_mut().zip(weights.iter_mut()) {
                let fired = cell[T - 1];
                cell[T - 1] = (-fired).mul_add(fired, fired) * weight.value * self.inner;
                weight.step = self.outer.mul_add(fired, weight.step * self.momentum);
                weight.value += weight.step;
            }
        }
        if FORWARD {
            let mut z = [self.zero; N];
            for n in 0..N {
                z[n] = cells[n][T % ROWS];
                for s in 0..T {
                    z[n] = cells[n][s].mul_add(self.within[s], z[n]);
                }
            }
            for (n, fired) in self.sigmoid(z).into_iter().enumerate() {
                cells[n][T % ROWS] = fired;
                output = weights[n].value.mul_add(fired, output);
            }
        }
        output
    }

    /// `1 / (1 + 2ᶻ)`, within 2·10⁻⁷.
    #[inline(always)]
    fn sigmoid<const N: usize>(&self, mut z: [S::f32s; N]) -> [S::f32s; N] {
        // Adding 1.5·2²³ rounds to a whole number and leaves it in the low bits.
        const ROUND: f32 = 12_582_912.0;
        // On [−½, ½], 2ᶠ is (even + odd) / (even − odd), which shares the sigmoid's own division.
        const EVEN: f32 = 0.03993753;
        const ODD: f32 = 0.34657142;
        for z in &mut z {
            // The limit keeps every product built on the result clear of slow subnormal numbers.
            let limited = z.max(-43.0).min(43.0);
            let whole = limited + ROUND;
            let fraction = limited - (whole - ROUND);
            let even = (fraction * EVEN).mul_add(fraction, 1.0);
            let (above, below) = (fraction.mul_add(ODD, even), fraction.mul_add(-ODD, even));
            *z = below / (below + S::f32s::from_bits(above.to_bits() + (whole.to_bits() << 23)));
        }
        z
    }
}
