//! Two learners over several histories.

use itertools::Itertools;
use serde::Serialize;

use super::Plan;
use crate::stats::bayes::{self, Posterior};
use crate::stats::interval::{Interval, margin};
use crate::stats::paired::{Test, holm, signed_rank_sum};
use crate::stats::summary::mean;
use crate::study::{Findings, Showing};

/// The first of two learners against the second, with each history counted once.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Matchup {
    pub first: String,
    pub second: String,
    /// On how many histories it has the better score.
    pub ahead: usize,
    /// On how many the worse.
    pub behind: usize,
    /// On how many each history's own test finds it better.
    pub wins: usize,
    pub ties: usize,
    pub losses: usize,
    /// The geometric mean of its score over the other's, for a measure of error.
    pub ratio: Option<f64>,
    pub ratio_interval: Option<Interval>,
    /// Of Wilcoxon's signed-rank test.
    pub p_value: f64,
    /// The same after Holm's adjustment for the others in its list.
    pub p_holm: f64,
    /// By the adjusted p-value.
    pub showing: Showing,
    /// Of the Bayesian signed-rank test.
    pub posterior: Posterior,
}

/// Tests some pairs of learners as one family. Each must have a score on every history. `showing` is
/// the first's against the second on one history.
pub(super) fn family(
    pairs: &[[&str; 2]],
    studies: &[&Findings],
    plan: &Plan,
    showing: impl Fn(&Findings, [&str; 2]) -> Showing,
) -> Vec<Matchup> {
    let measure = plan.tuning.measure;
    let scores = |name: &str| {
        studies
            .iter()
            .filter_map(|study| study.learner(name))
            .map(|own| own.score(measure))
            .collect_vec()
    };
    let paired = |[first, second]: [&str; 2], relate: &dyn Fn(f64, f64) -> f64| {
        scores(first)
            .into_iter()
            .zip(scores(second))
            .map(|(first, second)| relate(first, second))
            .collect_vec()
    };
    let gaps = pairs
        .iter()
        .map(|pair| paired(*pair, &|first, second| measure.gap(first, second)))
        .collect_vec();
    let p_values = gaps
        .iter()
        .map(|gaps| Test::Wilcoxon.p_value(gaps, &vec![0.0; gaps.len()], 0.0))
        .collect_vec();
    let adjusted = holm(&p_values);
    let matchup = |(at, &pair): (usize, &[&str; 2])| {
        let times = |wanted: Showing| {
            studies
                .iter()
                .filter(|study| showing(study, pair) == wanted)
                .count()
        };
        let logs = Some(paired(pair, &|first, second| (first / second).ln()));
        let logs =
            logs.filter(|logs| measure.is_an_error() && logs.iter().all(|log| log.is_finite()));
        let ratio = logs.as_deref().map(|logs| mean(logs).exp());
        Matchup {
            first: pair[0].into(),
            second: pair[1].into(),
            ahead: gaps[at].iter().filter(|gap| **gap < 0.0).count(),
            behind: gaps[at].iter().filter(|gap| **gap > 0.0).count(),
            wins: times(Showing::Win),
            ties: times(Showing::Tie),
            losses: times(Showing::Loss),
            ratio,
            ratio_interval: ratio
                .zip(logs)
                .map(|(ratio, logs)| Interval::around_positive(ratio, ratio * margin(&logs, 0.0))),
            p_value: p_values[at],
            p_holm: adjusted[at],
            showing: Showing::of(signed_rank_sum(&gaps[at]) < 0.0, adjusted[at]),
            posterior: bayes::signed_rank(&gaps[at], plan.rope, plan.seed.child("signed rank")),
        }
    };
    pairs.iter().enumerate().map(matchup).collect()
}

/// Groups in which no two learners differ. Each two that do not differ are in one together.
pub(super) fn tied_groups(learners: &[&str], matchups: &[Matchup]) -> Vec<Vec<String>> {
    let ties = matchups
        .iter()
        .filter(|matchup| matchup.showing == Showing::Tie);
    let ties = ties
        .map(|matchup| [matchup.first.as_str(), matchup.second.as_str()])
        .collect_vec();
    let are_tied = |a: &str, b: &str| a == b || ties.contains(&[a, b]) || ties.contains(&[b, a]);
    let mut groups: Vec<Vec<&str>> = Vec::new();
    for pair in &ties {
        if groups
            .iter()
            .any(|group| pair.iter().all(|name| group.contains(name)))
        {
            continue;
        }
        let mut group = Vec::new();
        for learner in learners {
            if pair
                .iter()
                .chain(&group)
                .all(|member| are_tied(member, learner))
            {
                group.push(*learner);
            }
        }
        groups.push(group);
    }
    groups
        .into_iter()
        .map(|group| group.into_iter().map(String::from).collect())
        .collect()
}
