//! What holds for all columns of a sheet.

use crate::cells::Unit;
use crate::reading::roles::Roles;
use crate::reading::rows::Rows;
use crate::reading::sheet::Sheet;
use crate::reading::{cocomo, units};
use effortcast_core::Result;
use effortcast_core::data::{Meaning, pick};

pub(in crate::reading) struct Hints {
    pub(super) drivers: Vec<Option<(Meaning, cocomo::Values)>>,
    pub(super) categorical: Vec<usize>,
    pub(super) sentinels: Option<Vec<f64>>,
    /// Those of the finished rows.
    pub(super) efforts: Vec<f64>,
    /// Whether the file counts its effort in seconds or less, and so its other times too.
    pub(super) counts_as_machines: bool,
}

impl Hints {
    pub(in crate::reading) fn new(sheet: &Sheet, roles: &Roles, rows: &Rows) -> Result<Self> {
        let written = roles.effort.and_then(|at| units::written(sheet, at));
        Ok(Self {
            drivers: cocomo::drivers(&sheet.table),
            categorical: sheet.listed("categorical", &sheet.options.categorical)?,
            sentinels: sheet.options.sentinels()?,
            efforts: pick(&rows.efforts, &rows.finished),
            counts_as_machines: written.is_some_and(Unit::is_for_machines) && roles.unit.is_some(),
        })
    }
}
