//! The copies of a quote and of a plan that go to a client.
//!
//! Each is built from what may be shown, and shares no type with the history or the model. Whatever
//! is added to a quote or a plan therefore stays inside until it is added here too.

mod letter;
mod plan;
mod quote;

pub use letter::Letter;
pub use plan::{ClientDate, ClientPlan};
pub use quote::{ClientCopy, ClientGroup, ClientItem, Scope};
