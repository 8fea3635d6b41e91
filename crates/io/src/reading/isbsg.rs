//! A user's own ISBSG export, filtered as Minku and Yao did in their section 2.2.

use effortcast_core::data::History;
use effortcast_core::notice::count;
use effortcast_core::{Context, Error, Notice, Result};
use itertools::Itertools;

use super::history::Reading;
use crate::cells::{is_missing, number};
use crate::table::header_key;
use crate::{Column, Input, ReadOptions, Table};
use effortcast_core::{Change, Detailed};

/// Each field's name, and its headers: the full ones, then the abbreviation of
/// the public samples.
const FIELDS: [(&str, &[&str]); 10] = [
    ("quality", &["Data Quality Rating", "Data_Quality"]),
    ("ufp-rating", &["UFP rating", "UFP"]),
    ("resource-level", &["Resource Level"]),
    ("count-approach", &["Count Approach", "CA"]),
    (
        "normalised-effort",
        &[
            "Normalised Work Effort",
            "Normalized Work Effort",
            "Normalised Work Effort Level 1",
            "N_effort",
        ],
    ),
    ("summary-effort", &["Summary Work Effort", "S_effort"]),
    (
        "organisation",
        &["Organisation Type", "Organization Type", "OT"],
    ),
    ("development-type", &["Development Type", "DT"]),
    ("language-type", &["Language Type", "LT"]),
    ("size", &["Functional Size", "FS"]),
];

/// A column by its header, which an export may have prefixed.
fn find(table: &Table, headers: &[&str]) -> Option<usize> {
    let prefixed = |header: &&str| {
        table.columns.iter().position(|column| {
            header.len() > 8 && header_key(&column.name).ends_with(&header_key(header))
        })
    };
    headers
        .iter()
        .find_map(|header| table.find(header).or_else(|| prefixed(header)))
}

/// The projects that pass the five filters, with the three features. Their organisation types are
/// the groups.
///
/// `columns` holds (field, header) for any field whose header is not a usual one.
///
/// # Errors
/// If a field's column is not there, or as [`Reading::of`].
pub fn read(
    input: &Input,
    columns: &[(String, String)],
    options: &ReadOptions,
    cx: &Context,
) -> Result<History> {
    if let Some((unknown, _)) = columns
        .iter()
        .find(|(field, _)| FIELDS.iter().all(|known| known.0 != field))
    {
        return Err(Error::usage(
            format!("\"{unknown}\" is not an ISBSG field"),
            format!(
                "the fields are {}",
                FIELDS.iter().map(|field| field.0).join(", ")
            ),
        ));
    }
    let table = input.table(options.sheet.as_deref(), &FIELDS.map(|field| field.1[0]))?;
    let locate =
        |(field, headers): (&str, &[&str])| match columns.iter().find(|given| given.0 == field) {
            Some((_, header)) => table.named_by("isbsg_column", header),
            None => find(&table, headers).ok_or_else(|| {
                Error::input(
                    format!("{} has no column \"{}\"", table.source, headers[0]),
                    "name its header",
                )
                .remedied_by([Change::set("isbsg_column", format!("{field}=HEADER"))])
            }),
        };
    let found: Vec<&Column> = FIELDS
        .into_iter()
        .map(|field| locate(field).map(|at| &table.columns[at]))
        .try_collect()?;
    let [
        quality,
        rating,
        level,
        approach,
        normalised,
        summary,
        organisation,
        development,
        language,
        size,
    ] = found[..]
    else {
        unreachable!("there are ten fields")
    };
    let standard = find(&table, &["FP Standard", "FP Standards"]).map(|at| &table.columns[at]);

    let sound =
        |column: &Column, row| ["A", "B"].contains(&column.cell(row).to_uppercase().as_str());
    let recent = |text: &str| {
        text.contains("nesma")
            || text
                .strip_prefix("ifpug")
                .is_some_and(|version| version.starts_with(['4', '5']))
    };
    // Older releases say only "IFPUG", and give the version in another column.
    let counted = |row| match header_key(approach.cell(row)).as_str() {
        "ifpug" => standard.is_some_and(|standard| recent(&header_key(standard.cell(row)))),
        text => recent(text),
    };
    let filters: [(&str, &dyn Fn(usize) -> bool); 5] = [
        ("quality A or B", &|row| {
            sound(quality, row) && sound(rating, row)
        }),
        ("the development team's effort only", &|row| {
            number(level.cell(row)).is_some_and(|level| level.0.or(level.1) == Some(1.0))
        }),
        ("effort over the whole life cycle", &|row| {
            number(normalised.cell(row))
                .is_some_and(|effort| Some(effort) == number(summary.cell(row)))
        }),
        ("IFPUG 4+ or NESMA sizing", &counted),
        ("an organisation type", &|row| {
            !is_missing(organisation.cell(row))
        }),
    ];
    let mut rows = (0..table.len()).collect_vec();
    let left = filters.map(|(name, passes)| {
        rows.retain(|&row| passes(row));
        format!("{} with {name}", rows.len())
    });

    let options = ReadOptions {
        target: Some(normalised.name.clone()),
        size: vec![size.name.clone()],
        use_only: vec![development.name.clone(), language.name.clone()],
        group: Some(organisation.name.clone()),
        decimal: options.decimal,
        keep_unfinished: true,
        ..ReadOptions::default()
    };
    let mut kept = table.select(&rows);
    kept.columns.retain(|column| {
        [normalised, organisation, development, language, size]
            .iter()
            .any(|needed| needed.name == column.name)
    });
    let mut history = Reading::of_table(&input.stem(), kept, &options, cx)?.history;
    // Several types share a cell, in any order and with a closing semicolon.
    let tidy = |types: String| {
        types
            .split(';')
            .map(str::trim)
            .filter(|part| !part.is_empty())
            .sorted()
            .join("; ")
    };
    for item in &mut history.items {
        item.group = item.group.take().map(tidy);
        item.row = rows[item.row];
    }
    history.unit = Some("hours".into());
    history.notices.push(Notice::note(
        "isbsg_filters",
        format!(
            "Of {}, the filters leave {}.",
            count(table.len(), "ISBSG project"),
            left.join(", then ")
        ),
    ));
    Ok(history)
}
