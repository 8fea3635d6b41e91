//! Held-out predictions as rows, going out to other tools and coming in from them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Given, Quantile, Study};
use crate::learners::Fit;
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
    /// Any quantiles that were predicted with it.
    #[serde(default)]
    pub quantiles: Vec<Quantile>,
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

    fn take(&mut self, split: &Split, row: usize) -> Result<&'a Prediction> {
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
            Some(given) => Ok(given),
        }
    }

    fn given(&mut self, split: &Split) -> Result<Given> {
        let rows: Vec<&Prediction> = split
            .test
            .iter()
            .map(|&row| self.take(split, row))
            .try_collect()?;
        let has_quantiles = rows.iter().any(|row| !row.quantiles.is_empty());
        Ok(Given {
            predicted: rows.iter().map(|row| row.predicted).collect(),
            quantiles: rows
                .iter()
                .filter(|_| has_quantiles)
                .map(|row| row.quantiles.clone())
                .collect(),
            seconds: None,
        })
    }

    fn into_splits(mut self) -> Result<Vec<Fit<Given>>> {
        let splits = self
            .study
            .splits
            .iter()
            .map(|split| self.given(split).map(Ok))
            .try_collect()?;
        match self.predictions.keys().next() {
            Some(place) => Err(self.fault(*place, "that split does not test this row")),
            None => Ok(splits),
        }
    }
}

impl Study {
    /// Lets other tools' predictions take part, as [`Self::enter_given`] does.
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
            let splits = Unmatched::new(self, name, predictions)?.into_splits()?;
            self.enter_given(name, splits)?;
        }
        Ok(())
    }
}
