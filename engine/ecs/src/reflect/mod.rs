//! Types that can describe, hash, save and load themselves.
//!
//! Deriving `Component` or `Resource` derives [`Reflect`] too. A type turns into a [`Value`], a
//! small tree that serde can write in any self-describing format, so files, hashes and tools all
//! see the same fields.

pub(crate) mod derived;
mod error;
mod standard;
mod value;

pub use error::ReflectError;
pub use linefill_base::StateHasher;
pub use value::Value;

/// A type whose fields tools can see. Derive it: see [`macro@crate::Reflect`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be reflected, so it cannot be hashed or saved",
    note = "add `#[derive(Reflect)]` to `{Self}`, or mark the field `#[reflect(skip)]` if it is no \
            part of the simulation's state"
)]
pub trait Reflect: Sized + 'static {
    /// The name in files, messages and reports.
    const NAME: &'static str;

    /// What it is made of.
    fn shape() -> Shape;

    /// Adds every reflected field to a hash.
    fn hash_state(&self, hasher: &mut StateHasher);

    /// Its fields as a tree.
    fn to_value(&self) -> Value;

    /// Builds it from a tree. Omitted fields come from its `Default`, if it has one.
    fn from_value(value: &Value, references: &mut dyn References) -> Result<Self, ReflectError>;

    /// Changes the fields that the tree names and keeps the rest. After an error, some may have
    /// changed.
    fn patch(
        &mut self,
        value: &Value,
        references: &mut dyn References,
    ) -> Result<(), ReflectError> {
        *self = Self::from_value(value, references)?;
        Ok(())
    }
}

/// What a reflected type is made of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// True or false.
    Bool,
    /// A whole number.
    Integer,
    /// A floating-point number.
    Float,
    /// A string.
    Text,
    /// The id of something, such as an `"entity"` or an `"image"`, which files give by name.
    Reference(&'static str),
    /// A value or nothing.
    Optional(fn() -> Shape),
    /// Any number of values of one shape.
    List(fn() -> Shape),
    /// A fixed number of values, such as a vector's coordinates.
    Tuple(Vec<fn() -> Shape>),
    /// Named fields, in declared order.
    Struct(Vec<Member>),
    /// Named variants, each with the shape of its data.
    Enum(Vec<Member>),
    /// Nothing that tools can see.
    Opaque,
}

/// A field or variant: its name, and the function that gives its shape.
pub type Member = (&'static str, fn() -> Shape);

/// Turns the names in a file into the ids that components hold.
pub trait References {
    /// The id of the `kind` of thing that has this name, or why there is none.
    fn resolve(&mut self, kind: &'static str, name: &str) -> Result<u64, String>;
}

/// Knows no names.
impl References for () {
    fn resolve(&mut self, kind: &'static str, name: &str) -> Result<u64, String> {
        Err(format!("there is no {kind} named {name:?}"))
    }
}
