//! The leak guard: which columns may predict, and what each stands for. A column leaks if it was
//! not known when the work was quoted.

mod by_kind;
mod candidate;
mod giveaways;
mod guard;
mod hints;
mod identity;
mod meanings;
mod notices;
mod numbers;
mod report;
mod suspect;
mod upcoming;
mod verdict;

pub(super) use candidate::Candidate;
pub use giveaways::LeakGuard;
pub(super) use guard::judge;
pub(super) use hints::Hints;
pub(super) use notices::{decisions, notices};
pub use report::ColumnReport;
pub(super) use upcoming::Upcoming;
pub(super) use verdict::Verdict;
