//! Leaves that work on the blackboard alone.

use glam::Vec3;
use linefill_ecs::Reflect;
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};

use crate::{Agent, Datum, FromDatum, Operand, Symbol, Time};

/// Declares an enum that files spell with signs.
macro_rules! signs {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $sign:literal),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name { $(#[doc = concat!("`\"", $sign, "\"` in a file.")] $variant),* }

        impl Reflect for $name {
            const NAME: &'static str = stringify!($name);

            fn shape() -> Shape {
                Shape::Enum(vec![$(($sign, (|| Shape::Struct(Vec::new())) as fn() -> Shape)),*])
            }

            fn hash_state(&self, hasher: &mut StateHasher) {
                hasher.count(*self as usize);
            }

            fn to_value(&self) -> Value {
                Value::Text(match self { $(Self::$variant => $sign),* }.into())
            }

            fn from_value(value: &Value, _: &mut dyn References) -> Result<Self, ReflectError> {
                match value {
                    $(Value::Text(sign) if sign == $sign => Ok(Self::$variant),)*
                    _ => Err(ReflectError::expected(concat!("one of", $(" ", $sign),*), value)),
                }
            }
        }
    };
}

signs! {
    /// What [`Compare`] asks. Only numbers have an order.
    Comparison { Less "<", AtMost "<=", Equal "==", Unequal "!=", AtLeast ">=", Greater ">" }
}

signs! {
    /// What [`Compute`] does. Points can be added and subtracted, and scaled by a number.
    Operation {
        Add "+", Subtract "-", Multiply "*", Divide "/", Least "min", Greatest "max", Distance "distance"
    }
}

/// Most values are numbers, which stay in registers. A whole [`Datum`] goes through memory, and is
/// several times as dear.
#[inline(always)]
fn number(side: &Operand<Datum>, which: usize, agent: &mut Agent<'_>) -> Option<f32> {
    match *side {
        Operand::Literal(Datum::Number(number)) => Some(number),
        Operand::Literal(_) => None,
        Operand::Key(key) => agent.number(key, which).copied(),
    }
}

#[inline(always)]
fn numbers([a, b]: [&Operand<Datum>; 2], agent: &mut Agent<'_>) -> Option<[f32; 2]> {
    Some([number(a, 0, agent)?, number(b, 1, agent)?])
}

#[inline(always)]
fn set_number(agent: &mut Agent<'_>, key: Symbol, value: f32) -> bool {
    match agent.number(key, 2) {
        Some(old) if value.is_finite() => {
            *old = value;
            true
        }
        _ => agent.board().set(key, value),
    }
}

leaf! {
    /// Gives a key a value.
    Set {
        /// the key to write.
        key: Symbol,
        /// what to write.
        value: Operand<Datum>;
    }
    instant |it, agent| match number(&it.value, 0, agent) {
        Some(number) => set_number(agent, it.key, number),
        None => {
            let value = agent.value(it.value)?;
            agent.board().set(it.key, value)
        }
    }
}

leaf! {
    /// Removes a key, and succeeds.
    Clear {
        /// the key.
        key: Symbol;
    }
    instant |it, agent| {
        agent.board().remove(it.key);
        true
    }
}

leaf! {
    /// Succeeds if a key has a value other than `false` or a dead entity.
    Has {
        /// the key.
        key: Symbol;
    }
    instant |it, agent| agent.value::<Datum>(Operand::Key(it.key))? != Datum::Bool(false)
}

leaf! {
    /// Succeeds if a comparison holds.
    Compare {
        /// the left side.
        a: Operand<Datum>,
        /// the comparison.
        is: Comparison,
        /// the right side.
        b: Operand<Datum>;
    }
    instant |it, agent| match numbers([&it.a, &it.b], agent) {
        Some([a, b]) => it.is.of_numbers(a, b),
        None => it.of_others(agent)?,
    },
    unless |it: &Compare| {
        let is_order = !matches!(it.is, Comparison::Equal | Comparison::Unequal);
        stray_text([it.a, it.b]).filter(|_| is_order)
    }
}

leaf! {
    /// Works out one key from two values. If the result is not finite it fails, and removes the key.
    Compute {
        /// the key to write.
        key: Symbol,
        /// the left side.
        a: Operand<Datum>,
        /// the operation.
        op: Operation,
        /// the right side.
        b: Operand<Datum>;
    }
    instant |it, agent| match numbers([&it.a, &it.b], agent) {
        Some([a, b]) => set_number(agent, it.key, it.op.of_numbers(a, b)),
        None => it.of_points(agent)?,
    },
    unless |it: &Compute| stray_text([it.a, it.b])
}

/// A text where there must be a number is most likely a key that lacks its sign.
fn stray_text(sides: [Operand<Datum>; 2]) -> Option<String> {
    sides.into_iter().find_map(|side| match side {
        Operand::Literal(Datum::Text(text)) => {
            Some(format!("expected a number, found {text:?}; a name to look up starts with \"$\""))
        }
        _ => None,
    })
}

impl Operation {
    #[inline]
    fn of_numbers(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Least => linefill_base::maths::min(a, b),
            Self::Greatest => linefill_base::maths::max(a, b),
            Self::Distance => (a - b).abs(),
        }
    }
}

impl Compute {
    #[inline(never)]
    fn of_points(&self, agent: &mut Agent<'_>) -> Option<bool> {
        let (a, b) = match (agent.value(self.a)?, agent.value(self.b)?) {
            (a @ Datum::Number(_), b) if self.op == Operation::Multiply => (b, a),
            sides => sides,
        };
        let a: Vec3 = a.in_world(agent.world)?;
        let result: Datum = match (self.op, b.in_world::<Vec3>(agent.world), f32::from_datum(b)) {
            (Operation::Add, Some(b), _) => (a + b).into(),
            (Operation::Subtract, Some(b), _) => (a - b).into(),
            (Operation::Distance, Some(b), _) => a.distance(b).into(),
            (Operation::Multiply, _, Some(b)) => (a * b).into(),
            (Operation::Divide, _, Some(b)) => (a / b).into(),
            _ => return None,
        };
        Some(agent.board().set(self.key, result))
    }
}

impl Comparison {
    #[inline]
    fn of_numbers(self, a: f32, b: f32) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::AtLeast => a >= b,
            Self::Greater => a > b,
        }
    }
}

impl Compare {
    #[inline(never)]
    fn of_others(&self, agent: &Agent<'_>) -> Option<bool> {
        let is_same = agent.value(self.a)? == agent.value(self.b)?;
        Some(self.is == if is_same { Comparison::Equal } else { Comparison::Unequal })
    }
}

leaf! {
    /// Succeeds at random.
    Chance {
        /// how often, from 0 to 1.
        of: Operand<f32>;
    }
    instant |it, agent| agent.value(it.of)? > agent.random().unit()
}

fn now(agent: &Agent<'_>) -> f32 {
    agent.world.resource::<Time>().seconds()
}

leaf! {
    /// Writes the time in seconds, for [`Recently`].
    Mark {
        /// the key to write.
        key: Symbol;
    }
    instant |it, agent| {
        let now = now(agent);
        agent.board().set(it.key, now)
    }
}

leaf! {
    /// Succeeds for a while after a key was [marked](Mark).
    Recently {
        /// the key.
        key: Symbol,
        /// how long.
        seconds: Operand<f32>;
    }
    instant |it, agent| now(agent) - agent.board().get::<f32>(it.key)? < agent.value(it.seconds)?
}
