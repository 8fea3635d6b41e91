//! Which learners differ on one history, and which to use.

use itertools::Itertools;
use serde::Serialize;

use super::survivors::{self, Contender};
use super::{Case, LearnerResult, Plan, Protocol};
use crate::Notice;
use crate::measure::{Measure, Scored};
use crate::stats::summary::{deviation, mean, or, order};
use crate::stats::{ALPHA, groups, paired};

/// Vargha and Delaney's least A12 for a small effect.
const SMALLEST_EFFECT: f64 = 0.56;

/// Two learners, tested against each other on the plan's measure.
#[derive(Clone, Debug, Serialize)]
pub struct Pair {
    /// The one with the better score.
    pub better: String,
    /// The other.
    pub worse: String,
    /// The test's own p-value.
    pub p_value: f64,
    /// The same after Holm's adjustment for all pairs.
    pub p_holm: f64,
    /// The chance that a split of the worse one scores worse than a split of the better one.
    pub a12: f64,
}

pub(super) struct Ranking {
    pub(super) pairs: Vec<Pair>,
    /// The recommended one first.
    pub(super) survivors: Vec<String>,
}

/// Learners without a value for the measure come last.
pub(super) fn best_first(learners: &[LearnerResult], measure: Measure) -> Vec<usize> {
    order(&learners.iter().map(|learner| or(measure.loss(learner.score(measure)), f64::MAX)).collect_vec())
}

/// Tests every pair, and sets each learner's rank.
pub(super) fn rank(learners: &mut [LearnerResult], plan: &Plan, case: &Case, notices: &mut Vec<Notice>) -> Ranking {
    let (measure, overlap) = (plan.tuning.measure, case.overlap());
    let loss = |learner: &LearnerResult| {
        learner.by_split(measure).into_iter().map(|value| or(measure.loss(value), 1e100)).collect()
    };
    let losses: Vec<Vec<f64>> = learners.iter().map(loss).collect();
    let test = |a: &[f64], b: &[f64]| plan.test.p_value(a, b, overlap);
    if case.splits.len() < 2 {
        notices.push(Notice::note(
            "one_split",
            "With a single split no difference can be tested, so all learners count as tied.",
        ));
    }

    let sorted = best_first(learners, measure);
    let couples: Vec<(usize, usize)> = sorted.iter().copied().tuple_combinations().collect();
    let p_values = couples.iter().map(|&(a, b)| test(&losses[a], &losses[b])).collect_vec();
    let adjusted = paired::holm(&p_values);
    let effects = couples.iter().map(|&(a, b)| paired::a12(&losses[b], &losses[a])).collect_vec();
    let beats = |a: usize, b: usize| {
        let at = couples.iter().position(|couple| *couple == (sorted[a], sorted[b]));
        at.is_some_and(|at| adjusted[at] < ALPHA && effects[at] >= SMALLEST_EFFECT)
    };
    let ranks = groups::scott_knott(&sorted.iter().map(|&at| mean(&losses[at])).collect_vec(), beats);
    sorted.iter().zip(ranks).for_each(|(&at, rank)| learners[at].rank = rank);
    let name = |at: usize| learners[at].learner.clone();

    let survivors = if plan.protocol == Protocol::MinkuYao {
        let mmres = learners.iter().map(|learner| learner.by_split(Measure::Mmre)).collect_vec();
        let contenders = learners.iter().map(contender).collect_vec();
        let found = survivors::find(&contenders, |a, b| test(&mmres[a], &mmres[b]) < ALPHA);
        if found.cycle {
            let text = "Algorithm 1's rules go in a circle here, so that every learner is beaten. The survivor has the fewest losses, and then the lowest MMRE.";
            notices.push(Notice::note("cycle", text));
        }
        sorted.iter().copied().filter(|at| found.survivors.contains(at)).collect_vec()
    } else {
        sorted.iter().copied().filter(|&at| learners[at].rank == 1).collect()
    };
    let pair = |(at, &(a, b)): (usize, &(usize, usize))| Pair {
        better: name(a),
        worse: name(b),
        p_value: p_values[at],
        p_holm: adjusted[at],
        a12: effects[at],
    };
    Ranking {
        pairs: couples.iter().enumerate().map(pair).collect(),
        survivors: survivors.into_iter().map(name).collect(),
    }
}

fn contender(learner: &LearnerResult) -> Contender {
    let errors = learner.scored.iter().flatten().map(Scored::mre).collect_vec();
    Contender {
        mmre: learner.score(Measure::Mmre),
        correlation: learner.score(Measure::Correlation),
        variation: or(deviation(&errors) / mean(&errors), 0.0),
        pred: learner.score(Measure::Pred25),
    }
}
