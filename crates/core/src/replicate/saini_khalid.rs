//! Saini and Khalid: six learners at Weka's defaults on two sets.
//!
//! The paper describes both a 70/30 holdout and 10-fold validation, so both are run, each repeated
//! to steady them.

use itertools::Itertools;

use super::{Claim, PaperTable, Replication, Verdict};
use crate::comparison::{Case, Comparer, Plan, Protocol, StudyResult};
use crate::data::History;
use crate::measure::Measure;
use crate::split::Resampling;
use crate::stats::summary::span;
use crate::study::LearnerResult;
use crate::{Context, Notice, Result, Seed};

const PAPER: &str = "N. Saini and B. Khalid, Empirical Evaluation of Machine Learning Techniques for Software Effort Estimation";
const TREE: &str = "rt:prune=1";
const BAGGING: &str = "bag-rt:prune=1";

/// The sets of Tables 1 and 2.
pub const SETS: [&str; 2] = ["miyazaki94", "heiat"];

/// For each learner and table: MMRE, mean signed relative error, and PRED at 25, 50 and 75.
const PUBLISHED: [(&str, [[f64; 5]; 2]); 6] = [
    (
        BAGGING,
        [
            [0.669, 0.5618, 0.333, 0.663, 0.666],
            [0.141_259, 0.0231, 0.8, 1., 1.],
        ],
    ),
    (
        TREE,
        [
            [0.0496, -0.0336, 0.9967, 1., 1.],
            [0.1074, -0.018_45, 0.909, 1., 1.],
        ],
    ),
    (
        "linear",
        [[0.2352, 0.149, 0.722, 0.888, 0.888], [f64::NAN; 5]],
    ),
    (
        "mlp",
        [
            [0.151, 0.0829, 0.8765, 0.909, 1.],
            [0.110_865, 0.006_078, 0.919, 1., 1.],
        ],
    ),
    (
        "rbf",
        [
            [0.255, 0.060_34, 0.4, 0.765, 1.],
            [0.140_978, 0.023_23, 0.909, 1., 1.],
        ],
    ),
    (
        "decision-table",
        [
            [0.0539, -0.035, 0.989, 1., 1.],
            [0.126, -0.059_59, 0.8181, 1., 1.],
        ],
    ),
];

