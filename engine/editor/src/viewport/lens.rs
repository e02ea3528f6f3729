//! The editor's camera, and the way between the world and the screen.

use egui::{Key, PointerButton, Pos2, Rect, Response};
use linefill::client::workbench::Eye;
use linefill::glam::{DMat4, DVec3};
use linefill::prelude::{Camera, Camera2, Vec2, Vec3};

use crate::scene::Ray;

/// Radians for each point that the mouse moves.
const TURNING: f32 = 0.006;
/// The least and the most distance to the focus.
const REACH: [f32; 2] = [1.0, 1e5];
/// How far above the focus a flat view is cut.
const HEADROOM: f32 = 1.4;
const FIELD_OF_VIEW: f32 = 0.9;
/// The height of the picture at the focus, for each unit of distance, at that field of view.
const SPREAD: f32 = 0.966;

#[derive(Clone, Copy)]
pub struct Lens {
    pub camera: Camera,
    /// Whether it looks straight down, with no perspective.
    pub is_flat: bool,
    /// Whether it leaves out what lies between it and the focus, such as an upper floor.
    pub cuts: bool,
}

#[derive(Clone, Copy)]
pub struct Projection {
    to_clip: DMat4,
    from_clip: DMat4,
    pub area: Rect,
}

impl Projection {
    pub fn new(eye: Eye, area: Rect) -> Self {
        let to_clip =
            eye.world_to_clip(Vec2::new(area.width(), area.height()).max(Vec2::ONE)).as_dmat4();
        Self { to_clip, from_clip: to_clip.inverse(), area }
    }

    /// Where a point shows, if it is in front of the eye.
    pub fn point(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.to_clip * point.as_dvec3().extend(1.0);
        let share = egui::vec2((clip.x / clip.w) as f32, -(clip.y / clip.w) as f32);
        (clip.z > 0.0 && share.is_finite())
            .then(|| self.area.center() + share * self.area.size() / 2.0)
    }

    pub fn ray(&self, at: Pos2) -> Ray {
        let share = (at - self.area.center()) / self.area.size() * 2.0;
        let [near, far] = [0.0, 0.9].map(|depth| {
            self.from_clip.project_point3(DVec3::new(share.x.into(), (-share.y).into(), depth))
        });
        Ray { origin: near.as_vec3(), way: (far - near).normalize().as_vec3() }
    }

    /// The length in the world of one point on the screen, at a place.
    pub fn grain(&self, at: Vec3) -> f32 {
        let depth = self.to_clip.row(3).dot(at.as_dvec3().extend(1.0)).abs();
        (2.0 * depth / self.to_clip.row(1).truncate().length()) as f32 / self.area.height()
    }
}

impl Lens {
    /// It looks along +z, as characters do, from above.
    pub fn new(is_flat: bool) -> Self {
        let mut camera = Camera::default();
        (camera.yaw, camera.pitch, camera.distance) = (2.6, 0.6, 24.0);
        camera.field_of_view = FIELD_OF_VIEW;
        Self { camera, is_flat, cuts: false }
    }

    /// One that stands where a game's camera does.
    pub fn from_game(eye: Eye) -> Self {
        let mut lens = Self::new(eye.flat.is_some());
        match eye.flat {
            Some(flat) => {
                lens.camera.focus = Vec3::new(flat.center.x, 0.0, -flat.center.y);
                lens.camera.distance = flat.extent().y / SPREAD;
            }
            None => {
                (lens.camera.yaw, lens.camera.pitch) = (eye.camera.yaw, eye.camera.pitch);
                lens.camera.distance = eye.camera.distance.max(5.0);
                lens.camera.stand_at(eye.camera.eye());
            }
        }
        lens
    }

    pub fn eye(&self) -> Eye {
        let (mut camera, mut flat) = (self.camera, Camera2::new(self.camera.distance * SPREAD));
        let near = camera.distance * if self.cuts { 0.72 } else { 0.03 };
        camera.depth = Some([near, (camera.distance * 100.0).max(600.0)]);
        flat.center = Vec2::new(camera.focus.x, -camera.focus.z);
        Eye {
            camera,
            flat: self.is_flat.then_some(flat),
            ceiling: self.cuts.then_some(camera.focus.y + HEADROOM),
        }
    }

