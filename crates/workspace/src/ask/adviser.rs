//! The store, and what is remembered so that a changed control is answered at once.

use std::sync::Arc;

use effortcast_core::{Change, Context, Detailed, Error, Shelf};
use effortcast_io::Input;
use effortcast_jobs::{Answer, Estimator, Estimators, TrainOptions};
use itertools::Itertools;

use crate::fault::Outcome;
use crate::question::Question;
use crate::store::Store;
use crate::workspace::{File, Purpose, Workspace};

const MOST_FILES: usize = 64;
const MOST_BYTES: usize = 256 << 20;
const MOST_ANSWERS: usize = 8;

/// Answers questions about the workspaces in a store.
pub struct Adviser {
    /// The workspaces.
    pub store: Store,
    /// By id.
    files: Shelf<String, Input>,
    estimators: Estimators,
    /// By all that they rest on. Inspections are apart, so that typing does not push them out.
    pub(super) answers: Shelf<String, Arc<Answer>>,
    pub(super) inspections: Shelf<String, Arc<Answer>>,
}

impl Adviser {
    /// An adviser that remembers nothing yet.
    pub fn new(store: Store) -> Self {
        Self {
            store,
            files: Shelf::new(MOST_FILES, MOST_BYTES),
            estimators: Estimators::default(),
            answers: Shelf::new(MOST_ANSWERS, usize::MAX),
            inspections: Shelf::new(MOST_ANSWERS, usize::MAX),
        }
    }

    pub(super) fn input(&self, file: &File) -> Outcome<Input> {
        let input = match self.files.get(&file.id) {
            Some(known) => known,
            None => Input::new(&file.name, self.store.bytes(&file.id)?),
        };
        self.files
            .put(file.id.clone(), input.bytes().len(), input.clone());
        Ok(input.adding(file.purpose.adds()))
    }

    /// The files of some purposes, with those of items first, as the command line has them.
    pub(super) fn inputs(
        &self,
        workspace: &Workspace,
        is_wanted: fn(Purpose) -> bool,
    ) -> Outcome<Vec<Input>> {
        let files = workspace
            .files_where(is_wanted)
            .sorted_by_key(|file| file.purpose.adds() as u8);
        let mut inputs: Vec<Input> = files.map(|file| self.input(file)).try_collect()?;
        let Some(first) = inputs.first_mut() else {
            let error = Error::input("there is no history yet", "add a file of finished work");
            return Err(error.remedied_by([Change::choose("history")]).into());
        };
        // A timesheet by itself is a history.
        first.adds = Purpose::Rows.adds();
        Ok(inputs)
    }

    pub(super) fn history(&self, workspace: &Workspace) -> Outcome<Vec<Input>> {
        self.inputs(workspace, Purpose::is_history)
    }

    pub(super) fn new_input(&self, workspace: &Workspace) -> Outcome<Option<Input>> {
        workspace
            .new_file()
            .map(|file| self.input(file))
            .transpose()
    }

    pub(super) fn estimator(
        &self,
        workspace: &Workspace,
        history: &[Input],
        options: &TrainOptions,
        cx: &Context,
    ) -> effortcast_core::Result<Arc<Estimator>> {
        self.estimators.of(
            &workspace.fingerprint(Question::Inspect).files,
            history,
            options,
            cx,
        )
    }
}
