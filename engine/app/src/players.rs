//! Gathers each player's actions for a tick, from the view's frames and from bots.
//!
//! Frames and ticks run at different rates, so an action may go down and up several times between two
//! ticks. Those changes are counted, and each tick takes one.

use std::borrow::Cow;

use linefill_ecs::World;
use linefill_net::Notice;
use linefill_sim::Actions;

pub(crate) type Bot = Box<dyn FnMut(&World, &mut Actions) + Send>;

/// The most changes of one action that wait for ticks. It bounds how late the latest can be.
#[cfg(feature = "client")]
const MOST_OWED: u8 = 16;

#[derive(Default)]
pub(crate) struct Players {
    /// What the next tick runs with.
    pub actions: Vec<Actions>,
    /// In a match, what else it is told.
    pub notices: Vec<Notice>,
    bots: Vec<(usize, Bot)>,
    /// The first player's, from the bindings.
    pub bound: Presses,
    /// Each player's, from view systems.
    intended: Vec<Presses>,
}

/// The actions of one player from one source, on their way to ticks.
#[derive(Default)]
pub(crate) struct Presses(Vec<Press>);

struct Press {
    action: Cow<'static, str>,
    /// The latest that was not 0.
    value: f32,
    /// Whether the last tick had it down.
    is_down: bool,
    /// How many times it has gone down or up since.
    owed: u8,
}

impl Presses {
    #[cfg(feature = "client")]
    #[expect(clippy::ptr_arg, reason = "cloning a borrowed name allocates nothing")]
    pub fn note(&mut self, action: &Cow<'static, str>, value: f32) {
        match self.0.iter_mut().find(|press| press.action == *action) {
            Some(press) => press.note(value),
            None if value == 0.0 => {}
            None => self.0.push(Press { action: action.clone(), value, is_down: false, owed: 1 }),
        }
    }

    fn give(&mut self, actions: &mut Actions) {
        self.0.retain_mut(|press| {
            press.is_down ^= press.owed > 0;
            press.owed = press.owed.saturating_sub(1);
            if press.is_down {
                actions.set(press.action.clone(), press.value);
            }
            press.is_down || press.owed > 0
        });
    }
}

#[cfg(feature = "client")]
impl Press {
    fn note(&mut self, value: f32) {
        if value != 0.0 {
            self.value = value;
        }
        if (value != 0.0) != (self.is_down ^ (self.owed % 2 == 1)) {
            self.owed = if self.owed < MOST_OWED { self.owed + 1 } else { self.owed - 1 };
        }
    }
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

impl Players {
    pub fn add_bot(&mut self, player: usize, bot: Bot) {
        seat(&mut self.actions, player);
        self.bots.push((player, bot));
    }

    #[cfg(feature = "client")]
    pub fn note_frame(&mut self, wanted: &[Actions]) {
        self.intended.resize_with(self.intended.len().max(wanted.len()), Presses::default);
        for (presses, wanted) in self.intended.iter_mut().zip(wanted) {
            presses.0.iter_mut().for_each(|press| press.note(wanted.value(&press.action)));
            wanted.iter().for_each(|(action, value)| presses.note(action, value));
        }
    }

    pub fn post_notices(&self, world: &mut World) {
        self.notices.iter().for_each(|notice| world.send_event(notice.clone()));
    }

    pub fn gather(&mut self, world: &World) {
        self.actions.iter_mut().for_each(Actions::clear);
        self.bound.give(seat(&mut self.actions, 0));
        for (player, presses) in self.intended.iter_mut().enumerate() {
            presses.give(seat(&mut self.actions, player));
        }
        self.bots.iter_mut().for_each(|(player, bot)| bot(world, seat(&mut self.actions, *player)));
    }
}
