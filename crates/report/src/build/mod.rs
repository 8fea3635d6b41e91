//! From each kind of result to a document.

mod analyses;
mod backtest;
mod figures;
mod inspection;
mod quote;
mod record;
mod replication;
mod study;
mod wording;

pub use backtest::backtest;
pub use figures::client_copy;
pub use inspection::inspection;
pub use quote::{budget_sentence, quote};
pub use record::model;
pub use replication::replication;
pub use study::comparison;
