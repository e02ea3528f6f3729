//! Holds the pointer in the window, and passes on each of the mouse's motions once.
//!
//! X11 cannot lock the pointer, only confine it, and a server then reports every raw motion twice:
//! once to the grab and once to the root window.

use glam::Vec2;
use winit::window::{CursorGrabMode, Window};

/// After so many motions with no twin, the system is taken not to repeat them.
const MOST_SINGLES: u8 = 8;

#[derive(Default)]
pub(in crate::client) struct Capture {
    is_held: bool,
    /// Whether the motions from before the grab have all been heard.
    is_settled: bool,
    /// `None` for a locked pointer.
    echoes: Option<Echoes>,
}

#[derive(Default)]
struct Echoes {
    awaited: Option<Vec2>,
    singles: u8,
}

impl Capture {
    /// Called after every frame, so a grab that the system refuses is tried again.
    pub fn set(&mut self, window: &Window, is_wanted: bool) {
        if is_wanted == self.is_held {
            self.is_settled = self.is_held;
        } else if is_wanted {
            let grab = |mode| window.set_cursor_grab(mode).is_ok();
            let is_locked = grab(CursorGrabMode::Locked);
            self.is_held = is_locked || grab(CursorGrabMode::Confined);
            self.echoes = (!is_locked).then(Echoes::default);
        } else {
            _ = window.set_cursor_grab(CursorGrabMode::None);
            *self = Self::default();
        }
    }

    /// Whether a motion counts.
    pub fn admits(&mut self, motion: Vec2) -> bool {
        self.is_settled && !self.echoes.as_mut().is_some_and(|echoes| echoes.is_echo(motion))
    }
}

impl Echoes {
    fn is_echo(&mut self, motion: Vec2) -> bool {
        if self.singles >= MOST_SINGLES {
            return false;
        }
        let is_echo = self.awaited == Some(motion);
        self.singles += u8::from(self.awaited.is_some() && !is_echo);
        self.awaited = (!is_echo).then_some(motion);
        is_echo
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_motions_all_count_whether_or_not_the_system_repeats_them() {
        let steps = || (1..=20).chain([1; 30]).map(|step| Vec2::X * step as f32);
        for copies in [1, 2] {
            let mut echoes = Echoes::default();
            let heard = steps().flat_map(|step| std::iter::repeat_n(step, copies));
            assert!(heard.filter(|&step| !echoes.is_echo(step)).eq(steps()), "{copies}");
        }
    }
}
