//! Preparing rows for a learner. A recipe learns from a training set alone, and never drops a row it is applied to.

pub mod cfs;
pub mod impute;
pub mod outliers;

use serde::{Deserialize, Serialize};

use crate::Seed;
use crate::data::{Dataset, Feature, Frame, Scale};
use crate::learner::{Info, LOG, Param, Setting};

pub(crate) const CFS: Param = Param::switch("cfs", "keep only the features that correlation-based selection picks");
const TRIM: Param = Param::switch("trim", "train without the projects that k-means finds to be outliers");
const IMPUTE: Param = Param::switch("impute", "fill missing values from the nearest complete project");

/// The switches that every learner has.
pub const SWITCHES: [Param; 4] = [LOG, CFS, TRIM, IMPUTE];

/// How many indicator columns one category, and all categories together, may become.
const MOST_LEVELS: (usize, usize) = (100, 1000);

/// Where one of the learner's features comes from.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Source {
    feature: usize,
    scale: Scale,
    /// For a category, the learner's level for each of the history's. A level not seen in training has none.
    levels: Option<Vec<Option<u32>>>,
}

impl Source {
    fn value(&self, row: &[f64]) -> f64 {
        let value = row.get(self.feature).copied().unwrap_or(f64::NAN);
        match &self.levels {
            Some(levels) if !value.is_nan() => {
                levels.get(value as usize).copied().flatten().map_or(f64::NAN, f64::from)
            }
            _ => self.scale.apply(value),
        }
    }
}

/// What was learnt in preparing one training set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    sources: Vec<Source>,
    donors: Option<impute::Donors>,
    logged: bool,
}

impl Recipe {
    /// Learns a recipe, and gives the training set as the learner should see it.
    pub fn fit(train: &Dataset, info: &Info, setting: &Setting, seed: Seed) -> (Self, Dataset) {
        let mut train = train.clone();
        let donors = setting.is_on(&IMPUTE).then(|| impute::Donors::new(&train.frame, 1));
        if let Some(donors) = &donors {
            train.frame = donors.fill_all(&train.frame);
        }
        if setting.is_on(&TRIM) {
            train = train.select(&outliers::find(&train, seed.child("outliers")).kept(train.len()));
        }

        let logged = setting.is_on(&LOG) && !info.logs;
        let categories = train.frame.features().iter().filter(|feature| feature.levels.is_some()).count();
        let most =
            if info.indicators { (MOST_LEVELS.1 / categories.max(1)).clamp(2, MOST_LEVELS.0) } else { usize::MAX };
        let (mut sources, features): (Vec<_>, Vec<_>) =
            (0..train.frame.width()).map(|feature| source(&train.frame, feature, logged, most)).unzip();
        train.frame = Frame::from_fn(features.into(), train.len(), |row, at| sources[at].value(train.frame.row(row)));
        if logged {
            train.efforts.iter_mut().for_each(|effort| *effort = effort.ln());
        }
        if setting.is_on(&CFS) {
            let kept = cfs::select(&train);
            (sources, train.frame) = (crate::data::pick(&sources, &kept), train.frame.with_features(&kept));
        }
        (Self { sources, donors, logged }, train)
    }

    /// A row as the learner should see it.
    pub fn apply(&self, row: &[f64]) -> Vec<f64> {
        let filled = self.donors.as_ref().map(|donors| donors.fill(row));
        self.sources.iter().map(|source| source.value(filled.as_deref().unwrap_or(row))).collect()
    }

    /// The effort that a learner's prediction stands for.
    pub fn effort(&self, prediction: f64) -> f64 {
        if self.logged { prediction.exp() } else { prediction }
    }

    /// The history's feature behind one of the learner's.
    pub fn origin(&self, feature: usize) -> usize {
        self.sources[feature].feature
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.donors.iter().all(impute::Donors::is_sound)
    }

    /// Whether it keeps rows that it was fitted to.
    pub fn holds_rows(&self) -> bool {
        self.donors.is_some()
    }
}

/// Keeps the levels that the training rows have. Past `most`, the rarest share the last place.
fn source(frame: &Frame, at: usize, logged: bool, most: usize) -> (Source, Feature) {
    let mut feature = frame.features()[at].clone();
    let scale = if logged { Scale::of(frame, at) } else { Scale::Plain };
    let Some(names) = feature.levels.clone() else {
        if matches!(scale, Scale::Log { .. }) {
            feature.name = format!("ln({})", feature.name);
        }
        return (Source { feature: at, scale, levels: None }, feature);
    };
    let counts = frame.level_counts(at);
    let mut own: Vec<usize> = (0..counts.len()).filter(|&level| counts[level] > 0).collect();
    let mut levels = vec![None; counts.len()];
    let pooled = own.len() > most;
    if pooled {
        own.sort_by_key(|&level| std::cmp::Reverse(counts[level]));
        own.drain(most - 1..).for_each(|level| levels[level] = Some(most as u32 - 1));
    }
    own.iter().zip(0..).for_each(|(&level, place)| levels[level] = Some(place));
    if pooled || own.len() < counts.len() {
        feature.levels =
            Some(own.iter().map(|&level| names[level].clone()).chain(pooled.then(|| "(other)".into())).collect());
    }
    (Source { feature: at, scale, levels: Some(levels) }, feature)
}
