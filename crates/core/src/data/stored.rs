//! Histories, data sets and features as they are stored.
//!
//! These types are part of the formats of saved models, so a change to one needs a new version and
//! a migration. The types that they stand for can then change freely.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Counting, Dataset, Feature, FeatureKind, Frame, History, Meaning, Noun, State, WorkItem,
};
use crate::Notice;

/// Makes a type go to and from JSON by way of its stored form.
macro_rules! stored_as {
    ($own:ty, $stored:ty) => {
        impl Serialize for $own {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$stored>::from(self.clone()).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $own {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$stored>::deserialize(deserializer).map(Self::from)
            }
        }
    };
}

stored_as!(Feature, StoredFeature);
stored_as!(Dataset, StoredDataset);
stored_as!(History, StoredHistory);

#[derive(Serialize, Deserialize)]
struct StoredFeature {
    name: String,
    /// `null` for a number.
    levels: Option<Arc<[String]>>,
    meaning: Meaning,
    /// The steps of an ordered category, which is a number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    steps: Option<Arc<[String]>>,
}

impl From<Feature> for StoredFeature {
    fn from(feature: Feature) -> Self {
        Self {
            levels: feature.levels().cloned(),
            steps: feature.steps().cloned(),
            name: feature.name,
            meaning: feature.meaning,
        }
    }
}

impl From<StoredFeature> for Feature {
    fn from(stored: StoredFeature) -> Self {
        let ordered = stored
            .steps
            .map_or(FeatureKind::Number, FeatureKind::Ordered);
        let kind = stored.levels.map_or(ordered, FeatureKind::Category);
        Self {
            name: stored.name,
            kind,
            meaning: stored.meaning,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredDataset {
    frame: Frame,
    efforts: Vec<f64>,
    /// Empty without dates.
    dates: Vec<f64>,
    #[serde(default)]
    counting: Counting,
}

impl From<Dataset> for StoredDataset {
    fn from(data: Dataset) -> Self {
        Self {
            frame: data.frame,
            efforts: data.efforts,
            dates: data.dates.unwrap_or_default(),
            counting: data.counting,
        }
    }
}

impl From<StoredDataset> for Dataset {
    fn from(stored: StoredDataset) -> Self {
        Self {
            frame: stored.frame,
            efforts: stored.efforts,
            dates: unless_empty(stored.dates),
            counting: stored.counting,
        }
    }
}

/// What a refit and a list of similar projects need. Ids and parents are not kept.
#[derive(Serialize, Deserialize)]
struct StoredHistory {
    name: String,
    target: String,
    unit: Option<String>,
    #[serde(default)]
    noun: Noun,
    data: Dataset,
    names: Vec<String>,
    rows: Vec<usize>,
    /// Empty where items have at most one date.
    starts: Vec<f64>,
    #[serde(default)]
    numbered: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    text_columns: Vec<String>,
    /// Empty without groups.
    groups: Vec<String>,
    notices: Vec<Notice>,
}

impl From<History> for StoredHistory {
    fn from(history: History) -> Self {
        let items = &history.items;
        Self {
            names: items.iter().map(|item| item.name.clone()).collect(),
            rows: history.rows(),
            groups: items.iter().filter_map(|item| item.group.clone()).collect(),
            name: history.name,
            target: history.target,
            unit: history.unit,
            noun: history.noun,
            data: history.data,
            starts: history.starts.unwrap_or_default(),
            numbered: history.numbered,
            text_columns: history.text_columns,
            notices: history.notices,
        }
    }
}

impl From<StoredHistory> for History {
    fn from(stored: StoredHistory) -> Self {
        let ends = stored.data.dates.as_deref().unwrap_or_default();
        let item = |(at, (name, row)): (usize, (String, usize))| WorkItem {
            began: stored.starts.get(at).copied(),
            ended: ends.get(at).copied(),
            group: stored.groups.get(at).cloned(),
            ..WorkItem::named(name, row, State::Finished)
        };
        Self {
            items: stored
                .names
                .into_iter()
                .zip(stored.rows)
                .enumerate()
                .map(item)
                .collect(),
            name: stored.name,
            target: stored.target,
            unit: stored.unit,
            noun: stored.noun,
            data: stored.data,
            starts: unless_empty(stored.starts),
            numbered: stored.numbered,
            text_columns: stored.text_columns,
            starts_are_real: false,
            person_week: None,
            notices: stored.notices,
        }
    }
}

fn unless_empty(values: Vec<f64>) -> Option<Vec<f64>> {
    (!values.is_empty()).then_some(values)
}
