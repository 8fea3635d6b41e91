//! A review: how the finished work held, where the rest is heading, and what changed.

use std::path::Path;

use effortcast_core::VERSION;
use effortcast_core::notice::{count, first_few, rounded};
use effortcast_core::review::{Added, AtCompletion, Outcome, Review, Reviewed, ReviewedTotal};
use itertools::Itertools;

use super::bias;
use super::precision::Rounded;
use super::wording::{chance, effort, label, level, unit_name, with_unit};
use crate::chart::{Chart, Scale, Tone};
use crate::document::{amount, percent};
use crate::{Block, Cell, Document, Table};

/// This many items explain a miss in words, and this many are drawn.
const EXPLAINING: usize = 5;
const DRAWN: usize = 20;

/// What `review` reports.
pub fn review(review: &Review) -> Document {
    let finished = review.total.map(|total| about_finished(review, total));
    let mut said = finished
        .into_iter()
        .chain(review.at_completion.map(|end| about_the_end(review, end)));
    let lead = said
        .next()
        .unwrap_or("None of the quoted work was finished with a recorded effort.".into());
    let mut blocks = vec![Block::Lead(lead), Block::Figures(headline(review))];
    blocks.extend(said.chain(about_changes(review)).map(Block::Text));
    blocks.extend(misses(review).map(Block::Table));
    blocks.extend(bias::blocks(&review.groups, "the quote's"));
    blocks.extend(chart(review).map(Block::from));
    let added = (!review.added.is_empty()).then(|| added(review));
    blocks.push(Block::Detail(
        [items(review)]
            .into_iter()
            .chain(added.clone())
            .map(Block::Table)
            .collect(),
    ));
    let others = Vec::from_iter(
        added
            .into_iter()
            .chain((!review.groups.is_empty()).then(|| bias::table(&review.groups))),
    );
    Document {
        title: format!(
            "Review against {}",
            Path::new(&review.actuals_name)
                .file_stem()
                .unwrap_or_default()
                .display()
        ),
        blocks,
        notices: review.notices.clone(),
        provenance: format!("Made by effortcast {VERSION}."),
        data: [vec![data(review)], others.clone()].concat(),
        sheets: [
            vec![Table {
                title: "Items".into(),
                ..items(review)
            }],
            others,
        ]
        .concat(),
    }
}

fn about_finished(review: &Review, total: ReviewedTotal) -> String {
    let quoted = Rounded::of(total.amount);
    let side = match total.in_range {
        true => "inside",
        false if total.actual > total.amount.high => "above",
        false => "below",
    };
    let held = review
        .items
        .iter()
        .filter(|item| item.in_range == Some(true))
        .count();
    let each = match total.items {
        1 => String::new(),
        items => format!(
            " Their own ranges held for {} of {}.",
            amount(held as f64),
            amount(items as f64)
        ),
    };
    format!(
        "The {} took {}, against {} quoted: {side} the {} range of {} to {}.{each}",
        count(total.items, &format!("finished {}", review.noun.name())),
        effort(total.actual, review.unit.as_deref()),
        quoted.estimate,
        level(review.coverage),
        quoted.low,
        quoted.high,
    )
}

fn about_the_end(review: &Review, end: AtCompletion) -> String {
    let unit = review.unit.as_deref();
    let whole = Rounded::of(end.amount);
    let budget = effort(end.budget, unit);
    let budget = match end.budget_from {
        "price" => format!("the {budget} that its price pays for"),
        "range" => format!("the top of its quoted range, {budget},"),
        _ => format!("its budget of {budget}"),
    };
    format!(
        "With {} spent, all the quoted work is heading for about {} ({} to {}). The chance of staying within {budget} is {}.",
        effort(end.spent, unit),
        with_unit(&whole.estimate, unit),
        whole.low,
        whole.high,
        chance(end.chance)
    )
}

fn about_changes(review: &Review) -> Option<String> {
    let noun = review.noun.name();
    let with = |state: Outcome, what: &str| {
        let names = review
            .items
            .iter()
            .filter(|item| item.state == state)
            .map(|item| &item.name)
            .collect_vec();
        (!names.is_empty()).then(|| {
            format!(
                "{what}: {} ({}).",
                count(names.len(), noun),
                first_few(names)
            )
        })
    };
    let spent = review
        .added
        .iter()
        .filter_map(|item| item.spent)
        .fold(0.0, |sum, spent| sum + spent);
    let added = (!review.added.is_empty()).then(|| {
        let names = first_few(review.added.iter().map(|item| &item.name));
        let taken = effort(spent, review.unit.as_deref());
        format!(
            "Added since, and not in these figures: {} ({names}), with {taken} so far.",
            count(review.added.len(), noun)
        )
    });
    let changes = [
        added,
        with(Outcome::Dropped, "Dropped"),
        with(Outcome::Unrecorded, "Finished with no recorded effort"),
    ];
    Some(changes.into_iter().flatten().join(" ")).filter(|text| !text.is_empty())
}

fn headline(review: &Review) -> Vec<[String; 3]> {
    let unit = review.unit.as_deref();
    let actual = |total: ReviewedTotal| {
        [
            "Finished work".into(),
            effort(total.actual, unit),
            format!("quoted: {}", Rounded::of(total.amount).range()),
        ]
    };
    let held = |rate: f64| {
        [
            "Ranges that held".into(),
            percent(rate),
            format!("the aim is {}", level(review.coverage)),
        ]
    };
    let end = |end: AtCompletion| {
        let whole = Rounded::of(end.amount);
        [
            [
                "At completion".into(),
                with_unit(&whole.estimate, unit),
                whole.range(),
            ],
            [
                "Within budget".into(),
                chance(end.chance),
                format!("of {}", effort(end.budget, unit)),
            ],
        ]
    };
    review
        .total
        .map(actual)
        .into_iter()
        .chain(review.hit_rate.map(held))
        .chain(review.at_completion.into_iter().flat_map(end))
        .collect()
}

