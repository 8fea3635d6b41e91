//! A team's pace on one day, and how far the same reckoning has missed on the days before.
//!
//! Drawing past days at random takes them to be independent, and gives ranges that are far too
//! narrow: teams have good and bad months. So the spread here is that of past misses over a like
//! horizon. The constants were set on the public teams of `docs/method.md`.

use std::sync::LazyLock;

use super::flow::{Day, Finished};
use crate::Distribution;
use crate::stats::summary::{deviation, mean, mean_of, or};

/// An item counts as its size to this power. Counting items and adding up sizes both do worse.
const SIZE_POWER: f64 = 0.4;

/// With fewer sized items than this, the usual size is not known, and all items count alike.
const LEAST_SIZED: usize = 5;

/// The pace is mostly that of the last weeks, and partly that of the last months. Half-lives are in
/// days.
const RECENT_HALF_LIFE: f64 = 14.0;
const LONG_HALF_LIFE: f64 = 120.0;
const RECENT_SHARE: f64 = 0.6;

/// Work takes this much longer than the pace says, on the log scale, since a pace more often stalls
/// than leaps.
const LAG: f64 = 0.05;

/// Before any miss is known, the spread of the pace itself on the log scale. It is worth as much as
/// one independent miss.
const PRIOR_SPREAD: f64 = 0.18;
const PRIOR_WORTH: f64 = 1.0;

/// Days vary by more than this from clearing out old items, which says little of the work to come.
const LARGEST_BATCH: f64 = 3.0;

/// Misses have heavier tails than a normal's, as Student's t has with this freedom.
const FREEDOM: f64 = 10.0;

static SHAPE: LazyLock<Distribution> = LazyLock::new(|| Distribution::student(FREEDOM));

/// A miss counts half after this many days, or after this many horizons if that is longer.
const MEMORY_DAYS: f64 = 180.0;
const MEMORY_HORIZONS: f64 = 4.0;

/// Past forecasts are made this many times in a horizon, but no oftener than every few days, and at
/// most this many of them.
const FORECASTS_PER_HORIZON: f64 = 6.0;
const LEAST_STEP: usize = 3;
const MOST_FORECASTS: usize = 150;

/// A pace means nothing in a history's first days.
const WARM_UP: usize = 14;

/// Spreads are found for horizons of 1, √2, 2 and so on up to about 22 years.
const HORIZONS: usize = 27;

/// What an item counts for, where a usual one is 1.
#[derive(Clone, Copy)]
struct Weights {
    usual: Option<f64>,
}

impl Weights {
    fn of(finished: &[Finished]) -> Self {
        let powers = || {
            finished
                .iter()
                .filter_map(|item| item.size)
                .map(|size| size.powf(SIZE_POWER))
        };
        Self {
            usual: powers().nth(LEAST_SIZED - 1).map(|_| mean_of(powers())),
        }
    }

    fn weigh(self, size: Option<f64>) -> f64 {
        size.zip(self.usual)
            .map_or(1.0, |(size, usual)| size.powf(SIZE_POWER) / usual)
    }
}

/// The work of each day from the first finish on.
struct Days {
    /// How much was done before each day, and in all.
    done: Vec<f64>,
    /// The pace on each evening.
    paces: Vec<f64>,
    /// How many usual items it finishes at once: the variance of a day's work over its mean.
    batch: f64,
}

/// A mean in which each day counts for less than the next.
struct Fading {
    kept: f64,
    work: f64,
    days: f64,
}

impl Fading {
    fn new(half_life: f64) -> Self {
        Self {
            kept: 0.5f64.powf(1.0 / half_life),
            work: 0.0,
            days: 0.0,
        }
    }

    fn add(&mut self, work: f64) -> f64 {
        self.work = self.kept * self.work + work;
        self.days = self.kept * self.days + 1.0;
        self.work / self.days
    }
}

impl Days {
    fn new(daily: &[f64]) -> Self {
        let mut recent = Fading::new(RECENT_HALF_LIFE);
        let mut long = Fading::new(LONG_HALF_LIFE);
        let pace =
            |&work: &f64| RECENT_SHARE * recent.add(work) + (1.0 - RECENT_SHARE) * long.add(work);
        let mut done = vec![0.0];
        daily
            .iter()
            .for_each(|work| done.push(done[done.len() - 1] + work));
        let batch = or(deviation(daily).powi(2) / mean(daily), 1.0).clamp(1.0, LARGEST_BATCH);
        Self {
            done,
            paces: daily.iter().map(pace).collect(),
            batch,
        }
    }

