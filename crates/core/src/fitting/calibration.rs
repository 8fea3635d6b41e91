//! Making a learner's ranges and expected efforts answer to its own held-out errors.
//!
//! An error is ln(actual / estimate) for a learner of single figures, and the actual effort's
//! normal score for one that gives a distribution. The next error is taken to be like those seen
//! (conformal prediction), as far as there are enough of them, and like a smooth curve beyond that.
//! The estimate itself never moves.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{FeatureProfile, Fitted, Guess, Outlook};
use crate::Distribution;
use crate::data::coarse::Grain;
use crate::data::{Dataset, Frame};
use crate::stats::curve::Between;
use crate::stats::normal;
use crate::stats::summary::{deviation, mean, mean_of, median, or, quantile, sorted, span};

/// Errors are told apart by the size of the estimate once each band would have this many.
const BAND_ROWS: usize = 60;
const MOST_BANDS: usize = 4;

/// A band's own errors count as much as those of all bands when it has this many.
const BAND_EVEN_ROWS: f64 = 60.0;

/// A learner's own distribution counts as much as this many errors.
const OWN_WEIGHT: f64 = 10.0;

/// The spread of scores is read from the ranges at these levels. A variance would let a few wild
/// errors widen them all.
const SPREAD_LEVELS: [f64; 4] = [0.6, 0.7, 0.8, 0.85];

/// How many errors must lie beyond a quantile for them to count as much as the smooth curve there.
const EVEN_BEYOND: f64 = 5.0;

/// A sum is corrected once its gap is this share of a standard error, squared. Under 1, because a
/// wrong correction costs less than an expected sum that is known to be off.
const SUM_CAUTION: f64 = 0.5;

/// The worst overrun is taken to be up to this much greater, on the log scale, over the root of the
/// errors seen.
const UNSEEN_OVERRUN: f64 = 2.0;

/// A ceiling is at most the largest effort seen, plus this many times the estimate.
const BEYOND_LARGEST: f64 = 2.0;

/// Leaves the ceiling to the distribution's own tail.
const UNKNOWN_OVERRUN: f64 = 10.0;

/// One project, as a fit that had not seen it guessed it.
#[derive(Clone, Debug)]
pub struct Attempt {
    guess: Guess,
    actual: f64,
    error: f64,
}

impl Attempt {
    /// Pairs a guess with what the project took.
    pub fn new(guess: Guess, actual: f64) -> Self {
        let error = match &guess {
            Guess::Point { estimate, .. } => (actual / estimate).ln(),
            Guess::Whole { distribution, .. } | Guess::OnScale(distribution, _) => {
                distribution.scores(actual).middle()
            }
        };
        Self {
            guess,
            actual,
            error,
        }
    }

    /// A learner's guesses for rows that it was not fitted to. `train` are those that it was.
    pub(crate) fn all(fitted: &Fitted, train: &Frame, test: &Dataset) -> Vec<Self> {
        let profiles = FeatureProfile::all(train, fitted);
        let guess =
            |row: usize| Guess::new(fitted, &profiles, test.frame.row(row), test.frame.text(row));
        (0..test.len())
            .map(|row| Self::new(guess(row), test.efforts[row]))
            .collect()
    }

    /// The guess.
    pub fn guess(&self) -> &Guess {
        &self.guess
    }

    fn overrun(&self) -> f64 {
        (self.actual / self.guess.estimate()).ln()
    }
}

/// The errors of estimates of about one size.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Band {
    errors: Distribution,
    /// The greatest ln(actual / estimate).
    worst_overrun: f64,
}

/// What held-out errors have taught about a learner.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Calibration {
    /// The ln(estimate) in the middle of each band, ascending.
    middles: Vec<f64>,
    bands: Vec<Band>,
    /// About the greatest effort among them, if that is known.
    largest: Option<f64>,
    /// How many errors it rests on.
    count: usize,
    /// What means are multiplied by so that they add up to what was spent.
    sum_factor: f64,
}

/// The next normal score, given past ones. A learner's own distribution is trusted until they show
/// otherwise.
fn next_score(scores: Vec<f64>) -> Distribution {
    let count = scores.len() as f64;
    let share = count / (count + OWN_WEIGHT);
    let centre = or(median(&scores), 0.0) * share;
    let distances = sorted(scores.iter().map(|score| (score - centre).abs()).collect());
    // Each distance stands in the middle of its share of the whole.
    let seen = |level: f64| quantile(&distances, (level * count - 0.5) / (count - 1.0));
    let spread = or(
        mean_of(SPREAD_LEVELS.map(|level| seen(level) / normal::quantile(0.5 + level / 2.0))),
        1.0,
    );
    Distribution::normal()
        .moved(centre, share * spread + 1.0 - share)
        .toward_sample(scores, EVEN_BEYOND)
}

/// The next ln(actual / estimate), given past ones.
fn next_ratio(logs: Vec<f64>) -> Distribution {
    let count = logs.len() as f64;
    let spread = or(deviation(&logs), 1.0) * (1.0 + 1.0 / count.max(1.0)).sqrt();
    let student = Distribution::student((count - 1.0).max(2.0));
    student
        .moved(or(mean(&logs), 0.0), spread)
        .toward_sample(logs, EVEN_BEYOND)
}

impl Band {
    fn of(attempts: &[&Attempt], distributes: bool) -> Self {
        let errors = attempts.iter().map(|attempt| attempt.error).collect();
        let overruns = attempts
            .iter()
            .map(|attempt| attempt.overrun())
            .collect_vec();
        Self {
            errors: if distributes {
                next_score(errors)
            } else {
                next_ratio(errors)
            },
            // Rounded, so that it does not give one project's effort back.
            worst_overrun: (10.0 * span(&overruns).1.max(0.0)).ceil() / 10.0,
        }
    }
}

