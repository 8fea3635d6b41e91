//! Which features CFS ranks highest, and how high the trees put them.

use serde::Serialize;

use super::run::Run;
use crate::fitting::{Fitted, Train, fit_all, fit_with};
use crate::learners::Learnt;
use crate::recipe::cfs;
use crate::stats::summary::share;
use crate::study::Study;
use crate::{Context, Result};

const LEVELS: usize = 3;

/// One feature.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FeatureRank {
    /// Its name.
    pub feature: String,
    /// CFS's merit once it has entered.
    pub merit: f64,
    /// Whether CFS selects it.
    pub selected: bool,
    /// The share of the trees that test it at each of levels 0 (the root) to 2.
    pub tree_shares: [f64; LEVELS],
    /// The first of those levels at which more than half do.
    pub tree_level: Option<usize>,
}

pub(super) fn rank(
    study: &Study,
    trains: &[Train],
    runs: &[Run],
    cx: &Context,
) -> Result<Vec<FeatureRank>> {
    let data = &study.history.data;
    let tested = |at: usize, fitted: Fitted| -> [Vec<String>; LEVELS] {
        let Learnt::Tree(tree) = &fitted.learnt else {
            return Default::default();
        };
        let name = |feature| {
            trains[at].data.frame.features()[fitted.recipe.origin(feature)]
                .name
                .clone()
        };
        std::array::from_fn(|level| tree.features_at(level).into_iter().map(name).collect())
    };
    let trees = match runs.iter().find(|run| run.spec.name() == "rt") {
        Some(run) => fit_with(run.spec, trains, &run.settings, cx, tested)?,
        None => fit_all(&"rt".parse()?, trains, &study.rules.tuning, cx, tested)?,
    };
    let selected = cfs::select(data);
    let describe = |(at, merit): (usize, f64)| {
        let tree_shares: [f64; LEVELS] = std::array::from_fn(|level| {
            share(
                trees
                    .iter()
                    .flatten()
                    .map(|tree| tree[level].contains(&data.frame.features()[at].name)),
            )
        });
        let tree_level = tree_shares.iter().position(|share| *share > 0.5);
        FeatureRank {
            feature: data.frame.features()[at].name.clone(),
            merit,
            selected: selected.contains(&at),
            tree_shares,
            tree_level,
        }
    };
    Ok(cfs::rank(data).into_iter().map(describe).collect())
}
