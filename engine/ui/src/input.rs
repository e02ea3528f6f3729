//! Turns a pointer, keys and a gamepad into the frame's events.

use glam::Vec2;

use crate::Ui;
use crate::node::Kind;

/// One thing that the player did, whatever the device.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum UiInput {
    /// The pointer is here, in real pixels. A control under it takes the focus.
    PointerMoved(Vec2),
    /// The pointer's button went down.
    PointerDown,
    /// It came up, which clicks a button if it also went down there.
    PointerUp,
    /// Moves the focus, or picks a field's character.
    Up,
    /// As [`Up`](Self::Up).
    Down,
    /// Moves the focus, a slider or a field's caret.
    Left,
    /// As [`Left`](Self::Left).
    Right,
    /// Focuses the next control in the script's order.
    Next,
    /// Focuses the one before.
    Previous,
    /// Clicks a button, or starts or submits a field.
    Accept,
    /// Stops editing a field, or else asks to leave the screen.
    Back,
    /// Types into the focused field.
    Char(char),
    /// Deletes before the caret.
    Backspace,
    /// Deletes after the caret.
    Delete,
    /// To the start of a field or slider, or to the first control.
    Home,
    /// To the end of a field or slider, or to the last control.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Clicked(usize),
    Changed(usize),
    Submitted(usize),
    BeganEditing,
    MovedFocus,
    WentBack,
}

impl Ui {
    /// Forgets the last frame's events.
    #[doc(hidden)]
    pub fn begin_frame(&mut self) {
        self.events.clear();
    }

    /// Applies one input to the shown screen.
    #[doc(hidden)]
    pub fn handle(&mut self, input: UiInput) {
        self.lay_out(self.size, self.scale);
        self.editing = self.edited();
        self.pressed = self.pressed.filter(|&index| self.usable(index));
        match input {
            UiInput::PointerMoved(to) => self.move_pointer(to),
            UiInput::PointerDown => self.press(),
            UiInput::PointerUp => self.release(),
            _ if self.shown.is_none() || self.edit(input) => {}
            UiInput::Back => self.events.push(Event::WentBack),
            _ => self.key(input),
        }
    }

    /// Whether this button was clicked in this frame.
    pub fn clicked(&self, id: &str) -> bool {
        self.happened(id, Event::Clicked)
    }

    /// The id of the first button that was clicked in this frame.
    pub fn clicked_any(&self) -> Option<&str> {
        self.events.iter().find_map(|event| match event {
            Event::Clicked(index) => self.nodes[*index].id.as_deref(),
            _ => None,
        })
    }

    /// Whether the player changed this slider or field in this frame.
    pub fn changed(&self, id: &str) -> bool {
        self.happened(id, Event::Changed)
    }

    /// Whether the player accepted this field's text in this frame.
    pub fn submitted(&self, id: &str) -> bool {
        self.happened(id, Event::Submitted)
    }

    /// Whether the player asked to leave the screen in this frame.
    pub fn went_back(&self) -> bool {
        self.events.contains(&Event::WentBack)
    }

    /// Whether the player moved the focus in this frame.
    pub fn moved_focus(&self) -> bool {
        self.events.contains(&Event::MovedFocus)
    }

    fn happened(&self, id: &str, event: fn(usize) -> Event) -> bool {
        self.ids.get(id).is_some_and(|&index| self.events.contains(&event(index)))
    }

    fn key(&mut self, input: UiInput) {
        let Some(index) = self.focused_node() else { return };
        let node = &self.nodes[index];
        let (value, step, [min, max]) = (f64::from(node.value), node.step, node.range);
        // From a value between two steps, such as a `max` that is no multiple, go to the nearer.
        let steps = (value - min) / step;
        match (node.kind, input) {
            (Kind::Button, UiInput::Accept) => self.events.push(Event::Clicked(index)),
            (Kind::Slider, UiInput::Left) => self.slide(index, min + (steps - 1.01).ceil() * step),
            (Kind::Slider, UiInput::Right) => {
                self.slide(index, min + (steps + 1.01).floor() * step);
            }
            (Kind::Slider, UiInput::Home) => self.slide(index, min),
            (Kind::Slider, UiInput::End) => self.slide(index, max),
            _ => self.move_focus(match input {
                UiInput::Up => self.control_towards(index, Vec2::NEG_Y),
                UiInput::Down => self.control_towards(index, Vec2::Y),
                UiInput::Left => self.control_towards(index, Vec2::NEG_X),
                UiInput::Right => self.control_towards(index, Vec2::X),
                UiInput::Next => self.next_control(index),
                UiInput::Previous => self.previous_control(index),
                UiInput::Home => self.controls().next(),
                UiInput::End => self.controls().next_back(),
                _ => None,
            }),
        }
    }

    fn slide(&mut self, index: usize, to: f64) {
        let node = &mut self.nodes[index];
        let before = node.value;
        node.set_value(to);
        if node.value != before {
            node.overridden.value = true;
            self.events.push(Event::Changed(index));
        }
    }

    /// The topmost control under the pointer.
    pub(crate) fn hovered(&self) -> Option<usize> {
        let pointer = self.pointer?;
        self.controls().rfind(|&index| {
            let rect = self.nodes[index].rect;
            pointer.cmpge(rect.min).all() && pointer.cmplt(rect.max).all()
        })
    }

    fn move_pointer(&mut self, to: Vec2) {
        // A pointer that rests on a control must not take the focus back from the keys.
        if !to.is_finite() || self.pointer.replace(to) == Some(to) {
            return;
        }
        match self.pressed {
            Some(index) => self.drag(index, to),
            None if self.editing.is_none() => self.move_focus(self.hovered()),
            None => {}
        }
    }

    fn press(&mut self) {
        self.pressed = self.hovered();
        if self.pressed.is_none() {
            self.stop_editing();
        }
        self.move_focus(self.pressed);
        if let (Some(index), Some(pointer)) = (self.pressed, self.pointer) {
            self.drag(index, pointer);
        }
    }

    fn drag(&mut self, index: usize, pointer: Vec2) {
        let node = &self.nodes[index];
        match node.kind {
            Kind::Slider => {
                let (inner, knob) = (node.inner(self.scale), node.knob_width(self.scale));
                let travel = (inner.max.x - inner.min.x - knob).max(1.0);
                let share = f64::from((pointer.x - inner.min.x - knob / 2.0) / travel);
                let [min, max] = node.range;
                let snapped = min + (share * (max - min) / node.step).round() * node.step;
                self.slide(index, if share >= 1.0 { max } else { snapped });
            }
            Kind::Field => self.put_caret(index, pointer.x),
            _ => {}
        }
    }

    fn release(&mut self) {
        if let Some(index) = self.pressed.take()
            && self.hovered() == Some(index)
            && self.nodes[index].kind == Kind::Button
        {
            self.events.push(Event::Clicked(index));
        }
    }
}
