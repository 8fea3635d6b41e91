//! Software effort estimation: learners, ranges, totals, and the statistics to compare them.
//!
//! This crate touches no file, terminal or network. `effortcast-io` reads spreadsheets into its
//! types.
//!
//! # From a table to an estimate
//!
//! ```
//! use effortcast_core::data::{Dataset, Feature, Frame, History, Meaning, Projects};
//! use effortcast_core::model::{Model, Terms};
//! use effortcast_core::{Context, Seed, Spec};
//!
//! // Six made-up projects, at about ten hours a function point.
//! let sizes = |values: &[f64]| {
//!     Frame::from_columns(values.len(), vec![(Feature::number("size", Meaning::Size), values.to_vec())])
//! };
//! let efforts = vec![520.0, 1100.0, 1400.0, 2700.0, 3800.0, 6300.0];
//! let history = History::new("past", Dataset::new(sizes(&[50.0, 100.0, 160.0, 250.0, 400.0, 600.0]), efforts))?;
//! let new = Projects::new(sizes(&[300.0]), vec!["Portal".into()]);
//!
//! let cx = Context::new(None);
//! let model = Model::train(history, &Spec::default(), Seed::default(), &cx)?;
//! let portal = &model.quote(&new, &Terms::default(), &cx)?.estimates[0].amount;
//! assert!((2500.0..3500.0).contains(&portal.estimate) && portal.low < portal.high);
//! # Ok::<(), effortcast_core::Error>(())
//! ```

pub mod client;
pub mod comparison;
mod context;
mod coverage;
pub mod data;
mod distribution;
mod error;
pub mod fitting;
pub mod forecast;
mod kmeans;
pub mod learners;
pub mod measure;
pub mod model;
pub mod money;
mod neighbours;
pub mod notice;
pub mod papers;
pub mod recipe;
mod remedy;
pub mod replicate;
pub mod review;
pub mod schedule;
mod seed;
mod shelf;
pub mod split;
pub mod stats;
pub mod study;

pub use context::{Context, Monitor};
pub use coverage::Coverage;
pub use distribution::Distribution;
pub use error::{Error, ErrorKind, Result};
pub use fitting::Spec;
pub use notice::Notice;
pub use remedy::{Change, Detailed, Details};
pub use seed::{Seed, sha256};
pub use shelf::Shelf;

/// This release's version, which results record.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The version of the JSON that results are written in.
pub const FORMAT_VERSION: u32 = 1;
