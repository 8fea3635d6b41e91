//! How a file was read: first what will be learnt from and quoted, then why.

use effortcast_core::data::State;
use effortcast_core::notice::{Level, count, first_few, plain_header};
use effortcast_core::stats::summary::sorted;
use effortcast_io::Inspection;
use effortcast_io::reading::{ColumnReport, Decision};
use itertools::Itertools;

use super::wording::{effort, in_unit, provenance};
use crate::chart::{Chart, Scale, Tone};
use crate::document::amount;
use crate::{Block, Cell, Document, Screen, Table};

/// What `inspect` reports.
pub fn inspection(found: &Inspection) -> Document {
    let mut blocks = vec![Block::Lead(lead(found)), Block::Text(to_do(found))];
    blocks.extend(list("In doubt", doubts(found)));
    blocks.push(Block::Table(decisions(found)));
    blocks.extend(predictors(found).map(Block::Table));
    blocks.extend(list("Columns left out", columns_left_out(found)));
    blocks.extend(list("Rows left out", rows_left_out(found)));
    blocks.push(Block::Text(outliers(found)));
    blocks.push(efforts_chart(found).into());
    // The lists already say what was left out.
    let is_news = |notice: &&effortcast_core::Notice| {
        notice.level == Level::Warning
            || !["column_left_out", "rows_left_out", "leak"].contains(&notice.code.as_str())
    };
    Document {
        title: format!("How {} was read", found.history.name),
        blocks,
        notices: found.notices.iter().filter(is_news).cloned().collect(),
        provenance: provenance([&found.history], found.seed),
        data: vec![columns_data(found), rows_data(found), decisions(found)],
        sheets: Vec::new(),
    }
}

/// An inspection in an app, which has the columns in a list of its own.
pub fn inspection_screen(found: &Inspection) -> Screen {
    let history = &found.history;
    let noun = history.noun.name();
    let figure = |label: &str, figure: String, detail: &str| [label.into(), figure, detail.into()];
    let figures = vec![
        figure(
            "To learn from",
            count(history.rows_used, noun),
            "finished, with an effort",
        ),
        figure(
            "They took",
            effort(history.target_sum, history.unit.as_deref()),
            &format!("by \"{}\"", plain_header(&history.target)),
        ),
        figure(
            "Still to do",
            count(found.pending, noun),
            "in the same files",
        ),
    ];
    let mut below = vec![Block::Table(decisions(found))];
    below.extend(list("Rows left out", rows_left_out(found)));
    below.extend([Block::Text(outliers(found)), efforts_chart(found).into()]);
    Screen {
        answer: vec![Block::Figures(figures)],
        below,
        ..Screen::default()
    }
}

fn list(title: &str, items: Vec<String>) -> Option<Block> {
    (!items.is_empty()).then(|| Block::List(title.into(), items))
}

fn lead(found: &Inspection) -> String {
    let history = &found.history;
    format!(
        "{} has {} to learn from, which took {} in all, and {}. The effort is \"{}\".",
        history.name,
        count(
            history.rows_used,
            &format!("finished {}", history.noun.name())
        ),
        effort(history.target_sum, history.unit.as_deref()),
        count(history.predictors.len(), "predictor"),
        plain_header(&history.target)
    )
}

fn to_do(found: &Inspection) -> String {
    if found.to_do.is_empty() {
        return "It has no work still to be done, so an estimate needs new work.".into();
    }
    let begun = found
        .to_do
        .iter()
        .filter(|item| item.state == State::InProgress)
        .count();
    let spent: f64 = found.to_do.iter().filter_map(|item| item.spent).sum();
    let progress = match begun {
        0 => String::new(),
        _ if spent > 0.0 => format!(
            " Work has begun on {begun}, and has taken {} so far.",
            effort(spent, found.history.unit.as_deref())
        ),
        _ => format!(" Work has begun on {begun}."),
    };
    let names = first_few(found.to_do.iter().map(|item| &item.name));
    format!(
        "Without other new work, an estimate quotes the {} still to be done: {names}.{progress}",
        count(found.to_do.len(), found.history.noun.name())
    )
}

/// What each warning found. Its advice comes with the warning itself.
fn doubts(found: &Inspection) -> Vec<String> {
    let warnings = found
        .notices
        .iter()
        .filter(|notice| notice.level == Level::Warning);
    warnings
        .map(|notice| {
            notice
                .message
                .split_inclusive(". ")
                .next()
                .unwrap_or_default()
                .trim()
                .into()
        })
        .collect()
}

