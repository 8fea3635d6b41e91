//! CSV and its relatives.

use effortcast_core::notice::{count, first_few};
use effortcast_core::{Error, Notice, Result};

use super::grid::Grid;
use crate::{Table, limits};

/// No real row is this long. The limit refuses a file without line ends before it is copied.
const LONGEST_LINE: usize = 16 << 20;

pub(super) fn read(source: &str, text: &str, expected: &[&str]) -> Result<Table> {
    // Excel's own hint, as a first line.
    let (separator, text, skipped) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', separator @ ..0x80, b'\r' | b'\n', ..] => {
            (*separator, text[5..].trim_start_matches(['\r', '\n']), 1)
        }
        _ => (separator(text), text, 0),
    };
    if text.as_bytes().chunks_exact(LONGEST_LINE).any(|chunk| !chunk.iter().any(|byte| matches!(byte, b'\n' | b'\r'))) {
        return Err(limits::exceeded(source, LONGEST_LINE >> 20, "MB in one row"));
    }
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut grid, mut record) = (Grid::new(source, limits::BYTES), csv::StringRecord::new());
    // For each row of the grid: its number, its fields, its last filled field, and whether a quote spans lines.
    let mut shapes: Vec<(u32, usize, usize, bool)> = Vec::new();
    let (mut line, mut end) = (skipped, 0);
    let unreadable = |error| Error::input(format!("{source} is not a table: {error}"), "save it as CSV or XLSX");
    while reader.read_record(&mut record).map_err(unreadable)? {
        // Rows are numbered as a spreadsheet shows them: an empty line counts, and a cell of several lines does not.
        let start = std::mem::replace(&mut end, reader.position().byte() as usize);
        let gap = text.as_bytes()[start.saturating_sub(1)..end].iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        line += (gap.filter(|byte| **byte == b'\n').count() as u32).max(1);
        for (column, cell) in record.iter().enumerate() {
            grid.put(line, column, cell, false)?;
        }
        if grid.len() > shapes.len() {
            let filled = record.len() - record.iter().rev().take_while(|cell| cell.trim().is_empty()).count();
            shapes.push((line, record.len(), filled, record.as_slice().contains('\n')));
        }
    }

    let mut table = grid.into_table(expected)?;
    table.separator = Some(separator);
    let (&(_, width, named, _), rows) =
        shapes[shapes.len() - table.len() - 1..].split_first().expect("a table has a header");
    for &(line, fields, filled, spans_lines) in rows {
        if spans_lines && fields < named {
            return Err(Error::input(
                format!("{source}, row {line}: a quote is opened and not closed"),
                "close it, or double it (\"\") if it is part of the text",
            ));
        }
        if filled > width {
            let help = format!(
                "put quotes around any value that holds a \"{}\", or add the missing header",
                char::from(separator).escape_default()
            );
            return Err(Error::input(
                format!("{source}, row {line} has {filled} cells, but the header has {width}"),
                help,
            ));
        }
    }
    let short: Vec<u32> = rows.iter().filter(|row| row.1 < named && row.2 > 1).map(|row| row.0).collect();
    if !short.is_empty() {
        let text = format!(
            "{source} has {} with fewer cells than the header ({}). The last cells count as empty.",
            count(short.len(), "row"),
            first_few(short)
        );
        table.notices.push(Notice::note("short_rows", text));
    }
    Ok(table)
}

fn separator(text: &str) -> u8 {
    let sample = &text.as_bytes()[..text.floor_char_boundary(1 << 15)];
    // The sniffer marks down tables of over 50 columns, and may then prefer a separator that is not there at all. A
    // comma comes last, because it is also a decimal mark.
    let uses = |wanted: u8| sample.iter().filter(|byte| **byte == wanted).count();
    let lines = uses(b'\n').max(uses(b'\r')) + 1;
    let is_wide = |separator: &u8| uses(*separator) >= 45 * lines;
    let is_rival = |separator: &u8| 3 * uses(*separator) >= uses(b',') && is_wide(separator);
    if let Some(separator) = b"\t;,".iter().copied().find(is_rival).filter(|found| 20 * uses(*found) >= sample.len()) {
        return separator;
    }
    csv_nose::Sniffer::new()
        .quote(csv_nose::Quote::Some(b'"'))
        .sniff_bytes(sample)
        .map_or(b',', |found| found.dialect.delimiter)
}
