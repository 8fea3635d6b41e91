//! Reading options as a TOML file that a user can edit.

use effortcast_core::{Error, Result};

use super::StoredKind;
use crate::{Input, Inspection, ReadOptions};

/// The decisions behind an inspection, with the columns that were left out in comments.
pub fn to_toml(inspection: &Inspection) -> String {
    let mut table = toml::Table::try_from(&inspection.settings).expect("options are plain data");
    table.retain(|_, value| {
        value.as_array().is_none_or(|list| !list.is_empty()) && value.as_bool() != Some(false)
    });
    let left_out = inspection
        .columns
        .iter()
        .filter(|column| column.role == "left out");
    let comments: String = left_out
        .clone()
        .map(|column| {
            format!(
                "#   {:?}: {}\n",
                column.name,
                column.reason.replace(char::is_control, " ")
            )
        })
        .collect();
    // With no other predictor to list, `use` would be empty and so say nothing.
    if inspection.settings.use_only.is_empty() && !comments.is_empty() {
        table.insert(
            "ignore".into(),
            left_out
                .map(|column| column.name.clone())
                .collect::<Vec<_>>()
                .into(),
        );
    }
    let version = StoredKind::SETTINGS.version;
    let help = if comments.is_empty() {
        ""
    } else {
        "\n# These columns are left out. Add one to `use` to predict from it.\n"
    };
    format!(
        "# How effortcast reads this history. Give this file to any command as its settings; other options override it.\nformat_version = {version}\n{table}{help}{comments}"
    )
}

/// Reads a settings file.
///
/// # Errors
/// If it is not TOML, has a key or value that no option takes, or was written by a later release.
pub fn load(input: &Input) -> Result<ReadOptions> {
    let fault = |what: String| {
        Error::input(
            format!("{}: {}", input.name, what.trim()),
            "correct it, or have an inspection write a new one",
        )
    };
    let mut table: toml::Table = crate::formats::decode(input.bytes())
        .parse()
        .map_err(|error: toml::de::Error| fault(error.to_string()))?;
    let version = table
        .remove("format_version")
        .and_then(|version| version.as_integer())
        .unwrap_or(1);
    StoredKind::SETTINGS.check_version(&input.name, version.unsigned_abs())?;
    let known = serde_json::to_value(ReadOptions::default()).expect("options are plain data");
    match table.keys().find(|key| known.get(key).is_none()) {
        Some(unknown) => Err(fault(format!("there is no setting \"{unknown}\""))),
        None => table
            .try_into()
            .map_err(|error: toml::de::Error| fault(error.to_string())),
    }
}
