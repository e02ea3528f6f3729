//! What the derives say about common mistakes. `TRYBUILD=overwrite` records new wording.

#[test]
fn mistakes_get_messages_that_say_what_to_do() {
    trybuild::TestCases::new().compile_fail("tests/refused/*.rs");
}
