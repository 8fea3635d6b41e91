//! A comparison of learners: its studies as one document, and their figures as data.

use effortcast_core::comparison::{Comparison, StudyResult};
use effortcast_core::measure::Measure;
use effortcast_core::notice::{Notice, first_few};
use itertools::Itertools;

use super::across::overall;
use super::analyses;
use super::study::{one, pair_cells, rank, verdict};
use super::wording::{provenance, score};
use crate::{Block, Cell, Document, Table};

/// What `compare` reports.
pub fn comparison(result: &Comparison) -> Document {
    let plan = &result.plan;
    let several = result.studies.len() > 1;
    let mut blocks = result
        .across
        .iter()
        .flat_map(|across| overall(result, across))
        .collect_vec();
    for study in &result.studies {
        blocks.extend(several.then(|| Block::Heading(study.title.clone())));
        blocks.push(if several { Block::Text } else { Block::Lead }(verdict(
            plan, study,
        )));
        blocks.extend(one(plan, study));
    }
    blocks.extend(analyses::selection(plan, &result.selection));
    blocks.push(Block::Detail(vec![
        Block::Heading("Method".into()),
        Block::Text(format!("Ranks: {}.", result.rank_method)),
    ]));

    let named = |study: &StudyResult, notice: &Notice| match several && notice.code != "optimistic"
    {
        true => Notice {
            message: format!("{}: {}", study.history.name, notice.message),
            ..notice.clone()
        },
        false => notice.clone(),
    };
    let notices = result
        .studies
        .iter()
        .flat_map(|study| study.notices.iter().map(|notice| named(study, notice)));
    Document {
        title: format!(
            "Learners compared on {}",
            first_few(
                result
                    .studies
                    .iter()
                    .map(|study| &study.history.name)
                    .unique()
            )
        ),
        blocks,
        notices: notices
            .chain(result.notices.iter().cloned())
            .unique_by(|notice| notice.message.clone())
            .collect(),
        provenance: provenance(
            result
                .studies
                .iter()
                .filter(|study| !study.after_selection)
                .map(|study| &study.history),
            plan.seed,
        ),
        data: data(result),
        sheets: Vec::new(),
    }
}

fn data(result: &Comparison) -> Vec<Table> {
    let key = |measure: Measure| {
        measure
            .label()
            .to_lowercase()
            .replace(' ', "_")
            .replace(['(', ')'], "")
    };
    let levels = result
        .studies
        .iter()
        .flat_map(|study| &study.learners)
        .take(1)
        .flat_map(|learner| learner.pred.keys().cloned());
    let columns = ["history", "learner", "rank"]
        .map(String::from)
        .into_iter()
        .chain(Measure::ALL.map(|(measure, _)| key(measure)))
        .chain(levels)
        .chain(["setting".into()]);
    let scores = result.studies.iter().flat_map(|study| {
        study.learners.iter().map(|learner| {
            let scores = Measure::ALL.map(|(measure, _)| score(measure, learner.score(measure)));
            let start = [
                study.title.clone().into(),
                (&learner.learner).into(),
                rank(learner),
            ]
            .into_iter();
            start
                .chain(scores)
                .chain(learner.pred.values().map(|share| Cell::percent(*share)))
                .chain([learner.setting.to_string().into()])
                .collect()
        })
    });
    let pairs = result.studies.iter().flat_map(|study| {
        study
            .pairs
            .iter()
            .map(|pair| [vec![study.title.clone().into()], pair_cells(pair)].concat())
    });
    vec![
        Table::new("Scores", columns, scores),
        Table::new(
            "Pairs",
            ["history", "better", "worse", "p_value", "p_holm", "a12"],
            pairs,
        ),
    ]
}
