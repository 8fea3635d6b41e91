//! Random forests (Breiman 2001) and gradient boosting (Friedman 2001). Untuned, they have
//! scikit-learn's defaults.
//!
//! Unlike scikit-learn's, they split categories into any two groups.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::tree::{Grower, Limits, Sample, Tree};
use crate::data::Dataset;
use crate::learners::{Info, Param, Setting, Solo};
use crate::stats::summary::mean;
use crate::{Context, Result, Seed};

const TREES: Param = Param::whole("trees", "number of trees", (1.0, 5000.0), 100.0);
const LEAF: Param = Param::whole("leaf", "fewest rows in a leaf", (1.0, 1e6), 1.0);
const FOREST_LEAF: Param = LEAF.tuned(&[1.0, 5.0], &[1.0, 2.0, 5.0, 10.0]);
const FEATURES: Param = Param::real(
    "features",
    "share of the features that a split tries",
    (0.01, 1.0),
    1.0,
)
.tuned(&[1.0, 0.33], &[1.0, 0.66, 0.33]);
const DEPTH: Param = Param::whole("depth", "depth of each tree", (1.0, 30.0), 3.0)
    .tuned(&[3.0, 1.0], &[3.0, 1.0, 2.0, 5.0]);
const RATE: Param = Param::real("rate", "share of each tree that is added", (1e-4, 1.0), 0.1)
    .tuned(&[0.1, 0.03], &[0.1, 0.03, 0.3]);

pub(super) const FOREST: Solo<TreeSum> = Solo {
    info: || Info {
        cost: 60.0,
        // Its trees take kilobytes for each row.
        batch_rows: 3000,
        ..Info::new("A random forest", &[TREES, FOREST_LEAF, FEATURES])
    },
    fit: |data, setting, seed, cx| TreeSum::forest(data, setting, seed, cx).map(Ok),
};

pub(super) const BOOST: Solo<TreeSum> = Solo {
    info: || Info {
        cost: 30.0,
        ..Info::new("Gradient-boosted trees", &[TREES, DEPTH, RATE, LEAF])
    },
    fit: |data, setting, seed, cx| TreeSum::boost(data, setting, seed, cx).map(Ok),
};

/// `start + weight · Σ trees`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TreeSum {
    start: f64,
    weight: f64,
    trees: Vec<Tree>,
}

impl TreeSum {
    fn forest(data: &Dataset, setting: &Setting, seed: Seed, cx: &Context) -> Result<Self> {
        let grower = Grower::new(&data.frame, usize::MAX);
        let limits = Limits {
            features: setting.get(&FEATURES),
            wary: true,
            ..Limits::of(setting, &LEAF)
        };
        let seeds: Vec<Seed> = (0..setting.count(&TREES))
            .map(|tree| seed.nth(tree))
            .collect();
        let trees = cx.map(&seeds, |seed, _| {
            let mut rng = seed.rng();
            let mut weights = vec![0.0; data.len()];
            (0..data.len()).for_each(|_| weights[rng.random_range(0..data.len())] += 1.0);
            let sample = Sample::of_weights(&weights);
            Ok(grower.grow(&data.efforts, sample, &limits, &mut rng, |_, _| ()))
        })?;
        Ok(Self {
            start: 0.0,
            weight: 1.0 / trees.len() as f64,
            trees,
        })
    }

    fn boost(data: &Dataset, setting: &Setting, seed: Seed, cx: &Context) -> Result<Self> {
        let grower = Grower::new(&data.frame, 255);
        let limits = Limits {
            depth: setting.count(&DEPTH),
            wary: true,
            ..Limits::of(setting, &LEAF)
        };
        let mut sum = Self {
            start: mean(&data.efforts),
            weight: setting.get(&RATE),
            trees: Vec::new(),
        };
        let mut residuals: Vec<f64> = data
            .efforts
            .iter()
            .map(|effort| effort - sum.start)
            .collect();
        let mut rng = seed.rng();
        let all = Sample::of_weights(&vec![1.0; data.len()]);
        let mut leaves = vec![0; data.len()];
        for _ in 0..setting.count(&TREES) {
            cx.check()?;
            let tree = grower.grow(&residuals, all.clone(), &limits, &mut rng, |row, leaf| {
                leaves[row] = leaf
            });
            residuals
                .iter_mut()
                .zip(&leaves)
                .for_each(|(residual, leaf)| *residual -= sum.weight * tree.value(*leaf));
            sum.trees.push(tree);
        }
        Ok(sum)
    }

    /// The prediction for one row.
    pub fn predict(&self, row: &[f64]) -> f64 {
        self.start + self.weight * self.trees.iter().map(|tree| tree.predict(row)).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{Feature, Frame, Meaning};
    use crate::stats::summary::mean_of;

    #[test]
    fn hundreds_of_irrelevant_levels_cost_little_accuracy() {
        let mut rng = Seed(1).rng();
        let features = [
            Feature::number("size", Meaning::Size),
            Feature::category("team", (0..300).map(|n| n.to_string())),
        ];
        let frame = Frame::from_fn(features.into(), 1200, |_, _| {
            f64::from(rng.random_range(0..300))
        });
        let efforts = frame
            .column(0)
            .map(|size| size + rng.random_range(0.0..300.0))
            .collect();
        let data = Dataset::new(frame, efforts);
        let rows = Vec::from_iter(0..1200);
        let train = data.select(&rows[..600]);
        let test = data.select(&rows[600..]);
        let fitted = TreeSum::boost(&train, &Setting::default(), Seed(2), &Context::new(Some(1)))
            .expect("it runs");
        let errors = test
            .frame
            .rows()
            .zip(&test.efforts)
            .map(|(row, effort)| (fitted.predict(row) - effort).abs());
        // The noise alone is 75 on average.
        assert!(mean_of(errors) < 83.0);
    }
}
