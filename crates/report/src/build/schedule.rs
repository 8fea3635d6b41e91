//! A plan: the date first, then the deadline, each item's dates and the track record.

use effortcast_core::VERSION;
use effortcast_core::notice::{count, rounded};
use effortcast_core::schedule::{Dates, Day, Deadline, Planned, Schedule, Verdict};
use itertools::Itertools;

use super::wording::{chance, level};
use crate::chart::{Chart, Scale, Tone};
use crate::document::percent;
use crate::{Block, Cell, Document, Table};

/// A longer backlog is shown by about this many of its items. The data has all.
const SHOWN: usize = 40;

/// A line of the burn-up has at most this many points.
const DRAWN: usize = 200;

/// The burn-up goes back this many times as far as it goes forward.
const LOOKING_BACK: i32 = 2;

/// What `plan` reports.
pub fn schedule(plan: &Schedule) -> Document {
    let mut blocks = vec![Block::Lead(lead(plan)), Block::Figures(headline(plan))];
    blocks.extend(
        plan.deadline
            .map(|deadline| Block::Text(about_deadline(plan, &deadline))),
    );
    blocks.extend([
        Block::Text(about_pace(plan)),
        Block::Table(backlog(plan)),
        burn_up(plan).into(),
        chances(plan).into(),
    ]);
    Document {
        title: format!("Plan from {}", plan.history_name),
        blocks,
        notices: plan.notices.clone(),
        provenance: format!("Made by effortcast {VERSION}, as of {}.", plan.today),
        data: vec![data(plan)],
    }
}

fn lead(plan: &Schedule) -> String {
    let Dates {
        low,
        estimate,
        high,
    } = plan.finish;
    let is = if plan.backlog.len() == 1 { "is" } else { "are" };
    let items = count(plan.backlog.len(), "item");
    format!(
        "The {items} should be done by about {estimate}, and {is} {} likely to be done between {low} and {high}.",
        level(plan.coverage)
    )
}

fn headline(plan: &Schedule) -> Vec<[String; 3]> {
    let Dates {
        low,
        estimate,
        high,
    } = plan.finish;
    let mut figures = vec![
        [
            "Finish".into(),
            estimate.to_string(),
            "as likely later as sooner".into(),
        ],
        [
            format!("{} range", level(plan.coverage)),
            format!("{low} – {high}"),
            String::new(),
        ],
    ];
    figures.extend(plan.deadline.map(|deadline| {
        [
            "By the deadline".into(),
            chance(deadline.chance),
            deadline.date.to_string(),
        ]
    }));
    figures
}

fn about_deadline(plan: &Schedule, deadline: &Deadline) -> String {
    let odds = format!(
        "The chance of finishing by {} is {}.",
        deadline.date,
        chance(deadline.chance)
    );
    if deadline.items_fewer == 0 {
        return odds;
    }
    let with = |verdict| {
        plan.backlog
            .iter()
            .filter(|item| item.verdict == Some(verdict))
            .count()
    };
    let fewer = match with(Verdict::Safe) {
        0 => String::new(),
        _ => format!("drop the last {}, ", count(deadline.items_fewer, "item")),
    };
    format!(
        "{odds} Of the items, in order, {} are safe, {} at risk and {} out. To be {} sure, {fewer}move the date to {}, or work {} faster.",
        with(Verdict::Safe),
        with(Verdict::AtRisk),
        with(Verdict::Out),
        level(deadline.confidence),
        deadline.safe_date,
        percent(deadline.pace_more)
    )
}

fn about_pace(plan: &Schedule) -> String {
    let sized = plan.sized_by.as_ref().map_or(String::new(), |column| {
        format!(", where a larger \"{column}\" counts for more")
    });
    let record = plan.track_record;
    let held = record.hit_rate.map_or(
        "The history is too short to try such a forecast on its past days.".into(),
        |rate| {
            format!(
                "Made on {} for the next {}, such ranges held {} of the time.",
                count(record.forecasts, "past day"),
                count(record.items, "item"),
                percent(rate)
            )
        },
    );
    format!(
        "The pace is about {} items a week, from {}{sized}. {held} The dates hold if this work gets the whole of that pace, and none is added.",
        rounded(plan.pace, 2),
        count(plan.finished, "finished item")
    )
}

fn verdict(item: &Planned) -> Option<&'static str> {
    item.verdict.map(|verdict| match verdict {
        Verdict::Safe => "safe",
        Verdict::AtRisk => "at risk",
        Verdict::Out => "out",
    })
}

fn dates(item: &Planned) -> [Cell; 3] {
    [item.finish.estimate, item.finish.low, item.finish.high].map(|day| day.to_string().into())
}

