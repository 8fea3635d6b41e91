//! What users keep in files: models, quotes, settings, studies, splits and predictions.

mod checkpoint;
mod envelope;
mod kind;
pub mod migrate;
mod model_file;
mod output;
pub mod predictions;
mod quote_file;
pub mod settings;
pub mod splits;
pub mod times;

pub use checkpoint::{Checkpoint, tidy_cache};
pub use envelope::{seal, unseal};
pub use kind::StoredKind;
pub use model_file::SavedModel;
pub use output::{as_text, check_outputs, csv, from_text, write};
pub use quote_file::load_quote;
