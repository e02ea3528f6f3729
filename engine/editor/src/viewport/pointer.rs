//! What the left button does in the viewport: select, drag, put down and lay waypoints.

use egui::{Color32, Key, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind};
use linefill::prelude::{Blackboard, Brain, Character2, Character3, Vec3, Waypoint};

use super::gizmo::{Handle, Pull};
use super::marks::circle;
use super::{SELECTED, Steps, Tool, Viewport, snapped};
use crate::document::Id;
use crate::work::{Work, label};

pub enum Drag {
    Pull(Pull),
    /// A box to select in, from this corner.
    Band(Pos2),
}

impl Viewport {
    /// Holding Ctrl turns snapping the other way.
    fn steps_now(&self, response: &Response) -> Steps {
        let is_held = response.ctx.input(|input| input.modifiers.command);
        if self.snaps != is_held { self.steps } else { Steps::default() }
    }

    /// The entry under a point, and where it is there.
    fn entry_at(&self, at: Pos2, work: &mut Work) -> Option<(Id, Option<Vec3>)> {
        let (entity, point) = match self.markers.dot_at(at) {
            Some(entity) => (entity, None),
            None => {
                work.scene.hit(self.projection.ray(at)).map(|hit| (hit.entity, Some(hit.point)))?
            }
        };
        Some((work.scene.owner(entity)?, point))
    }

    /// Where something would be put: on the surface under a point, with its normal, or else on the grid.
    fn spot_at(&self, at: Pos2, steps: Steps, work: &mut Work) -> Option<(Vec3, Option<Vec3>)> {
        let (ray, snap) =
            (self.projection.ray(at), |point: Vec3| point.map(|it| snapped(it, steps.length)));
        match work.scene.hit(ray) {
            // Only a surface that lies along the grid can be snapped within.
            Some(hit) if hit.normal.abs().max_element() < 0.999 => {
                Some((hit.point, Some(hit.normal)))
            }
            Some(hit) => {
                let normal = hit.normal.round();
                Some((
                    Vec3::select(normal.cmpeq(Vec3::ZERO), snap(hit.point), hit.point),
                    Some(normal),
                ))
            }
            None => Some((snap(ray.on_plane(Vec3::ZERO, Vec3::Y)?).with_y(0.0), None)),
        }
    }

    pub(super) fn edit(&mut self, response: &Response, work: &mut Work) {
        let (steps, context) = (self.steps_now(response), &response.ctx);
        let (modifiers, origin, pointer) = context.input(|input| {
            (input.modifiers, input.pointer.press_origin(), input.pointer.latest_pos())
        });
        if context.input(|input| input.key_pressed(Key::Escape))
            && !context.egui_wants_keyboard_input()
        {
            match self.drag.take() {
                Some(Drag::Pull(pull)) => pull.cancel(work),
                None if self.carried.take().is_none() && response.hovered() => work.select([]),
                _ => {}
            }
        }
        let Some(pointer) = pointer else { return };
        if let Some(from) =
            origin.filter(|_| response.drag_started_by(PointerButton::Primary) && !modifiers.alt)
        {
            self.drag = self.carried.is_none().then(|| self.begin_drag(from, work));
        }
        if let Some(Drag::Pull(pull)) = &self.drag {
            pull.follow(pointer, &self.projection, steps, work);
        }
        let is_down = context.input(|input| input.pointer.primary_down());
        if let Some(Drag::Band(from)) = self.drag.take_if(|_| !is_down) {
            self.select_within(
                Rect::from_two_pos(from, pointer),
                modifiers.shift || modifiers.command,
                work,
            );
        }
        if !response.clicked() {
            return;
        }
        if let Some((_, entry)) = self.carried.clone() {
            if let Some((at, normal)) = self.spot_at(pointer, steps, work) {
                work.put(entry, at, normal);
                self.carried.take_if(|_| !modifiers.shift);
            }
        } else if let Some(id) =
            self.markers.wait_at(pointer).and_then(|entity| work.scene.owner(entity))
        {
            work.lengthen_wait(id);
        } else if self.tool == Tool::Waypoints {
            self.click_patrol(pointer, steps, work);
        } else {
            match self.entry_at(pointer, work).map(|it| it.0) {
                id if modifiers.shift || modifiers.command => {
                    id.into_iter().for_each(|id| work.toggle(id))
                }
                id => work.select(id),
            }
        }
    }

