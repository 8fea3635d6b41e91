//! One column as a feature: its values over the finished projects, and what it stands for.

use effortcast_core::data::{Feature, Frame, Meaning};
use effortcast_core::notice::{count, first_few};
use effortcast_core::stats::summary::{or, span};
use effortcast_core::{Notice, Result};
use itertools::Itertools;

use super::cocomo;
use super::format::Format;
use super::giveaways::is_same_unit;
use super::rows::Rows;
use super::sheet::{Sheet, listed};
use crate::cells::{Categories, Kind, is_missing};
use effortcast_core::{Change, Detailed};

/// What people type for "not known" among numbers that are never negative.
const SENTINELS: [f64; 4] = [-1.0, -99.0, -999.0, -9999.0];

pub(super) struct Candidate {
    pub(super) feature: Feature,
    pub(super) format: Format,
    pub(super) values: Vec<f64>,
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
pub(super) struct Hints {
    drivers: Vec<Option<(Meaning, cocomo::Values)>>,
    sizes: Vec<usize>,
    estimate: Option<usize>,
    sentinels: Option<Vec<f64>>,
}

impl Hints {
    pub(super) fn new(sheet: &Sheet) -> Result<Self> {
        let (table, options) = (sheet.table, sheet.options);
        let (mut sizes, ignored) = (
            listed(table, &options.size, "size")?,
            listed(table, &options.ignore, "ignore")?,
        );
        if let Some(source) = sheet.source.filter(|_| sizes.is_empty()) {
            sizes = source
                .sizes
                .iter()
                .filter_map(|header| table.find(header))
                .collect();
        }
        let is_estimate = |at: &usize| {
            sheet.parsed[*at].kind == Kind::Number
                && *at != sheet.target
                && !sizes.contains(at)
                && !ignored.contains(at)
        };
        let estimate = sheet
            .named(&options.team_estimate, "team_estimate")?
            .or_else(|| {
                let known = sheet
                    .known(|source| source.rolled_up.1)
                    .filter(|_| sheet.is_rolled_up())
                    .or(sheet.known(|source| source.estimate));
                known
                    .into_iter()
                    .chain(
                        (0..table.columns.len()).filter(|&at| sheet.names[at].is_team_estimate()),
                    )
                    .find(is_estimate)
            });
        Ok(Self {
            drivers: cocomo::drivers(table),
            sizes,
            estimate,
            sentinels: options.sentinels()?,
        })
    }

    /// Whether the user or the tracker says that a column is a size or the team's estimate.
    pub(super) fn vouches_for(&self, at: usize) -> bool {
        self.sizes.contains(&at) || self.estimate == Some(at)
    }
}

impl Candidate {
    pub(super) fn new(sheet: &Sheet, hints: &Hints, at: usize, rows: &Rows) -> Result<Self> {
        let (column, name) = (&sheet.table.columns[at], sheet.header(at));
        let cells = || rows.kept.iter().map(|&row| column.cell(row));
        let forced_category =
            listed(sheet.table, &sheet.options.categorical, "categorical")?.contains(&at);
        let rated = |_: &(Meaning, cocomo::Values)| {
            !forced_category
                && cells().all(|cell| is_missing(cell) || cocomo::rating(cell).is_some())
        };
        let mut candidate = match (sheet.parsed[at].kind, hints.drivers[at].filter(rated)) {
            (Kind::Text, Some((meaning, values))) => {
                let rate = |cell| cocomo::rating(cell).map_or(f64::NAN, |rating| values[rating]);
                Self::of(
                    Feature::number(name, meaning),
                    Format::Rating(values),
                    cells().map(rate).collect(),
                )
            }
            (Kind::Text | Kind::Empty, _) => {
                let Categories {
                    levels,
                    values,
                    merged,
                } = Categories::new(column, &rows.kept);
                Self {
                    merged,
                    ..Self::of(Feature::category(name, levels), Format::Category, values)
                }
            }
            (Kind::Date, _) => Self::of(
                Feature::number(name, Meaning::Plain),
                Format::Date,
                sheet.values(at, &Format::Date, &rows.kept)?,
            ),
            (Kind::Number, _) => Self::number(sheet, hints, at, rows)?,
        };
        if candidate.feature.is_number()
            && sheet.names[at].suggests_codes()
            && (3..=12).contains(&candidate.distinct(13))
            && !has_fractions(&candidate.values)
        {
            let text = format!(
                "\"{name}\" is read as an amount. If its numbers are codes, make it a category."
            );
            candidate.notices.push(
                Notice::note("number_codes", text)
                    .about([name])
                    .remedied_by([Change::set("categorical", [name])]),
            );
        }
        Ok(candidate)
    }

