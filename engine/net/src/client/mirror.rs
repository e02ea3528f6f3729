//! Keeps a world's entities as copies of the server's at some past moment.
//!
//! They only ever move forwards through whole states. Prediction goes back in time on a copy of one
//! character and never on the world, so no correction can spawn anything twice.

use std::collections::{HashMap, VecDeque};

use glam::{Quat, Vec3};
use linefill_ecs::reflect::Value;
use linefill_ecs::{Entity, World};
use linefill_sim::{
    Brain, Character3, NavAgent, Oscillator3, Position3, PreviousPosition3, Rotation, Script, Time,
};

use super::prediction::{OwnBody, Piloted};
use super::snapshots::{Moment, Received};
use crate::flow::Entered;
use crate::replication::state::{Key, State};
use crate::replication::words::{self, Schema, Style};
use crate::replication::{Channel, Id, Riding, Role, channel};
use crate::{Protocol, Replicated, after};

/// What moves further than this in a tick has been put there, and is not seen to travel.
const TELEPORT: f32 = 1.5;
/// The share that is left after each tick of the jump from stepping on or off a platform.
const EASING: f32 = 0.85;
const MOST_EVENTS: usize = 4096;

struct HeldEvent {
    tick: u64,
    round: Option<u32>,
    kind: usize,
    words: Vec<i64>,
}

/// A rider is shown where its platform is now, which is later than the rest of its state.
#[derive(Default)]
struct Ride {
    platform: Option<Entity>,
    /// What is left of the jump.
    slack: Vec3,
}

pub(super) struct Mirror {
    entities: HashMap<Id, Entity>,
    /// Stands for any that this world lacks.
    nobody: Entity,
    /// What the entities have been given, and its tick.
    applied: (Option<u64>, State),
    rides: HashMap<Id, Ride>,
    events: VecDeque<HeldEvent>,
}

impl Mirror {
    pub fn new(world: &mut World) -> Self {
        let nobody = world.spawn(());
        world.despawn(nobody);
        let (entities, applied, rides, events) = Default::default();
        Self { entities, nobody, applied, rides, events }
    }

    /// Starts again with a level's entities, which the server numbers in the same order.
    pub fn enter_level(&mut self, world: &mut World) {
        let entered = world.resource::<Entered>();
        self.entities = (1..).zip(entered.entities.iter().copied()).collect();
        (self.applied, self.rides) = Default::default();
        for entity in entered.entities.clone() {
            if world.has::<Replicated>(entity) {
                // The server does its thinking, and says whether it still exists.
                world.remove::<Brain>(entity);
                world.remove::<NavAgent>(entity);
                world.remove::<Script>(entity);
                world.remove::<Character3>(entity);
            }
        }
    }

    pub fn hold_event(&mut self, tick: u64, round: Option<u32>, kind: usize, words: Vec<i64>) {
        self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
        self.events.push_back(HeldEvent { tick, round, kind, words });
    }

    /// The match is always the newest, since it names no entity and prediction needs it.
    pub fn copy_match(&self, newest: &Received, protocol: &Protocol, world: &mut World) {
        let it = &protocol.channels[channel::MATCH];
        let words = newest.state.get(Key(0, channel::MATCH));
        words.and_then(|words| (it.write)(world, None, &self.value(it, words)?));
    }

    /// The player's own body in a state, if this world has its entity.
    pub fn own_body(
        &self,
        newest: &Received,
        protocol: &Protocol,
        world: &World,
    ) -> Option<OwnBody> {
        (newest.round == world.resource::<Entered>().round).then_some(())?;
        newest.state.rows(None).find_map(|(Key(id, number), words)| {
            let it = protocol.channels.get(number)?;
            let Role::Body { correct } = it.role else { return None };
            let entity = self.entities.get(&id).copied().filter(|&it| world.contains(it))?;
            Some(OwnBody { entity, tick: newest.tick, value: self.value(it, words)?, correct })
        })
    }

    pub fn show(&mut self, moment: &Moment, protocol: &Protocol, world: &mut World) {
        let from = moment.from;
        if self.applied.0.is_none_or(|applied| after(from.tick, applied) > 0) {
            self.apply(from, protocol, world);
        }
        while let Some(event) = self.events.pop_front_if(|it| after(it.tick, from.tick) <= 0) {
            let kind = protocol.events.get(event.kind).filter(|_| event.round == from.round);
            if let Some((kind, value)) =
                kind.and_then(|it| Some((it, self.read(&it.schema, None, &event.words)?)))
            {
                (kind.deliver)(world, &value);
            }
        }
        for (key @ Key(id, number), words) in from.state.rows(None) {
            let Some(it) = protocol.channels.get(number) else { continue };
            let (entity, next) =
                (self.entities.get(&id).copied(), moment.to.state.get(key).unwrap_or(words));
            let step = it.step.unwrap_or(1.0);
            match (number, entity) {
                (_, Some(entity)) if it.is_predicted && world.has::<Piloted>(entity) => {}
                (channel::POSITION, Some(entity)) => {
                    let ends = [words, next].map(|words| Vec3::from(floats(words, step)));
                    self.place(id, entity, ends, moment, world);
                }
                (channel::ROTATION, Some(entity)) => {
                    let [from, to] =
                        [words, next].map(|it| Rotation(Quat::from_array(floats(it, step))).unit());
                    world.insert(entity, Rotation(from.lerp(to, moment.share)));
                }
                _ if it.is_blended => {
                    if let Some((mut value, next)) = self.value(it, words).zip(self.value(it, next))
                    {
                        words::blend(&mut value, &next, moment.share);
                        (it.write)(world, entity, &value);
                    }
                }
                _ => {}
            }
        }
    }

