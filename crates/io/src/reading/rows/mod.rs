//! What each row is: finished work to learn from, work to do, or neither.

mod families;
mod headings;
mod progress;
mod repeats;
mod states;
mod statuses;

use effortcast_core::Result;
use effortcast_core::data::State;
pub(super) use families::Parts;
use families::{Families, Place};
pub(super) use repeats::Repeat;
pub(super) use statuses::by_word as state_by_word;

use super::furniture::filled;
use super::log::{Log, Why};
use super::roles::{Purpose, Roles};
use super::sheet::Sheet;
use super::summed::Summed;
use super::totals;

/// The rows of a table, sorted out.
#[derive(Debug, Default)]
pub(super) struct Rows {
    /// Finished work with an effort.
    pub(super) finished: Vec<usize>,
    pub(super) to_do: Vec<ToDo>,
    /// Every row's effort, with that of its sub-tasks.
    pub(super) efforts: Vec<f64>,
    /// The columns that say how far work has come.
    pub(super) statuses: Vec<usize>,
    pub(super) repeats: Vec<Repeat>,
    pub(super) parts: Parts,
}

/// A row of work that is still to be done.
#[derive(Clone, Copy, Debug)]
pub(super) struct ToDo {
    pub(super) row: usize,
    pub(super) state: State,
    pub(super) spent: Option<f64>,
}

impl ToDo {
    pub(super) fn not_begun(row: usize) -> Self {
        Self {
            row,
            state: State::NotBegun,
            spent: None,
        }
    }
}

/// Each row's figures, in the unit of the efforts.
pub(super) struct Times {
    pub(super) efforts: Vec<f64>,
    /// From a column of its own.
    pub(super) spent: Option<Vec<f64>>,
}

/// The evidence on every row.
struct Evidence<'a> {
    sheet: &'a Sheet,
    roles: &'a Roles,
    times: Times,
    /// What the statuses, dates and progress say, where they say anything.
    states: Vec<Option<State>>,
    /// Why a row is no item of its own.
    absent: Vec<Option<Why>>,
    /// The rows whose effort was not yet known on the day of the question.
    later: Vec<usize>,
}

enum Fate {
    Learn,
    Quote(ToDo),
    Leave(Why),
}

impl Rows {
    pub(super) fn sort(
        sheet: &Sheet,
        roles: &Roles,
        summed: &Summed,
        mut times: Times,
        purpose: Purpose,
        log: &mut Log,
    ) -> Result<Self> {
        let mut absent = vec![None; sheet.len()];
        totals::find(sheet, roles.effort)?
            .into_iter()
            .for_each(|row| absent[row] = Some(Why::Total));
        let found = states::find(
            &states::Input {
                sheet,
                roles,
                summed,
                efforts: &times.efforts,
                absent: &absent,
                purpose,
            },
            log,
        )?;
        let mut states = found.of_row;
        let repeats = repeats::find(sheet, roles, summed, &times.efforts, &states, log);
        repeats
            .iter()
            .for_each(|repeat| absent[repeat.dropped] = Some(Why::Repeat));

        let families = Families::new(
            sheet,
            roles,
            &absent,
            &repeats,
            &times.efforts,
            &states,
            log,
        );
        families.add_up(&mut times.efforts);
        times
            .spent
            .iter_mut()
            .for_each(|spent| families.add_up(spent));
        families.reopen(&mut states);
        for (row, place) in families.places() {
            absent[row] = Some(if place == Place::Container {
                Why::Container
            } else {
                Why::SubTask
            });
        }

        let evidence = Evidence {
            sheet,
            roles,
            times,
            states,
            absent,
            later: found.later,
        };
        let mut rows = Self {
            statuses: found.columns,
            repeats,
            parts: families.parts,
            ..Self::default()
        };
        let fates = match purpose {
            Purpose::History => (0..sheet.len())
                .map(|row| evidence.in_history(row))
                .collect::<Result<_>>()?,
            Purpose::NewWork => evidence.in_new_work(log),
        };
        for (row, fate) in fates.into_iter().enumerate() {
            let why = match fate {
                Fate::Learn => {
                    rows.finished.push(row);
                    continue;
                }
                Fate::Quote(to_do) => {
                    rows.to_do.push(to_do);
                    let why = if evidence.states[row].is_some() {
                        Why::Unfinished
                    } else {
                        Why::NoEffort
                    };
                    if purpose == Purpose::NewWork {
                        continue;
                    } else {
                        why
                    }
                }
                Fate::Leave(why) => why,
            };
            log.leave_out(why, roles.row_name(sheet, row), sheet.table.lines[row]);
        }
        rows.efforts = evidence.times.efforts;
        Ok(rows)
    }
}

