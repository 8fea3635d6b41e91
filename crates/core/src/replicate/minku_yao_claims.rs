//! Minku and Yao's claims, each with the criterion that a rerun is judged by.

use itertools::Itertools;

use super::minku_yao_published::FEATURES;
use super::{Claim, PaperTable};
use crate::comparison::StudyResult;
use crate::measure::Measure;
use crate::papers::analysis::{Diversity, FeatureRank, Risk};
use crate::papers::{PaperTables, SelectionEffect};
use crate::recipe::outliers::WORTH_A_CLUSTER;
use crate::stats::paired::Test;
use crate::stats::summary::{correlation, mean_of, share, span};
use crate::study::Findings;

const SINGLED_OUT: [&str; 2] = ["rt", "bag-mlp"];
const SINGLE_LEARNERS: [&str; 3] = ["rt", "mlp", "rbf"];

/// Whether a claim holds, and our figures.
type Found = (bool, String);

pub(super) fn bagging(study: &StudyResult) -> Option<&Diversity> {
    study
        .analyses
        .as_ref()?
        .diversity
        .iter()
        .find(|diversity| diversity.learner == "bag-mlp")
}

fn listed(tally: &[(String, usize)]) -> String {
    tally
        .iter()
        .map(|(learner, times)| format!("{learner} {times}"))
        .join(", ")
}

/// Whether at most one other learner is placed more often than each of the two.
fn singled_out(tally: &[(String, usize)]) -> Found {
    let second = tally.get(1).map_or(0, |entry| entry.1);
    (
        SINGLED_OUT.iter().all(|name| {
            tally
                .iter()
                .any(|entry| entry.0 == *name && entry.1 >= second)
        }),
        listed(tally),
    )
}

/// The claims on the PROMISE sets, which are the first `public` studies, and on all sets where
/// ISBSG's follow.
pub(super) fn all(
    table_1: &PaperTable,
    studies: &[&StudyResult],
    public: usize,
    reruns: &[&StudyResult],
    changes: &[SelectionEffect],
) -> Vec<Claim> {
    let (promise, isbsg) = studies.split_at(public);
    let mut claims = data(table_1, promise);
    claims.extend(comparison(studies, promise, isbsg));
    claims.extend(features(studies, reruns, changes));
    claims.extend(diversity_and_risk(studies));
    claims
}

pub(super) fn findings<'a>(studies: &[&'a StudyResult]) -> Vec<&'a Findings> {
    studies.iter().map(|study| &study.findings).collect()
}

/// Where the number of clusters rests on our margin, and not on the paper's method.
fn without_margin(promise: &[&StudyResult]) -> String {
    let other = |study: &&StudyResult| {
        let done = study
            .preparation
            .as_ref()
            .filter(|done| done.best_clusters != done.clusters)?;
        Some(format!("{} on {}", done.best_clusters, study.history.name))
    };
    match promise.iter().filter_map(other).join(", ") {
        others if others.is_empty() => others,
        others => format!("; without our margin of {WORTH_A_CLUSTER}, k = {others}"),
    }
}

fn data(table_1: &PaperTable, promise: &[&StudyResult]) -> Vec<Claim> {
    let prepared = promise
        .iter()
        .filter_map(|study| study.preparation.as_ref())
        .collect_vec();
    let (low, high) = span(&prepared.iter().map(|done| done.silhouette).collect_vec());
    let outliers = prepared
        .iter()
        .map(|done| done.outliers.len())
        .collect_vec();
    vec![
        Claim::new(
            "table_1",
            "Table 1 describes the five PROMISE sets, to one part in 10,000.",
            "Table 1",
            Some(table_1.reproduced()),
        ),
        Claim::new(
            "silhouettes",
            "Two clusters always fit best, with silhouettes in this range (to 0.0002). By our own rule, more clusters fit better only if they add 0.01.",
            "k = 2; 0.8367 to 0.9778",
            Some((
                prepared.iter().all(|done| done.clusters == 2)
                    && (low - 0.8367).abs() < 2e-4
                    && (high - 0.9778).abs() < 2e-4,
                format!(
                    "k = {}; {low:.4} to {high:.4}{}",
                    prepared.iter().map(|done| done.clusters).dedup().join(", "),
                    without_margin(promise)
                ),
            )),
        ),
        Claim::new(
            "outliers",
            "A set has from none to three outliers.",
            "0 to 3",
            Some((
                outliers.iter().minmax().into_option() == Some((&0, &3)),
                outliers.iter().join(", "),
            )),
        ),
    ]
}

