//! The part of the leak guard that looks at efforts, and so must be run again for each training
//! set.

use effortcast_core::data::{Feature, Frame, Guard, Meaning};
use effortcast_core::stats::summary::median;
use itertools::Itertools;

use super::identity::{self, Figures};

/// A column with a suspect name leaks if its rank correlation with effort is above this.
const FOLLOWS: f64 = 0.4;

/// An estimate further than this factor from the typical effort is in other units, and so is a
/// size.
const SAME_UNIT: f64 = 5.0;

/// How a column gives the effort away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Giveaway {
    /// It is worked out from the effort.
    Alone,
    /// It has a suspect name, and follows the effort.
    Follows,
    /// It gives the effort exactly, together with the column at this place in the table.
    With(usize),
}

/// What was decided about a column without looking at efforts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    /// It predicts unless it gives the effort away.
    Open,
    /// It predicts in any case: the user asked for it, or it is a category.
    Kept,
    /// It never predicts, but may be the other half of an identity.
    LeftOut,
}

/// A column, over the finished projects.
#[derive(Clone, Debug)]
pub(super) struct Suspect {
    /// Its place in the table.
    pub(super) column: usize,
    pub(super) feature: Feature,
    pub(super) values: Vec<f64>,
    pub(super) standing: Standing,
    /// Whether its values are checked at all.
    pub(super) checked: bool,
    /// Whether its name says that it is known only afterwards.
    pub(super) named_afterwards: bool,
    /// Whether its name says that it may be.
    pub(super) named_suspect: bool,
    /// Whether it is taken for the team's estimate only as long as it is in the effort's unit.
    pub(super) presumed_estimate: bool,
}

/// Whether estimates are in the unit of their efforts.
pub(super) fn is_same_unit(pairs: impl Iterator<Item = (f64, f64)>) -> bool {
    let ratios = pairs
        .map(|(estimate, effort)| effort / estimate)
        .filter(|ratio| ratio.is_normal());
    (1.0 / SAME_UNIT..SAME_UNIT).contains(&median(&ratios.collect_vec()))
}

/// One column over the rows that are being judged.
struct Sampled<'a> {
    /// Its place among the suspects.
    at: usize,
    suspect: &'a Suspect,
    meaning: Meaning,
    figures: Figures,
}

impl Sampled<'_> {
    /// A size or an estimate is honest even where it is in step with the effort.
    fn alone(&self, effort: &Figures) -> Option<Giveaway> {
        match self.meaning {
            Meaning::TeamEstimate if identity::is_copy(effort, &self.figures) => {
                Some(Giveaway::Alone)
            }
            Meaning::Plain if identity::alone(effort, &self.figures) => Some(Giveaway::Alone),
            Meaning::Plain
                if self.suspect.named_suspect && self.figures.follows(effort).abs() > FOLLOWS =>
            {
                Some(Giveaway::Follows)
            }
            _ => None,
        }
    }

    /// The higher, the sooner it takes the blame for a pair. At 0 it never does.
    fn suspicion(&self, follows: bool) -> u8 {
        let afterwards = self.suspect.named_afterwards || follows;
        if self.meaning == Meaning::Plain {
            1 + u8::from(self.suspect.named_suspect) + 2 * u8::from(afterwards)
        } else {
            0
        }
    }
}

/// A history's columns that may predict, or may show that another must not.
#[derive(Clone, Debug)]
pub struct LeakGuard {
    suspects: Vec<Suspect>,
    efforts: Vec<f64>,
    /// What all rows together allow.
    own: Vec<Feature>,
}

impl LeakGuard {
    /// Also gives what all rows show, as (place in the table, how).
    pub(super) fn new(suspects: Vec<Suspect>, efforts: Vec<f64>) -> (Self, Vec<(usize, Giveaway)>) {
        let all = Vec::from_iter(0..efforts.len());
        let mut guard = Self {
            suspects,
            efforts,
            own: Vec::new(),
        };
        let found = guard.giveaways(&all);
        guard.own = guard
            .allowed(&all, &found)
            .into_iter()
            .map(|(_, feature)| feature)
            .collect();
        let found = guard
            .suspects
            .iter()
            .zip(found)
            .filter_map(|(suspect, how)| Some((suspect.column, how?)))
            .collect();
        (guard, found)
    }

    fn meaning(&self, suspect: &Suspect, rows: &[usize]) -> Meaning {
        match suspect.presumed_estimate {
            true if is_same_unit(
                rows.iter()
                    .map(|&row| (suspect.values[row], self.efforts[row])),
            ) =>
            {
                Meaning::TeamEstimate
            }
            true => Meaning::Size,
            false => suspect.feature.meaning,
        }
    }

    /// How each suspect gives the efforts of some rows away, if it does.
    fn giveaways(&self, rows: &[usize]) -> Vec<Option<Giveaway>> {
        let effort = Figures::new(&self.efforts, rows);
        let sample = |(at, suspect)| Sampled {
            at,
            suspect,
            meaning: self.meaning(suspect, rows),
            figures: Figures::new(&suspect.values, rows),
        };
        let mut columns = self
            .suspects
            .iter()
            .enumerate()
            .filter(|(_, suspect)| suspect.checked)
            .map(sample)
            .collect_vec();
        let mut alone = vec![None; self.suspects.len()];
        columns
            .iter()
            .for_each(|column| alone[column.at] = column.alone(&effort));
        columns.retain(|column| alone[column.at] != Some(Giveaway::Alone));

        let mut paired = vec![None; self.suspects.len()];
        let suspicion = |column: &Sampled| column.suspicion(alone[column.at].is_some());
        for (a, b) in columns.iter().tuple_combinations() {
            let are_parts = identity::sum(&effort, &a.figures, &b.figures);
            if !are_parts && !identity::otherwise(&effort, &a.figures, &b.figures) {
                continue;
            }
            let a_is_worse =
                (suspicion(a), a.figures.is_finer_than(&b.figures)) > (suspicion(b), false);
            for (column, other, is_worse) in [(a, b, a_is_worse), (b, a, !a_is_worse)] {
                if suspicion(column) > 0 && (are_parts || is_worse) {
                    paired[column.at].get_or_insert(Giveaway::With(other.suspect.column));
                }
            }
        }
        paired
            .into_iter()
            .zip(alone)
            .map(|(paired, alone)| paired.or(alone))
            .collect()
    }

    fn allowed(&self, rows: &[usize], found: &[Option<Giveaway>]) -> Vec<(&Suspect, Feature)> {
        let predicts = |(suspect, how): &(&Suspect, &Option<Giveaway>)| match suspect.standing {
            Standing::Open => how.is_none(),
            Standing::Kept => true,
            Standing::LeftOut => false,
        };
        let allowed = self.suspects.iter().zip(found).filter(predicts);
        allowed
            .map(|(suspect, _)| {
                (
                    suspect,
                    Feature {
                        meaning: self.meaning(suspect, rows),
                        ..suspect.feature.clone()
                    },
                )
            })
            .collect()
    }
}

impl Guard for LeakGuard {
    fn predictors(&self, rows: &[usize]) -> Option<Frame> {
        let (suspects, features): (Vec<&Suspect>, Vec<Feature>) = self
            .allowed(rows, &self.giveaways(rows))
            .into_iter()
            .unzip();
        (features != self.own).then(|| {
            Frame::from_fn(features.into(), self.efforts.len(), |row, at| {
                suspects[at].values[row]
            })
        })
    }
}
