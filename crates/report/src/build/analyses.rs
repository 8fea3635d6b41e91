//! Minku and Yao's tables and analyses, for any comparison.

use effortcast_core::comparison::{Plan, StudyResult};
use effortcast_core::papers::analysis::{Analyses, Diversity, FeatureRank, Risk};
use effortcast_core::papers::{PaperTables, SelectionEffect};
use effortcast_core::stats::summary::share;
use effortcast_core::study::Duel;
use itertools::Itertools;

use super::wording::rules;
use super::wording::score;
use crate::chart::{Chart, Scale, Tone};
use crate::document::percent;
use crate::{Block, Cell, Table};

fn duel(duel: &Duel) -> [Cell; 3] {
    [
        score(duel.measure, duel.scores.0),
        score(duel.measure, duel.scores.1),
        Cell::p_value(duel.p_value),
    ]
}

pub(super) fn of(study: &StudyResult) -> Vec<Block> {
    let Some(analyses) = &study.analyses else {
        return Vec::new();
    };
    let tables = tables(&study.title, analyses)
        .into_iter()
        .filter(|table| !table.rows.is_empty())
        .map(Block::Table);
    tables
        .chain(features_chart(&study.title, &analyses.features).map(Block::from))
        .chain(rules(&study.rules, &study.history))
        .collect()
}

fn tables(study: &str, analyses: &Analyses) -> [Table; 4] {
    let title = |what: &str| format!("{study}: {what}");
    let feature = |f: &FeatureRank| {
        let start = [
            (&f.feature).into(),
            Cell::fixed(f.merit, 4),
            if f.selected { "yes" } else { "no" }.into(),
        ];
        start
            .into_iter()
            .chain(f.tree_shares.map(Cell::percent))
            .collect()
    };
    let diversity = |d: &Diversity| {
        let spreads = [
            Cell::fixed(d.correlation.mean, 2),
            Cell::amount(d.covariance.mean),
            Cell::amount(d.chi_square.mean),
        ];
        [(&d.learner).into()]
            .into_iter()
            .chain(spreads)
            .chain(
                [d.covariance.with_test_mmre, d.covariance.with_training_mmre]
                    .map(|r| Cell::fixed(r, 2)),
            )
            .collect()
    };
    let ideal = |d: &Diversity| {
        [(&d.learner).into()]
            .into_iter()
            .chain(d.ideal.iter().flat_map(duel))
            .collect()
    };
    let risk = |r: &Risk| {
        vec![
            (&r.learner).into(),
            Cell::fixed(r.outlier_mmre, 3),
            Cell::fixed(r.usual_mmre, 3),
            Cell::percent(r.outlier_pred25),
            Cell::percent(r.usual_pred25),
        ]
    };
    [
        Table::new(
            title("features in CFS's order, and the share of trees that test each"),
            [
                "Feature",
                "Merit",
                "Selected",
                "At the root",
                "At level 1",
                "At level 2",
            ],
            analyses.features.iter().map(feature),
        ),
        Table::new(
            title("diversity of members, and how their covariance goes with MMRE"),
            [
                "Ensemble",
                "Correlation",
                "Covariance",
                "Chi-square",
                "With test MMRE",
                "With training MMRE",
            ],
            analyses.diversity.iter().map(diversity),
        ),
        Table::new(
            title("each ensemble against its ideal, which takes the best member in hindsight"),
            ["Ensemble", "MMRE", "Ideal", "p", "PRED(25)", "Ideal", "p"],
            analyses.diversity.iter().map(ideal),
        ),
        Table::new(
            title("outliers against other projects"),
            [
                "Learner",
                "MMRE, outliers",
                "MMRE, others",
                "PRED(25), outliers",
                "PRED(25), others",
            ],
            analyses.risk.iter().map(risk),
        ),
    ]
}

/// The chart has room for this many features.
const CHARTED: usize = 20;

fn features_chart(study: &str, features: &[FeatureRank]) -> Option<Chart> {
    let features = &features[..features.len().min(CHARTED)];
    let shares = |level: usize| {
        (0..)
            .map(f64::from)
            .zip(features)
            .map(move |(row, f)| (100.0 * f.tree_shares[level], row))
    };
    let chart = Chart::new(
        format!("{study}: features in CFS's order, and where trees test them"),
        Scale::Linear.labelled("Trees that test it (%)"),
        Scale::rows(features.iter().map(|f| &f.feature)),
    );
    let chart = chart
        .dots("Level 2", Tone::Muted, 4, shares(2))
        .dots("Level 1", Tone::Accent, 5, shares(1))
        .dots("Root", Tone::Main, 6, shares(0));
    (!features.is_empty()).then_some(chart)
}

pub(super) fn paper_tables(tables: &PaperTables) -> Vec<Block> {
    let tallies = [
        &tables.survived,
        &tables.top_two_by_mmre,
        &tables.top_two_by_pred25,
    ];
    let learners = [1, 0, 2]
        .into_iter()
        .flat_map(|at| tallies[at])
        .map(|entry| &entry.0)
        .unique();
    let row = |name: &String| {
        [name.into()]
            .into_iter()
            .chain(tallies.map(|tally| {
                Cell::count(
                    tally
                        .iter()
                        .find(|entry| entry.0 == *name)
                        .map_or(0, |entry| entry.1),
                )
            }))
            .collect()
    };
    let mut blocks = vec![Block::Table(Table::new(
        "Number of histories (Tables 5 and 6)",
        [
            "Learner",
            "Survived",
            "Top two by MMRE",
            "Top two by PRED(25)",
        ],
        learners.map(row),
    ))];
    if let (Some(first), Some(second)) = (tables.first_differs, tables.second_differs) {
        blocks.push(Block::Text(format!("The first learner's MMRE differs significantly from another's in {} of cases, and the second's from a lower one's in {}.", percent(first), percent(second))));
    }
    if let [a, b] = &tables.singled_out[..] {
        let columns = [
            "History".into(),
            format!("MMRE, {a}"),
            format!("MMRE, {b}"),
            "p".into(),
            format!("PRED(25), {a}"),
            format!("PRED(25), {b}"),
            "p".into(),
        ];
        let rows = tables.duels.iter().map(|(history, duels)| {
            [history.into()]
                .into_iter()
                .chain(duels.iter().flat_map(duel))
                .collect()
        });
        blocks.push(Block::Table(Table::new(
            "The two learners singled out (Table 7)",
            columns,
            rows,
        )));
    }
    blocks
}

pub(super) fn selection(plan: &Plan, changes: &[SelectionEffect]) -> Vec<Block> {
    if changes.is_empty() {
        return Vec::new();
    }
    let measure = plan.tuning.measure;
    let moved = |better: bool| {
        percent(share(
            changes
                .iter()
                .map(|change| change.error.first_wins() == Some(!better)),
        ))
    };
    let rows = changes.iter().map(|c| {
        [(&c.history).into(), (&c.learner).into()]
            .into_iter()
            .chain(duel(&c.error))
            .chain(duel(&c.pred25))
            .collect()
    });
    vec![
        Block::Heading("Feature selection".into()),
        Block::Text(format!(
            "Selection made {} significantly better in {} of cases, and worse in {}.",
            measure.spoken(),
            moved(true),
            moved(false)
        )),
        Block::Table(Table::new(
            "Before and after selection",
            [
                "History",
                "Learner",
                measure.label(),
                "After",
                "p",
                "PRED(25)",
                "After",
                "p",
            ],
            rows,
        )),
    ]
}
