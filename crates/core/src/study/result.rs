//! What a study found.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::across::{self, Across, Change};
use super::evidence::{self, ScoredSplit};
use super::ranking::{self, Pair};
use super::{Case, Outcome, Plan, Prediction, Preparation, Protocol};
use crate::analysis::{self, Analyses};
use crate::data::{HistorySummary, pick};
use crate::learner::{Fit, Setting};
use crate::learners::tree::Rule;
use crate::measure::{Measure, Scored, Yardstick, pred};
use crate::split::Split;
use crate::stats::summary::{defined, mean_of, or};
use crate::{Context, Error, FORMAT_VERSION, Notice, Result, VERSION};

/// Each measure, or `None` where it is undefined.
pub type Scores = BTreeMap<Measure, Option<f64>>;

/// One learner on one history.
#[derive(Clone, Debug, Serialize)]
pub struct LearnerResult {
    /// The learner as it was named.
    pub learner: String,
    /// Each measure, taken over each repeat's predictions and then averaged.
    #[serde(flatten)]
    pub scores: Scores,
    /// PRED at the plan's other levels, as `pred50` and so on.
    #[serde(flatten)]
    pub pred: BTreeMap<String, f64>,
    /// Its rank, from 1, which it shares only with learners that it cannot be told from. `None` if it has no value
    /// for the plan's measure.
    pub rank: Option<usize>,
    /// The setting that tuning chose most often.
    pub setting: Setting,
    /// Its predictions, split by split.
    #[serde(skip)]
    pub splits: Vec<ScoredSplit>,
}

impl LearnerResult {
    fn new(
        learner: String,
        outcomes: &[Outcome],
        case: &Case,
        yardsticks: &[Yardstick],
        plan: &Plan,
    ) -> Self {
        let score = |((split, outcome), yardstick): ((&Split, &Outcome), &Yardstick)| {
            let mut scored = yardstick.score_all(
                &pick(&case.history.data.efforts, &split.test),
                &outcome.predicted,
            );
            for (scored, (low, high)) in scored.iter_mut().zip(&outcome.ranges) {
                scored.range = plan.coverage.map(|coverage| (*low, *high, coverage));
            }
            ScoredSplit {
                repeat: split.repeat,
                rows: scored,
            }
        };
        let splits: Vec<ScoredSplit> = case
            .splits
            .iter()
            .zip(outcomes)
            .zip(yardsticks)
            .map(score)
            .collect();
        let mut repeats = BTreeMap::<usize, Vec<Scored>>::new();
        splits
            .iter()
            .for_each(|split| repeats.entry(split.repeat).or_default().extend(&split.rows));
        // A constant prediction has no correlation, which counts as none.
        let of = |measure: Measure, scored| {
            if measure == Measure::Correlation {
                or(measure.of(scored), 0.0)
            } else {
                measure.of(scored)
            }
        };
        let average = |measure| {
            (
                measure,
                defined(mean_of(repeats.values().map(|scored| of(measure, scored)))),
            )
        };
        let level = |percent: &u32| {
            (
                format!("pred{percent}"),
                mean_of(repeats.values().map(|scored| pred(scored, *percent))),
            )
        };
        let times_chosen = |setting: &&Setting| {
            outcomes
                .iter()
                .filter(|outcome| outcome.setting == **setting)
                .count()
        };
        let settings = outcomes
            .iter()
            .map(|outcome| &outcome.setting)
            .unique_by(ToString::to_string)
            .collect_vec();
        Self {
            learner,
            scores: Measure::ALL
                .iter()
                .map(|(measure, _)| average(*measure))
                .collect(),
            pred: plan
                .pred
                .iter()
                .filter(|percent| **percent != 25)
                .map(level)
                .collect(),
            rank: None,
            setting: settings
                .into_iter()
                .rev()
                .max_by_key(times_chosen)
                .cloned()
                .unwrap_or_default(),
            splits,
        }
    }

    /// A measure, or NaN where it is undefined.
    pub fn score(&self, measure: Measure) -> f64 {
        self.scores
            .get(&measure)
            .copied()
            .flatten()
            .unwrap_or(f64::NAN)
    }

