//! Laying a document out. Users' text stays text in every form.

mod html;
mod latex;
mod markdown;
mod ruler;
mod sheets;
mod svg;
mod terminal;

pub use html::{STYLE, html, html_body};
pub use latex::latex;
pub use markdown::markdown;
pub use sheets::{csv, data_csv, xlsx};
pub use svg::svg;
pub use terminal::{printable, terminal};
