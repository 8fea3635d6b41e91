//! A researcher's side of the product: several learners on the same splits of one or more histories.
//!
//! A study is a list of independent, seeded [`Unit`]s. They can run here, or be saved, resumed or sent to other
//! machines; [`Study::finish`] gives the same bytes however they ran.

mod across;
mod allowed;
mod case;
mod evidence;
mod outside;
mod plan;
mod ranking;
mod result;
pub mod survivors;

use std::ops::Range;

pub use across::{Across, Change, Duel, PaperTables};
pub use case::{Case, Preparation};
pub use evidence::ScoredSplit;
use itertools::Itertools;
pub use outside::Prediction;
pub use plan::{Plan, Protocol};
pub use ranking::Pair;
pub use result::{Comparison, Failure, LearnerResult, Scores, StudyResult};
use serde::{Deserialize, Serialize};

use crate::fitting::{Fitted, Train, Trial, calibrate_all, fit_all, fit_with, try_settings};
use crate::learner::{Fit, Setting};
use crate::split::Resampling;
use crate::stats::summary::{least, mean};
use crate::{Context, Error, Result, Spec, VERSION, sha256};

/// A unit holds at most this many splits, and about this many training rows.
const UNIT: (usize, usize) = (10, 20_000);

/// Raised whenever a learner's results change, so that a study never resumes across that.
const METHODS: u32 = 2;

/// What a learner made of one split.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// The setting that it was fitted with.
    pub setting: Setting,
    /// One prediction per test row.
    pub predicted: Vec<f64>,
    /// One range per test row, or none at all.
    pub ranges: Vec<(f64, f64)>,
}

/// One outcome for each of a unit's splits.
pub type UnitResult = Vec<Fit<Outcome>>;

/// One learner on some splits of one history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    case: usize,
    learner: usize,
    splits: Range<usize>,
}

/// A unit that can run anywhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    version: String,
    study: Study,
    unit: Unit,
}

impl Task {
    /// Runs it.
    ///
    /// # Errors
    /// If cancelled, or if it was made by another release, whose numbers might differ.
    pub fn run(&self, cx: &Context) -> Result<UnitResult> {
        if self.version != VERSION {
            let problem = format!(
                "this study is from effortcast {}, but a worker has {VERSION}",
                self.version
            );
            return Err(Error::usage(problem, "install the same version everywhere"));
        }
        self.study.run_unit(&self.unit, cx)
    }
}

/// A plan, and the histories to run it on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Study {
    plan: Plan,
    cases: Vec<Case>,
}

impl Study {
    /// A study of some cases. If the plan asks, each is run again after feature selection.
    ///
    /// # Errors
    /// If there is no history, or a learner or a history is named twice.
    pub fn new(plan: Plan, mut cases: Vec<Case>) -> Result<Self> {
        if cases.is_empty() {
            return Err(Error::usage(
                "there is no history to compare on",
                "name at least one file",
            ));
        }
        let names = plan
            .learners
            .iter()
            .map(Spec::to_string)
            .duplicates()
            .chain(
                cases
                    .iter()
                    .map(|case| case.history.name.clone())
                    .duplicates(),
            );
        if let Some(twice) = names.into_iter().next() {
            return Err(Error::usage(
                format!("\"{twice}\" is named twice"),
                "drop or rename one",
            ));
        }
        if plan.rerun_selected {
            cases.extend(
                cases
                    .iter()
                    .map(|case| case.after_selection(plan.protocol))
                    .collect::<Vec<_>>(),
            );
        }
        Ok(Self { plan, cases })
    }

    /// Lets other tools' predictions join the comparison. They get the same floor as any other.
    ///
    /// # Errors
    /// Unless each new learner has exactly one finite prediction for every test row of every split of a history.
    pub fn add_outside(&mut self, predictions: &[Prediction]) -> Result<()> {
        let mut cases = self
            .cases
            .iter_mut()
            .filter(|case| !case.selected)
            .collect_vec();
        let only = cases.len() == 1;
        let belongs = |prediction: &Prediction, case: &Case| {
            prediction.history == case.history.name || (only && prediction.history.is_empty())
        };
        if let Some(stray) = predictions
            .iter()
            .find(|prediction| !cases.iter().any(|case| belongs(prediction, case)))
        {
            let known = cases.iter().map(|case| &case.history.name).join(", ");
            return Err(Error::input(
                format!(
                    "{} has predictions for the unknown history \"{}\"",
                    stray.learner, stray.history
                ),
                format!("fill its history column with {known}"),
            ));
        }
        cases.iter_mut().try_for_each(|case| {
            case.add_outside(
                &predictions
                    .iter()
                    .filter(|p| belongs(p, case))
                    .collect_vec(),
                &self.plan,
            )
        })
    }