    /// A measure on each split.
    pub fn by_split(&self, measure: Measure) -> Vec<f64> {
        self.splits
            .iter()
            .map(|split| measure.of(&split.rows))
            .collect()
    }

    /// Whether it has a value for a measure.
    pub fn has(&self, measure: Measure) -> bool {
        !self.score(measure).is_nan()
    }

    /// All its predictions.
    pub fn scored(&self) -> impl Iterator<Item = &Scored> {
        self.splits.iter().flat_map(|split| &split.rows)
    }

    /// What a paired test of a measure compares, if its splits can test that measure.
    pub(super) fn evidence(&self, measure: Measure) -> Option<Vec<f64>> {
        evidence::of(&self.splits, measure)
    }
}

/// A learner that could not be scored, because some of its fits failed.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Failure {
    pub learner: String,
    pub splits: usize,
    pub reason: String,
}

/// All learners on one history.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct StudyResult {
    pub history: HistorySummary,
    /// Whether this is the rerun after feature selection.
    pub after_selection: bool,
    /// The splits, in words.
    pub validation: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preparation: Option<Preparation>,
    /// In the order in which they were named.
    pub learners: Vec<LearnerResult>,
    pub failures: Vec<Failure>,
    /// Whether its splits can test the plan's measure. If not, there are no pairs, and all ranks are 1.
    pub tested: bool,
    pub pairs: Vec<Pair>,
    /// The learners of rank 1, the best first; under Minku and Yao's protocol, Algorithm 1's survivors.
    pub survivors: Vec<String>,
    pub recommended: String,
    /// The tree that `rt` grows on the whole history, if it took part.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub analyses: Option<Analyses>,
    pub notices: Vec<Notice>,
    /// For each split: its repeat, its fold, and its test rows' places in the file.
    #[serde(skip)]
    test_rows: Vec<(usize, usize, Vec<usize>)>,
    /// Test rows over training rows.
    #[serde(skip)]
    pub overlap: f64,
}

impl StudyResult {
    pub(super) fn new(
        plan: &Plan,
        case: &Case,
        outcomes: &[Vec<Fit<Outcome>>],
        cx: &Context,
    ) -> Result<Self> {
        let (history, data) = (&case.history, &case.history.data);
        let yardstick =
            |split: &Split| Yardstick::new(&pick(&data.efforts, &split.train(data.len())));
        let yardsticks: Vec<Yardstick> = case.splits.iter().map(yardstick).collect();
        let (mut learners, mut failures, mut runs) = (Vec::new(), Vec::new(), Vec::new());
        for (at, fits) in outcomes.iter().enumerate() {
            let learner = plan.learners[at].to_string();
            match fits.iter().cloned().collect::<Fit<Vec<Outcome>>>() {
                Ok(outcomes) => {
                    learners.push(LearnerResult::new(
                        learner.clone(),
                        &outcomes,
                        case,
                        &yardsticks,
                        plan,
                    ));
                    runs.push(analysis::Run {
                        learner,
                        spec: case.spec(plan, at),
                        settings: outcomes.into_iter().map(|o| Ok(o.setting)).collect(),
                    });
                }
                Err(reason) => failures.push(Failure {
                    learner,
                    splits: fits.iter().filter(|fit| fit.is_err()).count(),
                    reason,
                }),
            }
        }
        learners.extend(case.outside.iter().map(|(name, outcomes)| {
            LearnerResult::new(name.clone(), outcomes, case, &yardsticks, plan)
        }));
        if learners.is_empty() {
            let none = Error::usage(
                format!("there is no learner to compare on {}", history.name),
                "name some with --learners",
            );
            return Err(failures.pop().map_or(
                none,
                |Failure {
                     learner, reason, ..
                 }| Error::Fit { learner, reason },
            ));
        }

        let mut notices = history.notices.clone();
        if plan.protocol == Protocol::MinkuYao {
            let text = "Minku and Yao's protocol cleans the data and tunes on all rows, test rows included, so these errors are optimistic.";
            notices.push(Notice::warning("optimistic", text));
        }
        notices.extend(failures.iter().map(|Failure { learner, splits, reason }| {
            Notice::warning(
                "learner_failed",
                format!(
                    "{learner} is left out: it failed on {splits} of {} splits, because {reason}.",
                    case.splits.len()
                ),
            )
        }));
        let ranking = ranking::rank(&mut learners, plan, case);
        notices.extend(ranking.notices);
        let recommended = ranking.survivors.first().cloned().ok_or_else(|| {
            let problem = format!(
                "no learner has a value for {} on {}",
                plan.tuning.measure.spoken(),
                history.name
            );
            Error::input(problem, "choose another --measure")
        })?;
        let tree = runs
            .iter()
            .position(|run| run.spec.name() == "rt")
            .map(|at| (&runs[at].spec, &learners[at].setting));
        Ok(Self {
            history: history.summary(),
            after_selection: case.selected,
            validation: case.validation.clone(),
            preparation: case.preparation.clone(),
            rules: tree
                .map(|(spec, setting)| analysis::rules(data, spec, setting, plan.seed, cx))
                .transpose()?
                .unwrap_or_default(),
            analyses: (plan.analyses && !case.selected)
                .then(|| analysis::run(plan, case, &runs, cx))
                .transpose()?,
            recommended,
            survivors: ranking.survivors,
            pairs: ranking.pairs,
            learners,
            failures,
            notices,
            tested: ranking.tested,
            test_rows: case
                .splits
                .iter()
                .map(|split| (split.repeat, split.fold, pick(&history.rows, &split.test)))
                .collect(),
            overlap: case.overlap(),
        })
    }

