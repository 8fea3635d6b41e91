//! From files to a history, in steps that each take only the one before.
//!
//! 1. `combine` stacks, adds up and joins tables, into one with a row for each item.
//! 2. `roles` finds the columns that name, date and measure the items.
//! 3. `rows` decides what each row is: finished, to do, dropped, a repeat or a part of another.
//! 4. `columns` decides which columns may predict.
//!
//! New work goes through the second and third too. Each step logs its [`Decision`]s with their
//! evidence. An option overrides each, and a close call that changes the result is a question.

mod actuals;
mod cocomo;
mod columns;
mod combine;
mod dates;
mod flow;
mod format;
mod furniture;
mod groups;
mod history;
mod inspection;
pub mod isbsg;
mod keys;
mod layouts;
mod log;
mod new_work;
mod prepared;
mod roles;
mod rows;
mod shape;
mod sheet;
mod start;
mod summed;
mod survey;
mod texts;
mod totals;
mod units;

pub use actuals::actuals;
pub use columns::{ColumnReport, LeakGuard};
pub use combine::what_it_adds;
pub use flow::FlowReading;
pub use groups::Grouping;
pub use history::Reading;
pub use inspection::{Inspection, Outlier, WorkToDo};
pub use log::{Basis, Decision, RowsLeftOut};
pub use new_work::{NewWork, Schema};
