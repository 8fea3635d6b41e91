//! A table with its cells read as values. A column is parsed when it is first asked for.

use std::ops::Range;
use std::sync::OnceLock;

use effortcast_core::stats::summary::share;
use effortcast_core::{Context, Result};
use itertools::Itertools;

use super::layouts::{Headers, Holds, Layout};
use super::log::{Basis, Found, Log, Topic};
use crate::cells::{
    Calendar, Categories, Conventions, Kind, Parsed, holds_serial_dates, is_missing, is_money,
    kind_of,
};
use crate::words::{Ladder, Name};
use crate::{Column, ReadOptions, Table};
use effortcast_core::notice::plain_header;

/// How many first rows show the shape of a column.
const FIRST_ROWS: usize = 2000;

/// Text with a lower share of different values will be wanted as categories.
const FEW_VALUES: f64 = 0.1;

#[derive(Debug, Default)]
struct Cache {
    parsed: OnceLock<Parsed>,
    /// Only for a column with cells that could be read two ways.
    settled: OnceLock<Result<Vec<f64>>>,
    categories: OnceLock<Categories>,
    distinct_share: OnceLock<f64>,
}

#[derive(Debug)]
pub(super) struct Sheet {
    pub(super) table: Table,
    pub(super) options: ReadOptions,
    pub(super) layout: Option<&'static Layout>,
    pub(super) names: Vec<Name>,
    pub(super) calendar: Calendar,
    kinds: Vec<Kind>,
    caches: Vec<Cache>,
    conventions: OnceLock<Conventions>,
    /// A missing value for each row, which all columns of text share.
    no_values: OnceLock<Vec<f64>>,
}

/// The headers in an option's lists. A header may itself hold a comma.
fn headers_in<'a>(table: &Table, lists: &'a [String]) -> Vec<&'a str> {
    let is_header = |list: &str| {
        table
            .columns
            .iter()
            .any(|column| column.name.eq_ignore_ascii_case(list.trim()))
    };
    let split = |list: &'a String| {
        if is_header(list) {
            vec![list.as_str()]
        } else {
            list.split(',').collect()
        }
    };
    lists
        .iter()
        .flat_map(split)
        .map(str::trim)
        .filter(|header| !header.is_empty())
        .collect()
}

/// Whether it holds sizes such as S, M and L.
fn is_ordered(column: &Column, rows: usize) -> bool {
    Ladder::of(&Categories::new(column, 0..rows.min(FIRST_ROWS)).levels).is_some()
}

/// The kinds that options give to columns. A column that is not there is reported by whatever needs
/// it, since another table may bring it.
fn told_kinds(table: &Table, options: &ReadOptions, layout: Option<&Layout>) -> Vec<Option<Kind>> {
    let told = [
        (&options.categorical[..], Kind::Text),
        (&options.size, Kind::Number),
        (options.team_estimate.as_slice(), Kind::Number),
        (options.spent.as_slice(), Kind::Number),
        (options.date.as_slice(), Kind::Date),
        (options.finish.as_slice(), Kind::Date),
        (options.target.as_slice(), Kind::Number),
    ];
    let mut kinds = vec![None; table.columns.len()];
    for (lists, kind) in told {
        for at in headers_in(table, lists)
            .into_iter()
            .filter_map(|header| table.find(header))
        {
            kinds[at] = Some(kind).filter(|kind| {
                *kind != Kind::Number || !is_ordered(&table.columns[at], table.len())
            });
        }
    }
    // An export's effort is one of numbers even where it is empty, or spoilt.
    let efforts = layout
        .into_iter()
        .flat_map(|layout| layout.effort.iter().chain(layout.rolled_up_effort));
    efforts
        .filter_map(|header| table.find(header))
        .for_each(|at| kinds[at] = Some(Kind::Number));
    kinds
}

