//! What a level lacks for a round to be played in it.

use std::collections::BTreeSet;

use linefill::prelude::*;

use super::guest::Guest;
use super::heist::Objective;
use super::robbers::Robber;

/// Each follows the words "the level".
pub fn faults(world: &mut World) -> Vec<String> {
    let guests = world.query_filtered::<Entity, (With<Guest>, With<Character3>, With<Position3>)>();
    let (guests, mut faults) = (Vec::from_iter(guests.iter()), Vec::new());
    match guests[..] {
        [guest] if world.names().tags(guest).any(|tag| tag == "player") => {}
        [_] => faults.push("has a guest with no \"player\" tag, whom no robber will see".into()),
        _ => faults.push(format!(
            "needs one Guest with a Character3 and a Position3, and has {}",
            guests.len()
        )),
    }
    type Unfit = Or<(Without<Character3>, Without<StateAnimator>, Without<Position3>)>;
    if !world.query_filtered::<Entity, (With<Robber>, Unfit)>().is_empty() {
        faults.push("has a Robber who lacks a Character3, a StateAnimator or a Position3".into());
    }
    let objectives = world.query_filtered::<&Objective, With<Position3>>();
    let steps = BTreeSet::from_iter(objectives.iter().map(|it| it.step));
    let missing = (0..steps.len().max(1) as u32).find(|step| !steps.contains(step));
    faults.extend(missing.map(|step| format!("has no Objective with a Position3 for step {step}")));
    faults
}
