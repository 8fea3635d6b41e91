//! The verdict and tables of a study on one history.

use effortcast_core::comparison::{Plan, Protocol, StudyResult};
use effortcast_core::measure::Measure;
use effortcast_core::notice::{count, first_few};
use effortcast_core::study::{LearnerResult, Pair};
use itertools::Itertools;

use super::study_charts::{error_chart, scatter};
use super::wording::{in_unit, rules, score, with_interval};
use super::{analyses, contrasts, ranges};
use crate::{Block, Cell, Chart, Table};

/// What a study found, as a paper would say it.
pub(super) fn finding(plan: &Plan, study: &StudyResult) -> String {
    let verdict = verdict(plan, study);
    match verdict.strip_prefix(&format!("Use {}: ", study.recommended)) {
        Some(reason) => format!(
            "On {}, {} ranks first: {reason}",
            study.title, study.recommended
        ),
        None => format!("{}: {verdict}", study.title),
    }
}

pub(super) fn verdict(plan: &Plan, study: &StudyResult) -> String {
    contrasts::verdict(plan, study).unwrap_or_else(|| advice(plan, study))
}

fn advice(plan: &Plan, study: &StudyResult) -> String {
    let best = &study.recommended;
    let measure = plan.tuning.measure.spoken();
    let ranked = study.ranked_by(plan.tuning.measure).len();
    let tied = &study.survivors[1..];
    let beats_all = study
        .pairs
        .iter()
        .filter(|pair| pair.better == *best)
        .all(Pair::differs);
    let others = if ranked < study.learners.len() {
        "other ranked learner"
    } else {
        "other learner"
    };
    match plan.protocol {
        _ if study.learners.len() == 1 => format!("{best} is the only learner scored."),
        _ if ranked == 1 => {
            format!(
                "{best} is the only learner with a value for {measure}, so there is nothing to compare."
            )
        }
        Protocol::MinkuYao => format!("Algorithm 1 leaves {}.", first_few(&study.survivors)),
        _ if !study.tested => {
            format!("{best} has the best {measure}, but these splits cannot test the differences.")
        }
        _ if beats_all => {
            format!("Use {best}: its {measure} is significantly better than every {others}'s.")
        }
        _ if tied.is_empty() => {
            format!(
                "Use {best}: it has the best {measure}, and every {others} is beaten by one above it."
            )
        }
        _ if tied.len() + 1 == ranked => {
            format!(
                "Use {best}: it has the best {measure}, though this history cannot tell it from any {others}."
            )
        }
        _ => format!(
            "Use {best}: it has the best {measure}, but is tied with {}.",
            first_few(tied)
        ),
    }
}

pub(super) fn rank(learner: &LearnerResult) -> Cell {
    Cell::fixed(learner.rank.map(|rank| rank as f64), 0)
}

/// The learners from best to worst, and then those without a value for the measure.
fn in_order<'a>(plan: &Plan, study: &'a StudyResult) -> Vec<&'a LearnerResult> {
    let unranked = study
        .learners
        .iter()
        .filter(|learner| learner.rank.is_none());
    study
        .ranked_by(plan.tuning.measure)
        .into_iter()
        .chain(unranked)
        .collect()
}

/// The user's own, and then the best.
pub(super) fn featured<'a>(plan: &'a Plan, study: &'a StudyResult) -> Vec<&'a str> {
    let mine = plan
        .mine
        .as_deref()
        .filter(|mine| study.learner(mine).is_some());
    mine.into_iter()
        .chain(
            in_order(plan, study)
                .into_iter()
                .map(|learner| learner.learner.as_str()),
        )
        .unique()
        .collect()
}

pub(super) fn calibration(plan: &Plan, study: &StudyResult) -> Option<Chart> {
    let title = format!(
        "{}: how often actual efforts stayed within each predicted quantile",
        study.title
    );
    ranges::calibration_chart(title, &featured(plan, study), std::slice::from_ref(study))
}

/// The tests that the design calls for.
pub(super) fn tests(plan: &Plan, study: &StudyResult) -> Table {
    let measure = plan.tuning.measure;
    let row = |pair: &Pair| {
        vec![
            (&pair.better).into(),
            (&pair.worse).into(),
            with_interval(pair.difference, Some(pair.interval), |value| {
                score(measure, value)
            }),
            Cell::p_value(pair.p_value),
            Cell::p_value(pair.p_holm),
            Cell::fixed(pair.a12, 2),
        ]
    };
    let title = format!(
        "{}: the tests behind the ranks, by {}, with each difference's 95% interval ({})",
        study.title,
        measure.spoken(),
        plan.test.name()
    );
    let best = &study.ranked_by(measure)[0].learner;
    let columns = ["Better", "Worse", "Difference", "p", "p, Holm", "A12"];
    contrasts::table(plan, study)
        .unwrap_or_else(|| Table::new(title, columns, deciding(study, best).into_iter().map(row)))
}

/// The tests behind the ranks: the best against each other learner, and any other test that set a
/// rank.
fn deciding<'a>(study: &'a StudyResult, best: &str) -> Vec<&'a Pair> {
    let rank_of = |name: &str| study.learner(name).and_then(|learner| learner.rank);
    let sets_rank = |pair: &&Pair| {
        pair.differs() && rank_of(&pair.better).map(|rank| rank + 1) == rank_of(&pair.worse)
    };
    let deciding = study
        .pairs
        .iter()
        .filter(sets_rank)
        .unique_by(|pair| &pair.worse)
        .filter(|pair| pair.better != best);
    study
        .pairs
        .iter()
        .filter(|pair| pair.better == best)
        .chain(deciding)
        .collect()
}

