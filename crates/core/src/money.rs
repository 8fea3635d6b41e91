//! Amounts of money, which must add up to the cent.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::notice::grouped;
use crate::{Change, Detailed, Error, Result};

/// ISO 4217's currencies that have no minor unit, and those with one of three digits.
const WHOLE: [&str; 16] = [
    "BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "VND", "VUV",
    "XAF", "XOF", "XPF",
];
const THOUSANDTHS: [&str; 7] = ["BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"];

const LONGEST_NAME: usize = 5;

/// A code such as EUR or a sign such as €. It may be empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Currency(String);

impl Currency {
    /// A currency as someone typed it.
    ///
    /// # Errors
    /// If it is long, or has a digit.
    pub fn new(name: &str) -> Result<Self> {
        let name = name.trim();
        if name.chars().count() > LONGEST_NAME
            || name.contains(|c: char| c.is_numeric() || c.is_control())
        {
            let error = Error::usage(
                format!("\"{name}\" is no currency"),
                "give a code such as EUR, or a sign such as €",
            );
            return Err(error.remedied_by([Change::choose("currency")]));
        }
        let is_code = name.len() == 3 && name.is_ascii();
        Ok(Self(if is_code {
            name.to_uppercase()
        } else {
            name.into()
        }))
    }

    /// Its code or sign.
    pub fn name(&self) -> &str {
        &self.0
    }

    /// Whether none was given.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The digits of its minor unit.
    pub fn decimals(&self) -> usize {
        match self.name() {
            name if WHOLE.contains(&name) => 0,
            name if THOUSANDTHS.contains(&name) => 3,
            _ => 2,
        }
    }

    /// Its minor unit: a cent, for most.
    pub fn cent(&self) -> f64 {
        10f64.powi(-(self.decimals() as i32))
    }

    /// A figure that is already text, as "EUR 1,200" or "€1,200".
    pub fn with(&self, figure: &str) -> String {
        let space = if self.0.ends_with(char::is_alphabetic) {
            " "
        } else {
            ""
        };
        format!("{}{space}{figure}", self.0)
    }

    /// An amount to the cent.
    pub fn exact(&self, amount: f64) -> String {
        self.with(&grouped(to_step(amount, self.cent()), self.decimals()))
    }
}

/// A value as so many whole steps. The step is a power of ten.
fn steps_of(count: f64, step: f64) -> f64 {
    // Dividing by 100 gives the double that "0.07" does, which multiplying by 0.01 need not.
    if step < 1.0 {
        count / (1.0 / step).round()
    } else {
        count * step
    }
}

/// A value rounded to a step, which is a power of ten.
pub fn to_step(value: f64, step: f64) -> f64 {
    steps_of((value / step).round(), step)
}

/// Some parts rounded to a step, so that they add up to their rounded sum. Those that lose most by
/// rounding down are rounded up.
pub fn adding_up(parts: &[f64], step: f64) -> Vec<f64> {
    let mut counts = parts.iter().map(|part| (part / step).floor()).collect_vec();
    let short = (parts.iter().sum::<f64>() / step).round() - counts.iter().sum::<f64>();
    let losses = parts
        .iter()
        .zip(&counts)
        .map(|(part, count)| count - part / step)
        .collect_vec();
    crate::stats::summary::order(&losses)
        .into_iter()
        .take(short as usize)
        .for_each(|at| counts[at] += 1.0);
    counts
        .into_iter()
        .map(|count| steps_of(count, step))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thirds_add_up_to_the_cent() {
        assert_eq!(adding_up(&[100.0 / 3.0; 3], 0.01), [33.34, 33.33, 33.33]);
        assert_eq!(adding_up(&[14.0, 14.5, -3.0], 10.0), [10.0, 20.0, 0.0]);
    }

    #[test]
    fn a_currency_has_its_own_decimals() {
        let shown =
            ["eur", "JPY", "€", ""].map(|name| Currency::new(name).unwrap().exact(1234.567));
        assert_eq!(
            shown,
            ["EUR 1,234.57", "JPY 1,235", "€1,234.57", "1,234.57"]
        );
    }
}
