//! Charts in LaTeX's own `picture` environment, in black and white. All lengths are in points.

use itertools::Itertools;

use super::text::{latex_text, pieces, unbroken, width};
use crate::chart::{Chart, Layer, Marks, Point, Scale, Tone};
use crate::render::ruler::{Ruler, Ticking, placed};

/// It fits one of two columns.
const WIDTH: f64 = 230.0;
const PLOT_HEIGHT: f64 = 130.0;
const TALLEST_PLOT: f64 = 430.0;
const ROW: f64 = 11.0;
const BOTTOM: f64 = 26.0;
const RIGHT: f64 = 12.0;
/// The width of a digit in a label.
const DIGIT: f64 = 4.3;
const WIDEST_LABEL: f64 = 22.0;

const TICKING: Ticking = Ticking {
    ticks: 6,
    longest_label: 60,
};

fn label(at: Point, anchor: &str, text: &str) -> String {
    format!(
        "\\put({:.1},{:.1}){{\\makebox(0,0)[{anchor}]{{{}}}}}",
        at.0,
        at.1,
        unbroken(text)
    )
}

fn shortened(text: &str, most: f64) -> String {
    let pieces = pieces(text, most);
    pieces[0].clone() + if pieces.len() > 1 { "…" } else { "" }
}

fn dot(tone: Tone, (x, y): Point) -> String {
    let mark = match tone {
        Tone::Main => "\\circle*{3}",
        Tone::Accent => "\\circle{4}",
        Tone::Soft => "\\makebox(0,0){\\rule{2.5pt}{2.5pt}}",
        Tone::Muted => "\\makebox(0,0){$\\times$}",
    };
    format!("\\put({x:.1},{y:.1}){{{mark}}}")
}

/// A picture has no slanted lines of any slope, but a curve of dots can be straight.
fn line(tone: Tone, points: &[Point]) -> String {
    let thickness = match tone {
        Tone::Main | Tone::Accent => 0.9,
        Tone::Soft | Tone::Muted => 0.4,
    };
    let spacing = match tone {
        Tone::Main | Tone::Soft => thickness,
        Tone::Accent | Tone::Muted => 2.0,
    };
    let segment = |(from, to): (&Point, &Point)| {
        let is_solid = spacing == thickness;
        if is_solid && from.0 == to.0 {
            return format!(
                "\\put({:.1},{:.1}){{\\line(0,1){{{:.1}}}}}",
                from.0,
                from.1.min(to.1),
                (to.1 - from.1).abs()
            );
        }
        if is_solid && from.1 == to.1 {
            return format!(
                "\\put({:.1},{:.1}){{\\line(1,0){{{:.1}}}}}",
                from.0.min(to.0),
                from.1,
                (to.0 - from.0).abs()
            );
        }
        let dots = ((to.0 - from.0).hypot(to.1 - from.1) / spacing)
            .ceil()
            .max(1.0);
        let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
        format!(
            "\\qbezier[{dots}]{}",
            [from, &middle, to]
                .map(|(x, y)| format!("({x:.1},{y:.1})"))
                .join("")
        )
    };
    format!(
        "\\linethickness{{{thickness}pt}}{}",
        points.iter().tuple_windows().map(segment).join("")
    )
}

struct Plot<'a> {
    chart: &'a Chart,
    x: Ruler,
    y: Ruler,
    left: f64,
    height: f64,
}

impl<'a> Plot<'a> {
    fn new(chart: &'a Chart) -> Self {
        let [x, y] = Ruler::both(chart, [TICKING; 2]);
        let widest = y
            .ticks
            .iter()
            .map(|(_, text)| width(&shortened(text, WIDEST_LABEL)))
            .fold(0.0, f64::max);
        let height = match &chart.y.scale {
            Scale::Rows(names) => TALLEST_PLOT.min(ROW * names.len() as f64),
            _ => PLOT_HEIGHT,
        };
        Self {
            chart,
            x,
            y,
            left: DIGIT * widest + 6.0,
            height,
        }
    }

    fn across(&self, value: f64) -> f64 {
        self.left + (WIDTH - RIGHT - self.left) * self.x.share(value)
    }

