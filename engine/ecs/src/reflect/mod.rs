//! Types that can describe, hash, save and load themselves.
//!
//! Deriving `Component` or `Resource` derives [`Reflect`] too. A type turns into a [`Value`], a
//! small tree that serde can write in any self-describing format, so files, hashes and tools all
//! see the same fields.

pub(crate) mod derived;
mod error;
mod info;
mod standard;
mod value;

pub use error::ReflectError;
pub use info::{TypeInfo, name_of};
pub use linefill_base::StateHasher;
pub use value::Value;

/// A type whose fields tools can see. Derive it: see [`macro@crate::Reflect`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be reflected, so it cannot be hashed or saved",
    note = "add `#[derive(Reflect)]` to `{Self}`, or mark the field `#[reflect(skip)]` if it is no \
            part of the simulation's state"
)]
pub trait Reflect: Sized + 'static {
    /// The name in files, messages and reports, without generic arguments: see [`name_of`].
    const NAME: &'static str;

    /// The names of its generic arguments.
    fn arguments() -> Vec<String> {
        Vec::new()
    }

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

    /// A copy, for a snapshot. The derive uses `Clone` if the type has it, and otherwise copies
    /// each reflected field.
    fn duplicate(&self) -> Self {
        let copy = Self::from_value(&self.to_value(), &mut ());
        copy.unwrap_or_else(|error| panic!("`{}` cannot load its own value: {error}", Self::NAME))
    }

    /// How many of its bytes are there only for alignment, as far as its fields can tell.
    fn padding() -> usize {
        0
    }

    /// Whether it is opaque and not `Clone`, so that there is nothing of it to copy.
    #[doc(hidden)]
    fn is_scratch() -> bool {
        false
    }
}

/// Implements [`Reflect`] for a container as the list of its entries.
macro_rules! reflect_as_list {
    (
        [$($parameter:ident)?] $name:ident, $entry:ty,
        |$this:ident| $entries:expr, |$target:ident, $added:pat_param| $add:expr
    ) => {
        impl$(<$parameter: Reflect>)? Reflect for $name$(<$parameter>)? {
            const NAME: &'static str = stringify!($name);

            fn arguments() -> Vec<String> {
                vec![$($crate::reflect::name_of::<$parameter>().into())?]
            }

            fn shape() -> $crate::reflect::Shape {
                Vec::<$entry>::shape()
            }

            fn hash_state(&self, hasher: &mut $crate::reflect::StateHasher) {
                let $this = self;
                let count = $entries.inspect(|entry: &$entry| entry.hash_state(hasher)).count();
                hasher.count(count);
            }

            fn to_value(&self) -> $crate::reflect::Value {
                let $this = self;
                $crate::reflect::Value::List($entries.map(|entry: $entry| entry.to_value()).collect())
            }

            fn from_value(
                value: &$crate::reflect::Value,
                references: &mut dyn $crate::reflect::References,
            ) -> Result<Self, $crate::reflect::ReflectError> {
                let mut $target = Self::default();
                for $added in Vec::<$entry>::from_value(value, references)? {
                    $add;
                }
                Ok($target)
            }

            fn duplicate(&self) -> Self {
                self.copy()
            }
        }
    };
}
pub(crate) use reflect_as_list;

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
    fn resolve(&mut self, kind: &'static str, name: &str) -> Result<u64, String> {
        Err(format!("there is no {kind} named {name:?}"))
    }

    /// The id for one that a file gives as a number, as only a saved world may.
    fn renumber(&mut self, _kind: &'static str, _id: u64) -> Option<u64> {
        None
    }
}

/// Knows no names.
impl References for () {}
