//! The tree that reflected types turn into, and its serde form.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Error as _, Serialize, Serializer};

use super::{References, ReflectError};

/// A reflected value with its type left out.
///
/// A struct is a map, and a struct of one unnamed field is that field. Vectors and tuples are
/// lists. An enum is its variant's name, or a map from that name to the variant's data.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An empty `Option`.
    Null,
    /// True or false.
    Bool(bool),
    /// Any whole number.
    Integer(i128),
    /// An `f32`, kept apart so that it is written with no more digits than it has.
    Float(f32),
    /// An `f64`, and any fraction read from a file.
    Double(f64),
    /// A string.
    Text(String),
    /// A kind of thing and its id. Whoever saves it gives it a name first.
    Reference(&'static str, u64),
    /// Values in order.
    List(Vec<Value>),
    /// Named values in order. No name is repeated.
    Map(Vec<(String, Value)>),
}

impl Value {
    /// A map's value for a name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let Self::Map(fields) = self else { return None };
        fields.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// The id of a reference to a `kind` of thing, given as an id or by name.
    pub fn reference(
        &self,
        kind: &'static str,
        references: &mut dyn References,
    ) -> Result<u64, ReflectError> {
        let id = match self {
            Self::Reference(found, id) if *found == kind => Some(*id),
            Self::Text(name) => return references.resolve(kind, name).map_err(ReflectError::new),
            Self::Integer(id) => (*id).try_into().ok().and_then(|id| references.renumber(kind, id)),
            _ => None,
        };
        id.ok_or_else(|| ReflectError::expected(format_args!("the name of the {kind}"), self))
    }

    /// Puts what `replace` returns in the place of each reference, given its kind and id.
    #[doc(hidden)]
    pub fn replace_references(&mut self, replace: &mut impl FnMut(&'static str, u64) -> Self) {
        match self {
            Self::Reference(kind, id) => *self = replace(kind, *id),
            Self::List(items) => items.iter_mut().for_each(|item| item.replace_references(replace)),
            Self::Map(fields) => {
                fields.iter_mut().for_each(|(_, field)| field.replace_references(replace));
            }
            _ => {}
        }
    }

    /// Calls `visit` with this value and each that it holds.
    #[doc(hidden)]
    pub fn visit(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        match self {
            Self::List(items) => items.iter().for_each(|item| item.visit(visit)),
            Self::Map(fields) => fields.iter().for_each(|(_, field)| field.visit(visit)),
            _ => {}
        }
    }

    /// Calls `visit` with the kind and id of each reference in it.
    #[doc(hidden)]
    pub fn references(&self, mut visit: impl FnMut(&'static str, u64)) {
        self.visit(&mut |inner| {
            if let Self::Reference(kind, id) = *inner {
                visit(kind, id);
            }
        });
    }

    /// A list's items.
    pub fn items(&self) -> Result<&[Self], ReflectError> {
        let Self::List(items) = self else { return Err(ReflectError::expected("a list", self)) };
        Ok(items)
    }

    /// A map's names and values.
    pub fn fields(&self) -> Result<&[(String, Self)], ReflectError> {
        let Self::Map(fields) = self else { return Err(ReflectError::expected("an object", self)) };
        Ok(fields)
    }

    /// A few words for an error message, with any text quoted and cut short.
    pub(super) fn brief(&self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Bool(value) => value.to_string(),
            Self::Integer(value) => value.to_string(),
            Self::Float(value) => format!("{value:?}"),
            Self::Double(value) => format!("{value:?}"),
            Self::Text(text) => match text.char_indices().nth(60) {
                Some((cut, _)) => format!("{:?}…", &text[..cut]),
                None => format!("{text:?}"),
            },
            Self::Reference(kind, id) => format!("{kind} {id}"),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Map(_) => "an object".into(),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Integer(value) => match u64::try_from(*value) {
                Ok(value) => serializer.serialize_u64(value),
                Err(_) => {
                    serializer.serialize_i64(i64::try_from(*value).map_err(S::Error::custom)?)
                }
            },
            // JSON has no numbers for these, so they are the strings "inf", "-inf" and "NaN".
            Self::Float(value) if !value.is_finite() => serializer.collect_str(value),
            Self::Double(value) if !value.is_finite() => serializer.collect_str(value),
            // The one `f32` whose shortest digits, read as an `f64`, round to its neighbour.
            Self::Float(value) if value.abs() == 7.038531e-26 => {
                serializer.serialize_f64((*value).into())
            }
            Self::Float(value) => serializer.serialize_f32(*value),
            Self::Double(value) => serializer.serialize_f64(*value),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Reference(_, id) => serializer.serialize_u64(*id),
            Self::List(items) => serializer.collect_seq(items),
            Self::Map(fields) => {
                serializer.collect_map(fields.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Integer(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Integer(value.into()))
    }

    fn visit_f32<E>(self, value: f32) -> Result<Value, E> {
        Ok(Value::Float(value))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Double(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let fields = std::iter::from_fn(|| map.next_entry().transpose());
        let fields: Vec<(String, Value)> = fields.collect::<Result<_, _>>()?;
        let mut names: Vec<_> = fields.iter().map(|(name, _)| name).collect();
        names.sort_unstable();
        match names.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => {
                let name = Value::Text(pair[0].clone()).brief();
                Err(de::Error::custom(format_args!(
                    "{name} is given twice in the object that ends"
                )))
            }
            None => Ok(Value::Map(fields)),
        }
    }
}
