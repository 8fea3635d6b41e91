//! The part of the leak guard that looks at efforts, and so must be run again for each training
//! set.

use effortcast_core::data::{Feature, Frame, Guard, Meaning};
use itertools::Itertools;

use super::identity::{self, Figures};
use super::meanings::{self, looks_like_an_estimate};
use super::suspect::{Giveaway, Sampled, Suspect, Trust};
use crate::reading::shape;

/// A doubtful column leaks if its rank correlation with effort is above this.
const FOLLOWS: f64 = 0.4;

/// One with a suspect word must follow the effort this much beyond what the size or the estimate
/// explains. An honest count grows with the size, but does not know how the work went.
const SUSPECT_SURPRISE: f64 = 0.2;

/// The same for a part of the effort, which has no word against it.
const PART_SURPRISE: f64 = 0.45;

/// Nothing known beforehand stays within this share of a multiple of the effort.
const TOO_CLOSE: f64 = 0.035;

/// Nor does a measured figure stay within this share, where the team's own figures miss by this
/// many times as much.
const CLOSE: f64 = 0.15;
const CLOSER_THAN_THE_TEAM: f64 = 2.0;

/// A column echoes a leak if their rank correlation is above this, and above its own with effort by
/// this much.
const ECHOES: f64 = 0.9;
const ECHO_MARGIN: f64 = 0.2;

/// A phase stays within this much of its usual share of the effort.
const STEADY: f64 = 0.45;

/// Subsets of at most this many columns are tried as the parts of the effort.
const MOST_PARTS: usize = 8;

/// A history's columns that may predict, or may show that another must not.
#[derive(Clone, Debug)]
pub struct LeakGuard {
    suspects: Vec<Suspect>,
    efforts: Vec<f64>,
    /// What all rows together allow.
    own: Vec<Feature>,
}

/// What all rows show of one column.
pub(super) struct Finding {
    /// Its place in the table.
    pub(super) column: usize,
    pub(super) giveaway: Option<Giveaway>,
    pub(super) meaning: Meaning,
}

impl LeakGuard {
    pub(super) fn new(suspects: Vec<Suspect>, efforts: Vec<f64>) -> (Self, Vec<Finding>) {
        let mut guard = Self {
            suspects,
            efforts,
            own: Vec::new(),
        };
        let columns = guard.judge(&Vec::from_iter(0..guard.efforts.len()));
        let finding = |column: &Sampled| Finding {
            column: column.suspect.column,
            giveaway: column.giveaway,
            meaning: column.meaning,
        };
        let findings = columns.iter().map(finding).collect();
        guard.own = features(&columns);
        (guard, findings)
    }

    fn judge(&self, rows: &[usize]) -> Vec<Sampled<'_>> {
        let effort = Figures::new(&self.efforts, rows);
        let mut columns = self
            .suspects
            .iter()
            .map(|suspect| sample(suspect, rows, &effort))
            .collect_vec();
        let alone = columns
            .iter()
            .map(|column| alone(column, &columns, &effort))
            .collect_vec();
        columns
            .iter_mut()
            .zip(alone)
            .for_each(|(column, giveaway)| column.giveaway = giveaway);
        find_pairs(&mut columns, &effort);
        find_parts(&mut columns, &effort);
        find_echoes(&mut columns, &effort);
        meanings::infer(&mut columns, &effort);
        find_outcomes(&mut columns, &effort);
        columns
    }
}

impl Guard for LeakGuard {
    fn predictors(&self, rows: &[usize]) -> Option<Frame> {
        let columns = self.judge(rows);
        let features = features(&columns);
        let values = columns
            .iter()
            .filter(|column| column.predicts())
            .map(|column| &column.suspect.values)
            .collect_vec();
        (features != self.own).then(|| {
            Frame::from_fn(features.into(), self.efforts.len(), |row, at| {
                values[at][row]
            })
        })
    }
}

fn features(columns: &[Sampled]) -> Vec<Feature> {
    let feature = |column: &Sampled| Feature {
        meaning: column.meaning,
        ..column.suspect.feature.clone()
    };
    columns
        .iter()
        .filter(|column| column.predicts())
        .map(feature)
        .collect()
}

