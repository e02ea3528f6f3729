//! Names that components and events carry.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use linefill_ecs::Reflect;
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use serde::{Serialize, Serializer};

/// A text that is cloned without allocating. It compares with a `&str`, and dereferences to one.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Label(Arc<str>);

impl From<&str> for Label {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl Deref for Label {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for Label {
    fn eq(&self, other: &&str) -> bool {
        *self.0 == **other
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl Reflect for Label {
    const NAME: &'static str = "Label";

    fn shape() -> Shape {
        Shape::Text
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.text(self);
    }

    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        String::from_value(value, references).map(|text| Self(text.into()))
    }

    fn duplicate(&self) -> Self {
        self.clone()
    }
}
