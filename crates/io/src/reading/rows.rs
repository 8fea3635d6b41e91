//! Which rows are finished projects.

use std::collections::BTreeMap;

use effortcast_core::notice::{count, first_few};
use effortcast_core::{Notice, Result};
use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;

use super::sheet::Sheet;
use crate::Table;
use crate::cells::{self, Categories, Kind, Unit};
use crate::vocabulary::{Name, State};
use effortcast_core::{Change, Detailed};

const TOTAL_WORDS: &str = "total totals subtotal sum summe gesamt gesamtergebnis zwischensumme somme totale totaal итого 合計";
const STATISTICS: [&str; 9] = [
    "average",
    "avg",
    "mean",
    "median",
    "min",
    "max",
    "count",
    "mittelwert",
    "moyenne",
];

/// Why a row is not a finished project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Why {
    Heading,
    Total,
    Cancelled,
    Unfinished,
    NoEffort,
    NotPositive,
    Repeat,
    SubTask,
}

/// The rows that were left out, by reason and name.
#[derive(Default)]
pub(super) struct LeftOut(pub(super) BTreeMap<Why, Vec<String>>);

impl Why {
    /// Goes on from "3 rows".
    pub(super) fn describe(self, target: &str) -> String {
        match self {
            Self::Heading => "with only a heading or a note".into(),
            Self::Total => "of totals".into(),
            Self::Cancelled => "of cancelled work".into(),
            Self::Unfinished => "of unfinished work".into(),
            Self::NoEffort => format!("with no \"{target}\""),
            Self::NotPositive => format!("whose \"{target}\" is zero or less"),
            Self::Repeat => "with the id of another row".into(),
            Self::SubTask => "of sub-tasks, whose time is in their parents'".into(),
        }
    }
}

impl LeftOut {
    fn add(&mut self, why: Why, name: String) {
        self.0.entry(why).or_default().push(name);
    }

    pub(super) fn notices(&self, target: &str) -> impl Iterator<Item = Notice> {
        self.0.iter().map(move |(why, names)| {
            let text = format!(
                "Left out {} {}: {}.",
                count(names.len(), "row"),
                why.describe(target),
                first_few(names)
            );
            match why {
                Why::NotPositive => Notice::warning("rows_left_out", text),
                Why::Cancelled | Why::Unfinished => {
                    Notice::note("rows_left_out", text + " You can keep them.")
                        .remedied_by([Change::turn_on("keep_unfinished")])
                }
                _ => Notice::note("rows_left_out", text),
            }
        })
    }
}

fn filled(table: &Table, row: usize) -> impl Iterator<Item = (usize, &str)> {
    table
        .columns
        .iter()
        .map(move |column| column.cell(row))
        .enumerate()
        .filter(|(_, cell)| !cell.is_empty())
}

/// The rows that are not a repeated header, a lone note, or labelled as nothing but a total or a
/// statistic.
///
/// With `lone_notes`, a row whose one cell is text in a table of several columns is a note.
pub(super) fn body(table: &Table, lone_notes: bool, left_out: &mut LeftOut) -> Vec<usize> {
    let why = |row: usize| {
        let Some((at, label)) = filled(table, row).next() else {
            return Some((Why::Heading, "an empty row"));
        };
        if label.as_bytes()[0].is_ascii_digit() {
            return None;
        }
        let (column, word) = (
            &table.columns[at],
            label.trim_end_matches([':', '.', ' ']).to_lowercase(),
        );
        let word = ["grand ", "sub ", "sub-", "overall "]
            .iter()
            .find_map(|start| word.strip_prefix(start))
            .unwrap_or(&word);
        // "Average" can be a complexity, so it counts only near the end and only once.
        let is_statistic = || {
            row + STATISTICS.len() >= table.len()
                && STATISTICS.contains(&word)
                && (0..table.len())
                    .filter(|&other| column.cell(other).eq_ignore_ascii_case(label))
                    .count()
                    == 1
                && filled(table, row).count() < table.columns.len()
        };
        let is_header = || {
            filled(table, row)
                .filter(|(at, cell)| table.columns[*at].name.eq_ignore_ascii_case(cell))
                .count()
                >= 2
        };
        let is_note = || {
            lone_notes
                && table.columns.len() > 1
                && filled(table, row).nth(1).is_none()
                && !cells::is_figure(label)
                && !label.starts_with(['<', '>', '~'])
                && label.contains(' ')
        };
        if TOTAL_WORDS.split(' ').contains(&word) || is_statistic() {
            return Some((Why::Total, label));
        }
        ((column.name.eq_ignore_ascii_case(label) && is_header()) || is_note())
            .then_some((Why::Heading, label))
    };
    (0..table.len())
        .filter(|&row| {
            why(row)
                .map(|(why, label)| {
                    left_out.add(why, format!("{label} (row {})", table.lines[row]))
                })
                .is_none()
        })
        .collect()
}

