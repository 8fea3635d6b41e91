//! A workspace as one ZIP file: its files and results as they are, and `workspace.json` about them.

use std::io::{Cursor, Read, Write};

use effortcast_core::{Error, Result};
use effortcast_io::store::StoredKind;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::choices::Choices;
use crate::contents::{Contents, NewFile, NewResult, Rendering};
use crate::edit::known;
use crate::question::Question;
use crate::workspace::{Fingerprint, Purpose};

/// The most that an archive may hold, unpacked.
pub const MOST_BYTES: usize = 1 << 30;

const MANIFEST: &str = "workspace.json";

#[derive(Serialize, Deserialize)]
struct Manifest {
    format_version: u64,
    name: String,
    choices: Choices,
    files: Vec<FileEntry>,
    saved: Vec<ResultEntry>,
}

#[derive(Serialize, Deserialize)]
struct FileEntry {
    name: String,
    purpose: Purpose,
    path: String,
}

#[derive(Serialize, Deserialize)]
struct ResultEntry {
    question: Question,
    name: String,
    headline: String,
    recommended: Option<String>,
    made: i64,
    inputs: Option<Fingerprint>,
    renderings: Vec<RenderingEntry>,
}

#[derive(Serialize, Deserialize)]
struct RenderingEntry {
    name: String,
    path: String,
}

fn too_large() -> Error {
    Error::input(
        format!("that workspace holds over {} GB", MOST_BYTES >> 30),
        "delete some of its files or saved results",
    )
}

struct Packer {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    size: usize,
}

impl Packer {
    fn put(&mut self, path: String, bytes: &[u8]) -> Result<String> {
        self.size += bytes.len();
        if self.size > MOST_BYTES {
            return Err(too_large());
        }
        self.zip
            .start_file(&path, SimpleFileOptions::default())
            .map_err(unpackable)?;
        self.zip.write_all(bytes).map_err(unpackable)?;
        Ok(path)
    }

    fn file(&mut self, number: usize, file: NewFile) -> Result<FileEntry> {
        let path = self.put(
            format!("files/{number}/{}", harmless(&file.name)),
            &file.bytes,
        )?;
        Ok(FileEntry {
            name: file.name,
            purpose: file.purpose,
            path,
        })
    }

    fn result(&mut self, number: usize, result: NewResult) -> Result<ResultEntry> {
        let NewResult {
            question,
            name,
            headline,
            recommended,
            made,
            inputs,
            renderings,
        } = result;
        let entry = |Rendering { name, bytes }| {
            let path = self.put(format!("saved/{number}/{}", harmless(&name)), &bytes)?;
            Ok::<_, Error>(RenderingEntry { name, path })
        };
        let renderings = renderings.into_iter().map(entry).try_collect()?;
        Ok(ResultEntry {
            question,
            name,
            headline,
            recommended,
            made,
            inputs,
            renderings,
        })
    }
}

/// A name that leads nowhere when it is unpacked.
fn harmless(name: &str) -> String {
    let is_unsafe = |c: char| !c.is_alphanumeric() && !" ._-".contains(c);
    let name = name.replace(is_unsafe, "_");
    if name.starts_with('.') || name.is_empty() {
        format!("_{name}")
    } else {
        name
    }
}

fn unpackable(error: impl std::fmt::Display) -> Error {
    Error::access(
        format!("the workspace could not be packed: {error}"),
        "try again",
    )
}

/// A workspace's archive.
///
/// # Errors
/// If it is over [`MOST_BYTES`].
pub fn pack(contents: Contents) -> Result<Vec<u8>> {
    let mut packer = Packer {
        zip: ZipWriter::new(Cursor::default()),
        size: 0,
    };
    let manifest = Manifest {
        format_version: StoredKind::WORKSPACE.version,
        name: contents.name,
        choices: contents.choices,
        files: (1..)
            .zip(contents.files)
            .map(|(number, file)| packer.file(number, file))
            .try_collect()?,
        saved: (1..)
            .zip(contents.saved)
            .map(|(number, result)| packer.result(number, result))
            .try_collect()?,
    };
    packer.put(
        MANIFEST.into(),
        &serde_json::to_vec_pretty(&manifest).map_err(unpackable)?,
    )?;
    Ok(packer.zip.finish().map_err(unpackable)?.into_inner())
}

struct Unpacker<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may come out.
    room: usize,
}

impl Unpacker<'_> {
    fn take(&mut self, path: &str) -> Result<Vec<u8>> {
        let entry = self
            .zip
            .by_name(path)
            .map_err(|_| unreadable(format!("it has no {path}")))?;
        let size = entry.size();
        self.room = self
            .room
            .checked_sub(size.try_into().unwrap_or(usize::MAX))
            .ok_or_else(too_large)?;
        let mut bytes = Vec::new();
        // The checksum is tested only on reading past the end.
        entry
            .take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        if bytes.len() as u64 != size {
            return Err(unreadable(format!("{path} is damaged")));
        }
        Ok(bytes)
    }

    fn manifest(&mut self) -> Result<Manifest> {
        let json: serde_json::Value =
            serde_json::from_slice(&self.take(MANIFEST)?).map_err(unreadable)?;
        let version = json["format_version"].as_u64().unwrap_or_default();
        StoredKind::WORKSPACE.check_version("that workspace", version)?;
        serde_json::from_value(json).map_err(unreadable)
    }

    fn file(&mut self, entry: FileEntry) -> Result<NewFile> {
        Ok(NewFile {
            bytes: self.take(&entry.path)?,
            name: entry.name,
            purpose: entry.purpose,
        })
    }

    fn result(&mut self, entry: ResultEntry) -> Result<NewResult> {
        let ResultEntry {
            question,
            name,
            headline,
            recommended,
            made,
            inputs,
            renderings,
        } = entry;
        let rendering =
            |RenderingEntry { name, path }| self.take(&path).map(|bytes| Rendering { name, bytes });
        let renderings = renderings
            .into_iter()
            .unique_by(|entry| entry.name.clone())
            .map(rendering)
            .try_collect()?;
        Ok(NewResult {
            question,
            name,
            headline,
            recommended,
            made,
            inputs,
            renderings,
        })
    }
}

fn unreadable(why: impl std::fmt::Display) -> Error {
    Error::input(
        format!("that is not a whole exported workspace: {why}"),
        "give the ZIP file as it was exported",
    )
}

/// The workspace in an archive.
///
/// # Errors
/// If it is none, is damaged, is over [`MOST_BYTES`], or was written by a later release.
pub fn unpack(bytes: &[u8]) -> Result<Contents> {
    let zip = ZipArchive::new(Cursor::new(bytes))
        .map_err(|_| unreadable("it is no ZIP file, or is cut short"))?;
    let mut unpacker = Unpacker {
        zip,
        room: MOST_BYTES,
    };
    let Manifest {
        name,
        choices,
        files,
        saved,
        ..
    } = unpacker.manifest()?;
    for section in choices.sections() {
        choices
            .of(section)
            .try_for_each(|(option, _)| known(section, option).map(drop))?;
    }
    Ok(Contents {
        name,
        choices,
        files: files
            .into_iter()
            .map(|entry| unpacker.file(entry))
            .try_collect()?,
        saved: saved
            .into_iter()
            .map(|entry| unpacker.result(entry))
            .try_collect()?,
    })
}