impl Calibration {
    /// Learns from a learner's attempts. `distributes` says whether its guesses are whole
    /// distributions.
    pub fn learn<'a>(attempts: impl IntoIterator<Item = &'a Attempt>, distributes: bool) -> Self {
        let by_size =
            |a: &&Attempt, b: &&Attempt| a.guess.estimate().total_cmp(&b.guess.estimate());
        let attempts = attempts.into_iter().sorted_by(by_size).collect_vec();
        let all = Band::of(&attempts, distributes);
        let largest = attempts
            .iter()
            .map(|attempt| Grain::ROUGH.blur(attempt.actual))
            .reduce(f64::max);
        let mut calibration = Self {
            middles: Vec::new(),
            bands: Vec::new(),
            largest,
            count: attempts.len(),
            sum_factor: 1.0,
        };
        for members in bands(&attempts) {
            let own = Band::of(members, distributes);
            let weight = members.len() as f64 / (members.len() as f64 + BAND_EVEN_ROWS);
            calibration.middles.push(or(
                mean_of(members.iter().map(|member| member.guess.estimate().ln())),
                0.0,
            ));
            calibration.bands.push(Band {
                errors: all.errors.toward(&own.errors, weight),
                ..own
            });
        }
        calibration.sum_factor = calibration.sum_factor(&attempts);
        calibration
    }

    /// A calibration with the given next error, for a saved model that kept no more than that.
    pub fn of_errors(errors: Distribution, count: usize) -> Self {
        Self {
            middles: vec![0.0],
            bands: vec![Band {
                errors,
                worst_overrun: UNKNOWN_OVERRUN,
            }],
            largest: None,
            count,
            sum_factor: 1.0,
        }
    }

    /// [`Self::of_errors`] from past normal scores.
    pub fn of_scores(scores: Vec<f64>) -> Self {
        let count = scores.len();
        Self::of_errors(next_score(scores), count)
    }

    /// Actual over expected effort in all, drawn toward 1 as far as chance could explain the
    /// difference.
    fn sum_factor(&self, attempts: &[&Attempt]) -> f64 {
        let means = attempts
            .iter()
            .map(|attempt| self.outlook(&attempt.guess).expected)
            .collect_vec();
        let spent: f64 = attempts.iter().map(|attempt| attempt.actual).sum();
        let ratio = spent / means.iter().sum::<f64>();
        let misses = attempts
            .iter()
            .zip(&means)
            .map(|(attempt, mean)| ((attempt.actual - ratio * mean) / spent).powi(2));
        let chance = SUM_CAUTION * misses.sum::<f64>();
        or(
            ratio.powf((1.0 - chance / ratio.ln().powi(2)).max(0.0)),
            1.0,
        )
    }

    /// What a project may take, given the learner's guess.
    pub fn outlook(&self, guess: &Guess) -> Outlook {
        let estimate = guess.estimate();
        let between = Between::points(&self.middles, estimate.ln());
        let errors = self.bands[between.below]
            .errors
            .toward(&self.bands[between.above].errors, between.share)
            .pinned(0.0);
        let distribution = match guess {
            Guess::Point { doubt, .. } => doubt.around(estimate, &errors),
            Guess::Whole {
                distribution,
                public_share: 0.0,
            } => distribution.at_scores(&errors),
            Guess::Whole {
                distribution,
                public_share,
            } => distribution
                .at_scores(&errors)
                .toward(distribution, *public_share),
            // Its chances are those with which the team has used each value.
            Guess::OnScale(own, _) => own.clone(),
        };
        let scale = if let Guess::OnScale(_, scale) = guess {
            Some(scale.clone())
        } else {
            None
        };
        let ceiling = self.ceiling(&distribution, &between);
        let own_share = if let Guess::Whole { public_share, .. } = guess {
            1.0 - public_share
        } else {
            1.0
        };
        Outlook {
            expected: self.sum_factor.powf(own_share) * distribution.mean_up_to(ceiling),
            ceiling,
            distribution,
            scale,
        }
    }

    /// The least of three limits: how rare an outcome, how great an overrun, and how large an
    /// effort the past can speak of.
    fn ceiling(&self, distribution: &Distribution, between: &Between) -> f64 {
        let count = self.count as f64;
        let estimate = distribution.median();
        // Twice as rare as the rarest seen, where even no history counts as ten projects.
        let rarest = distribution.at(normal::quantile(1.0 - 0.5 / (count + 10.0)));
        let worst_overrun = between.of(|band| self.bands[band].worst_overrun)
            + UNSEEN_OVERRUN / (count + 1.0).sqrt();
        let largest = self
            .largest
            .map_or(f64::MAX, |largest| largest + BEYOND_LARGEST * estimate);
        rarest.min(estimate * worst_overrun.exp()).min(largest)
    }

    /// Whether its parts agree, as they may not in one read from a file.
    pub(crate) fn is_sound(&self) -> bool {
        !self.bands.is_empty() && self.bands.len() == self.middles.len() && self.sum_factor > 0.0
    }
}

/// Attempts in order of their estimates, in bands of about equal counts. There is at least one.
fn bands<'a>(attempts: &'a [&'a Attempt]) -> Vec<&'a [&'a Attempt]> {
    let count = (attempts.len() / BAND_ROWS).clamp(1, MOST_BANDS);
    let start = |band: usize| band * attempts.len() / count;
    (0..count)
        .map(|band| &attempts[start(band)..start(band + 1)])
        .collect()
}
