//! One new project's estimate, and the reasons for it.

use super::explain::Explainer;
use super::outlooks::{Group, Matched};
use super::{Analogue, Driver, Duration, Terms, warnings};
use crate::data::{Chance, pick};
use crate::distribution::ROUNDING;
use crate::fitting::Outlook;
use crate::forecast::{Amount, Progress};
use crate::learners::auto::WordEffect;
use crate::notice::rounded;
use serde::Serialize;

/// The `feature` of the driver that stands for an item's words.
pub const WORDING: &str = "the wording";

/// One new project's estimate.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Estimate {
    /// Its id, where its file has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its name.
    pub name: String,
    /// Its group, where the quote has groups.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its whole effort, with any that is already spent.
    #[serde(flatten)]
    pub amount: Amount,
    /// For story points: the chance of each value of the team's scale.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chances: Vec<Chance>,
    /// How far it has come, if it has begun.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(value_type = MaybeProgress))]
    pub progress: Option<Progress>,
    /// Its cost, given a rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Amount>,
    /// How long it runs, where past projects have starts and ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration: Option<Duration>,
    /// A typical project's estimate, which the drivers multiply.
    pub baseline: f64,
    /// What sets it apart from a typical project, the strongest first.
    pub drivers: Vec<Driver>,
    /// The words that move it most.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<WordEffect>,
    /// The past projects most like it.
    pub analogues: Vec<Analogue>,
    /// What is unusual about it.
    pub warnings: Vec<String>,
}

/// How far some work has come. Both keys are absent before it begins.
#[cfg(feature = "openapi")]
#[derive(utoipa::ToSchema)]
#[allow(dead_code)]
pub(super) struct MaybeProgress {
    spent: Option<f64>,
    remaining: Option<Amount>,
}

/// One new project, and what estimates it.
pub(super) struct Quoting<'a> {
    pub(super) matched: &'a Matched<'a>,
    pub(super) group: &'a Group,
    pub(super) row: usize,
}

impl Quoting<'_> {
    pub(super) fn estimate(&self, outlook: &Outlook, rate: Option<f64>, terms: &Terms) -> Estimate {
        let Self { matched, row, .. } = *self;
        let projects = &matched.projects;
        let item = &projects.items[row];
        let amount = Amount::of(outlook, terms.coverage);

        Estimate {
            id: item.id.clone(),
            name: item.name.clone(),
            group: item.group.clone(),
            amount,
            chances: outlook
                .scale
                .as_ref()
                .map(|scale| scale.chances(&outlook.distribution))
                .unwrap_or_default(),
            progress: item.begun.map(|begun| Progress::new(begun.spent, amount)),
            cost: rate.map(|rate| amount.times(rate)),
            duration: matched
                .asked
                .durations
                .as_ref()
                .map(|durations| durations.of(outlook, terms.coverage)),
            baseline: amount.estimate,
            drivers: Vec::new(),
            words: Vec::new(),
            analogues: Vec::new(),
            warnings: warnings::of_project(matched.model(), projects, row),
        }
    }

    pub(super) fn with_reasons(&self, estimate: Estimate, explainer: &Explainer) -> Estimate {
        let frame = &self.matched.projects.frame;
        let values = pick(frame.row(self.row), &self.group.features);
        let text = frame.text(self.row);
        let (baseline, drivers) = self.drivers(explainer, &values, estimate.amount.estimate);
        Estimate {
            baseline,
            drivers,
            words: explainer.words(&values, text),
            analogues: explainer.analogues(&values, text),
            ..estimate
        }
    }

    /// A baseline, and the drivers that multiply it to an estimate.
    fn drivers(&self, explainer: &Explainer, values: &[f64], estimate: f64) -> (f64, Vec<Driver>) {
        let Self {
            matched,
            group,
            row,
        } = *self;
        let projects = &matched.projects;
        let model = matched.model_of(group);
        let spent = projects.items[row].begun.map(|begun| begun.spent);
        let foreseen = spent.map_or(estimate, |_| matched.outlook(group, row).estimate());
        let step = |feature: &str, value: String, typical: &str, multiplier: f64| {
            let driver = Driver {
                feature: feature.into(),
                value,
                typical: typical.into(),
                multiplier,
            };
            ((multiplier - 1.0).abs() > ROUNDING).then_some(driver)
        };
        let progress = spent.and_then(|spent| {
            step(
                "the time spent",
                rounded(spent, 6),
                "0",
                estimate / foreseen,
            )
        });
        // With next to no history there is no typical project.
        if model.is_a_start() {
            return (foreseen, Vec::from_iter(progress));
        }
        let wordless = projects
            .frame
            .text(row)
            .map_or(foreseen, |_| model.calibrated.fitted.predict(values));
        let wording = step(WORDING, "its own".into(), "the usual", foreseen / wordless);
        let show =
            |at: usize, value: f64| projects.frame.features()[group.features[at]].show(value);
        let mut drivers = explainer.drivers(values, wordless, show);
        drivers.extend(wording);
        drivers.sort_by(|a, b| b.multiplier.ln().abs().total_cmp(&a.multiplier.ln().abs()));
        (
            explainer.baseline,
            progress.into_iter().chain(drivers).collect(),
        )
    }
}
