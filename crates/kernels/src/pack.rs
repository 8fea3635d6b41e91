//! The weights of all lanes while they train, and the arithmetic that takes a block of rows at
//! once.
//!
//! Everything here is inlined into one function per instruction set. Loops are indexed and of
//! constant length, so that they unroll and their values stay in registers.
#![allow(clippy::needless_range_loop)]

use std::f32::consts::LOG2_E;

use fearless_simd::prelude::*;

use crate::block::{Block, ROWS, Rows, gain};
use crate::sweep::{Ensemble, Member, Outputs, Weight};
use crate::{Lane, Networks};

/// How many units share each load of a row. Spare units in the last tile stay at zero.
const TILE: usize = 3;
const HALF: usize = ROWS / 2;

pub(crate) struct Pack<S: Simd> {
    simd: S,
    zero: S::f32s,
    /// `u` for each tile, coordinate and unit.
    resting: Vec<[S::f32s; TILE]>,
    width: usize,
    tiles: usize,
    /// The hidden weights that each lane started from, in its coordinates.
    starts: Vec<Vec<f32>>,
    outputs: Outputs<S>,
    /// A ring of the latest blocks, by unit and row. A cell holds the activation, then the unit's
    /// output, then `G`.
    ring: Vec<[S::f32s; ROWS]>,
    /// Where the current block starts in `ring`.
    head: usize,
    /// Where the first unit's `G` for each of the current block's trailing rows is, in cells from
    /// the ring's start.
    places: Vec<usize>,
}

/// What a lane's hidden weights are multiplied by. With the rows' own [`gain`] it makes an
/// activation the power of 2 that the sigmoid needs.
fn scale(lane: &Lane) -> f32 {
    -LOG2_E / gain(lane)
}

