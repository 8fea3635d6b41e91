//! The arithmetic that effortcast spends its time in, behind non-generic functions so that it is compiled once.

mod block;
mod lanes;
pub mod linalg;
mod networks;

pub use lanes::{Instructions, Lane, MAX_MOMENTUM};
pub use networks::Networks;
