//! A quote: the answer first, then the ranges, the total, the reasons and the track record.

use effortcast_core::model::{Amount, Driver, Estimate, Quote};
use effortcast_core::notice::count;
use itertools::Itertools;

use super::{effort, in_unit, level, provenance, record, rules};
use crate::chart::{Chart, Scale, Tone};
use crate::document::{amount, percent};
use crate::{Block, Cell, Document, Table};

/// How many projects, the largest, get their reasons and a bar of their own. The data tables have all.
const EXPLAINED: usize = 20;

/// A driver that moves an estimate by less than this is merged with the other small ones.
const SMALL: f64 = 0.02;

/// What `estimate` reports.
pub fn quote(quote: &Quote) -> Document {
    let (history, several) = (&quote.history, quote.estimates.len() > 1);
    let largest = quote
        .estimates
        .iter()
        .enumerate()
        .k_largest_by(EXPLAINED, |a, b| a.1.amount.estimate.total_cmp(&b.1.amount.estimate).then(b.0.cmp(&a.0)));
    let shown = largest.sorted_by_key(|(row, _)| *row).map(|(_, estimate)| estimate).collect_vec();
    let which = if shown.len() < quote.estimates.len() { format!(" (the {EXPLAINED} largest)") } else { String::new() };

    let mut blocks = vec![Block::Lead(lead(quote)), Block::Figures(figures(quote))];
    blocks.extend(money(quote).map(Block::Text));
    blocks.extend(record::sentences(history, &quote.learner.to_string(), &quote.track_record, quote.coverage));
    blocks.push(Block::Table(table(quote)));
    blocks.push(Block::Text("The estimate is as likely to be beaten as missed. The expected effort allows for overruns, and is the figure that adds up.".into()));
    blocks.extend(several.then(|| range_chart(quote, &shown, &which).into()));
    blocks.push(chance_chart(quote).into());
    blocks.extend(size_chart(quote).map(Block::from));
    blocks.push(Block::Heading(format!("Why{which}")));
    blocks.extend(shown.iter().map(|estimate| reasons(quote, estimate)));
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
        data: data(quote),
    }
}

fn lead(quote: &Quote) -> String {
    let (total, history) = (quote.total, &quote.history);
    let (subject, and_is) = match &quote.estimates[..] {
        [only] => (only.name.clone(), ", and is"),
        all => (format!("The {}", count(all.len(), "project")), " in all, and are"),
    };
    let (likely, low, high) = (effort(total.estimate, history), amount(total.low), effort(total.high, history));
    format!(
        "{subject} should take about {likely}{and_is} {} likely to take between {low} and {high}.",
        level(quote.coverage)
    )
}

/// Never 0% or 100%, which no history can show.
fn chance(share: f64) -> String {
    match share {
        ..0.01 => "under 1%".into(),
        0.99.. => "over 99%".into(),
        _ => percent(share),
    }
}

fn money(quote: &Quote) -> Option<String> {
    let exact = |figure: f64| effortcast_core::notice::rounded(figure, 9);
    let unit = quote.history.unit.as_ref().map(|unit| format!(" {unit}")).unwrap_or_default();
    let budget = quote.budget.map(|budget| {
        format!(
            "The chance of staying within the budget of {}{unit} is {}.",
            exact(budget.amount),
            chance(budget.chance)
        )
    });
    let cost = quote.cost.map(|cost| {
        let Amount { estimate, expected, low, high } = cost.total;
        format!(
            "At a rate of {}, the cost is about {} ({} to {}), and {} is expected.",
            exact(cost.rate),
            amount(estimate),
            amount(low),
            amount(high),
            amount(expected)
        )
    });
    Some(budget.into_iter().chain(cost).join(" ")).filter(|text| !text.is_empty())
}

fn figures(quote: &Quote) -> Vec<[String; 3]> {
    let (total, history) = (quote.total, &quote.history);
    let mut figures = vec![
        ["Estimate".into(), effort(total.estimate, history), "as likely over as under".into()],
        [
            format!("{} range", level(quote.coverage)),
            format!("{} – {}", amount(total.low), amount(total.high)),
            history.unit.clone().unwrap_or_default(),
        ],
        ["Expected".into(), effort(total.expected, history), "the figure that adds up".into()],
    ];
    figures.extend(quote.budget.map(|budget| {
        ["Within budget".into(), chance(budget.chance), format!("of {}", effort(budget.amount, history))]
    }));
    figures.extend(quote.cost.map(|cost| {
        [
            "Cost".into(),
            amount(cost.total.estimate),
            format!("{} – {}", amount(cost.total.low), amount(cost.total.high)),
        ]
    }));
    let warnings =
        quote.notices.iter().filter(|notice| notice.level == effortcast_core::notice::Level::Warning).count();
    figures
        .extend((warnings > 0).then(|| ["Read first".into(), count(warnings, "warning"), "listed at the end".into()]));
    figures
}

fn cells(amount: Amount) -> [Cell; 4] {
    [amount.estimate, amount.expected, amount.low, amount.high].map(Cell::amount)
}

fn table(quote: &Quote) -> Table {
    let row = |name: &str, amount: Amount| {
        let cost = quote.cost.map(|cost| Cell::amount(amount.expected * cost.rate));
        [name.into()].into_iter().chain(cells(amount)).chain(cost).collect()
    };
    let has_total = quote.estimates.len() > 1;
    let rows = quote
        .estimates
        .iter()
        .map(|estimate| row(&estimate.name, estimate.amount))
        .chain(has_total.then(|| row("Total", quote.total)));
    let columns =
        ["Project", "Estimate", "Expected", "Low", "High"].into_iter().chain(quote.cost.map(|_| "Expected cost"));
    Table {
        has_total,
        ..Table::new(
            format!("Effort {}, with {} ranges", in_unit(&quote.history), level(quote.coverage)),
            columns,
            rows,
        )
    }
}

