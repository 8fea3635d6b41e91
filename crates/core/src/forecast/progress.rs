//! Work that has begun: what it has taken, and what it will take in the end.

use serde::Serialize;

use super::Amount;
use crate::distribution::ROUNDING;
use crate::fitting::Outlook;

// These three were set on the public teams with time logs in `docs/method.md`.

/// Much open work has no time left to log, and only waits to be closed. The chance of that is this
/// share of the chance that it was foreseen to take at most this many times what it has.
const MOST_WAITING: f64 = 0.5;
const NEARLY: f64 = 2.0;

/// Work that goes on takes at least this share of what was foreseen, however far it has overrun.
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
        let hair = 2.0 * ROUNDING * spent;
        let left = |figure: f64| {
            if figure - spent > hair {
                figure - spent
            } else {
                0.0
            }
        };
        Self {
            spent,
            remaining: whole.map(left),
        }
    }
}

impl Outlook {
    /// The effort at completion of work that has taken some already. No outcome is below that.
    pub(crate) fn having_spent(self, spent: f64) -> Self {
        let at_completion = |foreseen: f64| foreseen.max(spent + LEAST_LEFT * foreseen);
        let going_on = self.distribution.mapped(at_completion);
        // A hair above, so that rounding never shows less than is spent.
        let waiting = self.distribution.mapped(|_| spent * (1.0 + ROUNDING));
        let distribution = going_on.mixed(
            &waiting,
            MOST_WAITING * self.distribution.chance_within(NEARLY * spent),
        );
        let ceiling = at_completion(self.ceiling);
        let scale = self.expected / self.distribution.mean_up_to(self.ceiling);
        let left = (distribution.mean_up_to(ceiling) - spent).max(0.0);
        Self {
            expected: spent + scale * left,
            distribution,
            ceiling,
        }
    }
}
