//! Turns, zooms and moves a camera round its focus.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3};

use super::Camera;
use crate::client::{Key, MouseButton, RawInput};

/// Radians of turn for a drag of one frame height.
const DRAG_TURN: f32 = 3.0;
/// For a second of holding a key: radians of turn, frame heights of travel, and wheel notches.
const KEY_TURN: f32 = 1.5;
const KEY_TRAVEL: f32 = 0.9;
const KEY_NOTCHES: f32 = 9.0;
/// Doublings of the distance for one notch.
const NOTCH_ZOOM: f32 = 0.17;
/// Past these, a float cannot place the camera or the far plane.
const DISTANCES: [f32; 2] = [1e-3, 1e7];

pub(in crate::client) fn steer(camera: &mut Camera, input: &RawInput, seconds: f32) {
    let any = |keys: &[Key]| f32::from(keys.iter().any(|&key| input.held(key)));
    let axis = |less: &[Key], more: &[Key]| (any(more) - any(less)) * seconds;
    let turn = Vec2::new(axis(&[Key::E], &[Key::Q]), axis(&[Key::F], &[Key::R])) * KEY_TURN
        + input.dragged(MouseButton::Left) * DRAG_TURN;
    if turn != Vec2::ZERO {
        camera.yaw -= turn.x;
        camera.pitch = (camera.pitch + turn.y).clamp(0.02, FRAC_PI_2);
    }

    let notches = input.wheel() + axis(&[Key::X, Key::Minus], &[Key::Z, Key::Equal]) * KEY_NOTCHES;
    if notches != 0.0 {
        camera.distance =
            (camera.distance * (-notches * NOTCH_ZOOM).exp2()).clamp(DISTANCES[0], DISTANCES[1]);
    }

    let across = axis(&[Key::A, Key::Left], &[Key::D, Key::Right]);
    let back = axis(&[Key::W, Key::Up], &[Key::S, Key::Down]);
    let travel = Vec2::new(across, back) * KEY_TRAVEL
        - input.dragged(MouseButton::Right)
        - input.dragged(MouseButton::Middle);
    let travel = travel * camera.distance * camera.height_per_distance();
    let along_ground = Quat::from_rotation_y(camera.yaw) * Vec3::new(travel.x, 0.0, travel.y);
    camera.focus += along_ground;
}
