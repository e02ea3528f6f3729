//! Marks over a 3D scene, which point at things in it.

use linefill::prelude::*;

const INK: [u8; 4] = [0x14, 0x10, 0x1f, 200];

/// Draws on the canvas in a HUD's units, from the middle of the picture. Colours are sRGB.
pub struct Pen<'a> {
    canvas: &'a mut Canvas,
    camera: &'a Camera,
    unit: f32,
}

impl<'a> Pen<'a> {
    /// The units that HUDs and menus are laid out for.
    pub const SIZE: Vec2 = Vec2::new(640.0, 360.0);

    /// One for this frame.
    pub fn new(canvas: &'a mut Canvas, camera: &'a Camera) -> Self {
        let unit = (canvas.size() / Self::SIZE).min_element().max(0.01);
        Self { canvas, camera, unit }
    }

    /// Where a point shows, if it is ahead.
    pub fn place(&self, point: Vec3) -> Option<Vec2> {
        let middle = self.camera.to_pixel(self.camera.eye() + self.camera.forward())?;
        let place =
            (self.camera.to_pixel(point)? / middle - 1.0) * self.canvas.size() / 2.0 / self.unit;
        place.is_finite().then_some(place)
    }

    /// Where a point shows, or the place on the way to it that is clear of a HUD's edges.
    pub fn place_in_sight(&self, point: Vec3) -> Vec2 {
        let reach = Self::SIZE * Vec2::new(0.45, 0.34);
        let aside = Vec2::X * reach.x.copysign(self.bearing(point).x);
        self.place(point).map_or(aside, |place| place.clamp(-reach, reach))
    }

    /// The direction of a point on a map that has up ahead.
    pub fn bearing(&self, point: Vec3) -> Vec2 {
        let (way, right) = (point - self.camera.eye(), self.camera.right());
        Vec2::new(way.dot(right), way.dot(right.cross(Vec3::Y))).normalize_or(Vec2::Y)
    }

    /// A rectangle, by its middle.
    pub fn block(&mut self, at: Vec2, size: Vec2, color: [u8; 4]) {
        let corner = self.canvas.size() / 2.0 + (at - size / 2.0) * self.unit;
        self.canvas.rect(corner, size * self.unit, color);
    }

    /// A square with a dark rim.
    pub fn dot(&mut self, at: Vec2, size: f32, color: [u8; 4]) {
        self.block(at, Vec2::splat(size + 1.2), INK);
        self.block(at, Vec2::splat(size), color);
    }

    /// Text with a shadow, by its middle.
    pub fn words(&mut self, at: Vec2, size: f32, color: [u8; 4], text: &str) {
        let size = size * self.unit;
        let corner = (self.canvas.size() - Canvas::measure(size, text)) / 2.0 + at * self.unit;
        self.canvas.text(corner + self.unit, size, INK, text);
        self.canvas.text(corner, size, color, text);
    }

    /// A dot and a word that lead to a point.
    pub fn point_at(&mut self, point: Vec3, color: [u8; 4], word: &str) {
        let place = self.place_in_sight(point);
        self.dot(place, 5.0, color);
        self.words(place - Vec2::Y * 10.0, 9.0, color, word);
    }
}
