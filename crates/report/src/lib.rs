//! Results for people. [`build`] turns a result into a [`Document`], deciding wording and rounding
//! once, and [`render`] only lays that out.

pub mod build;
mod chart;
mod document;
pub mod render;
mod screen;

pub use chart::Chart;
pub use document::{Block, Cell, Document, Float, Paper, Shown, Table};
pub use screen::{Bar, GroupLine, Line, Listing, Screen};
