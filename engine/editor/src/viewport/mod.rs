//! The picture of the level: its camera, its overlays, and what the mouse does in it.

mod ghosts;
mod gizmo;
mod lens;
mod markers;
mod marks;
mod navmesh;
mod overlays;
mod pointer;

use std::time::Duration;

use egui::{Painter, Rect, Sense, Ui};
use gizmo::Gizmo;
use lens::{Lens, Projection};
use linefill::client::workbench::{self, Eye};
use linefill::ecs::reflect::Value;
use linefill::prelude::*;
use markers::Markers;
use marks::Marks;
use overlays::{Shown, nearest};
use pointer::Drag;

use crate::play::Play;
use crate::scene::Bodies;
use crate::work::Work;

const SELECTED: marks::Color = [255, 170, 50, 255];
const MOST_OUTLINED: usize = 300;
/// The most lamps and eyes whose reach is drawn.
const MOST_REACHES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Move,
    Rotate,
    Scale,
    Waypoints,
}

/// What a drag snaps to. At 0 it does not.
#[derive(Clone, Copy, Default)]
pub struct Steps {
    pub length: f32,
    pub degrees: f32,
    pub factor: f32,
}

fn snapped(value: f32, step: f32) -> f32 {
    if step > 0.0 { (value / step).round() * step } else { value }
}

pub struct Viewport {
    pub lens: Lens,
    /// In place of a paused game's camera, once the user has moved that.
    pub roaming: Option<Lens>,
    pub tool: Tool,
    pub snaps: bool,
    pub steps: Steps,
    pub shown: Shown,
    /// What the next click puts down, and its name in the palette.
    pub carried: Option<(String, Value)>,
    pub marks: Marks,
    pub projection: Projection,
    markers: Markers,
    drag: Option<Drag>,
    baker: navmesh::Baker,
    /// For a game's world, since the scene's are for its own.
    bodies: Bodies,
}

impl Viewport {
    /// One that shows all of a small level, or the start of a large one.
    pub fn of(work: &mut Work) -> Self {
        let lens = Lens::new(work.scene.is_flat());
        let (roaming, shown, carried, marks, markers, drag, baker, bodies) = Default::default();
        let projection = Projection::new(lens.eye(), Rect::ZERO);
        let steps = Steps { length: 0.5, degrees: 15.0, factor: 0.25 };
        let (tool, snaps) = (Tool::Move, true);
        let mut viewport = Self {
            lens,
            roaming,
            tool,
            snaps,
            steps,
            shown,
            carried,
            marks,
            projection,
            markers,
            drag,
            baker,
            bodies,
        };
        viewport.frame(work, None);
        let camera = &mut viewport.lens.camera;
        if let Some((_, first, _)) =
            work.scene.balls().next().filter(|_| camera.distance > 120.0 && !lens.is_flat)
        {
            (camera.focus, camera.distance) = (first, 40.0);
        }
        camera.distance = camera.distance.max(20.0);
        viewport
    }

    /// Looks at the selection, or with none at everything.
    pub fn frame(&mut self, work: &mut Work, play: Option<&Play>) {
        if let Some(play) = play {
            let bounds =
                play.trial.watched.and_then(|entity| self.bodies.bounds(&play.trial.app, entity));
            return bounds
                .into_iter()
                .for_each(|bounds| self.roaming.get_or_insert(self.lens).frame(bounds));
        }
        let boxes = match work.selection.clone() {
            ids if ids.is_empty() => Vec::from_iter(
                work.scene.balls().map(|(_, at, radius)| [at - radius * 0.6, at + radius * 0.6]),
            ),
            ids => ids.into_iter().filter_map(|id| work.scene.bounds(id)).collect(),
        };
        let all = boxes.into_iter().reduce(crate::scene::union);
        all.into_iter().for_each(|bounds| self.lens.frame(bounds));
    }

    /// What the frame is seen through, unless that is the game's own camera.
    pub fn eye(&self, is_playing: bool) -> Option<Eye> {
        if is_playing { self.roaming } else { Some(self.lens) }.map(|lens| lens.eye())
    }

    /// Takes away all that it has drawn in the world for this frame.
    pub fn hide_overlays(&mut self, work: &mut Work) {
        self.marks.clear();
        work.scene.app.view_world().despawn_all::<With<ghosts::Ghost>>();
    }

