//! A workspace's files.

use effortcast_core::{Error, sha256};
use effortcast_io::Input;
use rusqlite::{Connection, OptionalExtension, params};

use super::Store;
use super::rows::{load, new_id, revise, tidy, to_json};
use crate::contents::{NewFile, now};
use crate::fault::{Fault, Outcome};
use crate::workspace::Purpose;

const MOST_FILES: usize = 64;

impl Store {
    /// Adds a file, unless the workspace has those bytes for that purpose. One that it replaces goes
    /// to the bin.
    ///
    /// # Errors
    /// If there are too many, or the database fails.
    pub fn add_file(&self, workspace: &str, file: &NewFile, replaced: Option<&str>) -> Outcome<()> {
        let hash = sha256(&file.bytes);
        self.write(|db| {
            let stored = load(db, workspace)?;
            if stored
                .files_where(|purpose| purpose == file.purpose)
                .any(|other| other.hash == hash)
            {
                return Ok(());
            }
            if replaced.is_none() {
                check_count(stored.files_where(|_| true).count() + 1)?;
            }
            insert(db, workspace, file, &hash, replaced)?;
            revise(db, workspace)
        })
    }

    /// Gives a file another purpose.
    ///
    /// # Errors
    /// If the database fails.
    pub fn repurpose(&self, workspace: &str, file: &str, purpose: Purpose) -> Outcome<()> {
        self.write(|db| {
            let sql = "UPDATE files SET purpose = ? WHERE id = ? AND workspace = ?";
            if db.execute(sql, [&to_json(&purpose), file, workspace])? == 0 {
                return Err(Fault::Missing("file"));
            }
            displace_rivals(db, file)?;
            revise(db, workspace)
        })
    }

    pub(crate) fn bytes(&self, file: &str) -> Outcome<Vec<u8>> {
        self.read(|db| bytes(db, file))
    }
}

pub(super) fn check_count(files: usize) -> Outcome<()> {
    if files > MOST_FILES {
        return Err(Error::input(
            format!("a workspace holds at most {MOST_FILES} files"),
            "remove some, or export more rows at a time",
        )
        .into());
    }
    Ok(())
}

pub(super) fn bytes(db: &Connection, file: &str) -> Outcome<Vec<u8>> {
    let found = db.query_row("SELECT bytes FROM contents WHERE file = ?", [file], |row| {
        row.get(0)
    });
    found.optional()?.ok_or(Fault::Missing("file"))
}

pub(super) fn insert(
    db: &Connection,
    workspace: &str,
    file: &NewFile,
    hash: &str,
    replaced: Option<&str>,
) -> Outcome<()> {
    let id = new_id();
    let name = tidy(&file.name);
    let slot_sql = "SELECT coalesce(max(slot) FILTER (WHERE id = ?2), max(slot) + 1, 0) FROM files WHERE workspace = ?1";
    let slot: i64 = db.query_row(slot_sql, params![workspace, replaced], |row| row.get(0))?;
    let values = params![
        id,
        workspace,
        slot,
        name,
        to_json(&file.purpose),
        file.bytes.len() as i64,
        hash,
        now()
    ];
    db.execute(
        "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)",
        values,
    )?;
    db.execute(
        "INSERT INTO contents VALUES (?, ?)",
        params![id, file.bytes],
    )?;
    let stem = Input::new(&name, []).stem();
    db.execute(
        "UPDATE workspaces SET name = ? WHERE id = ? AND name = ''",
        [&stem, workspace],
    )?;
    displace_rivals(db, &id)
}

/// Puts in the bin whichever file has this one's slot, or is the new work as this one is.
pub(super) fn displace_rivals(db: &Connection, file: &str) -> Outcome<()> {
    let sql = "UPDATE files AS rival SET deleted = ?1 FROM files AS own
        WHERE own.id = ?2 AND own.deleted IS NULL
            AND rival.workspace = own.workspace AND rival.id != own.id AND rival.deleted IS NULL
            AND (rival.slot = own.slot OR (rival.purpose = ?3 AND own.purpose = ?3))";
    db.execute(sql, params![now(), file, to_json(&Purpose::New)])?;
    Ok(())
}
