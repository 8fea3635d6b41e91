//! The SQLite file. Each change is one transaction, which is on the disk before anyone is told.

use std::fs::{DirBuilder, OpenOptions};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use effortcast_core::{Change, Detailed, Error, Result};
use effortcast_io::store::StoredKind;
use rusqlite::{Connection, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::fault::Outcome;

const FILE: &str = "workspaces.sqlite";

/// As the first migration sets it.
const APPLICATION_ID: i64 = 0x6566_6663;

/// One for each version of [`StoredKind::DATABASE`]. One that has been released never changes.
const MIGRATIONS: [M; StoredKind::DATABASE.version as usize] = [M::up(include_str!("1.sql"))];

/// The rollback journal, unlike a write-ahead log, lets a database be read on a full disk. What is
/// deleted for good is overwritten, and its room given back.
const SETTINGS: &str =
    "PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON;";

/// The workspaces in one folder.
pub struct Store(Mutex<Connection>);

impl Store {
    /// Opens the database in a folder, and makes either if it is not there.
    ///
    /// # Errors
    /// If it cannot be opened or brought up to date. One from a later release is not touched.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let failed = |error: &dyn std::fmt::Display| {
            let problem = format!("cannot keep workspaces in {}: {error}", path.display());
            Error::access(problem, "choose a folder that you may write to")
                .remedied_by([Change::choose("data_dir")])
        };
        create(folder, &path).map_err(|error| failed(&error))?;
        let mut connection = Connection::open(&path).map_err(|error| failed(&error))?;
        let mark = Mark::of(&connection).map_err(|error| unusable(&path, &error.to_string()))?;
        mark.check(&path)?;
        keep_private(&path).map_err(|error| failed(&error))?;
        prepare(&mut connection, &mark).map_err(|error| failed(&error))?;
        Ok(Self(Mutex::new(connection)))
    }

    fn within<T>(
        &self,
        behaviour: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut connection = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction = connection.transaction_with_behavior(behaviour)?;
        let result = work(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&Connection) -> Outcome<T>) -> Outcome<T> {
        self.within(TransactionBehavior::Deferred, work)
    }

    pub(super) fn write<T>(&self, work: impl FnOnce(&Connection) -> Outcome<T>) -> Outcome<T> {
        self.within(TransactionBehavior::Immediate, work)
    }
}

/// What a database says that it is.
struct Mark {
    application: i64,
    version: i64,
    is_empty: bool,
}

impl Mark {
    fn of(connection: &Connection) -> rusqlite::Result<Self> {
        let sql = "SELECT application_id, user_version, NOT EXISTS (SELECT 1 FROM sqlite_schema)
            FROM pragma_application_id, pragma_user_version";
        connection.query_row(sql, [], |row| {
            Ok(Self {
                application: row.get(0)?,
                version: row.get(1)?,
                is_empty: row.get(2)?,
            })
        })
    }

    fn check(&self, path: &Path) -> Result<()> {
        StoredKind::DATABASE
            .check_version(&path.display().to_string(), self.version.unsigned_abs())?;
        if self.application != APPLICATION_ID && !self.is_empty {
            return Err(unusable(path, "it is another program's"));
        }
        Ok(())
    }
}

fn unusable(path: &Path, why: &str) -> Error {
    let problem = format!(
        "{} cannot be read as effortcast's workspaces: {why}",
        path.display()
    );
    Error::input(problem, "put back a copy of it, or choose another folder")
        .remedied_by([Change::choose("data_dir")])
}

fn prepare(connection: &mut Connection, mark: &Mark) -> Result<(), rusqlite_migration::Error> {
    connection.execute_batch(SETTINGS)?;
    if mark.is_empty {
        connection.execute_batch("PRAGMA auto_vacuum = FULL")?;
    }
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    Migrations::from_slice(&MIGRATIONS).to_latest(connection)
}

/// SQLite would make the file for all to read. Its journal takes the file's permissions.
fn create(folder: &Path, file: &Path) -> std::io::Result<()> {
    let mut builder = DirBuilder::new();
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    builder.recursive(true).create(folder)?;
    options.append(true).create(true).open(file).map(drop)
}

/// A copy that was put back may have other permissions. On Windows, the user's folder has its own.
fn keep_private(file: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    std::fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    Ok(())
}
