//! What must not compile: aliasing, escaping borrows, and common mistakes with the derives.
//!
//! `TRYBUILD=overwrite` records new wording. Keep out errors that quote the standard library
//! (`$RUST`): they depend on whether its source is installed.

#[test]
fn mistakes_get_messages_that_say_what_to_do() {
    trybuild::TestCases::new().compile_fail("tests/refused/*.rs");
}
