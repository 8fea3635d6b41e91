//! What a comparison does, apart from the data that it does it to.

use serde::{Deserialize, Serialize};

use crate::fitting::{Search, Tuning};
use crate::learners::Grid;
use crate::measure::Measure;
use crate::split::{LEAST_TRAINING, Resampling, Training};
use crate::stats::paired::Test;
use crate::study::{Choosing, Levels, Rules};
use crate::{Change, Detailed};
use crate::{Coverage, Error, Result, Seed, Spec};

/// A whole procedure for comparing learners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    /// Everything is learnt inside each training set
    #[default]
    Nested,
    /// Minku and Yao (2011): cleans and tunes on all rows, so its errors are optimistic
    MinkuYao,
    /// Saini and Khalid: Weka's default settings on 70/30 holdouts
    SainiKhalid,
}

/// What a comparison does.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Plan {
    /// The procedure.
    pub protocol: Protocol,
    /// The built-in learners.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<String>))]
    pub learners: Vec<Spec>,
    /// How histories are divided, if not by their size or by given splits.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>))]
    pub validation: Option<Resampling>,
    /// How settings are chosen. Its measure ranks the learners too.
    #[serde(flatten)]
    pub tuning: Tuning,
    /// The test for a difference between two learners.
    pub test: Test,
    /// The level of the ranges to score, if any.
    pub coverage: Option<Coverage>,
    /// The levels of the quantiles to score and to keep, if they were named.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<f64>>))]
    pub quantiles: Option<Levels>,
    /// The method to set against all the others, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mine: Option<String>,
    /// Across histories, scores that differ by less than this are as good as equal. See [`Measure::gap`].
    pub rope: f64,
    /// Other training sets to run each history with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<Training>,
    /// The seed of the splits, if it is not that of all else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub splits_seed: Option<Seed>,
    /// Whether learners are timed, which changes no result.
    #[serde(skip)]
    pub timed: bool,
    /// Learners that a long history first tries on samples. The first sets the pace, and any other
    /// that is far behind it learns from no more.
    #[serde(skip)]
    pub heat: Vec<Spec>,
    /// Levels of PRED to report beside 25.
    pub pred: Vec<u32>,
    /// Whether to analyse features, diversity and outliers.
    pub analyses: bool,
    /// Whether to run each history again after feature selection.
    pub rerun_selected: bool,
    /// The seed of every random choice.
    pub seed: Seed,
}

fn learners(list: &str) -> Vec<Spec> {
    let parse = |spec: &str| spec.parse().expect("a built-in learner");
    list.split(' ').map(parse).collect()
}

impl Plan {
    /// Checks that the parts go together.
    ///
    /// # Errors
    /// If the measure cannot rank learners under this plan, or the search is not the protocol's.
    pub fn check(&self) -> Result<()> {
        let measure = self.tuning.measure;
        if !measure.can_rank() || (measure.needs_ranges() && self.coverage.is_none()) {
            return Err(Error::usage(
                format!("{} cannot rank the learners of this study", measure.label()),
                "choose another measure",
            )
            .remedied_by([Change::choose("measure")]));
        }
        if self.protocol == Protocol::MinkuYao && self.tuning.search != Search::Grid {
            return Err(Error::usage(
                "Minku and Yao's protocol searches a grid",
                "drop the search or the protocol",
            )
            .remedied_by([Change::unset("search"), Change::unset("protocol")]));
        }
        if !(self.rope > 0.0 && self.rope.is_finite()) {
            let error = Error::usage(
                "the region of practical equivalence must be above 0",
                "write 0.01 for about 1%",
            );
            return Err(error.remedied_by([Change::choose("rope")]));
        }
        self.curve
            .iter()
            .try_for_each(|training| self.check_training(*training))
    }

