//! The run-time half of the derives, so that what they expand to stays short.

use std::marker::PhantomData;

use super::{References, Reflect, ReflectError, Value};

type Outcome<T> = Result<T, ReflectError>;

/// Checks that a value is a map whose names are all `known`.
pub fn check_fields(value: &Value, known: &[&str]) -> Outcome<()> {
    match value.fields()?.iter().find(|(name, _)| !known.contains(&name.as_str())) {
        Some((name, _)) => Err(ReflectError::unknown("field", name, known.iter().copied())),
        None => Ok(()),
    }
}

/// A field of a type that has no default. It may be omitted if it has its own, or can be null.
pub fn field<T: Reflect>(
    map: &Value,
    name: &str,
    references: &mut dyn References,
    default: impl FnOnce() -> Option<T>,
) -> Outcome<T> {
    match (map.get(name), default()) {
        (_, Some(mut field)) => patch_field(&mut field, map, name, references).map(|()| field),
        (Some(value), _) => T::from_value(value, references).map_err(|error| error.in_field(name)),
        (None, _) => T::from_value(&Value::Null, references).map_err(|_| {
            ReflectError::new(format!("the field {name:?} is missing, and has no default"))
        }),
    }
}

/// Patches a field if the map names it.
pub fn patch_field<T: Reflect>(
    field: &mut T,
    map: &Value,
    name: &str,
    references: &mut dyn References,
) -> Outcome<()> {
    let Some(value) = map.get(name) else { return Ok(()) };
    field.patch(value, references).map_err(|error| error.in_field(name))
}

/// Element `index` of a list that must have `len`.
pub fn element<T: Reflect>(
    list: &Value,
    len: usize,
    index: usize,
    references: &mut dyn References,
) -> Outcome<T> {
    match list {
        Value::List(items) if items.len() == len => {
            T::from_value(&items[index], references).map_err(|error| error.in_element(index))
        }
        _ => Err(ReflectError::expected(format_args!("a list of {len}"), list)),
    }
}

/// Which of the `known` variants a value names, and its data.
pub fn variant<'a>(value: &'a Value, known: &[&str]) -> Outcome<(usize, &'a Value)> {
    static NO_DATA: Value = Value::Map(Vec::new());
    let (name, data) = match value {
        Value::Text(name) => (name, &NO_DATA),
        Value::Map(fields) if fields.len() == 1 => (&fields[0].0, &fields[0].1),
        _ => {
            return Err(ReflectError::expected(format_args!("one of {}", known.join(", ")), value));
        }
    };
    match known.iter().position(|known| known == name) {
        Some(index) => Ok((index, data)),
        None => Err(ReflectError::unknown("variant", name, known.iter().copied())),
    }
}

/// A map of these fields.
pub fn map<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Map(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

/// Finds out whether a concrete type has a trait: `(&Probe::<T>::NEW).default_value()` picks the
/// method on `Probe` if `T: Default`, and the one on `&Probe` otherwise.
pub struct Probe<T>(PhantomData<T>);

impl<T> Probe<T> {
    /// The probe.
    pub const NEW: Self = Self(PhantomData);
}

/// See [`Probe`].
pub trait HasDefault<T> {
    /// The default.
    fn default_value(&self) -> Option<T>;
}

impl<T: Default> HasDefault<T> for Probe<T> {
    fn default_value(&self) -> Option<T> {
        Some(T::default())
    }
}

/// See [`Probe`].
pub trait LacksDefault<T> {
    /// Nothing.
    fn default_value(&self) -> Option<T> {
        None
    }
}

impl<T> LacksDefault<T> for &Probe<T> {}

/// See [`Probe`].
pub trait HasClone<T> {
    /// `T::clone`.
    fn cloner(&self) -> Option<fn(&T) -> T>;
}

impl<T: Clone> HasClone<T> for Probe<T> {
    #[inline(always)]
    fn cloner(&self) -> Option<fn(&T) -> T> {
        Some(T::clone)
    }
}

/// See [`Probe`].
pub trait LacksClone<T> {
    /// Nothing.
    #[inline(always)]
    fn cloner(&self) -> Option<fn(&T) -> T> {
        None
    }
}

impl<T> LacksClone<T> for &Probe<T> {}
