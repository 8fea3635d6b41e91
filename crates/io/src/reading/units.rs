//! The unit of a column of time. A unit belongs to one column of one file.

use std::borrow::Cow;

use effortcast_core::Result;
use effortcast_core::stats::summary::{median, share};

use super::format::Format;
use super::shape::{LEAST_VALUES, positive};
use super::sheet::Sheet;
use crate::cells::{Calendar, Unit};

const MINUTE: f64 = 60.0;
const QUARTER_HOUR: f64 = 900.0;

/// A typical issue takes more seconds than this, and fewer hours.
const LEAST_SECONDS: f64 = 240.0;

/// Whether values are still in the unit that a program wrote them in, and nobody has turned them
/// into hours.
fn is_still_in(seconds: f64, values: &[f64]) -> bool {
    let values = positive(values);
    let is_whole = values.iter().all(|value| value.fract() == 0.0);
    values.is_empty() || (is_whole && median(&values) * seconds >= LEAST_SECONDS)
}

/// Whether a list's plain numbers are in the seconds or milliseconds of its history's export. A
/// person types hours, and nobody estimates less than a quarter of one.
pub(super) fn are_counted_by_machine(values: &[f64], format: &Format) -> bool {
    let Format::Number { written, .. } = format else {
        return false;
    };
    is_still_in(*written, values) && median(&positive(values)) * written >= QUARTER_HOUR
}

/// Seconds or milliseconds, which people log in whole minutes and mostly in quarters of an hour.
pub(super) fn by_shape(sheet: &Sheet, at: usize) -> Option<Unit> {
    let values = positive(sheet.figures(at));
    let fits = |&(_, per_second): &(Unit, f64)| {
        let multiples = |seconds: f64| {
            share(
                values
                    .iter()
                    .map(|value| value % (seconds * per_second) == 0.0),
            )
        };
        values.len() >= LEAST_VALUES && multiples(MINUTE) >= 0.95 && multiples(QUARTER_HOUR) >= 0.5
    };
    [(Unit::Milliseconds, 1000.0), (Unit::Seconds, 1.0)]
        .into_iter()
        .find(fits)
        .map(|(unit, _)| unit)
}

/// The unit of the plain numbers in a column that is known to hold time.
pub(super) fn written(sheet: &Sheet, at: usize) -> Option<Unit> {
    let by_layout = sheet.layout.and_then(|layout| layout.unit).map(|unit| {
        if !unit.is_for_machines() || is_still_in(unit.seconds(sheet.calendar), sheet.figures(at)) {
            unit
        } else {
            Unit::Hours
        }
    });
    Unit::in_header(&sheet.names[at])
        .or(by_layout)
        .or_else(|| by_shape(sheet, at))
}

/// The unit that results are given in, for a column of efforts.
pub(super) fn shown(sheet: &Sheet, at: usize) -> Option<Unit> {
    let readable = |unit: Unit| {
        if unit.is_for_machines() {
            Unit::Hours
        } else {
            unit
        }
    };
    let of_durations = || {
        sheet.parsed(at).largest_unit.map(|unit| {
            if unit == Unit::Months {
                unit
            } else {
                Unit::Hours
            }
        })
    };
    Unit::in_header(&sheet.names[at])
        .or_else(|| written(sheet, at).map(readable))
        .or_else(of_durations)
}

/// How to read a column of time into a unit. Where either unit is unknown, they are the same.
pub(super) fn format(written: Option<Unit>, wanted: Option<Unit>, calendar: Calendar) -> Format {
    let wanted = wanted.or(written).unwrap_or(Unit::Hours);
    Format::Number {
        written: written.unwrap_or(wanted).seconds(calendar),
        wanted: wanted.seconds(calendar),
        missing: Vec::new(),
    }
}

/// A column of time, in a unit.
pub(super) fn times(sheet: &Sheet, at: usize, wanted: Option<Unit>) -> Result<Cow<'_, [f64]>> {
    let format = format(written(sheet, at), wanted, sheet.calendar);
    let values = sheet.values(at)?;
    let parsed = sheet.parsed(at);
    Ok(if format.changes(parsed) {
        format.convert(values.to_vec(), parsed).into()
    } else {
        values.into()
    })
}
