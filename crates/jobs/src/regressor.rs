//! A learner that is fitted and asked directly, as scikit-learn expects: every column predicts, and
//! every row counts.

use effortcast_core::Distribution;
use effortcast_core::stats::normal;
use effortcast_core::study::Levels;
use std::sync::OnceLock;

use effortcast_core::data::{Dataset, Feature, Frame, History, Meaning};
use effortcast_core::fitting::{Calibrated, Fitted, Train, Tuning, fit_all};
use effortcast_core::model::Model;
use effortcast_core::{Context, Coverage, Error, Result, Seed, Spec};
use effortcast_io::store::{StoredKind, migrate, seal, unseal};
use effortcast_io::{Column, Input, Schema, Table};
use serde::{Deserialize, Serialize};

/// Rows to fit to or to predict.
pub enum Rows {
    /// Named columns, which are read as a file's would be.
    Named(Vec<Column>),
    /// Nameless numbers, row by row, and how many a row has.
    Numbers(Vec<f64>, usize),
}

/// A fitted learner.
#[derive(Debug, Serialize, Deserialize)]
pub struct Regressor {
    schema: Option<Schema>,
    spec: Spec,
    seed: Seed,
    fitted: Fitted,
    /// Kept so that ranges, which take several more fits, cost nothing until they are asked for.
    data: Dataset,
    #[serde(skip)]
    calibrated: OnceLock<Calibrated>,
}

fn nameless(values: Vec<f64>, width: usize) -> Result<Frame> {
    if values
        .iter()
        .fold(width == 0, |unusable, value| unusable | value.is_infinite())
    {
        return Err(Error::input(
            "X has no column, or holds infinity",
            "give numbers, with NaN for what is missing",
        ));
    }
    let features = (0..width)
        .map(|at| Feature::number(&format!("x{at:04}"), Meaning::Plain))
        .collect();
    Ok(Frame::from_rows(features, values.len() / width, values))
}

impl Regressor {
    /// Tunes and fits a learner.
    ///
    /// # Errors
    /// If there are too few rows, an effort is not positive, or the learner fails.
    pub fn fit(
        rows: Rows,
        efforts: Vec<f64>,
        spec: Spec,
        seed: Seed,
        cx: &Context,
    ) -> Result<Self> {
        let (data, schema) = match rows {
            Rows::Numbers(values, width) => (Dataset::new(nameless(values, width)?, efforts), None),
            Rows::Named(mut columns) => {
                columns.push(Column::of_numbers("(target)", efforts));
                let (schema, data) = Schema::of_prepared(Table::new("X", columns)?, &cx.part(0.1))?;
                (data, Some(schema))
            }
        };
        if data.frame.len() != data.len() {
            return Err(Error::input(
                "X and y differ in length",
                "give one effort for each row",
            ));
        }
        data.check("X", "effort", |row| format!("row {}", row + 1))?;
        let train = [Train { data, seed }];
        let fit = fit_all(&spec, &train, &Tuning::default(), cx, |_, fitted| fitted)?.remove(0);
        let fitted = fit.map_err(|reason| spec.failure(reason))?;
        let [Train { data, .. }] = train;
        Ok(Self {
            schema,
            spec,
            seed,
            fitted,
            data,
            calibrated: OnceLock::new(),
        })
    }

    fn frame(&self, rows: Rows) -> Result<Frame> {
        let frame = match (rows, &self.schema) {
            (Rows::Numbers(values, width), None) => Some(nameless(values, width)?),
            (Rows::Named(columns), Some(schema)) => {
                Some(schema.read_prepared(&Table::new("X", columns)?)?)
            }
            _ => None,
        };
        let mismatch = || {
            Error::input(
                "X does not have the columns that were fitted",
                "pass the same columns, in the same form",
            )
        };
        frame
            .filter(|frame| frame.width() == self.data.frame.width())
            .ok_or_else(mismatch)
    }

    /// Each row's estimate.
    ///
    /// # Errors
    /// If the rows are not like those that it was fitted to.
    pub fn predict(&self, rows: Rows, cx: &Context) -> Result<Vec<f64>> {
        let frame = self.frame(rows)?;
        let rows: Vec<usize> = (0..frame.len()).collect();
        let parts: Vec<&[usize]> = rows.chunks(256).collect();
        Ok(cx
            .map(&parts, |rows, _| {
                Ok(self.fitted.predict_all(&frame.select(rows)))
            })?
            .concat())
    }

    /// Each row's range.
    ///
    /// # Errors
    /// As [`Self::predict`], or if the learner fails on part of its training rows.
    pub fn ranges(&self, rows: Rows, coverage: Coverage, cx: &Context) -> Result<Vec<(f64, f64)>> {
        self.of_each(rows, |effort| effort.range(coverage), cx)
    }

    /// Each row's quantiles, at levels between 0 and 1.
    ///
    /// # Errors
    /// As [`Self::ranges`], or if a level is none.
    pub fn quantiles(&self, rows: Rows, levels: &[f64], cx: &Context) -> Result<Vec<Vec<f64>>> {
        Levels::new(levels)?;
        let scores = Vec::from_iter(levels.iter().map(|level| normal::quantile(*level)));
        self.of_each(
            rows,
            |effort| scores.iter().map(|score| effort.at(*score)).collect(),
            cx,
        )
    }

    fn of_each<T: Send>(
        &self,
        rows: Rows,
        read: impl Fn(Distribution) -> T + Sync,
        cx: &Context,
    ) -> Result<Vec<T>> {
        let frame = self.frame(rows)?;
        let calibrated = if let Some(calibrated) = self.calibrated.get() {
            calibrated
        } else {
            let model = Model::train(
                History::new("X", self.data.clone())?,
                &self.spec,
                self.seed,
                &cx.part(0.9),
            )?;
            self.calibrated.get_or_init(|| model.calibrated)
        };
        cx.map_rows(frame.len(), |row| {
            read(calibrated.outlook(frame.row(row), None).distribution)
        })
    }

    /// It as versioned bytes, which hold its training rows.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(StoredKind::REGRESSOR, self)
    }

    /// Undoes [`Self::to_bytes`].
    ///
    /// # Errors
    /// If they are damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        unseal(
            StoredKind::REGRESSOR,
            &Input::new("the pickle", bytes),
            |json, version| migrate::parse(json, version, migrate::regressor_from_1),
        )
    }
}
