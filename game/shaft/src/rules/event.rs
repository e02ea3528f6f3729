//! What the rules tell each other, the bot and the view.

use linefill::prelude::*;

use super::{Loot, Reward, Species, Tile};

/// Something that happened, and where.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Event(pub What, pub Vec2);

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum What {
    Jumped,
    Landed,
    Reloaded,
    Fired,
    /// The button was pressed in the air with no bullets left.
    Clicked,
    Stomped,
    /// A shot hurt a foe.
    Hit,
    /// A shot met rock or armour.
    Glanced,
    Broke(Tile),
    /// With the combo that it makes, which is 0 on the ground.
    Killed(Species, u32),
    /// A landing ended a combo of this many kills, which was long enough to pay.
    Cashed(u32, Reward),
    Woke,
    Took(Loot),
    Hurt,
    Died,
    /// The hero entered the section of this depth, and everything moved up by one section. Earlier
    /// events' places are from before the move.
    Descended(u32),
}
