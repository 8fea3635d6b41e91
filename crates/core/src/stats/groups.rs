//! Tests and rankings over more than two groups.

use serde::Serialize;
use statrs::distribution::{ChiSquared, ContinuousCDF, FisherSnedecor};

use super::summary::{mean_of, ranks, squares, tie_term};
use super::{ALPHA, normal};

/// A test statistic and its p-value.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Significance {
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub statistic: f64,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<f64>))]
    pub p_value: f64,
}

/// One-factor analysis of variance, or `None` without two groups that vary.
pub fn anova(groups: &[Vec<f64>]) -> Option<Significance> {
    let all = groups.concat();
    let within: f64 = groups.iter().map(|group| squares(group)).sum();
    let between_freedom = groups.len() as f64 - 1.0;
    let within_freedom = all.len() as f64 - groups.len() as f64;
    let statistic =
        ((squares(&all) - within).max(0.0) / between_freedom) / (within / within_freedom);
    let distribution = FisherSnedecor::new(between_freedom, within_freedom).ok()?;
    statistic.is_finite().then(|| Significance {
        statistic,
        p_value: distribution.sf(statistic),
    })
}

/// Friedman's test, with Nemenyi's critical difference (Demšar 2006).
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Friedman {
    /// Each learner's mean rank, 1 being best.
    pub mean_ranks: Vec<f64>,
    /// The chi-square statistic, corrected for ties.
    #[serde(flatten)]
    pub significance: Significance,
    /// By Nemenyi's test, mean ranks further apart than this differ at the 5% level.
    pub critical_difference: f64,
}

/// Ranks learners by `losses[history][learner]`. It needs two of each.
pub fn friedman(losses: &[Vec<f64>]) -> Option<Friedman> {
    let learners = losses.get(1)?.len();
    let n = losses.len() as f64;
    let k = learners as f64;
    let distribution = ChiSquared::new(k - 1.0).ok()?;
    let ranked: Vec<Vec<f64>> = losses.iter().map(|row| ranks(row)).collect();
    let mean_ranks: Vec<f64> = (0..learners)
        .map(|j| mean_of(ranked.iter().map(|row| row[j])))
        .collect();
    let untied =
        1.0 - losses.iter().map(|row| tie_term(row)).sum::<f64>() / (n * k * (k * k - 1.0));
    let statistic = if untied > 0.0 {
        12.0 * n / (k * (k + 1.0)) * squares(&mean_ranks) / untied
    } else {
        0.0
    };
    Some(Friedman {
        mean_ranks,
        significance: Significance {
            statistic,
            p_value: distribution.sf(statistic),
        },
        critical_difference: range_quantile(1.0 - ALPHA, k) * (k * (k + 1.0) / (12.0 * n)).sqrt(),
    })
}

/// A quantile of the range of `count` standard normal values.
fn range_quantile(p: f64, count: f64) -> f64 {
    let below = |range: f64| {
        let density = |z: f64| {
            (-z * z / 2.0).exp() * (normal::cdf(z) - normal::cdf(z - range)).powf(count - 1.0)
        };
        count
            * (-80..=80)
                .map(|step| density(f64::from(step) / 10.0))
                .sum::<f64>()
            / 10.0
            / std::f64::consts::TAU.sqrt()
    };
    let mut low = 0.0;
    let mut high = 16.0;
    for _ in 0..45 {
        let middle = (low + high) / 2.0;
        if below(middle) < p {
            low = middle
        } else {
            high = middle
        }
    }
    low
}
