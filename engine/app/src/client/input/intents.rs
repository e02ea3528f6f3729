//! How view systems reach the simulation.

use linefill_ecs::Resource;
use linefill_sim::Actions;

use crate::players::seat;

/// What the players at this machine want. It is emptied before each frame, view systems fill it
/// from the [`RawInput`](super::RawInput), and the ticks that follow get it as their
/// [`Inputs`](linefill_sim::Inputs).
#[derive(Resource, Default)]
pub struct Intents(pub(crate) Vec<Actions>);

impl Intents {
    /// One player's actions. Panics unless the player is below [`Actions::MOST_PLAYERS`].
    pub fn player(&mut self, player: usize) -> &mut Actions {
        seat(&mut self.0, player)
    }
}
