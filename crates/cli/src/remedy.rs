//! Remedies in the command line's words: as flags.

use effortcast_core::Change;
use itertools::Itertools;
use serde_json::Value;

/// A change as it would be typed.
pub(crate) fn as_flag(change: &Change) -> Option<String> {
    Some(match change {
        Change::Set {
            option,
            value: Value::Bool(true),
        } => flag(option),
        Change::Set { option, value } => format!("{} {}", flag(option), quoted(&text(value))),
        Change::Choose { option } if option == "new" => "a second file".into(),
        Change::Choose { option } => flag(option),
        Change::Unset { option } => format!("no {}", flag(option)),
        Change::Fetch { dataset, folder } => format!(
            "effortcast datasets fetch {dataset} --data {}",
            quoted(folder)
        ),
    })
}

fn flag(option: &str) -> String {
    format!("--{}", option.replace('_', "-"))
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(values) => values.iter().map(text).join(","),
        other => other.to_string(),
    }
}

/// A header comes from a file, so a shell must not run it when the advice is pasted.
fn quoted(text: &str) -> String {
    if !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || "-_.,:/=+".contains(c))
    {
        text.into()
    } else if text.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_quoted_so_that_no_shell_runs_it() {
        let flags = ["size", "Days open", "$(it's)"]
            .map(|header| as_flag(&Change::set("team_estimate", header)));
        let expected = [
            "--team-estimate size",
            "--team-estimate \"Days open\"",
            r"--team-estimate '$(it'\''s)'",
        ];
        assert_eq!(flags.map(Option::unwrap), expected);
    }
}
