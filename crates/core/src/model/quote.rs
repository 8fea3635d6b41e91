//! Estimates for new projects, with ranges, a total and reasons.

use std::collections::BTreeMap;

use serde::Serialize;

use super::explain::Explainer;
use super::total::Part;
use super::{Analogue, Driver, Model, TrackRecord, warnings};
use crate::data::{Feature, History, HistorySummary, Meaning, Projects, pick};
use crate::fitting::{Forecast, OddValue};
use crate::learners::Setting;
use crate::notice::first_few;
use crate::stats::summary::order;
use crate::{
    Context, Coverage, Distribution, Error, FORMAT_VERSION, Notice, Result, Seed, Spec, VERSION,
};

/// A project that lacks one of this many strongest features is estimated by a refit without it.
const KEY_FEATURES: usize = 3;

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

/// An uncertain amount.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Amount {
    /// The median: as likely to be beaten as missed.
    pub estimate: f64,
    /// The mean: the figure that adds up over projects.
    pub expected: f64,
    /// The range's lower end.
    pub low: f64,
    /// The range's upper end.
    pub high: f64,
}

impl Amount {
    pub(super) fn of(forecast: &Forecast, coverage: Coverage) -> Self {
        Self::new(&forecast.distribution, forecast.expected, coverage)
    }

    fn new(distribution: &Distribution, expected: f64, coverage: Coverage) -> Self {
        let (low, high) = distribution.range(coverage);
        Self {
            estimate: distribution.median(),
            expected,
            low,
            high,
        }
    }

    /// Every figure times a rate.
    pub fn times(self, rate: f64) -> Self {
        Self {
            estimate: self.estimate * rate,
            expected: self.expected * rate,
            low: self.low * rate,
            high: self.high * rate,
        }
    }
}

/// One new project's estimate.
#[derive(Clone, Debug, Serialize)]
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
#[allow(missing_docs)]
pub struct Budget {
    pub amount: f64,
    pub chance: f64,
}

/// A rate, and the total cost at that rate.
#[derive(Clone, Copy, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Cost {
    pub rate: f64,
    #[serde(flatten)]
    pub total: Amount,
}

/// Everything that `estimate` answers.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Quote {
    pub format_version: u32,
    pub version: &'static str,
    pub history: HistorySummary,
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

/// Past and new projects by one measure of size, for a chart.
#[derive(Clone, Debug)]
pub struct Sizes {
    /// The column.
    pub feature: String,
    /// Each past project's size and effort.
    pub past: Vec<(f64, f64)>,
    /// Each new project's size.
    pub new: Vec<f64>,
}

/// The features that new projects have, by place in `features`.
fn present(features: &[Feature], projects: &Projects) -> Vec<usize> {
    (0..features.len())
        .filter(|&at| {
            projects
                .frame
                .features()
                .iter()
                .any(|new| new.name == features[at].name)
        })
        .collect()
}

fn lacking_notice(features: &[Feature], kept: &[usize]) -> Option<Notice> {
    let lacking = (0..features.len())
        .filter(|at| !kept.contains(at))
        .map(|at| format!("\"{}\"", features[at].name));
    let them = if features.len() - kept.len() == 1 {
        "it"
    } else {
        "them"
    };
    let text = format!(
        "The new projects lack {}, so the model and its track record were made without {them}.",
        first_few(lacking)
    );
    (kept.len() < features.len()).then(|| Notice::warning("missing_predictor", text))
}

impl Model {
    /// [`Self::train`] on only the features that some new projects have, which saves a refit when they are quoted.
    ///
    /// # Errors
    /// As [`Self::train`].
    pub fn train_for(
        projects: &Projects,
        history: &History,
        learner: &Spec,
        seed: Seed,
        cx: &Context,
    ) -> Result<Self> {
        let kept = present(history.data.frame.features(), projects);
        let mut model = Self::train(history.with_features(&kept), learner, seed, cx)?;
        model
            .notices
            .extend(lacking_notice(history.data.frame.features(), &kept));
        Ok(model)
    }

