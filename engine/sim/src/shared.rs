//! Data that never changes, such as a file's, which components share.
//!
//! Reflection knows it by a hash of its contents and its source, and a table of what is loaded leads
//! from that back to the data. The state's hash takes only the contents, so it is the same wherever
//! the file lies.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use linefill_ecs::reflect::StateHasher;

#[derive(Debug)]
pub(crate) struct Shared<T>(Arc<Held<T>>);

#[derive(Debug)]
struct Held<T> {
    data: T,
    contents: u64,
    id: u64,
}

type Loaded = BTreeMap<(TypeId, u64), Weak<dyn Any + Send + Sync>>;

fn loaded() -> MutexGuard<'static, Loaded> {
    static LOADED: Mutex<Loaded> = Mutex::new(BTreeMap::new());
    LOADED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn hash_of(text: &str) -> u64 {
    let mut hasher = StateHasher::new();
    hasher.text(text);
    hasher.finish()
}

impl<T: Send + Sync + 'static> Shared<T> {
    /// If the same contents are loaded from the same source already, it shares those.
    pub fn new(data: T, contents: u64, source: &str) -> Self {
        let (id, mut loaded) = (contents.rotate_left(1) ^ hash_of(source), loaded());
        if loaded.len().is_power_of_two() {
            loaded.retain(|_, held| held.strong_count() > 0);
        }
        Self::find_in(&loaded, id).unwrap_or_else(|| {
            let held = Arc::new(Held { data, contents, id });
            loaded.insert((TypeId::of::<T>(), id), Arc::<Held<T>>::downgrade(&held));
            Self(held)
        })
    }

    pub fn find(id: u64) -> Option<Self> {
        Self::find_in(&loaded(), id)
    }

    fn find_in(loaded: &Loaded, id: u64) -> Option<Self> {
        loaded.get(&(TypeId::of::<T>(), id))?.upgrade()?.downcast().ok().map(Self)
    }
}

impl<T> Shared<T> {
    pub fn id(&self) -> u64 {
        self.0.id
    }

    pub fn contents(&self) -> u64 {
        self.0.contents
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.data
    }
}

/// Reflects a wrapper of a [`Shared`] as a reference of some kind.
macro_rules! reflect_shared {
    ($name:ident, $kind:literal, $wanted:literal) => {
        impl $name {
            /// The kind of reference by which levels and saves name one.
            #[doc(hidden)]
            pub const KIND: &str = $kind;

            /// A hash of its source and of all that it says. A file's layout does not change it.
            #[doc(hidden)]
            pub fn id(&self) -> u64 {
                self.0.id()
            }
        }

        const _: () = {
            use linefill_ecs::reflect::{
                References, Reflect, ReflectError, Shape, StateHasher, Value,
            };

            impl Reflect for $name {
                const NAME: &'static str = stringify!($name);

                fn shape() -> Shape {
                    Shape::Reference(Self::KIND)
                }

                fn hash_state(&self, hasher: &mut StateHasher) {
                    self.0.contents().hash_state(hasher);
                }

                fn to_value(&self) -> Value {
                    Value::Reference(Self::KIND, self.id())
                }

                fn from_value(
                    value: &Value,
                    references: &mut dyn References,
                ) -> Result<Self, ReflectError> {
                    let found =
                        $crate::shared::Shared::find(value.reference(Self::KIND, references)?);
                    found.map(Self).ok_or_else(|| ReflectError::expected($wanted, value))
                }

                fn duplicate(&self) -> Self {
                    self.clone()
                }
            }
        };
    };
}
pub(crate) use reflect_shared;
