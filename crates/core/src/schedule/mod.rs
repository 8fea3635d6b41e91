//! When a backlog will be done: from the pace at which its team has finished work, or from its
//! effort and the team's capacity.
//!
//! A pace needs only finish dates. Nothing dated after the day of the question is looked at.

mod by_capacity;
mod by_pace;
mod calendar;
mod deadline;
mod flow;
mod growth;
mod pace;
mod question;
mod record;
mod result;

pub use crate::data::Day;
pub use by_capacity::Team;
pub use calendar::{Calendar, WEEKDAYS, Week};
pub use deadline::{Deadline, Verdict};
pub use flow::{Arrival, Backlog, Finished, Flow};
pub use growth::Growth;
pub use question::{Dates, Question};
pub use record::DateRecord;
pub use result::{Basis, Capacity, Planned, PlannedGroup, Schedule};
