//! New work, read as its history was.

mod frame;
mod levels;
mod list;
mod schema;

pub use list::NewWork;
pub use schema::Schema;
