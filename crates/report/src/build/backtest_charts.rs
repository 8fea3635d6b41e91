//! The charts of a backtest.

use super::wording::in_unit;
use super::wording::level;
use crate::chart::{Chart, Scale, Tone};
use effortcast_core::model::backtest::{Backtest, Errors, Period};
use itertools::Itertools;

/// How many of the latest items are drawn one by one.
const DRAWN: usize = 120;

fn time_axis(replay: &Backtest) -> crate::chart::Axis {
    match (replay.dated, replay.numbered) {
        (true, false) => Scale::Dates.labelled("Start date"),
        (true, true) => Scale::Linear.labelled("Start"),
        (false, _) => Scale::Linear.labelled("Item"),
    }
}

pub(super) fn item_chart(replay: &Backtest) -> Chart {
    let items = &replay.items[replay.items.len().saturating_sub(DRAWN)..];
    let actuals = |hit: bool| {
        items
            .iter()
            .filter(move |item| item.in_range == hit)
            .map(|item| (item.began, item.actual))
    };
    let which = if items.len() < replay.items.len() {
        format!(" (the latest {DRAWN})")
    } else {
        String::new()
    };
    Chart::new(
        format!("Ranges against actual effort{which}"),
        time_axis(replay),
        Scale::Log.labelled(format!("Effort {} (log scale)", in_unit(&replay.history))),
    )
    .lines(
        &format!("{} range", level(replay.coverage)),
        Tone::Soft,
        5,
        items.iter().map(|item| {
            [
                (item.began, item.amount.low),
                (item.began, item.amount.high),
            ]
        }),
    )
    .dots("Actual, inside", Tone::Main, 3, actuals(true))
    .dots("Actual, outside", Tone::Accent, 4, actuals(false))
}

/// One source's errors over time.
struct Line<'a> {
    name: &'a str,
    tone: Tone,
    errors: fn(&Period) -> Option<Errors>,
}

/// Lines share a chart only where they are of the same items.
pub(super) fn period_charts(replay: &Backtest) -> Vec<Chart> {
    let learner = |errors| Line {
        name: replay.learner.name(),
        tone: Tone::Main,
        errors,
    };
    let median = Line {
        name: "Guessing the median",
        tone: Tone::Muted,
        errors: |period| Some(period.median),
    };
    let team = Line {
        name: "The team",
        tone: Tone::Accent,
        errors: |period| period.team,
    };
    let on_all = learner(|period| Some(period.errors));
    if !is_partly_estimated(replay) {
        return vec![period_chart(
            replay,
            "Error over time",
            &[median, team, on_all],
        )];
    }
    vec![
        period_chart(replay, "Error over time", &[median, on_all]),
        period_chart(
            replay,
            "Error over time, on the items that the team estimated",
            &[team, learner(|period| period.beside_team)],
        ),
    ]
}

fn period_chart(replay: &Backtest, title: &str, lines: &[Line]) -> Chart {
    let mut chart = Chart::new(
        title,
        time_axis(replay),
        Scale::Linear.labelled("Log error (lower is better)"),
    );
    for line in lines {
        let point = |period: &Period| {
            Some((
                period.from.midpoint(period.to),
                (line.errors)(period)?.log_error,
            ))
        };
        let points = replay.periods.iter().filter_map(point).collect_vec();
        if !points.is_empty() {
            chart = chart.dots("", line.tone, 4, points.clone()).lines(
                line.name,
                line.tone,
                2,
                [points],
            );
        }
    }
    chart
}

/// Whether the team estimated only some of the items, so that its errors need the learner's on
/// those beside them.
pub(super) fn is_partly_estimated(replay: &Backtest) -> bool {
    replay
        .overall
        .team
        .is_some_and(|team| team.items < replay.overall.errors.items)
}
