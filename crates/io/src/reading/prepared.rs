//! A table that its caller has prepared: every row is a project, every column predicts, and no
//! number stands for a gap.

use effortcast_core::data::{Dataset, Frame};
use effortcast_core::{Context, Result};
use itertools::Itertools;

use super::columns::{Candidate, Hints};
use super::new_work::Schema;
use super::roles::Roles;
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
    pub fn of_prepared(table: Table, cx: &Context) -> Result<(Self, Dataset)> {
        let target = table.columns.len() - 1;
        let sheet = Sheet::new(table, &options())?;
        let roles = Roles::of_effort(&sheet, Some(target))?;
        let mut efforts = sheet.values(target)?.to_vec();
        efforts.resize(sheet.len(), f64::NAN);
        let rows = Rows {
            finished: (0..sheet.len()).collect(),
            efforts,
            ..Rows::default()
        };
        let hints = Hints::new(&sheet, &roles, &rows)?;
        let candidates = cx.map(&(0..target).collect_vec(), |&at, _| {
            Candidate::new(&sheet, &roles, &rows, &hints, at)
        })?;
        let predictors = candidates.iter().collect_vec();
        let data = Dataset::new(Candidate::frame(&predictors, sheet.len()), rows.efforts);
        Ok((Self::new(&sheet, &roles, &predictors), data))
    }

    /// Reads further rows that were prepared in the same way.
    ///
    /// # Errors
    /// If a cell is not what its column holds.
    pub fn read_prepared(&self, table: &Table) -> Result<Frame> {
        self.all_rows(table)
    }
}
