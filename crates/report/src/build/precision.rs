//! Rounding an uncertain amount to the digits that its range supports.

use effortcast_core::model::Amount;
use effortcast_core::money::to_step;
use effortcast_core::notice::{grouped, rounded};

/// A range is at least this many steps wide.
const STEPS_IN_A_RANGE: f64 = 10.0;

/// The step that leaves a value some digits.
pub(super) fn digits_step(value: f64, digits: i32) -> f64 {
    10f64.powi(value.max(1e-9).log10().floor() as i32 + 1 - digits)
}

/// A value with the decimals of a step.
pub(super) fn in_steps(value: f64, step: f64) -> String {
    grouped(value, (-step.log10()).round().max(0.0) as usize)
}

/// An amount's figures as people read them.
pub(super) struct Rounded {
    pub(super) estimate: String,
    pub(super) low: String,
    pub(super) high: String,
}

impl Rounded {
    /// Each figure has two to four digits.
    pub(super) fn of(amount: Amount) -> Self {
        let supported = digits_step((amount.high - amount.low) / STEPS_IN_A_RANGE, 1);
        let show = |value: f64| {
            rounded(
                to_step(
                    value,
                    supported.clamp(digits_step(value, 4), digits_step(value, 2)),
                ),
                4,
            )
        };
        Self {
            estimate: show(amount.estimate),
            low: show(amount.low),
            high: show(amount.high),
        }
    }

    pub(super) fn range(&self) -> String {
        format!("{} – {}", self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wider_range_has_fewer_digits() {
        let shown = [
            [4911.0, 5768.0, 6934.0],
            [5702.0, 5768.0, 5834.0],
            [0.237, 3.91, 18.4],
        ]
        .map(|[low, estimate, high]| {
            let amount = Rounded::of(Amount {
                estimate,
                expected: estimate,
                low,
                high,
            });
            format!("{} {}", amount.estimate, amount.range())
        });
        assert_eq!(
            shown,
            [
                "5,800 4,900 – 6,900",
                "5,770 5,700 – 5,830",
                "3.9 0.24 – 18"
            ]
        );
    }
}
