//! Charts as SVG. This is the only file that knows the chart library.

use std::ops::Range;

use effortcast_core::notice::rounded;
use effortcast_core::stats::summary::span;
use effortcast_io::cells::{date, show_date};
use itertools::Itertools;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::printable;
use crate::chart::{Axis, Chart, Layer, Marks, Point, Scale, Tone};

const FONT: u32 = 17;
/// A generous width for one character of that font.
const CHARACTER: f64 = 8.0;

/// The room that a chart is drawn for.
#[derive(Clone, Copy)]
struct Room {
    width: u32,
    /// Of a chart whose rows do not set it.
    height: u32,
    longest_label: usize,
    /// About how many ticks fit across.
    ticks: usize,
}

const PAGE: Room = Room {
    width: 760,
    height: 360,
    longest_label: 34,
    ticks: 8,
};
const PHONE: Room = Room {
    width: 380,
    height: 300,
    longest_label: 15,
    ticks: 4,
};

/// The height of one row of the legend.
const LEGEND_ROW: i32 = 20;

// report.css maps these to its own, in light and dark. Blue and orange stay apart for colour-blind
// readers.
const INK: RGBColor = RGBColor(0x1F, 0x29, 0x33);
const RULE: RGBColor = RGBColor(0xDD, 0xE2, 0xE7);

fn colour(tone: Tone) -> RGBColor {
    match tone {
        Tone::Main => RGBColor(0x00, 0x72, 0xB2),
        Tone::Soft => RGBColor(0xA9, 0xD0, 0xEA),
        Tone::Accent => RGBColor(0xC8, 0x52, 0x00),
        Tone::Muted => RGBColor(0x8A, 0x94, 0xA0),
    }
}

/// An axis on which values have been made linear, with its labelled ticks.
#[derive(Clone)]
struct Ruler {
    range: Range<f64>,
    ticks: Vec<(f64, String)>,
}

impl Ranged for Ruler {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range.clone()).map(value, limit)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.ticks
            .iter()
            .map(|tick| tick.0)
            .filter(|_| !hint.weight().allow_light_points())
            .collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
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

impl Ruler {
    fn new(axis: &Axis, values: &[f64], room: Room) -> Self {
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

    fn label(&self, value: f64) -> String {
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

/// A chart as a standalone drawing.
pub fn svg(chart: &Chart) -> String {
    drawn(chart, PAGE)
}

/// The same for a phone, on which [`svg`] would be cut off or too small to read.
pub(super) fn narrow_svg(chart: &Chart) -> String {
    drawn(chart, PHONE)
}

fn drawn(chart: &Chart, room: Room) -> String {
    let mut drawing = String::new();
    draw(chart, room, &mut drawing).expect("a string can be drawn into");
    drawing
}

/// Where each layer's entry in the legend starts. Entries that do not fit go on a further row.
fn legend_places(chart: &Chart, room: Room) -> Vec<(i32, i32)> {
    const LEFT: i32 = 8;
    let mut x = LEFT;
    let mut y = 12;
    let mut place = |layer: &Layer| {
        let text = (layer.name.chars().count() as f64 * 0.9 * CHARACTER) as i32;
        if text > 0 && x > LEFT && x + 24 + text > room.width as i32 {
            x = LEFT;
            y += LEGEND_ROW;
        }
        let place = (x, y);
        x += if text > 0 { 46 + text } else { 0 };
        place
    };
    chart.layers.iter().map(&mut place).collect()
}

fn draw(
    chart: &Chart,
    room: Room,
    drawing: &mut String,
) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
    let placed = |points: &[Point]| {
        let placed = points
            .iter()
            .map(|(x, y)| (linear(&chart.x.scale, *x), linear(&chart.y.scale, *y)));
        placed
            .filter(|(x, y)| x.is_finite() && y.is_finite())
            .collect_vec()
    };
    let all = chart.layers.iter().flat_map(|layer| match &layer.marks {
        Marks::Dots(points, _) | Marks::Area(points) => placed(points),
        Marks::Lines(lines, _) => placed(&lines.concat()),
    });
    let (xs, ys): (Vec<f64>, Vec<f64>) = all.unzip();
    let x = Ruler::new(&chart.x, &xs, room);
    let y = Ruler::new(
        &chart.y,
        &ys,
        Room {
            ticks: PAGE.ticks,
            ..room
        },
    );
    let legend = legend_places(chart, room);
    let top = legend.last().map_or(0, |(_, y)| *y as u32) + 18;
    let height = if let Scale::Rows(names) = &chart.y.scale {
        top + 62 + 27 * names.len() as u32
    } else {
        room.height
    };
    let widest = y
        .ticks
        .iter()
        .map(|tick| tick.1.chars().count())
        .max()
        .unwrap_or(0) as f64
        * CHARACTER;
    let left = widest as u32 + if chart.y.label.is_empty() { 16 } else { 44 };

    let root = SVGBackend::with_string(drawing, (room.width, height)).into_drawing_area();
    let font = ("sans-serif", FONT).into_font().color(&INK);
    let mut plot = ChartBuilder::on(&root)
        .margin_top(top)
        .margin_right(30)
        .margin_bottom(4)
        .x_label_area_size(50)
        .y_label_area_size(left)
        .build_cartesian_2d(x.clone(), y.clone())?;
    plot.configure_mesh()
        .bold_line_style(RULE)
        .axis_style(RULE)
        .label_style(font.clone())
        .x_label_formatter(&|value| x.label(*value))
        .y_label_formatter(&|value| y.label(*value))
        .x_desc(printable(&chart.x.label))
        .y_desc(printable(&chart.y.label))
        .draw()?;

    for (layer, (x, y)) in chart.layers.iter().zip(legend) {
        let colour = colour(layer.tone);
        match &layer.marks {
            Marks::Dots(points, radius) => {
                let style = colour.mix(if *radius > 3 { 1.0 } else { 0.6 }).filled();
                plot.draw_series(
                    placed(points)
                        .into_iter()
                        .map(|point| Circle::new(point, *radius, style)),
                )?
            }
            Marks::Area(outline) => {
                plot.draw_series([Polygon::new(placed(outline), colour.filled())])?
            }
            Marks::Lines(lines, width) => plot.draw_series(
                lines
                    .iter()
                    .map(|line| PathElement::new(placed(line), colour.stroke_width(*width))),
            )?,
        };
        if !layer.name.is_empty() {
            match layer.marks {
                Marks::Dots(..) => root.draw(&Circle::new((x + 10, y), 4, colour.filled()))?,
                Marks::Area(_) => root.draw(&Rectangle::new(
                    [(x, y - 5), (x + 18, y + 5)],
                    colour.filled(),
                ))?,
                Marks::Lines(_, width) => root.draw(&PathElement::new(
                    [(x, y), (x + 18, y)],
                    colour.stroke_width(width.clamp(2, 8)),
                ))?,
            }
            root.draw(&Text::new(
                layer.name.clone(),
                (x + 24, y),
                font.pos(Pos::new(HPos::Left, VPos::Center)),
            ))?;
        }
    }
    root.present()
}
