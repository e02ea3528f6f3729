//! The values on blackboards and pins, and the arguments that stand for them.

use std::fmt;

use glam::Vec3;
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use linefill_ecs::{Entity, Reflect, World};

use super::Symbol;
use crate::Position3;

/// A value of any type that a [`Blackboard`](super::Blackboard) can hold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Datum {
    Bool(bool),
    Number(f32),
    Point(Vec3),
    Text(Symbol),
    Entity(Entity),
}

// With its key, that is 24 bytes.
const _: () = assert!(size_of::<Datum>() == 16);

/// One of the types of a [`Datum`], or `Datum` itself.
pub trait FromDatum: Reflect + Copy + Into<Datum> {
    /// The value, if it has this type.
    fn from_datum(datum: Datum) -> Option<Self>;
}

impl Datum {
    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::Point(point) => point.is_finite(),
            _ => true,
        }
    }

    /// As a `T`. A dead entity is nothing, and a living one stands for its position too.
    #[inline]
    pub(crate) fn in_world<T: FromDatum>(self, world: &World) -> Option<T> {
        #[inline(never)]
        fn of_entity<T: FromDatum>(entity: Entity, world: &World) -> Option<T> {
            let placed = || T::from_datum(world.get::<Position3>(entity)?.0.into());
            world.contains(entity).then(|| T::from_datum(entity.into()).or_else(placed))?
        }
        match self {
            Self::Entity(entity) => of_entity(entity, world),
            other => T::from_datum(other),
        }
    }
}

impl FromDatum for Datum {
    #[inline]
    fn from_datum(datum: Datum) -> Option<Self> {
        Some(datum)
    }
}

macro_rules! types {
    ($($variant:ident $type:ty),*) => {$(
        impl From<$type> for Datum {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }

        impl From<$type> for Operand<$type> {
            fn from(value: $type) -> Self {
                Self::Literal(value)
            }
        }

        impl From<$type> for Operand<Datum> {
            fn from(value: $type) -> Self {
                Self::Literal(value.into())
            }
        }

        impl FromDatum for $type {
            #[inline]
            fn from_datum(datum: Datum) -> Option<Self> {
                if let Datum::$variant(value) = datum { Some(value) } else { None }
            }
        }
    )*};
}
types!(Bool bool, Number f32, Point Vec3, Text Symbol, Entity Entity);

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Number(value) => value.fmt(f),
            Self::Point(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
            Self::Entity(value) => write!(f, "entity {value}"),
        }
    }
}

impl Reflect for Datum {
    const NAME: &'static str = "Datum";

    fn shape() -> Shape {
        Shape::Opaque
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        match *self {
            Self::Bool(value) => (0u8, value).hash_state(hasher),
            Self::Number(value) => (1u8, value).hash_state(hasher),
            Self::Point(value) => (2u8, value).hash_state(hasher),
            Self::Text(value) => (3u8, value).hash_state(hasher),
            Self::Entity(value) => (4u8, value).hash_state(hasher),
        }
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Bool(value) => value.to_value(),
            Self::Number(value) => value.to_value(),
            Self::Point(value) => value.to_value(),
            Self::Text(value) => value.to_value(),
            Self::Entity(value) => Value::Map(vec![("entity".into(), value.to_value())]),
        }
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        const WANTED: &str = r#"true, false, a number, [x, y, z], a text or {"entity": NAME}"#;
        let datum = match value {
            Value::Bool(value) => Self::Bool(*value),
            Value::Integer(_) | Value::Float(_) | Value::Double(_) => {
                Self::Number(f32::from_value(value, references)?)
            }
            Value::List(_) => Self::Point(Vec3::from_value(value, references)?),
            Value::Text(text) => text.as_str().into(),
            Value::Map(fields) if fields.len() == 1 && fields[0].0 == "entity" => {
                let entity = Entity::from_value(&fields[0].1, references);
                Self::Entity(entity.map_err(|error| error.in_field("entity"))?)
            }
            _ => return Err(ReflectError::expected(WANTED, value)),
        };
        finite(datum, value)
    }

    fn duplicate(&self) -> Self {
        *self
    }
}

fn finite<T: FromDatum>(read: T, from: &Value) -> Result<T, ReflectError> {
    let is_finite = read.into().is_finite();
    is_finite.then_some(read).ok_or_else(|| ReflectError::expected("finite numbers", from))
}

/// An argument that is given either outright or by name. As text, in Rust or in a file, `"$speed"` is
/// the name `speed`, and `"$$5"` is the text `$5`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand<T> {
    /// This value.
    Literal(T),
    /// The value that has this key on the blackboard. `self` is the board's own entity.
    Key(Symbol),
}

/// Where a text is not a `T`, it is a key with or without its `$`.
impl<T: FromDatum> From<&str> for Operand<T> {
    fn from(text: &str) -> Self {
        let unmarked = text.strip_prefix('$');
        match T::from_datum(unmarked.unwrap_or(text).into()) {
            Some(literal) if unmarked.is_none_or(|rest| rest.starts_with('$')) => {
                Self::Literal(literal)
            }
            _ => Self::Key(unmarked.unwrap_or(text).into()),
        }
    }
}

impl<T: FromDatum> Reflect for Operand<T> {
    const NAME: &'static str = "Operand";

    fn arguments() -> Vec<String> {
        vec![T::NAME.into()]
    }

    fn shape() -> Shape {
        T::shape()
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        match *self {
            Self::Literal(value) => (false, value).hash_state(hasher),
            Self::Key(key) => (true, key).hash_state(hasher),
        }
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Literal(value) => match value.to_value() {
                Value::Text(text) if text.starts_with('$') => Value::Text(format!("${text}")),
                other => other,
            },
            Self::Key(key) => Value::Text(format!("${key}")),
        }
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        let is_text = |text: &str| T::from_datum(text.into()).is_some();
        match value {
            Value::Text(text) if text.starts_with('$') || is_text(text) => Ok(text.as_str().into()),
            _ => match (T::from_value(value, references), value) {
                (Ok(literal), _) => finite(literal, value).map(Self::Literal),
                (Err(error), Value::Text(_)) => {
                    Err(ReflectError::new(format!("{error}; a name to look up starts with \"$\"")))
                }
                (Err(error), _) => Err(error),
            },
        }
    }

    fn duplicate(&self) -> Self {
        *self
    }
}
