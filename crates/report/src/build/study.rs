//! A comparison of learners.

use effortcast_core::comparison::{Across, Comparison, Plan, Protocol, StudyResult};
use effortcast_core::measure::Measure;
use effortcast_core::notice::{Notice, count, first_few};
use effortcast_core::stats::summary::{order, quantile, sorted, span};
use effortcast_core::study::{LearnerResult, Pair};
use itertools::Itertools;

use super::analyses;
use super::wording::in_unit;
use super::wording::provenance;
use super::wording::rules;
use super::wording::score;
use crate::chart::{Chart, Scale, Tone};
use crate::{Block, Cell, Document, Table};

/// What `compare` reports.
pub fn comparison(result: &Comparison) -> Document {
    let (plan, several) = (&result.plan, result.studies.len() > 1);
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
    }
}

fn verdict(plan: &Plan, study: &StudyResult) -> String {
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

fn rank(learner: &LearnerResult) -> Cell {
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

/// The tests behind the ranks: the best against each other learner, and any other test that set a
/// rank.
fn tests(study: &StudyResult, best: &str) -> Vec<Vec<Cell>> {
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
    let row = |pair: &Pair| {
        let names = [(&pair.better).into(), (&pair.worse).into()];
        [
            names.to_vec(),
            vec![
                Cell::p_value(pair.p_value),
                Cell::p_value(pair.p_holm),
                Cell::fixed(pair.a12, 2),
            ],
        ]
        .concat()
    };
    study
        .pairs
        .iter()
        .filter(|pair| pair.better == best)
        .chain(deciding)
        .map(row)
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
        [(&learner.learner).into()]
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

fn one(plan: &Plan, study: &StudyResult) -> Vec<Block> {
    use Measure::{
        Bias, Correlation, Coverage, IntervalScore, LogError, Mae, Mdae, Mdmre, Mmre, Pred25, Rae,
        Rmse, Rrse, Sa, SignedMre,
    };
    let (history, measure) = (&study.history, plan.tuning.measure);
    let main: &[Measure] = match plan.protocol {
        Protocol::Nested => &[measure, Mmre, Mdmre, Pred25, Mae, Sa, Correlation, Coverage],
        Protocol::MinkuYao => &[measure, Mmre, Mdmre, Mae, Correlation, Pred25],
        Protocol::SainiKhalid => &[measure, Mmre, SignedMre, Pred25],
    };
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
    ]
    .into_iter()
    .filter(|other| !main.contains(other))
    .collect_vec();
    let title = format!(
        "{}: {}, {}. Errors are {}; learners of one rank are tied ({})",
        study.title.clone(),
        count(history.rows_used, "project"),
        study.validation,
        in_unit(history),
        plan.test.name()
    );

    let best = &study.ranked_by(measure)[0].learner;
    let settings = study
        .learners
        .iter()
        .map(|learner| (&learner.learner, learner.setting.to_string()))
        .filter(|(_, setting)| !setting.is_empty());
    let tables = [
        scores(
            format!("{}: further measures", study.title),
            study,
            plan,
            &others,
            false,
        ),
        Table::new(
            format!(
                "{}: the tests behind the ranks, by {} ({})",
                study.title,
                measure.spoken(),
                plan.test.name()
            ),
            ["Better", "Worse", "p", "p, Holm", "A12"],
            tests(study, best),
        ),
        Table::new(
            format!("{}: the setting chosen most often", study.title),
            ["Learner", "Setting"],
            settings.map(|(name, setting)| vec![name.into(), setting.replace(',', ", ").into()]),
        ),
    ];
    let details = tables
        .into_iter()
        .filter(|table| !table.rows.is_empty())
        .map(Block::Table)
        .chain(rules(&study.rules, history).filter(|_| study.analyses.is_none()));
    let mut blocks = vec![Block::Table(scores(title, study, plan, main, true))];
    if !study
        .ranked_by(measure)
        .is_sorted_by_key(|learner| learner.rank)
    {
        let text = "A learner ranks above one with a better score where its results vary too much for a test to show it worse.";
        blocks.push(Block::Text(text.into()));
    }
    blocks.push(error_chart(plan, study).into());
    blocks.extend(scatter(study).map(Block::from));
    blocks.push(Block::Detail(details.collect()));
    blocks.extend(analyses::of(study));
    blocks
}

fn error_chart(plan: &Plan, study: &StudyResult) -> Chart {
    let ranked = in_order(plan, study);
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

fn scatter(study: &StudyResult) -> Option<Chart> {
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

fn overall(result: &Comparison, across: &Across) -> Vec<Block> {
    let (measure, friedman) = (result.plan.tuning.measure, &across.friedman);
    let studies = result
        .studies
        .iter()
        .filter(|study| !study.after_selection)
        .collect_vec();
    let (sorted, gap) = (order(&friedman.mean_ranks), friedman.critical_difference);
    let tied = match &across.tied_for_best[1..] {
        [] => format!(
            "and it differs significantly from {}",
            first_few(sorted[1..].iter().map(|&at| &across.learners[at]))
        ),
        others => format!("but is tied with {}", first_few(others)),
    };
    let lead = format!(
        "Over {} histories {} has the best mean rank by {}, {tied}.",
        studies.len(),
        across.tied_for_best[0],
        measure.spoken()
    );
    let (statistic, p) = (
        friedman.significance.statistic,
        Cell::p_value(friedman.significance.p_value).text,
    );
    let left_out = result
        .notices
        .iter()
        .map(|notice| format!(" {}", notice.message))
        .join("");
    let test = format!(
        "Friedman's test gives a chi-square of {statistic:.1} (p: {p}). By Nemenyi's test, mean ranks differ if they are over {gap:.2} apart.{left_out}"
    );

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
    let table = Table {
        has_total: true,
        ..Table::new(
            format!("{} on each history", measure.label()),
            ["History"].into_iter().chain(names()),
            studies.iter().map(row).chain([ranks]),
        )
    };

    let rows = || {
        (0..)
            .map(f64::from)
            .zip(sorted.iter().map(|&at| friedman.mean_ranks[at]))
    };
    let chart = Chart::new(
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
    );
    [
        Block::Lead(lead),
        Block::Text(test),
        Block::Table(table),
        chart.into(),
    ]
    .into_iter()
    .chain(across.tables.iter().flat_map(analyses::paper_tables))
    .collect()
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
        study.pairs.iter().map(|p| {
            vec![
                study.title.clone().into(),
                (&p.better).into(),
                (&p.worse).into(),
                Cell::p_value(p.p_value),
                Cell::p_value(p.p_holm),
                Cell::fixed(p.a12, 2),
            ]
        })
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
