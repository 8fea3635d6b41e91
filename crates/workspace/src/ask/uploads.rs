//! Taking a file into a workspace, and looking at one.

use effortcast_io::formats::Preview;
use effortcast_io::reading::what_it_adds;
use effortcast_io::store::load_quote;
use effortcast_io::{Adds, Input};

use super::Asked;
use crate::contents::NewFile;
use crate::fault::{Fault, Outcome};
use crate::workspace::{File, Purpose};

impl Asked<'_> {
    /// Adds a file. Without a purpose it takes that of the file that it replaces, or else the one
    /// that its content suggests.
    ///
    /// # Errors
    /// If it is of no use for that, as a picture is. Then nothing changes.
    pub fn take(
        &self,
        input: &Input,
        purpose: Option<Purpose>,
        replaced: Option<&str>,
    ) -> Outcome<()> {
        let inherited = replaced
            .map(|id| self.file(id))
            .transpose()?
            .map(|file| file.purpose);
        let purpose = match purpose.or(inherited) {
            Some(Purpose::Actuals) if replaced.is_none() => {
                match self.adds(input, Purpose::Actuals)? {
                    Adds::Time => Purpose::ActualTime,
                    Adds::Rows | Adds::Columns => Purpose::Actuals,
                }
            }
            Some(purpose) => purpose,
            None if load_quote(input).is_ok() => Purpose::Quote,
            None => match self.adds(input, Purpose::Rows)? {
                Adds::Rows => Purpose::Rows,
                Adds::Columns => Purpose::Columns,
                Adds::Time => Purpose::Time,
            },
        };
        match purpose {
            Purpose::Quote => load_quote(input).map(drop)?,
            _ => input.preview(None).map(drop)?,
        }
        let file = NewFile {
            name: input.name.clone(),
            purpose,
            bytes: input.bytes().into(),
        };
        self.adviser
            .store
            .add_file(&self.workspace.id, &file, replaced)
    }

    /// What a file adds to the first of some purpose. If that is unclear, reading them will say why.
    fn adds(&self, input: &Input, to: Purpose) -> Outcome<Adds> {
        let Some(first) = self.workspace.files_where(|purpose| purpose == to).next() else {
            return Ok(Adds::Rows);
        };
        Ok(what_it_adds(input, &self.adviser.input(first)?).unwrap_or_default())
    }

    fn file(&self, id: &str) -> Outcome<&File> {
        self.workspace
            .files
            .iter()
            .find(|file| file.id == id)
            .ok_or(Fault::Missing("file"))
    }

    /// One of the workspace's files.
    ///
    /// # Errors
    /// If it has none with that id.
    pub fn open(&self, id: &str) -> Outcome<Input> {
        self.adviser.input(self.file(id)?)
    }

    /// The top of one.
    ///
    /// # Errors
    /// As [`Self::open`].
    pub fn preview(&self, id: &str, sheet: Option<&str>) -> Outcome<Preview> {
        Ok(self.open(id)?.preview(sheet)?)
    }
}
