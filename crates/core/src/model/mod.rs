//! A manager's side of the product: a model of one history, its track record, its quotes, and a
//! replay of the past.

mod anonymous;
pub mod backtest;
mod bid;
mod contest;
mod duration;
mod efforts;
mod estimate;
mod explain;
mod far_off;
mod held_out;
mod kept;
mod outlooks;
mod quote;
mod record;
mod replay;
mod similar;
mod sizes;
mod start;
mod terms;
mod time_log;
mod totals;
mod warnings;

use std::sync::Arc;

pub use crate::forecast::Amount;
pub use bid::{Bid, Risk};
pub use contest::{Contest, Standing};
pub use duration::{Duration, are_projects};
pub use efforts::Efforts;
pub use estimate::{Estimate, WORDING};
pub use explain::{Analogue, Driver};
pub use far_off::FarOff;
use held_out::{Audit, Tested};
use kept::Kept;
pub use quote::{Budget, Cost, Quote, QuoteTotal, Subtotal};
pub use record::{TeamRecord, TrackRecord};
use replay::Replay;
use serde::{Deserialize, Serialize};
pub use sizes::Sizes;
pub(crate) use terms::check_amount;
pub use terms::{BidTerms, Explained, Terms};

use crate::data::{Feature, History, HistorySummary, MIN_PROJECTS};
use crate::fitting::{Calibrated, FeatureProfile, Fitted, Train, Tuning, fit_all};
use crate::forecast::Waiting;
use crate::learners::Learnt;
use crate::notice::first_few;
use crate::{Context, Error, Notice, Result, Seed, Shelf, Spec};

/// A learner fitted to a whole history, with how it did on projects that it was not shown.
#[derive(Debug, Serialize, Deserialize)]
pub struct Model {
    /// What it learnt from.
    pub history: HistorySummary,
    /// The columns that it predicts from.
    pub features: Arc<[Feature]>,
    /// The learner as it was asked for.
    pub learner: Spec,
    /// The seed that it was fitted with.
    pub seed: Seed,
    /// The fitted learner.
    pub calibrated: Calibrated,
    /// What was done in reading the history.
    pub notices: Vec<Notice>,
    record: record::Record,
    /// What the time log shows of open work, and the dates of durations. A refit's are not used,
    /// since a stored history has no log and only assumed dates.
    #[serde(default)]
    waiting: Waiting,
    #[serde(default)]
    durations: Option<duration::Durations>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    far_off: Vec<FarOff>,
    /// The past projects, for analogues and refits.
    past: Option<History>,
    /// Refits without some features. A form asks for the same ones again and again.
    #[serde(skip, default = "no_refits")]
    refits: Shelf<Kept, Arc<Model>>,
}

/// Room for every subset of the three strongest features.
fn no_refits() -> Shelf<Kept, Arc<Model>> {
    Shelf::new(8, usize::MAX)
}

impl Model {
    /// Tunes and fits a learner, and tests it on past projects that it is not shown.
    ///
    /// # Errors
    /// If the history is too short, or the learner cannot be fitted to it.
    pub fn train(history: History, learner: &Spec, seed: Seed, cx: &Context) -> Result<Self> {
        if learner.learner().info().needs_history {
            history.check()?
        } else {
            history.check_for_quotes()?
        }
        if held_out::spares_a_fold(&history, learner)
            && let Tested {
                fitted: Some(fitted),
                audit,
            } = held_out::in_folds(&history, learner, seed, cx)?
        {
            return Ok(Self::new(history, learner, seed, fitted, audit));
        }
        let audit = |cx: &Context| match Replay::latest(&history) {
            Some(replay) => replay.run(learner, None, seed, cx),
            None => held_out::in_folds(&history, learner, seed, cx).map(|tested| tested.audit),
        };
        let fit = |cx: &Context| {
            let whole = [Train {
                data: history.data.clone(),
                seed,
            }];
            let fitted =
                fit_all(learner, &whole, &Tuning::default(), cx, |_, fitted| fitted)?.remove(0);
            fitted.map_err(|reason| learner.failure(reason))
        };
        let (audit, fitted) = cx.join(0.8, audit, fit)?;
        Ok(Self::new(history, learner, seed, fitted, audit))
    }

    fn new(history: History, learner: &Spec, seed: Seed, fitted: Fitted, audit: Audit) -> Self {
        let profiles = FeatureProfile::all(&history.data.frame, &fitted);
        Self {
            history: history.summary(),
            features: history.data.frame.features().clone(),
            learner: learner.clone(),
            seed,
            notices: history.notices.clone(),
            record: record::Record::new(&history, &audit),
            waiting: time_log::waiting(&history, &audit.held_out),
            durations: duration::Durations::learn(&history),
            far_off: far_off::find(&history, &audit.held_out),
            calibrated: Calibrated {
                fitted,
                calibration: audit.calibration,
                profiles,
            },
            past: Some(history),
            refits: no_refits(),
        }
    }

    /// Whether it has only the team's estimates, and too few finished projects to learn more.
    pub fn is_a_start(&self) -> bool {
        self.history.rows_used < MIN_PROJECTS
    }

    /// The past projects, if it still has them.
    pub fn past(&self) -> Option<&History> {
        self.past.as_ref()
    }

    /// A model from an earlier release, with its own estimates and today's ranges and track record.
    /// One without its past projects stays as it is.
    ///
    /// # Errors
    /// As [`Self::train`].
    pub fn renewed(mut self, cx: &Context) -> Result<Self> {
        let Some(past) = self.past.take() else {
            return Ok(self);
        };
        let learner = self.learner.untuned_beyond(&self.calibrated.fitted.setting);
        let Self {
            calibrated,
            record,
            past,
            ..
        } = Self::train(past, &learner, self.seed, cx)?;
        if let (Learnt::Auto(own), Learnt::Auto(new)) =
            (&mut self.calibrated.fitted.learnt, calibrated.fitted.learnt)
        {
            own.take_ranges_from(*new);
        }
        self.calibrated.calibration = calibrated.calibration;
        Ok(Self {
            learner,
            record,
            past,
            ..self
        })
    }

    /// How it did on past projects.
    pub fn track_record(&self, coverage: crate::Coverage) -> TrackRecord {
        self.record.at(coverage)
    }

    /// Checks a model that was read from a file.
    ///
    /// # Errors
    /// If its parts do not agree.
    pub fn check(&self) -> Result<()> {
        self.past.iter().try_for_each(History::check_for_quotes)?;
        let fitted = &self.calibrated.fitted;
        let sound = self.calibrated.profiles.len() == self.features.len()
            && self
                .past
                .iter()
                .all(|past| *past.data.frame.features() == self.features)
            && self.calibrated.calibration.is_sound()
            && fitted.floor > 0.0
            && fitted.recipe.is_sound()
            && fitted.learnt.is_sound();
        sound
            .then_some(())
            .ok_or_else(|| Error::input("its parts do not agree", "train it again"))
    }

    /// The same learner on only the given features.
    fn refit(&self, kept: &Kept, cx: &Context) -> Result<Arc<Self>> {
        let past = self.past.as_ref().ok_or_else(|| {
            let lacking = self.features.iter().enumerate().filter(|(at, _)| !kept.features.contains(at));
            Error::input(
                format!(
                    "the new projects lack {}",
                    first_few(lacking.map(|(_, feature)| format!("\"{}\"", feature.name)))
                ),
                "add those columns; this model was saved without its past projects, so it cannot be refitted",
            )
        })?;
        self.refits.get_or_make(kept.clone(), || {
            Self::train(kept.of(past), &self.learner, self.seed, cx).map(Arc::new)
        })
    }
}
