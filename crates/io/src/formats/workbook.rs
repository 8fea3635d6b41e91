//! XLSX, XLS and ODS. This is the only file that knows the workbook library.

use std::io::Cursor;

use calamine::{Data, Reader, Sheet, SheetType, SheetVisible, Sheets};
use effortcast_core::notice::first_few;
use effortcast_core::{Error, Result};

use super::Sought;
use super::grid::Grid;
use super::preview::Preview;
use super::unpacked;
use crate::Table;
use crate::limits;

/// Ten years into a spreadsheet's calendar. No work is dated earlier.
const FIRST_DATE: f64 = 3653.0;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// The sheet that is asked for, or else every visible one that holds a table.
pub(super) fn read(source: &str, bytes: &[u8], sought: &Sought) -> Result<Vec<Table>> {
    let mut workbook = open(source, bytes)?;
    let sheets = workbook.sheets_metadata().to_vec();
    if let Some(wanted) = sought.sheet {
        let sheet = named(source, &sheets, wanted)?;
        return Ok(vec![
            grid(&mut workbook, source, &sheet.name)?.into_table(sought)?,
        ]);
    }
    let mut tables: Vec<Table> = Vec::new();
    for sheet in sheets.iter().filter(is_shown) {
        if let Ok(mut table) = grid(&mut workbook, source, &sheet.name)?.into_table(sought) {
            table.sheet = (sheets.len() > 1).then(|| sheet.name.clone());
            tables.push(table);
        }
        // All sheets are held at once, so they share one table's limit.
        if tables.iter().map(Table::cells).sum::<usize>() > limits::CELLS {
            return Err(limits::exceeded(source, limits::CELLS, "cells"));
        }
    }
    if tables.is_empty() {
        let problem = format!("{source} has no sheet with a table");
        return Err(Error::input(
            problem,
            "put a header above one row per project",
        ));
    }
    Ok(tables)
}

/// The top of the sheet that is asked for, or of the first if there is no such sheet.
pub(super) fn preview(source: &str, bytes: &[u8], wanted: Option<&str>) -> Result<Preview> {
    let mut workbook = open(source, bytes)?;
    let sheets = workbook.sheets_metadata().to_vec();
    let asked_for = wanted.and_then(|wanted| named(source, &sheets, wanted).ok());
    let Some(sheet) = asked_for.or(sheets.iter().find(is_shown)) else {
        return Ok(Preview::default());
    };
    Ok(Preview {
        sheets: sheets
            .iter()
            .filter(is_shown)
            .map(|sheet| sheet.name.clone())
            .collect(),
        sheet: Some(sheet.name.clone()),
        rows: grid(&mut workbook, source, &sheet.name)?.into_top(),
    })
}

fn open<'a>(source: &str, bytes: &'a [u8]) -> Result<Workbook<'a>> {
    unpacked::check(source, bytes)?;
    calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|error| unreadable(source, error))
}

fn is_shown(sheet: &&Sheet) -> bool {
    sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
}

/// A sheet by its name, or by its number from 1.
fn named<'a>(source: &str, sheets: &'a [Sheet], wanted: &str) -> Result<&'a Sheet> {
    let by_name = sheets
        .iter()
        .find(|sheet| sheet.name.trim().to_lowercase() == wanted.trim().to_lowercase());
    by_name
        .or_else(|| sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?))
        .ok_or_else(|| {
            let names = first_few(sheets.iter().map(|sheet| format!("\"{}\"", sheet.name)));
            Error::input(
                format!("{source} has no sheet \"{wanted}\""),
                format!("its sheets are {names}"),
            )
        })
}

fn unreadable(source: &str, error: impl std::fmt::Display) -> Error {
    Error::input(
        format!("{source} cannot be read as a workbook: {error}"),
        "remove any password, and save it again as XLSX or CSV",
    )
}

fn grid(workbook: &mut Workbook, source: &str, sheet: &str) -> Result<Grid> {
    let mut grid = Grid::new(source, 2 * unpacked::HELD_BYTES);
    let mut put = |(row, column): (u32, u32), value: &Data| {
        let (text, is_number) = text(value);
        grid.put(row.saturating_add(1), column as usize, &text, is_number)
    };
    if let Sheets::Xlsx(xlsx) = workbook {
        // Streamed, because a range would be filled out to the farthest cell.
        let mut cells = xlsx
            .worksheet_cells_reader(sheet)
            .map_err(|error| unreadable(source, error))?;
        while let Some(cell) = cells
            .next_cell()
            .map_err(|error| unreadable(source, error))?
        {
            put(cell.get_position(), &cell.get_value().clone().into())?;
        }
    } else {
        let range = workbook
            .worksheet_range(sheet)
            .map_err(|error| unreadable(source, error))?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, value)| {
            put((top + row as u32, left + column as u32), value)
        })?;
    }
    Ok(grid)
}

/// A cell as it could have been typed, and whether it is a number.
fn text(value: &Data) -> (String, bool) {
    match value {
        Data::Int(_) | Data::Float(_) => (value.to_string(), true),
        // A spreadsheet keeps 7:30 and 26:30 as moments just after its calendar begins.
        Data::DateTime(time) if time.is_duration() || time.as_f64() < FIRST_DATE => {
            (format!("{}s", (time.as_f64() * 86_400.0).round()), false)
        }
        Data::DateTime(date) if date.as_f64() < 3e6 => match date.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => (format!("{year}-{month:02}-{day:02}"), false),
            (year, month, day, hour, minute, second, _) => (
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"),
                false,
            ),
        },
        _ => (value.to_string(), false),
    }
}
