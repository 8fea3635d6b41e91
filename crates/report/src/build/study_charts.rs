//! The charts of a study on one history.

use effortcast_core::comparison::StudyResult;
use effortcast_core::stats::summary::{quantile, sorted, span};
use effortcast_core::study::LearnerResult;
use itertools::Itertools;

use crate::chart::{Chart, Scale, Tone};

pub(super) fn error_chart(study: &StudyResult, ranked: &[&LearnerResult]) -> Chart {
    let ratios = ranked
        .iter()
        .map(|learner| {
            sorted(
                learner
                    .scored()
                    .map(|scored| scored.log_ratio().exp().min(1e3))
                    .collect(),
            )
        })
        .collect_vec();
    let rows = || (0..).map(f64::from).zip(&ratios);
    let between = |low: f64| {
        rows().map(move |(row, ratios)| {
            [
                (quantile(ratios, low), row),
                (quantile(ratios, 1.0 - low), row),
            ]
        })
    };
    let name = |learner: &&LearnerResult| match learner.rank {
        Some(rank) => format!("{} (rank {rank})", learner.learner),
        None => format!("{} (not ranked)", learner.learner),
    };
    let names = Scale::rows(ranked.iter().map(name));
    Chart::new(
        format!("{}: how far each learner's estimates are off", study.title),
        Scale::Log.labelled("Estimate / actual effort (log scale)"),
        names,
    )
    .lines(
        "",
        Tone::Accent,
        1,
        [[(1.0, -0.5), (1.0, ranked.len() as f64 - 0.5)]],
    )
    .lines("5% to 95%", Tone::Muted, 2, between(0.05))
    .lines("Middle half", Tone::Soft, 14, between(0.25))
    .dots(
        "Median",
        Tone::Main,
        4,
        rows().map(|(row, ratios)| (quantile(ratios, 0.5), row)),
    )
}

pub(super) fn scatter(study: &StudyResult) -> Option<Chart> {
    let scored = study.learner(&study.recommended)?.scored().collect_vec();
    let (low, high) = span(&scored.iter().map(|scored| scored.actual).collect_vec());
    let axis = |what: &str| {
        Scale::Log.labelled(format!(
            "{what}{} (log scale)",
            study
                .history
                .unit
                .as_ref()
                .map(|unit| format!(" {unit}"))
                .unwrap_or_default()
        ))
    };
    let chart = Chart::new(
        format!(
            "{}: {}'s estimates against actual effort",
            study.title, study.recommended
        ),
        axis("Actual"),
        axis("Estimated"),
    )
    .lines(
        "A perfect estimate",
        Tone::Muted,
        1,
        [[(low, low), (high, high)]],
    )
    .dots(
        "Held-out project",
        Tone::Main,
        3,
        scored
            .iter()
            .map(|scored| (scored.actual, scored.actual * scored.log_ratio().exp())),
    );
    Some(chart)
}
