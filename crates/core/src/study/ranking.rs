//! Which learners differ on one history, and which to use.

use itertools::Itertools;
use serde::Serialize;

use super::{LearnerResult, Rules, Study, evidence};
use crate::Notice;
use crate::measure::Measure;
use crate::notice::first_few;
use crate::stats::interval::Interval;
use crate::stats::summary::{mean, sorted};
use crate::stats::{ALPHA, paired};
use crate::{Change, Detailed};

/// How `rank` is decided, for a report.
pub(crate) const RANK_METHOD: &str = "A learner has rank 1 if no other beats it with a Holm-adjusted p under 0.05, and \
    otherwise the rank after that of the lowest that does. So no two learners of one rank differ significantly";

/// Two learners, tested against each other on the study's measure.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Pair {
    /// The one with the better score.
    pub better: String,
    /// The other.
    pub worse: String,
    /// The better one's score less the other's.
    pub difference: f64,
    /// Of that difference, taken alone.
    pub interval: Interval,
    /// The test's own p-value.
    pub p_value: f64,
    /// The same after Holm's adjustment for all pairs.
    pub p_holm: f64,
    /// The chance that a prediction of the better one misses by less than one of the other's. It is
    /// of single predictions, so the size of a split does not move it.
    pub a12: f64,
}

impl Pair {
    /// Whether the better one is significantly so.
    pub fn differs(&self) -> bool {
        self.p_holm < ALPHA
    }
}

pub(super) struct Ranking {
    pub(super) pairs: Vec<Pair>,
    /// The recommended one first. It is empty if no learner has a value for the measure.
    pub(super) survivors: Vec<String>,
    /// Whether the splits can test the measure.
    pub(super) tested: bool,
    pub(super) notices: Vec<Notice>,
}

/// The learners that have a value for a measure, from best to worst. Ties keep their order. One that
/// learnt from a sample only is no match for the others, and is left out.
pub(super) fn best_first(learners: &[LearnerResult], measure: Measure) -> Vec<&LearnerResult> {
    let loss = |learner: &LearnerResult| measure.loss(learner.score(measure));
    learners
        .iter()
        .filter(|learner| learner.has(measure) && learner.sampled_rows.is_none())
        .sorted_by(|a, b| loss(a).total_cmp(&loss(b)))
        .collect()
}

/// Tests every pair, and sets the rank of each learner that has a value for the measure.
pub(super) fn rank(learners: &mut [LearnerResult], study: &Study) -> Ranking {
    let measure = study.rules.tuning.measure;
    let ranked = best_first(learners, measure);
    let pairs = test_pairs(&ranked, &study.rules, study.overlap());
    let mut notices = Vec::from_iter(unranked_notice(learners, measure));
    notices.extend(pairs.is_none().then(|| untested_notice(study, measure)));
    let tested = pairs.is_some();
    let pairs = pairs.unwrap_or_default();

    let names = ranked
        .iter()
        .map(|learner| learner.learner.clone())
        .collect_vec();
    let ranks = ranks(&names, &pairs);
    let first = names.iter().zip(&ranks).filter(|(_, rank)| **rank == 1);
    let survivors = first.map(|(name, _)| name.clone()).collect();
    for learner in learners {
        learner.rank = names
            .iter()
            .position(|name| *name == learner.learner)
            .map(|at| ranks[at]);
    }
    Ranking {
        pairs,
        survivors,
        tested,
        notices,
    }
}

