//! From a stored workspace to the commands' answers, and from those to what an app shows.

mod adviser;
mod answers;
mod basis;
mod columns;
mod keeping;
mod options;
mod uploads;
mod view;

pub use adviser::Adviser;
pub use answers::Asked;
pub use basis::{Basis, Standing};
pub use view::View;
