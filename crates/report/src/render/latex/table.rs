//! Tables that fit a page. Long text wraps, further columns go in a further block, and further rows
//! in a further float.

use itertools::Itertools;

use super::text::{breakable, latex_text, pieces, unbroken, width};
use crate::{Cell, Table};

// Widths are in those of a digit, at the size of a footnote.

/// The text of the standard classes, at 10 to 12 points.
const PAGE: f64 = 77.0;
/// One of two columns.
const COLUMN: f64 = 52.0;
/// Between columns: what a table must have, and what it takes if there is room.
const LEAST_GAP: f64 = 1.2;
const GAP: f64 = 2.4;
const BOLD: f64 = 1.17;
/// Text does not wrap to less than this, and neither does a heading's word.
const NARROWEST: f64 = 15.0;

/// The lines of one float, which leave room for its caption.
const MOST_LINES: usize = 44;
/// Those of a heading and its rules.
const HEADING_LINES: usize = 4;
/// A cell is cut short after this many, so that any row fits a page.
const MOST_LINES_OF_CELL: usize = 12;

#[derive(Clone)]
struct Column {
    at: usize,
    is_numeric: bool,
    heading: Vec<String>,
    /// That of its widest cell, or of its heading.
    natural: f64,
    width: f64,
}

/// A heading in lines, broken after spaces and colons where that is enough.
fn heading_lines(heading: &str, most: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for part in heading
        .split_inclusive([' ', ':', ','])
        .flat_map(|word| pieces(word, most.max(NARROWEST)))
    {
        match lines.last_mut() {
            Some(line) if width(format!("{line}{part}").trim_end()) <= most => line.push_str(&part),
            _ => lines.push(part),
        }
    }
    lines
        .iter()
        .take(HEADING_LINES)
        .map(|line| line.trim_end().into())
        .collect()
}

impl Column {
    fn new(table: &Table, at: usize, is_numeric: bool) -> Self {
        let of_cell = |(row, cells): (usize, &Vec<Cell>)| {
            width(&cells[at].text) * if table.is_best(row, at) { BOLD } else { 1.0 }
        };
        let cells = table
            .rows
            .iter()
            .enumerate()
            .map(of_cell)
            .fold(0.0, f64::max);
        let heading = heading_lines(&table.columns[at], cells.clamp(NARROWEST / 2.0, NARROWEST));
        let natural = heading.iter().map(|line| width(line)).fold(cells, f64::max);
        Self {
            at,
            is_numeric,
            heading,
            natural,
            width: natural,
        }
    }

    fn least(&self) -> f64 {
        if self.is_numeric {
            self.natural
        } else {
            self.natural.min(NARROWEST)
        }
    }

    fn wraps(&self) -> bool {
        self.width < self.natural
    }

    /// Ragged lines are seldom full.
    fn lines(&self, cell: &Cell) -> usize {
        if self.wraps() {
            (1.3 * width(&cell.text) / self.width).ceil() as usize
        } else {
            1
        }
    }

    fn heading(&self) -> String {
        match &self.heading[..] {
            [line] => unbroken(line),
            lines => format!(
                "\\shortstack[{}]{{{}}}",
                self.alignment(),
                lines
                    .iter()
                    .map(|line| format!("\\strut {}", unbroken(line)))
                    .join("\\\\")
            ),
        }
    }

    fn alignment(&self) -> char {
        if self.is_numeric { 'r' } else { 'l' }
    }

    fn cell(&self, cell: &Cell) -> String {
        if self.wraps() && width(&cell.text) > self.width {
            let kept = pieces(&cell.text, MOST_LINES_OF_CELL as f64 * self.width / 1.3);
            let text = kept[0].clone() + if kept.len() > 1 { "…" } else { "" };
            return format!(
                "\\parbox[t]{{{:.1}em}}{{\\raggedright {}\\strut}}",
                self.width / 2.0,
                breakable(&text, self.width - 1.0)
            );
        }
        match cell.value {
            Some(_) => unbroken(&cell.text)
                .split("--")
                .map(|part| part.replace('-', "$-$"))
                .join("--"),
            None => unbroken(&cell.text),
        }
    }
}

fn total(widths: impl Iterator<Item = f64>) -> f64 {
    widths.map(|width| width + LEAST_GAP).sum::<f64>() - LEAST_GAP
}

/// Narrows the widest columns of text until all fit.
fn fitted(mut columns: Vec<Column>) -> Vec<Column> {
    let capped = |column: &Column, cap: f64| column.natural.min(cap).max(column.least());
    let fits = |cap: &f64| total(columns.iter().map(|column| capped(column, *cap))) <= PAGE;
    let cap = (0..=PAGE as u8)
        .rev()
        .map(f64::from)
        .find(fits)
        .unwrap_or(0.0);
    for column in &mut columns {
        column.width = capped(column, cap);
    }
    columns
}

