//! What keys, the mouse and a gamepad mean to a menu.
//!
//! A click may change the screen, and only the view's systems know to what. So the input that comes
//! after one waits for the next frame, and quick typing works at any frame rate.

use std::collections::VecDeque;

use glam::Vec2;
use linefill_ui::{Ui, UiInput};

use crate::client::input::Event;
use crate::client::{Control, Key, MouseButton, Pad, RawInput};

/// The seconds until a held control first repeats, and between repeats.
const REPEAT: [f32; 2] = [0.4, 0.09];

#[derive(Default)]
pub(super) struct Steering {
    waiting: VecDeque<Event>,
    held: Option<Held>,
    is_shifted: bool,
    /// Where the mouse was at the event in hand.
    cursor: Option<Vec2>,
}

/// The latest control that meant something, until it comes up.
struct Held {
    control: Control,
    meaning: UiInput,
    seconds_left: f32,
}

impl Steering {
    pub fn rest(&mut self) {
        self.waiting.clear();
        (self.held, self.is_shifted, self.cursor) = (None, false, None);
    }

    pub fn steer(&mut self, ui: &mut Ui, input: &RawInput, seconds: f32) {
        if let Some(held) = self.held.as_mut().filter(|held| input.value(held.control) > 0.0) {
            held.seconds_left -= seconds.min(REPEAT[1]);
            if held.seconds_left <= 0.0 && !matches!(held.meaning, UiInput::Accept | UiInput::Back)
            {
                held.seconds_left += REPEAT[1];
                ui.handle(held.meaning);
            }
        }
        self.waiting.extend(&input.events);
        while ui.clicked_any().is_none() && !ui.went_back() {
            let Some(event) = self.waiting.pop_front() else { break };
            match event {
                Event::Cursor(pixel) => self.cursor = Some(pixel),
                // The mouse may have moved while this menu was not listening.
                Event::Pressed(Control::Mouse(MouseButton::Left)) => {
                    let pixel = self.cursor.or(input.cursor());
                    pixel.into_iter().for_each(|pixel| ui.handle(UiInput::PointerMoved(pixel)));
                }
                _ => {}
            }
            self.translate(event, ui.takes_text()).into_iter().for_each(|it| ui.handle(it));
        }
    }

    fn translate(&mut self, event: Event, takes_text: bool) -> Option<UiInput> {
        match event {
            Event::Cursor(pixel) => Some(UiInput::PointerMoved(pixel)),
            Event::Pressed(Control::Mouse(MouseButton::Left)) => Some(UiInput::PointerDown),
            Event::Released(Control::Mouse(MouseButton::Left)) => Some(UiInput::PointerUp),
            Event::Value(Control::Key(Key::ShiftLeft | Key::ShiftRight), value) => {
                self.is_shifted = value > 0.0;
                None
            }
            Event::Pressed(control) => {
                let meaning = match meaning(control).filter(|_| !(takes_text && types(control)))? {
                    UiInput::Next if self.is_shifted => UiInput::Previous,
                    meaning => meaning,
                };
                self.held = Some(Held { control, meaning, seconds_left: REPEAT[0] });
                Some(meaning)
            }
            Event::Released(control) => self.held.take_if(|held| held.control == control).and(None),
            // The letter that has just moved the focus to a field is not typed into it.
            Event::Typed(_) if self.held.as_ref().is_some_and(|held| types(held.control)) => None,
            Event::Typed(character) => Some(UiInput::Char(character)),
            Event::Value(..) => None,
        }
    }
}

pub fn closes_menus(control: Control) -> bool {
    control == MouseButton::Left.into()
        || matches!(meaning(control), Some(UiInput::Accept | UiInput::Back))
}

fn types(control: Control) -> bool {
    matches!(control, Control::Key(Key::W | Key::A | Key::S | Key::D | Key::Space))
}

fn meaning(control: Control) -> Option<UiInput> {
    use Control::{Key as K, Pad as P};
    Some(match control {
        K(Key::Up | Key::W) | P(Pad::Up | Pad::LeftStickUp) => UiInput::Up,
        K(Key::Down | Key::S) | P(Pad::Down | Pad::LeftStickDown) => UiInput::Down,
        K(Key::Left | Key::A) | P(Pad::Left | Pad::LeftStickLeft) => UiInput::Left,
        K(Key::Right | Key::D) | P(Pad::Right | Pad::LeftStickRight) => UiInput::Right,
        K(Key::Tab) | P(Pad::RightBumper) => UiInput::Next,
        P(Pad::LeftBumper) => UiInput::Previous,
        K(Key::Enter | Key::NumpadEnter | Key::Space) | P(Pad::South) => UiInput::Accept,
        K(Key::Escape) | P(Pad::East | Pad::Start) | Control::Mouse(MouseButton::Back) => {
            UiInput::Back
        }
        K(Key::Backspace) => UiInput::Backspace,
        K(Key::Delete) => UiInput::Delete,
        K(Key::Home) => UiInput::Home,
        K(Key::End) => UiInput::End,
        _ => return None,
    })
}
