//! `train`.

use effortcast_core::model::Model;
use effortcast_core::{Context, Notice, Result};
use effortcast_io::store::SavedModel;
use effortcast_io::{Input, Reading};
use effortcast_report::{Document, build};
use serde::{Deserialize, Serialize};

use crate::{Common, LearnerOption};
use effortcast_core::{Change, Detailed};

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
    /// Save no past project's name, figures or categories; the model then names no similar
    /// projects, and needs every predictor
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
pub fn train(
    history: &[Input],
    options: &SaveOptions,
    cx: &Context,
) -> Result<(Vec<u8>, Document)> {
    let spec = options.train.learner.spec()?;
    let common = &options.train.common;
    let Reading {
        history, schema, ..
    } = Reading::of(history, &common.read, &cx.part(0.1))?;
    let reading_notices = history.notices.clone();
    let saved = if options.without_projects {
        let model = Model::train_anonymous(history, &spec, common.seed(), cx)?;
        SavedModel {
            schema: schema.without_category_names(&model.history.data_hash),
            model,
        }
    } else {
        SavedModel {
            schema,
            model: Model::train(history, &spec, common.seed(), cx)?,
        }
    };
    let notices = [
        reading_notices,
        vec![contents_notice(options.without_projects)],
    ]
    .concat();
    Ok((
        saved.to_bytes(),
        Document {
            notices,
            ..build::model(&saved.model)
        },
    ))
}

fn contents_notice(without_projects: bool) -> Notice {
    if without_projects {
        let text = "This model holds no past project's name, figures or categories. It does hold column names and what was \
            learnt from the history, and anyone who guesses a category's name can look up its effect.";
        return Notice::note("holds_projects", text);
    }
    let text = "This model holds your past projects' names, values and efforts. Share it as you would the history, or save it without them.";
    Notice::warning("holds_projects", text).remedied_by([Change::turn_on("without_projects")])
}
