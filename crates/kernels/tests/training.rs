//! The kernel against textbook backpropagation in double precision, on made-up rows.
#![allow(clippy::unwrap_used)]

use effortcast_kernels::{Examples, Instructions, Lane, Networks};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

#[derive(Clone)]
struct Run {
    inputs: Vec<f32>,
    targets: Vec<f32>,
    start: Networks,
    rate: f32,
    momentum: f32,
    penalty: f32,
}

impl Run {
    fn new(seed: u64, rows: usize, inputs: usize, hidden: usize, members: usize) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut draw = |count: usize| {
            (0..count)
                .map(|_| rng.random_range(-1.0..1.0))
                .collect::<Vec<f32>>()
        };
        let weights = draw(members * Networks::weights_each(inputs, hidden));
        let start = Networks {
            inputs,
            hidden,
            weights,
        };
        Self {
            inputs: draw(rows * inputs),
            targets: draw(rows),
            start,
            rate: 0.03,
            momentum: 0.3,
            penalty: 0.0,
        }
    }

    fn examples(&self) -> Examples {
        Examples::new(&self.inputs, self.targets.clone())
    }

    fn lane<'a>(&'a self, examples: &'a Examples) -> Lane<'a> {
        let Self {
            start,
            rate,
            momentum,
            penalty,
            ..
        } = self;
        Lane {
            examples,
            start,
            rates: std::slice::from_ref(rate),
            momentum: *momentum,
            penalty: *penalty,
        }
    }

    fn trained(&self, instructions: Instructions, epochs: usize) -> Option<Networks> {
        instructions
            .train(&[self.lane(&self.examples())], &[epochs], &mut || true)
            .unwrap()
            .remove(0)
            .remove(0)
    }

    /// (1−λ)·½Σ(Fᵢ−t)² + λ·(M/2)(F−t)² on one row.
    fn loss(&self, weights: &[f64], row: usize) -> f64 {
        let Networks { inputs, hidden, .. } = self.start;
        let x = &self.inputs[row * inputs..][..inputs];
        let target = f64::from(self.targets[row]);
        let output = |network: &[f64]| {
            let (units, out) = network.split_at(hidden * (inputs + 1));
            let activation = |unit: &[f64]| {
                unit[0]
                    + unit[1..]
                        .iter()
                        .zip(x)
                        .map(|(w, x)| w * *x as f64)
                        .sum::<f64>()
            };
            out[0]
                + units
                    .chunks(inputs + 1)
                    .zip(&out[1..])
                    .map(|(u, v)| v / (1.0 + (-activation(u)).exp()))
                    .sum::<f64>()
        };
        let outputs: Vec<f64> = weights
            .chunks(Networks::weights_each(inputs, hidden))
            .map(output)
            .collect();
        let members = outputs.len() as f64;
        let penalty = f64::from(self.penalty);
        let apart: f64 = outputs.iter().map(|output| (output - target).powi(2)).sum();
        let together = (outputs.iter().sum::<f64>() / members - target).powi(2);
        (1.0 - penalty) * apart / 2.0 + penalty * members / 2.0 * together
    }

    /// Gradient descent with momentum on `loss`, with gradients by central differences.
    fn by_finite_differences(&self, epochs: usize) -> Vec<f64> {
        let mut weights: Vec<f64> = self.start.weights.iter().map(|w| f64::from(*w)).collect();
        let mut steps = vec![0.0; weights.len()];
        for row in (0..epochs).flat_map(|_| 0..self.targets.len()) {
            for (i, step) in steps.iter_mut().enumerate() {
                let nudged = |by: f64| {
                    let mut weights = weights.clone();
                    weights[i] += by;
                    self.loss(&weights, row)
                };
                let slope = (nudged(1e-5) - nudged(-1e-5)) / 2e-5;
                *step = f64::from(self.momentum) * *step - f64::from(self.rate) * slope;
            }
            weights
                .iter_mut()
                .zip(&steps)
                .for_each(|(weight, step)| *weight += step);
        }
        weights
    }
}

