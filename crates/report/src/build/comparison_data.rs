//! A comparison's figures as flat tables, for programs.

use effortcast_core::comparison::{Comparison, Matchup, Step, StudyResult};
use effortcast_core::measure::Measure;
use effortcast_core::stats::interval::Interval;
use effortcast_core::study::LearnerResult;

use super::study::rank;
use super::wording::score;
use crate::{Cell, Table};

pub(super) fn data(result: &Comparison) -> Vec<Table> {
    let further = [
        against_baselines(result),
        across(result),
        calibration(result),
        curves(result),
    ];
    [scores(result), pairs(result)]
        .into_iter()
        .chain(further.into_iter().filter(|table| !table.rows.is_empty()))
        .collect()
}

fn figures<const N: usize>(values: [f64; N]) -> [Cell; N] {
    values.map(|value| Cell::fixed(value, 3))
}

fn ends(interval: Option<Interval>) -> [Cell; 2] {
    figures(interval.map_or([f64::NAN; 2], |Interval { low, high }| [low, high]))
}

/// Each study's rows, with its title before each.
fn by_study(result: &Comparison, rows: impl Fn(&StudyResult) -> Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    let titled = |study: &StudyResult| {
        Vec::from_iter(
            rows(study)
                .into_iter()
                .map(|row| [vec![(&study.title).into()], row].concat()),
        )
    };
    result.studies.iter().flat_map(titled).collect()
}

fn scores(result: &Comparison) -> Table {
    let key = |measure: Measure| match measure {
        Measure::Pinball => "pinball".into(),
        _ => measure
            .label()
            .to_lowercase()
            .replace(' ', "_")
            .replace(['(', ')'], ""),
    };
    let learners = result.studies.iter().flat_map(|study| &study.learners);
    let levels = learners
        .take(1)
        .flat_map(|learner| learner.pred.keys().cloned());
    let columns = ["history", "learner", "rank"]
        .map(String::from)
        .into_iter()
        .chain(Measure::ALL.map(|(measure, _)| key(measure)))
        .chain(levels)
        .chain(["setting", "low", "high"].map(String::from));
    let row = |learner: &LearnerResult| {
        [(&learner.learner).into(), rank(learner)]
            .into_iter()
            .chain(Measure::ALL.map(|(measure, _)| score(measure, learner.score(measure))))
            .chain(learner.pred.values().map(|share| Cell::percent(*share)))
            .chain([learner.setting.to_string().into()])
            .chain(ends(learner.interval))
            .collect()
    };
    Table::new(
        "Scores",
        columns,
        by_study(result, |study| study.learners.iter().map(row).collect()),
    )
}

/// The columns of a test between two learners.
const TEST: [&str; 6] = ["p_value", "p_holm", "a12", "difference", "low", "high"];

fn pairs(result: &Comparison) -> Table {
    let rows = by_study(result, |study| {
        Vec::from_iter(study.pairs.iter().map(|pair| {
            let names = [&pair.better, &pair.worse].map(Cell::from);
            [
                &names[..],
                &figures([pair.p_value, pair.p_holm, pair.a12, pair.difference]),
                &ends(Some(pair.interval)),
            ]
            .concat()
        }))
    });
    Table::new(
        "Pairs",
        ["history", "better", "worse"].into_iter().chain(TEST),
        rows,
    )
}

fn against_baselines(result: &Comparison) -> Table {
    let rows = by_study(result, |study| {
        Vec::from_iter(study.against_baselines.iter().map(|own| {
            [
                &[(&own.baseline).into()][..],
                &figures([own.p_value, own.p_holm, own.a12, own.difference]),
                &ends(Some(own.interval)),
            ]
            .concat()
        }))
    });
    Table::new(
        "Against baselines",
        ["history", "baseline"].into_iter().chain(TEST),
        rows,
    )
}

fn across(result: &Comparison) -> Table {
    let row = |own: &Matchup| {
        let names = [&own.first, &own.second].map(Cell::from);
        let counts = [own.ahead, own.behind, own.wins, own.ties, own.losses].map(Cell::count);
        let tests = figures([
            own.p_value,
            own.p_holm,
            own.posterior.better,
            own.posterior.equivalent,
            own.posterior.worse,
        ]);
        [
            &names[..],
            &counts,
            &tests,
            &[Cell::fixed(own.ratio, 3)],
            &ends(own.ratio_interval),
        ]
        .concat()
    };
    let columns = "first second ahead behind wins ties losses p_value p_holm better equivalent worse ratio low high";
    Table::new(
        "Across",
        columns.split(' '),
        result
            .across
            .iter()
            .flat_map(|across| across.matchups())
            .map(row),
    )
}

fn calibration(result: &Comparison) -> Table {
    let rows = |learner: &LearnerResult| {
        Vec::from_iter(learner.calibration.iter().map(|held| {
            [
                &[(&learner.learner).into()][..],
                &figures([held.level, held.share]),
            ]
            .concat()
        }))
    };
    Table::new(
        "Calibration",
        ["history", "learner", "level", "share"],
        by_study(result, |study| {
            study.learners.iter().flat_map(rows).collect()
        }),
    )
}

fn curves(result: &Comparison) -> Table {
    let rows = |step: &Step| {
        Vec::from_iter(step.learners.iter().map(|own| {
            let names = [
                step.training
                    .map_or("all".into(), |training| training.to_string()),
                own.learner.clone(),
            ]
            .map(Cell::from);
            [
                &names[..],
                &figures([step.rows, own.score]),
                &ends(own.interval),
                &[Cell::p_value(own.p_holm)],
            ]
            .concat()
        }))
    };
    let columns = [
        "history", "training", "learner", "rows", "score", "low", "high", "p_holm",
    ];
    Table::new(
        "Curves",
        columns,
        by_study(result, |study| study.curve.iter().flat_map(rows).collect()),
    )
}
