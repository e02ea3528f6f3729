//! Platforms and spikes that go out and back, as a pure function of time.
//!
//! Nothing is accumulated, so an editor, a server and a client that know the tick agree to the bit.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4Swizzles};
use linefill_base::maths;
use linefill_ecs::{Component, Entity, Reflect, With, Without, World};
use linefill_physics::{Pose, Posed};

use super::links::{FACING, POSITION};
use super::physics::complain;
use super::space::{Packed, Space, Vector};
use crate::{Physics, Time};

/// An oscillator of either dimension.
#[derive(Reflect, Clone, Copy)]
pub(super) struct Path {
    home: Vec3,
    direction: Vec3,
    distance: f32,
    frequency: f32,
    wait: f32,
    cooldown: f32,
    head_start: f32,
}

impl Path {
    fn check(&self) -> Result<(), &'static str> {
        let is_span = |seconds: f32| seconds >= 0.0 && seconds.is_finite();
        let rules = [
            (self.direction.try_normalize().is_some(), "direction must be finite, and not zero"),
            (self.frequency > 0.0 && self.frequency.is_finite(), "frequency must be above 0"),
            (is_span(self.wait) && is_span(self.cooldown), "wait and cooldown must be 0 or more"),
            (self.distance.abs() <= 1e9, "distance must be within 1,000,000,000 metres"),
            (self.head_start.is_finite(), "head_start must be finite"),
            (self.home.is_finite(), "home must be finite"),
        ];
        rules.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, reason)| Err(reason))
    }

    fn period(&self) -> f64 {
        1.0 / f64::from(self.frequency) + f64::from(self.wait) + f64::from(self.cooldown)
    }

    fn at_seconds(&self, seconds: f64) -> Vec3 {
        let (time, leg) = (
            (seconds + f64::from(self.head_start)).rem_euclid(self.period()),
            0.5 / f64::from(self.frequency),
        );
        let moving = time.min(leg) + (time - leg - f64::from(self.wait)).max(0.0).min(leg);
        let (_, cos) = maths::sin_cos((moving * f64::from(self.frequency)) as f32 * TAU);
        self.home + self.direction.normalize_or_zero() * (self.distance * (0.5 - 0.5 * cos))
    }

    fn at_tick(&self, tick: u64, step: f32) -> Vec3 {
        self.at_seconds(self.seconds_at(tick, step))
    }

    /// The time at a tick, less whole periods.
    fn seconds_at(&self, tick: u64, step: f32) -> f64 {
        // No float is a sixtieth, and the error would grow with the tick.
        let whole = (1.0 / step).round();
        let rate = if 1.0 / whole == step { f64::from(whole) } else { 1.0 / f64::from(step) };
        // Each half of the tick is exact as a float, and so is a remainder.
        let halves = [tick >> 32 << 32, tick << 32 >> 32];
        let [high, low] = halves.map(|half| half as f64 % (self.period() * rate));
        (high + low) / rate
    }
}

pub(super) trait Oscillates {
    /// Its path, with this for a home if it has none.
    fn settle(&mut self, home: Vec3) -> Path;
}

macro_rules! oscillator {
    ($name:ident, $vector:ty) => {
        /// Moves an entity out from its home and back, easing by a cosine. With colliders it is a
        /// kinematic body, which carries and pushes others. It decides the entity's position and motion.
        #[derive(Component, Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// Where it starts. If this is empty, the first tick fills in the entity's position.
            pub home: Option<$vector>,
            /// Which way it goes, at any length. Up by default.
            pub direction: $vector,
            /// How many metres it goes; 1 by default.
            pub distance: f32,
            /// Round trips a second, not counting the two pauses; 0.25 by default.
            pub frequency: f32,
            /// The seconds that it stays at the far end.
            pub wait: f32,
            /// The seconds that it stays at home, after each trip.
            pub cooldown: f32,
            /// How many seconds into its cycle it is at tick 0.
            pub head_start: f32,
        }

        impl $name {
            /// An oscillator with no pauses.
            pub fn new(direction: $vector, distance: f32, frequency: f32) -> Self {
                let (wait, cooldown, head_start) = (0.0, 0.0, 0.0);
                Self { home: None, direction, distance, frequency, wait, cooldown, head_start }
            }

            /// Where it is some seconds after tick 0. An empty home counts as the origin.
            pub fn position(&self, seconds: f64) -> $vector {
                Vector::narrow(self.path().at_seconds(seconds))
            }

            /// Where the simulation has it while [`Time::tick`] is `tick`, to the bit.
            pub fn position_at_tick(&self, tick: u64, step: f32) -> $vector {
                Vector::narrow(self.path().at_tick(tick, step))
            }

            /// Changes its head start so that at a tick it is where it would have been at tick 0.
            pub fn restart_at(&mut self, tick: u64, step: f32) {
                let path = self.path();
                if path.check().is_ok() {
                    self.head_start -= path.seconds_at(tick, step) as f32;
                }
            }

            fn path(&self) -> Path {
                let Self { distance, frequency, wait, cooldown, head_start, .. } = *self;
                let (home, direction) =
                    (self.home.unwrap_or_default().widen(), self.direction.widen());
                Path { home, direction, distance, frequency, wait, cooldown, head_start }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::new(<$vector>::Y, 1.0, 0.25)
            }
        }

        impl Oscillates for $name {
            fn settle(&mut self, home: Vec3) -> Path {
                self.home.get_or_insert(Vector::narrow(home));
                self.path()
            }
        }
    };
}
oscillator!(Oscillator2, Vec2);
oscillator!(Oscillator3, Vec3);