#[test]
fn training_follows_the_gradient_of_the_ncl_loss_at_every_simd_level() {
    // Row counts on both sides of a block, fewer rows than the momentum reaches back, and too many
    // for a basis to pay.
    let shapes = [
        (1, 1, 0.0, 0.0),
        (3, 1, 0.5, 0.0),
        (8, 4, 0.1, 0.5),
        (19, 3, 0.5, 1.0),
        (9, 2, 0.9, 0.3),
        (35, 1, 0.2, 0.0),
    ];
    let plain = shapes.map(|(rows, members, momentum, penalty)| Run {
        momentum,
        penalty,
        ..Run::new(1, rows, 3, 4, members)
    });
    // More columns than rows, and then with rows that repeat, exactly or almost.
    let wide = Run::new(5, 11, 14, 3, 1);
    let mut repeating = wide.clone();
    repeating.inputs.copy_within(..3 * 14, 3 * 14);
    repeating.inputs[4 * 14] += 1e-6;
    for run in plain.into_iter().chain([wide, repeating]) {
        let rows = run.targets.len();
        let expected = run.by_finite_differences(5);
        for (name, instructions) in Instructions::available() {
            let got = run.trained(instructions, 5).unwrap();
            for (got, expected) in got.weights.iter().zip(&expected) {
                // About a hundred steps, each rounded to single precision, on weights near 1.
                assert!(
                    (f64::from(*got) - expected).abs() < 1e-5,
                    "{name}, {rows} rows: {got} for {expected}"
                );
            }
        }
    }
}

#[test]
fn a_lane_gives_the_same_bits_in_a_pack_as_alone() {
    for (_, instructions) in Instructions::available() {
        let runs: Vec<Run> = (0..instructions.lanes())
            .map(|i| Run {
                momentum: 0.05 * i as f32,
                penalty: 0.4,
                ..Run::new(i as u64, 21, 1 + i % 5, 5, 2)
            })
            .collect();
        let examples: Vec<Examples> = runs.iter().map(Run::examples).collect();
        let lanes: Vec<Lane> = runs
            .iter()
            .zip(&examples)
            .map(|(run, examples)| run.lane(examples))
            .collect();
        let together = instructions.train(&lanes, &[3, 20], &mut || true).unwrap();
        for (place, run) in runs.iter().enumerate() {
            assert_eq!(
                together[0][place],
                Some(run.trained(instructions, 3).unwrap())
            );
            assert_eq!(
                together[1][place],
                Some(run.trained(instructions, 20).unwrap())
            );
        }
    }
}

#[test]
fn without_a_penalty_members_train_independently() {
    let run = Run::new(2, 13, 4, 3, 3);
    let together = run.trained(Instructions::detect(), 30).unwrap();
    let each = Networks::weights_each(4, 3);
    for (start, expected) in run
        .start
        .weights
        .chunks(each)
        .zip(together.weights.chunks(each))
    {
        let alone = Run {
            start: Networks {
                weights: start.to_vec(),
                ..run.start
            },
            ..run.clone()
        };
        assert_eq!(
            alone.trained(Instructions::detect(), 30).unwrap().weights,
            expected
        );
    }
}

#[test]
fn a_diverging_run_fails_alone() {
    let steady = Run::new(3, 20, 3, 3, 1);
    let instructions = Instructions::detect();
    let examples = steady.examples();
    let lane = |rates| Lane {
        rates,
        ..steady.lane(&examples)
    };
    let results = instructions
        .train(
            &[lane(&[50.0, 0.03]), lane(&[0.03, 50.0])],
            &[50],
            &mut || true,
        )
        .unwrap();
    let alone = Some(steady.trained(instructions, 50).unwrap());
    assert_eq!(results[0], [None, alone.clone(), alone, None]);
}

#[test]
fn training_stops_when_asked() {
    let run = Run::new(4, 5, 2, 2, 1);
    assert!(
        Instructions::detect()
            .train(&[run.lane(&run.examples())], &[10], &mut || false)
            .is_none()
    );
}