    /// The histories, with their splits.
    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| !case.selected)
    }

    /// Its units of work.
    pub fn units(&self) -> Vec<Unit> {
        let mut units = Vec::new();
        for (
            case,
            Case {
                history, splits, ..
            },
        ) in self.cases.iter().enumerate()
        {
            // The first paper's protocol tunes once for all splits.
            let each = if self.plan.protocol == Protocol::MinkuYao {
                splits.len()
            } else {
                (UNIT.1 / history.data.len()).clamp(1, UNIT.0)
            };
            for learner in 0..self.plan.learners.len() {
                let starts = (0..splits.len()).step_by(each);
                units.extend(starts.map(|start| Unit {
                    case,
                    learner,
                    splits: start..splits.len().min(start + each),
                }));
            }
        }
        units
    }

    /// Identifies the work: two studies with one fingerprint have the same units with the same results.
    pub fn fingerprint(&self) -> String {
        let cases: Vec<_> = self
            .cases
            .iter()
            .map(|case| {
                (
                    &case.history.data,
                    &case.splits,
                    &case.allowed,
                    case.selected,
                )
            })
            .collect();
        sha256(
            serde_json::to_vec(&(VERSION, METHODS, &self.plan, cases))
                .expect("a study is plain data"),
        )
    }

    /// One unit with only what it needs of the study, to send to another process.
    pub fn task(&self, unit: &Unit) -> Task {
        let case = &self.cases[unit.case];
        let allowed = case.allowed.of_splits(unit.splits.clone());
        let case = Case {
            splits: case.splits[unit.splits.clone()].to_vec(),
            allowed,
            outside: Vec::new(),
            ..case.clone()
        };
        let unit = Unit {
            case: 0,
            learner: unit.learner,
            splits: 0..unit.splits.len(),
        };
        Task {
            version: VERSION.into(),
            study: Self {
                plan: self.plan.clone(),
                cases: vec![case],
            },
            unit,
        }
    }

    /// Runs one unit.
    ///
    /// # Errors
    /// Only if cancelled. A fit that fails is part of the result.
    pub fn run_unit(&self, unit: &Unit, cx: &Context) -> Result<UnitResult> {
        let (plan, case) = (&self.plan, &self.cases[unit.case]);
        let spec = case.spec(plan, unit.learner);
        let trains: Vec<Train> = unit
            .splits
            .clone()
            .map(|split| case.train(split, plan.seed))
            .collect();
        let tests = |at: usize| {
            let split = unit.splits.start + at;
            case.data(split).frame.select(&case.splits[split].test)
        };
        let points = |at: usize, fitted: Fitted| {
            let predicted = plan.protocol.predict(&fitted, &tests(at));
            Outcome {
                setting: fitted.setting,
                predicted,
                ranges: Vec::new(),
            }
        };
        let outcomes = match (plan.protocol, plan.coverage) {
            (Protocol::MinkuYao, _) => {
                let setting = self.preliminary(case, &spec, &cx.part(0.95))?;
                fit_with(&spec, &trains, &vec![setting; trains.len()], cx, points)?
            }
            (_, None) => fit_all(&spec, &trains, &plan.tuning, cx, points)?,
            (_, Some(coverage)) => calibrate_all(&spec, &trains, &plan.tuning, cx, |at, fit| {
                let tests = tests(at);
                let forecasts = tests.rows().map(|row| fit.forecast(row).distribution);
                let (predicted, ranges) = forecasts
                    .map(|forecast| (forecast.median(), forecast.range(coverage)))
                    .unzip();
                Outcome {
                    setting: fit.fitted.setting,
                    predicted,
                    ranges,
                }
            })?,
        };
        let finite = |outcome: Outcome| {
            let sound = outcome
                .predicted
                .iter()
                .all(|predicted| predicted.is_finite());
            sound
                .then_some(outcome)
                .ok_or_else(|| "a prediction is not a finite number".to_owned())
        };
        Ok(outcomes
            .into_iter()
            .map(|outcome| outcome.and_then(finite))
            .collect())
    }

    /// Minku and Yao's choice of setting: the best over five preliminary holdouts of the whole history.
    fn preliminary(&self, case: &Case, spec: &Spec, cx: &Context) -> Result<Fit<Setting>> {
        let (tuning, seed) = (&self.plan.tuning, self.plan.seed.child("preliminary"));
        let splits = Resampling::Holdout {
            rows: 10,
            repeats: 5,
        }
        .splits(&case.history, seed)?;
        let trials: Vec<Trial> = splits
            .iter()
            .map(|split| Trial::of(&case.history.data, split, seed))
            .collect();
        let settings = spec.settings(tuning.grid);
        let tried = try_settings(spec, &trials, &settings, true, cx, |scored| {
            tuning.loss(&scored)
        })?;
        let loss = |at: usize| {
            tried
                .iter()
                .map(|round| round[at].clone())
                .collect::<Fit<Vec<f64>>>()
                .map(|losses| mean(&losses))
        };
        let best = least((0..settings.len()).map(|at| loss(at).unwrap_or(f64::NAN))).unwrap_or(0);
        Ok(loss(best).map(|_| settings[best].clone()))
    }

    /// Runs the units that `saved` has no result for, passes each new result to `save`, and finishes the study.
    /// Units are known to both by their place in [`Self::units`].
    ///
    /// # Errors
    /// If cancelled, or as `save` or [`Self::finish`].
    pub fn resume(
        &self,
        saved: impl Fn(usize) -> Option<UnitResult>,
        save: impl Fn(usize, &UnitResult) -> Result<()> + Sync,
        cx: &Context,
    ) -> Result<Comparison> {
        let units = self.units().into_iter().enumerate();
        let units: Vec<_> = units
            .map(|(at, unit)| {
                (
                    at,
                    saved(at).filter(|result| self.fits(&unit, result)),
                    unit,
                )
            })
            .collect();
        let cost = |(_, saved, unit): &(usize, Option<UnitResult>, Unit)| {
            let (spec, rows) = (
                &self.plan.learners[unit.learner],
                self.cases[unit.case].history.data.len(),
            );
            let settings = spec.settings(self.plan.tuning.grid).len() as f64
                / spec.settings(crate::learner::Grid::Quick).len() as f64;
            if saved.is_some() {
                1e-9
            } else {
                spec.learner().info().cost * settings * (rows * unit.splits.len()) as f64
            }
        };
        let results =
            cx.part(0.98)
                .map_weighted(&units, cost, |(at, saved, unit), cx| match saved {
                    Some(result) => Ok(result.clone()),
                    None => self
                        .run_unit(unit, cx)
                        .and_then(|result| save(*at, &result).map(|()| result)),
                })?;
        self.finish(results, cx)
    }

    /// Runs the whole study.
    ///
    /// # Errors
    /// If cancelled, or as [`Self::finish`].
    pub fn run(&self, cx: &Context) -> Result<Comparison> {
        self.resume(|_| None, |_, _| Ok(()), cx)
    }

    /// Whether a result has the shape that a unit gives.
    fn fits(&self, unit: &Unit, result: &UnitResult) -> bool {
        let splits = &self.cases[unit.case].splits[unit.splits.clone()];
        let sized = |(split, fit): (&crate::split::Split, &Fit<Outcome>)| {
            fit.iter()
                .all(|fit| fit.predicted.len() == split.test.len())
        };
        result.len() == splits.len() && splits.iter().zip(result).all(sized)
    }

    /// Merges the results of all [`Self::units`], in their order.
    ///
    /// # Errors
    /// If they are not this study's results, or every learner failed on a history.
    pub fn finish(&self, results: Vec<UnitResult>, cx: &Context) -> Result<Comparison> {
        let units = self.units();
        if results.len() != units.len()
            || !units
                .iter()
                .zip(&results)
                .all(|(unit, result)| self.fits(unit, result))
        {
            return Err(Error::input(
                "the results do not belong to this study",
                "run each of its units once, in order",
            ));
        }
        let mut outcomes = vec![vec![Vec::new(); self.plan.learners.len()]; self.cases.len()];
        units
            .iter()
            .zip(results)
            .for_each(|(unit, result)| outcomes[unit.case][unit.learner].extend(result));
        let cases: Vec<_> = self.cases.iter().zip(outcomes).collect();
        let studies = cx.map(&cases, |(case, outcomes), cx| {
            StudyResult::new(&self.plan, case, outcomes, cx)
        })?;
        Ok(Comparison::new(&self.plan, studies))
    }
}
