//! A plan: the date first, then the deadline, the growth, what the dates rest on, and the tables.

use effortcast_core::VERSION;
use effortcast_core::notice::{count, plain_header, rounded};
use effortcast_core::schedule::{
    Basis, Capacity, Dates, Deadline, Growth, Schedule, Verdict, WEEKDAYS,
};
use itertools::Itertools;

use super::wording::{chance, level};
use super::{listings, schedule_charts as charts, schedule_tables as tables};
use crate::document::{amount, percent};
use crate::{Block, Document, Screen};

/// One screen has room for about this many items or groups.
const BRIEF: usize = 8;

/// What `plan` reports.
pub fn schedule(plan: &Schedule) -> Document {
    let mut blocks = answer(plan);
    blocks.push(charts::burn_up(plan).into());
    let brief = tables::groups(plan, BRIEF).unwrap_or_else(|| tables::backlog(plan, BRIEF));
    blocks.extend([
        Block::Brief(vec![Block::Table(brief)]),
        Block::Detail(Vec::from_iter(
            tables::groups(plan, usize::MAX).map(Block::Table),
        )),
    ]);
    blocks.extend(charts::time_line(plan).map(Block::from));
    blocks.push(Block::Detail(vec![Block::Table(tables::backlog(
        plan,
        usize::MAX,
    ))]));
    blocks.extend(tables::durations(plan).map(Block::Table));
    blocks.push(charts::chances(plan).into());
    Document {
        title: format!("Plan from {}", plan.history_name),
        blocks,
        notices: plan.notices.clone(),
        provenance: format!("Made by effortcast {VERSION}, as of {}.", plan.today),
        data: tables::data(plan),
        sheets: Vec::new(),
    }
}

/// A plan in an app.
pub fn plan_screen(plan: &Schedule) -> Screen {
    let below = [
        tables::groups(plan, usize::MAX).map(Block::Table),
        charts::time_line(plan).map(Block::from),
        Some(charts::burn_up(plan).into()),
        tables::durations(plan).map(Block::Table),
        Some(charts::chances(plan).into()),
    ];
    Screen {
        list: Some(listings::of_plan(plan)),
        below: below.into_iter().flatten().collect(),
        ..Screen::opening_with(answer(plan))
    }
}

fn answer(plan: &Schedule) -> Vec<Block> {
    let mut blocks = vec![Block::Lead(lead(plan)), Block::Figures(headline(plan))];
    blocks.extend(deadline_sentence(plan).map(Block::Text));
    blocks.extend(
        plan.growth
            .map(|growth| Block::Text(about_growth(&growth, plan.noun.name()))),
    );
    blocks.push(Block::Text(match &plan.basis {
        Basis::Pace { pace, sized_by } => about_pace(plan, *pace, sized_by.as_deref()),
        Basis::Capacity { capacity } => about_capacity(plan, capacity),
    }));
    blocks
}

/// The chance of meeting a plan's deadline, and what would make it safe.
pub fn deadline_sentence(plan: &Schedule) -> Option<String> {
    plan.deadline
        .map(|deadline| about_deadline(plan, &deadline))
}

fn lead(plan: &Schedule) -> String {
    let Dates {
        low,
        estimate,
        high,
    } = plan.finish;
    let is = if plan.backlog.len() == 1 { "is" } else { "are" };
    let items = count(plan.backlog.len(), plan.noun.name());
    format!(
        "The {items} should be done by about {estimate}, and {is} {} likely to be done between {low} and {high}.",
        level(plan.coverage)
    )
}

