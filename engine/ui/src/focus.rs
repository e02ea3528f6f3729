//! Which control has the focus, and where a direction takes it.

use glam::Vec2;
use linefill_draw::Rect;

use crate::Ui;
use crate::input::Event;
use crate::node::Kind;

impl Ui {
    /// Gives a control the focus of its screen, shown or not.
    pub fn focus(&mut self, id: &str) {
        let Some(&index) = self.ids.get(id) else { return };
        let screen = self.screens.iter_mut().find(|screen| screen.nodes.contains(&index));
        if let Some(screen) = screen.filter(|_| self.nodes[index].kind.takes_focus()) {
            screen.focus = Some(index);
        }
    }

    /// The id of the control that has the focus on the shown screen.
    pub fn focused(&self) -> Option<&str> {
        self.nodes[self.focused_node()?].id.as_deref()
    }

    /// Whether the shown screen has a control to use, as a HUD does not.
    #[doc(hidden)]
    pub fn has_controls(&self) -> bool {
        self.focused_node().is_some()
    }

    /// Whether a field has the focus, so that keys should mean letters and nothing else.
    #[doc(hidden)]
    pub fn takes_text(&self) -> bool {
        self.focused_node().is_some_and(|index| self.nodes[index].kind == Kind::Field)
    }

    /// Worked out on each call, so that hiding or disabling a control needs no repair.
    pub(crate) fn focused_node(&self) -> Option<usize> {
        let remembered = self.screens[self.shown?].focus;
        remembered.filter(|&index| self.usable(index)).or_else(|| self.controls().next())
    }

    pub(crate) fn usable(&self, index: usize) -> bool {
        self.nodes[index].kind.takes_focus()
            && self.lineage(index).all(|node| node.visible && node.enabled)
    }

    /// The usable controls of the shown screen, in the script's order.
    pub(crate) fn controls(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.shown_nodes().filter(|&index| self.usable(index))
    }

    pub(crate) fn move_focus(&mut self, to: Option<usize>) {
        let (Some(screen), Some(_)) = (self.shown, to) else { return };
        if to != self.focused_node() {
            self.stop_editing();
            self.events.push(Event::MovedFocus);
        }
        self.screens[screen].focus = to;
    }

    pub(crate) fn next_control(&self, from: usize) -> Option<usize> {
        self.controls().find(|&index| index > from).or_else(|| self.controls().next())
    }

    pub(crate) fn previous_control(&self, from: usize) -> Option<usize> {
        self.controls().rfind(|&index| index < from).or_else(|| self.controls().next_back())
    }

    /// The nearest control in a direction along an axis, or else the farthest the other way.
    pub(crate) fn control_towards(&self, from: usize, direction: Vec2) -> Option<usize> {
        let span = |rect: Rect, axis: Vec2| {
            let (one, other) = (rect.min.dot(axis), rect.max.dot(axis));
            (one.min(other), one.max(other))
        };
        let spans = |index: usize| {
            let rect = self.nodes[index].rect;
            (span(rect, direction), span(rect, direction.perp()))
        };
        let ((back, front), (low, high)) = spans(from);
        let ranked = self.controls().filter(|&index| index != from).filter_map(|index| {
            let ((near, far), (its_low, its_high)) = spans(index);
            // Up to half of the smaller one may overlap, as cards with an offset do.
            let slack = (front - back).min(far - near) / 2.0;
            let wraps = near < front - slack;
            if wraps && far > back + slack {
                return None;
            }
            let aside = (its_low - high).max(low - its_high);
            let off_centre = (its_low + its_high - low - high).abs();
            // Left and right keep to their row. Up and down must not skip one that is out of line.
            let leaves_row = direction.y == 0.0 && aside >= 0.0;
            let distance = near - front + 0.25 * aside.max(0.0) + 0.01 * off_centre;
            Some(((leaves_row, wraps), distance, index))
        });
        let best = ranked.min_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        best.map(|(_, _, index)| index)
    }
}
