//! What `linefill-editor` needs of an app's insides. It is no part of the public interface, and any
//! release may change it.
//!
//! A [`Workbench`] outlives the apps that it draws: one that holds a level and never ticks, and a
//! [`Trial`] of the game.

mod desk;
pub mod files;
mod trial;

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
pub use linefill_draw::{Frame, Rect};
use linefill_ecs::{Schedule, World};
use linefill_profile::Costs;
use linefill_sim::Level;
pub use trial::Trial;
use winit::event::WindowEvent;

pub use super::camera::Eye;
pub use super::extract::{Form, Piece, Shapes, outline};
use super::output::Output;
use super::{AppControls, CameraRig, FrameTime, Menus};
use crate::{App, Error, Image, Options, Report};
use desk::Desk;

/// The window's size in logical pixels, when the options give none.
const USUAL_SIZE: [u32; 2] = [1440, 860];

/// How an app appears among a tool's panels.
pub struct Framing<'a> {
    /// The real pixels that it has.
    pub area: Rect,
    /// What it is seen through, in place of its own camera.
    pub eye: Option<Eye>,
    /// Whether its canvas and menus are drawn.
    pub has_hud: bool,
    /// Draws over it.
    pub paint: &'a mut (dyn FnMut(&mut Frame) + Send),
}

/// A window, or what the options ask for in its place, in which a tool draws one app after another.
pub struct Workbench {
    /// It is dropped before the window that it draws in.
    output: Output,
    desk: Option<Desk>,
    options: Options,
}

impl Workbench {
    /// To open a window, it must be called on the main thread.
    pub fn open(title: &str, options: &Options) -> Result<Self, Error> {
        let desk = options.wants_window().then(|| Desk::open(title, options)).transpose()?;
        let mut options = options.clone();
        options.size.get_or_insert(USUAL_SIZE);
        let output = match &desk {
            Some(desk) => Output::window(desk.window(), None, &options)?,
            None if options.no_render => Output::unseen(&options),
            None => Output::offscreen(&options)?,
        };
        Ok(Self { output, desk, options })
    }

    /// Its window.
    pub fn window(&self) -> Option<&Arc<winit::window::Window>> {
        self.desk.as_ref().map(Desk::window)
    }

    /// The size of its frames, in real pixels.
    pub fn size(&self) -> [u32; 2] {
        let shown = self.window().map(|window| window.inner_size().into());
        shown.or(self.options.size).unwrap_or(USUAL_SIZE)
    }

    /// The window's events, for which it waits a while if there are none. A game that is given, with its
    /// area, hears them too and decides what the cursor does.
    pub fn listen(
        &mut self,
        patience: Duration,
        game: Option<(&mut App, Rect)>,
    ) -> Vec<WindowEvent> {
        let Some(desk) = &mut self.desk else { return Vec::new() };
        let events = desk.listen(patience, game);
        if events.iter().any(|event| matches!(event, WindowEvent::Resized(_))) {
            self.output.resize(self.size());
        }
        events
    }

    /// Whether the game has captured the cursor.
    pub fn is_captured(&self) -> bool {
        self.desk.as_ref().is_some_and(|desk| desk.is_captured)
    }

    /// Readies it to draw an app other than the last.
    pub fn turn_to(&mut self, app: &mut App) {
        self.output.start_afresh(&self.options);
        app.client.unseen = None;
        app.client.view.forget_list();
    }

    /// Runs an app's view systems and draws it. No tick runs.
    pub fn draw(&mut self, app: &mut App, time: FrameTime, framing: Framing) -> Result<(), Error> {
        let (App { pool, core, client }, Rect { min, max }) = (app, framing.area);
        client.view.size = (max - min).max(Vec2::ONE).as_uvec2().into();
        client.view.scale = self.window().map_or(1.0, |window| window.scale_factor() as f32);
        let output = &mut self.output;
        pool.install(|| client.view.frame(core, output, time, Some(framing)))
    }

    /// The last frame.
    pub fn read_back(&mut self) -> Result<Image, Error> {
        self.output.read_back()
    }

    /// Saves the screenshot that the options ask for. A message from the validation layer is an error.
    pub fn finish(self) -> Result<(), Error> {
        let screenshot = self.options.screenshot.as_deref();
        self.output.finish(screenshot, &mut Report::default(), &mut None)?.map_or(Ok(()), Err)
    }
}

/// Leaves of a game's app what a level is shown with: its types, files, shaders and backdrop.
pub fn strip(app: &mut App) {
    app.core.registry();
    let world = app.world();
    world.despawn_all::<()>();
    Level::clear(world);
    let view = &mut app.client.view;
    view.schedule = Schedule::new();
    view.world.despawn_all::<()>();
    view.world.remove_resource::<CameraRig>();
    view.world.insert_resource(Menus::default());
    view.world.resource_mut::<AppControls>().overlay = false;
}

/// An app's simulation and its files, to read.
pub fn look_into(app: &App) -> (&World, &crate::Assets) {
    (&app.core.simulation.world, &app.core.assets)
}

/// What an app's systems have cost so far, and its archetypes.
pub fn costs(app: &App) -> Costs {
    app.core.costs()
}
