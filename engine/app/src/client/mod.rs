//! The view: a second world for cameras, effects and HUDs, and the frames drawn from both.
//!
//! View systems run once a frame. They read the simulation through
//! [`Source`](linefill_ecs::Source) parameters and cannot change it. Sprites and models in the view
//! world are drawn like the simulation's.

mod audio;
mod camera;
mod camera2;
mod canvas;
mod controls;
mod cost_panel;
mod extract;
mod frame;
mod graphics;
mod input;
mod menus;
mod output;
mod overlay;
mod pacer;
mod particles;
mod reload;
mod session;
mod sources;
mod time;
mod window;
#[doc(hidden)]
pub mod workbench;

use std::time::Duration;

use linefill_ecs::{IntoSystem, World};
use linefill_profile::Profiler;
use rayon::ThreadPool;

pub use audio::Audio;
pub use camera::{Camera, CameraRig, Viewpoint};
pub use camera2::Camera2;
pub use canvas::Canvas;
pub use controls::{AppControls, Cursor, app_keys, function_keys, orbit_controls};
pub use graphics::{Backdrop, Effects, Graphics, Light, Occlusion, PostPassId, Sky};
pub use input::{Bindings, Control, Intents, Key, MouseButton, Pad, RawInput};
pub use linefill_ui::{Ui, UiInput};
pub use menus::{MenuId, Menus};
pub use particles::{Burst, Particles};
pub use session::Session;
pub use sources::{Found, Heard, Seen};
pub use time::FrameTime;
pub use window::{Window, has_display};

use crate::core::Core;
use crate::network::Beat;
use crate::{App, Error, Options, Report};
use frame::View;
use output::Output;

/// The size of a frame when the options give none.
const DEFAULT_SIZE: [u32; 2] = [1280, 720];

impl App {
    /// The view's world. It has a [`Camera`], [`Backdrop`], [`Graphics`], [`Canvas`], [`Particles`],
    /// [`RawInput`], [`Bindings`], [`Intents`], [`Menus`], [`Audio`], [`AppControls`] and [`FrameTime`],
    /// which must stay in it.
    pub fn view_world(&mut self) -> &mut World {
        &mut self.client.view.world
    }

    /// Adds a system that runs on the view's world before every frame.
    #[track_caller]
    pub fn add_view_system<Params>(&mut self, system: impl IntoSystem<Params>) -> &mut Self {
        self.client.view.schedule.add(system);
        self
    }

    /// As [`run`](Self::run), in a window that stays open for the next app.
    pub fn run_in(self, window: &mut Window) -> Result<Report, Error> {
        self.run_with(window)
    }
}

pub(crate) struct Client {
    view: View,
    /// Where [`App::advance`] writes its frames, kept for its memory.
    unseen: Option<Output>,
}

impl Client {
    pub fn new(options: &Options) -> Self {
        let mut view = View::new(options);
        crate::animations::add_to_view(&mut view.schedule);
        Audio::add_to_view(&mut view.schedule, options.wants_window());
        Self { view, unseen: None }
    }

    pub fn advance(&mut self, core: &mut Core, ticks: u64) -> Result<(), Error> {
        let output = self.unseen.get_or_insert_with(|| Output::unseen(&core.options));
        (0..ticks).try_for_each(|_| run_frame(&mut self.view, core, output, Beat::TICK))
    }

    /// Fills in the report's part about frames. The inner error is the validation layer's verdict.
    pub fn run(
        self,
        pool: &ThreadPool,
        core: &mut Core,
        report: &mut Report,
        window: &mut Window,
    ) -> Result<Option<Error>, Error> {
        let Self { mut view, unseen } = self;
        drop(unseen);
        core.profiler = Profiler::default();
        let output = if core.options.wants_window() {
            core.is_live = true;
            let output = window.run(pool, core, &mut view)?;
            core.end_switch(true)?;
            output
        } else {
            view.restart_clock();
            let options = &core.options;
            let mut output = if options.no_render {
                Output::unseen(options)
            } else {
                Output::offscreen(options)?
            };
            pool.install(|| match core.ticks_left() {
                0 => view.frame(core, &mut output, FrameTime::default(), None),
                _ => {
                    let mut beat = Beat::new();
                    while core.ticks_left() > 0 {
                        let elapsed = if core.is_client() { beat.wait() } else { Beat::TICK };
                        run_frame(&mut view, core, &mut output, elapsed)?;
                    }
                    Ok(())
                }
            })?;
            output
        };
        report.frame_median_us = view.frame_times.median_us();
        let next = if core.options.wants_window() { &mut window.renderer } else { &mut None };
        output.finish(core.options.screenshot.as_deref(), report, next)
    }
}

/// A frame with no window. It has one tick, or those that a server's clock has made due.
fn run_frame(
    view: &mut View,
    core: &mut Core,
    output: &mut Output,
    elapsed: Duration,
) -> Result<(), Error> {
    let (ticks, delta) = match core.listen(elapsed)? {
        Some(pace) => (pace.ticks, elapsed.as_secs_f32()),
        None => (1, core.time().step),
    };
    view.tick_and_draw(
        core,
        output,
        ticks,
        FrameTime { delta, played: delta, ..FrameTime::default() },
    )
}
