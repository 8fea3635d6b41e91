//! Held-out predictions as rows, going out to other tools and coming in from them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::{Outcome, Study};
use crate::data::{Dataset, pick};
use crate::fitting::floored;
use crate::learners::Setting;
use crate::split::Split;
use crate::{Error, Result};

/// One held-out prediction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// The history's name. From outside, it may be left empty in a study of one history.
    #[serde(default)]
    pub history: String,
    /// Who predicted.
    pub learner: String,
    /// The split's repeat, from 0.
    pub repeat: usize,
    /// The split's fold.
    pub fold: usize,
    /// The project's place among the file's data rows, from 0.
    pub row: usize,
    /// What it took. From outside it is optional, and checked where given.
    pub actual: Option<f64>,
    /// What was predicted.
    pub predicted: f64,
}

/// Which test row of which split a prediction is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    repeat: usize,
    fold: usize,
    row: usize,
}

/// A file may round the actual effort. One that is further off than this share is of another
/// project.
const ROUNDING: f64 = 1e-4;

/// One outside method's predictions for one study, while they are matched to its splits.
struct Unmatched<'a> {
    study: &'a Study,
    name: &'a str,
    predictions: BTreeMap<Place, &'a Prediction>,
}

impl<'a> Unmatched<'a> {
    fn new(study: &'a Study, name: &'a str, all: &[&'a Prediction]) -> Result<Self> {
        let mut unmatched = Self {
            study,
            name,
            predictions: BTreeMap::new(),
        };
        for prediction in all.iter().filter(|prediction| prediction.learner == name) {
            let place = Place {
                repeat: prediction.repeat,
                fold: prediction.fold,
                row: prediction.row,
            };
            if unmatched.predictions.insert(place, prediction).is_some() {
                return Err(unmatched.fault(place, "it is predicted twice"));
            }
        }
        Ok(unmatched)
    }

    fn fault(&self, Place { repeat, fold, row }: Place, what: &str) -> Error {
        Error::input(
            format!(
                "{} on {}, repeat {repeat}, fold {fold}, row {row}: {what}",
                self.name, self.study.history.name
            ),
            "predict exactly the test rows of the exported splits, with the same options and seed",
        )
    }

    fn take(&mut self, split: &Split, row: usize) -> Result<f64> {
        let history = &self.study.history;
        let place = Place {
            repeat: split.repeat,
            fold: split.fold,
            row: history.items[row].row,
        };
        let actual = history.data.efforts[row];
        match self.predictions.remove(&place) {
            None => Err(self.fault(place, "there is no prediction")),
            Some(given) if !given.predicted.is_finite() => {
                Err(self.fault(place, "the prediction is not a number"))
            }
            Some(Prediction {
                actual: Some(theirs),
                ..
            }) if (theirs / actual - 1.0).abs() > ROUNDING => Err(self.fault(
                place,
                &format!("the actual effort is {theirs}, but the history has {actual}"),
            )),
            Some(given) => Ok(given.predicted),
        }
    }

    fn outcome(&mut self, split: &Split) -> Result<Outcome> {
        let data = &self.study.history.data;
        let mut predicted: Vec<f64> = split
            .test
            .iter()
            .map(|&row| self.take(split, row))
            .try_collect()?;
        if self.study.rules.floors {
            let floor = Dataset::floor_of(&pick(&data.efforts, &split.train(data.len())));
            predicted
                .iter_mut()
                .for_each(|predicted| *predicted = floored(*predicted, floor));
        }
        Ok(Outcome {
            setting: Setting::default(),
            predicted,
            ranges: Vec::new(),
        })
    }

    fn into_entrant(mut self) -> Result<Entrant> {
        let given = self
            .study
            .splits
            .iter()
            .map(|split| self.outcome(split).map(Ok))
            .try_collect()?;
        match self.predictions.keys().next() {
            Some(place) => Err(self.fault(*place, "that split does not test this row")),
            None => Ok(Entrant {
                name: self.name.into(),
                learner: None,
                given,
            }),
        }
    }
}

impl Study {
    /// Lets other tools' predictions take part. They get the same floor as any other.
    ///
    /// # Errors
    /// Unless each has a name of its own, and exactly one finite prediction for every test row of
    /// every split.
    pub fn enter_outside(&mut self, predictions: &[&Prediction]) -> Result<()> {
        for name in predictions
            .iter()
            .map(|prediction| &prediction.learner)
            .unique()
        {
            if self.entrants.iter().any(|entrant| entrant.name == *name) {
                return Err(Error::input(
                    format!("two learners are both called \"{name}\""),
                    "rename the one in the file of predictions",
                ));
            }
            let entrant = Unmatched::new(self, name, predictions)?.into_entrant()?;
            self.entrants.push(entrant);
        }
        Ok(())
    }
}
