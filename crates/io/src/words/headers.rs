//! What a header suggests of its column's role.

use super::Name;
use super::Word::{self, *};

/// How clearly a header names the actual effort. The clearest is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EffortName {
    /// "Actual hours".
    Actual,
    /// "Hours", "Effort".
    Plain,
    /// "Design hours".
    Qualified,
}

const WORK: [Word; 3] = [Label, Project, Task];

impl Name {
    /// Whether it names something that was fixed beforehand.
    pub(crate) fn is_planned(&self) -> bool {
        self.has_any(&[Estimate, Agreed]) && !self.has(Actual)
    }

    pub(crate) fn as_effort(&self) -> Option<EffortName> {
        let is_worked_time =
            self.unit() == Some(Hours) || (self.has(Person) && self.unit().is_some());
        let is_effort = self.has(Effort) || is_worked_time;
        let is_plain =
            self.is_mainly(&[Effort, Actual, MaybeActual]) && !(self.has(First) && self.has(Hours));
        match is_plain {
            _ if self.has_any(&[
                Estimate, Agreed, Per, Afterwards, Changing, Money, Lowest, Likely, Highest,
            ]) =>
            {
                None
            }
            true if self.has_any(&[Actual, MaybeActual]) => Some(EffortName::Actual),
            true if is_effort => Some(EffortName::Plain),
            false if is_effort => Some(EffortName::Qualified),
            _ => None,
        }
    }

    pub(crate) fn is_team_estimate(&self) -> bool {
        self.has(Estimate) && self.is_mainly(&[Estimate, Effort, First])
    }

    pub(crate) fn is_size(&self) -> bool {
        self.has(Size) && !self.has_any(&[NotSize, Per])
    }

    /// Whether it identifies something. "#" has no word, and does.
    pub(crate) fn is_id(&self) -> bool {
        let numbers_work =
            self.has(Count) && self.is_only(&[Count, Label, Project, Task, Record, Parent]);
        self.len() == 0 || self.starts_or_ends_with(&[Id]) || numbers_work
    }

    /// Whether it identifies the row itself, and not, say, its client.
    pub(crate) fn is_own_id(&self) -> bool {
        self.is_id()
            && (self.len() == 0
                || self.is_only(&[Id, Count, Label, Project, Task, Record, Effort, Filler]))
    }

    /// Whether it is the header of what people call each piece of work.
    pub(crate) fn is_label(&self) -> bool {
        self.has_any(&WORK) && self.is_only(&[Label, Project, Task, Filler])
    }

    /// Whether it names a moment, as "started" or "end date" do.
    pub(crate) fn is_moment(&self) -> bool {
        self.starts_or_ends_with(&[Start, Finish, When])
    }

    /// For a column of dates.
    pub(crate) fn is_start(&self) -> bool {
        (self.has_any(&[Start, Estimate]) || self.is_only(&[When]))
            && !self.has_any(&[Finish, Agreed, Updated, Dropped])
    }

    /// For a column of dates.
    pub(crate) fn is_finish(&self) -> bool {
        self.has(Finish) && !self.is_planned()
    }

    /// For a column of dates: whether nothing says that it is neither the start nor the finish.
    pub(crate) fn could_be_any_date(&self) -> bool {
        !self.has_any(&[Estimate, Agreed, Updated, Dropped, Tracked])
    }

    /// Whether only hindsight can fill it in, by its name alone.
    pub(crate) fn is_afterwards(&self) -> bool {
        let is_finish_time = self.has(Finish) && self.has(When);
        let is_rate = self.has(Per) && self.has_any(&[Effort, Hours, Money]) && self.has(Size);
        let is_actual = self.has(Actual) && !self.has(Start) && self.starts_or_ends_with(&[Actual]);
        !self.is_planned() && (self.has(Afterwards) || is_actual || is_finish_time || is_rate)
    }

    /// Whether it may be another record of the effort, or of what followed from it.
    pub(crate) fn is_suspect(&self) -> bool {
        let is_time = self.as_effort().is_some() || self.unit().is_some();
        !self.is_planned() && (self.has_any(&[Suspect, Money, Actual, MaybeActual]) || is_time)
    }

    /// Whether it is suspect with no other word that could make it innocent: "Cost", but not "Price
    /// rules".
    pub(crate) fn is_wholly_suspect(&self) -> bool {
        self.is_suspect() && self.is_mainly(&[Suspect, Money, Actual, MaybeActual, Effort, Count])
    }
}
