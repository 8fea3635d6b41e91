//! Remedies in Python's words: as keyword arguments.

use effortcast_core::Change;
use serde_json::Value;

/// A change as it would be written in a call. JSON's strings, numbers and lists are Python's too.
pub(crate) fn as_keyword(change: &Change) -> Option<String> {
    match change {
        Change::Set {
            option,
            value: Value::Bool(true),
        } => Some(format!("{option}=True")),
        Change::Set { option, value } => Some(format!("{option}={value}")),
        // A dict as the new work does that.
        Change::Choose { option } if option == "set" => None,
        Change::Choose { option } => Some(format!("{option}=...")),
        Change::Unset { option } => Some(format!("{option}=None")),
        Change::Fetch { .. } => None,
    }
}
