//! Reflection for numbers, text, containers, glam's types and ids.

use glam::{IVec2, IVec3, Quat, UVec2, UVec3, Vec2, Vec3, Vec4};
use linefill_base::Random;

use super::derived::element;
use super::{References, Reflect, ReflectError, Shape, StateHasher, Value, name_of};
use crate::Entity;

/// Implements [`Reflect`] from one expression for each method. A type that is not generic is cloned.
macro_rules! reflect {
    (
        [] $type:ty, $name:expr, $shape:expr, |$this:ident, $hasher:ident| $($rest:tt)*
    ) => {
        reflect!([,] $type, $name, Vec::new(), $shape, |$this| Clone::clone($this), |$hasher| $($rest)*);
    };
    (
        [$(,)? $($generic:ident)* $(; $constant:ident)?] $type:ty, $name:expr, $arguments:expr, $shape:expr,
        |$this:ident| $duplicate:expr, |$hasher:ident| $hash:expr, $to_value:expr,
        |$value:ident, $references:pat_param| $from_value:expr $(; padding = $padding:expr)?
    ) => {
        impl<$($generic: Reflect,)* $(const $constant: usize)?> Reflect for $type {
            const NAME: &'static str = $name;

            fn arguments() -> Vec<String> {
                $arguments
            }

            #[inline]
            fn duplicate(&self) -> Self {
                let $this = self;
                $duplicate
            }

            fn shape() -> Shape {
                $shape
            }

            $(fn padding() -> usize {
                $padding
            })?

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

reflect!([T] Option<T>, "Option", vec![name_of::<T>().into()], Shape::Optional(T::shape),
    |this| this.as_ref().map(T::duplicate),
    |hasher| {
        this.is_some().hash_state(hasher);
        this.iter().for_each(|inner| inner.hash_state(hasher));
    },
    this.as_ref().map_or(Value::Null, T::to_value),
    |value, references| match value {
        Value::Null => Ok(None),
        _ => T::from_value(value, references).map(Some),
    };
    padding = (size_of::<Self>() + T::padding()).saturating_sub(size_of::<T>() + 1)
);

reflect!([T] Box<T>, "Box", vec![name_of::<T>().into()], T::shape(),
    |this| Box::new(T::duplicate(this)),
    |hasher| T::hash_state(this, hasher), T::to_value(this),
    |value, references| T::from_value(value, references).map(Box::new)
);

fn elements<T: Reflect>(
    value: &Value,
    references: &mut dyn References,
) -> Result<Vec<T>, ReflectError> {
    let len = value.items()?.len();
    (0..len).map(|index| element(value, len, index, references)).collect()
}

macro_rules! lists {
    ($($name:literal $type:ty),*) => {$(
        reflect!([T] $type, $name, vec![name_of::<T>().into()], Shape::List(T::shape),
            |this| this.iter().map(T::duplicate).collect(),
            |hasher| {
                hasher.count(this.len());
                this.iter().for_each(|item| item.hash_state(hasher));
            },
            Value::List(this.iter().map(T::to_value).collect()),
            |value, references| elements(value, references).map(Self::from)
        );
    )*};
}
lists!("Vec" Vec<T>, "VecDeque" std::collections::VecDeque<T>);

reflect!([T; N] [T; N], "array", vec![name_of::<T>().into(), N.to_string()],
    Shape::Tuple(vec![T::shape; N]),
    |this| this.each_ref().map(T::duplicate),
    |hasher| this.iter().for_each(|item| item.hash_state(hasher)),
    Value::List(this.iter().map(T::to_value).collect()),
    |value, references| {
        let wrong_length = || ReflectError::expected(format_args!("a list of {N}"), value);
        match value {
            Value::List(_) => elements(value, references)?.try_into().map_err(|_| wrong_length()),
            _ => Err(wrong_length()),
        }
    };
    padding = N * T::padding()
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
        reflect!([$($name)*] ($($name,)*), "tuple", vec![$(name_of::<$name>().into()),*],
            Shape::Tuple(vec![$($name::shape),*]),
            |this| ($(this.$index.duplicate(),)*),
            |hasher| { $(this.$index.hash_state(hasher);)* },
            Value::List(vec![$(this.$index.to_value()),*]),
            |value, references| {
                let len = [$($index),*].len();
                Ok(($(element(value, len, $index, references)?,)*))
            };
            padding = size_of::<Self>() $(+ $name::padding() - size_of::<$name>())*
        );
    };
}
for_tuples!(tuple_reflect);
