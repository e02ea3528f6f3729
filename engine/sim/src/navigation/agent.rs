//! Characters that find their own way.
//!
//! Each keeps its path from tick to tick, and searches again only when the path has gone out of date.
//! All steer by where the others were as the tick began, so the order in which they do is of no account.

use glam::{Vec2, Vec3, Vec3Swizzles};
use linefill_ai::{Crowd, Place, Walker};
use linefill_ecs::system::System;
use linefill_ecs::{Component, Entity, IntoSystem, Query, Reflect, Res};

use crate::{Character3, Gait, Navigation, Position3, RigidBody, Route, Time};

/// The seconds for which a path is kept although its goal creeps, or its next corner is out of reach.
const PATIENCE: f32 = 0.25;
/// The seconds after which one that gets nowhere is blocked.
const STALL: f32 = 1.0;
/// A goal that moves further in one tick is another goal.
const LEAP: f32 = 1.0;
/// How near a corner counts as round it, and how near the goal as there.
const AT_CORNER: f32 = 0.1;
const AT_GOAL: f32 = 0.02;
/// How fast one that has been carried off the mesh comes back, in 1/s.
const RETURN: f32 = 5.0;

/// Walks a [`Character3`] to a goal over the [`Navigation`] mesh, and round other characters. It sets the
/// character's `walk` just before the physics phase, and never turns it.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct NavAgent {
    /// Where to go. It may change in every tick. With none, it stands.
    pub goal: Option<Vec3>,
    /// In metres a second. Its gait's speed is the most.
    pub speed: f32,
    /// The room that it needs among other characters.
    pub radius: f32,
    journey: Journey,
}

#[derive(Reflect, Clone, Debug, Default, PartialEq)]
struct Journey {
    /// The goal of the latest tick.
    goal: Option<Vec3>,
    /// The corners that are ahead, with the next last. It is empty if there is no way.
    corners: Vec<Vec3>,
    /// The goal and the mesh for which they were found, and how many seconds ago.
    planned: (Vec3, u64),
    age: f32,
    is_straight: bool,
    remaining: f32,
    /// How it would move if it were alone, and how it chose to.
    wish: Vec2,
    velocity: Vec2,
    /// Where it last made headway, and how many seconds ago.
    anchor: Vec3,
    stalled: f32,
}

impl Default for NavAgent {
    fn default() -> Self {
        Self::new(3.0, Gait::default().radius)
    }
}

impl NavAgent {
    /// One that has no goal.
    pub fn new(speed: f32, radius: f32) -> Self {
        Self { goal: None, speed, radius, journey: Journey::default() }
    }

    /// Whether there is no way to its goal, or it has made no headway for a second. One that is held up
    /// goes on trying.
    pub fn is_blocked(&self) -> bool {
        let is_tried = self.shift().is_some_and(|shift| shift <= LEAP || shift.is_nan());
        is_tried && (self.journey.corners.is_empty() || self.journey.stalled >= STALL)
    }

    /// The metres that it has still to walk, which is 0 with no goal. It is infinite if there is no way,
    /// or it has yet to look for one.
    pub fn remaining(&self) -> f32 {
        match self.shift() {
            None if self.goal.is_none() => 0.0,
            Some(shift) if !self.journey.corners.is_empty() => self.journey.remaining + shift,
            _ => f32::INFINITY,
        }
    }

    /// The level velocity that it chose in the latest tick.
    pub fn velocity(&self) -> Vec3 {
        level(self.journey.velocity)
    }

    /// How far its goal has moved since it last walked.
    fn shift(&self) -> Option<f32> {
        Some(self.goal?.distance(self.journey.goal?))
    }

    /// Brings its path up to date, and works out its wish.
    fn look_ahead(&mut self, feet: Vec3, gait: &Gait, navigation: &Navigation, step: f32) {
        let (is_same, journey) = (self.shift().is_some_and(|it| it <= LEAP), &mut self.journey);
        let Some(goal) = self.goal else {
            let mut corners = std::mem::take(&mut journey.corners);
            corners.clear();
            *journey = Journey { corners, ..Journey::default() };
            return;
        };
        let (place, speed) = (navigation.place(feet), self.speed.max(0.0).min(gait.speed));
        if !is_same || journey.is_out_of_date(goal, place, navigation) {
            journey.plan(feet, goal, navigation);
        }
        (journey.goal, journey.age) = (Some(goal), journey.age + step);
        // A goal beside the mesh is reached at the mesh's edge.
        let at = place.filter(|_| !journey.is_straight).map_or(feet, Place::point);
        while let [.., after, next] = journey.corners[..]
            && (next.xz().distance(at.xz()) <= AT_CORNER.max(speed * step)
                || place.is_some_and(|place| navigation.mesh().is_in_reach(place, after)))
        {
            journey.corners.pop();
        }
        journey.aim(at, speed, gait.acceleration, step);
        let has_moved = feet.distance(journey.anchor) > (0.25 * speed * STALL).min(0.5);
        if has_moved || !is_same || journey.wish == Vec2::ZERO {
            (journey.anchor, journey.stalled) = (feet, 0.0);
        } else {
            journey.stalled += step;
        }
    }

