//! Online backpropagation with momentum, one independent training run per SIMD lane.
//!
//! A lane holds one network, or a whole ensemble coupled by negative correlation learning (Liu and Yao 1999). Lanes
//! never mix, so a run gives the same bits whatever shares its pack. `block` explains the form of the update.

use std::f32::consts::LOG2_E;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::Networks;
use crate::block::{Block, ROWS, Rows};

/// The highest momentum. Work per row grows with `1 / (1 − momentum)`.
pub const MAX_MOMENTUM: f32 = 0.95;

/// Blocks past this many bytes are rebuilt in each epoch instead of kept.
const BLOCK_MEMORY: usize = 192 << 20;

/// One training run. The lanes of a pack agree in rows, hidden units and members.
#[derive(Clone, Copy)]
pub struct Lane<'a> {
    /// Scaled inputs, row by row in the order of training.
    pub inputs: &'a [f32],
    /// Scaled targets, one per row.
    pub targets: &'a [f32],
    /// The weights to start from.
    pub start: &'a Networks,
    /// The learning rate.
    pub rate: f32,
    /// From 0 to [`MAX_MOMENTUM`].
    pub momentum: f32,
    /// Liu and Yao's λ: member `i` follows the error `(t − Fᵢ) + λ(Fᵢ − F)`.
    pub penalty: f32,
}

/// The SIMD instructions to train with.
#[derive(Clone, Copy, Debug)]
pub struct Instructions(Level);

impl Instructions {
    /// The widest that this CPU has, unless the variable `EFFORTCAST_SIMD` is `avx2` or `baseline`.
    pub fn detect() -> Self {
        let wanted = std::env::var("EFFORTCAST_SIMD").unwrap_or_default();
        let all = Self::available();
        all.iter().find(|(name, _)| *name == wanted).unwrap_or(&all[0]).1
    }

    /// All that this CPU has, by name, the widest first.
    pub fn available() -> Vec<(&'static str, Self)> {
        let mut all = vec![("widest", Self(Level::new()))];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        all.extend(Level::new().as_avx2().map(|avx2| ("avx2", Self(avx2.level()))));
        all.push(("baseline", Self(Level::baseline())));
        all
    }

    /// How many lanes a pack holds.
    pub fn lanes(self) -> usize {
        fn count<S: Simd>(_: S) -> usize {
            S::f32s::LEN
        }
        dispatch!(self.0, simd => count(simd))
    }

    /// Trains a pack, and returns each lane's weights after each of the ascending `epochs`, as `[epochs][lane]`. A
    /// lane that has diverged gives `None`.
    ///
    /// `proceed` is asked after each epoch; if it says no, the whole result is `None`.
    ///
    /// # Panics
    /// If the pack is empty, has no rows, holds more than [`Self::lanes`], or its lanes disagree in shape.
    pub fn train(
        self,
        lanes: &[Lane],
        epochs: &[usize],
        proceed: &mut dyn FnMut() -> bool,
    ) -> Option<Vec<Vec<Option<Networks>>>> {
        let shape = |lane: &Lane| (lane.targets.len(), lane.start.hidden, lane.start.members());
        assert!(lanes.len() <= self.lanes() && !lanes[0].targets.is_empty());
        assert!(lanes.iter().all(|lane| shape(lane) == shape(&lanes[0]) && lane.momentum <= MAX_MOMENTUM));
        dispatch!(self.0, simd => train(simd, lanes, epochs, proceed))
    }
}

#[inline(always)]
fn train<S: Simd>(
    simd: S,
    lanes: &[Lane],
    epochs: &[usize],
    proceed: &mut dyn FnMut() -> bool,
) -> Option<Vec<Vec<Option<Networks>>>> {
    let rows = Rows::new(simd, lanes);
    let blocks = rows.count.div_ceil(ROWS);
    let block_bytes = (rows.width + rows.reach + ROWS + 1) * size_of::<[S::f32s; ROWS]>();
    let mut kept = Vec::new();
    for index in 0..blocks.min(BLOCK_MEMORY / block_bytes) {
        kept.push(rows.block(index));
    }

    let mut pack = Pack::new(simd, lanes, &rows);
    let mut snapshots = Vec::with_capacity(epochs.len());
    let mut done = 0;
    for &wanted in epochs {
        while done < wanted && pack.any_finite(lanes.len()) {
            for index in 0..blocks {
                let rebuilt;
                let block = if let Some(block) = kept.get(index) {
                    block
                } else {
                    rebuilt = rows.block(index);
                    &rebuilt
                };
                pack.learn(block);
            }
            done += 1;
            proceed().then_some(())?;
        }
        snapshots.push(pack.snapshot(lanes, &rows));
    }
    Some(snapshots)
}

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