    /// Whether a point is near enough to the focus for a mark on it to help. A cut keeps to one floor.
    pub fn is_near(&self, point: Vec3) -> bool {
        let Camera { focus, distance, .. } = self.camera;
        let is_on_floor = !self.cuts || (point.y - focus.y).abs() <= 2.0 * HEADROOM;
        is_on_floor && point.distance(focus) <= 4.0 + distance
    }

    /// Moves so that a box fills most of the picture.
    pub fn frame(&mut self, [low, high]: [Vec3; 2]) {
        self.camera.focus = low.midpoint(high);
        self.camera.distance = (low.distance(high) * 0.9 / SPREAD).clamp(6.0, REACH[1]);
    }

    /// Follows the mouse and the keys over the viewport. Returns whether it has moved.
    pub fn steer(&mut self, response: &Response, projection: &Projection) -> bool {
        let (before, context, camera) = (self.camera, &response.ctx, &mut self.camera);
        let (forward, right) =
            if self.is_flat { (Vec3::NEG_Z, Vec3::X) } else { (camera.forward(), camera.right()) };
        let up = if self.is_flat { forward } else { right.cross(forward) };
        let (modifiers, seconds, scroll, pinch) = context.input(|input| {
            (
                input.modifiers,
                input.stable_dt.min(0.1),
                input.smooth_scroll_delta().y,
                input.zoom_delta(),
            )
        });
        let turns = response.dragged_by(PointerButton::Secondary)
            || response.dragged_by(PointerButton::Primary) && modifiers.alt;
        let moved = response.drag_delta();
        if response.dragged_by(PointerButton::Middle) || turns && (modifiers.shift || self.is_flat)
        {
            camera.focus += (up * moved.y - right * moved.x) * projection.grain(camera.focus);
        } else if turns {
            camera.yaw -= moved.x * TURNING;
            camera.pitch = (camera.pitch + moved.y * TURNING).clamp(-1.55, 1.55);
        }
        if let Some(pointer) = response.hover_pos() {
            let factor = (-scroll / 160.0).exp2() / pinch;
            let facing = if self.is_flat { Vec3::Y } else { forward };
            let aim =
                projection.ray(pointer).on_plane(camera.focus, facing).unwrap_or(camera.focus);
            let distance = (camera.distance * factor).clamp(REACH[0], REACH[1]);
            if factor != 1.0 {
                // At its closest, it goes on through the scene.
                let beyond =
                    (distance - camera.distance * factor).max(0.0) * 4.0 * f32::from(!self.is_flat);
                camera.focus =
                    aim + (camera.focus - aim) * (distance / camera.distance) + forward * beyond;
                camera.distance = distance;
            }
        }
        let is_flying = response.is_pointer_button_down_on()
            && context.input(|input| input.pointer.secondary_down());
        let has_arrows = response.hovered() && !context.egui_wants_keyboard_input();
        let ways = [
            (forward, Key::W, Key::ArrowUp),
            (-forward, Key::S, Key::ArrowDown),
            (right, Key::D, Key::ArrowRight),
            (-right, Key::A, Key::ArrowLeft),
            (Vec3::Y, Key::E, Key::PageUp),
            (Vec3::NEG_Y, Key::Q, Key::PageDown),
        ];
        for (way, letter, arrow) in ways {
            if context.input(|input| {
                is_flying && input.key_down(letter) || has_arrows && input.key_down(arrow)
            }) {
                let way = if is_flying || way.y.abs() == 1.0 {
                    way
                } else {
                    way.with_y(0.0).normalize_or_zero()
                };
                camera.focus += way * camera.distance.max(4.0) * seconds;
                context.request_repaint();
            }
        }
        *camera != before
    }
}
