//! Entrants whose predictions are made elsewhere.

use itertools::Itertools;

use super::entrant::Entrant;
use super::quantiles::{at_level, stored};
use super::{Outcome, Quantile, Seconds, Study};
use crate::data::{Dataset, pick};
use crate::fitting::floored;
use crate::learners::Fit;
use crate::split::Split;
use crate::stats::summary::sorted;
use crate::{Error, Result};

/// What another tool made of one split.
#[derive(Clone, Debug, Default)]
pub struct Given {
    /// One for each test row.
    pub predicted: Vec<f64>,
    /// Each test row's quantiles, at any levels, or none at all.
    pub quantiles: Vec<Vec<Quantile>>,
    /// How long it took, if that is known.
    pub seconds: Option<Seconds>,
}

/// Quantiles that were fitted one by one can cross. Sorting them is the usual repair, and never
/// makes them worse.
fn in_order(quantiles: &[Quantile], floor: f64) -> Vec<Quantile> {
    let levels = sorted(quantiles.iter().map(|quantile| quantile.level).collect());
    let efforts = sorted(
        quantiles
            .iter()
            .map(|quantile| floored(quantile.effort, floor))
            .collect(),
    );
    levels
        .into_iter()
        .zip(efforts)
        .map(|(level, effort)| Quantile { level, effort })
        .collect()
}

impl Given {
    fn check(&self, rows: usize) -> Fit<()> {
        if self.predicted.len() != rows || ![0, rows].contains(&self.quantiles.len()) {
            return Err(format!(
                "it did not give one prediction for each of {rows} rows"
            ));
        }
        let quantiles = self
            .quantiles
            .iter()
            .flatten()
            .map(|quantile| quantile.effort);
        match self
            .predicted
            .iter()
            .copied()
            .chain(quantiles)
            .all(f64::is_finite)
        {
            true => Ok(()),
            false => Err(Outcome::NOT_FINITE.into()),
        }
    }
}

impl Study {
    fn outcome_of(&self, split: &Split, given: Given) -> Fit<Outcome> {
        given.check(split.test.len())?;
        let data = &self.history.data;
        let floor = Dataset::floor_of(&pick(&data.efforts, &split.train(data.len())));
        let mut outcome = Outcome {
            predicted: given.predicted,
            seconds: given.seconds,
            ..Outcome::default()
        };
        if self.rules.floors {
            outcome
                .predicted
                .iter_mut()
                .for_each(|predicted| *predicted = floored(*predicted, floor));
        }
        if let Some([low, high]) = self.rules.range_levels() {
            let rows = given
                .quantiles
                .iter()
                .map(|row| in_order(row, floor))
                .collect_vec();
            let range = |row: &Vec<Quantile>| at_level(row, low).zip(at_level(row, high));
            outcome.ranges = rows
                .iter()
                .map(range)
                .collect::<Option<_>>()
                .unwrap_or_default();
            let wanted = rows.iter().cartesian_product(self.rules.levels.iter());
            outcome.quantiles = wanted
                .map(|(row, level)| at_level(row, *level).map_or(f32::NAN, stored))
                .collect();
        }
        Ok(outcome)
    }

    /// Lets another tool take part, with what it made of each split or why it failed there. Its
    /// predictions get the same floor as any other.
    ///
    /// # Errors
    /// If its name is taken, or it does not have one entry for each split.
    pub fn enter_given(&mut self, name: &str, splits: Vec<Fit<Given>>) -> Result<()> {
        if self.entrants.iter().any(|entrant| entrant.name == name) {
            return Err(Error::input(
                format!("two learners are both called \"{name}\""),
                "rename your own",
            ));
        }
        if splits.len() != self.splits.len() {
            let problem = format!(
                "{name} has {} splits of {}, and not {}",
                splits.len(),
                self.history.name,
                self.splits.len()
            );
            return Err(Error::input(problem, "give a result for each"));
        }
        let given = self
            .splits
            .iter()
            .zip(splits)
            .map(|(split, given)| self.outcome_of(split, given?))
            .collect();
        self.entrants.push(Entrant {
            name: name.into(),
            learner: None,
            given,
            sample: None,
        });
        Ok(())
    }
}
