//! Preparing rows for a learner. A recipe learns from a training set alone, and never drops a row
//! it is applied to.

pub mod cfs;
pub mod impute;
pub mod outliers;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::data::FeatureKind;
use crate::data::coarse::Grain;
use crate::data::{Dataset, Feature, Frame, Scale, pick};
use crate::learners::{ANONYMOUS, Info, LOG, Param, Setting};
use crate::{Context, Result, Seed};

pub(crate) const CFS: Param = Param::switch(
    "cfs",
    "keep only the features that correlation-based selection picks",
);
const TRIM: Param = Param::switch(
    "trim",
    "train without the projects that k-means finds to be outliers",
);
pub(crate) const IMPUTE: Param = Param::switch(
    "impute",
    "fill missing values from the nearest complete project",
);

/// The switches that every learner has.
pub const SWITCHES: [Param; 5] = [LOG, CFS, TRIM, IMPUTE, ANONYMOUS];

/// How many indicator columns one category, and all categories together, may become.
const MOST_LEVELS: (usize, usize) = (100, 1000);

/// Where one of the learner's features comes from.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Source {
    feature: usize,
    scale: Scale,
    /// For a category, the learner's level for each of the history's. A level not seen in training
    /// has none.
    levels: Option<Vec<Option<u32>>>,
    /// How a number is blurred, if it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    grain: Option<Grain>,
}

impl Source {
    /// Keeps the levels that the training rows have. Past `most`, the rarest share the last place.
    fn new(frame: &Frame, feature: usize, logged: bool, most: usize) -> Self {
        let scale = if logged {
            Scale::of(frame, feature)
        } else {
            Scale::Plain
        };
        let levels = frame.features()[feature].levels().is_some().then(|| {
            let counts = frame.level_counts(feature);
            let mut seen = (0..counts.len())
                .filter(|&level| counts[level] > 0)
                .collect_vec();
            if seen.len() > most {
                seen.sort_by_key(|&level| Reverse(counts[level]));
            }
            let mut levels = vec![None; counts.len()];
            seen.iter()
                .enumerate()
                .for_each(|(place, &level)| levels[level] = Some(place.min(most - 1) as u32));
            levels
        });
        Self {
            feature,
            scale,
            levels,
            grain: None,
        }
    }

    /// The same, with a number's values and its scale blurred.
    fn blurred(self, frame: &Frame) -> Self {
        let grain = self
            .levels
            .is_none()
            .then(|| Grain::CLOSE.within(&frame.known(self.feature)));
        Self {
            grain,
            scale: self.scale.rounded(),
            ..self
        }
    }

    fn changes_nothing(&self) -> bool {
        let in_place = |(level, place): (&Option<u32>, u32)| *level == Some(place);
        matches!(self.scale, Scale::Plain)
            && self.grain.is_none()
            && self.levels.iter().flatten().zip(0..).all(in_place)
    }

    /// The feature as the learner sees it.
    fn feature(&self, frame: &Frame) -> Feature {
        let mut feature = frame.features()[self.feature].clone();
        if matches!(self.scale, Scale::Log { .. }) {
            feature.name = format!("ln({})", feature.name);
        }
        if let Some((names, levels)) = feature.levels().zip(self.levels.as_ref()) {
            let placed = levels
                .iter()
                .zip(names.iter())
                .filter_map(|(level, name)| Some(((*level)?, name)));
            let shared = placed
                .sorted_by_key(|(place, _)| *place)
                .dedup_by_with_count(|a, b| a.0 == b.0);
            let name = |(count, (_, name)): (usize, (u32, &String))| {
                if count > 1 { "(other)" } else { name }.into()
            };
            feature.kind = FeatureKind::Category(shared.map(name).collect());
        }
        feature
    }