impl Sheet {
    pub(super) fn new(table: Table, options: &ReadOptions) -> Result<Self> {
        let calendar = options.calendar()?;
        let layout = Layout::of(&table);
        let names = table
            .columns
            .iter()
            .map(|column| Name::new(&column.name))
            .collect_vec();
        let kind = |(at, told): (usize, Option<Kind>)| {
            let column = &table.columns[at];
            let is_serial = || names[at].is_moment() && holds_serial_dates(column);
            told.unwrap_or_else(|| {
                if is_serial() {
                    Kind::Date
                } else {
                    kind_of(column, calendar)
                }
            })
        };
        Ok(Self {
            kinds: told_kinds(&table, options, layout)
                .into_iter()
                .enumerate()
                .map(kind)
                .collect(),
            caches: table.columns.iter().map(|_| Cache::default()).collect(),
            layout,
            options: options.clone(),
            conventions: OnceLock::new(),
            no_values: OnceLock::new(),
            table,
            names,
            calendar,
        })
    }

    /// Parses every column now, side by side.
    pub(super) fn parse_all(&self, cx: &Context) -> Result<()> {
        let parse = |&at: &usize, _: &Context| {
            self.parsed(at);
            if self.kind(at) == Kind::Text && self.distinct_share(at) < FEW_VALUES {
                self.categories(at);
            }
            Ok(())
        };
        cx.map(&self.columns().collect_vec(), parse).map(drop)
    }

    /// Frees the columns of text but one. They keep their places, and have no cells to ask for.
    pub(super) fn forget_text_but(&mut self, kept: usize) {
        for at in self
            .of_kind(Kind::Text)
            .filter(|at| *at != kept)
            .collect_vec()
        {
            self.table.columns[at] = Column::new(self.header(at));
        }
    }

    pub(super) fn len(&self) -> usize {
        self.table.len()
    }

    pub(super) fn columns(&self) -> Range<usize> {
        0..self.table.columns.len()
    }

    pub(super) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = usize> + Clone {
        self.columns().filter(move |&at| self.kinds[at] == kind)
    }

    pub(super) fn header(&self, at: usize) -> &str {
        &self.table.columns[at].name
    }

    /// A header in quotes.
    pub(super) fn quoted(&self, at: usize) -> String {
        format!("\"{}\"", plain_header(self.header(at)))
    }

    pub(super) fn cell(&self, at: usize, row: usize) -> &str {
        self.table.columns[at].cell(row)
    }

    pub(super) fn is_filled(&self, at: usize, row: usize) -> bool {
        !is_missing(self.cell(at, row))
    }

    pub(super) fn kind(&self, at: usize) -> Kind {
        self.kinds[at]
    }

    pub(super) fn parsed(&self, at: usize) -> &Parsed {
        self.caches[at]
            .parsed
            .get_or_init(|| Parsed::new(&self.table.columns[at], self.kinds[at], self.calendar))
    }

    /// What the file as a whole shows of how it writes numbers and dates.
    pub(super) fn conventions(&self) -> Conventions {
        *self
            .conventions
            .get_or_init(|| Conventions::shown_by(self.columns().map(|at| self.parsed(at))))
    }

    /// A column of numbers or dates that a result depends on. In one of text, all are missing.
    ///
    /// # Errors
    /// If a cell could be read two ways.
    pub(super) fn values(&self, at: usize) -> Result<&[f64]> {
        let parsed = self.parsed(at);
        if parsed.first_readings().is_empty() {
            return Ok(self.no_values.get_or_init(|| vec![f64::NAN; self.len()]));
        }
        if !parsed.is_unclear() {
            return Ok(parsed.first_readings());
        }
        let stated = Conventions {
            decimal: self.options.decimal,
            dates: self.options.dates,
        };
        let settled = self.caches[at]
            .settled
            .get_or_init(|| parsed.values(&self.table, at, stated, || self.conventions()));
        settled.as_deref().map_err(Clone::clone)
    }

    /// [`Self::values`] as evidence only, for which either of two readings will do.
    pub(super) fn figures(&self, at: usize) -> &[f64] {
        self.values(at).unwrap_or(self.parsed(at).first_readings())
    }

    pub(super) fn categories(&self, at: usize) -> &Categories {
        self.caches[at]
            .categories
            .get_or_init(|| Categories::new(&self.table.columns[at], 0..self.len()))
    }

    /// The categories of some of the rows, which are ascending.
    pub(super) fn categories_of(&self, at: usize, rows: &[usize]) -> Categories {
        match self.caches[at].categories.get() {
            Some(all) if rows.len() == self.len() => all.clone(),
            _ => Categories::new(&self.table.columns[at], rows.iter().copied()),
        }
    }

