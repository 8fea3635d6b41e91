//! Finished projects, with the names that people know them by.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Dataset, pick, pick_any};
use super::{Noun, State, WorkItem};
use crate::{Error, Notice, Result, sha256};

/// Finished projects.
#[derive(Clone, Debug)]
pub struct History {
    /// What the history is called: its file's stem.
    pub name: String,
    /// The effort column's name.
    pub target: String,
    /// The effort's unit, where it is known.
    pub unit: Option<String>,
    /// What its items are called.
    pub noun: Noun,
    /// Features, efforts, and the dates on which those were known.
    pub data: Dataset,
    /// The columns that its texts are from.
    pub text_columns: Vec<String>,
    /// The item of each row of `data`.
    pub items: Vec<WorkItem>,
    /// When each counts as having begun, where items have two dates. See [`Self::dated_by_items`].
    pub starts: Option<Vec<f64>>,
    /// Whether its dates are only numbers that give an order, such as sprints.
    pub numbered: bool,
    /// Whether its items' first dates are when work began, and not when they were created.
    pub starts_are_real: bool,
    /// The effort of one person's week, where the unit is known.
    pub person_week: Option<f64>,
    /// What was done in reading it.
    pub notices: Vec<Notice>,
}

/// What a result says about the history behind it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct HistorySummary {
    /// What the history is called.
    pub name: String,
    /// The effort column's name.
    pub target: String,
    /// The effort's unit, where it is known.
    pub unit: Option<String>,
    /// What its items are called.
    #[serde(default)]
    pub noun: Noun,
    /// How many projects were used.
    pub rows_used: usize,
    /// The sum of their efforts.
    pub target_sum: f64,
    /// The columns that predict.
    pub predictors: Vec<String>,
    /// The columns whose words are looked at.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub text_columns: Vec<String>,
    /// SHA-256 of the values used, which does not depend on how the file was saved.
    pub data_hash: String,
}

impl History {
    /// A history whose projects go by their row numbers.
    ///
    /// # Errors
    /// As [`Self::check`].
    pub fn new(name: &str, data: Dataset) -> Result<Self> {
        let history = Self {
            name: name.into(),
            target: "effort".into(),
            unit: None,
            noun: Noun::default(),
            items: (0..data.len())
                .map(|row| WorkItem::named(format!("row {}", row + 1), row, State::Finished))
                .collect(),
            data,
            text_columns: Vec::new(),
            starts: None,
            numbered: false,
            starts_are_real: false,
            person_week: None,
            notices: Vec::new(),
        };
        history.check().map(|()| history)
    }

    /// Checks what every use of a history relies on.
    ///
    /// # Errors
    /// If its parts disagree in length, or as [`Dataset::check`].
    pub fn check(&self) -> Result<()> {
        self.check_parts()?;
        self.data
            .check(&self.name, &self.target, |row| self.items[row].name.clone())
    }

    /// [`Self::check`] for a quote, which can start from the team's estimates alone.
    ///
    /// # Errors
    /// As [`Self::check`].
    pub fn check_for_quotes(&self) -> Result<()> {
        if !self.data.is_a_start() {
            return self.check();
        }
        self.check_parts()?;
        self.data
            .check_efforts(&self.name, |row| self.items[row].name.clone())
    }

    fn check_parts(&self) -> Result<()> {
        let name = &self.name;
        let rows = self.data.len();
        let whole = self.data.frame.len() == rows
            && self.items.len() == rows
            && [&self.data.dates, &self.starts]
                .into_iter()
                .flatten()
                .all(|dates| dates.len() == rows)
            && self.data.frame.is_sound();
        if !whole {
            return Err(Error::input(
                format!("{name}: its columns do not agree"),
                "give every column a value per row",
            ));
        }
        Ok(())
    }

    /// The given projects, in the given order.
    pub fn select(&self, rows: &[usize]) -> Self {
        self.with_rows(
            self.data.select(rows),
            pick(&self.items, rows),
            pick_any(&self.starts, rows),
        )
    }

    fn with_rows(&self, data: Dataset, items: Vec<WorkItem>, starts: Option<Vec<f64>>) -> Self {
        Self {
            name: self.name.clone(),
            target: self.target.clone(),
            unit: self.unit.clone(),
            noun: self.noun,
            data,
            text_columns: self.text_columns.clone(),
            items,
            starts,
            numbered: self.numbered,
            starts_are_real: self.starts_are_real,
            person_week: self.person_week,
            notices: self.notices.clone(),
        }
    }

    /// The same projects with only the given features.
    pub fn with_features(&self, kept: &[usize]) -> Self {
        self.with_rows(
            self.data.with_frame(self.data.frame.with_features(kept)),
            self.items.clone(),
            self.starts.clone(),
        )
    }

    /// The same projects without their words.
    pub(crate) fn without_texts(mut self) -> Self {
        self.data.frame = self.data.frame.without_texts();
        self.text_columns.clear();
        self
    }

    /// Each item's place among its file's data rows.
    pub fn rows(&self) -> Vec<usize> {
        self.items.iter().map(|item| item.row).collect()
    }

    /// The rows of each group.
    pub fn groups(&self) -> BTreeMap<&str, Vec<usize>> {
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for (row, item) in self.items.iter().enumerate() {
            if let Some(group) = &item.group {
                groups.entry(group.as_str()).or_default().push(row);
            }
        }
        groups
    }

    /// What results say about this history.
    pub fn summary(&self) -> HistorySummary {
        let Dataset {
            frame,
            efforts,
            dates,
            ..
        } = &self.data;
        let values = frame
            .rows()
            .flatten()
            .chain(efforts)
            .chain([dates, &self.starts].into_iter().flatten().flatten());
        let mut bytes = Vec::with_capacity(efforts.len() * (frame.width() + 3));
        values.for_each(|value| {
            bytes.push(if value.is_nan() {
                [0xff; 8]
            } else {
                value.to_le_bytes()
            })
        });
        HistorySummary {
            name: self.name.clone(),
            target: self.target.clone(),
            unit: self.unit.clone(),
            noun: self.noun,
            rows_used: self.data.len(),
            // An empty `sum` is -0, which would be printed with its sign.
            target_sum: efforts.iter().fold(0.0, |sum, effort| sum + effort),
            predictors: frame
                .features()
                .iter()
                .map(|feature| feature.name.clone())
                .collect(),
            text_columns: self.text_columns.clone(),
            data_hash: sha256(bytes.as_flattened()),
        }
    }
}
