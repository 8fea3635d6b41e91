//! Reading options as a TOML file that a user can edit.

use effortcast_core::{Error, Result};

use super::StoredKind;
use crate::{Input, Inspection, ProposalOptions, ReadOptions};
use serde::Serialize;
use serde::de::DeserializeOwned;

const HEADING: &str = "# How effortcast reads this history. Give this file to any command as its settings; other options override it.";

/// What a settings file holds.
#[derive(Clone, Default)]
pub struct Settings {
    /// How the history is read.
    pub read: ReadOptions,
    /// Its table `[proposal]`.
    pub proposal: ProposalOptions,
}

/// The options that are set.
pub fn options_to_toml(options: &ReadOptions) -> String {
    let mut table = toml::Table::try_from(options).expect("options are plain data");
    table.retain(|_, value| {
        value.as_array().is_none_or(|list| !list.is_empty()) && value.as_bool() != Some(false)
    });
    format!(
        "{HEADING}\nformat_version = {}\n{table}",
        StoredKind::SETTINGS.version
    )
}

/// The decisions behind an inspection, with the columns that were left out in comments.
pub fn to_toml(inspection: &Inspection) -> String {
    let left_out = Vec::from_iter(
        inspection
            .columns
            .iter()
            .filter(|column| column.role == "left out"),
    );
    let mut options = inspection.settings.clone();
    // With no other predictor to list, `use` would be empty and so say nothing.
    if options.use_only.is_empty() {
        options.ignore = left_out.iter().map(|column| column.name.clone()).collect();
    }
    let mut text = options_to_toml(&options);
    if !left_out.is_empty() {
        text += "\n# These columns are left out. Add one to `use` to predict from it.\n";
    }
    text.extend(left_out.iter().map(|column| {
        format!(
            "#   {:?}: {}\n",
            column.name,
            column.reason.replace(char::is_control, " ")
        )
    }));
    text
}

/// Reads a settings file.
///
/// # Errors
/// If it is not TOML, has a key or value that no option takes, or was written by a later release.
pub fn load(input: &Input) -> Result<Settings> {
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
    let mut proposal = match table.remove("proposal") {
        Some(toml::Value::Table(proposal)) => proposal,
        Some(_) => return Err(fault("\"proposal\" must be a table".into())),
        None => toml::Table::new(),
    };
    // TOML has dates of its own, and people leave off the quotes.
    for (_, value) in proposal
        .iter_mut()
        .chain(table.iter_mut())
        .filter(|(_, value)| value.is_datetime())
    {
        *value = value.to_string().into();
    }
    Ok(Settings {
        read: options(table).map_err(fault)?,
        proposal: options(proposal).map_err(fault)?,
    })
}

fn options<T: Default + Serialize + DeserializeOwned>(table: toml::Table) -> Result<T, String> {
    let known = serde_json::to_value(T::default()).expect("options are plain data");
    match table.keys().find(|key| known.get(key).is_none()) {
        Some(unknown) => Err(format!("there is no setting \"{unknown}\"")),
        None => table
            .try_into()
            .map_err(|error: toml::de::Error| error.to_string()),
    }
}
