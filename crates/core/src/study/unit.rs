//! Running one learner on some splits of a study.

use std::ops::Range;
use std::time::Instant;

use super::quantiles::stored;
use super::{Choosing, Outcome, Seconds, Study, UnitResult};
use crate::fitting::{
    Calibrated, Fitted, Train, Trial, calibrate_all, fit_all, fit_with, try_settings,
};
use crate::learners::{Fit, Setting};
use crate::split::Resampling;
use crate::stats::normal;
use crate::stats::summary::{least, mean};
use crate::{Context, Coverage, Result, Spec};

/// A unit holds at most this many splits, so that a stopped study loses little and threads end
/// together.
const MOST_SPLITS: usize = 10;

/// It also holds about this many training rows at most, which bounds its memory.
const MOST_ROWS: usize = 20_000;

impl Outcome {
    fn checked(self) -> Fit<Self> {
        if self.predicted.iter().all(|predicted| predicted.is_finite()) {
            return Ok(self);
        }
        Err(Self::NOT_FINITE.into())
    }
}

/// A unit's splits are fitted together, so each is given an equal share of that time.
fn share_fitting_time(outcomes: &mut [Fit<Outcome>], all: f64) {
    let count = outcomes.len() as f64;
    let mut timed = Vec::from_iter(
        outcomes
            .iter_mut()
            .flatten()
            .filter_map(|outcome| outcome.seconds.as_mut()),
    );
    let predicting: f64 = timed.iter().map(|seconds| seconds.predict).sum();
    timed
        .iter_mut()
        .for_each(|seconds| seconds.fit = (all - predicting).max(0.0) / count);
}

impl Study {
    /// The runs of splits that are fitted together.
    pub(super) fn runs(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let count = self.splits.len();
        let length = match self.rules.choosing {
            // Each unit would otherwise make the same choice again.
            Choosing::OnceOn(_) => count.max(1),
            Choosing::InEachTrainingSet => {
                (MOST_ROWS / self.history.data.len()).clamp(1, MOST_SPLITS)
            }
        };
        (0..count)
            .step_by(length)
            .map(move |start| start..count.min(start + length))
    }

    /// What a learner makes of some splits. A fit that fails is part of the result.
    pub(super) fn run(
        &self,
        learner: &Spec,
        splits: Range<usize>,
        cx: &Context,
    ) -> Result<UnitResult> {
        let start = Instant::now();
        let tuning = &self.rules.tuning;
        let trains: Vec<Train> = splits.clone().map(|split| self.train(split)).collect();
        let points =
            |at: usize, fitted: Fitted| self.timed(|| self.points(splits.start + at, fitted));
        let mut outcomes = match (&self.rules.choosing, self.rules.coverage) {
            (Choosing::OnceOn(resampling), _) => {
                let setting = self.choose_once(learner, resampling, &cx.part(0.95))?;
                fit_with(learner, &trains, &vec![setting; trains.len()], cx, points)?
            }
            (Choosing::InEachTrainingSet, None) => fit_all(learner, &trains, tuning, cx, points)?,
            (Choosing::InEachTrainingSet, Some(coverage)) => {
                calibrate_all(learner, &trains, tuning, cx, |at, fit| {
                    self.timed(|| self.ranges(splits.start + at, fit, coverage))
                })?
            }
        };
        share_fitting_time(&mut outcomes, start.elapsed().as_secs_f64());
        Ok(outcomes
            .into_iter()
            .map(|outcome| outcome.and_then(Outcome::checked))
            .collect())
    }

    fn timed(&self, predict: impl FnOnce() -> Outcome) -> Outcome {
        let start = Instant::now();
        let outcome = predict();
        let seconds = Seconds {
            fit: 0.0,
            predict: start.elapsed().as_secs_f64(),
        };
        Outcome {
            seconds: self.rules.timed.then_some(seconds),
            ..outcome
        }
    }

    fn points(&self, split: usize, fitted: Fitted) -> Outcome {
        let predicted = self.rules.predict(&fitted, &self.test(split).frame);
        Outcome {
            setting: fitted.setting,
            predicted,
            ..Outcome::default()
        }
    }

    fn ranges(&self, split: usize, fit: Calibrated, coverage: Coverage) -> Outcome {
        let test = self.test(split);
        let scores = Vec::from_iter(
            self.rules
                .levels
                .iter()
                .map(|level| normal::quantile(*level)),
        );
        let mut outcome = Outcome::default();
        for row in 0..test.len() {
            let effort = fit
                .outlook(test.frame.row(row), test.frame.text(row))
                .distribution;
            outcome.predicted.push(effort.median());
            outcome.ranges.push(effort.range(coverage));
            outcome
                .quantiles
                .extend(scores.iter().map(|score| stored(effort.at(*score))));
        }
        Outcome {
            setting: fit.fitted.setting,
            ..outcome
        }
    }

    /// The setting with the least mean loss over some splits of the whole history.
    fn choose_once(
        &self,
        learner: &Spec,
        resampling: &Resampling,
        cx: &Context,
    ) -> Result<Fit<Setting>> {
        let tuning = &self.rules.tuning;
        let seed = self.rules.seed.child("preliminary");
        let splits = resampling.splits(&self.history, seed)?;
        let trials: Vec<Trial> = splits
            .iter()
            .map(|split| Trial::of(&self.history.data, split, seed))
            .collect();
        let settings = learner.settings(tuning.grid);
        let tried = try_settings(
            learner,
            &trials,
            &settings,
            !self.rules.floors,
            cx,
            |scored| tuning.loss(&scored),
        )?;
        let loss = |setting: usize| {
            let losses: Vec<f64> = tried
                .iter()
                .map(|round| round[setting].clone())
                .collect::<Fit<_>>()?;
            Ok(mean(&losses))
        };
        let best = least((0..settings.len()).map(|setting| loss(setting).unwrap_or(f64::NAN)))
            .unwrap_or(0);
        Ok(loss(best).map(|_| settings[best].clone()))
    }
}
