//! A comparison that is ready to run.

use itertools::Itertools;

use super::case::Origin;
use super::{Case, Comparison, Plan, StudyResult};
use crate::study::{Batch, Prediction, Study, UnitResult};
use crate::{Context, Error, Result, Spec};

/// A plan, and the studies that it comes to.
#[derive(Clone, Debug)]
pub struct Comparer {
    plan: Plan,
    /// One study for each history, and then any reruns of them.
    batch: Batch,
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
        if plan.rerun_selected {
            cases.extend(cases.iter().map(Case::after_selection).collect_vec());
        }
        cases.iter_mut().for_each(|case| case.enter(&plan.learners));
        let (studies, origins) = cases
            .into_iter()
            .map(|case| (case.study, case.origin))
            .unzip();
        Ok(Self {
            plan,
            batch: Batch { studies },
            origins,
        })
    }

    fn histories(&self) -> usize {
        self.origins
            .partition_point(|origin| !origin.after_selection)
    }

    /// Each history's study, without any reruns.
    pub fn studies(&self) -> &[Study] {
        &self.batch.studies[..self.histories()]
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
        let histories = self.histories();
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
        let results = self.batch.resume(saved, save, &cx.part(0.98))?;
        self.finish(results, cx)
    }

    /// Merges the results of all the batch's units, in their order.
    ///
    /// # Errors
    /// If cancelled, or as [`Batch::finish`].
    pub fn finish(&self, results: Vec<UnitResult>, cx: &Context) -> Result<Comparison> {
        let findings = self.batch.finish(results, cx)?;
        let share = 1.0 / findings.len() as f64;
        let studies = itertools::izip!(&self.batch.studies, &self.origins, findings).collect_vec();
        let results = cx.map_owned(studies, |(study, origin, findings)| {
            StudyResult::new(&self.plan, study, origin, findings, &cx.part(share))
        })?;
        Ok(Comparison::new(
            &self.plan,
            results.into_iter().try_collect()?,
        ))
    }
}
