//! `estimate` and `train`.

use effortcast_core::data::Projects;
use effortcast_core::model::{Model, Quote, Terms};
use effortcast_core::{Context, Coverage, Error, Notice, Result};
use effortcast_io::store::SavedModel;
use effortcast_io::{Input, ReadOptions, Reading, Schema};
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

/// What a model is asked.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct QuoteOptions {
    /// The share of projects that a range should hold (default: 0.8)
    #[arg(long, value_name = "SHARE")]
    pub coverage: Option<f64>,
    /// Give the chance that the total effort stays within this
    #[arg(long, value_name = "N")]
    pub budget: Option<f64>,
    /// The cost of one unit of effort
    #[arg(long, value_name = "N")]
    pub rate: Option<f64>,
    /// Leave past projects and your own record out, for a quote that goes to a client
    #[arg(long)]
    pub for_client: bool,
    /// The sheet that holds the new projects
    #[arg(long, value_name = "NAME")]
    pub new_sheet: Option<String>,
}

/// Everything that `estimate` takes.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[allow(missing_docs)]
pub struct EstimateOptions {
    #[command(flatten)]
    #[serde(flatten)]
    pub quote: QuoteOptions,
    #[command(flatten)]
    #[serde(flatten)]
    pub train: TrainOptions,
}

/// The projects to estimate.
#[derive(Clone, Debug)]
pub enum New {
    /// A file of them.
    File(Input),
    /// Each as (column, value) pairs.
    Typed(Vec<Vec<(String, String)>>),
    /// The history's own unfinished rows.
    Pending,
}

pub(crate) fn coverage(share: Option<f64>) -> Result<Coverage> {
    share.map_or(Ok(Coverage::default()), Coverage::try_from)
}

impl EstimateOptions {
    fn terms(&self) -> Result<Terms> {
        let QuoteOptions { coverage: share, budget, rate, for_client, .. } = self.quote;
        Ok(Terms { coverage: coverage(share)?, budget, rate, for_client })
    }

    /// `reading` is needed only for pending rows.
    fn projects(&self, new: &New, schema: &Schema, reading: Option<&Reading>) -> Result<Projects> {
        let options = ReadOptions { sheet: self.quote.new_sheet.clone(), ..self.train.common.read.clone() };
        match (new, reading) {
            (New::File(input), _) => schema.read(input, &options),
            (New::Typed(projects), _) => schema.typed(projects, &options),
            (New::Pending, Some(reading)) => reading.pending(&options),
            (New::Pending, None) => Err(Error::input(
                "there is nothing to estimate",
                "name a file of new projects after the model, or describe one with --set COLUMN=VALUE",
            )),
        }
    }
}

/// Reads a history and fits a model to it.
///
/// # Errors
/// If the history cannot be read or learnt from.
pub fn train(history: &[Input], options: &TrainOptions, cx: &Context) -> Result<SavedModel> {
    let spec = options.learner.spec()?;
    let Reading { history, schema, .. } = Reading::of(history, &options.common.read, &cx.part(0.1))?;
    Ok(SavedModel { schema, model: Model::train(history, &spec, options.common.seed(), cx)? })
}

/// Trains a model, and gives its file's bytes and a report that says what the file gives away.
///
/// # Errors
/// As [`train`].
pub fn save_model(history: &[Input], options: &SaveOptions, cx: &Context) -> Result<(Vec<u8>, Document)> {
    let mut saved = train(history, &options.train, cx)?;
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

/// Estimates new projects with a model that is already trained.
///
/// # Errors
/// If they cannot be read, or lack what the model needs.
pub fn quote(saved: &SavedModel, new: &New, options: &EstimateOptions, cx: &Context) -> Result<Quote> {
    saved.model.quote(&options.projects(new, &saved.schema, None)?, &options.terms()?, cx)
}

/// Estimates new projects from a history, or from a saved model.
///
/// # Errors
/// If an input cannot be read, or the history cannot be learnt from.
pub fn estimate(history: &[Input], new: &New, options: &EstimateOptions, cx: &Context) -> Result<Quote> {
    let (TrainOptions { learner, common }, terms) = (&options.train, options.terms()?);
    if let [model] = history
        && SavedModel::is_in(model)
    {
        let mut quote = quote(&SavedModel::load(model)?, new, options, cx)?;
        // These two are for the new projects as well.
        let for_new = ReadOptions { decimal: common.read.decimal, dates: common.read.dates, ..ReadOptions::default() };
        if learner.learner.is_some() || common.seed.is_some() || common.read != for_new {
            let text = "A saved model keeps the learner, seed and columns that it was trained with, so options for those were not used.";
            quote.notices.push(Notice::warning("options_unused", text));
        }
        return Ok(quote);
    }
    let spec = learner.spec()?;
    let reading = Reading::of(history, &common.read, &cx.part(0.1))?;
    reading.history.check()?;
    let projects = options.projects(new, &reading.schema, Some(&reading))?;
    Model::train_for(&projects, &reading.history, &spec, common.seed(), &cx.part(0.8))?.quote(&projects, &terms, cx)
}