/// The finished items that are furthest from what was expected, with their actual efforts.
fn furthest(review: &Review, most: usize) -> Vec<(&Reviewed, f64)> {
    let miss = |(item, actual): &(&Reviewed, f64)| (actual - item.amount.expected).abs();
    let finished = review
        .items
        .iter()
        .filter_map(|item| Some((item, item.actual?)));
    finished
        .k_largest_by(most, |a, b| miss(a).total_cmp(&miss(b)))
        .collect()
}

fn in_unit(review: &Review) -> String {
    review
        .unit
        .as_deref()
        .map(|unit| format!(", in {}", unit_name(unit)))
        .unwrap_or_default()
}

fn misses(review: &Review) -> Option<Table> {
    let row = |(item, actual): (&Reviewed, f64)| {
        let miss = actual - item.amount.expected;
        let signed = Cell {
            text: format!("{}{}", if miss > 0.0 { "+" } else { "" }, rounded(miss, 2)),
            value: Some(miss),
        };
        let name = label(item.id.as_deref(), &item.name);
        vec![
            name.into(),
            Cell::amount(item.amount.expected),
            Rounded::of(item.amount).range().into(),
            Cell::amount(actual),
            signed,
        ]
    };
    let rows = furthest(review, EXPLAINING)
        .into_iter()
        .map(row)
        .collect_vec();
    let columns = [review.noun.heading(), "Expected", "Range", "Actual", "Miss"];
    (!rows.is_empty()).then(|| {
        Table::new(
            format!("What explains most of the miss{}", in_unit(review)),
            columns,
            rows,
        )
    })
}

fn chart(review: &Review) -> Option<Chart> {
    let items = furthest(review, DRAWN);
    let rows = || (0..).map(f64::from).zip(&items);
    let actuals = |held: bool| {
        rows()
            .filter(move |(_, (item, _))| item.in_range == Some(held))
            .map(|(row, (_, actual))| (*actual, row))
    };
    let axis = Scale::Linear.labelled(format!("Effort{}", in_unit(review)));
    let chart = Chart::new(
        "The largest misses against their ranges",
        axis,
        Scale::rows(items.iter().map(|(item, _)| &item.name)),
    )
    .lines(
        &format!("{} range", level(review.coverage)),
        Tone::Soft,
        12,
        rows().map(|(row, (item, _))| [(item.amount.low, row), (item.amount.high, row)]),
    )
    .dots("Actual, inside", Tone::Main, 5, actuals(true))
    .dots("Actual, outside", Tone::Accent, 5, actuals(false));
    (!items.is_empty()).then_some(chart)
}

fn state(item: &Reviewed) -> &'static str {
    match item.state {
        Outcome::Finished if item.in_range == Some(true) => "in range",
        Outcome::Finished if item.actual > Some(item.amount.high) => "over",
        Outcome::Finished => "under",
        Outcome::Unrecorded => "no effort recorded",
        Outcome::InProgress => "under way",
        Outcome::NotBegun => "not begun",
        Outcome::Dropped => "dropped",
        Outcome::Missing => "not found",
    }
}

fn items(review: &Review) -> Table {
    let row = |item: &Reviewed| {
        let efforts = [
            Some(item.amount.expected),
            Some(item.amount.low),
            Some(item.amount.high),
            item.actual.or(item.spent),
        ];
        [label(item.id.as_deref(), &item.name).into()]
            .into_iter()
            .chain(efforts.map(Cell::amount))
            .chain([state(item).into()])
            .collect()
    };
    let unit = review
        .unit
        .as_deref()
        .map(|unit| format!(" ({})", unit_name(unit)))
        .unwrap_or_default();
    let efforts = ["Expected", "Low", "High", "Taken"].map(|name| format!("{name}{unit}"));
    let columns = [review.noun.heading().into()]
        .into_iter()
        .chain(efforts)
        .chain(["Outcome".into()]);
    Table::new("All the quoted work", columns, review.items.iter().map(row))
}

fn added(review: &Review) -> Table {
    let row = |item: &Added| {
        vec![
            label(item.id.as_deref(), &item.name).into(),
            Cell::amount(item.spent),
        ]
    };
    Table::new(
        "Added",
        [
            review.noun.heading().into(),
            format!("Taken{}", in_unit(review)),
        ],
        review.added.iter().map(row),
    )
}

fn data(review: &Review) -> Table {
    let row = |item: &Reviewed| {
        let quoted = [
            item.amount.estimate,
            item.amount.expected,
            item.amount.low,
            item.amount.high,
        ]
        .map(Some);
        let efforts = quoted
            .into_iter()
            .chain([item.actual, item.spent])
            .map(Cell::amount);
        let texts = [
            item.in_range.map(|held| held.to_string()),
            Some(state(item).into()),
            review.unit.clone(),
        ];
        let named = [
            item.id.clone().unwrap_or_default().into(),
            Cell::from(&item.name),
        ];
        named
            .into_iter()
            .chain(efforts)
            .chain(texts.map(|text| text.unwrap_or_default().into()))
            .collect()
    };
    let columns = [
        "id", "name", "estimate", "expected", "low", "high", "actual", "spent", "in_range",
        "outcome", "unit",
    ];
    Table::new("Items", columns, review.items.iter().map(row))
}
