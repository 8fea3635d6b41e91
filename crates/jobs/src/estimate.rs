//! `estimate`.

use effortcast_core::model::Explained;
use std::sync::Arc;

use effortcast_core::data::{Feature, History, Projects};
use effortcast_core::model::{Model, Quote, Terms};
use effortcast_core::money::Currency;
use effortcast_core::schedule::{Backlog, Flow, Question, Schedule};
use effortcast_core::{Context, Coverage, Notice, Result, Seed, Shelf, Spec};
use effortcast_io::reading::Grouping;
use effortcast_io::store::SavedModel;
use effortcast_io::{Input, ProposalOptions, ReadOptions, Reading, Schema};
use serde::{Deserialize, Serialize};

use crate::answer::deadline_notice;
use crate::options::{confidence, coverage};
use crate::work::{New, Work, WorkOptions};
use crate::{Answer, PriceOptions, TeamOptions, TrainOptions};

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
    /// Give a subtotal for each epic, milestone, person or other value of this column
    #[arg(long, value_name = "COL")]
    pub by: Option<String>,
    /// Give a proposal for a client: only the new work's ids, names and figures, and what you add
    #[arg(long)]
    pub for_client: bool,
    /// Which work is meant.
    #[command(flatten)]
    #[serde(flatten)]
    pub work: WorkOptions,
    /// Rates, and a bid.
    #[command(flatten)]
    #[serde(flatten)]
    pub pricing: PriceOptions,
    /// What a proposal says around its figures.
    #[command(flatten)]
    #[serde(flatten)]
    pub proposal: ProposalOptions,
    /// A capacity, for a proposal's delivery date.
    #[command(flatten)]
    #[serde(flatten)]
    pub team: TeamOptions,
    /// Which items' reasons the caller will show.
    #[arg(skip)]
    #[serde(skip)]
    pub explained: Explained,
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

/// A history or a saved model, ready to be asked many times, as a form does.
pub struct Estimator {
    options: TrainOptions,
    basis: Basis,
}

#[allow(clippy::large_enum_variant)]
enum Basis {
    Saved { model: Arc<Model>, schema: Schema },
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
    /// Empty if the projects have no text.
    of_text: Vec<String>,
}

/// New projects, and the model that estimates them.
struct Asked {
    model: Arc<Model>,
    projects: Projects,
}

