//! A history, and all that was decided in reading it.

use std::collections::HashMap;
use std::sync::Arc;

use effortcast_core::data::{Counting, Dataset, History, Projects, State, WorkItem, pick};
use effortcast_core::{Change, Context, Detailed, Error, Result};
use itertools::Itertools;

use super::columns::{self, Candidate, ColumnReport, LeakGuard, Upcoming, Verdict};
use super::combine::Combined;
use super::groups::Grouping;
use super::log::{Decision, Log};
use super::new_work::{NewWork, Schema};
use super::roles::{Purpose, names_points};
use super::survey::Survey;
use super::{dates, start, texts};
use crate::cells::{Unit, level_key};
use crate::words::Word;
use crate::{Input, ReadOptions, Table};

/// A history, and all that was decided in reading it.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The finished projects. There may be too few to learn from; whatever learns checks that.
    pub history: History,
    /// How to read new projects for it.
    pub schema: Schema,
    /// Decides the columns again for each training set.
    pub guard: LeakGuard,
    /// How many data rows the file has, used or not.
    pub file_rows: usize,
    pub(super) columns: Vec<ColumnReport>,
    pub(super) decisions: Vec<Decision>,
    pub(super) survey: Arc<Survey>,
    /// The columns that were left out on a suspicion, which new work can lift.
    suspected: Vec<usize>,
}

impl Reading {
    /// Reads one or more files as one history, which takes the first one's name.
    ///
    /// # Errors
    /// If a file cannot be read, or with a question where the files can be read in several ways.
    pub fn of(inputs: &[Input], options: &ReadOptions, cx: &Context) -> Result<Self> {
        let mut log = Log::default();
        let combined = Combined::of_inputs(inputs, options, &mut log, &cx.part(0.1))?;
        Self::of_combined(&inputs[0].stem(), combined, log, cx)
    }

    /// Reads a table whose rows are known to be items.
    pub(super) fn of_table(
        name: &str,
        table: Table,
        options: &ReadOptions,
        cx: &Context,
    ) -> Result<Self> {
        let mut log = Log::default();
        let combined = Combined::of_table(table, options, true, &mut log)?;
        Self::of_combined(name, combined, log, cx)
    }

    fn of_combined(name: &str, combined: Combined, log: Log, cx: &Context) -> Result<Self> {
        if combined.file_rows == 0 {
            let problem = format!("{} has a header and no rows", combined.sheet.table.title());
            return Err(Error::input(
                problem,
                "put one project in each row below it",
            ));
        }
        let combined = start::with_room_for_efforts(combined)?;
        combined.sheet.parse_all(&cx.part(0.4))?;
        let survey = Arc::new(Survey::new(combined, Purpose::History, None, log)?);
        let upcoming = Upcoming::in_history(&survey);
        Self::of_survey(name, survey, &upcoming, cx)
    }

    fn of_survey(
        name: &str,
        survey: Arc<Survey>,
        upcoming: &Upcoming,
        cx: &Context,
    ) -> Result<Self> {
        let Survey {
            sheet,
            roles,
            rows,
            log,
            ..
        } = &*survey;
        let target = sheet.header(survey.effort());
        let judge = |cx: &Context| columns::judge(&survey, upcoming, cx);
        let ((verdicts, guard), mut items) = cx.join(0.7, judge, |_| finished_items(&survey))?;
        let mut notices = log.all_notices(target, true);
        let dating = dates::read(&survey, &mut items, &mut notices)?;
        if items.len() >= 2 {
            notices.extend(columns::notices(sheet, &verdicts));
        }
        let predictors = verdicts.iter().filter_map(Verdict::predictor).collect_vec();
        let efforts = pick(&rows.efforts, &rows.finished);
        let text_columns = text_columns(&survey, &verdicts)?;
        let mut frame = Candidate::frame(&predictors, items.len());
        if let Some((&title, details)) = text_columns.split_first() {
            frame = frame.with_texts(texts::read(
                &sheet.table,
                Some(title),
                details,
                &rows.finished,
            ));
        }
        let is_named_points = roles.in_points && names_points(sheet, survey.effort());
        let history = History {
            text_columns: text_columns
                .iter()
                .map(|&at| sheet.header(at).into())
                .collect(),
            name: name.into(),
            target: target.into(),
            noun: survey.noun(),
            unit: roles
                .unit
                .map(Unit::name)
                .or(is_named_points.then_some("points"))
                .map(Into::into),
            data: Dataset {
                counting: counting(&survey),
                ..Dataset::new(frame, efforts)
            },
            items,
            starts: None,
            numbered: dating.numbered,
            starts_are_real: dating.starts_are_real,
            person_week: roles
                .unit
                .map(|unit| Unit::Weeks.seconds(sheet.calendar) / unit.seconds(sheet.calendar)),
            notices,
        };
        let report =
            |at: usize| ColumnReport::new(&survey, at, &verdicts[at], &history.data.efforts);
        Ok(Self {
            schema: Schema::new(sheet, roles, &predictors).with_texts(&history.text_columns),
            columns: cx.map_owned(sheet.columns().collect(), report)?,
            decisions: log
                .decisions
                .iter()
                .cloned()
                .chain(columns::decisions(&survey, &verdicts))
                .collect(),
            suspected: verdicts.iter().positions(Verdict::is_suspected).collect(),
            history: history.dated_by_items(dating.slack),
            file_rows: survey.file_rows,
            guard,
            survey,
        })
    }

