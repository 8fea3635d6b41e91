//! Parameters, and values for them.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Which values of each parameter tuning tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Grid {
    /// A few values of the parameters that matter most
    #[default]
    Quick,
    /// Every value in Minku and Yao's Table 4
    Full,
    /// No tuning: each parameter's default, which is Weka's or scikit-learn's
    None,
}

/// One number that changes how a learner fits.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Param {
    /// Its name in a learner's spec.
    pub name: &'static str,
    /// What it does.
    pub about: &'static str,
    /// The least and the greatest value.
    pub limits: (f64, f64),
    /// Whether only whole numbers make sense.
    pub whole: bool,
    /// Its value where it is neither fixed nor tuned.
    pub default: f64,
    quick: &'static [f64],
    full: &'static [f64],
}

impl Param {
    /// Any number within limits.
    pub const fn real(
        name: &'static str,
        about: &'static str,
        limits: (f64, f64),
        default: f64,
    ) -> Self {
        Self {
            name,
            about,
            limits,
            whole: false,
            default,
            quick: &[],
            full: &[],
        }
    }

    /// A whole number within limits.
    pub const fn whole(
        name: &'static str,
        about: &'static str,
        limits: (f64, f64),
        default: f64,
    ) -> Self {
        Self {
            whole: true,
            ..Self::real(name, about, limits, default)
        }
    }

    /// Off unless asked for.
    pub const fn switch(name: &'static str, about: &'static str) -> Self {
        Self::whole(name, about, (0.0, 1.0), 0.0)
    }

    /// With values to tune over.
    pub const fn tuned(self, quick: &'static [f64], full: &'static [f64]) -> Self {
        Self {
            quick,
            full,
            ..self
        }
    }

    /// The values that a grid tries.
    pub fn values(&self, grid: Grid) -> &[f64] {
        match grid {
            Grid::Quick if !self.quick.is_empty() => self.quick,
            Grid::Full if !self.full.is_empty() => self.full,
            _ => std::slice::from_ref(&self.default),
        }
    }
}

/// The switch that every learner has for working on the log scale.
pub const LOG: Param = Param::switch(
    "log",
    "learn ln(effort) from the logarithms of columns that are never negative",
);

/// The switch that every learner has for keeping no one project's figures.
pub const ANONYMOUS: Param = Param::switch(
    "anonymous",
    "learn from figures blurred by up to 2%, and keep no leaf, cell or cluster of under three projects",
);

/// With [`ANONYMOUS`], the fewest projects that a figure may be drawn from. Of two, each could work
/// out the other's.
const LEAST_CROWD: usize = 3;

/// Values by parameter name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Setting(BTreeMap<String, f64>);

impl Setting {
    /// A parameter's value, if it is set.
    pub fn fixed(&self, param: &Param) -> Option<f64> {
        self.0.get(param.name).copied()
    }

    /// A parameter's value, or else its default.
    pub fn get(&self, param: &Param) -> f64 {
        self.fixed(param).unwrap_or(param.default)
    }

    /// A whole-number parameter's value.
    pub fn count(&self, param: &Param) -> usize {
        self.get(param) as usize
    }

    /// Whether a switch is on.
    pub fn is_on(&self, param: &Param) -> bool {
        self.get(param) != 0.0
    }

    /// The fewest different rows that a leaf, a cell or a cluster may stand for.
    pub(crate) fn least_rows(&self) -> usize {
        if self.is_on(&ANONYMOUS) {
            LEAST_CROWD
        } else {
            1
        }
    }

    /// This setting with one value changed.
    pub fn with(mut self, param: &Param, value: f64) -> Self {
        self.0.insert(param.name.into(), value);
        self
    }

    /// Equal for settings that agree on all but `ignored`.
    pub(crate) fn key_without(&self, ignored: &[&Param]) -> Vec<(&str, u64)> {
        let kept = self
            .0
            .iter()
            .filter(|(name, _)| ignored.iter().all(|param| param.name != *name));
        kept.map(|(name, value)| (name.as_str(), value.to_bits()))
            .collect()
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}",
            self.0
                .iter()
                .map(|(name, value)| format!("{name}={value}"))
                .format(",")
        )
    }
}
