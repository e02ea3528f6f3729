//! Sparks, smoke and debris: sprites that fly for a moment and touch nothing.
//!
//! Under gravity and drag a flight has a formula. So a particle is written once, at birth, and each
//! frame works out where it is from its age.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec2;
use linefill_base::{Random, maths};
use linefill_draw::Frame;
use linefill_ecs::Resource;

use crate::Sprite;

/// How some particles look and fly. Make one with [`new`](Self::new), and set its fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Burst {
    /// The image, size, tint and layer at birth.
    pub sprite: Sprite,
    /// How many there are at full [density](Particles::density).
    pub count: u32,
    /// World units a second, at birth.
    pub speed: Range<f32>,
    /// Seconds.
    pub life: Range<f32>,
    /// The most radians by which one strays from the burst's direction.
    pub spread: f32,
    /// How far from the burst's place one may start.
    pub radius: f32,
    /// World units a second, each second.
    pub gravity: Vec2,
    /// Speed falls by a factor of e in `1 / drag` seconds.
    pub drag: f32,
    /// The most radians a second by which one turns, either way.
    pub spin: f32,
    /// What its size has been multiplied by at the end.
    pub end_scale: f32,
    /// Its tint at the end. To fade, make the sprite translucent and this clear.
    pub end_tint: Option<[u8; 4]>,
}

impl Burst {
    /// Particles that fly straight, in all directions, and shrink to nothing.
    pub fn new(sprite: Sprite, count: u32, speed: Range<f32>, life: Range<f32>) -> Self {
        let (radius, gravity, drag, spin, end_scale, end_tint) = Default::default();
        Self {
            sprite,
            count,
            speed,
            life,
            spread: PI,
            radius,
            gravity,
            drag,
            spin,
            end_scale,
            end_tint,
        }
    }
}

#[derive(Clone, Copy)]
struct Particle {
    sprite: Sprite,
    start: Vec2,
    velocity: Vec2,
    gravity: Vec2,
    drag: f32,
    spin: f32,
    age: f32,
    life: f32,
    end_scale: f32,
    end_tint: [u8; 4],
}

impl Particle {
    fn position(&self) -> Vec2 {
        let Self { start, velocity, gravity, drag, age, .. } = *self;
        if drag < 0.01 {
            return start + (velocity + gravity * (age / 2.0)) * age;
        }
        let terminal = gravity / drag;
        start + terminal * age + (terminal - velocity) * ((-drag * age).exp_m1() / drag)
    }
}

/// The particles in flight. They stand still while the app is paused.
#[derive(Resource)]
#[reflect(opaque)]
pub struct Particles {
    /// The share of each burst that is made, for a setting of quality.
    pub density: f32,
    /// Oldest first, so that their order on screen never changes.
    flying: Vec<Particle>,
    random: Random,
}

impl Default for Particles {
    fn default() -> Self {
        Self { density: 1.0, flying: Vec::new(), random: Random::new(0) }
    }
}

impl Particles {
    /// The most in flight at once. Any more are not made.
    pub const MOST: usize = 32_768;

    /// Starts a burst at a place, towards a direction of any length.
    pub fn emit(&mut self, burst: &Burst, place: Vec2, direction: Vec2) {
        let (random, direction) = (&mut self.random, direction.normalize_or(Vec2::Y));
        let count = (burst.count as f32 * self.density).ceil() as usize;
        let Burst { sprite, gravity, drag, end_scale, .. } = *burst;
        for _ in 0..count.min(Self::MOST - self.flying.len()) {
            let (sin, cos) = maths::sin_cos(random.range(-1.0..1.0) * burst.spread);
            self.flying.push(Particle {
                sprite,
                start: place + random.direction() * (random.unit().sqrt() * burst.radius),
                velocity: direction.rotate(Vec2::new(cos, sin)) * random.range(burst.speed.clone()),
                gravity,
                drag,
                spin: random.range(-1.0..1.0) * burst.spin,
                age: 0.0,
                life: random.range(burst.life.clone()),
                end_scale,
                end_tint: burst.end_tint.unwrap_or(sprite.tint()),
            });
        }
    }

    /// Where each one is.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.flying.iter().map(Particle::position)
    }

    /// Moves them all, for a world that moves its origin.
    pub fn shift(&mut self, offset: Vec2) {
        self.flying.iter_mut().for_each(|particle| particle.start += offset);
    }

    /// Ends them all.
    pub fn clear(&mut self) {
        self.flying.clear();
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        self.flying.retain_mut(|particle| {
            particle.age += seconds;
            particle.age < particle.life
        });
    }

    pub(super) fn write(&self, frame: &mut Frame) {
        for (key, particle) in (0..).zip(&self.flying) {
            let Particle { sprite, end_scale, end_tint, age, .. } = *particle;
            let mix = |from: f32, to: f32| from + (to - from) * age / particle.life;
            let tint =
                std::array::from_fn(|at| mix(sprite.tint()[at].into(), end_tint[at].into()) as u8);
            let sprite = sprite.with_size(sprite.size() * mix(1.0, end_scale)).with_tint(tint);
            frame.sprite(sprite.0, particle.position(), particle.spin * age, key);
        }
    }
}