fn comparison(
    studies: &[&StudyResult],
    promise: &[&StudyResult],
    isbsg: &[&StudyResult],
) -> Vec<Claim> {
    let tables = PaperTables::new(&findings(studies), Test::T);
    let (low, high) = span(
        &studies
            .iter()
            .map(|study| study.ranked_by(Measure::Mmre)[0].score(Measure::Mmre))
            .collect_vec(),
    );
    let singles = tables
        .top_two_by_mmre
        .iter()
        .filter(|entry| SINGLE_LEARNERS.contains(&entry.0.as_str()))
        .map(|entry| entry.1)
        .sum::<usize>();
    let wins = |test, measure: usize| {
        let duels = PaperTables::duels(&findings(studies), SINGLED_OUT[0], SINGLED_OUT[1], test);
        [Some(true), Some(false), None].map(|winner| {
            duels
                .iter()
                .filter(|duel| duel.1[measure].first_wins() == winner)
                .count()
        })
    };
    let similar = |test| {
        let [trees, bagging, equal] = wins(test, 0);
        (
            equal > trees + bagging,
            format!("{equal} equal, rt wins {trees}, bag-mlp {bagging}"),
        )
    };
    let [trees, bagging, equal] = wins(Test::T, 1);
    let ideal = studies
        .iter()
        .filter_map(|study| self::bagging(study))
        .filter(|d| d.ideal.iter().all(|duel| duel.first_wins() == Some(false)))
        .count();
    let first = tables.first_differs.unwrap_or(0.0);
    let second = tables.second_differs.unwrap_or(0.0);
    let top_two = |part: &[&StudyResult]| {
        (!part.is_empty())
            .then(|| singled_out(&PaperTables::new(&findings(part), Test::T).top_two_by_mmre))
    };
    vec![
        Claim::new(
            "best_mmre",
            "The best learner's MMRE on each set lies in this range.",
            "0.37 to 2.00",
            Some((
                low >= 0.365 && high < 2.005,
                format!("{low:.2} to {high:.2}"),
            )),
        ),
        Claim::new(
            "no_universal_best",
            "No learner survives Algorithm 1 on every set.",
            "PROMISE: rt 2, bag-mlp 1, ncl 1, rand-mlp 1",
            Some((
                tables.survived.iter().all(|entry| entry.1 < studies.len()),
                listed(&tables.survived),
            )),
        ),
        Claim::new(
            "ensembles_not_better",
            "Ensembles are not generally better: single learners, 3 of the 8, take at least 3 in 8 of the first two places by MMRE.",
            "11 of 26 places",
            Some((
                8 * singles >= 3 * 2 * studies.len(),
                format!("{singles} of {} places", 2 * studies.len()),
            )),
        ),
        Claim::new(
            "singled_out",
            "On the PROMISE sets, rt and bag-mlp are most often first or second by MMRE.",
            "rt 4, bag-mlp 3, bag-rt 2, mlp 1",
            top_two(promise),
        ),
        Claim::new(
            "singled_out_isbsg",
            "The same holds on the ISBSG sets.",
            "rt 5, bag-mlp 5, bag-rbf 3",
            top_two(isbsg),
        ),
        Claim::new(
            "mostly_similar",
            "The first and second learners differ significantly from those below in fewer than half of the pairs.",
            "35.16% and 16.67%",
            Some((
                first < 0.5 && second < 0.5,
                format!("{:.2}% and {:.2}%", 100.0 * first, 100.0 * second),
            )),
        ),
        Claim::new(
            "rt_like_bagging",
            "rt and bag-mlp have statistically equal MMRE on most sets (t-test).",
            "PROMISE: 3 equal, rt wins 2, bag-mlp 0",
            Some(similar(Test::T)),
        ),
        Claim::new(
            "wilcoxon_agrees",
            "Wilcoxon's test leads to the same conclusion.",
            "no figures",
            Some((
                similar(Test::Wilcoxon).0 == similar(Test::T).0,
                similar(Test::Wilcoxon).1,
            )),
        ),
        Claim::new(
            "no_pred_winner",
            "Neither of the two wins by PRED(25) on most sets.",
            "PROMISE: 2 equal, rt wins 1, bag-mlp 2",
            Some((
                2 * trees.max(bagging) <= studies.len(),
                format!("{equal} equal, rt wins {trees}, bag-mlp {bagging}"),
            )),
        ),
        Claim::new(
            "ideal_ensemble",
            "Taking bag-mlp's best member would significantly improve MMRE and PRED(25) on at least two sets.",
            "several sets",
            Some((ideal >= 2, format!("{ideal} of {} sets", studies.len()))),
        ),
    ]
}

