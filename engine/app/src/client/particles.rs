//! Sparks, smoke and debris: sprites or billboards that fly for a moment and touch nothing.
//!
//! Under gravity and drag a flight has a formula. So a particle is written once, at birth, and each
//! frame works out where it is from its age.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Vec2, Vec3};
use linefill_base::{Random, maths};
use linefill_draw::{Billboard, Frame};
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
    /// World units a second, each second. In space, y is up.
    pub gravity: Vec2,
    /// Speed falls by a factor of e in `1 / drag` seconds.
    pub drag: f32,
    /// The most radians a second by which one turns, either way.
    pub spin: f32,
    /// What its size has been multiplied by at the end.
    pub end_scale: f32,
    /// Its tint at the end. To fade, make the sprite translucent and this clear.
    pub end_tint: Option<[u8; 4]>,
    /// In space: at 0 one covers what is behind it, and above that adds this many times its light.
    pub glow: f32,
}

impl Burst {
    /// Particles that fly straight, in all directions, and shrink to nothing.
    pub fn new(sprite: Sprite, count: u32, speed: Range<f32>, life: Range<f32>) -> Self {
        let (radius, gravity, drag, spin, end_scale, end_tint, glow) = Default::default();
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
            glow,
        }
    }
}

#[derive(Clone, Copy)]
struct Particle {
    sprite: Sprite,
    start: Vec3,
    velocity: Vec3,
    gravity: Vec3,
    glow: f32,
    drag: f32,
    spin: f32,
    age: f32,
    life: f32,
    end_scale: f32,
    end_tint: [u8; 4],
}

impl Particle {
    fn new(burst: &Burst, start: Vec3, direction: Vec3, random: &mut Random) -> Self {
        let Burst { sprite, gravity, drag, end_scale, glow, .. } = *burst;
        Self {
            sprite,
            start,
            velocity: direction * random.range(burst.speed.clone()),
            gravity: gravity.extend(0.0),
            glow,
            drag,
            spin: random.range(-1.0..1.0) * burst.spin,
            age: 0.0,
            life: random.range(burst.life.clone()),
            end_scale,
            end_tint: burst.end_tint.unwrap_or(sprite.tint()),
        }
    }

    /// Its size and tint at its age.
    fn look(&self) -> (Vec2, [u8; 4]) {
        let mix = |from: f32, to: f32| from + (to - from) * self.age / self.life;
        let (first, last) = (self.sprite.tint(), self.end_tint);
        let tint = std::array::from_fn(|at| mix(first[at].into(), last[at].into()) as u8);
        (self.sprite.size() * mix(1.0, self.end_scale), tint)
    }

    fn position(&self) -> Vec3 {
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
    in_space: Vec<Particle>,
    random: Random,
}

impl Default for Particles {
    fn default() -> Self {
        Self { density: 1.0, flying: Vec::new(), in_space: Vec::new(), random: Random::new(0) }
    }
}

impl Particles {
    /// The most in flight at once, in the plane and again in space. Any more are not made.
    pub const MOST: usize = 32_768;

    /// Starts a burst of sprites at a place, towards a direction of any length.
    pub fn emit(&mut self, burst: &Burst, place: Vec2, direction: Vec2) {
        let direction = direction.normalize_or(Vec2::Y);
        for _ in 0..self.count(burst, &self.flying) {
            let random = &mut self.random;
            let (sin, cos) = maths::sin_cos(random.range(-1.0..1.0) * burst.spread);
            let start = place + random.direction() * (random.unit().sqrt() * burst.radius);
            let direction = direction.rotate(Vec2::new(cos, sin));
            self.flying.push(Particle::new(
                burst,
                start.extend(0.0),
                direction.extend(0.0),
                random,
            ));
        }
    }

    /// The same in space, with pictures that face the camera. They are unlit, and always translucent.
    pub fn emit_in_space(&mut self, burst: &Burst, place: Vec3, direction: Vec3) {
        let axis = direction.normalize_or(Vec3::Y);
        let (first, second) = axis.any_orthonormal_pair();
        // Evenly over the directions that are no further from the axis than this cosine.
        let within = |cosine: f32, random: &mut Random| {
            let (along, round) = (1.0 - random.unit() * (1.0 - cosine), random.direction());
            axis * along
                + (first * round.x + second * round.y) * (1.0 - along * along).max(0.0).sqrt()
        };
        for _ in 0..self.count(burst, &self.in_space) {
            let random = &mut self.random;
            let start = place + within(-1.0, random) * (random.unit().sqrt() * burst.radius);
            let direction = within(maths::sin_cos(burst.spread.min(PI)).1, random);
            self.in_space.push(Particle::new(burst, start, direction, random));
        }
    }

    fn count(&self, burst: &Burst, flying: &[Particle]) -> usize {
        ((burst.count as f32 * self.density).ceil() as usize).min(Self::MOST - flying.len())
    }

    /// Where each one in the plane is.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.flying.iter().map(|particle| particle.position().truncate())
    }

    /// Where each one in space is.
    pub fn positions_in_space(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.in_space.iter().map(Particle::position)
    }

    /// Moves all those in the plane, for a world that moves its origin.
    pub fn shift(&mut self, offset: Vec2) {
        self.flying.iter_mut().for_each(|particle| particle.start += offset.extend(0.0));
    }

    /// Ends them all.
    pub fn clear(&mut self) {
        self.flying.clear();
        self.in_space.clear();
    }

    pub(super) fn advance(&mut self, seconds: f32) {
        for particles in [&mut self.flying, &mut self.in_space] {
            particles.retain_mut(|particle| {
                particle.age += seconds;
                particle.age < particle.life
            });
        }
    }

    pub(super) fn write(&self, frame: &mut Frame) {
        for (key, particle) in (0..).zip(&self.flying) {
            let (size, tint) = particle.look();
            let sprite = particle.sprite.with_size(size).with_tint(tint);
            frame.sprite(
                sprite.0,
                particle.position().truncate(),
                particle.spin * particle.age,
                key,
            );
        }
        for particle in &self.in_space {
            let (size, tint) = particle.look();
            let mut drawn = Billboard::new(particle.sprite.image(), particle.position(), size);
            (drawn.angle, drawn.tint, drawn.glow) =
                (particle.spin * particle.age, tint, particle.glow);
            frame.billboard(drawn);
        }
    }
}