    fn value(&self, row: &[f64]) -> f64 {
        let value = row.get(self.feature).copied().unwrap_or(f64::NAN);
        match &self.levels {
            Some(levels) if !value.is_nan() => levels
                .get(value as usize)
                .copied()
                .flatten()
                .map_or(f64::NAN, f64::from),
            _ => self
                .scale
                .apply(self.grain.map_or(value, |grain| grain.blur(value))),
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
    ///
    /// # Errors
    /// Only if cancelled.
    pub fn fit<'a>(
        train: &'a Dataset,
        info: &Info,
        setting: &Setting,
        seed: Seed,
        cx: &Context,
    ) -> Result<(Self, Cow<'a, Dataset>)> {
        let mut train = Cow::Borrowed(train);
        let donors = setting
            .is_on(&IMPUTE)
            .then(|| impute::Donors::new(&train.frame, 1));
        if let Some(donors) = &donors {
            train = Cow::Owned(train.with_frame(donors.fill_all(&train.frame)));
        }
        if setting.is_on(&TRIM) {
            train = Cow::Owned(
                train
                    .select(&outliers::find(&train, seed.child("outliers"), cx)?.kept(train.len())),
            );
        }

        let logged = setting.is_on(&LOG) && !info.logs;
        let categories = train
            .frame
            .features()
            .iter()
            .filter(|feature| feature.levels().is_some())
            .count();
        let most = if info.indicators {
            (MOST_LEVELS.1 / categories.max(1)).clamp(2, MOST_LEVELS.0)
        } else {
            usize::MAX
        };
        let mut sources = (0..train.frame.width())
            .map(|at| Source::new(&train.frame, at, logged, most))
            .collect_vec();
        if setting.is_on(&ANONYMOUS) {
            sources = sources
                .into_iter()
                .map(|source| source.blurred(&train.frame))
                .collect();
            train
                .to_mut()
                .efforts
                .iter_mut()
                .for_each(|effort| *effort = Grain::CLOSE.blur(*effort));
        }
        if !sources.iter().all(Source::changes_nothing) {
            let features = sources
                .iter()
                .map(|source| source.feature(&train.frame))
                .collect();
            train = Cow::Owned(train.with_frame(convert(&sources, &train.frame, features)));
        }
        if logged {
            train
                .to_mut()
                .efforts
                .iter_mut()
                .for_each(|effort| *effort = effort.ln());
        }
        if setting.is_on(&CFS) {
            let kept = cfs::select(&train);
            sources = pick(&sources, &kept);
            train = Cow::Owned(train.with_frame(train.frame.with_features(&kept)));
        }
        Ok((
            Self {
                sources,
                donors,
                logged,
            },
            train,
        ))
    }

    /// [`Self::apply`] for every row. `features` are the learner's.
    pub(crate) fn apply_all(&self, frame: &Frame, features: &Arc<[Feature]>) -> Frame {
        let filled = self.donors.as_ref().map(|donors| donors.fill_all(frame));
        convert(
            &self.sources,
            filled.as_ref().unwrap_or(frame),
            features.clone(),
        )
        .with_texts_of(frame)
    }

    /// A row as the learner should see it.
    pub fn apply(&self, row: &[f64]) -> Vec<f64> {
        let filled = self.donors.as_ref().map(|donors| donors.fill(row));
        self.sources
            .iter()
            .map(|source| source.value(filled.as_deref().unwrap_or(row)))
            .collect()
    }

    /// The effort that a learner's prediction stands for.
    pub fn effort(&self, prediction: f64) -> f64 {
        if self.logged {
            prediction.exp()
        } else {
            prediction
        }
    }

    /// The history's feature behind one of the learner's.
    pub fn origin(&self, feature: usize) -> usize {
        self.sources[feature].feature
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.donors.iter().all(impute::Donors::is_sound)
    }
}

fn convert(sources: &[Source], frame: &Frame, features: Arc<[Feature]>) -> Frame {
    Frame::from_fn(features, frame.len(), |row, at| {
        sources[at].value(frame.row(row))
    })
}
