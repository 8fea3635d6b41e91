//! A quote: the answer on one screen, and then its items, its reasons and its track record.

use effortcast_core::Notice;
use effortcast_core::client::Scope;
use effortcast_core::data::MIN_PROJECTS;
use effortcast_core::model::{Estimate, Quote};
use effortcast_core::notice::{plain_header, rounded};
use itertools::Itertools;

use super::figures::Figures;
use super::precision::Rounded;
use super::quote_charts::{chance_chart, size_chart};
use super::reasons::reasons;
use super::wording::{chance, effort, in_unit, provenance, rules, with_unit};
use super::{bid, durations, listings, points, record, scope_data};
use crate::{Block, Cell, Document, Screen, Table};

/// One screen has room for this many of the largest items or groups.
const BRIEF: usize = 8;

const ASSUMPTIONS: [&str; 3] = [
    "The new work is like the past work, and its effort will be recorded the same way.",
    "Its scope stays as described. The ranges include only as much change as past work had.",
    "Items tend to run over or under together, so the range of a total is wider than chance alone would make it.",
];

/// What `estimate` reports.
pub fn quote(quote: &Quote) -> Document {
    let history = &quote.history;
    let scope = Scope::for_author(quote);
    let figures = Figures::new(&scope, format!(" {}", in_unit(history)));
    let mut blocks = answer(quote, &figures);
    blocks.extend([
        Block::Brief(brief(quote, &figures)),
        Block::Detail(details(quote, &figures)),
    ]);
    let others = other_tables(quote);
    Document {
        title: format!("Effort estimate from {}", history.name),
        blocks,
        notices: quote.notices.clone(),
        provenance: provenance([history], quote.seed),
        data: data(quote, &scope)
            .into_iter()
            .chain(others.clone())
            .collect(),
        sheets: scope_data::sheets(&scope)
            .into_iter()
            .chain(others)
            .collect(),
    }
}

/// The main tables of [`quote`] alone, which for a long list are much less work.
pub fn quote_data(quote: &Quote) -> Vec<Table> {
    data(quote, &Scope::for_author(quote))
}

fn data(quote: &Quote, scope: &Scope) -> Vec<Table> {
    let items = || quote.estimates.iter();
    let warnings = items().map(|item| item.warnings.join("; ").into());
    let mut data = scope_data::data(scope, Some(warnings.collect()));
    points::push_columns(&mut data[0], quote);
    durations::push_columns(
        &mut data[0],
        &items().filter_map(|item| item.duration).collect_vec(),
    );
    data
}

/// A quote in an app, where each item's reasons are a click away.
pub fn quote_screen(quote: &Quote) -> Screen {
    let scope = Scope::for_author(quote);
    let figures = Figures::new(&scope, format!(" {}", in_unit(&quote.history)));
    let mut screen = Screen::opening_with(answer(quote, &figures));
    if quote.estimates.len() + quote.left_out.len() == 1 {
        screen.above.extend(item_reasons(quote, 0));
    } else {
        screen.list = Some(listings::of_quote(quote, &figures));
    }
    let charts = [
        Some(chance_chart(quote, &figures)),
        size_chart(quote, &figures),
    ];
    screen.below.push(Block::Text(figures.meaning()));
    screen
        .below
        .extend(points::far_off(quote, usize::MAX).map(Block::Table));
    screen
        .below
        .extend(charts.into_iter().flatten().map(Block::from));
    screen.below.extend(grounds(quote));
    screen
}

/// What there is to say of the item at one place, which is nothing if there is none.
pub fn item_reasons(quote: &Quote, place: usize) -> Vec<Block> {
    let Some(item) = quote.estimates.get(place) else {
        return Vec::new();
    };
    let duration = item.duration.map(|duration| (item.name.as_str(), duration));
    let chances = Table {
        title: "The chance of each number of points".into(),
        ..points::suggestions(quote, &[place]).unwrap_or_default()
    };
    let tables = [chances]
        .into_iter()
        .filter(|table| !table.rows.is_empty())
        .chain(durations::table(duration.into_iter(), quote.coverage));
    let why = match has_reasons(quote) {
        true => reasons(quote, item),
        false => Block::Text("With so little finished work, it rests on your own estimate.".into()),
    };
    let which_figure = "That is its estimate, which is as likely over as under. Its expected effort allows for overruns.";
    let remark =
        (has_reasons(quote) && item.chances.is_empty()).then(|| Block::Text(which_figure.into()));
    [why]
        .into_iter()
        .chain(remark)
        .chain(tables.map(Block::Table))
        .collect()
}

