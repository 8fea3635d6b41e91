//! Workspaces of made-up files, to try the app with.

use effortcast_jobs::EXAMPLE;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::choices::{Choices, Section};
use crate::contents::{Contents, NewFile};
use crate::workspace::Purpose;

/// Which made-up files to start with.
#[derive(Clone, Copy, Debug, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Example {
    /// Finished projects, and new ones.
    Projects,
    /// A tracker's export and its timesheet.
    Tracker,
}

impl Example {
    /// Its workspace.
    pub fn contents(self) -> Contents {
        let [history, new, tracker, timesheet] = EXAMPLE;
        let file = |(name, content): (&str, &str), purpose| NewFile {
            name: name.into(),
            purpose,
            bytes: content.into(),
        };
        let mut choices = Choices::default();
        let (name, files) = match self {
            Self::Projects => (
                "Made-up projects",
                [file(history, Purpose::Rows), file(new, Purpose::New)],
            ),
            Self::Tracker => {
                // The export goes on past this day, so a quote can be reviewed at once.
                choices.set(Section::Reading, "today", "2026-07-20");
                choices.set(Section::Work, "by", "Parent summary");
                (
                    "Made-up tracker",
                    [file(tracker, Purpose::Rows), file(timesheet, Purpose::Time)],
                )
            }
        };
        Contents {
            name: name.into(),
            choices,
            files: files.into(),
            saved: Vec::new(),
        }
    }
}
