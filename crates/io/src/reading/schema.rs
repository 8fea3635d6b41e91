//! How a history's predictors were read, so that new projects are read the same way.

use effortcast_core::data::{Feature, Frame, Projects, State, WorkItem};
use effortcast_core::notice::choices;
use effortcast_core::{Error, Result};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::candidate::Candidate;
use super::format::Format;
use super::roles::row_name;
use super::rows::{self, LeftOut};
use super::sheet::Sheet;
use super::{cocomo, levels};
use crate::cells::{Calendar, Conventions, Kind, Parsed};
use crate::vocabulary::Name;
use crate::{Column, Decimal, Input, ReadOptions, Table};

/// What it takes to read new projects for a history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schema {
    predictors: Vec<(Feature, Format)>,
    /// The columns that name and identify a project.
    labels: [Option<String>; 2],
    calendar: Calendar,
    /// The history's decimal mark, and its separator. A file with the same separator is taken to
    /// have the same mark.
    decimal: Option<Decimal>,
    separator: Option<u8>,
}

impl Schema {
    pub(super) fn new(
        sheet: &Sheet,
        predictors: &[&Candidate],
        labels: [Option<usize>; 2],
    ) -> Self {
        Self {
            predictors: predictors
                .iter()
                .map(|column| (column.feature.clone(), column.format.clone()))
                .collect(),
            labels: labels.map(|at| at.map(|at| sheet.header(at).into())),
            calendar: sheet.calendar,
            decimal: sheet.options.decimal.or(sheet.conventions.decimal),
            separator: sheet.table.separator,
        }
    }

    /// The same schema without the names of any categories. It still knows each one when it meets
    /// it.
    ///
    /// The salts are drawn from `source`, so that one history always gives one file, and two share
    /// no hash.
    pub fn without_category_names(mut self, source: &str) -> Self {
        for (feature, format) in &mut self.predictors {
            if let Some(names) = feature.levels() {
                let salt = levels::hash(source, &feature.name);
                *format = Format::Hashed {
                    hashes: names.iter().map(|name| levels::hash(&salt, name)).collect(),
                    salt,
                };
                *feature = feature.with_hidden_levels();
            }
        }
        self
    }

    /// The history's predictors.
    pub fn features(&self) -> impl Iterator<Item = &Feature> {
        self.predictors.iter().map(|(feature, _)| feature)
    }

    /// Reads a file of new projects. Columns are matched by name, in any order; others are ignored.
    ///
    /// # Errors
    /// If it has none of the predictors, or a cell is not what its column holds.
    pub fn read(&self, input: &Input, options: &ReadOptions) -> Result<Projects> {
        let names = self
            .features()
            .map(|feature| feature.name.as_str())
            .collect_vec();
        let table = input.table(options.sheet.as_deref(), &names)?;
        if !names.is_empty() && names.iter().all(|name| table.find(name).is_none()) {
            return Err(Error::input(
                format!("{} has none of the history's predictors", table.source),
                format!("give it columns called {}", self.listed()),
            ));
        }
        let mut left_out = LeftOut::default();
        let table = table.select(&rows::body(&table, false, &mut left_out));
        let mut projects = self.projects(&table, options, false)?;
        projects.notices = table
            .notices
            .iter()
            .cloned()
            .chain(left_out.notices(""))
            .collect();
        Ok(projects)
    }

    /// Reads projects that were typed as (column, value) pairs. Times are in the history's unit,
    /// whatever its file had.
    ///
    /// # Errors
    /// If a column is not a predictor or a name, or a value is not what its column holds.
    pub fn typed(
        &self,
        projects: &[Vec<(String, String)>],
        options: &ReadOptions,
    ) -> Result<Projects> {
        let mut columns: Vec<Column> = Vec::new();
        for (row, (name, value)) in projects
            .iter()
            .enumerate()
            .flat_map(|(row, pairs)| pairs.iter().map(move |pair| (row, pair)))
        {
            let at = columns
                .iter()
                .position(|column| column.name == name.trim())
                .unwrap_or_else(|| {
                    columns.push(Column::new(name));
                    columns.len() - 1
                });
            columns[at].pad(row);
            columns[at].push(value);
        }
        columns
            .iter_mut()
            .for_each(|column| column.pad(projects.len()));
        let table = Table::new("the new project", columns)?;
        let known = self
            .features()
            .filter_map(|feature| table.find(&feature.name))
            .chain(self.label_columns(&table).into_iter().flatten())
            .collect_vec();
        if let Some(unknown) = (0..table.columns.len()).find(|at| !known.contains(at)) {
            let problem = format!(
                "\"{}\" is not one of the history's predictors",
                table.columns[unknown].name
            );
            return Err(Error::input(
                problem,
                format!("set any of {}", self.listed()),
            ));
        }
        let mut read = self.projects(&table, options, true)?;
        for (item, row) in read
            .items
            .iter_mut()
            .zip(1..)
            .filter(|(item, row)| item.name == format!("row {row}"))
        {
            item.name = if projects.len() == 1 {
                "New project".into()
            } else {
                format!("New project {row}")
            };
        }
        Ok(read)
    }

