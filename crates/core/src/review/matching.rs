//! Finding each quoted item among the actuals: by id, and else by name.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::actuals::Actual;
use super::saved::QuotedItem;
use crate::data::WorkItem;

fn key(text: &str) -> String {
    text.split_whitespace().join(" ").to_lowercase()
}

pub(super) struct Matches {
    /// For each quoted item, its place among the actuals.
    pub(super) places: Vec<Option<usize>>,
    /// For each of the actuals.
    pub(super) is_taken: Vec<bool>,
    /// The quoted items whose name is that of several others.
    pub(super) ambiguous: Vec<usize>,
}

type Label<T> = fn(&T) -> Option<&String>;

impl Matches {
    /// `is_current` says which actuals were not yet over when the quote was made.
    pub(super) fn new(
        quoted: &[QuotedItem],
        actuals: &[Actual],
        is_current: impl Fn(&WorkItem) -> bool,
    ) -> Self {
        let mut matches = Self {
            places: vec![None; quoted.len()],
            is_taken: vec![false; actuals.len()],
            ambiguous: Vec::new(),
        };
        let quoted_labels: [Label<QuotedItem>; 2] =
            [|item| item.id.as_ref(), |item| Some(&item.name)];
        let actual_labels: [Label<WorkItem>; 2] =
            [|item| item.id.as_ref(), |item| Some(&item.name)];
        // A timesheet may name its items by their ids, and the other way round.
        for (ours, theirs) in [(0, 0), (1, 1), (0, 1), (1, 0)] {
            let by_id = ours + theirs == 0;
            let mut alike = BTreeMap::<String, [Vec<usize>; 2]>::new();
            for (place, item) in quoted
                .iter()
                .enumerate()
                .filter(|(place, _)| matches.places[*place].is_none())
            {
                if let Some(label) = quoted_labels[ours](item) {
                    alike.entry(key(label)).or_default()[0].push(place);
                }
            }
            for (place, Actual { item, .. }) in actuals.iter().enumerate() {
                let is_free = !matches.is_taken[place] && (by_id || is_current(item));
                if let Some([_, found]) = actual_labels[theirs](item)
                    .filter(|_| is_free)
                    .and_then(|label| alike.get_mut(&key(label)))
                {
                    found.push(place);
                }
            }
            alike
                .into_values()
                .for_each(|[sought, found]| matches.pair(&sought, &found));
        }
        let Self {
            places, ambiguous, ..
        } = &mut matches;
        *ambiguous = ambiguous
            .iter()
            .copied()
            .filter(|&place| places[place].is_none())
            .sorted()
            .dedup()
            .collect();
        matches
    }

    /// Equally many of one name are paired in their order.
    fn pair(&mut self, sought: &[usize], found: &[usize]) {
        if sought.len() != found.len() {
            self.ambiguous
                .extend(sought.iter().filter(|_| !found.is_empty()));
            return;
        }
        for (&quoted, &actual) in sought.iter().zip(found) {
            self.places[quoted] = Some(actual);
            self.is_taken[actual] = true;
        }
    }
}
