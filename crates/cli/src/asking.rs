//! The reader's questions, put to whoever is at the terminal. Anywhere else they are refusals.

use std::io::{BufRead, IsTerminal, Write};
use std::path::Path;

use effortcast_core::{Change, Error, ErrorKind, Result};
use effortcast_io::ReadOptions;
use effortcast_io::store::settings;

use crate::console::{save, tell};
use crate::remedy::as_flag;

/// Does some work, and again with each answer to a question that stops it.
pub(crate) fn asking<T>(
    mut options: ReadOptions,
    mut work: impl FnMut(&ReadOptions) -> Result<T>,
) -> Result<T> {
    let is_attended = std::io::stdin().is_terminal() && std::io::stderr().is_terminal();
    let mut has_answers = false;
    loop {
        match work(&options) {
            Err(question) if is_attended && question.kind() == ErrorKind::Question => {
                options = ask(&question, &options).ok_or(question)?;
                has_answers = true;
            }
            Ok(result) if has_answers => {
                offer_to_save(&options);
                return Ok(result);
            }
            outcome => return outcome,
        }
    }
}

/// The options with the user's answer, or `None` if they give none.
fn ask(question: &Error, options: &ReadOptions) -> Option<ReadOptions> {
    let answer = |change: &Change| Some((as_flag(change)?, options.changed(change)?));
    let answers = Vec::from_iter(question.details().remedy.iter().filter_map(answer));
    if answers.is_empty() {
        return None;
    }
    tell(
        "question",
        &format!("{question}; {}", question.help().unwrap_or_default()),
    );
    for (number, (flag, _)) in (1..).zip(&answers) {
        tell(&format!("  {number}"), flag);
    }
    loop {
        let line = prompt(&format!(
            "Choose 1 to {}, or press Enter to stop",
            answers.len()
        ))?;
        if let Some((_, options)) = line
            .parse()
            .ok()
            .and_then(|number: usize| answers.get(number.checked_sub(1)?))
        {
            return Some(options.clone());
        }
    }
}

/// The result is worth more than the settings, so a failure to save them only asks again.
fn offer_to_save(options: &ReadOptions) {
    while let Some(name) =
        prompt("To save your answers for --settings, name a new file; or press Enter")
    {
        let path = Path::new(&name);
        match path.exists() {
            true => tell("note", &format!("{name} exists already.")),
            false => match save(path, settings::options_to_toml(options).as_bytes()) {
                Ok(()) => return,
                Err(error) => tell("note", &error.to_string()),
            },
        }
    }
}

/// A line that is not empty.
fn prompt(text: &str) -> Option<String> {
    write!(std::io::stderr(), "{text}: ").ok()?;
    let line = std::io::stdin().lock().lines().next()?.ok()?;
    Some(line.trim().to_owned()).filter(|line| !line.is_empty())
}
