//! The one function that moves a player's character: on the authority, in a client's prediction, and
//! in a bot's forethought.

use glam::{Quat, Vec3};
use linefill_ecs::storage::Rows;
use linefill_ecs::{Component, Entity, IntoSystem, Phase, Reflect, Schedule, With, World};
use linefill_sim::{
    Character3, Inputs, PlayerInput, Position3, Predictor, PreviousPosition3, Rotation, Time,
};

use crate::Player;

/// After levels are entered and players spawned, and before the rules.
const STEERING: Phase = Phase(Phase::UPDATE.0 - 50);

/// A component that turns a player's input into a character's controls, and holds whatever else that
/// has to remember. Its entity needs a [`Player`], a `Character3` and a `Position3`.
pub trait Pilot: Component<Storage = Rows> + Clone {
    /// Runs before a tick moves the character. A client runs it again for past ticks, so it may
    /// depend only on its arguments and on what does not change in a round. Find oscillators by
    /// `position_at_tick`.
    fn steer(body: &mut Body<Self>, input: &PlayerInput, tick: u64, world: &World);
}

/// A copy of all that prediction changes. Its player is sent it to the bit.
#[derive(Reflect, Clone, Debug)]
#[non_exhaustive]
pub struct Body<P> {
    /// Whose it is.
    pub entity: Entity,
    /// Where it is. Setting it teleports.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// Its controls and its motion.
    pub character: Character3,
    /// The game's own part.
    pub pilot: P,
}

impl<P: Pilot> Body<P> {
    /// That of an entity which has all the parts.
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        Some(Self {
            entity,
            pilot: world.get::<P>(entity)?.clone(),
            position: world.get::<Position3>(entity)?.0,
            rotation: world.get::<Rotation>(entity).unwrap_or_default().0,
            character: world.get::<Character3>(entity)?.clone(),
        })
    }

    /// Takes it through any tick, as the tick itself would among static bodies and oscillators.
    pub fn step(&mut self, input: &PlayerInput, tick: u64, world: &World, buffers: &mut Predictor) {
        P::steer(self, input, tick, world);
        self.character.predict((self.entity, &mut self.position), tick, world.resource(), buffers);
    }

    pub(crate) fn write(self, world: &mut World) {
        let place = (Position3(self.position), Rotation(self.rotation));
        world.insert(self.entity, (place, self.character, self.pilot));
    }
}

pub(crate) fn add_steering<P: Pilot>(schedule: &mut Schedule) {
    let mut all = Vec::new();
    let steer = move |world: &mut World| {
        let piloted = world.query_filtered::<(Entity, &Player), With<P>>();
        all.extend(piloted.iter().map(|(entity, player)| (entity, player.0)));
        for (entity, seat) in all.drain(..) {
            let Some(mut body) = Body::<P>::of(world, entity) else { continue };
            let (from, tick) = (body.position, world.resource::<Time>().tick);
            P::steer(&mut body, world.resource::<Inputs>().player(seat), tick, world);
            if body.position != from {
                world.insert(entity, PreviousPosition3(body.position));
            }
            body.write(world);
        }
    };
    schedule.add(steer.named("steer_players").in_phase(STEERING));
}
