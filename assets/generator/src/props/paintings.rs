//! Oil paintings, and the city at night: soft shapes laid one over another. y runs down.

use glam::{Vec2, Vec3, vec2};

use super::maps::{Texel, chance, flat, noise};
use super::shapes::round;
use super::workshop::rgb;
use crate::ease;

/// One point of a canvas, and the paint on it so far.
struct Brush {
    at: Vec2,
    color: Vec3,
}

impl Brush {
    /// A ground that fades between two colours down to some height. The hand shakes a little.
    fn new(at: Vec2, [top, bottom]: [u32; 2], down_to: f32) -> Self {
        let shake = vec2(noise(at, [23.0, 31.0]), noise(at, [29.0, 19.0])) - 0.5;
        Self { at: at + shake * 0.007, color: rgb(top).lerp(rgb(bottom), ease(0.0, down_to, at.y)) }
    }

    fn fill(&mut self, inside: f32, color: u32) -> &mut Self {
        self.color = self.color.lerp(rgb(color), ease(-0.004, 0.004, inside));
        self
    }

    /// An oval that is lit from the upper left.
    fn oval(&mut self, centre: [f32; 2], radii: [f32; 2], color: u32) -> &mut Self {
        let from = (self.at - Vec2::from(centre)) / Vec2::from(radii);
        let lit = rgb(color) * (1.05 - 0.5 * ease(0.2, 1.7, from.distance(vec2(-0.4, -0.4))));
        let inside = (1.0 - from.length()) * radii[0].min(radii[1]);
        self.color = self.color.lerp(lit, ease(-0.004, 0.004, inside));
        self
    }

    fn glow(&mut self, centre: [f32; 2], radius: f32, color: u32) -> &mut Self {
        let near = ease(radius, 0.0, self.at.distance(centre.into()));
        self.color = self.color.lerp(rgb(color), near * near);
        self
    }

    fn done(&self) -> Texel {
        flat(self.color.min(Vec3::ONE))
    }
}

pub fn portrait(at: Vec2) -> Texel {
    let mut it = Brush::new(at, [0x1f2a22, 0x2e2418], 1.0);
    it.glow([0.35, 0.3], 0.6, 0x6a6a40).oval([0.5, 0.33], [0.2, 0.18], 0x5a2c16);
    it.oval([0.53, 0.16], [0.1, 0.06], 0x5a2c16).oval([0.5, 0.98], [0.42, 0.4], 0x9a2630);
    it.oval([0.5, 0.64], [0.2, 0.1], 0xe8bc98).oval([0.5, 0.53], [0.06, 0.09], 0xd8a884);
    it.oval([0.49, 0.37], [0.135, 0.135], 0xf4caa6).oval([0.55, 0.255], [0.13, 0.05], 0x6a341a);
    for x in [0.435, 0.535] {
        it.oval([x, 0.36], [0.022, 0.01], 0x302018).oval([x, 0.332], [0.032, 0.005], 0x6a341a);
    }
    it.oval([0.487, 0.412], [0.016, 0.007], 0xc08a68).oval([0.485, 0.448], [0.034, 0.01], 0xb8403c);
    for pearl in (0..9u8).map(|it| round(0.05 + f32::from(it) * 0.05)) {
        it.oval([0.5 + pearl.x * 0.1, 0.585 + pearl.y * 0.085], [0.015, 0.012], 0xffffff);
    }
    it.done()
}

pub fn ship(at: Vec2) -> Texel {
    let mut it = Brush::new(at, [0x3e5f78, 0xf0c080], 0.7);
    let cloud = 0.7 * noise(at, [4.0, 9.0]) + 0.3 * noise(at, [11.0, 23.0]);
    it.color = it.color.lerp(rgb(0xf4e0c0), 0.6 * ease(0.5, 0.8, cloud));
    let Vec2 { x, y } = it.glow([0.8, 0.58], 0.3, 0xfff4cc).at;
    it.fill(y - 0.66, 0x2f5a62);
    for (mast, top) in [(0.3, 0.3), (0.42, 0.16), (0.54, 0.26)] {
        it.fill((0.004 - (x - mast).abs()).min(y - top + 0.05).min(0.72 - y), 0x2a1a10);
        for (share, width) in [(0.12, 0.032), (0.42, 0.046), (0.78, 0.058)] {
            it.oval(
                [mast + 0.008, top + (0.68 - top) * share],
                [width, 0.17 * (0.68 - top)],
                0xfff2d8,
            );
        }
    }
    let sheer = 0.7 - (x - 0.42) * (x - 0.42);
    it.fill((y - sheer).min(0.21 - (x - 0.43).abs() - (y - 0.68) * 0.5).min(0.8 - y), 0x34200f);
    for (line, color) in [(0.76, 0x28505c), (0.83, 0x1e4250), (0.91, 0x16323f)] {
        let depth = y - line - 0.035 * noise(vec2(x.abs(), line), [11.0, 13.0]);
        it.fill(depth + 0.007, 0xa8c4bc).fill(depth, color);
    }
    it.done()
}