/// Rows whose effort is the sum of the rows above or of all others, and whose label is absent or
/// has a word for total.
fn totals(sheet: &Sheet, efforts: &[f64]) -> Vec<usize> {
    let texts = (0..sheet.parsed.len())
        .filter(|&at| sheet.parsed[at].kind == Kind::Text)
        .collect_vec();
    let everything: f64 = efforts.iter().filter(|effort| !effort.is_nan()).sum();
    // (sum, rows) since the last total, and since the top.
    let (mut block, mut above, mut found) = ((0.0, 0), (0.0, 0), Vec::new());
    for (row, &effort) in efforts
        .iter()
        .enumerate()
        .filter(|(_, effort)| !effort.is_nan())
    {
        let sums = [block, above, (everything - effort, efforts.len() - 1)];
        let equals = |least: usize| {
            sums.iter()
                .any(|(sum, rows)| *rows >= least && (sum - effort).abs() <= 1e-3 * effort.abs())
        };
        let mut labels = texts
            .iter()
            .map(|&at| sheet.table.columns[at].cell(row))
            .filter(|cell| !cell.is_empty());
        let at_an_end = row == 0 || row + 1 == efforts.len();
        if equals(2)
            && labels
                .next()
                .map_or(equals(4) && (at_an_end || !texts.is_empty()), |label| {
                    Name::new(label).has(TOTAL_WORDS)
                        || (at_an_end && equals(4) && labels.count() + 2 <= texts.len())
                })
        {
            found.push(row);
            block = (0.0, 0);
        } else {
            [&mut block, &mut above]
                .into_iter()
                .for_each(|(sum, rows)| (*sum, *rows) = (*sum + effort, *rows + 1));
        }
    }
    found
}

/// What each row's status columns say, the worst counting, and which columns those are.
fn states(sheet: &Sheet) -> (Vec<Option<State>>, Vec<usize>) {
    let all = (0..sheet.table.len()).collect_vec();
    let (mut states, mut columns) = (vec![None; all.len()], Vec::new());
    for at in (0..sheet.names.len())
        .filter(|&at| sheet.names[at].is_status() && sheet.parsed[at].kind == Kind::Text)
    {
        let categories = Categories::new(&sheet.table.columns[at], &all);
        // A column called "finished" or "cancelled" answers yes or no.
        let answer = |level: &Name| match (
            sheet.names[at].state()?,
            level.has("yes y true"),
            level.has("no n false"),
        ) {
            (asked, true, _) => Some(asked),
            (State::Done, _, true) => Some(State::Open),
            (_, _, no) => no.then_some(State::Done),
        };
        let by_level = categories
            .levels
            .iter()
            .map(|level| Name::new(level))
            .map(|level| answer(&level).or(level.state()))
            .collect_vec();
        // Without any word for done, "state" may be a place and "active" may be all there is.
        if by_level.contains(&Some(State::Done))
            || sheet.source.is_some()
            || (by_level.contains(&None)
                && sheet.names[at].has("status")
                && by_level.iter().any(Option::is_some))
        {
            for (state, level) in states
                .iter_mut()
                .zip(&categories.values)
                .filter(|(_, level)| !level.is_nan())
            {
                *state = (*state).max(by_level[*level as usize]);
            }
            columns.push(at);
        }
    }
    // A tracker's own statuses can be anything, but what has no finish date is not finished.
    if let Some(finish) = sheet
        .known(|source| source.finish)
        .filter(|&at| sheet.parsed[at].kind == Kind::Date)
    {
        let open = states
            .iter_mut()
            .enumerate()
            .filter(|(row, _)| cells::is_missing(sheet.table.columns[finish].cell(*row)));
        open.for_each(|(_, state)| *state = state.or(Some(State::Open)));
    }
    (states, columns)
}

/// The rows of a table, sorted out.
#[derive(Default)]
pub(super) struct Rows {
    /// The finished projects.
    pub(super) kept: Vec<usize>,
    pub(super) efforts: Vec<f64>,
    /// Work that is still to be done.
    pub(super) pending: Vec<usize>,
    /// The columns that hold a status.
    pub(super) statuses: Vec<usize>,
    /// Pairs of rows with one id.
    pub(super) repeats: Vec<(usize, usize)>,
    pub(super) notices: Vec<Notice>,
}

impl Rows {
    /// Every row, whatever it holds.
    pub(super) fn all(sheet: &Sheet) -> Result<Self> {
        let kept = (0..sheet.table.len()).collect_vec();
        let efforts = sheet.values(sheet.target, &sheet.format(sheet.target, true), &kept)?;
        Ok(Self {
            kept,
            efforts,
            ..Self::default()
        })
    }

