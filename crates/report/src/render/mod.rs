//! Laying a document out. Users' text stays text in every form.

mod html;
mod sheets;
mod svg;
mod terminal;
mod text;

pub use html::{STYLE, html, html_body};
pub use sheets::{csv, xlsx};
pub use svg::svg;
pub use terminal::{printable, terminal};
pub use text::{latex, markdown};
