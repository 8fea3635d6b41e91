//! A replay of the past.

use effortcast_core::model::backtest::{Backtest, Errors, Period, REFIT_GROWTH, Replayed};
use effortcast_core::notice::count;
use effortcast_io::cells::show_date;
use itertools::Itertools;

use super::record::{closer, miss};
use super::{in_unit, level, provenance, using};
use crate::chart::{Chart, Scale, Tone};
use crate::document::percent;
use crate::{Block, Cell, Document, Table};

/// How many of the latest items are drawn one by one.
const DRAWN: usize = 120;

/// What `backtest` reports.
pub fn backtest(replay: &Backtest) -> Document {
    let (all, history, level) = (&replay.overall, &replay.history, level(replay.coverage));
    let lead = format!(
        "Over {}, {} fell in their {level} range, and the estimates were {} guessing the median.",
        count(all.errors.items, "past item"),
        percent(all.hit_rate),
        closer(all.errors.log_error, all.median.log_error),
    );
    let mut figures = vec![
        ["In their range".into(), percent(all.hit_rate), format!("the aim is {level}")],
        [
            "Average miss".into(),
            miss(all.errors.log_error.exp()),
            format!("the median's: {}", miss(all.median.log_error.exp())),
        ],
        ["Expected over actual".into(), format!("{:.2}", all.errors.bias), "1 is no bias".into()],
    ];
    figures.extend(all.total_hit_rate.map(|rate| {
        ["Totals in range".into(), percent(rate), format!("{} of {} items", count(all.totals, "total"), replay.batch)]
    }));
    let team = all
        .team
        .zip(all.beside_team)
        .map(|(team, ours)| format!(" They were {} the team's own.", closer(ours.log_error, team.log_error)));
    let method = format!(
        "Each item was estimated by {}, {}, from {}. The model was refitted whenever that work had grown by {}: {} in all.",
        replay.learner,
        using(history),
        if replay.dated { "the work that had finished before it began" } else { "the rows above it" },
        percent(REFIT_GROWTH),
        count(replay.refits, "time"),
    );
    let blocks = vec![
        Block::Lead(lead + &team.unwrap_or_default()),
        Block::Figures(figures),
        Block::Text(method),
        Block::Table(rivals(replay)),
        Block::Table(periods(replay)),
        item_chart(replay).into(),
        period_chart(replay).into(),
    ];
    Document {
        title: format!("Backtest of {}", history.name),
        blocks,
        notices: replay.notices.clone(),
        provenance: provenance([history], replay.seed),
        data: vec![items(replay)],
    }
}

fn when(replay: &Backtest, began: f64) -> String {
    if replay.dated { show_date(began) } else { format!("item {}", began + 1.0) }
}

fn rivals(replay: &Backtest) -> Table {
    let rows = [("All", &replay.overall), ("Later half", &replay.later_half)].into_iter().flat_map(|(span, period)| {
        let beside = period.beside_team.filter(|ours| ours.items < period.errors.items);
        let learner = replay.learner.to_string();
        let sources = [
            (learner.clone(), Some(period.errors)),
            ("the median".into(), Some(period.median)),
            ("the team".into(), period.team),
            (format!("{learner}, on the team's items"), beside),
        ];
        let row = move |(source, errors): (String, Option<Errors>)| {
            errors.map(|e| {
                vec![
                    span.into(),
                    source.into(),
                    Cell::count(e.items),
                    Cell::amount(e.mae),
                    Cell::fixed(e.log_error, 3),
                    Cell::fixed(e.bias, 2),
                ]
            })
        };
        sources.into_iter().filter_map(row)
    });
    let columns = ["Span", "Estimates from", "Items", "Mean error", "Log error", "Expected / actual"];
    Table::new(format!("Errors, {}", in_unit(&replay.history)), columns, rows)
}

fn periods(replay: &Backtest) -> Table {
    let has_team = replay.overall.team.is_some();
    let row = |period: &Period| {
        let errors = [Cell::fixed(period.errors.log_error, 3), Cell::fixed(period.median.log_error, 3)];
        let team = has_team.then(|| Cell::fixed(period.team.map(|team| team.log_error), 3));
        let hits =
            [Cell::fixed(period.errors.bias, 2), Cell::percent(period.hit_rate), Cell::percent(period.total_hit_rate)];
        [when(replay, period.from).into(), Cell::count(period.errors.items)]
            .into_iter()
            .chain(errors)
            .chain(team)
            .chain(hits)
            .collect()
    };
    let totals = format!("Totals of {} in range", replay.batch);
    let columns = ["From", "Items", "Log error", "Median's"].into_iter().chain(has_team.then_some("Team's")).chain([
        "Expected / actual",
        "In range",
        &totals,
    ]);
    Table::new("Over time", columns, replay.periods.iter().map(row))
}

fn time_axis(replay: &Backtest) -> crate::chart::Axis {
    if replay.dated { Scale::Dates.labelled("Start date") } else { Scale::Linear.labelled("Item") }
}

fn item_chart(replay: &Backtest) -> Chart {
    let items = &replay.items[replay.items.len().saturating_sub(DRAWN)..];
    let actuals =
        |hit: bool| items.iter().filter(move |item| item.in_range == hit).map(|item| (item.began, item.actual));
    let which = if items.len() < replay.items.len() { format!(" (the latest {DRAWN} items)") } else { String::new() };
    Chart::new(
        format!("Ranges against actual effort{which}"),
        time_axis(replay),
        Scale::Log.labelled(format!("Effort {} (log scale)", in_unit(&replay.history))),
    )
    .lines(
        &format!("{} range", level(replay.coverage)),
        Tone::Soft,
        5,
        items.iter().map(|item| [(item.began, item.amount.low), (item.began, item.amount.high)]),
    )
    .dots("Actual, inside", Tone::Main, 3, actuals(true))
    .dots("Actual, outside", Tone::Accent, 4, actuals(false))
}

fn period_chart(replay: &Backtest) -> Chart {
    let line = |error: fn(&Period) -> Option<Errors>| {
        replay.periods.iter().filter_map(|p| Some((p.from.midpoint(p.to), error(p)?.log_error))).collect_vec()
    };
    let lines = [
        ("Guessing the median", Tone::Muted, line(|p| Some(p.median))),
        ("The team", Tone::Accent, line(|p| p.team)),
        (replay.learner.name(), Tone::Main, line(|p| Some(p.errors))),
    ];
    let chart = Chart::new("Error over time", time_axis(replay), Scale::Linear.labelled("Log error (lower is better)"));
    lines
        .into_iter()
        .filter(|line| !line.2.is_empty())
        .fold(chart, |chart, (name, tone, line)| chart.dots("", tone, 4, line.clone()).lines(name, tone, 2, [line]))
}

fn items(replay: &Backtest) -> Table {
    let row = |item: &Replayed| {
        let figures =
            [item.actual, item.amount.estimate, item.amount.expected, item.amount.low, item.amount.high, item.median]
                .map(Cell::amount);
        [(&item.name).into(), Cell::count(item.row), when(replay, item.began).into(), Cell::count(item.learnt_from)]
            .into_iter()
            .chain(figures)
            .chain([Cell::amount(item.team)])
            .collect()
    };
    Table::new(
        "Items",
        ["name", "row", "began", "learnt_from", "actual", "estimate", "expected", "low", "high", "median", "team"],
        replay.items.iter().map(row),
    )
}
