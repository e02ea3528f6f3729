//! The names of everything that a player can press or push.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use winit::keyboard::KeyCode;

/// Defines an enum with a list of its variants, each of which is named as it is spelled.
macro_rules! listed {
    ($(#[$doc:meta])* $name:ident { $($variant:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum $name { $($variant),* }

        impl $name {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

macro_rules! keys {
    ($($key:ident $(= $code:ident)?),* $(,)?) => {
        listed! {
            /// A key by its place, named as on a US keyboard: `W` is above `S` in every layout.
            Key { $($key),* }
        }

        impl Key {
            pub(super) fn of(code: KeyCode) -> Option<Self> {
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
    ControlRight, AltLeft, AltRight, CapsLock, Insert, Delete, Home, End, PageUp, PageDown,
    Backquote, BracketLeft, BracketRight, Backslash, IntlBackslash, Semicolon, Quote, Comma, Period,
    Slash, Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
}

listed! {
    /// A mouse button.
    MouseButton { Left, Right, Middle, Back, Forward }
}

listed! {
    /// A gamepad's button, by its place, or one way of one of its sticks.
    Pad {
        South, East, West, North, Up, Down, Left, Right, Start, Select,
        LeftBumper, RightBumper, LeftTrigger, RightTrigger, LeftStick, RightStick,
        LeftStickLeft, LeftStickRight, LeftStickDown, LeftStickUp,
        RightStickLeft, RightStickRight, RightStickDown, RightStickUp,
    }
}

/// Anything with a value from 0 to 1 that an action can be bound to.
///
/// As text it is a key's name, such as `Space`, or `Mouse Left`, or `Pad South`, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Control {
    Key(Key),
    Mouse(MouseButton),
    Pad(Pad),
}

impl Control {
    pub(super) const COUNT: usize = Key::ALL.len() + MouseButton::ALL.len() + Pad::ALL.len();

    /// Whether it is on a gamepad.
    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad(_))
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        let keys = Key::ALL.iter().copied().map(Self::Key);
        let buttons = MouseButton::ALL.iter().copied().map(Self::Mouse);
        keys.chain(buttons).chain(Pad::ALL.iter().copied().map(Self::Pad))
    }

    /// Its place in [`all`](Self::all).
    pub(super) fn index(self) -> usize {
        match self {
            Self::Key(key) => key as usize,
            Self::Mouse(button) => Key::ALL.len() + button as usize,
            Self::Pad(pad) => Key::ALL.len() + MouseButton::ALL.len() + pad as usize,
        }
    }
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<Pad> for Control {
    fn from(pad: Pad) -> Self {
        Self::Pad(pad)
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key:?}"),
            Self::Mouse(button) => write!(f, "Mouse {button:?}"),
            Self::Pad(pad) => write!(f, "Pad {pad:?}"),
        }
    }
}

impl FromStr for Control {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_named = |control: &Self| control.to_string().eq_ignore_ascii_case(text.trim());
        Self::all().find(is_named).ok_or_else(|| {
            format!(
                r#"expected a control such as "Space", "Mouse Left" or "Pad South", found {text:?}"#
            )
        })
    }
}

impl Serialize for Control {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Control {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
