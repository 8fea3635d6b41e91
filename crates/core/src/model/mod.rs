//! A manager's side of the product: a model of one history, its track record, its quotes, and a replay of the past.

pub mod backtest;
mod explain;
mod quote;
mod record;
mod total;
mod warnings;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

pub use explain::{Analogue, Driver};
pub use quote::{Amount, Budget, Cost, Estimate, Quote, Sizes, Terms};
pub use record::{HeldOut, TeamRecord, TrackRecord};
use serde::{Deserialize, Serialize};

use crate::data::{Feature, History, HistorySummary};
use crate::fitting::{Calibrated, Train, Tuning, calibrate_all};
use crate::notice::first_few;
use crate::{Context, Error, Notice, Result, Seed, Spec};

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
    /// The past projects, for analogues and refits.
    past: Option<History>,
    /// Refits without some features. A form asks for the same ones again and again.
    #[serde(skip)]
    refits: Mutex<BTreeMap<Vec<usize>, Arc<Model>>>,
}

impl Model {
    /// Tunes and fits a learner, and tests it on past projects that it is not shown.
    ///
    /// # Errors
    /// If the history is too short, or the learner cannot be fitted to it.
    pub fn train(history: History, learner: &Spec, seed: Seed, cx: &Context) -> Result<Self> {
        history.check()?;
        let splits = record::splits(&history, seed);
        let whole = Train { data: history.data.clone(), seed };
        let trains: Vec<Train> =
            splits.iter().map(|split| Train::of(&history.data, split, seed)).chain([whole]).collect();
        let mut fits =
            calibrate_all(learner, &trains, &Tuning::default(), cx, |at, calibrated| match splits.get(at) {
                Some(split) => (HeldOut::all(&history, &split.test, &trains[at].data, &calibrated), None),
                None => (Vec::new(), Some(calibrated)),
            })?
            .into_iter()
            .map(|fit| fit.map_err(|reason| learner.failure(reason)))
            .collect::<Result<Vec<_>>>()?;
        let calibrated = fits.pop().and_then(|fit| fit.1).expect("the last training set is the whole history");
        Ok(Self {
            history: history.summary(),
            features: history.data.frame.features().clone(),
            learner: learner.clone(),
            seed,
            calibrated,
            notices: history.notices.clone(),
            record: record::Record::new(&history, &splits, fits.into_iter().flat_map(|fit| fit.0).collect()),
            past: Some(history),
            refits: Mutex::default(),
        })
    }

    /// The past projects, if it still has them.
    pub fn past(&self) -> Option<&History> {
        self.past.as_ref()
    }

    /// Drops the past projects' names and rows. It then gives no analogues and cannot be refitted.
    pub fn forget_past(&mut self) {
        self.past = None;
        self.notices.clear();
    }

    /// Whether the past projects' rows could be read out of it.
    pub fn holds_rows(&self) -> bool {
        let fitted = &self.calibrated.fitted;
        self.past.is_some() || fitted.predictor.holds_rows() || fitted.recipe.holds_rows()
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
        self.past.iter().try_for_each(History::check)?;
        let fitted = &self.calibrated.fitted;
        let sound = self.calibrated.profiles.len() == self.features.len()
            && self.past.iter().all(|past| *past.data.frame.features() == self.features)
            && fitted.floor > 0.0
            && fitted.recipe.is_sound()
            && fitted.predictor.is_sound();
        sound.then_some(()).ok_or_else(|| Error::input("its parts do not agree", "train it again"))
    }

    /// The same learner on only the given features.
    fn refit(&self, kept: &[usize], cx: &Context) -> Result<Arc<Self>> {
        let refits = || self.refits.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = refits().get(kept) {
            return Ok(known.clone());
        }
        let past = self.past.as_ref().ok_or_else(|| {
            let lacking = self.features.iter().enumerate().filter(|(at, _)| !kept.contains(at));
            Error::input(
                format!(
                    "the new projects lack {}",
                    first_few(lacking.map(|(_, feature)| format!("\"{}\"", feature.name)))
                ),
                "add those columns; this model was saved without its past projects, so it cannot be refitted",
            )
        })?;
        let model = Arc::new(Self::train(past.with_features(kept), &self.learner, self.seed, cx)?);
        let mut refits = refits();
        if refits.len() >= 8 {
            refits.clear();
        }
        refits.insert(kept.to_vec(), model.clone());
        Ok(model)
    }
}
