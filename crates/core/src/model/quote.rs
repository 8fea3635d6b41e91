//! Estimates for new projects, with ranges, a total and reasons.

use serde::Serialize;

use super::explain::Explainer;
use super::outlooks::{Group, Matched};
use super::{Analogue, Driver, Duration, Model, Sizes, TrackRecord, warnings};
use crate::data::{self, HistorySummary, Projects, pick};
use crate::distribution::ROUNDING;
use crate::fitting::Outlook;
use crate::forecast::{Amount, Forecast, Progress, Total};
use crate::learners::Setting;
use crate::notice::rounded;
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
    /// Its group, where the quote has groups.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its whole effort, with any that is already spent.
    #[serde(flatten)]
    pub amount: Amount,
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
    /// The past projects most like it.
    pub analogues: Vec<Analogue>,
    /// What is unusual about it.
    pub warnings: Vec<String>,
}

/// The effort of all of a quote's projects together.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct QuoteTotal {
    /// Their whole effort, with any that is already spent.
    #[serde(flatten)]
    pub amount: Amount,
    /// How far they have come, if any has begun.
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(value_type = MaybeProgress))]
    pub progress: Option<Progress>,
}

impl std::ops::Deref for QuoteTotal {
    type Target = Amount;

    fn deref(&self) -> &Amount {
        &self.amount
    }
}

/// The effort of an epic, a milestone or any other group.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Subtotal {
    /// What the group is called.
    pub name: String,
    /// How many projects it has.
    pub items: usize,
    /// Their effort together.
    #[serde(flatten)]
    pub total: QuoteTotal,
    /// Their cost, given a rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Amount>,
}

/// How far some work has come. Both keys are absent before it begins.
#[cfg(feature = "openapi")]
#[derive(utoipa::ToSchema)]
#[allow(dead_code)]
struct MaybeProgress {
    spent: Option<f64>,
    remaining: Option<Amount>,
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
    /// In the order of their first projects.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Subtotal>,
    pub total: QuoteTotal,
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
        outlook: &Outlook,
        terms: &Terms,
    ) -> Self {
        let amount = Amount::of(outlook, terms.coverage);
        let projects = &matched.projects;
        let values = pick(projects.frame.row(row), &group.features);
        let show =
            |at: usize, value: f64| projects.frame.features()[group.features[at]].show(value);
        let spent = projects.items[row].begun.map(|begun| begun.spent);
        let foreseen = spent.map_or(amount.estimate, |_| {
            matched.outlook(group, row).distribution.median()
        });
        let mut drivers = explainer.drivers(&values, foreseen, show);
        if let Some(spent) = spent.filter(|_| (amount.estimate / foreseen - 1.0).abs() > ROUNDING) {
            let multiplier = amount.estimate / foreseen;
            drivers.insert(
                0,
                Driver {
                    feature: "the time spent".into(),
                    value: rounded(spent, 6),
                    typical: "0".into(),
                    multiplier,
                },
            );
        }
        Self {
            progress: spent.map(|spent| Progress::new(spent, amount)),
            id: projects.items[row].id.clone(),
            name: projects.items[row].name.clone(),
            group: projects.items[row].group.clone(),
            duration: matched
                .asked
                .durations
                .as_ref()
                .map(|durations| durations.of(outlook, terms.coverage)),
            amount,
            cost: terms.rate.map(|rate| amount.times(rate)),
            baseline: explainer.baseline,
            drivers,
            analogues: explainer.analogues(&values),
            warnings: warnings::of_project(matched.model(), projects, row),
        }
    }
}

impl QuoteTotal {
    fn new(total: &Total, coverage: Coverage) -> Self {
        let amount = total.amount(coverage);
        Self {
            amount,
            progress: (total.spent > 0.0).then(|| Progress::new(total.spent, amount)),
        }
    }
}

fn subtotals(
    projects: &Projects,
    forecast: &Forecast,
    terms: &Terms,
    cx: &Context,
) -> Result<Vec<Subtotal>> {
    let groups = data::Group::all(&projects.items);
    let totals = forecast.subtotals(&groups, cx)?;
    let subtotal = |(group, total): (data::Group, Total)| {
        let total = QuoteTotal::new(&total, terms.coverage);
        let cost = terms.rate.map(|rate| total.amount.times(rate));
        Subtotal {
            name: group.name,
            items: group.places.len(),
            total,
            cost,
        }
    };
    Ok(groups.into_iter().zip(totals).map(subtotal).collect())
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
            let outlook = &forecast.items()[row].outlook;
            Estimate::new(
                &matched,
                &matched.groups[group],
                &explainers[group],
                row,
                outlook,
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
            groups: subtotals(projects, &forecast, terms, cx)?,
            total: QuoteTotal::new(&total, terms.coverage),
            budget: terms.budget.map(|budget| Budget {
                amount: budget,
                chance: total.chance_within(budget),
            }),
            cost: terms.rate.map(|rate| Cost {
                rate,
                total: amount.times(rate),
            }),
            notices: matched.notices(&track_record),
            track_record,
            rules: judge.calibrated.fitted.rules(),
            total_distribution: total.distribution,
            sizes: Sizes::of(matched.model(), &matched.projects),
        })
    }
}
