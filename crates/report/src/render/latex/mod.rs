//! LaTeX, to `\input` into a paper or to compile by itself. It needs no package but booktabs.

mod figure;
mod table;
mod text;

use itertools::Itertools;

use super::printable;
use crate::{Block, Document, Float, Paper, Shown, Table};
use text::latex_text;

/// LaTeX has no `\@nodocument` once a document has begun.
const START: &str = r"% Needs \usepackage{booktabs}. It also compiles by itself.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\effortcastend{}
\else
  \documentclass{article}\usepackage{booktabs}\begin{document}
  \def\effortcastend{\end{document}}
\fi
";
const END: &str = "\\effortcastend\n";

fn paragraph(heading: &str, body: &str) -> String {
    format!(
        "\\begingroup\\sloppy\n\\paragraph{{{}}}\n{body}\n\\par\\endgroup\n",
        latex_text(heading)
    )
}

fn list(title: &str, items: &[String]) -> String {
    let items = items
        .iter()
        .map(|item| format!("  \\item {}\n", latex_text(item)))
        .join("");
    paragraph(
        title,
        &format!("\\begin{{itemize}}\n{items}\\end{{itemize}}"),
    )
}

/// The part of a label that tells one document's from another's in the same paper.
fn slug(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase();
    plain
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(6)
        .join("-")
}

fn paper(paper: &Paper) -> Vec<String> {
    let prose = |heading: &str, texts: &[String]| {
        paragraph(
            heading,
            &texts.iter().map(|text| latex_text(text)).join("\n\n"),
        )
    };
    let float = |Float {
                     label,
                     caption,
                     shown,
                 }: &Float| {
        let label = format!("{}:{label}", slug(&paper.name));
        match shown {
            Shown::Table(content) => table::floats(content, caption, &label),
            Shown::Chart(chart) => figure::float(chart, caption, &label),
        }
    };
    let words = [
        prose("Method.", &paper.method),
        prose("Results.", &paper.results),
    ];
    let references = (!paper.references.is_empty()).then(|| list("References.", &paper.references));
    words
        .into_iter()
        .chain(paper.floats.iter().map(float))
        .chain(references)
        .collect()
}

/// A document's tables, and a letter's terms.
fn tables(document: &Document) -> Vec<String> {
    let mut count = 0;
    let mut floats = |content: &Table| {
        count += 1;
        table::floats(
            content,
            &content.title,
            &format!("{}:{count}", slug(&document.title)),
        )
    };
    let part = |block: &Block| match block {
        Block::Table(content) => Some(floats(content)),
        Block::Letterhead(facts) => {
            let rows = facts
                .iter()
                .map(|fact| fact.iter().map(Into::into).collect());
            Some(floats(&Table::new(&document.title, ["", ""], rows)))
        }
        Block::List(title, items) if document.is_letter() => Some(list(title, items)),
        _ => None,
    };
    document.flat(true).filter_map(part).collect()
}

/// What a document has for a paper, or else its tables.
pub fn latex(document: &Document) -> String {
    let remarks = [&document.provenance]
        .into_iter()
        .chain(document.notices.iter().map(|notice| &notice.message));
    let remarks = remarks
        .filter(|text| !text.is_empty())
        .map(|text| format!("% {}\n", printable(text)))
        .join("");
    let for_paper = document.blocks.iter().find_map(|block| match block {
        Block::Paper(content) => Some(paper(content)),
        _ => None,
    });
    let parts = for_paper.unwrap_or_else(|| tables(document));
    [remarks + START]
        .into_iter()
        .chain(parts)
        .chain([END.into()])
        .join("\n")
}