    /// Some columns, side by side.
    pub(super) fn frame(columns: &[&Self], rows: &Rows) -> Frame {
        let features = columns
            .iter()
            .map(|column| column.feature.clone())
            .collect();
        Frame::from_fn(features, rows.kept.len(), |row, at| columns[at].values[row])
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

    fn number(sheet: &Sheet, hints: &Hints, at: usize, rows: &Rows) -> Result<Self> {
        let (name, is_estimate) = (sheet.header(at), hints.estimate == Some(at));
        let mut format = sheet.format(at, is_estimate);
        let mut values = sheet.values(at, &format, &rows.kept)?;
        let mut notices = Vec::new();
        let faulty = sheet.parsed[at]
            .faulty
            .iter()
            .filter(|row| rows.kept.binary_search(row).is_ok())
            .collect_vec();
        if !faulty.is_empty() {
            let cells = first_few(faulty.iter().map(|&&row| {
                format!(
                    "\"{}\" in row {}",
                    sheet.table.columns[at].cell(row),
                    sheet.table.lines[row]
                )
            }));
            notices.push(Notice::warning(
                "not_a_number",
                format!(
                    "\"{name}\" has {} taken as empty for not being a number: {cells}.",
                    count(faulty.len(), "cell")
                ),
            ));
        }

        let mut sentinels = hints.sentinels.clone().unwrap_or_else(|| {
            likely_sentinel(name, &values, &mut notices)
                .into_iter()
                .collect()
        });
        // An estimate of nothing is no estimate.
        sentinels.extend(is_estimate.then_some(0.0));
        for sentinel in &sentinels {
            values
                .iter_mut()
                .filter(|value| *value == sentinel)
                .for_each(|value| *value = f64::NAN);
        }
        if let Format::Number {
            missing,
            written,
            wanted,
        } = &mut format
        {
            *missing = sentinels;
            if let Some(unit) = sheet
                .unit
                .filter(|_| written != wanted && sheet.source.is_none())
            {
                notices.push(Notice::note(
                    "converted",
                    format!(
                        "\"{name}\" was converted to {}, the unit of the effort.",
                        unit.name()
                    ),
                ));
            }
        }

        let (low, high) = span(&values);
        let (low, high) = (or(low, 0.0), or(high, 0.0));
        let presumed_estimate = is_estimate && sheet.options.team_estimate.is_none();
        let in_effort_unit =
            || is_same_unit(values.iter().copied().zip(rows.efforts.iter().copied()));
        let meaning = match hints.drivers[at] {
            _ if is_estimate && (!presumed_estimate || in_effort_unit()) => Meaning::TeamEstimate,
            _ if hints.vouches_for(at) => Meaning::Size,
            Some((Meaning::Multiplier, _)) if low >= 0.5 && high < 2.0 => Meaning::Multiplier,
            Some((Meaning::ScaleFactor, _))
                if low >= 0.0 && high < 8.0 && has_fractions(&values) =>
            {
                Meaning::ScaleFactor
            }
            // An adjustment factor can have a size in its name, but hardly varies.
            _ if hints.sizes.is_empty()
                && sheet.names[at].is_size()
                && low >= 0.0
                && high > 2.0 * low =>
            {
                Meaning::Size
            }
            _ => Meaning::Plain,
        };
        if let Some((Meaning::Multiplier | Meaning::ScaleFactor, values)) =
            hints.drivers[at].filter(|driver| driver.0 == meaning)
        {
            format = Format::Rating(values);
        }
        Ok(Self {
            notices,
            presumed_estimate,
            ..Self::of(Feature::number(name, meaning), format, values)
        })
    }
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
        notices.push(Notice::warning(
            "sentinel",
            format!(
                "\"{name}\" is {top} in {}, far above its other values. If that means unknown, say so.", times(top))).about([name]).remedied_by([Change::set("missing", [top.to_string()])]));
    }
    // A scale from −1 to 2 or so is no amount.
    let is_amount =
        |(next, top): (f64, f64)| 0.0 <= next && next < top && (top >= 4.0 || lowest < -1.0);
    (SENTINELS.contains(&lowest) && is_amount(without(lowest))).then(|| {
        let text = format!("\"{name}\" is {lowest} in {} and never negative otherwise, so that is taken as empty. You can keep it.", times(lowest));
        notices.push(Notice::warning("sentinel", text).about([name]).remedied_by([Change::set("missing", ["none"])]));
        lowest
    })
}
