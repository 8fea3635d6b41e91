//! A list that has the team's estimates and no efforts yet. It is a history with no finished work.

use effortcast_core::Result;

use super::combine::Combined;
use super::roles::{Roles, effort};
use super::shape::{self, LEAST_VALUES};
use super::sheet::Sheet;
use super::summed::SummedEffort;
use super::units;
use crate::Column;
use crate::cells::Kind;

/// A column in the estimates' unit that follows them more closely than this may be the effort.
const MAY_BE_EFFORT: f64 = 0.4;

/// The same table, with an empty column of efforts if it has only estimates.
pub(super) fn with_room_for_efforts(combined: Combined) -> Result<Combined> {
    let is_told = combined.sheet.is_none(&combined.sheet.options.target);
    if combined.summed.effort.is_some() || (combined.sheet.options.target.is_some() && !is_told) {
        return Ok(combined);
    }
    let mut roles = Roles::of_effort(&combined.sheet, None)?;
    roles.find_three_points(&combined.sheet);
    let Some(estimate) = roles
        .estimate_column()
        .filter(|&at| is_told || lacks_efforts(&combined.sheet, &roles, at))
    else {
        return Ok(combined);
    };
    let unit = units::shown(&combined.sheet, estimate);
    let rows = combined.sheet.len();
    let Sheet {
        mut table, options, ..
    } = combined.sheet;
    let header = table.add(Column::of_numbers("Actual effort", vec![f64::NAN; rows]))?;
    let effort = SummedEffort {
        header,
        unit,
        evidence: "the file has only estimates".into(),
        parts: Vec::new(),
    };
    let mut summed = combined.summed;
    summed.effort = Some(effort);
    let options = crate::ReadOptions {
        target: None,
        ..options
    };
    Ok(Combined {
        sheet: Sheet::new(table, &options)?,
        summed,
        ..combined
    })
}

fn lacks_efforts(sheet: &Sheet, roles: &Roles, estimate: usize) -> bool {
    let has_values = |at: usize| !shape::positive(sheet.figures(at)).is_empty();
    if let Some(logged) = effort::by_layout(sheet) {
        return has_values(estimate) && !has_values(logged.column);
    }
    let estimates = sheet.figures(estimate);
    let is_known = |at: usize| {
        let name = &sheet.names[at];
        let is_end = roles
            .ends
            .is_some_and(|ends| [ends.low, ends.high].contains(&at));
        at == estimate
            || is_end
            || name.is_size()
            || name.is_id()
            || name.is_planned()
            || sheet.holds_money(at)
    };
    let may_be_effort = |at: usize| match sheet.kind(at) {
        Kind::Number if sheet.names[at].as_effort().is_some() => has_values(at),
        Kind::Number => {
            let is_short = shape::pairs(sheet.figures(at), estimates).len() < LEAST_VALUES;
            let follows = shape::follows(sheet.figures(at), estimates) > MAY_BE_EFFORT;
            let is_alike =
                shape::is_same_unit(sheet.figures(at), estimates) && (follows || is_short);
            sheet.names[at].is_unknown() && (is_alike || units::by_shape(sheet, at).is_some())
        }
        Kind::Text => sheet.names[at].as_effort().is_some(),
        Kind::Date | Kind::Empty => false,
    };
    let is_named = |at: &usize| sheet.names[*at].as_effort().is_some();
    let has_room = sheet.of_kind(Kind::Empty).any(|at| is_named(&at));
    let mut rivals = sheet
        .columns()
        .filter(|at| !is_known(*at) && (is_named(at) || !has_room));
    has_values(estimate) && !rivals.any(may_be_effort)
}