struct Pack<S: Simd> {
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
    /// A ring of the latest blocks, by unit and row. A cell holds the activation, then the unit's output, then `G`.
    ring: Vec<[S::f32s; ROWS]>,
    /// Where the current block starts in `ring`.
    head: usize,
}

impl<S: Simd> Pack<S> {
    #[inline(always)]
    fn new(simd: S, lanes: &[Lane], rows: &Rows<S>) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        let (hidden, members) = (lanes[0].start.hidden, lanes[0].start.members());
        let units = hidden * members;
        let mut depth = 0;
        for first in (0..rows.count).step_by(ROWS) {
            depth = depth.max(rows.before(first, rows.reach).1);
        }
        let weight = Weight { value: zero, step: zero };
        let mut pack = Self {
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
    fn any_finite(&self, lanes: usize) -> bool {
        self.members[0].bias.value.as_slice()[..lanes].iter().any(|bias| bias.is_finite())
    }

    /// Where the block `back` blocks before the current one starts in `ring`.
    #[inline(always)]
    fn earlier(&self, back: usize) -> usize {
        let back = back * self.outgoing.len();
        if back <= self.head { self.head - back } else { self.head + self.ring.len() - back }
    }

    #[inline(always)]
    fn learn(&mut self, block: &Block<S::f32s>) {
        let units = self.outgoing.len();
        // Three units at a time share each load, but need the 32 registers that only the widest vectors come with.
        let tiled = if S::f32s::LEN == 16 { units - units % 3 } else { 0 };
        for unit in (0..tiled).step_by(3) {
            self.activate::<3>(block, unit);
        }
        for unit in tiled..units {
            self.activate::<1>(block, unit);
        }

        macro_rules! each_row {
            ($($row:literal)*) => {$(
                if $row < block.len {
                    self.step::<$row>(block);
                }
            )*};
        }
        each_row!(0 1 2 3 4 5 6 7);

        for unit in (0..tiled).step_by(3) {
            self.settle::<3>(block, unit);
        }
        for unit in tiled..units {
            self.settle::<1>(block, unit);
        }
        self.head = if self.head + units == self.ring.len() { 0 } else { self.head + units };
    }

    /// Activations of `N` units for all rows of the block, before the block's own steps.
    #[inline(always)]
    fn activate<const N: usize>(&mut self, block: &Block<S::f32s>, first: usize) {
        let width = block.inputs.len();
        let resting: [&[S::f32s]; N] = std::array::from_fn(|n| &self.resting[(first + n) * width..][..width]);
        let mut sums = [[self.zero; ROWS]; N];
        for (i, inputs) in block.inputs.iter().enumerate() {
            for t in 0..ROWS {
                for n in 0..N {
                    sums[n][t] = resting[n][i].mul_add(inputs[t], sums[n][t]);
                }
            }
        }
        for row in &block.trailing {
            let steps = &self.ring[self.earlier(row.blocks_back) + first..][..N];
            for t in 0..ROWS {
                for n in 0..N {
                    sums[n][t] = steps[n][row.slot % ROWS].mul_add(row.effect[t], sums[n][t]);
                }
            }
        }
        self.ring[self.head + first..][..N].copy_from_slice(&sums);
    }

    /// The forward and backward pass for row `T`. All outputs are known before any member moves.
    #[inline(always)]
    fn step<const T: usize>(&mut self, block: &Block<S::f32s>) {
        let cells = &mut self.ring[self.head..][..self.outgoing.len()];
        let within = block.within[T];
        let (fives, rest) = cells.as_chunks_mut::<5>();
        let (twos, rest) = rest.as_chunks_mut::<2>();
        for cells in fives {
            fire::<S, T, 5>(self.zero, cells, &within);
        }
        for cells in twos {
            fire::<S, T, 2>(self.zero, cells, &within);
        }
        for cell in rest {
            fire::<S, T, 1>(self.zero, std::array::from_mut(cell), &within);
        }

        let hidden = self.hidden;
        let mut sum = self.zero;
        for (m, member) in self.members.iter_mut().enumerate() {
            let mut output = member.bias.value;
            for (cell, weight) in cells[m * hidden..][..hidden].iter().zip(&self.outgoing[m * hidden..][..hidden]) {
                output = weight.value.mul_add(cell[T], output);
            }
            member.output = output;
            sum += output;
        }

        let (mean, coupled) = (sum * (1.0 / self.members.len() as f32), self.members.len() > 1);
        let (rate, momentum, gain, penalty) = (self.rate, self.momentum, self.gain, self.penalty);
        for (m, member) in self.members.iter_mut().enumerate() {
            let mut error = block.targets[T] - member.output;
            if coupled {
                error = penalty.mul_add(member.output - mean, error);
            }
            let (outer, inner) = (error * rate, error * gain);
            member.bias.step = member.bias.step.mul_add(momentum, outer);
            member.bias.value += member.bias.step;
            let outgoing = &mut self.outgoing[m * hidden..][..hidden];
            for (cell, weight) in cells[m * hidden..][..hidden].iter_mut().zip(outgoing) {
                let output = cell[T];
                cell[T] = (-output).mul_add(output, output) * weight.value * inner;
                weight.step = outer.mul_add(output, weight.step * momentum);
                weight.value += weight.step;
            }
        }
    }

    /// Adds the block's steps to the resting weights of `N` units.
    #[inline(always)]
    fn settle<const N: usize>(&mut self, block: &Block<S::f32s>, first: usize) {
        let width = block.inputs.len();
        let steps: [[S::f32s; ROWS]; N] = std::array::from_fn(|n| self.ring[self.head + first + n]);
        let resting = &mut self.resting[first * width..][..N * width];
        for (i, inputs) in block.inputs.iter().enumerate() {
            let mut weights = [self.zero; N];
            for n in 0..N {
                weights[n] = resting[n * width + i];
            }
            for t in 0..ROWS {
                for n in 0..N {
                    weights[n] = steps[n][t].mul_add(inputs[t], weights[n]);
                }
            }
            for n in 0..N {
                resting[n * width + i] = weights[n];
            }
        }
    }

    /// Each lane's weights between two epochs.
    #[inline(always)]
    fn snapshot(&self, lanes: &[Lane], rows: &Rows<S>) -> Vec<Option<Networks>> {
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

/// Completes the activation `z` of `N` units for row `T`, and replaces it by `1 / (1 + 2ᶻ)`, within 10⁻⁷. Each unit is
/// one long chain of dependent operations, so several advance together.
#[inline(always)]
fn fire<S: Simd, const T: usize, const N: usize>(
    zero: S::f32s,
    cells: &mut [[S::f32s; ROWS]; N],
    within: &[S::f32s; ROWS],
) {
    // Adding 1.5·2²³ rounds to a whole number and leaves it in the low bits.
    const ROUND: f32 = 12_582_912.0;
    // 2ᶠ on [−½, ½], highest power first.
    const POWER_OF_TWO: [f32; 6] = [1.327_647_2e-3, 9.675_541e-3, 5.550_713e-2, 0.240_221_2, 0.693_146_97, 1.000_000_1];
    let (mut z, mut whole, mut power) = ([zero; N], [zero; N], [zero + POWER_OF_TWO[0]; N]);
    for n in 0..N {
        z[n] = cells[n][T];
    }
    for s in 0..T {
        for n in 0..N {
            z[n] = cells[n][s].mul_add(within[s], z[n]);
        }
    }
    for n in 0..N {
        // The limit keeps every product built on the output clear of slow subnormal numbers.
        z[n] = z[n].max(-43.0).min(43.0);
        whole[n] = z[n] + ROUND;
        z[n] -= whole[n] - ROUND;
    }
    for coefficient in &POWER_OF_TWO[1..] {
        for n in 0..N {
            power[n] = power[n].mul_add(z[n], *coefficient);
        }
    }
    for n in 0..N {
        cells[n][T] = (zero + 1.0) / (S::f32s::from_bits(power[n].to_bits() + (whole[n].to_bits() << 23)) + 1.0);
    }
}
