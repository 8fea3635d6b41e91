//! A column's role, as the reading options that give it.

use effortcast_io::reading::ColumnReport;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::choices::{Choices, Section};

/// What a user can say that a column is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Role {
    Effort,
    Name,
    Id,
    Parent,
    Status,
    TimeSpent,
    StartDate,
    FinishDate,
    TeamEstimate,
    Size,
    Predictor,
    Category,
    LeftOut,
}

/// The option that shows each role.
const OPTIONS: [(Role, &str); 13] = [
    (Role::Effort, "target"),
    (Role::Name, "name"),
    (Role::Id, "id"),
    (Role::Parent, "parent"),
    (Role::Status, "status"),
    (Role::TimeSpent, "spent"),
    (Role::StartDate, "date"),
    (Role::FinishDate, "finish"),
    (Role::TeamEstimate, "team_estimate"),
    (Role::Size, "size"),
    (Role::Predictor, "plain"),
    (Role::Category, "categorical"),
    (Role::LeftOut, "ignore"),
];

/// It makes a column predict, and leaves open in which role.
pub(crate) const KEEP: &str = "keep";

const LISTS: [&str; 5] = ["size", "plain", "categorical", "ignore", KEEP];

pub(crate) fn gives_a_role(option: &str) -> bool {
    option == KEEP || OPTIONS.iter().any(|(_, own)| *own == option)
}

impl Role {
    /// The role that the user has given a column.
    pub(crate) fn given(choices: &Choices, column: &str) -> Option<Self> {
        let names = |option: &str| {
            choices
                .list(Section::Reading, option)
                .contains(&column.into())
        };
        OPTIONS
            .iter()
            .find(|(_, option)| names(option))
            .map(|(role, _)| *role)
    }

    pub(crate) fn option(self) -> &'static str {
        OPTIONS[self as usize].1
    }

    /// Whether the reader could follow it.
    pub(crate) fn holds_for(self, column: &ColumnReport) -> bool {
        match self {
            Self::Effort => column.role == "effort",
            Self::Name => column.role == "name",
            Self::StartDate => column.role == "start date",
            Self::FinishDate => column.role == "finish date",
            Self::TeamEstimate => column.role == "team estimate",
            Self::Size => column.role == "size",
            Self::Predictor => ["predictor", "text"].contains(&column.role),
            Self::Category => column.kind == "category",
            Self::LeftOut => column.role == "left out",
            // The reader takes any column for these.
            Self::Id | Self::Parent | Self::Status | Self::TimeSpent => true,
        }
    }
}

/// Takes a column out of every option that gives a role, and names it in one.
pub(crate) fn assign(choices: &mut Choices, section: Section, column: &str, option: Option<&str>) {
    let column = [Value::from(column)];
    // "none" is no column, and several roles can be none at once.
    if column[0] != "none" {
        release(choices, section, &column);
    }
    match option {
        Some(option) if LISTS.contains(&option) => choices.add(section, option, &column),
        Some(option) => choices.set(section, option, column[0].clone()),
        None => {}
    }
    if option == Some(Role::Category.option()) {
        choices.add(section, KEEP, &column);
    }
}

fn release(choices: &mut Choices, section: Section, column: &[Value; 1]) {
    for option in LISTS {
        choices.remove(section, option, column);
    }
    for (_, option) in OPTIONS {
        if choices.get(section, option) == Some(&column[0]) {
            choices.set(section, option, Value::Null);
        }
    }
}
