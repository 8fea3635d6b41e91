//! Effort that is spread over columns, added up.

use super::entries::{Tally, time_of};
use crate::cells::Kind;
use crate::reading::sheet::Sheet;
use crate::reading::summed::{Summed, SummedEffort};
use crate::reading::units;
use effortcast_core::Result;
use effortcast_core::notice::first_few;
use itertools::Itertools;

/// A target such as `A+B+C`, as a column of its own.
pub(super) fn columns(sheet: Sheet) -> Result<(Sheet, Summed)> {
    let is_sum = |target: &&String| {
        target.contains('+')
            && sheet
                .table
                .columns
                .iter()
                .all(|column| !column.name.eq_ignore_ascii_case(target.trim()))
    };
    let Some(target) = sheet.options.target.as_ref().filter(is_sum) else {
        return Ok((sheet, Summed::default()));
    };
    let parts: Vec<usize> = target
        .split('+')
        .map(|header| sheet.table.named_by("target", header.trim()))
        .try_collect()?;
    let unit = parts.iter().find_map(|&at| units::shown(&sheet, at));
    let mut tallies = vec![Tally::default(); sheet.len()];
    for &at in parts.iter().unique() {
        let is_text = (sheet.kind(at) == Kind::Text)
            .then(|| (0..sheet.len()).find(|&row| sheet.is_filled(at, row)))
            .flatten();
        if let Some(row) = is_text.or(sheet.parsed(at).faulty.first().copied()) {
            return Err(sheet.table.fault(
                row,
                at,
                "is not a number",
                "correct the cell, or leave it empty",
            ));
        }
        for (tally, time) in tallies
            .iter_mut()
            .zip(units::times(&sheet, at, unit)?.iter().copied())
            .filter(|(_, time)| !time.is_nan())
        {
            *tally = tally.plus(Tally {
                entries: 1,
                time,
                ..Tally::default()
            });
        }
    }
    let evidence = format!(
        "it is the sum of {}",
        first_few(parts.iter().map(|&at| sheet.quoted(at)))
    );
    let parts = parts.iter().map(|&at| sheet.header(at).into()).collect();
    let column = time_of(target, tallies.into_iter());
    let Sheet {
        mut table, options, ..
    } = sheet;
    let effort = SummedEffort {
        header: table.add(column)?,
        unit,
        evidence,
        parts,
    };
    Ok((
        Sheet::new(table, &options)?,
        Summed {
            effort: Some(effort),
            ..Summed::default()
        },
    ))
}
