//! Suggested story points, and sized items that look far off.

use effortcast_core::model::{FarOff, Quote};
use itertools::Itertools;

use super::wording::{chance, label};
use crate::{Cell, Table};

/// Every value that has a chance. Items that a refit estimates share the scale.
fn scale(quote: &Quote) -> Vec<f64> {
    quote
        .estimates
        .first()
        .map(|first| first.chances.iter().map(|each| each.value).collect())
        .unwrap_or_default()
}

/// The chances of the items at some places. `None` unless the efforts are story points.
pub(super) fn suggestions(quote: &Quote, shown: &[usize]) -> Option<Table> {
    let scale = scale(quote);
    let row = |&at: &usize| {
        let item = &quote.estimates[at];
        let named = [
            label(item.id.as_deref(), &item.name).into(),
            Cell::amount(item.amount.estimate),
        ];
        named
            .into_iter()
            .chain(item.chances.iter().map(|each| Cell::percent(each.chance)))
            .collect()
    };
    let columns = ["Item".into(), "Suggested".into()]
        .into_iter()
        .chain(scale.iter().map(f64::to_string));
    let which = if shown.len() < quote.estimates.len() {
        format!(" (the first {})", shown.len())
    } else {
        String::new()
    };
    (!scale.is_empty()).then(|| {
        Table::new(
            format!("The chance of each number of points{which}"),
            columns,
            shown.iter().map(row),
        )
    })
}

pub(super) fn far_off(quote: &Quote, most: usize) -> Option<Table> {
    let row = |item: &FarOff| {
        let name = label(item.id.as_deref(), &item.name);
        let odds = Cell {
            text: chance(item.chance),
            value: Some(item.chance),
        };
        vec![
            name.into(),
            Cell::amount(item.points),
            Cell::amount(item.suggested),
            odds,
        ]
    };
    let columns = ["Item", "Points", "Suggested", "Chance of so far"];
    let rows = quote.far_off.iter().take(most).map(row).collect_vec();
    (!rows.is_empty()).then(|| Table::new("Sized items that look far off", columns, rows))
}

/// Adds each value's chance to the data table of a quote's items.
pub(super) fn push_columns(table: &mut Table, quote: &Quote) {
    for (place, value) in scale(quote).into_iter().enumerate() {
        let chances = quote
            .estimates
            .iter()
            .map(|item| Cell::percent(item.chances.get(place).map(|each| each.chance)));
        table.push_column(&format!("chance_of_{value}"), chances);
    }
}
