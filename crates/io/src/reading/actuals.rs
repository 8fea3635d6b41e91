//! An export or a timesheet, read for what each item has taken and how far it has come.

use effortcast_core::data::{Begun, State, WorkItem};
use effortcast_core::review::{Actual, Actuals, SavedQuote};
use effortcast_core::{Context, Result};
use itertools::Itertools;

use super::combine::Combined;
use super::log::Log;
use super::roles::Purpose;
use super::survey::Survey;
use crate::cells::Unit;
use crate::{Input, ReadOptions};

/// Reads the actuals of a quote, in its unit, with their groups in a column.
///
/// # Errors
/// As [`super::Reading::of`], or if there is no such column.
pub fn actuals(
    inputs: &[Input],
    quote: &SavedQuote,
    by: Option<&str>,
    options: &ReadOptions,
    cx: &Context,
) -> Result<Actuals> {
    let survey = |options: &ReadOptions| {
        let mut log = Log::default();
        let combined = Combined::of_inputs(inputs, options, &mut log, &cx.part(0.4))?;
        Survey::new(combined, Purpose::History, None, log)
    };
    // The effort is under the header that the quote's history had, if the file has that.
    let target = options
        .target
        .clone()
        .or(quote.history.as_ref().map(|history| history.target.clone()));
    let survey = survey(&ReadOptions {
        target,
        ..options.clone()
    })
    .or_else(|_| survey(options))?;
    let Survey {
        sheet,
        roles,
        rows,
        log,
        ..
    } = &survey;

    let ended = |rows: &[usize], state: State| {
        rows.iter()
            .map(|&row| (row, survey.item(row, state)))
            .collect_vec()
    };
    let to_do = rows
        .to_do
        .iter()
        .map(|to_do| (to_do.row, survey.item_to_do(to_do)))
        .collect_vec();
    let all = [
        ended(&rows.finished, State::Finished),
        ended(&rows.unrecorded, State::Finished),
        ended(&rows.dropped, State::Dropped),
        to_do,
    ];
    let (places, items): (Vec<usize>, Vec<WorkItem>) = all
        .concat()
        .into_iter()
        .sorted_by_key(|(row, _)| *row)
        .unzip();
    let groups = by.map(|by| survey.compared_by(by, &places)).transpose()?;
    let hours = |unit: Unit| unit.hours(sheet.calendar);
    let factor = roles
        .unit
        .zip(quote.unit().and_then(Unit::named))
        .map_or(1.0, |(theirs, ours)| hours(theirs) / hours(ours));
    let day = |column: Option<usize>, row: usize| {
        Some(sheet.figures(column.filter(|&at| !sheet.parsed(at).numbered)?)[row])
            .filter(|day| !day.is_nan())
    };
    let actual = |(at, (row, item)): (usize, (usize, WorkItem))| {
        let has_ended = matches!(item.state, State::Finished | State::Dropped);
        let begun = item.begun.map(|begun| Begun {
            spent: factor * begun.spent,
            ..begun
        });
        let effort = if has_ended {
            Some(factor * rows.efforts[row])
        } else {
            begun.map(|begun| begun.spent)
        };
        let item = WorkItem {
            began: day(roles.created.or(roles.began), row),
            ended: day(roles.ended, row).filter(|_| has_ended),
            group: groups.as_ref().and_then(|groups| groups[at].clone()),
            begun,
            ..item
        };
        Actual {
            item,
            effort: effort.filter(|effort| *effort > 0.0),
        }
    };
    let items = places
        .iter()
        .copied()
        .zip(items)
        .enumerate()
        .map(actual)
        .collect();
    Ok(Actuals {
        name: inputs[0].name.clone(),
        items,
        notices: log.notices.clone(),
    })
}
