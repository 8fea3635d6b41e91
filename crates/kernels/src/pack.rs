//! The weights of all lanes while they train, and the arithmetic that takes a block of rows at once.
//!
//! Everything here is inlined into one function per instruction set. Loops are indexed and of constant length, so that
//! they unroll and their values stay in registers.
#![allow(clippy::needless_range_loop)]

use std::f32::consts::LOG2_E;

use fearless_simd::prelude::*;

use crate::block::{Block, ROWS, Rows, gain};
use crate::sweep::{Ensemble, Member, Outputs, Weight};
use crate::{Lane, Networks};

pub(crate) struct Pack<S: Simd> {
    simd: S,
    zero: S::f32s,
    /// `u` for each unit and coordinate.
    resting: Vec<S::f32s>,
    width: usize,
    /// The hidden weights that each lane started from, in its coordinates.
    starts: Vec<Vec<f32>>,
    outputs: Outputs<S>,
    /// A ring of the latest blocks, by unit and row. A cell holds the activation, then the unit's output, then `G`.
    ring: Vec<[S::f32s; ROWS]>,
    /// Where the current block starts in `ring`.
    head: usize,
    /// Where the first unit's `G` for each of the current block's trailing rows is, in cells from the ring's start.
    places: Vec<usize>,
}

/// What a lane's hidden weights are multiplied by. With the rows' own [`gain`] it makes an activation the power of 2
/// that the sigmoid needs.
fn scale(lane: &Lane) -> f32 {
    -LOG2_E / gain(lane)
}

