//! The languages' tables, as one lookup from a word to its senses.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const LANGUAGES: [&str; 5] = [
    include_str!("en.toml"),
    include_str!("de.toml"),
    include_str!("fr.toml"),
    include_str!("es.toml"),
    include_str!("pt.toml"),
];

/// A sense that a word can have. Each is a key of the languages' tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Word {
    Effort,
    /// It really happened.
    Actual,
    /// The same, in words that often mean something else.
    MaybeActual,
    Estimate,
    /// It was fixed beforehand, but is no estimate.
    Agreed,
    /// As in "man days".
    Person,
    /// It adds nothing to "effort" or "estimate".
    Filler,
    /// It says whose or which estimate.
    First,
    /// The points of a three-point estimate.
    Lowest,
    Likely,
    Highest,
    Size,
    /// It makes a size the size of something other than the work.
    NotSize,
    Per,

    Id,
    /// "Number", which makes an id of a task and a count of anything else.
    Count,
    Label,
    Project,
    Task,
    Record,
    Parent,
    /// A type of item that only groups others.
    Container,
    SubTask,
    /// The header of an item's type.
    Kind,
    /// Who logged some time.
    Who,
    Billing,
    Prose,
    /// Prose that is written before the work.
    Description,
    Tag,
    Assignee,
    /// Its numbers may be codes.
    Codes,

    Start,
    /// A start that is only the item's coming into being.
    Created,
    Finish,
    When,
    Updated,

    /// Only hindsight can fill it in.
    Afterwards,
    /// Work to do has it, but it changes as the work goes on.
    Changing,
    /// As in "spent so far".
    SoFar,
    /// It may be hindsight.
    Suspect,
    Money,
    /// In a tracker's export, it is filled in or changed during the work.
    Tracked,

    Status,
    /// The header of what may be a status.
    Stage,
    Resolution,
    Done,
    /// It means done only in a column that is known to be a status.
    MaybeDone,
    UnderWay,
    NotBegun,
    Dropped,
    Not,
    Yes,

    Total,
    Statistic,
    Roughly,

    Seconds,
    Minutes,
    Hours,
    Days,
    Weeks,
    Months,
}

/// Some senses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Senses(u64);

impl Senses {
    pub(super) fn of(words: &[Word]) -> Self {
        Self(words.iter().fold(0, |bits, word| bits | 1 << *word as u64))
    }

    pub(super) fn meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

static LEXICON: LazyLock<HashMap<String, Senses>> = LazyLock::new(|| {
    let mut lexicon = HashMap::<String, Senses>::default();
    for language in LANGUAGES {
        let table: BTreeMap<Word, String> =
            toml::from_str(language).expect("a language's table has known keys");
        for (sense, words) in table {
            for word in words.split(' ') {
                lexicon.entry(plain(word)).or_default().0 |= Senses::of(&[sense]).0;
            }
        }
    }
    lexicon
});

/// A word in lower case, without its accents.
pub(super) fn plain(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    word.to_lowercase()
        .replace('ß', "ss")
        .nfd()
        .filter(|c| !is_combining_mark(*c))
        .collect()
}

/// The senses of a [`plain`] word, if it has any.
pub(super) fn senses(word: &str) -> Option<Senses> {
    LEXICON.get(word).copied()
}
