//! One column that may predict effort, and what it stands for.

use crate::notice::rounded;
use crate::stats::summary;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How a missing value is shown.
pub const EMPTY: &str = "(empty)";

/// What a feature stands for, where its name or the user says so. Priors lean on this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    /// Nothing special.
    #[default]
    Plain,
    /// How much is to be built: function points, lines, story points.
    Size,
    /// The effort that the team expected.
    TeamEstimate,
    /// A COCOMO cost driver, which multiplies effort.
    Multiplier,
    /// A COCOMO II scale factor, which adds to the exponent of size.
    ScaleFactor,
    /// The high end of a three-point estimate over its low end.
    Width,
}

impl Meaning {
    /// Whether more of it never means less work.
    pub fn raises_effort(self) -> bool {
        matches!(self, Self::Size | Self::TeamEstimate)
    }
}

/// What a feature's values are.
#[derive(Clone, Debug, PartialEq)]
pub enum FeatureKind {
    /// Amounts.
    Number,
    /// Places among these levels, which have no order.
    Category(Arc<[String]>),
    /// Amounts that stand for these steps, from the least. Each is twice the one before, about as
    /// T-shirt sizes are.
    Ordered(Arc<[String]>),
}

/// One column that may predict effort.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// Its name in the history.
    pub name: String,
    /// What its values are.
    pub kind: FeatureKind,
    /// What it stands for.
    pub meaning: Meaning,
}

impl Feature {
    /// A numeric feature.
    pub fn number(name: &str, meaning: Meaning) -> Self {
        Self {
            name: name.into(),
            kind: FeatureKind::Number,
            meaning,
        }
    }

    /// A categorical feature.
    pub fn category(name: &str, levels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let kind = FeatureKind::Category(levels.into_iter().map(Into::into).collect());
        Self {
            name: name.into(),
            kind,
            meaning: Meaning::Plain,
        }
    }

    /// A category's levels.
    pub fn levels(&self) -> Option<&Arc<[String]>> {
        match &self.kind {
            FeatureKind::Number | FeatureKind::Ordered(_) => None,
            FeatureKind::Category(levels) => Some(levels),
        }
    }

    /// An ordered category's steps.
    pub fn steps(&self) -> Option<&Arc<[String]>> {
        if let FeatureKind::Ordered(steps) = &self.kind {
            Some(steps)
        } else {
            None
        }
    }

    /// The amount that stands for a step of an ordered category.
    pub fn amount_of_step(step: usize) -> f64 {
        (step as f64).exp2()
    }

    /// Whether its values are amounts.
    pub fn is_number(&self) -> bool {
        self.levels().is_none()
    }

    /// The same feature, with each category renamed by its place and its name. Steps lose theirs.
    pub(crate) fn with_renamed_levels(&self, rename: impl Fn(usize, &str) -> String) -> Self {
        match self.levels() {
            Some(levels) => Self::category(
                &self.name,
                levels.iter().enumerate().map(|(at, name)| rename(at, name)),
            ),
            None if self.steps().is_some() => Self::number(&self.name, self.meaning),
            None => self.clone(),
        }
    }

    /// What a category is called where its name must not be kept.
    pub(crate) fn hidden_level(level: usize) -> String {
        format!("category {}", level + 1)
    }

    /// The same feature, with its categories known only by number.
    pub fn with_hidden_levels(&self) -> Self {
        self.with_renamed_levels(|level, _| Self::hidden_level(level))
    }

    /// How many categories it has, or `None` for a number.
    pub fn level_count(&self) -> Option<usize> {
        self.levels().map(|levels| levels.len())
    }

    pub(super) fn level_counts(&self, values: impl Iterator<Item = f64>) -> Vec<usize> {
        let mut counts = vec![0; self.level_count().unwrap_or(0)];
        for value in values.filter(|value| !value.is_nan()) {
            if let Some(count) = counts.get_mut(value as usize) {
                *count += 1;
            }
        }
        counts
    }

    /// The commonest category among its values, or the `centre` of the known numbers; zero if none
    /// is known.
    pub fn centre(&self, values: &[f64], centre: fn(&[f64]) -> f64) -> f64 {
        match self.levels() {
            Some(_) => summary::mode(&self.level_counts(values.iter().copied())) as f64,
            None if summary::has_gaps(values) => {
                summary::or(centre(&summary::known(values.to_vec())), 0.0)
            }
            None => summary::or(centre(values), 0.0),
        }
    }

    /// One of its values, for people.
    pub fn show(&self, value: f64) -> String {
        match &self.kind {
            _ if value.is_nan() => EMPTY.into(),
            FeatureKind::Category(levels) => {
                levels.get(value as usize).cloned().unwrap_or_default()
            }
            FeatureKind::Ordered(steps) => steps
                .get(value.log2().round() as usize)
                .cloned()
                .unwrap_or_default(),
            FeatureKind::Number if self.meaning == Meaning::Width => {
                format!("{} times the low end", rounded(value, 2))
            }
            FeatureKind::Number => rounded(value, 6),
        }
    }
}
