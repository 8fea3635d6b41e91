//! A comparison as a paper's results section: its method, and a few tables and figures.

use effortcast_core::comparison::{Comparison, StudyResult, SuiteRun};
use itertools::Itertools;

use super::across::Overall;
use super::method::Method;
use super::{analyses, contrasts, curves, study};
use crate::{Block, Cell, Chart, Float, Paper, Shown, Table};

/// The warnings that a reader of the paper needs too.
const CAVEATS: [&str; 7] = [
    "guided_auto",
    "shared_rows",
    "suite_incomplete",
    "suite_altered",
    "left_out_across",
    "learner_failed",
    "not_testable",
];

fn table(label: &str, table: Table) -> Float {
    Float {
        label: label.into(),
        caption: format!("{}.", table.title),
        shown: Shown::Table(table),
    }
}

fn figure(label: &str, chart: Chart) -> Float {
    Float {
        label: label.into(),
        caption: format!("{}.", chart.title),
        shown: Shown::Chart(chart),
    }
}

/// The histories, and what a reader should know of each.
fn sets(result: &Comparison) -> Table {
    let studies = result.histories();
    let row = |study: &StudyResult| {
        let history = &study.history;
        vec![
            (&history.name).into(),
            Cell::count(history.rows_used),
            Cell::count(history.predictors.len()),
        ]
    };
    let mut table = Table::new(
        "The data",
        ["History", "Rows", "Predictors"],
        studies.iter().map(row),
    );
    if !result.shared_rows.is_empty() {
        let partners = |study: &StudyResult| {
            let own = result
                .shared_rows
                .iter()
                .filter(|shared| shared.history == study.history.name);
            own.map(|shared| format!("{} with {}", shared.rows, shared.with))
                .join(", ")
                .into()
        };
        table.push_column("Shared rows", studies.iter().map(partners));
    }
    if let Some(suite) = &result.suite {
        table.title = format!(
            "The data of the {} suite, version {}",
            suite.name, suite.version
        );
        if result
            .plan
            .learners
            .iter()
            .any(|learner| learner.name() == "auto")
        {
            table.push_column(
                "Guided auto",
                suite
                    .sets
                    .iter()
                    .map(|set| if set.guided_auto { "yes" } else { "no" }.into()),
            );
        }
    }
    table
}

/// The same, with whom to cite for each.
pub(super) fn credited_sets(result: &Comparison, suite: &SuiteRun) -> Table {
    let mut table = sets(result);
    table.push_column(
        "Please cite",
        suite.sets.iter().map(|set| set.citation.into()),
    );
    table
}

fn of_several(result: &Comparison, overall: &Overall) -> Vec<Float> {
    let scores = overall.scores();
    let scores = Float {
        caption: format!("{}. The best is in bold.", scores.title),
        ..table("scores", scores)
    };
    let mut floats = vec![
        table("data", sets(result)),
        scores,
        table("tests", overall.matchups(true)),
    ];
    floats.extend(
        contrasts::by_history(&result.plan, result.histories())
            .map(|differences| table("differences", differences)),
    );
    floats.extend([
        table("measures", overall.other_measures()),
        figure("ranks", overall.diagram()),
    ]);
    floats.extend(
        overall
            .calibration()
            .map(|chart| figure("calibration", chart)),
    );
    floats
}

/// `suffix` tells one history's labels from another's.
fn of_one(result: &Comparison, study: &StudyResult, suffix: &str) -> Vec<Float> {
    let plan = &result.plan;
    let tables = [
        ("scores", study::main_scores(plan, study)),
        ("tests", study::tests(plan, study)),
        ("measures", study::further_scores(plan, study)),
    ];
    let tables = tables
        .into_iter()
        .filter(|(_, content)| !content.rows.is_empty());
    let tables = tables.map(|(label, content)| table(&format!("{label}{suffix}"), content));
    tables
        .chain(
            study::calibration(plan, study)
                .map(|chart| figure(&format!("calibration{suffix}"), chart)),
        )
        .collect()
}

/// The tables that the papers' protocols and analyses add.
fn of_papers(result: &Comparison) -> Vec<Float> {
    let across = result
        .across
        .iter()
        .flat_map(|across| &across.tables)
        .flat_map(analyses::paper_tables);
    let blocks = across.chain(analyses::selection(&result.plan, &result.selection));
    let tables = blocks.filter_map(|block| {
        if let Block::Table(content) = block {
            Some(content)
        } else {
            None
        }
    });
    (1..)
        .zip(tables)
        .map(|(number, content)| table(&format!("protocol-{number}"), content))
        .collect()
}

pub(super) fn paper(
    result: &Comparison,
    method: Method,
    notices: &[effortcast_core::Notice],
) -> Paper {
    let overall = Overall::of(result);
    let studies = result.histories();
    let suffix = |number: usize| {
        if studies.len() > 1 {
            format!("-{number}")
        } else {
            String::new()
        }
    };
    let (mut floats, findings) = match &overall {
        Some(overall) => (
            of_several(result, overall),
            vec![overall.lead(), overall.about_tests()],
        ),
        None => (
            (1..)
                .zip(studies)
                .flat_map(|(number, study)| of_one(result, study, &suffix(number)))
                .collect(),
            studies
                .iter()
                .map(|study| study::finding(&result.plan, study))
                .collect(),
        ),
    };
    if let Some(curve) = curves::of_all(result, overall.as_ref()) {
        floats.extend([
            table("curve", curve.table()),
            figure("curve", curve.chart()),
        ]);
    }
    floats.extend(of_papers(result));
    let caveats = notices
        .iter()
        .filter(|notice| CAVEATS.contains(&notice.code.as_str()))
        .map(|notice| &notice.message)
        .join(" ");
    let sets = result.suite.iter().flat_map(|suite| &suite.sets);
    let data_sources = sets.map(|set| format!("Data set {}: {}.", set.name, set.citation));
    Paper {
        name: result.suite.as_ref().map_or_else(
            || studies[0].history.name.clone(),
            |suite| suite.name.into(),
        ),
        method: method.paragraphs,
        results: [findings.join(" "), caveats]
            .into_iter()
            .filter(|text| !text.is_empty())
            .collect(),
        floats,
        references: method.references.into_iter().chain(data_sources).collect(),
    }
}
