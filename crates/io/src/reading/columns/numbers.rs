//! A column of numbers: its unit, its gaps and what it stands for.

use super::candidate::Candidate;
use super::hints::Hints;
use crate::cells::Unit;
use crate::reading::format::Format;
use crate::reading::log::Basis;
use crate::reading::roles::Roles;
use crate::reading::rows::Rows;
use crate::reading::shape::is_same_unit;
use crate::reading::sheet::Sheet;
use crate::reading::units;
use crate::words::Word;
use effortcast_core::data::{Feature, MIN_PROJECTS, Meaning, pick};
use effortcast_core::notice::{count, first_few};
use effortcast_core::stats::summary::span;
use effortcast_core::{Change, Detailed};
use effortcast_core::{Notice, Result};
use itertools::Itertools;

/// What people type for "not known" among numbers that are never negative.
const SENTINELS: [f64; 4] = [-1.0, -99.0, -999.0, -9999.0];

/// One column of numbers, as it is being read.
pub(super) struct Numbers<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) roles: &'a Roles,
    pub(super) rows: &'a Rows,
    pub(super) hints: &'a Hints,
    pub(super) at: usize,
}

impl Numbers<'_> {
    fn is_estimate(&self) -> bool {
        self.roles.estimate_column() == Some(self.at)
    }

    pub(super) fn read(&self) -> Result<Candidate> {
        let name = self.sheet.header(self.at);
        let mut format = self.format()?;
        let mut values = self.values(&format)?;
        let mut notices = Vec::from_iter(self.faults_notice());
        let mut sentinels = self
            .hints
            .sentinels
            .clone()
            .unwrap_or_else(|| Vec::from_iter(likely_sentinel(name, &values, &mut notices)));
        // An estimate of nothing is no estimate.
        sentinels.extend(self.is_estimate().then_some(0.0));
        values
            .iter_mut()
            .filter(|value| sentinels.contains(value))
            .for_each(|value| *value = f64::NAN);
        if let Format::Number {
            missing,
            written,
            wanted,
        } = &mut format
        {
            *missing = sentinels;
            if let Some(unit) = self
                .roles
                .unit
                .filter(|_| written != wanted && self.sheet.layout.is_none())
            {
                let text = format!(
                    "\"{name}\" was converted to {}, the unit of the effort.",
                    unit.name()
                );
                notices.push(Notice::note("converted", text).about([name]));
            }
        }
        let meaning = self.meaning(&values);
        if meaning.raises_effort() {
            notices.extend(self.drop_negatives(&mut values));
        }
        if let Some((_, ratings)) =
            self.hints.drivers[self.at].filter(|(driver, _)| *driver == meaning)
        {
            format = Format::Rating(ratings);
        }
        let mut candidate = Candidate::of(Feature::number(name, meaning), format, values);
        if self.sheet.names[self.at].has(Word::Codes)
            && (3..=12).contains(&candidate.distinct(13))
            && !has_fractions(&candidate.values)
        {
            let text = format!(
                "\"{name}\" is read as an amount. If its numbers are codes, make it a category."
            );
            notices.push(
                Notice::note("number_codes", text)
                    .about([name])
                    .remedied_by([Change::set("categorical", [name])]),
            );
        }
        candidate.presumed_estimate = self.is_presumed_estimate();
        Ok(Candidate {
            notices,
            ..candidate
        })
    }

    fn is_presumed_estimate(&self) -> bool {
        // A few efforts cannot show that it is in another unit.
        let can_be_doubted =
            self.rows.finished.len() >= MIN_PROJECTS || self.sheet.names[self.at].is_size();
        can_be_doubted
            && self
                .roles
                .estimate
                .as_ref()
                .is_some_and(|found| found.column == self.at && found.basis != Basis::Told)
    }

    /// An estimate is turned into the effort's unit, unless its values show that it is in that unit
    /// whatever its header says.
    fn format(&self) -> Result<Format> {
        let Self {
            sheet,
            roles,
            hints,
            at,
            ..
        } = *self;
        let as_written = |unit| units::format(unit, unit, sheet.calendar);
        if !self.is_estimate() {
            let machine_unit = units::by_shape(sheet, at).filter(|_| hints.counts_as_machines);
            return Ok(machine_unit.map_or_else(
                || as_written(Unit::in_header(&sheet.names[at])),
                |unit| units::format(Some(unit), roles.unit, sheet.calendar),
            ));
        }
        let converted = units::format(units::written(sheet, at), roles.unit, sheet.calendar);
        let fits = |format: &Format| {
            self.values(format)
                .map(|values| is_same_unit(&values, &hints.efforts))
        };
        Ok(if !fits(&converted)? && fits(&as_written(roles.unit))? {
            as_written(roles.unit)
        } else {
            converted
        })
    }

    fn values(&self, format: &Format) -> Result<Vec<f64>> {
        let mut values = format.convert(
            self.sheet.values(self.at)?.to_vec(),
            self.sheet.parsed(self.at),
        );
        if self.is_estimate()
            || self.roles.sizes.contains(&self.at)
            || self.sheet.names[self.at].is_size()
        {
            self.rows.parts.fill(&mut values);
        }
        Ok(if values.len() == self.rows.finished.len() {
            values
        } else {
            pick(&values, &self.rows.finished)
        })
    }

    fn meaning(&self, values: &[f64]) -> Meaning {
        let (low, high) = span(values);
        let is_named_size = self.roles.sizes.is_empty()
            && self.sheet.names[self.at].is_size()
            && !self.roles.plain.contains(&self.at);
        match self.hints.drivers[self.at] {
            _ if self.is_estimate()
                && (!self.is_presumed_estimate() || is_same_unit(values, &self.hints.efforts)) =>
            {
                Meaning::TeamEstimate
            }
            _ if self.is_estimate() || self.roles.sizes.contains(&self.at) => Meaning::Size,
            Some((Meaning::Multiplier, _)) if low >= 0.5 && high < 2.0 => Meaning::Multiplier,
            Some((Meaning::ScaleFactor, _))
                if low >= 0.0 && high < 8.0 && has_fractions(values) =>
            {
                Meaning::ScaleFactor
            }
            // An adjustment factor can have a size in its name, but hardly varies.
            _ if is_named_size && is_hardly_negative(values) && high > 2.0 * low => Meaning::Size,
            _ => Meaning::Plain,
        }
    }

    fn cells_notice(&self, code: &str, rows: &[usize], why: &str) -> Option<Notice> {
        let sheet = self.sheet;
        let name = sheet.header(self.at);
        let cells = first_few(rows.iter().map(|&row| {
            format!(
                "\"{}\" in row {}",
                sheet.cell(self.at, row),
                sheet.table.lines[row]
            )
        }));
        let text = format!(
            "\"{name}\" has {} taken as empty for {why}: {cells}.",
            count(rows.len(), "cell")
        );
        (!rows.is_empty()).then(|| {
            Notice::warning(code, text)
                .about([name])
                .in_rows(rows.iter().map(|&row| sheet.table.lines[row]))
        })
    }

    fn faults_notice(&self) -> Option<Notice> {
        let faulty = self.sheet.parsed(self.at).faulty.iter().copied();
        let rows = faulty
            .filter(|row| self.rows.finished.binary_search(row).is_ok())
            .collect_vec();
        self.cells_notice("not_a_number", &rows, "not being a number")
    }

    /// No size or estimate is below zero.
    fn drop_negatives(&self, values: &mut [f64]) -> Option<Notice> {
        let negative = values.iter().positions(|value| *value < 0.0).collect_vec();
        negative.iter().for_each(|&at| values[at] = f64::NAN);
        self.cells_notice(
            "negative_size",
            &pick(&self.rows.finished, &negative),
            "being negative",
        )
    }
}

