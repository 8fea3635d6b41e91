//! A history read for its pace: when each item was finished, whether or not it has an effort.

use effortcast_core::data::Projects;
use effortcast_core::model::are_projects;
use effortcast_core::notice::count;
use effortcast_core::schedule::{Arrival, Backlog, Day, Finished, Flow};
use effortcast_core::stats::summary::known;
use effortcast_core::{Change, Context, Detailed, Error, Notice, Result};
use itertools::Itertools;

use super::columns::{Candidate, Hints};
use super::combine::Combined;
use super::log::Log;
use super::new_work::Schema;
use super::roles::Purpose;
use super::survey::Survey;
use crate::cells::Kind;
use crate::words::Word;
use crate::{Input, ReadOptions};

/// A team's finished work, and how to read its work to do.
#[derive(Debug)]
pub struct FlowReading {
    /// The finished work.
    pub flow: Flow,
    survey: Survey,
    /// Its one predictor is the items' size, if they have any.
    schema: Schema,
}

impl FlowReading {
    /// Reads one or more files as one history.
    ///
    /// # Errors
    /// As [`super::Reading::of`], or if it has no finish dates.
    pub fn of(inputs: &[Input], options: &ReadOptions, cx: &Context) -> Result<Self> {
        let mut log = Log::default();
        let combined = Combined::of_inputs(inputs, options, &mut log, cx)?;
        let survey = Survey::new(combined, Purpose::Pace, None, log)?;
        let Survey {
            sheet,
            roles,
            rows,
            log,
            ..
        } = &survey;
        let at = finish_column(&survey)?;
        if let Some(&row) = sheet
            .parsed(at)
            .faulty
            .iter()
            .find(|row| rows.finished.binary_search(row).is_ok())
        {
            return Err(sheet.table.fault(
                row,
                at,
                "is not a date",
                "write it as 2025-03-14, or leave it empty",
            ));
        }
        let days = sheet.values(at)?;
        let size = size(&survey)?;
        let size_of = |place: usize| {
            size.as_ref()
                .map(|size| size.values[place])
                .filter(|size| *size > 0.0)
        };
        let dated = rows
            .finished
            .iter()
            .enumerate()
            .filter(|(_, row)| !days[**row].is_nan());
        let finished = dated
            .map(|(place, &row)| Finished {
                day: Day::of(days[row]),
                size: size_of(place),
            })
            .collect_vec();

        let mut notices = log.all_notices("", false);
        if finished.len() < rows.finished.len() {
            let undated = count(rows.finished.len() - finished.len(), "finished item");
            let text = format!(
                "The pace leaves out {undated} with no {}.",
                sheet.quoted(at)
            );
            notices.push(Notice::warning("missing_dates", text).about([sheet.header(at)]));
        }
        let sized_by = size.as_ref().map(|size| size.feature.name.clone());
        let schema = Schema::new(sheet, roles, &size.iter().collect_vec());
        let arrivals = arrivals(&survey, days)?;
        Ok(Self {
            flow: Flow {
                name: inputs[0].stem(),
                noun: survey.noun(),
                finished,
                sized_by,
                arrivals,
                notices,
            },
            survey,
            schema,
        })
    }

    /// Whether its items are projects with starts and ends, and so have durations of their own.
    pub fn holds_projects(&self) -> bool {
        let Survey {
            sheet, roles, rows, ..
        } = &self.survey;
        let Some((began, ended)) = roles
            .began
            .filter(|_| roles.began != roles.created)
            .zip(roles.ended)
        else {
            return false;
        };
        are_projects(&known(
            rows.finished
                .iter()
                .map(|&row| sheet.figures(ended)[row] - sheet.figures(began)[row]),
        ))
    }

