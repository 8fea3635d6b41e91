//! From files as people keep them to histories, and back to files.
//!
//! [`formats`] turns bytes into a [`Table`] of text. [`reading`] decides what its rows and columns
//! mean, and says what it did. [`store`] keeps models, settings and studies.
//!
//! ```
//! use effortcast_core::model::{Model, Terms};
//! use effortcast_core::{Context, Seed, Spec};
//! use effortcast_io::{Input, ReadOptions, Reading};
//!
//! let past = "project;size;hours\nA;50;520\nB;100;1100,5\nC;160;1400\nD;250;2700\nE;400;3800\nF;600;6300\n";
//! let (options, cx) = (ReadOptions::default(), Context::new(None));
//! let reading = Reading::of(&[Input::new("made-up.csv", past)], &options, &cx)?;
//! let new = reading.schema.read(&Input::new("new.csv", "project,size\nPortal,300\n"), &options)?;
//!
//! let model = Model::train(reading.history, &Spec::default(), Seed::default(), &cx)?;
//! let quote = model.quote(&new, &Terms::default(), &cx)?;
//! assert!((2500.0..3500.0).contains(&quote.total.estimate));
//! # Ok::<(), effortcast_core::Error>(())
//! ```

pub mod cells;
pub mod formats;
mod input;
pub mod limits;
mod options;
mod proposal;
pub mod reading;
pub mod store;
mod table;
mod words;

pub use cells::{DateOrder, Decimal};
pub use input::{Adds, Input, tables_in};
pub use options::{ReadOptions, Sums};
pub use proposal::ProposalOptions;
pub use reading::{FlowReading, Inspection, NewWork, Reading, Schema, actuals};
pub use table::{Column, Table};
