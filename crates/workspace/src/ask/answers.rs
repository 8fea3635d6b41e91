//! Each question as a call of the job that the command line calls.

use effortcast_core::model::Explained;
use std::sync::Arc;

use effortcast_core::{Change, Context, Detailed, Error};
use effortcast_io::{Input, ReadOptions};
use effortcast_jobs::{Answer, EstimateOptions, New, PlanOptions, QuoteOptions, StudyFiles};
use serde_json::Value;

use super::Adviser;
use super::columns::Field;
use super::options::{Options, Source};
use crate::choices::Section;
use crate::fault::Outcome;
use crate::question::Question;
use crate::workspace::{Purpose, Workspace};

/// The form of a saved quote that a review reads.
pub(super) const QUOTE_JSON: &str = "quote.json";

/// A workspace at one revision, and the adviser that answers for it.
pub struct Asked<'a> {
    pub(super) adviser: &'a Adviser,
    pub(super) workspace: Workspace,
}

impl Adviser {
    /// A workspace, to ask about.
    pub fn about(&self, workspace: Workspace) -> Asked<'_> {
        Asked {
            adviser: self,
            workspace,
        }
    }
}

impl Asked<'_> {
    /// The answer to a question.
    ///
    /// # Errors
    /// As its command.
    pub fn answer(&self, question: Question, cx: &Context) -> Outcome<Arc<Answer>> {
        self.explaining(Explained::All, question, cx)
    }

    /// The same, where a quote has only some items' reasons.
    pub(super) fn explaining(
        &self,
        explained: Explained,
        question: Question,
        cx: &Context,
    ) -> Outcome<Arc<Answer>> {
        let work_out = || self.work_out(question, explained, cx).map(Arc::new);
        let shelf = match question {
            Question::Inspect => &self.adviser.inspections,
            // A review rests on a saved quote too, and a study is kept in the store.
            Question::Review | Question::Backtest | Question::Compare => return work_out(),
            _ => &self.adviser.answers,
        };
        let today = ReadOptions::default().today_or_now()?;
        let from = self.workspace.fingerprint(question);
        shelf.get_or_make(
            format!("{question:?} {explained:?} {today} {from:?}"),
            work_out,
        )
    }

    fn work_out(&self, question: Question, explained: Explained, cx: &Context) -> Outcome<Answer> {
        let options = Options::of(&self.workspace, question)?;
        let history = || self.adviser.history(&self.workspace);
        Ok(match question {
            Question::Inspect => Answer::Inspection(effortcast_jobs::inspect(
                &history()?,
                &options.parse()?,
                cx,
            )?),
            Question::Estimate => self.estimate(options, explained, cx)?,
            Question::Bid => self.estimate(options.priced(), explained, cx)?,
            Question::Proposal => self.estimate(
                self.as_proposed(options).with("for_client", true),
                explained,
                cx,
            )?,
            Question::Plan => self.plan(options, cx)?,
            Question::ClientPlan => self.plan(options.with("for_client", true), cx)?,
            Question::Review => self.review(options, cx)?,
            Question::Backtest => Answer::Backtest(effortcast_jobs::backtest(
                &history()?,
                &options.parse()?,
                cx,
            )?),
            Question::Compare => {
                let files = StudyFiles {
                    histories: history()?,
                    ..StudyFiles::default()
                };
                let options = options.with("merge", true).parse()?;
                Answer::Comparison(
                    effortcast_jobs::study(&files, &options, &cx.part(0.005))?.run(cx)?,
                )
            }
        })
    }

    /// The author's own quote, with the figures of the proposal.
    pub(super) fn behind_proposal(&self, cx: &Context) -> Outcome<Answer> {
        let options = Options::of(&self.workspace, Question::Proposal)?;
        self.estimate(self.as_proposed(options), Explained::All, cx)
    }

    fn as_proposed(&self, options: Options) -> Options {
        let is_unpriced = self
            .workspace
            .choices
            .get(Section::Proposal, "unpriced")
            .is_some();
        match is_unpriced || !options.has("rate") {
            true => options.unpriced(),
            false => options.priced(),
        }
    }

    /// What was chosen, if there is such work. Otherwise the first that there is.
    pub(super) fn source(&self, cx: &Context) -> Source {
        let has_pending = || {
            self.answer(Question::Inspect, cx).is_ok_and(
                |answer| matches!(&*answer, Answer::Inspection(found) if found.pending > 0),
            )
        };
        let chosen = self.workspace.choices.get(Section::Work, "from").cloned();
        match chosen.and_then(|from| serde_json::from_value(from).ok()) {
            Some(Source::Typed) => Source::Typed,
            Some(Source::Pending) if has_pending() => Source::Pending,
            _ if self.workspace.new_file().is_some() => Source::File,
            _ if has_pending() => Source::Pending,
            _ => Source::Typed,
        }
    }

    /// The file of new work, if that is the source.
    pub(super) fn work_file(&self, source: Source) -> Outcome<Option<Input>> {
        match source {
            Source::File => self.adviser.new_input(&self.workspace),
            Source::Pending | Source::Typed => Ok(None),
        }
    }

    fn estimate(&self, options: Options, explained: Explained, cx: &Context) -> Outcome<Answer> {
        let history = self.adviser.history(&self.workspace)?;
        let source = self.source(&cx.part(0.1));
        let options: EstimateOptions = match source {
            Source::Typed => options.without_lists().parse()?,
            Source::File | Source::Pending => options.parse()?,
        };
        let estimator =
            self.adviser
                .estimator(&self.workspace, &history, &options.train, &cx.part(0.1))?;
        let new = match self.work_file(source)? {
            Some(input) => New::File(input),
            None if source == Source::Typed => {
                New::Typed(vec![self.typed_project(&options.train.common.read, cx)?])
            }
            None => New::Pending,
        };
        Ok(estimator.answer(
            &new,
            &QuoteOptions {
                explained,
                ..options.quote
            },
            cx,
        )?)
    }

    /// A field that is empty is not there, and neither is one whose column no longer predicts.
    fn typed_project(&self, read: &ReadOptions, cx: &Context) -> Outcome<Vec<(String, String)>> {
        let answer = self.answer(Question::Inspect, &cx.part(0.0))?;
        let Answer::Inspection(found) = &*answer else {
            unreachable!("that is what was asked")
        };
        let choices = &self.workspace.choices;
        let cells = Field::all(found).into_iter().filter_map(|field| {
            field.cell(choices.text(Section::Project, &field.column), read.decimal)
        });
        Ok(cells.collect())
    }

    fn plan(&self, options: Options, cx: &Context) -> Outcome<Answer> {
        let history = self.adviser.history(&self.workspace)?;
        let is_a_number = options.has("items");
        let new = match is_a_number {
            true => None,
            false => self.work_file(self.source(&cx.part(0.1)))?,
        };
        let options: PlanOptions = if is_a_number {
            options.without_lists()
        } else {
            options
        }
        .parse()?;
        let estimator = |cx: &Context| {
            self.adviser
                .estimator(&self.workspace, &history, &options.train, cx)
        };
        Ok(effortcast_jobs::plan_with(
            &estimator,
            &history,
            new.as_ref(),
            &options,
            cx,
        )?)
    }

    fn review(&self, options: Options, cx: &Context) -> Outcome<Answer> {
        let quote = self.quote_to_review()?;
        let actuals = match self.workspace.has_actuals() {
            true => self.adviser.inputs(&self.workspace, Purpose::is_actuals)?,
            false => self.adviser.history(&self.workspace)?,
        };
        // The day on which the quote was asked for is not the day of its review.
        let today = self
            .workspace
            .choices
            .get(Section::Review, "today")
            .cloned();
        let options = options
            .with("today", today.unwrap_or(Value::Null))
            .parse()?;
        Ok(Answer::Review(effortcast_jobs::review(
            &quote, &actuals, &options, cx,
        )?))
    }

    /// The one that was chosen, or else the latest.
    fn quote_to_review(&self) -> Outcome<Input> {
        let Self { adviser, workspace } = self;
        let chosen = workspace.choices.text(Section::Review, "quote");
        let saved = || {
            workspace
                .saved
                .iter()
                .filter(|saved| !saved.deleted && saved.question.gives_a_quote())
        };
        let files = || workspace.files_where(|purpose| purpose == Purpose::Quote);
        if let Some(file) = files().find(|file| Some(file.id.as_str()) == chosen) {
            return adviser.input(file);
        }
        match (
            saved()
                .find(|saved| Some(saved.id.as_str()) == chosen)
                .or(saved().next()),
            files().next(),
        ) {
            (Some(saved), _) => Ok(Input::new(
                &saved.name,
                adviser
                    .store
                    .rendering(&workspace.id, &saved.id, QUOTE_JSON)?,
            )),
            (None, Some(file)) => adviser.input(file),
            (None, None) => {
                let error = Error::input(
                    "there is no quote to review",
                    "save an estimate or a bid first",
                );
                Err(error.remedied_by([Change::choose("quote")]).into())
            }
        }
    }
}