    /// A file of work to do, or else the history's own open items, with their groups in a column,
    /// and without some.
    ///
    /// # Errors
    /// If it is no table, lacks that column, or has a size that is not a number.
    pub fn backlog(
        &self,
        new: Option<&Input>,
        by: Option<&str>,
        leave_out: &[String],
        options: &ReadOptions,
    ) -> Result<Backlog> {
        let new = new
            .map(|input| self.schema.open(input, options))
            .transpose()?;
        let (mut projects, survey) = match &new {
            Some(new) => (self.schema.work_in(new)?, new.survey()),
            None => (self.schema.own_work(&self.survey)?, &self.survey),
        };
        if let Some(by) = by {
            projects
                .items
                .iter_mut()
                .zip(survey.of_to_do("by", by)?)
                .for_each(|(item, group)| item.group = group);
        }
        let Projects {
            frame,
            items,
            left_out,
            notices,
        } = projects.without(leave_out)?;
        let size = |row: &[f64]| row.first().copied().filter(|size| *size > 0.0);
        Ok(Backlog {
            sizes: frame.rows().map(size).collect(),
            items,
            efforts: None,
            left_out,
            notices,
        })
    }
}

/// The items that have a creation date. `ends` are every row's finish.
fn arrivals(survey: &Survey, ends: &[f64]) -> Result<Vec<Arrival>> {
    let Survey {
        sheet, roles, rows, ..
    } = survey;
    let Some(at) = roles.created else {
        return Ok(Vec::new());
    };
    let created = sheet.values(at)?;
    let epics = survey.epic_column().map(|at| sheet.categories(at));
    let arrival = |row: usize, finished: Option<Day>| {
        let epic = epics.and_then(|epics| epics.of(row));
        (!created[row].is_nan()).then(|| Arrival {
            created: Day::of(created[row]),
            finished,
            epic,
        })
    };
    let dated = rows.finished.iter().filter(|&&row| !ends[row].is_nan());
    let finished = dated.filter_map(|&row| arrival(row, Some(Day::of(ends[row]))));
    Ok(finished
        .chain(
            rows.to_do
                .iter()
                .filter_map(|to_do| arrival(to_do.row, None)),
        )
        .collect())
}

/// The finish date, or a file's only date unless its header says that work began then.
fn finish_column(survey: &Survey) -> Result<usize> {
    let Survey { sheet, roles, .. } = survey;
    let only = roles
        .began
        .filter(|&at| !sheet.names[at].has_any(&[Word::Start, Word::Estimate]));
    roles
        .ended
        .or(only)
        .filter(|&at| !sheet.parsed(at).numbered)
        .ok_or_else(|| {
            let problem = format!(
                "{} has no column of the dates on which work was finished",
                sheet.table.title()
            );
            Error::input(problem, "add one, or name it").remedied_by([Change::choose("finish")])
        })
}

/// Of the team's estimate and the sizes, the one that most finished items have.
fn size(survey: &Survey) -> Result<Option<Candidate>> {
    let Survey {
        sheet, roles, rows, ..
    } = survey;
    let ignored = sheet.listed("ignore", &sheet.options.ignore)?;
    let named = sheet
        .columns()
        .filter(|&at| roles.sizes.is_empty() && sheet.names[at].is_size());
    let estimate = roles
        .estimate_column()
        .filter(|_| sheet.options.size.is_empty());
    let columns = estimate
        .into_iter()
        .chain(roles.sizes.iter().copied())
        .chain(named)
        .filter(|at| !ignored.contains(at) && !roles.plain.contains(at));
    let hints = Hints::new(sheet, roles, rows)?;
    let read = |at: usize| Candidate::new(sheet, roles, rows, &hints, at);
    let candidates: Vec<Candidate> = columns
        .filter(|&at| sheet.kind(at) != Kind::Date)
        .map(read)
        .try_collect()?;
    let filled =
        |candidate: &Candidate| candidate.values.iter().filter(|size| **size > 0.0).count();
    Ok(candidates
        .into_iter()
        .filter(|candidate| candidate.feature.is_number())
        .min_by_key(|candidate| std::cmp::Reverse(filled(candidate))))
}
