//! Learning curves and moving windows.

use effortcast_core::comparison::{Comparison, Plan, Step, StudyResult};
use effortcast_core::measure::Measure;
use effortcast_core::split::{Resampling, Training};
use effortcast_core::study::Showing;
use itertools::Itertools;

use super::across::Overall;
use super::study;
use super::wording::{marked, score};
use crate::chart::{Chart, Scale, Tone};
use crate::{Cell, Table};

/// One history's curve, or that of all together.
pub(super) struct Curve<'a> {
    plan: &'a Plan,
    steps: &'a [Step],
    /// Where the scores are from.
    subject: String,
    /// The most telling first.
    learners: Vec<&'a str>,
}

impl<'a> Curve<'a> {
    fn new(
        plan: &'a Plan,
        steps: &'a [Step],
        subject: String,
        featured: &[&'a str],
    ) -> Option<Self> {
        let all = steps
            .first()?
            .learners
            .iter()
            .map(|scored| scored.learner.as_str());
        Some(Self {
            plan,
            steps,
            subject,
            learners: featured.iter().copied().chain(all).unique().collect(),
        })
    }

    fn is_cross_company(&self) -> bool {
        matches!(self.plan.validation, Some(Resampling::CrossCompany(_)))
    }

    fn name(&self, step: &Step) -> String {
        let usual = if self.is_cross_company() {
            "others alone"
        } else {
            "all rows"
        };
        step.training
            .map_or(usual.into(), |training| training.to_string())
    }

    pub(super) fn table(&self) -> Table {
        let measure = self.plan.tuning.measure;
        let row = |step: &Step| {
            let cell = |learner: &&str| match step.of(learner) {
                Some(own) => marked(
                    score(measure, own.score),
                    own.showing.unwrap_or(Showing::Tie),
                ),
                None => Cell::amount(None),
            };
            [self.name(step).into(), Cell::fixed(step.rows, 0)]
                .into_iter()
                .chain(self.learners.iter().map(cell))
                .collect()
        };
        let is_tested = self
            .steps
            .iter()
            .flat_map(|step| &step.learners)
            .any(|own| own.showing.is_some());
        let stars = if is_tested {
            ". A star marks a significant difference from the first row, after Holm's adjustment"
        } else {
            ""
        };
        let title = format!(
            "{} by what is learnt from, on the same test rows{stars}",
            self.subject
        );
        Table::new(
            title,
            ["Learnt from", "Rows"].iter().chain(&self.learners),
            self.steps.iter().map(row),
        )
    }

    fn points(&self, learner: &str, is_wanted: impl Fn(&Step) -> bool) -> Vec<(f64, f64)> {
        let size = |step: &Step| match self.is_cross_company() {
            true => step.training.map_or(0, Training::own_rows) as f64,
            false => step.rows,
        };
        let points = self
            .steps
            .iter()
            .filter(|step| is_wanted(step))
            .filter_map(|step| Some((size(step), step.of(learner)?.score)));
        points.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect()
    }

    pub(super) fn chart(&self) -> Chart {
        let x = match self.is_cross_company() {
            true => Scale::Linear.labelled("The company's own projects"),
            false => Scale::Log.labelled("Training rows (log scale)"),
        };
        let is_alone = |step: &Step| matches!(step.training, Some(Training::OwnAlone(_)));
        let is_main = |step: &Step| {
            !self.is_cross_company() || matches!(step.training, None | Some(Training::WithOwn(_)))
        };
        let main = self
            .learners
            .iter()
            .zip([Tone::Main, Tone::Accent, Tone::Soft]);
        let main =
            main.map(|(learner, tone)| (learner.to_string(), tone, self.points(learner, is_main)));
        let alone = self.learners.first().map(|learner| {
            (
                format!("{learner}, own alone"),
                Tone::Muted,
                self.points(learner, is_alone),
            )
        });
        let chart = Chart::new(
            format!("{} as the training set grows", self.subject),
            x,
            Scale::Linear.labelled(self.plan.tuning.measure.label()),
        );
        main.chain(alone)
            .filter(|(.., points)| !points.is_empty())
            .fold(chart, |chart, (name, tone, points)| {
                chart
                    .lines("", tone, 2, [points.clone()])
                    .dots(&name, tone, 4, points)
            })
    }
}

/// One history's.
pub(super) fn of_study<'a>(result: &'a Comparison, study: &'a StudyResult) -> Option<Curve<'a>> {
    let subject = format!("{}: {}", study.title, result.plan.tuning.measure.spoken());
    Curve::new(
        &result.plan,
        &study.curve,
        subject,
        &study::featured(&result.plan, study),
    )
}

/// That of all the histories together, or of the only one.
pub(super) fn of_all<'a>(
    result: &'a Comparison,
    overall: Option<&Overall<'a>>,
) -> Option<Curve<'a>> {
    let measure = result.plan.tuning.measure;
    let mean = match measure {
        _ if measure.is_an_error() => "geometric mean",
        Measure::Sa => "median",
        _ => "mean",
    };
    let subject = format!("The {mean} of the histories' {}", measure.spoken());
    match result.histories() {
        [only] => of_study(result, only),
        _ => Curve::new(
            &result.plan,
            &result.curve,
            subject,
            &overall.map(Overall::featured).unwrap_or_default(),
        ),
    }
}
