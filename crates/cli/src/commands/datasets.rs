//! The only command that uses the network.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::ValueEnum;
use effortcast_core::{Error, Result, sha256};
use effortcast_io::store;
use effortcast_jobs::Suite;
use effortcast_jobs::catalog::{self, HOST, PublicSet, SETS};
use effortcast_jobs::published::{self, LARGEST, packed_path, read_limited, unpacked};
use effortcast_report::{Block, Cell, Document, Table};
use itertools::Itertools;

use crate::console::{make_folder, print, show, tell};

#[derive(clap::Args)]
pub(crate) struct Folder {
    /// The folder of the public data sets (default: the user's cache)
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Folder {
    pub(super) fn path(&self) -> Result<PathBuf> {
        published::folder(self.data.as_deref())
    }
}

#[derive(clap::Subcommand)]
pub(crate) enum Arguments {
    /// Show each set, whom to credit, and whether you have it
    List(Folder),
    /// Download sets, and check them against their checksums
    Fetch {
        /// The sets, or suites of them (default: all)
        names: Vec<String>,
        #[command(flatten)]
        folder: Folder,
        /// A mirror with GitHub's layout: OWNER/REPOSITORY/COMMIT/PATH
        #[arg(long, value_name = "URL", default_value = HOST)]
        mirror: String,
    },
}

/// The sets that a name stands for: one, or a suite's.
fn named(name: &str) -> Result<Vec<&'static PublicSet>> {
    let unknown = || {
        Error::usage(
            format!("there is no data set or suite called \"{name}\""),
            "see effortcast datasets list",
        )
    };
    match Suite::from_str(name, true) {
        Ok(suite) => Ok(suite.files().collect()),
        Err(_) => Ok(vec![catalog::find(name).ok_or_else(unknown)?]),
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    match arguments {
        Arguments::List(folder) => list(&folder.path()?),
        Arguments::Fetch {
            names,
            folder,
            mirror,
        } => {
            let sets: Vec<&PublicSet> = match names.is_empty() {
                true => SETS.iter().collect(),
                false => names
                    .iter()
                    .map(|name| named(name))
                    .flatten_ok()
                    .try_collect()?,
            };
            let sets = sets.into_iter().unique_by(|set| set.name).collect_vec();
            fetch_all(&sets, &folder.path()?, &mirror)
        }
    }
}

fn list(folder: &Path) -> Result<()> {
    let row = |set: &PublicSet| {
        let here = if set.is_in(folder) { "yes" } else { "no" };
        let suites = Suite::value_variants()
            .iter()
            .filter(|suite| suite.files().any(|own| own.name == set.name));
        vec![
            set.name.into(),
            Cell::count(set.rows),
            set.target.into(),
            suites.map(|suite| suite.name()).join(", ").into(),
            here.into(),
            set.credit.into(),
            set.licence.into(),
        ]
    };
    let table = Table::new(
        format!("Public data sets, kept in {}", folder.display()),
        [
            "Name",
            "Rows",
            "Effort column",
            "Suites",
            "Here",
            "Credit",
            "Licence",
        ],
        SETS.iter().map(row),
    );
    show(&Document {
        blocks: vec![Block::Table(table)],
        ..Document::default()
    })
}

/// Goes on after a failure, so that one bad file does not cost the others.
fn fetch_all(sets: &[&PublicSet], folder: &Path, mirror: &str) -> Result<()> {
    make_folder(folder)?;
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange, which public files with checksums do not need"
    )]
    let tls = ureq::tls::TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
        .build();
    let config = ureq::Agent::config_builder()
        .tls_config(tls)
        .timeout_connect(Some(Duration::from_secs(15)))
        .timeout_global(Some(Duration::from_secs(300)));
    let agent = config.build().into();
    let mut failures = Vec::new();
    for set in sets {
        match fetch(set, folder, mirror, &agent) {
            Ok(()) => print(
                format!(
                    "{}\n  Please credit: {}. Licence: {}.\n",
                    folder.join(set.file).display(),
                    set.credit,
                    set.licence
                )
                .as_bytes(),
            )?,
            Err(error) => failures.push(error),
        }
    }
    let last = failures.pop();
    failures
        .iter()
        .for_each(|error| tell("error", &error.to_string()));
    last.map_or(Ok(()), Err)
}

fn fetch(set: &PublicSet, folder: &Path, mirror: &str, agent: &ureq::Agent) -> Result<()> {
    if set.is_in(folder) {
        return Ok(());
    }
    let path = &folder.join(set.file);
    let not_published = || {
        Error::input(
            format!("{} is there, but is not the published file", path.display()),
            "move or delete it, and fetch again",
        )
    };
    // A table without its packed file may still be right, which only a download can show.
    if path.exists() && (set.member().is_none() || packed_path(path).exists()) {
        return Err(not_published());
    }
    let address = set.address(mirror);
    let bytes = agent.get(&address).call().and_then(|mut response| {
        response
            .body_mut()
            .with_config()
            .limit(LARGEST)
            .read_to_vec()
    });
    let bytes = bytes.map_err(|error| {
        Error::access(
            format!("cannot download {address}: {error}"),
            "check the connection and fetch again; nothing was saved for it",
        )
    })?;
    let mismatch = || {
        Error::access(
            format!("{address} does not match its checksum"),
            "try again, or another --mirror; nothing was saved for it",
        )
    };
    let Some(member) = set.member() else {
        return if sha256(&bytes) == set.sha256 {
            store::write(path, &bytes)
        } else {
            Err(mismatch())
        };
    };
    let packed = member_of(&bytes, member).ok_or_else(mismatch)?;
    let table = unpacked(&packed, set.sha256).ok_or_else(mismatch)?;
    if std::fs::read(path).is_ok_and(|there| there != table) {
        return Err(not_published());
    }
    store::write(&packed_path(path), &packed)?;
    store::write(path, &table)
}

/// One file of a gzipped tar archive.
fn member_of(archive: &[u8], member: &str) -> Option<Vec<u8>> {
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(archive));
    let mut entries = archive.entries().ok()?.map_while(Result::ok);
    read_limited(entries.find(|entry| entry.path().is_ok_and(|path| path.ends_with(member)))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Made with xz and tar from this made-up table.
    const TABLE: &[u8] = b"size,effort\n1,2\n";
    const ARCHIVE: &[u8] = include_bytes!("../../tests/fixtures/tasks.tgz");

    #[test]
    fn a_table_is_unpacked_only_if_its_packed_file_has_the_checksum() {
        let packed = member_of(ARCHIVE, "data/tasks.csv.xz").unwrap();
        assert_eq!(unpacked(&packed, &sha256(&packed)).unwrap(), TABLE);
        assert_eq!(unpacked(&packed, &sha256(ARCHIVE)), None);
    }

    #[test]
    fn an_unpacked_table_is_checked_against_its_packed_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tasks.csv");
        let packed = member_of(ARCHIVE, "data/tasks.csv.xz").unwrap();
        let checksum = sha256(&packed);
        assert!(!published::matches(TABLE, &path, true, &checksum));
        std::fs::write(packed_path(&path), &packed).unwrap();
        assert!(published::matches(TABLE, &path, true, &checksum));
        assert!(!published::matches(
            b"size,effort\n1,3\n",
            &path,
            true,
            &checksum
        ));
    }
}
