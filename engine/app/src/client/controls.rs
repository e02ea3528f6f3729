//! The switches of a running app, and ready-made controls for looking round a scene.

use std::f32::consts::FRAC_PI_2;
use std::path::PathBuf;

use glam::{Quat, Vec2, Vec3};
use linefill_ecs::{Reflect, Res, ResMut, Resource};

use super::{Button, Camera, FrameTime, Input, Key, Menus};
use crate::Options;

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

/// What the mouse's pointer does over the window. It is free whenever another window has the focus,
/// or a menu has the input.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cursor {
    /// It shows.
    #[default]
    Free,
    /// It does not show, for a game that draws its own.
    Hidden,
}

/// What view systems can switch while the app runs.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// Whether the overlay of times and draw calls is shown.
    pub overlay: bool,
    /// Whether the cost report is shown in its place. Turning it on studies the next few frames.
    pub costs: bool,
    /// Whether colliders, contacts and the sweep's strips are drawn over the frame.
    pub outlines: bool,
    /// The overlay's line about the keys.
    pub help: String,
    /// Whether a window waits for the display's refresh.
    pub vsync: bool,
    /// The most frames a second in a window, which sleeps between them.
    pub frame_cap: Option<u32>,
    /// Whether the window fills the screen. `None` leaves it as it is.
    pub fullscreen: Option<bool>,
    /// What the mouse's pointer does.
    pub cursor: Cursor,
    /// Whether a window's simulation stands still.
    pub paused: bool,
    /// Ends the app after this frame.
    pub quit: bool,
    /// [Saves](crate::App::save) to a file after this frame. A failure is only a warning.
    #[reflect(skip)]
    pub save: Option<PathBuf>,
    /// Likewise [resumes](crate::App::resume), except in a replay.
    #[reflect(skip)]
    pub resume: Option<PathBuf>,
}

impl Controls {
    /// The [`help`](Self::help) for [`orbit_controls`].
    pub const ORBIT_HELP: &str = "drag or Q E R F: turn   right drag or W A S D: move   wheel or Z X: zoom\n\
        Space: pause   F1: overlay   F2: vsync   F3: costs   F4: outlines   Esc: quit";

    pub(super) fn new(options: &Options) -> Self {
        let overlay = options.overlay.unwrap_or(options.wants_window());
        let (help, paused, quit, save, resume) = Default::default();
        Self {
            overlay,
            costs: options.costs && overlay,
            outlines: options.outlines,
            help,
            vsync: options.vsync,
            frame_cap: None,
            fullscreen: None,
            cursor: Cursor::Free,
            paused,
            quit,
            save,
            resume,
        }
    }
}

/// A view system that moves the [`Camera`] and flips the [`Controls`] as
/// [`Controls::ORBIT_HELP`] says, unless a menu has the input.
pub fn orbit_controls(
    input: Res<Input>,
    time: Res<FrameTime>,
    mut camera: ResMut<Camera>,
    mut controls: ResMut<Controls>,
    menus: Res<Menus>,
) {
    if menus.active().is_some() {
        return;
    }
    let flipped = |key| input.presses(key) % 2 == 1;
    controls.paused ^= flipped(Key::Space);
    controls.overlay ^= flipped(Key::F1);
    controls.vsync ^= flipped(Key::F2);
    controls.costs ^= flipped(Key::F3);
    controls.outlines ^= flipped(Key::F4);
    controls.quit |= input.presses(Key::Escape) > 0;

    let any = |keys: &[Key]| f32::from(keys.iter().any(|&key| input.held(key)));
    let axis = |less: &[Key], more: &[Key]| (any(more) - any(less)) * time.delta;
    let turn = Vec2::new(axis(&[Key::E], &[Key::Q]), axis(&[Key::F], &[Key::R])) * KEY_TURN
        + input.dragged(Button::Left) * DRAG_TURN;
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
        - input.dragged(Button::Right)
        - input.dragged(Button::Middle);
    let travel = travel * camera.distance * camera.height_per_distance();
    let along_ground = Quat::from_rotation_y(camera.yaw) * Vec3::new(travel.x, 0.0, travel.y);
    camera.focus += along_ground;
}
