//! A trained model as a file: versioned JSON with a checksum.

use effortcast_core::model::Model;
use effortcast_core::{Context, Notice, Result};
use serde::{Deserialize, Serialize};

use super::{StoredKind, migrate, seal, unseal};
use crate::{Input, Schema};

/// A model, and how to read new projects for it.
#[derive(Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct SavedModel {
    pub schema: Schema,
    pub model: Model,
}

impl SavedModel {
    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(StoredKind::MODEL, self)
    }

    /// Loads a model, and brings one from an earlier release up to date.
    ///
    /// # Errors
    /// If it is not a model, is damaged, or was written by a later release.
    pub fn load(input: &Input, cx: &Context) -> Result<Self> {
        let parse = |json: &str, version| Ok((Self::from_content(json, version)?, version));
        let (mut saved, version) = unseal(StoredKind::MODEL, input, parse)?;
        if version == 1 {
            saved.model = saved.model.renewed(cx)?;
            saved
                .model
                .notices
                .push(earlier_release_notice(&saved.model));
        }
        Ok(saved)
    }

    /// Loads a file's content without its envelope, as fuzzing must to get past the checksum.
    ///
    /// # Errors
    /// With what is wrong.
    pub fn from_content(json: &str, version: u64) -> Result<Self, String> {
        let saved: Self = migrate::parse(json, version, migrate::model_from_1)?;
        saved.model.check().map_err(|error| error.to_string())?;
        let known = |feature| saved.schema.features().any(|read| read == feature);
        if saved.model.features.iter().all(known) {
            Ok(saved)
        } else {
            Err("its columns do not agree".into())
        }
    }
}

fn earlier_release_notice(model: &Model) -> Notice {
    if model.past().is_some() {
        let text = "This model is from an earlier release, so its ranges were worked out afresh. Train it again to get today's estimates too.";
        return Notice::note("earlier_model", text);
    }
    let text = "This model is from an earlier release and lacks its projects, so its ranges and track record could not be \
        worked out afresh, and it still holds category names and some past figures. Train it again.";
    Notice::warning("earlier_model", text)
}
