//! A comparison that is ready to run.

use itertools::Itertools;

use super::case::Origin;
use super::{Case, Comparison, Plan, StudyResult, SuiteRun, overlap, suite};
use crate::learners::Fit;
use crate::notice::choices;
use crate::study::{Batch, Given, Prediction, Study, UnitResult};
use crate::{Change, Context, Detailed, Error, Result, Spec};

/// A plan, and the studies that it comes to.
#[derive(Clone, Debug)]
pub struct Comparer {
    plan: Plan,
    suite: Option<SuiteRun>,
    /// One study for each history, then each history's with the plan's other training sets, and then
    /// any reruns.
    batch: Batch,
    histories: usize,
    /// One for each study.
    origins: Vec<Origin>,
}

impl Comparer {
    /// A comparison on some cases. If the plan asks, each is run again after feature selection.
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
        let learners = plan.learners.iter().map(Spec::to_string).duplicates();
        let histories = cases
            .iter()
            .map(|case| case.study.history.name.clone())
            .duplicates();
        if let Some(twice) = learners.chain(histories).next() {
            return Err(Error::usage(
                format!("\"{twice}\" is named twice"),
                "drop or rename one",
            ));
        }
        let histories = cases.len();
        let trainings = cases.iter().cartesian_product(&plan.curve);
        let varied: Vec<Case> = trainings
            .map(|(case, training)| case.trained_on(*training, &plan))
            .try_collect()?;
        cases
            .iter_mut()
            .for_each(|case| case.study.mine.clone_from(&plan.mine));
        let reruns = cases
            .iter()
            .filter(|_| plan.rerun_selected)
            .map(Case::after_selection)
            .collect_vec();
        cases.extend(varied.into_iter().chain(reruns));
        cases.iter_mut().for_each(|case| case.enter(&plan.learners));
        let (studies, origins) = cases
            .into_iter()
            .map(|case| (case.study, case.origin))
            .unzip();
        Ok(Self {
            plan,
            suite: None,
            batch: Batch { studies },
            histories,
            origins,
        })
    }

    /// The same, as a run of a suite.
    pub fn of_suite(self, suite: SuiteRun) -> Self {
        let splits_hash = suite::splits_hash(&self.batch.studies[..self.histories]);
        Self {
            suite: Some(SuiteRun {
                splits_hash,
                ..suite
            }),
            ..self
        }
    }

    fn before_reruns(&self) -> usize {
        self.histories * (1 + self.plan.curve.len())
    }

    /// The studies that other tools can join: each history's, and those of its curve.
    pub fn studies(&self) -> &[Study] {
        &self.batch.studies[..self.before_reruns()]
    }

    /// Whether there is anything to compare.
    pub fn has_entrants(&self) -> bool {
        self.studies()
            .iter()
            .any(|study| study.names().next().is_some())
    }

    /// Checks that the user's own method takes part, or is among some that are yet to enter.
    ///
    /// # Errors
    /// If it is not.
    pub fn check_mine(&self, to_come: &[String]) -> Result<()> {
        let entered = self.studies().iter().flat_map(Study::names);
        let names = entered
            .chain(to_come.iter().map(String::as_str))
            .unique()
            .collect_vec();
        match &self.plan.mine {
            Some(mine) if !names.contains(&mine.as_str()) => {
                let error = Error::usage(
                    format!("no learner in this study is called \"{mine}\""),
                    format!("name one of {}", choices(&names)),
                );
                Err(error.remedied_by([Change::choose("mine")]))
            }
            _ => Ok(()),
        }
    }

    /// Lets another tool join one of [`Self::studies`].
    ///
    /// # Errors
    /// As [`Study::enter_given`].
    pub fn add_given(&mut self, study: usize, name: &str, splits: Vec<Fit<Given>>) -> Result<()> {
        self.batch.studies[study].enter_given(name, splits)
    }

    /// All its work, to run in pieces.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// Lets other tools' predictions join the comparison.
    ///
    /// # Errors
    /// If one is for no history here, or as [`Study::enter_outside`].
    pub fn add_outside(&mut self, predictions: &[Prediction]) -> Result<()> {
        let histories = self.before_reruns();
        let studies = &mut self.batch.studies[..histories];
        let belongs = |prediction: &Prediction, study: &Study| {
            prediction.history == study.history.name
                || (histories == 1 && prediction.history.is_empty())
        };
        if let Some(stray) = predictions
            .iter()
            .find(|prediction| !studies.iter().any(|study| belongs(prediction, study)))
        {
            let known = studies.iter().map(|study| &study.history.name).join(", ");
            return Err(Error::input(
                format!(
                    "{} has predictions for the unknown history \"{}\"",
                    stray.learner, stray.history
                ),
                format!("fill its history column with {known}"),
            ));
        }
        for study in studies {
            let own = predictions
                .iter()
                .filter(|prediction| belongs(prediction, study))
                .collect_vec();
            study.enter_outside(&own)?;
        }
        Ok(())
    }

    /// Runs all of it.
    ///
    /// # Errors
    /// If cancelled, or as [`Self::finish`].
    pub fn run(&self, cx: &Context) -> Result<Comparison> {
        self.resume(|_| None, |_, _| Ok(()), cx)
    }

    /// [`Batch::resume`], and then [`Self::finish`].
    ///
    /// # Errors
    /// As those.
    pub fn resume(
        &self,
        saved: impl Fn(usize) -> Option<UnitResult>,
        save: impl Fn(usize, &UnitResult) -> Result<()> + Sync,
        cx: &Context,
    ) -> Result<Comparison> {
        self.check_mine(&[])?;
        let results = self.batch.resume(saved, save, &cx.part(0.98))?;
        self.finish(results, cx)
    }

    /// Merges the results of all the batch's units, in their order.
    ///
    /// # Errors
    /// If cancelled, or as [`Batch::finish`].
    pub fn finish(&self, results: Vec<UnitResult>, cx: &Context) -> Result<Comparison> {
        self.check_mine(&[])?;
        let findings = self.batch.finish(results, cx)?;
        let mut studies =
            itertools::izip!(&self.batch.studies, &self.origins, findings).collect_vec();
        let mut varied = studies
            .drain(self.histories..self.before_reruns())
            .map(|(.., findings)| findings)
            .collect_vec();
        let share = 1.0 / studies.len() as f64;
        let results = cx.map_owned(studies, |(study, origin, findings)| {
            StudyResult::new(&self.plan, study, origin, findings, &cx.part(share))
        })?;
        let mut results: Vec<StudyResult> = results.into_iter().try_collect()?;
        for result in &mut results[..self.histories] {
            result.add_curve(varied.drain(..self.plan.curve.len()).collect(), &self.plan);
        }
        let histories = self.batch.studies[..self.histories]
            .iter()
            .map(|study| &study.history)
            .collect_vec();
        Ok(Comparison::new(
            &self.plan,
            self.suite.clone(),
            results,
            overlap::shared_rows(&histories),
        ))
    }
}