    fn check_training(&self, training: Training) -> Result<()> {
        let needs = |what: &str, validation: &str| {
            let error = Error::usage(
                format!("learning from {training} needs {what} validation"),
                "ask for that",
            );
            Err(error.remedied_by([Change::set("validation", validation)]))
        };
        match (training, &self.validation) {
            (Training::Sample(..LEAST_TRAINING) | Training::Latest(..LEAST_TRAINING), _) => {
                Err(Error::usage(
                    format!("no learner can learn from {training}"),
                    format!("give it at least {LEAST_TRAINING} rows"),
                ))
            }
            (Training::Sample(_), _)
            | (Training::Latest(_) | Training::Days(_), Some(Resampling::Chronological { .. }))
            | (Training::WithOwn(_) | Training::OwnAlone(_), Some(Resampling::CrossCompany(_))) => {
                Ok(())
            }
            (Training::Latest(_) | Training::Days(_), _) => needs("chronological", "chronological"),
            (Training::WithOwn(_) | Training::OwnAlone(_), _) => {
                needs("cross-company", "cross-company:COLUMN")
            }
        }
    }

    /// The levels of the quantiles that are scored.
    pub fn levels(&self) -> Levels {
        self.quantiles.clone().unwrap_or_default()
    }

    pub(super) fn seed_of_splits(&self) -> Seed {
        self.splits_seed.unwrap_or(self.seed)
    }

    /// How many of each company's own projects are kept to learn from.
    pub(super) fn own_rows(&self) -> usize {
        self.curve
            .iter()
            .map(|training| training.own_rows())
            .max()
            .unwrap_or(0)
    }

    /// The rules of each of its studies. The papers scored raw predictions, even below zero.
    pub(super) fn rules(&self) -> Rules {
        let choosing = match self.protocol {
            Protocol::MinkuYao => Choosing::OnceOn(Resampling::Holdout {
                rows: 10,
                repeats: 5,
            }),
            Protocol::Nested | Protocol::SainiKhalid => Choosing::InEachTrainingSet,
        };
        Rules {
            tuning: self.tuning,
            choosing,
            floors: self.protocol == Protocol::Nested,
            test: self.test,
            coverage: self.coverage,
            levels: self.levels(),
            keeps_quantiles: self.quantiles.is_some(),
            timed: self.timed,
            pred: self.pred.clone(),
            seed: self.seed,
        }
    }

    /// The same with a heat for the slow ones of the usual learners, unless it asks for more than
    /// which of them is best.
    pub fn with_heat(self) -> Self {
        let is_usual = self.protocol == Protocol::Nested
            && self.validation.is_none()
            && self.mine.is_none()
            && self.curve.is_empty()
            && !(self.timed || self.rerun_selected);
        Self {
            heat: if is_usual {
                learners("auto forest bag-mlp")
            } else {
                Vec::new()
            },
            ..self
        }
    }

    /// A protocol's own plan.
    pub fn of(protocol: Protocol) -> Self {
        let nested = Self {
            protocol,
            learners: learners("auto median atlm lp4ee analogy rt forest boost rbf bag-mlp"),
            validation: None,
            tuning: Tuning::default(),
            test: Test::CorrectedT,
            coverage: Some(Coverage::default()),
            quantiles: None,
            mine: None,
            rope: 0.01,
            curve: Vec::new(),
            splits_seed: None,
            timed: false,
            heat: Vec::new(),
            pred: Vec::new(),
            analyses: false,
            rerun_selected: false,
            seed: Seed::default(),
        };
        let by_mmre = |grid| Tuning {
            grid,
            measure: Measure::Mmre,
            ..Tuning::default()
        };
        match protocol {
            Protocol::Nested => nested,
            Protocol::MinkuYao => Self {
                learners: learners("mlp rbf rt bag-mlp bag-rbf bag-rt rand-mlp ncl"),
                validation: Some(Resampling::THIRTY_TENS),
                tuning: by_mmre(Grid::Full),
                test: Test::T,
                coverage: None,
                ..nested
            },
            Protocol::SainiKhalid => Self {
                learners: learners("bag-rt:prune rt:prune linear mlp rbf decision-table"),
                validation: Some(Resampling::Percent {
                    percent: 30,
                    repeats: 30,
                }),
                tuning: by_mmre(Grid::None),
                coverage: None,
                pred: vec![50, 75],
                ..nested
            },
        }
    }
}