impl<S: Simd> Pack<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, lanes: &[Lane], rows: &Rows<S>) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        let (hidden, members, rates) = (lanes[0].start.hidden, lanes[0].start.members(), lanes[0].rates.len());
        let still = Weight { value: zero, step: zero };
        let mut resting = vec![zero; members * hidden * rows.width];
        let (mut weights, mut first) =
            (vec![still; members * hidden], vec![Member { bias: still, output: zero }; members]);
        let mut starts = Vec::with_capacity(lanes.len());
        for (place, lane) in lanes.iter().enumerate() {
            let mut start = Vec::with_capacity(members * hidden * lane.examples.width());
            for (member, (units, output)) in lane.start.layers().enumerate() {
                for unit in units.chunks_exact(lane.start.inputs + 1) {
                    start.extend(lane.examples.project(unit));
                }
                let outgoing = [&mut first[member].bias].into_iter().chain(&mut weights[member * hidden..]);
                outgoing.zip(output).for_each(|(weight, value)| weight.value.as_mut_slice()[place] = *value);
            }
            let by = scale(lane);
            for (unit, start) in resting.chunks_exact_mut(rows.width).zip(start.chunks_exact(lane.examples.width())) {
                unit.iter_mut().zip(start).for_each(|(vector, weight)| vector.as_mut_slice()[place] = weight * by);
            }
            starts.push(start);
        }
        let mut ensembles = Vec::with_capacity(rates);
        for at in 0..rates {
            ensembles.push(Ensemble { rate: rows.across(|lane| lane.rates[at]), members: first.clone(), mean: zero });
        }
        let depth = (0..rows.count).step_by(ROWS).map(|first| rows.before(first, rows.reach).1).max().unwrap_or(0);
        Self {
            simd,
            zero,
            resting: resting.repeat(rates),
            width: rows.width,
            starts,
            ring: vec![[zero; ROWS]; rates * weights.len() * depth.max(1)],
            outputs: Outputs {
                hidden,
                momentum: rows.across(|lane| lane.momentum),
                penalty: rows.across(|lane| lane.penalty),
                ensembles,
                weights: weights.repeat(rates),
            },
            head: 0,
            places: vec![0; rows.reach],
        }
    }

    #[inline(always)]
    pub(crate) fn any_finite(&self, lanes: usize) -> bool {
        let biases = self.outputs.ensembles.iter().map(|ensemble| &ensemble.members[0].bias.value.as_slice()[..lanes]);
        biases.flatten().any(|bias| bias.is_finite())
    }

    /// Where the block `back` blocks before the current one starts in `ring`.
    #[inline(always)]
    fn earlier(&self, back: usize) -> usize {
        let back = back * self.outputs.weights.len();
        if back <= self.head { self.head - back } else { self.head + self.ring.len() - back }
    }

    /// Trains on one block.
    #[inline(always)]
    pub(crate) fn learn(&mut self, block: &Block<S::f32s>) {
        let units = self.outputs.weights.len();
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
            ($work:ident, $rows:expr) => {
                self.simd.vectorize(
                    #[inline(always)]
                    || {
                        for tile in 0..tiles {
                            self.$work::<3, $rows>(block, 3 * tile);
                        }
                        for unit in 3 * tiles..units {
                            self.$work::<1, $rows>(block, unit);
                        }
                    },
                )
            };
        }
        for (at, row) in block.trailing.iter().enumerate() {
            self.places[at] = self.earlier(row.blocks_back) * ROWS + row.slot;
        }
        each_unit!(activate);
        self.outputs.learn(self.simd, block, &mut self.ring[self.head..][..units]);
        each_unit!(settle);
        self.head = if self.head + units == self.ring.len() { 0 } else { self.head + units };
    }

    /// Activations of `N` units for a block of `R` rows or one fewer, before the block's own steps.
    #[inline(always)]
    fn activate<const N: usize, const R: usize>(&mut self, block: &Block<S::f32s>, first: usize) {
        let used = block.inputs.len();
        let resting: [&[S::f32s]; N] = std::array::from_fn(|n| &self.resting[(first + n) * self.width..][..used]);
        let mut sums = [[self.zero; R]; N];
        for i in 0..used {
            for t in 0..R {
                for n in 0..N {
                    sums[n][t] = resting[n][i].mul_add(block.inputs[i][t], sums[n][t]);
                }
            }
        }
        let steps = self.ring[first..].as_flattened();
        let mut trailing = block.trailing.iter().zip(&self.places);
        // The older a step, the earlier in the block it has faded.
        macro_rules! trail {
            ($($reached:literal)*) => {$(
                while trailing.len() > $reached - 2 && let Some((row, place)) = trailing.next() {
                    let steps = &steps[*place..=*place + (N - 1) * ROWS];
                    for t in 0..R.min($reached) {
                        for n in 0..N {
                            sums[n][t] = steps[n * ROWS].mul_add(row.effect[t], sums[n][t]);
                        }
                    }
                }
            )*};
        }
        trail!(8 6 4 2);
        let cells = &mut self.ring[self.head + first..][..N];
        for n in 0..N {
            for t in 0..R {
                cells[n][t] = sums[n][t];
            }
        }
    }

    /// Adds the block's steps to the resting weights of `N` units. A spare row has no inputs, and so adds nothing.
    #[inline(always)]
    fn settle<const N: usize, const R: usize>(&mut self, block: &Block<S::f32s>, first: usize) {
        let (used, cells) = (block.inputs.len(), &self.ring[self.head + first..][..N]);
        let mut rest = &mut self.resting[first * self.width..];
        let resting: [&mut [S::f32s]; N] = std::array::from_fn(|_| {
            let (unit, others) = std::mem::take(&mut rest).split_at_mut(self.width);
            rest = others;
            &mut unit[..used]
        });
        let mut steps = [[self.zero; R]; N];
        for n in 0..N {
            for t in 0..R {
                steps[n][t] = cells[n][t];
            }
        }
        for i in 0..used {
            let mut weights = [self.zero; N];
            for n in 0..N {
                weights[n] = resting[n][i];
            }
            for t in 0..R {
                for n in 0..N {
                    weights[n] = steps[n][t].mul_add(block.inputs[i][t], weights[n]);
                }
            }
            for n in 0..N {
                resting[n][i] = weights[n];
            }
        }
    }

    /// The weights between two epochs, by lane and then by rate.
    #[inline(always)]
    pub(crate) fn snapshot(&self, lanes: &[Lane], rows: &Rows<S>) -> Vec<Option<Networks>> {
        let mut current = self.resting.clone();
        for distance in 1..=rows.reach {
            let (row, blocks_back) = rows.before(0, distance);
            let (inputs, outstanding) = (rows.row(row), rows.outstanding(distance, 0));
            for (unit, steps) in current.chunks_exact_mut(self.width).zip(&self.ring[self.earlier(blocks_back)..]) {
                let step = -steps[row % ROWS] * outstanding;
                for (weight, input) in unit.iter_mut().zip(&inputs) {
                    *weight = step.mul_add(*input, *weight);
                }
            }
        }
        let mut all = Vec::with_capacity(lanes.len() * self.outputs.ensembles.len());
        for (place, (lane, start)) in lanes.iter().zip(&self.starts).enumerate() {
            let (mut units, mut outgoing) = (current.chunks_exact(self.width), self.outputs.weights.iter());
            let by = 1.0 / scale(lane);
            for ensemble in &self.outputs.ensembles {
                let (mut networks, mut starts) = (lane.start.clone(), start.chunks_exact(lane.examples.width()));
                for ((hidden, output), member) in networks.layers_mut().zip(&ensemble.members) {
                    for ((weights, start), unit) in
                        hidden.chunks_exact_mut(lane.start.inputs + 1).zip(&mut starts).zip(&mut units)
                    {
                        let change = unit.iter().zip(start).map(|(now, start)| now.as_slice()[place] * by - start);
                        lane.examples.shift(weights, change);
                    }
                    for (value, weight) in output.iter_mut().zip([&member.bias].into_iter().chain(&mut outgoing)) {
                        *value = weight.value.as_slice()[place];
                    }
                }
                all.push(networks.weights.iter().all(|weight| weight.is_finite()).then_some(networks));
            }
        }
        all
    }
}
