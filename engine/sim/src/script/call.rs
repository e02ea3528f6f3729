//! What a node sees while it runs.

use linefill_base::Random;
use linefill_ecs::{Entity, World};

use super::graph::{Node, Slot, Source};
use super::{News, State};
use crate::{Datum, FromDatum, SoundFile, Time};

/// One run of one node. Its methods panic if they are given a pin or an exit that the node's
/// [kind](crate::ScriptNode) lacks.
pub struct Call<'a> {
    /// The world.
    pub world: &'a mut World,
    /// Whose script it is. It may have died earlier in this tick.
    pub entity: Entity,
    pub(super) node: &'a Node,
    pub(super) state: &'a mut State,
    pub(super) passing: &'a mut [Option<Datum>],
    pub(super) news: Option<News>,
    /// The exit to take, unless it is waiting.
    pub(super) exit: Option<usize>,
}

impl Call<'_> {
    /// An input's value. It is `None` if what feeds it failed, has not run or gave an entity that is dead.
    pub fn get<T: FromDatum>(&self, input: &str) -> Option<T> {
        let datum = match *self.source(input) {
            Source::Literal(datum) => datum,
            Source::Sound(_) => return None,
            Source::OwnEntity => self.entity.into(),
            Source::Output { slot, .. } => self.in_slot(slot)?,
        };
        datum.in_world(self.world)
    }

    /// An input that is a sound.
    pub fn sound(&self, input: &str) -> Option<&SoundFile> {
        if let Source::Sound(sound) = self.source(input) { Some(sound) } else { None }
    }

    /// Sets an output. A number that is not finite leaves it empty, and gives `None`.
    pub fn put(&mut self, output: &str, value: impl Into<Datum>) -> Option<()> {
        let value = Some(value.into()).filter(|it| it.is_finite());
        match (self.slot(output), value) {
            (Slot::Kept(key), Some(value)) => _ = self.state.outputs.set(key, value),
            (Slot::Kept(key), None) => _ = self.state.outputs.remove(key),
            (Slot::Passing(at), _) => self.passing[at] = value,
        }
        value.map(drop)
    }

    /// What an action or an event last [put](Self::put) in an output, which is its only memory.
    pub fn kept<T: FromDatum>(&self, output: &str) -> Option<T> {
        T::from_datum(self.in_slot(self.slot(output))?)
    }

    /// Takes this exit rather than `then`.
    pub fn leave_by(&mut self, exit: &str) -> Option<()> {
        self.exit = Some(self.find("exit", exit, self.node.kind.exits.iter().copied()));
        Some(())
    }

    /// Takes `then` after some seconds, and at least a tick. If it is waiting already, this run ends here.
    pub fn wait(&mut self, seconds: f32) -> Option<()> {
        if self.state.waits.iter().all(|wait| wait.0 != self.node.name) {
            self.state.waits.push((self.node.name, Time::ticks_in(seconds).max(1)));
        }
        self.exit = None;
        Some(())
    }

    /// The script's own stream of random numbers.
    pub fn random(&mut self) -> &mut Random {
        &mut self.state.random
    }

    fn in_slot(&self, slot: Slot) -> Option<Datum> {
        match slot {
            Slot::Kept(key) => self.state.outputs.get(key),
            Slot::Passing(at) => self.passing[at],
        }
    }

    fn source(&self, input: &str) -> &Source {
        &self.node.inputs[self.find("input", input, self.node.kind.inputs.iter().map(|it| it.0))]
    }

    fn slot(&self, output: &str) -> Slot {
        self.node.outputs[self.find("output", output, self.node.kind.outputs.iter().map(|it| it.0))]
    }

    fn find(&self, what: &str, name: &str, mut all: impl Iterator<Item = &'static str>) -> usize {
        let found = all.position(|known| known == name);
        found.unwrap_or_else(|| panic!("{} has no {what} {name:?}", self.node.kind.name()))
    }
}
