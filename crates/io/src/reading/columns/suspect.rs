//! A column as the checks on efforts see it.

use effortcast_core::data::{Feature, FeatureKind, Meaning};

use super::identity::Figures;

/// How a column gives the effort away. Other columns go by their place in the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Giveaway {
    /// It is worked out from the effort.
    Alone,
    /// It is the effort but for a little noise.
    TooClose,
    /// There is reason to doubt it, and it follows the effort.
    Follows,
    /// It gives the effort exactly, together with another column.
    With(usize),
    /// With some others it adds up to the effort.
    Part,
    /// It is nearly another column, which gives the effort away.
    Echo(usize),
    /// Its categories are ranges of the effort or of the overrun.
    Outcome,
}

/// What was decided about a column without looking at efforts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    /// It predicts unless it gives the effort away.
    Open,
    /// It predicts in any case, as the user asked.
    Kept,
    /// It never predicts, but may be the other half of an identity.
    LeftOut,
}

/// How sure it is that a column was known beforehand, the surest first. Of two that give the effort
/// together, the less trusted takes the blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// The user or the export's layout says so.
    Vouched,
    /// Work that has not begun has it.
    Known,
    /// Its header says that it is a size, or was planned.
    Named,
    Plain,
    /// Its header has a suspect word among others.
    Suspect,
    /// Its header is suspect as a whole, or it is money, or work to do seems to lack it.
    Doubtful,
    Hindsight,
}

/// A column, over the finished projects.
#[derive(Clone, Debug)]
pub(super) struct Suspect {
    /// Its place in the table.
    pub(super) column: usize,
    pub(super) feature: Feature,
    pub(super) values: Vec<f64>,
    pub(super) standing: Standing,
    pub(super) trust: Trust,
    /// Whether it is taken for the team's estimate only as long as it is in the effort's unit.
    pub(super) presumed_estimate: bool,
    /// Whether its header leaves open that it is the team's estimate.
    pub(super) could_be_estimate: bool,
    /// Whether the user says that it is neither that nor a size.
    pub(super) stays_plain: bool,
}

/// One column over the rows that are being judged, and what they show of it.
pub(super) struct Sampled<'a> {
    pub(super) suspect: &'a Suspect,
    pub(super) figures: Figures,
    pub(super) meaning: Meaning,
    pub(super) giveaway: Option<Giveaway>,
}

impl Sampled<'_> {
    pub(super) fn is_number(&self) -> bool {
        // The checks for numbers would find identities among the made-up amounts of steps.
        self.suspect.feature.kind == FeatureKind::Number
    }

    pub(super) fn predicts(&self) -> bool {
        match self.suspect.standing {
            Standing::Open => self.giveaway.is_none(),
            Standing::Kept => true,
            Standing::LeftOut => false,
        }
    }
}
