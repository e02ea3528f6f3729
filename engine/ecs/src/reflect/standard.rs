//! Reflection for numbers, text, containers, glam's types and ids.

use glam::{IVec2, IVec3, Quat, UVec2, UVec3, Vec2, Vec3, Vec4};
use linefill_base::Random;

use super::derived::element;
use super::{References, Reflect, ReflectError, Shape, StateHasher, Value};
use crate::Entity;

/// Implements [`Reflect`] from one expression for each method.
macro_rules! reflect {
    (
        [$($generics:tt)*] $type:ty, $name:expr, $shape:expr,
        |$this:ident, $hasher:ident| $hash:expr, $to_value:expr,
        |$value:ident, $references:pat_param| $from_value:expr
    ) => {
        impl<$($generics)*> Reflect for $type {
            const NAME: &'static str = $name;

            fn shape() -> Shape {
                $shape
            }

            #[inline]
            fn hash_state(&self, $hasher: &mut StateHasher) {
                let $this = self;
                $hash;
            }

            fn to_value(&self) -> Value {
                let $this = self;
                $to_value
            }

            fn from_value($value: &Value, $references: &mut dyn References) -> Result<Self, ReflectError> {
                $from_value
            }
        }
    };
}

reflect!([] bool, "bool", Shape::Bool,
    |this, hasher| hasher.bytes(&[u8::from(*this)]), Value::Bool(*this),
    |value, _| match value {
        Value::Bool(value) => Ok(*value),
        _ => Err(ReflectError::expected("true or false", value)),
    }
);

reflect!([] String, "String", Shape::Text,
    |this, hasher| hasher.text(this), Value::Text(this.clone()),
    |value, _| match value {
        Value::Text(text) => Ok(text.clone()),
        _ => Err(ReflectError::expected("text", value)),
    }
);

/// A whole number, which a file may write as `1.0`.
fn whole(value: &Value) -> Option<i128> {
    match *value {
        Value::Integer(number) => Some(number),
        Value::Float(number) => whole(&Value::Double(number.into())),
        Value::Double(number) => (number.fract() == 0.0).then_some(number as i128),
        _ => None,
    }
}

macro_rules! integers {
    ($($type:ident)*) => {$(
        reflect!([] $type, stringify!($type), Shape::Integer,
            |this, hasher| hasher.bytes(&(*this as u64).to_le_bytes()), Value::Integer(*this as i128),
            |value, _| whole(value).and_then(|number| number.try_into().ok()).ok_or_else(|| {
                let wanted = format_args!("a whole number from {} to {}", $type::MIN, $type::MAX);
                ReflectError::expected(wanted, value)
            })
        );
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

fn number(value: &Value) -> Result<f64, ReflectError> {
    match value {
        Value::Integer(number) => Ok(*number as f64),
        Value::Float(number) => Ok((*number).into()),
        Value::Double(number) => Ok(*number),
        Value::Text(text) if text == "inf" => Ok(f64::INFINITY),
        Value::Text(text) if text == "-inf" => Ok(f64::NEG_INFINITY),
        Value::Text(text) if text == "NaN" => Ok(f64::NAN),
        _ => Err(ReflectError::expected("a number", value)),
    }
}

reflect!([] f32, "f32", Shape::Float,
    |this, hasher| hasher.float(*this), Value::Float(*this),
    |value, _| match number(value)? {
        wide if wide.is_finite() && (wide as f32).is_infinite() => {
            Err(ReflectError::expected("a number from -3.4e38 to 3.4e38", value))
        }
        wide => Ok(wide as f32),
    }
);

reflect!([] f64, "f64", Shape::Float,
    |this, hasher| hasher.bytes(&if this.is_nan() { f64::NAN } else { *this }.to_le_bytes()),
    Value::Double(*this),
    |value, _| number(value)
);

reflect!([] Entity, "Entity", Shape::Reference("entity"),
    |this, hasher| this.to_bits().hash_state(hasher), Value::Reference("entity", this.to_bits()),
    |value, references| Entity::from_bits(value.reference("entity", references)?)
        .ok_or_else(|| ReflectError::expected("an entity", value))
);

reflect!([] Random, "Random", Shape::Integer,
    |this, hasher| this.state().hash_state(hasher), this.state().to_value(),
    |value, references| u64::from_value(value, references).map(Random::new)
);

reflect!([T: Reflect] Option<T>, "Option", Shape::Optional(T::shape),
    |this, hasher| {
        this.is_some().hash_state(hasher);
        this.iter().for_each(|inner| inner.hash_state(hasher));
    },
    this.as_ref().map_or(Value::Null, T::to_value),
    |value, references| match value {
        Value::Null => Ok(None),
        _ => T::from_value(value, references).map(Some),
    }
);

reflect!([T: Reflect] Box<T>, T::NAME, T::shape(),
    |this, hasher| T::hash_state(this, hasher), T::to_value(this),
    |value, references| T::from_value(value, references).map(Box::new)
);

fn elements<T: Reflect>(
    value: &Value,
    references: &mut dyn References,
) -> Result<Vec<T>, ReflectError> {
    let Value::List(items) = value else { return Err(ReflectError::expected("a list", value)) };
    (0..items.len()).map(|index| element(value, items.len(), index, references)).collect()
}

macro_rules! lists {
    ($($name:literal $type:ty),*) => {$(
        reflect!([T: Reflect] $type, $name, Shape::List(T::shape),
            |this, hasher| {
                hasher.count(this.len());
                this.iter().for_each(|item| item.hash_state(hasher));
            },
            Value::List(this.iter().map(T::to_value).collect()),
            |value, references| elements(value, references).map(Self::from)
        );
    )*};
}
lists!("Vec" Vec<T>, "VecDeque" std::collections::VecDeque<T>);

reflect!([T: Reflect, const N: usize] [T; N], "array", Shape::Tuple(vec![T::shape; N]),
    |this, hasher| this.iter().for_each(|item| item.hash_state(hasher)),
    Value::List(this.iter().map(T::to_value).collect()),
    |value, references| {
        let wrong_length = || ReflectError::expected(format_args!("a list of {N}"), value);
        match value {
            Value::List(_) => elements(value, references)?.try_into().map_err(|_| wrong_length()),
            _ => Err(wrong_length()),
        }
    }
);

macro_rules! vectors {
    ($($type:ident $array:ty),*) => {$(
        reflect!([] $type, stringify!($type), <$array>::shape(),
            |this, hasher| this.to_array().hash_state(hasher), this.to_array().to_value(),
            |value, references| <$array>::from_value(value, references).map($type::from_array)
        );
    )*};
}
vectors!(Vec2 [f32; 2], Vec3 [f32; 3], Vec4 [f32; 4], Quat [f32; 4]);
vectors!(IVec2 [i32; 2], IVec3 [i32; 3], UVec2 [u32; 2], UVec3 [u32; 3]);

macro_rules! tuple_reflect {
    () => {};
    ($($name:ident $index:tt)*) => {
        reflect!([$($name: Reflect),*] ($($name,)*), "tuple", Shape::Tuple(vec![$($name::shape),*]),
            |this, hasher| { $(this.$index.hash_state(hasher);)* },
            Value::List(vec![$(this.$index.to_value()),*]),
            |value, references| {
                let len = [$($index),*].len();
                Ok(($(element(value, len, $index, references)?,)*))
            }
        );
    };
}
for_tuples!(tuple_reflect);
