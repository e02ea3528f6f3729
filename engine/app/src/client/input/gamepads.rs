//! Reads gamepads into [`RawInput`]. All that are plugged in act as one.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::{Pad, RawInput};

/// How far a stick or trigger may rest from zero. What is left of its travel is stretched to 1.
const DEAD_ZONE: f32 = 0.15;

/// Has none where the system gives no access to them.
pub(crate) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        Self(Gilrs::new().ok())
    }

    pub fn poll(&mut self, input: &mut RawInput) {
        while let Some(event) = self.0.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                // Unlike keys, a pad goes on reporting while another window has the focus.
                _ if !input.has_focus() => {}
                EventType::ButtonChanged(button, value, _) => move_button(input, button, value),
                EventType::AxisChanged(axis, value, _) => move_axis(input, axis, value),
                EventType::Disconnected => Pad::ALL.iter().for_each(|&pad| input.set(pad, false)),
                _ => {}
            }
        }
    }
}

fn past_dead_zone(value: f32) -> f32 {
    (value - DEAD_ZONE) / (1.0 - DEAD_ZONE)
}

fn move_button(input: &mut RawInput, button: Button, value: f32) {
    let pad = match button {
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::West => Pad::West,
        Button::North => Pad::North,
        Button::DPadUp => Pad::Up,
        Button::DPadDown => Pad::Down,
        Button::DPadLeft => Pad::Left,
        Button::DPadRight => Pad::Right,
        Button::Start => Pad::Start,
        Button::Select => Pad::Select,
        Button::LeftTrigger => Pad::LeftBumper,
        Button::RightTrigger => Pad::RightBumper,
        Button::LeftTrigger2 => Pad::LeftTrigger,
        Button::RightTrigger2 => Pad::RightTrigger,
        Button::LeftThumb => Pad::LeftStick,
        Button::RightThumb => Pad::RightStick,
        _ => return,
    };
    input.set(pad, past_dead_zone(value));
}

/// gilrs has up and right positive.
fn move_axis(input: &mut RawInput, axis: Axis, value: f32) {
    let [less, more] = match axis {
        Axis::LeftStickX => [Pad::LeftStickLeft, Pad::LeftStickRight],
        Axis::LeftStickY => [Pad::LeftStickDown, Pad::LeftStickUp],
        Axis::RightStickX => [Pad::RightStickLeft, Pad::RightStickRight],
        Axis::RightStickY => [Pad::RightStickDown, Pad::RightStickUp],
        _ => return,
    };
    input.set(less, past_dead_zone(-value));
    input.set(more, past_dead_zone(value));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resting_stick_is_still_and_a_trembling_one_presses_once() {
        let mut input = RawInput::default();
        move_axis(&mut input, Axis::LeftStickY, -0.1);
        assert!(input.events.is_empty());
        for value in [0.5, 0.6, 0.55, 0.6, 0.5, 1.0] {
            move_axis(&mut input, Axis::LeftStickY, value);
        }
        assert_eq!(Vec::from_iter(input.all_pressed()), [Pad::LeftStickUp.into()]);
        assert_eq!([Pad::LeftStickUp, Pad::LeftStickDown].map(|way| input.value(way)), [1.0, 0.0]);
        move_button(&mut input, Button::RightTrigger2, 0.575);
        assert!((input.value(Pad::RightTrigger) - 0.5).abs() < 1e-6);
    }
}
