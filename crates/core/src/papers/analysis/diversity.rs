//! How much an ensemble's members disagree, whether that goes with its error, and the best that
//! they could do.

use itertools::Itertools;
use serde::Serialize;

use super::run::Run;
use crate::data::Dataset;
use crate::fitting::{Train, fit_with};
use crate::measure::{Measure, Scored, Yardstick};
use crate::stats::summary::{correlation, covariance, defined, mean, mean_of, or};
use crate::study::{Duel, Study};
use crate::{Context, Result};

/// One way to measure diversity, averaged over pairs of members and then over splits.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Spread {
    /// Its mean.
    pub mean: Option<f64>,
    /// Its correlation with test MMRE across the splits.
    pub with_test_mmre: Option<f64>,
    /// Its correlation with training MMRE across the splits.
    pub with_training_mmre: Option<f64>,
}

/// One ensemble, from its members' test predictions `a` and `b`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Diversity {
    /// The ensemble.
    pub learner: String,
    /// Pearson's correlation. Higher is less diverse.
    pub correlation: Spread,
    /// The sample covariance. Higher is less diverse, but it also grows with the spread of the test
    /// efforts.
    pub covariance: Spread,
    /// `Σ (a − b)² / (|a| + |b|)`, which is our own definition. Higher is more diverse.
    pub chi_square: Spread,
    /// The ensemble against its ideal, which takes each project's best member, by MMRE and
    /// PRED(25). The ideal needs the actual effort, so it is a bound and not a predictor.
    pub ideal: [Duel; 2],
}

struct Round {
    spreads: [f64; 3],
    training_mmre: f64,
    test: Vec<Scored>,
    ideal: Vec<Scored>,
}

/// The three measures, for `members[member][project]`.
fn spreads(members: &[Vec<f64>]) -> [f64; 3] {
    let chi_square = |a: &[f64], b: &[f64]| {
        a.iter()
            .zip(b)
            .map(|(a, b)| or((a - b).powi(2) / (a.abs() + b.abs()), 0.0))
            .sum()
    };
    let measures = [
        |a: &[f64], b: &[f64]| or(correlation(a, b), 0.0),
        covariance,
        chi_square,
    ];
    measures.map(|measure| {
        mean_of(
            members
                .iter()
                .tuple_combinations()
                .map(|(a, b)| measure(a, b)),
        )
    })
}

/// `None` for a learner that is not an ensemble.
pub(super) fn of(
    study: &Study,
    trains: &[Train],
    run: &Run,
    cx: &Context,
) -> Result<Option<Diversity>> {
    if !run
        .spec
        .learner()
        .info()
        .params
        .iter()
        .any(|param| param.name == "members")
    {
        return Ok(None);
    }
    let rounds = fit_with(run.spec, trains, &run.settings, cx, |at, fitted| {
        let train = &trains[at].data;
        let test = study.test(at);
        let yardstick = Yardstick::new(&train.efforts);
        let score = |rows: &Dataset| {
            yardstick.score_all(&rows.efforts, &study.rules.predict(&fitted, &rows.frame))
        };
        let by_project = test
            .frame
            .rows()
            .map(|row| fitted.members(row))
            .collect_vec();
        let by_member = (0..by_project[0].len())
            .map(|member| by_project.iter().map(|all| all[member]).collect())
            .collect_vec();
        let closest = |(all, actual): (&Vec<f64>, &f64)| {
            all.iter()
                .copied()
                .min_by(|a, b| (a - actual).abs().total_cmp(&(b - actual).abs()))
        };
        let ideal = by_project
            .iter()
            .zip(&test.efforts)
            .filter_map(closest)
            .collect_vec();
        Round {
            spreads: spreads(&by_member),
            training_mmre: Measure::Mmre.of(&score(train)),
            test: score(&test),
            ideal: yardstick.score_all(&test.efforts, &ideal),
        }
    })?;
    let each = |value: &dyn Fn(&Round) -> f64| rounds.iter().flatten().map(value).collect_vec();
    let test = each(&|round| Measure::Mmre.of(&round.test));
    let training = each(&|round| round.training_mmre);
    let [correlation, covariance, chi_square] = [0, 1, 2].map(|at| {
        let values = each(&|round| round.spreads[at]);
        let with = |errors: &[f64]| defined(correlation(&values, errors));
        Spread {
            mean: defined(mean(&values)),
            with_test_mmre: with(&test),
            with_training_mmre: with(&training),
        }
    });
    let ideal = [Measure::Mmre, Measure::Pred25].map(|measure| {
        let real = each(&|round| measure.of(&round.test));
        let ideal = each(&|round| measure.of(&round.ideal));
        Duel {
            measure,
            scores: (mean(&real), mean(&ideal)),
            p_value: Some(study.rules.test.p_value(&real, &ideal, study.overlap())),
        }
    });
    Ok(Some(Diversity {
        learner: run.learner.clone(),
        correlation,
        covariance,
        chi_square,
        ideal,
    }))
}

#[cfg(test)]
mod tests {
    #[test]
    fn two_members_have_hand_calculated_diversity() {
        // Deviations (−1, 0, 1) and (−2, 2, 0): products sum to 2, squares to 2 and 8. Differences
        // are 0, 3 and 0.
        let [correlation, covariance, chi_square] =
            super::spreads(&[vec![1.0, 2.0, 3.0], vec![1.0, 5.0, 3.0]]);
        assert!((correlation - 0.5).abs() < 1e-12);
        assert_eq!((covariance, chi_square), (1.0, 9.0 / 7.0));
    }
}
