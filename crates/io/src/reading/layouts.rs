//! What is known of each export: a table of facts about its columns.
//!
//! Most headers here are English. In a translated export the same roles are found from the values
//! and the words, and the layout still says what its unit is and that its fields change with the
//! work.

use crate::Table;
use crate::cells::{Unit, issue_key_in};
use crate::table::header_key;

/// An export has at least this many of its layout's telling headers.
const LEAST_MATCHES: usize = 3;

/// Jira marks its roll-ups with this sign in every language.
pub(super) const ROLL_UP_SIGN: char = 'Σ';

/// What an export's rows are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Holds {
    Issues,
    TimeEntries,
    Projects,
}

/// A column's possible headers, the preferred first.
pub(super) type Headers = &'static [&'static str];

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) name: &'static str,
    pub(super) holds: Holds,
    signature: Headers,
    /// The time logged on the item itself.
    pub(super) effort: Headers,
    /// The same with its sub-tasks'.
    pub(super) rolled_up_effort: Headers,
    pub(super) estimate: Headers,
    pub(super) rolled_up_estimate: Headers,
    /// The unit of plain numbers in its time columns, if it has a fixed one.
    pub(super) unit: Option<Unit>,
    pub(super) sizes: Headers,
    pub(super) id: Headers,
    pub(super) label: Headers,
    pub(super) start: Headers,
    pub(super) finish: Headers,
    /// Any of these makes a row a child.
    pub(super) parents: Headers,
    /// It outranks the status, which teams name freely.
    pub(super) status_category: Headers,
    /// How the headers start of hindsight that no word of the languages gives away.
    afterwards: Headers,
}

const TRACKER: Layout = Layout {
    name: "",
    holds: Holds::Issues,
    signature: &[],
    effort: &[],
    rolled_up_effort: &[],
    estimate: &[],
    rolled_up_estimate: &[],
    unit: None,
    sizes: &[],
    id: &[],
    label: &[],
    start: &[],
    finish: &[],
    parents: &[],
    status_category: &[],
    afterwards: &[],
};

const TIMESHEET: Layout = Layout {
    holds: Holds::TimeEntries,
    unit: Some(Unit::Hours),
    ..TRACKER
};

#[rustfmt::skip]
const JIRA: Layout = Layout {
    name: "Jira",
    signature: &[
        "Issue key", "Issue id", "Issue Type", "Work item key", "Work item id", "Work type", "Summary",
        "Time Spent", "Status Category",
        "Vorgangsschlüssel", "Vorgangs-ID", "Vorgangstyp", "Zusammenfassung",
        "Clé de ticket", "ID de ticket", "Type de ticket", "Résumé",
        "Clave de incidencia", "ID de la incidencia", "Tipo de Incidencia", "Resumen",
        "Chave da item", "ID da item", "Tipo de item", "Resumo",
    ],
    effort: &["Time Spent"],
    rolled_up_effort: &["Σ Time Spent"],
    estimate: &["Original Estimate"],
    rolled_up_estimate: &["Σ Original Estimate"],
    unit: Some(Unit::Seconds),
    sizes: &["Custom field (Story Points)", "Custom field (Story point estimate)", "Story Points"],
    id: &["Issue key", "Work item key", "Issue id", "Work item id", "Key"],
    label: &["Summary"],
    start: &["Created"],
    finish: &["Resolved"],
    parents: &["Parent id", "Parent", "Parent key", "Custom field (Epic Link)"],
    status_category: &[
        "Status Category", "Statuskategorie", "Catégorie d'état", "Categoría de estado",
        "Categoria do status",
    ],
    afterwards: &["Σ", "Custom field (Development)"],
    ..TRACKER
};

