//! A tree as rules that a manager can read.

use itertools::Itertools;
use serde::Serialize;

use super::{Test, Tree};
use crate::data::Feature;
use crate::notice::rounded;

/// One leaf: what leads to it, and what it predicts.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Rule {
    /// What must all hold, one condition per feature.
    pub conditions: Vec<String>,
    /// The effort that the leaf predicts.
    pub effort: f64,
    /// How many projects it was grown from.
    pub projects: f64,
}

#[derive(Clone)]
enum Bound {
    Between(f64, f64),
    Words(String),
}

impl Tree {
    /// The leaves from left to right.
    pub fn rules(&self, features: &[Feature]) -> Vec<Rule> {
        let mut rules = Vec::new();
        let mut waiting = vec![(0, Vec::<(&Feature, Bound)>::new())];
        while let Some((index, path)) = waiting.pop() {
            let node = &self.0[index];
            let Some((split, feature)) = node
                .split
                .as_ref()
                .and_then(|s| Some((s, features.get(s.feature as usize)?)))
            else {
                let conditions = path
                    .iter()
                    .map(|(feature, bound)| bound.describe(&feature.name))
                    .collect();
                rules.push(Rule {
                    conditions,
                    effort: node.value,
                    projects: node.weight,
                });
                continue;
            };
            for (branch, child) in split.children().enumerate().rev() {
                let mut path = path.clone();
                let names = |levels: &[u32]| {
                    levels
                        .iter()
                        .map(|level| feature.show(f64::from(*level)))
                        .join(" or ")
                };
                let bound = match (&split.test, branch) {
                    (Test::Below(limit), 0) => Bound::Between(f64::NEG_INFINITY, *limit),
                    (Test::Below(limit), _) => Bound::Between(*limit, f64::INFINITY),
                    (Test::Among(levels), 0) => Bound::Words(format!("is {}", names(levels))),
                    (Test::Among(levels), _) => Bound::Words(format!("is not {}", names(levels))),
                    (Test::Each(levels), _) => {
                        Bound::Words(format!("is {}", names(&levels[branch..=branch])))
                    }
                };
                match (
                    path.iter_mut()
                        .find(|(earlier, _)| earlier.name == feature.name),
                    bound,
                ) {
                    (Some((_, Bound::Between(low, high))), Bound::Between(from, to)) => {
                        (*low, *high) = (low.max(from), high.min(to));
                    }
                    (_, bound) => path.push((feature, bound)),
                }
                waiting.push((child, path));
            }
        }
        rules.retain(|rule| rule.projects > 0.0);
        rules
    }
}

impl Bound {
    fn describe(&self, name: &str) -> String {
        match *self {
            Self::Between(f64::NEG_INFINITY, high) => {
                format!("{name} is under {}", rounded(high, 5))
            }
            Self::Between(low, f64::INFINITY) => format!("{name} is {} or more", rounded(low, 5)),
            Self::Between(low, high) => format!(
                "{name} is from {} to under {}",
                rounded(low, 5),
                rounded(high, 5)
            ),
            Self::Words(ref words) => format!("{name} {words}"),
        }
    }
}
