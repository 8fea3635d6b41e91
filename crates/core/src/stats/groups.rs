//! Tests and rankings over more than two groups.

use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF, FisherSnedecor};

use super::summary::{least, mean, mean_of, order, ranks, squares, tie_term};
use super::{ALPHA, normal, paired};

/// A test statistic and its p-value.
#[derive(Clone, Copy, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Significance {
    pub statistic: f64,
    pub p_value: f64,
}

/// One-factor analysis of variance, or `None` without two groups that vary.
pub fn anova(groups: &[Vec<f64>]) -> Option<Significance> {
    let all = groups.concat();
    let within: f64 = groups.iter().map(|group| squares(group)).sum();
    let (between_freedom, within_freedom) = (groups.len() as f64 - 1.0, all.len() as f64 - groups.len() as f64);
    let statistic = ((squares(&all) - within).max(0.0) / between_freedom) / (within / within_freedom);
    let distribution = FisherSnedecor::new(between_freedom, within_freedom).ok()?;
    statistic.is_finite().then(|| Significance { statistic, p_value: distribution.sf(statistic) })
}

/// Friedman's test, with Nemenyi's critical difference (Demšar 2006).
#[derive(Clone, Debug, Serialize)]
pub struct Friedman {
    /// Each learner's mean rank, 1 being best.
    pub mean_ranks: Vec<f64>,
    /// The chi-square statistic, corrected for ties.
    #[serde(flatten)]
    pub significance: Significance,
    /// Mean ranks further apart than this differ at the 5% level.
    pub critical_difference: f64,
}

/// Ranks learners by `losses[history][learner]`. It needs two of each.
pub fn friedman(losses: &[Vec<f64>]) -> Option<Friedman> {
    let learners = losses.get(1)?.len();
    let (n, k) = (losses.len() as f64, learners as f64);
    let distribution = ChiSquared::new(k - 1.0).ok()?;
    let ranked: Vec<Vec<f64>> = losses.iter().map(|row| ranks(row)).collect();
    let mean_ranks: Vec<f64> = (0..learners).map(|j| mean_of(ranked.iter().map(|row| row[j]))).collect();
    let untied = 1.0 - losses.iter().map(|row| tie_term(row)).sum::<f64>() / (n * k * (k * k - 1.0));
    let statistic = if untied > 0.0 { 12.0 * n / (k * (k + 1.0)) * squares(&mean_ranks) / untied } else { 0.0 };
    Some(Friedman {
        mean_ranks,
        significance: Significance { statistic, p_value: distribution.sf(statistic) },
        critical_difference: range_quantile(1.0 - ALPHA, k) * (k * (k + 1.0) / (12.0 * n)).sqrt(),
    })
}

/// A quantile of the range of `count` standard normal values.
fn range_quantile(p: f64, count: f64) -> f64 {
    let below = |range: f64| {
        let density = |z: f64| (-z * z / 2.0).exp() * (normal::cdf(z) - normal::cdf(z - range)).powf(count - 1.0);
        count * (-80..=80).map(|step| density(f64::from(step) / 10.0)).sum::<f64>()
            / 10.0
            / std::f64::consts::TAU.sqrt()
    };
    let (mut low, mut high) = (0.0, 16.0);
    for _ in 0..45 {
        let middle = (low + high) / 2.0;
        if below(middle) < p { low = middle } else { high = middle }
    }
    low
}

/// Names the variant that [`scott_knott`] is.
pub const SCOTT_KNOTT_VARIANT: &str = "Scott-Knott with an effect-size check: learners sorted by mean error are cut where \
    the squares between the two sides are greatest, and the cut stands if the study's paired test on the sides' mean \
    errors passes at 5% divided by the number of possible cuts, and A12 is at least 0.56";

/// Groups learners into ranks from 1 by `losses[learner][split]`. See [`SCOTT_KNOTT_VARIANT`].
pub fn scott_knott(losses: &[&[f64]], p_value: &dyn Fn(&[f64], &[f64]) -> f64) -> Vec<usize> {
    let means: Vec<f64> = losses.iter().map(|losses| mean(losses)).collect();
    let side = |learners: &[usize]| -> Vec<f64> {
        (0..losses[0].len()).map(|split| mean_of(learners.iter().map(|&learner| losses[learner][split]))).collect()
    };
    let (sorted, mut ranks, mut rank) = (order(&means), vec![0; losses.len()], 0);
    let mut waiting = vec![&sorted[..]];
    while let Some(group) = waiting.pop() {
        let values = crate::data::pick(&means, group);
        let best = least((1..group.len()).map(|cut| squares(&values[..cut]) + squares(&values[cut..])));
        let stands = |(better, worse): &(&[usize], &[usize])| {
            let (better, worse) = (side(better), side(worse));
            p_value(&better, &worse) < ALPHA / (group.len() - 1) as f64 && paired::a12(&worse, &better) >= 0.56
        };
        if let Some((better, worse)) = best.map(|cut| group.split_at(cut + 1)).filter(stands) {
            waiting.extend([worse, better]);
        } else {
            rank += 1;
            group.iter().for_each(|&learner| ranks[learner] = rank);
        }
    }
    ranks
}