    fn up(&self, value: f64) -> f64 {
        BOTTOM + self.height * self.y.share(value)
    }

    fn points(&self, points: &[Point]) -> Vec<Point> {
        placed(self.chart, points)
            .into_iter()
            .map(|(x, y)| (self.across(x), self.up(y)))
            .collect()
    }

    fn axes(&self) -> Vec<String> {
        let rule = |points: &[Point]| line(Tone::Soft, points);
        let Self { left, height, .. } = *self;
        let mut parts = vec![rule(&[
            (left, BOTTOM + height),
            (left, BOTTOM),
            (WIDTH - RIGHT, BOTTOM),
        ])];
        for (value, text) in &self.x.ticks {
            let x = self.across(*value);
            parts.extend([
                rule(&[(x, BOTTOM), (x, BOTTOM - 2.0)]),
                label((x, BOTTOM - 4.0), "t", text),
            ]);
        }
        for (value, text) in self.y.ticks.iter().filter(|(_, text)| !text.is_empty()) {
            let y = self.up(*value);
            parts.extend([
                rule(&[(left, y), (left - 2.0, y)]),
                label((left - 4.0, y), "r", &shortened(text, WIDEST_LABEL)),
            ]);
        }
        parts.push(label(
            ((left + WIDTH - RIGHT) / 2.0, 2.0),
            "b",
            &self.chart.x.label,
        ));
        parts.push(label(
            (0.0, BOTTOM + height + 4.0),
            "bl",
            &self.chart.y.label,
        ));
        parts
    }

    fn marks(&self, Layer { tone, marks, .. }: &Layer) -> Vec<String> {
        match marks {
            Marks::Dots(points, _) => self
                .points(points)
                .into_iter()
                .map(|point| dot(*tone, point))
                .collect(),
            Marks::Lines(lines, _) => lines
                .iter()
                .map(|points| line(*tone, &self.points(points)))
                .collect(),
            Marks::Area(outline) => vec![line(*tone, &self.points(outline))],
        }
    }
}

/// The entries in rows, from `bottom` up, and the height that they reach.
fn legend(chart: &Chart, bottom: f64) -> (Vec<String>, f64) {
    const SAMPLE: f64 = 16.0;
    let mut parts = Vec::new();
    let mut x = 0.0;
    let mut y = bottom;
    for Layer { name, tone, marks } in chart.layers.iter().filter(|layer| !layer.name.is_empty()) {
        let name = shortened(name, 2.0 * WIDEST_LABEL);
        let room = SAMPLE + DIGIT * width(&name) + 6.0;
        if x > 0.0 && x + room > WIDTH {
            x = 0.0;
            y += ROW;
        }
        parts.push(match marks {
            Marks::Lines(..) => line(*tone, &[(x, y), (x + SAMPLE - 4.0, y)]),
            Marks::Dots(..) | Marks::Area(_) => dot(*tone, (x + SAMPLE / 2.0, y)),
        });
        parts.push(label((x + SAMPLE, y), "l", &name));
        x += room;
    }
    (parts, y + ROW / 2.0)
}

pub(super) fn float(chart: &Chart, caption: &str, label: &str) -> String {
    let plot = Plot::new(chart);
    let above = if chart.y.label.is_empty() {
        ROW
    } else {
        2.0 * ROW
    };
    let (legend, height) = legend(chart, BOTTOM + plot.height + above);
    let marks = chart.layers.iter().flat_map(|layer| plot.marks(layer));
    let parts = plot
        .axes()
        .into_iter()
        .chain(marks)
        .chain(legend)
        .map(|part| format!("    {part}\n"))
        .join("");
    format!(
        "\\begin{{figure}}[tp]\n  \\centering\n  {{\\scriptsize\\setlength{{\\unitlength}}{{1pt}}%\n  \\begin{{picture}}({WIDTH},{height:.0})\n{parts}  \\end{{picture}}}}\n  \\caption{{{}}}\\label{{fig:{label}}}\n\\end{{figure}}\n",
        latex_text(caption)
    )
}
