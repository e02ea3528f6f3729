//! Rigid bodies through the public interface, against formulas and against parry.
#![allow(clippy::disallowed_methods, reason = "the formulas must not share the engine's maths")]

/// Makes a test in each dimension of a function that is generic over it.
macro_rules! in_both_dimensions {
    ($(fn $name:ident<$d:ident>() $body:block)*) => {$(
        fn $name<const $d: usize>() $body

        mod $name {
            #[test]
            fn in_2d() {
                super::$name::<2>();
            }

            #[test]
            fn in_3d() {
                super::$name::<3>();
            }
        }
    )*};
}

/// Asserts that two numbers or two vectors are no further apart than the third argument.
macro_rules! assert_near {
    ($found:expr, $expected:expr, $within:expr $(, $($context:tt)+)?) => {{
        let (found, expected) = ($found, $expected);
        let context = String::new() $(+ ": " + &format!($($context)+))?;
        let gap = $crate::yard::Apart::apart(found, expected);
        assert!(gap <= $within, "{} is {found}, not {expected}{context}", stringify!($found));
    }};
}

mod bad_input;
mod contact_laws;
mod events;
mod fast;
mod forms;
mod free_motion;
mod hard_cases;
mod joints;
mod kinds;
mod limits;
mod oracle;
mod pairs;
mod queries;
mod repeatable;
mod riding;
mod sleep;
mod walker;
mod walking;
mod yard;
