//! Finished projects and new ones, with the names that people know them by.

use serde::{Deserialize, Serialize};

use super::{Dataset, Frame, pick, pick_any};
use crate::{Error, Notice, Result, sha256};

/// Finished projects.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct History {
    /// What the history is called: its file's stem.
    pub name: String,
    /// The effort column's name.
    pub target: String,
    /// The effort's unit, where it is known.
    pub unit: Option<String>,
    /// Features, efforts, and the dates on which those were known.
    pub data: Dataset,
    /// Each project's name.
    pub names: Vec<String>,
    /// Each project's place among the file's data rows, from 0.
    pub rows: Vec<usize>,
    /// When each project began, in days since 1970, or empty where projects have only the one date.
    pub starts: Vec<f64>,
    /// Whether its dates are only numbers that give an order, such as sprints.
    #[serde(default)]
    pub numbered: bool,
    /// Each project's group, for grouped validation, or empty.
    pub groups: Vec<String>,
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
    /// How many projects were used.
    pub rows_used: usize,
    /// The sum of their efforts.
    pub target_sum: f64,
    /// The columns that predict.
    pub predictors: Vec<String>,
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
            names: (1..=data.len()).map(|row| format!("row {row}")).collect(),
            rows: (0..data.len()).collect(),
            data,
            starts: Vec::new(),
            numbered: false,
            groups: Vec::new(),
            notices: Vec::new(),
        };
        history.check().map(|()| history)
    }

    /// Checks what every use of a history relies on.
    ///
    /// # Errors
    /// If its parts disagree in length, or as [`Dataset::check`].
    pub fn check(&self) -> Result<()> {
        let (name, rows) = (&self.name, self.data.len());
        let whole = [self.data.frame.len(), self.names.len(), self.rows.len()]
            .iter()
            .all(|len| *len == rows)
            && [self.data.dates.len(), self.starts.len(), self.groups.len()]
                .iter()
                .all(|len| [0, rows].contains(len))
            && self.data.frame.is_sound();
        if !whole {
            return Err(Error::input(
                format!("{name}: its columns do not agree"),
                "give every column a value per row",
            ));
        }
        self.data
            .check(name, &self.target, |row| self.names[row].clone())
    }

    /// The given projects, in the given order.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            name: self.name.clone(),
            target: self.target.clone(),
            unit: self.unit.clone(),
            data: self.data.select(rows),
            names: pick(&self.names, rows),
            rows: pick(&self.rows, rows),
            starts: pick_any(&self.starts, rows),
            numbered: self.numbered,
            groups: pick_any(&self.groups, rows),
            notices: self.notices.clone(),
        }
    }

    /// The same projects with only the given features.
    pub fn with_features(&self, kept: &[usize]) -> Self {
        Self {
            data: self.data.with_frame(self.data.frame.with_features(kept)),
            ..self.clone()
        }
    }

    /// When a project's effort became known, or its row if there are no dates.
    pub fn known_on(&self, row: usize) -> f64 {
        self.data.dates.get(row).map_or(row as f64, |date| *date)
    }

    /// The rows in the order in which they began.
    pub fn by_start(&self) -> Vec<usize> {
        crate::stats::summary::order(
            &(0..self.data.len())
                .map(|row| self.began(row))
                .collect::<Vec<_>>(),
        )
    }

    /// When a project began. Without a date of its own for that, it took no time.
    pub fn began(&self, row: usize) -> f64 {
        self.starts
            .get(row)
            .map_or(self.known_on(row), |date| *date)
    }

    /// Whether one project's effort was known before another began.
    pub fn precedes(&self, earlier: usize, later: usize) -> bool {
        self.known_on(earlier) < self.began(later)
    }

    /// What results say about this history.
    pub fn summary(&self) -> HistorySummary {
        let Dataset {
            frame,
            efforts,
            dates,
        } = &self.data;
        let values = frame
            .rows()
            .flatten()
            .chain(efforts)
            .chain(dates)
            .chain(&self.starts);
        let bytes: Vec<u8> = values
            .flat_map(|value| {
                if value.is_nan() {
                    [0xff; 8]
                } else {
                    value.to_le_bytes()
                }
            })
            .collect();
        HistorySummary {
            name: self.name.clone(),
            target: self.target.clone(),
            unit: self.unit.clone(),
            rows_used: self.data.len(),
            target_sum: efforts.iter().sum(),
            predictors: frame
                .features()
                .iter()
                .map(|feature| feature.name.clone())
                .collect(),
            data_hash: sha256(bytes),
        }
    }
}

/// Projects to estimate.
///
/// Their features are a history's, matched by name; some may be absent. A category's levels start
/// with the history's, and go on with those that the history lacks.
#[derive(Clone, Debug)]
pub struct Projects {
    /// What is known about them.
    pub frame: Frame,
    /// Their names.
    pub names: Vec<String>,
    /// Their ids, where they have any.
    pub ids: Vec<Option<String>>,
    /// What was done in reading them.
    pub notices: Vec<Notice>,
}

impl Projects {
    /// Projects with names and no ids.
    pub fn new(frame: Frame, names: Vec<String>) -> Self {
        Self {
            frame,
            ids: vec![None; names.len()],
            names,
            notices: Vec::new(),
        }
    }
}
