//! The player's own character: the inputs that the server has yet to answer, and what to do when it does.
//!
//! Each answer is taken through the inputs since. If that ends where the character already is, nothing
//! was wrong. If not, the character is put there, and the picture follows over a few ticks.

use std::collections::VecDeque;

use glam::Vec3;
use linefill_ecs::reflect::Value;
use linefill_ecs::{Component, Entity, World};
use linefill_sim::{Actions, PlayerInput, Position3, Predictor, PreviousPosition3, Time};

use crate::after;
use crate::message::MOST_INPUTS;
use crate::replication::Correct;
use crate::replication::state::write_difference;

const KEPT: usize = 128;
/// The share of an error that still shows after each tick.
const EASING: f32 = 0.8;
/// A larger error is not hidden.
const MOST_HIDDEN: f32 = 3.0;

/// Marks the entity that this client predicts.
#[derive(Component)]
pub(super) struct Piloted;

/// The server's word on it.
pub(super) struct OwnBody {
    pub entity: Entity,
    pub tick: u64,
    pub value: Value,
    pub correct: Correct,
}

struct Input {
    tick: u64,
    words: Vec<i64>,
    actions: Actions,
    /// The clock's, when it was made.
    lead: f64,
}

#[derive(Default)]
pub(super) struct Prediction {
    /// Of one tick after another.
    inputs: VecDeque<Input>,
    /// The newest that the server has.
    pub heard: Option<u64>,
    entity: Option<Entity>,
    /// The tick of the last answer that was used.
    answered: Option<u64>,
    /// From where the character is to where it is shown.
    offset: Vec3,
    /// Where it is, and where it is shown, between ticks.
    places: Option<[Vec3; 2]>,
    buffers: Predictor,
}

impl Prediction {
    pub fn remember(&mut self, tick: u64, mut words: Vec<i64>, actions: &Actions, lead: f64) {
        if self.inputs.back().is_some_and(|last| after(tick, last.tick) != 1) {
            self.inputs.clear();
        }
        self.inputs.drain(..self.inputs.len().saturating_sub(KEPT));
        words.resize(words.len().max(1), 0);
        self.inputs.push_back(Input { tick, words, actions: actions.clone(), lead });
    }

    pub fn lead_at(&self, tick: u64) -> Option<f64> {
        Some(self.inputs[self.place_of(tick)?].lead)
    }

    /// The first tick and the changes of the inputs to send.
    pub fn unheard(&self) -> (u64, Vec<i64>) {
        let first = self.heard.and_then(|heard| self.place_of(heard)).map_or(0, |at| at + 1);
        let first = first.max(self.inputs.len().saturating_sub(MOST_INPUTS));
        let (mut changes, mut before) = (Vec::new(), &[][..]);
        for Input { words, .. } in self.inputs.range(first..) {
            write_difference(std::mem::replace(&mut before, words), words, &mut changes);
        }
        (self.inputs.get(first).map_or(0, |input| input.tick), changes)
    }

    /// Puts the character where it really is, before a tick. Returns how far a new answer has moved it.
    pub fn correct(&mut self, body: Option<OwnBody>, world: &mut World) -> Option<f32> {
        if let Some((entity, [real, _])) = self.entity.zip(self.places) {
            world.insert(entity, Position3(real));
        }
        let OwnBody { entity, tick, value, correct } =
            body.filter(|it| self.answered != Some(it.tick))?;
        let (now, is_new) =
            (world.resource::<Time>().tick, self.entity.replace(entity) != Some(entity));
        let was = world.get::<Position3>(entity).filter(|_| !is_new);
        let (mut input, idle) = (PlayerInput::default(), Actions::default());
        let find = |tick| self.place_of(tick).map_or(&idle, |at| &self.inputs[at].actions);
        input.advance(find(tick.wrapping_sub(1)));
        let ticks = (0..after(now, tick).min(KEPT as i64)).map(|at| tick.wrapping_add_signed(at));
        let inputs = Vec::from_iter(ticks.map(|tick| {
            input.advance(find(tick));
            (tick, input.clone())
        }));
        self.answered = Some(tick);
        correct(world, &value, &mut inputs.into_iter(), &mut self.buffers)?;
        world.insert(entity, Piloted);
        let Some(error) = was.zip(world.get::<Position3>(entity)).map(|(was, is)| was.0 - is.0)
        else {
            (self.offset, self.places) = (Vec3::ZERO, None);
            return None;
        };
        self.offset =
            Some(self.offset + error).filter(|it| it.length() <= MOST_HIDDEN).unwrap_or_default();
        Some(error.length())
    }

    /// Puts the character where it is to be shown, after a tick.
    pub fn smooth(&mut self, world: &mut World) {
        let real = self.entity.and_then(|entity| Some((entity, world.get::<Position3>(entity)?.0)));
        let before = self.places.take();
        let Some((entity, real)) = real else { return };
        self.offset = if self.offset.length() > 1e-4 { self.offset * EASING } else { Vec3::ZERO };
        let shown = real + self.offset;
        let before = before.map(|[_, shown]| shown).filter(|it| it.distance(shown) <= MOST_HIDDEN);
        world.insert(entity, (Position3(shown), PreviousPosition3(before.unwrap_or(shown))));
        self.places = Some([real, shown]);
    }

    fn place_of(&self, tick: u64) -> Option<usize> {
        let at = usize::try_from(after(tick, self.inputs.front()?.tick)).ok()?;
        (at < self.inputs.len()).then_some(at)
    }
}
