//! Ways to divide a history into rows to learn from and rows to test on.

mod companies;
mod division;
mod resampling;
mod training;

pub use companies::Companies;
pub(crate) use division::LEAST_FOR_REPLAY;
pub use division::{LEAST_TRAINING, Split, check, forward, k_fold};
pub use resampling::Resampling;
pub use training::Training;
