//! Leaves that turn an agent and take it somewhere.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, Vec3Swizzles};
use linefill_base::maths;
use linefill_ecs::Entity;

use crate::{Agent, Blackboard, NavAgent, Operand, Rotation, Status, Symbol, Time, Waypoint};

/// A place that is further above or below than this is on another floor.
const SAME_FLOOR: f32 = 1.8;
/// How many ticks of being blocked make a walker give up.
const PATIENCE: u32 = 2 * Time::TICKS_PER_SECOND;

/// A path to a place that is beside the mesh, or in a wall's margin, ends short of it.
fn is_as_near_as_can_be(walker: &NavAgent, to: Vec3) -> bool {
    let left = walker.goal.map_or(f32::INFINITY, |goal| walker.remaining() + goal.distance(to));
    left <= if walker.is_blocked() { 0.25 } else { 0.03 }
}

/// Turns about the vertical for one tick, and returns the radians that are left.
fn turn(agent: &mut Agent<'_>, way: Vec3, speed: f32) -> f32 {
    if way.xz().length_squared() < 1e-6 {
        return 0.0;
    }
    let (entity, world) = (agent.entity(), agent.world);
    let forward = world.get::<Rotation>(entity).unwrap_or_default().0 * Vec3::Z;
    let heading = maths::atan2(forward.x, forward.z);
    let wanted = (maths::atan2(way.x, way.z) - heading + PI).rem_euclid(TAU) - PI;
    let most = speed.max(0.0) * world.resource::<Time>().step;
    let turned = wanted.clamp(-most, most);
    let (sin, cos) = maths::sin_cos((heading + turned) / 2.0);
    agent.commands.insert(entity, Rotation(Quat::from_xyzw(0.0, sin, 0.0, cos)));
    (wanted - turned).abs()
}

leaf! {
    /// Turns until the agent's +z faces a place.
    Turn {
        /// a point or an entity.
        to: Operand<Vec3>;
        /// Radians a second.
        speed: Operand<f32> = 6.0,
        /// How many radians off it may be to succeed.
        within: Operand<f32> = 0.05,
    }
    lasting |it, agent| {
        let (way, speed) = (agent.value(it.to)? - agent.position()?, agent.value(it.speed)?);
        if turn(agent, way, speed) <= agent.value(it.within)? { Status::Success } else { Status::Running }
    }
}

leaf! {
    /// [Walks](Agent::walk) to a place, which may move, or as near to it as the mesh goes. It fails after
    /// being blocked for two seconds, or if it ends on another floor.
    Move {
        /// a point or an entity.
        to: Operand<Vec3>;
        /// Metres a second. A character's gait sets the most.
        speed: Operand<f32> = 3.0,
        /// How near it must come, across the floor.
        within: Operand<f32> = 0.4,
        /// The radians a second at which it turns to face its way, or 0 not to.
        turning: Operand<f32> = 8.0,
    }
    lasting |it, agent| {
        let (to, speed, turning) = (agent.value(it.to)?, agent.value(it.speed)?, agent.value(it.turning)?);
        let (way, walker) = (to - agent.position()?, agent.world.get::<NavAgent>(agent.entity()));
        let blocked = match walker.is_some_and(NavAgent::is_blocked) {
            true => agent.recall() + 1,
            false => agent.recall().saturating_sub(1),
        };
        let is_level = way.y.abs() <= SAME_FLOOR;
        if way.xz().length() <= agent.value(it.within)? && is_level {
            Status::Success
        } else if walker.is_some_and(|walker| is_as_near_as_can_be(walker, to)) {
            is_level.into()
        } else if blocked > PATIENCE {
            Status::Failure
        } else {
            agent.keep(blocked);
            agent.walk(to, speed);
            if turning > 0.0 {
                turn(agent, walker.map_or(way, NavAgent::velocity), turning);
            }
            Status::Running
        }
    }
}

leaf! {
    /// Arrives at a [`Waypoint`]: copies its values and waits, then puts the next in the key. At the
    /// end of a chain it removes the key.
    NextWaypoint {
        /// the key that holds the waypoint.
        key: Symbol;
    }
    lasting |it, agent| {
        let (world, stop) = (agent.world, agent.board().get::<Entity>(it.key)?);
        let &Waypoint { next, wait } = world.get::<Waypoint>(stop)?;
        if let Some(values) = world.get::<Blackboard>(stop).filter(|_| agent.recall() == 0) {
            let others = values.iter().filter(|&(key, _)| key != it.key);
            others.for_each(|(key, value)| _ = agent.board().set(key, value));
        }
        let status = agent.wait(wait);
        match (status, next) {
            (Status::Success, Some(next)) => _ = agent.board().set(it.key, next),
            (Status::Success, None) => _ = agent.board().remove(it.key),
            _ => {}
        }
        status
    }
}
