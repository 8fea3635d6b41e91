//! Between rows and a [`Workspace`].

use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::contents::{REPORT, now};
use crate::fault::{Fault, Outcome};
use crate::workspace::{File, Fingerprint, Saved, Workspace};

const LONGEST_NAME: usize = 200;

/// Some random bytes, in hexadecimal.
pub(super) fn random<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes.map(|byte| format!("{byte:02x}")).concat()
}

pub(super) fn new_id() -> String {
    random::<6>()
}

pub(super) fn tidy(name: &str) -> String {
    name.trim().chars().take(LONGEST_NAME).collect()
}

pub(super) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is stored is plain data")
}

fn from_json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    let text: String = row.get(column)?;
    serde_json::from_str(&text)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(0, Type::Text, error.into()))
}

pub(super) fn all<T>(
    db: &Connection,
    sql: &str,
    params: impl rusqlite::Params,
    of_row: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> Outcome<Vec<T>> {
    Ok(db
        .prepare(sql)?
        .query_map(params, of_row)?
        .collect::<Result<_, _>>()?)
}

pub(super) fn load(db: &Connection, id: &str) -> Outcome<Workspace> {
    let of_row = |row: &Row| {
        Ok(Workspace {
            id: id.into(),
            name: row.get("name")?,
            revision: row.get("revision")?,
            deleted: is_deleted(row)?,
            choices: from_json(row, "choices")?,
            files: Vec::new(),
            saved: Vec::new(),
        })
    };
    let found = db
        .query_row("SELECT * FROM workspaces WHERE id = ?", [id], of_row)
        .optional()?;
    let saved_sql = "SELECT *, (SELECT json_group_array(name ORDER BY rowid) FROM renderings WHERE saved = id AND name != ?2) AS downloads
        FROM saved WHERE workspace = ?1 ORDER BY made DESC, rowid DESC";
    let workspace = Workspace {
        files: all(
            db,
            "SELECT * FROM files WHERE workspace = ? ORDER BY slot, rowid",
            [id],
            file,
        )?,
        saved: all(db, saved_sql, [id, REPORT], saved)?,
        ..found.ok_or(Fault::Missing("workspace"))?
    };
    Ok(workspace.with_changes_marked())
}

pub(super) fn is_deleted(row: &Row) -> rusqlite::Result<bool> {
    Ok(row.get::<_, Option<i64>>("deleted")?.is_some())
}

fn file(row: &Row) -> rusqlite::Result<File> {
    Ok(File {
        id: row.get("id")?,
        name: row.get("name")?,
        purpose: from_json(row, "purpose")?,
        size: row.get("size")?,
        added: row.get("added")?,
        deleted: is_deleted(row)?,
        hash: row.get("hash")?,
    })
}

fn saved(row: &Row) -> rusqlite::Result<Saved> {
    Ok(Saved {
        id: row.get("id")?,
        question: from_json(row, "question")?,
        name: row.get("name")?,
        headline: row.get("headline")?,
        recommended: row.get("recommended")?,
        made: row.get("made")?,
        deleted: is_deleted(row)?,
        downloads: from_json(row, "downloads")?,
        files_changed: false,
        choices_changed: false,
        inputs: Fingerprint {
            files: row.get("files_hash")?,
            choices: row.get("choices_hash")?,
        },
    })
}

/// Records that a workspace's inputs have changed.
pub(super) fn revise(db: &Connection, id: &str) -> Outcome<()> {
    db.execute(
        "UPDATE workspaces SET revision = revision + 1, changed = ? WHERE id = ?",
        params![now(), id],
    )?;
    Ok(())
}
