//! Listing workspaces, and changing their names and choices.

use rusqlite::{Row, params};
use serde::Serialize;
use utoipa::ToSchema;

use super::Store;
use super::rows::{all, is_deleted, load, revise, tidy, to_json};
use crate::edit::Edit;
use crate::fault::{Fault, Outcome};
use crate::workspace::Workspace;

/// A workspace in the list of all.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[allow(missing_docs)]
pub struct Listed {
    pub id: String,
    pub name: String,
    /// In seconds since 1970.
    pub changed: i64,
    pub deleted: bool,
    /// How many files it has.
    pub files: i64,
    /// How many saved results.
    pub saved: i64,
}

impl Store {
    /// All workspaces, the last to change first.
    ///
    /// # Errors
    /// If the database fails.
    pub fn list(&self) -> Outcome<Vec<Listed>> {
        let sql = "SELECT id, name, changed, deleted,
                (SELECT count(*) FROM files WHERE workspace = w.id AND deleted IS NULL) AS files,
                (SELECT count(*) FROM saved WHERE workspace = w.id AND deleted IS NULL) AS saved
            FROM workspaces AS w ORDER BY changed DESC, rowid DESC";
        let listed = |row: &Row| {
            Ok(Listed {
                id: row.get("id")?,
                name: row.get("name")?,
                changed: row.get("changed")?,
                deleted: is_deleted(row)?,
                files: row.get("files")?,
                saved: row.get("saved")?,
            })
        };
        self.read(|db| all(db, sql, [], listed))
    }

    /// One workspace.
    ///
    /// # Errors
    /// If there is none with that id.
    pub fn get(&self, id: &str) -> Outcome<Workspace> {
        self.read(|db| load(db, id))
    }

    /// The same, if it still has the revision that the caller has seen.
    ///
    /// # Errors
    /// If there is no such workspace, or it has changed.
    pub fn as_seen(&self, id: &str, revision: Option<i64>) -> Outcome<Workspace> {
        Some(self.get(id)?)
            .filter(|workspace| revision.is_none_or(|seen| seen == workspace.revision))
            .ok_or(Fault::Changed)
    }

    /// Gives a workspace another name.
    ///
    /// # Errors
    /// If the database fails.
    pub fn rename(&self, id: &str, name: &str) -> Outcome<()> {
        self.write(|db| {
            db.execute(
                "UPDATE workspaces SET name = ? WHERE id = ?",
                [&tidy(name), id],
            )?;
            Ok(())
        })
    }

    /// Makes all of some edits, or none.
    ///
    /// # Errors
    /// If one names no option, or the database fails.
    pub fn edit(&self, id: &str, edits: Vec<Edit>) -> Outcome<()> {
        self.write(|db| {
            let mut workspace = load(db, id)?;
            let before = workspace.choices.clone();
            edits
                .into_iter()
                .try_for_each(|edit| edit.apply(&mut workspace))?;
            if workspace.choices == before {
                return Ok(());
            }
            db.execute(
                "UPDATE workspaces SET choices = ? WHERE id = ?",
                params![to_json(&workspace.choices), id],
            )?;
            revise(db, id)
        })
    }
}
