//! Leaving some of the work to do out of a question.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::{LeftOut, Projects, pick};
use crate::notice::{count, first_few};
use crate::{Change, Detailed, Error, Notice, Result};

/// The code of the notice that names the items that were left out.
pub const ITEMS_LEFT_OUT: &str = "items_left_out";

/// The code of the notice about keys that no item has.
pub const UNKNOWN_ITEMS: &str = "unknown_items";

/// Gives the items of a list, in its order, keys that outlast a new export.
#[derive(Default)]
pub struct Keys<'a> {
    seen: HashMap<&'a str, usize>,
}

impl<'a> Keys<'a> {
    /// The next item's id, or else its name. The second of two that are alike ends in "#2".
    pub fn of(&mut self, id: Option<&'a str>, name: &'a str) -> String {
        let key = id.unwrap_or(name);
        let times = self.seen.entry(key).or_default();
        *times += 1;
        match *times {
            1 => key.into(),
            times => format!("{key}#{times}"),
        }
    }
}

impl Projects {
    /// These projects, without those that have some [`Keys`].
    ///
    /// # Errors
    /// If that leaves none.
    pub fn without(mut self, unwanted: &[String]) -> Result<Self> {
        if unwanted.is_empty() || self.items.is_empty() {
            return Ok(self);
        }
        let keys = self.keys();
        let is_unwanted: HashSet<&String> = unwanted.iter().collect();
        let (out, kept): (Vec<usize>, Vec<usize>) =
            (0..keys.len()).partition(|&place| is_unwanted.contains(&keys[place]));
        if kept.is_empty() {
            let error = Error::input("every item is left out", "keep at least one");
            return Err(error.remedied_by([Change::unset("leave_out")]));
        }
        self.notices.extend(left_out_notice(&pick(&keys, &out)));
        self.notices.extend(unknown_notice(unwanted, &keys));
        Ok(Self {
            left_out: out
                .into_iter()
                .map(|place| self.left_out_at(place))
                .collect(),
            frame: self.frame.select(&kept),
            items: pick(&self.items, &kept),
            notices: self.notices,
        })
    }

    fn keys(&self) -> Vec<String> {
        let mut keys = Keys::default();
        let items = self.items.iter();
        items
            .map(|item| keys.of(item.id.as_deref(), &item.name))
            .collect()
    }

    fn left_out_at(&self, place: usize) -> LeftOut {
        let item = &self.items[place];
        LeftOut {
            id: item.id.clone(),
            name: item.name.clone(),
            group: item.group.clone(),
            place,
        }
    }
}

fn left_out_notice(keys: &[String]) -> Option<Notice> {
    let text = format!(
        "Left out {}, as you asked: {}.",
        count(keys.len(), "item"),
        first_few(keys)
    );
    (!keys.is_empty()).then(|| Notice::note(ITEMS_LEFT_OUT, text))
}

fn unknown_notice(unwanted: &[String], keys: &[String]) -> Option<Notice> {
    let known: HashSet<&String> = keys.iter().collect();
    let unknown = unwanted
        .iter()
        .filter(|key| !known.contains(key))
        .collect_vec();
    let names = first_few(unknown.iter().map(|key| format!("\"{key}\"")));
    let text = format!(
        "No work to do goes by {names}, so that leaves nothing out. Give an item's id, or its name if it has none."
    );
    (!unknown.is_empty()).then(|| Notice::warning(UNKNOWN_ITEMS, text))
}
