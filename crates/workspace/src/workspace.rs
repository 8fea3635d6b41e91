//! A workspace as it is stored, and which of its parts each question rests on.

use effortcast_core::sha256;
use effortcast_io::Adds;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::choices::{Choices, Section};
use crate::question::Question;
use crate::typed::{self, Doubt};

/// A workspace, without the bytes of its files and results.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[allow(missing_docs)]
pub struct Workspace {
    pub id: String,
    pub name: String,
    /// It rises whenever the files or the choices change.
    pub revision: i64,
    /// Whether it is in the bin.
    pub deleted: bool,
    pub choices: Choices,
    /// In their order, with those in the bin.
    pub files: Vec<File>,
    /// The latest first, with those in the bin.
    pub saved: Vec<Saved>,
}

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// Items of the history.
    Rows,
    /// More columns for them.
    Columns,
    /// Their time entries.
    Time,
    /// The work to do. There is at most one such file.
    New,
    /// A later export, to review a quote against.
    Actuals,
    /// Its time entries.
    ActualTime,
    /// A quote that was saved as JSON elsewhere.
    Quote,
}

impl Purpose {
    pub(crate) fn adds(self) -> Adds {
        match self {
            Self::Columns => Adds::Columns,
            Self::Time | Self::ActualTime => Adds::Time,
            _ => Adds::Rows,
        }
    }

    pub(crate) fn is_history(self) -> bool {
        matches!(self, Self::Rows | Self::Columns | Self::Time)
    }

    pub(crate) fn is_actuals(self) -> bool {
        matches!(self, Self::Actuals | Self::ActualTime)
    }
}

/// One file of a workspace.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[allow(missing_docs)]
pub struct File {
    pub id: String,
    pub name: String,
    pub purpose: Purpose,
    /// In bytes.
    pub size: i64,
    /// In seconds since 1970.
    pub added: i64,
    pub deleted: bool,
    #[serde(skip)]
    pub(crate) hash: String,
}

/// A quote, a plan or a study, as it was on the day.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[allow(missing_docs)]
pub struct Saved {
    pub id: String,
    pub question: Question,
    pub name: String,
    /// Its answer, in a sentence.
    pub headline: String,
    /// The learner that a comparison recommends.
    pub recommended: Option<String>,
    /// In seconds since 1970.
    pub made: i64,
    pub deleted: bool,
    /// The files that it can be had as, such as `quote.xlsx`.
    pub downloads: Vec<String>,
    /// Whether the files that it was made from have changed since.
    pub files_changed: bool,
    /// Whether the choices have.
    pub choices_changed: bool,
    #[serde(skip)]
    pub(crate) inputs: Fingerprint,
}

/// Tells whether two results have the same inputs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub(crate) files: String,
    pub(crate) choices: String,
}

fn hash(value: &impl Serialize) -> String {
    sha256(serde_json::to_vec(value).expect("inputs are plain data"))
}

impl Workspace {
    pub(crate) fn files_where(
        &self,
        is_wanted: impl Fn(Purpose) -> bool,
    ) -> impl Iterator<Item = &File> {
        self.files
            .iter()
            .filter(move |file| !file.deleted && is_wanted(file.purpose))
    }

    pub(crate) fn new_file(&self) -> Option<&File> {
        self.files_where(|purpose| purpose == Purpose::New).next()
    }

    /// A review is against the history, unless it has files of its own.
    pub(crate) fn has_actuals(&self) -> bool {
        self.files_where(Purpose::is_actuals).next().is_some()
    }

    /// The sections that a question takes its options from. Of two with one option, the later counts.
    pub(crate) fn sections_for(&self, question: Question) -> &'static [Section] {
        use Section::*;
        match question {
            Question::Inspect => &[Reading],
            Question::Estimate => &[Reading, Model, Work, Project, Estimate],
            Question::Bid => &[Reading, Model, Work, Project, Estimate, Bid, Rates],
            Question::Proposal => &[
                Reading, Model, Work, Project, Estimate, Bid, Rates, Proposal, Team,
            ],
            Question::Plan => &[Reading, Model, Work, Team, Plan],
            Question::ClientPlan => &[Reading, Model, Work, Team, Plan, Proposal],
            Question::Review if self.has_actuals() => &[Actuals, Review],
            Question::Review => &[Reading, Review],
            Question::Backtest => &[Reading, Model, Backtest],
            Question::Compare => &[Reading, Compare],
        }
    }

    /// Of a question's inputs as they are now.
    pub fn fingerprint(&self, question: Question) -> Fingerprint {
        let is_used = |purpose: Purpose| match question {
            Question::Review => purpose != Purpose::New,
            _ => purpose.is_history() || (purpose == Purpose::New && question.is_about_new_work()),
        };
        let files = self
            .files_where(is_used)
            .map(|file| (file.purpose, &file.name, &file.hash));
        Fingerprint {
            files: hash(&Vec::from_iter(files)),
            choices: hash(&self.choices.only(self.sections_for(question))),
        }
    }

    /// It changes whenever the workspace's [`crate::Basis`] may.
    pub fn basis_key(&self) -> String {
        let work = ["from", "new_sheet", "new_header_row"]
            .map(|option| self.choices.get(Section::Work, option));
        hash(&(
            self.fingerprint(Question::Inspect),
            self.new_file().map(|file| &file.hash),
            work,
        ))
    }

    /// The typed numbers that could have been read in two ways.
    pub fn doubts(&self) -> Vec<Doubt> {
        typed::doubts(&self.choices)
    }

    /// Says of each saved result whether its inputs have changed.
    pub(crate) fn with_changes_marked(mut self) -> Self {
        let mut all = std::mem::take(&mut self.saved);
        for saved in &mut all {
            let now = self.fingerprint(saved.question);
            saved.files_changed = saved.inputs.files != now.files;
            saved.choices_changed = saved.inputs.choices != now.choices;
        }
        Self { saved: all, ..self }
    }
}
