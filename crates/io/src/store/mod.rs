//! What users keep in files: models, settings, studies, splits and predictions.

mod checkpoint;
mod envelope;
pub mod migrate;
mod model_file;
mod output;
pub mod predictions;
pub mod settings;
pub mod splits;

pub use checkpoint::{Checkpoint, tidy_cache};
pub use envelope::{seal, unseal};
pub use model_file::SavedModel;
pub use output::{as_text, check_outputs, csv, from_text, write};

/// Refuses what a later release wrote.
fn check_version(source: &str, found: u64, known: u64) -> effortcast_core::Result<()> {
    if found <= known {
        return Ok(());
    }
    let problem = format!(
        "{source} is in format {found}, which is newer than this effortcast reads (up to {known})"
    );
    Err(effortcast_core::Error::input(problem, "update effortcast"))
}
