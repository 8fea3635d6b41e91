//! What was written about a piece of work: its title, and its description and labels.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

/// A title is cut after this many characters.
pub const LONGEST_TITLE: usize = 300;

/// All other text of an item together is cut after this many characters.
pub const LONGEST_DETAILS: usize = 1000;

/// Words that begin with the same letters count as one, which does for a stemmer in most languages.
const STEM: usize = 6;

/// A shorter start counts too, and joins short words to their other forms.
const ROOT: usize = 3;

/// What the details weigh beside the title.
const DETAILS_WEIGHT: f32 = 0.7;

/// A word, its root, or two words in a row, as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct TermId(u32);

impl TermId {
    /// FNV-1a. Saved models hold these, so no library's changing hash will do.
    fn of(start: u32, parts: impl Iterator<Item = u32>) -> Self {
        Self(parts.fold(0x811c_9dc5 ^ start, |hash, part| {
            (hash ^ part).wrapping_mul(0x0100_0193)
        }))
    }

    pub(crate) fn of_word(word: &str) -> Self {
        Self::of(
            0,
            word.chars()
                .flat_map(char::to_lowercase)
                .take(STEM)
                .map(u32::from),
        )
    }

    fn of_root(word: &str) -> Self {
        Self::of(
            2,
            word.chars()
                .flat_map(char::to_lowercase)
                .take(ROOT)
                .map(u32::from),
        )
    }

    fn followed_by(self, next: Self) -> Self {
        Self::of(
            1,
            [self.0, next.0]
                .into_iter()
                .flat_map(u32::to_le_bytes)
                .map(u32::from),
        )
    }
}

/// One term of a text. The squares of a title's weights add up to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub(crate) id: TermId,
    pub(crate) weight: f32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Written {
    title: Box<str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    details: Box<str>,
    #[serde(skip)]
    terms: OnceLock<Box<[Term]>>,
}

/// One item's text. Copies share it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Text(Arc<Written>);

/// The words of a text in any script. Where a script has no spaces, each character is one.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
    pieces
        .flat_map(UnicodeSegmentation::unicode_words)
        .filter(|word| word.len() > 1)
}

fn cut(text: &str, characters: usize) -> Box<str> {
    text.char_indices()
        .nth(characters)
        .map_or(text, |(end, _)| &text[..end])
        .into()
}

fn terms_of(text: &str, weight: f32) -> impl Iterator<Item = Term> {
    let (mut ids, roots): (Vec<_>, Vec<_>) = words(text)
        .map(|word| (TermId::of_word(word), TermId::of_root(word)))
        .unzip();
    let pairs = ids
        .windows(2)
        .map(|pair| pair[0].followed_by(pair[1]))
        .collect_vec();
    ids.extend(pairs.into_iter().chain(roots));
    ids.sort_unstable();
    ids.dedup();
    let weight = weight / (ids.len() as f32).sqrt();
    ids.into_iter().map(move |id| Term { id, weight })
}

impl Text {
    /// Either part may be empty.
    pub fn new(title: &str, details: &str) -> Self {
        let title = cut(title, LONGEST_TITLE);
        Self(Arc::new(Written {
            title,
            details: cut(details, LONGEST_DETAILS),
            terms: OnceLock::new(),
        }))
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// Its words as they are written, the title's first.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        words(&self.0.title).chain(words(&self.0.details))
    }

    /// A term that is in both parts comes twice.
    pub(crate) fn terms(&self) -> &[Term] {
        let Written {
            title,
            details,
            terms,
        } = &*self.0;
        terms.get_or_init(|| {
            terms_of(title, 1.0)
                .chain(terms_of(details, DETAILS_WEIGHT))
                .collect()
        })
    }

    /// Each word with the terms that it is a part of, and its share in each.
    pub(crate) fn terms_by_word(&self) -> Vec<(&str, Vec<(TermId, f64)>)> {
        let words = self.words().collect_vec();
        let ids = words.iter().map(|word| TermId::of_word(word)).collect_vec();
        let of_word = |at: usize| {
            let around = &ids[at.saturating_sub(1)..ids.len().min(at + 2)];
            let pairs = around
                .windows(2)
                .map(|pair| (pair[0].followed_by(pair[1]), 0.5));
            (
                words[at],
                pairs
                    .chain([(ids[at], 1.0), (TermId::of_root(words[at]), 1.0)])
                    .collect(),
            )
        };
        (0..words.len())
            .unique_by(|&at| ids[at])
            .map(of_word)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_in_any_script() {
        let found = |text| words(text).collect_vec();
        assert_eq!(
            found("Fix Ti.UI_picker (v2), a b"),
            ["Fix", "Ti", "UI", "picker"]
        );
        assert_eq!(
            found("Перенести базу, größer"),
            ["Перенести", "базу", "größer"]
        );
        assert_eq!(found("修复登录"), ["修", "复", "登", "录"]);
        assert_eq!(TermId::of_word("MIGRATION"), TermId::of_word("migrate"));
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!(
            Text::new(&"é".repeat(5000), "").title().chars().count(),
            LONGEST_TITLE
        );
    }
}
