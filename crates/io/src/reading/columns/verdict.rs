//! What became of a column, and why.

use super::candidate::Candidate;

/// Why a column does not predict.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    /// It is the effort, a name or a date.
    Role(&'static str),
    Ignored,
    NotUsed,
    /// There is too little finished work to learn from it.
    TooEarly,
    /// It gives the effort, alone or with another column.
    Identity(Option<String>),
    TooClose,
    Part,
    Elapsed,
    /// It is nearly another column, which leaks.
    Echo(String),
    /// Its categories sort the rows by their effort or their overrun.
    Outcome,
    LackedByNewWork,
    /// By its name.
    Afterwards,
    Changing,
    Tracked(&'static str),
    Status,
    Unassigned,
    Id,
    Parent,
    FreeText,
    /// It is text that may be written afterwards, or that the new work lacks.
    Undescribed,
    Constant,
    Empty,
    Sparse,
    OtherDate,
    FurtherValue,
    DiffersWithinId,
    SameAs(String),
}

impl Reason {
    pub(super) fn is_leak(&self) -> bool {
        self.is_surprising_leak()
            || matches!(
                self,
                Self::Changing | Self::Tracked(_) | Self::Status | Self::Unassigned
            )
    }

    /// Whether it is a leak that the user may have meant as a predictor.
    pub(super) fn is_surprising_leak(&self) -> bool {
        use Reason::*;
        matches!(
            self,
            Identity(_)
                | TooClose
                | Part
                | Elapsed
                | Echo(_)
                | Outcome
                | LackedByNewWork
                | Afterwards
        )
    }

    pub(super) fn describe(&self) -> String {
        match self {
            Self::Role(role) => format!("the {role}"),
            Self::Ignored => "you left it out".into(),
            Self::NotUsed => "not among the columns that you chose".into(),
            Self::Identity(None) => "worked out from the effort".into(),
            Self::Identity(Some(other)) => {
                format!("gives the effort exactly, together with \"{other}\"")
            }
            Self::TooClose => {
                "follows the effort more closely than anything known beforehand could".into()
            }
            Self::Part => "a part of the effort".into(),
            Self::Elapsed => "the time between the start and the finish".into(),
            Self::Echo(other) => {
                format!("nearly the same as \"{other}\", which gives the effort away")
            }
            Self::Outcome => "sorts the work by what it turned out to take".into(),
            Self::LackedByNewWork => "empty or zero on all work that has not begun".into(),
            Self::Afterwards => "known only after the work".into(),
            Self::Changing => "changes as the work goes on".into(),
            Self::Tracked(source) => format!("filled in or changed in {source} during the work"),
            Self::Status => "a final status".into(),
            Self::Unassigned => "no work to do has one yet".into(),
            Self::TooEarly => "there is too little finished work to learn from it".into(),
            Self::Id => "an id".into(),
            Self::Parent => "names each item's parent".into(),
            Self::FreeText => "free text, or different in nearly every row".into(),
            Self::Undescribed => "text that the work to do does not have".into(),
            Self::Constant => "the same in every row".into(),
            Self::Empty => "empty in every row".into(),
            Self::Sparse => "empty in nearly every row".into(),
            Self::OtherDate => "a date, but neither the start nor the finish".into(),
            Self::FurtherValue => "further values of a repeated header".into(),
            Self::DiffersWithinId => "differs between the rows of one id".into(),
            Self::SameAs(other) => format!("says the same as \"{other}\""),
        }
    }
}

/// What became of one column.
pub(in crate::reading) struct Verdict {
    /// Its values, unless they could not be settled or were not needed.
    pub(super) candidate: Option<Candidate>,
    /// Why it does not predict. If it is `wanted`, why it perhaps should not.
    pub(super) reason: Option<Reason>,
    /// Whether the user asked for it.
    pub(super) wanted: bool,
}

/// The role of a column whose words are learnt from.
pub(super) const TEXT: &str = "text";

impl Verdict {
    pub(super) fn left_out(reason: Reason) -> Self {
        Self {
            candidate: None,
            reason: Some(reason),
            wanted: false,
        }
    }

    pub(in crate::reading) fn is_text(&self) -> bool {
        self.reason == Some(Reason::Role(TEXT))
    }

    pub(in crate::reading) fn predictor(&self) -> Option<&Candidate> {
        self.candidate
            .as_ref()
            .filter(|_| self.wanted || self.reason.is_none())
    }

    /// Whether it would predict if new work turned out to have it.
    pub(in crate::reading) fn is_suspected(&self) -> bool {
        use Reason::*;
        !self.wanted
            && matches!(
                self.reason,
                Some(
                    Afterwards
                        | Unassigned
                        | Undescribed
                        | LackedByNewWork
                        | TooClose
                        | Echo(_)
                        | Outcome
                )
            )
    }
}
