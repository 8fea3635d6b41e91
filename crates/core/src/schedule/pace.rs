//! A team's pace on one day, and how far the same reckoning has missed on the days before.
//!
//! Drawing past days at random takes them to be independent, and gives ranges that are far too
//! narrow: teams have good and bad months. So the spread here is that of past misses over a like
//! horizon. The constants were set on the public teams of `docs/method.md`. All days here are
//! working days.

use std::sync::{LazyLock, OnceLock};

use super::calendar::Workdays;
use super::flow::Finished;
use crate::Distribution;
use crate::data::Day;
use crate::stats::summary::{deviation, mean, mean_of, or, share};

/// An item counts as its size to this power. Counting items and adding up sizes both do worse.
const SIZE_POWER: f64 = 0.4;

/// With fewer sized items than this, the usual size is not known, and all items count alike.
const LEAST_SIZED: usize = 5;

/// The pace is mostly that of the last weeks, and partly that of the last months. Half-lives are in
/// days.
const RECENT_HALF_LIFE: f64 = 10.0;
const LONG_HALF_LIFE: f64 = 85.0;
const RECENT_SHARE: f64 = 0.6;

/// A run of days with no finish is a break if it is this long, and would be this rare by chance.
const SHORTEST_BREAK: f64 = 4.0;
const RARE: f64 = 0.001;

/// Work takes this much longer than the pace says, on the log scale, since a pace more often stalls
/// than leaps.
const LAG: f64 = 0.05;

/// Before any miss is known, the spread of the pace itself on the log scale. It is worth as much as
/// one independent miss.
const PRIOR_SPREAD: f64 = 0.18;
const PRIOR_WORTH: f64 = 1.0;

/// A normal's deviation over its mean distance from the middle. One wild miss sways a mean distance
/// less than a mean square.
const DEVIATION_PER_DISTANCE: f64 = 1.25;

/// Days vary by more than this from clearing out old items, which says little of the work to come.
const LARGEST_BATCH: f64 = 3.0;

/// Misses have heavier tails than a normal's, as Student's t has with this freedom.
const FREEDOM: f64 = 10.0;

static SHAPE: LazyLock<Distribution> = LazyLock::new(|| Distribution::student(FREEDOM));

/// A miss counts half after this many days, or after this many horizons if that is longer.
const MEMORY_DAYS: f64 = 130.0;
const MEMORY_HORIZONS: f64 = 4.0;

/// Past forecasts are made this many times in a horizon, but no oftener than every few days, and at
/// most this many of them.
const FORECASTS_PER_HORIZON: f64 = 6.0;
const LEAST_STEP: usize = 3;
const MOST_FORECASTS: usize = 150;

/// A pace means nothing in a history's first days.
const WARM_UP: usize = 10;

/// Spreads are found for horizons of 1, √2, 2 and so on up to about 30 years.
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

/// Whether each day is in a holiday or another break.
fn breaks(daily: &[f64]) -> Vec<bool> {
    let marked = |idle_share: f64| -> Vec<bool> {
        let shortest = (RARE.ln() / idle_share.ln()).abs().max(SHORTEST_BREAK);
        let runs = daily.chunk_by(|a, b| (*a == 0.0) == (*b == 0.0));
        runs.flat_map(|run| {
            std::iter::repeat_n(run[0] == 0.0 && run.len() as f64 >= shortest, run.len())
        })
        .collect()
    };
    // The longest breaks hide shorter ones, until they are left out of the share.
    let longest = marked(share(daily.iter().map(|work| *work == 0.0)));
    marked(share(
        daily
            .iter()
            .zip(longest)
            .filter(|(_, is_break)| !is_break)
            .map(|(work, _)| *work == 0.0),
    ))
}

/// The pace on each evening. A team that is just back from a break is no slower for it, so the
/// recent pace is that of its days at work, times how much of the time it usually is at work.
fn paces(daily: &[f64]) -> Vec<f64> {
    let mut recent = Fading::new(RECENT_HALF_LIFE);
    let mut long = Fading::new(LONG_HALF_LIFE);
    let mut at_work = Fading::new(LONG_HALF_LIFE);
    let mut recent_pace = 0.0;
    let pace = |(&work, is_break): (&f64, bool)| {
        if !is_break {
            recent_pace = recent.add(work);
        }
        RECENT_SHARE * recent_pace * at_work.add(f64::from(!is_break))
            + (1.0 - RECENT_SHARE) * long.add(work)
    };
    daily.iter().zip(breaks(daily)).map(pace).collect()
}

impl Days {
    fn new(daily: &[f64]) -> Self {
        let mut done = vec![0.0];
        daily
            .iter()
            .for_each(|work| done.push(done[done.len() - 1] + work));
        let batch = or(deviation(daily).powi(2) / mean(daily), 1.0).clamp(1.0, LARGEST_BATCH);
        Self {
            done,
            paces: paces(daily),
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
        let mut misses = PRIOR_WORTH * prior.sqrt();
        let mut worth = PRIOR_WORTH;
        for evening in (WARM_UP..days.saturating_sub(horizon.ceil() as usize))
            .rev()
            .step_by(step)
            .take(MOST_FORECASTS)
        {
            let weight = independence * 0.5f64.powf((days - evening) as f64 / memory);
            let miss = (self.days_taken(evening, horizon) / horizon).ln() - LAG;
            misses += weight * DEVIATION_PER_DISTANCE * miss.abs();
            worth += weight;
        }
        misses / worth
    }
}

/// How long work takes a team, as known on one day.
pub(super) struct Pace {
    weights: Weights,
    days: Days,
    /// Each is found when it is first needed.
    by_horizon: [OnceLock<Distribution>; HORIZONS],
}

impl Pace {
    /// From items in the order of their days, of which there is at least one and none is after
    /// `until`.
    pub(super) fn new(finished: &[Finished], workdays: &Workdays, until: Day) -> Self {
        let weights = Weights::of(finished);
        // What is closed on a day off was done on the working day before.
        let place = |day: Day| workdays.up_to(day).saturating_sub(1);
        let mut daily = vec![0.0; place(until) + 1];
        for same_day in finished.chunk_by(|a, b| a.day == b.day) {
            daily[place(same_day[0].day)] += same_day
                .iter()
                .map(|item| weights.weigh(item.size))
                .sum::<f64>();
        }
        Self {
            weights,
            days: Days::new(&daily),
            by_horizon: Default::default(),
        }
    }

    /// The days that the work of one horizon takes. No quantile falls from one to the next.
    fn at_horizon(&self, step: usize) -> &Distribution {
        self.by_horizon[step].get_or_init(|| {
            let horizon = 2f64.powf(step as f64 / 2.0);
            let own = SHAPE.moved(
                horizon.ln() + LAG,
                self.days.spread(horizon) / SHAPE.spread(),
            );
            if step == 0 {
                own
            } else {
                own.at_least(self.at_horizon(step - 1))
            }
        })
    }

    /// Usual items a day.
    pub(super) fn per_day(&self) -> f64 {
        self.days.latest_pace()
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
        let place = (2.0 * (work / self.per_day()).log2()).clamp(0.0, (HORIZONS - 1) as f64);
        let below = (place as usize).min(HORIZONS - 2);
        self.at_horizon(below)
            .toward(self.at_horizon(below + 1), place - below as f64)
    }
}
