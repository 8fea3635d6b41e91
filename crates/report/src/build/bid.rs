//! A bid, for its author: the price, what it is made of, and what puts it at risk.

use effortcast_core::model::{Bid, Quote, Risk};
use effortcast_core::money::to_step;
use effortcast_core::notice::{first_few, rounded};
use itertools::Itertools;

use super::wording::{chance, label, level};
use crate::chart::{Chart, Scale, Tone};
use crate::document::percent;
use crate::{Cell, Table};

/// A sentence names at most this many risky items.
const NAMED: usize = 3;

/// The price less the expected cost, both as they are shown.
fn profit(quote: &Quote, bid: &Bid) -> f64 {
    to_step(bid.price, quote.currency.cent()) - to_step(bid.expected_cost, quote.currency.cent())
}

pub(super) fn lead(quote: &Quote, bid: &Bid) -> String {
    let outcome = if bid.expected_profit < 0.0 {
        "loss"
    } else {
        "profit"
    };
    format!(
        "At a price of {}, the expected {outcome} is {}, and the chance of a loss is {}.",
        quote.currency.exact(bid.price),
        quote.currency.exact(profit(quote, bid).abs()),
        chance(bid.chance_of_loss)
    )
}

pub(super) fn headline(quote: &Quote, bid: &Bid) -> [[String; 3]; 3] {
    [
        [
            "Price".into(),
            quote.currency.exact(bid.price),
            String::new(),
        ],
        [
            "Expected profit".into(),
            quote.currency.exact(profit(quote, bid)),
            "contingency and margin".into(),
        ],
        [
            "Chance of a loss".into(),
            chance(bid.chance_of_loss),
            String::new(),
        ],
    ]
}

pub(super) fn lines(quote: &Quote, bid: &Bid) -> Table {
    let currency = &quote.currency;
    let [cost, allowed, price] = [
        bid.expected_cost,
        bid.expected_cost + bid.contingency,
        bid.price,
    ]
    .map(|amount| to_step(amount, currency.cent()));
    let lines = [
        ("Expected cost".into(), cost),
        (
            format!("Contingency, to be {} sure", level(bid.confidence)),
            allowed - cost,
        ),
        (
            format!("Margin, {}% of the price", rounded(100.0 * bid.margin, 3)),
            price - allowed,
        ),
        ("Price".into(), price),
    ];
    let row = |(name, amount): (String, f64)| {
        vec![
            name.into(),
            Cell::fixed(to_step(amount, currency.cent()), currency.decimals()),
        ]
    };
    let heading = if currency.is_empty() {
        "Amount"
    } else {
        currency.name()
    };
    Table {
        has_total: true,
        ..Table::new("Price", ["Line", heading], lines.map(row))
    }
}

/// `None` for one item.
pub(super) fn about_risks(bid: &Bid) -> Option<String> {
    let named = |risk: &Risk| {
        format!(
            "{} ({})",
            label(risk.id.as_deref(), &risk.name),
            percent(risk.share)
        )
    };
    (!bid.risks.is_empty()).then(|| {
        format!(
            "The largest shares of the risk are in {}.",
            first_few(bid.risks.iter().take(NAMED).map(named))
        )
    })
}

pub(super) fn loss_chart(quote: &Quote, bid: &Bid) -> Option<Chart> {
    let cost = quote.cost_distribution.as_ref()?;
    let prices = (-12..=28)
        .map(|tenth| cost.at(f64::from(tenth) / 10.0))
        .chain([bid.price])
        .sorted_by(f64::total_cmp);
    let axis = Scale::Linear.labelled(format!("Price {}", quote.currency.name()).trim());
    let chart = Chart::new(
        "The chance of a loss at each price",
        axis,
        Scale::Percent.labelled("Chance of a loss"),
    )
    .lines(
        "",
        Tone::Main,
        3,
        [prices
            .map(|price| (price, 1.0 - cost.chance_within(price)))
            .collect_vec()],
    )
    .dots(
        "This price",
        Tone::Accent,
        6,
        [(bid.price, bid.chance_of_loss)],
    );
    Some(chart)
}
