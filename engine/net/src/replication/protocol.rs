//! A game's list of what its clients send and are sent.

use std::any::TypeId;
use std::borrow::Borrow;

use linefill_base::StateHasher;
use linefill_ecs::reflect::{Value, name_of};
use linefill_ecs::storage::Ref;
use linefill_ecs::system::Event;
use linefill_ecs::{
    Component, Entity, EventReader, IntoSystem, Reflect, ResMut, Resource, Schedule, World,
};
use linefill_sim::{
    Actions, Character3, Oscillator3, PlayerInput, Position3, Predictor, Rotation, Simulation,
};

use super::words::Schema;
use super::{Outbox, Replicated, Riding, To};
use crate::{Body, Match, Pilot, Player};

/// An action is a whole number of these, within ±8.
const ACTION_STEPS: f32 = 4096.0;
const MOST_ACTIONS: usize = 32;
/// A client may run this many ticks between two frames.
const EVENT_TICKS: usize = 32;

/// The numbers of the engine's own channels.
pub(crate) mod channel {
    /// Every replicated entity has it, and it sorts first.
    pub const EXISTS: usize = 0;
    pub const MATCH: usize = 1;
    pub const POSITION: usize = 2;
    pub const ROTATION: usize = 3;
    pub const MOST: usize = 64;
}

/// How a component or resource is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sending {
    step: Option<f32>,
    is_private: bool,
    is_blended: bool,
}

impl Sending {
    /// To the bit, to everyone.
    pub const EXACT: Self = Self { step: None, is_private: false, is_blended: false };

    /// With each float rounded to a multiple of `step`, so that a small change takes a byte. Panics
    /// unless that is above 0.
    pub const fn rounded(step: f32) -> Self {
        assert!(step > 0.0, "a step is above 0");
        Self { step: Some(step), ..Self::EXACT }
    }

    /// Only to the [`Player`] whose entity it is on.
    #[must_use]
    pub const fn private(self) -> Self {
        Self { is_private: true, ..self }
    }

    /// With its floats moving evenly from one snapshot to the next.
    #[must_use]
    pub const fn blended(self) -> Self {
        Self { is_blended: true, ..self }
    }
}

/// Puts a body that the server had before some tick in place of a client's, and takes it through the
/// ticks since: each is a tick, and the input for it.
pub(crate) type Correct = fn(
    &mut World,
    &Value,
    &mut dyn Iterator<Item = (u64, PlayerInput)>,
    &mut Predictor,
) -> Option<()>;

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Component { remove: fn(&mut World, Entity) },
    Resource { remove: fn(&mut World) },
    Body { correct: Correct },
}

/// One type that is replicated.
#[derive(Clone)]
pub(crate) struct Channel {
    pub name: &'static str,
    pub schema: Schema,
    pub step: Option<f32>,
    pub is_private: bool,
    pub is_blended: bool,
    /// Whether prediction decides it on a client's own character.
    pub is_predicted: bool,
    pub role: Role,
    type_id: TypeId,
    /// A resource's are given no entity.
    pub read: fn(&World, Option<Entity>) -> Option<Value>,
    pub write: fn(&mut World, Option<Entity>, &Value) -> Option<()>,
}

#[derive(Clone)]
pub(crate) struct EventKind {
    pub name: &'static str,
    pub schema: Schema,
    pub deliver: fn(&mut World, &Value),
    collect: fn(&mut Simulation, usize),
}

/// What a game's clients send and are sent. Every world of a match must be given the same.
///
/// `Position3` is sent in steps of 4 mm and `Rotation` in steps of a thousandth, both blended, and
/// so are [`Player`] and the [`Match`] as they are.
#[derive(Clone)]
pub struct Protocol {
    actions: &'static [&'static str],
    pub(crate) channels: Vec<Channel>,
    pub(crate) events: Vec<EventKind>,
    add_steering: Option<fn(&mut Schedule)>,
    predicted: Vec<TypeId>,
}