    /// The history's name, marked if this is a rerun.
    pub fn title(&self) -> String {
        format!(
            "{}{}",
            self.history.name,
            if self.after_selection {
                " after selection"
            } else {
                ""
            }
        )
    }

    /// One learner's result.
    pub fn learner(&self, name: &str) -> Option<&LearnerResult> {
        self.learners.iter().find(|learner| learner.learner == name)
    }

    /// The learners that have a value for a measure, from best to worst. Ties keep their order.
    pub fn ranked_by(&self, measure: Measure) -> Vec<&LearnerResult> {
        ranking::best_first(&self.learners, measure)
    }
}

/// Everything that `compare` answers.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Comparison {
    pub format_version: u32,
    pub version: &'static str,
    pub plan: Plan,
    /// How `rank` is decided.
    pub rank_method: &'static str,
    pub studies: Vec<StudyResult>,
    /// What holds over several histories.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub across: Option<Across>,
    /// What feature selection changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub selection: Vec<Change>,
    /// What concerns several histories. Each study has its own notices too.
    pub notices: Vec<Notice>,
}

impl Comparison {
    pub(super) fn new(plan: &Plan, studies: Vec<StudyResult>) -> Self {
        let (before, after) =
            studies.split_at(studies.partition_point(|study| !study.after_selection));
        Self {
            format_version: FORMAT_VERSION,
            version: VERSION,
            plan: plan.clone(),
            rank_method: ranking::RANK_METHOD,
            across: Across::new(plan, before),
            selection: across::changes(plan, before, after),
            notices: across::left_out(plan, before),
            studies,
        }
    }

    /// Every held-out prediction.
    pub fn predictions(&self) -> impl Iterator<Item = Prediction> {
        self.studies.iter().flat_map(|study| {
            study.learners.iter().flat_map(move |learner| {
                study.test_rows.iter().zip(&learner.splits).flat_map(
                    move |((repeat, fold, rows), split)| {
                        rows.iter()
                            .zip(&split.rows)
                            .map(move |(&row, scored)| Prediction {
                                history: study.title(),
                                learner: learner.learner.clone(),
                                repeat: *repeat,
                                fold: *fold,
                                row,
                                actual: Some(scored.actual),
                                predicted: scored.predicted,
                            })
                    },
                )
            })
        })
    }
}
