//! A workspace's saved quotes, plans and studies.

use rusqlite::{Connection, OptionalExtension, params};

use super::Store;
use super::rows::{load, new_id, tidy, to_json};
use crate::contents::{NewResult, REPORT};
use crate::fault::{Fault, Outcome};
use crate::workspace::{Saved, Workspace};

/// The same result that is saved again within this many seconds is a double click or a retry.
const REPEATED_WITHIN: i64 = 60;

impl Store {
    /// Keeps a result.
    ///
    /// # Errors
    /// If the database fails.
    pub fn save(&self, workspace: &str, result: &NewResult) -> Outcome<()> {
        self.write(|db| {
            let workspace = load(db, workspace)?;
            let is_repeated = |saved: &Saved| {
                let is_same = saved.question == result.question
                    && saved.name == tidy(&result.name)
                    && Some(&saved.inputs) == result.inputs.as_ref();
                is_same && !saved.deleted && result.made - saved.made < REPEATED_WITHIN
            };
            // A study is always kept, since its screen shows the latest.
            if !result.question.is_a_study() && workspace.saved.iter().any(is_repeated) {
                return Ok(());
            }
            db.execute(
                "UPDATE workspaces SET changed = ? WHERE id = ?",
                params![result.made, workspace.id],
            )?;
            insert(db, &workspace, result)
        })
    }

    /// One of a saved result's downloads.
    ///
    /// # Errors
    /// If it has no such form.
    pub fn rendering(&self, workspace: &str, saved: &str, name: &str) -> Outcome<Vec<u8>> {
        let sql = "SELECT bytes FROM renderings JOIN saved ON saved = id WHERE workspace = ? AND id = ? AND renderings.name = ?";
        self.read(|db| {
            let found = db.query_row(sql, [workspace, saved, name], |row| row.get(0));
            found.optional()?.ok_or(Fault::Missing("saved result"))
        })
    }

    /// A saved result as part of a page. If it was imported, anyone may have written it.
    ///
    /// # Errors
    /// If there is none.
    pub fn report(&self, workspace: &str, saved: &str) -> Outcome<Vec<u8>> {
        self.rendering(workspace, saved, REPORT)
    }
}

pub(super) fn insert(db: &Connection, workspace: &Workspace, result: &NewResult) -> Outcome<()> {
    let id = new_id();
    let inputs = result
        .inputs
        .clone()
        .unwrap_or_else(|| workspace.fingerprint(result.question));
    let values = params![
        id,
        workspace.id,
        to_json(&result.question),
        tidy(&result.name),
        result.headline,
        result.recommended,
        result.made,
        inputs.files,
        inputs.choices
    ];
    db.execute(
        "INSERT INTO saved VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
        values,
    )?;
    for rendering in &result.renderings {
        db.execute(
            "INSERT INTO renderings VALUES (?, ?, ?)",
            params![id, rendering.name, rendering.bytes],
        )?;
    }
    Ok(())
}
