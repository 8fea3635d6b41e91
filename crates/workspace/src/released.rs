//! What the first release kept in the browser, as a workspace.

use std::collections::BTreeMap;

use effortcast_core::{Error, Result};
use effortcast_io::Input;
use serde::Deserialize;
use serde_json::Value;

use crate::choices::{Choices, Section};
use crate::contents::{Contents, NewFile, NewResult, REPORT, Rendering, now};
use crate::question::Question;
use crate::role::{self, KEEP};
use crate::workspace::Purpose;

type Form = BTreeMap<String, Value>;

/// The record `state` of the browser's database.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct BrowserState {
    /// As (column, role).
    roles: Vec<(String, String)>,
    forms: BTreeMap<String, Form>,
    studies: BTreeMap<String, Study>,
}

#[derive(Debug, Deserialize)]
struct Study {
    /// Absent if it never finished.
    report: Option<String>,
}

impl BrowserState {
    /// Reads the record.
    ///
    /// # Errors
    /// If it is something else.
    pub fn of(record: Value) -> Result<Self> {
        serde_json::from_value(record).map_err(|error| {
            Error::input(
                format!("what this browser kept cannot be read: {error}"),
                "add its files to a new workspace",
            )
        })
    }

    /// The workspace that it makes with the record `files`.
    pub fn with_files(self, history: &[Input], new: Option<&Input>) -> Contents {
        let file = |input: &Input, purpose| NewFile {
            name: input.name.clone(),
            purpose,
            bytes: input.bytes().into(),
        };
        let past = history.iter().map(|input| file(input, Purpose::Rows));
        Contents {
            name: String::new(),
            choices: self.choices(),
            files: past
                .chain(new.map(|input| file(input, Purpose::New)))
                .collect(),
            saved: self
                .studies
                .into_iter()
                .filter_map(|(name, study)| finished(&name, study.report?))
                .collect(),
        }
    }

    fn choices(&self) -> Choices {
        let mut choices = Choices::default();
        for (form, values) in &self.forms {
            for (field, value) in values {
                carry_over(&mut choices, form, field, value);
            }
        }
        if !self.forms.contains_key("compare") {
            choices.set(Section::Compare, "analyses", true);
        }
        for (column, role) in &self.roles {
            role::assign(&mut choices, Section::Reading, column, option_of(role));
        }
        choices
    }
}

fn carry_over(choices: &mut Choices, form: &str, field: &str, value: &Value) {
    let section = match (form, field) {
        ("learners", _) if *value == true => {
            return choices.add(Section::Compare, "learners", &[field.into()]);
        }
        ("terms", "coverage") => {
            let percent = value
                .as_f64()
                .map(|share| (100.0 * share).round().to_string());
            return choices.set(Section::Work, field, percent);
        }
        // That copy had a cost and no price. Now it is the proposal, which is always at hand.
        ("terms", "for_client") => {
            return choices.set(Section::Proposal, "unpriced", value.clone());
        }
        ("terms", "budget") => Section::Estimate,
        ("terms", "rate") => Section::Bid,
        ("read", _) => Section::Reading,
        ("source", _) => Section::Work,
        ("project", _) => Section::Project,
        ("backtest", _) => Section::Backtest,
        ("compare", _) => Section::Compare,
        _ => return,
    };
    if section.is_open() || section.has(field) {
        choices.set(section, field, value.clone());
    }
}

fn option_of(role: &str) -> Option<&'static str> {
    Some(match role {
        "effort" => "target",
        "name" => "name",
        "start date" => "date",
        "finish date" => "finish",
        "team estimate" => "team_estimate",
        "size" => "size",
        "predictor" => KEEP,
        "category" => "categorical",
        "left out" => "ignore",
        _ => return None,
    })
}

/// Only its report was kept, so it has no downloads.
fn finished(study: &str, report: String) -> Option<NewResult> {
    let (question, name) = match study {
        "backtest" => (Question::Backtest, "Backtest"),
        "compare" => (Question::Compare, "Comparison"),
        _ => return None,
    };
    Some(NewResult {
        question,
        name: name.into(),
        headline: "Brought over from this browser. Run it again to download it.".into(),
        recommended: None,
        made: now(),
        inputs: None,
        renderings: vec![Rendering {
            name: REPORT.into(),
            bytes: report.into(),
        }],
    })
}