/// Items at even steps, the last, and the last before each cut line.
fn backlog(plan: &Schedule) -> Table {
    let items = &plan.backlog;
    let step = items.len().div_ceil(SHOWN);
    let is_shown = |&at: &usize| {
        (at + 1) % step == 0
            || items
                .get(at + 1)
                .is_none_or(|next| next.verdict != items[at].verdict)
    };
    let row = |at: usize| {
        let item = &items[at];
        let name = item
            .id
            .iter()
            .filter(|id| **id != item.name)
            .chain([&item.name])
            .join(" ");
        let odds = item
            .chance
            .zip(verdict(item))
            .map(|(odds, verdict)| format!("{}, {verdict}", chance(odds)).into());
        [Cell::count(at + 1), name.into()]
            .into_iter()
            .chain(dates(item))
            .chain(odds)
            .collect()
    };
    let which = if step > 1 {
        format!(" (some of the {})", count(items.len(), "item"))
    } else {
        String::new()
    };
    let columns = ["No.", "Item", "Finish", "Early", "Late"]
        .into_iter()
        .chain(plan.deadline.map(|_| "By the deadline"));
    Table::new(
        format!("When each item and all above it are done{which}"),
        columns,
        (0..items.len()).filter(is_shown).map(row),
    )
}

fn data(plan: &Schedule) -> Table {
    let row = |item: &Planned| {
        let named = [
            item.id.clone().unwrap_or_default().into(),
            (&item.name).into(),
        ];
        named
            .into_iter()
            .chain(dates(item))
            .chain([
                Cell::percent(item.chance),
                verdict(item).unwrap_or_default().into(),
            ])
            .collect()
    };
    Table::new(
        "Backlog",
        ["id", "name", "estimate", "low", "high", "chance", "verdict"],
        plan.backlog.iter().map(row),
    )
}

fn at(day: Day) -> f64 {
    f64::from(day.0)
}

fn burn_up(plan: &Schedule) -> Chart {
    let since = plan.today.0 - LOOKING_BACK * plan.finish.high.since(plan.today);
    let done = plan.finished as f64;
    let recent = plan
        .finish_days
        .iter()
        .zip(1..)
        .filter(|(day, _)| day.0 >= since)
        .map(|(day, count)| (at(*day), f64::from(count)));
    let last_of_each_day = recent.coalesce(|a, b| if a.0 == b.0 { Ok(b) } else { Err((a, b)) });
    let past = last_of_each_day
        .chain([(at(plan.today), done)])
        .collect_vec();
    let ahead = |date: fn(&Dates) -> Day| {
        let step = plan.backlog.len().div_ceil(DRAWN);
        let points = plan
            .backlog
            .iter()
            .enumerate()
            .rev()
            .step_by(step)
            .map(|(place, item)| (at(date(&item.finish)), done + 1.0 + place as f64));
        points.chain([(at(plan.today), done)]).collect_vec()
    };
    let upright = |deadline: Deadline| {
        [
            (at(deadline.date), past[0].1),
            (at(deadline.date), done + plan.backlog.len() as f64),
        ]
    };
    let chart = Chart::new(
        "Items finished, and the forecast",
        Scale::Dates.labelled("Date"),
        Scale::Linear.labelled("Items finished"),
    )
    .lines(
        &format!("{} range", level(plan.coverage)),
        Tone::Soft,
        3,
        [ahead(|dates| dates.low), ahead(|dates| dates.high)],
    )
    .lines(
        "Finished, and forecast",
        Tone::Main,
        2,
        [past.clone(), ahead(|dates| dates.estimate)],
    );
    plan.deadline.into_iter().fold(chart, |chart, deadline| {
        chart.lines("Deadline", Tone::Accent, 2, [upright(deadline)])
    })
}

fn chances(plan: &Schedule) -> Chart {
    let day = |tenth: i32| Day(plan.today.0 + plan.days.at(f64::from(tenth) / 10.0).round() as i32);
    let curve = (-20..=20)
        .map(day)
        .dedup()
        .map(|day| (at(day), plan.chance_by(day)))
        .collect_vec();
    let chart = Chart::new(
        "The chance of being done by each date",
        Scale::Dates.labelled("Date"),
        Scale::Percent.labelled("Chance"),
    )
    .lines("", Tone::Main, 3, [curve]);
    plan.deadline.into_iter().fold(chart, |chart, deadline| {
        chart.dots(
            "Deadline",
            Tone::Accent,
            6,
            [(at(deadline.date), deadline.chance)],
        )
    })
}
