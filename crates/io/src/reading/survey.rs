//! One table with its roles and rows decided. A history and a list of new work are both read so.

use std::sync::Arc;

use effortcast_core::data::{Begun, Logged, PointScale, State, WorkItem};
use effortcast_core::notice::{count, plain_header};
use effortcast_core::{Change, Detailed, Notice, Result};
use itertools::Itertools;

use super::combine::Combined;
use super::log::Log;
use super::roles::{Purpose, Roles};
use super::rows::{Rows, Times, ToDo};
use super::sheet::Sheet;
use super::summed::Summed;
use super::units;
use crate::cells::Unit;

#[derive(Debug)]
pub(super) struct Survey {
    pub(super) sheet: Sheet,
    pub(super) summed: Summed,
    pub(super) roles: Roles,
    pub(super) rows: Rows,
    pub(super) log: Log,
    pub(super) file_rows: usize,
    places: Vec<usize>,
}

impl Survey {
    /// New work is read into `unit`, if the history's is known.
    pub(super) fn new(
        combined: Combined,
        purpose: Purpose,
        unit: Option<Unit>,
        mut log: Log,
    ) -> Result<Self> {
        let Combined {
            sheet,
            summed,
            places,
            file_rows,
        } = combined;
        let mut roles = Roles::find(&sheet, &summed, purpose, &mut log)?;
        roles.unit = unit.or(roles.unit);
        let efforts = match roles.effort {
            Some(at) if summed.effort.is_some() => sheet.figures(at).to_vec(),
            Some(at) if roles.in_points => {
                points(sheet.values(at)?, plain_header(sheet.header(at)), &mut log)
            }
            Some(at) => units::times(&sheet, at, roles.unit)?.into_owned(),
            None => vec![f64::NAN; sheet.len()],
        };
        let spent = roles
            .spent
            .map(|at| units::times(&sheet, at, roles.unit).map(Vec::from))
            .transpose()?;
        if let Some(at) = roles
            .effort
            .filter(|&at| purpose == Purpose::History && sheet.filled_share(at) > 0.0)
        {
            let source = sheet.layout.filter(|_| sheet.is_tracker()).map(|layout| {
                let text = format!(
                    "Read {} as an export from {}, with {} as the effort.",
                    sheet.table.source,
                    layout.name,
                    sheet.quoted(at)
                );
                Notice::note("source", text)
            });
            log.notices.extend(
                source
                    .into_iter()
                    .chain(unit_notice(&sheet, at, roles.unit)),
            );
        }
        let rows = Rows::sort(
            &sheet,
            &roles,
            &summed,
            Times { efforts, spent },
            purpose,
            &mut log,
        )?;
        Ok(Self {
            sheet,
            summed,
            roles,
            rows,
            log,
            file_rows,
            places,
        })
    }

    /// The column of a history's effort.
    pub(super) fn effort(&self) -> usize {
        self.roles.effort.expect("a history has an effort")
    }

    /// A row as an item, without its dates.
    pub(super) fn item(&self, row: usize, state: State) -> WorkItem {
        let id = |row: usize| {
            Some(self.sheet.cell(self.roles.id?, row).to_owned()).filter(|id| !id.is_empty())
        };
        let parent = self
            .roles
            .parents
            .as_ref()
            .and_then(|parents| parents.of_row[row]);
        WorkItem {
            id: id(row),
            parent: parent.map(|parent| {
                id(parent).unwrap_or_else(|| self.roles.row_name(&self.sheet, parent))
            }),
            line: Some(self.sheet.table.lines[row]),
            ..WorkItem::named(
                self.roles.row_name(&self.sheet, row),
                self.places[row],
                state,
            )
        }
    }

    pub(super) fn item_to_do(&self, to_do: &ToDo) -> WorkItem {
        let begun = to_do.spent.map(|spent| Begun {
            spent,
            idle_days: self.idle_days(to_do.row),
        });
        WorkItem {
            begun,
            ..self.item(to_do.row, to_do.state)
        }
    }

    fn idle_days(&self, row: usize) -> Option<f64> {
        let log = self.summed.time_log.as_ref()?;
        let last = log
            .of(self.rows.parts.with(row))
            .map(|entry| entry.day)
            .max()?;
        Some((log.until - f64::from(last)).max(0.0))
    }

    /// A finished item's entries. They show how long it waited only beside a finish date of its
    /// own.
    pub(super) fn logged(&self, row: usize) -> Arc<[Logged]> {
        let is_own = |at: usize| self.summed.last_entry.as_deref() != Some(self.sheet.header(at));
        match self
            .summed
            .time_log
            .as_ref()
            .filter(|_| self.roles.ended.is_some_and(is_own))
        {
            Some(log) => log
                .of(self.rows.parts.with(row))
                .sorted_by_key(|entry| entry.day)
                .collect(),
            None => Arc::default(),
        }
    }
}

/// An item of no points is as small as any, and says as much of the team's habits.
fn points(values: &[f64], header: &str, log: &mut Log) -> Vec<f64> {
    let positive = values
        .iter()
        .copied()
        .filter(|value| *value > 0.0)
        .collect_vec();
    let least = PointScale::of(&positive).map_or(0.0, |scale| scale.values()[0]);
    let zeros = values.iter().filter(|value| **value == 0.0).count();
    if zeros > 0 {
        let text = format!(
            "\"{header}\" is 0 in {}. That counts as {least}, the least that is suggested.",
            count(zeros, "row")
        );
        log.notices
            .push(Notice::note("zero_points", text).about([header]));
    }
    values
        .iter()
        .map(|&value| if value == 0.0 { least } else { value })
        .collect()
}

/// Says so where the efforts are not the file's numbers as they stand.
fn unit_notice(sheet: &Sheet, at: usize, unit: Option<Unit>) -> Option<Notice> {
    let header = sheet.header(at);
    let unit = unit?;
    let Some(largest) = sheet.parsed(at).largest_unit else {
        let written = units::written(sheet, at)
            .filter(|written| *written != unit && sheet.layout.is_none())?;
        let text = format!(
            "\"{header}\" holds whole minutes as {}, and was read as hours. If not, put its unit in its header.",
            written.name()
        );
        return Some(Notice::warning("unit", text).about([header]));
    };
    if largest.max(unit) < Unit::Days || (largest == unit && unit != Unit::Hours) {
        return None;
    }
    let text = format!(
        "\"{header}\" is written as durations, and was read as {} at {} hours a day and {} days a week.",
        unit.name(),
        sheet.calendar.hours_per_day,
        sheet.calendar.days_per_week
    );
    Some(
        match sheet.options.hours_per_day {
            Some(_) => Notice::note("durations", text),
            None => Notice::warning("durations", text + " Say so if yours differ.")
                .remedied_by(["hours_per_day", "days_per_week"].map(Change::choose)),
        }
        .about([header]),
    )
}
