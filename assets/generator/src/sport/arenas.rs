//! Crystals' three arenas. Each is one quarter laid four times, so no base has the better of it.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};
use linefill_base::maths::atan2;
use serde_json::json;

use super::scene::Scene;

/// The first four seats take a base in each quarter, opposite pairs first.
const ORDER: [u8; 4] = [0, 2, 1, 3];

/// Builds in one quarter, as if it were the one along +z.
struct Quarter<'a> {
    scene: &'a mut Scene,
    number: u8,
    turn: Quat,
}

fn arena(name: &'static str, weather: [u32; 3], build: impl Fn(&mut Quarter)) -> Scene {
    let mut scene = Scene::new(name, weather);
    scene.view = [vec3(34.0, 30.0, 44.0), vec3(2.0, -3.0, 3.0)];
    for number in 0..4 {
        build(&mut Quarter {
            scene: &mut scene,
            number,
            turn: Quat::from_rotation_y(FRAC_PI_2 * f32::from(number)),
        });
    }
    scene
}

impl Quarter<'_> {
    fn at(&self, point: [f32; 3]) -> Vec3 {
        (self.turn * Vec3::from(point)).map(|it| (it * 100.0).round() / 100.0)
    }

    /// A box between two corners.
    fn span(&mut self, from: [f32; 3], to: [f32; 3], color: u32) -> &mut serde_json::Value {
        let (from, to) = (self.at(from), self.at(to));
        self.scene.block(from.midpoint(to), (to - from).abs(), Quat::IDENTITY, color)
    }

    /// What is in the middle is built once.
    fn middle(&mut self, half: f32, [low, high]: [f32; 2], color: u32) {
        if self.number == 0 {
            self.span([-half, low, -half], [half, high, half], color);
        }
    }

    /// A floor of squares in two colours, from the middle out to an edge, and a wall along that.
    fn yard(&mut self, squares: u8, side: f32, colors: [u32; 3]) {
        for (x, z) in (0..squares).flat_map(|x| (0..squares).map(move |z| (x, z))) {
            let ([left, near], color) = (
                [x, z].map(|it| f32::from(it) * side),
                colors[usize::from(x + z + self.number) % 2],
            );
            self.span([left, -1.0, near], [left + side, 0.0, near + side], color);
        }
        let edge = f32::from(squares) * side;
        self.span([-edge, -1.0, edge], [edge + 1.0, 3.0, edge + 1.0], colors[2]);
    }

    /// A slope along z, by the middle of its top at each end.
    fn ramp(&mut self, from: [f32; 3], to: [f32; 3], width: f32, color: u32) {
        let (rise, run) = (to[1] - from[1], to[2] - from[2]);
        let turn = self.turn * Quat::from_rotation_x(-atan2(rise, run));
        let centre = self.at(from).midpoint(self.at(to)) - turn * Vec3::Y * 0.4;
        self.scene.block(centre, vec3(width, 0.8, vec3(0.0, rise, run).length()), turn, color);
    }

    /// A pillar with a gem on it, and an anchor to get there by.
    fn tower(&mut self, [x, y, z]: [f32; 3], height: f32, color: u32) {
        self.span([x - 1.5, y, z - 1.5], [x + 1.5, y + height, z + 1.5], color);
        let top = self.at([x, y + height, z]);
        self.scene.put("vein", top, Quat::IDENTITY)["Vein"] = json!({ "worth": 3, "seconds": 22 });
        self.scene.put("anchor", top + Vec3::Y * 3.0, Quat::IDENTITY);
    }

    fn veins(&mut self, spots: &[[f32; 3]]) {
        spots.iter().for_each(|&spot| _ = self.scene.put("vein", self.at(spot), Quat::IDENTITY));
    }

    fn lamps(&mut self, bulb: &str, spots: &[[f32; 3]]) {
        spots.iter().for_each(|&spot| self.scene.lamp(bulb, self.at(spot)));
    }

    fn people(&mut self, bases: [[f32; 3]; 2], lair: [f32; 3]) {
        for (spot, first) in bases.into_iter().zip([0, 4]) {
            let number = first + ORDER[usize::from(self.number)];
            self.scene.add(json!({ "Base": { "number": number } }), self.at(spot), Quat::IDENTITY);
        }
        self.scene.add(json!({ "Lair": {} }), self.at(lair), Quat::IDENTITY);
    }
}

pub fn all() -> [Scene; 3] {
    [
        arena("Quarry", [0x3c68b0, 0xd8b898, 0xdcc8a8], quarry),
        arena("Cloister", [0x1c1c48, 0x845c88, 0xa094b0], cloister),
        arena("Skydock", [0x204878, 0x78b8c4, 0xc0c8cc], skydock),
    ]
}

