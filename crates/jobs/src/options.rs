//! Options that several commands share, and reading any options from JSON.

use effortcast_core::{Change, Detailed};
use effortcast_core::{Coverage, Error, Result, Seed, Spec};
use effortcast_io::ReadOptions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// What every command that reads a history takes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct Common {
    /// The seed of every random choice (default: 1)
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How the history is read.
    #[command(flatten)]
    #[serde(flatten)]
    pub read: ReadOptions,
}

impl Common {
    /// The seed, or the fixed default.
    pub fn seed(&self) -> Seed {
        self.seed.map(Seed).unwrap_or_default()
    }
}

/// The choice of one learner.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct LearnerOption {
    /// A learner with any fixed settings, such as mlp:hidden=5,epochs=500; see
    /// `effortcast learners` (default: auto)
    #[arg(long, value_name = "SPEC")]
    pub learner: Option<String>,
}

impl LearnerOption {
    pub(crate) fn spec(&self) -> Result<Spec> {
        self.learner
            .as_deref()
            .map_or(Ok(Spec::default()), str::parse)
    }
}

pub(crate) fn coverage(share: Option<f64>) -> Result<Coverage> {
    share.map_or(Ok(Coverage::default()), Coverage::try_from)
}

/// The chance that counts as sure enough, unless the user says otherwise.
const CONFIDENCE: f64 = 0.85;

pub(crate) fn confidence(share: Option<f64>) -> Result<Coverage> {
    let share = share.unwrap_or(CONFIDENCE);
    Coverage::try_from(share).map_err(|_| {
        let problem = format!("a confidence of {share} is not between 0 and 1");
        Error::usage(problem, "write 0.85 for 85%").remedied_by([Change::choose("confidence")])
    })
}

/// Options from a JSON object whose keys are the flags' names, with underscores. A null is unset,
/// and a list of one may be given bare.
///
/// # Errors
/// If a key is not an option, or its value is of the wrong kind.
pub fn from_json<T: Default + Serialize + DeserializeOwned>(
    given: Map<String, Value>,
) -> Result<T> {
    let Ok(Value::Object(defaults)) = serde_json::to_value(T::default()) else {
        unreachable!("options are structs")
    };
    let mut known = Map::new();
    for (key, value) in given.into_iter().filter(|(_, value)| !value.is_null()) {
        let listed = || {
            format!(
                "the options are {}",
                defaults.keys().cloned().collect::<Vec<_>>().join(", ")
            )
        };
        let value = match defaults
            .get(&key)
            .ok_or_else(|| Error::usage(format!("there is no option \"{key}\""), listed()))?
        {
            Value::Array(_) if !value.is_array() => Value::Array(vec![value]),
            _ => value,
        };
        // Tried alone, so that the message can name the key.
        let alone = serde_json::from_value::<T>(Value::Object(Map::from_iter([(
            key.clone(),
            value.clone(),
        )])));
        alone.map_err(|error| {
            Error::usage(
                format!("the option \"{key}\" cannot be {value}"),
                error.to_string(),
            )
        })?;
        known.insert(key, value);
    }
    serde_json::from_value(known.into())
        .map_err(|error| Error::usage("the options do not go together", error.to_string()))
}

/// Splits each NAME=VALUE of an option.
///
/// # Errors
/// If one has no equals sign.
pub fn pairs(texts: &[String], option: &str) -> Result<Vec<(String, String)>> {
    let pair = |text: &String| {
        text.split_once('=')
            .map(|(key, value)| (key.trim().into(), value.trim().into()))
    };
    texts
        .iter()
        .map(|text| {
            pair(text).ok_or_else(|| {
                Error::usage(
                    format!("\"{text}\" has no equals sign"),
                    "write a name, then = and its value",
                )
                .remedied_by([Change::set(option, "NAME=VALUE")])
            })
        })
        .collect()
}
