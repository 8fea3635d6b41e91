//! Ids as people and trackers write them.

/// Whether a cell is one word with both letters and digits.
pub(crate) fn is_code(cell: &str) -> bool {
    cell.contains(|c: char| c.is_ascii_digit())
        && cell.contains(char::is_alphabetic)
        && !cell.contains(' ')
}

/// A cell's words, with the signs that ids have in them.
pub(crate) fn tokens(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|c: char| !(c.is_alphanumeric() || "-_#".contains(c)))
        .filter(|word| !word.is_empty())
}

/// The first word such as `ABC-123`.
pub(crate) fn issue_key_in(cell: &str) -> Option<&str> {
    let is_project = |text: &str| {
        text.len() > 1
            && text
                .bytes()
                .all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
    };
    tokens(cell).find(|word| {
        word.split_once('-').is_some_and(|(project, number)| {
            is_project(project)
                && project.starts_with(char::is_alphabetic)
                && number.parse::<u32>().is_ok()
        })
    })
}
