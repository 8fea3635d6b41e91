//! Figures that are near a past project's, but never its own.

use serde::{Deserialize, Serialize};

use crate::stats::summary::{or, span};

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// Further bits for a column that hardly varies stop here, well short of giving its values back.
const MOST_FURTHER_BITS: f64 = 20.0;

/// How many binary places of a figure are kept.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Grain(u32);

impl Grain {
    /// Keeps a figure to within about 7%.
    pub(crate) const ROUGH: Self = Self(3);

    /// Keeps a figure to within about 2%.
    pub(crate) const CLOSE: Self = Self(5);

    /// As fine within a column's range as this grain is from zero, so that years, say, stay apart.
    pub(crate) fn within(self, values: &[f64]) -> Self {
        let (low, high) = span(values);
        let further = (low.abs().max(high.abs()) / (high - low)).log2();
        Self(self.0 + or(further, 0.0).clamp(0.0, MOST_FURTHER_BITS) as u32)
    }

    /// The same figure for all values in one step. Zero and gaps stay as they are.
    pub(crate) fn blur(self, value: f64) -> f64 {
        if !value.is_normal() {
            return value;
        }
        let dropped = (1u64 << FRACTION_BITS.saturating_sub(self.0)) - 1;
        // 7/15 of the way through its step: near the middle, and no number that anyone types.
        f64::from_bits((value.to_bits() & !dropped) | (dropped / 15 * 7))
    }

    /// A blurred range that holds the given one.
    pub(crate) fn widen(self, low: f64, high: f64) -> (f64, f64) {
        let step = |value: f64| value.abs() * 0.5f64.powi(self.0 as i32);
        (self.blur(low - step(low)), self.blur(high + step(high)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_become_one_figure_that_is_neither() {
        // With three places, the steps from 64 to 128 are 8 wide.
        for value in [96.0, 100.0, 103.9] {
            assert!((Grain::ROUGH.blur(value) - (96.0 + 8.0 * 7.0 / 15.0)).abs() < 1e-9);
        }
        assert_eq!(Grain::ROUGH.blur(-100.0), -Grain::ROUGH.blur(100.0));
        assert_eq!(Grain::ROUGH.blur(0.0), 0.0);
    }

    #[test]
    fn years_stay_apart() {
        let years = [2019.0, 2020.0, 2021.0, 2024.0];
        let blurred = years.map(|year| Grain::CLOSE.within(&years).blur(year));
        assert!(
            blurred
                .iter()
                .zip(years)
                .all(|(blurred, year)| *blurred != year && (blurred - year).abs() < 0.2)
        );
    }
}