fn scores(
    title: String,
    study: &StudyResult,
    plan: &Plan,
    measures: &[Measure],
    main: bool,
) -> Table {
    let measures = measures
        .iter()
        .unique_by(|measure| measure.label())
        .filter(|measure| {
            study
                .learners
                .iter()
                .any(|l| l.score(**measure).is_finite())
        })
        .collect_vec();
    let levels = plan
        .pred
        .iter()
        .filter(|percent| main && **percent != 25)
        .unique()
        .collect_vec();
    let row = |learner: &LearnerResult| {
        let scores = measures
            .iter()
            .map(|measure| score(**measure, learner.score(**measure)));
        let levels = levels
            .iter()
            .map(|percent| Cell::percent(learner.pred.get(&format!("pred{percent}")).copied()));
        let mark = learner.sampled_rows.map_or("", |_| " (sample)");
        [format!("{}{mark}", learner.learner).into()]
            .into_iter()
            .chain(main.then(|| rank(learner)))
            .chain(scores)
            .chain(levels)
            .collect()
    };
    let columns = ["Learner"]
        .into_iter()
        .chain(main.then_some("Rank"))
        .chain(measures.iter().map(|measure| measure.label()))
        .map(String::from);
    Table::new(
        title,
        columns.chain(levels.iter().map(|percent| format!("PRED({percent})"))),
        in_order(plan, study).into_iter().map(row),
    )
}

fn main_measures(plan: &Plan) -> Vec<Measure> {
    use Measure::{Correlation, Coverage, Mae, Mdmre, Mmre, Pred25, Sa, SignedMre};
    let measure = plan.tuning.measure;
    match plan.protocol {
        Protocol::Nested => vec![measure, Mmre, Mdmre, Pred25, Mae, Sa, Correlation, Coverage],
        Protocol::MinkuYao => vec![measure, Mmre, Mdmre, Mae, Correlation, Pred25],
        Protocol::SainiKhalid => vec![measure, Mmre, SignedMre, Pred25],
    }
}

pub(super) fn main_scores(plan: &Plan, study: &StudyResult) -> Table {
    let history = &study.history;
    let title = format!(
        "{}: {}, {}. Errors are {}; learners of one rank are tied ({})",
        study.title,
        count(history.rows_used, history.noun.name()),
        study.validation,
        in_unit(history),
        plan.test.name()
    );
    scores(title, study, plan, &main_measures(plan), true)
}

/// The main measure's interval, and the measures that the main table lacks.
pub(super) fn further_scores(plan: &Plan, study: &StudyResult) -> Table {
    use Measure::{
        Bias, Crps, IntervalScore, LogError, Mdae, Pinball, Rae, Rmse, Rrse, Sa, SignedMre,
    };
    let measure = plan.tuning.measure;
    let main = main_measures(plan);
    let others = [
        LogError,
        Bias,
        SignedMre,
        Mdae,
        Rmse,
        Rae,
        Rrse,
        Sa,
        IntervalScore,
        Pinball,
        Crps,
    ];
    let shown = [measure]
        .into_iter()
        .chain(others.into_iter().filter(|other| !main.contains(other)))
        .collect_vec();
    let title = format!(
        "{}: the {} with its 95% interval, and further measures",
        study.title,
        measure.spoken()
    );
    let mut table = scores(title, study, plan, &shown, false);
    for (row, learner) in table.rows.iter_mut().zip(in_order(plan, study)) {
        row[1] = with_interval(learner.score(measure), learner.interval, |value| {
            score(measure, value)
        });
    }
    table
}

/// A study on one screen, and what a page adds to that.
pub(super) fn one(plan: &Plan, study: &StudyResult) -> Vec<Block> {
    let measure = plan.tuning.measure;
    let mut blocks = vec![Block::Table(main_scores(plan, study))];
    if !study
        .ranked_by(measure)
        .is_sorted_by_key(|learner| learner.rank)
    {
        let text = "A learner ranks above one with a better score where its results vary too much for a test to show it worse.";
        blocks.push(Block::Text(text.into()));
    }
    blocks.extend(contrasts::table(plan, study).map(Block::Table));
    blocks.push(Block::Detail(vec![meanings(study, &main_measures(plan))]));
    blocks.push(error_chart(study, &in_order(plan, study)).into());
    blocks.extend(
        scatter(study)
            .into_iter()
            .chain(calibration(plan, study))
            .map(Block::from),
    );
    blocks.push(Block::Detail(details(plan, study)));
    blocks.extend(analyses::of(study));
    blocks
}

fn meanings(study: &StudyResult, measures: &[Measure]) -> Block {
    let is_scored = |measure: &&Measure| {
        study
            .learners
            .iter()
            .any(|learner| learner.score(**measure).is_finite())
    };
    let lines = measures
        .iter()
        .filter(is_scored)
        .map(|measure| format!("{}: {}.", measure.label(), measure.meaning()));
    Block::List("What the measures mean".into(), lines.unique().collect())
}

/// What a page has room for, beside the table of the main measures.
fn details(plan: &Plan, study: &StudyResult) -> Vec<Block> {
    let settings = study
        .learners
        .iter()
        .map(|learner| (&learner.learner, learner.setting.to_string()))
        .filter(|(_, setting)| !setting.is_empty());
    let tables = [
        further_scores(plan, study),
        if study.against_baselines.is_empty() {
            tests(plan, study)
        } else {
            Table::default()
        },
        Table::new(
            format!("{}: the setting chosen most often", study.title),
            ["Learner", "Setting"],
            settings.map(|(name, setting)| vec![name.into(), setting.replace(',', ", ").into()]),
        ),
    ];
    tables
        .into_iter()
        .filter(|table| !table.rows.is_empty())
        .map(Block::Table)
        .chain(rules(&study.rules, &study.history).filter(|_| study.analyses.is_none()))
        .collect()
}
