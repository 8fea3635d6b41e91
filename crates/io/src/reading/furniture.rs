//! Rows that are not items: repeated headers, notes, and what is labelled as a total or a
//! statistic.

use foldhash::HashMap;

use super::log::{Log, Why};
use crate::Table;
use crate::cells::is_figure;
use crate::words::{Name, Word};

/// Statistics stand among this many last rows.
const LAST_ROWS: usize = 9;

/// A label of a total is no longer than this.
const LONGEST_LABEL: usize = 24;

pub(super) fn filled(table: &Table, row: usize) -> impl Iterator<Item = (usize, &str)> {
    table
        .columns
        .iter()
        .map(move |column| column.cell(row))
        .enumerate()
        .filter(|(_, cell)| !cell.is_empty())
}

/// The rows that are not a repeated header, a lone note, or labelled as nothing but a total or a
/// statistic. Without `lone_notes`, a row with one cell of text stays.
pub(super) fn body(table: &Table, lone_notes: bool, log: &mut Log) -> Vec<usize> {
    let mut labels = Labels {
        table,
        totals: HashMap::default(),
        lone_notes,
    };
    let mut body = Vec::with_capacity(table.len());
    for row in 0..table.len() {
        match labels.why(row) {
            Some(why) => {
                let label = filled(table, row)
                    .next()
                    .map_or("an empty row", |(_, label)| label);
                log.leave_out(
                    why,
                    format!("{label} (row {})", table.lines[row]),
                    table.lines[row],
                );
            }
            None => body.push(row),
        }
    }
    body
}

/// Judges rows by their first filled cell.
struct Labels<'a> {
    table: &'a Table,
    /// Whether each label that has been met means a total. Timesheets repeat a few many times.
    totals: HashMap<&'a str, bool>,
    lone_notes: bool,
}

impl<'a> Labels<'a> {
    fn why(&mut self, row: usize) -> Option<Why> {
        let Some((at, label)) = filled(self.table, row).next() else {
            return Some(Why::Heading);
        };
        if label.as_bytes()[0].is_ascii_digit() {
            return None;
        }
        if self.is_total(label) || self.is_statistic(row, at, label) {
            return Some(Why::Total);
        }
        (self.is_header(row, at, label) || self.is_note(row, label) || self.is_rule(row))
            .then_some(Why::Heading)
    }

    fn is_total(&mut self, label: &'a str) -> bool {
        let means_total = || {
            let lower = label.to_lowercase();
            let name = Name::new(lower.strip_prefix("grand ").unwrap_or(&lower));
            name.has(Word::Total) && name.is_only(&[Word::Total, Word::SubTask])
        };
        label.len() <= LONGEST_LABEL
            && !label.bytes().any(|byte| byte.is_ascii_digit())
            && *self.totals.entry(label).or_insert_with(means_total)
    }

    /// "Average" can be a complexity, so it counts only near the end and only once.
    fn is_statistic(&self, row: usize, at: usize, label: &str) -> bool {
        let table = self.table;
        row + LAST_ROWS >= table.len()
            && Name::new(label).is_only(&[Word::Statistic])
            && (0..table.len())
                .filter(|&other| table.columns[at].cell(other).eq_ignore_ascii_case(label))
                .count()
                == 1
            && filled(table, row).count() < table.columns.len()
    }

    fn is_header(&self, row: usize, at: usize, label: &str) -> bool {
        let is_own_header =
            |(at, cell): &(usize, &str)| self.table.columns[*at].name.eq_ignore_ascii_case(cell);
        is_own_header(&(at, label)) && filled(self.table, row).filter(is_own_header).count() >= 2
    }

    /// A row of dashes and other signs, such as one that underlines the header.
    fn is_rule(&self, row: usize) -> bool {
        filled(self.table, row).all(|(_, cell)| !cell.contains(char::is_alphanumeric))
    }

    fn is_note(&self, row: usize, label: &str) -> bool {
        self.lone_notes
            && self.table.columns.len() > 1
            && filled(self.table, row).nth(1).is_none()
            && !is_figure(label)
            && !label.starts_with(['<', '>', '~'])
            && label.contains(' ')
    }
}
