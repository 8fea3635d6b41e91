//! A list of new work: its totals, notes and headings are no items, and what has ended is not to
//! do.

use effortcast_core::data::{Projects, words};
use effortcast_core::notice::first_few;
use effortcast_core::{Change, Detailed, Error, Notice, Result};
use itertools::Itertools;

use super::frame::{Cells, Origin};
use super::schema::Schema;
use crate::formats::Sought;
use crate::reading::combine::Combined;
use crate::reading::groups::Grouping;
use crate::reading::log::Log;
use crate::reading::roles::Purpose;
use crate::reading::rows::{Rows, ToDo};
use crate::reading::survey::Survey;
use crate::{Column, Input, ReadOptions, Sums, Table};

/// New work with its rows sorted out, before its columns are matched to a history's.
#[derive(Debug)]
pub struct NewWork {
    survey: Survey,
    origin: Origin,
}

impl NewWork {
    /// Each of its items' value in the column that an option names.
    ///
    /// # Errors
    /// If there is no such column.
    pub fn of_items(&self, option: &str, column: &str) -> Result<Vec<Option<String>>> {
        self.survey.of_to_do(option, column)
    }

    /// The columns that its items can be grouped by.
    pub fn groupings(&self) -> Vec<Grouping> {
        self.survey.groupings()
    }

    pub(in crate::reading) fn survey(&self) -> &Survey {
        &self.survey
    }
}

/// Whether most items have a title of three words, and not only a name.
fn has_titles(projects: &Projects) -> bool {
    let texts = projects.frame.texts().unwrap_or_default();
    2 * texts
        .iter()
        .filter(|text| words(text.title()).nth(2).is_some())
        .count()
        > texts.len()
}

impl Schema {
    /// [`Self::open`], and then [`Self::projects`].
    ///
    /// # Errors
    /// As those.
    pub fn read(&self, input: &Input, options: &ReadOptions) -> Result<Projects> {
        self.projects(&self.open(input, options)?)
    }

    /// Finds the work to do in a file.
    ///
    /// # Errors
    /// If it is no table.
    pub fn open(&self, input: &Input, options: &ReadOptions) -> Result<NewWork> {
        let expected = self
            .features()
            .map(|feature| feature.name.as_str())
            .collect_vec();
        let tables = input.tables(&Sought {
            sheet: options.sheet.as_deref(),
            header_row: options.header_row,
            expected: &expected,
        })?;
        let mut log = Log::default();
        let table = self.likeliest(tables, &mut log);
        let options = self.options_for(&table, options);
        let combined = Combined::of_table(table, &options, false, &mut log)?;
        Ok(NewWork {
            survey: Survey::new(combined, Purpose::NewWork, self.unit, log)?,
            origin: Origin::File,
        })
    }

