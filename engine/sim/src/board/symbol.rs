//! Texts that are compared by their address.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::sync::{PoisonError, RwLock};

use linefill_ecs::Reflect;
use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use serde::{Serialize, Serializer};

/// A key, a name or a short text, as small and as quick to compare as a pointer. It compares with a
/// `&str` too, and dereferences to one.
///
/// Making one searches a table, so keep those that a hot loop uses. Each different text stays in
/// that table until the program ends.
#[derive(Clone, Copy)]
pub struct Symbol(&'static &'static str);

impl Symbol {
    /// The symbol for a text.
    pub fn new(text: &str) -> Self {
        static ALL: RwLock<BTreeMap<&str, Symbol>> = RwLock::new(BTreeMap::new());
        if let Some(&known) = ALL.read().unwrap_or_else(PoisonError::into_inner).get(text) {
            return known;
        }
        let text: &'static str = String::leak(text.into());
        let mut all = ALL.write().unwrap_or_else(PoisonError::into_inner);
        *all.entry(text).or_insert_with(|| Self(Box::leak(Box::new(text))))
    }

    /// Its text.
    pub fn as_str(self) -> &'static str {
        self.0
    }
}

/// The empty text.
impl Default for Symbol {
    fn default() -> Self {
        Self::new("")
    }
}

impl From<&str> for Symbol {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl Deref for Symbol {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

impl PartialEq for Symbol {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

impl PartialEq<&str> for Symbol {
    fn eq(&self, other: &&str) -> bool {
        self.0 == other
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(other.0)
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.0, f)
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl Reflect for Symbol {
    const NAME: &'static str = "Symbol";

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
        String::from_value(value, references).map(|text| Self::new(&text))
    }

    fn duplicate(&self) -> Self {
        *self
    }
}
