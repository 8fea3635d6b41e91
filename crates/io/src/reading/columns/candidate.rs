//! One column as a feature: its values over the finished projects, and what it stands for.

use effortcast_core::data::{Feature, FeatureKind, Frame, MIN_PROJECTS, Meaning, pick};
use effortcast_core::notice::{count, first_few};
use effortcast_core::stats::summary::span;
use effortcast_core::{Notice, Result};
use itertools::Itertools;

use crate::cells::{Categories, Kind, Unit, is_missing};
use crate::reading::format::{Format, steps, widths};
use crate::reading::log::Basis;
use crate::reading::roles::Roles;
use crate::reading::rows::Rows;
use crate::reading::shape::{follows, is_same_unit, pairs};
use crate::reading::sheet::Sheet;
use crate::reading::{cocomo, units};
use crate::words::{Ladder, Word};
use effortcast_core::{Change, Detailed};

/// What people type for "not known" among numbers that are never negative.
const SENTINELS: [f64; 4] = [-1.0, -99.0, -999.0, -9999.0];

/// From this many efforts, T-shirt sizes must have this rank correlation with them.
const LEAST_TO_DOUBT_A_SIZE: usize = 12;
const LEAST_FOLLOWING: f64 = 0.15;

pub(in crate::reading) struct Candidate {
    pub(in crate::reading) feature: Feature,
    pub(in crate::reading) format: Format,
    pub(in crate::reading) values: Vec<f64>,
    /// How many cells are filled.
    pub(super) filled: usize,
    /// What to tell the user, if it ends up predicting.
    pub(super) notices: Vec<Notice>,
    /// Whether spellings of a category were merged.
    pub(super) merged: bool,
    /// Whether it is the team's estimate by its name alone, and a size if it is not in the effort's
    /// unit.
    pub(super) presumed_estimate: bool,
}

/// What holds for all columns of a sheet.
pub(in crate::reading) struct Hints {
    drivers: Vec<Option<(Meaning, cocomo::Values)>>,
    categorical: Vec<usize>,
    sentinels: Option<Vec<f64>>,
    /// Those of the finished rows.
    efforts: Vec<f64>,
    /// Whether the file counts its effort in seconds or less, and so its other times too.
    counts_as_machines: bool,
}

impl Hints {
    pub(in crate::reading) fn new(sheet: &Sheet, roles: &Roles, rows: &Rows) -> Result<Self> {
        let written = roles.effort.and_then(|at| units::written(sheet, at));
        Ok(Self {
            drivers: cocomo::drivers(&sheet.table),
            categorical: sheet.listed("categorical", &sheet.options.categorical)?,
            sentinels: sheet.options.sentinels()?,
            efforts: pick(&rows.efforts, &rows.finished),
            counts_as_machines: written.is_some_and(Unit::is_for_machines) && roles.unit.is_some(),
        })
    }
}

/// One column of numbers, as it is being read.
struct Numbers<'a> {
    sheet: &'a Sheet,
    roles: &'a Roles,
    rows: &'a Rows,
    hints: &'a Hints,
    at: usize,
}

impl Candidate {
    pub(in crate::reading) fn new(
        sheet: &Sheet,
        roles: &Roles,
        rows: &Rows,
        hints: &Hints,
        at: usize,
    ) -> Result<Self> {
        let name = sheet.header(at);
        let cells = || rows.finished.iter().map(|&row| sheet.cell(at, row));
        let is_rated = |_: &(Meaning, cocomo::Values)| {
            !hints.categorical.contains(&at)
                && cells().all(|cell| is_missing(cell) || cocomo::rating(cell).is_some())
        };
        Ok(match (sheet.kind(at), hints.drivers[at].filter(is_rated)) {
            (Kind::Text, Some((meaning, values))) => {
                let rate = |cell| cocomo::rating(cell).map_or(f64::NAN, |rating| values[rating]);
                Self::of(
                    Feature::number(name, meaning),
                    Format::Rating(values),
                    cells().map(rate).collect(),
                )
            }
            (Kind::Text | Kind::Empty, _) => {
                let categories = sheet.categories_of(at, &rows.finished);
                let ladder =
                    Ladder::of(&categories.levels).filter(|_| !hints.categorical.contains(&at));
                match ladder {
                    Some(ladder) => {
                        Self::ordered(sheet, roles, at, ladder, &categories, &hints.efforts)
                    }
                    None => {
                        let Categories {
                            levels,
                            values,
                            merged,
                        } = categories;
                        Self {
                            merged,
                            ..Self::of(Feature::category(name, levels), Format::Category, values)
                        }
                    }
                }
            }
            (Kind::Date, _) => Self::of(
                Feature::number(name, Meaning::Plain),
                Format::Date,
                pick(sheet.values(at)?, &rows.finished),
            ),
            (Kind::Number, _) => match roles.ends.filter(|ends| ends.high == at) {
                Some(ends) => {
                    let widths = pick(
                        &widths(sheet.values(ends.low)?, sheet.values(at)?),
                        &rows.finished,
                    );
                    Self::of(
                        Feature::number(name, Meaning::Width),
                        Format::Over(sheet.header(ends.low).into()),
                        widths,
                    )
                }
                None => Numbers {
                    sheet,
                    roles,
                    rows,
                    hints,
                    at,
                }
                .read()?,
            },
        })
    }

    /// S, M and L may be codes for anything, or the size of the team. They are the work's size if
    /// the efforts do not say otherwise.
    fn ordered(
        sheet: &Sheet,
        roles: &Roles,
        at: usize,
        ladder: &Ladder,
        categories: &Categories,
        efforts: &[f64],
    ) -> Self {
        let values = steps(ladder, categories);
        let rises = pairs(&values, efforts).len() < LEAST_TO_DOUBT_A_SIZE
            || follows(&values, efforts) > LEAST_FOLLOWING;
        let is_size = roles.sizes.contains(&at)
            || (ladder.is_size
                && !roles.plain.contains(&at)
                && !sheet.names[at].has(Word::NotSize)
                && rises);
        let feature = Feature {
            name: sheet.header(at).into(),
            kind: FeatureKind::Ordered(ladder.names(&categories.levels).into()),
            meaning: if is_size {
                Meaning::Size
            } else {
                Meaning::Plain
            },
        };
        Self {
            merged: categories.merged,
            ..Self::of(feature, Format::Steps(ladder.clone()), values)
        }
    }

    /// Some columns, side by side.
    pub(in crate::reading) fn frame(columns: &[&Self], rows: usize) -> Frame {
        let features = columns
            .iter()
            .map(|column| column.feature.clone())
            .collect();
        Frame::from_fn(features, rows, |row, at| columns[at].values[row])
    }

    fn of(feature: Feature, format: Format, values: Vec<f64>) -> Self {
        let filled = values.iter().filter(|value| !value.is_nan()).count();
        Self {
            feature,
            format,
            values,
            filled,
            notices: Vec::new(),
            merged: false,
            presumed_estimate: false,
        }
    }

    /// How many different values it has. Numbers are counted no further than `most`.
    pub(super) fn distinct(&self, most: usize) -> usize {
        let numbers = self
            .values
            .iter()
            .filter(|value| !value.is_nan())
            .map(|value| (value + 0.0).to_bits());
        self.feature
            .level_count()
            .unwrap_or_else(|| numbers.unique().take(most).count())
    }
}

impl Numbers<'_> {
    fn is_estimate(&self) -> bool {
        self.roles.estimate_column() == Some(self.at)
    }

    fn read(&self) -> Result<Candidate> {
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
