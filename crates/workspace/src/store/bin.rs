//! Deleting, which can be undone for thirty days.

use rusqlite::params;

use super::Store;
use super::files::displace_rivals;
use super::rows::revise;
use crate::contents::now;
use crate::fault::{Fault, Outcome};

const KEPT_SECONDS: i64 = 30 * 24 * 3600;

/// What can be deleted, by its ids.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Thing<'a> {
    Workspace(&'a str),
    File { workspace: &'a str, id: &'a str },
    Saved { workspace: &'a str, id: &'a str },
}

/// Where a thing is in the database.
struct Place<'a> {
    noun: &'static str,
    table: &'static str,
    /// It takes `workspace` and `id`.
    condition: &'static str,
    workspace: &'a str,
    id: &'a str,
}

impl<'a> Thing<'a> {
    fn place(self) -> Place<'a> {
        let condition = "workspace = ?1 AND id = ?2";
        match self {
            Self::Workspace(id) => Place {
                noun: "workspace",
                table: "workspaces",
                condition: "id = ?1 AND id = ?2",
                workspace: id,
                id,
            },
            Self::File { workspace, id } => Place {
                noun: "file",
                table: "files",
                condition,
                workspace,
                id,
            },
            Self::Saved { workspace, id } => Place {
                noun: "saved result",
                table: "saved",
                condition,
                workspace,
                id,
            },
        }
    }
}

impl Store {
    /// Puts something in the bin, or takes it out. A file that comes back displaces its successor.
    ///
    /// # Errors
    /// If there is no such thing, or the database fails.
    pub fn set_deleted(&self, thing: Thing, deleted: bool) -> Outcome<()> {
        let Place {
            noun,
            table,
            condition,
            workspace,
            id,
        } = thing.place();
        self.write(|db| {
            let sql = format!("UPDATE {table} SET deleted = ?3 WHERE {condition}");
            if db.execute(&sql, params![workspace, id, deleted.then(now)])? == 0 {
                return Err(Fault::Missing(noun));
            }
            if let Thing::File { .. } = thing {
                displace_rivals(db, id)?;
                revise(db, workspace)?;
            }
            Ok(())
        })
    }

    /// Deletes for good something that is in the bin.
    ///
    /// # Errors
    /// If it is not there, or the database fails.
    pub fn purge(&self, thing: Thing) -> Outcome<()> {
        let Place {
            table,
            condition,
            workspace,
            id,
            ..
        } = thing.place();
        let sql = format!("DELETE FROM {table} WHERE {condition} AND deleted IS NOT NULL");
        self.write(|db| match db.execute(&sql, [workspace, id])? {
            0 => Err(Fault::Missing("thing in the bin")),
            _ => Ok(()),
        })
    }

    /// Deletes for good whatever has had its time in the bin.
    ///
    /// # Errors
    /// If the database fails.
    pub fn purge_old(&self) -> Outcome<()> {
        self.write(|db| {
            for table in ["workspaces", "files", "saved"] {
                db.execute(
                    &format!("DELETE FROM {table} WHERE deleted < ?"),
                    [now() - KEPT_SECONDS],
                )?;
            }
            Ok(())
        })
    }
}
