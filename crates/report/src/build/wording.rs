//! Phrases and tables that several reports share.

use crate::document::amount;
use crate::document::percent;
use crate::{Block, Cell, Table};
use effortcast_core::data::HistorySummary;
use effortcast_core::learners::tree::Rule;
use effortcast_core::measure::Measure;
use effortcast_core::notice::{first_few, plain_header};
use effortcast_core::stats::interval::Interval;
use effortcast_core::study::Showing;
use effortcast_core::{Coverage, Seed, VERSION};
use itertools::Itertools;

/// "hours", or "person-months", which nobody can take for a duration.
pub(super) fn unit_name(unit: &str) -> String {
    if ["days", "weeks", "months"].contains(&unit) {
        format!("person-{unit}")
    } else {
        unit.into()
    }
}

/// "1,250 hours" or "1 hour", or the bare figure where the unit is not known.
pub(super) fn with_unit(figure: &str, unit: Option<&str>) -> String {
    match unit.map(unit_name) {
        Some(unit) if figure == "1" => format!("1 {}", unit.trim_end_matches('s')),
        Some(unit) => format!("{figure} {unit}"),
        None => figure.into(),
    }
}

pub(super) fn effort(value: f64, unit: Option<&str>) -> String {
    with_unit(&amount(value), unit)
}

/// "in hours", or `in the unit of "effort"`.
pub(super) fn in_unit(history: &HistorySummary) -> String {
    let of_column = || format!("in the unit of \"{}\"", plain_header(&history.target));
    history
        .unit
        .as_deref()
        .map_or_else(of_column, |unit| format!("in {}", unit_name(unit)))
}

/// An item's id and name, or the one of them that it has.
pub(super) fn label(id: Option<&str>, name: &str) -> String {
    id.filter(|id| *id != name)
        .map_or_else(|| name.into(), |id| format!("{id} {name}"))
}

/// "80%", or "99.5%".
pub(super) fn level(coverage: Coverage) -> String {
    format!(
        "{}%",
        effortcast_core::notice::rounded(100.0 * coverage.share(), 4)
    )
}

/// "using size and language".
pub(super) fn using(history: &HistorySummary) -> String {
    let words = history
        .text_columns
        .iter()
        .map(|column| format!("the words of {}", plain_header(column)));
    match first_few(
        history
            .predictors
            .iter()
            .map(|column| plain_header(column).to_owned())
            .chain(words),
    ) {
        none if none.is_empty() => "with no column to predict from".into(),
        some => format!("using {some}"),
    }
}

pub(super) fn provenance<'a>(
    histories: impl IntoIterator<Item = &'a HistorySummary>,
    seed: Seed,
) -> String {
    let hashes: Vec<String> = histories
        .into_iter()
        .map(|history| format!("{} {}", history.name, history.data_hash))
        .collect();
    format!(
        "Made by effortcast {VERSION} with seed {}. SHA-256 of the data: {}.",
        seed.0,
        hashes.join("; ")
    )
}

/// A tree's leaves, or its heaviest if there are too many to read.
pub(super) fn rules(rules: &[Rule], history: &HistorySummary) -> Option<Block> {
    const MOST: usize = 40;
    let mut shown: Vec<&Rule> = rules.iter().collect();
    let mut title = format!("The tree's rules, {}", in_unit(history));
    if rules.len() > MOST {
        shown.sort_by(|a, b| b.projects.total_cmp(&a.projects));
        title += &format!(
            ": the {MOST} of {} that cover the most projects",
            rules.len()
        );
    }
    let conditions = |rule: &Rule| {
        if rule.conditions.is_empty() {
            "always".into()
        } else {
            rule.conditions.join(", and ")
        }
    };
    let rows = shown.into_iter().take(MOST).map(|rule| {
        vec![
            conditions(rule).into(),
            Cell::amount(rule.effort),
            Cell::amount(rule.projects),
        ]
    });
    (!rules.is_empty()).then(|| Block::Table(Table::new(title, ["If", "Effort", "Projects"], rows)))
}

pub(super) fn score(measure: Measure, value: f64) -> Cell {
    match measure {
        Measure::Mae | Measure::Mdae | Measure::Rmse => Cell::amount(value),
        Measure::Pred25 | Measure::Sa | Measure::Coverage => Cell::percent(value),
        Measure::LogError | Measure::Mmre | Measure::Mdmre | Measure::Crps | Measure::Pinball => {
            Cell::fixed(value, 3)
        }
        _ => Cell::fixed(value, 2),
    }
}

/// Never 0% or 100%, which no history can show.
pub(super) fn chance(share: f64) -> String {
    match share {
        ..0.01 => "under 1%".into(),
        0.99.. => "over 99%".into(),
        _ => percent(share),
    }
}

/// A figure with its confidence interval in brackets.
pub(super) fn with_interval(
    value: f64,
    interval: Option<Interval>,
    show: impl Fn(f64) -> Cell,
) -> Cell {
    let cell = show(value);
    match interval {
        Some(Interval { low, high }) => Cell {
            text: format!("{} [{}, {}]", cell.text, show(low).text, show(high).text),
            ..cell
        },
        None => cell,
    }
}

/// With a star before it if it is significant, so that its digits stay in line.
pub(super) fn marked(cell: Cell, showing: Showing) -> Cell {
    let star = if showing == Showing::Tie { "" } else { "*" };
    Cell {
        text: format!("{star}{}", cell.text),
        ..cell
    }
}

/// Every one of some names, as a sentence lists them.
pub(super) fn all_of(names: &[impl std::fmt::Display]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => {
            format!("{} and {last}", others.iter().join(", "))
        }
        _ => names.iter().join(""),
    }
}
