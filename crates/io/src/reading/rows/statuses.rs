//! Which columns are statuses, and what each status means.
//!
//! Teams name their statuses freely, so a status means what the finish dates of its rows show.
//! Without dates, it means what its word says and what its rows have taken.

use effortcast_core::data::State;
use effortcast_core::notice::first_few;
use effortcast_core::{Change, Detailed, Error, Notice, Result};
use itertools::Itertools;

use super::facts::{Facts, Level, Status};
use super::progress::Progress;
use crate::cells::{Kind, level_key};
use crate::reading::log::{Basis, Found};
use crate::words::{Name, Word};

/// A status tells dated rows from undated ones if it does for this share of each.
const SEPARATES: f64 = 0.85;

/// Fewer undated rows than this can share a category by chance.
const LEAST_UNDATED: usize = 3;

/// A resolution that this share of resolved work has is the team's own word for done.
const USUAL_RESOLUTION: f64 = 0.25;

/// What a status says by its words.
pub(in crate::reading) fn by_word(name: &Name) -> Option<State> {
    Some(match name {
        _ if name.has(Word::Dropped) => State::Dropped,
        _ if name.has(Word::Not) => State::NotBegun,
        _ if name.has_any(&[Word::Done, Word::MaybeDone]) => State::Finished,
        _ if name.has(Word::UnderWay) => State::InProgress,
        _ if name.has(Word::NotBegun) => State::NotBegun,
        _ => return None,
    })
}

