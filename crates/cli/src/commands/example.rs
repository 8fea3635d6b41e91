use std::path::Path;

use effortcast_core::{Error, Result};
use effortcast_jobs::EXAMPLE;

use crate::console::{make_folder, print, save};

pub(crate) fn run(folder: &Path) -> Result<()> {
    let files = EXAMPLE.map(|(name, content)| {
        (
            folder.strip_prefix(".").unwrap_or(folder).join(name),
            content,
        )
    });
    // "history.csv" is a likely name for someone's real history.
    if let Some((path, _)) = files.iter().find(|(path, content)| {
        path.exists() && std::fs::read_to_string(path).ok().as_deref() != Some(content)
    }) {
        return Err(Error::input(
            format!("{} already exists", path.display()),
            "name another folder: effortcast example DIR",
        ));
    }
    make_folder(folder)?;
    files
        .iter()
        .try_for_each(|(path, content)| save(path, content.as_bytes()))?;
    print(
        format!(
            "These projects are made up. Try:\n  effortcast estimate {} {}\n",
            files[0].0.display(),
            files[1].0.display()
        )
        .as_bytes(),
    )
}
