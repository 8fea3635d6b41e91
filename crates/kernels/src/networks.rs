//! Networks with one hidden layer of logistic units and a linear output.

use std::f32::consts::LOG2_E;

use fearless_simd::{Level, dispatch, prelude::*};
use serde::{Deserialize, Serialize};

/// One or more networks of the same shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Networks {
    /// Inputs per network, the bias not counted.
    pub inputs: usize,
    /// Hidden units per network.
    pub hidden: usize,
    /// Network by network: each hidden unit's `[bias, inputs…]`, then the output's
    /// `[bias, units…]`.
    pub weights: Vec<f32>,
}

impl Networks {
    /// How many weights one network of this shape has.
    pub fn weights_each(inputs: usize, hidden: usize) -> usize {
        hidden * (inputs + 1) + hidden + 1
    }

    /// How many networks there are.
    pub fn members(&self) -> usize {
        self.weights.len() / Self::weights_each(self.inputs, self.hidden)
    }

    /// Whether there is at least one whole network, as there may not be in weights read from a
    /// file.
    pub fn is_sound(&self) -> bool {
        self.inputs.max(self.hidden) <= self.weights.len().min(1 << 24) && self.members() > 0
    }

    /// Each network's weights into its hidden units, and into its output.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (&[f32], &[f32])> {
        let each = Self::weights_each(self.inputs, self.hidden);
        self.weights
            .chunks_exact(each)
            .map(move |weights| weights.split_at(each - self.hidden - 1))
    }

    pub(crate) fn layers_mut(&mut self) -> impl Iterator<Item = (&mut [f32], &mut [f32])> {
        let each = Self::weights_each(self.inputs, self.hidden);
        let hidden = self.hidden;
        self.weights
            .chunks_exact_mut(each)
            .map(move |weights| weights.split_at_mut(each - hidden - 1))
    }

    /// Every network's output for each of `count` rows of inputs, as `[network][row]`.
    pub fn outputs(&self, inputs: &[f32], count: usize) -> Vec<f32> {
        dispatch!(Level::new(), simd => self.outputs_with(simd, inputs, count))
    }

    /// Each row has a lane.
    #[inline(always)]
    fn outputs_with<S: Simd>(&self, simd: S, inputs: &[f32], count: usize) -> Vec<f32> {
        let mut outputs = vec![0.0; self.members() * count];
        let mut columns = vec![S::f32s::splat(simd, 0.0); self.inputs];
        for first in (0..count).step_by(S::f32s::LEN) {
            let rows = S::f32s::LEN.min(count - first);
            for (lane, row) in inputs
                .chunks(self.inputs.max(1))
                .skip(first)
                .take(rows)
                .enumerate()
            {
                columns
                    .iter_mut()
                    .zip(row)
                    .for_each(|(column, value)| column.as_mut_slice()[lane] = *value);
            }
            for ((units, output), outputs) in self.layers().zip(outputs.chunks_exact_mut(count)) {
                let mut sum = S::f32s::splat(simd, output[0]);
                for (unit, weight) in units.chunks_exact(self.inputs + 1).zip(&output[1..]) {
                    let mut activation = S::f32s::splat(simd, unit[0]);
                    for (column, weight) in columns.iter().zip(&unit[1..]) {
                        activation = column.mul_add(*weight, activation);
                    }
                    sum = sigmoid::<S>(activation * -LOG2_E).mul_add(*weight, sum);
                }
                outputs[first..][..rows].copy_from_slice(&sum.as_slice()[..rows]);
            }
        }
        outputs
    }
}

/// `1 / (1 + 2ᶻ)`, within 2·10⁻⁷.
#[inline(always)]
pub(crate) fn sigmoid<S: Simd>(z: S::f32s) -> S::f32s {
    // Adding 1.5·2²³ rounds to a whole number and leaves it in the low bits, where 127 more make it
    // an exponent.
    const ROUND: f32 = 12_582_912.0 + 127.0;
    // On [−½, ½], 2ᶠ is (even + odd) / (even − odd), which shares the sigmoid's own division.
    const EVEN: f32 = 1.0 / 0.03993753;
    const ODD: f32 = 0.34657142 * EVEN;
    // The limit keeps every product built on the result clear of slow subnormal numbers.
    let limited = z.max(-43.0).min(43.0);
    let whole = limited + ROUND;
    let fraction = limited - (whole - ROUND);
    let even = fraction.mul_add(fraction, EVEN);
    let above = fraction.mul_add(ODD, even);
    let below = fraction.mul_add(-ODD, even);
    below / above.mul_add(S::f32s::from_bits(whole.to_bits() << 23), below)
}
