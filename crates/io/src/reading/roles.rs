//! The columns that name, identify and date a project.

use effortcast_core::Result;
use effortcast_core::stats::summary::share;
use itertools::Itertools;

use super::sheet::{Sheet, listed};
use crate::Table;
use crate::cells::{Kind, is_missing};
use crate::vocabulary::Name;

pub(super) struct Roles {
    pub(super) name: Option<usize>,
    pub(super) id: Option<usize>,
    pub(super) date: Option<usize>,
    pub(super) finish: Option<usize>,
}

/// A row's name: the first of some cells that is filled, or else its number.
pub(super) fn row_name(table: &Table, columns: [Option<usize>; 2], row: usize) -> String {
    let mut cells = columns
        .into_iter()
        .flatten()
        .map(|at| table.columns[at].cell(row));
    cells
        .find(|cell| !cell.is_empty())
        .map_or_else(|| format!("row {}", table.lines[row]), str::to_owned)
}

impl Roles {
    pub(super) fn new(sheet: &Sheet) -> Result<Self> {
        let (table, options) = (sheet.table, sheet.options);
        let wanted = listed(
            table,
            &[
                &options.use_only[..],
                &options.keep,
                &options.size,
                &options.categorical,
            ]
            .concat(),
            "use",
        )?;
        let ignored = listed(table, &options.ignore, "ignore")?;
        let drivers = super::cocomo::drivers(table);
        let free = || {
            (0..table.columns.len())
                .filter(|at| *at != sheet.target && !wanted.contains(at) && drivers[*at].is_none())
        };
        let cells =
            |at: usize| (0..table.len().min(2000)).map(move |row| table.columns[at].cell(row));
        // The share of the first rows that have a value of their own.
        let distinct = |at: usize| {
            cells(at).filter(|cell| !is_missing(cell)).unique().count() as f64
                / cells(at).count() as f64
        };
        let is_text = |at: &usize| sheet.parsed[*at].kind == Kind::Text;

        let id = sheet
            .known(|source| source.id)
            .or_else(|| free().find(|&at| sheet.names[at].is_own_id() && distinct(at) > 0.5));
        let name = sheet
            .named(&options.name, "name")?
            .or(sheet.known(|source| source.label))
            .or_else(|| {
                let labelled = || free().filter(|&at| sheet.names[at].is_label());
                let mut candidates = labelled().filter(is_text).filter(|&at| distinct(at) > 0.7);
                candidates.next().or_else(|| {
                    labelled()
                        .chain(free().filter(is_text).take(1))
                        .find(|&at| {
                            distinct(at) > 0.95
                                && Some(at) != id
                                && (is_text(&at)
                                    || cells(at).is_sorted_by_key(|cell| (cell.len(), cell)))
                        })
                })
            });

        let dated = |at: &usize| {
            !ignored.contains(at)
                && sheet.parsed[*at].kind == Kind::Date
                && share(cells(*at).map(|cell| !is_missing(cell))) > 0.3
        };
        let by_name = |is: fn(&Name) -> bool| free().filter(dated).find(|&at| is(&sheet.names[at]));
        let finish = sheet
            .named(&options.finish, "finish")?
            .or(sheet.known(|source| source.finish).filter(dated))
            .or_else(|| by_name(Name::is_finish));
        let date = sheet
            .named(&options.date, "date")?
            .or(sheet.known(|source| source.start).filter(dated))
            .or_else(|| by_name(Name::is_start).filter(|at| Some(*at) != finish));
        Ok(Self {
            name,
            id,
            date,
            finish,
        })
    }
}
