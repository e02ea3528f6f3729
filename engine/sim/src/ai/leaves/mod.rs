//! The engine's leaves.
//!
//! Each has a `new` that takes the settings that it needs, and a method for each other setting. One
//! fails if a setting names a key that is missing, has another type or holds a dead entity.

/// Declares a leaf: the settings that it needs, then `;` and those that have defaults.
macro_rules! leaf {
    (
        $(#[$doc:meta])* $name:ident {
            $($(#[$needed_doc:meta])* $needed:ident: $needed_type:ty),*;
            $($(#[$other_doc:meta])* $other:ident: $other_type:ty = $default:expr,)*
        }
        $timing:ident |$this:pat_param, $agent:ident| $body:expr $(, unless $check:expr)?
    ) => {
        $(#[$doc])*
        #[derive(linefill_ecs::Reflect, Clone, Debug, PartialEq)]
        #[must_use]
        pub struct $name {
            $($needed: $needed_type,)*
            $(#[reflect(default = $default.into())] $other: $other_type,)*
        }

        impl $name {
            /// The leaf, with its other settings at their defaults.
            $(#[doc = concat!("- `", stringify!($needed), "`:")] $(#[$needed_doc])*)*
            pub fn new($($needed: impl Into<$needed_type>),*) -> Self {
                Self { $($needed: $needed.into(),)* $($other: $default.into(),)* }
            }

            $(
                $(#[$other_doc])*
                #[doc = concat!("By default `", stringify!($default), "`.")]
                pub fn $other(mut self, value: impl Into<$other_type>) -> Self {
                    self.$other = value.into();
                    self
                }
            )*
        }

        impl $crate::Leaf for $name {
            const IS_INSTANT: bool = leaf!($timing);

            #[inline]
            fn tick(&self, agent: &mut $crate::Agent<'_>) -> $crate::Status {
                #[inline]
                fn attempt($this: &$name, $agent: &mut $crate::Agent<'_>) -> Option<impl Into<$crate::Status> + use<>> {
                    Some($body)
                }
                attempt(self, agent).map_or($crate::Status::Failure, Into::into)
            }

            fn mistake(&self) -> Option<String> {
                None $(.or_else(|| super::bare_name(stringify!($needed), &self.$needed)))*
                    $(.or_else(|| $check(self)))?
            }
        }
    };
    (instant) => { true };
    (lasting) => { false };
}

mod acting;
mod moving;
mod planning;
mod sensing;
mod values;

pub use acting::{Animate, Attack, PlaySound, Print, StopAnimation, Wait};
pub use moving::{Move, NextWaypoint, Turn};
pub use planning::{FindCover, Flank, Wander};
pub use sensing::{FindVisible, Locate, Near, Sees};
pub use values::{
    Chance, Clear, Compare, Comparison, Compute, Has, Mark, Operation, Recently, Set,
};

/// A setting that is a name in itself is not looked up, so a `$` before it is a slip.
fn bare_name(setting: &str, value: &dyn std::any::Any) -> Option<String> {
    let name = value.downcast_ref::<crate::Symbol>()?.strip_prefix('$')?;
    Some(format!("{setting:?} is a name and not a value: write {name:?}, with no \"$\""))
}

pub(crate) fn add_all(all: &mut crate::Vocabulary) {
    macro_rules! add {
        ($($leaf:ty),*) => { $(all.add_leaf::<$leaf>();)* };
    }
    add!(Set, Clear, Has, Compare, Compute, Chance, Mark, Recently);
    add!(Near, Sees, FindVisible, Locate, Turn, Move, NextWaypoint, FindCover, Flank, Wander);
    add!(Wait, Print, Attack, Animate, StopAnimation, PlaySound);
}
