//! What holds over several histories.

use itertools::Itertools;
use serde::Serialize;

use super::{Plan, Protocol};
use crate::Notice;
use crate::measure::Measure;
use crate::notice::first_few;
use crate::papers::PaperTables;
use crate::stats::ALPHA;
use crate::stats::groups::{Friedman, friedman};
use crate::stats::summary::least;
use crate::study::Findings;

/// The learners over all histories.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Across {
    /// The learners that have a value for the measure on every history, in the order of
    /// `friedman.mean_ranks`.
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
        let tables =
            (plan.protocol == Protocol::MinkuYao).then(|| PaperTables::new(studies, plan.test));
        Some(Self {
            learners,
            friedman,
            tied_for_best,
            tables,
        })
    }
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