    /// The history as it reads once some new work shows what is known beforehand, or `None` if that
    /// changes nothing.
    ///
    /// # Errors
    /// If a column that it brings back can be read in two ways.
    pub fn in_light_of(&self, new: &NewWork, cx: &Context) -> Result<Option<Self>> {
        let upcoming = Upcoming::in_history(&self.survey).with(&self.survey.sheet, new.survey());
        let predicts = |at: usize| {
            self.history
                .data
                .frame
                .features()
                .iter()
                .any(|feature| feature.name == self.survey.sheet.header(at))
        };
        let sheet = &self.survey.sheet;
        let is_details = |at: usize| {
            self.history
                .text_columns
                .iter()
                .skip(1)
                .any(|header| header == sheet.header(at))
        };
        let is_shown = |at: usize| {
            upcoming.has(at) || (sheet.names[at].has(Word::Assignee) && upcoming.has_any(at))
        };
        let is_news = self.suspected.iter().copied().any(is_shown)
            || sheet.columns().any(|at| {
                (upcoming.lacks(at) && predicts(at)) || (!upcoming.may_have(at) && is_details(at))
            });
        is_news
            .then(|| Self::of_survey(&self.history.name, self.survey.clone(), &upcoming, cx))
            .transpose()
    }

    /// How many cells it holds, as a measure of its memory.
    pub fn cells(&self) -> usize {
        self.survey.sheet.table.cells()
    }

    /// The history's own rows that are still to be done, as new projects.
    ///
    /// # Errors
    /// If there are none, or one has a cell that is not what its column holds.
    pub fn pending(&self) -> Result<Projects> {
        if self.survey.rows.to_do.is_empty() {
            let rows = if self.survey.roles.in_points {
                "rows without points"
            } else {
                "unfinished rows"
            };
            let problem = format!(
                "there is nothing to estimate: {} has no {rows}",
                self.survey.sheet.table.source
            );
            return Err(
                Error::input(problem, "give the new work, or describe one project")
                    .remedied_by(["new", "set"].map(Change::choose)),
            );
        }
        self.schema.own_work(&self.survey)
    }

    /// The value of each of the [`Self::pending`] items in the column that an option names.
    ///
    /// # Errors
    /// If there is no such column.
    pub fn of_pending(&self, option: &str, column: &str) -> Result<Vec<Option<String>>> {
        self.survey.of_to_do(option, column)
    }

    /// The columns that the [`Self::pending`] items can be grouped by.
    pub fn groupings(&self) -> Vec<Grouping> {
        self.survey.groupings()
    }

    /// Gives each finished item its group in a column.
    ///
    /// # Errors
    /// If there is no such column.
    pub fn group_by(&mut self, column: &str) -> Result<()> {
        let groups = self
            .survey
            .compared_by(column, &self.survey.rows.finished)?;
        self.history
            .items
            .iter_mut()
            .zip(groups)
            .for_each(|(item, group)| item.group = group);
        Ok(())
    }
}

fn counting(Survey { sheet, roles, .. }: &Survey) -> Counting {
    match roles.unit {
        Some(unit) => Counting::Time {
            hours: unit.hours(sheet.calendar),
        },
        None if roles.in_points => Counting::Points,
        None => Counting::Unknown,
    }
}

/// The title comes first. A first column of labels is a category too.
fn text_columns(survey: &Survey, verdicts: &[Verdict]) -> Result<Vec<usize>> {
    let Survey { sheet, roles, .. } = survey;
    let ignored = sheet.listed("ignore", &sheet.options.ignore)?;
    let used = sheet.listed("use", &sheet.options.use_only)?;
    let is_allowed = |at: &usize| !ignored.contains(at) && (used.is_empty() || used.contains(at));
    let title = roles
        .name
        .filter(is_allowed)
        .filter(|&at| texts::is_wordy(sheet, at));
    let details = sheet
        .columns()
        .filter(|&at| verdicts[at].is_text())
        .collect_vec();
    let has_more_tags = details.iter().any(|&at| sheet.names[at].has(Word::Tag));
    let first_tags = sheet.columns().find(|&at| {
        has_more_tags && sheet.names[at].has(Word::Tag) && verdicts[at].predictor().is_some()
    });
    // Short labels come before a description, so that they are not cut off.
    let details = first_tags
        .into_iter()
        .chain(details)
        .sorted_by_key(|&at| !sheet.names[at].has(Word::Tag));
    Ok(title.into_iter().chain(details).collect())
}

fn finished_items(survey: &Survey) -> Result<Vec<WorkItem>> {
    let sheet = &survey.sheet;
    let groups = sheet
        .told("validation", &sheet.options.group)?
        .map(|found| found.column);
    // A group goes by the first spelling that it has.
    let mut spellings = HashMap::new();
    let item = |&row: &usize| {
        let group = groups.map(|at| {
            (*spellings
                .entry(level_key(sheet.cell(at, row)))
                .or_insert(sheet.cell(at, row)))
            .to_owned()
        });
        WorkItem {
            group,
            logged: survey.logged(row),
            ..survey.item(row, State::Finished)
        }
    };
    Ok(survey.rows.finished.iter().map(item).collect())
}
