//! CSV and XLSX, with numbers unrounded.

use effortcast_core::notice::Level;
use effortcast_core::{Error, Result};
use effortcast_io::store::as_text;
use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};

use super::printable;
use crate::{Block, Cell, Document, Table};

/// The widths of the summary's two columns, in characters.
const LABEL_WIDTH: f64 = 22.0;
const TEXT_WIDTH: f64 = 78.0;

/// In points.
const LINE_HEIGHT: f64 = 15.0;
const TALLEST_ROW: f64 = 400.0;

/// The first of a document's data tables.
pub fn csv(document: &Document) -> Vec<u8> {
    data_csv(&document.data)
}

/// [`csv`] for data tables that were made without a document.
pub fn data_csv(data: &[Table]) -> Vec<u8> {
    let field = |cell: &Cell| match cell.value {
        Some(value) => value.to_string(),
        None if cell.text == "–" => String::new(),
        None => as_text(&printable(&cell.text)).into(),
    };
    let rows = data.iter().take(1).flat_map(|table| {
        let rows = table.rows.iter().map(|row| row.iter().map(field).collect());
        [table.columns.clone()].into_iter().chain(rows)
    });
    effortcast_io::store::csv(rows)
}

/// A summary, and then a sheet for each table.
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
    summarise(workbook.add_worksheet().set_name("Summary")?, document)?;
    for table in if document.sheets.is_empty() {
        &document.data
    } else {
        &document.sheets
    } {
        fill(workbook.add_worksheet().set_name(&table.title)?, table)?;
    }
    workbook.save_to_buffer()
}

/// As much as a cell holds.
fn fitted(text: &str) -> String {
    printable(&text[..text.floor_char_boundary(32_000)])
}

/// The summary's rows, as a label and a text.
fn summary_rows(document: &Document) -> Vec<[String; 2]> {
    let rows = |block: &Block| match block {
        Block::Lead(text) | Block::Text(text) => vec![[String::new(), text.clone()]],
        Block::Letterhead(facts) => facts.clone(),
        Block::Figures(figures) => Vec::from_iter(figures.iter().map(|[label, figure, detail]| {
            [
                label.clone(),
                if detail.is_empty() {
                    figure.clone()
                } else {
                    format!("{figure} ({detail})")
                },
            ]
        })),
        Block::List(title, items) => items
            .iter()
            .map(|item| [title.clone(), item.clone()])
            .collect(),
        _ => Vec::new(),
    };
    let (warnings, notes): (Vec<_>, Vec<_>) = document
        .notices
        .iter()
        .partition(|notice| notice.level == Level::Warning);
    let notices = warnings
        .into_iter()
        .chain(notes)
        .map(|notice| [format!("{:?}", notice.level), notice.message.clone()]);
    document
        .blocks
        .iter()
        .flat_map(rows)
        .chain(notices)
        .chain([[String::new(), document.provenance.clone()]])
        .collect()
}

fn summarise(sheet: &mut Worksheet, document: &Document) -> Result<(), XlsxError> {
    let wrapped = Format::new().set_text_wrap().set_align(FormatAlign::Top);
    let bold = wrapped.clone().set_bold();
    sheet
        .set_column_width(0, LABEL_WIDTH)?
        .set_column_width(1, TEXT_WIDTH)?
        .set_print_fit_to_pages(1, 0);
    sheet.write_string_with_format(
        0,
        0,
        fitted(&document.title),
        &Format::new().set_bold().set_font_size(14),
    )?;
    for (row, [label, text]) in (2..).zip(summary_rows(document)) {
        sheet.write_string_with_format(row, 0, fitted(&label), &bold)?;
        sheet.write_string_with_format(row, 1, fitted(&text), &wrapped)?;
        let lines = (text.chars().count() as f64 / TEXT_WIDTH)
            .max(label.chars().count() as f64 / LABEL_WIDTH)
            .ceil();
        sheet.set_row_height(row, (LINE_HEIGHT * lines.max(1.0)).min(TALLEST_ROW))?;
    }
    Ok(())
}

/// "log_error" as "Log error".
fn readable(header: &str) -> String {
    let mut letters = header
        .chars()
        .map(|letter| if letter == '_' { ' ' } else { letter });
    fitted(
        &letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .collect::<String>(),
    )
}

/// How numbers are shown, in one kind of row.
struct Formats {
    text: Format,
    whole: Format,
    decimal: Format,
    percent: Format,
}

impl Formats {
    fn new(text: Format) -> Self {
        let [whole, decimal, percent] =
            ["#,##0", "#,##0.00", "0%"].map(|pattern| text.clone().set_num_format(pattern));
        Self {
            text,
            whole,
            decimal,
            percent,
        }
    }

    fn write(
        &self,
        sheet: &mut Worksheet,
        row: u32,
        column: u16,
        cell: &Cell,
        has_decimals: bool,
    ) -> Result<(), XlsxError> {
        let format = match () {
            () if cell.text.ends_with('%') => &self.percent,
            () if has_decimals => &self.decimal,
            () => &self.whole,
        };
        match cell.value {
            Some(value) => sheet
                .write_number_with_format(row, column, value, format)
                .map(drop),
            None => sheet
                .write_string_with_format(row, column, fitted(&cell.text), &self.text)
                .map(drop),
        }
    }
}

fn fill(sheet: &mut Worksheet, table: &Table) -> Result<(), XlsxError> {
    let heading = Format::new()
        .set_bold()
        .set_text_wrap()
        .set_border_bottom(FormatBorder::Thin);
    let usual = Formats::new(Format::new());
    let total = Formats::new(Format::new().set_bold().set_border_top(FormatBorder::Thin));
    for ((at, name), is_numeric) in (0..).zip(&table.columns).zip(table.numeric()) {
        let cells = || table.rows.iter().map(|row| &row[usize::from(at)]);
        let heading = if is_numeric {
            heading.clone().set_align(FormatAlign::Right)
        } else {
            heading.clone()
        };
        sheet.write_string_with_format(0, at, readable(name), &heading)?;
        let widest = cells()
            .take(200)
            .chain(cells().next_back())
            .map(|cell| cell.text.chars().count())
            .chain([name.len().div_ceil(2)])
            .max();
        sheet.set_column_width(at, widest.unwrap_or(0).clamp(10, 60) as f64 + 4.0)?;
        let has_decimals = cells().any(|cell| cell.text.contains('.'));
        for (row, cell) in (1..).zip(cells()) {
            let is_total = table.has_total && row as usize == table.rows.len();
            if is_total { &total } else { &usual }.write(sheet, row, at, cell, has_decimals)?;
        }
    }
    sheet
        .set_row_height(0, 2.0 * LINE_HEIGHT)?
        .set_landscape()
        .set_print_fit_to_pages(1, 0)
        .set_freeze_panes(1, 0)
        .map(drop)
}
