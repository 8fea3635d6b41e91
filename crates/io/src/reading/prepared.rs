//! A table that its caller has prepared: every row is a project, every column predicts, and no
//! number stands for a gap.

use effortcast_core::data::{Dataset, Frame};
use effortcast_core::{Context, Result};
use itertools::Itertools;

use super::Schema;
use super::candidate::{Candidate, Hints};
use super::rows::Rows;
use super::sheet::Sheet;
use crate::{ReadOptions, Table};

fn options() -> ReadOptions {
    ReadOptions {
        missing: vec!["none".into()],
        ..ReadOptions::default()
    }
}

impl Schema {
    /// Reads a prepared table whose last column is the effort. Its cells and headers mean what a
    /// file's would.
    ///
    /// # Errors
    /// If a cell could be read two ways.
    ///
    /// # Panics
    /// If it has no column.
    pub fn of_prepared(table: &Table, cx: &Context) -> Result<(Self, Dataset)> {
        let (options, target) = (options(), table.columns.len() - 1);
        let sheet = Sheet::new(table, target, &options, &cx.part(0.5))?;
        let (hints, rows) = (Hints::new(&sheet)?, Rows::all(&sheet)?);
        let candidates = cx.map(&(0..target).collect_vec(), |&at, _| {
            Candidate::new(&sheet, &hints, at, &rows)
        })?;
        let predictors = candidates.iter().collect_vec();
        Ok((
            Self::new(&sheet, &predictors, [None; 2]),
            Dataset::new(Candidate::frame(&predictors, &rows), rows.efforts),
        ))
    }

    /// Reads further rows that were prepared in the same way.
    ///
    /// # Errors
    /// If a cell is not what its column holds.
    pub fn read_prepared(&self, table: &Table) -> Result<Frame> {
        self.frame(table, &options(), false)
    }
}
