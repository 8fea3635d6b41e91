//! What a chart shows, apart from how it is drawn.

/// A chart shows at most this many points of one kind, evenly picked.
const MOST_POINTS: usize = 1200;

pub(crate) type Point = (f64, f64);

#[derive(Clone, Debug)]
pub(crate) enum Scale {
    Linear,
    Log,
    /// From 0 to 1.
    Percent,
    /// Days since 1970.
    Dates,
    /// Row `i` is at `i`, from the top.
    Rows(Vec<String>),
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(crate) label: String,
    pub(crate) scale: Scale,
}

impl Scale {
    pub(crate) fn labelled(self, label: impl Into<String>) -> Axis {
        Axis {
            label: label.into(),
            scale: self,
        }
    }

    pub(crate) fn rows(names: impl IntoIterator<Item = impl Into<String>>) -> Axis {
        Self::Rows(names.into_iter().map(Into::into).collect()).labelled("")
    }
}

/// What a colour is for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tone {
    Main,
    /// The main colour, lighter.
    Soft,
    /// What to look at.
    Accent,
    /// Background.
    Muted,
}

#[derive(Clone, Debug)]
pub(crate) enum Marks {
    /// Dots of a radius.
    Dots(Vec<Point>, u32),
    /// Lines of a width.
    Lines(Vec<Vec<Point>>, u32),
    /// The inside of an outline.
    Area(Vec<Point>),
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    /// Its name in the legend, if it is there.
    pub(crate) name: String,
    pub(crate) tone: Tone,
    pub(crate) marks: Marks,
}

/// Layers of dots, lines and areas over two axes.
#[derive(Clone, Debug)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) layers: Vec<Layer>,
}

fn thinned<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let items: Vec<T> = items.into_iter().collect();
    let step = items.len().div_ceil(MOST_POINTS).max(1);
    items.into_iter().step_by(step).collect()
}

impl Chart {
    pub(crate) fn new(title: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self {
            title: title.into(),
            x,
            y,
            layers: Vec::new(),
        }
    }

    /// Adds dots, which are smaller than `radius` where they are many.
    pub(crate) fn dots(
        mut self,
        name: &str,
        tone: Tone,
        radius: u32,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        let points = thinned(points);
        let radius = if points.len() > 150 { 2 } else { radius };
        self.layers.push(Layer {
            name: name.into(),
            tone,
            marks: Marks::Dots(points, radius),
        });
        self
    }

    pub(crate) fn area(
        mut self,
        name: &str,
        tone: Tone,
        outline: impl IntoIterator<Item = Point>,
    ) -> Self {
        self.layers.push(Layer {
            name: name.into(),
            tone,
            marks: Marks::Area(outline.into_iter().collect()),
        });
        self
    }

    pub(crate) fn lines<L: Into<Vec<Point>>>(
        mut self,
        name: &str,
        tone: Tone,
        width: u32,
        lines: impl IntoIterator<Item = L>,
    ) -> Self {
        let lines = thinned(lines.into_iter().map(Into::into));
        let width = if lines.len() > 150 { 1 } else { width };
        self.layers.push(Layer {
            name: name.into(),
            tone,
            marks: Marks::Lines(lines, width),
        });
        self
    }
}
