//! What one study found.

use serde::Serialize;

use super::ranking::{self, Pair};
use super::{
    Contrast, LearnerResult, Levels, Outcome, Prediction, Quantile, Showing, Study, UnitResult,
    contrast,
};
use crate::data::{HistorySummary, pick};
use crate::learners::Fit;
use crate::measure::{Measure, Yardstick};
use crate::split::Split;
use crate::{Change, Detailed};
use crate::{Error, Notice, Result};

/// An entrant that could not be scored, because some of its fits failed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Failure {
    /// Its name.
    pub learner: String,
    /// On how many splits it failed.
    pub splits: usize,
    /// Why it failed on the first of them.
    pub reason: String,
}

impl Failure {
    fn notice(&self, of_splits: usize) -> Notice {
        let Self {
            learner,
            splits,
            reason,
        } = self;
        let text = format!(
            "{learner} is left out: it failed on {splits} of {of_splits} splits, because {reason}."
        );
        Notice::warning("learner_failed", text)
    }
}

/// All entrants on one history.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Findings {
    /// What the study is called.
    #[serde(skip)]
    pub title: String,
    /// Its history.
    pub history: HistorySummary,
    /// The splits, in words.
    pub validation: String,
    /// In the order in which they entered.
    pub learners: Vec<LearnerResult>,
    /// Those that could not be scored.
    pub failures: Vec<Failure>,
    /// Whether the splits can test the measure. If not, there are no pairs, and all ranks are 1.
    pub tested: bool,
    /// The test of each two that are ranked.
    pub pairs: Vec<Pair>,
    /// The user's own method against each of the others, if one was named and could be tested.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub against_baselines: Vec<Contrast>,
    /// Those of rank 1, the best first, unless a protocol has a rule of its own.
    pub survivors: Vec<String>,
    /// The first of those.
    pub recommended: String,
    /// What a reader should know.
    pub notices: Vec<Notice>,
    /// The splits, with each test row as its place in the file.
    #[serde(skip)]
    test_rows: Vec<Split>,
    /// Test rows over training rows.
    #[serde(skip)]
    pub overlap: f64,
    /// The mean size of the training sets.
    #[serde(skip)]
    pub training_rows: f64,
    #[serde(skip)]
    levels: Levels,
}

/// Each entrant's scores, or why it has none.
fn score(study: &Study, outcomes: Vec<UnitResult>) -> (Vec<LearnerResult>, Vec<Failure>) {
    let data = &study.history.data;
    let yardstick = |split: &Split| Yardstick::new(&pick(&data.efforts, &split.train(data.len())));
    let yardsticks: Vec<Yardstick> = study.splits.iter().map(yardstick).collect();
    let mut learners = Vec::new();
    let mut failures = Vec::new();
    for (entrant, fits) in study.entrants.iter().zip(outcomes) {
        let learner = entrant.name.clone();
        let splits = fits.iter().filter(|fit| fit.is_err()).count();
        match fits.into_iter().collect::<Fit<Vec<Outcome>>>() {
            Ok(outcomes) => learners.push(LearnerResult {
                sampled_rows: entrant.sample,
                ..LearnerResult::new(learner, study, outcomes, &yardsticks)
            }),
            Err(reason) => failures.push(Failure {
                learner,
                splits,
                reason,
            }),
        }
    }
    (learners, failures)
}

/// Why a study has no entrant to recommend.
fn nothing_to_rank(study: &Study, learners: &[LearnerResult], failures: &[Failure]) -> Error {
    let history = &study.history.name;
    match (learners, failures.last().cloned()) {
        (
            [],
            Some(Failure {
                learner, reason, ..
            }),
        ) => Error::fit(&learner, &reason),
        ([], None) => Error::usage(
            format!("there is no learner to compare on {history}"),
            "name some",
        )
        .remedied_by([Change::choose("learners")]),
        _ => {
            let measure = study.rules.tuning.measure.spoken();
            Error::input(
                format!("no learner has a value for {measure} on {history}"),
                "choose another measure",
            )
            .remedied_by([Change::choose("measure")])
        }
    }
}

