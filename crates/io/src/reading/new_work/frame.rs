//! The cells of new work as the values of a history's features.

use effortcast_core::Result;
use effortcast_core::data::{Feature, Frame, Meaning, Text, pick};
use itertools::Itertools;

use super::levels;
use super::schema::Schema;
use crate::cells::{Calendar, Categories, Conventions, Kind, Parsed};
use crate::reading::format::{Format, steps, widths};
use crate::reading::roles::Roles;
use crate::reading::rows::Parts;
use crate::reading::sheet::Sheet;
use crate::reading::{cocomo, texts, units};
use crate::{Decimal, Table};

/// Where some cells come from, which decides their units and their decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    /// The history's own table, or one prepared just like it.
    History,
    File,
    Typed,
}

/// Some rows of a table.
pub(super) struct Cells<'a> {
    pub(super) table: &'a Table,
    pub(super) rows: &'a [usize],
    /// What reading the table has shown, unless it came prepared.
    pub(super) surveyed: Option<(&'a Sheet, &'a Roles)>,
    pub(super) parts: &'a Parts,
    pub(super) origin: Origin,
}

/// One predictor's column in that table.
struct Matched<'a> {
    feature: &'a Feature,
    format: Format,
    at: usize,
    parsed: Parsed,
    calendar: Calendar,
}

impl Schema {
    /// Every row of a table that was prepared as the history's was.
    pub(in crate::reading) fn all_rows(&self, table: &Table) -> Result<Frame> {
        let rows = Vec::from_iter(0..table.len());
        self.frame(&Cells {
            table,
            rows: &rows,
            surveyed: None,
            parts: &Parts::default(),
            origin: Origin::History,
        })
    }

    pub(super) fn frame(&self, cells: &Cells) -> Result<Frame> {
        let matched = self
            .predictors
            .iter()
            .filter_map(|(feature, format)| self.matched(feature, format, cells))
            .collect_vec();
        let stated = cells
            .surveyed
            .map(|(sheet, _)| Conventions {
                decimal: sheet.options.decimal,
                dates: sheet.options.dates,
            })
            .unwrap_or_default();
        let shown = Conventions::shown_by(matched.iter().map(|column| &column.parsed));
        let conventions = match cells.origin {
            // That is how the product prints numbers.
            Origin::Typed => Conventions {
                decimal: Some(Decimal::Point),
                ..shown
            },
            _ => shown.or(Conventions {
                decimal: self
                    .decimal
                    .filter(|_| cells.table.separator == self.separator),
                dates: None,
            }),
        };
        let columns = matched
            .iter()
            .map(|column| column.read(cells, stated, conventions))
            .try_collect()?;
        let frame = Frame::from_columns(cells.rows.len(), columns);
        Ok(match self.texts_in(cells) {
            Some(texts) => frame.with_texts(texts),
            None => frame,
        })
    }

    /// `None` if the table has none of the history's columns of text. Its title may have any
    /// header.
    fn texts_in(&self, cells: &Cells) -> Option<Vec<Text>> {
        let (title, details) = self.texts.split_first()?;
        let own_name = cells
            .surveyed
            .and_then(|(sheet, roles)| roles.name.filter(|&at| texts::is_wordy(sheet, at)));
        let title = cells.table.find(title).or(own_name);
        let details = details
            .iter()
            .filter_map(|header| cells.table.find(header))
            .collect_vec();
        (title.is_some() || !details.is_empty())
            .then(|| texts::read(cells.table, title, &details, cells.rows))
    }

