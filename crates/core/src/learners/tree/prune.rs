//! Reduced-error pruning, and refitting the nodes' values to all rows afterwards.

use super::{Split, Tree};
use crate::data::Dataset;

#[derive(Clone, Copy, Default)]
struct HeldOut {
    weight: f64,
    sum: f64,
    /// The squared error of the node's own value on all rows that reach it.
    own_error: f64,
    /// The squared error of the rows that stop at it, and then of its pruned subtree.
    error: f64,
}

impl Tree {
    pub(super) fn prune(&mut self, held_out: &Dataset) {
        let mut seen = vec![HeldOut::default(); self.0.len()];
        for (row, effort) in held_out.frame.rows().zip(&held_out.efforts) {
            self.walk(row, |node, share, stops| {
                let seen = &mut seen[node];
                let error = share * (self.value(node) - effort).powi(2);
                seen.weight += share;
                seen.sum += share * effort;
                seen.own_error += error;
                seen.error += if stops { error } else { 0.0 };
            });
        }
        for (index, node) in self.0.iter_mut().enumerate().rev() {
            seen[index].error += node
                .split
                .iter()
                .flat_map(Split::children)
                .map(|child| seen[child].error)
                .sum::<f64>();
            // A child that predicts as its parent ties with it, but for rounding.
            if seen[index].own_error <= seen[index].error * (1.0 + 1e-12) {
                (node.split, seen[index].error) = (None, seen[index].own_error);
            }
        }
        for index in 0..self.0.len() {
            let node = &mut self.0[index];
            let seen = seen[index];
            if seen.weight > 0.0 {
                node.value = (node.value * node.weight + seen.sum) / (node.weight + seen.weight);
            }
            let value = node.value;
            let children = node.split.as_ref().map_or(0..0, Split::children);
            self.0[children]
                .iter_mut()
                .filter(|child| child.weight == 0.0)
                .for_each(|child| child.value = value);
        }
    }
}
