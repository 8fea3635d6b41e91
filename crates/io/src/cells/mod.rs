//! What the text in a cell stands for. Anything that can be read two ways is settled per column,
//! never per cell.

mod category;
mod code;
mod column;
mod conventions;
mod date;
mod duration;
mod kind;
mod missing;
mod number;

pub(crate) use category::{Categories, level_key, match_key};
pub(crate) use code::{is_code, issue_key_in, tokens};
pub(crate) use column::{Conventions, Parsed};
pub use conventions::{DateOrder, Decimal, Readings};
pub(crate) use date::civil;
pub use date::{date, show_date, today};
pub use duration::{Calendar, Duration, Unit, duration};
pub(crate) use kind::{Kind, holds_serial_dates, kind_of};
pub(crate) use missing::{is_missing, is_missing_figure};
pub(crate) use number::is_money;
pub use number::number;

/// Whether a cell is a number or a date, as a header is not.
pub(crate) fn is_figure(cell: &str) -> bool {
    number(cell).is_some() || date(cell).is_some()
}
