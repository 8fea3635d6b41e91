//! What can go wrong: its kind, where it is, and what to do next.

use serde::Serialize;

use crate::{Detailed, Details};

/// Whose fault an error is, which decides an exit status, an HTTP status or an exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    /// The data cannot be used as it is.
    Input,
    /// The data can be read in several ways. Each change of the remedy is one answer.
    Question,
    /// An option or setting makes no sense, whatever the data.
    Usage,
    /// A file or an address could not be read or written.
    Access,
    /// A learner could not be fitted to this history.
    Fit,
    /// The user stopped the work.
    Cancelled,
}

/// Why there is no result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{problem}")]
pub struct Error {
    kind: ErrorKind,
    problem: String,
    help: Option<String>,
    /// Boxed, so that a `Result` stays small on the hot paths that can be cancelled.
    details: Box<Details>,
}

impl Error {
    fn new(kind: ErrorKind, problem: impl Into<String>, help: Option<String>) -> Self {
        Self {
            kind,
            problem: problem.into(),
            help,
            details: Box::default(),
        }
    }

    /// A fault in the data.
    pub fn input(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, problem, Some(help.into()))
    }

    /// A close call that only the user can settle.
    pub fn question(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(ErrorKind::Question, problem, Some(help.into()))
    }

    /// A fault in the options.
    pub fn usage(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, problem, Some(help.into()))
    }

    /// A fault in reaching a file or an address.
    pub fn access(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(ErrorKind::Access, problem, Some(help.into()))
    }

    /// A learner, as the user wrote it, that could not be fitted.
    pub fn fit(learner: &str, reason: &str) -> Self {
        let help = "try other settings, or the default learner, auto";
        Self::new(
            ErrorKind::Fit,
            format!("{learner} could not be fitted: {reason}"),
            Some(help.into()),
        )
    }

    /// Work that the user stopped.
    pub fn cancelled() -> Self {
        Self::new(
            ErrorKind::Cancelled,
            "stopped before the result was ready",
            None,
        )
    }

    /// Its kind.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What to do next, in words that suit any surface.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The columns and rows concerned, and the remedy.
    pub fn details(&self) -> &Details {
        &self.details
    }
}

impl Detailed for Error {
    fn details_mut(&mut self) -> &mut Details {
        &mut self.details
    }
}

/// The result of anything that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;