impl Protocol {
    /// One in which clients send these actions, each from −8 to 8 in steps of 1/4096. Panics on more
    /// than 32.
    pub fn new(actions: &'static [&'static str]) -> Self {
        assert!(actions.len() <= MOST_ACTIONS, "clients send at most {MOST_ACTIONS} actions");
        let predicted = vec![TypeId::of::<Position3>(), TypeId::of::<Rotation>()];
        let mut all =
            Self { actions, channels: vec![], events: vec![], add_steering: None, predicted };
        all.component::<Replicated>(Sending::EXACT).resource::<Match>(Sending::EXACT);
        all.component::<Position3>(Sending::rounded(1.0 / 256.0));
        all.component::<Rotation>(Sending::rounded(1.0 / 1024.0));
        all.component::<Player>(Sending::EXACT).component::<Riding>(Sending::EXACT);
        all.channels.last_mut().expect("it was just added").read = |world, entity| {
            let ground = world.get::<Character3>(entity?)?.ground()?;
            world.has::<Oscillator3>(ground).then(|| Riding(ground).to_value())
        };
        all
    }

    /// Sends a component of every [`Replicated`] entity. The entities that it names are mapped to the
    /// client's, and one that the client lacks to a dead one.
    ///
    /// Panics on a type that is listed already, that holds itself, or that is the 65th.
    pub fn component<T: Component>(&mut self, sending: Sending) -> &mut Self
    where
        for<'a> Ref<'a, T>: Borrow<T>,
    {
        self.add::<T>(
            sending,
            Role::Component { remove: |world, entity| _ = world.remove::<T>(entity) },
            |world, entity| Some(T::to_value(world.get::<T>(entity?)?.borrow())),
            |world, entity, value| {
                world.insert(entity?, T::from_value(value, &mut ()).ok()?).then_some(())
            },
        )
    }

    /// Likewise a resource, during rounds.
    pub fn resource<T: Resource>(&mut self, sending: Sending) -> &mut Self {
        self.add::<T>(
            Sending { is_private: false, ..sending },
            Role::Resource { remove: |world| _ = world.remove_resource::<T>() },
            |world, _| world.get_resource::<T>().map(T::to_value),
            |world, _, value| {
                T::from_value(value, &mut ()).ok().map(|it| _ = world.insert_resource(it))
            },
        )
    }

    /// Has players' characters steered by a component, and each client predict its own. Panics the
    /// second time.
    pub fn pilot<P: Pilot>(&mut self) -> &mut Self {
        assert!(self.add_steering.is_none(), "a game has one pilot");
        self.add_steering = Some(crate::pilot::add_steering::<P>);
        self.predicted.extend([TypeId::of::<P>(), TypeId::of::<Character3>()]);
        let correct: Correct = |world, value, inputs, buffers| {
            let mut body = Body::<P>::from_value(value, &mut ()).ok()?;
            inputs.for_each(|(tick, input)| body.step(&input, tick, world, buffers));
            body.write(world);
            Some(())
        };
        self.add::<Body<P>>(
            Sending::EXACT.private(),
            Role::Body { correct },
            |world, entity| Some(Body::<P>::of(world, entity?)?.to_value()),
            |_, _, _| None,
        )
    }

    /// Sends each event of a type to every client, once and in order. It comes out there as the
    /// copies of the entities reach its tick.
    pub fn event<E: Event>(&mut self) -> &mut Self {
        self.add_event::<E>(|simulation, kind| collect::<E>(simulation, kind, |_| None))
    }

    /// Likewise each [`To<E>`], to one client.
    pub fn private_event<E: Event>(&mut self) -> &mut Self {
        self.add_event::<To<E>>(|simulation, kind| {
            collect::<To<E>>(simulation, kind, |to| Some(to.seat));
        })
    }

    /// An action's value as the other end gets it.
    pub fn as_sent(value: f32) -> f32 {
        Self::steps(value) as f32 / ACTION_STEPS
    }

    /// Gives a simulation the resources and systems of a match.
    #[doc(hidden)]
    pub fn install(&self, simulation: &mut Simulation) {
        crate::flow::set_up(simulation);
        simulation.world.register::<Replicated>();
        self.add_steering.iter().for_each(|add| add(&mut simulation.schedule));
        self.events.iter().enumerate().for_each(|(kind, it)| (it.collect)(simulation, kind));
    }

    /// Tells programs apart that would misread each other.
    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        self.actions.iter().for_each(|action| hasher.text(action));
        for Channel { name, schema, step, is_private, .. } in &self.channels {
            hasher.text(&format!("{name} {schema:?} {step:?} {is_private}"));
        }
        self.events.iter().for_each(|it| hasher.text(&format!("{} {:?}", it.name, it.schema)));
    }

    pub(crate) fn action_count(&self) -> usize {
        self.actions.len()
    }

    pub(crate) fn pack_actions(&self, actions: &Actions) -> Vec<i64> {
        self.actions.iter().map(|action| Self::steps(actions.value(action)).into()).collect()
    }

    pub(crate) fn unpack_actions(&self, words: &[i64], actions: &mut Actions) {
        actions.clear();
        for (&action, &word) in self.actions.iter().zip(words) {
            actions.set(action, word.clamp(i16::MIN.into(), i16::MAX.into()) as f32 / ACTION_STEPS);
        }
    }

    fn steps(value: f32) -> i16 {
        (value * ACTION_STEPS).round() as i16
    }

    fn add<T: Reflect>(
        &mut self,
        Sending { step, is_private, is_blended }: Sending,
        role: Role,
        read: fn(&World, Option<Entity>) -> Option<Value>,
        write: fn(&mut World, Option<Entity>, &Value) -> Option<()>,
    ) -> &mut Self {
        let (name, type_id, schema) = (name_of::<T>(), TypeId::of::<T>(), Schema::of::<T>());
        assert!(self.channels.iter().all(|it| it.type_id != type_id), "`{name}` is listed twice");
        assert!(self.channels.len() < channel::MOST, "`{name}` is one type too many to replicate");
        let is_predicted = false;
        self.channels.push(Channel {
            name,
            schema,
            step,
            is_private,
            is_blended,
            is_predicted,
            role,
            type_id,
            read,
            write,
        });
        self.channels
            .iter_mut()
            .for_each(|it| it.is_predicted = self.predicted.contains(&it.type_id));
        self
    }

    fn add_event<E: Event>(&mut self, collect: fn(&mut Simulation, usize)) -> &mut Self {
        let deliver = |world: &mut World, value: &Value| {
            E::from_value(value, &mut ()).into_iter().for_each(|event| world.send_event(event));
        };
        self.events.push(EventKind {
            name: name_of::<E>(),
            schema: Schema::of::<E>(),
            deliver,
            collect,
        });
        self
    }
}

/// Every world has the system, so that all hash alike. It does its work only on a server.
fn collect<E: Event>(simulation: &mut Simulation, kind: usize, seat: fn(&E) -> Option<usize>) {
    let collect = move |mut events: EventReader<E>, mut outbox: Option<ResMut<Outbox>>| {
        for event in events.read() {
            outbox
                .iter_mut()
                .for_each(|outbox| outbox.0.push((kind, seat(event), event.to_value())));
        }
    };
    simulation.world.keep_events::<E>(EVENT_TICKS);
    simulation.schedule.add(collect.named("collect_events").in_phase(crate::flow::LAST));
}
