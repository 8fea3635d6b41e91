//! The secret that opens the workspaces. It is kept, so that an open page outlasts a restart.

use rusqlite::OptionalExtension;

use super::Store;
use super::rows::random;
use crate::fault::Outcome;

impl Store {
    /// The token, which is made when it is first asked for.
    ///
    /// # Errors
    /// If the database fails.
    pub fn token(&self) -> Outcome<String> {
        let stored = self.read(|db| {
            Ok(db
                .query_row("SELECT token FROM token", [], |row| row.get(0))
                .optional()?)
        })?;
        if let Some(token) = stored {
            return Ok(token);
        }
        self.write(|db| {
            // Another server may have got here first.
            db.execute(
                "INSERT OR IGNORE INTO token VALUES (1, ?)",
                [random::<24>()],
            )?;
            Ok(db.query_row("SELECT token FROM token", [], |row| row.get(0))?)
        })
    }

    /// Makes the next [`Self::token`] a new one.
    ///
    /// # Errors
    /// If the database fails.
    pub fn forget_token(&self) -> Outcome<()> {
        self.write(|db| Ok(db.execute_batch("DELETE FROM token")?))
    }
}
