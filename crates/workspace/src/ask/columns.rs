//! A history's columns: as rows to correct, and as the fields of a typed project.

use effortcast_core::notice::{plain_header, rounded};
use effortcast_io::reading::ColumnReport;
use effortcast_io::{Decimal, Inspection};
use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use crate::choices::Choices;
use crate::role::Role;
use crate::typed;

/// A field suggests at most this many values.
const MOST_LEVELS: usize = 500;

/// Roles that the reader decides, and that predict nothing.
const DECIDED: [&str; 4] = ["id", "parent", "status", "time spent"];

/// One column of the history.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub(crate) struct Column {
    header: String,
    /// The header as people say it.
    label: String,
    /// The role that the user has given it.
    given: Option<Role>,
    /// The role that it has. Nothing is known of a history that cannot be read.
    found: Option<String>,
    /// What it holds.
    kind: Option<&'static str>,
    /// How many finished items lack it.
    missing: usize,
    /// Why it has that role.
    reason: String,
    /// Whether it could not take the role that it was given.
    is_overruled: bool,
}

impl Column {
    pub(super) fn unread(header: String, choices: &Choices) -> Self {
        let label = plain_header(&header).to_owned();
        // A remedy names a column as people say it.
        let given = Role::given(choices, &header).or_else(|| Role::given(choices, &label));
        Self {
            header,
            label,
            given,
            ..Self::default()
        }
    }

    pub(super) fn of(report: &ColumnReport, found: &Inspection, choices: &Choices) -> Self {
        let column = Self::unread(report.name.clone(), choices);
        let decision = found
            .decisions
            .iter()
            .find(|decision| decision.choice == report.name);
        let role = match decision {
            Some(decision) if report.role == "left out" && DECIDED.contains(&decision.about) => {
                decision.about
            }
            _ => report.role,
        };
        let is_overruled = column.given.is_some_and(|given| !given.holds_for(report));
        let reason = match decision {
            _ if is_overruled => overruled(report),
            Some(decision) if role != "left out" => decision.evidence.clone(),
            _ => report.reason.clone(),
        };
        Self {
            found: Some(role.into()),
            kind: Some(report.kind),
            missing: report.missing,
            reason,
            is_overruled,
            ..column
        }
    }
}

fn overruled(report: &ColumnReport) -> String {
    match report.role {
        "left out" => format!(
            "It cannot take that role, and is left out: {}.",
            report.reason
        ),
        role => format!("It is still read as the {role}. Give that role to another column first."),
    }
}

/// One thing to say about a typed project.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub(crate) struct Field {
    pub(super) column: String,
    label: String,
    /// Whether it is the project's name, which predicts at most by its words.
    is_name: bool,
    is_number: bool,
    unit: Option<&'static str>,
    /// What past work had.
    hint: Option<String>,
    levels: Vec<String>,
    #[serde(skip)]
    typical: f64,
}

impl Field {
    pub(super) fn all(found: &Inspection) -> Vec<Self> {
        let history = &found.history;
        let header = found
            .columns
            .iter()
            .find(|column| column.role == "name")
            .map_or("name", |column| &column.name);
        let name = Self {
            column: header.into(),
            label: "Name".into(),
            is_name: true,
            ..Self::default()
        };
        let is_asked = |column: &&ColumnReport| {
            history.predictors.contains(&column.name)
                || ["text", "low estimate"].contains(&column.role)
        };
        // What tells most comes first.
        let rank = |column: &&ColumnReport| match column.role {
            "size" | "team estimate" | "low estimate" => 0,
            "text" => 2,
            _ => 1,
        };
        let asked = found.columns.iter().filter(is_asked).sorted_by_key(rank);
        let others = Vec::from_iter(asked.map(Self::of));
        let name = Some(name).filter(|name| others.iter().all(|other| other.column != name.column));
        name.into_iter().chain(others).collect()
    }

    fn of(report: &ColumnReport) -> Self {
        let typical = report.typical.as_deref();
        let figure = typical
            .filter(|_| report.summary.is_some())
            .and_then(|text| text.parse().ok());
        let shown = figure
            .map(|figure| rounded(figure, 4))
            .or(typical.map(Into::into));
        Self {
            column: report.name.clone(),
            label: plain_header(&report.name).into(),
            is_name: false,
            is_number: ["number", "duration"].contains(&report.kind),
            unit: report.unit,
            hint: shown.map(|shown| format!("typically {shown}")),
            levels: report
                .levels
                .iter()
                .flat_map(|levels| levels.iter())
                .take(MOST_LEVELS)
                .cloned()
                .collect(),
            typical: figure
                .or(report.summary.map(|summary| summary.mean))
                .unwrap_or(f64::NAN),
        }
    }

    /// As (column, value). A project always has a name, so that it is there with nothing typed.
    pub(super) fn cell(
        &self,
        text: Option<&str>,
        decimal: Option<Decimal>,
    ) -> Option<(String, String)> {
        let value = match text {
            Some(text) if self.is_number => typed::cell(text, self.typical, decimal),
            Some(text) => text.into(),
            None if self.is_name => String::new(),
            None => return None,
        };
        Some((self.column.clone(), value))
    }
}
