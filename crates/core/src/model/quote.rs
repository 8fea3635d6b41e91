//! Estimates for new projects, with ranges, a total and reasons.

use serde::Serialize;

use super::explain::Explainer;
use super::outlooks::{Group, Matched};
use super::{Analogue, Driver, Model, Sizes, TrackRecord, warnings};
use crate::data::{HistorySummary, Projects, pick};
use crate::forecast::Amount;
use crate::learners::Setting;
use crate::{
    Context, Coverage, Distribution, Error, FORMAT_VERSION, Notice, Result, Seed, Spec, VERSION,
};

/// What a quote is asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    /// The level of the ranges.
    pub coverage: Coverage,
    /// An effort to give the chance of staying within.
    pub budget: Option<f64>,
    /// The cost of one unit of effort.
    pub rate: Option<f64>,
}

/// One new project's estimate.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Estimate {
    /// Its id, where its file has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its name.
    pub name: String,
    /// Its effort.
    #[serde(flatten)]
    pub amount: Amount,
    /// Its cost, given a rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Amount>,
    /// A typical project's estimate, which the drivers multiply.
    pub baseline: f64,
    /// What sets it apart from a typical project, the strongest first.
    pub drivers: Vec<Driver>,
    /// The past projects most like it.
    pub analogues: Vec<Analogue>,
    /// What is unusual about it.
    pub warnings: Vec<String>,
}

/// A budget, and the chance that the total stays within it.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Budget {
    pub amount: f64,
    pub chance: f64,
}

/// A rate, and the total cost at that rate.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Cost {
    pub rate: f64,
    #[serde(flatten)]
    pub total: Amount,
}

/// Everything that `estimate` answers.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[allow(missing_docs)]
pub struct Quote {
    pub format_version: u32,
    pub version: &'static str,
    pub history: HistorySummary,
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub learner: Spec,
    /// The setting that tuning chose.
    pub setting: Setting,
    pub seed: Seed,
    pub coverage: Coverage,
    /// In the order of the new projects.
    pub estimates: Vec<Estimate>,
    pub total: Amount,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<Budget>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
    pub track_record: TrackRecord,
    /// The rules of a tree.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<crate::learners::tree::Rule>,
    pub notices: Vec<Notice>,
    /// The total's whole distribution, for charts.
    #[serde(skip)]
    pub total_distribution: Distribution,
    #[serde(skip)]
    pub sizes: Option<Sizes>,
}

impl Terms {
    fn check(&self) -> Result<()> {
        for (name, value) in [("budget", self.budget), ("rate", self.rate)] {
            if let Some(value) = value.filter(|value| !(*value > 0.0 && *value < LARGEST)) {
                return Err(Error::usage(
                    format!("a {name} of {value} makes no sense"),
                    "give a number above zero",
                ));
            }
        }
        Ok(())
    }
}

/// Far beyond any budget or rate, and small enough that a cost stays finite.
const LARGEST: f64 = 1e100;

impl Estimate {
    fn new(
        matched: &Matched,
        group: &Group,
        explainer: &Explainer,
        row: usize,
        amount: Amount,
        terms: &Terms,
    ) -> Self {
        let projects = &matched.projects;
        let values = pick(projects.frame.row(row), &group.features);
        let show =
            |at: usize, value: f64| projects.frame.features()[group.features[at]].show(value);
        Self {
            id: projects.items[row].id.clone(),
            name: projects.items[row].name.clone(),
            amount,
            cost: terms.rate.map(|rate| amount.times(rate)),
            baseline: explainer.baseline,
            drivers: explainer.drivers(&values, amount.estimate, show),
            analogues: explainer.analogues(&values),
            warnings: warnings::of_project(matched.model(), projects, row),
        }
    }
}

fn notices(matched: &Matched, track_record: &TrackRecord) -> Vec<Notice> {
    let notices = [
        &matched.model().notices[..],
        &matched.projects.notices,
        &warnings::of_history(matched.judge(), track_record),
        &warnings::of_oddities(matched.model(), &matched.projects),
        matched.notice.as_slice(),
    ];
    notices.concat()
}

impl Model {
    /// A [`Self::forecast`] as figures, with the reasons for them and how far to trust them.
    ///
    /// # Errors
    /// As [`Self::forecast`], or if the terms make no sense.
    pub fn quote(&self, projects: &Projects, terms: &Terms, cx: &Context) -> Result<Quote> {
        terms.check()?;
        let matched = Matched::new(self, projects, cx)?;
        let forecast = matched.forecast(&cx.part(0.2))?;
        let explainers = Vec::from_iter(
            matched
                .groups
                .iter()
                .map(|group| Explainer::new(matched.model_of(group))),
        );
        let estimates = matched.each(cx, |group, row| {
            let amount = Amount::of(&forecast.items()[row].outlook, terms.coverage);
            Estimate::new(
                &matched,
                &matched.groups[group],
                &explainers[group],
                row,
                amount,
                terms,
            )
        })?;

        let total = forecast.total();
        let amount = total.amount(terms.coverage);
        let judge = matched.judge();
        let track_record = judge.track_record(terms.coverage);
        Ok(Quote {
            format_version: FORMAT_VERSION,
            version: VERSION,
            history: judge.history.clone(),
            learner: self.learner.clone(),
            setting: judge.calibrated.fitted.setting.clone(),
            seed: self.seed,
            coverage: terms.coverage,
            estimates,
            total: amount,
            budget: terms.budget.map(|budget| Budget {
                amount: budget,
                chance: total.chance_within(budget),
            }),
            cost: terms.rate.map(|rate| Cost {
                rate,
                total: amount.times(rate),
            }),
            notices: notices(&matched, &track_record),
            track_record,
            rules: judge.calibrated.fitted.rules(),
            total_distribution: total.distribution,
            sizes: Sizes::of(matched.model(), &matched.projects),
        })
    }
}
