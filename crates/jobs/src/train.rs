//! `train`.

use effortcast_core::model::Model;
use effortcast_core::{Context, Notice, Result};
use effortcast_io::store::SavedModel;
use effortcast_io::{Input, Reading};
use effortcast_report::{Document, build};
use serde::{Deserialize, Serialize};

use crate::{Common, LearnerOption};

/// What makes a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[allow(missing_docs)]
pub struct TrainOptions {
    #[command(flatten)]
    #[serde(flatten)]
    pub learner: LearnerOption,
    #[command(flatten)]
    #[serde(flatten)]
    pub common: Common,
}

/// Everything that `train` takes.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct SaveOptions {
    /// Save no past project's name or row; the model then names no similar projects, and needs every predictor
    #[arg(long)]
    pub without_projects: bool,
    /// What makes the model.
    #[command(flatten)]
    #[serde(flatten)]
    pub train: TrainOptions,
}

/// Trains a model, and gives its file's bytes and a report that says what the file gives away.
///
/// # Errors
/// If the history cannot be read or learnt from.
pub fn train(history: &[Input], options: &SaveOptions, cx: &Context) -> Result<(Vec<u8>, Document)> {
    let (spec, common) = (options.train.learner.spec()?, &options.train.common);
    let Reading { history, schema, .. } = Reading::of(history, &common.read, &cx.part(0.1))?;
    let mut saved = SavedModel { schema, model: Model::train(history, &spec, common.seed(), cx)? };
    let mut document = build::model(&saved.model);
    if options.without_projects {
        saved.model.forget_past();
    }
    document.notices.push(match (saved.model.holds_rows(), options.without_projects) {
        (true, false) => Notice::warning("holds_projects", "This model holds your past projects' names, values and efforts. Share it as you would the history, or use --without-projects."),
        (true, true) => Notice::warning("holds_projects", "This model still holds your past projects' values and efforts, without their names, because its learner predicts from them."),
        (false, _) => Notice::note("holds_projects", "This model holds no past project's name or row. It does hold column and category names, and figures drawn from the history."),
    });
    Ok((saved.to_bytes(), document))
}