impl<S: Simd> Pack<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, lanes: &[Lane], rows: &Rows<S>) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        let hidden = lanes[0].start.hidden;
        let members = lanes[0].start.members();
        let rates = lanes[0].rates.len();
        let still = Weight {
            value: zero,
            step: zero,
        };
        let tiles = (rates * members * hidden).div_ceil(TILE);
        let mut resting = vec![[zero; TILE]; tiles * rows.width];
        let mut weights = vec![still; members * hidden];
        let mut first = vec![
            Member {
                bias: still,
                output: zero
            };
            members
        ];
        let mut starts = Vec::with_capacity(lanes.len());
        for (place, lane) in lanes.iter().enumerate() {
            let mut start = Vec::with_capacity(members * hidden * lane.examples.width());
            for (member, (units, output)) in lane.start.layers().enumerate() {
                for unit in units.chunks_exact(lane.start.inputs + 1) {
                    start.extend(lane.examples.project(unit));
                }
                let outgoing = [&mut first[member].bias]
                    .into_iter()
                    .chain(&mut weights[member * hidden..]);
                outgoing
                    .zip(output)
                    .for_each(|(weight, value)| weight.value.as_mut_slice()[place] = *value);
            }
            let by = scale(lane);
            for (unit, start) in
                (0..rates * members * hidden).zip(start.chunks_exact(lane.examples.width()).cycle())
            {
                for (tile, weight) in resting[unit / TILE * rows.width..].iter_mut().zip(start) {
                    tile[unit % TILE].as_mut_slice()[place] = weight * by;
                }
            }
            starts.push(start);
        }
        let mut ensembles = Vec::with_capacity(rates);
        for at in 0..rates {
            ensembles.push(Ensemble {
                rate: rows.across(|lane| lane.rates[at]),
                members: first.clone(),
                mean: zero,
            });
        }
        let depth = (0..rows.count)
            .step_by(ROWS)
            .map(|first| rows.before(first, rows.reach).1)
            .max()
            .unwrap_or(0);
        Self {
            simd,
            zero,
            resting,
            width: rows.width,
            tiles,
            starts,
            ring: vec![[zero; ROWS]; tiles * TILE * depth.max(1)],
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
        let biases = self
            .outputs
            .ensembles
            .iter()
            .map(|ensemble| &ensemble.members[0].bias.value.as_slice()[..lanes]);
        biases.flatten().any(|bias| bias.is_finite())
    }

    /// Where the block `back` blocks before the current one starts in `ring`.
    #[inline(always)]
    fn earlier(&self, back: usize) -> usize {
        let back = back * self.tiles * TILE;
        if back <= self.head {
            self.head - back
        } else {
            self.head + self.ring.len() - back
        }
    }

    /// Trains on one block.
    #[inline(always)]
    pub(crate) fn learn(&mut self, block: &Block<S::f32s>) {
        let units = self.tiles * TILE;
        macro_rules! each_tile {
            ($work:ident) => {
                match block.len {
                    ..=2 => each_tile!($work, 2),
                    3..=4 => each_tile!($work, 4),
                    5..=6 => each_tile!($work, 6),
                    _ => each_tile!($work, ROWS),
                }
            };
            ($work:ident, $rows:expr) => {
                self.simd.vectorize(
                    #[inline(always)]
                    || {
                        for tile in 0..self.tiles {
                            // A tile of whole blocks needs the 32 registers that only the widest
                            // vectors come with.
                            if S::f32s::LEN == 16 || $rows <= HALF {
                                self.$work::<0, $rows>(block, tile);
                            } else {
                                self.$work::<0, HALF>(block, tile);
                                self.$work::<HALF, $rows>(block, tile);
                            }
                        }
                    },
                )
            };
        }
        for (at, row) in block.trailing.iter().enumerate() {
            self.places[at] = self.earlier(row.blocks_back) * ROWS + row.slot;
        }
        each_tile!(activate);
        self.outputs
            .learn(self.simd, block, &mut self.ring[self.head..][..units]);
        each_tile!(settle);
        self.head = if self.head + units == self.ring.len() {
            0
        } else {
            self.head + units
        };
    }

    /// A tile's activations for some of a block's rows, before the block's own steps. They
    /// overwrite the ring's oldest steps, which have faded by the block's later rows.
    #[inline(always)]
    fn activate<const FROM: usize, const TO: usize>(
        &mut self,
        block: &Block<S::f32s>,
        tile: usize,
    ) {
        let first = tile * TILE;
        let mut sums = [[self.zero; TO]; TILE];
        for (weights, inputs) in self.resting[tile * self.width..].iter().zip(&block.inputs) {
            for t in FROM..TO {
                for n in 0..TILE {
                    sums[n][t] = weights[n].mul_add(inputs[t], sums[n][t]);
                }
            }
        }
        let steps = self.ring[first..].as_flattened();
        let mut trailing = block.trailing.iter().zip(&self.places);
        // The older a step, the earlier in the block it has faded.
        macro_rules! trail {
            ($($reached:literal)*) => {$(
                while $reached > FROM && trailing.len() > $reached - 2 && let Some((row, place)) = trailing.next() {
                    let steps = &steps[*place..=*place + (TILE - 1) * ROWS];
                    for t in FROM..TO.min($reached) {
                        for n in 0..TILE {
                            sums[n][t] = steps[n * ROWS].mul_add(row.effect[t], sums[n][t]);
                        }
                    }
                }
            )*};
        }
        trail!(8 6 4 2);
        let cells = &mut self.ring[self.head + first..][..TILE];
        for n in 0..TILE {
            for t in FROM..TO {
                cells[n][t] = sums[n][t];
            }
        }
    }

    /// Adds some rows' steps to a tile's resting weights. A spare row has no inputs, and so adds
    /// nothing.
    #[inline(always)]
    fn settle<const FROM: usize, const TO: usize>(&mut self, block: &Block<S::f32s>, tile: usize) {
        let cells = &self.ring[self.head + tile * TILE..][..TILE];
        let mut steps = [[self.zero; TO]; TILE];
        for n in 0..TILE {
            for t in FROM..TO {
                steps[n][t] = cells[n][t];
            }
        }
        for (resting, inputs) in self.resting[tile * self.width..]
            .iter_mut()
            .zip(&block.inputs)
        {
            let mut weights = *resting;
            for t in FROM..TO {
                for n in 0..TILE {
                    weights[n] = steps[n][t].mul_add(inputs[t], weights[n]);
                }
            }
            *resting = weights;
        }
    }

    /// The weights between two epochs, by lane and then by rate.
    #[inline(always)]
    pub(crate) fn snapshot(&self, lanes: &[Lane], rows: &Rows<S>) -> Vec<Option<Networks>> {
        let mut current = Vec::with_capacity(self.resting.len() * TILE);
        for tile in self.resting.chunks_exact(self.width) {
            (0..TILE).for_each(|n| current.extend(tile.iter().map(|weights| weights[n])));
        }
        for distance in 1..=rows.reach {
            let (row, blocks_back) = rows.before(0, distance);
            let inputs = rows.row(row);
            let outstanding = rows.outstanding(distance, 0);
            for (unit, steps) in current
                .chunks_exact_mut(self.width)
                .zip(&self.ring[self.earlier(blocks_back)..])
            {
                let step = -steps[row % ROWS] * outstanding;
                for (weight, input) in unit.iter_mut().zip(&inputs) {
                    *weight = step.mul_add(*input, *weight);
                }
            }
        }
        let mut all = Vec::with_capacity(lanes.len() * self.outputs.ensembles.len());
        for (place, (lane, start)) in lanes.iter().zip(&self.starts).enumerate() {
            let mut units = current.chunks_exact(self.width);
            let mut outgoing = self.outputs.weights.iter();
            let by = 1.0 / scale(lane);
            for ensemble in &self.outputs.ensembles {
                let mut networks = lane.start.clone();
                let mut starts = start.chunks_exact(lane.examples.width());
                for ((hidden, output), member) in networks.layers_mut().zip(&ensemble.members) {
                    for ((weights, start), unit) in hidden
                        .chunks_exact_mut(lane.start.inputs + 1)
                        .zip(&mut starts)
                        .zip(&mut units)
                    {
                        let change = unit
                            .iter()
                            .zip(start)
                            .map(|(now, start)| now.as_slice()[place] * by - start);
                        lane.examples.shift(weights, change);
                    }
                    for (value, weight) in output
                        .iter_mut()
                        .zip([&member.bias].into_iter().chain(&mut outgoing))
                    {
                        *value = weight.value.as_slice()[place];
                    }
                }
                all.push(
                    networks
                        .weights
                        .iter()
                        .all(|weight| weight.is_finite())
                        .then_some(networks),
                );
            }
        }
        all
    }
}
