//! Particle swarm tuning, which stands for the evolutionary searches that Saini and Khalid propose.

use std::cell::RefCell;

use argmin::core::{CostFunction, Executor, SendAlias, SyncAlias};
use argmin::solver::particleswarm::ParticleSwarm;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

use super::tuning::{Choice, best, pooled};
use super::{Spec, Trial, Tuning, try_settings};
use crate::learners::{Fit, Param, Setting};
use crate::stats::summary::span;
use crate::{Context, Result, Seed};

/// A position holds the logarithm of each tuned parameter.
struct Landscape<'a> {
    spec: &'a Spec,
    params: Vec<Param>,
    trials: &'a [Trial],
    tuning: &'a Tuning,
    cx: &'a Context,
    tried: &'a RefCell<Vec<Fit<Choice>>>,
}

impl Landscape<'_> {
    fn setting(&self, position: &[f64]) -> Setting {
        self.params
            .iter()
            .zip(position)
            .fold(self.spec.fixed().clone(), |setting, (param, log)| {
                let value = if param.whole {
                    log.exp().round()
                } else {
                    log.exp()
                };
                setting.with(param, value.clamp(param.limits.0, param.limits.1))
            })
    }
}

impl CostFunction for Landscape<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, position: &Vec<f64>) -> Result<f64, argmin::core::Error> {
        Ok(self.bulk_cost(&[position])?[0])
    }

    fn bulk_cost<P>(&self, positions: &[P]) -> Result<Vec<f64>, argmin::core::Error>
    where
        P: std::borrow::Borrow<Vec<f64>> + SyncAlias,
        f64: SendAlias,
    {
        let settings: Vec<Setting> = positions
            .iter()
            .map(|position| self.setting(position.borrow()))
            .collect();
        let choices = pooled(
            &settings,
            &try_settings(
                self.spec,
                self.trials,
                &settings,
                false,
                &self.cx.part(0.2),
                |scored| scored,
            )?,
        );
        let loss = |choice: &Fit<Choice>| {
            choice.as_ref().map_or(f64::MAX, |choice| {
                self.tuning.loss(&choice.scored).min(f64::MAX)
            })
        };
        let losses = choices.iter().map(loss).collect();
        self.tried.borrow_mut().extend(choices);
        Ok(losses)
    }
}

pub(super) fn search(
    spec: &Spec,
    trials: &[Trial],
    tuning: &Tuning,
    seed: Seed,
    cx: &Context,
) -> Result<Fit<Choice>> {
    let params = spec.tuned(tuning.grid);
    let budget = spec.settings(tuning.grid).len();
    let tried = RefCell::default();
    let bounds = params
        .iter()
        .map(|param| span(param.values(tuning.grid)))
        .map(|(low, high)| (low.ln(), high.ln()))
        .unzip();
    // The squarest swarm that spends the budget exactly; the first positions count as a generation.
    let particles = (budget.isqrt().max(2)..=budget)
        .find(|particles| budget.is_multiple_of(*particles))
        .unwrap_or(budget);
    let swarm = ParticleSwarm::new(bounds, particles)
        .with_rng_generator(Xoshiro256PlusPlus::seed_from_u64(seed.child("swarm").0));
    let landscape = Landscape {
        spec,
        params,
        trials,
        tuning,
        cx,
        tried: &tried,
    };
    let run = Executor::new(landscape, swarm)
        .configure(|state| state.max_iters((budget / particles - 1) as u64))
        .run();
    cx.check()?;
    Ok(run
        .map(drop)
        .map_err(|error| error.to_string())
        .and_then(|()| best(tried.take(), tuning)))
}
