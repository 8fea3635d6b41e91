//! Writing files whole or not at all, and never over an input.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use effortcast_core::{Error, Result};
use same_file::Handle;

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Whether standard input was redirected from a file.
fn is_standard_input(path: &Path) -> bool {
    path.is_file()
        && Handle::stdin()
            .is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|file| file == stdin))
}

/// Checks, before any work is done, that outputs can be written and would destroy nothing that is
/// read or written.
///
/// # Errors
/// If an output is an input under any name, is named twice, or has no folder to go in.
pub fn check_outputs(outputs: &[&Path], inputs: &[&Path]) -> Result<()> {
    for (at, output) in outputs.iter().enumerate() {
        let same = |other: &&Path| {
            other == output || same_file::is_same_file(other, output).unwrap_or(false)
        };
        let shown = output.display();
        if inputs
            .iter()
            .any(|input| same(input) || (*input == Path::new("-") && is_standard_input(output)))
        {
            return Err(Error::input(
                format!("{shown} is an input, and writing to it would destroy it"),
                "choose another file for the output",
            ));
        }
        if outputs[..at].iter().any(same) {
            return Err(Error::usage(
                format!("{shown} is named for two outputs"),
                "give each its own file",
            ));
        }
        if output.is_dir() || !folder_of(output).is_dir() {
            return Err(Error::access(
                format!("cannot write {shown}"),
                "name a file in a folder that exists",
            ));
        }
    }
    Ok(())
}

/// Writes a file that takes its name only once it is whole, so that a failure leaves what was
/// there. On Linux it has no name at all until then, so that not even a killed process leaves a
/// part behind.
///
/// # Errors
/// If the system refuses.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || {
        // A device or a pipe must not be replaced, and a link must lead to the new content.
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return std::fs::write(path, bytes);
        }
        let mut file = AtomicWriteFile::open(path.canonicalize().unwrap_or(path.into()))?;
        file.write_all(bytes)?;
        file.commit()
    };
    attempt().map_err(|error| {
        Error::access(
            format!("cannot write {}: {error}", path.display()),
            "check the folder, its permissions and the free space",
        )
    })
}

/// Rows of equal length as CSV.
pub fn csv<R: IntoIterator<Item = String>>(rows: impl IntoIterator<Item = R>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written = rows
        .into_iter()
        .try_for_each(|row| writer.write_record(row));
    written
        .ok()
        .and_then(|()| writer.into_inner().ok())
        .expect("the rows are of equal length")
}

fn needs_guard(text: &str) -> bool {
    let zero_padded =
        text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start().starts_with(['=', '+', '-', '@'])
        || text.starts_with(['\t', '\r'])
        || zero_padded
}

/// Text for a CSV cell. What a spreadsheet would take for a formula or strip of its zeros gets a
/// leading apostrophe.
pub fn as_text(text: &str) -> Cow<'_, str> {
    if needs_guard(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Undoes [`as_text`].
pub fn from_text(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| needs_guard(text))
        .unwrap_or(cell)
}
