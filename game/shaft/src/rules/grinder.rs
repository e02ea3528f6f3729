//! The machine that follows the hero down. It gets faster without limit, so every run ends.

use linefill::prelude::*;

use super::{Difficulty, Event, Hero, STEP, Shaft};

/// It is never further above the hero than this, so that speed cannot be saved up.
const LEASH: f32 = 230.0;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Grinder {
    /// The height of its teeth.
    pub y: f32,
    /// What that was a tick ago.
    pub previous: f32,
}

pub(super) fn grind(
    mut grinder: ResMut<Grinder>,
    mut hero: ResMut<Hero>,
    shaft: Res<Shaft>,
    mut events: EventWriter<Event>,
) {
    grinder.previous = grinder.y;
    if hero.body.is_live {
        let (speed, height) = (Difficulty::at(shaft.depth).grinder_speed, hero.body.position.y);
        grinder.y = (grinder.y - speed * STEP).min(height + LEASH);
        if grinder.y < height {
            hero.die(&mut |event| events.send(event));
        }
    }
}
