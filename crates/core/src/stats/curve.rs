//! Curves through a few points.

/// Values that never fall. That at `anchor` stays, and each other is held back by its neighbour on
/// the anchor's side.
pub(crate) fn rising_from(anchor: usize, mut values: Vec<f64>) -> Vec<f64> {
    for at in anchor + 1..values.len() {
        values[at] = values[at].max(values[at - 1]);
    }
    for at in (0..anchor).rev() {
        values[at] = values[at].min(values[at + 1]);
    }
    values
}

/// Where a value lies among ascending points: `share` of the way from the one at `below` to the one
/// at `above`.
pub(crate) struct Between {
    pub(crate) below: usize,
    pub(crate) above: usize,
    pub(crate) share: f64,
}

impl Between {
    /// A value beyond either end is at that end.
    pub(crate) fn points(xs: &[f64], x: f64) -> Self {
        let passed = xs.partition_point(|point| *point <= x);
        let below = passed.saturating_sub(1);
        let above = passed.min(xs.len().saturating_sub(1));
        let share = if below < above {
            (x - xs[below]) / (xs[above] - xs[below])
        } else {
            0.0
        };
        Self {
            below,
            above,
            share,
        }
    }

    /// The value there on a line through `y` of each point.
    pub(crate) fn of(&self, y: impl Fn(usize) -> f64) -> f64 {
        y(self.below) + self.share * (y(self.above) - y(self.below))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn falls_are_levelled_away_from_the_anchor() {
        assert_eq!(
            rising_from(2, vec![1.0, 6.0, 5.0, 0.0, 7.0]),
            [1.0, 5.0, 5.0, 5.0, 7.0]
        );
    }

    #[test]
    fn lines_go_on_level_beyond_their_points() {
        let at = |x| Between::points(&[1.0, 3.0], x).of(|at| [10.0, 20.0][at]);
        assert_eq!(
            [0.0, 1.0, 1.5, 3.0, 9.0].map(at),
            [10.0, 10.0, 12.5, 20.0, 20.0]
        );
    }
}
