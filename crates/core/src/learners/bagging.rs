//! Ensembles of any learner, made diverse by their seeds and by resampling their rows.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::data::Frame;
use crate::learners::{Fit, Info, Job, LOG, Learner, Param, Predict};
use crate::stats::summary::{deviation, least, mean, mean_of, sorted};
use crate::{Context, Result, Seed};

pub(super) const MEMBERS: Param =
    Param::whole("members", "size of the ensemble", (1.0, 500.0), 10.0)
        .tuned(&[], &[10.0, 25.0, 50.0]);
const CLUSTER: Param = Param::switch(
    "cluster",
    "average only the largest cluster of the members' predictions",
);

/// Fitted members.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ensemble<M> {
    pub(super) members: Vec<Arc<M>>,
    cluster: bool,
}

impl<M: Predict> Ensemble<M> {
    /// Each member's prediction.
    pub fn members(&self, row: &[f64]) -> Vec<f64> {
        self.members
            .iter()
            .map(|member| member.predict(row))
            .collect()
    }

    fn combine(&self, predictions: &[f64]) -> f64 {
        if self.cluster {
            largest_cluster_mean(predictions.to_vec())
        } else {
            mean(predictions)
        }
    }

    /// The members' mean.
    pub fn predict(&self, row: &[f64]) -> f64 {
        self.combine(&self.members(row))
    }

    /// [`Self::predict`] for every row.
    pub fn predict_all(&self, frame: &Frame) -> Vec<f64> {
        let by_member = self
            .members
            .iter()
            .map(|member| member.predict_all(frame))
            .collect_vec();
        (0..frame.len())
            .map(|row| self.combine(&by_member.iter().map(|member| member[row]).collect_vec()))
            .collect()
    }
}

/// The mean of the most values that fit in a window one standard deviation wide, after Kultur et
/// al. (2009).
fn largest_cluster_mean(values: Vec<f64>) -> f64 {
    let width = deviation(&values).max(0.0);
    let values = sorted(values);
    let cluster = |first: usize| {
        &values[first
            ..values
                .partition_point(|value| *value <= values[first] + width)
                .max(first)]
    };
    least((0..values.len()).map(|first| -(cluster(first).len() as f64)))
        .map_or(f64::NAN, |first| mean(cluster(first)))
}

/// An ensemble of one learner. Every member has its own seed, and a smaller ensemble is a prefix of
/// a larger one.
pub struct Bagging<M: 'static> {
    base: &'static dyn Learner<Output = M>,
    about: &'static str,
    /// The chance that a member's row is replaced by a random one.
    resampled: f64,
}

impl<M> Bagging<M> {
    /// Members learn from bootstrap samples.
    pub const fn of(base: &'static dyn Learner<Output = M>, about: &'static str) -> Self {
        Self {
            base,
            about,
            resampled: 1.0,
        }
    }

    /// Members all learn from every row.
    pub const fn committee(base: &'static dyn Learner<Output = M>, about: &'static str) -> Self {
        Self {
            base,
            about,
            resampled: 0.0,
        }
    }

    fn sample(&self, job: &Job, seed: Seed) -> Vec<usize> {
        let mut rng = seed.child("bootstrap").rng();
        let count = job.row_count();
        let drawn = (0..count).map(|row| {
            if rng.random_bool(self.resampled) {
                rng.random_range(0..count)
            } else {
                row
            }
        });
        drawn
            .map(|row| job.rows.map_or(row, |rows| rows[row]))
            .collect()
    }
}

impl<M> Learner for Bagging<M> {
    type Output = Ensemble<M>;

    fn info(&self) -> Info {
        let base = self.base.info();
        let params = [&base.params[..], &[MEMBERS, CLUSTER]].concat();
        Info {
            about: self.about,
            params,
            cost: base.cost * 10.0,
            ..base
        }
    }

