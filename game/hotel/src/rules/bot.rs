//! Plays as a person who knows the building would: it fights only those that it can see, takes a
//! moment to react, turns no faster than a hand, and misses.

use linefill::ecs::QueryState;
use linefill::prelude::*;
use linefill::sim::Route;

use super::doors::SwingDoor;
use super::guest::{EYE, Guest};
use super::heist::{Heist, Objective};
use super::pickups::Pickup;
use super::robbers::{Kind, NECK, Robber};
use super::weapons::Weapon;
use super::{GLASS, action, level};

/// The most that it turns in a tick, in radians.
const TURN: f32 = 0.09;
const REACTION_TICKS: u32 = 18;
/// How far its aim drifts for each metre.
const TREMOR: f32 = 0.025;
const SIGHT: f32 = 20.0;
/// The longest walk for a pickup.
const DETOUR: f32 = 12.0;

#[derive(Default)]
pub struct Bot {
    /// Without this it only walks.
    pub fights: bool,
    random: Random,
    guests: QueryState<(Entity, &'static Guest, &'static Position3)>,
    robbers: QueryState<(Entity, &'static Robber, &'static Position3)>,
    pickups: QueryState<(Entity, &'static Pickup, &'static Position3)>,
    objectives: QueryState<(&'static Objective, &'static Position3)>,
    doors: QueryState<(&'static SwingDoor, &'static Position3)>,
    ticks: u32,
    /// Whom it is fighting, and for how many ticks.
    foe: Option<(Entity, u32)>,
    drift: Vec3,
    strafe: f32,
    /// The pickup that it is after and when it set out, and those that it has given up on.
    errand: Option<(Entity, u32)>,
    abandoned: Vec<Entity>,
    corners: Vec<Vec3>,
    /// Where it was half a second ago, and the way to step if that is here.
    anchor: Vec3,
    dodge: Option<Vec3>,
}