impl Evidence<'_> {
    fn in_history(&self, row: usize) -> Result<Fate> {
        let sheet = self.sheet;
        let effort = self.times.efforts[row];
        let state = self.states[row].filter(|_| !sheet.options.keep_unfinished || effort.is_nan());
        let faulty = self
            .roles
            .effort
            .filter(|&at| sheet.parsed(at).faulty.binary_search(&row).is_ok());
        // Trackers write 0 where no time was logged.
        let has_none = effort.is_nan() || (effort == 0.0 && sheet.is_tracker());
        Ok(match (self.absent[row], state, faulty) {
            (Some(why), ..) => Fate::Leave(why),
            (_, Some(State::Dropped), _) => Fate::Leave(Why::Dropped),
            (_, Some(State::InProgress | State::NotBegun), _) => self.to_do(row),
            (.., Some(at)) => {
                let help = "correct the cell, or leave it empty to skip this project";
                return Err(sheet.table.fault(row, at, "is not a number", help));
            }
            (_, None, _) if has_none => self.to_do(row),
            _ if has_none => Fate::Leave(Why::NoEffort),
            _ if effort <= 0.0 => Fate::Leave(Why::NotPositive),
            _ => Fate::Learn,
        })
    }

    /// A list of nothing but finished work is quoted all the same, as a trial of the model.
    fn in_new_work(&self, log: &mut Log) -> Vec<Fate> {
        let has_ended =
            |row: usize| matches!(self.states[row], Some(State::Finished | State::Dropped));
        let is_trial = (0..self.sheet.len())
            .filter(|&row| self.absent[row].is_none())
            .all(has_ended);
        if is_trial && self.sheet.len() > 0 {
            let text = format!(
                "All the work in {} has ended. It is estimated as if it were new.",
                self.sheet.table.title()
            );
            log.notices
                .push(effortcast_core::Notice::warning("all_finished", text));
        }
        let headings = headings::find(self.sheet, self.roles);
        let fate = |row: usize| match (self.absent[row], self.states[row]) {
            (Some(why), _) => Fate::Leave(why),
            _ if headings.binary_search(&row).is_ok() => Fate::Leave(Why::OnlyName),
            (_, Some(State::Finished)) if !is_trial => Fate::Leave(Why::Finished),
            (_, Some(State::Dropped)) if !is_trial => Fate::Leave(Why::Dropped),
            _ => Fate::Quote(self.item(row)),
        };
        (0..self.sheet.len()).map(fate).collect()
    }

    fn to_do(&self, row: usize) -> Fate {
        match filled(&self.sheet.table, row).nth(1) {
            Some(_) => Fate::Quote(self.item(row)),
            None => Fate::Leave(Why::NoEffort),
        }
    }

    fn item(&self, row: usize) -> ToDo {
        let is_open = matches!(self.states[row], Some(State::InProgress | State::NotBegun));
        let is_known = self.later.binary_search(&row).is_err();
        let own = self
            .times
            .spent
            .as_ref()
            .map(|spent| spent[row])
            .filter(|spent| *spent > 0.0);
        let spent = own
            .or((is_open && is_known).then_some(self.times.efforts[row]))
            .filter(|spent| *spent > 0.0);
        let has_begun = spent.is_some() || self.states[row] == Some(State::InProgress);
        ToDo {
            row,
            state: if has_begun {
                State::InProgress
            } else {
                State::NotBegun
            },
            spent,
        }
    }
}
