//! Studies as a list of independent, seeded units.
//!
//! Units can run here, or be saved, resumed or sent to other machines. The findings are the same
//! bytes however they ran.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Findings, Study, UnitResult};
use crate::learners::Grid;
use crate::{Context, Error, Result, Spec, VERSION, sha256};

/// Raised whenever a learner's results change, so that a study never resumes across that.
const METHODS: u32 = 5;

/// The cost of a unit that is already done. It is not zero, so that a batch of such units still has
/// shares.
const NEXT_TO_NOTHING: f64 = 1e-9;

/// One entrant on some splits of one study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    study: usize,
    entrant: usize,
    learner: Spec,
    splits: Range<usize>,
}

/// A unit that can run anywhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    version: String,
    methods: u32,
    /// With only the unit's splits.
    study: Study,
    learner: Spec,
}

impl Task {
    /// Runs it.
    ///
    /// # Errors
    /// If cancelled, or if it was made by another release, whose numbers might differ.
    pub fn run(&self, cx: &Context) -> Result<UnitResult> {
        if self.version != VERSION || self.methods != METHODS {
            let problem = format!(
                "this study is from another release of effortcast ({}) than a worker's ({VERSION})",
                self.version
            );
            return Err(Error::usage(problem, "install the same version everywhere"));
        }
        self.study
            .run(&self.learner, 0..self.study.splits.len(), cx)
    }
}

/// A unit, with its place among all and any result that was saved for it.
struct Pending {
    place: usize,
    unit: Unit,
    saved: Option<UnitResult>,
}

/// Studies that are run together.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The studies.
    pub studies: Vec<Study>,
}

impl Batch {
    /// Its units of work.
    pub fn units(&self) -> Vec<Unit> {
        let mut units = Vec::new();
        for (study, setup) in self.studies.iter().enumerate() {
            let learners = setup
                .entrants
                .iter()
                .enumerate()
                .filter_map(|(at, entrant)| Some((at, entrant.learner.as_ref()?)));
            for (entrant, learner) in learners {
                units.extend(setup.runs().map(|splits| Unit {
                    study,
                    entrant,
                    learner: learner.clone(),
                    splits,
                }));
            }
        }
        units
    }

    /// Identifies the work: two batches with one fingerprint have the same units with the same
    /// results.
    pub fn fingerprint(&self) -> String {
        let inputs = self.studies.iter().map(|study| {
            (
                &study.history.data,
                &study.splits,
                &study.allowed,
                &study.rules,
            )
        });
        let work = (VERSION, METHODS, Vec::from_iter(inputs), self.units());
        sha256(serde_json::to_vec(&work).expect("a study is plain data"))
    }

    /// One unit with only what it needs of its study, to send to another process.
    pub fn task(&self, unit: &Unit) -> Task {
        Task {
            version: VERSION.into(),
            methods: METHODS,
            study: self.studies[unit.study].narrowed(unit.entrant, unit.splits.clone()),
            learner: unit.learner.clone(),
        }
    }

    /// Runs the units that `saved` has no result for, and passes each new result to `save`. Units
    /// are known to both by their place in [`Self::units`].
    ///
    /// # Errors
    /// If cancelled, or as `save`.
    pub fn resume(
        &self,
        saved: impl Fn(usize) -> Option<UnitResult>,
        save: impl Fn(usize, &UnitResult) -> Result<()> + Sync,
        cx: &Context,
    ) -> Result<Vec<UnitResult>> {
        let pending = |(place, unit)| Pending {
            place,
            saved: saved(place).filter(|result| self.fits(&unit, result)),
            unit,
        };
        let pending: Vec<Pending> = self.units().into_iter().enumerate().map(pending).collect();
        let cost = |pending: &Pending| {
            if pending.saved.is_some() {
                NEXT_TO_NOTHING
            } else {
                self.cost(&pending.unit)
            }
        };
        // Units that share a processor would each seem slower than they are.
        let is_timed = self.studies.iter().any(|study| study.rules.timed);
        let alone = is_timed.then(|| cx.on_one_thread());
        alone.as_ref().unwrap_or(cx).map_weighted(
            &pending,
            cost,
            |Pending { place, unit, saved }, cx| {
                if let Some(result) = saved {
                    return Ok(result.clone());
                }
                let result =
                    self.studies[unit.study].run(&unit.learner, unit.splits.clone(), cx)?;
                save(*place, &result)?;
                Ok(result)
            },
        )
    }

    /// A unit's rough share of the work, for progress.
    fn cost(&self, unit: &Unit) -> f64 {
        let study = &self.studies[unit.study];
        let settings = |grid| unit.learner.settings(grid).len() as f64;
        let rows = study.history.data.len() * unit.splits.len();
        unit.learner.learner().info().cost * settings(study.rules.tuning.grid)
            / settings(Grid::Quick)
            * rows as f64
    }

    /// Whether a result has the shape that a unit gives.
    fn fits(&self, unit: &Unit, result: &UnitResult) -> bool {
        let splits = &self.studies[unit.study].splits[unit.splits.clone()];
        let mut pairs = splits.iter().zip(result);
        result.len() == splits.len()
            && pairs.all(|(split, fit)| {
                fit.iter()
                    .all(|fit| fit.predicted.len() == split.test.len())
            })
    }

    /// What each entrant of each study made of its splits, from the results of all the units.
    pub(super) fn outcomes(&self, results: Vec<UnitResult>) -> Vec<Vec<UnitResult>> {
        let given = |study: &Study| {
            Vec::from_iter(study.entrants.iter().map(|entrant| entrant.given.clone()))
        };
        let mut outcomes: Vec<Vec<UnitResult>> = self.studies.iter().map(given).collect();
        for (unit, result) in self.units().iter().zip(results) {
            outcomes[unit.study][unit.entrant].extend(result);
        }
        outcomes
    }

    /// Each study's findings, from the results of all [`Self::units`] in their order.
    ///
    /// # Errors
    /// If they are not this batch's results, or no entrant of a study could be ranked.
    pub fn finish(&self, results: Vec<UnitResult>, cx: &Context) -> Result<Vec<Findings>> {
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
        let studies = Vec::from_iter(self.studies.iter().zip(self.outcomes(results)));
        cx.map_owned(studies, |(study, outcomes)| Findings::new(study, outcomes))?
            .into_iter()
            .collect()
    }
}