    /// Estimates new projects. No project's estimate depends on the others.
    ///
    /// # Errors
    /// If there are none, the terms make no sense, or they lack a feature and the model cannot be refitted.
    pub fn quote(&self, projects: &Projects, terms: &Terms, cx: &Context) -> Result<Quote> {
        for (flag, value) in [("budget", terms.budget), ("rate", terms.rate)] {
            if let Some(value) = value.filter(|value| !(*value > 0.0 && *value < 1e100)) {
                return Err(Error::usage(
                    format!("a {flag} of {value} makes no sense"),
                    "give a number above zero",
                ));
            }
        }
        if projects.frame.is_empty() {
            return Err(Error::input(
                "there are no new projects to estimate",
                "give one per row, under a header",
            ));
        }
        let kept = present(&self.features, projects);
        if let Some(notice) = lacking_notice(&self.features, &kept) {
            let mut quote = self
                .refit(&kept, &cx.part(0.8))?
                .quote(projects, terms, cx)?;
            quote.notices.push(notice);
            return Ok(quote);
        }
        let place = |feature: &Feature| {
            projects
                .frame
                .features()
                .iter()
                .position(|new| new.name == feature.name)
        };
        let frame = projects
            .frame
            .with_features(&self.features.iter().filter_map(place).collect::<Vec<_>>());
        self.quote_aligned(
            &Projects {
                frame,
                ..projects.clone()
            },
            terms,
            cx,
        )
    }

    /// The rows of new projects, by the features to estimate them from.
    ///
    /// Filling in a typical value for a strong feature would drag an estimate towards a typical project's, when the
    /// other features could have told more. A refit without it lets them.
    fn by_usable_features(&self, projects: &Projects) -> BTreeMap<Vec<usize>, Vec<usize>> {
        let profiles = &self.calibrated.profiles;
        let mut key = order(
            &profiles
                .iter()
                .map(|profile| -profile.importance)
                .collect::<Vec<_>>(),
        );
        key.truncate(if self.past.is_some() { KEY_FEATURES } else { 0 });
        key.retain(|&at| profiles[at].importance > 0.1 && profiles[at].empty_share < 0.1);
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for (index, row) in projects.frame.rows().enumerate() {
            groups
                .entry(
                    (0..row.len())
                        .filter(|at| !(row[*at].is_nan() && key.contains(at)))
                        .collect(),
                )
                .or_default()
                .push(index);
        }
        groups
    }

    fn quote_aligned(&self, projects: &Projects, terms: &Terms, cx: &Context) -> Result<Quote> {
        let groups = self.by_usable_features(projects);
        let (mut results, mut oddities, mut only_refit) = (BTreeMap::new(), Vec::new(), None);
        for (done, (kept, rows)) in groups.iter().enumerate() {
            let cx = cx.part(1.0 / (groups.len() - done) as f64);
            let refit = (kept.len() < self.features.len())
                .then(|| self.refit(kept, &cx.part(0.8)))
                .transpose()?;
            let model = refit.as_deref().unwrap_or(self);
            let explainer = Explainer::new(model);
            let estimates = cx.map_rows(rows.len(), |at| {
                self.estimate(model, &explainer, kept, projects, rows[at], terms)
            })?;
            for (&row, (estimate, forecast, odd)) in rows.iter().zip(estimates) {
                oddities.extend(odd.into_iter().map(|odd| (row, odd.feature, odd.oddity)));
                results.insert(row, (estimate, forecast));
            }
            only_refit = refit.filter(|_| groups.len() == 1);
        }
        oddities.sort_unstable();

        // If every project lacks the same strong feature, the record to judge them by is the one without it.
        let model = only_refit.as_deref().unwrap_or(self);
        let (estimates, forecasts): (Vec<Estimate>, Vec<Forecast>) = results.into_values().unzip();
        let part = |(row, forecast)| Part {
            forecast,
            team: projects.frame.team_estimate(row),
        };
        let parts: Vec<Part> = forecasts.iter().enumerate().map(part).collect();
        let total_distribution = model.record.totals.of(&parts, 20_000, self.seed);
        let expected = estimates
            .iter()
            .map(|estimate| estimate.amount.expected)
            .sum();
        let total = Amount::new(&total_distribution, expected, terms.coverage);
        let track_record = model.track_record(terms.coverage);
        let notices = [
            &self.notices[..],
            &projects.notices,
            &warnings::of_history(model, &track_record),
            &warnings::of_oddities(self, projects, &oddities),
        ];
        Ok(Quote {
            format_version: FORMAT_VERSION,
            version: VERSION,
            history: model.history.clone(),
            learner: self.learner.clone(),
            setting: model.calibrated.fitted.setting.clone(),
            seed: self.seed,
            coverage: terms.coverage,
            estimates,
            total,
            budget: terms.budget.map(|amount| Budget {
                amount,
                chance: total_distribution.chance_within(amount),
            }),
            cost: terms.rate.map(|rate| Cost {
                rate,
                total: total.times(rate),
            }),
            notices: notices.concat(),
            track_record,
            rules: model.calibrated.fitted.rules(),
            total_distribution,
            sizes: self.sizes(projects),
        })
    }

