//! Why an item has its estimate.

use effortcast_core::data::EMPTY;
use effortcast_core::model::{Analogue, Driver, Estimate, Quote, WORDING};
use effortcast_core::notice::{plain_header, rounded};
use itertools::Itertools;

use super::precision::Rounded;
use super::wording::{label, with_unit};
use crate::Block;
use crate::document::amount;

/// A driver that moves an estimate by less than this is merged with the other small ones.
const SMALL: f64 = 0.02;

pub(super) fn reasons(quote: &Quote, estimate: &Estimate) -> Block {
    let strong = estimate
        .drivers
        .iter()
        .take(6)
        .take_while(|driver| driver.multiplier.ln().abs() >= SMALL)
        .count();
    let (strong, small) = estimate.drivers.split_at(strong);
    let line = |Driver {
                    feature,
                    value,
                    typical,
                    multiplier,
                }: &Driver| {
        let column = plain_header(feature);
        match (column, value.as_str(), typical.as_str()) {
            (WORDING, ..) => format!("× {multiplier:.2} for its wording{}", words(estimate)),
            (_, EMPTY, _) => format!("× {multiplier:.2} because it has no {column}"),
            (.., EMPTY) => {
                format!("× {multiplier:.2} because {column} is {value}, where most have none")
            }
            _ => format!("× {multiplier:.2} because {column} is {value}, not {typical}"),
        }
    };
    let rest = small
        .iter()
        .map(|driver| driver.multiplier)
        .product::<f64>();
    let similar = |by_words: bool, heading: &str| {
        let took = |past: &Analogue| match by_words {
            true => format!("\"{}\" took {}", past.name, amount(past.actual)),
            false if past.detail.ends_with(EMPTY) => {
                format!("{} took {}", past.name, amount(past.actual))
            }
            false => format!(
                "{} ({}) took {}",
                past.name,
                past.detail,
                amount(past.actual)
            ),
        };
        let listed = estimate
            .analogues
            .iter()
            .filter(|past| past.by_words == by_words)
            .map(took)
            .join("; ");
        (!listed.is_empty()).then(|| format!("{heading}: {listed}"))
    };
    let items = strong
        .iter()
        .map(line)
        .chain((rest.ln().abs() >= 0.005).then(|| format!("× {rest:.2} for everything else")));
    let items = items
        .chain(similar(true, "Like it in words"))
        .chain(similar(false, "Most like it"))
        .chain(
            estimate
                .warnings
                .iter()
                .map(|odd| format!("Less sure, because {odd}")),
        );
    let title = format!(
        "{}: {}, where a typical {} takes {}",
        label(estimate.id.as_deref(), &estimate.name),
        with_unit(
            &Rounded::of(estimate.amount).estimate,
            quote.history.unit.as_deref()
        ),
        quote.history.noun.name(),
        rounded(estimate.baseline, 2)
    );
    Block::List(title, items.collect())
}

/// ": up for "migrate", down for "typo"".
fn words(estimate: &Estimate) -> String {
    let way = |name: &str, is_up: bool| {
        let words = estimate
            .words
            .iter()
            .filter(|word| (word.effect > 0.0) == is_up);
        let listed = words.map(|word| format!("\"{}\"", word.word)).join(", ");
        (!listed.is_empty()).then(|| format!("{name} for {listed}"))
    };
    let ways = [way("up", true), way("down", false)]
        .into_iter()
        .flatten()
        .join("; ");
    if ways.is_empty() {
        ways
    } else {
        format!(": {ways}")
    }
}
