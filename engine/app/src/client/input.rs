//! The keyboard and mouse, as view systems see them once a frame.

use glam::Vec2;
use linefill_ecs::Resource;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

/// A touchpad's pixels for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

macro_rules! keys {
    ($($key:ident $(= $code:ident)?),* $(,)?) => {
        /// A key by its place, named as on a US keyboard: `W` is above `S` in every layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum Key { $($key),* }

        impl Key {
            fn of(code: KeyCode) -> Option<Self> {
                match code {
                    $(keys!(@code $key $($code)?) => Some(Self::$key),)*
                    _ => None,
                }
            }
        }
    };
    (@code $key:ident) => { KeyCode::$key };
    (@code $key:ident $code:ident) => { KeyCode::$code };
}

keys! {
    A = KeyA, B = KeyB, C = KeyC, D = KeyD, E = KeyE, F = KeyF, G = KeyG, H = KeyH, I = KeyI,
    J = KeyJ, K = KeyK, L = KeyL, M = KeyM, N = KeyN, O = KeyO, P = KeyP, Q = KeyQ, R = KeyR,
    S = KeyS, T = KeyT, U = KeyU, V = KeyV, W = KeyW, X = KeyX, Y = KeyY, Z = KeyZ,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Left = ArrowLeft, Right = ArrowRight, Up = ArrowUp, Down = ArrowDown,
    Space, Enter, Escape, Tab, Backspace, Minus, Equal, ShiftLeft, ShiftRight, ControlLeft,
    ControlRight,
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Button {
    Left,
    Right,
    Middle,
}

/// What the user has done since the last frame. Without a window, nothing.
#[derive(Resource, Debug, Default)]
#[reflect(opaque)]
pub struct Input {
    held: u128,
    pressed: Vec<Key>,
    buttons: [bool; 3],
    dragged: [Vec2; 3],
    wheel: f32,
    cursor: Option<Vec2>,
}

impl Input {
    /// Whether a key is down, or was for a moment since the last frame.
    pub fn held(&self, key: Key) -> bool {
        self.held >> key as u32 & 1 != 0 || self.pressed.contains(&key)
    }

    /// How many times a key went down since the last frame. Auto-repeat does not count.
    pub fn presses(&self, key: Key) -> usize {
        self.pressed.iter().filter(|&&pressed| pressed == key).count()
    }

    /// How far the mouse moved with a button down, in frame heights, with y down.
    pub fn dragged(&self, button: Button) -> Vec2 {
        self.dragged[button as usize]
    }

    /// How many notches the wheel turned away from the user.
    pub fn wheel(&self) -> f32 {
        self.wheel
    }

    /// Notes an event of a window that is `height` pixels tall.
    pub(super) fn note(&mut self, event: &WindowEvent, height: u32) {
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                let PhysicalKey::Code(code) = event.physical_key else { return };
                let Some(key) = Key::of(code) else { return };
                let bit = 1 << key as u32;
                if event.state == ElementState::Released {
                    self.held &= !bit;
                } else if !event.repeat && !is_synthetic {
                    self.held |= bit;
                    self.pressed.push(key);
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let buttons = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];
                if let Some(at) = buttons.iter().position(|&known| known == button) {
                    self.buttons[at] = state.is_pressed();
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                let now = Vec2::new(position.x as f32, position.y as f32);
                let moved = (now - self.cursor.replace(now).unwrap_or(now)) / height.max(1) as f32;
                for (dragged, _) in
                    self.dragged.iter_mut().zip(self.buttons).filter(|(_, down)| *down)
                {
                    *dragged += moved;
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                }
            }
            // Releases that happen elsewhere are never heard of.
            WindowEvent::Focused(false) => (self.held, self.buttons) = Default::default(),
            _ => {}
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.pressed.clear();
        (self.dragged, self.wheel) = Default::default();
    }
}
