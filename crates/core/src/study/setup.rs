//! One history with its splits, its entrants and its rules.

use crate::stats::summary::mean_of;
use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Rules;
use super::allowed::Allowed;
use super::entrant::Entrant;
use crate::data::{Dataset, Guard, History};
use crate::fitting::Train;
use crate::split::Split;
use crate::{Context, Result, Spec};

/// Several entrants on the same splits of one history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Study {
    /// What results call it.
    pub title: String,
    /// The history.
    pub history: History,
    /// Its splits.
    pub splits: Vec<Split>,
    /// The splits, in words.
    pub validation: String,
    /// How entrants are fitted, scored and tested.
    pub rules: Rules,
    /// The entrant to set against all the others, if any.
    pub mine: Option<String>,
    pub(super) allowed: Allowed,
    pub(super) entrants: Vec<Entrant>,
}

impl Study {
    /// A study with no entrants yet.
    pub fn new(history: History, splits: Vec<Split>, validation: String, rules: Rules) -> Self {
        Self {
            title: history.name.clone(),
            history,
            splits,
            validation,
            rules,
            mine: None,
            allowed: Allowed::default(),
            entrants: Vec::new(),
        }
    }

    /// Lets a built-in learner take part under a name.
    pub fn enter(&mut self, name: String, learner: Spec) {
        self.entrants.push(Entrant {
            name,
            learner: Some(learner),
            given: Vec::new(),
            sample: None,
        });
    }

    /// The built-in learner behind an entrant's name.
    pub fn learner(&self, name: &str) -> Option<&Spec> {
        self.entrants
            .iter()
            .find(|entrant| entrant.name == name)?
            .learner
            .as_ref()
    }

    /// Lets each split predict only from the columns that a guard allows on its training rows.
    ///
    /// # Errors
    /// Only if cancelled.
    pub fn guard(&mut self, guard: &dyn Guard, cx: &Context) -> Result<()> {
        self.allowed = Allowed::new(&self.history, &self.splits, guard, cx)?;
        self.history
            .notices
            .extend(self.allowed.notice(&self.history.data.frame));
        Ok(())
    }

    /// All rows, with the columns that one split may predict from.
    pub fn data(&self, split: usize) -> Cow<'_, Dataset> {
        self.allowed.data(split, &self.history.data)
    }

    /// One split's training set.
    pub(crate) fn train(&self, split: usize) -> Train {
        Train::of(&self.data(split), &self.splits[split], self.rules.seed)
    }

    /// One split's test rows.
    pub(crate) fn test(&self, split: usize) -> Dataset {
        self.data(split).select(&self.splits[split].test)
    }

    /// What its entrants are called.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entrants.iter().map(|entrant| entrant.name.as_str())
    }

    /// The mean size of its training sets.
    pub(super) fn training_rows(&self) -> f64 {
        mean_of(
            self.splits
                .iter()
                .map(|split| split.train_count(self.history.data.len()) as f64),
        )
    }

    /// Test rows over training rows, which the corrected t-test needs.
    pub(crate) fn overlap(&self) -> f64 {
        mean_of(self.splits.iter().map(|split| split.test.len() as f64)) / self.training_rows()
    }

    /// The same study with only one entrant and some of the splits.
    pub(super) fn narrowed(&self, entrant: usize, splits: Range<usize>) -> Self {
        Self {
            title: self.title.clone(),
            history: self.history.clone(),
            splits: self.splits[splits.clone()].to_vec(),
            validation: self.validation.clone(),
            rules: self.rules.clone(),
            mine: None,
            allowed: self.allowed.of_splits(splits),
            entrants: vec![self.entrants[entrant].clone()],
        }
    }
}