/// Reruns the study on the two sets, in the order of [`SETS`].
///
/// # Errors
/// If cancelled, or a set is too small to split.
pub fn run(sets: &[History; 2], seed: Seed, cx: &Context) -> Result<Replication> {
    let ways = [
        Resampling::Percent {
            percent: 30,
            repeats: 200,
        },
        Resampling::KFold {
            folds: 10,
            repeats: 10,
        },
    ];
    let comparisons = cx.map(&ways, |way, cx| {
        let plan = Plan {
            validation: Some(way.clone()),
            seed,
            ..Plan::of(Protocol::SainiKhalid)
        };
        let cases = sets
            .iter()
            .map(|history| Case::new(history.clone(), &plan, &cx.part(0.0)))
            .collect::<Result<_>>()?;
        Comparer::new(plan, cases)?.run(cx)
    })?;
    let on = |set: usize| {
        comparisons
            .iter()
            .map(|comparison| &comparison.studies[set])
            .collect_vec()
    };
    let miyazaki = on(0);
    let heiat = on(1);
    let tables = (0..2)
        .flat_map(|set| on(set).into_iter().map(move |study| table(set, study)))
        .collect_vec();

    let in_place = |studies: &[&StudyResult], measure: Measure, last: bool, learner: &str| {
        let found = studies
            .iter()
            .map(|study| study.ranked_by(measure))
            .map(|ranked| &ranked[if last { ranked.len() - 1 } else { 0 }].learner)
            .collect_vec();
        Some((
            found.iter().any(|found| *found == learner),
            format!("70/30: {}; 10-fold: {}", found[0], found[1]),
        ))
    };
    // Holds if some single 70/30 split is as good as the paper's figure, as theirs may have been a
    // lucky one.
    let reachable = |studies: &[&StudyResult], published: f64| {
        let tree = studies[0].learner(TREE)?;
        let luckiest = span(&tree.by_split(Measure::Mmre)).0;
        Some((
            luckiest <= published,
            format!(
                "mean {:.3}; luckiest of 200 splits {luckiest:.3}",
                tree.score(Measure::Mmre)
            ),
        ))
    };
    let near = |tables: &[PaperTable]| {
        let (close, all) = tables
            .iter()
            .map(|table| table.agreement(|_, _| 0.1))
            .max()?;
        Some((4 * close >= 3 * all, format!("{close} of {all} figures")))
    };
    let claims = vec![
        Claim::new(
            "table_1",
            "Three quarters of Table 1 (miyazaki94) is met to within 0.1, by either validation.",
            "Table 1",
            near(&tables[..2]),
        ),
        Claim::new(
            "tree_mmre_miyazaki",
            "The tree can reach its MMRE on miyazaki94 on some 70/30 split.",
            "0.0496",
            reachable(&miyazaki, 0.0496),
        ),
        Claim::new(
            "tree_best_miyazaki",
            "The tree has the lowest MMRE on miyazaki94.",
            TREE,
            in_place(&miyazaki, Measure::Mmre, false, TREE),
        ),
        Claim::new(
            "bagging_worst_miyazaki",
            "Bagging has the highest MMRE on miyazaki94.",
            BAGGING,
            in_place(&miyazaki, Measure::Mmre, true, BAGGING),
        ),
        Claim::new(
            "table_2",
            "Three quarters of Table 2 (heiat) is met to within 0.1, by either validation.",
            "Table 2",
            near(&tables[2..]),
        ),
        Claim::new(
            "tree_mmre_heiat",
            "The tree can reach its MMRE on heiat on some 70/30 split.",
            "0.1074",
            reachable(&heiat, 0.1074),
        ),
        Claim::new(
            "tree_best_heiat",
            "The tree has the lowest MMRE on heiat.",
            TREE,
            in_place(&heiat, Measure::Mmre, false, TREE),
        ),
        Claim::new(
            "mlp_best_pred_heiat",
            "The perceptron has the highest PRED(25) on heiat.",
            "mlp",
            in_place(&heiat, Measure::Pred25, false, "mlp"),
        ),
    ];
    let notices = Vec::from_iter(table_1_notice(&claims[0], &miyazaki));
    Ok(Replication::new(
        PAPER,
        claims,
        tables,
        notices,
        comparisons,
    ))
}

/// How far this run came from Table 1, if it fell short.
fn table_1_notice(claim: &Claim, miyazaki: &[&StudyResult]) -> Option<Notice> {
    let [_, _, published, ..] = PUBLISHED.iter().find(|row| row.0 == TREE)?.1[0];
    let trees = miyazaki.iter().filter_map(|study| study.learner(TREE));
    let best = span(&trees.map(|tree| tree.score(Measure::Pred25)).collect_vec()).1;
    let projects = miyazaki[0].history.rows_used;
    let one_miss = 1.0 - 1.0 / projects as f64;
    let mut text = format!(
        "This run did not reach Table 1: it met {}, and the tree's best PRED(25) was {best:.3}, against the paper's {published}.",
        claim.measured
    );
    if one_miss < published {
        text += &format!(
            " No single test on {projects} projects gives that figure, because one miss already gives {one_miss:.3}."
        );
    }
    (claim.verdict == Verdict::Differs).then(|| Notice::note("table_1_unreachable", text))
}

fn table(set: usize, study: &StudyResult) -> PaperTable {
    let columns =
        ["MMRE", "Signed MRE", "PRED(25)", "PRED(50)", "PRED(75)"].map(|heading| (heading, 3));
    let mut table = PaperTable::new(
        format!(
            "Table {}: {}, {}",
            set + 1,
            study.history.name,
            study.validation
        ),
        "Learner",
        &columns,
    );
    let figures = |ours: &LearnerResult| {
        let measures =
            [Measure::Mmre, Measure::SignedMre, Measure::Pred25].map(|measure| ours.score(measure));
        measures
            .into_iter()
            .chain(ours.pred.values().copied())
            .collect_vec()
    };
    for (learner, published) in PUBLISHED {
        table.push(
            learner,
            &published[set],
            &study.learner(learner).map(figures).unwrap_or_default(),
        );
    }
    table
}
