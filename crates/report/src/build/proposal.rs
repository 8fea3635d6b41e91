//! The copies for a client, which can be sent as they are.

use effortcast_core::client::{ClientCopy, ClientDate, ClientPlan, Letter};
use effortcast_core::notice::count;

use super::figures::Figures;
use super::scope_data;
use super::wording::{label, level, unit_name};
use crate::{Block, Cell, Document, Table};

/// The letter's heading, then `body`, and then its terms.
fn document(letter: &Letter, untitled: &str, body: Vec<Block>) -> Document {
    let facts = [
        ("For", letter.client.clone()),
        ("From", letter.author.clone()),
        ("Date", Some(letter.date.to_string())),
        ("Valid until", Some(letter.valid_until.to_string())),
        ("Delivery by", letter.delivery.map(|day| day.to_string())),
    ];
    let facts = facts
        .into_iter()
        .filter_map(|(name, fact)| Some([name.into(), fact?]));
    let lists = [
        ("Assumptions", &letter.assumptions),
        ("Not included", &letter.exclusions),
    ];
    let lists = lists
        .into_iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(title, items)| Block::List(title.into(), items.clone()));
    Document {
        title: letter.title.clone().unwrap_or(untitled.into()),
        blocks: [Block::Letterhead(facts.collect())]
            .into_iter()
            .chain(body)
            .chain(lists)
            .collect(),
        ..Document::default()
    }
}

/// A quote, for a client.
pub fn client_copy(copy: &ClientCopy) -> Document {
    let scope = &copy.scope;
    let figures = Figures::new(
        scope,
        scope
            .unit
            .as_deref()
            .map(|unit| format!(" in {}", unit_name(unit)))
            .unwrap_or_default(),
    );
    let mut body = match scope.price {
        Some(price) => {
            let delivery = copy
                .proposal
                .delivery
                .map(|day| format!(", with delivery by {day}"))
                .unwrap_or_default();
            vec![Block::Lead(format!(
                "The price is {}{delivery}.",
                scope.currency.exact(price)
            ))]
        }
        None => {
            let cost = figures
                .cost()
                .map(|cost| Block::Text(format!("The {cost}")));
            [Block::Lead(figures.lead()), Block::Text(figures.meaning())]
                .into_iter()
                .chain(cost)
                .collect()
        }
    };
    match figures.groups_table() {
        Some(groups) => body.extend(
            [groups]
                .into_iter()
                .chain(figures.tables_by_group())
                .map(Block::Table),
        ),
        None => body.push(Block::Table(figures.items_table())),
    }
    body.extend(figures.range_chart().map(Block::from));
    Document {
        data: scope_data::data(scope, None),
        sheets: scope_data::sheets(scope),
        ..document(&copy.proposal, "Proposal", body)
    }
}

/// A plan, for a client.
pub fn client_plan(plan: &ClientPlan) -> Document {
    let dates = |item: &ClientDate| {
        [item.finish.estimate, item.finish.low, item.finish.high]
            .map(|day| Cell::from(day.to_string()))
    };
    let table = |title: &str, first: &str, items: &[ClientDate]| {
        let row = |item: &ClientDate| {
            [label(item.id.as_deref(), &item.name).into()]
                .into_iter()
                .chain(dates(item))
                .collect()
        };
        Table::new(
            title,
            [first, "Finish", "Early", "Late"],
            items.iter().map(row),
        )
    };
    let lead = format!(
        "The work, of {}, should be done by about {}, and is {} likely to be done between {} and {}.",
        count(plan.backlog.len(), "item"),
        plan.finish.estimate,
        level(plan.coverage),
        plan.finish.low,
        plan.finish.high
    );
    let groups = (!plan.groups.is_empty()).then(|| table("Groups", "Group", &plan.groups));
    let tables = Vec::from_iter(groups.into_iter().chain([table(
        "Order of work",
        "Item",
        &plan.backlog,
    )]));
    let body = [Block::Lead(lead)]
        .into_iter()
        .chain(tables.iter().cloned().map(Block::Table))
        .collect();
    let row = |item: &ClientDate| {
        [
            item.id.clone().unwrap_or_default().into(),
            (&item.name).into(),
        ]
        .into_iter()
        .chain(dates(item))
        .collect()
    };
    let data = vec![Table::new(
        "Backlog",
        ["id", "name", "estimate", "low", "high"],
        plan.backlog.iter().map(row),
    )];
    Document {
        data,
        sheets: tables,
        ..document(&plan.proposal, "Delivery plan", body)
    }
}