    /// A handle is pulled, and so is the body of what is selected. Anywhere else begins a box.
    fn begin_drag(&self, from: Pos2, work: &mut Work) -> Drag {
        let Some(gizmo) = self.gizmo(work) else { return Drag::Band(from) };
        if let Some(handle) = gizmo.handle_at(from) {
            return Drag::Pull(gizmo.pull(handle, work, from, None));
        }
        let moves = matches!(self.tool, Tool::Move | Tool::Waypoints);
        match self.entry_at(from, work).filter(|it| moves && work.selection.contains(&it.0)) {
            Some((_, point)) => Drag::Pull(gizmo.pull(Handle::Across, work, from, point)),
            None => Drag::Band(from),
        }
    }

    fn select_within(&self, band: Rect, adds: bool, work: &mut Work) {
        let is_within = |id: Id| {
            work.place_of(id)
                .and_then(|it| self.projection.point(it.at))
                .is_some_and(|it| band.contains(it))
        };
        let kept = std::collections::HashSet::<Id>::from_iter(
            work.selection.iter().copied().filter(|_| adds),
        );
        let all = work.document.contents.entries().map(|it| it.0);
        let ids = Vec::from_iter(all.filter(|&id| kept.contains(&id) || is_within(id)));
        work.select(ids);
    }

    /// Each click goes on from the selected waypoint or walker.
    fn click_patrol(&self, pointer: Pos2, steps: Steps, work: &mut Work) {
        let walks = |work: &Work, id| {
            [
                Work::has::<Character2>,
                Work::has::<Character3>,
                Work::has::<Brain>,
                Work::has::<Blackboard>,
            ]
            .iter()
            .any(|has| has(work, id))
        };
        let from = work.selected().filter(|&id| work.has::<Waypoint>(id) || walks(work, id));
        match (from, self.entry_at(pointer, work).map(|it| it.0)) {
            (Some(from), Some(to)) if from == to && work.has::<Waypoint>(to) => {
                work.link(from, None);
                work.select([]);
            }
            (Some(from), Some(to)) if work.has::<Waypoint>(to) => {
                work.link(from, Some(to));
                work.select([]);
            }
            (_, Some(to)) if work.has::<Waypoint>(to) || walks(work, to) => work.select([to]),
            _ => self
                .spot_at(pointer, steps, work)
                .into_iter()
                .for_each(|(at, _)| work.add_stop(from, at)),
        }
    }

    pub(super) fn draw_pointer(&mut self, painter: &Painter, response: &Response, work: &mut Work) {
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        if let Some(gizmo) = self.gizmo(work) {
            let held = match &self.drag {
                Some(Drag::Pull(pull)) => Some(pull.handle),
                _ => pointer.and_then(|it| gizmo.handle_at(it)),
            };
            gizmo.paint(painter, held);
        }
        let Some(pointer) = pointer else { return };
        if let Some(Drag::Band(from)) = self.drag {
            let (band, edge) =
                (Rect::from_two_pos(from, pointer), Stroke::new(1.0, Color32::WHITE));
            painter.rect(band, 0.0, Color32::from_white_alpha(6), edge, StrokeKind::Inside);
        } else if let Some((name, _)) = &self.carried {
            if let Some((at, normal)) = self.spot_at(pointer, self.steps_now(response), work) {
                let (normal, size) = (normal.unwrap_or(Vec3::Y), self.projection.grain(at) * 16.0);
                let radii = <[Vec3; 2]>::from(normal.any_orthonormal_pair()).map(|it| it * size);
                self.marks.path(&circle(at, radii, std::f32::consts::TAU), 2.0, SELECTED);
                self.marks.line([at, at + normal * size * 2.0], 2.0, SELECTED);
            }
            self.markers.name(painter, pointer, name);
        } else if let Some(entry) =
            self.markers.dot_at(pointer).and_then(|it| work.entry(work.scene.owner(it)?))
        {
            self.markers.name(painter, pointer, label(&entry));
        }
    }
}
