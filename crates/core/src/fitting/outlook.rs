//! What one project may take.

use crate::Distribution;
use crate::data::PointScale;
use crate::distribution::Scores;
use crate::stats::normal;

/// What one project may take.
#[derive(Clone, Debug)]
pub struct Outlook {
    /// The effort.
    pub distribution: Distribution,
    /// The figure that adds up over projects.
    pub expected: f64,
    /// The most that the past gives reason to reckon with. The mean of an unbounded tail would be
    /// noise, or infinite.
    pub ceiling: f64,
    /// For story points: the values that its amounts stand for.
    pub scale: Option<PointScale>,
}

impl Outlook {
    /// As likely to be beaten as missed.
    pub fn estimate(&self) -> f64 {
        let median = self.distribution.median();
        self.scale
            .as_ref()
            .map_or(median, |scale| scale.nearest(median))
    }

    /// Where an effort lies in it.
    pub(crate) fn scores(&self, actual: f64) -> Scores {
        let Some(scale) = &self.scale else {
            return self.distribution.scores(actual);
        };
        let mut widening = scale.widening(&self.distribution).into_iter();
        let before = widening
            .find(|next| next.value == scale.nearest(actual))
            .map_or(0.0, |own| own.chance);
        Scores::at(normal::quantile(0.5 + before / 2.0).copysign(actual - self.estimate()))
    }
}