/// For an outside method whose quantiles are not all that the study scores.
fn few_levels_notice(learner: &LearnerResult, study: &Study) -> Option<Notice> {
    let given = Vec::from_iter(learner.calibration.iter().map(|held| held.level));
    let wanted = study.rules.levels.len();
    let text = format!(
        "{} has no CRPS, since it gives quantiles at {} of the study's {wanted} levels. Score all learners at the levels that it gives.",
        learner.learner,
        given.len()
    );
    (1..wanted)
        .contains(&given.len())
        .then(|| Notice::note("few_quantiles", text).remedied_by([Change::set("quantiles", given)]))
}

impl Findings {
    /// `outcomes` are each entrant's, on every split.
    pub(super) fn new(study: &Study, outcomes: Vec<UnitResult>) -> Result<Self> {
        let history = &study.history;
        let (mut learners, failures) = score(study, outcomes);
        let ranking = ranking::rank(&mut learners, study);
        let recommended = ranking
            .survivors
            .first()
            .cloned()
            .ok_or_else(|| nothing_to_rank(study, &learners, &failures))?;
        let failed = failures
            .iter()
            .map(|failure| failure.notice(study.splits.len()));
        let in_file = |split: &Split| Split {
            test: split
                .test
                .iter()
                .map(|&row| history.items[row].row)
                .collect(),
            train: None,
            ..*split
        };
        Ok(Self {
            title: study.title.clone(),
            history: history.summary(),
            validation: study.validation.clone(),
            notices: history
                .notices
                .iter()
                .cloned()
                .chain(failed)
                .chain(
                    learners
                        .iter()
                        .filter_map(|learner| few_levels_notice(learner, study)),
                )
                .chain(ranking.notices)
                .collect(),
            learners,
            failures,
            tested: ranking.tested,
            against_baselines: study
                .mine
                .iter()
                .flat_map(|mine| contrast::against_baselines(mine, &ranking.pairs))
                .collect(),
            pairs: ranking.pairs,
            survivors: ranking.survivors,
            recommended,
            test_rows: study.splits.iter().map(in_file).collect(),
            overlap: study.overlap(),
            training_rows: study.training_rows(),
            levels: study.rules.levels.clone(),
        })
    }

    /// One entrant's result.
    pub fn learner(&self, name: &str) -> Option<&LearnerResult> {
        self.learners.iter().find(|learner| learner.learner == name)
    }

    /// The entrants that have a value for a measure, from best to worst. Ties keep their order.
    pub fn ranked_by(&self, measure: Measure) -> Vec<&LearnerResult> {
        ranking::best_first(&self.learners, measure)
    }

    /// How one entrant did against another, among the tests of all pairs.
    pub fn showing(&self, first: &str, second: &str) -> Showing {
        let is_theirs = |pair: &&Pair| {
            [[first, second], [second, first]].contains(&[&pair.better, &pair.worse])
        };
        let pair = self.pairs.iter().find(is_theirs);
        pair.map_or(Showing::Tie, |pair| {
            Showing::of(pair.better == first, pair.p_holm)
        })
    }

    /// The user's own method against one baseline.
    pub fn contrast(&self, baseline: &str) -> Option<&Contrast> {
        self.against_baselines
            .iter()
            .find(|contrast| contrast.baseline == baseline)
    }

    /// Every held-out prediction.
    pub fn predictions(&self) -> impl Iterator<Item = Prediction> {
        self.learners
            .iter()
            .flat_map(|learner| self.predictions_of(learner))
    }

    fn predictions_of(&self, learner: &LearnerResult) -> impl Iterator<Item = Prediction> {
        let places = self
            .test_rows
            .iter()
            .flat_map(|split| split.test.iter().map(move |&row| (split, row)));
        let mut quantiles = self.levels.rows(&learner.quantiles);
        places
            .zip(learner.scored())
            .map(move |((split, row), scored)| Prediction {
                history: self.title.clone(),
                learner: learner.learner.clone(),
                repeat: split.repeat,
                fold: split.fold,
                row,
                actual: Some(scored.actual),
                predicted: scored.predicted,
                quantiles: self.labelled(quantiles.next().unwrap_or_default()),
            })
    }

    fn labelled(&self, efforts: &[f32]) -> Vec<Quantile> {
        let given = self
            .levels
            .iter()
            .zip(efforts)
            .filter(|(_, effort)| !effort.is_nan());
        given
            .map(|(&level, &effort)| Quantile {
                level,
                effort: effort.into(),
            })
            .collect()
    }
}
