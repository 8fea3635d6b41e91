//! A plan's tables, for people and for programs.

use effortcast_core::notice::count;
use effortcast_core::schedule::{Dates, Planned, PlannedGroup, Schedule, Verdict};
use itertools::Itertools;

use super::durations;
use super::wording::{chance, label, unit_name};
use crate::{Cell, Table};

/// At most this many projects are shown with their durations. The data has all.
const SHOWN: usize = 8;

fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Safe => "safe",
        Verdict::AtRisk => "at risk",
        Verdict::Out => "out",
    }
}

fn dates(dates: Dates) -> [Cell; 3] {
    [dates.estimate, dates.low, dates.high].map(|day| day.to_string().into())
}

fn odds(odds: Option<f64>, mark: Option<Verdict>) -> Option<Cell> {
    Some(format!("{}, {}", chance(odds?), verdict(mark?)).into())
}

fn odds_data(odds: Option<f64>, mark: Option<Verdict>) -> [Cell; 2] {
    [
        Cell::percent(odds),
        mark.map(verdict).unwrap_or_default().into(),
    ]
}

/// About `most` items at even steps, the last, and the last before each cut line.
pub(super) fn backlog(plan: &Schedule, most: usize) -> Table {
    let items = &plan.backlog;
    let step = items.len().div_ceil(most);
    let is_shown = |&at: &usize| {
        (at + 1) % step == 0
            || items
                .get(at + 1)
                .is_none_or(|next| next.verdict != items[at].verdict)
    };
    let row = |at: usize| {
        let item = &items[at];
        let named = [
            Cell::count(at + 1),
            label(item.id.as_deref(), &item.name).into(),
        ];
        named
            .into_iter()
            .chain(dates(item.finish))
            .chain(odds(item.chance, item.verdict))
            .collect()
    };
    let which = if step > 1 {
        format!(" (some of the {})", count(items.len(), "item"))
    } else {
        String::new()
    };
    let columns = ["No.", plan.noun.heading(), "Finish", "Early", "Late"]
        .into_iter()
        .chain(plan.deadline.map(|_| "By the deadline"));
    let rows = (0..items.len()).filter(is_shown).map(row);
    Table::new(
        format!("When each item and all above it are done{which}"),
        columns,
        rows,
    )
}

/// `None` without groups.
pub(super) fn groups(plan: &Schedule, most: usize) -> Option<Table> {
    let row = |group: &PlannedGroup| {
        let named = [(&group.name).into(), Cell::count(group.items)];
        let expected = group.effort.map(|effort| Cell::amount(effort.expected));
        named
            .into_iter()
            .chain(expected)
            .chain(dates(group.finish))
            .chain(odds(group.chance, group.verdict))
            .collect()
    };
    let expected = format!(
        "Expected {}",
        plan.unit.as_deref().map_or("effort".into(), unit_name)
    );
    let columns = ["Group", "Items"]
        .into_iter()
        .chain(plan.groups.first()?.effort.map(|_| expected.as_str()))
        .chain(["Finish", "Early", "Late"])
        .chain(plan.deadline.map(|_| "By the deadline"));
    let which = if plan.groups.len() > most {
        format!(" (the first {most})")
    } else {
        String::new()
    };
    Some(Table::new(
        format!("When each group's last item is done{which}"),
        columns,
        plan.groups.iter().take(most).map(row),
    ))
}

pub(super) fn durations(plan: &Schedule) -> Option<Table> {
    let items = plan
        .backlog
        .iter()
        .filter_map(|item| Some((item.name.as_str(), item.duration?)));
    durations::table(items.take(SHOWN), plan.coverage)
}

pub(super) fn data(plan: &Schedule) -> Vec<Table> {
    let row = |item: &Planned| {
        let named = [
            item.id.clone().unwrap_or_default().into(),
            (&item.name).into(),
        ];
        named
            .into_iter()
            .chain(dates(item.finish))
            .chain(odds_data(item.chance, item.verdict))
            .collect()
    };
    let columns = ["id", "name", "estimate", "low", "high", "chance", "verdict"];
    let mut backlog = Table::new("Backlog", columns, plan.backlog.iter().map(row));
    durations::push_columns(
        &mut backlog,
        &plan
            .backlog
            .iter()
            .filter_map(|item| item.duration)
            .collect_vec(),
    );
    if plan.groups.is_empty() {
        return vec![backlog];
    }
    backlog.push_column(
        "group",
        plan.backlog
            .iter()
            .map(|item| item.group.clone().unwrap_or_default().into()),
    );
    vec![backlog, groups_data(plan)]
}

fn groups_data(plan: &Schedule) -> Table {
    let row = |group: &PlannedGroup| {
        let named = [
            (&group.name).into(),
            Cell::count(group.items),
            group.start.to_string().into(),
        ];
        let expected = Cell::amount(group.effort.map(|effort| effort.expected));
        named
            .into_iter()
            .chain(dates(group.finish))
            .chain(odds_data(group.chance, group.verdict))
            .chain([expected])
            .collect()
    };
    let columns = [
        "name",
        "items",
        "start",
        "estimate",
        "low",
        "high",
        "chance",
        "verdict",
        "expected_effort",
    ];
    Table::new("Groups", columns, plan.groups.iter().map(row))
}