/// What a client's copy keeps back, for its author.
pub fn for_author(quote: &Quote) -> Option<Notice> {
    let kept_back = quote
        .bid
        .as_ref()
        .map(|own| bid::lead(quote, own))
        .into_iter()
        .chain(budget(quote))
        .join(" ");
    (!kept_back.is_empty())
        .then(|| Notice::warning("budget", kept_back + " The client's copy does not say so."))
}

fn answer(quote: &Quote, figures: &Figures) -> Vec<Block> {
    let mut sentences = quote
        .bid
        .iter()
        .map(|own| bid::lead(quote, own))
        .chain([figures.lead()]);
    let mut headline = match &quote.bid {
        Some(own) => bid::headline(quote, own)
            .into_iter()
            .chain(figures.headline().into_iter().take(2))
            .collect(),
        None => figures.headline(),
    };
    let unit = quote.history.unit.as_deref();
    headline.extend(quote.budget.map(|budget| {
        [
            "Within budget".into(),
            chance(budget.chance),
            format!("of {}", effort(budget.amount, unit)),
        ]
    }));
    let mut blocks = Vec::from_iter(sentences.next().map(Block::Lead));
    blocks.push(Block::Figures(headline));
    let rest = sentences
        .chain(progress(quote))
        .chain(budget(quote))
        .chain(cost(quote, figures))
        .join(" ");
    blocks.extend((!rest.is_empty()).then_some(Block::Text(rest)));
    if let Some(own) = &quote.bid {
        blocks.push(Block::Table(bid::lines(quote, own)));
        blocks.extend(bid::about_risks(own).map(Block::Text));
        blocks.extend(bid::loss_chart(quote, own).map(Block::from));
    }
    blocks.extend(record::sentences(
        &quote.history,
        &quote.learner.to_string(),
        &quote.track_record,
        quote.coverage,
    ));
    blocks
}

fn has_reasons(quote: &Quote) -> bool {
    quote.history.rows_used >= MIN_PROJECTS
}

fn brief(quote: &Quote, figures: &Figures) -> Vec<Block> {
    let first = Vec::from_iter(0..quote.estimates.len().min(BRIEF));
    if let Some(suggested) = points::suggestions(quote, &first) {
        return [suggested]
            .into_iter()
            .chain(points::far_off(quote, BRIEF / 2))
            .map(Block::Table)
            .collect();
    }
    match &quote.estimates[..] {
        [only] => Vec::from_iter(has_reasons(quote).then(|| reasons(quote, only))),
        _ => {
            // A price has lines of its own.
            let most = if quote.bid.is_some() {
                BRIEF / 2
            } else {
                BRIEF
            };
            let table = figures.brief_table(most);
            vec![Block::Table(table), Block::Text(figures.meaning())]
        }
    }
}

fn details(quote: &Quote, figures: &Figures) -> Vec<Block> {
    let (shown, which) = figures.largest();
    let all = Vec::from_iter(0..quote.estimates.len());
    let duration = |&at: &usize| {
        Some((
            quote.estimates[at].name.as_str(),
            quote.estimates[at].duration?,
        ))
    };
    let mut blocks = Vec::from_iter(
        points::suggestions(quote, &all)
            .into_iter()
            .chain(points::far_off(quote, usize::MAX))
            .map(Block::Table),
    );
    blocks.extend(figures.groups_table().map(Block::Table));
    blocks.extend([
        Block::Table(figures.items_table()),
        Block::Text(figures.meaning()),
    ]);
    blocks.extend(
        durations::table(shown.iter().filter_map(duration), quote.coverage).map(Block::Table),
    );
    let charts = [
        figures.range_chart(),
        Some(chance_chart(quote, figures)),
        size_chart(quote, figures),
    ];
    blocks.extend(charts.into_iter().flatten().map(Block::from));
    if has_reasons(quote) {
        blocks.push(Block::Heading(format!("Why{which}")));
        blocks.extend(shown.iter().map(|&at| reasons(quote, &quote.estimates[at])));
    }
    blocks.extend(grounds(quote));
    blocks
}

