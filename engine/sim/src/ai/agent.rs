//! What a leaf sees and can do, and the loop that runs one for many agents.

use std::sync::{Arc, LazyLock};

use glam::Vec3;
use linefill_ai::tree::{Memory, Outcome, Status, each};
use linefill_base::Random;
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use linefill_ecs::{CommandQueue, Entity, Reflect, World};

use super::think::{Errand, Mind};
use crate::{Blackboard, FromDatum, Operand, Position3, Symbol, Time};

/// A node of a [`BehaviourTree`](crate::BehaviourTree) that does something. One value serves every
/// agent, so its fields are only settings, and all of them must be reflected.
pub trait Leaf: Reflect + Send + Sync {
    /// Whether it never returns [`Status::Running`] and [keeps](Agent::keep) nothing, so that agents
    /// need no memory for it.
    const IS_INSTANT: bool = false;

    /// Does one tick's work for one agent.
    fn tick(&self, agent: &mut Agent<'_>) -> Status;

    /// What is wrong with its settings, if a tree should be refused for it.
    fn mistake(&self) -> Option<String> {
        None
    }
}

/// The entity that a leaf is running for.
///
/// Agents think in parallel. Each sees the world as it was before any of them, without the
/// blackboards of those that have brains, and their commands are applied afterwards in order.
pub struct Agent<'a> {
    /// The world, to read.
    pub world: &'a World,
    /// Changes to make to it.
    pub commands: &'a mut CommandQueue,
    mind: &'a mut Mind,
    cell: Option<u16>,
    /// Where this leaf's keys were on the last agent's board, which most likely has the same keys.
    guesses: &'a mut [usize; 3],
}

impl Agent<'_> {
    /// Who it is.
    #[inline]
    pub fn entity(&self) -> Entity {
        self.mind.entity
    }

    /// Its blackboard.
    #[inline]
    pub fn board(&mut self) -> &mut Blackboard {
        &mut self.mind.board
    }

    /// Its own stream of random numbers.
    #[inline]
    pub fn random(&mut self) -> &mut Random {
        &mut self.mind.brain.random
    }

    /// Where it is.
    pub fn position(&self) -> Option<Vec3> {
        Some(self.world.get::<Position3>(self.entity())?.0)
    }

    /// What an argument stands for. It is `None` if the key is missing, has another type or holds a
    /// dead entity. Where a point is wanted, an entity gives its position.
    #[inline]
    pub fn value<T: FromDatum>(&self, operand: Operand<T>) -> Option<T> {
        #[cold]
        fn is_self(key: Symbol) -> bool {
            static SELF: LazyLock<Symbol> = LazyLock::new(|| "self".into());
            key == *SELF
        }
        match operand {
            Operand::Literal(value) => Some(value),
            Operand::Key(key) => {
                let own = || is_self(key).then(|| self.entity().into());
                self.mind
                    .board
                    .get(key)
                    .or_else(own)
                    .and_then(|it| crate::Datum::in_world(it, self.world))
            }
        }
    }

    /// The number under the leaf's first, second or third key.
    #[inline(always)]
    pub(super) fn number(&mut self, key: Symbol, which: usize) -> Option<&mut f32> {
        self.mind.board.number(key, &mut self.guesses[which])
    }

    /// What this leaf [kept](Self::keep) for this agent in the last tick. It is 0 if it kept nothing,
    /// as when it starts or has been interrupted.
    #[inline]
    pub fn recall(&mut self) -> u32 {
        self.cell.map_or(0, |cell| self.memory().recall(cell))
    }

    /// Keeps a number for the next tick only. An [instant](Leaf::IS_INSTANT) leaf cannot.
    #[inline]
    pub fn keep(&mut self, value: u32) {
        if let Some(cell) = self.cell {
            self.memory().keep(cell, value);
        }
    }

    /// Runs until it has been called in every tick for some seconds, and then succeeds. It uses what
    /// the leaf keeps.
    #[inline]
    pub fn wait(&mut self, seconds: f32) -> Status {
        let waited = self.recall();
        if waited >= Time::ticks_in(seconds) {
            return Status::Success;
        }
        self.keep(waited + 1);
        Status::Running
    }

    /// Walks towards a point in this tick, at a speed in m/s. A character goes by the navmesh, and
    /// anything else in a straight line.
    pub fn walk(&mut self, to: Vec3, speed: f32) {
        self.mind.errand = Some(Errand { to, speed });
    }

    #[inline]
    fn memory(&mut self) -> Memory<'_> {
        self.mind.brain.memory()
    }
}

/// The agents of one walk, and what they share.
pub(crate) struct Batch<'a> {
    pub world: &'a World,
    pub commands: &'a mut CommandQueue,
    pub minds: &'a mut [Mind],
}

/// A leaf of any type. It is called once for a whole batch.
pub(crate) trait AnyLeaf: Send + Sync {
    fn run(&self, batch: &mut Batch<'_>, cell: Option<u16>, agents: u64) -> Outcome;
    fn name(&self) -> &'static str;
    fn is_instant(&self) -> bool;
    fn mistake(&self) -> Option<String>;
    fn hash(&self, hasher: &mut StateHasher);
}

impl<T: Leaf> AnyLeaf for T {
    fn run(&self, batch: &mut Batch<'_>, cell: Option<u16>, agents: u64) -> Outcome {
        let (Batch { world, commands, minds }, mut outcome) = (batch, Outcome::default());
        let guesses = &mut [0; 3];
        for number in each(agents) {
            let mut agent = Agent { world, commands, mind: &mut minds[number], cell, guesses };
            outcome.add(number, self.tick(&mut agent));
        }
        outcome
    }

    fn name(&self) -> &'static str {
        T::NAME
    }

    fn is_instant(&self) -> bool {
        T::IS_INSTANT
    }

    fn mistake(&self) -> Option<String> {
        Leaf::mistake(self)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        self.hash_state(hasher);
    }
}

type Made = Result<Arc<dyn AnyLeaf>, ReflectError>;

/// How a file's settings become a leaf of one type.
#[derive(Clone, Copy)]
pub(crate) struct LeafKind {
    pub shape: fn() -> Shape,
    make: fn(&Value, &mut dyn References) -> Made,
}

impl LeafKind {
    pub fn of<T: Leaf>() -> Self {
        Self { shape: T::shape, make: |value, names| Ok(Arc::new(T::from_value(value, names)?)) }
    }

    /// Settings that are not an object are the first field alone.
    pub fn read(&self, settings: &Value, names: &mut dyn References) -> Made {
        match (settings, (self.shape)()) {
            (Value::Map(_), _) => (self.make)(settings, names),
            (_, Shape::Struct(fields)) if !fields.is_empty() => {
                (self.make)(&Value::Map(vec![(fields[0].0.into(), settings.clone())]), names)
            }
            _ => (self.make)(settings, names),
        }
    }
}
