//! Bringing what earlier releases stored up to today's format. Every step is here.

use effortcast_core::Distribution;
use effortcast_core::fitting::Calibration;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The share of its coefficients' variance that `auto` counted, which format 1 did not store.
const DOUBT_IN_1: f64 = 0.5;

/// Some content of a format's version, where `from_1` brings the first up to date.
///
/// # Errors
/// With what is wrong.
pub fn parse<T: DeserializeOwned>(
    json: &str,
    version: u64,
    from_1: impl FnOnce(&mut Value) -> Result<(), String>,
) -> Result<T, String> {
    if version > 1 {
        return serde_json::from_str(json).map_err(unreadable);
    }
    let mut content: Value = serde_json::from_str(json).map_err(unreadable)?;
    from_1(&mut content)?;
    // Going through text spares the program a second reader for every type in a model.
    serde_json::from_str(&content.to_string()).map_err(unreadable)
}

fn unreadable(error: serde_json::Error) -> String {
    error.to_string()
}

/// A part that an earlier format always had, as it is found by a JSON pointer.
fn part<'a>(content: &'a mut Value, pointer: &str) -> Result<&'a mut Value, String> {
    content
        .pointer_mut(pointer)
        .ok_or_else(|| format!("it lacks {pointer}"))
}

fn set(object: &mut Value, key: &str, value: Value) {
    if let Some(object) = object.as_object_mut() {
        object.insert(key.into(), value);
    }
}

/// A fitted learner of format 1. Only `auto` has changed: its forest is of another kind now, and it
/// stores its doubt.
fn fitted_from_1(content: &mut Value, pointer: &str) -> Result<(), String> {
    if let Some(auto) = part(content, pointer)?.pointer_mut("/predictor/auto") {
        let correction = match part(auto, "/forest")?.take() {
            Value::Array(pair) if pair.len() == 2 => {
                json!({"released": {"forest": pair[0], "weight": pair[1]}})
            }
            _ => json!("none"),
        };
        set(auto, "correction", correction);
        set(part(auto, "/posterior")?, "doubt", json!(DOUBT_IN_1));
    }
    Ok(())
}

/// A model of format 1, which had no calibration and had not tested itself against the team.
pub(super) fn model_from_1(content: &mut Value) -> Result<(), String> {
    fitted_from_1(content, "/model/calibrated/fitted")?;
    let reaches =
        Vec::<f64>::deserialize(&*part(content, "/model/record/reaches")?).map_err(unreadable)?;
    let ratios =
        Option::<Distribution>::deserialize(part(content, "/model/calibrated/ratios")?.take())
            .map_err(unreadable)?;
    let calibration = match ratios {
        Some(ratios) => Calibration::of_errors(ratios, reaches.len()),
        // It kept how far out each held-out project lay, but not on which side.
        None => Calibration::of_scores(reaches.iter().flat_map(|reach| [-reach, *reach]).collect()),
    };
    set(
        part(content, "/model/calibrated")?,
        "calibration",
        json!(calibration),
    );
    set(
        part(content, "/model/record/summary/team")?,
        "standing",
        json!("unclear"),
    );
    Ok(())
}

/// A pickled regressor of format 1.
///
/// # Errors
/// With what is wrong.
pub fn regressor_from_1(content: &mut Value) -> Result<(), String> {
    fitted_from_1(content, "/fitted")
}
