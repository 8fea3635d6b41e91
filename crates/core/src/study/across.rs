//! What holds over several histories, and between a study and its rerun after feature selection.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::{LearnerResult, Plan, Protocol, StudyResult, evidence};
use crate::Notice;
use crate::measure::Measure;
use crate::notice::first_few;
use crate::stats::ALPHA;
use crate::stats::groups::{Friedman, friedman};
use crate::stats::paired::Test;
use crate::stats::summary::{defined, least, share};

/// The learners over all histories.
#[derive(Clone, Debug, Serialize)]
pub struct Across {
    /// The learners that have a value for the measure on every history, in the order of `friedman.mean_ranks`.
    pub learners: Vec<String>,
    /// Their ranks by the plan's measure.
    pub friedman: Friedman,
    /// The best by mean rank, and those that Friedman's and Nemenyi's tests cannot tell from it.
    pub tied_for_best: Vec<String>,
    /// Minku and Yao's tables, under their protocol.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tables: Option<PaperTables>,
}

impl Across {
    pub(super) fn new(plan: &Plan, studies: &[StudyResult]) -> Option<Self> {
        let measure = plan.tuning.measure;
        let learners = names(studies)
            .filter(|name| lacking(studies, name, measure).is_empty())
            .cloned()
            .collect_vec();
        let losses = |study: &StudyResult| {
            learners
                .iter()
                .filter_map(|name| study.learner(name))
                .map(|learner| measure.loss(learner.score(measure)))
                .collect()
        };
        let friedman = friedman(&studies.iter().map(losses).collect_vec())?;
        let ranks = &friedman.mean_ranks;
        let best = ranks[least(ranks.iter().copied())?];
        let tied = |at: &usize| {
            friedman.significance.p_value >= ALPHA
                || ranks[*at] - best <= friedman.critical_difference
        };
        let tied_for_best = crate::stats::summary::order(ranks)
            .into_iter()
            .filter(tied)
            .map(|at| learners[at].clone())
            .collect();
        let tables = (plan.protocol == Protocol::MinkuYao)
            .then(|| PaperTables::new(&studies.iter().collect_vec(), plan.test));
        Some(Self {
            learners,
            friedman,
            tied_for_best,
            tables,
        })
    }
}

/// Every learner that took part in any study.
fn names(studies: &[StudyResult]) -> impl Iterator<Item = &String> {
    let scored = studies
        .iter()
        .flat_map(|study| &study.learners)
        .map(|learner| &learner.learner);
    let failed = studies
        .iter()
        .flat_map(|study| &study.failures)
        .map(|failure| &failure.learner);
    scored.chain(failed).unique()
}

/// The histories on which a learner has no value for a measure.
fn lacking<'a>(studies: &'a [StudyResult], name: &str, measure: Measure) -> Vec<&'a String> {
    let lacks = |study: &&StudyResult| {
        !study
            .learner(name)
            .is_some_and(|learner| learner.has(measure))
    };
    studies
        .iter()
        .filter(lacks)
        .map(|study| &study.history.name)
        .collect()
}

/// Says which learners the test across histories cannot include.
pub(super) fn left_out(plan: &Plan, studies: &[StudyResult]) -> Vec<Notice> {
    let measure = plan.tuning.measure;
    let notice = |name: &String| {
        let histories = lacking(studies, name, measure);
        let text = format!(
            "{name} is left out of the test across histories: it has no value for {} on {}.",
            measure.spoken(),
            first_few(&histories)
        );
        (studies.len() > 1 && !histories.is_empty())
            .then(|| Notice::warning("left_out_across", text))
    };
    names(studies).filter_map(notice).collect()
}

/// Two results on the same splits, by one measure.
#[derive(Clone, Debug, Serialize)]
pub struct Duel {
    /// The measure.
    pub measure: Measure,
    /// The first result's score, and the second's.
    pub scores: (f64, f64),
    /// The p-value of their difference, or `None` if the splits cannot test it.
    pub p_value: Option<f64>,
}

impl Duel {
    /// Tests two results against each other.
    pub fn new(
        first: &LearnerResult,
        second: &LearnerResult,
        measure: Measure,
        test: Test,
        overlap: f64,
    ) -> Self {
        let values = first.evidence(measure).zip(second.evidence(measure));
        let p_value = values
            .map(|(first, second)| evidence::p_value(test, measure, &first, &second, overlap));
        Self {
            measure,
            scores: (first.score(measure), second.score(measure)),
            p_value,
        }
    }

