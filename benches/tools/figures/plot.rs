//! Small charts in a grid, as SVG. Every vertical axis starts at zero.

use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::Result;

const CELL: (u32, u32) = (330, 210);
const COLUMNS: usize = 3;
/// They stay apart in grey, and for the colour-blind.
const COLORS: [RGBColor; 4] =
    [RGBColor(150, 150, 150), RGBColor(230, 140, 0), RGBColor(0, 90, 170), RGBColor(0, 0, 0)];
const TITLE: (&str, u32) = ("sans-serif", 15);

/// Named lines over a logarithmic scale.
pub struct Panel {
    pub title: String,
    pub lines: Vec<(String, Vec<(f64, f64)>)>,
}

fn grid<T>(
    path: &Path,
    panels: &[T],
    draw: impl Fn(&DrawingArea<SVGBackend, Shift>, usize, &T) -> Result,
) -> Result {
    let (rows, columns) = (panels.len().div_ceil(COLUMNS), panels.len().min(COLUMNS));
    let zoom = if panels.len() == 1 { 1.5 } else { 1.0 };
    let size =
        [CELL.0 * columns as u32, CELL.1 * rows as u32].map(|side| (side as f32 * zoom) as u32);
    let root = SVGBackend::new(path, size.into()).into_drawing_area();
    root.fill(&WHITE)?;
    for (number, (area, panel)) in root.split_evenly((rows, columns)).iter().zip(panels).enumerate()
    {
        draw(area, number, panel)?;
    }
    Ok(root.present()?)
}

fn framed<'a, 'b, 'c>(
    area: &'a DrawingArea<SVGBackend<'c>, Shift>,
    title: &str,
) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
    let mut builder = ChartBuilder::on(area);
    builder
        .caption(title, TITLE)
        .margin(10)
        .margin_right(20)
        .x_label_area_size(20)
        .y_label_area_size(36);
    builder
}

fn short(number: &f64) -> String {
    match *number {
        1e6.. => format!("{}M", number / 1e6),
        1e3.. => format!("{}k", number / 1e3),
        _ => format!("{}", (number * 10.0).round() / 10.0),
    }
}

pub fn lines(path: &Path, panels: &[Panel]) -> Result {
    grid(path, panels, |area, number, Panel { title, lines }| {
        let points = &lines[0].1;
        let across = (points[0].0..points[points.len() - 1].0).log_scale();
        let top = lines.iter().flat_map(|line| &line.1).map(|point| point.1).fold(0.0, f64::max);
        let mut chart = framed(area, title).build_cartesian_2d(across, 0.0..top * 1.1)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .x_labels(5)
            .y_labels(5)
            .x_label_formatter(&short)
            .y_label_formatter(&short)
            .draw()?;
        for ((name, points), color) in lines.iter().zip(COLORS.into_iter().cycle()) {
            let style = color.filled().stroke_width(2);
            let series = chart.draw_series(LineSeries::new(points.clone(), style).point_size(2))?;
            series.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 16, y)], style));
        }
        if number == 0 {
            let corner = if panels.len() == 1 {
                SeriesLabelPosition::UpperRight
            } else {
                SeriesLabelPosition::LowerRight
            };
            chart.configure_series_labels().position(corner).background_style(WHITE).draw()?;
        }
        Ok(())
    })
}

pub fn bars(path: &Path, panels: &[(String, Vec<(String, f64)>)]) -> Result {
    grid(path, panels, |area, _, (title, bars)| {
        let top = bars.iter().map(|bar| bar.1).fold(0.0, f64::max);
        let mut chart = framed(area, title)
            .build_cartesian_2d((0..bars.len() - 1).into_segmented(), 0.0..top * 1.1)?;
        let name = |at: &SegmentValue<usize>| match *at {
            SegmentValue::CenterOf(at) => bars.get(at).map(|bar| bar.0.clone()).unwrap_or_default(),
            _ => String::new(),
        };
        chart
            .configure_mesh()
            .disable_x_mesh()
            .light_line_style(TRANSPARENT)
            .y_labels(5)
            .x_label_formatter(&name)
            .y_label_formatter(&short)
            .draw()?;
        chart.draw_series(bars.iter().zip(COLORS).enumerate().map(
            |(at, ((_, height), color))| {
                let corners =
                    [(SegmentValue::Exact(at), 0.0), (SegmentValue::Exact(at + 1), *height)];
                let mut bar = Rectangle::new(corners, color.filled());
                bar.set_margin(0, 0, 14, 14);
                bar
            },
        ))?;
        Ok(())
    })
}
