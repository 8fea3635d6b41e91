//! A result in all its forms, to be saved.

use effortcast_core::{Context, Error, Result};
use effortcast_jobs::{Answer, Format};
use effortcast_report::render::html_body;
use itertools::Itertools;

use super::Asked;
use super::view::headline;
use crate::contents::{NewResult, REPORT, Rendering, now};
use crate::fault::Outcome;
use crate::question::Question;

const PAGE: (Format, &str) = (Format::Html, "html");
const WORKBOOK: (Format, &str) = (Format::Xlsx, "xlsx");
const TABLE: (Format, &str) = (Format::Csv, "csv");
const DATA: (Format, &str) = (Format::Json, "json");
const LATEX: (Format, &str) = (Format::Tex, "tex");

fn renderings(answer: &Answer, stem: &str, forms: &[(Format, &str)]) -> Result<Vec<Rendering>> {
    let rendering = |(format, extension): &(Format, &str)| {
        answer.file(*format).map(|bytes| Rendering {
            name: format!("{stem}.{extension}"),
            bytes,
        })
    };
    forms.iter().map(rendering).try_collect()
}

impl Asked<'_> {
    /// Works out an answer, and saves it. A proposal is saved with the quote behind it.
    ///
    /// # Errors
    /// As [`Self::answer`], or if the store fails.
    pub fn keep(&self, question: Question, name: Option<&str>, cx: &Context) -> Outcome<()> {
        let (stem, unnamed) = match question {
            Question::Estimate => ("quote", "Estimate"),
            Question::Bid => ("quote", "Bid"),
            Question::Proposal => ("quote", "Proposal"),
            Question::Plan => ("plan", "Plan"),
            Question::Backtest => ("backtest", "Backtest"),
            Question::Compare => ("comparison", "Comparison"),
            _ => return Err(Error::usage("that cannot be saved", "download it instead").into()),
        };
        let answer = match question {
            Question::Proposal => self.behind_proposal(&cx.part(0.5))?.into(),
            _ => self.answer(question, cx)?,
        };
        let document = answer.document();
        let forms = [
            PAGE,
            if question == Question::Compare {
                LATEX
            } else {
                WORKBOOK
            },
            TABLE,
            DATA,
        ];
        let report = Rendering {
            name: REPORT.into(),
            bytes: html_body(&document).into(),
        };
        let result = NewResult {
            question,
            name: name
                .filter(|name| !name.trim().is_empty())
                .unwrap_or(unnamed)
                .into(),
            headline: headline(&document.blocks),
            recommended: recommended(&answer),
            made: now(),
            inputs: Some(self.workspace.fingerprint(question)),
            renderings: [
                vec![report],
                renderings(&answer, stem, &forms)?,
                self.for_client(question, cx)?,
            ]
            .concat(),
        };
        cx.check()?;
        self.adviser.store.save(&self.workspace.id, &result)
    }

    fn for_client(&self, question: Question, cx: &Context) -> Outcome<Vec<Rendering>> {
        if question != Question::Proposal {
            return Ok(Vec::new());
        }
        Ok(renderings(
            &*self.answer(question, cx)?,
            "proposal",
            &[PAGE, WORKBOOK],
        )?)
    }
}

fn recommended(answer: &Answer) -> Option<String> {
    match answer {
        Answer::Comparison(comparison) => Some(comparison.studies.first()?.recommended.clone()),
        _ => None,
    }
}
