//! Draws a navmesh and a path from above, with +x to the right and +z down.
//!
//! Floors hide each other, so each storey gets a panel, which shows the ground nearest to its height.
//! Ground is darker the further it is from that height.

use linefill::Image;
use linefill::glam::{IVec2, Vec3Swizzles};
use linefill::prelude::*;

use super::{BLOCKED, ENDS, OPEN, PICTURE_SIDE, WAY};

const MOST_PANELS: usize = 4;
const MARGIN: i32 = 16;
/// Ground that the start is not joined to.
const APART: [u8; 4] = [150, 120, 130, 255];

struct Plan<'a> {
    navigation: &'a Navigation,
    /// Each polygon's corners, and whether the start is joined to it.
    polygons: Vec<(Vec<Vec3>, bool)>,
    low: Vec2,
    pixels_per_metre: f32,
    size: IVec2,
}

/// The polygon that each pixel shows, and its height there.
type Panel = Vec<Option<(usize, f32)>>;

pub fn picture(navigation: &Navigation, ends: Option<[Vec3; 2]>, corners: &[Vec3]) -> Image {
    let plan = Plan::new(navigation, ends);
    let mut panels: Vec<(f32, Panel)> = Vec::new();
    for height in plan.storeys(ends.iter().flatten().chain(corners)) {
        let panel = plan.panel(height);
        if panels.iter().all(|(_, other)| *other != panel) {
            panels.push((height, panel));
        }
    }
    let owner = |point: Vec3| {
        let gap = |at: &usize| (panels[*at].0 - point.y).abs();
        (0..panels.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    };
    let paint = |(number, (height, panel)): (usize, &(f32, Panel))| {
        let mut pixels = plan.colors(*height, panel);
        for is_own in [false, true] {
            let mut mark = |point: Vec3, radius, color| {
                if (owner(point) == Some(number)) == is_own {
                    plan.dot(&mut pixels, point, if is_own { radius } else { radius / 2 }, color);
                }
            };
            for &[from, to] in corners.array_windows() {
                let steps = plan.pixel(from).distance(plan.pixel(to)).clamp(1.0, 4096.0) as u16;
                let spacing = if is_own { 1 } else { 6 };
                for step in (0..=steps).step_by(spacing) {
                    mark(from.lerp(to, f32::from(step) / f32::from(steps)), 2, WAY);
                }
            }
            ends.iter().flatten().zip(ENDS).for_each(|(&end, color)| mark(end, 7, color));
        }
        pixels
    };
    let painted = Vec::from_iter(panels.iter().enumerate().map(paint));
    let ([width, height], count) = (plan.size.to_array().map(|side| side as usize), painted.len());
    let row = |y: usize| painted.iter().flat_map(move |panel| &panel[y * width..][..width]);
    let image = match width > height {
        true => Image::new(width as u32, (height * count) as u32, painted.concat()),
        false => {
            let pixels = (0..height).flat_map(row).copied().collect();
            Image::new((width * count) as u32, height as u32, pixels)
        }
    };
    image.expect("a pixel for each place")
}

fn mix(from: [u8; 4], to: [u8; 4], share: f32) -> [u8; 4] {
    std::array::from_fn(|at| {
        (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share).round() as u8
    })
}

fn area(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

impl<'a> Plan<'a> {
    fn new(navigation: &'a Navigation, ends: Option<[Vec3; 2]>) -> Self {
        let mesh = navigation.mesh();
        let place = |point: Vec3| mesh.nearest(point, navigation.snap, navigation.height);
        let start = ends.and_then(|[from, _]| place(from));
        let polygons = mesh.polygons().map(|places| {
            let corners = Vec::from_iter(places.map(|place| mesh.vertices()[place as usize]));
            let own = place(corners.iter().sum::<Vec3>() / corners.len() as f32);
            (corners, start.zip(own).is_none_or(|(start, own)| mesh.joins(start, own)))
        });
        let points = || mesh.vertices().iter().map(|vertex| vertex.xz());
        let (low, high) =
            (points().fold(Vec2::MAX, Vec2::min), points().fold(Vec2::MIN, Vec2::max));
        let pixels_per_metre = (PICTURE_SIDE - 2 * MARGIN) as f32 / (high - low).max_element();
        let size = ((high - low) * pixels_per_metre).round().as_ivec2() + 2 * MARGIN;
        Self { navigation, polygons: polygons.collect(), low, pixels_per_metre, size }
    }

    /// The heights that a path visits, or with no path those of the largest polygons, from the lowest.
    fn storeys<'b>(&self, visited: impl Iterator<Item = &'b Vec3>) -> Vec<f32> {
        let ground = |&point: &Vec3| self.navigation.nearest(point).map(|point| point.y);
        let mut heights = Vec::from_iter(visited.filter_map(ground));
        if heights.is_empty() {
            let sized = self.polygons.iter().map(|(corners, _)| {
                let sector = |[a, b]: &[Vec3; 2]| (*a - corners[0]).cross(*b - corners[0]).length();
                (corners.array_windows().map(sector).sum::<f32>(), corners[0].y)
            });
            let mut sized = Vec::from_iter(sized);
            sized.sort_by(|a, b| b.0.total_cmp(&a.0));
            heights.extend(sized.into_iter().map(|(_, height)| height));
        }
        let mut storeys: Vec<f32> = Vec::new();
        for height in heights {
            let is_new =
                storeys.iter().all(|other| (other - height).abs() > self.navigation.height);
            storeys.extend((is_new && storeys.len() < MOST_PANELS).then_some(height));
        }
        storeys.sort_by(f32::total_cmp);
        storeys
    }

    fn pixel(&self, point: Vec3) -> Vec2 {
        (point.xz() - self.low) * self.pixels_per_metre + MARGIN as f32
    }

    fn index(&self, pixel: IVec2) -> usize {
        (pixel.y * self.size.x + pixel.x) as usize
    }

    fn panel(&self, storey: f32) -> Panel {
        let mut panel: Panel = vec![None; self.size.element_product() as usize];
        for (number, (corners, _)) in self.polygons.iter().enumerate() {
            for &[second, third] in corners[1..].array_windows() {
                let heights = Vec3::new(corners[0].y, second.y, third.y);
                let [a, b, c] = [corners[0], second, third].map(|corner| self.pixel(corner));
                for pixel in area(a.min(b).min(c).as_ivec2(), a.max(b).max(c).as_ivec2()) {
                    let [a, b, c] = [a, b, c].map(|corner| corner - pixel.as_vec2() - 0.5);
                    let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
                    if shares.min_element() >= 0.0 && shares.element_sum() > 0.0 {
                        let height = shares.dot(heights) / shares.element_sum();
                        let shown = &mut panel[self.index(pixel)];
                        if shown.is_none_or(|old| (height - storey).abs() < (old.1 - storey).abs())
                        {
                            *shown = Some((number, height));
                        }
                    }
                }
            }
        }
        panel
    }

    fn colors(&self, storey: f32, panel: &Panel) -> Vec<[u8; 4]> {
        let polygon = |at: usize| panel[at].map(|(polygon, _)| polygon);
        let color = |at: usize| {
            let Some((number, height)) = panel[at] else { return BLOCKED };
            let fading = ((height - storey).abs() / self.navigation.height / 2.0).min(0.8);
            let color = mix(if self.polygons[number].1 { OPEN } else { APART }, BLOCKED, fading);
            // The margin keeps these neighbours in the panel.
            let is_edge =
                [1, self.size.x as usize].iter().any(|step| polygon(at + step) != polygon(at));
            mix(color, BLOCKED, if is_edge { 0.2 } else { 0.0 })
        };
        (0..panel.len()).map(color).collect()
    }

    fn dot(&self, pixels: &mut [[u8; 4]], point: Vec3, radius: i32, color: [u8; 4]) {
        // What is beyond the picture is shown at its edge.
        let centre =
            self.pixel(point).as_ivec2().clamp(IVec2::splat(radius), self.size - 1 - radius);
        for pixel in area(centre - radius, centre + radius) {
            if pixel.distance_squared(centre) <= radius * (radius + 1) {
                pixels[self.index(pixel)] = color;
            }
        }
    }
}
