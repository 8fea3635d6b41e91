//! Workspaces on the disk.

mod bin;
mod database;
mod files;
mod rows;
mod saved;
mod token;
mod whole;
mod workspaces;

pub use bin::Thing;
pub use database::Store;
pub use workspaces::Listed;
