//! A researcher's side of the product: a protocol's studies of one or more histories, and what
//! holds across them.

mod across;
mod case;
mod comparer;
mod plan;
mod result;

pub use across::Across;
pub use case::Case;
pub use comparer::Comparer;
pub use plan::{Plan, Protocol};
pub use result::{Comparison, StudyResult};
