//! A whole workspace, into the store and out of it.

use effortcast_core::sha256;
use itertools::Itertools;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde_json::Value;

use super::rows::{all, load, new_id, tidy, to_json};
use super::{Store, files, saved};
use crate::choices::Section;
use crate::contents::{Contents, NewFile, NewResult, Rendering, now};
use crate::fault::Outcome;
use crate::workspace::{File, Saved};

impl Store {
    /// Makes a workspace, and gives its id. One with the same `origin` is made only once.
    ///
    /// # Errors
    /// If it has too many files, or the database fails.
    pub fn create(&self, contents: &Contents, origin: Option<&str>) -> Outcome<String> {
        files::check_count(contents.files.len())?;
        self.write(|db| {
            let earlier = db.query_row(
                "SELECT id FROM workspaces WHERE origin = ?",
                [origin],
                |row| row.get(0),
            );
            if let Some(id) = earlier.optional()? {
                return Ok(id);
            }
            let id = new_id();
            let values = params![
                id,
                tidy(&contents.name),
                now(),
                origin,
                to_json(&contents.choices)
            ];
            db.execute(
                "INSERT INTO workspaces VALUES (?, ?, 1, ?, NULL, ?, ?)",
                values,
            )?;
            for file in &contents.files {
                files::insert(db, &id, file, &sha256(&file.bytes), None)?;
            }
            let workspace = load(db, &id)?;
            contents
                .saved
                .iter()
                .try_for_each(|result| saved::insert(db, &workspace, result))?;
            Ok(id)
        })
    }

    /// All of a workspace that is not in the bin.
    ///
    /// # Errors
    /// If there is none with that id.
    pub fn contents(&self, id: &str) -> Outcome<Contents> {
        self.read(|db| {
            let mut workspace = load(db, id)?;
            // It names an id, and a copy has ids of its own.
            workspace.choices.set(Section::Review, "quote", Value::Null);
            let saved = workspace.saved.iter().rev().filter(|saved| !saved.deleted);
            Ok(Contents {
                files: workspace
                    .files_where(|_| true)
                    .map(|file| whole_file(db, file))
                    .try_collect()?,
                saved: saved.map(|saved| whole_result(db, saved)).try_collect()?,
                name: workspace.name,
                choices: workspace.choices,
            })
        })
    }
}

fn whole_file(db: &Connection, file: &File) -> Outcome<NewFile> {
    Ok(NewFile {
        name: file.name.clone(),
        purpose: file.purpose,
        bytes: files::bytes(db, &file.id)?,
    })
}

fn whole_result(db: &Connection, saved: &Saved) -> Outcome<NewResult> {
    let rendering = |row: &Row| {
        Ok(Rendering {
            name: row.get("name")?,
            bytes: row.get("bytes")?,
        })
    };
    Ok(NewResult {
        question: saved.question,
        name: saved.name.clone(),
        headline: saved.headline.clone(),
        recommended: saved.recommended.clone(),
        made: saved.made,
        inputs: Some(saved.inputs.clone()),
        renderings: all(
            db,
            "SELECT * FROM renderings WHERE saved = ? ORDER BY rowid",
            [&saved.id],
            rendering,
        )?,
    })
}
