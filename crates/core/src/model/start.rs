//! A quote from the team's estimates, with no history or next to none.

use itertools::Itertools;

use super::Model;
use crate::data::Projects;
use crate::fitting::{Guess, Outlook};
use crate::notice::{count, first_few};
use crate::stats::summary::{deviation, mean, or};
use crate::{Change, Detailed, Error, Notice, Result};

/// One estimate shows no spread. Items of one list usually differ this much, on the log scale.
const USUAL_SPREAD: f64 = 1.0;

/// The estimates in a list of new work, on the log scale. An item without one is taken to be like
/// the others.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    centre: f64,
    spread: f64,
}

impl Listed {
    pub(super) fn of(projects: &Projects) -> Result<Self> {
        let frame = &projects.frame;
        let logs = (0..frame.len())
            .filter_map(|row| frame.team_estimate(row))
            .map(f64::ln)
            .collect_vec();
        if logs.is_empty() {
            let help = "give each item your own estimate, or record what five finished ones took";
            let error = Error::input(
                "the new work has no estimates, and there is too little finished work to go by",
                help,
            );
            return Err(error.remedied_by([Change::choose("team_estimate")]));
        }
        let count = logs.len() as f64;
        let squares = (count - 1.0) * or(deviation(&logs), 0.0).powi(2) + USUAL_SPREAD.powi(2);
        Ok(Self {
            centre: mean(&logs),
            spread: (squares / count).sqrt(),
        })
    }

    /// For an item without an estimate.
    pub(super) fn outlook(self, model: &Model) -> Outlook {
        let usual = model
            .calibrated
            .outlook(&vec![self.centre.exp(); model.features.len()], None);
        let distribution = usual.distribution.widened(self.spread.powi(2));
        model.calibrated.calibration.outlook(&Guess::Whole {
            distribution,
            public_share: 1.0,
        })
    }
}

pub(super) fn notices(model: &Model, projects: &Projects) -> Vec<Notice> {
    let whose = match model.history.rows_used {
        0 => "are not from your own past. They are".into(),
        rows => format!(
            "rest on only {} of your own. They are mostly",
            count(rows, "finished item")
        ),
    };
    let text = format!(
        "These ranges {whose} from how public teams' estimates overran. Record what each item takes, and they move toward your own record."
    );
    let unestimated =
        (0..projects.frame.len()).filter(|&row| projects.frame.team_estimate(row).is_none());
    let unestimated = unestimated.map(|row| &projects.items[row]).collect_vec();
    let guessed = (!unestimated.is_empty()).then(|| {
        let names = first_few(unestimated.iter().map(|item| &item.name));
        let text = format!(
            "There is no estimate for {names}. Such work is taken to be like the rest of the list."
        );
        Notice::warning("empty_cell", text).in_rows(unestimated.iter().filter_map(|item| item.line))
    });
    [Notice::warning("public_prior", text)]
        .into_iter()
        .chain(guessed)
        .collect()
}
