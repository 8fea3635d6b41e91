//! The public sets' files in a folder, and whether they are the published ones.

use std::io::Read;
use std::path::{Path, PathBuf};

use effortcast_core::{Change, Detailed, Error, Result, sha256};
use effortcast_io::Input;

use crate::catalog::PublicSet;

/// No published file is larger, packed or not.
pub const LARGEST: u64 = 200 << 20;

/// Where the sets are kept unless a folder is named.
///
/// # Errors
/// If this user has no cache folder.
pub fn folder(named: Option<&Path>) -> Result<PathBuf> {
    let homeless = || {
        Error::usage("this user has no cache folder", "name a folder")
            .remedied_by([Change::choose("data")])
    };
    named
        .map(PathBuf::from)
        .or_else(|| crate::cache::cache("datasets"))
        .ok_or_else(homeless)
}

/// Where the packed file that a table came from is kept. The checksum is that file's.
pub fn packed_path(table: &Path) -> PathBuf {
    table.with_added_extension("xz")
}

/// At most [`LARGEST`] bytes of something.
pub fn read_limited(from: impl Read) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(LARGEST)
        .read_to_end(&mut bytes)
        .ok()
        .map(|_| bytes)
}

/// The table in an xz file, if that file has the checksum.
pub fn unpacked(packed: &[u8], checksum: &str) -> Option<Vec<u8>> {
    (sha256(packed) == checksum)
        .then(|| read_limited(lzma_rust2::XzReader::new(packed, true)))
        .flatten()
}

/// Whether the table that was read from a path has a checksum, or is what a packed file with it holds.
pub fn matches(table: &[u8], path: &Path, is_packed: bool, checksum: &str) -> bool {
    if !is_packed {
        return sha256(table) == checksum;
    }
    std::fs::read(packed_path(path))
        .is_ok_and(|packed| unpacked(&packed, checksum).is_some_and(|published| published == table))
}

impl PublicSet {
    /// Whether some bytes, which are its file in a folder, are the published ones.
    pub(crate) fn is_published(&self, table: &[u8], folder: &Path) -> bool {
        matches(
            table,
            &folder.join(self.file),
            self.member().is_some(),
            self.sha256,
        )
    }

    /// Whether a folder has its file, as it was published.
    pub fn is_in(&self, folder: &Path) -> bool {
        std::fs::read(folder.join(self.file)).is_ok_and(|table| self.is_published(&table, folder))
    }

    pub(crate) fn open(&self, folder: &Path) -> Result<Input> {
        Input::open(&folder.join(self.file))
            .map_err(|error| to_fetch(&error.to_string(), self.name, folder))
    }
}

/// `what` is a set or a suite.
pub(crate) fn to_fetch(problem: &str, what: &str, folder: &Path) -> Error {
    let fetch = Change::Fetch {
        dataset: what.into(),
        folder: folder.display().to_string(),
    };
    Error::access(
        problem,
        "fetch it first, with effortcast's datasets command",
    )
    .remedied_by([fetch])
}
