//! What each row is: finished work to learn from, work to do, or neither.

mod facts;
mod families;
mod gauge;
mod headings;
mod progress;
mod repeats;
mod shortfall;
mod states;
mod statuses;

use effortcast_core::Result;
use effortcast_core::data::State;
use families::Families;
pub(super) use families::Parts;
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
    /// Work that was cancelled, and work that was finished with no effort.
    pub(super) dropped: Vec<usize>,
    pub(super) unrecorded: Vec<usize>,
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
    summed: &'a Summed,
    times: Times,
    /// What the statuses, dates and progress say, where they say anything.
    states: Vec<Option<State>>,
    /// Why a row is no item of its own.
    absent: Vec<Option<Why>>,
    /// The rows whose effort was not yet known on the day of the question.
    later: Vec<usize>,
    /// Whether any row has an effort.
    has_efforts: bool,
    /// The day that the user gives as today.
    today: Option<f64>,
}

enum Fate {
    Learn,
    Quote(ToDo),
    Leave(Why),
    /// It was created after the day of the question.
    Unborn,
}

impl Rows {
    pub(super) fn sort(
        sheet: &Sheet,
        roles: &Roles,
        summed: &Summed,
        times: Times,
        purpose: Purpose,
        log: &mut Log,
    ) -> Result<Self> {
        let mut evidence = Evidence {
            sheet,
            roles,
            summed,
            has_efforts: times.efforts.iter().any(|effort| !effort.is_nan()),
            times,
            today: sheet.options.given_today()?,
            states: Vec::new(),
            absent: vec![None; sheet.len()],
            later: Vec::new(),
        };
        totals::find(sheet, roles.effort)?
            .into_iter()
            .for_each(|row| evidence.absent[row] = Some(Why::Total));
        let statuses = evidence.find_states(purpose, log)?;
        let repeats = repeats::find(
            sheet,
            roles,
            summed,
            &evidence.times.efforts,
            &evidence.states,
            log,
        );
        repeats
            .iter()
            .for_each(|repeat| evidence.absent[repeat.dropped] = Some(Why::Repeat));
        let parts = evidence.fold_families(&repeats, log);

        let mut rows = Self {
            statuses,
            repeats,
            parts,
            ..Self::default()
        };
        let fates = match purpose {
            Purpose::History => (0..sheet.len())
                .map(|row| evidence.in_history(row))
                .collect::<Result<_>>()?,
            Purpose::NewWork => evidence.in_new_work(log),
            Purpose::Pace => evidence.for_pace(),
        };
        for (row, fate) in fates.into_iter().enumerate() {
            if let Some(why) = evidence.why_left_out(row, &fate, purpose) {
                log.leave_out(why, roles.row_name(sheet, row), sheet.table.lines[row]);
            }
            match fate {
                Fate::Learn => rows.finished.push(row),
                Fate::Quote(to_do) => rows.to_do.push(to_do),
                Fate::Leave(Why::Dropped) => rows.dropped.push(row),
                Fate::Leave(Why::NoEffort | Why::NotPositive)
                    if evidence.states[row] == Some(State::Finished) =>
                {
                    rows.unrecorded.push(row)
                }
                Fate::Leave(_) | Fate::Unborn => {}
            }
        }
        Ok(Self {
            efforts: evidence.times.efforts,
            ..rows
        })
    }
}

