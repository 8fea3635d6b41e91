//! A quote: the answer first, then the ranges, the total, the reasons and the track record.

use effortcast_core::data::MIN_PROJECTS;
use effortcast_core::model::{Analogue, ClientCopy, Driver, Estimate, Quote, WORDING};
use effortcast_core::notice::{Level, count, rounded};
use itertools::Itertools;

use super::figures::{Figures, MEANING};
use super::wording::chance;
use super::wording::effort;
use super::wording::in_unit;
use super::wording::provenance;
use super::wording::rules;
use super::{durations, points, record};
use crate::chart::{Chart, Scale, Tone};
use crate::document::amount;
use crate::{Block, Cell, Document, Table};

/// A driver that moves an estimate by less than this is merged with the other small ones.
const SMALL: f64 = 0.02;

/// What `estimate` reports.
pub fn quote(quote: &Quote) -> Document {
    let history = &quote.history;
    let figures = Figures {
        copy: &ClientCopy::of(quote),
        unit: format!(" {}", in_unit(history)),
    };
    let (shown, which) = figures.largest();

    let mut blocks = vec![
        Block::Lead(figures.lead()),
        Block::Figures(headline(quote, &figures)),
    ];
    blocks.extend(progress(quote).map(Block::Text));
    blocks.extend(money(quote, &figures).map(Block::Text));
    blocks.extend(record::sentences(
        history,
        &quote.learner.to_string(),
        &quote.track_record,
        quote.coverage,
    ));
    blocks.extend(figures.groups_table().map(Block::Table));
    blocks.extend([Block::Table(figures.table()), Block::Text(MEANING.into())]);
    let duration = |&at: &usize| {
        Some((
            quote.estimates[at].name.as_str(),
            quote.estimates[at].duration?,
        ))
    };
    blocks.extend(
        durations::table(shown.iter().filter_map(duration), quote.coverage).map(Block::Table),
    );
    blocks.extend(figures.range_chart().map(Block::from));
    blocks.push(chance_chart(quote, &figures).into());
    blocks.extend(size_chart(quote, &figures).map(Block::from));
    blocks.extend(points::suggestions(quote, &shown).map(Block::Table));
    blocks.extend(points::far_off(quote).map(Block::Table));
    if history.rows_used >= MIN_PROJECTS {
        blocks.push(Block::Heading(format!("Why{which}")));
        blocks.extend(shown.iter().map(|&at| reasons(quote, &quote.estimates[at])));
    }
    blocks.extend(rules(&quote.rules, history));
    blocks.push(Block::Detail(vec![
        Block::Heading("How far to trust it".into()),
        Block::Table(record::table(&quote.track_record)),
        Block::List(
            "Assumptions".into(),
            vec![
                "The new work is like the past work, and its effort will be recorded the same way.".into(),
                "Its scope stays as described. The ranges include only as much change as past projects had.".into(),
                "Projects tend to run over or under together, so the range of a total is wider than chance alone would make it.".into(),
            ],
        ),
    ]));
    Document {
        title: format!("Effort estimate from {}", history.name),
        blocks,
        notices: quote.notices.clone(),
        provenance: provenance([history], quote.seed),
        data: data(quote, &figures),
    }
}

/// A figure that the user typed, as it was typed.
fn exact(figure: f64) -> String {
    rounded(figure, 9)
}

/// The chance of staying within a quote's budget, if it has one.
pub fn budget_sentence(quote: &Quote) -> Option<String> {
    let budget = quote.budget?;
    let unit = quote
        .history
        .unit
        .as_ref()
        .map(|unit| format!(" {unit}"))
        .unwrap_or_default();
    Some(format!(
        "The chance of staying within the budget of {}{unit} is {}.",
        exact(budget.amount),
        chance(budget.chance)
    ))
}

fn progress(quote: &Quote) -> Option<String> {
    let progress = quote.total.progress?;
    let unit = quote.history.unit.as_deref();
    let left = progress.remaining;
    Some(format!(
        "That includes {} already spent. About {} are left ({} to {}).",
        effort(progress.spent, unit),
        effort(left.estimate, unit),
        amount(left.low),
        amount(left.high)
    ))
}

fn money(quote: &Quote, figures: &Figures) -> Option<String> {
    let cost = quote
        .cost
        .zip(figures.cost())
        .map(|(cost, text)| format!("At a rate of {}, the {text}", exact(cost.rate)));
    Some(budget_sentence(quote).into_iter().chain(cost).join(" ")).filter(|text| !text.is_empty())
}

fn headline(quote: &Quote, figures: &Figures) -> Vec<[String; 3]> {
    let mut headline = figures.headline();
    headline.extend(quote.budget.map(|budget| {
        [
            "Within budget".into(),
            chance(budget.chance),
            format!(
                "of {}",
                effort(budget.amount, quote.history.unit.as_deref())
            ),
        ]
    }));
    let warnings = quote
        .notices
        .iter()
        .filter(|notice| notice.level == Level::Warning)
        .count();
    headline.extend((warnings > 0).then(|| {
        [
            "Read first".into(),
            count(warnings, "warning"),
            "listed at the end".into(),
        ]
    }));
    headline
}

