//! Takes the world's replicated state, and keeps the last second of such for clients to differ from.

use std::collections::{BTreeSet, HashMap, VecDeque};

use linefill_ecs::{Entity, With, World};
use linefill_sim::Time;

use crate::flow::Entered;
use crate::message::{Down, Snapshot, encode};
use crate::replication::state::{Key, State};
use crate::replication::words::Style;
use crate::replication::{Id, Outbox, Role, channel};
use crate::transport::PIECE;
use crate::{Player, Protocol, Replicated, after};

const KEPT: usize = 32;

#[derive(Default)]
pub(super) struct Census {
    round: Option<u32>,
    ids: Ids,
    /// With their ticks, oldest first.
    states: VecDeque<(u64, State)>,
    entities: Vec<(Id, Entity)>,
    /// The types that the log has been told cannot be sent.
    unsent: BTreeSet<&'static str>,
}

/// None is given out twice in a round, so a client never takes one entity for another.
#[derive(Default)]
struct Ids {
    of_level: HashMap<Entity, Id>,
    of_others: HashMap<Entity, Id>,
    last: Id,
}

impl Ids {
    fn of(&mut self, entity: Entity, world: &World) -> Id {
        let known = self.of_level.get(&entity).or(self.of_others.get(&entity));
        match known {
            Some(&id) => id,
            None if world.has::<Replicated>(entity) => {
                self.last = self.last.checked_add(1).unwrap_or(self.of_level.len() as Id + 1);
                *self.of_others.entry(entity).or_insert(self.last)
            }
            None => 0,
        }
    }

    fn of_bits(&mut self, bits: u64, world: &World) -> u64 {
        Entity::from_bits(bits).map_or(0, |entity| self.of(entity, world)).into()
    }
}

impl Census {
    /// Each event of the latest tick, with the only seat that it is for. `tick` is the next snapshot's.
    pub fn take_events(
        &mut self,
        world: &mut World,
        protocol: &Protocol,
        tick: u64,
        log: &mut Vec<String>,
    ) -> Vec<(Option<usize>, Down)> {
        self.follow_level(world);
        let (events, mut messages) =
            (std::mem::take(&mut world.resource_mut::<Outbox>().0), Vec::new());
        for (kind, seat, value) in events {
            let (it, mut words) = (&protocol.events[kind], Vec::new());
            let style =
                &mut Style { step: None, entity: &mut |bits| self.ids.of_bits(bits, world) };
            let written = it.schema.write(&value, style, &mut words);
            let message = Down::Event { tick, round: self.round, kind, words };
            match written.filter(|()| encode(&message).len() <= PIECE) {
                Some(()) => messages.push((seat, message)),
                None => warn(&mut self.unsent, it.name, log),
            }
        }
        messages
    }

    /// Takes the state as it now is.
    pub fn count(&mut self, world: &mut World, protocol: &Protocol, log: &mut Vec<String>) {
        let Self { ids, states, entities, unsent, .. } = self;
        let oldest = if states.len() >= KEPT { states.pop_front() } else { None };
        let mut state = oldest.map(|(_, state)| state).unwrap_or_default();
        state.clear();
        entities.clear();
        entities
            .extend(world.query_filtered::<Entity, With<Replicated>>().iter().map(|it| (0, it)));
        let world = &*world;
        entities.iter_mut().for_each(|(id, entity)| *id = ids.of(*entity, world));
        entities.sort_unstable();
        let subjects = entities.iter().map(|&(id, entity)| (id, Some(entity)));
        for (id, entity) in std::iter::once((0, None)).chain(subjects) {
            let owner =
                entity.and_then(|entity| world.get::<Player>(entity)).map(|player| player.0);
            for (number, it) in protocol.channels.iter().enumerate() {
                let is_wanted = match it.role {
                    Role::Resource { .. } => {
                        id == 0 && (self.round.is_some() || number == channel::MATCH)
                    }
                    _ => id != 0 && (owner.is_some() || !it.is_private),
                };
                let Some(value) = is_wanted.then(|| (it.read)(world, entity)).flatten() else {
                    continue;
                };
                let style =
                    &mut Style { step: it.step, entity: &mut |bits| ids.of_bits(bits, world) };
                let place = (Key(id, number), owner.filter(|_| it.is_private));
                if state.push(place, |words| it.schema.write(&value, style, words)).is_none() {
                    warn(unsent, it.name, log);
                }
            }
        }
        ids.of_others.retain(|&entity, _| world.contains(entity));
        states.push_back((world.resource::<Time>().tick, state));
    }

    /// The latest state for a seat that has `seen` another, unless it is too large for a client.
    pub fn snapshot(
        &self,
        seat: usize,
        seen: Option<u64>,
        (heard, tightest): (i32, Option<(i32, i32)>),
    ) -> Option<Snapshot> {
        let (&(tick, ref state), nothing) = (self.states.back()?, State::default());
        let older = self.states.iter().find(|(at, _)| Some(*at) == seen);
        let older =
            older.and_then(|(at, older)| Some((u8::try_from(after(tick, *at)).ok()?, older)));
        let (age, older) = older.filter(|(age, _)| *age > 0).unwrap_or((0, &nothing));
        let changes = state.is_within_limits().then(|| state.difference(older, seat))?;
        Some(Snapshot { tick, age, round: self.round, heard, tightest, changes })
    }

    fn follow_level(&mut self, world: &World) {
        let entered = world.resource::<Entered>();
        if std::mem::replace(&mut self.round, entered.round) != entered.round {
            let of_level = entered.entities.iter().copied().zip(1..).collect();
            self.ids =
                Ids { of_level, of_others: HashMap::new(), last: entered.entities.len() as Id };
        }
    }
}

fn warn(unsent: &mut BTreeSet<&'static str>, name: &'static str, log: &mut Vec<String>) {
    if unsent.insert(name) {
        log.push(format!(
            "warning: a `{name}` is not sent: it is too large, or not of its type's shape"
        ));
    }
}
