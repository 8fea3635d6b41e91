//! Minku and Yao's tables over any histories, and what feature selection changed.

use crate::measure::Measure;
use crate::stats::paired::Test;
use crate::stats::summary::{defined, share};
use crate::study::{Duel, Findings, LearnerResult, Rules};
use itertools::Itertools;
use serde::Serialize;
use std::cmp::Reverse;

/// Learners with the number of histories in which something held, the most first.
pub(crate) type Tally = Vec<(String, usize)>;

/// Minku and Yao's section 4, for any histories.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PaperTables {
    /// Table 5: how often each learner survived.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<(String, usize)>))]
    pub survived: Tally,
    /// Table 6(a): how often each was first or second by MMRE.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<(String, usize)>))]
    pub top_two_by_mmre: Tally,
    /// Table 6(b): the same by PRED(25).
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<(String, usize)>))]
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
    pub fn new(studies: &[&Findings], test: Test) -> Self {
        let tally = |of: &dyn Fn(&Findings) -> Vec<String>| -> Tally {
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
        studies: &[&Findings],
        first: &str,
        second: &str,
        test: Test,
    ) -> Vec<(String, [Duel; 2])> {
        let duel = |study: &&Findings| {
            let first = study.learner(first)?;
            let second = study.learner(second)?;
            Some((
                study.title.clone(),
                [Measure::Mmre, Measure::Pred25]
                    .map(|measure| Duel::new(first, second, measure, test, study.overlap)),
            ))
        };
        studies.iter().filter_map(duel).collect()
    }
}

/// One learner on one history, before feature selection (first) and after it (second).
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct SelectionEffect {
    pub history: String,
    pub learner: String,
    /// By the plan's measure.
    pub error: Duel,
    pub pred25: Duel,
}

/// Each learner on each history, before feature selection and after it.
pub(crate) fn changes(
    rules: &Rules,
    before: &[&Findings],
    after: &[&Findings],
) -> Vec<SelectionEffect> {
    let of_history = |(before, after): (&Findings, &Findings)| {
        let change = |second: &LearnerResult| {
            let first = before.learner(&second.learner)?;
            let [error, pred25] = [rules.tuning.measure, Measure::Pred25]
                .map(|measure| Duel::new(first, second, measure, rules.test, before.overlap));
            Some(SelectionEffect {
                history: before.title.clone(),
                learner: second.learner.clone(),
                error,
                pred25,
            })
        };
        after.learners.iter().filter_map(change).collect_vec()
    };
    before
        .iter()
        .copied()
        .zip(after.iter().copied())
        .flat_map(of_history)
        .collect()
}
