//! How far estimates miss in each group, without making much of chance.
//!
//! Groups' means are taken to scatter around the whole's by some unknown amount, and are drawn
//! toward it by as much as that leaves to chance. A group is said to differ only by a test of its
//! own, corrected for the number of groups.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::summary::{deviation, mean, or, span, squares};
use super::{ALPHA, normal};

/// Groups are expected to differ by about this much, on the log scale, and by at most four times it.
const USUAL_DIFFERENCE: f64 = 0.3;
const DIFFERENCES_TRIED: usize = 48;

/// A smaller group is never said to differ.
const LEAST_ITEMS: usize = 3;

/// One group's actual effort over its estimates. It is a geometric mean, so no large item decides it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct GroupBias {
    /// What the group is called.
    pub name: String,
    /// How many items it has.
    pub items: usize,
    /// As it was seen.
    pub seen: f64,
    /// Drawn toward the whole's. Above 1, work takes more than estimated.
    pub bias: f64,
    /// The lower end of a 95% interval for it.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// Whether chance cannot explain its difference from the other groups.
    pub differs: bool,
}

/// A mean that is in doubt.
#[derive(Clone, Copy)]
struct Mean {
    value: f64,
    variance: f64,
}

/// From each item's group and ln(actual / estimate). The largest group comes first. There are none
/// if no group has two items, since nothing then shows what chance does.
pub fn by_group<'a>(items: impl IntoIterator<Item = (&'a str, f64)>) -> Vec<GroupBias> {
    let mut grouped = BTreeMap::<&str, Vec<f64>>::new();
    items
        .into_iter()
        .for_each(|(group, log)| grouped.entry(group).or_default().push(log));
    let groups = grouped
        .into_iter()
        .sorted_by_key(|(_, logs)| std::cmp::Reverse(logs.len()))
        .collect_vec();
    let all = groups
        .iter()
        .flat_map(|(_, logs)| logs)
        .copied()
        .collect_vec();
    if all.len() == groups.len() {
        return Vec::new();
    }
    let freedom = (all.len() - groups.len()) as f64;
    let pooled = (groups.iter().map(|(_, logs)| squares(logs)).sum::<f64>() / freedom).max(1e-9);
    // A group that scatters more than the rest is in more doubt. One that scatters less may be lucky.
    let seen = |logs: &[f64]| Mean {
        value: mean(logs),
        variance: or(deviation(logs).powi(2), 0.0).max(pooled) / logs.len() as f64,
    };
    let means = groups.iter().map(|(_, logs)| seen(logs)).collect_vec();
    let reach = normal::student_quantile(1.0 - ALPHA / 2.0, freedom);
    let beyond_chance = normal::student_quantile(1.0 - ALPHA / 2.0 / groups.len() as f64, freedom);
    let sum: f64 = all.iter().sum();
    let bias = |((name, logs), own, shrunk): (&(&str, Vec<f64>), &Mean, Mean)| {
        let others = (all.len() - logs.len()) as f64;
        let gap = own.value - (sum - own.value * logs.len() as f64) / others;
        let margin = reach * shrunk.variance.sqrt();
        GroupBias {
            name: (*name).into(),
            items: logs.len(),
            seen: own.value.exp(),
            bias: shrunk.value.exp(),
            low: (shrunk.value - margin).exp(),
            high: (shrunk.value + margin).exp(),
            differs: logs.len() >= LEAST_ITEMS
                && gap.abs() > beyond_chance * (own.variance + pooled / others).sqrt(),
        }
    };
    itertools::izip!(&groups, &means, shrunk(&means))
        .map(bias)
        .collect()
}

/// What follows if groups truly differ with some variance.
struct Supposed {
    log_chance: f64,
    means: Vec<Mean>,
}

impl Supposed {
    fn new(seen: &[Mean], between: f64) -> Self {
        let weight = |mean: &Mean| 1.0 / (mean.variance + between);
        let precision: f64 = seen.iter().map(weight).sum();
        let whole = seen
            .iter()
            .map(|mean| weight(mean) * mean.value)
            .sum::<f64>()
            / precision;
        let misfit: f64 = seen
            .iter()
            .map(|mean| weight(mean) * (mean.value - whole).powi(2) - weight(mean).ln())
            .sum();
        let shrunk = |mean: &Mean| {
            let pull = mean.variance * weight(mean);
            Mean {
                value: mean.value + pull * (whole - mean.value),
                variance: pull * between + pull * pull / precision,
            }
        };
        let log_chance = -(misfit + precision.ln() + between / USUAL_DIFFERENCE.powi(2)) / 2.0;
        Self {
            log_chance,
            means: seen.iter().map(shrunk).collect(),
        }
    }
}

fn shrunk(seen: &[Mean]) -> Vec<Mean> {
    let difference =
        |step: usize| 4.0 * USUAL_DIFFERENCE * (step as f64 + 0.5) / DIFFERENCES_TRIED as f64;
    let supposed = (0..DIFFERENCES_TRIED)
        .map(|step| Supposed::new(seen, difference(step).powi(2)))
        .collect_vec();
    let (_, best) = span(&supposed.iter().map(|each| each.log_chance).collect_vec());
    let weights = supposed
        .iter()
        .map(|each| (each.log_chance - best).exp())
        .collect_vec();
    let of_group = |at: usize| {
        let average = |of: &dyn Fn(Mean) -> f64| {
            supposed
                .iter()
                .zip(&weights)
                .map(|(each, weight)| weight * of(each.means[at]))
                .sum::<f64>()
                / weights.iter().sum::<f64>()
        };
        let value = average(&|mean| mean.value);
        Mean {
            value,
            variance: average(&|mean| mean.variance + (mean.value - value).powi(2)),
        }
    };
    (0..seen.len()).map(of_group).collect()
}
