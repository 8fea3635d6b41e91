//! From a table to a history: find the effort, sort out the rows, then decide each column.

mod candidate;
mod cocomo;
mod dates;
mod decisions;
mod format;
mod giveaways;
mod guard;
mod identity;
mod inspection;
pub mod isbsg;
mod levels;
mod prepared;
mod roles;
mod rows;
mod schema;
mod sheet;
mod sources;

use candidate::Candidate;
use dates::Dates;
pub use decisions::{ColumnReport, RowsLeftOut};
use effortcast_core::data::{Dataset, History, Projects, State, WorkItem};
use effortcast_core::{Context, Error, Notice, Result};
pub use giveaways::LeakGuard;
pub use inspection::{Inspection, Outlier};
use itertools::Itertools;
use roles::{Roles, row_name};
use rows::{LeftOut, Rows};
pub use schema::Schema;
use sheet::Sheet;

use crate::cells::level_key;
use crate::{Input, ReadOptions, Table};
use effortcast_core::{Change, Detailed};

/// A history, and all that was decided in reading it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The finished projects. There may be too few to learn from; whatever learns checks that.
    pub history: History,
    /// How to read new projects for it.
    pub schema: Schema,
    /// Decides the columns again for each training set.
    pub guard: LeakGuard,
    /// How many data rows the file has, used or not.
    pub file_rows: usize,
    source: Option<&'static str>,
    columns: Vec<ColumnReport>,
    rows_left_out: Vec<RowsLeftOut>,
    /// The rows of work that is still to be done.
    pending: Table,
}

impl Reading {
    /// Reads one or more files as one history, which takes the first one's name.
    ///
    /// # Errors
    /// If a file cannot be read, the effort column is unclear or holds text, or a needed cell is
    /// ambiguous.
    pub fn of(inputs: &[Input], options: &ReadOptions, cx: &Context) -> Result<Self> {
        let (first, others) = inputs.split_first().ok_or_else(|| {
            Error::usage("there is no history", "name a file of finished projects")
        })?;
        let table = |input: &Input| {
            input.table(
                options.sheet.as_deref(),
                options.target.as_deref().as_slice(),
            )
        };
        let mut whole = table(first)?;
        others
            .iter()
            .try_for_each(|input| whole.append(table(input)?))?;
        Self::of_table(&first.stem(), whole, options, cx)
    }

    fn of_table(name: &str, whole: Table, options: &ReadOptions, cx: &Context) -> Result<Self> {
        let (target, file_rows, mut left_out) = (
            sheet::target(&whole, options)?,
            whole.len(),
            LeftOut::default(),
        );
        let body = rows::body(&whole, true, &mut left_out);
        let table = if body.len() < file_rows {
            whole.select(&body)
        } else {
            whole
        };
        let sheet = Sheet::new(&table, target, options, &cx.part(0.4))?;
        let roles = Roles::new(&sheet)?;
        let name_of = |row: usize| row_name(&table, [roles.name, roles.id], row);
        let rows = Rows::new(&sheet, roles.id, &name_of, &mut left_out)?;
        let (verdicts, guard) = guard::judge(&sheet, &roles, &rows, cx)?;

        let (target, unit) = (
            sheet.header(target),
            sheet.unit.map(|unit| unit.name().to_owned()),
        );
        let tracker = sheet.source.map(|source| {
            Notice::note(
                "source",
                format!(
                    "Read {} as an export from {}, with \"{target}\" as the effort.",
                    table.source, source.name
                ),
            )
        });
        let mut notices = table
            .notices
            .iter()
            .cloned()
            .chain(tracker)
            .chain(left_out.notices(target))
            .chain(rows.notices.clone())
            .collect_vec();
        let dates = Dates::read(&sheet, &roles, &rows.kept, &mut notices)?;
        if rows.kept.len() >= 2 {
            notices.extend(guard::notices(&sheet, &verdicts));
        }
        let groups = sheet
            .named(&options.group, "validation")?
            .map(|at| group_names(&table.columns[at], &rows.kept));

        let item = |(at, &row): (usize, &usize)| {
            let [began, ended] = dates.of(at);
            WorkItem {
                began,
                ended,
                group: groups.as_ref().map(|groups| groups[at].clone()),
                line: Some(table.lines[row]),
                ..WorkItem::named(name_of(row), body[row], State::Finished)
            }
        };
        let items = rows.kept.iter().enumerate().map(item).collect();
        let predictors = verdicts
            .iter()
            .filter_map(guard::Verdict::predictor)
            .collect_vec();
        let frame = Candidate::frame(&predictors, &rows);
        Ok(Self {
            schema: Schema::new(&sheet, &predictors, [roles.name, roles.id]),
            guard,
            file_rows,
            source: sheet.source.map(|source| source.name),
            columns: verdicts
                .iter()
                .enumerate()
                .map(|(at, verdict)| {
                    ColumnReport::new(&sheet, at, verdict, &rows.kept, &rows.efforts)
                })
                .collect(),
            rows_left_out: left_out
                .0
                .into_iter()
                .map(|(why, rows)| RowsLeftOut {
                    reason: why.describe(target),
                    rows,
                })
                .collect(),
            pending: table.select(&rows.pending),
            history: History {
                name: name.into(),
                target: target.into(),
                unit,
                items,
                data: Dataset::new(frame, rows.efforts),
                starts: None,
                numbered: dates.numbered,
                notices,
            }
            .dated_by_items(dates.slack),
        })
    }

    /// The history's own rows that are still to be done, as new projects.
    ///
    /// # Errors
    /// If there are none, or one has a cell that is not what its column holds.
    pub fn pending(&self, options: &ReadOptions) -> Result<Projects> {
        if self.pending.is_empty() {
            return Err(Error::input(
                format!(
                    "there is nothing to estimate: {} has no unfinished rows",
                    self.pending.source
                ),
                "give the new work",
            )
            .remedied_by([Change::choose("new")]));
        }
        self.schema.projects(&self.pending, options, false)
    }
}

/// Each row's group, in the first spelling that it has.
fn group_names(column: &crate::Column, rows: &[usize]) -> Vec<String> {
    let mut spellings = std::collections::HashMap::new();
    rows.iter()
        .map(|&row| {
            (*spellings
                .entry(level_key(column.cell(row)))
                .or_insert(column.cell(row)))
            .to_owned()
        })
        .collect()
}