    /// Makes the changes from the last state that was applied: spawns first, so that references find them.
    fn apply(&mut self, new: &Received, protocol: &Protocol, world: &mut World) {
        let (was_applied, old) =
            std::mem::replace(&mut self.applied, (Some(new.tick), new.state.clone()));
        let exists = |id: Id| new.state.get(Key(id, channel::EXISTS)).is_some();
        // A level's entities too may have gone before this client came.
        self.entities.retain(|&id, &mut entity| {
            let was_known = if was_applied.is_none() {
                world.has::<Replicated>(entity)
            } else {
                old.get(Key(id, channel::EXISTS)).is_some()
            };
            let has_gone = was_known && !exists(id);
            if has_gone {
                world.despawn(entity);
            }
            !has_gone
        });
        self.rides.retain(|&id, _| exists(id));
        let mut has_spawned = false;
        for (Key(id, _), _) in
            new.state.rows(None).filter(|(key, _)| key.1 == channel::EXISTS && key.0 != 0)
        {
            if self.entities.get(&id).is_none_or(|&entity| !world.contains(entity)) {
                self.entities.insert(id, world.spawn(Replicated));
                has_spawned = true;
            }
        }
        // What has not changed may name an entity that has only now come, or be on one that is back.
        let same =
            new.state.rows(None).filter(|&(key, words)| has_spawned && old.get(key) == Some(words));
        let changed = new.state.changes(&old, None).map(|(key, _, is)| (key, is));
        for (Key(id, number), words) in changed.chain(same.map(|(key, words)| (key, Some(words)))) {
            let (Some(it), entity) =
                (protocol.channels.get(number), self.entities.get(&id).copied())
            else {
                continue;
            };
            let is_own =
                entity.is_some_and(|entity| it.is_predicted && world.has::<Piloted>(entity));
            match (words, it.role, entity) {
                _ if is_own || number == channel::MATCH => {}
                (Some(_), ..) if [channel::POSITION, channel::ROTATION].contains(&number) => {}
                (Some(words), ..) => {
                    _ = self.value(it, words).and_then(|value| (it.write)(world, entity, &value))
                }
                (None, Role::Component { remove }, Some(entity)) => remove(world, entity),
                (None, Role::Resource { remove }, _) => remove(world),
                (None, ..) => {}
            }
        }
    }

    fn place(
        &mut self,
        id: Id,
        entity: Entity,
        [from, to]: [Vec3; 2],
        moment: &Moment,
        world: &mut World,
    ) {
        let (Time { tick, step, .. }, gap) =
            (*world.resource(), after(moment.to.tick, moment.from.tick));
        let is_jump = from.distance(to) > TELEPORT * gap as f32;
        let lead = |platform: Option<Entity>| {
            let path = platform.and_then(|platform| world.get::<Oscillator3>(platform));
            path.map_or(Vec3::ZERO, |path| {
                let [from, to] =
                    [moment.from, moment.to].map(|it| path.position_at_tick(it.tick, step));
                path.position_at_tick(tick, step) - from.lerp(to, moment.share)
            })
        };
        let (platform, ride) =
            (world.get::<Riding>(entity).map(|it| it.0), self.rides.entry(id).or_default());
        let ahead = lead(platform);
        ride.slack =
            (ride.slack + lead(std::mem::replace(&mut ride.platform, platform)) - ahead) * EASING;
        let at = if is_jump { from } else { from.lerp(to, moment.share) } + ahead + ride.slack;
        let before = world.get::<PreviousPosition3>(entity).map(|before| before.0);
        let before = before.filter(|before| before.distance(at) <= TELEPORT);
        world.insert(entity, (Position3(at), PreviousPosition3(before.unwrap_or(at))));
    }

    fn value(&self, channel: &Channel, words: &[i64]) -> Option<Value> {
        self.read(&channel.schema, channel.step, words)
    }

    fn read(&self, schema: &Schema, step: Option<f32>, words: &[i64]) -> Option<Value> {
        let mut entity = |id: u64| {
            let known = Id::try_from(id).ok().and_then(|id| self.entities.get(&id));
            known.unwrap_or(&self.nobody).to_bits()
        };
        schema.read(words, &mut Style { step, entity: &mut entity })
    }
}

fn floats<const N: usize>(words: &[i64], step: f32) -> [f32; N] {
    std::array::from_fn(|at| words.get(at).map_or(0.0, |&word| word as i32 as f32 * step))
}
