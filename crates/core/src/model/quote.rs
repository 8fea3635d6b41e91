//! Estimates for new projects, with ranges, a total and reasons.

use serde::Serialize;

use super::Terms;
#[cfg(feature = "openapi")]
use super::estimate::MaybeProgress;
use super::estimate::{Estimate, Quoting};
use super::explain::Explainer;
use super::outlooks::Matched;
use super::{FarOff, Model, Sizes, TrackRecord};
use crate::data::{self, HistorySummary, Projects};
use crate::forecast::{Amount, Forecast, Progress, Total};
use crate::learners::Setting;
use crate::{Context, Coverage, Distribution, FORMAT_VERSION, Notice, Result, Seed, Spec, VERSION};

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
    /// For story points: sized items that look far off.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub far_off: Vec<FarOff>,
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
            Quoting {
                matched: &matched,
                group: &matched.groups[group],
                explainer: &explainers[group],
                row,
            }
            .estimate(outlook, terms)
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
            far_off: judge.far_off.clone(),
            rules: judge.calibrated.fitted.rules(),
            total_distribution: total.distribution,
            sizes: Sizes::of(matched.model(), &matched.projects),
        })
    }
}
