//! A reflected type as code that does not know it sees it.

use std::any::type_name;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Mutex;

use super::{References, Reflect, ReflectError, Shape, Value};

/// A type's name with its generic arguments, such as `Scoped<Screen>`.
pub fn name_of<T: Reflect>() -> &'static str {
    // One string is made for each generic type in the program, and is never freed.
    static MADE: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let arguments = T::arguments();
    if arguments.is_empty() {
        return T::NAME;
    }
    let name = format!("{}<{}>", T::NAME, arguments.join(", "));
    let mut made = MADE.lock().expect("never poisoned");
    made.get(name.as_str()).copied().unwrap_or_else(|| {
        let name = &*name.leak();
        made.insert(name);
        name
    })
}

type Complete = fn(Option<&Value>, &Value, &mut dyn References) -> Result<Value, ReflectError>;

/// What the entries of a [`Registry`](crate::Registry) have in common.
#[derive(Clone, Copy)]
pub struct TypeInfo {
    name: &'static str,
    path: &'static str,
    shape: fn() -> Shape,
    complete: Complete,
}

impl TypeInfo {
    pub(crate) fn of<T: Reflect>() -> Self {
        let complete: Complete = |base, typed, references| {
            let Some(base) = base else { return Ok(T::from_value(typed, references)?.to_value()) };
            let mut value = T::from_value(base, references)?;
            value.patch(typed, references).map(|()| value.to_value())
        };
        Self { name: name_of::<T>(), path: type_name::<T>(), shape: T::shape, complete }
    }

    /// The name that files, reports and the world's hash know it by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its fields.
    pub fn shape(&self) -> Shape {
        (self.shape)()
    }

    /// Checks what a file gives for the type, and returns it whole, with names turned into ids.
    /// Omitted fields come from `base`, or else from the type's defaults.
    pub fn complete(
        &self,
        base: Option<&Value>,
        typed: &Value,
        references: &mut dyn References,
    ) -> Result<Value, ReflectError> {
        (self.complete)(base, typed, references)
    }

    /// A key that sorts types the same way in every process.
    pub(crate) fn order(&self) -> (&'static str, &'static str) {
        (self.name, self.path)
    }
}

impl fmt::Debug for TypeInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.path)
    }
}
