//! How long a project runs from its start to its end, and the team that this implies.
//!
//! Duration follows a power of effort. The power starts at the usual one and moves toward the
//! history's own.

use serde::{Deserialize, Serialize};

use crate::data::{History, MIN_PROJECTS};
use crate::fitting::Outlook;
use crate::stats::summary::{mean_of, median};
use crate::{Coverage, Distribution};

/// Published schedule equations, such as COCOMO's, have powers from 0.3 to 0.4.
const USUAL_POWER: f64 = 0.35;

/// That power is worth as much as projects whose log efforts have this sum of squares.
const POWER_WORTH: f64 = 2.0;

/// Ways of working change, so only this many of the latest projects count.
const LATEST: usize = 500;

/// Days. Work that usually runs for less is a task, and its dates say more of a queue than of it.
const SHORTEST_PROJECT: f64 = 14.0;

/// How long one project runs, in calendar days.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Duration {
    /// As likely to be beaten as missed.
    pub estimate: f64,
    /// The range's lower end.
    pub low: f64,
    /// The range's upper end.
    pub high: f64,
    /// The full-time people that its effort takes over that time, if the effort's unit is known.
    pub team_size: Option<f64>,
}

/// One past project, on the log scale.
struct Ran {
    effort: f64,
    days: f64,
}

/// How a history's durations follow its efforts, on the log scale.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Durations {
    mean_effort: f64,
    mean_days: f64,
    power: f64,
    /// Of the power, over that of one project's miss.
    power_variance: f64,
    /// One project's miss.
    miss: Distribution,
    /// The effort of one person's week.
    person_week: Option<f64>,
}

/// Whether some work usually ran long enough to be projects, given each one's days.
pub fn are_projects(days: &[f64]) -> bool {
    days.len() >= MIN_PROJECTS && median(days) >= SHORTEST_PROJECT
}

impl Durations {
    /// `None` unless the history holds projects with their starts and ends.
    pub(super) fn learn(history: &History) -> Option<Self> {
        let days_of = |row: usize| {
            let item = &history.items[row];
            Some(item.ended?.floor() - item.began?.floor() + 1.0).filter(|days| *days >= 1.0)
        };
        let ran = |row: usize| {
            Some(Ran {
                effort: history.data.efforts[row].ln(),
                days: days_of(row)?.ln(),
            })
        };
        let past = Vec::from_iter(
            history
                .data
                .by_date()
                .into_iter()
                .rev()
                .filter_map(ran)
                .take(LATEST),
        );
        let days = Vec::from_iter(past.iter().map(|ran| ran.days.exp()));
        (history.starts_are_real && are_projects(&days))
            .then(|| Self::fit(&past, history.person_week))
    }

    fn fit(past: &[Ran], person_week: Option<f64>) -> Self {
        let count = past.len() as f64;
        let mean_effort = mean_of(past.iter().map(|ran| ran.effort));
        let mean_days = mean_of(past.iter().map(|ran| ran.days));
        let squares: f64 = past
            .iter()
            .map(|ran| (ran.effort - mean_effort).powi(2))
            .sum();
        let products: f64 = past
            .iter()
            .map(|ran| (ran.effort - mean_effort) * (ran.days - mean_days))
            .sum();
        let power =
            ((products + POWER_WORTH * USUAL_POWER) / (squares + POWER_WORTH)).clamp(0.0, 1.0);
        let missed =
            |ran: &Ran| (ran.days - mean_days - power * (ran.effort - mean_effort)).powi(2);
        let freedom = count - 2.0;
        let deviation =
            (past.iter().map(missed).sum::<f64>() / freedom * (1.0 + 1.0 / count)).sqrt();
        let miss = Distribution::student(freedom).moved(0.0, deviation);
        Self {
            mean_effort,
            mean_days,
            power,
            power_variance: 1.0 / (squares + POWER_WORTH),
            miss,
            person_week,
        }
    }

    /// The calendar days of a project whose effort is itself in doubt.
    pub(super) fn days(&self, outlook: &Outlook) -> Distribution {
        let effort = &outlook.distribution;
        let distance = effort.log_median() - self.mean_effort;
        let stretch = (1.0 + self.power_variance * distance * distance).sqrt();
        let days = self
            .miss
            .moved(self.mean_days + self.power * distance, stretch);
        days.widened((self.power * effort.spread()).powi(2))
    }

    pub(super) fn of(&self, outlook: &Outlook, coverage: Coverage) -> Duration {
        let days = self.days(outlook);
        let (low, high) = days.range(coverage);
        let [low, estimate, high] = [low, days.median(), high].map(|days| days.max(1.0));
        let team_size = self
            .person_week
            .map(|week| outlook.distribution.median() / week / (estimate / 7.0));
        Duration {
            estimate,
            low,
            high,
            team_size,
        }
    }
}
