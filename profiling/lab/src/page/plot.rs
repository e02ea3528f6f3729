//! Line plots as SVG. Each way has a shape as well as a colour, for those who cannot tell colours.

use maud::{Markup, PreEscaped, html};
use plotters::coord::Shift;
use plotters::coord::ranged1d::Ranged;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Axis;

const INK: RGBColor = RGBColor(0x1b, 0x24, 0x30);
const DIM: RGBColor = RGBColor(0x56, 0x61, 0x6f);
const RULE: RGBColor = RGBColor(0xe6, 0xe9, 0xee);
const COLOURS: [RGBColor; 6] = [
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0x7b, 0x3f, 0xa0),
    RGBColor(0x33, 0x33, 0x33),
    RGBColor(0xcc, 0x9a, 0x00),
];
const SHAPES: [&[(i32, i32)]; 5] = [
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, -5), (4, 3), (-4, 3)],
    &[(0, 5), (4, -3), (-4, -3)],
    &[(-2, -2), (2, -2), (2, 2), (-2, 2)],
];

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn std::error::Error>>;

/// A step, and the low, middle and high values there.
pub type Sample = (f64, [f64; 3]);

pub struct Plot<'a> {
    pub pixels: (u32, u32),
    pub across: Axis,
    pub up: Axis,
    /// Places along the bottom that get a dashed line and a name.
    pub marks: &'a [(f64, String)],
    /// The samples of each way, in the key's order.
    pub ways: Vec<Vec<Sample>>,
}

fn svg(pixels: (u32, u32), draw: impl FnOnce(&Canvas) -> Drawn) -> Markup {
    let mut text = String::new();
    let drawn = {
        let canvas = SVGBackend::with_string(&mut text, pixels).into_drawing_area();
        draw(&canvas).and_then(|()| Ok(canvas.present()?))
    };
    // Plotters escapes the text that it is given.
    html! { @match drawn {
        Ok(()) => (PreEscaped(text)),
        Err(cause) => p.note { "This plot could not be drawn: " (cause) },
    } }
}

fn colour(way: usize) -> RGBColor {
    COLOURS[way % COLOURS.len()]
}

fn marker(canvas: &Canvas, way: usize, (x, y): (i32, i32)) -> Drawn {
    let corners = SHAPES[way % SHAPES.len()].iter().map(|(right, down)| (x + right, y + down));
    Ok(canvas.draw(&Polygon::new(Vec::from_iter(corners), colour(way)))?)
}

/// Which line is which way.
pub fn key(ways: &[&str]) -> Markup {
    let swatch = |way| {
        svg((30, 14), |canvas| {
            canvas.draw(&PathElement::new([(0, 7), (30, 7)], colour(way).stroke_width(2)))?;
            marker(canvas, way, (15, 7))
        })
    };
    html! { p.key { @for (way, name) in ways.iter().enumerate() { span { (swatch(way)) (name) } } } }
}

impl Plot<'_> {
    pub fn render(&self) -> Markup {
        html! { div.plot role="img" aria-label={ (self.up.name) " against " (self.across.name) } {
            (svg(self.pixels, |canvas| self.draw(canvas)))
        } }
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let size = if self.pixels.0 > 600 { 17 } else { 15 };
        let font = |colour: &RGBColor| ("sans-serif", size).into_font().color(colour);
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(20)
            .margin_right(40)
            .x_label_area_size(42)
            .y_label_area_size(58)
            .build_cartesian_2d(self.across.clone(), self.up.clone())?;
        (chart.configure_mesh())
            .bold_line_style(RULE)
            .axis_style(DIM)
            .label_style(font(&DIM))
            .axis_desc_style(font(&INK))
            .x_desc(&self.across.name)
            .y_desc(&self.up.name)
            .draw()?;

        for (at, name) in self.marks.iter().filter(|(at, _)| self.across.range().contains(at)) {
            let ends = [self.up.range().start, self.up.range().end].map(|up| (*at, up));
            chart.draw_series(DashedLineSeries::new(ends, 5, 4, DIM.into()))?;
            let (x, top) = chart.backend_coord(&ends[1]);
            let above = font(&INK).pos(Pos::new(HPos::Center, VPos::Bottom));
            canvas.draw(&Text::new(name.as_str(), (x, top - 1), above))?;
        }
        let mut marked = Vec::new();
        for (way, samples) in self.ways.iter().enumerate() {
            let line = |which: usize| samples.iter().map(move |(at, values)| (*at, values[which]));
            let band = Vec::from_iter(line(0).chain(line(2).rev()));
            chart.draw_series([Polygon::new(band, colour(way).mix(0.2))])?;
            chart.draw_series(LineSeries::new(line(1), colour(way).stroke_width(2)))?;
            for point in line(1) {
                // Where curves are equal, their markers stand side by side.
                let (x, y) = chart.backend_coord(&point);
                let covered = marked.iter().filter(|&&earlier| earlier == (x, y)).count();
                marker(canvas, way, (x + 4 * covered as i32, y))?;
                marked.push((x, y));
            }
        }
        Ok(())
    }
}
