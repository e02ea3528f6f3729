//! Fills the shapes of bodies that are [`Painted`].

use glam::{Affine3A, Vec3};
use linefill_draw::{Frame, Sphere};
use linefill_ecs::{With, World};
use linefill_sim::{Character2, Velocity2};

use super::outlines::outline;
use super::shapes::{Form, Shapes};
use crate::Painted;

/// Flat shapes that overlap would flicker at one depth. Each is lifted by a few of these shares of
/// its distance, which the depth buffer can tell apart and the eye cannot.
const LIFT: f32 = 2e-5;
const LIFTS: u32 = 7;
/// In logical pixels.
const TRIGGER_WIDTH: f32 = 2.0;

#[derive(Default)]
pub struct Painter(Shapes<With<Painted>>);

impl Painter {
    pub fn is_idle(&mut self, world: &World) -> bool {
        self.0.is_empty(world)
    }

    pub fn write(&mut self, seen @ (world, ..): (&World, f32, f32), frame: &mut Frame, scale: f32) {
        let to_clip = frame.view().world_to_clip;
        let sight = frame.sight();
        self.0.visit(seen, |mut piece| {
            let Some(&Painted([red, green, blue])) = world.get::<Painted>(piece.entity) else {
                return;
            };
            let (color, middle) = ([red, green, blue, 255], Vec3::from(piece.place.translation));
            let reach = match piece.form {
                Form::Block(half) => Some(half.length()),
                Form::Capsule { radius, half_length } => Some(radius + half_length),
                _ => None,
            };
            let is_needed = |sphere| match piece.is_flat {
                true => sight.sees(sphere),
                false => sight.sees_or_is_shaded_by(sphere),
            };
            if reach.is_some_and(|radius| !is_needed(Sphere { center: middle, radius })) {
                return;
            } else if piece.is_trigger {
                return outline(&piece, |ends| frame.line(ends, TRIGGER_WIDTH * scale, color));
            } else if piece.is_flat {
                // What moves is in front of what stands still.
                let moves =
                    world.has::<Velocity2>(piece.entity) || world.has::<Character2>(piece.entity);
                let steps = 1 + piece.entity.index() % LIFTS + u32::from(moves) * LIFTS;
                let lift = to_clip.row(3).dot(middle.extend(1.0)).abs() * LIFT * steps as f32;
                piece.place = Affine3A::from_translation(Vec3::Y * lift) * piece.place;
            }
            let (mut solids, place) = (frame.solids(), piece.place);
            match (piece.form, piece.is_flat) {
                (Form::Block(half), true) => solids.flat_block(place, half.truncate(), color),
                (Form::Block(half), false) => solids.block(place, half, color),
                (Form::Capsule { radius, half_length }, true) => {
                    solids.flat_capsule(place, radius, half_length, color);
                }
                (Form::Capsule { radius, half_length }, false) => {
                    solids.capsule(place, radius, half_length, color);
                }
                (_, is_flat) => solids.triangles(piece.triangles(), !is_flat, color),
            }
        });
    }
}
