//! Lays a course piece by piece, each from where the last ended.
//!
//! A runner does 10 m/s, and jumps 8 m far or 2 m high. Gaps ask for about half of that.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};
use serde_json::{Value, json};

use super::scene::Scene;

const WIDTH: f32 = 6.0;
const PLATFORM: f32 = 5.0;
/// What is left between a platform and the deck at either end of its way.
const CLEARANCE: f32 = 1.0;

pub struct Palette {
    pub weather: [u32; 3],
    /// Two for decks in turn, and one for all that moves.
    pub colors: [u32; 3],
    pub bulbs: [&'static str; 2],
}

pub struct Track {
    scene: Scene,
    palette: Palette,
    /// The middle of the last deck's far edge, and the turn that takes +z the way on.
    end: Vec3,
    turn: Quat,
    decks: usize,
    gates: u32,
}

impl Track {
    pub fn start(name: &'static str, palette: Palette, [gold, silver, bronze]: [u32; 3]) -> Self {
        let mut scene = Scene::new(name, palette.weather);
        scene.resources["Medals"] = json!({ "gold": gold, "silver": silver, "bronze": bronze });
        scene.view = [vec3(-17.0, 17.0, 6.0), vec3(4.0, 0.0, 52.0)];
        scene.add(json!({ "name": "start", "Start": {} }), Vec3::ZERO, Quat::IDENTITY);
        let mut track = Self {
            scene,
            palette,
            end: Vec3::NEG_Z * 7.0,
            turn: Quat::IDENTITY,
            decks: 0,
            gates: 0,
        };
        track.lay(20.0, 8.0, true);
        track
    }

    pub fn finish(mut self) -> Scene {
        let at = self.ahead(0.0, 0.0, 6.0);
        self.scene.put("finish", at, self.turn)["name"] = "finish".into();
        self.lay(24.0, 8.0, false);
        self.scene
    }

    pub fn deck(&mut self, length: f32) -> &mut Self {
        self.lay(length, WIDTH, true)
    }

    pub fn gate(&mut self) -> &mut Self {
        self.gates += 1;
        let at = self.ahead(0.0, 0.0, 5.0);
        self.scene.put("checkpoint", at, self.turn)["Checkpoint"] = json!({ "number": self.gates });
        self.lay(12.0, 7.4, false)
    }

    /// A gap, and a deck that is some way up or down.
    pub fn hop(&mut self, gap: f32, rise: f32, length: f32) -> &mut Self {
        self.end = self.ahead(0.0, rise, gap);
        self.deck(length)
    }

    /// A square corner, to the left for 1 and to the right for −1.
    pub fn corner(&mut self, side: f32) -> &mut Self {
        self.lay(8.0, 8.0, false);
        self.end = self.ahead(4.0 * side, 0.0, -4.0);
        let middle = self.ahead(-4.0 * side, 0.0, 0.0);
        self.turn = (self.turn * Quat::from_rotation_y(FRAC_PI_2 * side)).normalize();
        self.scene.put("arrow", middle, self.turn);
        self
    }

    /// Stepping stones that zigzag, each some way above the last.
    pub fn stones(&mut self, count: u8, rise: f32) -> &mut Self {
        for at in 0..count {
            let side = if at % 2 == 0 { 1.6 } else { -1.6 };
            self.slab(vec3(side, rise, 5.2), [4.0, 4.0], self.palette.colors[usize::from(at % 2)]);
            self.end = self.ahead(0.0, rise, 7.2);
        }
        self.hop(3.2, rise, 8.0)
    }

    /// A platform that carries runners over a gap that is too wide for any jump.
    pub fn ferry(&mut self, distance: f32) -> &mut Self {
        let path = self.path(Vec3::Z, distance, 4.4, 0.5);
        self.slab(Vec3::Z * (CLEARANCE + PLATFORM / 2.0), [PLATFORM; 2], self.palette.colors[2])
            ["Oscillator3"] = path;
        self.hop(2.0 * CLEARANCE + PLATFORM + distance, 0.0, 10.0)
    }

    /// A platform that rises to a deck that is too high for any.
    pub fn lift(&mut self, height: f32) -> &mut Self {
        let path = self.path(Vec3::Y, height, 3.4, 0.6);
        self.slab(Vec3::Z * (CLEARANCE + PLATFORM / 2.0), [PLATFORM; 2], self.palette.colors[2])
            ["Oscillator3"] = path;
        self.hop(2.0 * CLEARANCE + PLATFORM, height, 10.0)
    }