    fn walker(&self, entity: Entity, feet: Vec3) -> Walker {
        let Journey { ref corners, wish, velocity, .. } = self.journey;
        let goal = if let [last] = corners[..] { Some(last.xz()) } else { None };
        let mut walker = Walker::new(entity.to_bits(), feet, self.radius.max(0.0));
        (walker.velocity, walker.wish, walker.goal) = (velocity, wish, goal);
        walker
    }
}

impl Journey {
    fn is_out_of_date(&self, goal: Vec3, place: Option<Place>, navigation: &Navigation) -> bool {
        let drift = goal.distance(self.planned.0);
        let is_on_course = || match (place, self.corners.last()) {
            (Some(place), Some(&next)) if !self.is_straight => {
                navigation.mesh().is_in_reach(place, next)
            }
            _ => false,
        };
        self.planned.1 != navigation.ground.fingerprint
            || drift > 0.1 * self.remaining && !self.corners.is_empty()
            || self.age >= PATIENCE && (drift > 0.0 || !is_on_course())
    }

    fn plan(&mut self, feet: Vec3, goal: Vec3, navigation: &Navigation) {
        let route = navigation.route(feet, goal, &mut self.corners);
        self.corners.reverse();
        if self.corners.len() > 1 {
            self.corners.pop();
        }
        self.is_straight = matches!(route, Route::Straight(_));
        (self.planned, self.age) = ((goal, navigation.ground.fingerprint), 0.0);
    }

    /// Wishes for the next corner, no faster than it can stop at the goal.
    fn aim(&mut self, at: Vec3, speed: f32, acceleration: f32, step: f32) {
        let Some(&next) = self.corners.last() else {
            (self.wish, self.remaining) = (Vec2::ZERO, 0.0);
            return;
        };
        let offset = (next - at).xz();
        // Walking cannot mend the height of a goal that is off the mesh.
        let first = if self.is_straight { offset.length() } else { next.distance(at) };
        let later = self.corners.array_windows().map(|[to, from]| from.distance(*to));
        self.remaining = later.fold(first, |sum, leg| sum + leg);
        let left = self.remaining - first + offset.length();
        let pace = speed.min((acceleration * left).sqrt()).min(left / step);
        self.wish = if left > AT_GOAL { offset.normalize_or_zero() * pace } else { Vec2::ZERO };
    }
}

fn level(flat: Vec2) -> Vec3 {
    Vec3::new(flat.x, 0.0, flat.y)
}

fn feet(Position3(centre): Position3, character: &Character3) -> Vec3 {
    centre - Vec3::Y * (character.gait.half_length + character.gait.radius)
}

type Characters = (
    Entity,
    &'static Position3,
    &'static mut Character3,
    Option<&'static mut NavAgent>,
    Option<&'static RigidBody>,
);

pub(super) fn steer_agents() -> System {
    let (mut crowd, mut walkers) = (Crowd::default(), Vec::new());
    let steer = move |mut all: Query<Characters>, navigation: Res<Navigation>, time: Res<Time>| {
        let (navigation, step) = (&*navigation, time.step);
        all.batch(64).par_for_each(|(_, position, character, agent, _)| {
            if let Some(agent) = agent {
                agent.look_ahead(feet(position, character), &character.gait, navigation, step);
            }
        });
        all.for_each(|(entity, position, character, agent, body)| {
            let (feet, radius) = (feet(position, character), character.gait.radius);
            let (id, velocity) = (entity.to_bits(), character.velocity.xz());
            let mut unsteered = Walker::new(id, feet, radius);
            unsteered.velocity = velocity;
            if body.is_none_or(|body| body.simulated) {
                walkers.push(agent.map_or(unsteered, |agent| agent.walker(entity, feet)));
            }
        });
        crowd.fill(walkers.drain(..));
        all.batch(64).par_for_each(|(entity, position, character, agent, _)| {
            let Some(agent) = agent else { return };
            let mut walker = agent.walker(entity, feet(position, character));
            let keeps_to_mesh = !agent.journey.is_straight && walker.wish != Vec2::ZERO;
            let place = keeps_to_mesh.then(|| navigation.place(walker.feet)).flatten();
            let astray = place.map_or(Vec2::ZERO, |place| (place.point() - walker.feet).xz());
            let is_astray = astray.length() > AT_CORNER;
            if is_astray {
                walker.wish =
                    (walker.wish + astray * RETURN).clamp_length_max(walker.wish.length());
            }
            let ground = place.filter(|_| !is_astray).map(|place| (navigation.mesh(), place));
            agent.journey.velocity = crowd.steer(&walker, ground, step);
            character.walk = agent.velocity() / character.gait.speed.max(f32::MIN_POSITIVE);
        });
    };
    steer.named("steer_agents")
}
