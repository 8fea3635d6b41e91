//! A model that can leave the company: it holds no past project's name, figures or categories.

use super::Model;
use crate::data::coarse::Grain;
use crate::data::{Feature, History};
use crate::learners::{ANONYMOUS, Keeps};
use crate::recipe::IMPUTE;
use crate::{Change, Detailed};
use crate::{Context, Error, Result, Seed, Spec};

/// What such a model calls its history, whose file may be named after a client.
const HISTORY_NAME: &str = "past projects";

/// The learner as it must be fitted to keep nothing of any one project.
fn forgetful(learner: &Spec) -> Result<Spec> {
    let refusal = |what: &str| {
        let problem = format!("{what} looks up past projects, so it cannot work without them");
        Error::input(
            problem,
            "choose another learner or setting, or keep the projects",
        )
        .remedied_by([Change::choose("learner"), Change::unset("without_projects")])
    };
    match learner.learner().info().keeps {
        Keeps::Rows => Err(refusal(learner.name())),
        _ if learner.fixed().is_on(&IMPUTE) => Err(refusal("impute")),
        Keeps::Values => Ok(learner.clone().with(&ANONYMOUS, 1.0)),
        Keeps::Summaries => Ok(learner.clone()),
    }
}

/// A learner's own view of a feature, with each category called what the model calls it.
fn with_hidden_levels(seen: &Feature, originals: &[Feature]) -> Feature {
    let original = originals.iter().find(|original| original.name == seen.name);
    let known = original
        .and_then(Feature::levels)
        .map_or(&[][..], |levels| levels);
    let place = |level: &str| known.iter().position(|known| known == level);
    seen.with_renamed_levels(|_, level| {
        place(level).map_or("(other)".into(), Feature::hidden_level)
    })
}

impl Model {
    /// [`Self::train`] for a model that keeps nothing of any one past project. It names no similar
    /// projects, cannot be refitted, learns no words, and knows categories only by number.
    ///
    /// # Errors
    /// As [`Self::train`], or if the learner predicts by looking up past projects.
    pub fn train_anonymous(
        history: History,
        learner: &Spec,
        seed: Seed,
        cx: &Context,
    ) -> Result<Self> {
        // With so few, each project could be worked out from the rest.
        history.check()?;
        // Even as numbers, words could be tested against a guess.
        let history = history.without_texts();
        let mut model = Self::train(history, &forgetful(learner)?, seed, cx)?;
        model.past = None;
        model.notices.clear();
        model.far_off.clear();
        model.history.name = HISTORY_NAME.into();
        model
            .calibrated
            .profiles
            .iter_mut()
            .for_each(|profile| profile.blur());
        let fitted = &mut model.calibrated.fitted;
        fitted.floor = Grain::ROUGH.blur(fitted.floor);
        fitted.features = fitted
            .features
            .iter()
            .map(|seen| with_hidden_levels(seen, &model.features))
            .collect();
        model.features = model
            .features
            .iter()
            .map(Feature::with_hidden_levels)
            .collect();
        Ok(model)
    }
}
