//! What an error or a notice is about, and what would put it right, as data.
//!
//! The libraries do not know how they were called. They name an option as its key, and each
//! surface words it: as a flag, a keyword argument or a button.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One thing that the user could do differently.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "action", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Change {
    /// Give an option this value. `true` turns a switch on.
    Set { option: String, value: Value },
    /// Give an option a value that only the user knows.
    Choose { option: String },
    /// Stop giving an option.
    Unset { option: String },
    /// Download a public data set into a folder.
    Fetch { dataset: String, folder: String },
}

impl Change {
    /// Gives an option a value.
    pub fn set(option: &str, value: impl Into<Value>) -> Self {
        Self::Set {
            option: option.into(),
            value: value.into(),
        }
    }

    /// Turns a switch on.
    pub fn turn_on(option: &str) -> Self {
        Self::set(option, true)
    }

    /// Leaves an option's value to the user.
    pub fn choose(option: &str) -> Self {
        Self::Choose {
            option: option.into(),
        }
    }

    /// Stops giving an option.
    pub fn unset(option: &str) -> Self {
        Self::Unset {
            option: option.into(),
        }
    }
}

/// The parts of an error or a notice that a program can act on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Details {
    /// The headers of the columns concerned.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
    /// The rows concerned, by their numbers as a spreadsheet shows them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<u32>,
    /// Any one of these follows the advice that the text ends with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remedy: Vec<Change>,
}

impl Details {
    /// Some advice, followed by the remedy as a surface words it. A change that the surface does
    /// not offer is left out.
    pub fn advise(&self, advice: &str, word: impl Fn(&Change) -> Option<String>) -> String {
        let ways = self.remedy.iter().filter_map(word).join(" or ");
        match advice.strip_suffix('.') {
            _ if ways.is_empty() => advice.into(),
            Some(sentence) => format!("{sentence} ({ways})."),
            None => format!("{advice} ({ways})"),
        }
    }
}

/// An error or a notice, to which [`Details`] can be added.
pub trait Detailed: Sized {
    /// Its details, to add to.
    fn details_mut(&mut self) -> &mut Details;

    /// The same, about these columns.
    fn about(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.details_mut()
            .columns
            .extend(columns.into_iter().map(Into::into));
        self
    }

    /// The same, about these rows.
    fn in_rows(mut self, rows: impl IntoIterator<Item = u32>) -> Self {
        self.details_mut().rows.extend(rows);
        self
    }

    /// The same, with these ways to put it right.
    fn remedied_by(mut self, changes: impl IntoIterator<Item = Change>) -> Self {
        self.details_mut().remedy.extend(changes);
        self
    }
}
