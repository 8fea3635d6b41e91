//! The columns by which another table's rows refer to the items.

use effortcast_core::notice::first_few;
use effortcast_core::{Change, Detailed, Error, Result};
use itertools::Itertools;

use crate::cells::Kind;
use crate::reading::keys::Keys;
use crate::reading::sheet::Sheet;

/// How many rows, evenly spread, try each pair of columns.
const SAMPLE: usize = 300;

/// How many of the items' columns are tried as the key.
const MOST_KEYS: usize = 4;

/// A key has a value of its own in over this share of rows.
const DISTINCT: f64 = 0.5;

pub(super) struct Link {
    /// The items' column.
    pub(super) key: usize,
    /// The other table's.
    pub(super) reference: usize,
    /// For each level of the reference, the level of the key that it names.
    pub(super) named: Vec<Option<usize>>,
    /// How many levels the key has.
    pub(super) items: usize,
}

/// The columns of a link, chosen from a sample.
pub(super) struct Pair {
    key: usize,
    keys: Keys,
    pub(super) reference: usize,
}

impl Pair {
    pub(super) fn find(items: &Sheet, other: &Sheet) -> Result<Self> {
        let columns = key_columns(items)?;
        let references = other
            .columns()
            .filter(|&at| other.could_identify(at))
            .collect_vec();
        let best_for = |&key: &usize| {
            let keys = Keys::of(items, key);
            let fits = references
                .iter()
                .map(|&reference| (fit(items, key, &keys, other, reference), reference));
            let (fit, reference) = fits
                .rev()
                .max_by_key(|(fit, _)| *fit)
                .filter(|(fit, _)| fit.matches > 0)?;
            Some((
                fit,
                Self {
                    key,
                    keys,
                    reference,
                },
            ))
        };
        let best = columns
            .iter()
            .rev()
            .filter_map(best_for)
            .max_by_key(|(fit, _)| *fit);
        best.map(|(_, pair)| pair)
            .ok_or_else(|| no_link(items, other, &columns))
    }

    /// Goes through all of the other table's rows.
    pub(super) fn link(&self, items: &Sheet, other: &Sheet) -> Link {
        let named = other
            .categories(self.reference)
            .levels
            .iter()
            .map(|level| self.keys.find(level))
            .collect();
        Link {
            key: self.key,
            reference: self.reference,
            named,
            items: items.categories(self.key).levels.len(),
        }
    }
}

impl Link {
    pub(super) fn find(items: &Sheet, other: &Sheet) -> Result<Self> {
        Ok(Pair::find(items, other)?.link(items, other))
    }

    /// Whether the other table names each level of the key.
    pub(super) fn are_named(&self) -> Vec<bool> {
        let mut are_named = vec![false; self.items];
        self.named
            .iter()
            .flatten()
            .for_each(|&item| are_named[item] = true);
        are_named
    }

    pub(super) fn matched_share(&self) -> f64 {
        effortcast_core::stats::summary::share(self.are_named())
    }
}

/// The columns that could tell the items apart, the likeliest first.
fn key_columns(items: &Sheet) -> Result<Vec<usize>> {
    let told = [
        items.told("id", &items.options.id),
        items.told("name", &items.options.name),
    ];
    let told = told
        .into_iter()
        .filter_map(|found| Some(found.ok()??.column));
    let is_named = |at: usize| items.names[at].is_own_id() || items.names[at].is_label();
    let distinct = items
        .columns()
        .filter(|&at| items.could_identify(at) && items.distinct_share(at) > DISTINCT);
    let likeliest = distinct.sorted_by_key(|&at| (!is_named(at), items.kind(at) != Kind::Text));
    Ok(told.chain(likeliest).unique().take(MOST_KEYS).collect())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// How many different items the sample names.
    matches: usize,
    share_a_header: bool,
}

fn fit(items: &Sheet, key: usize, keys: &Keys, other: &Sheet, reference: usize) -> Fit {
    let share_a_header = other.table.find(items.header(key)) == Some(reference);
    // Plain numbers match by chance, unless the headers say that they are one thing.
    let are_ids = items.names[key].is_own_id()
        && (other.names[reference].is_id() || other.names[reference].is_label());
    let is_amount = !items.names[key].is_own_id()
        && !items.names[key].is_label()
        && !items.names[key].is_unknown();
    if other.kind(reference) == Kind::Number && (is_amount || !(share_a_header || are_ids)) {
        return Fit {
            matches: 0,
            share_a_header,
        };
    }
    let sample = (0..other.len())
        .step_by(other.len().div_ceil(SAMPLE).max(1))
        .map(|row| other.cell(reference, row));
    Fit {
        matches: sample
            .unique()
            .filter_map(|cell| keys.find(cell))
            .unique()
            .count(),
        share_a_header,
    }
}

fn no_link(items: &Sheet, other: &Sheet, keys: &[usize]) -> Error {
    let file = items.table.title();
    let other = other.table.title();
    let problem = match keys {
        [] => {
            format!("no column of {file} tells its items apart, so {other} cannot be joined to it")
        }
        _ => format!(
            "no column of {other} holds the {} of {file}",
            first_few(keys.iter().map(|&at| items.quoted(at)))
        ),
    };
    Error::input(
        problem,
        "give both files the same ids or names, or say which column is the id",
    )
    .remedied_by([Change::choose("id")])
}
