//! A character in a yard, which moves after each step as it does in a game.

use glam::Vec3;
use linefill_physics::{
    BodyId, BodyKind, BodySettings, Character, Collider, Controls, Gait, Pose, Shape, Surroundings,
};

use crate::yard::*;

pub const OWNER: u64 = 1 << 40;
/// From the default capsule's centre to the ground, across the centimetre of air that it keeps.
pub const HEIGHT: f32 = 0.91;
pub const RIGHT: Controls =
    Controls { walk: Vec3::X, jump: false, dash: false, hook: false, aim: Vec3::ZERO };
pub const IDLE: Controls = Controls { walk: Vec3::ZERO, ..RIGHT };

pub struct Walker<const D: usize> {
    pub yard: Yard<D>,
    pub gait: Gait,
    pub me: Character,
}

impl<const D: usize> Walker<D> {
    /// With its feet at a point, after a few ticks in which to find them.
    pub fn standing(yard: Yard<D>, feet: Vec3) -> Self {
        let mut walker = Self::at(yard, feet + Vec3::Y * HEIGHT);
        walker.run(20, IDLE);
        assert!(walker.me.ground.is_some(), "there is no ground at {feet}");
        walker
    }

    pub fn at(yard: Yard<D>, position: Vec3) -> Self {
        Self { yard, gait: Gait::default(), me: Character { position, ..Character::default() } }
    }

    pub fn tick(&mut self, controls: Controls) -> Character {
        self.yard.step();
        let (Yard { scene, rules, .. }, mut shoves) = (&mut self.yard, Vec::new());
        let around = Surroundings { rules, step: STEP, posed: &[] };
        scene.move_character(OWNER, &self.gait, &mut self.me, &controls, &around, &mut shoves);
        shoves.iter().for_each(|shove| scene.shove(shove).expect("a finite push"));
        self.me
    }

    pub fn run(&mut self, ticks: usize, controls: Controls) -> Vec<Character> {
        (0..ticks).map(|_| self.tick(controls)).collect()
    }

    pub fn feet(&self) -> Vec3 {
        self.me.position - Vec3::Y * HEIGHT
    }
}

impl<const D: usize> Yard<D> {
    /// A box between two corners of the plane, ten metres deep.
    pub fn block(&mut self, kind: BodyKind, low: Vec3, high: Vec3) -> BodyId {
        let half = ((high - low) / 2.0).with_z(5.0);
        self.place(kind, low.midpoint(high), Collider::new(Shape::Box { half }))
    }

    /// A slab whose top passes through the origin, and rises towards +x.
    pub fn slope(&mut self, degrees: f32) {
        let turn = turned(Vec3::ZERO, degrees.to_radians());
        let pose = Pose { position: turn.rotation * xy(0.0, -0.5), ..turn };
        self.build(BodySettings::new(BodyKind::Static), pose, &[Collider::new(SLAB)]);
    }
}
