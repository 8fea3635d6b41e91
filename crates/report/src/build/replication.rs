//! A paper's claims and tables, beside ours.

use effortcast_core::replicate::{Beside, Claim, PaperTable, Replication, Verdict};
use itertools::Itertools;

use super::wording::provenance;
use crate::{Block, Cell, Document, Table};

fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Holds => "holds",
        Verdict::Differs => "differs",
        Verdict::NotTestable => "not testable",
    }
}

fn table(table: &PaperTable) -> Block {
    let cell = |(figures, (_, decimals)): (&Beside, &(&str, usize))| {
        let ours = Cell::fixed(figures.measured, *decimals);
        match figures.published {
            Some(theirs) => Cell {
                text: format!("{} ({})", ours.text, Cell::fixed(theirs, *decimals).text),
                value: ours.value.or(Some(f64::NAN)),
            },
            None => ours,
        }
    };
    let rows = table.rows.iter().map(|(name, figures)| {
        [name.into()]
            .into_iter()
            .chain(figures.iter().zip(&table.columns).map(cell))
            .collect()
    });
    Block::Table(Table::new(
        &table.title,
        [table.subject]
            .into_iter()
            .chain(table.columns.iter().map(|column| column.0)),
        rows,
    ))
}

/// What `replicate` reports.
pub fn replication(result: &Replication) -> Document {
    let tally = |wanted: Verdict| {
        result
            .claims
            .iter()
            .filter(|claim| claim.verdict == wanted)
            .count()
    };
    let untested = Some(tally(Verdict::NotTestable))
        .filter(|count| *count > 0)
        .map(|count| format!(", and {count} cannot be tested with this data"));
    let lead = format!(
        "Of the paper's {} claims, {} hold, {} differ{}.",
        result.claims.len(),
        tally(Verdict::Holds),
        tally(Verdict::Differs),
        untested.unwrap_or_default()
    );
    let row = |claim: &Claim| {
        vec![
            claim.claim.into(),
            claim.published.into(),
            (&claim.measured).into(),
            verdict(claim.verdict).into(),
        ]
    };
    let mut blocks = vec![
        Block::Lead(lead),
        Block::Text(format!("{}.", result.paper)),
        Block::Table(Table::new(
            "Claims",
            ["Claim and criterion", "Published", "Measured", "Verdict"],
            result.claims.iter().map(row),
        )),
        Block::Heading("Our figures, with the paper's in brackets".into()),
    ];
    blocks.extend(result.tables.iter().map(table));

    let claims = result
        .claims
        .iter()
        .map(|claim| [vec![claim.id.into()], row(claim)].concat());
    let figures = result.tables.iter().flat_map(|table| {
        table.rows.iter().flat_map(move |(name, figures)| {
            figures.iter().zip(&table.columns).map(move |(f, column)| {
                vec![
                    (&table.title).into(),
                    name.into(),
                    column.0.into(),
                    Cell::fixed(f.published, 4),
                    Cell::fixed(f.measured, 4),
                ]
            })
        })
    });
    let studies = result
        .comparisons
        .iter()
        .flat_map(|comparison| &comparison.studies);
    Document {
        sheets: Vec::new(),
        title: "Replication".into(),
        blocks,
        notices: result.notices.clone(),
        provenance: provenance(
            studies
                .map(|study| &study.history)
                .unique_by(|history| &history.name),
            result
                .comparisons
                .first()
                .map(|first| first.plan.seed)
                .unwrap_or_default(),
        ),
        data: vec![
            Table::new(
                "Claims",
                ["id", "claim", "published", "measured", "verdict"],
                claims,
            ),
            Table::new(
                "Figures",
                ["table", "row", "column", "published", "measured"],
                figures,
            ),
        ],
    }
}
