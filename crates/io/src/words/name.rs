//! A header or a status, as the senses of its words.

use super::lexicon::{Senses, Word, plain, senses};

/// No header is longer. A cell of prose is cut here.
const LONGEST: usize = 200;

/// Each half of a compound has at least this many letters, or any word would split by chance.
const SHORTEST_PART: usize = 3;

const UNITS: [Word; 6] = [
    Word::Seconds,
    Word::Minutes,
    Word::Hours,
    Word::Days,
    Word::Weeks,
    Word::Months,
];

#[derive(Clone, Copy, Debug)]
struct Part {
    senses: Senses,
    is_one_letter: bool,
}

/// Some words: `HoursActual`, "hours_actual" and "Iststunden" are alike.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    parts: Vec<Part>,
}

/// The words of a text, which end at anything but a letter, and where a capital starts another.
fn words(text: &str) -> Vec<String> {
    let letters: Vec<char> = text
        .chars()
        .filter(|c| !['\'', '’'].contains(c))
        .take(LONGEST)
        .collect();
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let before = at.checked_sub(1).map_or(' ', |at| letters[at]);
        let after = letters.get(at + 1).copied().unwrap_or(' ');
        let follows_initials = before.is_uppercase() && after.is_lowercase() && after != 's';
        if letter.is_uppercase() && (before.is_lowercase() || follows_initials) {
            spaced.push(' ');
        }
        let is_accent = unicode_normalization::char::is_combining_mark(letter);
        spaced.push(if letter.is_alphabetic() || is_accent {
            letter
        } else {
            ' '
        });
    }
    spaced.split_whitespace().map(plain).collect()
}

/// The senses of two known words that are written as one, perhaps with an "s" between them.
fn compound(word: &str) -> Option<[Senses; 2]> {
    (SHORTEST_PART..=word.len().saturating_sub(2))
        .filter(|at| word.is_char_boundary(*at))
        .find_map(|at| {
            let (first, second) = word.split_at(at);
            let first = senses(first).or_else(|| senses(first.strip_suffix('s')?))?;
            Some([
                first,
                senses(second).filter(|_| second.len() >= SHORTEST_PART || second == "id")?,
            ])
        })
}

/// Measures of size are often an abbreviation behind a few more letters.
fn abbreviated_size(word: &str) -> Senses {
    let is_size = ["kloc", "sloc", "fp"].iter().any(|end| word.ends_with(end));
    if is_size {
        Senses::of(&[Word::Size])
    } else {
        Senses::default()
    }
}

impl Name {
    pub(crate) fn new(text: &str) -> Self {
        let mut words = words(text);
        if words == ["to", "do"] {
            words = vec!["todo".into()];
        }
        let mut parts = Vec::new();
        for word in words {
            let part = |senses| Part {
                senses,
                is_one_letter: word.len() == 1,
            };
            match senses(&word) {
                Some(senses) => parts.push(part(senses)),
                None => match compound(&word) {
                    Some(halves) => parts.extend(halves.map(part)),
                    None => parts.push(part(abbreviated_size(&word))),
                },
            }
        }
        Self { parts }
    }

    /// How many words it has.
    pub(crate) fn len(&self) -> usize {
        self.parts.len()
    }

    /// Whether no language's table knows any of its words.
    pub(crate) fn is_unknown(&self) -> bool {
        self.parts
            .iter()
            .all(|part| part.senses == Senses::default())
    }

    /// Whether any word has a sense.
    pub(crate) fn has(&self, sense: Word) -> bool {
        self.has_any(&[sense])
    }

    /// Whether any word has any of some senses.
    pub(crate) fn has_any(&self, senses: &[Word]) -> bool {
        self.parts
            .iter()
            .any(|part| part.senses.meet(Senses::of(senses)))
    }

    /// Whether it has words, and each has one of some senses.
    pub(crate) fn is_only(&self, senses: &[Word]) -> bool {
        !self.parts.is_empty()
            && self
                .parts
                .iter()
                .all(|part| part.senses.meet(Senses::of(senses)))
    }

    /// [`Self::is_only`], where fillers and units of time are allowed too.
    pub(crate) fn is_mainly(&self, senses: &[Word]) -> bool {
        self.is_only(&[senses, &UNITS, &[Word::Filler, Word::Person]].concat())
    }

    /// Whether its first or last word has one of some senses. Languages differ in where they put
    /// the main word.
    pub(crate) fn starts_or_ends_with(&self, senses: &[Word]) -> bool {
        [self.parts.first(), self.parts.last()]
            .into_iter()
            .flatten()
            .any(|part| part.senses.meet(Senses::of(senses)))
    }

    /// The unit of time that one word is.
    pub(crate) fn as_unit(word: &str) -> Option<Word> {
        unit_of(senses(&plain(word))?)
    }

    /// The unit of time that it names. A single letter counts only as the last of several words,
    /// and "m" and "s" never do.
    pub(crate) fn unit(&self) -> Option<Word> {
        let last = self.len().saturating_sub(1);
        let named = |(at, part): (usize, &Part)| {
            let is_telling =
                |unit: &Word| !part.is_one_letter || (at == last && at > 0 && *unit >= Word::Hours);
            unit_of(part.senses).filter(is_telling)
        };
        self.parts
            .iter()
            .enumerate()
            .rev()
            .find_map(named)
            .filter(|_| !self.has(Word::Per))
    }
}

fn unit_of(senses: Senses) -> Option<Word> {
    UNITS
        .into_iter()
        .find(|unit| senses.meet(Senses::of(&[*unit])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_however_they_are_joined_or_accented() {
        for header in [
            "HoursActual",
            "actual_hours",
            "Iststunden",
            "HEURES RÉELLES",
            "Heures re\u{301}elles",
        ] {
            let name = Name::new(header);
            assert!(
                name.has(Word::Actual) && name.unit() == Some(Word::Hours),
                "{header}"
            );
        }
        assert!(Name::new("Aufwandsschätzung").is_only(&[Word::Effort, Word::Estimate]));
        assert_eq!(Name::new("Fix version/s").unit(), None);
    }
}
