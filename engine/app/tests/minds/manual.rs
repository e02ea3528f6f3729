//! The manual's files do what it says.

use super::*;

/// Writes each block that is headed with a file's name, and enters the last as a level.
fn example_of(page: &str) -> Stage {
    let mut stage = Stage::new();
    let blocks = page
        .split("```json ")
        .skip(1)
        .filter_map(|rest| rest.split("```").next()?.split_once('\n'));
    let files = Vec::from_iter(blocks.map(|(name, text)| stage.write(name, text)));
    stage.app.switch_level(&files[1]).unwrap();
    stage
}

#[test]
fn the_guard_walks_to_the_gate_and_back_and_then_chases() {
    let mut stage = example_of(include_str!("../../../../docs/ai.md"));
    assert!(stage.said(280).is_empty() && stage.place("guard").z > 5.0);
    let said = stage.said(320);
    assert!(matches!(&said[..], [one] if one.ends_with("Stop, thief!")), "{said:?}");
    assert!(stage.place("guard").distance(Vec3::new(4.0, 1.0, -9.0)) < 1.2);
}

#[test]
fn the_chandelier_drops_after_a_second() {
    let mut stage = example_of(include_str!("../../../../docs/scripting.md"));
    assert_eq!((stage.said(61), stage.place("chandelier").y), (vec!["60 Look out!".into()], 4.0));
    assert!(stage.run(60).place("chandelier").y < 0.0);
}
