//! One change to a workspace's choices.
//!
//! An edit names only what it changes, so two tabs do not undo each other's. Making one twice is the
//! same as making it once, so it can be sent again after a lost reply.

use effortcast_core::{Change, Error, Result};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::choices::{Choices, Section, listed};
use crate::question::Question;
use crate::role::{self, Role};
use crate::workspace::Workspace;

/// One change to a workspace's choices.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Edit {
    /// Gives an option a value. An empty one unsets it.
    Set {
        section: Section,
        option: String,
        value: Value,
    },
    /// Adds to a list.
    Add {
        section: Section,
        option: String,
        values: Vec<Value>,
    },
    /// Takes from a list.
    Remove {
        section: Section,
        option: String,
        values: Vec<Value>,
    },
    /// Unsets a whole section.
    Clear { section: Section },
    /// Gives a column a role, or leaves that to the reader again.
    Role { column: String, role: Option<Role> },
    /// Follows the remedy of a question's error or notice.
    Remedy { question: Question, change: Change },
}

impl Edit {
    pub(crate) fn apply(self, workspace: &mut Workspace) -> Result<()> {
        let choices = &mut workspace.choices;
        match self {
            Self::Set {
                section,
                option,
                value,
            } => choices.set(section, known(section, &option)?, value),
            Self::Add {
                section,
                option,
                values,
            } => choices.add(section, known(section, &option)?, &values),
            Self::Remove {
                section,
                option,
                values,
            } => choices.remove(section, &option, &values),
            Self::Clear { section } => choices.clear(section),
            Self::Role { column, role } => {
                role::assign(choices, Section::Reading, &column, role.map(Role::option))
            }
            Self::Remedy { question, change } => {
                let sections = workspace.sections_for(question);
                follow(&mut workspace.choices, sections, change)?;
            }
        }
        Ok(())
    }
}

pub(crate) fn known(section: Section, option: &str) -> Result<&str> {
    match section.is_open() || section.has(option) {
        true => Ok(option),
        false => Err(unknown(option)),
    }
}

fn unknown(option: &str) -> Error {
    Error::usage(
        format!("there is no option \"{option}\" here"),
        "name it as the command's flag, with underscores",
    )
}

fn follow(choices: &mut Choices, sections: &[Section], change: Change) -> Result<()> {
    let (option, value) = match change {
        Change::Set { option, value } => (option, value),
        Change::Unset { option } => (option, Value::Null),
        Change::Choose { .. } | Change::Fetch { .. } => {
            return Err(Error::usage(
                "that remedy has no value",
                "set the option yourself",
            ));
        }
    };
    // As in a question's options, the later of two sections counts.
    let section = *sections
        .iter()
        .rfind(|section| section.has(&option))
        .ok_or_else(|| unknown(&option))?;
    if value.is_null() || !role::gives_a_role(&option) {
        choices.set(section, &option, value);
        return Ok(());
    }
    for column in listed(value).iter().filter_map(Value::as_str) {
        role::assign(choices, section, column, Some(&option));
    }
    Ok(())
}