/// `None` if the splits cannot test the study's measure.
fn test_pairs(ranked: &[&LearnerResult], rules: &Rules, overlap: f64) -> Option<Vec<Pair>> {
    let measure = rules.tuning.measure;
    let losses = |learner: &&LearnerResult| {
        Some(
            learner
                .evidence(measure)?
                .into_iter()
                .map(|value| measure.loss(value))
                .collect_vec(),
        )
    };
    let losses: Vec<Vec<f64>> = ranked.iter().map(losses).collect::<Option<_>>()?;
    let misses = |learner: &&LearnerResult| {
        sorted(
            learner
                .scored()
                .map(|scored| measure.miss(scored))
                .collect(),
        )
    };
    let misses = ranked.iter().map(misses).collect_vec();
    let pair = |(better, worse): (usize, usize)| {
        let differences = losses[better]
            .iter()
            .zip(&losses[worse])
            .map(|(better, worse)| better - worse)
            .collect_vec();
        let difference = ranked[better].score(measure) - ranked[worse].score(measure);
        // Splits of unequal size can lean one way and the scores the other. That is no evidence for
        // the better score.
        let agrees = mean(&losses[better]) <= mean(&losses[worse]);
        let p_value = if agrees {
            evidence::p_value(
                rules.test,
                measure,
                &losses[better],
                &losses[worse],
                overlap,
            )
        } else {
            1.0
        };
        Pair {
            better: ranked[better].learner.clone(),
            worse: ranked[worse].learner.clone(),
            p_value,
            p_holm: p_value,
            difference,
            interval: Interval::around(
                difference,
                evidence::margin(measure, &differences, overlap),
            ),
            a12: paired::a12(&misses[worse], &misses[better]),
        }
    };
    let mut pairs = (0..ranked.len())
        .tuple_combinations()
        .map(pair)
        .collect_vec();
    let adjusted = paired::holm(&pairs.iter().map(|pair| pair.p_value).collect_vec());
    pairs
        .iter_mut()
        .zip(adjusted)
        .for_each(|(pair, p_holm)| pair.p_holm = p_holm);
    Some(pairs)
}

/// The ranks of learners that are in order of merit, as [`RANK_METHOD`] says.
fn ranks(names: &[String], pairs: &[Pair]) -> Vec<usize> {
    let mut ranks: Vec<usize> = Vec::new();
    for name in names {
        let beats = |other: &String| {
            pairs
                .iter()
                .any(|pair| pair.differs() && pair.better == *other && pair.worse == *name)
        };
        let lowest = names
            .iter()
            .zip(&ranks)
            .filter(|(other, _)| beats(other))
            .map(|(_, rank)| *rank)
            .max();
        ranks.push(lowest.unwrap_or(0) + 1);
    }
    ranks
}

fn unranked_notice(learners: &[LearnerResult], measure: Measure) -> Option<Notice> {
    let names = learners
        .iter()
        .filter(|learner| !learner.has(measure))
        .map(|learner| &learner.learner)
        .collect_vec();
    let why = match measure {
        Measure::Crps => "it needs a quantile at each of the study's levels",
        _ if measure.needs_ranges() => "it needs ranges",
        _ => "it is not defined for these predictions",
    };
    let text = format!(
        "Not ranked by {}, because {why}: {}.",
        measure.spoken(),
        first_few(&names)
    );
    (!names.is_empty()).then(|| Notice::warning("not_ranked", text))
}

fn untested_notice(study: &Study, measure: Measure) -> Notice {
    if study.splits.len() < 2 {
        return Notice::note(
            "one_split",
            "With a single split no difference can be tested, so all learners share a rank.",
        );
    }
    let text = format!(
        "Differences in {} cannot be tested on test sets this small, so all learners share a rank. Choose a \
         validation with five or more projects in each, or another measure.",
        measure.spoken()
    );
    Notice::warning("not_testable", text)
        .remedied_by([Change::choose("validation"), Change::choose("measure")])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_learner_ranks_below_all_that_beat_it() {
        let names = ["a", "b", "c", "d", "e"].map(String::from);
        let beats = |better: &str, worse: &str| Pair {
            better: better.into(),
            worse: worse.into(),
            p_value: 0.0,
            p_holm: 0.015,
            a12: 0.51,
            difference: -1.0,
            interval: Interval::around(-1.0, 0.5),
        };
        // Nothing beats the erratic d, though it scores worse than c.
        assert_eq!(
            ranks(&names, &[beats("b", "c"), beats("a", "e"), beats("c", "e")]),
            [1, 1, 2, 1, 3]
        );
    }
}
