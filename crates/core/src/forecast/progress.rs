//! Work that has begun: what it has taken, and what it will take in the end.

use serde::Serialize;

use super::Amount;
use crate::Distribution;
use crate::fitting::Outlook;

/// Open work still takes at least this share of what it was foreseen to, however far it has overrun.
/// It is small because much open work only waits to be closed. It is set by judgement, and not learnt.
const LEAST_LEFT: f64 = 0.1;

/// How far some work has come.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Progress {
    /// The effort so far.
    pub spent: f64,
    /// The effort that is left.
    pub remaining: Amount,
}

impl Progress {
    /// From the effort at completion.
    pub fn new(spent: f64, whole: Amount) -> Self {
        Self {
            spent,
            remaining: whole.map(|figure| (figure - spent).max(0.0)),
        }
    }
}

impl Outlook {
    /// The effort at completion of work that has taken some already. No outcome is below that.
    pub(crate) fn having_spent(self, spent: f64) -> Self {
        let at_completion = |foreseen: f64| foreseen.max(spent + LEAST_LEFT * foreseen);
        let distribution: Distribution = self.distribution.mapped(at_completion);
        let ceiling = at_completion(self.ceiling);
        let added = distribution.mean_up_to(ceiling) - self.distribution.mean_up_to(self.ceiling);
        Self {
            expected: at_completion(self.expected).max(self.expected + added),
            distribution,
            ceiling,
        }
    }
}
