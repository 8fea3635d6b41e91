//! An answer, as an app shows it.

use effortcast_core::data::{ITEMS_LEFT_OUT, UNKNOWN_ITEMS};
use effortcast_core::model::Explained;
use effortcast_core::notice::{Digest, Level};
use effortcast_core::{Context, Notice};
use effortcast_jobs::Answer;
use effortcast_report::render::html_body;
use effortcast_report::{Block, Document, Listing, Screen, build};
use serde::Serialize;
use utoipa::ToSchema;

use super::Asked;
use crate::fault::Outcome;
use crate::question::Question;

/// An answer, in the parts that an app places around its controls. Each part is HTML.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct View {
    /// Of the workspace that it answers for.
    revision: i64,
    /// The title of a client's copy, which is all in `above`.
    title: Option<String>,
    /// The answer in a sentence, as text.
    headline: String,
    answer: String,
    above: String,
    list: Option<Listing>,
    below: String,
    /// Those that matter most.
    warnings: Vec<Notice>,
    /// All, the warnings first.
    notices: Vec<Notice>,
}

fn html(blocks: Vec<Block>) -> String {
    match blocks.is_empty() {
        true => String::new(),
        false => html_body(&Document {
            blocks,
            ..Document::default()
        }),
    }
}

pub(super) fn headline(blocks: &[Block]) -> String {
    let lead = blocks.iter().find_map(|block| match block {
        Block::Lead(text) => Some(text.clone()),
        _ => None,
    });
    lead.unwrap_or_default()
}

impl View {
    pub(super) fn of(answer: &Answer, revision: i64) -> Self {
        let mut title = None;
        let screen = match answer {
            Answer::Quote(quote) => build::quote_screen(quote),
            Answer::Schedule(plan) => build::plan_screen(plan),
            Answer::Inspection(found) => build::inspection_screen(found),
            _ => {
                let document = answer.document();
                title = document.is_letter().then(|| document.title.clone());
                Screen::of(document)
            }
        };
        let mut notices = answer.notices();
        // The ticks show what is left out, and a tick outlasts its item.
        notices.retain(|notice| ![ITEMS_LEFT_OUT, UNKNOWN_ITEMS].contains(&notice.code.as_str()));
        notices.sort_by_key(|notice| notice.level == Level::Note);
        let mut warnings = Digest::of(&notices).first;
        warnings.retain(|notice| notice.level == Level::Warning);
        Self {
            revision,
            headline: headline(if title.is_some() {
                &screen.above
            } else {
                &screen.answer
            }),
            title,
            answer: html(screen.answer),
            above: html(screen.above),
            list: screen.list,
            below: html(screen.below),
            warnings,
            notices,
        }
    }
}

impl Asked<'_> {
    /// The answer to a question, for an app.
    ///
    /// # Errors
    /// As [`Self::answer`].
    pub fn view(&self, question: Question, cx: &Context) -> Outcome<View> {
        // Only a quote of one item shows reasons unasked.
        let answer = self.explaining(Explained::Only(0), question, cx)?;
        Ok(View::of(&answer, self.workspace.revision))
    }

    /// Why the item at one place of a quote has its estimate, as HTML.
    ///
    /// # Errors
    /// As [`Self::answer`].
    pub fn reasons(&self, question: Question, place: usize, cx: &Context) -> Outcome<String> {
        Ok(
            match &*self.explaining(Explained::Only(place), question, cx)? {
                Answer::Quote(quote) => html(build::item_reasons(quote, place)),
                _ => String::new(),
            },
        )
    }
}