/// The guest in this tick.
struct Me<'a> {
    entity: Entity,
    guest: &'a Guest,
    at: Vec3,
    eye: Vec3,
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        Self { fights: true, random: Random::new(seed), ..Self::default() }
    }

    pub fn play(&mut self, world: &World, actions: &mut Actions) {
        let Some((entity, _, Position3(at))) = self.guests.read(world).single() else { return };
        let Some(guest) = world.get::<Guest>(entity) else { return };
        let me = Me { entity, guest, at, eye: at + Vec3::Y * EYE };
        self.ticks += 1;
        if self.ticks % 30 == 1 {
            let out = self.random.direction();
            self.drift = Vec3::new(out.x, self.random.range(-1.0..1.0), out.y) * TREMOR;
            self.strafe = if self.random.unit() < 0.6 { self.strafe } else { out.x.signum() };
            let is_stuck =
                self.foe.is_none() && self.dodge.is_none() && at.distance(self.anchor) < 0.3;
            (self.dodge, self.anchor) = (is_stuck.then_some(Vec3::new(out.x, 0.0, out.y)), at);
            self.choose_errand(world, &me);
        }
        let target = self.watch(world, &me);
        let (look, way) = match target {
            Some((kind, point)) => (
                (point - me.eye).normalize_or_zero() + self.drift,
                self.footwork(world, &me, kind, point),
            ),
            None => {
                let way = self.way_on(world, &me);
                (way, self.dodge.unwrap_or(way))
            }
        };
        let aim = turned(guest.aim(), look);
        let ([across, ahead], [_, right, _, forward]) = (Guest::axes(aim), action::MOVE);
        action::AIM
            .into_iter()
            .zip(aim.to_array())
            .for_each(|(axis, value)| _ = actions.set(axis, value));
        actions.set(right, way.dot(across)).set(forward, way.dot(ahead));
        actions.set(action::JUMP, self.dodge.is_some() && self.ticks % 30 == 10);
        self.use_arms(&me, aim, target.map(|it| it.1 - me.eye), actions);
    }

    /// The kind of the nearest robber that shows, and where. It turns to any who is fighting it.
    fn watch(&mut self, world: &World, me: &Me) -> Option<(Kind, Vec3)> {
        let physics = world.resource::<Physics3>();
        let (all, mut best) = (self.robbers.read(world), None::<(f32, Entity, Kind, Vec3)>);
        let is_armed = self.fights && me.guest.arms.gun(Weapon::Pistol).is_owned;
        for (entity, robber, Position3(at)) in all.iter().filter(|it| is_armed && !it.1.is_dead()) {
            let is_foe = self.foe.is_some_and(|foe| foe.0 == entity);
            let distance = at.distance(me.at) * if is_foe { 0.6 } else { 1.0 };
            if at.distance(me.at) > SIGHT || best.is_some_and(|best| best.0 < distance) {
                continue;
            }
            let is_loud =
                world.get::<Blackboard>(entity).is_some_and(|it| it.get("aware") == Some(true));
            let is_down =
                world.get::<StateAnimator>(entity).is_some_and(|it| it.state() == "crouch");
            let ends = [me.entity, entity];
            let shows = |point: &Vec3| {
                let (way, filter) =
                    (point - me.eye, Filter::ALL.outside_layers(&[GLASS]).ignoring(&ends));
                (is_loud || is_foe || way.dot(me.guest.aim()) > 0.5 * way.length())
                    && physics.cast_ray(me.eye, way, way.length(), filter).is_none()
            };
            let heights = if is_down { [-0.2, 0.1] } else { [0.25, NECK + 0.1] };
            if let Some(point) = heights.map(|height| at + Vec3::Y * height).into_iter().find(shows)
            {
                best = Some((distance, entity, robber.kind, point));
            }
        }
        let age = |entity| self.foe.filter(|foe| foe.0 == entity).map_or(0, |foe| foe.1 + 1);
        self.foe = best.map(|best| (best.1, age(best.1)));
        best.map(|best| (best.2, best.3))
    }

    /// Keeps moving across a robber's aim: away from a club, and closer if it cannot hit from here.
    fn footwork(&mut self, world: &World, me: &Me, kind: Kind, point: Vec3) -> Vec3 {
        let ([across, ahead], distance) = (Guest::axes(point - me.at), point.distance(me.at));
        let is_dry =
            me.guest.arms.guns.iter().all(|gun| !gun.is_owned || gun.loaded + gun.spare == 0);
        match kind {
            _ if is_dry || distance > 13.0 => self.way_to(world, me.at, point),
            Kind::Bruiser => -ahead * 0.9 + across * self.strafe * 0.4,
            _ => across * self.strafe * 0.6,
        }
    }

    fn use_arms(&self, me: &Me, aim: Vec3, to_target: Option<Vec3>, actions: &mut Actions) {
        let (arms, distance) = (&me.guest.arms, to_target.map_or(SIGHT, Vec3::length));
        let has_rounds = |weapon| {
            arms.gun(weapon).is_owned && arms.gun(weapon).loaded + arms.gun(weapon).spare > 0
        };
        let close = if arms.wielded == Weapon::Shotgun { 9.0 } else { 5.0 };
        let wants_shotgun =
            has_rounds(Weapon::Shotgun) && (distance < close || !has_rounds(Weapon::Pistol));
        let is_settled = self.foe.is_some_and(|foe| foe.1 >= REACTION_TICKS);
        let is_on_target = to_target.is_some_and(|way| (aim * distance).distance(way) < 0.55);
        actions.set(
            action::WIELD[usize::from(wants_shotgun)],
            to_target.is_some() && self.ticks.is_multiple_of(2),
        );
        actions.set(action::FIRE, is_settled && is_on_target);
        actions.set(action::RELOAD, to_target.is_none());
    }

    fn choose_errand(&mut self, world: &World, me: &Me) {
        if let Some((pickup, since)) = self.errand.filter(|it| world.contains(it.0)) {
            if self.ticks - since > 600 {
                self.abandoned.push(pickup);
                self.errand = None;
            }
            return;
        }
        let step = world.resource::<Heist>().step;
        let (doors, pickups) = (self.doors.read(world), self.pickups.read(world));
        let locked =
            Vec::from_iter(doors.iter().filter(|it| step < it.0.locked_until).map(|it| it.1.0));
        let most = if me.guest.health < 40.0 { 3.0 * DETOUR } else { DETOUR };
        let mut best = None;
        for (entity, &pickup, Position3(at)) in pickups.iter() {
            let is_wanted = match pickup {
                Pickup::Bandages => me.guest.health <= 70.0,
                _ => at.distance(me.at) < DETOUR && pickup.give_to(&mut me.guest.clone()),
            };
            if is_wanted
                && !self.abandoned.contains(&entity)
                && let Route::Found(length) =
                    world.resource::<Navigation>().route(me.at, at, &mut self.corners)
                && length < best.map_or(most, |(_, least)| least)
                && !locked.iter().any(|&hinge| passes_near(&self.corners, hinge))
            {
                best = Some((entity, length));
            }
        }
        self.errand = best.map(|best| (best.0, self.ticks));
    }

    /// Towards a pickup, or else the objective's guard, or else the objective.
    fn way_on(&mut self, world: &World, me: &Me) -> Vec3 {
        let (step, objectives) = (world.resource::<Heist>().step, self.objectives.read(world));
        let Some((objective, at)) = objectives.iter().find(|it| it.0.step == step) else {
            return Vec3::ZERO;
        };
        let guard =
            objective.guard.filter(|&it| world.get::<Robber>(it).is_some_and(|it| !it.is_dead()));
        let first = self
            .errand
            .map(|it| it.0)
            .into_iter()
            .chain(guard)
            .find_map(|it| world.get::<Position3>(it));
        self.way_to(world, me.at, first.unwrap_or(at).0)
    }

    fn way_to(&mut self, world: &World, from: Vec3, to: Vec3) -> Vec3 {
        world.resource::<Navigation>().route(from, to, &mut self.corners);
        let next = self.corners.iter().skip(1).find(|&&it| level(it - from).length() > 0.2);
        level(next.unwrap_or(&to) - from).normalize_or_zero()
    }
}

/// Whether a path goes through a door that has its hinge here.
fn passes_near(corners: &[Vec3], hinge: Vec3) -> bool {
    corners.windows(2).any(|leg| {
        let way = leg[1] - leg[0];
        let share = (hinge - leg[0]).dot(way) / way.length_squared().max(1e-6);
        (leg[0] + way * share.clamp(0.0, 1.0)).distance(hinge) < 1.1
    })
}

fn turned(aim: Vec3, towards: Vec3) -> Vec3 {
    let Some(wanted) = towards.try_normalize() else { return aim };
    if aim.distance(wanted) <= TURN {
        return wanted;
    }
    // What is behind is turned to along the floor, not overhead.
    let [across, _] = Guest::axes(aim);
    let side = match wanted.dot(aim) {
        ..0.0 => across * across.dot(wanted).signum(),
        _ => wanted.reject_from_normalized(aim).normalize_or(across),
    };
    (aim + side * TURN).normalize()
}
