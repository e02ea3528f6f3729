//! Named values on an entity, which levels fill, and trees and scripts read and write.

mod datum;
mod symbol;

use std::collections::BTreeMap;

use linefill_ecs::reflect::{References, ReflectError, Shape, StateHasher, Value};
use linefill_ecs::{Component, Reflect};

pub use datum::{Datum, FromDatum, Operand};
pub use symbol::Symbol;

/// Up to this many keys are found by their addresses, which is quicker than halving by their text.
const FEW: usize = 32;

/// An entity's named values. In a file it is an object such as
/// `{"speed": 2, "alert": false, "home": [0, 0, 4], "mood": "calm", "boss": {"entity": "ogre"}}`.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[reflect(manual)]
pub struct Blackboard(
    /// In order of text, so that equal boards are equal values.
    Vec<(Symbol, Datum)>,
);

impl Blackboard {
    /// The same board with one more value.
    #[must_use]
    pub fn with(mut self, key: impl Into<Symbol>, value: impl Into<Datum>) -> Self {
        self.set(key, value);
        self
    }

    /// A key's value, if it has one of that type. Any type is a [`Datum`].
    #[inline]
    pub fn get<T: FromDatum>(&self, key: impl Into<Symbol>) -> Option<T> {
        T::from_datum(self.0[self.place(key.into())?].1)
    }

    /// Gives a key a value. One that is infinite or NaN removes the key, and returns false.
    #[inline]
    pub fn set(&mut self, key: impl Into<Symbol>, value: impl Into<Datum>) -> bool {
        let (key, value) = (key.into(), value.into());
        match (self.place(key), value.is_finite()) {
            (Some(at), true) => self.0[at].1 = value,
            (None, true) => self.add(key, value),
            (_, false) => _ = self.remove(key),
        }
        value.is_finite()
    }

    /// Takes a key's value away.
    pub fn remove(&mut self, key: impl Into<Symbol>) -> Option<Datum> {
        Some(self.0.remove(self.place(key.into())?).1)
    }

    /// Each key and its value, in order of key.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Symbol, Datum)> {
        self.0.iter().copied()
    }

    /// Starts loading its first few cache lines.
    #[inline]
    pub(crate) fn prefetch(&self) {
        (0..self.0.len().min(12))
            .step_by(2)
            .for_each(|at| linefill_base::stream::prefetch(&self.0, at));
    }

    /// A key's number, in place. Whoever writes it must keep it finite. `guess` is tried first, and is
    /// left at the key's place.
    #[inline(always)]
    pub(crate) fn number(&mut self, key: Symbol, guess: &mut usize) -> Option<&mut f32> {
        if self.0.get(*guess).is_none_or(|entry| entry.0 != key) {
            *guess = self.place(key)?;
        }
        if let Datum::Number(number) = &mut self.0[*guess].1 { Some(number) } else { None }
    }

    #[inline(always)]
    fn place(&self, key: Symbol) -> Option<usize> {
        match self.0.len() {
            ..=FEW => self.0.iter().position(|entry| entry.0 == key),
            _ => self.place_among_many(key),
        }
    }

    #[inline(never)]
    fn place_among_many(&self, key: Symbol) -> Option<usize> {
        self.0.binary_search_by_key(&key, |entry| entry.0).ok()
    }

    #[cold]
    fn add(&mut self, key: Symbol, value: Datum) {
        self.0.insert(self.0.partition_point(|entry| entry.0 < key), (key, value));
    }
}

impl Reflect for Blackboard {
    const NAME: &'static str = "Blackboard";

    fn shape() -> Shape {
        Shape::Struct(Vec::new())
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        self.0.hash_state(hasher);
    }

    fn to_value(&self) -> Value {
        Value::Map(self.iter().map(|(key, value)| (key.to_string(), value.to_value())).collect())
    }

    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError> {
        let mut board = Self::default();
        board.patch(value, references).map(|()| board)
    }

    /// `null` removes a key. So does `{"entity": null}`, which is how a level keeps a dead entity.
    fn patch(&mut self, map: &Value, references: &mut dyn References) -> Result<(), ReflectError> {
        let mut all: BTreeMap<_, _> = self.iter().collect();
        for (key, value) in map.fields()? {
            if *value.get("entity").unwrap_or(value) == Value::Null {
                all.remove(&Symbol::new(key));
            } else {
                let datum = Datum::from_value(value, references);
                all.insert(Symbol::new(key), datum.map_err(|error| error.in_field(key))?);
            }
        }
        self.0 = all.into_iter().collect();
        Ok(())
    }

    fn duplicate(&self) -> Self {
        self.clone()
    }
}
