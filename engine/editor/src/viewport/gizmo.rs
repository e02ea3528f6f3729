//! The handles that move, turn and scale the selection. They keep one size on the screen.

use std::f32::consts::{PI, TAU};

use egui::{Color32, Painter, Pos2, Stroke};
use linefill::maths::atan2;
use linefill::prelude::{Quat, Vec3};

use super::lens::Projection;
use super::marks::circle;
use super::{Steps, Tool, snapped};
use crate::scene::Place;
use crate::work::{Grip, Motion, Work};

/// A handle's length, and how near the pointer has to be, in points.
const LENGTH: f32 = 90.0;
const NEAR: f32 = 9.0;
const COLORS: [Color32; 3] = [
    Color32::from_rgb(240, 84, 84),
    Color32::from_rgb(120, 220, 90),
    Color32::from_rgb(84, 150, 255),
];
const HELD: Color32 = Color32::from_rgb(255, 226, 90);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Along(usize),
    /// Moves at one height.
    Across,
    Round(usize),
    Stretch(usize),
    Grow,
}

pub struct Gizmo {
    place: Place,
    /// Each handle, as a line on the screen.
    handles: Vec<(Handle, Vec<Pos2>)>,
}

/// A handle that is being dragged.
pub struct Pull {
    pub handle: Handle,
    grip: Grip,
    place: Place,
    from: Pos2,
    /// Where the pointer took hold, which decides the height of a move across.
    taken_at: Vec3,
}

