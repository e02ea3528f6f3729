//! Dots for the entities that do not show, and the links and waits of patrols. Both can be clicked.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke};
use linefill::prelude::*;

use super::lens::{Lens, Projection};
use super::marks::Marks;
use super::overlays::{PATROL, nearest};
use crate::scene::Place;

const MOST: usize = 80;
/// With more metres to a point than this, waits would cover each other.
const COARSEST: f32 = 0.06;
const RADIUS: f32 = 4.5;
const NEAR: f32 = 9.0;

/// What can be clicked, where it was last drawn.
#[derive(Default)]
pub struct Markers {
    dots: Vec<(Entity, Pos2)>,
    waits: Vec<(Entity, Rect)>,
}

fn tag(painter: &Painter, at: Pos2, text: String, color: Color32) -> Rect {
    let galley = painter.layout_no_wrap(text, FontId::proportional(12.0), color);
    let rect = Align2::LEFT_CENTER.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand(2.0), 3.0, Color32::from_black_alpha(215));
    painter.galley(rect.min, galley, color);
    rect.expand(2.0)
}

impl Markers {
    pub fn clear(&mut self) {
        self.dots.clear();
        self.waits.clear();
    }

    pub fn dot_at(&self, pointer: Pos2) -> Option<Entity> {
        let near =
            self.dots.iter().map(|it| (it.0, it.1.distance(pointer))).filter(|it| it.1 <= NEAR);
        near.min_by(|one, other| one.1.total_cmp(&other.1)).map(|it| it.0)
    }

    pub fn wait_at(&self, pointer: Pos2) -> Option<Entity> {
        self.waits.iter().rev().find(|it| it.1.contains(pointer)).map(|it| it.0)
    }

    /// Draws a dot for each entity near the focus that has a place and no look.
    pub fn show(&mut self, world: &World, lens: &Lens, projection: &Projection, painter: &Painter) {
        type Unseen =
            (Without<ModelInstance>, Without<Sprite>, Without<Painted>, Without<Waypoint>);
        for (entity, at) in nearest::<Unseen>(world, lens.camera.focus, MOST)
            .into_iter()
            .filter(|it| lens.is_near(it.1))
        {
            let Some(dot) = projection.point(at).filter(|it| projection.area.contains(*it)) else {
                continue;
            };
            let color = world
                .get::<Lamp>(entity)
                .map_or(Color32::from_gray(225), |_| Color32::from_rgb(255, 214, 110));
            painter.circle(dot, RADIUS, color, Stroke::new(1.0, Color32::BLACK));
            self.dots.push((entity, dot));
        }
    }

    /// Draws the waypoints near the focus with their links and waits, and each walker's way to its first.
    pub fn show_patrols(
        &mut self,
        world: &World,
        lens: &Lens,
        next_of: &mut dyn FnMut(Entity) -> Option<Entity>,
        (projection, painter, marks): (&Projection, &Painter, &mut Marks),
    ) {
        let color = Color32::from_rgb(PATROL[0], PATROL[1], PATROL[2]);
        let all = nearest::<Or<(With<Waypoint>, With<Blackboard>)>>(world, lens.camera.focus, MOST);
        for (entity, at) in all.into_iter().filter(|it| lens.is_near(it.1)) {
            if let Some(next) = next_of(entity).and_then(|next| Place::of(world, next)) {
                marks.arrow([at, next.at], PATROL);
            }
            let dot = projection.point(at).filter(|it| projection.area.contains(*it));
            if let Some((waypoint, dot)) = world.get::<Waypoint>(entity).zip(dot) {
                painter.circle(dot, RADIUS + 1.5, color, Stroke::new(1.0, Color32::BLACK));
                self.dots.push((entity, dot));
                if projection.grain(at) < COARSEST {
                    self.waits.push((
                        entity,
                        tag(
                            painter,
                            dot + egui::vec2(14.0, 0.0),
                            format!("{} s", waypoint.wait),
                            color,
                        ),
                    ));
                }
            }
        }
    }

    /// Names what the pointer is over.
    pub fn name(&self, painter: &Painter, pointer: Pos2, name: &str) {
        tag(painter, pointer + egui::vec2(12.0, -14.0), name.into(), Color32::WHITE);
    }
}
