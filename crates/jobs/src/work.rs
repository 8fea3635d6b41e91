//! The work that an estimate or a plan is about.

use crate::pricing::Rates;
use effortcast_core::data::Projects;
use effortcast_core::{Change, Detailed};
use effortcast_core::{Error, Result};
use effortcast_io::{Input, NewWork, ReadOptions, Reading, Schema};
use serde::{Deserialize, Serialize};

/// The projects to estimate.
#[derive(Clone, Debug)]
pub enum New {
    /// A file of them.
    File(Input),
    /// Each as (column, value) pairs.
    Typed(Vec<Vec<(String, String)>>),
    /// The history's own unfinished rows.
    Pending,
    /// Some items of which nothing is known.
    Usual(usize),
}

/// Which of a file's work a question is about.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct WorkOptions {
    /// The sheet that holds the new work
    #[arg(long, value_name = "NAME")]
    pub new_sheet: Option<String>,
    /// The row of the new work's header, counted from 1
    #[arg(long, value_name = "N")]
    pub new_header_row: Option<u32>,
    /// Leave out the item with this id, or this name if it has no id; once for each
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    pub leave_out: Vec<String>,
}

impl WorkOptions {
    /// New work is read as its history is, but from a sheet and a header of its own.
    pub(crate) fn reading(&self, history: &ReadOptions) -> ReadOptions {
        ReadOptions {
            sheet: self.new_sheet.clone(),
            header_row: self.new_header_row,
            ..history.clone()
        }
    }
}

/// The work that a question is about.
pub(crate) struct Work<'a> {
    pub(crate) new: &'a New,
    /// The column of its groups.
    pub(crate) by: Option<&'a str>,
    pub(crate) options: &'a WorkOptions,
    pub(crate) rates: Option<Rates<'a>>,
}

impl Work<'_> {
    /// Those that are wanted, with their groups and their own rates. `values` gives those of the column that an option names.
    fn described(
        &self,
        mut projects: Projects,
        values: impl Fn(&str, &str) -> Result<Vec<Option<String>>>,
    ) -> Result<Projects> {
        if let Some(by) = self.by {
            projects
                .items
                .iter_mut()
                .zip(values("by", by)?)
                .for_each(|(item, group)| item.group = group);
        }
        if let Some(rates) = &self.rates {
            projects
                .items
                .iter_mut()
                .zip(rates.of(&values("rate_by", rates.column)?)?)
                .for_each(|(item, rate)| item.rate = rate);
        }
        projects.without(&self.options.leave_out)
    }

    /// `opened` is its file or its typed values, and `reading` the history if that is at hand.
    pub(crate) fn projects(
        &self,
        opened: Option<&NewWork>,
        schema: &Schema,
        reading: Option<&Reading>,
    ) -> Result<Projects> {
        match (self.new, opened, reading) {
            (_, Some(new), _) => self.described(schema.projects(new)?, |option, column| {
                new.of_items(option, column)
            }),
            (New::Usual(count), ..) => Ok(Projects::of_usual(*count)),
            (_, None, Some(reading)) => self.described(reading.pending()?, |option, column| {
                reading.of_pending(option, column)
            }),
            (_, None, None) => {
                let error = Error::input(
                    "there is nothing to estimate",
                    "give the new work, or describe one project",
                );
                Err(error.remedied_by(["new", "set"].map(Change::choose)))
            }
        }
    }
}
