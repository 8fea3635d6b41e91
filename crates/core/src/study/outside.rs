//! Held-out predictions as rows, going out to other tools and coming in from them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Case, Outcome, Plan, Protocol};
use crate::data::{Dataset, pick};
use crate::fitting::floored;
use crate::learner::Setting;
use crate::{Error, Result, Spec};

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

impl Case {
    pub(super) fn add_outside(&mut self, predictions: &[&Prediction], plan: &Plan) -> Result<()> {
        let (history, data) = (&self.history, &self.history.data);
        for learner in predictions
            .iter()
            .map(|prediction| &prediction.learner)
            .unique()
        {
            let fault = |(repeat, fold, row): (usize, usize, usize), what: &str| {
                Error::input(
                    format!(
                        "{learner} on {}, repeat {repeat}, fold {fold}, row {row}: {what}",
                        history.name
                    ),
                    "predict exactly the test rows that --export-splits writes, with the same options and seed",
                )
            };
            if plan
                .learners
                .iter()
                .map(Spec::to_string)
                .chain(self.outside.iter().map(|(name, _)| name.clone()))
                .contains(learner)
            {
                return Err(Error::input(
                    format!("two learners are both called \"{learner}\""),
                    "rename the one in the file of predictions",
                ));
            }
            let mut given = BTreeMap::new();
            for prediction in predictions
                .iter()
                .filter(|prediction| prediction.learner == *learner)
            {
                let key = (prediction.repeat, prediction.fold, prediction.row);
                if given.insert(key, prediction).is_some() {
                    return Err(fault(key, "it is predicted twice"));
                }
            }
            let mut outcomes = Vec::new();
            for split in &self.splits {
                let floor = Dataset::floor_of(&pick(&data.efforts, &split.train(data.len())));
                let take = |&row: &usize| {
                    let (key, actual) = (
                        (split.repeat, split.fold, history.rows[row]),
                        data.efforts[row],
                    );
                    match given.remove(&key) {
                        None => Err(fault(key, "there is no prediction")),
                        Some(given) if !given.predicted.is_finite() => {
                            Err(fault(key, "the prediction is not a number"))
                        }
                        Some(Prediction {
                            actual: Some(theirs),
                            ..
                        }) if (theirs / actual - 1.0).abs() > 1e-4 => Err(fault(
                            key,
                            &format!("the actual effort is {theirs}, but the history has {actual}"),
                        )),
                        Some(given) if plan.protocol == Protocol::Nested => {
                            Ok(floored(given.predicted, floor))
                        }
                        Some(given) => Ok(given.predicted),
                    }
                };
                let predicted = split.test.iter().map(take).collect::<Result<_>>()?;
                outcomes.push(Outcome {
                    setting: Setting::default(),
                    predicted,
                    ranges: Vec::new(),
                });
            }
            if let Some(key) = given.into_keys().next() {
                return Err(fault(key, "that split does not test this row"));
            }
            self.outside.push((learner.clone(), outcomes));
        }
        Ok(())
    }
}
