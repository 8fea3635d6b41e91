//! Statuses and resolutions in a language that is not known. All that they show is that their rarer
//! values go with far less effort than was foretold.

use super::facts::{Facts, Level, Status};
use super::progress::{Progress, Yardstick};
use crate::reading::log::{Basis, Found};
use crate::words::Word;
use effortcast_core::data::State;
use effortcast_core::notice::count;
use effortcast_core::stats::summary::{quantile, share, sorted};
use effortcast_core::{Change, Detailed, Error, Result};
use itertools::Itertools;

/// Some running work is nearly done. This share of it has taken less than almost any finished work.
const MOSTLY_SHORT: f64 = 0.65;

/// Among fewer finished rows than this, a few others can all fall short by chance.
const LEAST_USUAL: usize = 15;

impl Facts<'_> {
    /// A tracker's column that is filled just where work has ended, and whose rarer values go with
    /// far less effort than was estimated.
    pub(super) fn unnamed_resolution(&self, at: usize) -> Option<Status> {
        let dated = self
            .dated
            .as_ref()
            .filter(|_| self.sheet.is_tracker() && self.sheet.names[at].is_unknown())?;
        if share(
            dated
                .iter()
                .enumerate()
                .map(|(row, dated)| self.sheet.is_filled(at, row) == *dated),
        ) < 1.0
        {
            return None;
        }
        let levels = self.levels(at);
        let usual = usual_if_others_are_short(&levels, self.yardstick())?.usual;
        let meanings = levels.iter().map(|level| {
            Some(if level.text == usual.text {
                State::Finished
            } else {
                State::Dropped
            })
        });
        let found = Found::new(
            at,
            Basis::WorkToDo,
            "only ended work has it, and its rarer values took far less than was estimated",
        );
        Some(Status::new(found, meanings))
    }

    /// Asks about a column whose rarer values all go with far less effort than was estimated. In a
    /// language that is not known, and with no dates, that is all that a status shows.
    pub(super) fn check_unknown_status(&self) -> Result<()> {
        let is_foreign = self
            .roles
            .effort
            .is_some_and(|at| self.sheet.names[at].is_unknown());
        let could_be_status =
            |&at: &usize| is_foreign || self.sheet.names[at].has_any(&[Word::Status, Word::Stage]);
        for at in self.candidates().filter(could_be_status) {
            let levels = self.levels(at);
            let Some(Shortfall { usual, others }) =
                usual_if_others_are_short(&levels, self.yardstick())
            else {
                continue;
            };
            // A kind of work may really be quicker, but it would not all be the latest, at either
            // end of the file, and a team would not go on estimating it at over twice what it
            // takes.
            let is_near = |place: usize| 3 * place < self.sheet.len();
            let are_latest = others.iter().all(|&row| is_near(row))
                || others.iter().all(|&row| is_near(self.sheet.len() - row));
            let yardstick = self.yardstick();
            if are_latest
                || (yardstick.is_estimate && yardstick.share_taken(&others, &usual.rows) < 0.5)
            {
                let header = self.sheet.header(at);
                let problem = format!(
                    "the {} of {} whose \"{header}\" is not \"{}\" have taken far less than was estimated, as unfinished work has",
                    count(others.len(), "row"),
                    self.sheet.table.title(),
                    usual.text
                );
                let answers = [
                    Change::set("done", [usual.text.as_str()]),
                    Change::set("status", "none"),
                ];
                let lines = others
                    .iter()
                    .map(|&row| self.sheet.table.lines[row])
                    .sorted();
                return Err(
                    Error::question(problem, "say whether only that value means finished")
                        .about([header])
                        .in_rows(lines)
                        .remedied_by(answers),
                );
            }
        }
        Ok(())
    }
}

/// A column's commonest value, and the rows of its others.
struct Shortfall<'a> {
    usual: &'a Level,
    others: Vec<usize>,
}

fn usual_if_others_are_short<'a>(
    levels: &'a [Level],
    yardstick: &Yardstick,
) -> Option<Shortfall<'a>> {
    let usual = levels.iter().max_by_key(|level| level.rows.len())?;
    let others = levels
        .iter()
        .filter(|level| level.text != usual.text)
        .flat_map(|level| level.rows.clone())
        .collect_vec();
    if usual.rows.len() < LEAST_USUAL.max(others.len())
        || yardstick.judge(&others, &usual.rows) != Progress::Short
    {
        return None;
    }
    let least_usual = quantile(&sorted(yardstick.ratios(&usual.rows)), 0.05);
    let are_short = share(
        yardstick
            .ratios(&others)
            .iter()
            .map(|ratio| *ratio < least_usual),
    ) >= MOSTLY_SHORT;
    are_short.then_some(Shortfall { usual, others })
}
