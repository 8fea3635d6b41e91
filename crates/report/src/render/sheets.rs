//! CSV and XLSX, with numbers unrounded.

use effortcast_core::{Error, Result};
use effortcast_io::store::as_text;
use rust_xlsxwriter::{Format, FormatAlign, Workbook, Worksheet, XlsxError};

use super::printable;
use crate::{Block, Cell, Document, Table};

/// The document's first data table.
pub fn csv(document: &Document) -> Vec<u8> {
    let field = |cell: &Cell| match cell.value {
        Some(value) => value.to_string(),
        None if cell.text == "–" => String::new(),
        None => as_text(&printable(&cell.text)).into(),
    };
    let rows = document.data.iter().take(1).flat_map(|table| {
        let rows = table.rows.iter().map(|row| row.iter().map(field).collect());
        [table.columns.clone()].into_iter().chain(rows)
    });
    effortcast_io::store::csv(rows)
}

/// A summary sheet, and a sheet for each data table.
///
/// # Errors
/// If a table is too long for a sheet.
pub fn xlsx(document: &Document) -> Result<Vec<u8>> {
    workbook(document).map_err(|error| {
        Error::input(
            format!("the result does not fit a workbook: {error}"),
            "write CSV or JSON instead",
        )
    })
}

fn workbook(document: &Document) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let bold = Format::new().set_bold();
    let wrapped = Format::new().set_text_wrap().set_align(FormatAlign::Top);
    for table in &document.data {
        fill(
            workbook.add_worksheet().set_name(&table.title)?,
            table,
            &bold,
        )?;
    }
    let summary = workbook
        .add_worksheet()
        .set_name("Summary")?
        .set_column_width(0, 110)?;
    summary.write_string_with_format(0, 0, fitted(&document.title), &bold)?;
    let texts = document.flat(false).filter_map(|block| {
        if let Block::Lead(text) | Block::Text(text) = block {
            Some(text)
        } else {
            None
        }
    });
    for (row, text) in (1..).zip(
        texts
            .chain(document.notices.iter().map(|notice| &notice.message))
            .chain([&document.provenance]),
    ) {
        summary.write_string_with_format(row, 0, fitted(text), &wrapped)?;
    }
    workbook.save_to_buffer()
}

/// As much as a cell holds.
fn fitted(text: &str) -> String {
    printable(&text[..text.floor_char_boundary(32_000)])
}

fn fill(sheet: &mut Worksheet, table: &Table, bold: &Format) -> Result<(), XlsxError> {
    let formats = ["#,##0", "#,##0.00"].map(|format| Format::new().set_num_format(format));
    for (at, name) in (0..).zip(&table.columns) {
        sheet.write_string_with_format(0, at, name, bold)?;
        let widest = table
            .rows
            .iter()
            .take(200)
            .map(|row| row[usize::from(at)].text.chars().count())
            .chain([name.len()])
            .max();
        sheet.set_column_width(at, widest.unwrap_or(0).clamp(8, 60) as f64 + 3.0)?;
    }
    for (row, cells) in (1..).zip(&table.rows) {
        for (at, cell) in (0..).zip(cells) {
            match cell.value {
                Some(value) => sheet.write_number_with_format(
                    row,
                    at,
                    value,
                    &formats[usize::from(value.abs() < 100.0 && value.fract() != 0.0)],
                )?,
                None => sheet.write_string(row, at, fitted(&cell.text))?,
            };
        }
    }
    sheet.set_freeze_panes(1, 0).map(drop)
}
