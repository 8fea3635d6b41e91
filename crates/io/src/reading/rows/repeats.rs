//! Rows that are one item: in overlapping exports, or in an export with a row for each person.

use effortcast_core::data::State;
use effortcast_core::notice::first_few;
use effortcast_core::{Change, Detailed, Notice};
use foldhash::HashMap;
use itertools::Itertools;

use crate::cells::Kind;
use crate::reading::furniture::filled;
use crate::reading::log::Log;
use crate::reading::roles::Roles;
use crate::reading::sheet::Sheet;
use crate::reading::summed::Summed;

/// A row that another stands in for.
#[derive(Clone, Copy, Debug)]
pub(in crate::reading) struct Repeat {
    pub(in crate::reading) dropped: usize,
    pub(in crate::reading) kept: usize,
}

struct Judge<'a> {
    sheet: &'a Sheet,
    roles: &'a Roles,
    efforts: &'a [f64],
    states: &'a [Option<State>],
    /// Whether the key is an id, and not only a name.
    is_id: bool,
    /// The latest date in each file, which shows when it was exported.
    exported: Vec<f64>,
}

pub(super) fn find(
    sheet: &Sheet,
    roles: &Roles,
    summed: &Summed,
    efforts: &[f64],
    states: &[Option<State>],
    log: &mut Log,
) -> Vec<Repeat> {
    let joined_by = summed
        .key
        .as_ref()
        .and_then(|header| sheet.table.find(header));
    let id = roles.id.or(joined_by);
    let Some(key) = id.or(roles.name.filter(|_| sheet.table.is_stacked())) else {
        return Vec::new();
    };
    let judge = Judge {
        sheet,
        roles,
        efforts,
        states,
        is_id: id.is_some(),
        exported: exported(sheet, roles),
    };
    let mut firsts = HashMap::default();
    let mut groups = HashMap::<usize, Vec<usize>>::default();
    let mut different = Vec::new();
    for row in (0..sheet.len()).filter(|&row| sheet.is_filled(key, row)) {
        match *firsts.entry(sheet.cell(key, row)).or_insert(row) {
            first if first == row => {}
            first if judge.are_one(first, row) => {
                groups.entry(first).or_insert_with(|| vec![first]).push(row)
            }
            first => {
                different.extend((judge.is_id || !judge.share_a_file(first, row)).then_some(row))
            }
        }
    }
    // An id that mostly goes with different efforts is a group's, and equal efforts within it are
    // chance.
    if different.len() > groups.len()
        && different.len() * 4 > sheet.len()
        && !sheet.table.is_stacked()
    {
        log.notices
            .extend(different_notice(sheet, key, &different).filter(|_| roles.name.is_none()));
        return Vec::new();
    }
    different
        .retain(|&row| efforts[row] > 0.0 && judge.share_a_name(firsts[sheet.cell(key, row)], row));
    log.notices.extend(different_notice(sheet, key, &different));
    let repeats = groups.into_values().flat_map(|rows| {
        let kept = judge.latest(&rows);
        rows.into_iter()
            .filter(move |row| *row != kept)
            .map(move |dropped| Repeat { dropped, kept })
    });
    repeats.sorted_by_key(|repeat| repeat.dropped).collect()
}

fn exported(sheet: &Sheet, roles: &Roles) -> Vec<f64> {
    let mut latest = vec![f64::MIN; sheet.table.parts().count()];
    let is_past = |&at: &usize| {
        [roles.began, roles.ended].contains(&Some(at))
            || sheet.names[at].has(crate::words::Word::Updated)
    };
    for at in sheet
        .of_kind(Kind::Date)
        .filter(|_| sheet.table.is_stacked())
        .filter(is_past)
    {
        for (row, day) in sheet.figures(at).iter().enumerate() {
            let part = sheet.table.part_of(row);
            latest[part] = latest[part].max(*day);
        }
    }
    latest
}

impl Judge<'_> {
    fn share_a_file(&self, a: usize, b: usize) -> bool {
        self.sheet.table.part_of(a) == self.sheet.table.part_of(b)
    }

    fn share_a_name(&self, a: usize, b: usize) -> bool {
        self.share_a_file(a, b)
            || self
                .roles
                .name
                .is_none_or(|at| self.sheet.cell(at, a) == self.sheet.cell(at, b))
    }

    fn is_open(&self, row: usize) -> bool {
        matches!(self.states[row], Some(State::InProgress | State::NotBegun))
            || self.efforts[row].is_nan()
    }

    fn are_one(&self, a: usize, b: usize) -> bool {
        let agree_in = |column: Option<usize>| {
            column.map(|at| self.sheet.cell(at, a) == self.sheet.cell(at, b))
        };
        let have_one_effort = self.efforts[a] == self.efforts[b];
        match self.share_a_file(a, b) {
            _ if self.sheet.is_tracker() && self.is_id => true,
            true if self.efforts[a].is_nan() && self.efforts[b].is_nan() => {
                self.is_id && agree_in(self.roles.name) == Some(true)
            }
            true => self.is_id && have_one_effort,
            // Each sheet may number its rows from 1.
            false if !self.share_a_name(a, b) => false,
            false if self.roles.name.is_none() => {
                have_one_effort
                    || agree_in(self.roles.began).unwrap_or(self.is_open(a) != self.is_open(b))
            }
            false => {
                self.is_id
                    || agree_in(self.roles.began) == Some(true)
                    || have_one_effort
                    || self.is_open(a)
                    || self.is_open(b)
            }
        }
    }

    /// The row of the latest export. Failing dates, it is the one that has come furthest.
    fn latest(&self, rows: &[usize]) -> usize {
        let merit = |row: usize| {
            let exported = self.exported[self.sheet.table.part_of(row)];
            let effort = self.efforts[row].max(0.0);
            let details = filled(&self.sheet.table, row).count() as f64
                * f64::from(self.sheet.table.is_stacked());
            [exported, f64::from(!self.is_open(row)), effort, details]
        };
        rows.iter()
            .copied()
            .reduce(|best, row| if merit(row) > merit(best) { row } else { best })
            .unwrap_or_default()
    }
}

fn different_notice(sheet: &Sheet, key: usize, rows: &[usize]) -> Option<Notice> {
    let header = sheet.header(key);
    let keys = first_few(rows.iter().map(|&row| sheet.cell(key, row)).unique());
    let text = format!(
        "\"{header}\" repeats with different efforts ({keys}). Each row counts as separate work; add them up if they are one."
    );
    let notice = Notice::warning("repeated_id", text)
        .about([header])
        .in_rows(rows.iter().map(|&row| sheet.table.lines[row]));
    (!rows.is_empty()).then(|| notice.remedied_by([Change::set("sum_by", header)]))
}