fn with_range(dates: Dates) -> String {
    format!("{} ({} to {})", dates.estimate, dates.low, dates.high)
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
    let grown = plan.growth.and_then(|growth| growth.finish);
    figures.extend(grown.map(|dates| {
        [
            "With growth".into(),
            dates.estimate.to_string(),
            "if work is added as before".into(),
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
        _ => format!(
            "drop the last {}, ",
            count(deadline.items_fewer, plan.noun.name())
        ),
    };
    let more = match &plan.basis {
        Basis::Pace { .. } => format!("work {} faster", percent(deadline.pace_more)),
        Basis::Capacity { capacity } => {
            format!(
                "add {} hours a week",
                rounded(deadline.pace_more * capacity.team_hours_per_week, 2)
            )
        }
    };
    format!(
        "{odds} In the order of work: {} safe, {} at risk and {} out. To be {} sure, {fewer}move the date to {}, or {more}.",
        with(Verdict::Safe),
        with(Verdict::AtRisk),
        with(Verdict::Out),
        level(deadline.confidence),
        deadline.safe_date,
    )
}

fn about_growth(growth: &Growth, noun: &str) -> String {
    let to_what = if growth.within_epics {
        "to epics that had begun"
    } else {
        "to the backlog"
    };
    let past = format!(
        "Lately, {} {noun}s were added {to_what} for every 100 finished.",
        rounded(100.0 * growth.rate, 2)
    );
    let Some((added, finish)) = growth.items_added.zip(growth.finish) else {
        return format!(
            "{past} If that goes on it will hardly shrink, so the dates hold only if new work waits."
        );
    };
    let odds = growth
        .chance
        .map(|odds| format!(", and the chance of the deadline is {}", chance(odds)));
    format!(
        "{past} If that goes on, this work gains about {} and is done by {}{}.",
        count(added.round().max(1.0) as usize, noun),
        with_range(finish),
        odds.unwrap_or_default()
    )
}

fn about_calendar(plan: &Schedule) -> String {
    let days = &plan.working_days;
    let week = match days.len() {
        7 => "every day of the week".into(),
        3.. if WEEKDAYS.windows(days.len()).any(|run| run == days) => {
            format!("{} to {}", days[0], days[days.len() - 1])
        }
        _ => days.iter().join(", "),
    };
    let year_end = if plan.rests_at_year_end {
        ", but not from 24 December to 1 January"
    } else {
        ""
    };
    format!("Work goes on {week}{year_end}.")
}

fn about_pace(plan: &Schedule, pace: f64, sized_by: Option<&str>) -> String {
    let noun = plan.noun.name();
    let pace = match pace {
        ..0.7 => format!("one {noun} in {} weeks", rounded(1.0 / pace, 2)),
        ..1.05 => format!("{} {noun} a week", rounded(pace, 1)),
        _ => format!("{} {noun}s a week", rounded(pace, 2)),
    };
    let sized = sized_by.map(plain_header).map_or(String::new(), |column| {
        format!(", where a larger \"{column}\" counts for more")
    });
    let record = plan.track_record;
    let held = match record.hit_rate {
        None => "The history is too short to try such a forecast on its past days.".into(),
        Some(rate) => format!(
            "Made on {} for the next {}, such ranges held {} of the time.",
            count(record.forecasts, "past day"),
            count(record.items, noun),
            percent(rate)
        ),
    };
    format!(
        "The pace is about {pace}, from {}{sized}. {} {held} The dates hold if this work gets the whole of that pace, and none is added.",
        count(plan.finished, &format!("finished {}", plan.noun.name())),
        about_calendar(plan)
    )
}

fn about_capacity(plan: &Schedule, capacity: &Capacity) -> String {
    let people = if capacity.people == 1.0 {
        "1 person".into()
    } else {
        format!("{} people", amount(capacity.people))
    };
    let given = format!(
        "About {} hours of work are left, and there are {} hours a week for it: {people} at {}.",
        amount(capacity.hours_left),
        rounded(capacity.team_hours_per_week, 6),
        rounded(capacity.hours_per_week, 6),
    );
    let achieved = capacity.achieved_hours_per_week.map(|hours| {
        let end = capacity
            .finish_as_achieved
            .map_or("take over five years".into(), |dates| {
                format!("be done by {}", with_range(dates))
            });
        format!(
            "The history achieved about {} hours a week, and at that rate the work would {end}.",
            rounded(hours, 2)
        )
    });
    let record = plan.track_record;
    let held = record.hit_rate.map(|rate| {
        format!(
            "The ranges of effort behind the dates held for {} of {}.",
            percent(rate),
            count(record.forecasts, "past item")
        )
    });
    [Some(given), achieved, Some(about_calendar(plan)), held]
        .into_iter()
        .flatten()
        .join(" ")
}
