//! A workspace's choices as the options of a command.

use effortcast_core::Result;
use effortcast_jobs::from_json;
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::choices::{Choices, Section};
use crate::question::Question;
use crate::typed;
use crate::workspace::Workspace;

/// Choices that no command takes.
const THE_APPS_OWN: [&str; 3] = ["from", "unpriced", "quote"];

/// These need a list of work.
const FOR_LISTS: [&str; 4] = ["by", "leave_out", "rate_by", "rates"];

const FOR_A_PRICE: [&str; 3] = ["confidence", "margin", "price"];

/// Where the work to do comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Source {
    /// The file of new work.
    File,
    /// The history's unfinished rows.
    Pending,
    /// One project, in a form.
    Typed,
}

/// Options by name, on their way to a command.
pub(super) struct Options(Map<String, Value>);

impl Options {
    /// Those of a question's sections, with typed numbers read.
    pub(super) fn of(workspace: &Workspace, question: Question) -> Result<Self> {
        Self::of_sections(&workspace.choices, workspace.sections_for(question))
    }

    pub(super) fn of_sections(choices: &Choices, sections: &[Section]) -> Result<Self> {
        let closed = sections.iter().filter(|section| !section.is_open());
        let chosen = closed.flat_map(|section| choices.of(*section));
        let read = |(name, value): (&String, &Value)| {
            typed::option(name, value).map(|value| (name.clone(), value))
        };
        let mut options = Self(chosen.map(read).try_collect()?).without(&THE_APPS_OWN);
        if sections.contains(&Section::Rates) {
            options = options.with_rates(choices)?;
        }
        Ok(options)
    }

    /// A column for rates does nothing until one of its values has a rate.
    fn with_rates(self, choices: &Choices) -> Result<Self> {
        let pair = |(value, rate): (&String, &Value)| {
            typed::amount("rates", rate.as_str().unwrap_or_default())
                .map(|rate| format!("{value}={rate}"))
        };
        let rates: Vec<String> = choices.of(Section::Rates).map(pair).try_collect()?;
        Ok(match self.has("rate_by") && !rates.is_empty() {
            true => self.with("rates", rates),
            false => self.without(&["rate_by"]),
        })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(super) fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.0.insert(name.into(), value.into());
        self
    }

    pub(super) fn without(mut self, names: &[&str]) -> Self {
        self.0.retain(|name, _| !names.contains(&name.as_str()));
        self
    }

    /// For work that is no list: one typed project, or a number of usual items.
    pub(super) fn without_lists(self) -> Self {
        self.without(&FOR_LISTS)
    }

    /// For a bid, whether or not any of its terms is given.
    pub(super) fn priced(self) -> Self {
        match FOR_A_PRICE.iter().any(|name| self.has(name)) {
            true => self,
            false => self.with("margin", 0.0),
        }
    }

    /// With a rate, it still has a cost.
    pub(super) fn unpriced(self) -> Self {
        self.without(&FOR_A_PRICE)
    }

    pub(super) fn parse<T: Default + Serialize + DeserializeOwned>(self) -> Result<T> {
        from_json(self.0)
    }
}
