//! The past items whose titles are most like a new one's.

use foldhash::HashMap;
use itertools::Itertools;

use crate::data::{TermId, Text, words};

/// Only this many of the latest items are searched, and for each word only the latest that have it.
const LATEST: usize = 20_000;
const LATEST_WITH_A_WORD: usize = 200;

/// Titles are alike from this cosine of their words, each weighted by its rarity.
const LEAST_LIKENESS: f32 = 0.3;

/// A past item, and the new one's words that it shares.
pub(super) struct Like {
    pub(super) row: usize,
    pub(super) words: Vec<String>,
}

pub(super) struct Titles<'a> {
    texts: &'a [Text],
    /// The rows that have each word, the latest first.
    rows: HashMap<TermId, Vec<u32>>,
    searched: usize,
    /// By row.
    lengths: Vec<f32>,
}

fn ids(text: &Text) -> Vec<TermId> {
    words(text.title())
        .map(TermId::of_word)
        .sorted_unstable()
        .dedup()
        .collect()
}

impl<'a> Titles<'a> {
    /// `by_date` has the rows from oldest to newest.
    pub(super) fn new(texts: &'a [Text], by_date: &[usize]) -> Self {
        let searched = by_date.len().min(LATEST);
        let mut titles = Self {
            texts,
            rows: HashMap::default(),
            searched,
            lengths: vec![0.0; texts.len()],
        };
        for &row in by_date.iter().rev().take(LATEST) {
            ids(&texts[row])
                .into_iter()
                .for_each(|id| titles.rows.entry(id).or_default().push(row as u32));
        }
        // In the order of the words, so that the sums do not depend on the map's.
        for (_, rows) in titles.rows.iter().sorted_unstable_by_key(|(id, _)| **id) {
            let weight = titles.weight(rows.len());
            rows.iter()
                .for_each(|&row| titles.lengths[row as usize] += weight);
        }
        titles
    }

    /// The square of the weight of a word that some titles have.
    fn weight(&self, titles: usize) -> f32 {
        (self.searched as f32 / titles.max(1) as f32)
            .ln_1p()
            .powi(2)
    }

    /// At most `count` items, the most alike first.
    pub(super) fn most_like(&self, text: &Text, count: usize) -> Vec<Like> {
        let mut length = 0.0;
        let mut shared = HashMap::<u32, f32>::default();
        for id in ids(text) {
            let rows = self.rows.get(&id).map_or(&[][..], Vec::as_slice);
            let weight = self.weight(rows.len());
            length += weight;
            rows.iter()
                .take(LATEST_WITH_A_WORD)
                .for_each(|&row| *shared.entry(row).or_default() += weight);
        }
        let likeness = |(row, shared): (u32, f32)| {
            (shared / (length * self.lengths[row as usize]).sqrt(), row)
        };
        let alike = shared
            .into_iter()
            .map(likeness)
            .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS);
        let best = alike.k_largest_by(count, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        best.map(|(_, row)| self.like(text, row as usize)).collect()
    }

    fn like(&self, text: &Text, row: usize) -> Like {
        let theirs = ids(&self.texts[row]);
        let shared = words(text.title()).filter(|word| theirs.contains(&TermId::of_word(word)));
        Like {
            row,
            words: shared
                .unique_by(|word| TermId::of_word(word))
                .map(str::to_owned)
                .collect(),
        }
    }
}
