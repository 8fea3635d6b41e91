//! The Bayesian signed-rank test (Benavoli, Corani, Demšar and Zaffalon 2017).

use itertools::Itertools;
use rand::RngExt;
use rand_distr::{Exp1, StandardNormal};
use serde::Serialize;

use super::summary::{least, sorted};
use crate::Seed;

/// They give each chance a standard error of at most 0.0035.
const DRAWS: usize = 20_000;

/// For each of three statements about the first of two methods, the chance that it is the likeliest
/// on a further data set.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Posterior {
    /// It is better by more than the region of practical equivalence.
    pub better: f64,
    /// The two are within that region of each other.
    pub equivalent: f64,
    /// It is worse by more than that.
    pub worse: f64,
}

/// `differences` are the first method's losses less the second's, one for each data set. The region
/// of practical equivalence runs from `-rope` to `rope`.
pub fn signed_rank(differences: &[f64], rope: f64, seed: Seed) -> Posterior {
    // The prior is one more difference, of zero, with half the weight of the others.
    let values = sorted([differences, &[0.0]].concat());
    let prior = values.partition_point(|value| *value < 0.0);
    let count_where = |is_below: &dyn Fn(f64) -> bool| {
        let partners = |own: &f64| values.partition_point(|other| is_below((own + other) / 2.0));
        values.iter().map(partners).collect_vec()
    };
    let better_up_to = count_where(&|average| average < -rope);
    let worse_from = count_where(&|average| average <= rope);

    let mut rng = seed.rng();
    let mut sums = vec![0.0; values.len() + 1];
    let mut times_likeliest = [0usize; 3];
    for _ in 0..DRAWS {
        for at in 0..values.len() {
            let weight = match at == prior {
                // That is a gamma variate of shape ½.
                true => rng.sample::<f64, _>(StandardNormal).powi(2) / 2.0,
                false => rng.sample(Exp1),
            };
            sums[at + 1] = sums[at] + weight;
        }
        let mass_before = |ends: &[usize]| {
            let pairs = sums
                .windows(2)
                .zip(ends)
                .map(|(own, end)| (own[1] - own[0]) * sums[*end]);
            pairs.sum::<f64>()
        };
        let better = mass_before(&better_up_to);
        let not_worse = mass_before(&worse_from);
        let masses = [
            better,
            not_worse - better,
            sums[values.len()].powi(2) - not_worse,
        ];
        times_likeliest[least(masses.map(|mass| -mass)).unwrap_or(1)] += 1;
    }
    let [better, equivalent, worse] = times_likeliest.map(|times| times as f64 / DRAWS as f64);
    Posterior {
        better,
        equivalent,
        worse,
    }
}
