//! From each kind of result to a document.

mod across;
mod analyses;
mod backtest;
mod comparison;
mod durations;
mod figures;
mod inspection;
mod points;
mod quote;
mod record;
mod replication;
mod schedule;
mod schedule_charts;
mod schedule_tables;
mod study;
mod study_charts;
mod wording;

pub use backtest::backtest;
pub use comparison::comparison;
pub use figures::client_copy;
pub use inspection::inspection;
pub use quote::{budget_sentence, quote};
pub use record::model;
pub use replication::replication;
pub use schedule::schedule;
