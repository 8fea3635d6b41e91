//! Past and new projects by one measure of size, for a chart.

use super::Model;
use crate::data::{Meaning, Projects};

/// A column that is named as a size is drawn unless another matters this much more.
const NAMED_SIZE: f64 = 0.2;

/// Past and new projects by one measure of size.
#[derive(Clone, Debug)]
pub struct Sizes {
    /// The column.
    pub feature: String,
    /// Each past project's size and effort.
    pub past: Vec<(f64, f64)>,
    /// Each new project's size.
    pub new: Vec<f64>,
}

impl Sizes {
    /// By the size that is named as such, or else the number that matters most. The projects have
    /// the model's features.
    pub(super) fn of(model: &Model, projects: &Projects) -> Option<Self> {
        let past = &model.past()?.data;
        let profiles = &model.calibrated.profiles;
        let is_amount = |at: &usize| {
            profiles[*at]
                .span
                .is_some_and(|(low, high)| low >= 0.0 && high > low)
        };
        let bonus = |at: usize| {
            if model.features[at].meaning == Meaning::Size {
                NAMED_SIZE
            } else {
                0.0
            }
        };
        let strength = |at: usize| profiles[at].importance + bonus(at);
        let at = (0..profiles.len())
            .filter(is_amount)
            .max_by(|&a, &b| strength(a).total_cmp(&strength(b)))?;
        Some(Self {
            feature: model.features[at].name.clone(),
            past: past
                .frame
                .column(at)
                .zip(past.efforts.iter().copied())
                .collect(),
            new: projects.frame.column(at).collect(),
        })
    }
}
