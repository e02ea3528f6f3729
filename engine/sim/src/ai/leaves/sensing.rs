//! Leaves that ask where things are and whether they show.

use glam::Vec3;
use linefill_ecs::Entity;

use crate::{Operand, Position3, Sight, Symbol};

leaf! {
    /// Succeeds if a place is within a distance, through walls or not.
    Near {
        /// a point or an entity.
        target: Operand<Vec3>,
        /// the distance.
        within: Operand<f32>;
    }
    instant |it, agent| agent.position()?.distance(agent.value(it.target)?) <= agent.value(it.within)?
}

leaf! {
    /// Succeeds if the agent's [`Sight`] shows it an entity.
    Sees {
        /// the entity.
        target: Operand<Entity>;
        /// Whether to look outside the cone too.
        all_round: bool = false,
    }
    instant |it, agent| {
        Sight::spot(agent.world, agent.entity(), agent.value(it.target)?, it.all_round).is_some()
    }
}

leaf! {
    /// Finds the nearest entity of a tag that the agent sees. If there is none it fails, and leaves the key.
    FindVisible {
        /// the tag.
        tag: Symbol,
        /// the key to write.
        into: Symbol;
        /// Whether to look outside the cone too.
        all_round: bool = false,
    }
    instant |it, agent| {
        let (world, looker, from) = (agent.world, agent.entity(), agent.position()?);
        let (mut found, mut least) = (None, f32::INFINITY);
        for other in world.names().tagged(&it.tag).filter(|&other| other != looker) {
            let distance = world.get::<Position3>(other).map_or(f32::NAN, |at| at.0.distance(from));
            if distance < least && Sight::spot(world, looker, other, it.all_round).is_some() {
                (found, least) = (Some(other), distance);
            }
        }
        agent.board().set(it.into, found?)
    }
}

leaf! {
    /// Notes where an entity is now, as a point.
    Locate {
        /// the entity.
        target: Operand<Vec3>,
        /// the key to write.
        into: Symbol;
    }
    instant |it, agent| {
        let point = agent.value(it.target)?;
        agent.board().set(it.into, point)
    }
}
