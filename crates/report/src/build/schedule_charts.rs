//! A plan's pictures: the burn-up, the chance by each date, and the groups on a time line.

use effortcast_core::schedule::{Dates, Day, PlannedGroup, Schedule};
use itertools::Itertools;

use super::wording::level;
use crate::chart::{Chart, Point, Scale, Tone};

/// A line of the burn-up has at most this many points.
const DRAWN: usize = 200;

/// The burn-up goes back this many times as far as it goes forward.
const LOOKING_BACK: i32 = 2;

/// The time line has at most this many groups: those that end first.
const MOST_GROUPS: usize = 25;

fn at(day: Day) -> f64 {
    f64::from(day.0)
}

fn with_deadline(chart: Chart, plan: &Schedule, from: f64, to: f64) -> Chart {
    match plan.deadline.map(|deadline| at(deadline.date)) {
        Some(date) => chart.lines("Deadline", Tone::Accent, 2, [[(date, from), (date, to)]]),
        None => chart,
    }
}

/// How many items had been finished on each recent day.
fn finished_so_far(plan: &Schedule) -> Vec<Point> {
    let since = plan.today.0 - LOOKING_BACK * plan.finish.high.since(plan.today);
    let counted = plan
        .finish_days
        .iter()
        .zip(1..)
        .filter(|(day, _)| day.0 >= since);
    let points = counted.map(|(day, count)| (at(*day), f64::from(count)));
    let last_of_each_day = points.coalesce(|a, b| if a.0 == b.0 { Ok(b) } else { Err((a, b)) });
    last_of_each_day
        .chain([(at(plan.today), plan.finished as f64)])
        .collect()
}

pub(super) fn burn_up(plan: &Schedule) -> Chart {
    let done = plan.finished as f64;
    let past = finished_so_far(plan);
    let lowest = past[0].1;
    let ahead = |date: fn(&Dates) -> Day| {
        let drawn = plan
            .backlog
            .iter()
            .enumerate()
            .rev()
            .step_by(plan.backlog.len().div_ceil(DRAWN));
        let points = drawn.map(|(place, item)| (at(date(&item.finish)), done + 1.0 + place as f64));
        points.chain([(at(plan.today), done)]).collect_vec()
    };
    let fan = ahead(|dates| dates.low)
        .into_iter()
        .chain(ahead(|dates| dates.high).into_iter().rev());
    let all = done + plan.backlog.len() as f64;
    let grown = plan
        .growth
        .and_then(|growth| Some((at(growth.finish?.estimate), all + growth.items_added?)));
    let mut chart = Chart::new(
        "Items finished, and the forecast",
        Scale::Dates.labelled("Date"),
        Scale::Linear.labelled("Items"),
    )
    .area(&format!("{} range", level(plan.coverage)), Tone::Soft, fan)
    .lines(
        "Finished, and forecast",
        Tone::Main,
        2,
        [past, ahead(|dates| dates.estimate)],
    );
    if let Some(end) = grown {
        chart = chart.lines(
            "With growth",
            Tone::Muted,
            2,
            [[(at(plan.finish.estimate), all), end]],
        );
    }
    with_deadline(chart, plan, lowest, all)
}

pub(super) fn chances(plan: &Schedule) -> Chart {
    let days = (-20..=20)
        .map(|tenth| plan.day_at(f64::from(tenth) / 10.0))
        .dedup();
    let curve = days.map(|day| (at(day), plan.chance_by(day))).collect_vec();
    let title = "The chance of being done by each date";
    let chart = Chart::new(
        title,
        Scale::Dates.labelled("Date"),
        Scale::Percent.labelled("Chance"),
    );
    let chart = chart.lines("", Tone::Main, 3, [curve]);
    match plan.deadline {
        Some(deadline) => chart.dots(
            "Deadline",
            Tone::Accent,
            6,
            [(at(deadline.date), deadline.chance)],
        ),
        None => chart,
    }
}

/// `None` without groups.
pub(super) fn time_line(plan: &Schedule) -> Option<Chart> {
    let by_end = plan
        .groups
        .iter()
        .k_smallest_by_key(MOST_GROUPS, |group| group.finish.estimate);
    let groups = by_end.sorted_by_key(|group| group.start).collect_vec();
    let rows = || (0..).map(f64::from).zip(&groups);
    let bars = |from: fn(&PlannedGroup) -> Day, to: fn(&PlannedGroup) -> Day| {
        rows().map(move |(row, group)| [(at(from(group)), row), (at(to(group)), row)])
    };
    let which = if groups.len() < plan.groups.len() {
        format!(" (the first {MOST_GROUPS})")
    } else {
        String::new()
    };
    let names = Scale::rows(groups.iter().map(|group| &group.name));
    let range = format!("{} range", level(plan.coverage));
    let chart = Chart::new(
        format!("Each group from start to finish{which}"),
        Scale::Dates.labelled("Date"),
        names,
    )
    .lines(
        &range,
        Tone::Soft,
        14,
        bars(|group| group.finish.low, |group| group.finish.high),
    )
    .lines(
        "Under way",
        Tone::Main,
        3,
        bars(|group| group.start, |group| group.finish.estimate),
    )
    .dots(
        "Finish",
        Tone::Main,
        5,
        rows().map(|(row, group)| (at(group.finish.estimate), row)),
    );
    (!groups.is_empty()).then(|| with_deadline(chart, plan, -0.5, groups.len() as f64 - 0.5))
}
