//! A replay of the past.

use super::backtest_charts::{is_partly_estimated, item_chart, period_charts};
use effortcast_core::model::backtest::{Backtest, Errors, Period, REFIT_GROWTH, Replayed};
use effortcast_core::notice::{count, grouped};
use effortcast_io::cells::show_date;

use super::bias;
use super::record::{closer, miss, misses};
use super::wording::in_unit;
use super::wording::level;
use super::wording::provenance;
use super::wording::using;
use crate::document::percent;
use crate::{Block, Cell, Document, Table};

/// What `backtest` reports.
pub fn backtest(replay: &Backtest) -> Document {
    let all = &replay.overall;
    let history = &replay.history;
    let level = level(replay.coverage);
    let lead = format!(
        "Over {}, {} fell in their {level} range, and the estimates were {} guessing the median.",
        count(all.errors.items, &format!("past {}", history.noun.name())),
        percent(all.hit_rate),
        closer(
            replay
                .against_median
                .map(|contest| contest.standing)
                .unwrap_or_default()
        ),
    );
    let mut figures = vec![
        [
            "In their range".into(),
            percent(all.hit_rate),
            format!("the aim is {level}"),
        ],
        [
            "Average miss".into(),
            miss(all.errors.log_error.exp()),
            format!("the median's: {}", miss(all.median.log_error.exp())),
        ],
        [
            "Expected over actual".into(),
            format!("{:.2}", all.errors.bias),
            "1 is no bias".into(),
        ],
    ];
    figures.extend(all.total_hit_rate.map(|rate| {
        [
            "Totals in range".into(),
            percent(rate),
            format!(
                "{} of {}",
                count(all.totals, "total"),
                count(replay.batch, history.noun.name())
            ),
        ]
    }));
    let method = format!(
        "Each item was estimated by {}, {}, from {}. The model was refitted whenever that work had grown by {}: {} in all.",
        replay.learner,
        using(history),
        if replay.dated {
            "the work that had finished before it began"
        } else {
            "the rows above it"
        },
        percent(REFIT_GROWTH),
        if replay.refits == 1 {
            "once".into()
        } else {
            count(replay.refits, "time")
        },
    );
    let mut blocks = vec![
        Block::Lead(lead + &against_team(replay)),
        Block::Figures(figures),
        Block::Text(method),
        Block::Table(rivals(replay)),
    ];
    blocks.extend(bias::blocks(
        &replay.groups,
        if all.team.is_some() {
            "the team's"
        } else {
            "these"
        },
    ));
    let over_time = Block::Table(periods(replay));
    blocks.push(if replay.groups.is_empty() {
        over_time
    } else {
        Block::Detail(vec![over_time])
    });
    blocks.push(item_chart(replay).into());
    blocks.extend(period_charts(replay).into_iter().map(Block::from));
    Document {
        title: format!("Backtest of {}", history.name),
        blocks,
        notices: replay.notices.clone(),
        provenance: provenance([history], replay.seed),
        data: [items(replay)]
            .into_iter()
            .chain((!replay.groups.is_empty()).then(|| bias::table(&replay.groups)))
            .collect(),
        sheets: Vec::new(),
    }
}

/// The verdict on the items that a quote's track record also goes by.
fn against_team(replay: &Backtest) -> String {
    let Some(contest) = replay.against_team else {
        return String::new();
    };
    let items = match contest.items {
        items if items == replay.latest => {
            format!("the latest {}", count(items, replay.history.noun.name()))
        }
        items => format!(
            "the {} that the team estimated among the latest {}",
            count(items, replay.history.noun.name()),
            grouped(replay.latest as f64, 0)
        ),
    };
    match contest.p_value {
        Some(_) => format!(
            " On {items}, they were {} the team's own: {}.",
            closer(contest.standing),
            misses(contest.ours, contest.theirs)
        ),
        None => format!(
            " With only {items} to go by, it cannot be said whether they were closer than the team's own."
        ),
    }
}

fn when(replay: &Backtest, began: f64) -> String {
    match (replay.dated, replay.numbered) {
        (true, false) => show_date(began),
        (true, true) => began.to_string(),
        (false, _) => format!("item {}", began + 1.0),
    }
}

fn rivals(replay: &Backtest) -> Table {
    let rows = [("All", &replay.overall), ("Later half", &replay.later_half)]
        .into_iter()
        .flat_map(|(span, period)| {
            let beside = period
                .beside_team
                .filter(|ours| ours.items < period.errors.items);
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
    let columns = [
        "Span",
        "Estimates from",
        "Items",
        "Mean error",
        "Log error",
        "Expected / actual",
    ];
    Table::new(
        format!("Errors, {}", in_unit(&replay.history)),
        columns,
        rows,
    )
}

fn periods(replay: &Backtest) -> Table {
    let has_team = replay.overall.team.is_some();
    let partly = is_partly_estimated(replay);
    let row = |period: &Period| {
        let errors = [
            Cell::fixed(period.errors.log_error, 3),
            Cell::fixed(period.median.log_error, 3),
        ];
        let log_error =
            |errors: Option<Errors>| Cell::fixed(errors.map(|errors| errors.log_error), 3);
        let beside = partly.then(|| {
            [
                Cell::count(period.team.map_or(0, |team| team.items)),
                log_error(period.beside_team),
            ]
        });
        let team = beside
            .into_iter()
            .flatten()
            .chain(has_team.then(|| log_error(period.team)));
        let hits = [
            Cell::fixed(period.errors.bias, 2),
            Cell::percent(period.hit_rate),
            Cell::percent(period.total_hit_rate),
        ];
        [
            when(replay, period.from).into(),
            Cell::count(period.errors.items),
        ]
        .into_iter()
        .chain(errors)
        .chain(team)
        .chain(hits)
        .collect()
    };
    let totals = format!("Totals of {} in range", replay.batch);
    let team: &[&str] = match (has_team, partly) {
        (true, true) => &["Team's items", "Log error on those", "Team's"],
        (true, false) => &["Team's"],
        (false, _) => &[],
    };
    let columns = ["From", "Items", "Log error", "Median's"]
        .into_iter()
        .chain(team.iter().copied())
        .chain(["Expected / actual", "In range", &totals]);
    Table::new("Over time", columns, replay.periods.iter().map(row))
}

fn items(replay: &Backtest) -> Table {
    let row = |item: &Replayed| {
        let figures = [
            item.actual,
            item.amount.estimate,
            item.amount.expected,
            item.amount.low,
            item.amount.high,
            item.median,
        ]
        .map(Cell::amount);
        [
            (&item.name).into(),
            Cell::count(item.row),
            when(replay, item.began).into(),
            Cell::count(item.learnt_from),
        ]
        .into_iter()
        .chain(figures)
        .chain([Cell::amount(item.team)])
        .collect()
    };
    Table::new(
        "Items",
        [
            "name",
            "row",
            "began",
            "learnt_from",
            "actual",
            "estimate",
            "expected",
            "low",
            "high",
            "median",
            "team",
        ],
        replay.items.iter().map(row),
    )
}