#[expect(private_bounds, reason = "the methods are private too")]
impl<V: Space, const D: usize> Physics<V, D> {
    /// Lists the oscillators, and puts each where the tick finds it. That moves only one that is new
    /// or changed, which then jumps there rather than flings what is in its way.
    pub(super) fn start_oscillators(&mut self, world: &mut World) {
        let (Self { kept, scratch, links, .. }, Time { tick, step }) = (self, *world.resource());
        let mut all = world
            .query::<(Entity, &mut V::Oscillator, &mut V::Position, Option<&mut V::Previous>)>();
        std::mem::swap(&mut kept.oscillators, &mut scratch.oscillators);
        scratch.oscillators.retain(|&(entity, _)| {
            let path = all.get_mut(entity).map(|(_, it, at, _)| it.settle(at.pack().xyz()));
            path.is_none_or(|path| path.check().is_err()) && links.body(entity).is_some()
        });
        kept.oscillators.clear();
        for (entity, oscillator, mut position, previous) in all {
            let path = oscillator.settle(position.pack().xyz());
            if let Err(reason) = path.check() {
                complain::<V::Oscillator>((kept, scratch), Some(entity), reason);
                continue;
            }
            let start = path.at_tick(tick, step).extend(0.0);
            *position = Packed::unpack(start);
            previous.into_iter().for_each(|mut previous| *previous = Packed::unpack(start));
            kept.oscillators.push((entity, path));
        }
        for entity in world.query_filtered::<Entity, (With<V::Oscillator>, Without<V::Position>)>()
        {
            let reason = format_args!("it needs a {}", V::Position::NAME);
            complain::<V::Oscillator>((kept, scratch), Some(entity), reason);
        }
        // Those that have stopped would otherwise go on at their last speed.
        for (entity, _) in scratch.oscillators.drain(..) {
            world
                .get_mut::<V::Velocity>(entity)
                .into_iter()
                .for_each(|mut it| *it = Default::default());
        }
    }

    /// The poses of each oscillating body at the start and the end of a tick.
    pub(super) fn posed(&self, tick: u64) -> impl Iterator<Item = Posed> {
        self.kept.oscillators.iter().filter_map(move |(entity, path)| {
            let link = self.links.get(*entity)?;
            let rotation = V::unpack_pose(link.written[POSITION], link.written[FACING]).rotation;
            let [before, after] = [tick, tick.wrapping_add(1)]
                .map(|tick| Pose { position: path.at_tick(tick, self.kept.step), rotation });
            Some(Posed { body: link.body()?, before, after })
        })
    }

    pub(super) fn drive_oscillators(&mut self, tick: u64) {
        let mut posed = std::mem::take(&mut self.scratch.predictor.posed);
        posed.clear();
        posed.extend(self.posed(tick));
        for &Posed { body, after, .. } in &posed {
            if let Err(refusal) = self.scene.drive(body, after, self.kept.step) {
                let entity = Entity::from_bits(self.scene.owner(body));
                complain::<V::Oscillator>((&mut self.kept, &mut self.scratch), entity, refusal);
            }
        }
        self.scratch.predictor.posed = posed;
    }

    pub(super) fn finish_oscillators(&mut self, world: &mut World) {
        let next = world.resource::<Time>().tick.wrapping_add(1);
        for &(entity, path) in &self.kept.oscillators {
            let end = V::Position::unpack(path.at_tick(next, self.kept.step).extend(0.0));
            world
                .get_mut::<V::Position>(entity)
                .into_iter()
                .for_each(|mut position| *position = end);
            self.links
                .get_mut(entity)
                .into_iter()
                .for_each(|link| link.written[POSITION] = end.pack());
        }
    }
}