impl Past {
    fn model_for(
        &self,
        projects: &Projects,
        history: &History,
        seed: Seed,
        cx: &Context,
    ) -> Result<Arc<Model>> {
        let columns = Columns {
            of_history: history.data.frame.features().clone(),
            of_text: projects
                .frame
                .texts()
                .map(|_| history.text_columns.clone())
                .unwrap_or_default(),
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
            [model] if model.is_json() => {
                let SavedModel { model, schema } = SavedModel::load(model, cx)?;
                Basis::Saved {
                    model: Arc::new(model),
                    schema,
                }
            }
            _ => {
                let spec = options.learner.spec()?;
                let reading = Reading::of(history, &options.common.read, cx)?;
                reading.history.check_for_quotes()?;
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
            Basis::Saved { model, .. } => model.history.rows_used * model.features.len(),
            Basis::History(past) => past.reading.cells(),
        }
    }

    /// Estimates new projects.
    ///
    /// # Errors
    /// If they cannot be read or lack what a saved model needs, or the history cannot be learnt
    /// from.
    pub fn answer(&self, new: &New, options: &QuoteOptions, cx: &Context) -> Result<Answer> {
        let read = &self.options.common.read;
        let pricing = &options.pricing;
        let terms = Terms {
            coverage: coverage(options.coverage)?,
            budget: options.budget,
            rate: pricing.rate,
            currency: Currency::new(pricing.currency.as_deref().unwrap_or_default())?,
            bid: pricing.bid()?,
            explained: if options.for_client {
                Explained::None
            } else {
                options.explained
            },
        };
        let work = Work {
            new,
            by: options.by.as_deref(),
            options: &options.work,
            rates: pricing.rates()?,
        };
        let Asked { model, projects } = self.ask(&work, &cx.part(0.8))?;
        let mut quote = Quote {
            today: Some(read.today_or_now()?),
            ..model.quote(&projects, &terms, &cx.part(0.9))?
        };
        quote.notices.extend(self.unused_notice());
        if !options.for_client {
            return Ok(Answer::Quote(quote));
        }
        let mut letter = options.proposal.letter(read)?;
        if let Some(team) = options.team.team(read)? {
            let confidence = confidence(pricing.confidence)?;
            let question = Question {
                today: letter.date,
                coverage: terms.coverage,
                deadline: letter.delivery.filter(|day| *day > letter.date),
                confidence,
                calendar: options.team.calendar(read)?,
            };
            let backlog = self.backlog(&work, terms.coverage, &cx.part(0.5))?;
            let plan = Schedule::by_capacity(team, &Flow::default(), &backlog, &question, cx)?;
            let safe_date = plan.safe_date(confidence);
            if *letter.delivery.get_or_insert(safe_date) < safe_date {
                quote.notices.extend(deadline_notice(&plan));
            }
            quote.notices.extend(
                plan.notices
                    .into_iter()
                    .filter(|notice| !backlog.notices.contains(notice)),
            );
        }
        Ok(Answer::for_client(&quote, letter))
    }

    /// The columns that a file of work, or else the history's own, can be grouped by.
    ///
    /// # Errors
    /// If the file is no table.
    pub fn groupings(&self, new: Option<&Input>, options: &WorkOptions) -> Result<Vec<Grouping>> {
        let read = options.reading(&self.options.common.read);
        Ok(match (new, &self.basis) {
            (Some(input), _) => self.schema().open(input, &read)?.groupings(),
            (None, Basis::History(past)) => past.reading.groupings(),
            (None, Basis::Saved { .. }) => Vec::new(),
        })
    }

    /// New work with its efforts, to plan with.
    pub(crate) fn backlog(&self, work: &Work, coverage: Coverage, cx: &Context) -> Result<Backlog> {
        let Asked { model, projects } = self.ask(work, &cx.part(0.8))?;
        let mut efforts = model.efforts(&projects, coverage, cx)?;
        efforts.hours_per_unit = self.schema().hours_per_unit();
        let notices = efforts
            .notices
            .iter()
            .cloned()
            .chain(self.unused_notice())
            .collect();
        Ok(Backlog {
            sizes: vec![None; projects.items.len()],
            items: projects.items,
            efforts: Some(efforts),
            left_out: projects.left_out,
            notices,
        })
    }

    fn schema(&self) -> &Schema {
        match &self.basis {
            Basis::Saved { schema, .. } => schema,
            Basis::History(past) => &past.reading.schema,
        }
    }

    fn ask(&self, work: &Work, cx: &Context) -> Result<Asked> {
        let read = work.options.reading(&self.options.common.read);
        let opened = match work.new {
            New::File(input) => Some(self.schema().open(input, &read)?),
            New::Typed(projects) => Some(self.schema().open_typed(projects, &read)?),
            New::Pending | New::Usual(_) => None,
        };
        match &self.basis {
            Basis::Saved { model, schema } => Ok(Asked {
                model: model.clone(),
                projects: work.projects(opened.as_ref(), schema, None)?,
            }),
            Basis::History(past) => {
                let revised = opened
                    .as_ref()
                    .map(|new| past.reading.in_light_of(new, &cx.part(0.0)));
                let revised = revised.transpose()?.flatten();
                let reading = revised.as_ref().unwrap_or(&past.reading);
                let projects = work.projects(opened.as_ref(), &reading.schema, Some(reading))?;
                let model =
                    past.model_for(&projects, &reading.history, self.options.common.seed(), cx)?;
                Ok(Asked { model, projects })
            }
        }
    }

    fn unused_notice(&self) -> Option<Notice> {
        unused_notice(&self.options).filter(|_| matches!(self.basis, Basis::Saved { .. }))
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
