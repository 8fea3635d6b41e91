//! Weights of networks with one hidden layer of logistic units and a linear output.

use serde::{Deserialize, Serialize};

/// One or more networks of the same shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Networks {
    /// Inputs per network, the bias not counted.
    pub inputs: usize,
    /// Hidden units per network.
    pub hidden: usize,
    /// Network by network: each hidden unit's `[bias, inputs…]`, then the output's `[bias, units…]`.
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

    /// Whether there is at least one whole network, as there may not be in weights read from a file.
    pub fn is_sound(&self) -> bool {
        self.inputs.max(self.hidden) <= self.weights.len().min(1 << 24) && self.members() > 0
    }

    /// Each network's weights into its hidden units, and into its output.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (&[f32], &[f32])> {
        let each = Self::weights_each(self.inputs, self.hidden);
        self.weights.chunks_exact(each).map(move |weights| weights.split_at(each - self.hidden - 1))
    }

    pub(crate) fn layers_mut(&mut self) -> impl Iterator<Item = (&mut [f32], &mut [f32])> {
        let (each, hidden) = (Self::weights_each(self.inputs, self.hidden), self.hidden);
        self.weights.chunks_exact_mut(each).map(move |weights| weights.split_at_mut(each - hidden - 1))
    }

    /// Each network's output for one row of inputs.
    pub fn outputs<'a>(&'a self, row: &'a [f32]) -> impl Iterator<Item = f32> + 'a {
        self.layers().map(move |(units, output)| {
            units.chunks_exact(self.inputs + 1).zip(&output[1..]).fold(output[0], |sum, (unit, weight)| {
                let activation = unit[1..].iter().zip(row).fold(unit[0], |sum, (w, x)| sum + w * x);
                sum + weight / (1.0 + (-activation).exp())
            })
        })
    }
}
