//! The only command that uses the network.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use effortcast_core::{Error, Result, sha256};
use effortcast_io::store;
use effortcast_jobs::catalog::{HOST, PublicSet, SETS};
use effortcast_report::{Block, Cell, Document, Table};

use crate::console::{make_folder, print, show, tell};

const LARGEST: u64 = 200 << 20;

#[derive(clap::Args)]
pub(crate) struct Folder {
    /// The folder of the public data sets (default: the user's cache)
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Folder {
    pub(super) fn path(&self) -> Result<PathBuf> {
        self.data
            .clone()
            .or_else(|| super::cache("datasets"))
            .ok_or_else(|| Error::usage("this user has no cache folder", "name a folder with --data"))
    }
}

#[derive(clap::Subcommand)]
pub(crate) enum Arguments {
    /// Show each set, whom to credit, and whether you have it
    List(Folder),
    /// Download sets, and check them against their checksums
    Fetch {
        /// The sets (default: all)
        names: Vec<String>,
        #[command(flatten)]
        folder: Folder,
        /// A mirror with GitHub's layout: OWNER/REPOSITORY/COMMIT/PATH
        #[arg(long, value_name = "URL", default_value = HOST)]
        mirror: String,
    },
}

/// A set that came in an archive was checked before it was unpacked.
fn is_intact(set: &PublicSet, path: &Path) -> bool {
    std::fs::read(path).is_ok_and(|bytes| set.member().is_some() || sha256(bytes) == set.sha256)
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    match arguments {
        Arguments::List(folder) => list(&folder.path()?),
        Arguments::Fetch { names, folder, mirror } => {
            let find = |name: &String| {
                let unknown =
                    || Error::usage(format!("there is no data set called \"{name}\""), "see effortcast datasets list");
                SETS.iter().find(|set| set.name.eq_ignore_ascii_case(name)).ok_or_else(unknown)
            };
            let sets = if names.is_empty() {
                SETS.iter().collect()
            } else {
                names.iter().map(find).collect::<Result<Vec<_>>>()?
            };
            fetch_all(&sets, &folder.path()?, &mirror)
        }
    }
}

fn list(folder: &Path) -> Result<()> {
    let row = |set: &PublicSet| {
        let here = if is_intact(set, &folder.join(set.file)) { "yes" } else { "no" };
        vec![
            set.name.into(),
            Cell::count(set.rows),
            set.target.into(),
            here.into(),
            set.credit.into(),
            set.licence.into(),
        ]
    };
    let table = Table::new(
        format!("Public data sets, kept in {}", folder.display()),
        ["Name", "Rows", "Effort column", "Here", "Credit", "Licence"],
        SETS.iter().map(row),
    );
    show(&Document { blocks: vec![Block::Table(table)], ..Document::default() })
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
    let (agent, mut failures) = (config.build().into(), Vec::new());
    for set in sets {
        match fetch(set, &folder.join(set.file), mirror, &agent) {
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
    failures.iter().for_each(|error| tell("error", &error.to_string()));
    last.map_or(Ok(()), Err)
}

fn fetch(set: &PublicSet, path: &Path, mirror: &str, agent: &ureq::Agent) -> Result<()> {
    if is_intact(set, path) {
        return Ok(());
    }
    if path.exists() {
        return Err(Error::input(
            format!("{} is there, but is not the published file", path.display()),
            "move or delete it, and fetch again",
        ));
    }
    let address = set.address(mirror);
    let bytes = agent
        .get(&address)
        .call()
        .and_then(|mut response| response.body_mut().with_config().limit(LARGEST).read_to_vec());
    let bytes = bytes.map_err(|error| {
        Error::access(
            format!("cannot download {address}: {error}"),
            "check the connection and fetch again; nothing was saved for it",
        )
    })?;
    let bytes = checked(bytes, set.member(), set.sha256).ok_or_else(|| {
        Error::access(
            format!("{address} does not match its checksum"),
            "try again, or another --mirror; nothing was saved for it",
        )
    })?;
    store::write(path, &bytes)
}

/// The table in a download, if the checksum is that of the download, or of the archive's member packed or unpacked.
fn checked(download: Vec<u8>, member: Option<&str>, checksum: &str) -> Option<Vec<u8>> {
    let Some(member) = member else { return Some(download).filter(|bytes| sha256(bytes) == checksum) };
    let read = |from: &mut dyn Read| {
        let mut bytes = Vec::new();
        from.take(LARGEST).read_to_end(&mut bytes).ok().map(|_| bytes)
    };
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(&download[..]));
    let packed = read(
        &mut archive
            .entries()
            .ok()?
            .map_while(Result::ok)
            .find(|entry| entry.path().is_ok_and(|path| path.ends_with(member)))?,
    )?;
    let table = read(&mut lzma_rust2::XzReader::new(&packed[..], true))?;
    [&download, &packed, &table].iter().any(|bytes| sha256(bytes) == checksum).then_some(table)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_unpacked_from_an_archive_only_if_the_checksum_fits() {
        // Made with xz and tar from the made-up table below.
        let (archive, member) = (include_bytes!("../../tests/fixtures/tasks.tgz").to_vec(), Some("data/tasks.csv.xz"));
        assert_eq!(checked(archive.clone(), member, &sha256(&archive)).unwrap(), b"size,effort\n1,2\n");
        assert_eq!(checked(archive, member, &sha256("something else")), None);
    }
}
