//! Edits a line of text, by typing or by picking each character as on an arcade's score table.

use crate::input::Event;
use crate::node::Kind;
use crate::{Ui, UiInput, wrap};

/// What up and down go through. The space comes first, so picking it at the end deletes.
const WHEEL: &[u8] = b" ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.:-_!?@";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Editing {
    pub node: usize,
    /// The characters before the caret.
    pub caret: usize,
    /// The characters that have scrolled out of sight.
    pub scroll: usize,
    /// Whether up and down pick characters. Once the player types or clicks, they leave the field.
    pub picking: bool,
}

/// Makes text fit for a field: one line of at most so many characters.
pub(crate) fn tidy(text: &mut String, most_characters: usize) {
    text.retain(|character| !character.is_control());
    text.truncate(byte_of(text, most_characters));
}

/// Where a character starts, or the end.
pub(crate) fn byte_of(text: &str, character: usize) -> usize {
    text.char_indices().nth(character).map_or(text.len(), |(byte, _)| byte)
}

impl Ui {
    /// Whether a field is being edited.
    pub fn is_typing(&self) -> bool {
        self.edited().is_some()
    }

    /// The edit in progress, with its caret inside the text and in sight.
    pub(crate) fn edited(&self) -> Option<Editing> {
        let editing = self.editing.filter(|editing| Some(editing.node) == self.focused_node())?;
        let node = &self.nodes[editing.node];
        let (inner, length) = (node.inner(self.scale), node.text.chars().count());
        let last_column = wrap::columns(inner.max.x - inner.min.x, node.cell) - 1;
        let caret = editing.caret.min(length);
        let scroll = editing.scroll.min(length.saturating_sub(last_column));
        let scroll = scroll.clamp(caret.saturating_sub(last_column), caret);
        Some(Editing { caret, scroll, ..editing })
    }

    pub(crate) fn put_caret(&mut self, index: usize, x: f32) {
        let node = &self.nodes[index];
        let scroll = self.editing.filter(|edit| edit.node == index).map_or(0, |edit| edit.scroll);
        let column = ((x - node.inner(self.scale).min.x) / node.cell.x).round() as usize;
        let caret = scroll.saturating_add(column);
        self.editing = Some(Editing { node: index, caret, scroll, picking: false });
    }

    pub(crate) fn stop_editing(&mut self) {
        let Some(editing) = self.editing.take().filter(|editing| editing.picking) else { return };
        let node = &mut self.nodes[editing.node];
        let kept = node.text.trim_end_matches(' ').len();
        if kept < node.text.len() {
            node.text.truncate(kept);
            self.note_change(editing.node);
        }
    }

    /// Returns whether a field used the input.
    pub(crate) fn edit(&mut self, input: UiInput) -> bool {
        let is_field = |&index: &usize| self.nodes[index].kind == Kind::Field;
        let Some(index) = self.focused_node().filter(is_field) else { return false };
        let length = self.nodes[index].text.chars().count();
        let fresh = Editing { node: index, caret: length, scroll: 0, picking: true };
        // A key that moved the focus here, or a space bar that accepted, may arrive as text too.
        let echo = match input {
            UiInput::Char(' ') => self.events.last() == Some(&Event::BeganEditing),
            UiInput::Char(_) => self.editing.is_none() && self.moved_focus(),
            _ => false,
        };
        let mut editing = match (self.editing, input) {
            _ if echo => return true,
            (Some(editing), _) => editing,
            (None, UiInput::Accept) => {
                self.editing = Some(fresh);
                self.events.push(Event::BeganEditing);
                return true;
            }
            (None, UiInput::Char(character)) if !character.is_control() => fresh,
            (None, UiInput::Backspace) => fresh,
            (None, _) => return false,
        };
        let caret = editing.caret;
        match input {
            UiInput::Accept | UiInput::Back => {
                self.stop_editing();
                self.events.extend((input == UiInput::Accept).then_some(Event::Submitted(index)));
                return true;
            }
            UiInput::Up | UiInput::Down if editing.picking => {
                self.pick(index, caret, input == UiInput::Up);
            }
            UiInput::Char(character) if character.is_control() => {}
            UiInput::Char(character) => {
                editing.caret += usize::from(self.splice(index, caret, 0, Some(character)));
                editing.picking = false;
            }
            UiInput::Backspace if caret > 0 => {
                editing.caret -= usize::from(self.splice(index, caret - 1, 1, None));
            }
            UiInput::Delete if caret < length => _ = self.splice(index, caret, 1, None),
            UiInput::Backspace | UiInput::Delete => {}
            UiInput::Left => editing.caret = caret.saturating_sub(1),
            UiInput::Right => editing.caret += 1,
            UiInput::Home => editing.caret = 0,
            UiInput::End => editing.caret = length,
            _ => return false,
        }
        self.editing = Some(editing);
        true
    }

    fn pick(&mut self, index: usize, caret: usize, forward: bool) {
        let current = self.nodes[index].text.chars().nth(caret);
        let place = WHEEL.iter().position(|&byte| Some(char::from(byte)) == current).unwrap_or(0);
        let next = WHEEL[(place + if forward { 1 } else { WHEEL.len() - 1 }) % WHEEL.len()];
        self.splice(index, caret, usize::from(current.is_some()), Some(next.into()));
    }

    /// Replaces `removed` characters by one or none, unless that would overfill the field.
    fn splice(&mut self, index: usize, at: usize, removed: usize, added: Option<char>) -> bool {
        let node = &mut self.nodes[index];
        let fits = removed > 0 || node.text.chars().count() < node.most_characters;
        if fits {
            let bytes = byte_of(&node.text, at)..byte_of(&node.text, at + removed);
            node.text.replace_range(bytes.clone(), "");
            if let Some(character) = added {
                node.text.insert(bytes.start, character);
            }
            self.note_change(index);
        }
        fits
    }

    fn note_change(&mut self, index: usize) {
        self.nodes[index].overridden.text = true;
        self.events.push(Event::Changed(index));
    }
}
