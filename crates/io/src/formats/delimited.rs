//! CSV and its relatives.

use effortcast_core::notice::{count, first_few};
use effortcast_core::{Detailed, Error, Notice, Result};
use itertools::Itertools;

use super::grid::Grid;
use super::header::{Sought, TITLE_ROWS};
use super::preview::Preview;
use crate::{Table, cells, limits};

/// No real row is this long. The limit refuses a file without line ends before it is copied.
const LONGEST_LINE: usize = 16 << 20;

/// The separator is chosen from at most this many rows and bytes.
const SAMPLE_ROWS: usize = 100;
const SAMPLE_BYTES: usize = 1 << 20;

/// How one row was written.
struct Shape {
    line: u32,
    fields: u32,
    /// How many fields there are up to the last that is filled.
    filled: u32,
    spans_lines: bool,
}

impl Shape {
    fn of(line: u32, record: &csv::StringRecord) -> Self {
        let empty = record
            .iter()
            .rev()
            .take_while(|cell| cell.trim().is_empty())
            .count();
        let fields = record.len() as u32;
        Self {
            line,
            fields,
            filled: fields - empty as u32,
            spans_lines: record.as_slice().contains('\n'),
        }
    }
}

/// A text cut into cells.
struct Cut {
    grid: Grid,
    shapes: Vec<Shape>,
    separator: u8,
}

pub(super) fn read(source: &str, text: &str, sought: &Sought) -> Result<Table> {
    let Cut {
        grid,
        shapes,
        separator,
    } = cut(source, text)?;
    let mut table = grid.into_table(sought)?;
    table.separator = Some(separator);
    table
        .notices
        .extend(check_widths(&table, &shapes, separator)?);
    Ok(table)
}

pub(super) fn preview(source: &str, text: &str) -> Result<Preview> {
    Ok(Preview {
        rows: cut(source, text)?.grid.into_top(),
        ..Preview::default()
    })
}

fn cut(source: &str, text: &str) -> Result<Cut> {
    // Excel's own hint, as a first line.
    let (separator, text, skipped) = match text.as_bytes() {
        [
            b's',
            b'e',
            b'p',
            b'=',
            separator @ ..0x80,
            b'\r' | b'\n',
            ..,
        ] => (*separator, text[5..].trim_start_matches(['\r', '\n']), 1),
        _ => (separator(text), text, 0),
    };
    if text
        .as_bytes()
        .chunks_exact(LONGEST_LINE)
        .any(|chunk| !chunk.iter().any(|byte| matches!(byte, b'\n' | b'\r')))
    {
        return Err(limits::exceeded(
            source,
            LONGEST_LINE >> 20,
            "MB in one row",
        ));
    }
    let mut grid = Grid::new(source, limits::BYTES);
    let shapes = fill(&mut grid, source, text, separator, skipped)?;
    Ok(Cut {
        grid,
        shapes,
        separator,
    })
}

/// Puts the rows that follow some skipped lines into a grid. It gives the shapes of the first, and
/// of any later one that is not as wide as they are.
fn fill(
    grid: &mut Grid,
    source: &str,
    text: &str,
    separator: u8,
    skipped: u32,
) -> Result<Vec<Shape>> {
    let mut reader = reader(text, separator);
    let mut record = csv::StringRecord::new();
    let mut shapes = Vec::new();
    let mut usual_width = 0;
    let mut line = skipped;
    let mut end = 0;
    let unreadable = |error| {
        Error::input(
            format!("{source} is not a table: {error}"),
            "save it as CSV or XLSX",
        )
    };
    while reader.read_record(&mut record).map_err(unreadable)? {
        // Rows are numbered as a spreadsheet shows them: an empty line counts, and a cell of
        // several lines does not.
        let start = std::mem::replace(&mut end, reader.position().byte() as usize);
        let gap = text.as_bytes()[start.saturating_sub(1)..end]
            .iter()
            .take_while(|byte| matches!(byte, b'\r' | b'\n'));
        line += (gap.filter(|byte| **byte == b'\n').count() as u32).max(1);
        let is_regular = shapes.len() >= TITLE_ROWS
            && record.len() == usual_width
            && grid.put_regular(line, &record);
        if !is_regular {
            let rows = grid.len();
            record
                .iter()
                .enumerate()
                .try_for_each(|(column, cell)| grid.put(line, column, cell, false))?;
            grid.end_row();
            shapes.extend((grid.len() > rows).then(|| Shape::of(line, &record)));
            usual_width = if shapes.len() <= TITLE_ROWS {
                record.len()
            } else {
                usual_width
            };
        }
    }

    Ok(shapes)
}

/// Refuses rows that are wider than the header, and names those that are narrower.
fn check_widths(table: &Table, shapes: &[Shape], separator: u8) -> Result<Option<Notice>> {
    let source = &table.source;
    let (above, rows) = shapes.split_at(
        shapes.partition_point(|shape| table.lines.first().is_none_or(|first| shape.line < *first)),
    );
    // A header may take two rows.
    let header = &above[above.len().saturating_sub(2)..];
    let width = header.iter().map(|row| row.fields).max().unwrap_or(0) as usize;
    let named = header.last().map_or(0, |row| row.filled);
    for &Shape {
        line,
        fields,
        filled,
        spans_lines,
    } in rows
    {
        if spans_lines && fields < named {
            return Err(Error::input(
                format!("{source}, row {line}: a quote is opened and not closed"),
                "close it, or double it (\"\") if it is part of the text",
            ));
        }
        if filled as usize > width {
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
    let short: Vec<u32> = rows
        .iter()
        .filter(|row| row.fields < named && row.filled > 1)
        .map(|row| row.line)
        .collect();
    let text = format!(
        "{source} has {} with fewer cells than the header ({}). The last cells count as empty.",
        count(short.len(), "row"),
        first_few(&short)
    );
    Ok((!short.is_empty()).then(|| Notice::note("short_rows", text).in_rows(short)))
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// The separator under which the first rows look most like projects: as wide as their neighbours,
/// and full of figures. Width alone would be fooled by decimal commas and lists of labels.
fn separator(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let fit = |&separator: &u8| {
        let rows = reader(sample, separator)
            .into_records()
            .map_while(Result::ok)
            .take(SAMPLE_ROWS)
            .collect_vec();
        let alike = rows
            .iter()
            .tuple_windows()
            .filter(|(above, row)| row.len() > 1 && row.len() == above.len());
        let figures = |row: &csv::StringRecord| {
            row.iter()
                .filter(|cell| cells::is_figure(cell.trim()))
                .count()
        };
        (
            alike.map(|(_, row)| 1 + figures(row)).sum::<usize>(),
            rows.first().map_or(0, csv::StringRecord::len),
        )
    };
    // The last wins a tie.
    b"|,;\t"
        .iter()
        .copied()
        .filter(|byte| sample.as_bytes().contains(byte))
        .max_by_key(fit)
        .unwrap_or(b',')
}