fn distance_to_line(point: Pos2, line: &[Pos2]) -> f32 {
    let to_piece = |pair: &[Pos2]| {
        let along = pair[1] - pair[0];
        let share = ((point - pair[0]).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
        point.distance(pair[0] + along * share)
    };
    line.windows(2).map(to_piece).fold(f32::MAX, f32::min)
}

impl Gizmo {
    pub fn of(work: &Work, tool: Tool, projection: &Projection) -> Option<Self> {
        let (id, place) = work.pivot()?;
        let (middle, length) = (projection.point(place.at)?, projection.grain(place.at) * LENGTH);
        let (mut handles, axes) =
            (Vec::new(), if place.is_flat { &[0, 2][..] } else { &[0, 1, 2] });
        let mut add_axis =
            |handle, way: Vec3| {
                // One that points at the eye could not be dragged.
                let tip = projection
                    .point(place.at + way * length)
                    .filter(|tip| tip.distance(middle) > 2.0 * NEAR);
                handles.extend(tip.map(|tip| {
                    (handle, vec![middle + (tip - middle).normalized() * 1.5 * NEAR, tip])
                }));
            };
        match tool {
            Tool::Move => {
                axes.iter().for_each(|&axis| add_axis(Handle::Along(axis), Self::way(place, axis)));
                handles.push((Handle::Across, vec![middle; 2]));
            }
            Tool::Scale => {
                let axes = axes.iter().filter(|_| !work.is_rigid(id));
                axes.for_each(|&axis| {
                    add_axis(Handle::Stretch(axis), place.turn * Self::way(place, axis))
                });
                handles.push((Handle::Grow, vec![middle; 2]));
            }
            Tool::Rotate => {
                for axis in (0..3).filter(|&axis| axis == 1 || !place.is_flat) {
                    let radii = [1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * length * 0.85);
                    let ring = circle(place.at, radii, TAU)
                        .into_iter()
                        .filter_map(|at| projection.point(at));
                    handles.push((Handle::Round(axis), ring.collect()));
                }
            }
            Tool::Waypoints => {}
        }
        Some(Self { place, handles })
    }

    /// The plane's y is −z.
    fn way(place: Place, axis: usize) -> Vec3 {
        if place.is_flat && axis == 2 { Vec3::NEG_Z } else { Vec3::AXES[axis] }
    }

    pub fn handle_at(&self, pointer: Pos2) -> Option<Handle> {
        let all =
            self.handles.iter().map(|(handle, line)| (*handle, distance_to_line(pointer, line)));
        all.filter(|it| it.1 <= NEAR).min_by(|one, other| one.1.total_cmp(&other.1)).map(|it| it.0)
    }

    pub fn paint(&self, painter: &Painter, held: Option<Handle>) {
        for (handle, line) in &self.handles {
            let color = match *handle {
                _ if held == Some(*handle) => HELD,
                Handle::Along(2) | Handle::Stretch(2) if self.place.is_flat => COLORS[1],
                Handle::Along(axis) | Handle::Round(axis) | Handle::Stretch(axis) => COLORS[axis],
                Handle::Across | Handle::Grow => Color32::WHITE,
            };
            let [first, .., last] = line[..] else { continue };
            painter.line(line.clone(), Stroke::new(2.5, color));
            match handle {
                Handle::Along(_) => {
                    let way = (last - first).normalized() * 7.0;
                    let head = vec![
                        last + way,
                        last - way + way.rot90() * 0.8,
                        last - way - way.rot90() * 0.8,
                    ];
                    painter.add(egui::Shape::convex_polygon(head, color, Stroke::NONE));
                }
                Handle::Stretch(_) | Handle::Grow => {
                    painter.rect_filled(
                        egui::Rect::from_center_size(last, egui::Vec2::splat(11.0)),
                        1.0,
                        color,
                    );
                }
                Handle::Across => _ = painter.circle_stroke(last, 7.0, Stroke::new(2.5, color)),
                Handle::Round(_) => {}
            }
        }
    }

    pub fn pull(&self, handle: Handle, work: &Work, from: Pos2, taken_at: Option<Vec3>) -> Pull {
        Pull {
            handle,
            grip: Grip::on(work),
            place: self.place,
            from,
            taken_at: taken_at.unwrap_or(self.place.at),
        }
    }
}

impl Pull {
    /// Follows the pointer, and says how far it has gone.
    pub fn follow(&self, to: Pos2, projection: &Projection, steps: Steps, work: &mut Work) {
        if let Some((motion, words)) = self.motion(to, projection, steps) {
            self.grip.apply(work, motion);
            work.say(words);
        }
    }

    pub fn cancel(&self, work: &mut Work) {
        self.grip.apply(work, Motion::Shift(Vec3::ZERO));
    }

    fn motion(&self, to: Pos2, projection: &Projection, steps: Steps) -> Option<(Motion, String)> {
        let (at, rays) = (self.place.at, [self.from, to].map(|it| projection.ray(it)));
        let middle = projection.point(at)?;
        // The pivot lands on the grid.
        let shift = |by: Vec3, axes: Vec3| {
            let by = ((at + by).map(|it| snapped(it, steps.length)) - at) * axes;
            (Motion::Shift(by), format!("Moved by {:.2}, {:.2}, {:.2}", by.x, by.y, by.z))
        };
        let stretch = |factor: f32, axis| {
            let factor = snapped(factor, steps.factor).max(if steps.factor > 0.0 {
                steps.factor
            } else {
                0.02
            });
            (Motion::Stretch(factor, axis), format!("Scaled by {factor:.2}"))
        };
        Some(match self.handle {
            Handle::Along(axis) => {
                let way = Vec3::AXES[axis];
                let facing = rays[0].way.reject_from_normalized(way).try_normalize()?;
                shift(rays[1].on_plane(at, facing)? - rays[0].on_plane(at, facing)?, way)
            }
            Handle::Across => {
                let [from, to] = rays.map(|ray| ray.on_plane(self.taken_at, Vec3::Y));
                shift(to? - from?, Vec3::new(1.0, 0.0, 1.0))
            }
            Handle::Round(axis) => {
                let [from, to] = [self.from, to].map(|it| atan2(middle.y - it.y, it.x - middle.x));
                let side = -projection.ray(middle).way.dot(Vec3::AXES[axis]).signum();
                let degrees = snapped(
                    (((to - from + PI).rem_euclid(TAU) - PI) * side).to_degrees(),
                    steps.degrees,
                );
                (
                    Motion::Turn(Quat::from_axis_angle(Vec3::AXES[axis], degrees.to_radians())),
                    format!("Turned by {degrees:.1}°"),
                )
            }
            Handle::Stretch(axis) => {
                let along = self.from - middle;
                stretch((to - middle).dot(along) / along.length_sq(), Some(axis))
            }
            Handle::Grow => {
                let moved = to - self.from;
                stretch(((moved.x - moved.y) / LENGTH).min(10.0).exp2(), None)
            }
        })
    }
}
