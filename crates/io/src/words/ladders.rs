//! Categories that have an order, such as XS to XXL.

use std::sync::LazyLock;

use serde::Deserialize;

use super::lexicon::plain;

#[derive(Deserialize)]
struct Ladders {
    ladder: Vec<Ladder>,
}

static LADDERS: LazyLock<Vec<Ladder>> = LazyLock::new(|| {
    toml::from_str::<Ladders>(include_str!("ladders.toml"))
        .expect("the table is built in")
        .ladder
});

/// One order of levels. It is stored in saved models, so a later table cannot move their steps.
#[derive(Clone, Debug, serde::Serialize, Deserialize)]
pub(crate) struct Ladder {
    /// Whether its steps are sizes.
    #[serde(default)]
    pub(crate) is_size: bool,
    /// Each step's spellings, with commas between them.
    steps: Vec<String>,
}

/// Trackers number their levels, as in "2 - High". Only a size such as 2XL starts with a digit of
/// its own.
fn key(level: &str) -> String {
    let unnumbered = level
        .split_once([' ', '-', '.'])
        .filter(|(first, _)| first.parse::<u8>().is_ok());
    plain(unnumbered.map_or(level, |(_, rest)| rest)).replace(|c: char| !c.is_alphanumeric(), "")
}

impl Ladder {
    /// The first that has each of some levels, on at least two steps.
    pub(crate) fn of(levels: &[String]) -> Option<&'static Self> {
        LADDERS.iter().find(|ladder| {
            let steps: Option<Vec<usize>> = levels.iter().map(|level| ladder.step(level)).collect();
            steps.is_some_and(|steps| steps.iter().any(|step| *step != steps[0]))
        })
    }

    /// From 0 for the least.
    pub(crate) fn step(&self, level: &str) -> Option<usize> {
        let sought = key(level);
        self.steps
            .iter()
            .position(|spellings| spellings.split(',').any(|spelling| key(spelling) == sought))
    }

    /// Each step's name: as some levels have it, or else the usual one.
    pub(crate) fn names(&self, levels: &[String]) -> Vec<String> {
        let name = |(step, spellings): (usize, &String)| {
            let own = levels.iter().find(|level| self.step(level) == Some(step));
            own.map_or(
                spellings.split(',').next().unwrap_or_default(),
                String::as_str,
            )
            .to_owned()
        };
        self.steps.iter().enumerate().map(name).collect()
    }
}
