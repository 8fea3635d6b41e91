//! `auto`: the best answer that a history allows.
//!
//! [`efforts`] averages a Bayesian linear model, whose priors know effort data, with a quantile
//! forest that gains weight as the history grows. With next to no history there are only the
//! team's estimates and how such estimates overrun ([`overruns`]). Story points have a model of
//! their own ([`points`]). docs/method.md gives the reasons and the measurements.

mod design;
mod efforts;
mod forest;
mod linear;
mod order;
mod overruns;
mod points;
mod posterior;
mod priors;
mod released;
mod ridge;
mod risk;
mod view;
mod wording;

use efforts::Efforts;
use order::{ByName, canonical};
use overruns::Overruns;
use points::Points;
pub use priors::Priors;
use serde::{Deserialize, Serialize};
pub use wording::WordEffect;

use crate::data::{Counting, Dataset, MIN_PROJECTS, PointScale, Text};
use crate::learners::{Info, Keeps, Solo};
use crate::{Context, Distribution, Result, Seed};

pub(super) const LEARNER: Solo<Auto> = Solo {
    info: || Info {
        logs: true,
        distributes: true,
        needs_history: false,
        keeps: Keeps::Summaries,
        cost: 60.0,
        ..Info::new(
            "A Bayesian model of ln(effort) with priors that know effort data, averaged with a quantile forest",
            &[],
        )
    },
    fit: |data, _, seed, cx| Auto::fit(data, Priors::learnt(), seed, cx).map(Ok),
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(clippy::large_enum_variant)]
enum Model {
    Overruns(Overruns),
    Points(Points),
    #[serde(untagged)]
    Efforts(Efforts),
}

/// A fitted model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Auto(ByName<Model>);

impl Auto {
    /// Fits some rows. There may be none, if they have a column of the team's estimates.
    ///
    /// # Errors
    /// Only if cancelled.
    pub fn fit(data: &Dataset, priors: &Priors, seed: Seed, cx: &Context) -> Result<Self> {
        let (order, data) = canonical(data, seed);
        let scale = (data.counting == Counting::Points)
            .then(|| PointScale::of(&data.efforts))
            .flatten();
        let is_start = data.len() < MIN_PROJECTS;
        let model = match (
            scale,
            is_start
                .then(|| Overruns::fit(&data, &priors.teams))
                .flatten(),
        ) {
            (Some(scale), _) => Model::Points(Points::fit(&data, scale, priors, seed, cx)?),
            (None, Some(overruns)) => Model::Overruns(overruns),
            (None, None) => Model::Efforts(Efforts::fit(&data, priors, seed, cx)?),
        };
        Ok(Self(ByName { order, model }))
    }

    /// The median for one row. It never falls as a size or the team's estimate rises.
    pub fn predict(&self, row: &[f64], text: Option<&Text>) -> f64 {
        let median = || self.distribution(row, text).median();
        match &self.0.model {
            Model::Efforts(efforts) => efforts
                .median(&self.0.in_order(row), text)
                .unwrap_or_else(median),
            Model::Points(points) => points.scale().nearest(median()),
            Model::Overruns(_) => median(),
        }
    }

    /// The whole distribution for one row, as work that comes after all the history's.
    pub fn distribution(&self, given: &[f64], text: Option<&Text>) -> Distribution {
        let row = self.0.in_order(given);
        match &self.0.model {
            Model::Efforts(efforts) => efforts.distribution(&row, given, text),
            Model::Points(points) => points.distribution(&row, text),
            // Nothing is known of such a row. A quote gives it the usual estimate first.
            Model::Overruns(overruns) => overruns
                .distribution(&row)
                .unwrap_or_else(Distribution::normal),
        }
    }

    pub(crate) fn public_share(&self, row: &[f64]) -> f64 {
        match &self.0.model {
            Model::Overruns(_) => 1.0,
            Model::Efforts(efforts) => efforts.public_share(&self.0.in_order(row)),
            Model::Points(_) => 0.0,
        }
    }

    /// The values that it chooses among, if the efforts are story points.
    pub fn scale(&self) -> Option<&PointScale> {
        if let Model::Points(points) = &self.0.model {
            Some(points.scale())
        } else {
            None
        }
    }

    /// The words of a text that move a row's estimate, the strongest first.
    pub fn word_effects(&self, row: &[f64], text: &Text) -> Vec<WordEffect> {
        match &self.0.model {
            Model::Efforts(efforts) => efforts.word_effects(&self.0.in_order(row), text),
            Model::Points(points) => points.word_effects(text),
            Model::Overruns(_) => Vec::new(),
        }
    }

    /// Lets a model of format 1 take its ranges from a new fit to the same history.
    pub(crate) fn take_ranges_from(&mut self, fit: Self) {
        if let (
            Model::Efforts(own),
            ByName {
                order,
                model: Model::Efforts(model),
            },
        ) = (&mut self.0.model, fit.0)
        {
            own.take_ranges_from(ByName { order, model });
        }
    }
}