fn sample<'a>(suspect: &'a Suspect, rows: &[usize], effort: &Figures) -> Sampled<'a> {
    let figures = Figures::new(&suspect.values, rows);
    let meaning = match suspect.presumed_estimate {
        true if shape::is_same_unit(figures.values(), effort.values()) => Meaning::TeamEstimate,
        true => Meaning::Size,
        false => suspect.feature.meaning,
    };
    Sampled {
        suspect,
        figures,
        meaning,
        giveaway: None,
    }
}

/// A size or an estimate is honest even where it is in step with the effort.
fn alone(column: &Sampled, all: &[Sampled], effort: &Figures) -> Option<Giveaway> {
    let figures = &column.figures;
    let trust = column.suspect.trust;
    match column.meaning {
        Meaning::TeamEstimate => {
            return identity::is_copy(effort, figures).then_some(Giveaway::Alone);
        }
        Meaning::Plain if column.is_number() => {}
        _ => return None,
    }
    let looseness = identity::looseness(effort, figures);
    let is_closer_than_the_team = || {
        let least = foretellers(all)
            .map(|other| identity::looseness(effort, other))
            .reduce(f64::min);
        looseness <= CLOSE
            && least.is_some_and(|least| least > CLOSER_THAN_THE_TEAM * looseness)
            && !shape::is_round(figures.values())
    };
    let follows = || {
        figures.follows(effort).abs() > FOLLOWS
            && !(column.suspect.could_be_estimate && looks_like_an_estimate(figures, effort))
    };
    match trust {
        _ if identity::alone(effort, figures) => Some(Giveaway::Alone),
        _ if looseness <= TOO_CLOSE => Some(Giveaway::TooClose),
        Trust::Doubtful if follows() => Some(Giveaway::Follows),
        Trust::Suspect
            if follows() && follows_the_surprise(column, all, effort, SUSPECT_SURPRISE) =>
        {
            Some(Giveaway::Follows)
        }
        Trust::Plain | Trust::Suspect if is_closer_than_the_team() => Some(Giveaway::TooClose),
        _ => None,
    }
}

/// The higher, the sooner a column takes the blame for a pair. What is worked out can be negative,
/// and tends to have more decimals.
fn suspicion(column: &Sampled) -> impl PartialOrd + use<> {
    let trust = if column.giveaway.is_some() {
        Trust::Hindsight
    } else {
        column.suspect.trust
    };
    let values = column.figures.values();
    (
        trust,
        values.iter().any(|value| *value < 0.0),
        -column.figures.rounding(),
        !shape::is_round(values),
    )
}

fn find_pairs(columns: &mut [Sampled], effort: &Figures) {
    let is_checked = |column: &Sampled| {
        column.is_number() && !matches!(column.giveaway, Some(Giveaway::Alone | Giveaway::TooClose))
    };
    let mut blamed = Vec::new();
    for (a, b) in columns
        .iter()
        .positions(is_checked)
        .collect_vec()
        .into_iter()
        .tuple_combinations()
    {
        let are_parts = identity::sum(effort, &columns[a].figures, &columns[b].figures);
        if !are_parts && !identity::otherwise(effort, &columns[a].figures, &columns[b].figures) {
            continue;
        }
        let (better, worse) = if suspicion(&columns[a]) > suspicion(&columns[b]) {
            (b, a)
        } else {
            (a, b)
        };
        if columns[worse].suspect.trust != Trust::Vouched
            && matches!(columns[worse].meaning, Meaning::Plain | Meaning::Size)
        {
            blamed.push((worse, better));
        }
        // An estimate and its overrun add up to the effort too.
        let is_foretold = columns[better].suspect.trust <= Trust::Named
            || looks_like_an_estimate(&columns[better].figures, effort);
        blamed.extend((are_parts && !is_foretold).then_some((better, worse)));
    }
    for (at, other) in blamed.into_iter().rev() {
        columns[at].giveaway = Some(Giveaway::With(columns[other].suspect.column));
    }
}

