//! What was decided in reading a file, and why. Every step writes to one log.

use std::collections::BTreeMap;

use effortcast_core::notice::{count, first_few};
use effortcast_core::{Change, Detailed, Notice};
use serde::Serialize;

/// The kind of evidence behind a decision, the strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// An option says so.
    Told,
    /// Arithmetic between columns.
    Arithmetic,
    /// Finished work set against work to do.
    WorkToDo,
    /// The shape of the values.
    Shape,
    /// The layout of a known export.
    Layout,
    /// The words of a header or a status.
    Words,
}

/// One thing that was decided. Setting its option overrides it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Decision {
    /// What had to be decided, such as "effort".
    pub about: &'static str,
    /// The option that decides it instead.
    pub option: &'static str,
    /// What was chosen: mostly a column's header.
    pub choice: String,
    /// The kind of evidence.
    pub basis: Basis,
    /// The evidence, for people.
    pub evidence: String,
    /// What came second, if anything did.
    pub runner_up: Option<String>,
}

/// What a decision is about, and the option that overrides it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Topic {
    pub(super) about: &'static str,
    pub(super) option: &'static str,
}

/// A column that was chosen for something.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub(super) column: usize,
    pub(super) basis: Basis,
    pub(super) evidence: String,
    pub(super) runner_up: Option<usize>,
}

impl Found {
    pub(super) fn new(column: usize, basis: Basis, evidence: impl Into<String>) -> Self {
        Self {
            column,
            basis,
            evidence: evidence.into(),
            runner_up: None,
        }
    }

    pub(super) fn told(column: usize) -> Self {
        Self::new(column, Basis::Told, "you said so")
    }

    pub(super) fn by_name(column: usize) -> Self {
        Self::new(column, Basis::Words, "its header says so")
    }

    pub(super) fn ahead_of(self, runner_up: Option<usize>) -> Self {
        Self { runner_up, ..self }
    }
}

/// Why a row is not learnt from, or not quoted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Why {
    Heading,
    Total,
    Dropped,
    Unfinished,
    NoEffort,
    NotPositive,
    Repeat,
    SubTask,
    Container,
    /// Among new work.
    Finished,
    /// Among new work.
    OnlyName,
}

impl Why {
    /// Goes on from "3 rows".
    fn describe(self, target: &str) -> String {
        match self {
            Self::Heading => "with only a heading or a note".into(),
            Self::Total => "of totals".into(),
            Self::Dropped => "of cancelled work".into(),
            Self::Unfinished => "of unfinished work".into(),
            Self::NoEffort => format!("with no \"{target}\""),
            Self::NotPositive => format!("whose \"{target}\" is zero or less"),
            Self::Repeat => "that another row repeats or brings up to date".into(),
            Self::SubTask => "of sub-tasks, which count as part of their parents".into(),
            Self::Container => "of epics and the like, whose items count instead".into(),
            Self::Finished => "of work that is already finished".into(),
            Self::OnlyName => "with nothing but a name, as a heading or a note has".into(),
        }
    }
}

/// Rows that were left out for one reason.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RowsLeftOut {
    /// Goes on from "3 rows".
    pub reason: String,
    /// Their names.
    pub rows: Vec<String>,
}

#[derive(Clone, Debug, Default)]
struct Named {
    names: Vec<String>,
    lines: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    pub(super) decisions: Vec<Decision>,
    pub(super) notices: Vec<Notice>,
    left_out: BTreeMap<Why, Named>,
}

impl Log {
    pub(super) fn decide(
        &mut self,
        topic: Topic,
        choice: &str,
        basis: Basis,
        evidence: String,
    ) -> &mut Decision {
        let Topic { about, option } = topic;
        self.decisions.push(Decision {
            about,
            option,
            choice: choice.into(),
            basis,
            evidence,
            runner_up: None,
        });
        self.decisions.last_mut().expect("one has just been added")
    }

    pub(super) fn leave_out(&mut self, why: Why, name: String, line: u32) {
        let rows = self.left_out.entry(why).or_default();
        rows.names.push(name);
        rows.lines.push(line);
    }

    pub(super) fn rows_left_out(&self, target: &str) -> Vec<RowsLeftOut> {
        let group = |(why, rows): (&Why, &Named)| RowsLeftOut {
            reason: why.describe(target),
            rows: rows.names.clone(),
        };
        self.left_out.iter().map(group).collect()
    }

    /// Its notices, and one for each kind of row that was left out.
    pub(super) fn all_notices(&self, target: &str, can_keep_unfinished: bool) -> Vec<Notice> {
        let notice = |(why, rows): (&Why, &Named)| {
            let how_many = count(rows.names.len(), "row");
            let text = format!(
                "Left out {how_many} {}: {}.",
                why.describe(target),
                first_few(&rows.names)
            );
            let notice = match why {
                Why::NotPositive | Why::OnlyName => Notice::warning("rows_left_out", text),
                Why::Dropped | Why::Unfinished if can_keep_unfinished => {
                    Notice::note("rows_left_out", text + " You can learn from them too.")
                        .remedied_by([Change::turn_on("keep_unfinished")])
                }
                _ => Notice::note("rows_left_out", text),
            };
            notice.in_rows(rows.lines.iter().copied())
        };
        self.notices
            .iter()
            .cloned()
            .chain(self.left_out.iter().map(notice))
            .collect()
    }
}