fn decisions(found: &Inspection) -> Table {
    let row = |decision: &Decision| {
        let runner_up = decision
            .runner_up
            .as_ref()
            .map_or(String::new(), |other| format!("; next was \"{other}\""));
        vec![
            decision.about.into(),
            plain_header(&decision.choice).into(),
            format!("{}{runner_up}", decision.evidence).into(),
        ]
    };
    Table::new(
        "Decisions",
        ["What", "Column", "Why"],
        found.decisions.iter().map(row),
    )
}

fn predictors(found: &Inspection) -> Option<Table> {
    let predicts = |column: &&ColumnReport| found.history.predictors.contains(&column.name);
    let row = |column: &ColumnReport| {
        vec![
            plain_header(&column.name).into(),
            column.kind.into(),
            column.role.into(),
            Cell::count(column.missing),
            values(column).into(),
        ]
    };
    let rows = found.columns.iter().filter(predicts).map(row).collect_vec();
    (!rows.is_empty()).then(|| {
        Table::new(
            "Predictors",
            ["Column", "Type", "Role", "Empty", "Values"],
            rows,
        )
    })
}

fn values(column: &ColumnReport) -> String {
    let numbers = column.summary.map(|of| {
        format!(
            "{} to {}, median {}",
            amount(of.min),
            amount(of.max),
            amount(of.median)
        )
    });
    let values = numbers.or(column
        .levels
        .as_ref()
        .map(|levels| first_few(levels.iter())));
    values
        .into_iter()
        .chain((!column.reason.is_empty()).then(|| column.reason.clone()))
        .join("; ")
}

/// One line for each reason, in the order of their first columns.
fn columns_left_out(found: &Inspection) -> Vec<String> {
    let left_out = || {
        found
            .columns
            .iter()
            .filter(|column| column.role == "left out")
    };
    let line = |reason: &String| {
        let names = left_out()
            .filter(|column| column.reason == *reason)
            .map(|column| format!("\"{}\"", plain_header(&column.name)));
        format!("{}: {reason}", first_few(names))
    };
    left_out()
        .map(|column| &column.reason)
        .unique()
        .map(line)
        .collect()
}

fn rows_left_out(found: &Inspection) -> Vec<String> {
    let groups = found.rows_left_out.iter();
    groups
        .map(|group| {
            format!(
                "{} {}: {}",
                count(group.rows.len(), "row"),
                group.reason,
                first_few(&group.rows)
            )
        })
        .collect()
}

fn outliers(found: &Inspection) -> String {
    let unit = found.history.unit.as_deref();
    let named = first_few(
        found
            .outliers
            .iter()
            .map(|outlier| format!("{} ({})", outlier.name, effort(outlier.effort, unit))),
    );
    match found.outliers.len() {
        0 => format!(
            "No {} stands apart as an outlier.",
            found.history.noun.name()
        ),
        many => format!(
            "Clustering sets {} apart: {named}. Check for slips of the pen; outliers are still used.",
            count(many, "outlier")
        ),
    }
}

fn efforts_chart(found: &Inspection) -> Chart {
    let efforts = sorted(found.efforts.clone());
    let shares = efforts
        .iter()
        .enumerate()
        .map(|(at, effort)| (*effort, (at + 1) as f64 / efforts.len() as f64));
    let across = Scale::Log.labelled(format!("Effort {} (log scale)", in_unit(&found.history)));
    Chart::new(
        format!("What past {}s took", found.history.noun.name()),
        across,
        Scale::Percent.labelled("Share that took no more"),
    )
    .dots("", Tone::Main, 3, shares)
}

fn columns_data(found: &Inspection) -> Table {
    let row = |column: &ColumnReport| {
        let figures = column.summary.map_or([f64::NAN; 5], |of| {
            [of.min, of.median, of.max, of.mean, of.deviation]
        });
        let described = [
            (&column.name).into(),
            column.kind.into(),
            column.role.into(),
            (&column.reason).into(),
            Cell::count(column.missing),
        ];
        described
            .into_iter()
            .chain(figures.map(Cell::amount))
            .collect()
    };
    let header = [
        "name",
        "type",
        "role",
        "reason",
        "missing",
        "min",
        "median",
        "max",
        "mean",
        "deviation",
    ];
    Table::new("Columns", header, found.columns.iter().map(row))
}

fn rows_data(found: &Inspection) -> Table {
    let groups = found.rows_left_out.iter();
    Table::new(
        "Rows left out",
        ["name", "reason"],
        groups.flat_map(|group| {
            group
                .rows
                .iter()
                .map(|row| vec![row.into(), (&group.reason).into()])
        }),
    )
}
