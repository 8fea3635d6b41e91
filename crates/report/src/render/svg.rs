//! Charts as SVG.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::printable;
use super::ruler::{Ruler, Ticking, placed};
use crate::chart::{Chart, Layer, Marks, Point, Scale, Tone};

const FONT: u32 = 17;
/// A generous width for one character of that font.
const CHARACTER: f64 = 8.0;

/// The room that a chart is drawn for.
#[derive(Clone, Copy)]
struct Room {
    width: u32,
    /// Of a chart whose rows do not set it.
    height: u32,
    across: Ticking,
}

const PAGE: Room = Room {
    width: 760,
    height: 360,
    across: Ticking {
        longest_label: 34,
        ticks: 8,
    },
};
const PHONE: Room = Room {
    width: 380,
    height: 300,
    across: Ticking {
        longest_label: 15,
        ticks: 4,
    },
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
    let placed = |points: &[Point]| placed(chart, points);
    let up = Ticking {
        ticks: PAGE.across.ticks,
        ..room.across
    };
    let [x, y] = Ruler::both(chart, [room.across, up]);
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
