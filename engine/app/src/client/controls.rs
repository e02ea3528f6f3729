//! The switches of a running app, and ready-made controls for looking round a scene.

use std::path::PathBuf;

use glam::Vec2;
use linefill_ecs::{Reflect, Res, ResMut, Resource};

use super::camera::orbit;
use super::{Camera, FrameTime, Graphics, Key, Menus, RawInput};
use crate::Options;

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
    /// It neither shows nor leaves the window, and [`RawInput::motion`] tells how the mouse moves.
    Captured,
}

/// What view systems can switch while the app runs.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AppControls {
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
    /// What multiplies a [rig](super::CameraRig)'s turn by the mouse or stick, across and up. A
    /// negative y inverts it.
    pub look_scale: Vec2,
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
    /// That warning, if the latest save or resume failed.
    #[reflect(skip)]
    pub warning: Option<String>,
}

macro_rules! keys_help {
    () => {
        "Space: pause   F1: overlay   F2: vsync   F3: costs   F4: outlines   Esc: quit\n\
        F5: next buffer   F6: next quality"
    };
}

impl AppControls {
    /// The [`help`](Self::help) for [`app_keys`].
    pub const KEYS_HELP: &str = keys_help!();
    /// The [`help`](Self::help) for [`orbit_controls`].
    pub const ORBIT_HELP: &str = concat!(
        "drag or Q E R F: turn   right drag or W A S D: move   wheel or Z X: zoom\n",
        keys_help!()
    );

    pub(super) fn new(options: &Options) -> Self {
        let overlay = options.overlay.unwrap_or(options.wants_window());
        let (help, paused, quit, save, resume, warning) = Default::default();
        Self {
            overlay,
            costs: options.costs && overlay,
            outlines: options.outlines,
            help,
            vsync: options.vsync,
            frame_cap: None,
            fullscreen: None,
            cursor: Cursor::Free,
            look_scale: Vec2::ONE,
            paused,
            quit,
            save,
            resume,
            warning,
        }
    }
}

/// A view system for `F1` to `F6` of [`AppControls::KEYS_HELP`], which leaves `Space` and `Esc` to the game.
pub fn function_keys(
    input: Res<RawInput>,
    mut controls: ResMut<AppControls>,
    mut graphics: ResMut<Graphics>,
) {
    let flipped = |key| input.presses(key) % 2 == 1;
    controls.overlay ^= flipped(Key::F1);
    controls.vsync ^= flipped(Key::F2);
    controls.costs ^= flipped(Key::F3);
    controls.outlines ^= flipped(Key::F4);
    graphics.obey_keys(&input);
}

/// A view system that switches the [`AppControls`] and [`Graphics`] as [`AppControls::KEYS_HELP`] says,
/// unless a menu has the input.
pub fn app_keys(
    input: Res<RawInput>,
    mut controls: ResMut<AppControls>,
    graphics: ResMut<Graphics>,
    menus: Res<Menus>,
) {
    if menus.active().is_some() {
        return;
    }
    controls.paused ^= input.presses(Key::Space) % 2 == 1;
    controls.quit |= input.pressed(Key::Escape);
    function_keys(input, controls, graphics);
}

/// A view system that does what [`app_keys`] does, and also moves the [`Camera`] as
/// [`AppControls::ORBIT_HELP`] says.
pub fn orbit_controls(
    input: Res<RawInput>,
    time: Res<FrameTime>,
    mut camera: ResMut<Camera>,
    controls: ResMut<AppControls>,
    graphics: ResMut<Graphics>,
    menus: Res<Menus>,
) {
    if menus.active().is_none() {
        orbit::steer(&mut camera, &input, time.delta);
    }
    app_keys(input, controls, graphics, menus);
}