/// The columns in as few even blocks as fit a page. Each starts with the first.
fn blocks(table: &Table) -> Vec<Vec<Column>> {
    let columns = table
        .numeric()
        .into_iter()
        .enumerate()
        .map(|(at, is_numeric)| Column::new(table, at, is_numeric))
        .collect_vec();
    let Some((first, others)) = columns
        .split_first()
        .filter(|(_, others)| !others.is_empty())
    else {
        return vec![fitted(columns)];
    };
    let in_blocks = |count: usize| {
        others
            .chunks(others.len().div_ceil(count))
            .map(|part| [std::slice::from_ref(first), part].concat())
            .collect_vec()
    };
    let fits = |blocks: &Vec<Vec<Column>>| {
        blocks
            .iter()
            .all(|block| total(block.iter().map(Column::least)) <= PAGE)
    };
    let blocks = (1..others.len())
        .map(in_blocks)
        .find(fits)
        .unwrap_or_else(|| in_blocks(others.len()));
    blocks.into_iter().map(fitted).collect()
}

/// Some rows of one block.
struct Piece<'a> {
    columns: &'a [Column],
    rows: Vec<usize>,
    lines: usize,
}

fn pieces_of<'a>(table: &Table, columns: &'a [Column]) -> Vec<Piece<'a>> {
    let empty = || Piece {
        columns,
        rows: Vec::new(),
        lines: HEADING_LINES,
    };
    let mut pieces = Vec::new();
    let mut piece = empty();
    for (row, cells) in table.rows.iter().enumerate() {
        let lines = columns
            .iter()
            .map(|column| column.lines(&cells[column.at]))
            .max()
            .unwrap_or(1)
            .clamp(1, MOST_LINES_OF_CELL);
        if piece.lines + lines > MOST_LINES {
            pieces.push(std::mem::replace(&mut piece, empty()));
        }
        piece.rows.push(row);
        piece.lines += lines;
    }
    pieces.push(piece);
    pieces
}

fn tabular(table: &Table, Piece { columns, rows, .. }: &Piece) -> String {
    let row = |&row: &usize| {
        let cell = |column: &Column| {
            let text = column.cell(&table.rows[row][column.at]);
            if table.is_best(row, column.at) {
                format!("\\textbf{{{text}}}")
            } else {
                text
            }
        };
        let rule = if table.has_total && row + 1 == table.rows.len() {
            "    \\midrule\n"
        } else {
            ""
        };
        format!("{rule}    {} \\\\\n", columns.iter().map(cell).join(" & "))
    };
    format!(
        "  \\begin{{tabular}}{{@{{}}{}@{{}}}}\n    \\toprule\n    {} \\\\\n    \\midrule\n{}    \\bottomrule\n  \\end{{tabular}}\n",
        String::from_iter(columns.iter().map(Column::alignment)),
        columns.iter().map(Column::heading).join(" & "),
        rows.iter().map(row).join(""),
    )
}

/// A table as one float, or as several if it is too long for a page.
pub(super) fn floats(table: &Table, caption: &str, label: &str) -> String {
    let blocks = blocks(table);
    let spare = |block: &Vec<Column>, room: f64| {
        (room - total(block.iter().map(|column| column.width)))
            / (block.len() as f64 - 1.0).max(1.0)
    };
    let widest_gap = |room: f64| {
        blocks
            .iter()
            .map(|block| LEAST_GAP + spare(block, room))
            .fold(GAP, f64::min)
    };
    let is_wide = widest_gap(COLUMN) < GAP;
    let kind = if is_wide { "table*" } else { "table" };
    // A digit is half an em, and each column has half of a gap on either side.
    let padding = widest_gap(PAGE).max(LEAST_GAP) / 4.0;
    let mut pages: Vec<Vec<Piece>> = Vec::new();
    for piece in blocks.iter().flat_map(|block| pieces_of(table, block)) {
        match pages.last_mut() {
            Some(page)
                if page.iter().map(|piece| piece.lines).sum::<usize>() + piece.lines
                    <= MOST_LINES =>
            {
                page.push(piece)
            }
            _ => pages.push(vec![piece]),
        }
    }
    let float = |(number, page): (usize, &Vec<Piece>)| {
        let caption = match number {
            0 => format!("\\caption{{{}}}\\label{{tab:{label}}}", latex_text(caption)),
            _ => "\\addtocounter{table}{-1}\\caption{Continued.}".into(),
        };
        let body = page
            .iter()
            .map(|piece| tabular(table, piece))
            .join("  \\par\\medskip\n");
        format!(
            "\\begin{{{kind}}}[tp]\n  \\centering\n  {caption}\\smallskip\n  \\footnotesize\\setlength{{\\tabcolsep}}{{{padding:.2}em}}\n{body}\\end{{{kind}}}\n"
        )
    };
    // LaTeX holds only so many floats that are waiting for a page.
    pages
        .iter()
        .enumerate()
        .map(float)
        .chunks(8)
        .into_iter()
        .map(|mut some| some.join("\n"))
        .join("\\clearpage\n")
}
