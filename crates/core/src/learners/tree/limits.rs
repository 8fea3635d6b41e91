//! When and how the nodes of a tree split.

use crate::learners::{Param, Setting};

/// When and how nodes split.
pub(crate) struct Limits {
    /// The least weight of a leaf.
    pub(crate) leaf: f64,
    /// The least share of the root's variance at which a node splits.
    pub(crate) variance: f64,
    pub(crate) depth: usize,
    /// The share of the features that each node tries.
    pub(crate) features: f64,
    /// If so, as CART: categories split in two, missing values take the better side, `leaf` limits
    /// the search, and features are tried in random order. If not, as REPTree: a branch per
    /// category, missing values are divided, and a node whose best split breaks `leaf` stays a
    /// leaf.
    pub(crate) binary: bool,
    /// Whether a category without rows gets a branch, for pruning rows to fill.
    pub(crate) empty_branches: bool,
    /// Whether a category's gain counts only beyond what its number of levels would give by chance.
    /// Without that or large leaves, hundreds of levels win every split.
    pub(crate) wary: bool,
    /// A node of fewer different rows than this takes its parent's value.
    pub(crate) least_rows: usize,
}

impl Limits {
    /// [`Self::binary`] as a learner's setting has it.
    pub(crate) fn of(setting: &Setting, leaf: &Param) -> Self {
        let least_rows = setting.least_rows();
        Self {
            least_rows,
            ..Self::binary(setting.get(leaf).max(least_rows as f64))
        }
    }

    pub(crate) fn binary(leaf: f64) -> Self {
        Self {
            leaf,
            variance: 0.0,
            depth: usize::MAX,
            features: 1.0,
            binary: true,
            empty_branches: false,
            wary: false,
            least_rows: 1,
        }
    }
}
