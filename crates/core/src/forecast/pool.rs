//! The many small items of a long list, as one.
//!
//! Given the shock that they share, their efforts are independent, so their sum is near normal. Its
//! mean and variance follow from sums at each normal score, and no item needs draws of its own.

use super::Item;
use crate::distribution::{KNOTS, knot_score};
use crate::stats::normal;

/// Sums over the items at one normal score.
#[derive(Clone, Copy, Default)]
struct Sums {
    efforts: f64,
    squares: f64,
    /// Of each effort times the item's expected one.
    products: f64,
}

pub(super) struct Pool {
    by_score: [Sums; KNOTS],
    expected: f64,
    expected_squares: f64,
}

impl Pool {
    pub(super) fn of(items: &[&Item]) -> Self {
        let mut by_score = [Sums::default(); KNOTS];
        for item in items {
            let limit = item.limit();
            for (sums, effort) in by_score.iter_mut().zip(item.outlook.distribution.knots()) {
                let effort = effort.min(limit);
                sums.efforts += effort;
                sums.squares += effort * effort;
                sums.products += effort * item.outlook.expected;
            }
        }
        let expected = || items.iter().map(|item| item.outlook.expected);
        Self {
            by_score,
            expected: expected().sum(),
            expected_squares: expected().map(|expected| expected * expected).sum(),
        }
    }

    /// The sum at a normal `score`, where each item's own score has the mean `shock` and the
    /// deviation `own_share`.
    pub(super) fn sum(&self, shock: f64, own_share: f64, score: f64) -> f64 {
        let mut mean = Sums::default();
        let mut below = 0.0;
        for (knot, sums) in self.by_score.iter().enumerate() {
            let edge = knot_score(knot).midpoint(knot_score(knot + 1));
            let up_to = match knot + 1 {
                KNOTS => 1.0,
                _ => normal::cdf((edge - shock) / own_share),
            };
            let chance = up_to - std::mem::replace(&mut below, up_to);
            mean.efforts += chance * sums.efforts;
            mean.squares += chance * sums.squares;
            mean.products += chance * sums.products;
        }
        // Each item scatters around its expected effort, times what the shock does to them all.
        let factor = mean.efforts / self.expected;
        let variance =
            mean.squares - 2.0 * factor * mean.products + factor.powi(2) * self.expected_squares;
        (mean.efforts + score * variance.max(0.0).sqrt()).max(self.by_score[0].efforts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Distribution;
    use crate::fitting::Outlook;

    #[test]
    fn log_normal_items_have_their_textbook_sum() {
        let item = |median: f64| {
            let outlook = Outlook {
                distribution: Distribution::normal().moved(median.ln(), 0.5),
                expected: median * 0.125f64.exp(),
                ceiling: 1e9,
                scale: None,
            };
            Item::new(outlook, None)
        };
        let items = [item(3.0), item(4.0)];
        let pool = Pool::of(&items.each_ref());
        // Given the shock, each logarithm has moved by 0.3 and has a deviation of 0.4. So the mean is
        // 7·exp(0.3 + 0.08), and the deviation is 5·exp(0.38)·√(exp(0.16) − 1).
        let mean = pool.sum(0.6, 0.8, 0.0);
        assert!((mean / 10.236 - 1.0).abs() < 0.001, "{mean}");
        let deviation = pool.sum(0.6, 0.8, 1.0) - mean;
        assert!((deviation / 3.0456 - 1.0).abs() < 0.005, "{deviation}");
    }
}