/// A mesa with ramps, among boulders.
fn quarry(it: &mut Quarter) {
    const ROCK: u32 = 0x9c6c50;
    it.yard(3, 9.0, [0xc4a47c, 0xb8966c, 0x84604c]);
    it.middle(6.0, [0.0, 2.5], ROCK);
    it.ramp([0.0, 2.5, 6.0], [0.0, 0.0, 13.0], 4.0, 0xb08060);
    it.tower([13.0, 0.0, 13.0], 5.0, ROCK);
    it.span([5.0, 0.0, 17.0], [9.0, 2.6, 19.0], ROCK);
    it.span([-9.5, 0.0, 16.5], [-6.5, 1.2, 19.5], 0xb08060);
    it.veins(&[[3.5, 2.5, 3.5], [8.5, 0.0, 8.5], [0.0, 0.0, 16.0], [-12.0, 0.0, 21.0]]);
    it.lamps("amber", &[[5.6, 2.5, 5.6], [11.0, 0.0, 26.5], [-11.0, 0.0, 26.5]]);
    it.people([[0.0, 0.0, 23.0], [22.5, 0.0, 22.5]], [6.0, 0.0, 11.0]);
}

/// Walls and columns, where a sentry is met round a corner.
fn cloister(it: &mut Quarter) {
    const STONE: u32 = 0xa8a0b8;
    it.yard(3, 9.0, [0x787498, 0x686488, 0x545074]);
    it.middle(2.0, [0.0, 0.3], 0x88b898);
    it.span([-8.0, 0.0, 7.0], [-2.5, 3.5, 8.0], STONE);
    it.span([2.5, 0.0, 7.0], [7.0, 3.5, 8.0], STONE);
    it.span([-5.0, 0.0, 16.5], [5.0, 3.5, 17.5], STONE);
    for x in [-12.0, -6.0, 6.0] {
        it.span([x - 0.6, 0.0, 11.4], [x + 0.6, 4.5, 12.6], STONE);
    }
    it.span([10.0, 0.0, 19.0], [11.0, 3.5, 27.0], STONE);
    it.tower([16.0, 0.0, 16.0], 5.5, 0x8880a8);
    it.veins(&[[3.6, 0.0, 3.6], [0.0, 0.0, 12.0], [9.5, 0.0, 9.8], [-9.0, 0.0, 19.0]]);
    it.lamps("violet", &[[0.0, 0.0, 14.6], [8.0, 0.0, 20.5]]);
    it.lamps("green", &[[5.0, 0.0, 5.0]]);
    it.people([[0.0, 0.0, 23.0], [22.5, 0.0, 22.5]], [3.0, 0.0, 12.0]);
}

/// Decks and bridges over nothing, with a ferry along each side.
fn skydock(it: &mut Quarter) {
    const DECK: u32 = 0x8c9cb0;
    const BRIDGE: u32 = 0xb0a48c;
    it.middle(10.0, [-1.0, 0.0], DECK);
    it.span([-2.5, -1.0, 10.0], [2.5, 0.0, 17.0], BRIDGE);
    it.span([-6.0, -1.0, 17.0], [6.0, 0.0, 29.0], 0x748498);
    it.span([6.0, -1.0, 17.0], [16.0, 0.0, 21.5], BRIDGE);
    it.span([-16.0, -1.0, 17.0], [-6.0, 0.0, 21.5], BRIDGE);
    it.span([16.0, -1.0, 16.0], [28.0, 0.0, 28.0], DECK);
    let direction = it.at([1.0, 0.0, 1.0]).to_array();
    let path = json!({ "direction": direction, "distance": 3.0, "frequency": 0.3, "wait": 0.5, "cooldown": 0.5 });
    it.span([10.2, -1.0, 10.2], [13.6, 0.0, 13.6], 0xe08030)["Oscillator3"] = path;
    it.tower([6.5, 0.0, 6.5], 5.0, 0x5c6c88);
    it.span([-4.0, 0.0, 3.0], [-1.0, 2.4, 4.5], 0xb0a48c);
    it.veins(&[[0.0, 0.0, 7.5], [11.0, 0.0, 19.2], [-11.0, 0.0, 19.2], [1.4, 0.0, 1.4]]);
    it.lamps("cyan", &[[2.3, 0.0, 13.5], [5.7, 0.0, 28.7], [16.3, 0.0, 27.7]]);
    for spot in [[0.0, -1.0, 23.0], [22.0, -1.0, 22.0], [6.0, -1.0, 6.0]] {
        it.scene.put("pylon", it.at(spot), Quat::IDENTITY);
    }
    it.people([[0.0, 0.0, 25.0], [24.0, 0.0, 24.0]], [3.0, 0.0, 7.5]);
}
