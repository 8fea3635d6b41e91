//! Cross-company validation: each company's projects, from the other companies'.

use itertools::Itertools;

use super::Split;
use crate::data::History;
use crate::notice::first_few;
use crate::{Change, Detailed, Error, Result, Seed};

/// One company alone is tested in this many blocks, since one split cannot show a difference.
const BLOCKS: usize = 5;

/// Which companies are tested.
#[derive(Clone, Debug, PartialEq)]
pub struct Companies {
    /// The column that names each project's company.
    pub column: String,
    /// The one company to test, if not each in turn.
    pub only: Option<String>,
}

/// A company's projects in the order in which it would have had them. Without dates that is random.
fn in_order(history: &History, company: &str, seed: Seed) -> Vec<usize> {
    let all = match history.data.dates {
        Some(_) => history.by_start(),
        None => seed.child("own").shuffled(history.data.len()),
    };
    all.into_iter()
        .filter(|&row| history.items[row].group.as_deref() == Some(company))
        .collect()
}

/// The first projects of the company that a split tests.
pub(super) fn own_rows(history: &History, split: &Split, count: usize, seed: Seed) -> Vec<usize> {
    let company = history.items[split.test[0]]
        .group
        .as_deref()
        .unwrap_or_default();
    in_order(history, company, seed)
        .into_iter()
        .take(count)
        .collect()
}

/// A company's projects after its first few, and with dates only those that began after those ended.
fn tested_rows(history: &History, company: &str, reserved: usize, seed: Seed) -> Vec<usize> {
    let rows = in_order(history, company, seed);
    let (first, later) = rows.split_at(reserved.min(rows.len()));
    let follows = |row: &usize| {
        history.data.dates.is_none() || first.iter().all(|&own| history.precedes(own, *row))
    };
    later.iter().copied().filter(follows).collect()
}

impl Companies {
    fn tested<'a>(&self, history: &'a History) -> Result<Vec<&'a str>> {
        let Self { column, only } = self;
        let all = history
            .groups()
            .into_keys()
            .filter(|company| !company.is_empty())
            .collect_vec();
        if all.len() < 2 {
            let problem = format!(
                "{} has fewer than two companies in \"{column}\"",
                history.name
            );
            return Err(Error::input(problem, "name a column that tells them apart"));
        }
        let Some(only) = only else {
            return Ok(all);
        };
        let unknown = || {
            Error::input(
                format!("{} has no company \"{only}\"", history.name),
                format!("it has {}", first_few(&all)),
            )
        };
        let found = all
            .iter()
            .find(|company| company.to_lowercase() == only.trim().to_lowercase());
        Ok(vec![*found.ok_or_else(unknown)?])
    }

    /// Each company's first `reserved` projects are on neither side, so that they can be added to
    /// its training set while its test set stays the same.
    pub(super) fn splits(
        &self,
        history: &History,
        reserved: usize,
        seed: Seed,
    ) -> Result<Vec<Split>> {
        let blocks = if self.only.is_some() { BLOCKS } else { 1 };
        let mut splits = Vec::new();
        for company in self.tested(history)? {
            let is_other = |row: &usize| {
                history.items[*row]
                    .group
                    .as_deref()
                    .is_some_and(|own| ![company, ""].contains(&own))
            };
            let others = (0..history.data.len()).filter(is_other).collect_vec();
            for block in
                super::division::blocks(&tested_rows(history, company, reserved, seed), blocks)
            {
                splits.push(Split {
                    train: Some(others.clone()),
                    ..Split::holding_out(0, splits.len(), block.to_vec())
                });
            }
        }
        if splits.is_empty() {
            let problem = format!(
                "no company in {} has projects after its first {reserved}",
                history.name
            );
            return Err(Error::input(problem, "add fewer of its own")
                .remedied_by([Change::choose("own_rows")]));
        }
        Ok(splits)
    }
}
