//! A comparison of learners: its studies as one document.

use effortcast_core::comparison::{Comparison, StudyResult};
use effortcast_core::notice::{Notice, first_few};
use itertools::Itertools;

use super::across::Overall;
use super::comparison_data::data;
use super::curves::{self, Curve};
use super::method::method;
use super::wording::provenance;
use super::{analyses, contrasts, paper, study};
use crate::{Block, Document};

/// What `compare` reports.
pub fn comparison(result: &Comparison) -> Document {
    let plan = &result.plan;
    let overall = Overall::of(result);
    let notices = notices(result);
    let method = method(result);
    let mut blocks = overall
        .iter()
        .flat_map(|overall| across(result, overall))
        .collect_vec();
    let studies = result
        .studies
        .iter()
        .flat_map(|study| section(result, study))
        .collect_vec();
    match &result.suite {
        // A suite has too many histories for one screen.
        Some(suite) if overall.is_some() => blocks.extend([
            Block::Table(paper::credited_sets(result, suite)),
            Block::Detail(opened_out(studies)),
        ]),
        Some(suite) => blocks.extend(
            studies
                .into_iter()
                .chain([Block::Table(paper::credited_sets(result, suite))]),
        ),
        None => blocks.extend(studies),
    }
    blocks.extend(analyses::selection(plan, &result.selection));
    let paragraphs = method
        .paragraphs
        .iter()
        .cloned()
        .chain([format!("Ranks: {}.", result.rank_method)])
        .map(Block::Text);
    let references = Block::List("References".into(), method.references.clone());
    blocks.push(Block::Detail(
        [Block::Heading("Method".into())]
            .into_iter()
            .chain(paragraphs)
            .chain([references])
            .collect(),
    ));
    blocks.push(Block::Paper(Box::new(paper::paper(
        result, method, &notices,
    ))));

    let histories = result.histories().iter().map(|study| &study.history);
    let subject = match &result.suite {
        Some(suite) => format!("the {} suite, version {}", suite.name, suite.version),
        None => first_few(histories.clone().map(|history| &history.name)),
    };
    Document {
        title: format!("Learners compared on {subject}"),
        blocks,
        notices,
        provenance: provenance(histories, plan.seed),
        data: data(result),
        sheets: Vec::new(),
    }
}

fn opened_out(blocks: Vec<Block>) -> Vec<Block> {
    Document {
        blocks,
        ..Document::default()
    }
    .flat(true)
    .cloned()
    .collect()
}

fn across(result: &Comparison, overall: &Overall) -> Vec<Block> {
    let mut blocks = vec![
        Block::Lead(overall.lead()),
        Block::Text(overall.about_tests()),
        Block::Table(overall.scores()),
        Block::Brief(vec![Block::Table(overall.matchups(false))]),
        Block::Detail(vec![Block::Table(overall.matchups(true))]),
        overall.diagram().into(),
        Block::Detail(Vec::from_iter(
            contrasts::by_history(&result.plan, result.histories()).map(Block::Table),
        )),
        Block::Table(overall.other_measures()),
    ];
    blocks.extend(overall.calibration().map(Block::from));
    blocks.extend(
        curves::of_all(result, Some(overall))
            .into_iter()
            .flat_map(curve_blocks),
    );
    blocks.extend(
        result
            .across
            .iter()
            .flat_map(|across| &across.tables)
            .flat_map(analyses::paper_tables),
    );
    blocks
}

fn section(result: &Comparison, study: &StudyResult) -> Vec<Block> {
    let verdict = study::verdict(&result.plan, study);
    let mut blocks = match result.studies.len() {
        1 => vec![Block::Lead(verdict)],
        _ => vec![Block::Heading(study.title.clone()), Block::Text(verdict)],
    };
    blocks.extend(
        curves::of_study(result, study)
            .into_iter()
            .flat_map(curve_blocks),
    );
    blocks.extend(study::one(&result.plan, study));
    blocks
}

fn curve_blocks(curve: Curve) -> [Block; 2] {
    [Block::Table(curve.table()), curve.chart().into()]
}

fn notices(result: &Comparison) -> Vec<Notice> {
    let named = |study: &StudyResult, notice: &Notice| match result.studies.len() > 1
        && notice.code != "optimistic"
    {
        true => Notice {
            message: format!("{}: {}", study.history.name, notice.message),
            ..notice.clone()
        },
        false => notice.clone(),
    };
    let own = result
        .studies
        .iter()
        .flat_map(|study| study.notices.iter().map(|notice| named(study, notice)));
    own.chain(result.notices.iter().cloned())
        .unique_by(|notice| notice.message.clone())
        .collect()
}