/// Whether it is never negative but for a slip here and there, as a change in size would be.
fn is_hardly_negative(values: &[f64]) -> bool {
    10 * values.iter().filter(|value| **value < 0.0).count() <= values.len()
}

fn has_fractions(values: &[f64]) -> bool {
    values.iter().any(|value| value.fract().abs() > 0.0)
}

/// A lone negative marker among amounts, which is taken as missing. A suspicious 999 is only
/// pointed out.
fn likely_sentinel(name: &str, values: &[f64], notices: &mut Vec<Notice>) -> Option<f64> {
    let (lowest, top) = span(values);
    let without = |marker: f64| {
        span(
            &values
                .iter()
                .copied()
                .filter(|value| *value != marker)
                .collect_vec(),
        )
    };
    let times = |marker: f64| {
        count(
            values.iter().filter(|value| **value == marker).count(),
            "row",
        )
    };
    if [999.0, 9999.0, 99_999.0].contains(&top) && top > 10.0 * without(top).1 {
        notices.push(
            Notice::warning(
                "sentinel",
                format!(
                    "\"{name}\" is {top} in {}, far above its other values. If that means unknown, say so.",
                    times(top)
                ),
            )
            .about([name])
            .remedied_by([Change::set("missing", [top.to_string()])]),
        );
    }
    // A scale from −1 to 2 or so is no amount.
    let is_amount =
        |(next, top): (f64, f64)| 0.0 <= next && next < top && (top >= 4.0 || lowest < -1.0);
    (SENTINELS.contains(&lowest) && is_amount(without(lowest))).then(|| {
        let text = format!(
            "\"{name}\" is {lowest} in {} and never negative otherwise, so that is taken as empty. You can keep it.",
            times(lowest)
        );
        notices.push(Notice::warning("sentinel", text).about([name]).remedied_by([Change::set("missing", ["none"])]));
        lowest
    })
}
