//! A saved quote, set against what the work has taken since.

mod actuals;
mod matching;
mod outlook;
mod result;
mod saved;

pub use actuals::{Actual, Actuals};
pub use outlook::AtCompletion;
pub use result::{Added, Outcome, Review, Reviewed, ReviewedTotal};
pub use saved::{QuotedBid, QuotedBudget, QuotedHistory, QuotedItem, SavedQuote};
