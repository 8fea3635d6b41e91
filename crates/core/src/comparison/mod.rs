//! A researcher's side of the product: a protocol's studies of one or more histories, and what
//! holds across them.

mod across;
mod case;
mod comparer;
mod curve;
mod matchup;
mod overlap;
mod plan;
mod result;
mod suite;

pub use across::Across;
pub use case::Case;
pub use comparer::Comparer;
pub use curve::{Step, StepScore};
pub use matchup::Matchup;
pub use overlap::SharedRows;
pub use plan::{Plan, Protocol};
pub use result::{Comparison, StudyResult};
pub use suite::{SuiteRun, SuiteSet};
