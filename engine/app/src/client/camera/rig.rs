//! Cameras that follow an entity: through its eyes, from behind it, or round it.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3};
use linefill_ecs::{Entity, Resource, World};
use linefill_sim::Filter;

use super::walls::Walls;
use super::{Camera, STANDING_DEPTH, orbit, shown_at};
use crate::client::{AppControls, Cursor, FrameTime, Menus, Pad, RawInput};

/// Radians for one count of the mouse, and for a second of the stick pushed all the way.
const MOUSE_TURN: f32 = 0.0022;
const STICK_TURN: Vec2 = Vec2::new(3.2, 2.0);
const STEEPEST: f32 = FRAC_PI_2 - 0.05;
/// An eye that is nearer than this to the head would see the model from inside.
const HIDES_WITHIN: f32 = 0.45;

/// Where a [`CameraRig`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewpoint {
    /// At the target's head, turned by the captured mouse or the right stick.
    FirstPerson,
    /// Behind that, as far as walls allow.
    ThirdPerson,
    /// At the camera's own distance from the head, through walls, turned and zoomed as by
    /// [`orbit_controls`](crate::client::orbit_controls).
    Orbit,
}

/// While the view's world has one, it turns and places the [`Camera`] before the view's systems run,
/// and places it again after them. So a system may read the eye, or set the yaw and pitch.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[reflect(opaque)]
#[non_exhaustive]
pub struct CameraRig {
    /// Where it stands.
    pub viewpoint: Viewpoint,
    /// The entity of the simulation that it follows. Without a living one the camera stays behind.
    pub target: Option<Entity>,
    /// From the target's position to its head, along the world's axes.
    pub head: Vec3,
    /// How far a third-person eye is behind the head when nothing is in the way.
    pub reach: f32,
    /// How far it is then to the right.
    pub shoulder: f32,
    /// The gap that it tries to keep from walls. It is widened to hold the near plane.
    pub clearance: f32,
    /// The seconds in which it goes half the way back out.
    pub half_life: f32,
    /// The layers of colliders that it passes through, besides triggers and the target.
    pub ignored_layers: &'static [&'static str],
    /// The near and far planes in the first and third person.
    pub depth: [f32; 2],
    /// The share of the way from the head to its full reach at which the eye is.
    extension: f32,
    is_inside: bool,
    holds_cursor: bool,
}

impl CameraRig {
    /// A rig with its head at the target's position, 4 units of reach, and no shoulder.
    pub fn new(viewpoint: Viewpoint, target: Option<Entity>) -> Self {
        Self {
            viewpoint,
            target,
            head: Vec3::ZERO,
            reach: 4.0,
            shoulder: 0.0,
            clearance: 0.15,
            half_life: 0.15,
            ignored_layers: &[],
            depth: STANDING_DEPTH,
            extension: 1.0,
            is_inside: false,
            holds_cursor: false,
        }
    }

    /// The target, while the eye is so near its head that its model is not drawn.
    pub fn hidden(&self) -> Option<Entity> {
        self.target.filter(|_| self.is_inside)
    }

    /// Obeys the input, and places the camera.
    pub(in crate::client) fn begin_frame(view: &mut World, simulation: &World) {
        let Some(mut rig) = view.get_resource::<Self>().copied() else { return };
        let (mut camera, time) = (*view.resource::<Camera>(), *view.resource::<FrameTime>());
        let (input, controls) = (view.resource::<RawInput>(), view.resource::<AppControls>());
        let (has_menu, is_orbit) =
            (view.resource::<Menus>().active().is_some(), rig.viewpoint == Viewpoint::Orbit);
        let looks = !is_orbit && !controls.paused;
        if is_orbit && !has_menu {
            orbit::steer(&mut camera, input, time.delta);
        } else if looks && !has_menu {
            let turn = look(input, time.delta) * controls.look_scale;
            camera.yaw = (camera.yaw - turn.x + PI).rem_euclid(TAU) - PI;
            camera.pitch = (camera.pitch - turn.y).clamp(-STEEPEST, STEEPEST);
        }
        if std::mem::replace(&mut rig.holds_cursor, looks) != looks {
            view.resource_mut::<AppControls>().cursor =
                if looks { Cursor::Captured } else { Cursor::Free };
        }
        (*view.resource_mut(), *view.resource_mut()) = (rig, camera);
        Self::place(view, simulation, time.delta);
    }

    /// Places the camera, after easing outwards for some seconds.
    pub(in crate::client) fn place(view: &mut World, simulation: &World, seconds: f32) {
        let Some(mut rig) = view.get_resource::<Self>().copied() else { return };
        let blend = view.resource::<FrameTime>().blend;
        let Some(target) = rig.target else { return };
        let Some(body) = shown_at(simulation, target, blend) else { return };
        let (camera, ignored) = (view.resource_mut::<Camera>(), [target]);
        if rig.viewpoint == Viewpoint::Orbit {
            (camera.focus, camera.depth, rig.is_inside) = (body + rig.head, None, false);
        } else {
            let filter = Filter::ALL.ignoring(&ignored).outside_layers(rig.ignored_layers);
            rig.stand(camera, body, &Walls { physics: simulation.resource(), filter }, seconds);
        }
        *view.resource_mut() = rig;
    }

    /// The eye gets to its place from the body by paths that a ball can take, so it is on the body's
    /// side of every wall.
    fn stand(&mut self, camera: &mut Camera, body: Vec3, walls: &Walls, seconds: f32) {
        let [near, far] = self.depth;
        let to_corner = near * camera.half_view().extend(1.0).length();
        let radius = self.clearance.max(to_corner * 1.2);
        let head = walls.rise(body, self.head, radius);
        let boom = camera.right() * self.shoulder - camera.forward() * self.reach;
        let is_behind = self.viewpoint == Viewpoint::ThirdPerson;
        let free = if is_behind { walls.free_share(head, boom, radius) } else { 0.0 };
        let kept = if seconds > 0.0 { (-seconds / self.half_life.max(0.0)).exp2() } else { 1.0 };
        self.extension = free - (free - self.extension).max(0.0) * kept;
        let eye = head + boom * self.extension;
        self.is_inside = eye.distance(head) < HIDES_WITHIN;
        // Where even the body has less room than the near plane needs, the plane shrinks to fit.
        let fit = (walls.gap(eye, radius) / (to_corner * 1.1)).clamp(0.01, 1.0);
        camera.depth = Some([near * fit, far]);
        camera.stand_at(eye);
    }
}

/// Radians to the right and up.
fn look(input: &RawInput, seconds: f32) -> Vec2 {
    let stick = Vec2::new(
        input.value(Pad::RightStickRight) - input.value(Pad::RightStickLeft),
        input.value(Pad::RightStickUp) - input.value(Pad::RightStickDown),
    )
    .clamp_length_max(1.0);
    // Squared, so that a small push aims finely.
    stick * stick.length() * STICK_TURN * seconds
        + input.motion() * Vec2::new(1.0, -1.0) * MOUSE_TURN
}
