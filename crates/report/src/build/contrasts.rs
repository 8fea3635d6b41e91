//! The user's own method against the baselines.

use effortcast_core::comparison::{Plan, StudyResult};
use effortcast_core::study::{Contrast, Showing};
use itertools::Itertools;

use super::wording::{all_of, marked, score, with_interval};
use crate::{Cell, Table};

/// How a method did, as the end of a sentence about it.
pub(super) fn summed_up<'a>(
    showings: impl Iterator<Item = (&'a String, Showing)> + Clone,
) -> String {
    let words = [
        (Showing::Win, "is significantly better than"),
        (Showing::Loss, "is significantly worse than"),
        (Showing::Tie, "cannot be told from"),
    ];
    let clause = |(wanted, words): (Showing, &str)| {
        let names = showings
            .clone()
            .filter(|(_, showing)| *showing == wanted)
            .map(|(name, _)| name)
            .collect_vec();
        (!names.is_empty()).then(|| format!("{words} {}", all_of(&names)))
    };
    words.into_iter().filter_map(clause).join(", and ")
}

pub(super) fn verdict(plan: &Plan, study: &StudyResult) -> Option<String> {
    let mine = plan
        .mine
        .as_ref()
        .filter(|_| !study.against_baselines.is_empty())?;
    let showings = study
        .against_baselines
        .iter()
        .map(|contrast| (&contrast.baseline, contrast.showing));
    Some(format!(
        "By {}, {mine} {}.",
        plan.tuning.measure.spoken(),
        summed_up(showings)
    ))
}

/// On one history.
pub(super) fn table(plan: &Plan, study: &StudyResult) -> Option<Table> {
    let mine = plan
        .mine
        .as_ref()
        .filter(|_| !study.against_baselines.is_empty())?;
    let measure = plan.tuning.measure;
    let row = |contrast: &Contrast| {
        vec![
            (&contrast.baseline).into(),
            with_interval(contrast.difference, Some(contrast.interval), |value| {
                score(measure, value)
            }),
            Cell::p_value(contrast.p_value),
            Cell::p_value(contrast.p_holm),
            Cell::fixed(contrast.a12, 2),
        ]
    };
    let title = format!(
        "{}: the {} of {mine} less that of each baseline, with its 95% interval ({}). A12 is the chance that {mine} misses by less",
        study.title,
        measure.spoken(),
        plan.test.name()
    );
    Some(Table::new(
        title,
        ["Baseline", "Difference", "p", "p, Holm", "A12"],
        study.against_baselines.iter().map(row),
    ))
}

/// On each history.
pub(super) fn by_history(plan: &Plan, studies: &[StudyResult]) -> Option<Table> {
    let mine = plan.mine.as_ref()?;
    let measure = plan.tuning.measure;
    let baselines = studies
        .iter()
        .flat_map(|study| &study.against_baselines)
        .map(|contrast| &contrast.baseline)
        .unique()
        .collect_vec();
    // Several intervals must fit side by side.
    let brief = |value: f64| {
        if measure.has_unit() || !measure.is_an_error() {
            score(measure, value)
        } else {
            Cell::fixed(value, 2)
        }
    };
    let row = |study: &StudyResult| {
        let cell = |baseline: &&String| {
            study.contrast(baseline).map_or(Cell::amount(None), |own| {
                marked(
                    with_interval(own.difference, Some(own.interval), brief),
                    own.showing,
                )
            })
        };
        [(&study.title).into()]
            .into_iter()
            .chain(baselines.iter().map(cell))
            .collect()
    };
    let title = format!(
        "The {} of {mine} less that of each baseline, with its 95% interval. A star marks a significant difference, after Holm's adjustment on that set",
        measure.spoken()
    );
    let columns = ["History"]
        .into_iter()
        .chain(baselines.iter().map(|name| name.as_str()));
    (!baselines.is_empty()).then(|| Table::new(title, columns, studies.iter().map(row)))
}