/// What all the estimates rest on.
fn grounds(quote: &Quote) -> Vec<Block> {
    let mut blocks = Vec::new();
    if has_reasons(quote) {
        blocks.extend(rules(&quote.rules, &quote.history));
        blocks.extend([
            Block::Heading("How far to trust it".into()),
            Block::Table(record::table(&quote.track_record)),
        ]);
    }
    blocks.push(Block::List(
        "Assumptions".into(),
        ASSUMPTIONS.map(String::from).into(),
    ));
    blocks
}

/// A figure that the user typed, as it was typed.
fn exact(figure: f64) -> String {
    rounded(figure, 9)
}

fn budget(quote: &Quote) -> Option<String> {
    let budget = quote.budget?;
    let amount = with_unit(&exact(budget.amount), quote.history.unit.as_deref());
    Some(format!(
        "The chance of staying within the budget of {amount} is {}.",
        chance(budget.chance)
    ))
}

fn progress(quote: &Quote) -> Option<String> {
    let progress = quote.total.progress?;
    let unit = quote.history.unit.as_deref();
    let Rounded {
        estimate,
        low,
        high,
    } = Rounded::of(progress.remaining);
    let spent = effort(progress.spent, unit);
    Some(format!(
        "That includes {spent} already spent, and leaves about {} ({low} to {high}).",
        with_unit(&estimate, unit)
    ))
}

fn cost(quote: &Quote, figures: &Figures) -> Option<String> {
    let rate = quote.cost?.rate;
    let is_mean = quote
        .estimates
        .iter()
        .filter_map(|item| Some(item.cost?.expected / item.amount.expected))
        .any(|own| (own / rate - 1.0).abs() > 1e-9);
    let (kind, rate) = if is_mean {
        ("mean rate", rounded(rate, 4))
    } else {
        ("rate", exact(rate))
    };
    Some(format!(
        "At a {kind} of {}, the {}",
        quote.currency.with(&rate),
        figures.cost()?
    ))
}

fn other_tables(quote: &Quote) -> Vec<Table> {
    let drivers = |item: &'_ Estimate| {
        let row = |driver: &effortcast_core::model::Driver| {
            let texts = [
                &item.name,
                plain_header(&driver.feature),
                &driver.value,
                &driver.typical,
            ]
            .map(Cell::from);
            texts
                .into_iter()
                .chain([Cell::fixed(driver.multiplier, 2)])
                .collect()
        };
        item.drivers.iter().map(row).collect_vec()
    };
    let similar = |item: &'_ Estimate| {
        item.analogues
            .iter()
            .map(|past| {
                vec![
                    (&item.name).into(),
                    (&past.name).into(),
                    Cell::amount(past.actual),
                ]
            })
            .collect_vec()
    };
    let tables = [
        quote
            .bid
            .as_ref()
            .map(|own| bid::lines(quote, own))
            .unwrap_or_default(),
        points::far_off(quote, usize::MAX)
            .map(|table| Table {
                title: "Far off".into(),
                ..table
            })
            .unwrap_or_default(),
        Table::new(
            "Drivers",
            ["name", "feature", "value", "typical", "multiplier"],
            quote.estimates.iter().flat_map(drivers),
        ),
        Table::new(
            "Similar projects",
            ["name", "past_project", "actual"],
            quote.estimates.iter().flat_map(similar),
        ),
    ];
    tables
        .into_iter()
        .filter(|table| !table.rows.is_empty())
        .collect()
}