    /// One project's estimate from `model`, which is this one or its refit on the `kept` features.
    fn estimate(
        &self,
        model: &Self,
        explainer: &Explainer,
        kept: &[usize],
        projects: &Projects,
        index: usize,
        terms: &Terms,
    ) -> (Estimate, Forecast, Vec<OddValue>) {
        let (whole, row) = (
            projects.frame.row(index),
            pick(projects.frame.row(index), kept),
        );
        let mut forecast = model.calibrated.forecast(&row);
        if kept.len() < whole.len() {
            let full = self.calibrated.forecast(whole);
            // Knowing less never narrows a range.
            let stretch = crate::stats::summary::or(
                full.distribution.spread() / forecast.distribution.spread(),
                1.0,
            );
            forecast.distribution = forecast.distribution.moved(
                forecast.distribution.median().ln(),
                stretch.clamp(1.02, 1.5),
            );
        }
        let odd = self.calibrated.odd_values(whole);
        let amount = Amount::of(&forecast, terms.coverage);
        let estimate = Estimate {
            id: projects.ids.get(index).cloned().flatten(),
            name: projects.names[index].clone(),
            amount,
            cost: terms.rate.map(|rate| amount.times(rate)),
            baseline: explainer.baseline,
            drivers: explainer.drivers(&row, amount.estimate, |at, value| {
                projects.frame.features()[kept[at]].show(value)
            }),
            analogues: explainer.analogues(&row),
            warnings: odd
                .iter()
                .map(|odd| warnings::describe(self, projects, index, odd.feature, odd.oddity))
                .collect(),
        };
        (estimate, forecast, odd)
    }

    /// The size to draw projects against: the one named as such, or else the number that matters most.
    fn sizes(&self, projects: &Projects) -> Option<Sizes> {
        let (past, profiles) = (&self.past.as_ref()?.data, &self.calibrated.profiles);
        let is_amount = |at: &usize| {
            profiles[*at]
                .span
                .is_some_and(|(low, high)| low >= 0.0 && high > low)
        };
        let strength = |at: usize| {
            profiles[at].importance
                + if self.features[at].meaning == Meaning::Size {
                    0.2
                } else {
                    0.0
                }
        };
        let at = (0..profiles.len())
            .filter(is_amount)
            .max_by(|&a, &b| strength(a).total_cmp(&strength(b)))?;
        let pairs = past
            .frame
            .column(at)
            .zip(past.efforts.iter().copied())
            .collect();
        Some(Sizes {
            feature: self.features[at].name.clone(),
            past: pairs,
            new: projects.frame.column(at).collect(),
        })
    }
}
