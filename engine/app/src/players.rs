//! Gathers each player's actions for a tick, from the view's frames and from bots.

use linefill_ecs::World;
use linefill_sim::Actions;

type Bot = Box<dyn FnMut(&World, &mut Actions) + Send>;

#[derive(Default)]
pub(crate) struct Players {
    /// What the next tick runs with.
    pub actions: Vec<Actions>,
    bots: Vec<(usize, Bot)>,
    /// What the latest frame asked for.
    held: Vec<Actions>,
    /// What any frame since the last tick asked for, so that a tap between two ticks counts.
    tapped: Vec<Actions>,
}

/// A player's place in a list, which grows to have one.
pub(crate) fn seat(all: &mut Vec<Actions>, player: usize) -> &mut Actions {
    assert!(
        player < Actions::MOST_PLAYERS,
        "players count from 0 to {}",
        Actions::MOST_PLAYERS - 1
    );
    all.resize_with(all.len().max(player + 1), Actions::default);
    &mut all[player]
}

fn merge(into: &mut Vec<Actions>, from: &[Actions]) {
    from.iter().enumerate().for_each(|(player, actions)| seat(into, player).merge(actions));
}

impl Players {
    pub fn add_bot(&mut self, player: usize, bot: Bot) {
        seat(&mut self.actions, player);
        self.bots.push((player, bot));
    }

    #[cfg(feature = "client")]
    pub fn note_frame(&mut self, wanted: &[Actions]) {
        self.held.iter_mut().for_each(Actions::clear);
        merge(&mut self.held, wanted);
        merge(&mut self.tapped, wanted);
    }

    pub fn gather(&mut self, world: &World) {
        self.actions.iter_mut().for_each(Actions::clear);
        merge(&mut self.actions, &self.tapped);
        merge(&mut self.actions, &self.held);
        self.tapped.iter_mut().for_each(Actions::clear);
        self.bots.iter_mut().for_each(|(player, bot)| bot(world, seat(&mut self.actions, *player)));
    }
}