    /// Platforms in a row, each of which slides from side to side a little after the one before.
    pub fn sliders(&mut self, count: u8) -> &mut Self {
        for at in 0..count {
            let mut path = self.path(Vec3::X, 7.0, 4.5, 0.0);
            path["head_start"] = (-0.7 * f32::from(at)).into();
            self.slab(
                vec3(-3.5, 0.0, 2.6 + PLATFORM / 2.0),
                [PLATFORM; 2],
                self.palette.colors[2],
            )["Oscillator3"] = path;
            self.end = self.ahead(0.0, 0.0, 2.6 + PLATFORM);
        }
        self.hop(2.6, 0.0, 10.0)
    }

    /// An anchor over a gap that is too wide for any jump, and a long deck to come down on.
    pub fn swing(&mut self, gap: f32, rise: f32) -> &mut Self {
        let anchor = self.ahead(0.0, 8.5 + rise.max(0.0), gap * 0.5);
        self.scene.put("anchor", anchor, Quat::IDENTITY);
        self.end = self.ahead(0.0, rise, gap);
        self.lay(18.0, 8.0, true)
    }

    /// Rows of spikes to jump, with room to land between them.
    pub fn thorns(&mut self, rows: u8) -> &mut Self {
        for _ in 0..rows {
            for side in [-2.0, 0.0, 2.0] {
                let at = self.ahead(side, 0.0, 7.0);
                self.scene.put("spikes", at, Quat::IDENTITY);
            }
            self.lay(14.0, WIDTH, false);
        }
        self
    }

    /// Beds of spikes that rise out of the deck, in a wave that a runner can follow.
    pub fn traps(&mut self, beds: u8) -> &mut Self {
        for bed in 0..beds {
            let mut path = self.path(Vec3::Y, 0.85, 0.5, 0.9);
            (path["cooldown"], path["head_start"]) = (1.3.into(), (-1.5 * f32::from(bed)).into());
            for (side, along) in
                [-2.0, 0.0, 2.0].into_iter().flat_map(|side| [(side, 6.5), (side, 8.5)])
            {
                let at = self.ahead(side, -0.85, along);
                self.scene.put("spikes", at, Quat::IDENTITY)["Oscillator3"] = path.clone();
            }
            let at = self.ahead(0.0, 0.0, 7.5);
            self.scene.put("trap", at, self.turn);
            self.lay(15.0, WIDTH, false);
        }
        self
    }

    fn ahead(&self, left: f32, up: f32, along: f32) -> Vec3 {
        (self.end + self.turn * vec3(left, up, along)).map(|it| (it * 100.0).round() / 100.0)
    }

    /// `seconds` is a round trip without its two pauses.
    fn path(&self, way: Vec3, distance: f32, seconds: f32, pause: f32) -> Value {
        let direction = (self.turn * way).round().to_array();
        json!({ "direction": direction, "distance": distance, "frequency": 1.0 / seconds, "wait": pause, "cooldown": pause })
    }

    /// A box a metre thick, by the middle of its top and its width and length.
    fn slab(&mut self, top: Vec3, [width, length]: [f32; 2], color: u32) -> &mut Value {
        let size =
            (self.turn * vec3(width, 1.0, length)).abs().map(|it| (it * 100.0).round() / 100.0);
        let centre = self.ahead(top.x, top.y - 0.5, top.z);
        self.scene.block(centre, size, Quat::IDENTITY, color)
    }

    fn lay(&mut self, length: f32, width: f32, has_arrows: bool) -> &mut Self {
        self.decks += 1;
        self.slab(Vec3::Z * length / 2.0, [width, length], self.palette.colors[self.decks % 2]);
        let side = if self.decks.is_multiple_of(2) { 1.0 } else { -1.0 };
        let (pylon, lamp) = (
            self.ahead(0.0, -1.0, length / 2.0),
            self.ahead(side * (width / 2.0 - 0.2), 0.0, length - 0.4),
        );
        self.scene.put("pylon", pylon, Quat::IDENTITY);
        self.scene.lamp(self.palette.bulbs[self.decks % 2], lamp);
        for along in (0..(length / 6.0) as u8).filter(|_| has_arrows) {
            let at = self.ahead(0.0, 0.0, length - 3.0 - 6.0 * f32::from(along));
            self.scene.put("arrow", at, self.turn);
        }
        self.end = self.ahead(0.0, 0.0, length);
        self
    }
}
