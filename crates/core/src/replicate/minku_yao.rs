//! Minku and Yao (2011): the study, and their tables beside ours.

use itertools::Itertools;

use super::minku_yao_claims::findings;
pub use super::minku_yao_published::SETS;
use super::minku_yao_published::{DIVERSITY, DUELS, FEATURES, NONE, TALLIES};
use super::{PaperTable, Replication, isbsg, minku_yao_claims};
use crate::comparison::{Case, Comparer, Plan, Protocol, StudyResult};
use crate::data::History;
use crate::learners::Grid;
use crate::measure::Measure;
use crate::papers::PaperTables;
use crate::{Change, Detailed};
use crate::{Context, Notice, Result, Seed};

const PAPER: &str = "L. L. Minku and X. Yao, A Principled Evaluation of Ensembles of Learning Machines for Software Effort Estimation, PROMISE 2011";

/// Reruns the study on the five PROMISE sets, named as in [`SETS`], and on ISBSG's filtered
/// projects if given. The paper's grid is [`Grid::Full`].
///
/// # Errors
/// If cancelled, or a set is too small to split.
pub fn run(
    promise: Vec<History>,
    filtered: Option<&History>,
    grid: Grid,
    seed: Seed,
    cx: &Context,
) -> Result<Replication> {
    let mut plan = Plan {
        analyses: true,
        rerun_selected: true,
        seed,
        ..Plan::of(Protocol::MinkuYao)
    };
    plan.tuning.grid = grid;
    let public = promise.len();
    let subsets = filtered.map(isbsg::subsets).unwrap_or_default();
    let named = subsets.iter().map(|subset| History {
        name: isbsg::paper_name(&subset.name),
        ..subset.clone()
    });
    let cases = promise
        .into_iter()
        .chain(named)
        .map(|history| Case::new(history, &plan, &cx.part(0.0)))
        .collect::<Result<Vec<_>>>()?;
    let comparison = Comparer::new(plan.clone(), cases)?.run(cx)?;

    let (reruns, studies): (Vec<&StudyResult>, Vec<_>) = comparison
        .studies
        .iter()
        .partition(|study| study.after_selection);
    let [ours, theirs] = [&studies[..public], &studies[public..]]
        .map(|part| (!part.is_empty()).then(|| PaperTables::new(&findings(part), plan.test)));
    let mut tables = vec![table_1(&studies[..public]), outlier_table(&studies)];
    let mut claims =
        minku_yao_claims::all(&tables[0], &studies, public, &reruns, &comparison.selection);
    claims.extend(isbsg::claims(filtered, &subsets));
    if filtered.is_some() {
        tables.extend(isbsg::tables(&subsets));
    }
    tables.extend(tallies([ours.as_ref(), theirs.as_ref()]));
    tables.extend([
        table_7(&studies, &plan),
        table_8(&studies),
        table_9(&studies),
        error_table(&studies),
    ]);

    let mut notices = comparison.studies[0]
        .notices
        .iter()
        .filter(|notice| notice.code == "optimistic")
        .cloned()
        .collect_vec();
    notices.push(Notice::note("other_splits", "The paper gives neither its splits nor its chosen settings, so figures that depend on them can agree only in kind."));
    notices.extend((grid != Grid::Full).then(|| {
        Notice::warning(
            "reduced_grid",
            "This run did not use the paper's full grid of settings.",
        )
    }));
    notices.extend(filtered.map_or(
        vec![
                Notice::note(
                    "no_isbsg",
                    "The eight ISBSG sets are sold under licence. Give your own export.",
                )
                .remedied_by([Change::choose("isbsg")]),
            ],
        |history| history.notices.clone(),
    ));
    Ok(Replication::new(
        PAPER,
        claims,
        tables,
        notices,
        vec![comparison],
    ))
}

fn published<'a, const N: usize>(table: &'a [(&str, [f64; N])], name: &str) -> &'a [f64] {
    table
        .iter()
        .find(|row| row.0.eq_ignore_ascii_case(name))
        .map_or(&[], |row| &row.1)
}

fn table_1(studies: &[&StudyResult]) -> PaperTable {
    let columns = [
        ("Projects", 0),
        ("Features", 0),
        ("Min effort", 1),
        ("Max effort", 0),
        ("Mean", 2),
        ("Deviation", 2),
    ];
    let mut table = PaperTable::new(
        "Table 1: PROMISE data sets, before cleaning",
        "Set",
        &columns,
    );
    for (study, effort) in studies
        .iter()
        .filter_map(|study| Some((study, study.preparation.as_ref()?.effort)))
    {
        let ours = [
            effort.count as f64,
            study.history.predictors.len() as f64,
            effort.min,
            effort.max,
            effort.mean,
            effort.deviation,
        ];
        table.push(
            &study.history.name,
            published(&SETS, &study.history.name),
            &ours,
        );
    }
    table
}