    /// The rows that show a column's shape. They are all of the first file, which a later one may
    /// repeat.
    pub(super) fn first_rows(&self) -> Range<usize> {
        0..self
            .table
            .parts()
            .next()
            .map_or(0, |rows| rows.end.min(FIRST_ROWS))
    }

    /// The filled cells of the first rows.
    pub(super) fn first_cells(&self, at: usize) -> impl Iterator<Item = &str> + Clone {
        self.first_rows()
            .map(move |row| self.cell(at, row))
            .filter(|cell| !is_missing(cell))
    }

    /// The share of the first rows that have a value of their own.
    pub(super) fn distinct_share(&self, at: usize) -> f64 {
        *self.caches[at].distinct_share.get_or_init(|| {
            let distinct: foldhash::HashSet<&str> = self.first_cells(at).collect();
            distinct.len() as f64 / self.first_rows().len() as f64
        })
    }

    /// Whether most rows have a value, and nearly each has another. Totals and headings have none.
    pub(super) fn is_unique(&self, at: usize) -> bool {
        let filled = self.first_cells(at).count() as f64 / self.first_rows().len() as f64;
        filled > 0.7 && self.distinct_share(at) > 0.95 * filled
    }

    pub(super) fn filled_share(&self, at: usize) -> f64 {
        let step = self.len().div_ceil(FIRST_ROWS).max(1);
        share(
            (0..self.len())
                .step_by(step)
                .map(|row| self.is_filled(at, row)),
        )
    }

    /// Whether its cells have a currency.
    pub(super) fn holds_money(&self, at: usize) -> bool {
        self.table.columns[at].numbers().is_none()
            && share(self.first_cells(at).take(20).map(is_money)) > 0.5
    }

    /// Whether it could hold keys: text, or whole numbers.
    pub(super) fn could_identify(&self, at: usize) -> bool {
        let is_whole = |cell: &str| {
            cell.trim_end_matches(".0")
                .bytes()
                .all(|byte| byte.is_ascii_digit())
        };
        self.kind(at) == Kind::Text
            || (self.kind(at) == Kind::Number && self.first_cells(at).take(50).all(is_whole))
    }

    pub(super) fn is_tracker(&self) -> bool {
        self.layout
            .is_some_and(|layout| layout.holds == Holds::Issues)
    }

    /// The columns that have the layout's headers for something.
    pub(super) fn all_known(&self, headers: impl Fn(&Layout) -> Headers) -> Vec<usize> {
        self.layout
            .map(headers)
            .unwrap_or_default()
            .iter()
            .filter_map(|header| self.table.find(header))
            .collect()
    }

    /// The first of [`Self::all_known`].
    pub(super) fn known(&self, headers: impl Fn(&Layout) -> Headers) -> Option<Found> {
        let column = *self.all_known(headers).first()?;
        Some(Found::new(
            column,
            Basis::Layout,
            format!("{} keeps it there", self.layout?.name),
        ))
    }

    /// The column that an option names.
    pub(super) fn told(&self, option: &str, header: &Option<String>) -> Result<Option<Found>> {
        header
            .as_ref()
            .map(|header| self.table.named_by(option, header).map(Found::told))
            .transpose()
    }

    /// Whether an option says that there is no such column.
    pub(super) fn is_none(&self, header: &Option<String>) -> bool {
        header.as_ref().is_some_and(|header| {
            header.eq_ignore_ascii_case("none") && self.table.find(header).is_none()
        })
    }

    /// The columns that an option lists.
    pub(super) fn listed(&self, option: &str, lists: &[String]) -> Result<Vec<usize>> {
        headers_in(&self.table, lists)
            .into_iter()
            .map(|header| self.table.named_by(option, header))
            .collect()
    }

    /// Logs the choice of a column, and gives the column.
    pub(super) fn record(
        &self,
        log: &mut Log,
        topic: Topic,
        found: Option<Found>,
    ) -> Option<usize> {
        let found = found?;
        let decision = log.decide(
            topic,
            self.header(found.column),
            found.basis,
            found.evidence,
        );
        decision.runner_up = found.runner_up.map(|at| self.header(at).into());
        Some(found.column)
    }
}
