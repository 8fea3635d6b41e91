//! A heat, which spares a long history the fits of slow learners that have no chance.
//!
//! Each half of the splits is predicted by one fit to a sample of the other half's test rows. So a
//! learner that stays in the heat is scored on the same rows as all others, and has seen none of them.

use itertools::Itertools;

use super::entrant::Entrant;
use super::{Batch, Findings, Outcome, Study, UnitResult};
use crate::data::{Guard, pick};
use crate::notice::{first_few, grouped, rounded};
use crate::split::Split;
use crate::{Change, Context, Detailed, Notice, Result, Spec};

/// A history of fewer rows has no heat.
const LEAST_ROWS: usize = 3000;

/// How many rows a fit of the heat learns from.
const SAMPLE: usize = 1000;

/// A learner this far behind in the heat stays in it. See [`crate::measure::Measure::gap`].
const HOPELESS: f64 = 0.1;

impl Outcome {
    /// Some of its test rows.
    fn select(&self, places: &[usize]) -> Self {
        let levels = self.quantiles.len() / self.predicted.len();
        let quantiles = places
            .iter()
            .flat_map(|place| &self.quantiles[place * levels..][..levels]);
        Self {
            setting: self.setting.clone(),
            predicted: pick(&self.predicted, places),
            ranges: places
                .iter()
                .filter_map(|place| self.ranges.get(*place))
                .copied()
                .collect(),
            quantiles: quantiles.copied().collect(),
            seconds: None,
        }
    }
}

impl Study {
    /// Tries some slow learners against a pacemaker, in a study whose splits test each row once.
    /// Those far behind keep their predictions from the heat.
    ///
    /// # Errors
    /// If cancelled, or if no learner of the heat could be scored.
    pub(crate) fn hold_heat(
        &self,
        pacemaker: &Spec,
        slow: &[Spec],
        guard: Option<&dyn Guard>,
        cx: &Context,
    ) -> Result<Option<Heat>> {
        if self.history.data.len() < LEAST_ROWS {
            return Ok(None);
        }
        let mut study = Self::new(
            self.history.clone(),
            self.halves(),
            String::new(),
            self.rules.clone(),
        );
        if let Some(guard) = guard {
            study.guard(guard, cx)?;
        }
        for learner in slow.iter().chain([pacemaker]) {
            study.enter(learner.to_string(), learner.clone());
        }
        let batch = Batch {
            studies: vec![study],
        };
        let results = batch.resume(|_| None, |_, _| Ok(()), cx)?;
        let study = &batch.studies[0];
        let outcomes = batch.outcomes(results).remove(0);
        let findings = Findings::new(study, outcomes.clone())?;

        let measure = self.rules.tuning.measure;
        let score = |name: &str| {
            findings
                .learner(name)
                .map_or(f64::NAN, |learner| learner.score(measure))
        };
        let pace = score(&pacemaker.to_string());
        let is_hopeless =
            |(name, _): &(&str, UnitResult)| measure.gap(score(name), pace) > HOPELESS;
        let entrant = |(name, outcomes): (&str, UnitResult)| Entrant {
            name: name.into(),
            learner: None,
            given: self.by_split(&study.splits, &outcomes),
            sample: Some(SAMPLE),
        };
        let behind = study
            .names()
            .zip(outcomes)
            .filter(is_hopeless)
            .map(entrant)
            .collect_vec();
        let text = format!(
            "To save time, {} learnt from samples of {} rows only. {pacemaker} was far ahead there, with a {} of {} against {}. Name a validation to let every learner learn from all rows.",
            first_few(behind.iter().map(|entrant| &entrant.name)),
            grouped(SAMPLE as f64, 0),
            measure.spoken(),
            rounded(pace, 3),
            first_few(
                behind
                    .iter()
                    .map(|entrant| rounded(score(&entrant.name), 3))
            ),
        );
        let notice =
            Notice::note("sampled", text).remedied_by([Change::set("validation", "kfold:10")]);
        Ok((!behind.is_empty()).then_some(Heat { behind, notice }))
    }

    fn halves(&self) -> Vec<Split> {
        let tested = |splits: &[Split]| {
            splits
                .iter()
                .flat_map(|split| split.test.clone())
                .collect_vec()
        };
        let (first, second) = self.splits.split_at(self.splits.len() / 2);
        let rows = [tested(first), tested(second)];
        let half = |at: usize| {
            let others = &rows[1 - at];
            let order = self.rules.seed.child("heat").nth(at).shuffled(others.len());
            Split {
                train: Some(
                    pick(others, &order[..SAMPLE])
                        .into_iter()
                        .sorted()
                        .collect(),
                ),
                ..Split::holding_out(0, at, rows[at].clone())
            }
        };
        vec![half(0), half(1)]
    }

    /// The outcomes of the two halves, as those of each of the study's own splits.
    fn by_split(&self, halves: &[Split], outcomes: &UnitResult) -> UnitResult {
        let outcome = |(at, split): (usize, &Split)| {
            let half = usize::from(at >= self.splits.len() / 2);
            let place = |row: &usize| halves[half].test.partition_point(|other| other < row);
            let outcome = outcomes[half].as_ref().map_err(String::clone)?;
            Ok(outcome.select(&split.test.iter().map(place).collect_vec()))
        };
        self.splits.iter().enumerate().map(outcome).collect()
    }

    /// Gives the entrants that stayed in a heat their predictions from there.
    pub(crate) fn settle(&mut self, heat: Heat) {
        for settled in heat.behind {
            if let Some(entrant) = self
                .entrants
                .iter_mut()
                .find(|own| own.name == settled.name)
            {
                *entrant = settled;
            }
        }
        self.history.notices.push(heat.notice);
    }
}

/// What a heat has settled.
#[derive(Clone, Debug)]
pub(crate) struct Heat {
    behind: Vec<Entrant>,
    notice: Notice,
}
