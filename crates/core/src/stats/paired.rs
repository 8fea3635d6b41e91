//! Two-sided tests and effect sizes for two learners scored on the same splits.

use serde::{Deserialize, Serialize};

use super::interval::standard_error;
use super::normal;
use super::summary::{mean, mean_of, order, ranks, sorted, tie_term};

/// A paired test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Test {
    /// The corrected resampled t-test (Nadeau and Bengio 2003), which allows for training sets that
    /// overlap
    CorrectedT,
    /// The plain paired t-test, which finds differences that are not there when splits overlap
    T,
    /// Wilcoxon's signed-rank test, which has the same fault
    Wilcoxon,
}

impl Test {
    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::CorrectedT => "corrected resampled t-test",
            Self::T => "paired t-test",
            Self::Wilcoxon => "Wilcoxon signed-rank test",
        }
    }

    /// The p-value. `overlap` is test rows over training rows. Identical samples and single pairs
    /// give 1.
    pub fn p_value(self, a: &[f64], b: &[f64], overlap: f64) -> f64 {
        let differences: Vec<f64> = a.iter().zip(b).map(|(a, b)| a - b).collect();
        if differences.len() < 2 || differences.iter().all(|difference| *difference == 0.0) {
            return 1.0;
        }
        match self {
            Self::CorrectedT => t_test(&differences, overlap),
            Self::T => t_test(&differences, 0.0),
            Self::Wilcoxon => signed_rank(&differences),
        }
    }
}

fn t_test(differences: &[f64], overlap: f64) -> f64 {
    let count = differences.len() as f64;
    let t = mean(differences) / standard_error(differences, overlap);
    if t.is_nan() {
        1.0
    } else {
        2.0 * normal::student_cdf(-t.abs(), count - 1.0)
    }
}

/// The ranks of the positive differences' sizes, less those of the negative ones.
pub fn signed_rank_sum(differences: &[f64]) -> f64 {
    let kept = Vec::from_iter(differences.iter().filter(|difference| **difference != 0.0));
    let ranks = ranks(&Vec::from_iter(
        kept.iter().map(|difference| difference.abs()),
    ));
    ranks
        .into_iter()
        .zip(kept)
        .map(|(rank, difference)| rank.copysign(*difference))
        .sum()
}

/// Zero differences are dropped. As in SciPy, the test is exact up to 50 pairs, or up to 13 with
/// ties or zeros, and otherwise normal, without a continuity correction.
fn signed_rank(differences: &[f64]) -> f64 {
    let kept: Vec<f64> = differences
        .iter()
        .copied()
        .filter(|difference| *difference != 0.0)
        .collect();
    let sizes: Vec<f64> = kept.iter().map(|difference| difference.abs()).collect();
    let ranks = ranks(&sizes);
    let ties = tie_term(&sizes);
    let count = kept.len() as f64;
    let all = count * (count + 1.0) / 2.0;
    let lesser = (all - signed_rank_sum(&kept).abs()) / 2.0;

    let exact_up_to = if ties > 0.0 || kept.len() < differences.len() {
        13
    } else {
        50
    };
    if differences.len() > exact_up_to {
        let spread = ((all * (2.0 * count + 1.0) - ties / 4.0) / 12.0).sqrt();
        return 2.0 * normal::cdf((lesser - all / 2.0) / spread);
    }
    // The chance of each rank sum up to ours under random signs, in half ranks.
    let mut chances = vec![0.0; (2.0 * lesser) as usize + 1];
    chances[0] = 1.0;
    for rank in ranks.iter().map(|rank| (2.0 * rank) as usize) {
        for sum in (0..chances.len()).rev() {
            chances[sum] =
                (chances[sum] + sum.checked_sub(rank).map_or(0.0, |rest| chances[rest])) / 2.0;
        }
    }
    (2.0 * chances.iter().sum::<f64>()).min(1.0)
}

/// Holm's adjustment of a family of p-values.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut adjusted = vec![0.0; p_values.len()];
    let mut highest = 0f64;
    for (before, index) in order(p_values).into_iter().enumerate() {
        highest = highest
            .max(p_values[index] * (p_values.len() - before) as f64)
            .min(1.0);
        adjusted[index] = highest;
    }
    adjusted
}

/// Vargha and Delaney's A12: the chance that a value of `a` exceeds one of `b`, ties counting half.
pub fn a12(a: &[f64], b: &[f64]) -> f64 {
    let others = sorted(b.to_vec());
    let mut below = 0;
    let mut not_above = 0;
    let beaten = sorted(a.to_vec()).into_iter().map(|value| {
        below += others[below..]
            .iter()
            .take_while(|other| **other < value)
            .count();
        not_above += others[not_above..]
            .iter()
            .take_while(|other| **other <= value)
            .count();
        (below + not_above) as f64 / 2.0
    });
    mean_of(beaten) / b.len() as f64
}
