//! When a backlog will be done, from the pace at which its team has finished work.
//!
//! Only finish dates are needed. Nothing dated after the day of the question is looked at.

mod deadline;
mod flow;
mod pace;
mod record;
mod result;

pub use deadline::{Deadline, Verdict};
pub use flow::{Backlog, Day, Finished, Flow};
pub use record::DateRecord;
pub use result::{Dates, Planned, Question, Schedule};
