//! A kind of node: its pins, its exits and what it does.

use super::Call;
use crate::Datum;

/// The exit that a node takes unless it chooses another.
pub(super) const THEN: &str = "then";
/// The exit of an action that could not be done.
pub(super) const FAILED: &str = "failed";

/// What a pin carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum PinType {
    Bool,
    Number,
    /// An input of this type takes an entity too, for its position.
    Point,
    Text,
    Entity,
    /// The path of a sound. It is only for inputs, and cannot be wired.
    Sound,
    /// Any of the first five.
    Any,
}

impl PinType {
    pub(super) fn of(datum: Datum) -> Self {
        match datum {
            Datum::Bool(_) => Self::Bool,
            Datum::Number(_) => Self::Number,
            Datum::Point(_) => Self::Point,
            Datum::Text(_) => Self::Text,
            Datum::Entity(_) => Self::Entity,
        }
    }

    /// Whether an input of this type can be wired to an output of another.
    #[doc(hidden)]
    pub fn takes(self, given: Self) -> bool {
        self == given || self == Self::Any || (self, given) == (Self::Point, Self::Entity)
    }

    /// Such as "a number".
    #[doc(hidden)]
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Bool => "true or false",
            Self::Number => "a number",
            Self::Point => "a point",
            Self::Text => "a text",
            Self::Entity => "an entity",
            Self::Sound => "the path of a sound",
            Self::Any => "any value",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It is asked in every tick.
    Event,
    /// It is asked about each piece of news.
    Listener,
    Action,
    Value,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Fallback {
    None,
    Value(Datum),
    OwnEntity,
}

/// What a node does. `None` is failure.
type Job = fn(&mut Call<'_>) -> Option<()>;

/// A kind of node that scripts can name, once it is in the [`Vocabulary`](crate::Vocabulary).
///
/// ```
/// use linefill_sim::{PinType, Scale, ScriptNode};
///
/// let grow = ScriptNode::action("Grow", |call| {
///     let (target, by) = (call.get("target")?, call.get::<f32>("by")?);
///     call.world.get_mut::<Scale>(target)?.0 *= by;
///     Some(())
/// });
/// let grow = grow.own_input("target", PinType::Entity).optional("by", 2.0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ScriptNode {
    name: &'static str,
    pub(super) role: Role,
    pub(super) job: Job,
    pub(super) inputs: Vec<(&'static str, PinType, Fallback)>,
    pub(super) outputs: Vec<(&'static str, PinType)>,
    pub(super) exits: Vec<&'static str>,
}

impl ScriptNode {
    /// One that runs when an exit leads to it. It leaves by `then`, or by `failed` if it returns `None`.
    pub fn action(name: &'static str, job: Job) -> Self {
        Self::new(name, Role::Action, job).exit(THEN).exit(FAILED)
    }

    /// One that works out its outputs whenever they are read. It must not change the world. If it
    /// returns `None`, whatever needs those outputs fails.
    pub fn value(name: &'static str, job: Job) -> Self {
        Self::new(name, Role::Value, job)
    }

    /// One that is asked in every tick, and leaves by `then` unless it returns `None`.
    pub fn event(name: &'static str, job: Job) -> Self {
        Self::new(name, Role::Event, job).exit(THEN)
    }

    pub(super) fn listener(name: &'static str, job: Job) -> Self {
        Self::new(name, Role::Listener, job).exit(THEN)
    }

    fn new(name: &'static str, role: Role, job: Job) -> Self {
        Self { name, role, job, inputs: Vec::new(), outputs: Vec::new(), exits: Vec::new() }
    }

    /// Adds an input that a script must give.
    pub fn input(mut self, name: &'static str, kind: PinType) -> Self {
        self.inputs.push((name, kind, Fallback::None));
        self
    }

    /// Adds an input that has a default, and that default's type.
    pub fn optional(mut self, name: &'static str, default: impl Into<Datum>) -> Self {
        let default = default.into();
        self.inputs.push((name, PinType::of(default), Fallback::Value(default)));
        self
    }

    /// Adds an entity or a point that is the script's own by default.
    pub fn own_input(mut self, name: &'static str, kind: PinType) -> Self {
        self.inputs.push((name, kind, Fallback::OwnEntity));
        self
    }

    /// Adds an output.
    pub fn output(mut self, name: &'static str, kind: PinType) -> Self {
        self.outputs.push((name, kind));
        self
    }

    /// Adds an exit, for [`Call::leave_by`].
    pub fn exit(mut self, name: &'static str) -> Self {
        self.exits.push(name);
        self
    }

    /// What scripts call it.
    #[doc(hidden)]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether an exit can lead to it.
    #[doc(hidden)]
    pub fn is_action(&self) -> bool {
        self.role == Role::Action
    }

    /// Each input's name and type, and whether a script must give it.
    #[doc(hidden)]
    pub fn inputs(&self) -> impl Iterator<Item = (&'static str, PinType, bool)> {
        self.inputs.iter().map(|&(name, kind, given)| (name, kind, matches!(given, Fallback::None)))
    }

    /// The value of an input that a script leaves out, unless that is the script's own entity.
    #[doc(hidden)]
    pub fn default_of(&self, input: &str) -> Option<Datum> {
        match self.inputs.iter().find(|it| it.0 == input)?.2 {
            Fallback::Value(value) => Some(value),
            _ => None,
        }
    }

    /// Each output's name and type.
    #[doc(hidden)]
    pub fn outputs(&self) -> &[(&'static str, PinType)] {
        &self.outputs
    }

    /// The names of its exits. A value has none.
    #[doc(hidden)]
    pub fn exits(&self) -> &[&'static str] {
        &self.exits
    }
}
