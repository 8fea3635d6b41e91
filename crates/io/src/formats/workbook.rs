//! XLSX, XLS and ODS. This is the only file that knows the workbook library.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};
use effortcast_core::notice::first_few;
use effortcast_core::{Error, Notice, Result};

use super::grid::Grid;
use super::unpacked;
use crate::Table;
use crate::vocabulary::Name;
use effortcast_core::{Change, Detailed};

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub(super) fn read(
    source: &str,
    bytes: &[u8],
    sheet: Option<&str>,
    expected: &[&str],
) -> Result<Table> {
    unpacked::check(source, bytes)?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|error| unreadable(source, error))?;
    let sheets = workbook.sheets_metadata().to_vec();
    let names = || first_few(sheets.iter().map(|sheet| format!("\"{}\"", sheet.name)));
    if let Some(wanted) = sheet {
        let named = sheets
            .iter()
            .find(|sheet| sheet.name.trim().to_lowercase() == wanted.trim().to_lowercase());
        let sheet = named.or_else(|| sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?));
        let sheet = sheet.ok_or_else(|| {
            Error::input(
                format!("{source} has no sheet \"{wanted}\""),
                format!("its sheets are {}", names()),
            )
        })?;
        return grid(&mut workbook, source, &sheet.name)?.into_table(expected);
    }

    // The sheet with the most expected columns, then with an effort column, then with the most
    // cells.
    let merit = |table: &Table| {
        let has_effort = table
            .columns
            .iter()
            .any(|column| Name::new(&column.name).effort_rank().is_some());
        (
            !table.is_empty(),
            expected.iter().filter_map(|name| table.find(name)).count(),
            has_effort,
            table.len() * table.columns.len(),
        )
    };
    let (mut best, mut rivals): (Option<(&str, Table)>, Vec<_>) = (None, Vec::new());
    for sheet in sheets
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible)
    {
        let Ok(table) = grid(&mut workbook, source, &sheet.name)?.into_table(expected) else {
            continue;
        };
        rivals.push((&sheet.name, merit(&table)));
        if best
            .as_ref()
            .is_none_or(|(_, best)| merit(&table) > merit(best))
        {
            best = Some((&sheet.name, table));
        }
    }
    let (name, mut table) = best.ok_or_else(|| {
        Error::input(
            format!("{source} has no sheet with a table"),
            "put a header above one row per project",
        )
    })?;
    let top = merit(&table);
    rivals.retain(|(rival, merit)| {
        *rival != name
            && (merit.0, merit.1, merit.2) == (top.0, top.1, top.2)
            && (top.1 > 0 || top.2)
    });
    if !rivals.is_empty() {
        let others = first_few(rivals.iter().map(|(rival, _)| format!("\"{rival}\"")));
        table.notices.push(Notice::warning(
            "sheet",
            format!(
                "Read only the sheet \"{name}\" of {source}, though {others} could be meant too. Choose one.")).remedied_by([Change::choose("sheet")]));
    } else if sheets.len() > 1 {
        table.notices.push(
            Notice::note(
                "sheet",
                format!("Read the sheet \"{name}\" of {source}. You can choose another."),
            )
            .remedied_by([Change::choose("sheet")]),
        );
    }
    Ok(table)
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
        // A time of day without a date is how a spreadsheet keeps 7:30.
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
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
