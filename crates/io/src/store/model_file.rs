//! A trained model as a file: versioned JSON with a checksum.

use effortcast_core::Result;
use effortcast_core::model::Model;
use serde::{Deserialize, Serialize};

use super::{seal, unseal};
use crate::{Input, Schema};

const KIND: &str = "effortcast model";

/// A model, and how to read new projects for it.
#[derive(Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct SavedModel {
    pub schema: Schema,
    pub model: Model,
}

impl SavedModel {
    /// Whether an input is JSON, and so a model if it is anything.
    pub fn is_in(input: &Input) -> bool {
        let start = input.bytes().strip_prefix(b"\xEF\xBB\xBF").unwrap_or(input.bytes()).trim_ascii_start();
        start
            .strip_prefix(b"{")
            .is_some_and(|rest| rest.trim_ascii_start().first().is_none_or(|next| b"\"}".contains(next)))
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(KIND, self)
    }

    /// Loads a model.
    ///
    /// # Errors
    /// If it is not a model, is damaged, or was written by a later release.
    pub fn load(input: &Input) -> Result<Self> {
        unseal(KIND, input, Self::from_content)
    }

    /// Loads a file's content without its envelope, as fuzzing must to get past the checksum.
    ///
    /// # Errors
    /// With what is wrong.
    pub fn from_content(json: &str) -> Result<Self, String> {
        let saved: Self = serde_json::from_str(json).map_err(|error| error.to_string())?;
        saved.model.check().map_err(|error| error.to_string())?;
        let known = |feature| saved.schema.features().any(|read| read == feature);
        if saved.model.features.iter().all(known) { Ok(saved) } else { Err("its columns do not agree".into()) }
    }
}
