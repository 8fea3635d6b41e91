//! The part of a history that new work can use.

use itertools::Itertools;

use crate::data::{Feature, History, Projects};

/// What a model may learn from.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Kept {
    /// By place among the history's.
    pub(super) features: Vec<usize>,
    pub(super) texts: bool,
}

impl Kept {
    /// What new projects have of a history's features.
    pub(super) fn in_new(features: &[Feature], projects: &Projects) -> Self {
        let is_present = |feature: &Feature| {
            projects
                .frame
                .features()
                .iter()
                .any(|new| new.name == feature.name)
        };
        Self {
            features: features.iter().positions(is_present).collect(),
            texts: projects.frame.texts().is_some(),
        }
    }

    pub(super) fn of(&self, history: &History) -> History {
        let narrowed = history.with_features(&self.features);
        if self.texts {
            narrowed
        } else {
            narrowed.without_texts()
        }
    }
}
