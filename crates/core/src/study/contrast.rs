//! One method against each of the others. With fewer tests to correct for, this finds more than
//! testing all pairs does.

use serde::Serialize;

use super::Pair;
use crate::stats::interval::Interval;
use crate::stats::{ALPHA, paired};

/// How one method did against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Showing {
    /// It is significantly better.
    Win,
    /// The test cannot tell them apart.
    Tie,
    /// It is significantly worse.
    Loss,
}

impl Showing {
    pub(crate) fn of(is_ahead: bool, p_holm: f64) -> Self {
        match (p_holm < ALPHA, is_ahead) {
            (false, _) => Self::Tie,
            (true, true) => Self::Win,
            (true, false) => Self::Loss,
        }
    }
}

/// The user's own method against one baseline, on one history.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Contrast {
    /// The other method.
    pub baseline: String,
    /// The own method's score less the baseline's.
    pub difference: f64,
    /// Of that difference, taken alone.
    pub interval: Interval,
    /// The test's own p-value.
    pub p_value: f64,
    /// The same after Holm's adjustment for all the baselines.
    pub p_holm: f64,
    /// The chance that one of its predictions misses by less than one of the baseline's.
    pub a12: f64,
    /// By the adjusted p-value.
    pub showing: Showing,
}

/// One method against each that it has a pair with.
pub(super) fn against_baselines(mine: &str, pairs: &[Pair]) -> Vec<Contrast> {
    let own = Vec::from_iter(
        pairs
            .iter()
            .filter(|pair| pair.better == mine || pair.worse == mine),
    );
    let adjusted = paired::holm(&Vec::from_iter(own.iter().map(|pair| pair.p_value)));
    let contrast = |(pair, p_holm): (&Pair, f64)| {
        let is_ahead = pair.better == mine;
        Contrast {
            baseline: if is_ahead { &pair.worse } else { &pair.better }.clone(),
            difference: if is_ahead {
                pair.difference
            } else {
                -pair.difference
            },
            interval: if is_ahead {
                pair.interval
            } else {
                pair.interval.negated()
            },
            p_value: pair.p_value,
            p_holm,
            a12: if is_ahead { pair.a12 } else { 1.0 - pair.a12 },
            showing: Showing::of(is_ahead, p_holm),
        }
    };
    own.into_iter().zip(adjusted).map(contrast).collect()
}