    /// Whether the first is better, if either is significantly so.
    pub fn first_wins(&self) -> Option<bool> {
        (self.p_value? < ALPHA)
            .then(|| self.measure.loss(self.scores.0) < self.measure.loss(self.scores.1))
    }
}

/// Learners with the number of histories in which something held, the most first.
pub(crate) type Tally = Vec<(String, usize)>;

/// Minku and Yao's section 4, for any histories.
#[derive(Clone, Debug, Serialize)]
pub struct PaperTables {
    /// Table 5: how often each learner survived.
    pub survived: Tally,
    /// Table 6(a): how often each was first or second by MMRE.
    pub top_two_by_mmre: Tally,
    /// Table 6(b): the same by PRED(25).
    pub top_two_by_pred25: Tally,
    /// The share of MMRE differences between the first and each other learner that are significant.
    pub first_differs: Option<f64>,
    /// The same between the second and each learner below it.
    pub second_differs: Option<f64>,
    /// The two learners at the top of Table 6(a).
    pub singled_out: Vec<String>,
    /// Table 7: those two on each history, by MMRE and PRED(25).
    pub duels: Vec<(String, [Duel; 2])>,
}

impl PaperTables {
    /// The tables for some studies.
    pub fn new(studies: &[&StudyResult], test: Test) -> Self {
        let tally = |of: &dyn Fn(&StudyResult) -> Vec<String>| -> Tally {
            let names = studies
                .iter()
                .flat_map(|study| of(study))
                .sorted()
                .dedup_with_count();
            names
                .map(|(times, name)| (name, times))
                .sorted_by_key(|entry| Reverse(entry.1))
                .collect()
        };
        let top_two = |measure| {
            tally(&|study| {
                study
                    .ranked_by(measure)
                    .iter()
                    .take(2)
                    .map(|l| l.learner.clone())
                    .collect()
            })
        };
        let differs = |place: usize| {
            defined(share(studies.iter().flat_map(|study| {
                let ranked = study.ranked_by(Measure::Mmre);
                let duel = |below: usize| {
                    Duel::new(
                        ranked[place],
                        ranked[below],
                        Measure::Mmre,
                        test,
                        study.overlap,
                    )
                };
                (place + 1..ranked.len())
                    .map(|below| duel(below).first_wins().is_some())
                    .collect_vec()
            })))
        };
        let top_two_by_mmre = top_two(Measure::Mmre);
        let singled_out = top_two_by_mmre
            .iter()
            .take(2)
            .map(|entry| entry.0.clone())
            .collect_vec();
        Self {
            survived: tally(&|study| study.survivors.clone()),
            top_two_by_pred25: top_two(Measure::Pred25),
            first_differs: differs(0),
            second_differs: differs(1),
            duels: if let [a, b] = &singled_out[..] {
                Self::duels(studies, a, b, test)
            } else {
                Vec::new()
            },
            top_two_by_mmre,
            singled_out,
        }
    }

    /// Table 7 for any two learners.
    pub fn duels(
        studies: &[&StudyResult],
        first: &str,
        second: &str,
        test: Test,
    ) -> Vec<(String, [Duel; 2])> {
        let duel = |study: &&StudyResult| {
            let (first, second) = (study.learner(first)?, study.learner(second)?);
            Some((
                study.title(),
                [Measure::Mmre, Measure::Pred25]
                    .map(|measure| Duel::new(first, second, measure, test, study.overlap)),
            ))
        };
        studies.iter().filter_map(duel).collect()
    }
}

/// One learner on one history, before feature selection (first) and after it (second).
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Change {
    pub history: String,
    pub learner: String,
    /// By the plan's measure.
    pub error: Duel,
    pub pred25: Duel,
}

pub(super) fn changes(plan: &Plan, before: &[StudyResult], after: &[StudyResult]) -> Vec<Change> {
    let of_history = |(before, after): (&StudyResult, &StudyResult)| {
        let change = |second: &LearnerResult| {
            let first = before.learner(&second.learner)?;
            let [error, pred25] = [plan.tuning.measure, Measure::Pred25]
                .map(|measure| Duel::new(first, second, measure, plan.test, before.overlap));
            Some(Change {
                history: before.title(),
                learner: second.learner.clone(),
                error,
                pred25,
            })
        };
        after.learners.iter().filter_map(change).collect_vec()
    };
    before.iter().zip(after).flat_map(of_history).collect()
}
