//! Estimates for new projects, with ranges, a total and reasons.

use std::sync::OnceLock;

use serde::Serialize;

use super::Terms;
use super::bid::{Bid, Costs};
#[cfg(feature = "openapi")]
use super::estimate::MaybeProgress;
use super::estimate::{Estimate, Quoting};
use super::explain::Explainer;
use super::outlooks::Matched;
use super::{FarOff, Model, Sizes, TrackRecord};
use crate::data::Day;
use crate::data::{self, HistorySummary, LeftOut, Projects};
use crate::forecast::{Amount, Forecast, Progress, Total};
use crate::learners::Setting;
use crate::money::Currency;
use crate::{Context, Coverage, Distribution, FORMAT_VERSION, Notice, Result, Seed, Spec, VERSION};
use itertools::Itertools;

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
    /// Their places among all.
    #[serde(skip)]
    pub places: Vec<usize>,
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
    /// Where rates differ, it is their mean, weighted by the expected efforts.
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
    /// The day on which it was made, which the caller knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub today: Option<Day>,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<Budget>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
    #[serde(skip_serializing_if = "Currency::is_empty")]
    pub currency: Currency,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bid: Option<Bid>,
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
    pub cost_distribution: Option<Distribution>,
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
    costs: Option<&Costs>,
    coverage: Coverage,
    cx: &Context,
) -> Result<Vec<Subtotal>> {
    let groups = data::Group::all(&projects.items);
    let totals = forecast.subtotals(&groups, cx)?;
    let costs = costs
        .map(|costs| costs.forecast.subtotals(&groups, cx))
        .transpose()?;
    let subtotal = |(at, group): (usize, data::Group)| Subtotal {
        name: group.name,
        items: group.places.len(),
        places: group.places,
        total: QuoteTotal::new(&totals[at], coverage),
        cost: costs.as_ref().map(|costs| costs[at].amount(coverage)),
    };
    Ok(groups.into_iter().enumerate().map(subtotal).collect())
}

impl Cost {
    fn new(costs: &Costs, efforts: &Total, coverage: Coverage) -> Self {
        match costs.rates.iter().all_equal_value() {
            Ok(&rate) => Self {
                rate,
                total: efforts.amount(coverage).times(rate),
            },
            Err(_) => Self {
                rate: costs.total.expected / efforts.expected,
                total: costs.total.amount(coverage),
            },
        }
    }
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
        let total = forecast.total();
        let costs = Costs::new(&projects.items, &forecast, &total, terms)?;
        let explainers = Vec::from_iter(matched.groups.iter().map(|_| OnceLock::new()));
        let estimates = matched.each(cx, |at, row| {
            let group = &matched.groups[at];
            let quoting = Quoting {
                matched: &matched,
                group,
                row,
            };
            let rate = costs.as_ref().map(|costs| costs.rates[row]);
            let estimate = quoting.estimate(&forecast.items()[row].outlook, rate, terms);
            let explainer =
                || explainers[at].get_or_init(|| Explainer::new(matched.model_of(group)));
            match terms.explained.includes(row) {
                true => quoting.with_reasons(estimate, explainer()),
                false => estimate,
            }
        })?;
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
            groups: subtotals(projects, &forecast, costs.as_ref(), terms.coverage, cx)?,
            total: QuoteTotal::new(&total, terms.coverage),
            left_out: projects.left_out.clone(),
            budget: terms.budget.map(|budget| Budget {
                amount: budget,
                chance: total.chance_within(budget),
            }),
            cost: costs
                .as_ref()
                .map(|costs| Cost::new(costs, &total, terms.coverage)),
            currency: terms.currency.clone(),
            bid: costs
                .as_ref()
                .zip(terms.bid)
                .map(|(costs, bid)| costs.bid(&projects.items, bid)),
            cost_distribution: costs.map(|costs| costs.total.distribution),
            today: None,
            notices: matched.notices(&track_record),
            track_record,
            far_off: judge.far_off.clone(),
            rules: judge.calibrated.fitted.rules(),
            total_distribution: total.distribution,
            sizes: Sizes::of(matched.model(), &matched.projects),
        })
    }
}
