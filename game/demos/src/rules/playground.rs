//! The playground's bot. It has only a player's actions, and remembers nothing, so it can take over
//! from anywhere on the course.

use std::ops::Range;

use linefill::prelude::*;

use super::hero::Hands;

pub const LEVEL: &str = "builtin:/levels/playground.json";

/// Stretches of the course, along x.
const THROWING: Range<f32> = 9.0..14.0;
const LEDGES: Range<f32> = 26.5..30.0;
const QUAY: Range<f32> = 33.0..34.0;
const SWING: Range<f32> = 51.8..63.5;
/// The height of the quay.
const DECK: f32 = 4.0;
/// The ticks that it takes to step aboard the ferry.
const BOARDING: u64 = 25;

pub fn play(world: &World, actions: &mut Actions) -> Option<()> {
    let find = |name| world.names().find(name);
    let (hero, ferry, time) = (find("hero")?, find("ferry")?, *world.resource::<Time>());
    let (at, character) = (world.get::<Position2>(hero)?.0, world.get::<Character2>(hero)?);
    let feet = at.y - character.gait.half_length - character.gait.radius;
    // A button counts as pressed only if it was up in the tick before.
    let tap = time.tick.is_multiple_of(2);

    let route = world.get::<Oscillator2>(ferry)?;
    let sailed =
        |ticks| route.position_at_tick(time.tick + ticks, time.step).x - route.position(0.0).x;
    let is_climbing = LEDGES.contains(&at.x) && feet < DECK - 0.1;
    let walk = if character.ground() == Some(ferry) && sailed(0) < route.distance - 0.1 {
        (route.position_at_tick(time.tick, time.step).x - at.x).clamp(-1.0, 1.0)
    } else {
        let must_wait = QUAY.contains(&at.x) && sailed(0).max(sailed(BOARDING)) > 0.1;
        f32::from(!(must_wait || is_climbing && at.x > LEDGES.start + 1.5))
    };

    let (shin, ignored) = (Vec2::new(at.x, feet + character.gait.step_height + 0.05), [hero]);
    let ahead =
        world.resource::<Physics2>().cast_ray(shin, Vec2::X, 1.0, Filter::ALL.ignoring(&ignored));
    let is_blocked = ahead.is_some_and(|hit| hit.normal.y < 0.5);
    let wants_up = is_blocked || is_climbing || SWING.contains(&at.x);

    let (ball, is_flying) =
        (world.get::<Position2>(find("ball")?)?.0, character.ground().is_none());
    let wants_hands = match world.get::<Hands>(hero)?.held {
        Some(_) => at.x > THROWING.end && !is_flying,
        None => THROWING.contains(&at.x) && ball.distance(at) < 1.5,
    };
    let wants_hook = match character.hooked() {
        Some((_, anchor)) => at.x < anchor.x + 2.0,
        None => is_flying && (SWING.start + 1.0..SWING.start + 2.0).contains(&at.x),
    };
    actions.set("move_x", walk).set("jump", tap && wants_up && !is_flying);
    actions.set("throw", tap && wants_hands).set("hook", wants_hook);
    actions.set("dash", tap && (SWING.end + 1.0..SWING.end + 3.0).contains(&at.x));
    Some(())
}
