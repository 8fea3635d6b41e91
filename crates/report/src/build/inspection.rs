//! How a file was read.

use effortcast_core::notice::{count, first_few};
use effortcast_core::stats::summary::sorted;
use effortcast_io::Inspection;
use effortcast_io::reading::ColumnReport;
use itertools::Itertools;

use super::wording::effort;
use super::wording::in_unit;
use super::wording::provenance;
use crate::chart::{Chart, Scale, Tone};
use crate::document::amount;
use crate::{Block, Cell, Document, Table};

/// What `inspect` reports.
pub fn inspection(found: &Inspection) -> Document {
    let history = &found.history;
    let unit = history
        .unit
        .as_ref()
        .map(|unit| format!(", in {unit}"))
        .unwrap_or_default();
    let lead = format!(
        "{} has {} and {}. The effort is \"{}\"{unit}.",
        history.name,
        count(history.rows_used, "finished project"),
        count(history.predictors.len(), "predictor"),
        history.target
    );
    let row = |c: &ColumnReport| {
        vec![
            (&c.name).into(),
            c.kind.into(),
            c.role.into(),
            Cell::count(c.missing),
            remark(c).into(),
        ]
    };
    let mut blocks = vec![
        Block::Lead(lead),
        Block::Table(Table::new(
            "Columns",
            [
                "Column",
                "Type",
                "Role",
                "Empty",
                "Values, or why it is left out",
            ],
            found.columns.iter().map(row),
        )),
    ];
    if !found.rows_left_out.is_empty() {
        let items = found.rows_left_out.iter().map(|group| {
            format!(
                "{} {}: {}",
                count(group.rows.len(), "row"),
                group.reason,
                first_few(&group.rows)
            )
        });
        blocks.push(Block::List("Rows left out".into(), items.collect()));
    }
    if found.pending > 0 {
        blocks.push(Block::Text(format!(
            "Without a file of new projects, estimate takes the {} still to be done.",
            count(found.pending, "row")
        )));
    }
    let outliers = first_few(found.outliers.iter().map(|outlier| {
        format!(
            "{} ({})",
            outlier.name,
            effort(outlier.effort, history.unit.as_deref())
        )
    }));
    blocks.push(Block::Text(match found.outliers.len() {
        0 => "No project stands apart as an outlier.".into(),
        many => format!(
            "Clustering sets {} apart: {outliers}. Check for slips of the pen; outliers are still used.",
            count(many, "outlier")
        ),
    }));
    let efforts = sorted(found.efforts.clone());
    let shares = efforts
        .iter()
        .enumerate()
        .map(|(at, effort)| (*effort, (at + 1) as f64 / efforts.len() as f64));
    let x = Scale::Log.labelled(format!("Effort {} (log scale)", in_unit(history)));
    blocks.push(
        Chart::new(
            "What past projects took",
            x,
            Scale::Percent.labelled("Projects that took no more"),
        )
        .dots("", Tone::Main, 3, shares)
        .into(),
    );

    let flat = |c: &ColumnReport| {
        let figures = c
            .summary
            .map_or([f64::NAN; 5], |s| {
                [s.min, s.median, s.max, s.mean, s.deviation]
            })
            .map(Cell::amount);
        [
            (&c.name).into(),
            c.kind.into(),
            c.role.into(),
            (&c.reason).into(),
            Cell::count(c.missing),
        ]
        .into_iter()
        .chain(figures)
        .collect()
    };
    let left_out = found.rows_left_out.iter().flat_map(|group| {
        group
            .rows
            .iter()
            .map(|row| vec![row.into(), (&group.reason).into()])
    });
    Document {
        title: format!("How {} was read", history.name),
        blocks,
        // The tables already say what was left out.
        notices: found
            .notices
            .iter()
            .filter(|notice| !["column_left_out", "rows_left_out"].contains(&notice.code.as_str()))
            .cloned()
            .collect(),
        provenance: provenance([history], found.seed),
        data: vec![
            Table::new(
                "Columns",
                [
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
                ],
                found.columns.iter().map(flat),
            ),
            Table::new("Rows left out", ["name", "reason"], left_out),
        ],
    }
}

fn remark(column: &ColumnReport) -> String {
    let numbers = column.summary.map(|s| {
        format!(
            "{} to {}, median {}",
            amount(s.min),
            amount(s.max),
            amount(s.median)
        )
    });
    let values = numbers
        .or(column
            .levels
            .as_ref()
            .map(|levels| first_few(levels.iter())))
        .filter(|_| column.role != "left out");
    values
        .into_iter()
        .chain((!column.reason.is_empty()).then(|| column.reason.clone()))
        .join("; ")
}