    pub(super) fn new(
        sheet: &Sheet,
        id: Option<usize>,
        name: &dyn Fn(usize) -> String,
        left_out: &mut LeftOut,
    ) -> Result<Self> {
        let (table, target) = (sheet.table, sheet.target);
        let efforts = Self::all(sheet)?.efforts;
        let (totals, (states, statuses)) = (totals(sheet, &efforts), states(sheet));
        let kind = sheet.table.find("Issue Type");
        let is_sub_task = |row: usize| {
            sheet
                .known(|source| source.parent)
                .is_some_and(|at| !table.columns[at].cell(row).is_empty())
                || kind.is_some_and(|at| Name::new(table.columns[at].cell(row)).has("sub subtask"))
        };
        let rolled_up = sheet.is_rolled_up();
        let mut rows = Self {
            statuses,
            ..Self::default()
        };
        for (row, &effort) in efforts.iter().enumerate() {
            let state = states[row].filter(|_| !sheet.options.keep_unfinished || effort.is_nan());
            let why = match state {
                _ if totals.binary_search(&row).is_ok() => Why::Total,
                _ if rolled_up && is_sub_task(row) => Why::SubTask,
                Some(State::Cancelled) => Why::Cancelled,
                Some(State::Open) => Why::Unfinished,
                _ if sheet.parsed[target].faulty.binary_search(&row).is_ok() => {
                    return Err(table.fault(
                        row,
                        target,
                        "is not a number",
                        "correct the cell, or leave it empty to skip this project",
                    ));
                }
                // Trackers write 0 where no time was logged.
                _ if effort.is_nan() || (effort == 0.0 && sheet.source.is_some()) => Why::NoEffort,
                _ if effort <= 0.0 => Why::NotPositive,
                _ => {
                    rows.kept.push(row);
                    continue;
                }
            };
            let is_pending = why == Why::Unfinished || (why == Why::NoEffort && state.is_none());
            rows.pending
                .extend((is_pending && filled(table, row).nth(1).is_some()).then_some(row));
            left_out.add(why, name(row));
        }
        if let Some(id) = id {
            rows.drop_repeats(sheet, id, &efforts, name, left_out);
        }
        rows.efforts = effortcast_core::data::pick(&efforts, &rows.kept);
        rows.notices.extend(duration_notice(sheet));
        Ok(rows)
    }

    /// Rows of one id are one item if they agree on its effort. In overlapping tracker exports the
    /// larger is the newer.
    fn drop_repeats(
        &mut self,
        sheet: &Sheet,
        id: usize,
        efforts: &[f64],
        name: &dyn Fn(usize) -> String,
        left_out: &mut LeftOut,
    ) {
        let (column, mut firsts) = (&sheet.table.columns[id], HashMap::new());
        let identified = self
            .kept
            .iter()
            .filter(|&&row| !cells::is_missing(column.cell(row)));
        let repeats = identified
            .map(|&row| (*firsts.entry(column.cell(row)).or_insert(row), row))
            .filter(|(first, row)| first != row)
            .collect_vec();
        let (same, different): (Vec<_>, Vec<_>) = repeats
            .into_iter()
            .partition(|&(first, row)| efforts[first] == efforts[row] || sheet.source.is_some());
        // An id that mostly goes with different efforts is a group's, and equal efforts within it
        // are chance.
        if different.len() > same.len() && different.len() * 4 > self.kept.len() {
            return;
        }
        let mut dropped = vec![false; efforts.len()];
        let mut best = HashMap::new();
        for &(first, row) in &same {
            let kept = best.entry(first).or_insert(first);
            let loser = if efforts[row] > efforts[*kept] {
                std::mem::replace(kept, row)
            } else {
                row
            };
            dropped[loser] = true;
            left_out.add(Why::Repeat, name(loser));
        }
        self.kept.retain(|&row| !dropped[row]);
        self.repeats = same;
        if !different.is_empty() {
            let ids = first_few(different.iter().map(|&(_, row)| column.cell(row)).unique());
            let text = format!(
                "\"{}\" repeats with different efforts ({ids}). Each row counts as separate work; add them up if they are one.",
                column.name
            );
            self.notices.push(Notice::warning("repeated_id", text));
        }
    }
}

fn duration_notice(sheet: &Sheet) -> Option<Notice> {
    let (largest, unit) = (sheet.parsed[sheet.target].largest_unit?, sheet.unit?);
    (largest.max(unit) >= Unit::Days && (largest != unit || unit == Unit::Hours)).then(|| {
        let (name, calendar) = (sheet.header(sheet.target), sheet.calendar);
        let text = format!(
            "\"{name}\" is written as durations, and was read as {} at {} hours a day and {} days a week.",
            unit.name(),
            calendar.hours_per_day,
            calendar.days_per_week
        );
        match sheet.options.hours_per_day {
            Some(_) => Notice::note("durations", text),
            None => Notice::warning("durations", text + " Say so if yours differ.").remedied_by([Change::choose("hours_per_day"), Change::choose("days_per_week")]),
        }
    })
}