pub fn still_life(at: Vec2) -> Texel {
    let mut it = Brush::new(at, [0x1a140e, 0x30220f], 0.8);
    let y = it.glow([0.3, 0.35], 0.6, 0x5a4420).at.y;
    it.fill(y - 0.78, 0x6a4020).fill(y - 0.92, 0x2a180c).oval([0.56, 0.85], [0.22, 0.03], 0x30200f);
    it.oval([0.48, 0.7], [0.15, 0.15], 0x5a86b0).oval([0.48, 0.56], [0.08, 0.05], 0x5a86b0);
    for flower in (0..30u8).rev().map(f32::from) {
        let place =
            round(flower * 0.382) * (flower / 30.0).sqrt() * vec2(0.33, 0.21) + vec2(0.48, 0.35);
        let color = [0xe04a38, 0xf8e8d0, 0xf0b030, 0xe890a0][flower as usize % 4];
        match flower < 17.0 {
            true => it.oval(place.into(), [0.062, 0.047], color).oval(
                place.into(),
                [0.015, 0.012],
                0x70401a,
            ),
            false => it.oval(place.into(), [0.075, 0.028], 0x4a7036),
        };
    }
    it.oval([0.76, 0.82], [0.07, 0.05], 0xf0c838).oval([0.22, 0.83], [0.06, 0.045], 0xc83828).done()
}

pub fn moonrise(at: Vec2) -> Texel {
    let mut it = Brush::new(at, [0x16243f, 0x5f86a0], 0.62);
    let Vec2 { x, y } = it.glow([0.62, 0.28], 0.35, 0xb8ccc8).at;
    it.fill(0.07 - ((it.at - vec2(0.62, 0.28)) * vec2(1.5, 1.0)).length(), 0xfff6d8);
    for (line, color) in [(0.36, 0x3a5470), (0.48, 0x243a52)] {
        it.fill(y - line - 0.18 * noise(vec2(x.abs(), line), [6.0, 9.0]), color);
    }
    let glitter = 0.12 * noise(at, [5.0, 48.0]) - 0.02 - (x - 0.62).abs();
    it.fill(y - 0.64, 0x2c4a66).fill((y - 0.65).min(glitter), 0xd8dcc0);
    for (trunk, top) in [(0.07, 0.2), (0.18, 0.42), (0.92, 0.5)] {
        it.fill((y - top) * (0.11 + 0.06 * (y * 14.0).fract()) - (x - trunk).abs(), 0x0e1c20);
    }
    it.done()
}

/// What a window shows: stars, and roofs with a few lamps under them.
pub fn night(at: Vec2) -> Texel {
    let mut it = Brush::new(at, [0x0a1430, 0x34507c], 0.75);
    it.color += Vec3::splat(if chance((at * 192.0).floor()) > 0.997 { 0.45 } else { 0.0 });
    for (houses, line, color) in [(7.0, 0.48, 0x1b2848), (4.0, 0.66, 0x0c1226)] {
        let roof = line + 0.17 * chance(vec2((at.x * houses).floor(), houses));
        let panes = at * vec2(houses * 4.0, houses * 5.5);
        let is_pane =
            (panes.fract() - 0.5).abs().cmplt(vec2(0.2, 0.26)).all() && at.y > roof + 0.03;
        it.fill(
            at.y - roof,
            if is_pane && chance(panes.floor()) > 0.76 { 0xd8a858 } else { color },
        );
    }
    it.done()
}
