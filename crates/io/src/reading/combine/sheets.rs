//! What each sheet of a workbook is to the history.

use effortcast_core::notice::first_few;
use effortcast_core::{Change, Detailed, Notice, Result};
use itertools::Itertools;

use super::grain::are_entries;
use super::link::Link;
use crate::reading::log::Log;
use crate::reading::roles::effort;
use crate::reading::shape::positive;
use crate::reading::sheet::Sheet;
use crate::{ReadOptions, Table};

/// Sheets that share this much of the wider one's header are one table, as the years of one
/// history are.
const ALIKE: f64 = 0.6;

/// Another sheet is about the same items if this share of them is in it.
const SAME_ITEMS: f64 = 0.5;

/// Tables, by what they add to a history.
pub(super) struct Book {
    pub(super) items: Table,
    pub(super) columns: Vec<Table>,
    pub(super) time: Vec<Table>,
}

pub(super) fn stack(mut first: Table, others: impl IntoIterator<Item = Table>) -> Result<Table> {
    others
        .into_iter()
        .try_for_each(|table| first.append(table))?;
    Ok(first)
}

/// Sheets with one header as one table each, and the names of their sheets.
fn stacks(tables: Vec<Table>) -> Result<Vec<Stack>> {
    let mut stacks: Vec<Stack> = Vec::new();
    for table in tables {
        let is_alike = |stack: &&mut Stack| {
            stack.table.shared_headers(&table) as f64
                >= ALIKE * stack.table.columns.len().max(table.columns.len()) as f64
        };
        let names = Vec::from_iter(table.sheet.iter().map(|name| format!("\"{name}\"")));
        match stacks.iter_mut().find(is_alike) {
            Some(stack) => {
                stack.names.extend(names);
                stack.table.append(table)?;
            }
            None => stacks.push(Stack { table, names }),
        }
    }
    Ok(stacks)
}

struct Stack {
    table: Table,
    /// In quotes.
    names: Vec<String>,
}

pub(super) fn largest(tables: Vec<Table>) -> Result<Table> {
    Ok(stacks(tables)?
        .into_iter()
        .map(|stack| stack.table)
        .rev()
        .max_by_key(Table::cells)
        .expect("a file has a table"))
}

/// The time entries of a file that is said to hold them.
pub(super) fn of_time(tables: Vec<Table>, options: &ReadOptions) -> Result<Table> {
    let sheets: Vec<Sheet> = stacks(tables)?
        .into_iter()
        .map(|stack| Sheet::new(stack.table, options))
        .try_collect()?;
    let is_only = sheets.len() == 1;
    let best = sheets
        .into_iter()
        .rev()
        .max_by_key(|sheet| (is_only || are_entries(sheet), sheet.table.cells()));
    Ok(best.expect("a file has a table").table)
}

/// One or more sheets with one header.
struct Candidate {
    sheet: Sheet,
    names: String,
    has_effort: bool,
    are_entries: bool,
}

impl Candidate {
    fn new(stack: Stack, options: &ReadOptions) -> Result<Self> {
        let sheet = Sheet::new(stack.table, options)?;
        let columns = match &options.target {
            Some(header) => Vec::from_iter(
                sheet
                    .table
                    .find(header)
                    .or_else(|| sheet.table.find(header.split('+').next()?)),
            ),
            None => effort::named(&sheet)
                .into_iter()
                .map(|(_, at)| at)
                .collect(),
        };
        let has_effort = columns
            .into_iter()
            .any(|at| !positive(sheet.figures(at)).is_empty());
        Ok(Self {
            names: first_few(stack.names),
            has_effort,
            are_entries: are_entries(&sheet),
            sheet,
        })
    }

    /// Whether another sheet is about most of this one's items.
    fn is_described_by(&self, other: &Self) -> bool {
        Link::find(&self.sheet, &other.sheet).is_ok_and(|link| link.matched_share() >= SAME_ITEMS)
    }

    /// Whether it is a list of work to do under some of a history's headers.
    fn is_new_work_for(&self, history: &Self) -> bool {
        let table = &self.sheet.table;
        !self.has_effort
            && table.columns.len() > 1
            && 4 * history.sheet.table.shared_headers(table) >= 3 * table.columns.len()
    }
}

pub(super) fn sort(mut tables: Vec<Table>, options: &ReadOptions, log: &mut Log) -> Result<Book> {
    if tables.len() == 1 && tables[0].sheet.is_none() {
        return Ok(Book {
            items: tables.remove(0),
            columns: Vec::new(),
            time: Vec::new(),
        });
    }
    let source = tables[0].source.clone();
    let mut others: Vec<Candidate> = stacks(tables)?
        .into_iter()
        .map(|stack| Candidate::new(stack, options))
        .try_collect()?;
    let main = others.remove(main_place(&others));
    let mut read = vec![format!("{} as the history", main.names)];
    let mut unread = Vec::new();
    let mut new_work = Vec::new();
    let mut columns = Vec::new();
    let mut time = Vec::new();
    for other in others {
        let (tables, what) = match other.are_entries {
            true if !main.has_effort && main.is_described_by(&other) => {
                (&mut time, "its time entries")
            }
            false if !main.are_entries && main.is_described_by(&other) => {
                (&mut columns, "more columns")
            }
            false if other.is_new_work_for(&main) => (&mut new_work, "work to do"),
            _ => {
                unread.extend((other.has_effort && !other.are_entries).then_some(other.names));
                continue;
            }
        };
        read.push(format!("{} as {what}", other.names));
        tables.push(other.sheet.table);
    }
    let text = format!("Of the sheets of {source}, read {}.", first_few(read));
    let notice = match unread.is_empty() {
        true => Notice::note("sheet", text + " You can choose one."),
        false => Notice::warning(
            "sheet",
            format!(
                "{text} {} could be meant too; choose one if so.",
                first_few(unread)
            ),
        ),
    };
    log.notices
        .push(notice.remedied_by([Change::choose("sheet")]));
    Ok(Book {
        items: stack(main.sheet.table, new_work)?,
        columns,
        time,
    })
}

/// A list with efforts, or else a list that a timesheet gives efforts to, or else the timesheet.
fn main_place(candidates: &[Candidate]) -> usize {
    let has_time = |list: &Candidate| {
        candidates
            .iter()
            .any(|other| other.are_entries && list.is_described_by(other))
    };
    let merit = |&at: &usize| {
        let candidate = &candidates[at];
        let is_list = !candidate.are_entries;
        (
            is_list && candidate.has_effort,
            is_list && has_time(candidate),
            candidate.are_entries,
            candidate.sheet.table.cells(),
        )
    };
    (0..candidates.len())
        .rev()
        .max_by_key(merit)
        .unwrap_or_default()
}