    fn fit_batch(&self, jobs: &[Job], cx: &Context) -> Result<Vec<Fit<Ensemble<M>>>> {
        let key = |job: &Job<'_>| {
            (
                job.source(),
                job.setting
                    .key_without(&[&MEMBERS, &CLUSTER])
                    .iter()
                    .map(|kept| kept.1)
                    .collect(),
            )
        };
        let mut samples = BTreeMap::<_, Vec<(Seed, Vec<usize>)>>::new();
        let mut largest = BTreeMap::<(_, Vec<u64>), &Job>::new();
        for job in jobs {
            let members = job.setting.count(&MEMBERS);
            let drawn = samples.entry(job.source()).or_default();
            let seeds = (drawn.len()..members).map(|member| job.seed.nth(member));
            drawn.extend(seeds.map(|seed| (seed, self.sample(job, seed))));
            let known = largest.entry(key(job)).or_insert(job);
            if known.setting.count(&MEMBERS) < members {
                *known = job;
            }
        }

        let mut member_jobs = Vec::new();
        let mut firsts = BTreeMap::new();
        for (key, job) in largest {
            let drawn = &samples[&key.0][..job.setting.count(&MEMBERS)];
            firsts.insert(key, member_jobs.len());
            member_jobs.extend(drawn.iter().map(|(seed, rows)| Job {
                rows: Some(rows),
                seed: *seed,
                ..*job
            }));
        }
        let fits = self.base.fit_batch(&member_jobs, cx)?;
        let fits: Vec<Fit<Arc<M>>> = fits.into_iter().map(|fit| fit.map(Arc::new)).collect();
        let assemble = |job: &Job| {
            let members = fits[firsts[&key(job)]..][..job.setting.count(&MEMBERS)]
                .iter()
                .cloned()
                .collect::<Fit<_>>()?;
            Ok(Ensemble {
                members,
                cluster: job.setting.is_on(&CLUSTER),
            })
        };
        Ok(jobs.iter().map(assemble).collect())
    }
}

/// An ensemble that picks its own diversity, as Minku and Yao propose: it resamples none, half or
/// all of its members' rows, whichever gives the lowest MMRE on the training rows.
pub struct SelfTuning<M: 'static>(pub &'static dyn Learner<Output = M>);

impl<M: Predict + Clone + Send + Sync> Learner for SelfTuning<M> {
    type Output = Ensemble<M>;

    fn info(&self) -> Info {
        let info = Bagging::of(
            self.0,
            "An ensemble that tunes its diversity by its training error",
        )
        .info();
        Info {
            cost: info.cost * 3.0,
            ..info
        }
    }

    fn fit_batch(&self, jobs: &[Job], cx: &Context) -> Result<Vec<Fit<Ensemble<M>>>> {
        let ensembles = [0.0, 0.5, 1.0].map(|resampled| Bagging {
            base: self.0,
            about: "",
            resampled,
        });
        let candidates = cx
            .part(0.95)
            .map(&ensembles, |ensemble, cx| ensemble.fit_batch(jobs, cx))?;
        cx.map_rows(jobs.len(), |index| {
            let data = jobs[index].sample();
            let error = |fit: &Fit<Ensemble<M>>| {
                let relative = |(row, effort): (&[f64], &f64)| match fit {
                    Ok(fit) if jobs[index].setting.is_on(&LOG) => {
                        (fit.predict(row) - effort).exp_m1()
                    }
                    Ok(fit) => fit.predict(row) / effort - 1.0,
                    Err(_) => f64::NAN,
                };
                mean_of(
                    data.frame
                        .rows()
                        .zip(&data.efforts)
                        .map(relative)
                        .map(f64::abs),
                )
            };
            candidates[least(candidates.iter().map(|fits| error(&fits[index]))).unwrap_or(0)][index]
                .clone()
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_largest_cluster_ignores_stray_members() {
        // The deviation is 43.4, so the window from 10 holds 10, 11 and 12, and the one from 70
        // only 70 and 105.
        assert_eq!(
            super::largest_cluster_mean(vec![105.0, 10.0, 70.0, 12.0, 11.0]),
            11.0
        );
    }
}
