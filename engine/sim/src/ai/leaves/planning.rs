//! Leaves that choose a place to go, and write it on the blackboard.

use std::cell::RefCell;

use glam::{Vec2, Vec3, Vec3Swizzles};
use linefill_base::maths;
use linefill_ecs::{Entity, QueryState, World};

use crate::{
    Agent, Blackboard, Brain, Cover, Navigation, Operand, Position3, Route, Sight, Symbol, Time,
};

/// How long cover stays taken for someone who is not at it.
const CLAIM_TICKS: u64 = 6 * Time::TICKS_PER_SECOND as u64;
/// How near to cover is at it.
const AT_COVER: f32 = 1.5;
/// How many places a leaf tries in one tick.
const TRIES: usize = 6;

/// Whether a place is no more than so many metres' walk away. With no navmesh, the walk is straight.
fn is_within_walk(world: &World, [from, to]: [Vec3; 2], most: f32) -> bool {
    thread_local!(static CORNERS: RefCell<Vec<Vec3>> = const { RefCell::new(Vec::new()) });
    match CORNERS.with_borrow_mut(|it| world.resource::<Navigation>().route(from, to, it)) {
        Route::Found(length) | Route::Straight(length) => length <= most,
        _ => false,
    }
}

/// The floor at or near a point, as high above it as the agent is above its own.
fn standing_place(world: &World, from: Vec3, point: Vec3) -> Option<Vec3> {
    let navigation = world.resource::<Navigation>();
    let Some(floor) = navigation.nearest(from) else { return Some(point) };
    Some(navigation.nearest(point)? + Vec3::Y * (from.y - floor.y))
}

/// A place's entity, if it is one, so that rays can pass over it.
fn body_of(agent: &Agent<'_>, place: Operand<Vec3>) -> Entity {
    let Operand::Key(key) = place else { return agent.entity() };
    agent.value(Operand::Key(key)).unwrap_or(agent.entity())
}

leaf! {
    /// Takes the nearest free [`Cover`] that hides from a threat, other than the one that it is at.
    FindCover {
        /// the threat: a point or an entity.
        from: Operand<Vec3>,
        /// the key to write the cover's entity to.
        into: Symbol;
        /// The longest walk there.
        within: Operand<f32> = 12.0,
        /// The least distance from the threat.
        beyond: Operand<f32> = 3.0,
        /// How far above the spot it must be hidden.
        height: Operand<f32> = 0.6,
    }
    instant |it, agent| {
        let (world, seeker, start) = (agent.world, agent.entity(), agent.position()?);
        let (threat, bodies) = (agent.value(it.from)?, [seeker, body_of(agent, it.from)]);
        let (within, beyond) = (agent.value(it.within)?, agent.value(it.beyond)?);
        let (lift, tick) = (Vec3::Y * agent.value(it.height)?, world.resource::<Time>().tick);
        let mut covers = QueryState::<(Entity, &Cover, &Position3)>::new();
        let mut near = Vec::new();
        for (entity, cover, Position3(at)) in covers.read(world) {
            if (AT_COVER..=within).contains(&at.distance(start))
                && at.distance(threat) >= beyond
                && cover.is_free(world, at, seeker, tick)
            {
                near.push((at.distance(start), entity, at));
            }
        }
        near.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let sight = Sight::of(world, seeker);
        let hidden = near.into_iter().filter(|it| !sight.is_clear(world, [it.2 + lift, threat], &bodies));
        let (_, chosen, at) = hidden.take(TRIES).find(|it| is_within_walk(world, [start, it.2], within))?;
        let key = it.into;
        agent.commands.push(move |world| take_cover(world, (chosen, at), seeker, key));
        agent.board().set(key, chosen)
    }
}

impl Cover {
    fn is_free(&self, world: &World, at: Vec3, seeker: Entity, tick: u64) -> bool {
        let holds = |other| {
            let is_there =
                world.get::<Position3>(other).is_some_and(|it| it.0.distance(at) < AT_COVER);
            world.has::<Brain>(other)
                && (is_there || tick < self.taken_at.saturating_add(CLAIM_TICKS))
        };
        self.taken_by.is_none_or(|other| other == seeker || !holds(other))
    }
}

/// Of two who choose the same in one tick, the later loses its key.
fn take_cover(world: &mut World, (cover, at): (Entity, Vec3), seeker: Entity, key: Symbol) {
    let tick = world.resource::<Time>().tick;
    if world.get::<Cover>(cover).is_some_and(|it| it.is_free(world, at, seeker, tick)) {
        world.insert(cover, Cover { taken_by: Some(seeker), taken_at: tick });
    } else if let Some(board) = world.get_mut::<Blackboard>(seeker) {
        board.remove(key);
    }
}

leaf! {
    /// Chooses a point that sees a target from another side.
    Flank {
        /// a point or an entity.
        target: Operand<Vec3>,
        /// the key to write.
        into: Symbol;
        /// How far from the target, or less where there is no room.
        distance: Operand<f32> = 5.0,
        /// How many radians round from the agent; it settles for half.
        angle: Operand<f32> = 1.5,
        /// The longest walk there.
        within: Operand<f32> = 25.0,
    }
    instant |it, agent| {
        let (world, start, target) = (agent.world, agent.position()?, agent.value(it.target)?);
        let (distance, angle, within) = (agent.value(it.distance)?, agent.value(it.angle)?, agent.value(it.within)?);
        let (bearing, bodies) = ((start - target).xz().try_normalize()?, [agent.entity(), body_of(agent, it.target)]);
        let (sight, side) = (Sight::of(world, agent.entity()), [-1.0, 1.0][agent.random().below(2)]);
        let most_cosine = maths::sin_cos(angle / 2.0).1;
        let tries: [f32; TRIES] = [1.0, -1.0, 1.5, -1.5, 0.7, -0.7];
        let point = tries.into_iter().find_map(|share| {
            let (sin, cos) = maths::sin_cos(angle * share * side);
            let out = Vec2::new(cos, sin).rotate(bearing) * distance;
            let point = standing_place(world, start, target + Vec3::new(out.x, 0.0, out.y))?;
            let offset = (point - target).xz();
            (offset.length() >= distance / 2.0
                && offset.normalize_or_zero().dot(bearing) <= most_cosine
                && sight.is_clear(world, [point + Vec3::Y * sight.eye, target], &bodies)
                && is_within_walk(world, [start, point], within))
            .then_some(point)
        });
        agent.board().set(it.into, point?)
    }
}

leaf! {
    /// Chooses a random point that is a short walk from a place.
    Wander {
        /// the key to write.
        into: Symbol;
        /// A point or an entity.
        around: Operand<Vec3> = "$self",
        /// How far from it, at most.
        radius: Operand<f32> = 5.0,
    }
    instant |it, agent| {
        let (world, start) = (agent.world, agent.position()?);
        let (middle, radius) = (agent.value(it.around)?, agent.value(it.radius)?);
        let point = (0..TRIES).find_map(|_| {
            let out = agent.random().direction() * agent.random().range(0.4..1.0) * radius;
            let point = standing_place(world, start, middle + Vec3::new(out.x, 0.0, out.y))?;
            is_within_walk(world, [middle, point], 2.0 * radius).then_some(point)
        });
        agent.board().set(it.into, point?)
    }
}
