//! The items of a quote and of a plan, as lists.

use effortcast_core::model::{Estimate, Quote};
use effortcast_core::schedule::{Planned, Schedule};

use super::figures::Figures;
use super::wording::{chance, level};
use crate::Cell;
use crate::screen::{Bar, GroupLine, Line, Listing, all_lines};

/// The figures are those of the report's own tables, so that they add up in the same way.
pub(super) fn of_quote(quote: &Quote, figures: &Figures) -> Listing {
    let table = figures.items_table();
    let without_name = |row: Vec<Cell>| Vec::from_iter(row.into_iter().skip(1));
    let mut rows = table.rows.into_iter().map(without_name);
    let line = |(place, (item, cells)): (usize, (&Estimate, Vec<Cell>))| Line {
        id: item.id.clone(),
        name: item.name.clone(),
        group: item.group.clone(),
        place: Some(place),
        cells,
        bar: Some(Bar {
            low: item.amount.low,
            estimate: item.amount.estimate,
            high: item.amount.high,
        }),
        ..Line::default()
    };
    let lines = quote
        .estimates
        .iter()
        .zip(rows.by_ref())
        .enumerate()
        .map(line)
        .collect();
    let subtotals = figures.groups_table().unwrap_or_default().rows;
    let groups = quote.groups.iter().zip(subtotals);
    let mut listing = Listing {
        title: table.title,
        noun: quote.history.noun.name(),
        columns: table.columns[1..].into(),
        lines,
        groups: groups
            .map(|(group, row)| GroupLine {
                name: group.name.clone(),
                cells: without_name(row),
            })
            .collect(),
        total: rows.next().unwrap_or_default(),
    };
    if quote.estimates.iter().any(|item| !item.chances.is_empty()) {
        suggest_points(&mut listing, quote);
    }
    Listing {
        lines: all_lines(listing.lines, &quote.left_out),
        ..listing
    }
}

fn suggest_points(listing: &mut Listing, quote: &Quote) {
    listing.columns.push("Suggested".into());
    for (line, item) in listing.lines.iter_mut().zip(&quote.estimates) {
        line.cells.push(Cell::amount(item.amount.estimate));
    }
}

pub(super) fn of_plan(plan: &Schedule) -> Listing {
    let line = |(place, item): (usize, &Planned)| {
        let finish = item.finish;
        let dates = [
            finish.estimate.to_string(),
            format!("{} – {}", finish.low, finish.high),
        ];
        let [low, estimate, high] =
            [finish.low, finish.estimate, finish.high].map(|day| f64::from(day.0 - plan.today.0));
        Line {
            id: item.id.clone(),
            name: item.name.clone(),
            group: item.group.clone(),
            place: Some(place),
            cells: dates
                .into_iter()
                .chain(item.chance.map(chance))
                .map(Cell::from)
                .collect(),
            bar: Some(Bar {
                low,
                estimate,
                high,
            }),
            verdict: item.verdict,
            ..Line::default()
        }
    };
    let columns = ["Finish".into(), format!("{} range", level(plan.coverage))];
    Listing {
        title: format!("When each {} and all above it are done", plan.noun.name()),
        noun: plan.noun.name(),
        columns: columns
            .into_iter()
            .chain(plan.deadline.map(|_| "In time".into()))
            .collect(),
        lines: all_lines(
            plan.backlog.iter().enumerate().map(line).collect(),
            &plan.left_out,
        ),
        groups: Vec::new(),
        total: Vec::new(),
    }
}
