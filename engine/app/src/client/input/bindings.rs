//! Which controls stand for which of the first player's actions.

use linefill_ecs::Resource;
use linefill_sim::ScriptGraph;

use super::{Control, Event, RawInput};
use crate::client::menus::closes_menus;
use crate::players::Presses;

/// Turns controls into the first player's actions, just before each frame's ticks. An action's value
/// is the greatest of its controls'.
///
/// While the app is paused or a menu has the input, every action is let go. What is still held counts
/// again afterwards, except for the controls that close menus, which must first be pressed anew.
#[derive(Resource, Debug, Default)]
#[reflect(opaque)]
pub struct Bindings {
    actions: Vec<(&'static str, Vec<Control>)>,
    /// The controls that count as pushed, and how far.
    pushed: Vec<(Control, f32)>,
    /// Whether that list has followed the input without a break.
    is_current: bool,
}

impl Bindings {
    /// Makes these an action's only controls.
    pub fn bind(
        &mut self,
        action: &'static str,
        controls: impl IntoIterator<Item = Control>,
    ) -> &mut Self {
        let controls = Vec::from_iter(controls);
        match self.actions.iter_mut().find(|(name, _)| *name == action) {
            Some((_, old)) => *old = controls,
            None => self.actions.push((action, controls)),
        }
        self.is_current = false;
        self
    }

    /// Gives an action a control in place of its others on that kind of device: a gamepad, or the
    /// keyboard and mouse. An action that had the control loses it, and if that leaves it with none
    /// on the device, takes those that were replaced.
    pub fn rebind(&mut self, action: &'static str, control: Control) {
        let is_alike = |other: &Control| other.is_pad() == control.is_pad();
        let (mut replaced, mut kept): (Vec<_>, Vec<_>) =
            self.controls(action).iter().copied().partition(is_alike);
        replaced.retain(|&old| old != control);
        for (_, controls) in self.actions.iter_mut().filter(|(_, them)| them.contains(&control)) {
            controls.retain(|&other| other != control);
            if !controls.iter().any(is_alike) {
                controls.extend(&replaced);
            }
        }
        kept.push(control);
        self.bind(action, kept);
    }

    /// An action's controls.
    pub fn controls(&self, action: &str) -> &[Control] {
        self.actions.iter().find(|(name, _)| *name == action).map_or(&[], |(_, controls)| controls)
    }

    /// An action of a script that is named as a control is, and is not bound, gets that control.
    pub(crate) fn bind_keys_of(&mut self, script: &ScriptGraph) {
        for action in script.actions() {
            if self.actions.iter().all(|(name, _)| **name != *action)
                && let Ok(control) = action.parse()
            {
                self.bind(action.as_str(), [control]);
            }
        }
    }

    pub(crate) fn feed(&mut self, input: &RawInput, is_active: bool, presses: &mut Presses) {
        if !(std::mem::replace(&mut self.is_current, is_active) && is_active) {
            let has_moved = |control| {
                input
                    .events
                    .iter()
                    .any(|event| matches!(*event, Event::Value(it, _) if it == control))
            };
            let is_held = |&control: &Control| {
                is_active
                    && input.value(control) > 0.0
                    && !has_moved(control)
                    && !closes_menus(control)
            };
            self.pushed.clear();
            self.pushed.extend(Control::all().filter(is_held).map(|it| (it, input.value(it))));
            self.report(presses);
        }
        for event in input.events.iter().filter(|_| is_active) {
            if let &Event::Value(control, value) = event {
                self.pushed.retain(|&(other, _)| other != control);
                self.pushed.extend((value > 0.0).then_some((control, value)));
                self.report(presses);
            }
        }
    }

    fn report(&self, presses: &mut Presses) {
        for (action, controls) in &self.actions {
            let pushed = self.pushed.iter().filter(|(control, _)| controls.contains(control));
            presses.note(&(*action).into(), pushed.fold(0.0, |most, &(_, value)| value.max(most)));
        }
    }
}
