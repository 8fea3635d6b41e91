//! How learners rank across several histories.

use effortcast_core::comparison::{Across, Comparison, StudyResult};
use effortcast_core::notice::first_few;
use effortcast_core::stats::summary::order;
use itertools::Itertools;

use super::analyses;
use super::wording::score;
use crate::chart::{Chart, Scale, Tone};
use crate::{Block, Cell, Table};
use effortcast_core::measure::Measure;

pub(super) fn overall(result: &Comparison, across: &Across) -> Vec<Block> {
    let measure = result.plan.tuning.measure;
    let studies = result
        .studies
        .iter()
        .filter(|study| !study.after_selection)
        .collect_vec();
    let blocks = [
        Block::Lead(lead(across, studies.len(), measure)),
        Block::Text(test(result, across)),
        Block::Table(scores(across, &studies, measure)),
        chart(across).into(),
    ];
    blocks
        .into_iter()
        .chain(across.tables.iter().flat_map(analyses::paper_tables))
        .collect()
}

/// The learners' places, from the best mean rank to the worst.
fn best_first(across: &Across) -> Vec<usize> {
    order(&across.friedman.mean_ranks)
}

fn lead(across: &Across, histories: usize, measure: Measure) -> String {
    let sorted = best_first(across);
    let tied = match &across.tied_for_best[1..] {
        [] => format!(
            "and it differs significantly from {}",
            first_few(sorted[1..].iter().map(|&at| &across.learners[at]))
        ),
        others => format!("but is tied with {}", first_few(others)),
    };
    format!(
        "Over {histories} histories {} has the best mean rank by {}, {tied}.",
        across.tied_for_best[0],
        measure.spoken()
    )
}

fn test(result: &Comparison, across: &Across) -> String {
    let friedman = &across.friedman;
    let gap = friedman.critical_difference;
    let statistic = friedman.significance.statistic;
    let p = Cell::p_value(friedman.significance.p_value).text;
    let left_out = result
        .notices
        .iter()
        .map(|notice| format!(" {}", notice.message))
        .join("");
    format!(
        "Friedman's test gives a chi-square of {statistic:.1} (p: {p}). By Nemenyi's test, mean ranks differ if they are over {gap:.2} apart.{left_out}"
    )
}

fn scores(across: &Across, studies: &[&StudyResult], measure: Measure) -> Table {
    let friedman = &across.friedman;
    let sorted = best_first(across);

    let row = |study: &&StudyResult| {
        let scores = sorted.iter().map(|&at| {
            score(
                measure,
                study
                    .learner(&across.learners[at])
                    .map_or(f64::NAN, |learner| learner.score(measure)),
            )
        });
        [study.title.clone().into()]
            .into_iter()
            .chain(scores)
            .collect()
    };
    let ranks = ["Mean rank".into()]
        .into_iter()
        .chain(
            sorted
                .iter()
                .map(|&at| Cell::fixed(friedman.mean_ranks[at], 2)),
        )
        .collect();
    let names = || sorted.iter().map(|&at| across.learners[at].as_str());
    Table {
        has_total: true,
        ..Table::new(
            format!("{} on each history", measure.label()),
            ["History"].into_iter().chain(names()),
            studies.iter().map(row).chain([ranks]),
        )
    }
}

fn chart(across: &Across) -> Chart {
    let friedman = &across.friedman;
    let gap = friedman.critical_difference;
    let sorted = best_first(across);
    let names = || sorted.iter().map(|&at| across.learners[at].as_str());
    let rows = || {
        (0..)
            .map(f64::from)
            .zip(sorted.iter().map(|&at| friedman.mean_ranks[at]))
    };
    Chart::new(
        "Critical differences: learners whose bars overlap are tied",
        Scale::Linear.labelled("Mean rank (1 is best)"),
        Scale::rows(names()),
    )
    .lines(
        "One critical difference",
        Tone::Soft,
        12,
        rows().map(|(row, rank)| [(rank - gap / 2.0, row), (rank + gap / 2.0, row)]),
    )
    .dots(
        "Mean rank",
        Tone::Main,
        5,
        rows().map(|(row, rank)| (rank, row)),
    )
}
