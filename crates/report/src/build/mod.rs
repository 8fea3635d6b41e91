//! From each kind of result to a document.

mod across;
mod added;
mod analyses;
mod backtest;
mod bias;
mod bid;
mod comparison;
mod durations;
mod figures;
mod inspection;
mod listings;
mod points;
mod precision;
mod proposal;
mod quote;
mod quote_charts;
mod reasons;
mod record;
mod replication;
mod review;
mod schedule;
mod schedule_charts;
mod schedule_tables;
mod scope_data;
mod study;
mod study_charts;
mod wording;

pub use backtest::backtest;
pub use comparison::comparison;
pub use inspection::{inspection, inspection_screen};
pub use proposal::{client_copy, client_plan};
pub use quote::{for_author, item_reasons, quote, quote_screen};
pub use record::model;
pub use replication::replication;
pub use review::review;
pub use schedule::{deadline_sentence, plan_screen, schedule};