    fn matched<'a>(
        &self,
        feature: &'a Feature,
        format: &Format,
        cells: &Cells,
    ) -> Option<Matched<'a>> {
        let (at, format) = match cells.table.find(&feature.name) {
            Some(at) => (at, self.own_format(format, at, cells)),
            None => self.estimate_by_role(feature, format, cells)?,
        };
        let kind = match format {
            Format::Category | Format::Hashed { .. } | Format::Steps(_) => Kind::Text,
            Format::Over(ref low) if cells.table.find(low).is_none() => return None,
            Format::Date => Kind::Date,
            _ => Kind::Number,
        };
        Some(Matched {
            feature,
            format,
            at,
            calendar: self.calendar,
            parsed: Parsed::new(&cells.table.columns[at], kind, self.calendar),
        })
    }

    /// A list is not in seconds because the history was, nor in hours because someone converted the
    /// history.
    fn own_format(&self, format: &Format, at: usize, cells: &Cells) -> Format {
        let Some((sheet, roles)) = cells.surveyed.filter(|_| cells.origin == Origin::File) else {
            return if cells.origin == Origin::Typed {
                format.typed()
            } else {
                format.clone()
            };
        };
        let is_exported_time =
            sheet.is_tracker() && roles.estimate_column() == Some(at) && self.unit.is_some();
        match units::written(sheet, at).filter(|_| is_exported_time) {
            Some(unit) => format.written_in(unit.seconds(self.calendar)),
            None if format.is_for_machines()
                && units::are_counted_by_machine(sheet.figures(at), format) =>
            {
                format.clone()
            }
            None => format.typed(),
        }
    }

    /// A file's own estimate, under another header than the history's. Its unit must be known.
    fn estimate_by_role(
        &self,
        feature: &Feature,
        format: &Format,
        cells: &Cells,
    ) -> Option<(usize, Format)> {
        let (sheet, roles) = cells
            .surveyed
            .filter(|_| cells.origin == Origin::File && feature.meaning == Meaning::TeamEstimate)?;
        let at = roles.estimate_column().filter(|&at| {
            self.features()
                .all(|other| sheet.table.find(&other.name) != Some(at))
        })?;
        let unit = units::written(sheet, at).filter(|_| self.unit.is_some())?;
        Some((at, format.written_in(unit.seconds(self.calendar))))
    }
}

impl Matched<'_> {
    fn read(
        &self,
        cells: &Cells,
        stated: Conventions,
        conventions: Conventions,
    ) -> Result<(Feature, Vec<f64>)> {
        let table = cells.table;
        let column = &table.columns[self.at];
        let categories = || Categories::new(column, cells.rows.iter().copied());
        match &self.format {
            Format::Category => return Ok(levels::by_name(self.feature, &categories())),
            Format::Hashed { salt, hashes } => {
                return Ok(levels::by_hash(self.feature, salt, hashes, &categories()));
            }
            Format::Steps(ladder) => {
                return Ok((self.feature.clone(), steps(ladder, &categories())));
            }
            _ => {}
        }
        let mut values = self.format.convert(
            self.parsed.values(table, self.at, stated, || conventions)?,
            &self.parsed,
        );
        let help = "correct the cell, or leave it empty";
        for &row in self
            .parsed
            .faulty
            .iter()
            .filter(|row| cells.rows.binary_search(row).is_ok())
        {
            values[row] = match (&self.format, cocomo::rating(column.cell(row))) {
                (Format::Rating(values), Some(rating)) => values[rating],
                (Format::Date, _) => return Err(table.fault(row, self.at, "is not a date", help)),
                _ => return Err(table.fault(row, self.at, "is not a number", help)),
            };
        }
        if let Format::Over(low) = &self.format {
            let low = table.require(low)?;
            let lows = Parsed::new(&table.columns[low], Kind::Number, self.calendar).values(
                table,
                low,
                stated,
                || conventions,
            )?;
            values = widths(&lows, &values);
        }
        if self.feature.meaning.raises_effort() && cells.surveyed.is_some() {
            cells.parts.fill(&mut values);
            if let Some(&row) = cells.rows.iter().find(|&&row| values[row] < 0.0) {
                return Err(table.fault(
                    row,
                    self.at,
                    "is negative, which no size or estimate is",
                    help,
                ));
            }
        }
        Ok((self.feature.clone(), pick(&values, cells.rows)))
    }
}
