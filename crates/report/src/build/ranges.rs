//! How well learners' quantiles hold.

use effortcast_core::comparison::StudyResult;
use effortcast_core::stats::summary::mean;
use itertools::Itertools;

use crate::chart::{Chart, Point, Scale, Tone};

/// Each level, and the mean over some studies of the share of actual efforts within its quantile.
fn held(learner: &str, studies: &[StudyResult]) -> Vec<Point> {
    let all = studies
        .iter()
        .filter_map(|study| study.learner(learner))
        .flat_map(|own| &own.calibration);
    let by_level = all
        .map(|held| (held.level.to_bits(), held.share))
        .into_group_map();
    let points = by_level.into_iter().sorted_by_key(|(level, _)| *level);
    points
        .map(|(level, shares)| (f64::from_bits(level), mean(&shares)))
        .collect()
}

/// `learners` has the most telling first. There is no chart if none gave quantiles.
pub(super) fn calibration_chart(
    title: String,
    learners: &[&str],
    studies: &[StudyResult],
) -> Option<Chart> {
    let mut curves = learners
        .iter()
        .map(|learner| (*learner, held(learner, studies)))
        .filter(|(_, points)| !points.is_empty());
    let featured = curves.by_ref().take(2).collect_vec();
    let others = curves.map(|(_, points)| points).collect_vec();
    featured.first()?;
    let mut chart = Chart::new(
        title,
        Scale::Percent.labelled("The quantile's level"),
        Scale::Percent.labelled("Actual efforts within it"),
    )
    .lines("Perfect", Tone::Muted, 1, [[(0.0, 0.0), (1.0, 1.0)]]);
    if !others.is_empty() {
        chart = chart.lines("Other learners", Tone::Soft, 1, others);
    }
    for ((learner, points), tone) in featured.into_iter().zip([Tone::Main, Tone::Accent]) {
        chart = chart
            .lines("", tone, 2, [points.clone()])
            .dots(learner, tone, 4, points);
    }
    Some(chart)
}
