//! What a workspace's files give to build on. There is an answer even where they cannot be read, so
//! that the means to put that right stay on screen.

use crate::role::Role;
use effortcast_core::data::MIN_PROJECTS;
use effortcast_core::{Context, Error, ErrorKind};
use effortcast_io::reading::Grouping;
use effortcast_io::{Adds, FlowReading, Input, Inspection, ReadOptions};
use effortcast_jobs::{Answer, EstimateOptions};
use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use super::columns::{Column, Field};
use super::options::{Options, Source};
use super::{Asked, View};
use crate::choices::Section;
use crate::fault::{Fault, Outcome};
use crate::question::Question;
use crate::workspace::Purpose;

/// How far a history can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Readiness)]
pub enum Standing {
    /// It has no file.
    Empty,
    /// It cannot be read.
    Unread,
    /// Its efforts cannot be read, but its finish dates can.
    DatesOnly,
    /// It has too little finished work for any estimate.
    TooShort,
    /// The same, but it has the team's own estimates to start with.
    Starting,
    /// It can be learnt from.
    Ready,
}

/// How the files were read, and what the forms of other questions need to know of them.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = FilesRead)]
pub struct Basis {
    /// The workspace's `basis_key` when this was made.
    key: String,
    /// How far the history can be used.
    pub standing: Standing,
    /// Why it cannot be read.
    #[serde(skip)]
    pub fault: Option<Error>,
    /// Its inspection.
    view: Option<View>,
    columns: Vec<Column>,
    /// The tracker that it was exported from.
    tracker: Option<&'static str>,
    /// Of its efforts.
    unit: Option<String>,
    /// How many of its rows are work to do.
    pending: usize,
    source: Source,
    fields: Vec<Field>,
    /// Of the work to do.
    groupings: Vec<Grouping>,
}

fn standing(found: &Inspection) -> Standing {
    match found
        .notices
        .iter()
        .any(|notice| notice.code == "too_few_projects")
    {
        true => Standing::TooShort,
        false if found.history.rows_used < MIN_PROJECTS => Standing::Starting,
        false => Standing::Ready,
    }
}

impl Asked<'_> {
    /// What the files give to build on.
    ///
    /// # Errors
    /// Only if the store fails, or the work is cancelled.
    pub fn basis(&self, cx: &Context) -> Outcome<Basis> {
        let inspected = self.answer(Question::Inspect, &cx.part(0.5));
        let source = self.source(&cx.part(0.0));
        let empty = Basis {
            key: self.workspace.basis_key(),
            standing: Standing::Empty,
            fault: None,
            view: None,
            columns: Vec::new(),
            tracker: None,
            unit: None,
            pending: 0,
            source,
            fields: Vec::new(),
            groupings: Vec::new(),
        };
        match inspected.as_deref() {
            _ if self
                .workspace
                .files_where(Purpose::is_history)
                .next()
                .is_none() =>
            {
                Ok(empty)
            }
            Ok(answer @ Answer::Inspection(found)) => Ok(Basis {
                standing: standing(found),
                view: Some(View::of(answer, self.workspace.revision)),
                columns: found
                    .columns
                    .iter()
                    .map(|column| Column::of(column, found, &self.workspace.choices))
                    .collect(),
                tracker: found.source,
                unit: found.history.unit.clone(),
                pending: found.pending,
                fields: Field::all(found),
                groupings: self.groupings(source, cx).unwrap_or_default(),
                ..empty
            }),
            Ok(_) => unreachable!("an inspection was asked for"),
            Err(Fault::Refused(error))
                if ![ErrorKind::Access, ErrorKind::Cancelled].contains(&error.kind()) =>
            {
                self.unread(error, empty, cx)
            }
            Err(fault) => Err(fault.clone()),
        }
    }

    fn groupings(&self, source: Source, cx: &Context) -> Outcome<Vec<Grouping>> {
        let sections = [Section::Reading, Section::Model, Section::Work];
        let options: EstimateOptions =
            Options::of_sections(&self.workspace.choices, &sections)?.parse()?;
        let history = self.adviser.history(&self.workspace)?;
        let estimator = self
            .adviser
            .estimator(&self.workspace, &history, &options.train, cx)?;
        Ok(estimator.groupings(self.work_file(source)?.as_ref(), &options.quote.work)?)
    }

    fn unread(&self, fault: &Error, empty: Basis, cx: &Context) -> Outcome<Basis> {
        let history = self.adviser.history(&self.workspace)?;
        let read: ReadOptions = Options::of(&self.workspace, Question::Inspect)
            .and_then(Options::parse)
            .unwrap_or_default();
        let headers = history
            .iter()
            .flat_map(|input| headers(input, &read))
            .unique()
            .collect_vec();
        let has_dates = FlowReading::of(&history, &read, cx)
            .is_ok_and(|reading| reading.flow.finished.len() >= MIN_PROJECTS);
        // A wrong correction is to be undone, and not passed over.
        let has_a_role = |column: &String| Role::given(&self.workspace.choices, column).is_some();
        let is_uncorrected =
            read.target.is_none() && !fault.details().columns.iter().any(has_a_role);
        Ok(Basis {
            standing: if has_dates && is_uncorrected {
                Standing::DatesOnly
            } else {
                Standing::Unread
            },
            fault: Some(fault.clone()),
            groupings: headers
                .iter()
                .map(|header| Grouping {
                    column: header.clone(),
                    values: Vec::new(),
                })
                .collect(),
            columns: headers
                .into_iter()
                .map(|header| Column::unread(header, &self.workspace.choices))
                .collect(),
            ..empty
        })
    }
}

/// As the options have them, or else as they are found.
fn headers(input: &Input, read: &ReadOptions) -> Vec<String> {
    let as_told = (input.adds == Adds::Rows)
        .then(|| input.headers(read.sheet.as_deref(), read.header_row).ok());
    as_told
        .flatten()
        .or_else(|| input.headers(None, None).ok())
        .unwrap_or_default()
}
