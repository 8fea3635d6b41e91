//! A study's finished units, kept in a folder so that it can resume.

use effortcast_core::{Change, Detailed};
use std::fs::DirBuilder;
use std::path::{Path, PathBuf};
use std::time::Duration;

use effortcast_core::study::Batch;
use effortcast_core::study::UnitResult;
use effortcast_core::{Error, Result, sha256};

/// A study that nobody has picked up for this long has been given up.
const KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Makes a folder, and any above it, that only this user can enter. Predictions tell much about a
/// history.
fn create_private(folder: &Path) -> std::io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Deletes the studies in the product's own cache that have been given up, and closes it to other
/// users, as earlier releases did not. Whatever cannot be done is left.
pub fn tidy_cache(root: &Path) {
    #[cfg(unix)]
    drop(std::fs::set_permissions(
        root,
        std::os::unix::fs::PermissionsExt::from_mode(0o700),
    ));
    for study in root.read_dir().into_iter().flatten().flatten() {
        let idle = study
            .metadata()
            .and_then(|folder| folder.modified())
            .ok()
            .and_then(|changed| changed.elapsed().ok());
        if idle.is_some_and(|idle| idle > KEPT_FOR) {
            drop(std::fs::remove_dir_all(study.path()));
        }
    }
}

/// The saved units of one study. Each study has its own subfolder, so another's results are never
/// picked up.
pub struct Checkpoint {
    folder: PathBuf,
}

impl Checkpoint {
    /// The place for a study's units under a folder. Nothing is written yet.
    pub fn new(root: &Path, batch: &Batch) -> Self {
        Self {
            folder: root.join(&batch.fingerprint()[..16]),
        }
    }

    fn path(&self, unit: usize) -> PathBuf {
        self.folder.join(format!("{unit}.json"))
    }

    /// A unit's result, if it is there and whole. Any other is simply run again.
    pub fn load(&self, unit: usize) -> Option<UnitResult> {
        let text = std::fs::read_to_string(self.path(unit)).ok()?;
        let (checksum, result): (&str, &serde_json::value::RawValue) =
            serde_json::from_str(&text).ok()?;
        serde_json::from_str(result.get())
            .ok()
            .filter(|_| sha256(result.get()) == checksum)
    }

    /// Keeps a unit's result.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, unit: usize, result: &UnitResult) -> Result<()> {
        let failed = |error| {
            Error::access(
                format!("cannot create {}: {error}", self.folder.display()),
                "name a folder that you may write to",
            )
            .remedied_by([Change::choose("resume")])
        };
        create_private(&self.folder).map_err(failed)?;
        let json = serde_json::to_string(result).expect("a result is plain data");
        super::write(
            &self.path(unit),
            format!("[\"{}\",{json}]", sha256(&json)).as_bytes(),
        )
    }

    /// Deletes the saved units, if it can.
    pub fn discard(self) {
        drop(std::fs::remove_dir_all(self.folder));
    }
}
