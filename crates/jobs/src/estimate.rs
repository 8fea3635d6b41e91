//! `estimate`.

use std::sync::Arc;

use effortcast_core::data::{Feature, History, Projects};
use effortcast_core::model::{Model, Quote, Terms};
use effortcast_core::{Context, Error, Notice, Result, Seed, Shelf, Spec};
use effortcast_io::store::SavedModel;
use effortcast_io::{Input, NewWork, ReadOptions, Reading};
use serde::{Deserialize, Serialize};

use crate::options::{coverage, for_new_work};
use crate::{Answer, TrainOptions};
use effortcast_core::{Change, Detailed};

/// How many models of one history are kept, each for new projects with other columns.
const MODELS: usize = 3;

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
    /// Give a copy for a client: only the new projects' ids, names and figures, and their total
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

/// A history or a saved model, ready to be asked many times, as a form does.
pub struct Estimator {
    options: TrainOptions,
    basis: Basis,
}

#[allow(clippy::large_enum_variant)]
enum Basis {
    Saved(SavedModel),
    History(Past),
}

struct Past {
    reading: Reading,
    spec: Spec,
    /// The latest models, by their history's predictors and the columns that they were trained for.
    models: Shelf<Columns, Arc<Model>>,
}

#[derive(PartialEq)]
struct Columns {
    of_history: Arc<[Feature]>,
    of_projects: Vec<String>,
}

impl Past {
    fn quote(
        &self,
        new: Option<&NewWork>,
        terms: &Terms,
        seed: Seed,
        cx: &Context,
    ) -> Result<Quote> {
        let revised = new
            .map(|new| self.reading.in_light_of(new, &cx.part(0.0)))
            .transpose()?
            .flatten();
        let reading = revised.as_ref().unwrap_or(&self.reading);
        let projects = new.map_or_else(|| reading.pending(), |new| reading.schema.projects(new))?;
        self.model_for(&projects, &reading.history, seed, &cx.part(0.8))?
            .quote(&projects, terms, cx)
    }

    fn model_for(
        &self,
        projects: &Projects,
        history: &History,
        seed: Seed,
        cx: &Context,
    ) -> Result<Arc<Model>> {
        let columns = Columns {
            of_history: history.data.frame.features().clone(),
            of_projects: projects
                .frame
                .features()
                .iter()
                .map(|feature| feature.name.clone())
                .collect(),
        };
        self.models.get_or_make(columns, || {
            Model::train_for(projects, history, &self.spec, seed, cx).map(Arc::new)
        })
    }
}

impl Estimator {
    /// Reads a history, or loads a saved model.
    ///
    /// # Errors
    /// If it cannot be read, or is too short to learn from.
    pub fn new(history: &[Input], options: &TrainOptions, cx: &Context) -> Result<Self> {
        let basis = match history {
            [model] if SavedModel::is_in(model) => Basis::Saved(SavedModel::load(model, cx)?),
            _ => {
                let spec = options.learner.spec()?;
                let reading = Reading::of(history, &options.common.read, cx)?;
                reading.history.check()?;
                Basis::History(Past {
                    reading,
                    spec,
                    models: Shelf::new(MODELS, usize::MAX),
                })
            }
        };
        Ok(Self {
            options: options.clone(),
            basis,
        })
    }

    /// How many values it learns from, as a measure of its memory.
    pub fn cells(&self) -> usize {
        match &self.basis {
            Basis::Saved(SavedModel { model, .. }) => {
                model.history.rows_used * model.features.len()
            }
            Basis::History(past) => past.reading.cells(),
        }
    }

    /// Estimates new projects.
    ///
    /// # Errors
    /// If they cannot be read or lack what a saved model needs, or the history cannot be learnt
    /// from.
    pub fn answer(&self, new: &New, options: &QuoteOptions, cx: &Context) -> Result<Answer> {
        let quote = self.quote(new, options, cx)?;
        Ok(if options.for_client {
            Answer::for_client(&quote)
        } else {
            Answer::Quote(quote)
        })
    }

    fn quote(&self, new: &New, options: &QuoteOptions, cx: &Context) -> Result<Quote> {
        let terms = Terms {
            coverage: coverage(options.coverage)?,
            budget: options.budget,
            rate: options.rate,
        };
        let read = for_new_work(&self.options.common.read, options.new_sheet.as_deref());
        let new = self.open(new, &read)?;
        match &self.basis {
            Basis::History(past) => {
                past.quote(new.as_ref(), &terms, self.options.common.seed(), cx)
            }
            Basis::Saved(saved) => {
                let nothing = || {
                    Error::input(
                        "there is nothing to estimate",
                        "give the new work, or describe one project",
                    )
                    .remedied_by(["new", "set"].map(Change::choose))
                };
                let mut quote = saved.model.quote(
                    &saved.schema.projects(&new.ok_or_else(nothing)?)?,
                    &terms,
                    cx,
                )?;
                quote.notices.extend(unused_notice(&self.options));
                Ok(quote)
            }
        }
    }

    /// `None` for the history's own unfinished rows.
    fn open(&self, new: &New, options: &ReadOptions) -> Result<Option<NewWork>> {
        let schema = match &self.basis {
            Basis::Saved(saved) => &saved.schema,
            Basis::History(past) => &past.reading.schema,
        };
        match new {
            New::File(input) => schema.open(input, options).map(Some),
            New::Typed(projects) => schema.open_typed(projects, options).map(Some),
            New::Pending => Ok(None),
        }
    }
}

/// Says so if options were given that a saved model cannot follow.
fn unused_notice(TrainOptions { learner, common }: &TrainOptions) -> Option<Notice> {
    // These are for the new projects as well.
    let ReadOptions {
        decimal,
        dates,
        sums,
        parent,
        status,
        done,
        spent,
        ..
    } = common.read.clone();
    let for_new = ReadOptions {
        decimal,
        dates,
        sums,
        parent,
        status,
        done,
        spent,
        ..ReadOptions::default()
    };
    (learner.learner.is_some() || common.seed.is_some() || common.read != for_new).then(|| {
        let text = "A saved model keeps the learner, seed and columns that it was trained with, so options for those were not used.";
        Notice::warning("options_unused", text)
    })
}

/// Estimates new projects from a history, or from a saved model.
///
/// # Errors
/// As [`Estimator::new`] and [`Estimator::answer`].
pub fn estimate(
    history: &[Input],
    new: &New,
    options: &EstimateOptions,
    cx: &Context,
) -> Result<Answer> {
    Estimator::new(history, &options.train, &cx.part(0.1))?.answer(new, &options.quote, cx)
}
