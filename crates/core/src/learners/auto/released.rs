//! The forest of a model that was saved in format 1, which must go on giving the estimates that it
//! gave.

use serde::{Deserialize, Serialize};

use crate::Distribution;
use crate::learners::tree::Tree;

/// Its trees test a row's values, and then the trend, the trend less the base, and time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ReleasedForest {
    /// The team's estimate, if that is the base.
    team: Option<usize>,
    /// Each tree, and its leaves' ln(effort / base).
    trees: Vec<(Tree, Vec<Option<[f32; 6]>>)>,
    stretch: f64,
}

impl ReleasedForest {
    pub(super) fn distribution(&self, row: &[f64], trend: f64) -> Distribution {
        let base = super::view::base(self.team, row, trend);
        let row = [row, &[trend, trend - base, f64::MAX]].concat();
        let ratios = self
            .trees
            .iter()
            .filter_map(|(tree, ratios)| *ratios.get(tree.leaf(&row))?);
        let drawn = Distribution::of_draws(
            ratios
                .flatten()
                .map(|ratio| base + f64::from(ratio))
                .collect(),
        );
        drawn.moved(drawn.log_median(), self.stretch)
    }
}