    fn latest_pace(&self) -> f64 {
        self.paces[self.paces.len() - 1]
    }

    /// How many days the work took that was foreseen for a horizon on one evening. What is not yet
    /// done is taken to go at the latest pace.
    fn days_taken(&self, evening: usize, horizon: f64) -> f64 {
        let goal = self.done[evening + 1] + horizon * self.paces[evening];
        let days = self.paces.len();
        match self.done.partition_point(|done| *done < goal) {
            reached if reached <= days => reached.saturating_sub(evening + 1).max(1) as f64,
            _ => (days - evening - 1) as f64 + (goal - self.done[days]) / self.latest_pace(),
        }
    }

    /// The spread of the days that a horizon's work takes, on the log scale.
    fn spread(&self, horizon: f64) -> f64 {
        let days = self.paces.len();
        let step = ((horizon / FORECASTS_PER_HORIZON) as usize).max(LEAST_STEP);
        let memory = MEMORY_DAYS.max(MEMORY_HORIZONS * horizon);
        // Forecasts that overlap count as fewer.
        let independence = (step as f64 / horizon).min(1.0);
        // Even a steady team finishes few items at chance moments.
        let prior =
            PRIOR_SPREAD.powi(2) + self.batch / (horizon * self.latest_pace()).max(self.batch);
        let mut squares = PRIOR_WORTH * prior;
        let mut worth = PRIOR_WORTH;
        for evening in (WARM_UP..days.saturating_sub(horizon.ceil() as usize))
            .rev()
            .step_by(step)
            .take(MOST_FORECASTS)
        {
            let weight = independence * 0.5f64.powf((days - evening) as f64 / memory);
            squares += weight * ((self.days_taken(evening, horizon) / horizon).ln() - LAG).powi(2);
            worth += weight;
        }
        (squares / worth).sqrt()
    }
}

/// How long work takes a team, as known on one day.
pub(super) struct Pace {
    weights: Weights,
    per_day: f64,
    /// The days that the work of each horizon takes. No quantile falls from one to the next.
    by_horizon: Vec<Distribution>,
}

impl Pace {
    /// From items in the order of their days, of which there is at least one and none is after
    /// `until`.
    pub(super) fn new(finished: &[Finished], until: Day) -> Self {
        let weights = Weights::of(finished);
        let first = finished[0].day;
        let mut daily = vec![0.0; until.since(first) as usize + 1];
        finished
            .iter()
            .for_each(|item| daily[item.day.since(first) as usize] += weights.weigh(item.size));
        let days = Days::new(&daily);
        let mut by_horizon: Vec<Distribution> = Vec::new();
        for horizon in (0..HORIZONS).map(|step| 2f64.powf(step as f64 / 2.0)) {
            let own = SHAPE.moved(horizon.ln() + LAG, days.spread(horizon) / SHAPE.spread());
            by_horizon.push(
                by_horizon
                    .last()
                    .map_or(own.clone(), |shorter| own.at_least(shorter)),
            );
        }
        Self {
            weights,
            per_day: days.latest_pace(),
            by_horizon,
        }
    }

    /// Usual items a day.
    pub(super) fn per_day(&self) -> f64 {
        self.per_day
    }

    /// Whether items count by their sizes.
    pub(super) fn is_weighted(&self) -> bool {
        self.weights.usual.is_some()
    }

    /// An item's work, in usual items.
    pub(super) fn work(&self, size: Option<f64>) -> f64 {
        self.weights.weigh(size)
    }

    /// The days that some work takes.
    pub(super) fn days_for(&self, work: f64) -> Distribution {
        let place = (2.0 * (work / self.per_day).log2()).clamp(0.0, (HORIZONS - 1) as f64);
        let below = (place as usize).min(HORIZONS - 2);
        self.by_horizon[below].toward(&self.by_horizon[below + 1], place - below as f64)
    }
}
