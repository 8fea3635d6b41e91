//! A quote's pictures.

use effortcast_core::model::Quote;
use effortcast_core::notice::plain_header;
use itertools::Itertools;

use super::figures::Figures;
use super::wording::chance;
use crate::chart::{Chart, Scale, Tone};

pub(super) fn chance_chart(quote: &Quote, figures: &Figures) -> Chart {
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

pub(super) fn size_chart(quote: &Quote, figures: &Figures) -> Option<Chart> {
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
        Scale::Log.labelled(format!("{} (log scale)", plain_header(&sizes.feature)))
    } else {
        Scale::Linear.labelled(plain_header(&sizes.feature))
    };
    let chart = Chart::new(
        "The new work among the past",
        x,
        figures.effort_axis(Scale::Log),
    )
    .dots("Past", Tone::Muted, 3, sizes.past.iter().copied())
    .lines(
        "",
        Tone::Accent,
        2,
        new()
            .filter(|_| quote.estimates.len() <= 50)
            .map(|(size, amount)| [(size, amount.low), (size, amount.high)]),
    )
    .dots(
        "New",
        Tone::Accent,
        5,
        new().map(|(size, amount)| (size, amount.estimate)),
    );
    Some(chart)
}
