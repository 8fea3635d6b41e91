//! Work that has begun: what it has taken, and what it will take in the end.
//!
//! Cutting off what was foreseen below the time spent doubles the work left, because much open work
//! has no time left to log and only waits to be closed. The constants were set on the public teams
//! with time logs in `docs/method.md`.

use effortcast_kernels::linalg::{Cholesky, dot};
use serde::{Deserialize, Serialize};

use super::Amount;
use crate::Distribution;
use crate::data::Begun;
use crate::distribution::ROUNDING;
use crate::fitting::Outlook;
use crate::stats::normal;

/// The usual chance that an item only waits: this share of the chance that it was foreseen to take
/// at most what it has, or this many deviations more.
const MOST_WAITING: f64 = 0.7;
const NEARLY: f64 = 0.8;

/// The logarithm of one more than the days that an open item has usually been idle.
const USUAL_LOG_IDLE: f64 = 2.0;

/// Work that goes on takes at least this many deviations more, however far it has overrun. They are
/// counted from half way between what is spent and what was foreseen.
const LEAST_LEFT: f64 = 1.1;
const WIDEST_SPREAD: f64 = 1.0;

/// The weights of a team with no time log, and how firmly each is held, as a precision.
const USUAL_WEIGHTS: Signs = [0.0, 1.0, 0.35];
const FIRMNESS: Signs = [3.0, 10.0, 25.0];

const FITTING_STEPS: usize = 30;

/// One, the usual log-odds of waiting, and how much longer than usual the item has been idle.
type Signs = [f64; 3];

fn signs(foreseen: &Distribution, begun: Begun) -> Signs {
    let usual = MOST_WAITING * normal::cdf(foreseen.scores(begun.spent).middle() + NEARLY);
    let idleness = begun
        .idle_days
        .map_or(0.0, |days| days.ln_1p() - USUAL_LOG_IDLE);
    [1.0, (usual / (1.0 - usual)).ln(), idleness]
}

/// A finished item as it stood on one of the days on which it was open.
pub(crate) struct Snapshot {
    signs: Signs,
    was_waiting: bool,
    /// How many independent items it counts as.
    pub(crate) weight: f64,
}

impl Snapshot {
    pub(crate) fn new(
        foreseen: &Distribution,
        begun: Begun,
        was_waiting: bool,
        weight: f64,
    ) -> Self {
        Self {
            signs: signs(foreseen, begun),
            was_waiting,
            weight,
        }
    }
}

/// How likely a team's open items are to be only waiting: a logistic regression on [`Signs`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Waiting(Signs);

impl Default for Waiting {
    fn default() -> Self {
        Self(USUAL_WEIGHTS)
    }
}

impl Waiting {
    /// The usual weights, moved as far as a team's own past bears out.
    pub(crate) fn learn(snapshots: &[Snapshot]) -> Self {
        // A fixed bound on the curvature cannot overshoot, as Newton's own steps do from afar.
        let curvature = |at: usize| {
            let [row, column] = [at / 3, at % 3];
            let seen: f64 = snapshots
                .iter()
                .map(|day| day.weight * day.signs[row] * day.signs[column])
                .sum();
            seen / 4.0 + if row == column { FIRMNESS[row] } else { 0.0 }
        };
        let Some(curvature) = Cholesky::new((0..9).map(curvature).collect(), 3) else {
            return Self::default();
        };
        let improved = |fit: Self, _| {
            let mut step = fit.gradient(snapshots);
            curvature.solve(&mut step);
            Self(std::array::from_fn(|at| fit.0[at] + step[at]))
        };
        (0..FITTING_STEPS).fold(Self::default(), improved)
    }

    fn gradient(self, snapshots: &[Snapshot]) -> Signs {
        let mut gradient: Signs =
            std::array::from_fn(|at| FIRMNESS[at] * (USUAL_WEIGHTS[at] - self.0[at]));
        for day in snapshots {
            let miss = day.weight * (f64::from(day.was_waiting) - self.chance(&day.signs));
            gradient
                .iter_mut()
                .zip(day.signs)
                .for_each(|(slope, sign)| *slope += miss * sign);
        }
        gradient
    }

    fn chance(self, signs: &Signs) -> f64 {
        1.0 / (1.0 + (-dot(&self.0, signs)).exp())
    }
}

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
    pub(crate) fn having_begun(self, begun: Begun, waiting: Waiting) -> Self {
        let spent = begun.spent;
        let least_left = LEAST_LEFT * self.distribution.spread().min(WIDEST_SPREAD);
        let at_completion =
            |foreseen: f64| foreseen.max(spent + least_left * (spent * foreseen).sqrt());
        let going_on = self.distribution.mapped(at_completion);
        // A hair above, so that rounding never shows less than is spent.
        let over = self.distribution.mapped(|_| spent * (1.0 + ROUNDING));
        let distribution = going_on.mixed(&over, waiting.chance(&signs(&self.distribution, begun)));
        let ceiling = at_completion(self.ceiling);
        let scale = self.expected / self.distribution.mean_up_to(self.ceiling);
        let left = (distribution.mean_up_to(ceiling) - spent).max(0.0);
        Self {
            expected: spent + scale * left,
            distribution,
            ceiling,
            scale: None,
        }
    }
}