fn outlier_table(studies: &[&StudyResult]) -> PaperTable {
    let columns = [
        ("Incomplete", 0),
        ("Clusters", 0),
        ("Silhouette", 4),
        ("Outliers", 0),
        ("Projects left", 0),
    ];
    let mut table = PaperTable::new("Section 2: cleaning", "Set", &columns);
    for (study, done) in studies
        .iter()
        .filter_map(|study| Some((study, study.preparation.as_ref()?)))
    {
        let theirs: &[f64] = match study.history.name.as_str() {
            "desharnais" => &[4.0, 2.0],
            "sdr" => &[0.0, 2.0, NONE, 1.0],
            "cocomo81" | "nasa93" | "nasa" => &[0.0, 2.0],
            _ => &[],
        };
        let ours = [
            (done.dropped + done.imputed) as f64,
            done.clusters as f64,
            done.silhouette,
            done.outliers.len() as f64,
            study.history.rows_used as f64,
        ];
        table.push(&study.history.name, theirs, &ours);
    }
    table
}

fn tallies(parts: [Option<&PaperTables>; 2]) -> Vec<PaperTable> {
    let titles = [
        "Table 5: sets in which a learner survived",
        "Table 6(a): sets in which it was first or second by MMRE",
        "Table 6(b): the same by PRED(25)",
    ];
    let table = |(at, title): (usize, &str)| {
        let mut table = PaperTable::new(
            title,
            "Learner",
            &[("PROMISE", 0), ("ISBSG", 0), ("All", 0)],
        );
        for (learner, theirs) in TALLIES {
            let times = |tables: &PaperTables| {
                let tally = [
                    &tables.survived,
                    &tables.top_two_by_mmre,
                    &tables.top_two_by_pred25,
                ][at];
                tally
                    .iter()
                    .find(|entry| entry.0 == learner)
                    .map_or(0.0, |entry| entry.1 as f64)
            };
            let [a, b] = parts.map(|part| part.map_or(NONE, times));
            let (c, d) = (theirs[2 * at], theirs[2 * at + 1]);
            table.push(learner, &[c, d, c + d], &[a, b, a + b]);
        }
        table
    };
    titles.into_iter().enumerate().map(table).collect()
}

fn table_7(studies: &[&StudyResult], plan: &Plan) -> PaperTable {
    let mut table = PaperTable::new(
        "Table 7: p-values of rt against bag-mlp",
        "Set",
        &[("MMRE", 4), ("PRED(25)", 4)],
    );
    for (name, duels) in PaperTables::duels(&findings(studies), "rt", "bag-mlp", plan.test) {
        table.push(
            &name,
            published(&DUELS, &name),
            &duels.map(|duel| duel.p_value.unwrap_or(NONE)),
        );
    }
    table
}

fn table_8(studies: &[&StudyResult]) -> PaperTable {
    let columns = [
        ("CFS rank", 0),
        ("Selected", 0),
        ("Tree level", 0),
        ("% of trees", 2),
    ];
    let mut table = PaperTable::new("Table 8: features of cocomo81", "Feature", &columns);
    let analyses = studies
        .iter()
        .filter(|study| study.history.name == "cocomo81")
        .filter_map(|study| study.analyses.as_ref());
    for (rank, feature) in analyses.flat_map(|analyses| analyses.features.iter().enumerate()) {
        let theirs = FEATURES
            .iter()
            .position(|row| row.0 == feature.feature)
            .map(|at| {
                [
                    at as f64 + 1.0,
                    f64::from(at < 12),
                    FEATURES[at].1[0],
                    FEATURES[at].1[1],
                ]
            });
        let (level, share) = feature.tree_level.map_or((NONE, NONE), |level| {
            (level as f64, 100.0 * feature.tree_shares[level])
        });
        table.push(
            &feature.feature,
            &theirs.unwrap_or([NONE; 4]),
            &[rank as f64 + 1.0, f64::from(feature.selected), level, share],
        );
    }
    table
}

fn table_9(studies: &[&StudyResult]) -> PaperTable {
    let columns = [("With test MMRE", 2), ("With training MMRE", 2)];
    let mut table = PaperTable::new(
        "Table 9: correlation of bag-mlp's covariance",
        "Set",
        &columns,
    );
    for (study, diversity) in studies
        .iter()
        .filter_map(|study| Some((study, minku_yao_claims::bagging(study)?)))
    {
        let ours = [
            diversity.covariance.with_test_mmre,
            diversity.covariance.with_training_mmre,
        ]
        .map(|r| r.unwrap_or(NONE));
        table.push(
            &study.history.name,
            published(&DIVERSITY, &study.history.name),
            &ours,
        );
    }
    table
}

fn error_table(studies: &[&StudyResult]) -> PaperTable {
    let measures = [
        Measure::Mmre,
        Measure::Mdmre,
        Measure::Pred25,
        Measure::Correlation,
    ];
    let mut table = PaperTable::new(
        "Section 4: the best learner's scores, which the paper omits",
        "Set and learner",
        &measures.map(|m| (m.label(), 2)),
    );
    for (study, best) in studies
        .iter()
        .map(|study| (study, study.ranked_by(Measure::Mmre)[0]))
    {
        table.push(
            &format!("{}: {}", study.history.name, best.learner),
            &[],
            &measures.map(|measure| best.score(measure)),
        );
    }
    table
}
