//! What a comparison does, apart from the data that it does it to.

use serde::{Deserialize, Serialize};

use crate::fitting::{Search, Tuning};
use crate::learners::Grid;
use crate::measure::Measure;
use crate::split::Resampling;
use crate::stats::paired::Test;
use crate::study::{Choosing, Rules};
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
    /// Levels of PRED to report beside 25.
    pub pred: Vec<u32>,
    /// Whether to analyse features, diversity and outliers.
    pub analyses: bool,
    /// Whether to run each history again after feature selection.
    pub rerun_selected: bool,
    /// The seed of every random choice.
    pub seed: Seed,
}

impl Plan {
    /// Checks that the parts go together.
    ///
    /// # Errors
    /// If the measure cannot rank learners under this plan, or the search is not the protocol's.
    pub fn check(&self) -> Result<()> {
        let measure = self.tuning.measure;
        let has_no_best = matches!(
            measure,
            Measure::Correlation | Measure::Bias | Measure::SignedMre | Measure::Coverage
        );
        if has_no_best || (measure == Measure::IntervalScore && self.coverage.is_none()) {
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
        Ok(())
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
            pred: self.pred.clone(),
            seed: self.seed,
        }
    }

    /// A protocol's own plan.
    pub fn of(protocol: Protocol) -> Self {
        let learners = |list: &str| {
            list.split(' ')
                .map(|spec| spec.parse().expect("a built-in learner"))
                .collect()
        };
        let nested = Self {
            protocol,
            learners: learners("auto median atlm lp4ee analogy rt forest boost rbf bag-mlp"),
            validation: None,
            tuning: Tuning::default(),
            test: Test::CorrectedT,
            coverage: Some(Coverage::default()),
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
