//! Why a workspace could not be read, changed or asked.

use effortcast_core::Error;

/// Why a workspace could not be read, changed or asked.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    /// There is no such workspace, file or result.
    #[error("there is no such {0}")]
    Missing(&'static str),
    /// Its inputs are no longer those that the caller saw.
    #[error("this workspace has changed since those figures were shown")]
    Changed,
    /// The data or the choices are at fault, or the disk is.
    #[error(transparent)]
    Refused(#[from] Error),
}

/// The result of anything that is done with a workspace.
pub type Outcome<T> = Result<T, Fault>;

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        let help = "make room on the disk, or check that the data folder can be written; what was saved before is safe";
        Error::access(
            format!("the workspaces could not be saved or read: {error}"),
            help,
        )
        .into()
    }
}
