//! Workspaces: a manager's files, choices and saved results, and the answers that follow from them.
//!
//! The [`Store`] holds the only copy of that state. An answer is always worked out from a
//! [`Workspace`] as it is stored, and a saved result remembers the [`Fingerprint`] of its inputs.

pub mod archive;
mod ask;
mod choices;
mod contents;
mod edit;
mod example;
mod fault;
mod question;
pub mod released;
mod role;
mod store;
mod typed;
mod workspace;

pub use ask::{Adviser, Asked, Basis, Standing, View};
pub use choices::{Choices, Section};
pub use contents::{Contents, NewFile, NewResult, Rendering};
pub use edit::Edit;
pub use example::Example;
pub use fault::{Fault, Outcome};
pub use question::Question;
pub use store::{Listed, Store, Thing};
pub use typed::Doubt;
pub use workspace::{File, Fingerprint, Purpose, Saved, Workspace};
