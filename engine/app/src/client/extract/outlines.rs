//! Physics made visible: every collider's outline, the contacts, and the sweep's strips.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use linefill_base::maths::sin_cos;
use linefill_draw::Frame;
use linefill_ecs::{Or, With, World};
use linefill_sim::{Character2, Character3, Colliders2, Colliders3, Physics2, Physics3, Position2};

use super::shapes::{Form, Piece, Shapes};

const AWAKE: [u8; 4] = [110, 255, 140, 255];
const RESTING: [u8; 4] = [110, 160, 255, 255];
const LEFT_OUT: [u8; 4] = [255, 90, 255, 255];
const TRIGGER: [u8; 4] = [255, 220, 70, 255];
const CONTACT: [u8; 4] = [255, 70, 60, 255];
const STRIP: [u8; 4] = [255, 255, 255, 90];
/// A contact's dot in logical pixels, and its normal in metres.
const DOT: f32 = 3.0;
const NORMAL: f32 = 0.25;
/// Lines to half a circle.
const ARC: u32 = 10;

#[derive(Default)]
pub struct Outlines(
    Shapes<Or<(With<Colliders2>, With<Colliders3>, With<Character2>, With<Character3>)>>,
);

impl Outlines {
    pub fn write(&mut self, seen @ (world, ..): (&World, f32, f32), frame: &mut Frame, scale: f32) {
        let (plane, space) = (world.resource::<Physics2>(), world.resource::<Physics3>());
        let mut line = |ends, width: f32, color| frame.line(ends, width * scale, color);
        let on_ground = |at: Vec2| Position2(at).in_space();
        let (bounds, cuts) = plane.strips();
        strips(bounds.map(|it| it.extend(0.0)), &cuts, |ends| {
            line(ends.map(|end| on_ground(end.truncate())), 1.0, STRIP);
        });
        let (bounds, cuts) = space.strips();
        strips(bounds, &cuts, |ends| line(ends, 1.0, STRIP));

        self.0.visit(seen, |piece @ Piece { entity, .. }| {
            let color = if !plane.contains(entity) && !space.contains(entity) {
                LEFT_OUT
            } else if piece.is_trigger {
                TRIGGER
            } else if plane.is_awake(entity) || space.is_awake(entity) {
                AWAKE
            } else {
                RESTING
            };
            outline(&piece, |ends| line(ends, 1.0, color));
        });

        let mut contact = |point: Vec3, normal: Vec3| {
            line([point; 2], DOT, CONTACT);
            line([point, point + normal * NORMAL], 1.0, CONTACT);
        };
        plane.contacts(|_, point, normal| contact(on_ground(point), on_ground(normal)));
        space.contacts(|_, point, normal| contact(point, normal));
    }
}

/// Each cut is a line across the bounds in the plane, and a frame round them in space.
fn strips([low, high]: [Vec3; 2], cuts: &[Vec<f32>], mut line: impl FnMut([Vec3; 2])) {
    for (axis, &cut) in
        cuts.iter().enumerate().flat_map(|(axis, all)| std::iter::repeat(axis).zip(all))
    {
        let (mut low, mut high) = (low, high);
        (low[axis], high[axis]) = (cut, cut);
        edges(low, high, &mut line);
    }
}

/// Each edge of a box once, even if it is flat.
fn edges(low: Vec3, high: Vec3, mut line: impl FnMut([Vec3; 2])) {
    let corner =
        |bits: usize| Vec3::from(std::array::from_fn(|axis| [low, high][bits >> axis & 1][axis]));
    let wide = low.cmplt(high).bitmask() as usize;
    for (from, along) in (0..8).flat_map(|from| [1, 2, 4].map(|along| (from, along))) {
        if from & along == 0 && (from | along) & !wide == 0 {
            line([corner(from), corner(from | along)]);
        }
    }
}

/// Gives the lines, in space, that show a piece.
pub fn outline(piece: &Piece, mut in_space: impl FnMut([Vec3; 2])) {
    let mut line = |ends: [Vec3; 2]| in_space(ends.map(|end| piece.place.transform_point3(end)));
    match piece.form {
        Form::Block(half) => edges(-half, half, line),
        Form::Polygon(corners) => {
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                line([from.extend(0.0), to.extend(0.0)]);
            }
        }
        Form::Capsule { radius, half_length } => {
            let (top, sides) = (Vec3::Y * half_length, [Vec3::X, Vec3::Z].map(|it| it * radius));
            for &side in &sides[..if piece.is_flat { 1 } else { 2 }] {
                for sign in [1.0, -1.0] {
                    arc(top * sign, side, Vec3::Y * radius * sign, &mut line);
                    line([top + side * sign, side * sign - top]);
                }
            }
            if piece.is_flat {
                line([Vec3::ZERO, sides[0]]);
            } else {
                [sides[1], -sides[1]]
                    .into_iter()
                    .for_each(|side| arc(Vec3::ZERO, sides[0], side, &mut line));
            }
        }
        Form::Mesh(..) => {
            piece.triangles().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).for_each(in_space);
        }
    }
}

/// Half a circle, from `start` through `middle`, which are both measured from its centre.
fn arc(centre: Vec3, start: Vec3, middle: Vec3, line: &mut impl FnMut([Vec3; 2])) {
    let point = |step: u32| {
        let (sin, cos) = sin_cos(PI * step as f32 / ARC as f32);
        centre + start * cos + middle * sin
    };
    (0..ARC).for_each(|step| line([point(step), point(step + 1)]));
}
