//! What some work may take: each item's distribution, and how the items move together.
//!
//! A total, a subtotal and the chance of meeting a budget are questions put to one [`Forecast`], so
//! they agree.

mod amount;
mod dependence;
mod item;
mod joint;
mod pool;
mod progress;
mod running;
mod total;

pub use amount::Amount;
pub(crate) use dependence::{ASSUMED_CORRELATION, Batches, Dependence};
pub use item::Item;
pub use joint::{Forecast, Sampler};
pub use progress::Progress;
pub(crate) use progress::{Snapshot, Waiting};
pub use total::Total;
