//! The columns that each split of a history may predict from, as its own training rows allow.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::data::{Dataset, Frame, Guard, History};
use crate::notice::first_few;
use crate::split::Split;
use crate::{Context, Notice, Result};

/// Empty where every split may use the history's own columns.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Allowed {
    /// All the history's rows, with each other choice of columns.
    frames: Vec<Frame>,
    /// Each split's place in those.
    places: Vec<Option<usize>>,
}

impl Allowed {
    pub(super) fn new(
        history: &History,
        splits: &[Split],
        guard: &dyn Guard,
        cx: &Context,
    ) -> Result<Self> {
        let mut allowed = Self::default();
        for split in splits {
            cx.check()?;
            let place = guard
                .predictors(&split.train(history.data.len()))
                .map(|frame| allowed.place_of(frame));
            allowed.places.push(place);
        }
        Ok(allowed)
    }

    fn place_of(&mut self, frame: Frame) -> usize {
        self.frames
            .iter()
            .position(|known| known.features() == frame.features())
            .unwrap_or_else(|| {
                self.frames.push(frame);
                self.frames.len() - 1
            })
    }

    fn frame(&self, split: usize) -> Option<&Frame> {
        self.frames.get((*self.places.get(split)?)?)
    }

    /// A history's rows, with the columns of one split.
    pub(super) fn data<'a>(&self, split: usize, own: &'a Dataset) -> Cow<'a, Dataset> {
        self.frame(split).map_or(Cow::Borrowed(own), |frame| {
            Cow::Owned(own.with_frame(frame.clone()))
        })
    }

    /// The same for only some of the splits.
    pub(super) fn of_splits(&self, splits: Range<usize>) -> Self {
        Self {
            frames: self.frames.clone(),
            places: self.places.get(splits).unwrap_or_default().to_vec(),
        }
    }

    /// Names the columns that predict in some splits and not in others.
    pub(super) fn notice(&self, own: &Frame) -> Option<Notice> {
        let has =
            |frame: &Frame, name: &str| frame.features().iter().any(|feature| feature.name == name);
        let times = |name: &str| {
            (0..self.places.len())
                .filter(|&at| has(self.frame(at).unwrap_or(own), name))
                .count()
        };
        let names = self
            .frames
            .iter()
            .chain([own])
            .flat_map(|frame| frame.features().iter())
            .map(|feature| &feature.name);
        let changing = names.unique().filter(|name| {
            self.frames
                .iter()
                .any(|frame| has(frame, name) != has(own, name))
        });
        let listed = first_few(
            changing.map(|name| format!("\"{name}\" in {} of {}", times(name), self.places.len())),
        );
        let text = format!(
            "The leak guard judges each training set by its own rows, and allowed {listed}."
        );
        (!listed.is_empty()).then(|| Notice::note("guard_by_split", text))
    }
}
