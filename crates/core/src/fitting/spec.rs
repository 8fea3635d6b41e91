//! A learner as a user names it: `mlp:hidden=5,epochs=500`.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::learners::LEARNERS;
use crate::learners::{AnyLearner, Grid, Param, Setting};
use crate::recipe::SWITCHES;
use crate::{Error, Result, Seed};

/// A learner, and the parameters that are fixed. The others are tuned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Spec {
    /// Its place in [`LEARNERS`], where `auto` is first.
    index: usize,
    fixed: Setting,
}

impl Spec {
    /// The learner's name.
    pub fn name(&self) -> &'static str {
        LEARNERS[self.index].0
    }

    /// The learner.
    pub fn learner(&self) -> &'static AnyLearner {
        LEARNERS[self.index].1
    }

    /// The values that the user fixed.
    pub fn fixed(&self) -> &Setting {
        &self.fixed
    }

    /// This spec with one more value fixed.
    pub fn with(self, param: &Param, value: f64) -> Self {
        Self {
            fixed: self.fixed.with(param, value),
            ..self
        }
    }

    /// This spec, with each parameter that a past setting has no value for fixed at its default.
    pub(crate) fn untuned_beyond(&self, setting: &Setting) -> Self {
        let open = self
            .tuned(Grid::Quick)
            .into_iter()
            .filter(|param| setting.fixed(param).is_none());
        open.fold(self.clone(), |spec, param| spec.with(&param, param.default))
    }

    /// The seed for this learner's fits. Fixing a parameter does not change it.
    pub fn seed(&self, seed: Seed) -> Seed {
        seed.child(self.name())
    }

    /// The error for a fit of this learner that failed.
    pub fn failure(&self, reason: String) -> Error {
        Error::fit(&self.to_string(), &reason)
    }

    /// The parameters that a grid tunes.
    pub fn tuned(&self, grid: Grid) -> Vec<Param> {
        let params = self.learner().info().params.into_iter();
        params
            .filter(|param| self.fixed.fixed(param).is_none() && param.values(grid).len() > 1)
            .collect()
    }

    /// Every setting in a grid. There is at least one.
    pub fn settings(&self, grid: Grid) -> Vec<Setting> {
        self.tuned(grid)
            .iter()
            .fold(vec![self.fixed.clone()], |settings, param| {
                let pairs = settings.into_iter().cartesian_product(param.values(grid));
                pairs
                    .map(|(setting, value)| setting.with(param, *value))
                    .collect()
            })
    }

    /// Parses several specs, each given alone or in a comma-separated list.
    ///
    /// # Errors
    /// If one names no learner, or sets what its learner lacks.
    pub fn parse_list(texts: &[impl AsRef<str>]) -> Result<Vec<Self>> {
        let mut specs: Vec<String> = Vec::new();
        for text in texts {
            for (place, part) in text
                .as_ref()
                .split(',')
                .map(str::trim)
                .filter(|part| !part.is_empty())
                .enumerate()
            {
                let is_learner = part.contains(':')
                    || LEARNERS
                        .iter()
                        .any(|(name, _)| name.eq_ignore_ascii_case(part));
                match specs.last_mut() {
                    Some(last) if place > 0 && last.contains(':') && !is_learner => {
                        *last = format!("{last},{part}")
                    }
                    _ => specs.push(part.into()),
                }
            }
        }
        specs.iter().map(|spec| spec.parse()).collect()
    }
}

impl FromStr for Spec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.to_lowercase();
        let (name, settings) = lower.split_once(':').unwrap_or((&lower, ""));
        let index = LEARNERS
            .iter()
            .position(|(known, _)| *known == name.trim().replace('_', "-"))
            .ok_or_else(|| {
                let known = LEARNERS.iter().map(|(name, _)| name).join(", ");
                Error::usage(
                    format!("there is no learner called \"{name}\""),
                    format!("choose from {known}"),
                )
            })?;
        let params = [&LEARNERS[index].1.info().params[..], &SWITCHES].concat();
        let mut fixed = Setting::default();
        for part in settings.split(',').filter(|part| !part.trim().is_empty()) {
            let (key, value) = part
                .split_once('=')
                .map_or((part.trim(), "on"), |(key, value)| {
                    (key.trim(), value.trim())
                });
            let param = params
                .iter()
                .find(|param| param.name == key)
                .ok_or_else(|| {
                    let known = params.iter().map(|param| param.name).join(", ");
                    Error::usage(
                        format!("{name} has no setting called \"{key}\""),
                        format!("its settings are {known}"),
                    )
                })?;
            let (low, high) = param.limits;
            let number = match value {
                "on" | "yes" | "true" if (low, high) == (0.0, 1.0) && param.whole => Some(1.0),
                "off" | "no" | "false" => Some(0.0),
                _ => value.parse::<f64>().ok(),
            };
            let valid = number.filter(|number| {
                (low..=high).contains(number) && (!param.whole || number.fract() == 0.0)
            });
            let help = || {
                format!(
                    "give a {}number from {low} to {high}",
                    if param.whole { "whole " } else { "" }
                )
            };
            fixed = fixed.with(
                param,
                valid.ok_or_else(|| {
                    Error::usage(format!("{name} cannot take \"{}\"", part.trim()), help())
                })?,
            );
        }
        Ok(Self { index, fixed })
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.fixed == Setting::default() {
            f.write_str(self.name())
        } else {
            write!(f, "{}:{}", self.name(), self.fixed)
        }
    }
}

impl TryFrom<String> for Spec {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Spec> for String {
    fn from(spec: Spec) -> Self {
        spec.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_full_grids_have_table_4s_sizes() {
        let names = [
            "mlp", "rbf", "rt", "bag-mlp", "bag-rbf", "bag-rt", "rand-mlp", "ncl",
        ];
        let sizes = names.map(|name| name.parse::<Spec>().unwrap().settings(Grid::Full).len());
        assert_eq!(sizes, [225, 25, 20, 675, 75, 60, 675, 2025]);
    }

    #[test]
    fn a_list_tells_settings_from_learners() {
        let specs = Spec::parse_list(&["RT,mlp:hidden=5,log,median", "analogy:k=3"]).unwrap();
        assert_eq!(
            specs.iter().join(" "),
            "rt mlp:hidden=5,log=1 median analogy:k=3"
        );
    }

    #[test]
    fn bad_specs_say_what_is_allowed() {
        let help = |text: &str| text.parse::<Spec>().unwrap_err().help().unwrap().to_owned();
        assert!(help("tree").contains("decision-table, rt, mlp"));
        assert!(help("mlp:units=3").contains("hidden, rate"));
        assert_eq!(help("ncl:penalty=1.5"), "give a number from 0 to 1");
        assert_eq!(
            help("mlp:epochs=2.5"),
            "give a whole number from 1 to 100000"
        );
    }
}
