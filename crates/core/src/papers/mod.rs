//! What Minku and Yao (2011) do around a study: cleaning before it, and their rules, tables and
//! analyses after it.

pub mod analysis;
mod preparation;
pub mod survivors;
mod tables;

pub use preparation::{Preparation, Prepared};
pub(crate) use tables::changes;
pub use tables::{PaperTables, SelectionEffect};