impl Evidence<'_> {
    /// Gives the columns that say how far work has come.
    fn find_states(&mut self, purpose: Purpose, log: &mut Log) -> Result<Vec<usize>> {
        let Self {
            sheet,
            roles,
            summed,
            ..
        } = *self;
        let found = states::find(
            &states::Input {
                sheet,
                roles,
                summed,
                efforts: &self.times.efforts,
                absent: &self.absent,
                purpose,
            },
            log,
        )?;
        self.states = found.of_row;
        self.later = found.later;
        Ok(found.columns)
    }

    fn fold_families(&mut self, repeats: &[Repeat], log: &mut Log) -> Parts {
        let families = Families::new(
            self.sheet,
            self.roles,
            &self.absent,
            repeats,
            &self.times.efforts,
            &self.states,
            log,
        );
        families.add_up(&mut self.times.efforts);
        self.times
            .spent
            .iter_mut()
            .for_each(|spent| families.add_up(spent));
        families.reopen(&mut self.states);
        families
            .members()
            .for_each(|(row, why)| self.absent[row] = Some(why));
        families.parts
    }

    /// A history's work to do is left out of what it teaches.
    fn why_left_out(&self, row: usize, fate: &Fate, purpose: Purpose) -> Option<Why> {
        match fate {
            Fate::Leave(why) => Some(*why),
            Fate::Quote(_) if purpose == Purpose::History && self.has_efforts => {
                Some(self.states[row].map_or(Why::NoEffort, |_| Why::Unfinished))
            }
            _ => None,
        }
    }

    fn in_history(&self, row: usize) -> Result<Fate> {
        let sheet = self.sheet;
        let effort = self.times.efforts[row];
        let is_sized = self.roles.in_points && self.states[row] != Some(State::Dropped);
        let state = self.states[row]
            .filter(|_| !(sheet.options.keep_unfinished || is_sized) || effort.is_nan());
        let faulty = self
            .roles
            .effort
            .filter(|&at| sheet.parsed(at).faulty.binary_search(&row).is_ok());
        // Trackers write 0 where no time was logged.
        let has_none = effort.is_nan() || (effort == 0.0 && sheet.is_tracker());
        Ok(match (self.absent[row], state, faulty) {
            _ if self.is_after_today(self.roles.created, row) => Fate::Unborn,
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

    fn is_after_today(&self, column: Option<usize>, row: usize) -> bool {
        column
            .zip(self.today)
            .is_some_and(|(at, today)| self.sheet.figures(at)[row].floor() > today)
    }

    /// Finished work counts whatever it took.
    fn for_pace(&self) -> Vec<Fate> {
        // A start that is still to come, with no end, is a plan.
        let ran_later = |row: usize| {
            self.is_after_today(self.roles.began, row) && self.later.binary_search(&row).is_ok()
        };
        let is_unborn = |row: usize| self.is_after_today(self.roles.created, row) || ran_later(row);
        let is_dated = |row: usize| {
            self.roles.ended.is_none()
                && self
                    .roles
                    .began
                    .is_some_and(|at| self.sheet.is_filled(at, row))
        };
        let fate = |row: usize| match (self.absent[row], self.states[row]) {
            _ if is_unborn(row) => Fate::Unborn,
            (Some(why), _) => Fate::Leave(why),
            (_, Some(State::Finished)) => Fate::Learn,
            (_, None) if is_dated(row) => Fate::Learn,
            (_, Some(State::Dropped)) => Fate::Leave(Why::Dropped),
            _ => Fate::Quote(self.item(row)),
        };
        (0..self.sheet.len()).map(fate).collect()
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
        let is_estimated = self
            .roles
            .estimate_column()
            .is_some_and(|at| self.sheet.is_filled(at, row));
        // Where the table has nothing else, or points are to be given, a title is all that an item
        // has.
        let needs_no_more = is_estimated || self.roles.in_points || self.sheet.columns().len() == 2;
        match needs_no_more || filled(&self.sheet.table, row).nth(1).is_some() {
            true => Fate::Quote(self.item(row)),
            false if self.has_efforts => Fate::Leave(Why::NoEffort),
            false => Fate::Leave(Why::OnlyName),
        }
    }

    fn item(&self, row: usize) -> ToDo {
        let is_open = matches!(self.states[row], Some(State::InProgress | State::NotBegun));
        // A time log is added up only as far as today.
        let is_known = self.summed.time_log.is_some() || self.later.binary_search(&row).is_err();
        let own = self
            .times
            .spent
            .as_ref()
            .map(|spent| spent[row])
            .filter(|spent| *spent > 0.0);
        let spent = own.or((is_open && is_known).then_some(self.times.efforts[row]));
        let spent = spent.filter(|spent| *spent > 0.0 && !self.roles.in_points);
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