impl Facts<'_> {
    /// Every column that says how far work has come.
    pub(super) fn statuses(&self) -> Result<Vec<Status>> {
        let sheet = self.sheet;
        if sheet.is_none(&sheet.options.status) {
            return Ok(Vec::new());
        }
        let resolutions = self.candidates().filter_map(|at| self.resolution(at));
        if let Some(told) = self.told()? {
            let column = told.found.column;
            return Ok([told]
                .into_iter()
                .chain(resolutions.filter(|other| other.found.column != column))
                .collect());
        }
        let mut statuses = self
            .candidates()
            .filter_map(|at| self.tick_box(at).or_else(|| self.named(at)))
            .collect_vec();
        if statuses.is_empty() {
            statuses.extend(self.candidates().find_map(|at| self.unnamed(at)));
        }
        let taken = statuses
            .iter()
            .map(|status| status.found.column)
            .collect_vec();
        statuses.extend(resolutions.filter(|other| !taken.contains(&other.found.column)));
        Ok(statuses)
    }

    fn told(&self) -> Result<Option<Status>> {
        let sheet = self.sheet;
        let done = sheet
            .options
            .done
            .iter()
            .map(|text| level_key(text))
            .collect_vec();
        let has_done = |&at: &usize| {
            sheet
                .categories(at)
                .levels
                .iter()
                .any(|level| done.contains(&level_key(level)))
        };
        let told = sheet.told("status", &sheet.options.status)?;
        if done.is_empty()
            && told
                .as_ref()
                .is_some_and(|found| sheet.kind(found.column) == Kind::Number)
        {
            // It is a gauge, such as a percentage.
            return Ok(None);
        }
        if done.is_empty() {
            return Ok(told.map(|found| {
                self.tick_box(found.column)
                    .unwrap_or_else(|| self.status(found))
            }));
        }
        let holders = || {
            self.candidates()
                .filter(has_done)
                .min_by_key(|&at| !sheet.names[at].has(Word::Status))
        };
        let found = told
            .or_else(|| holders().map(Found::told))
            .filter(|found| has_done(&found.column))
            .ok_or_else(|| {
                let problem = format!(
                    "no status in {} is {}",
                    sheet.table.title(),
                    sheet.options.done.join(" or ")
                );
                Error::input(problem, "spell it as the file does")
                    .remedied_by([Change::choose("done")])
            })?;
        let meaning = |level: Level| match by_word(&level.name) {
            _ if done.contains(&level_key(&level.text)) => State::Finished,
            Some(State::Finished) | None => State::NotBegun,
            Some(other) => other,
        };
        let meanings = self.levels(found.column).into_iter().map(meaning).map(Some);
        Ok(Some(Status::new(found, meanings)))
    }

    /// A column such as "Finished?" or "Cancelled", which answers yes or no.
    fn tick_box(&self, at: usize) -> Option<Status> {
        let header = &self.sheet.names[at];
        let asked = by_word(header)
            .filter(|_| header.len() == 1 && header.has_any(&[Word::Done, Word::Dropped]))?;
        let answer = |level: &Level| match asked {
            _ if level.name.is_only(&[Word::Yes]) => Some(Some(asked)),
            _ if !level.name.is_only(&[Word::Not]) => None,
            State::Finished => Some(Some(State::NotBegun)),
            _ => Some(None),
        };
        let meanings = self
            .levels(at)
            .iter()
            .map(answer)
            .collect::<Option<Vec<_>>>()?;
        // Where nobody writes "no", an empty box says it.
        let of_empty = meanings
            .iter()
            .all(|meaning| *meaning == Some(State::Finished))
            .then_some(State::NotBegun);
        Some(Status {
            of_empty,
            ..Status::new(Found::by_name(at), meanings)
        })
    }

    /// A column whose header says that it is the work's status, if its values bear that out.
    /// "State" may be a place.
    fn named(&self, at: usize) -> Option<Status> {
        let header = &self.sheet.names[at];
        let is_plain = header.is_mainly(&[Word::Status, Word::Task, Word::Codes])
            && (header.len() == 1 || !header.has(Word::Codes));
        let is_category = self
            .sheet
            .all_known(|layout| layout.status_category)
            .contains(&at);
        if !(is_category || (header.has(Word::Status) && is_plain)) {
            return None;
        }
        let levels = self.levels(at);
        let says_done = levels
            .iter()
            .any(|level| by_word(&level.name) == Some(State::Finished));
        let is_open = |level: &Level| {
            level.name.is_mainly(&[
                Word::UnderWay,
                Word::NotBegun,
                Word::Dropped,
                Word::Not,
                Word::Start,
            ])
        };
        let all_ended = self
            .dated
            .as_ref()
            .is_some_and(|dated| dated.iter().all(|dated| *dated));
        let is_status = says_done
            || self.sheet.is_tracker()
            || (levels.iter().any(is_open) && !all_ended)
            || self.separates(&levels);
        is_status.then(|| self.status(Found::by_name(at)))
    }

    fn unnamed(&self, at: usize) -> Option<Status> {
        let levels = self.levels(at);
        if self.separates(&levels) {
            return Some(self.status(Found::new(
                at,
                Basis::WorkToDo,
                "its values tell rows with a finish date from those without",
            )));
        }
        let is_done = |level: &&Level| level.name.has(Word::Done) && level.name.len() <= 2;
        let with_effort =
            |rows: &[usize]| rows.iter().filter(|&&row| self.efforts[row] > 0.0).count();
        let done: usize = levels
            .iter()
            .filter(is_done)
            .map(|level| with_effort(&level.rows))
            .sum();
        let all: usize = levels.iter().map(|level| with_effort(&level.rows)).sum();
        let has_open_word = levels.iter().any(|level| level.name.has(Word::UnderWay));
        let is_status = levels.iter().any(|level| is_done(&level))
            && 2 * done >= all
            && (self.dated.is_none() || has_open_word);
        is_status.then(|| {
            self.status(Found::new(
                at,
                Basis::Words,
                "most of its values say that work is finished",
            ))
        })
    }

    /// Whether rows with a finish date have some values, and those without have others.
    fn separates(&self, levels: &[Level]) -> bool {
        let Some(dated) = &self.dated else {
            return false;
        };
        let is_ended = |level: &&Level| self.dated_share(&level.rows) >= Some(0.5);
        let count_in = |ended: bool| {
            let rows = levels
                .iter()
                .filter(|level| is_ended(level) == ended)
                .flat_map(|level| &level.rows);
            rows.filter(|&&row| dated[row] == ended).count()
        };
        let all = |ended: bool| dated.iter().filter(|dated| **dated == ended).count();
        let is_pure =
            |ended: bool| all(ended) > 0 && count_in(ended) as f64 >= SEPARATES * all(ended) as f64;
        let has_done_word = levels
            .iter()
            .filter(is_ended)
            .any(|level| level.name.has(Word::Done));
        (all(false) >= LEAST_UNDATED || has_done_word)
            && 3 * levels.len() <= dated.len()
            && is_pure(true)
            && is_pure(false)
    }

    fn status(&self, found: Found) -> Status {
        let levels = self.levels(found.column);
        let is_done = |level: &&Level| by_word(&level.name) == Some(State::Finished);
        let finished = levels
            .iter()
            .filter(is_done)
            .flat_map(|level| level.rows.iter().copied())
            .collect_vec();
        let meanings = levels
            .iter()
            .map(|level| self.meaning(level, &finished))
            .collect_vec();
        let is_guess = |(level, meaning): &(&Level, &Option<State>)| {
            self.dated.is_none()
                && by_word(&level.name).is_none()
                && **meaning == Some(State::InProgress)
        };
        let guessed = levels
            .iter()
            .zip(&meanings)
            .filter(is_guess)
            .map(|(level, _)| format!("\"{}\"", level.text))
            .collect_vec();
        let notice = (!guessed.is_empty()).then(|| {
            let header = self.sheet.header(found.column);
            let text = format!(
                "Took {} in \"{header}\" to mean unfinished. If not, say which statuses mean finished.",
                first_few(guessed)
            );
            Notice::warning("unknown_status", text).about([header]).remedied_by([Change::choose("done")])
        });
        Status {
            notice,
            ..Status::new(found, meanings)
        }
    }

    /// `finished` are the rows whose status is a word for that.
    fn meaning(&self, level: &Level, finished: &[usize]) -> Option<State> {
        let dated = self.dated_share(&level.rows);
        match by_word(&level.name) {
            // "Resolved" may be a step before "Closed", which alone gets a date.
            Some(State::Finished)
                if self.dates_tell()
                    && dated == Some(0.0)
                    && level.rows.len() >= 2
                    && level.rows.len() < finished.len()
                    && !self.are_long_over(&level.rows, finished) =>
            {
                Some(State::InProgress)
            }
            Some(said) => Some(said),
            None if dated >= Some(0.5) => Some(State::Finished),
            None if dated.is_some()
                && !self.sheet.is_tracker()
                && self.yardstick().judge(&level.rows, finished) == Progress::Full
                && self.are_long_over(&level.rows, finished) =>
            {
                Some(State::Finished)
            }
            None if self.dates_tell() && dated == Some(0.0) => Some(State::NotBegun),
            None if dated.is_some() || finished.is_empty() => None,
            None if self.yardstick().judge(&level.rows, finished) == Progress::Full => {
                Some(State::Finished)
            }
            None if level.rows.iter().any(|&row| self.efforts[row] > 0.0) => {
                Some(State::InProgress)
            }
            None => Some(State::NotBegun),
        }
    }

    /// A tracker's reason for closing. Anything but its word for done ends work without finishing
    /// it.
    fn resolution(&self, at: usize) -> Option<Status> {
        let header = &self.sheet.names[at];
        if !header.is_only(&[Word::Resolution]) {
            return self.unnamed_resolution(at);
        }
        let levels = self.levels(at);
        let resolved: usize = levels.iter().map(|level| level.rows.len()).sum();
        let is_usual =
            |level: &Level| level.rows.len() as f64 >= USUAL_RESOLUTION * resolved as f64;
        let meaning = |level: &Level| match by_word(&level.name) {
            Some(State::Finished) => Some(State::Finished),
            Some(State::InProgress) if self.dated_share(&level.rows) != Some(1.0) => None,
            None if is_usual(level) => Some(State::Finished),
            Some(State::Dropped) => Some(State::Dropped),
            _ => self.sheet.is_tracker().then_some(State::Dropped),
        };
        let says_anything =
            self.sheet.is_tracker() || levels.iter().any(|level| by_word(&level.name).is_some());
        says_anything.then(|| Status::new(Found::by_name(at), levels.iter().map(meaning)))
    }
}
