//! The arithmetic that effortcast spends its time in, behind non-generic functions so that it is
//! compiled once.

mod block;
mod examples;
mod indicated;
mod instructions;
mod lane;
mod least_absolute;
pub mod linalg;
mod networks;
mod pack;
mod sweep;

pub use examples::Examples;
pub use indicated::{Indicated, Line};
pub use instructions::Instructions;
pub use lane::{Lane, MAX_MOMENTUM};
pub use least_absolute::least_absolute_non_negative;
pub use networks::Networks;
