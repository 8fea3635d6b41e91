//! The part of training that goes row by row: outputs, errors, and the weights into the output.
//!
//! Loops are indexed and of constant length, so that they unroll and their values stay in
//! registers.
#![allow(clippy::needless_range_loop)]

use fearless_simd::prelude::*;

use crate::block::{Block, ROWS};
use crate::networks::sigmoid;

/// A weight into the output, with its momentum.
#[derive(Clone, Copy)]
pub(crate) struct Weight<V> {
    pub(crate) value: V,
    pub(crate) step: V,
}

#[derive(Clone, Copy)]
pub(crate) struct Member<V> {
    pub(crate) bias: Weight<V>,
    /// The output for the latest row.
    pub(crate) output: V,
}

/// The members that train together at one rate.
pub(crate) struct Ensemble<V> {
    pub(crate) rate: V,
    pub(crate) members: Vec<Member<V>>,
    /// The members' mean output for the latest row.
    pub(crate) mean: V,
}

/// The output layers of a pack.
pub(crate) struct Outputs<S: Simd> {
    pub(crate) hidden: usize,
    pub(crate) momentum: S::f32s,
    pub(crate) penalty: S::f32s,
    pub(crate) ensembles: Vec<Ensemble<S::f32s>>,
    /// One for each hidden unit.
    pub(crate) weights: Vec<Weight<S::f32s>>,
}

impl<S: Simd> Outputs<S> {
    /// Takes a block's rows in turn. Each unit's cell for a row holds its activation before, and
    /// its `G` after.
    #[inline(always)]
    pub(crate) fn learn(&mut self, simd: S, block: &Block<S::f32s>, cells: &mut [[S::f32s; ROWS]]) {
        // Each sweep is a function of its own, which keeps compiling quick.
        macro_rules! each_row {
            ($($row:literal)*) => {$(
                if $row < block.len {
                    simd.vectorize(#[inline(always)] || self.sweep::<$row, true>(simd, block, cells));
                } else if $row == block.len {
                    simd.vectorize(#[inline(always)] || self.sweep::<$row, false>(simd, block, cells));
                }
            )*};
        }
        each_row!(0 1 2 3 4 5 6 7 8);
    }

    /// The backward pass for row `T − 1` and, if `FORWARD`, the forward pass for row `T`, in one
    /// visit to each unit. All outputs for a row are known before any member moves.
    #[inline(always)]
    fn sweep<const T: usize, const FORWARD: bool>(
        &mut self,
        simd: S,
        block: &Block<S::f32s>,
        mut cells: &mut [[S::f32s; ROWS]],
    ) {
        let hidden = self.hidden;
        let penalty = self.penalty;
        let target = block.targets[T.saturating_sub(1)];
        let zero = S::f32s::splat(simd, 0.0);
        let mut pass = Pass::<S> {
            momentum: self.momentum,
            error: zero,
            within: block.within[T % ROWS],
        };
        let mut weights = &mut self.weights[..];
        for ensemble in &mut self.ensembles {
            let rate = ensemble.rate;
            let count = ensemble.members.len();
            // The error (t − Fᵢ) + λ(Fᵢ − F), times the rate, is `shared + own·Fᵢ`.
            let (shared, own) = match count {
                1 => (target * rate, -rate),
                _ => (
                    (target - penalty * ensemble.mean) * rate,
                    (penalty - 1.0) * rate,
                ),
            };
            let mut sum = zero;
            for member in &mut ensemble.members {
                if T > 0 {
                    pass.error = own.mul_add(member.output, shared);
                    member.bias.step = member.bias.step.mul_add(pass.momentum, pass.error);
                    member.bias.value += member.bias.step;
                }
                let mut output = member.bias.value;
                let mut left = hidden;
                macro_rules! tiles {
                    ($size:literal while $enough:expr) => {
                        while $enough {
                            let (Some((these, rest)), Some((theirs, others))) = (
                                cells.split_first_chunk_mut(),
                                weights.split_first_chunk_mut(),
                            ) else {
                                return;
                            };
                            output = pass.visit::<T, FORWARD, $size>(these, theirs, output);
                            (cells, weights, left) = (rest, others, left - $size);
                        }
                    };
                }
                tiles!(5 while left == 5);
                tiles!(3 while left >= 3);
                tiles!(1 while left >= 1);
                member.output = output;
                sum += output;
            }
            ensemble.mean = sum * (1.0 / count as f32);
        }
    }
}

/// What one member's units share in a sweep.
struct Pass<S: Simd> {
    momentum: S::f32s,
    /// The member's error, times the rate.
    error: S::f32s,
    within: [S::f32s; ROWS],
}

impl<S: Simd> Pass<S> {
    /// Steps `N` units, and adds what they then give to `output`. Each unit is one long chain of
    /// dependent operations, so several advance together.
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
                let pull = self.error * fired;
                let passed = pull * weight.value;
                cell[T - 1] = passed.mul_sub(fired, passed);
                weight.step = weight.step.mul_add(self.momentum, pull);
                weight.value += weight.step;
            }
        }
        if FORWARD {
            let mut z = [output; N];
            for n in 0..N {
                z[n] = cells[n][T % ROWS];
                for s in 0..T {
                    z[n] = cells[n][s].mul_add(self.within[s], z[n]);
                }
            }
            for n in 0..N {
                z[n] = sigmoid::<S>(z[n]);
            }
            for n in 0..N {
                cells[n][T % ROWS] = z[n];
                output = weights[n].value.mul_add(z[n], output);
            }
        }
        output
    }
}
