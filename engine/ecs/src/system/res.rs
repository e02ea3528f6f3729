//! Resources as system parameters.

use std::ops::{Deref, DerefMut};

use super::{Access, Context, ReadOnlyParam, SystemParam};
use crate::Resource;
use crate::reflect::name_of;
use crate::resource::Slot;

/// A system parameter that reads a resource. Use `Option<Res<T>>` if it may be absent.
pub struct Res<'w, T: Resource>(&'w T);

/// A system parameter that writes a resource. Use `Option<ResMut<T>>` if it may be absent.
pub struct ResMut<'w, T: Resource>(&'w mut T);

impl<T: Resource> DerefMut for ResMut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.0
    }
}

macro_rules! resource_param {
    ($param:ident, $writes:literal, $absent:expr, $($borrow:tt)*) => {
        impl<T: Resource> Deref for $param<'_, T> {
            type Target = T;

            #[inline(always)]
            fn deref(&self) -> &T {
                self.0
            }
        }

        // SAFETY: it declares the one resource that it borrows, and how.
        unsafe impl<T: Resource> SystemParam for Option<$param<'_, T>> {
            type State = Slot<T>;
            type Item<'w> = Option<$param<'w, T>>;

            fn declare(access: &mut Access) {
                access.resource::<T, T>(stringify!($param), $writes);
            }

            #[inline(always)]
            unsafe fn fetch<'w>(slot: &'w mut Slot<T>, context: Context<'w>) -> Self::Item<'w> {
                // SAFETY: the caller grants the declared access for `'w`.
                let borrow = |pointer: *mut T| $param(unsafe { $($borrow)* *pointer });
                slot.pointer(context.world).map(borrow).or($absent)
            }
        }

        // SAFETY: as its optional form.
        unsafe impl<T: Resource> SystemParam for $param<'_, T> {
            type State = Slot<T>;
            type Item<'w> = $param<'w, T>;

            fn declare(access: &mut Access) {
                Option::<Self>::declare(access);
            }

            #[inline(always)]
            unsafe fn fetch<'w>(state: &'w mut Slot<T>, context: Context<'w>) -> Self::Item<'w> {
                // SAFETY: the access is the same.
                let resource = unsafe { Option::<Self>::fetch(state, context) };
                resource.unwrap_or_else(|| missing(context.system, name_of::<T>))
            }
        }
    };
}
resource_param!(Res, false, T::ABSENT.map(Res), &);
resource_param!(ResMut, true, None, &mut);

// SAFETY: it only reads.
unsafe impl<T: Resource> ReadOnlyParam for Res<'_, T> {}
// SAFETY: it only reads.
unsafe impl<T: Resource> ReadOnlyParam for Option<Res<'_, T>> {}

#[cold]
fn missing(system: &str, name: fn() -> &'static str) -> ! {
    let resource = name();
    panic!(
        "the system `{system}` needs the resource `{resource}`: insert it before the system runs"
    )
}