    pub fn show(&mut self, ui: &mut Ui, work: &mut Work, play: Option<&mut Play>) {
        let (area, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let painter = ui.painter_at(area);
        self.hide_overlays(work);
        let Some(play) = play else {
            self.lens.steer(&response, &Projection::new(self.lens.eye(), area));
            self.projection = Projection::new(self.lens.eye(), area);
            self.edit(&response, work);
            work.sync();
            return self.draw_level(&painter, &response, work);
        };
        let own = Eye::of(play.trial.app.view_world());
        let mut lens = self.roaming.unwrap_or_else(|| Lens::from_game(own));
        if play.is_running() {
            self.roaming = None;
        } else if lens.steer(&response, &Projection::new(lens.eye(), area)) {
            self.roaming = Some(lens);
        }
        self.projection = Projection::new(self.eye(true).unwrap_or(own), area);
        if let Some(pointer) =
            response.interact_pointer_pos().filter(|_| response.clicked() && !play.is_running())
        {
            let all = play.world().tables().flat_map(|table| table.entities());
            play.pick(
                self.bodies
                    .hit(&play.trial.app, all, self.projection.ray(pointer))
                    .map(|hit| hit.entity),
                work,
            );
        }
        let (app, focus) = (&play.trial.app, lens.camera.focus);
        self.draw_reaches(
            app,
            play.trial.watched.filter(|_| !play.is_running()).as_slice(),
            focus,
            None,
        );
        if self.shown.navmesh {
            navmesh::show(play.world().resource::<Navigation>().mesh(), focus, &mut self.marks);
        }
    }

    /// Outlines some entities, with all the overlays that suit them, and draws those that are on for all.
    fn draw_reaches(
        &mut self,
        app: &App,
        chosen: &[Entity],
        focus: Vec3,
        bodies: Option<&mut Bodies>,
    ) {
        let (world, marks, bodies) =
            (workbench::look_into(app).0, &mut self.marks, bodies.unwrap_or(&mut self.bodies));
        for &entity in chosen {
            bodies.visible(app, entity, |piece, _| marks.outline(&piece, 2.0, SELECTED));
            if !world.has::<Painted>(entity) {
                bodies.colliders(world, entity, |piece| marks.outline(&piece, 1.0, SELECTED));
            }
        }
        let (mut lamps, mut eyes) = (chosen.to_vec(), chosen.to_vec());
        if self.shown.lights {
            lamps.extend(nearest::<With<Lamp>>(world, focus, MOST_REACHES).iter().map(|it| it.0));
        }
        if self.shown.cones {
            eyes.extend(
                nearest::<Or<(With<Sight>, With<Brain>)>>(world, focus, MOST_REACHES)
                    .iter()
                    .map(|it| it.0),
            );
        }
        lamps.into_iter().for_each(|entity| overlays::light(world, entity, marks));
        eyes.into_iter().for_each(|entity| overlays::cone(world, entity, marks));
        if self.shown.colliders {
            overlays::colliders(world, focus, bodies, marks);
        }
    }

    fn draw_level(&mut self, painter: &Painter, response: &egui::Response, work: &mut Work) {
        let (focus, context) = (self.lens.camera.focus, &response.ctx);
        let chosen = work.selection.iter().rev().flat_map(|&id| work.scene.entities(id));
        let chosen = Vec::from_iter(chosen.copied().take(MOST_OUTLINED));
        self.draw_reaches(&work.scene.app, &chosen, focus, Some(&mut work.scene.bodies));
        if self.shown.grid {
            overlays::grid(focus, &self.projection, self.lens.is_flat, &mut self.marks);
        }
        let tick = context.input(|input| input.time) * f64::from(Time::TICKS_PER_SECOND);
        if self.shown.ghosts && ghosts::show(&mut work.scene, focus, tick as u64, &mut self.marks) {
            context.request_repaint_after(Duration::from_millis(30));
        }
        if self.shown.navmesh {
            if self.baker.update(work) {
                context.request_repaint_after(Duration::from_millis(100));
            }
            navmesh::show(&self.baker.mesh, focus, &mut self.marks);
        }
        let (near, scene) = (&self.lens, &work.scene);
        self.markers.clear();
        if self.shown.markers {
            self.markers.show(scene.world(), near, &self.projection, painter);
        }
        if self.shown.patrols || self.tool == Tool::Waypoints {
            let drawing = (&self.projection, painter, &mut self.marks);
            self.markers.show_patrols(
                scene.world(),
                near,
                &mut |entity| scene.next_stop(entity),
                drawing,
            );
        }
        self.draw_pointer(painter, response, work);
    }

    fn gizmo(&self, work: &Work) -> Option<Gizmo> {
        Gizmo::of(work, self.tool, &self.projection).filter(|_| self.carried.is_none())
    }
}
