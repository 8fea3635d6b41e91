//! What can go wrong, in words that say where, what, and what to do next.

/// Why there is no result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The data cannot be used as it is.
    #[error("{problem}")]
    Input {
        /// Where the fault is, and what it is.
        problem: String,
        /// What to do about it.
        help: String,
    },
    /// An option or setting makes no sense, whatever the data.
    #[error("{problem}")]
    Usage {
        /// What was asked for.
        problem: String,
        /// What can be asked for.
        help: String,
    },
    /// A file or an address could not be read or written.
    #[error("{problem}")]
    Access {
        /// Which one, and what the system said.
        problem: String,
        /// What to do about it.
        help: String,
    },
    /// A learner could not be fitted to this history.
    #[error("{learner} could not be fitted: {reason}")]
    Fit {
        /// The learner as the user wrote it.
        learner: String,
        /// Why it failed.
        reason: String,
    },
    /// The user stopped the work.
    #[error("stopped before the result was ready")]
    Cancelled,
}

impl Error {
    /// A fault in the data.
    pub fn input(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Input {
            problem: problem.into(),
            help: help.into(),
        }
    }

    /// A fault in the options.
    pub fn usage(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Usage {
            problem: problem.into(),
            help: help.into(),
        }
    }

    /// A fault in reaching a file or an address.
    pub fn access(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Access {
            problem: problem.into(),
            help: help.into(),
        }
    }

    /// What to do next.
    pub fn help(&self) -> Option<&str> {
        match self {
            Self::Input { help, .. } | Self::Usage { help, .. } | Self::Access { help, .. } => {
                Some(help)
            }
            Self::Fit { .. } => Some("try other settings, or the default learner, auto"),
            Self::Cancelled => None,
        }
    }
}

/// The result of anything that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;