/// Columns that add up to the effort, or to nearly all of it.
fn find_parts(columns: &mut [Sampled], effort: &Figures) {
    let could_be_part = |column: &Sampled| {
        column.is_number()
            && column.meaning == Meaning::Plain
            && column.suspect.trust > Trust::Named
            && identity::is_within(effort, &column.figures)
    };
    let share_of_effort =
        |&at: &usize| shape::typical_ratio(columns[at].figures.values(), effort.values());
    let largest = columns
        .iter()
        .positions(could_be_part)
        .sorted_by(|a, b| share_of_effort(b).total_cmp(&share_of_effort(a)))
        .take(MOST_PARTS)
        .collect_vec();
    // Most tables have no columns that are large enough together.
    if largest.iter().map(share_of_effort).sum::<f64>() < identity::LEAST_OF_WHOLE {
        return;
    }
    let misfit = |parts: &[usize]| {
        identity::misfit_of_sum(
            effort,
            &parts.iter().map(|&at| &columns[at].figures).collect_vec(),
        )
    };
    let fitting = largest
        .iter()
        .copied()
        .powerset()
        .filter(|parts| parts.len() >= 2)
        .map(|parts| (misfit(&parts), parts));
    let best = fitting
        .filter(|(misfit, _)| *misfit <= TOO_CLOSE)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let steady = || {
        let parts = largest
            .iter()
            .copied()
            .filter(|&at| is_steady_share(&columns[at], columns, effort))
            .collect_vec();
        let whole: f64 = parts.iter().map(share_of_effort).sum();
        Some(parts)
            .filter(|parts| parts.len() >= 3 && (identity::LEAST_OF_WHOLE..1.1).contains(&whole))
    };
    for at in best
        .map(|(_, parts)| parts)
        .or_else(steady)
        .unwrap_or_default()
    {
        columns[at].giveaway = Some(Giveaway::Part);
    }
}

/// Whether a column is a measured and fairly steady share of the effort, as a phase is even where
/// too few rows have all phases to add them up.
fn is_steady_share(column: &Sampled, all: &[Sampled], effort: &Figures) -> bool {
    identity::looseness(effort, &column.figures) <= STEADY
        && !shape::is_round(column.figures.values())
        && follows_the_surprise(column, all, effort, PART_SURPRISE)
}

/// The sizes and the team's estimate.
fn foretellers<'a>(all: &'a [Sampled]) -> impl Iterator<Item = &'a Figures> {
    all.iter()
        .filter(|other| other.meaning.raises_effort() && other.suspect.trust <= Trust::Named)
        .map(|other| &other.figures)
}

fn follows_the_surprise(column: &Sampled, all: &[Sampled], effort: &Figures, least: f64) -> bool {
    let direction = column.figures.follows(effort).signum();
    foretellers(all).all(|other| direction * column.figures.follows_beyond(effort, other) > least)
}

/// Another way to work out a rate is as bad as the first, though it is no exact identity.
fn find_echoes(columns: &mut [Sampled], effort: &Figures) {
    let leaks = columns
        .iter()
        .positions(|column| matches!(column.giveaway, Some(Giveaway::With(_))))
        .collect_vec();
    for (at, leak) in (0..columns.len()).cartesian_product(leaks) {
        let column = &columns[at];
        if column.is_number()
            && column.giveaway.is_none()
            && column.suspect.trust >= Trust::Named
            && column.meaning != Meaning::TeamEstimate
        {
            let closeness = column.figures.follows(&columns[leak].figures).abs();
            if closeness > ECHOES && closeness - column.figures.follows(effort).abs() > ECHO_MARGIN
            {
                columns[at].giveaway = Some(Giveaway::Echo(columns[leak].suspect.column));
            }
        }
    }
}

/// Categories such as "small" and "large" or "on time" and "late", where they were set afterwards.
fn find_outcomes(columns: &mut [Sampled], effort: &Figures) {
    let estimate = columns
        .iter()
        .find(|column| column.meaning == Meaning::TeamEstimate);
    let overruns = estimate.map(|estimate| {
        effort
            .values()
            .iter()
            .zip(estimate.figures.values())
            .map(|(effort, estimate)| effort / estimate)
            .collect_vec()
    });
    for column in columns
        .iter_mut()
        .filter(|column| !column.is_number() && column.suspect.trust >= Trust::Plain)
    {
        let sorts = |outcomes: &[f64]| identity::are_ranges(&column.figures, outcomes);
        if sorts(effort.values()) || overruns.as_deref().is_some_and(sorts) {
            column.giveaway = Some(Giveaway::Outcome);
        }
    }
}
