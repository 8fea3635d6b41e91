//! What one study found.

use serde::Serialize;

use super::ranking::{self, Pair};
use super::{LearnerResult, Outcome, Prediction, Study, UnitResult};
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
            Ok(outcomes) => {
                learners.push(LearnerResult::new(learner, study, outcomes, &yardsticks))
            }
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
                .chain(ranking.notices)
                .collect(),
            learners,
            failures,
            tested: ranking.tested,
            pairs: ranking.pairs,
            survivors: ranking.survivors,
            recommended,
            test_rows: study.splits.iter().map(in_file).collect(),
            overlap: study.overlap(),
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

    /// Every held-out prediction.
    pub fn predictions(&self) -> impl Iterator<Item = Prediction> {
        self.learners
            .iter()
            .flat_map(|learner| self.predictions_of(learner))
    }

    fn predictions_of(&self, learner: &LearnerResult) -> impl Iterator<Item = Prediction> {
        self.test_rows
            .iter()
            .zip(&learner.splits)
            .flat_map(move |(split, scored)| {
                split
                    .test
                    .iter()
                    .zip(&scored.rows)
                    .map(move |(&row, scored)| Prediction {
                        history: self.title.clone(),
                        learner: learner.learner.clone(),
                        repeat: split.repeat,
                        fold: split.fold,
                        row,
                        actual: Some(scored.actual),
                        predicted: scored.predicted,
                    })
            })
    }
}
