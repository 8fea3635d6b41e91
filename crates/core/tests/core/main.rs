//! The library on made-up histories.
#![allow(clippy::unwrap_used, clippy::print_stdout)]

mod bids;
mod capacity;
mod contract;
mod designs;
mod made_up;
mod quotes;
mod ranges;
mod reference;
mod schedules;
mod studies;
mod teams;
mod verdicts;
