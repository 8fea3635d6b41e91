//! A quote's figures unrounded: as flat tables for programs, and as sheets for people.

use effortcast_core::client::{ClientItem, Scope};
use effortcast_core::model::Amount;
use effortcast_core::money::adding_up;
use itertools::Itertools;

use super::wording::{level, unit_name};
use crate::{Cell, Table};

/// Room for the columns that are added to a row later.
const USUAL_WIDTH: usize = 9;

fn cells(amount: Amount) -> [Cell; 4] {
    [amount.estimate, amount.expected, amount.low, amount.high].map(Cell::amount)
}

fn text(text: &Option<String>) -> Cell {
    text.clone().unwrap_or_default().into()
}

fn total(scope: &Scope) -> ClientItem {
    ClientItem {
        id: None,
        name: "Total".into(),
        group: None,
        amount: scope.total,
        cost: scope.cost,
        price: scope.price,
    }
}

fn flat(scope: &Scope, title: &str, items: &[&ClientItem]) -> Table {
    let costs = ["cost_estimate", "cost_expected", "cost_low", "cost_high"]
        .into_iter()
        .filter(|_| scope.cost.is_some());
    let efforts = ["estimate", "expected", "low", "high"]
        .into_iter()
        .filter(|_| scope.shows_efforts());
    let columns = ["name"]
        .into_iter()
        .chain(efforts)
        .chain(costs)
        .chain(scope.price.map(|_| "price"));
    let row = |item: &&ClientItem| {
        let amounts = Some(item.amount)
            .filter(|_| scope.shows_efforts())
            .into_iter()
            .chain(item.cost);
        let mut row = Vec::with_capacity(USUAL_WIDTH);
        row.push(Cell::from(&item.name));
        row.extend(amounts.flat_map(cells).chain(item.price.map(Cell::amount)));
        row
    };
    Table::new(title, columns, items.iter().map(row))
}

/// The items, their total and any groups. `warnings` has a cell for each item.
pub(super) fn data(scope: &Scope, warnings: Option<Vec<Cell>>) -> Vec<Table> {
    let items = &scope.estimates;
    let mut estimates = flat(scope, "Estimates", &items.iter().collect_vec());
    if let Some(warnings) = warnings {
        estimates.push_column("warnings", warnings);
    }
    // These come last, so that the other columns have the places that programs know.
    estimates.push_column("id", items.iter().map(|item| text(&item.id)));
    if scope.shows_efforts() {
        estimates.push_column("unit", items.iter().map(|_| text(&scope.unit)));
        estimates.push_column(
            "coverage",
            items.iter().map(|_| Cell::percent(scope.coverage.share())),
        );
    }
    if !scope.currency.is_empty() {
        estimates.push_column(
            "currency",
            items.iter().map(|_| scope.currency.name().into()),
        );
    }
    let mut tables = vec![estimates, flat(scope, "Total", &[&total(scope)])];
    if !scope.groups.is_empty() {
        tables[0].push_column("group", items.iter().map(|item| text(&item.group)));
        let mut groups = flat(
            scope,
            "Groups",
            &scope.groups.iter().map(|group| &group.whole).collect_vec(),
        );
        groups.push_column(
            "items",
            scope.groups.iter().map(|group| Cell::count(group.items)),
        );
        tables.push(groups);
    }
    tables
}

/// Only the columns that add up have a total, and those of the range have the total's own.
fn sheet(scope: &Scope, title: &str, first: &str, items: &[&ClientItem]) -> Table {
    let whole = total(scope);
    let lines = || items.iter().copied().chain([&whole]);
    let mut table = Table {
        has_total: true,
        ..Table::new(
            title,
            [first],
            lines().map(|item| vec![Cell::from(&item.name)]),
        )
    };
    let headed = |name: &str, unit: &str| {
        if unit.is_empty() {
            name.to_owned()
        } else {
            format!("{name} ({unit})")
        }
    };
    if items.iter().any(|item| item.id.is_some()) {
        table.push_column("Id", lines().map(|item| text(&item.id)));
    }
    if items.iter().any(|item| item.group.is_some()) {
        table.push_column("Group", lines().map(|item| text(&item.group)));
    }
    if scope.shows_efforts() {
        let unit = scope.unit.as_deref().map(unit_name).unwrap_or_default();
        let level = level(scope.coverage);
        table.push_column(
            &headed("Expected", &unit),
            lines().map(|item| Cell::amount(item.amount.expected)),
        );
        table.push_column(
            &headed(&format!("Low of {level} range"), &unit),
            lines().map(|item| Cell::amount(item.amount.low)),
        );
        table.push_column(
            &headed(&format!("High of {level} range"), &unit),
            lines().map(|item| Cell::amount(item.amount.high)),
        );
        table.push_column(
            &headed("As likely over as under", &unit),
            lines().map(|item| Cell::amount(item.amount.estimate)),
        );
    }
    let currency = &scope.currency;
    let mut push_money = |name: &str, of: fn(&ClientItem) -> Option<f64>| {
        if let Some(parts) = items
            .iter()
            .map(|item| of(item))
            .collect::<Option<Vec<f64>>>()
        {
            let mut amounts = adding_up(&parts, currency.cent());
            amounts.extend(adding_up(&[amounts.iter().sum()], currency.cent()));
            table.push_column(
                &headed(name, currency.name()),
                amounts
                    .into_iter()
                    .map(|amount| Cell::fixed(amount, currency.decimals())),
            );
        }
    };
    push_money("Expected cost", |item| Some(item.cost?.expected));
    push_money("Price", |item| item.price);
    table
}

pub(super) fn sheets(scope: &Scope) -> Vec<Table> {
    let estimates = sheet(
        scope,
        "Estimates",
        scope.noun.heading(),
        &scope.estimates.iter().collect_vec(),
    );
    let groups = scope.groups.iter().map(|group| &group.whole).collect_vec();
    [estimates]
        .into_iter()
        .chain((!groups.is_empty()).then(|| sheet(scope, "Groups", "Group", &groups)))
        .collect()
}
