//! What is known of each tracker's export: a table of facts about its columns.

use crate::Table;
use crate::cells::Unit;

/// One tracker. Each list holds a column's possible headers, the preferred first.
pub(super) struct Source {
    pub(super) name: &'static str,
    /// An export has at least three of these headers.
    signature: &'static [&'static str],
    /// The time logged on the item itself. None, where the tracker records no time.
    pub(super) effort: &'static [&'static str],
    /// The same with its sub-tasks', and the estimate that goes with that.
    pub(super) rolled_up: (&'static [&'static str], &'static [&'static str]),
    /// The unit of plain numbers in its time columns, if it has a fixed one.
    pub(super) unit: Option<Unit>,
    pub(super) estimate: &'static [&'static str],
    pub(super) sizes: &'static [&'static str],
    pub(super) id: &'static [&'static str],
    pub(super) label: &'static [&'static str],
    pub(super) start: &'static [&'static str],
    pub(super) finish: &'static [&'static str],
    /// The column that marks a sub-task by being filled.
    pub(super) parent: &'static [&'static str],
    /// A column with any of these words in its name is filled in or changed during the work.
    pub(super) afterwards: &'static str,
}

const NONE: Source = Source {
    name: "",
    signature: &[],
    effort: &[],
    rolled_up: (&[], &[]),
    unit: None,
    estimate: &[],
    sizes: &[],
    id: &[],
    label: &[],
    start: &[],
    finish: &[],
    parent: &[],
    afterwards: "",
};

static SOURCES: [Source; 5] = [
    Source {
        name: "Jira",
        signature: &[
            "Issue key",
            "Issue id",
            "Issue Type",
            "Work item key",
            "Work item id",
            "Work type",
            "Summary",
            "Time Spent",
            "Σ Time Spent",
        ],
        effort: &["Time Spent"],
        rolled_up: (&["Σ Time Spent"], &["Σ Original Estimate"]),
        unit: Some(Unit::Seconds),
        estimate: &["Original Estimate"],
        sizes: &[
            "Custom field (Story Points)",
            "Custom field (Story point estimate)",
            "Story Points",
        ],
        id: &[
            "Issue key",
            "Work item key",
            "Issue id",
            "Work item id",
            "Key",
        ],
        label: &["Summary"],
        start: &["Created"],
        finish: &["Resolved"],
        parent: &["Parent id"],
        afterwards: "σ spent remaining ratio log resolution status updated updater viewed last comment comments commented attachment watchers \
            votes response fix inward outward rank ranking pull assignee sprint progress development flagged",
    },
    Source {
        name: "Azure DevOps",
        signature: &[
            "Work Item Type",
            "Completed Work",
            "Remaining Work",
            "Iteration Path",
            "Area Path",
            "Assigned To",
            "State",
        ],
        effort: &["Completed Work"],
        estimate: &["Original Estimate"],
        sizes: &["Story Points", "Effort", "Size"],
        id: &["ID"],
        label: &["Title"],
        start: &["Created Date"],
        finish: &["Closed Date", "Resolved Date"],
        afterwards: "remaining state reason activated resolved closed changed rev comment iteration assigned board rank",
        ..NONE
    },
    Source {
        name: "GitLab",
        signature: &[
            "IID",
            "Issue ID",
            "Author Username",
            "Assignee Username",
            "Created At (UTC)",
            "Closed At (UTC)",
            "Time Estimate",
            "Confidential",
        ],
        effort: &["Time Spent"],
        unit: Some(Unit::Seconds),
        estimate: &["Time Estimate"],
        sizes: &["Weight"],
        // An IID repeats across projects.
        id: &["ID", "URL"],
        label: &["Title"],
        start: &["Created At (UTC)"],
        finish: &["Closed At (UTC)"],
        // One cell holds all labels, those of the workflow among them.
        afterwards: "state updated locked labels assignee milestone",
        ..NONE
    },
    Source {
        name: "Redmine",
        signature: &[
            "#",
            "Tracker",
            "Subject",
            "Thema",
            "Sujet",
            "Spent time",
            "Total spent time",
            "Aufgewendete Zeit",
            "Temps passé",
            "% Done",
        ],
        effort: &["Spent time", "Aufgewendete Zeit", "Temps passé"],
        rolled_up: (&["Total spent time"], &["Total estimated time"]),
        unit: Some(Unit::Hours),
        estimate: &["Estimated time", "Geschätzter Aufwand", "Temps estimé"],
        id: &["#"],
        label: &["Subject", "Thema", "Sujet"],
        start: &["Created", "Angelegt", "Créé", "Start date"],
        finish: &["Closed", "Geschlossen am", "Fermé"],
        parent: &["Parent task"],
        afterwards: "total spent remaining done status updated last assignee erledigt aktualisiert zugewiesen réalisé jour statut assigné",
        ..NONE
    },
    Source {
        name: "Linear",
        signature: &[
            "Cycle Number",
            "Cycle Name",
            "Triaged",
            "Parent issue",
            "SLA Status",
        ],
        ..NONE
    },
];

/// The tracker that a table was exported from.
pub(super) fn recognise(table: &Table) -> Option<&'static Source> {
    let matches = |source: &&Source| {
        source
            .signature
            .iter()
            .filter(|header| table.find(header).is_some())
            .count()
    };
    SOURCES
        .iter()
        .rev()
        .max_by_key(matches)
        .filter(|source| matches(source) >= 3)
}

/// The first of some headers that a table has.
pub(super) fn first(table: &Table, headers: &[&str]) -> Option<usize> {
    headers.iter().find_map(|header| table.find(header))
}
