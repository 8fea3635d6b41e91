//! How scores change with the training set, while the test rows stay the same.

use itertools::Itertools;
use serde::Serialize;

use super::Plan;
use crate::split::Training;
use crate::stats::interval::Interval;
use crate::stats::paired::holm;
use crate::stats::summary::{defined, mean_of};
use crate::study::{Duel, Findings, Showing};

/// One training set of a curve.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = CurveStep))]
pub struct Step {
    /// How it differs from the study's own, which is the first step.
    pub training: Option<Training>,
    /// Its mean size.
    pub rows: f64,
    /// The learners that have a score with it.
    pub learners: Vec<StepScore>,
}

/// One learner at one step.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct StepScore {
    /// Its name.
    pub learner: String,
    /// By the plan's measure.
    pub score: f64,
    /// Of that score.
    pub interval: Option<Interval>,
    /// Of its difference from the first step, after Holm's adjustment for the learner's other steps.
    pub p_holm: Option<f64>,
    /// This step against the first.
    pub showing: Option<Showing>,
}

impl Step {
    fn new(training: Option<Training>, findings: &Findings, plan: &Plan) -> Self {
        let measure = plan.tuning.measure;
        let scored = findings
            .learners
            .iter()
            .filter(|learner| learner.has(measure))
            .map(|learner| StepScore {
                learner: learner.learner.clone(),
                score: learner.score(measure),
                interval: learner.interval,
                p_holm: None,
                showing: None,
            });
        Self {
            training,
            rows: findings.training_rows,
            learners: scored.collect(),
        }
    }

    /// One learner's score.
    pub fn of(&self, learner: &str) -> Option<&StepScore> {
        self.learners
            .iter()
            .find(|scored| scored.learner == learner)
    }
}

/// One history's curve. `varied` has its findings for each of the plan's training sets.
pub(super) fn of(whole: &Findings, varied: &[Findings], plan: &Plan) -> Vec<Step> {
    if varied.is_empty() {
        return Vec::new();
    }
    let step =
        |(training, findings): (&Training, &Findings)| Step::new(Some(*training), findings, plan);
    let mut steps = plan.curve.iter().zip(varied).map(step).collect_vec();
    let measure = plan.tuning.measure;
    for learner in &whole.learners {
        let tested = steps.iter_mut().zip(varied).filter_map(|(step, findings)| {
            // With the lesser overlap, a small training set would seem steadier than it is.
            let overlap = whole.overlap.max(findings.overlap);
            let duel = Duel::new(
                findings.learner(&learner.learner)?,
                learner,
                measure,
                plan.test,
                overlap,
            );
            let scored = step
                .learners
                .iter_mut()
                .find(|scored| scored.learner == learner.learner)?;
            Some((scored, duel.p_value?))
        });
        let (scores, p_values): (Vec<_>, Vec<_>) = tested.unzip();
        for (scored, p_holm) in scores.into_iter().zip(holm(&p_values)) {
            let is_ahead = measure.loss(scored.score) < measure.loss(learner.score(measure));
            scored.p_holm = Some(p_holm);
            scored.showing = Some(Showing::of(is_ahead, p_holm));
        }
    }
    [vec![Step::new(None, whole, plan)], steps].concat()
}

/// Several histories' curves as one, for the learners that have a score on all.
pub(super) fn together(curves: &[&[Step]], plan: &Plan) -> Vec<Step> {
    let step = |(at, first): (usize, &Step)| {
        let typical = |scored: &StepScore| {
            let scores = curves
                .iter()
                .map(|curve| Some(curve[at].of(&scored.learner)?.score));
            let score = defined(
                plan.tuning
                    .measure
                    .typical(&scores.collect::<Option<Vec<f64>>>()?),
            )?;
            Some(StepScore {
                learner: scored.learner.clone(),
                score,
                interval: None,
                p_holm: None,
                showing: None,
            })
        };
        Step {
            training: first.training,
            rows: mean_of(curves.iter().map(|curve| curve[at].rows)),
            learners: first.learners.iter().filter_map(typical).collect(),
        }
    };
    curves
        .first()
        .into_iter()
        .flat_map(|curve| curve.iter().enumerate())
        .map(step)
        .collect()
}