#[rustfmt::skip]
static LAYOUTS: [Layout; 12] = [
    JIRA,
    Layout {
        name: "Azure DevOps",
        signature: &[
            "Work Item Type", "Completed Work", "Remaining Work", "Iteration Path", "Area Path",
            "Assigned To", "State", "Activated Date", "Closed Date", "Changed Date",
        ],
        effort: &["Completed Work"],
        estimate: &["Original Estimate"],
        sizes: &["Story Points", "Effort", "Size"],
        id: &["ID"],
        label: &["Title"],
        start: &["Created Date", "Activated Date"],
        finish: &["Closed Date", "Resolved Date"],
        parents: &["Parent"],
        afterwards: &["Reason", "Activated", "Resolved", "Closed", "Rev", "Iteration", "Board"],
        ..TRACKER
    },
    Layout {
        name: "GitLab",
        signature: &[
            "IID", "Issue ID", "Author Username", "Assignee Username", "Created At (UTC)",
            "Closed At (UTC)", "Time Estimate", "Confidential",
        ],
        effort: &["Time Spent"],
        estimate: &["Time Estimate"],
        unit: Some(Unit::Seconds),
        sizes: &["Weight"],
        // An IID repeats across projects.
        id: &["ID", "URL"],
        label: &["Title"],
        start: &["Created At (UTC)"],
        finish: &["Closed At (UTC)"],
        parents: &["Parent ID"],
        // One cell holds all labels, those of the workflow among them.
        afterwards: &["Locked", "Labels", "Milestone"],
        ..TRACKER
    },
    Layout {
        name: "Redmine",
        signature: &[
            "#", "Tracker", "Subject", "Spent time", "Total spent time", "% Done",
            "Thema", "Aufgewendete Zeit", "% erledigt",
            "Sujet", "Temps passé", "% réalisé",
            "Asunto", "Tiempo dedicado", "% Realizado",
            "Assunto", "Tempo gasto", "% Terminado",
        ],
        effort: &["Spent time", "Aufgewendete Zeit", "Temps passé", "Tiempo dedicado", "Tempo gasto"],
        rolled_up_effort: &["Total spent time"],
        estimate: &["Estimated time"],
        rolled_up_estimate: &["Total estimated time"],
        unit: Some(Unit::Hours),
        id: &["#"],
        label: &["Subject"],
        start: &["Created", "Start date"],
        finish: &["Closed"],
        parents: &["Parent task"],
        afterwards: &["Total"],
        ..TRACKER
    },
    Layout {
        name: "Linear",
        signature: &["Cycle Number", "Cycle Name", "Triaged", "Parent issue", "SLA Status"],
        sizes: &["Estimate"],
        id: &["ID"],
        label: &["Title"],
        start: &["Created"],
        finish: &["Completed"],
        parents: &["Parent issue"],
        afterwards: &["Cycle", "Canceled", "Archived"],
        ..TRACKER
    },
    Layout {
        name: "Asana",
        signature: &["Task ID", "Completed At", "Last Modified", "Section/Column", "Parent task"],
        effort: &["Actual time"],
        estimate: &["Estimated time"],
        id: &["Task ID"],
        label: &["Name"],
        start: &["Created At"],
        finish: &["Completed At"],
        parents: &["Parent task"],
        afterwards: &["Section/Column"],
        ..TRACKER
    },
    Layout {
        name: "ClickUp",
        signature: &[
            "Date Created", "List Name", "Space Name", "Time Estimated", "Time Estimated Text",
            "Time Spent Text", "Rolled Up Time",
        ],
        effort: &["Time Spent"],
        rolled_up_effort: &["Rolled Up Time"],
        estimate: &["Time Estimated"],
        unit: Some(Unit::Milliseconds),
        id: &["Task ID"],
        label: &["Task Name"],
        start: &["Date Created"],
        finish: &["Date Done", "Date Closed"],
        parents: &["Parent ID"],
        afterwards: &["Time Estimated Text"],
        ..TRACKER
    },
    Layout {
        name: "Clockify",
        signature: &["Duration (h)", "Duration (decimal)", "Start Time", "Billable", "Group"],
        effort: &["Duration (h)", "Duration (decimal)"],
        ..TIMESHEET
    },
    Layout {
        name: "Toggl",
        signature: &["Start time", "End time", "Billable", "Email"],
        effort: &["Duration"],
        ..TIMESHEET
    },
    Layout {
        name: "Harvest",
        signature: &["Hours Rounded", "Invoiced?", "Employee?", "Cost Rate", "External Reference URL"],
        effort: &["Hours"],
        ..TIMESHEET
    },
    Layout {
        name: "Tempo",
        signature: &["Issue summary", "Work date", "Work Description", "Billed Hours", "Period"],
        effort: &["Hours", "Logged Hours"],
        ..TIMESHEET
    },
    Layout {
        name: "ISBSG",
        holds: Holds::Projects,
        signature: &[
            "Data Quality Rating", "UFP rating", "Count Approach", "Summary Work Effort",
            "Normalised Work Effort", "Functional Size", "Resource Level",
            "Data_Quality", "S_effort", "N_effort", "FS", "DT",
        ],
        sizes: &["Functional Size", "FS"],
        afterwards: &["Speed of Delivery", "Project Inactive Time", "SDR", "PET", "PIT", "PDR"],
        ..TRACKER
    },
];

impl Layout {
    /// The layout that a table was exported in.
    pub(super) fn of(table: &Table) -> Option<&'static Self> {
        let keys: foldhash::HashSet<String> = table
            .columns
            .iter()
            .map(|column| header_key(&column.name))
            .collect();
        let matches = |layout: &&Self| {
            layout
                .signature
                .iter()
                .filter(|header| keys.contains(&header_key(header)))
                .count()
        };
        let best = LAYOUTS
            .iter()
            .rev()
            .max_by_key(matches)
            .filter(|layout| matches(layout) >= LEAST_MATCHES);
        let has_roll_up = |column: &crate::Column| column.name.starts_with(ROLL_UP_SIGN);
        best.or_else(|| {
            (table.columns.iter().any(has_roll_up) && has_issue_keys(table)).then_some(&LAYOUTS[0])
        })
    }

    pub(super) fn is_afterwards(&self, header: &str) -> bool {
        let key = header_key(header);
        self.afterwards
            .iter()
            .any(|start| key.starts_with(&header_key(start)))
    }
}

/// Whether the first row has a cell such as `ABC-123`.
fn has_issue_keys(table: &Table) -> bool {
    !table.is_empty()
        && table
            .columns
            .iter()
            .any(|column| issue_key_in(column.cell(0)).is_some())
}