    /// Takes projects that were typed as (column, value) pairs.
    ///
    /// # Errors
    /// If there are too many.
    pub fn open_typed(
        &self,
        projects: &[Vec<(String, String)>],
        options: &ReadOptions,
    ) -> Result<NewWork> {
        let mut columns: Vec<Column> = Vec::new();
        for (row, pairs) in projects.iter().enumerate() {
            for (name, value) in pairs {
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
        }
        columns
            .iter_mut()
            .for_each(|column| column.pad(projects.len()));
        let table = Table::new("the new project", columns)?;
        let options = ReadOptions {
            sums: Some(Sums::Items),
            ..self.options_for(&table, options)
        };
        let mut survey = Survey::new(
            Combined::whole(table, &options)?,
            Purpose::NewWork,
            self.unit,
            Log::default(),
        )?;
        // Whatever is typed is meant.
        let found = &survey.rows.to_do;
        let spent = |row: usize| {
            found
                .binary_search_by_key(&row, |to_do| to_do.row)
                .ok()
                .map(|at| found[at])
        };
        let to_do = (0..survey.sheet.len())
            .map(|row| spent(row).unwrap_or(ToDo::not_begun(row)))
            .collect();
        survey.rows = Rows {
            to_do,
            efforts: survey.rows.efforts,
            ..Rows::default()
        };
        survey.log = Log::default();
        Ok(NewWork {
            survey,
            origin: Origin::Typed,
        })
    }

    /// The sheet with work that has no effort yet, and then with the most predictors.
    fn likeliest(&self, mut tables: Vec<Table>, log: &mut Log) -> Table {
        let merit = |table: &Table| {
            let predictors = self
                .features()
                .filter(|feature| table.find(&feature.name).is_some())
                .count();
            let efforts = self
                .effort
                .as_ref()
                .and_then(|header| table.find(header))
                .map(|at| &table.columns[at]);
            let lacks_efforts = efforts
                .is_none_or(|efforts| (0..table.len()).any(|row| efforts.cell(row).is_empty()));
            (
                !table.is_empty() && predictors > 0,
                efforts.is_none_or(|efforts| efforts.packed().is_empty()),
                lacks_efforts,
                predictors,
            )
        };
        let best = (0..tables.len())
            .rev()
            .max_by_key(|&at| (merit(&tables[at]), tables[at].cells()))
            .unwrap_or_default();
        let table = tables.remove(best);
        let rivals = tables
            .iter()
            .filter(|other| merit(other) == merit(&table))
            .filter_map(|other| other.sheet.as_ref())
            .collect_vec();
        if table.sheet.is_some() {
            let text = format!("The new work is from {}.", table.title());
            let notice = match rivals.is_empty() {
                true => Notice::note("sheet", text + " You can choose another."),
                false => Notice::warning(
                    "sheet",
                    format!(
                        "{text} {} could be meant too; choose one if so.",
                        first_few(rivals)
                    ),
                ),
            };
            log.notices
                .push(notice.remedied_by([Change::choose("new_sheet")]));
        }
        table
    }

    /// The history's roles, as far as a table has their columns.
    fn options_for(&self, table: &Table, given: &ReadOptions) -> ReadOptions {
        let present = |header: &Option<String>| {
            header
                .clone()
                .filter(|header| header == "none" || table.find(header).is_some())
        };
        let [name, id] = self.labels.each_ref().map(present);
        let predictors = self
            .features()
            .map(|feature| feature.name.clone())
            .filter(|header| table.find(header).is_some());
        let has_done = |done: &String| {
            table.columns.iter().any(|column| {
                (0..table.len()).any(|row| column.cell(row).eq_ignore_ascii_case(done))
            })
        };
        ReadOptions {
            target: present(&self.effort),
            name,
            id,
            keep: predictors.collect(),
            parent: present(&given.parent),
            status: present(&given.status),
            spent: present(&given.spent),
            finish: present(&given.finish),
            done: given
                .done
                .iter()
                .filter(|done| has_done(done))
                .cloned()
                .collect(),
            sums: given.sums,
            decimal: given.decimal,
            dates: given.dates,
            hours_per_day: Some(self.calendar.hours_per_day),
            days_per_week: Some(self.calendar.days_per_week),
            ..ReadOptions::default()
        }
    }

    /// New work as projects to estimate. Columns are matched by name, in any order. A file's others
    /// are ignored.
    ///
    /// # Errors
    /// If it has none of the predictors, or a cell is not what its column holds.
    pub fn projects(&self, new: &NewWork) -> Result<Projects> {
        let survey = &new.survey;
        let mut projects = self.work_in(new)?;
        if new.origin == Origin::Typed {
            self.check_typed(survey)?;
            let count = projects.items.len();
            for (item, row) in projects
                .items
                .iter_mut()
                .zip(1..)
                .filter(|(item, row)| item.name == format!("row {row}"))
            {
                item.name = if count == 1 {
                    "New project".into()
                } else {
                    format!("New project {row}")
                };
            }
        } else if projects.frame.width() == 0
            && !self.predictors.is_empty()
            && !has_titles(&projects)
        {
            let problem = format!(
                "{} has none of the history's predictors",
                survey.sheet.table.source
            );
            return Err(Error::input(
                problem,
                format!("give it columns called {}", self.listed()),
            ));
        }
        Ok(projects)
    }

    /// New work with whichever of the predictors it has.
    pub(in crate::reading) fn work_in(&self, new: &NewWork) -> Result<Projects> {
        Ok(Projects {
            notices: new.survey.log.all_notices("", false),
            ..self.to_do_in(&new.survey, new.origin)?
        })
    }

    /// The work to do among a history's own rows.
    pub(in crate::reading) fn own_work(&self, survey: &Survey) -> Result<Projects> {
        self.to_do_in(survey, Origin::History)
    }

    fn to_do_in(&self, survey: &Survey, origin: Origin) -> Result<Projects> {
        let Survey {
            sheet, roles, rows, ..
        } = survey;
        let wanted = rows.to_do.iter().map(|to_do| to_do.row).collect_vec();
        let cells = Cells {
            table: &sheet.table,
            rows: &wanted,
            surveyed: Some((sheet, roles)),
            parts: &rows.parts,
            origin,
        };
        let items = rows
            .to_do
            .iter()
            .map(|to_do| survey.item_to_do(to_do))
            .collect();
        Ok(Projects {
            frame: self.frame(&cells)?,
            items,
            left_out: Vec::new(),
            notices: Vec::new(),
        })
    }

    /// Refuses a typed column that would do nothing.
    fn check_typed(&self, survey: &Survey) -> Result<()> {
        let Survey { sheet, roles, .. } = survey;
        let is_used = |at: usize| {
            self.features()
                .any(|feature| sheet.table.find(&feature.name) == Some(at))
                || self
                    .other_headers()
                    .any(|header| sheet.table.find(header) == Some(at))
                || roles.spent == Some(at)
                || sheet.names[at].is_label()
        };
        sheet
            .columns()
            .find(|&at| !is_used(at))
            .map_or(Ok(()), |at| {
                let problem = format!(
                    "{} is not one of the history's predictors",
                    sheet.quoted(at)
                );
                Err(
                    Error::input(problem, format!("set any of {}", self.listed()))
                        .about([sheet.header(at)]),
                )
            })
    }
}