fn features(
    studies: &[&StudyResult],
    reruns: &[&StudyResult],
    changes: &[SelectionEffect],
) -> Vec<Claim> {
    let ranks = studies
        .iter()
        .filter_map(|study| {
            Some((
                study.history.name.as_str(),
                &study.analyses.as_ref()?.features,
            ))
        })
        .collect_vec();
    let cocomo = ranks
        .iter()
        .find(|(name, _)| *name == "cocomo81")
        .map(|(_, features)| features.as_slice());
    let in_order = |features: &[FeatureRank]| {
        let same = features
            .iter()
            .zip(FEATURES)
            .filter(|(ours, theirs)| ours.feature == theirs.0)
            .count();
        let selected = features
            .iter()
            .take_while(|feature| feature.selected)
            .count();
        let exact =
            same == 17 && selected == 12 && features[12..].iter().all(|feature| !feature.selected);
        (
            exact,
            format!("{same} of 17 in place; the first {selected} selected"),
        )
    };
    let at_root = |features: &[FeatureRank]| {
        (
            features[0].tree_shares[0] > 0.95,
            format!("{:.0}% of trees", 100.0 * features[0].tree_shares[0]),
        )
    };
    let top_is_root = ranks
        .iter()
        .filter(|(_, features)| {
            features
                .iter()
                .take(features.len().div_ceil(4))
                .any(|f| f.tree_level == Some(0))
        })
        .count();
    let unused = ranks
        .iter()
        .filter(|(_, features)| {
            features
                .iter()
                .any(|f| f.selected && f.tree_level.is_none())
        })
        .count();
    let moved = |better: bool| {
        share(
            changes
                .iter()
                .map(|change| change.error.first_wins() == Some(!better)),
        )
    };
    let sets = |count: usize| {
        (
            2 * count > ranks.len(),
            format!("{count} of {} sets", ranks.len()),
        )
    };
    vec![
        Claim::new(
            "cfs_order",
            "CFS ranks cocomo81's features in Table 8's order, and selects the first 12.",
            "Table 8",
            cocomo.map(in_order),
        ),
        Claim::new(
            "size_at_root",
            "Over 95% of cocomo81's trees test its top-ranked feature, LOC, at the root.",
            "100% of trees",
            cocomo.filter(|f| !f.is_empty()).map(at_root),
        ),
        Claim::new(
            "trees_follow_cfs",
            "On most sets, most trees have at their root one feature from CFS's top quarter.",
            "no figures",
            Some(sets(top_is_root)),
        ),
        Claim::new(
            "trees_use_fewer",
            "On most sets, the trees' top three levels leave out some features that CFS selects.",
            "no figures",
            Some(sets(unused)),
        ),
        Claim::new(
            "selection_helps",
            "Feature selection significantly improves MMRE more often than it worsens it.",
            "25% better, 6% worse",
            Some((
                moved(true) > moved(false),
                format!(
                    "{:.0}% better, {:.0}% worse",
                    100.0 * moved(true),
                    100.0 * moved(false)
                ),
            )),
        ),
        Claim::new(
            "selection_keeps_order",
            "After selection, rt and bag-mlp are still most often first or second by MMRE.",
            "no figures",
            Some(singled_out(
                &PaperTables::new(&findings(reruns), Test::T).top_two_by_mmre,
            )),
        ),
    ]
}

fn diversity_and_risk(studies: &[&StudyResult]) -> Vec<Claim> {
    let ensembles = studies
        .iter()
        .filter_map(|study| bagging(study))
        .collect_vec();
    let pairs = ensembles.iter().filter_map(|d| {
        d.covariance
            .with_test_mmre
            .zip(d.covariance.with_training_mmre)
    });
    let (test, training): (Vec<f64>, Vec<f64>) = pairs.unzip();
    let (low, high) = span(&test);
    let alike = correlation(&test, &training);
    let strength = |of: fn(&Diversity) -> Option<f64>| {
        mean_of(ensembles.iter().filter_map(|d| of(d)).map(f64::abs))
    };
    let by_covariance = strength(|d| d.covariance.with_test_mmre);
    let by_correlation = strength(|d| d.correlation.with_test_mmre);
    let by_chi_square = strength(|d| d.chi_square.with_test_mmre);

    let risks = studies
        .iter()
        .filter_map(|study| study.analyses.as_ref())
        .flat_map(|analyses| &analyses.risk);
    let risks = risks
        .filter(|risk| SINGLED_OUT.contains(&risk.learner.as_str()))
        .collect_vec();
    let mostly = |holds: fn(&Risk) -> bool| {
        let cases = risks.iter().filter(|risk| holds(risk)).count();
        (!risks.is_empty()).then(|| {
            (
                2 * cases > risks.len(),
                format!("{cases} of {} cases", risks.len()),
            )
        })
    };
    vec![
        Claim::new(
            "covariance_strongest",
            "Of the three diversity measures, covariance correlates most with bag-mlp's MMRE (mean absolute correlation).",
            "covariance 0.35",
            Some((
                by_covariance >= by_correlation.max(by_chi_square),
                format!(
                    "covariance {by_covariance:.2}, correlation {by_correlation:.2}, chi-square {by_chi_square:.2}"
                ),
            )),
        ),
        Claim::new(
            "diversity_varies",
            "That correlation changes sign between sets.",
            "-0.99 to 0.70",
            Some((low < 0.0 && high > 0.0, format!("{low:.2} to {high:.2}"))),
        ),
        Claim::new(
            "training_follows_test",
            "It moves alike for training and test MMRE (r > 0.5 across sets).",
            "r = 0.99 over Table 9",
            Some((alike > 0.5, format!("r = {alike:.2}"))),
        ),
        Claim::new(
            "outlier_mmre",
            "rt and bag-mlp usually have a lower MMRE on outliers than on other projects.",
            "usually",
            mostly(|risk| risk.outlier_mmre <= risk.usual_mmre),
        ),
        Claim::new(
            "outlier_pred",
            "They usually have a lower PRED(25) on outliers.",
            "usually",
            mostly(|risk| risk.outlier_pred25 <= risk.usual_pred25),
        ),
    ]
}
