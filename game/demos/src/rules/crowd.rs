//! A square full of characters who jostle each other.

use linefill::Error;
use linefill::prelude::*;
use linefill_assets::HUMANOID_HEIGHT;

use super::{Arena, walkers};
use crate::Settings;

/// Square metres for each character.
const ROOM: f32 = 4.0;

pub fn set_up(app: &mut App, settings: &Settings) -> Result<(), Error> {
    let (count, mut random) = (settings.entities.unwrap_or(1000), Random::new(app.options().seed));
    app.world().insert_resource(Arena::holding(count, ROOM));
    app.world().resource_mut::<CollisionRules>().restitution = 0.0;
    walkers::set_up(app, settings, count, HUMANOID_HEIGHT, 0.35, &mut random)
}
