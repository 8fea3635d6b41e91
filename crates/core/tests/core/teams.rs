//! Made-up teams whose work is not shaped as `auto` assumes: no noise here is Student's t, and each
//! team's figures are drawn evenly, not from a prior.

use effortcast_core::Seed;
use effortcast_core::data::{Dataset, Feature, Frame, Meaning};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand_distr::{Gamma, StandardNormal};

/// How a team's effort comes about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Work {
    /// Five values of story points, so that many rows are alike.
    Points,
    /// A fixed overhead beside the work, with noise that is skewed to the left on the log scale.
    Overhead,
    /// Even noise around the team's estimate, and now and then a project that goes badly wrong.
    Blowups,
    /// As `Overhead`, beside 20 ratings that mean nothing.
    Irrelevant,
    /// As `Overhead`, at a pace that changes by 3.3% a project, and by a factor of e at most.
    Drifting,
}

pub(crate) struct Team {
    work: Work,
    /// About the standard deviation of the noise, on the log scale.
    noise: f64,
    overhead: f64,
    /// The power of size that the work grows with.
    growth: f64,
    /// Whether drift slows it down or speeds it up.
    direction: f64,
    rng: Rng,
}

impl Team {
    pub(crate) fn new(work: Work, seed: u64) -> Self {
        let mut rng = Seed(seed).child("team").rng();
        let noise = rng.random_range(0.15..0.9);
        let overhead = rng.random_range(0.0..60.0);
        let growth = rng.random_range(0.5..1.3);
        let direction = if rng.random() { 1.0 } else { -1.0 };
        Self {
            work,
            noise,
            overhead,
            growth,
            direction,
            rng,
        }
    }

    /// The same team with a given noise, and work in step with size.
    pub(crate) fn with_noise(self, noise: f64) -> Self {
        Self {
            noise,
            growth: 1.0,
            ..self
        }
    }

    fn size(&mut self) -> f64 {
        match self.work {
            Work::Points => [1.0, 2.0, 3.0, 5.0, 8.0][self.rng.random_range(0..5)],
            _ => self.rng.random_range(3.5..6.5f64).exp().round(),
        }
    }

    fn effort(&mut self, size: f64) -> f64 {
        match self.work {
            Work::Points => {
                3.0 * size.powf(self.growth)
                    * (self.noise * self.rng.sample::<f64, _>(StandardNormal)).exp()
            }
            Work::Blowups => {
                let blowup = if self.rng.random_bool(0.08) {
                    self.rng.random_range(2.0..6.0)
                } else {
                    1.0
                };
                100.0
                    * (size / 100.0).powf(self.growth.sqrt())
                    * blowup
                    * (self.noise * self.rng.random_range(-1.2..1.2)).exp()
            }
            _ => {
                let variance = self.noise.powi(2);
                8.0 * (self.overhead + 100.0 * (size / 100.0).powf(self.growth))
                    * self
                        .rng
                        .sample(Gamma::new(0.5 + 1.0 / variance, variance).unwrap())
            }
        }
    }

    /// A history of `past` rows, and the `next` ones.
    pub(crate) fn rows(&mut self, past: usize, next: usize) -> (Dataset, Dataset) {
        let count = past + next;
        let sizes: Vec<f64> = (0..count).map(|_| self.size()).collect();
        let drift = if self.work == Work::Drifting {
            self.direction / past.max(30) as f64
        } else {
            0.0
        };
        let efforts = sizes
            .iter()
            .zip(0..)
            .map(|(size, row)| self.effort(*size) * (drift * f64::from(row)).exp())
            .collect();
        let meaning = if self.work == Work::Blowups {
            Meaning::TeamEstimate
        } else {
            Meaning::Size
        };
        let mut columns = vec![(Feature::number("size", meaning), sizes)];
        for rating in (0..20).filter(|_| self.work == Work::Irrelevant) {
            let values = (0..count)
                .map(|_| f64::from(self.rng.random_range(1..=5)))
                .collect();
            columns.push((
                Feature::number(&format!("rating {rating}"), Meaning::Plain),
                values,
            ));
        }
        let dates =
            (self.work == Work::Drifting).then(|| (0..count).map(|row| row as f64).collect());
        let all = Dataset {
            dates,
            ..Dataset::new(Frame::from_columns(count, columns), efforts)
        };
        (
            all.select(&Vec::from_iter(0..past)),
            all.select(&Vec::from_iter(past..count)),
        )
    }
}
