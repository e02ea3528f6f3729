//! The keyboard, mouse and gamepads, as view systems see them once a frame.
//!
//! Every change is kept in order until the frame ends, so that none hides another.

mod bindings;
mod capture;
mod control;
mod gamepads;
mod intents;

use glam::Vec2;
use linefill_ecs::Resource;
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

pub use bindings::Bindings;
pub(super) use capture::Capture;
pub use control::{Control, Key, MouseButton, Pad};
pub(super) use gamepads::Gamepads;
pub use intents::Intents;

/// A touchpad's pixels for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;
/// A stick or trigger goes down past the first value, and comes up below the second.
const DOWN_AND_UP: [f32; 2] = [0.5, 0.35];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    Value(Control, f32),
    Pressed(Control),
    Released(Control),
    Cursor(Vec2),
    Typed(char),
}

/// What the user has done since the last frame. Without a window, only what the program
/// [sets](Self::set).
#[derive(Resource, Debug)]
#[reflect(opaque)]
pub struct RawInput {
    values: [f32; Control::COUNT],
    down: [bool; Control::COUNT],
    pub(super) events: Vec<Event>,
    dragged: [Vec2; MouseButton::ALL.len()],
    wheel: f32,
    motion: Vec2,
    cursor: Option<Vec2>,
    has_focus: bool,
    /// A new window is told that it lacks the focus, which is not to lose it.
    was_told_of_focus: bool,
    lost_focus: bool,
    prefers_pad: bool,
}

impl Default for RawInput {
    fn default() -> Self {
        Self {
            values: [0.0; Control::COUNT],
            down: [false; Control::COUNT],
            events: Vec::new(),
            dragged: Default::default(),
            wheel: 0.0,
            motion: Vec2::ZERO,
            cursor: None,
            has_focus: true,
            was_told_of_focus: false,
            lost_focus: false,
            prefers_pad: false,
        }
    }
}

impl RawInput {
    /// Whether a control is down, or was for a moment since the last frame.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.down[control.index()] || self.presses(control) > 0
    }

    /// Whether a control went down since the last frame.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.presses(control) > 0
    }

    /// How many times a control went down since the last frame. Auto-repeat does not count.
    pub fn presses(&self, control: impl Into<Control>) -> usize {
        let control = control.into();
        self.all_pressed().filter(|&pressed| pressed == control).count()
    }

    /// Each control that went down since the last frame, in order.
    pub fn all_pressed(&self) -> impl Iterator<Item = Control> {
        self.events.iter().filter_map(|event| match event {
            Event::Pressed(control) => Some(*control),
            _ => None,
        })
    }

    /// How far a control is pushed, from 0 to 1.
    pub fn value(&self, control: impl Into<Control>) -> f32 {
        self.values[control.into().index()]
    }

    /// Where the mouse last was, in real pixels from the frame's top left.
    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    /// How far the mouse moved with a button down, in frame heights, with y down.
    pub fn dragged(&self, button: MouseButton) -> Vec2 {
        self.dragged[button as usize]
    }

    /// How far the mouse moved while the cursor was [captured](super::Cursor::Captured), in its own
    /// counts, with y down and no acceleration.
    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    /// How many notches the wheel turned away from the user.
    pub fn wheel(&self) -> f32 {
        self.wheel
    }

    /// Whether the window lost the keyboard since the last frame.
    pub fn lost_focus(&self) -> bool {
        self.lost_focus
    }

    /// Whether a gamepad has been used more recently than the mouse or keyboard.
    pub fn prefers_pad(&self) -> bool {
        self.prefers_pad
    }

    /// Moves a control to a value from 0 to 1, or a `bool`, as its device would.
    pub fn set(&mut self, control: impl Into<Control>, value: impl Into<f32>) {
        let (control, value) = (control.into(), linefill_base::maths::max(value.into(), 0.0));
        let (at, value) = (control.index(), value.min(1.0));
        if std::mem::replace(&mut self.values[at], value) == value {
            return;
        }
        self.events.push(Event::Value(control, value));
        let is_down = value > DOWN_AND_UP[usize::from(self.down[at])];
        match (std::mem::replace(&mut self.down[at], is_down), is_down) {
            (false, true) => {
                self.events.push(Event::Pressed(control));
                self.prefers_pad = control.is_pad();
            }
            (true, false) => self.events.push(Event::Released(control)),
            _ => {}
        }
    }

    /// Moves the mouse, as [`set`](Self::set) does a control.
    pub fn move_cursor(&mut self, pixel: Vec2) {
        if self.cursor.replace(pixel) != Some(pixel) {
            self.prefers_pad = false;
            if let Some(Event::Cursor(_)) = self.events.last() {
                self.events.pop();
            }
            self.events.push(Event::Cursor(pixel));
        }
    }

    /// Adds to the [`motion`](Self::motion), as [`set`](Self::set) moves a control.
    pub fn move_mouse(&mut self, counts: Vec2) {
        if counts.is_finite() {
            (self.motion, self.prefers_pad) = (self.motion + counts, false);
        }
    }

    /// Types into a menu's text field, as [`set`](Self::set) does a control.
    pub fn type_text(&mut self, text: &str) {
        self.events.extend(text.chars().filter(|it| !it.is_control()).map(Event::Typed));
    }

    /// Gives the window the keyboard or takes it away, which lets go of every control: releases that
    /// happen elsewhere are never heard of.
    pub fn set_focus(&mut self, has_focus: bool) {
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            self.lost_focus = true;
            Control::all().for_each(|control| self.set(control, false));
        }
    }

    pub(super) fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// Notes an event of a window that is `height` pixels tall.
    pub(super) fn note(&mut self, event: &WindowEvent, height: u32) {
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                let is_down = event.state.is_pressed();
                if let PhysicalKey::Code(code) = event.physical_key
                    && let Some(key) = Key::of(code)
                    && !(is_down && (event.repeat || is_synthetic))
                {
                    self.set(key, is_down);
                }
                if is_down && !is_synthetic {
                    self.type_text(event.text.as_deref().unwrap_or_default());
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                use winit::event::MouseButton::{Back, Forward, Left, Middle, Right};
                let at = [Left, Right, Middle, Back, Forward].iter().position(|&it| it == button);
                at.into_iter().for_each(|at| self.set(MouseButton::ALL[at], state.is_pressed()));
            }
            WindowEvent::CursorMoved { position, .. } => {
                let now = Vec2::new(position.x as f32, position.y as f32);
                let moved = (now - self.cursor.unwrap_or(now)) / height.max(1) as f32;
                for &button in MouseButton::ALL {
                    self.dragged[button as usize] += moved * self.value(button);
                }
                self.move_cursor(now);
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                }
            }
            WindowEvent::Focused(has_focus) => {
                self.set_focus(has_focus);
                self.lost_focus &= std::mem::replace(&mut self.was_told_of_focus, true);
            }
            _ => {}
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.events.clear();
        (self.dragged, self.wheel, self.motion, self.lost_focus) = Default::default();
    }
}
