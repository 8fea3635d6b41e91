//! The engine behind every comparison: several entrants on the same splits of one history.
//!
//! It knows no paper. What a protocol does differently reaches it as [`Rules`], or is done before
//! and after it.

mod allowed;
mod batch;
mod contrast;
mod duel;
mod entrant;
mod evidence;
mod findings;
mod given;
mod heat;
mod outside;
mod quantiles;
mod ranking;
mod rules;
mod scores;
mod setup;
mod unit;

pub use batch::{Batch, Task, Unit};
pub use contrast::{Contrast, Showing};
pub use duel::Duel;
pub use entrant::{Outcome, Seconds, UnitResult};
pub use evidence::ScoredSplit;
pub use findings::{Failure, Findings};
pub use given::Given;
pub(crate) use heat::Heat;
pub use outside::Prediction;
pub use quantiles::{Held, Levels, Quantile};
pub use ranking::Pair;
pub(crate) use ranking::RANK_METHOD;
pub use rules::{Choosing, Rules};
pub use scores::{LearnerResult, Scores};
pub use setup::Study;
