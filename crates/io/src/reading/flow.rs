//! A history read for its pace: when each item was finished, whether or not it has an effort.

use effortcast_core::data::Projects;
use effortcast_core::notice::count;
use effortcast_core::schedule::{Backlog, Day, Finished, Flow};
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
        Ok(Self {
            flow: Flow {
                name: inputs[0].stem(),
                finished,
                sized_by,
                notices,
            },
            survey,
            schema,
        })
    }

    /// The history's own open items.
    ///
    /// # Errors
    /// If a size is not a number.
    pub fn pending(&self) -> Result<Backlog> {
        self.schema.own_work(&self.survey).map(backlog)
    }

    /// A file of work to do.
    ///
    /// # Errors
    /// If it is no table, or a size is not a number.
    pub fn backlog(&self, input: &Input, options: &ReadOptions) -> Result<Backlog> {
        self.schema
            .work_in(&self.schema.open(input, options)?)
            .map(backlog)
    }
}

fn backlog(projects: Projects) -> Backlog {
    let size = |row: &[f64]| row.first().copied().filter(|size| *size > 0.0);
    Backlog {
        sizes: projects.frame.rows().map(size).collect(),
        items: projects.items,
        notices: projects.notices,
    }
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
        .of_kind(Kind::Number)
        .filter(|&at| roles.sizes.is_empty() && sheet.names[at].is_size());
    let estimate = roles
        .estimate_column()
        .filter(|_| sheet.options.size.is_empty());
    let columns = estimate
        .into_iter()
        .chain(roles.sizes.iter().copied())
        .chain(named)
        .filter(|at| !ignored.contains(at));
    let filled = |&at: &usize| {
        rows.finished
            .iter()
            .filter(|&&row| sheet.figures(at)[row] > 0.0)
            .count()
    };
    let hints = Hints::new(sheet, roles, rows)?;
    columns
        .min_by_key(|at| std::cmp::Reverse(filled(at)))
        .map(|at| Candidate::new(sheet, roles, rows, &hints, at))
        .transpose()
}