fn reasons(quote: &Quote, estimate: &Estimate) -> Block {
    let strong = estimate.drivers.iter().take(6).take_while(|driver| driver.multiplier.ln().abs() >= SMALL).count();
    let (strong, small) = estimate.drivers.split_at(strong);
    let line = |Driver { feature, value, typical, multiplier }: &Driver| {
        format!("× {multiplier:.2} because {feature} is {value}, not {typical}")
    };
    let rest = small.iter().map(|driver| driver.multiplier).product::<f64>();
    let similar = estimate
        .analogues
        .iter()
        .map(|past| format!("{} ({}) took {}", past.name, past.detail, amount(past.actual)))
        .join("; ");
    let items =
        strong.iter().map(line).chain((rest.ln().abs() >= 0.005).then(|| format!("× {rest:.2} for everything else")));
    let items = items
        .chain((!similar.is_empty()).then(|| format!("Most like it: {similar}")))
        .chain(estimate.warnings.iter().map(|odd| format!("Less sure, because {odd}")));
    let title = format!(
        "{}: {}, where a typical project takes {}",
        estimate.name,
        effort(estimate.amount.estimate, &quote.history),
        amount(estimate.baseline)
    );
    Block::List(title, items.collect())
}

fn effort_axis(quote: &Quote, scale: Scale) -> crate::chart::Axis {
    let log = if matches!(scale, Scale::Log) { " (log scale)" } else { "" };
    scale.labelled(format!("Effort {}{log}", in_unit(&quote.history)))
}

fn range_chart(quote: &Quote, shown: &[&Estimate], which: &str) -> Chart {
    let rows = || (0..).map(f64::from).zip(shown.iter().map(|estimate| estimate.amount));
    let (least, most) = effortcast_core::stats::summary::span(&rows().map(|(_, amount)| amount.estimate).collect_vec());
    let axis = effort_axis(quote, if most > 20.0 * least { Scale::Log } else { Scale::Linear });
    Chart::new(format!("Each project's range{which}"), axis, Scale::rows(shown.iter().map(|estimate| &estimate.name)))
        .lines(
            &format!("{} range", level(quote.coverage)),
            Tone::Soft,
            12,
            rows().map(|(row, amount)| [(amount.low, row), (amount.high, row)]),
        )
        .dots("Estimate", Tone::Main, 5, rows().map(|(row, amount)| (amount.estimate, row)))
}

fn chance_chart(quote: &Quote) -> Chart {
    let total = &quote.total_distribution;
    let point = |effort: f64| (effort, total.chance_within(effort));
    let curve = (-22..=21).map(|tenth| point(total.at(f64::from(tenth) / 10.0))).collect_vec();
    let chart = Chart::new(
        "The chance of finishing within a given total",
        effort_axis(quote, Scale::Linear),
        Scale::Percent.labelled("Chance"),
    )
    .lines("", Tone::Main, 3, [curve])
    .dots("Estimate", Tone::Main, 5, [point(quote.total.estimate)]);
    match quote.budget {
        Some(budget) => {
            let name = format!("Budget: {}", chance(budget.chance));
            chart.lines(&name, Tone::Accent, 2, [[(budget.amount, 0.0), (budget.amount, 1.0)]]).dots(
                "",
                Tone::Accent,
                5,
                [(budget.amount, budget.chance)],
            )
        }
        None => chart,
    }
}

fn size_chart(quote: &Quote) -> Option<Chart> {
    let sizes = quote.sizes.as_ref()?;
    let new = || sizes.new.iter().copied().zip(quote.estimates.iter().map(|estimate| estimate.amount));
    let logged = sizes.past.iter().map(|past| past.0).chain(sizes.new.iter().copied()).all(|size| size != 0.0);
    let x = if logged {
        Scale::Log.labelled(format!("{} (log scale)", sizes.feature))
    } else {
        Scale::Linear.labelled(&sizes.feature)
    };
    let chart = Chart::new("The new projects among the past ones", x, effort_axis(quote, Scale::Log))
        .dots("Past project", Tone::Muted, 3, sizes.past.iter().copied())
        .lines(
            "",
            Tone::Accent,
            2,
            new()
                .filter(|_| quote.estimates.len() <= 50)
                .map(|(size, amount)| [(size, amount.low), (size, amount.high)]),
        )
        .dots("New project", Tone::Accent, 5, new().map(|(size, amount)| (size, amount.estimate)));
    Some(chart)
}

fn data(quote: &Quote) -> Vec<Table> {
    let costs =
        ["cost_estimate", "cost_expected", "cost_low", "cost_high"].into_iter().filter(|_| quote.cost.is_some());
    let columns = ["name", "estimate", "expected", "low", "high"].into_iter().chain(costs).collect_vec();
    let row = |name: &str, amount: Amount| {
        let costs = quote.cost.into_iter().flat_map(|cost| cells(amount.times(cost.rate)));
        [name.into()].into_iter().chain(cells(amount)).chain(costs).collect_vec()
    };
    let estimates = quote
        .estimates
        .iter()
        .map(|estimate| [row(&estimate.name, estimate.amount), vec![estimate.warnings.join("; ").into()]].concat());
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
        e.analogues.iter().map(|past| vec![(&e.name).into(), (&past.name).into(), Cell::amount(past.actual)])
    });
    let tables = [
        Table::new("Estimates", columns.iter().chain(&["warnings"]), estimates),
        Table::new("Total", &columns, [row("Total", quote.total)]),
        Table::new("Drivers", ["name", "feature", "value", "typical", "multiplier"], drivers),
        Table::new("Similar projects", ["name", "past_project", "actual"], similar),
    ];
    tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
}
