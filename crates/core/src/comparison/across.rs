//! What holds over several histories.

use itertools::Itertools;
use serde::Serialize;

use super::{Matchup, Plan, Protocol, matchup};
use crate::Notice;
use crate::measure::Measure;
use crate::notice::first_few;
use crate::papers::PaperTables;
use crate::stats::groups::{Friedman, friedman};
use crate::stats::summary::order;
use crate::study::{Findings, Showing};

/// The learners over all histories.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Across {
    /// The learners that have a value for the measure on every history, in the order of
    /// `friedman.mean_ranks`.
    pub learners: Vec<String>,
    /// Their ranks by the plan's measure.
    pub friedman: Friedman,
    /// Each two of them, the one with the better mean rank first.
    pub pairs: Vec<Matchup>,
    /// The user's own method against each of the others, if one was named and is among them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub against_baselines: Vec<Matchup>,
    /// Groups that the test cannot tell apart: the own method and its ties if there is one, and
    /// otherwise any in which no two differ. They are the bars of a critical-difference diagram.
    pub tied: Vec<Vec<String>>,
    /// The best by mean rank, and those that it is not significantly better than among all pairs.
    pub tied_for_best: Vec<String>,
    /// Minku and Yao's tables, under their protocol.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tables: Option<PaperTables>,
}

impl Across {
    pub(super) fn new(plan: &Plan, studies: &[&Findings]) -> Option<Self> {
        let measure = plan.tuning.measure;
        let learners = names(studies)
            .filter(|name| lacking(studies, name, measure).is_empty())
            .cloned()
            .collect_vec();
        let losses = |study: &&Findings| {
            learners
                .iter()
                .filter_map(|name| study.learner(name))
                .map(|learner| measure.loss(learner.score(measure)))
                .collect()
        };
        let friedman = friedman(&studies.iter().map(losses).collect_vec())?;
        let best_first = order(&friedman.mean_ranks)
            .into_iter()
            .map(|at| learners[at].as_str())
            .collect_vec();
        let all_pairs = best_first
            .iter()
            .copied()
            .array_combinations()
            .collect_vec();
        let pairs = matchup::family(&all_pairs, studies, plan, |study, [first, second]| {
            study.showing(first, second)
        });
        let mine = plan
            .mine
            .as_deref()
            .filter(|mine| best_first.contains(mine));
        let against_baselines = mine
            .map(|mine| against_baselines(mine, &best_first, studies, plan))
            .unwrap_or_default();
        let tied = match mine {
            Some(mine) => Vec::from_iter(
                Some(and_those(mine, &against_baselines, &[Showing::Tie]))
                    .filter(|group| group.len() > 1),
            ),
            None => matchup::tied_groups(&best_first, &pairs),
        };
        let tied_for_best = and_those(best_first[0], &pairs, &[Showing::Tie, Showing::Loss]);
        let tables =
            (plan.protocol == Protocol::MinkuYao).then(|| PaperTables::new(studies, plan.test));
        Some(Self {
            learners,
            friedman,
            pairs,
            against_baselines,
            tied,
            tied_for_best,
            tables,
        })
    }

    /// The tests that the design calls for.
    pub fn matchups(&self) -> &[Matchup] {
        if self.against_baselines.is_empty() {
            &self.pairs
        } else {
            &self.against_baselines
        }
    }
}

fn against_baselines(
    mine: &str,
    learners: &[&str],
    studies: &[&Findings],
    plan: &Plan,
) -> Vec<Matchup> {
    let pairs = learners
        .iter()
        .filter(|other| **other != mine)
        .map(|other| [mine, other])
        .collect_vec();
    let showing = |study: &Findings, [_, baseline]: [&str; 2]| {
        study
            .contrast(baseline)
            .map_or(Showing::Tie, |contrast| contrast.showing)
    };
    matchup::family(&pairs, studies, plan, showing)
}

/// A learner, and those against which it has one of some showings.
fn and_those(learner: &str, matchups: &[Matchup], showings: &[Showing]) -> Vec<String> {
    let own = matchups
        .iter()
        .filter(|matchup| matchup.first == learner && showings.contains(&matchup.showing));
    [learner.into()]
        .into_iter()
        .chain(own.map(|matchup| matchup.second.clone()))
        .collect()
}

/// Every learner that took part in any study.
fn names<'a>(studies: &[&'a Findings]) -> impl Iterator<Item = &'a String> {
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
fn lacking<'a>(studies: &'a [&Findings], name: &str, measure: Measure) -> Vec<&'a String> {
    let lacks = |study: &&&Findings| {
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
pub(super) fn left_out(plan: &Plan, studies: &[&Findings]) -> Vec<Notice> {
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
