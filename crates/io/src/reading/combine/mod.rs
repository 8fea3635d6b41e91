//! From a history's files to one table with a row for each item: stacking, adding up and joining.

mod entries;
mod grain;
mod join;
mod link;
mod outline;
mod phases;
mod sheets;
mod sum;
mod sum_columns;
mod within;

use effortcast_core::{Context, Error, Result};

use super::furniture;
use super::log::Log;
use super::sheet::Sheet;
use super::summed::Summed;
use crate::formats::Sought;
use crate::{Adds, Input, ReadOptions, Table};

/// A table with a row for each item.
pub(super) struct Combined {
    pub(super) sheet: Sheet,
    pub(super) summed: Summed,
    /// Each row's place among the file's data rows.
    pub(super) places: Vec<usize>,
    /// How many data rows the file has, used or not.
    pub(super) file_rows: usize,
}

impl Combined {
    /// One table, without its headings and notes.
    pub(super) fn of_table(
        table: Table,
        options: &ReadOptions,
        lone_notes: bool,
        log: &mut Log,
    ) -> Result<Self> {
        let file_rows = table.len();
        let places = furniture::body(&table, lone_notes, log);
        let mut table = if places.len() < file_rows {
            table.select(&places)
        } else {
            table
        };
        outline::flatten(&mut table)?;
        log.notices.append(&mut table.notices);
        Ok(Self {
            sheet: Sheet::new(table, options)?,
            summed: Summed::default(),
            places,
            file_rows,
        })
    }

    /// One table, of which every row is an item.
    pub(super) fn whole(table: Table, options: &ReadOptions) -> Result<Self> {
        let file_rows = table.len();
        Ok(Self {
            sheet: Sheet::new(table, options)?,
            summed: Summed::default(),
            places: (0..file_rows).collect(),
            file_rows,
        })
    }

    pub(super) fn of_inputs(
        inputs: &[Input],
        options: &ReadOptions,
        log: &mut Log,
        cx: &Context,
    ) -> Result<Self> {
        let sheets::Book {
            items,
            mut columns,
            mut time,
        } = book(inputs, options, log)?;
        let mut combined = Self::of_table(items, options, true, log)?;
        if time.is_empty() && !columns.is_empty() && grain::are_entries(&combined.sheet) {
            // A timesheet that is joined to a list is that list's time.
            let timesheet = std::mem::replace(
                &mut combined,
                Self::of_table(columns.remove(0), options, true, log)?,
            );
            time.push(timesheet.sheet.table);
        }
        if time.is_empty() {
            combined.sheet = grain::with_mentioned_keys(combined.sheet)?;
        }
        if let Some(grain) = grain::find(&combined.sheet, !time.is_empty())? {
            let (table, summed) = sum::rows(&combined.sheet, &grain, log)?;
            combined = Self {
                summed,
                ..Self::whole(table, options)?
            };
        }
        let Self {
            mut sheet,
            mut summed,
            places,
            file_rows,
        } = combined;
        let sheet_of = |table, log: &mut Log| {
            Self::of_table(table, options, true, log).map(|other| other.sheet)
        };
        for table in columns {
            sheet = join::columns(sheet, &sheet_of(table, log)?, log)?;
        }
        if let Some(table) = stack(time)? {
            (sheet, summed) = join::time(sheet, sheet_of(table, log)?, log, cx)?;
        } else if summed.effort.is_none() {
            (sheet, summed) = sum_columns::columns(sheet)?;
        }
        Ok(Self {
            sheet,
            summed,
            places,
            file_rows,
        })
    }
}

/// What a further file seems to add to a history's first one.
///
/// # Errors
/// If either is no table.
pub fn what_it_adds(further: &Input, first: &Input) -> Result<Adds> {
    let table = further.table(None, &[])?;
    let first = first.table(None, &[])?;
    // A key and one more column have half in common with any list of the same items.
    let shared = table
        .columns
        .iter()
        .filter(|column| first.find(&column.name).is_some());
    if 2 * shared.count() > table.columns.len().min(first.columns.len()) {
        return Ok(Adds::Rows);
    }
    let is_time = grain::are_entries(&Sheet::new(table, &ReadOptions::default())?);
    Ok(if is_time { Adds::Time } else { Adds::Columns })
}

/// The tables of all inputs, by what they add.
fn book(inputs: &[Input], options: &ReadOptions, log: &mut Log) -> Result<sheets::Book> {
    let expected = Vec::from_iter(options.target.as_deref());
    let sought = Sought {
        sheet: options.sheet.as_deref(),
        header_row: options.header_row,
        expected: &expected,
    };
    let mut rows = Vec::new();
    let mut columns = Vec::new();
    let mut time = Vec::new();
    for input in inputs {
        match input.adds {
            Adds::Rows => {
                let book = sheets::sort(input.tables(&sought)?, options, log)?;
                rows.push(book.items);
                columns.extend(book.columns);
                time.extend(book.time);
            }
            Adds::Columns => columns.push(sheets::largest(input.tables(&Sought::default())?)?),
            Adds::Time => time.push(sheets::of_time(input.tables(&Sought::default())?, options)?),
        }
    }
    let items = stack(rows)?
        .ok_or_else(|| Error::usage("there is no history", "name a file of finished projects"))?;
    Ok(sheets::Book {
        items,
        columns,
        time,
    })
}

fn stack(tables: Vec<Table>) -> Result<Option<Table>> {
    let mut tables = tables.into_iter();
    tables
        .next()
        .map(|first| sheets::stack(first, tables))
        .transpose()
}
