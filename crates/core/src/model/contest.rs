//! Whether a model's estimates were closer than a rival's, on the same items.

use serde::{Deserialize, Serialize};

use super::held_out::HeldOut;
use crate::stats::ALPHA;
use crate::stats::paired::Test;
use crate::stats::summary::mean;

/// With fewer items, even winning them all happens by chance more than 5% of the time.
const LEAST_ITEMS: usize = 6;

/// From this many items, neighbours are tested together, because their errors move together.
const LEAST_FOR_RUNS: usize = 36;

/// What a paired test supports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// The model was closer.
    Closer,
    /// The rival was.
    FurtherOff,
    /// Chance could explain the difference.
    #[default]
    Unclear,
}

/// A model's log error beside a rival's.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Contest {
    /// How many items both estimated.
    pub items: usize,
    /// The model's log error on them.
    pub ours: f64,
    /// The rival's.
    pub theirs: f64,
    /// Of a paired t-test, or `None` for too few items.
    pub p_value: Option<f64>,
    /// What that supports.
    pub standing: Standing,
}

impl Contest {
    /// `items` are in the order in which they began. `None` if the rival estimated none of them.
    pub(super) fn new(items: &[HeldOut], rival: impl Fn(&HeldOut) -> Option<f64>) -> Option<Self> {
        let errors = |item: &HeldOut| {
            Some((
                item.log_error(item.estimate()),
                item.log_error(rival(item)?),
            ))
        };
        let (ours, theirs): (Vec<f64>, Vec<f64>) = items.iter().filter_map(errors).unzip();
        (!ours.is_empty()).then(|| Self::of_errors(&ours, &theirs))
    }

    fn of_errors(ours: &[f64], theirs: &[f64]) -> Self {
        let items = ours.len();
        let runs = if items >= LEAST_FOR_RUNS {
            2 * items.isqrt()
        } else {
            items
        };
        let run_means = |errors: &[f64]| {
            Vec::from_iter(
                (0..runs).map(|run| mean(&errors[run * items / runs..(run + 1) * items / runs])),
            )
        };
        let p_value = (items >= LEAST_ITEMS)
            .then(|| Test::T.p_value(&run_means(ours), &run_means(theirs), 0.0));
        let standing = match p_value {
            Some(p) if p < ALPHA && mean(ours) < mean(theirs) => Standing::Closer,
            Some(p) if p < ALPHA => Standing::FurtherOff,
            _ => Standing::Unclear,
        };
        Self {
            items,
            ours: mean(ours),
            theirs: mean(theirs),
            p_value,
            standing,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_items_or_a_noisy_lead_decide_nothing() {
        assert_eq!(
            Contest::of_errors(&[0.1], &[0.9]).standing,
            Standing::Unclear
        );
        assert_eq!(
            Contest::of_errors(&[0.1; 5], &[0.9, 0.8, 0.9, 0.8, 0.9]).standing,
            Standing::Unclear
        );
        // Differences of 0.5, −0.3 and so on: a mean of 0.1 and a standard error of 0.179.
        assert_eq!(
            Contest::of_errors(&[0.4; 6], &[0.9, 0.1, 0.9, 0.1, 0.9, 0.1]).standing,
            Standing::Unclear
        );
    }

    #[test]
    fn a_steady_lead_decides_either_way() {
        // Differences of 0.1 and 0.3: t = 0.2 / 0.0447 = 4.47 with 5 degrees of freedom, beyond
        // 2.57.
        let worse = [0.5, 0.7, 0.5, 0.7, 0.5, 0.7];
        assert_eq!(
            Contest::of_errors(&[0.4; 6], &worse).standing,
            Standing::Closer
        );
        assert_eq!(
            Contest::of_errors(&worse, &[0.4; 6]).standing,
            Standing::FurtherOff
        );
    }
}