fn reasons(quote: &Quote, estimate: &Estimate) -> Block {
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
        match feature.as_str() {
            WORDING => format!("× {multiplier:.2} for its wording{}", words(estimate)),
            _ => format!("× {multiplier:.2} because {feature} is {value}, not {typical}"),
        }
    };
    let rest = small
        .iter()
        .map(|driver| driver.multiplier)
        .product::<f64>();
    let similar = |by_words: bool, heading: &str| {
        let took = |past: &Analogue| match by_words {
            true => format!("\"{}\" took {}", past.name, amount(past.actual)),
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
        "{}: {}, where a typical project takes {}",
        estimate.name,
        effort(estimate.amount.estimate, quote.history.unit.as_deref()),
        amount(estimate.baseline)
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

fn chance_chart(quote: &Quote, figures: &Figures) -> Chart {
    let total = &quote.total_distribution;
    let point = |effort: f64| (effort, total.chance_within(effort));
    let curve = (-22..=21)
        .map(|tenth| point(total.at(f64::from(tenth) / 10.0)))
        .collect_vec();
    let chart = Chart::new(
        "The chance of finishing within a given total",
        figures.effort_axis(Scale::Linear),
        Scale::Percent.labelled("Chance"),
    )
    .lines("", Tone::Main, 3, [curve])
    .dots("Estimate", Tone::Main, 5, [point(quote.total.estimate)]);
    match quote.budget {
        Some(budget) => {
            let name = format!("Budget: {}", chance(budget.chance));
            chart
                .lines(
                    &name,
                    Tone::Accent,
                    2,
                    [[(budget.amount, 0.0), (budget.amount, 1.0)]],
                )
                .dots("", Tone::Accent, 5, [(budget.amount, budget.chance)])
        }
        None => chart,
    }
}

fn size_chart(quote: &Quote, figures: &Figures) -> Option<Chart> {
    let sizes = quote.sizes.as_ref()?;
    let new = || {
        sizes
            .new
            .iter()
            .copied()
            .zip(quote.estimates.iter().map(|estimate| estimate.amount))
    };
    let logged = sizes
        .past
        .iter()
        .map(|past| past.0)
        .chain(sizes.new.iter().copied())
        .all(|size| size != 0.0);
    let x = if logged {
        Scale::Log.labelled(format!("{} (log scale)", sizes.feature))
    } else {
        Scale::Linear.labelled(&sizes.feature)
    };
    let chart = Chart::new(
        "The new projects among the past ones",
        x,
        figures.effort_axis(Scale::Log),
    )
    .dots("Past project", Tone::Muted, 3, sizes.past.iter().copied())
    .lines(
        "",
        Tone::Accent,
        2,
        new()
            .filter(|_| quote.estimates.len() <= 50)
            .map(|(size, amount)| [(size, amount.low), (size, amount.high)]),
    )
    .dots(
        "New project",
        Tone::Accent,
        5,
        new().map(|(size, amount)| (size, amount.estimate)),
    );
    Some(chart)
}

fn data(quote: &Quote, figures: &Figures) -> Vec<Table> {
    let mut estimates = figures.estimates_data();
    estimates.push_column(
        "warnings",
        quote
            .estimates
            .iter()
            .map(|estimate| estimate.warnings.join("; ").into()),
    );
    figures.push_ids(&mut estimates);
    points::push_columns(&mut estimates, quote);
    durations::push_columns(
        &mut estimates,
        &quote
            .estimates
            .iter()
            .filter_map(|item| item.duration)
            .collect_vec(),
    );
    let drivers = quote.estimates.iter().flat_map(|e| {
        e.drivers.iter().map(|d| {
            vec![
                (&e.name).into(),
                (&d.feature).into(),
                (&d.value).into(),
                (&d.typical).into(),
                Cell::fixed(d.multiplier, 2),
            ]
        })
    });
    let similar = quote.estimates.iter().flat_map(|e| {
        e.analogues.iter().map(|past| {
            vec![
                (&e.name).into(),
                (&past.name).into(),
                Cell::amount(past.actual),
            ]
        })
    });
    let tables = [
        estimates,
        figures.total_data(),
        figures.groups_data().unwrap_or_default(),
        points::far_off(quote)
            .map(|table| Table {
                title: "Far off".into(),
                ..table
            })
            .unwrap_or_default(),
        Table::new(
            "Drivers",
            ["name", "feature", "value", "typical", "multiplier"],
            drivers,
        ),
        Table::new(
            "Similar projects",
            ["name", "past_project", "actual"],
            similar,
        ),
    ];
    tables
        .into_iter()
        .filter(|table| !table.rows.is_empty())
        .collect()
}
