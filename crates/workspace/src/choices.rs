//! What a user has chosen in a workspace: the commands' options, as they were typed.

use std::collections::{BTreeMap, HashSet};

use effortcast_io::ReadOptions;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

/// Options that go together. A question takes some sections, so only those can outdate its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Section {
    Reading,
    Model,
    Work,
    /// A typed project's values, by column.
    Project,
    Estimate,
    Bid,
    /// The rate for each value of a column.
    Rates,
    Proposal,
    Team,
    Plan,
    Review,
    /// How a review's own files are read.
    Actuals,
    Backtest,
    Compare,
}

impl Section {
    /// Whether its keys are the user's own words, and no options.
    pub(crate) fn is_open(self) -> bool {
        matches!(self, Self::Project | Self::Rates)
    }

    pub(crate) fn has(self, option: &str) -> bool {
        let options: &[&str] = match self {
            Self::Reading | Self::Actuals => return is_for_reading(option),
            Self::Project | Self::Rates => &[],
            Self::Model => &["learner"],
            Self::Work => &[
                "from",
                "by",
                "new_sheet",
                "new_header_row",
                "leave_out",
                "coverage",
            ],
            Self::Estimate => &["budget"],
            Self::Bid => &[
                "rate",
                "currency",
                "rate_by",
                "confidence",
                "margin",
                "price",
            ],
            Self::Proposal => &[
                "title",
                "client",
                "author",
                "valid_days",
                "delivery",
                "assumptions",
                "exclusions",
                "unpriced",
            ],
            Self::Team => &["people", "hours_per_week", "working_days", "days_off"],
            Self::Plan => &["deadline", "confidence", "items"],
            Self::Review => &["quote", "by", "budget", "today"],
            Self::Backtest => &["by", "row_order"],
            Self::Compare => &["learners", "validation", "row_order", "analyses", "measure"],
        };
        options.contains(&option)
    }
}

fn is_for_reading(option: &str) -> bool {
    serde_json::to_value(ReadOptions::default()).is_ok_and(|options| options.get(option).is_some())
}

/// Values by section and option. What is empty is absent, so that a cleared field is one that was
/// never filled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Choices(BTreeMap<Section, BTreeMap<String, Value>>);

impl Choices {
    pub(crate) fn get(&self, section: Section, option: &str) -> Option<&Value> {
        self.0.get(&section)?.get(option)
    }

    pub(crate) fn text(&self, section: Section, option: &str) -> Option<&str> {
        self.get(section, option)?.as_str()
    }

    /// One value counts as a list of one.
    pub(crate) fn list(&self, section: Section, option: &str) -> Vec<Value> {
        self.get(section, option)
            .cloned()
            .map(listed)
            .unwrap_or_default()
    }

    pub(crate) fn of(&self, section: Section) -> impl Iterator<Item = (&String, &Value)> {
        self.0.get(&section).into_iter().flatten()
    }

    pub(crate) fn sections(&self) -> impl Iterator<Item = Section> {
        self.0.keys().copied()
    }

    pub(crate) fn set(&mut self, section: Section, option: &str, value: impl Into<Value>) {
        let value = value.into();
        let options = self.0.entry(section).or_default();
        if is_empty(&value) {
            options.remove(option);
        } else {
            options.insert(option.into(), value);
        }
        self.0.retain(|_, options| !options.is_empty());
    }

    pub(crate) fn clear(&mut self, section: Section) {
        self.0.remove(&section);
    }

    /// Adds to a list whichever values it lacks.
    pub(crate) fn add(&mut self, section: Section, option: &str, values: &[Value]) {
        let all = [self.list(section, option), values.into()].concat();
        let distinct: Vec<Value> = all.into_iter().unique().collect();
        self.set(section, option, distinct);
    }

    pub(crate) fn remove(&mut self, section: Section, option: &str, values: &[Value]) {
        let unwanted = HashSet::<&Value>::from_iter(values);
        let mut list = self.list(section, option);
        list.retain(|value| !unwanted.contains(value));
        self.set(section, option, list);
    }

    pub(crate) fn only(&self, sections: &[Section]) -> Self {
        let mut chosen = self.clone();
        chosen.0.retain(|section, _| sections.contains(section));
        chosen
    }
}

pub(crate) fn listed(value: Value) -> Vec<Value> {
    match value {
        Value::Array(values) => values,
        one => vec![one],
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(values) => values.is_empty(),
        _ => false,
    }
}