    fn listed(&self) -> String {
        choices(self.features().map(|feature| &feature.name))
    }

    fn label_columns(&self, table: &Table) -> [Option<usize>; 2] {
        let [name, id] = self
            .labels
            .each_ref()
            .map(|label| table.find(label.as_ref()?));
        let predicts = |at: &usize| {
            self.features()
                .any(|feature| table.find(&feature.name) == Some(*at))
        };
        [
            name.or_else(|| {
                (0..table.columns.len())
                    .find(|at| Name::new(&table.columns[*at].name).is_label() && !predicts(at))
            }),
            id,
        ]
    }

    pub(super) fn projects(
        &self,
        table: &Table,
        options: &ReadOptions,
        by_hand: bool,
    ) -> Result<Projects> {
        let labels @ [_, id_column] = self.label_columns(table);
        let id = |row: usize| {
            Some(table.columns[id_column?].cell(row).to_owned()).filter(|id| !id.is_empty())
        };
        Ok(Projects {
            frame: self.frame(table, options, by_hand)?,
            items: (0..table.len())
                .map(|row| WorkItem {
                    id: id(row),
                    line: Some(table.lines[row]),
                    ..WorkItem::named(row_name(table, labels, row), row, State::NotBegun)
                })
                .collect(),
            notices: Vec::new(),
        })
    }

    pub(super) fn frame(
        &self,
        table: &Table,
        options: &ReadOptions,
        by_hand: bool,
    ) -> Result<Frame> {
        let present = self.predictors.iter().filter_map(|(feature, format)| {
            let at = table.find(&feature.name)?;
            let kind = match format {
                Format::Category | Format::Hashed { .. } => Kind::Text,
                Format::Date => Kind::Date,
                _ => Kind::Number,
            };
            Some((
                feature,
                format,
                at,
                Parsed::new(&table.columns[at], kind, self.calendar),
            ))
        });
        let present = present.collect_vec();
        let stated = Conventions {
            decimal: options.decimal,
            dates: options.dates,
        };
        let inherited = Conventions {
            decimal: self.decimal.filter(|mark| {
                if by_hand {
                    *mark == Decimal::Point
                } else {
                    table.separator == self.separator
                }
            }),
            dates: None,
        };
        let conventions =
            Conventions::shown_by(present.iter().map(|column| &column.3)).or(inherited);

        let read = |(feature, format, at, parsed): &(&Feature, &Format, usize, Parsed)| {
            let column = &table.columns[*at];
            let format = match format {
                Format::Category => return Ok(levels::by_name(feature, column)),
                Format::Hashed { salt, hashes } => {
                    return Ok(levels::by_hash(feature, salt, hashes, column));
                }
                Format::Number {
                    wanted, missing, ..
                } if by_hand => &Format::Number {
                    written: *wanted,
                    wanted: *wanted,
                    missing: missing.clone(),
                },
                _ => format,
            };
            let mut values =
                format.convert(parsed.values(table, *at, stated, conventions)?, parsed);
            for &row in &parsed.faulty {
                values[row] = match (format, cocomo::rating(column.cell(row))) {
                    (Format::Rating(values), Some(rating)) => values[rating],
                    (Format::Date, _) => {
                        return Err(table.fault(
                            row,
                            *at,
                            "is not a date",
                            "correct the cell, or leave it empty",
                        ));
                    }
                    _ => {
                        return Err(table.fault(
                            row,
                            *at,
                            "is not a number",
                            "correct the cell, or leave it empty",
                        ));
                    }
                };
            }
            Ok(((*feature).clone(), values))
        };
        Ok(Frame::from_columns(
            table.len(),
            present.iter().map(read).collect::<Result<_>>()?,
        ))
    }
}
