//! A chart's axes: their ranges, and their labelled ticks.

use std::ops::Range;

use effortcast_core::notice::rounded;
use effortcast_core::stats::summary::span;
use effortcast_io::cells::{date, show_date};
use itertools::Itertools;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::Ranged;

use super::printable;
use crate::chart::{Axis, Chart, Marks, Point, Scale};

/// What an axis has room for.
#[derive(Clone, Copy)]
pub(super) struct Ticking {
    /// About how many ticks.
    pub(super) ticks: usize,
    pub(super) longest_label: usize,
}

/// An axis on which values have been made linear, with its labelled ticks.
#[derive(Clone)]
pub(super) struct Ruler {
    pub(super) range: Range<f64>,
    pub(super) ticks: Vec<(f64, String)>,
}

fn linear(scale: &Scale, value: f64) -> f64 {
    match scale {
        Scale::Log => value.log10(),
        Scale::Rows(_) => -value,
        _ => value,
    }
}

fn shortened(label: &str, longest: usize) -> String {
    let label = printable(label);
    if label.chars().count() <= longest {
        label
    } else {
        label.chars().take(longest - 1).chain(['…']).collect()
    }
}

/// Some points of a chart, made linear. Those that have no place on its axes are left out.
pub(super) fn placed(chart: &Chart, points: &[Point]) -> Vec<Point> {
    let placed = points
        .iter()
        .map(|(x, y)| (linear(&chart.x.scale, *x), linear(&chart.y.scale, *y)));
    placed
        .filter(|(x, y)| x.is_finite() && y.is_finite())
        .collect()
}

impl Ruler {
    /// A chart's two, across and up.
    pub(super) fn both(chart: &Chart, [across, up]: [Ticking; 2]) -> [Self; 2] {
        let all = chart.layers.iter().flat_map(|layer| match &layer.marks {
            Marks::Dots(points, _) | Marks::Area(points) => placed(chart, points),
            Marks::Lines(lines, _) => placed(chart, &lines.concat()),
        });
        let (xs, ys): (Vec<f64>, Vec<f64>) = all.unzip();
        [
            Self::new(&chart.x, &xs, across),
            Self::new(&chart.y, &ys, up),
        ]
    }

    /// How far along it a value is, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        (value - self.range.start) / (self.range.end - self.range.start)
    }

    fn new(axis: &Axis, values: &[f64], room: Ticking) -> Self {
        let (low, high) = if values.is_empty() {
            (0.0, 1.0)
        } else {
            span(values)
        };
        let margin = if high > low {
            0.04 * (high - low)
        } else {
            0.5 + 0.01 * high.abs()
        };
        let range = low - margin..high + margin;
        let even = |range: Range<f64>| RangedCoordf64::from(range).key_points(room.ticks);
        let (range, ticks) = match &axis.scale {
            Scale::Rows(names) => (
                0.4 - names.len() as f64..0.6,
                (0..)
                    .zip(names)
                    .map(|(at, name)| (-f64::from(at), shortened(name, room.longest_label)))
                    .collect(),
            ),
            Scale::Percent => (
                -0.02..1.02,
                (0..=5)
                    .map(|fifth| (f64::from(fifth) / 5.0, format!("{}%", 20 * fifth)))
                    .collect(),
            ),
            Scale::Linear => (
                range.clone(),
                even(range)
                    .into_iter()
                    .map(|tick| (tick, rounded((tick * 1e9).round() / 1e9, 4)))
                    .collect(),
            ),
            Scale::Dates => (range.clone(), date_ticks(&range, room.ticks - 1)),
            Scale::Log => {
                let decades = range.end - range.start;
                let steps: &[f64] = if decades < room.ticks as f64 / 3.0 + 0.03 {
                    &[1.0, 2.0, 5.0]
                } else {
                    &[1.0]
                };
                let powers = (range.start.floor() as i32..=range.end.ceil() as i32)
                    .step_by((decades / (room.ticks - 1) as f64).ceil() as usize);
                let round = powers
                    .cartesian_product(steps)
                    .map(|(power, step)| step * 10f64.powi(power))
                    .collect();
                let ticks: Vec<f64> = if decades < 0.8 {
                    even(10f64.powf(range.start)..10f64.powf(range.end))
                } else {
                    round
                };
                (
                    range,
                    ticks
                        .into_iter()
                        .map(|tick| (tick.log10(), rounded(tick, 3)))
                        .collect(),
                )
            }
        };
        let ticks: Vec<(f64, String)> = ticks;
        Self {
            ticks: ticks
                .into_iter()
                .filter(|tick| range.contains(&tick.0))
                .collect(),
            range,
        }
    }

    pub(super) fn label(&self, value: f64) -> String {
        self.ticks
            .iter()
            .find(|tick| tick.0 == value)
            .map(|tick| tick.1.clone())
            .unwrap_or_default()
    }
}

/// The firsts of years or of months, or else evenly spaced days.
fn date_ticks(range: &Range<f64>, most: usize) -> Vec<(f64, String)> {
    let years =
        (1969.0 + range.start / 365.25) as i32..=(1971.0 + range.end / 365.25).min(2200.0) as i32;
    let firsts = years.cartesian_product(1..=12).filter_map(|(year, month)| {
        Some((date(&format!("{year}-{month:02}-01"))?.0?, year, month))
    });
    let firsts = firsts
        .filter(|first| range.contains(&first.0))
        .collect_vec();
    match [1, 2, 3, 6, 12, 24, 60, 240, 1200]
        .into_iter()
        .find(|months| firsts.len() <= most * *months as usize)
    {
        Some(months) if firsts.len() > 2 => {
            let label = |year, month| {
                if months >= 12 {
                    format!("{year}")
                } else {
                    format!("{year}-{month:02}")
                }
            };
            firsts
                .into_iter()
                .filter(|(_, year, month)| (12 * year + month - 1) % months == 0)
                .map(|(day, year, month)| (day, label(year, month)))
                .collect()
        }
        _ => RangedCoordf64::from(range.clone())
            .key_points(most.min(5))
            .into_iter()
            .map(|day| (day, show_date(day)))
            .collect(),
    }
}
