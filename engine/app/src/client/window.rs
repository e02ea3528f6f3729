//! The window's loop: events into [`Input`], the clock into ticks, and a frame whenever one is due.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::ThreadPool;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use super::frame::View;
use super::output::{Output, failure};
use super::pacer::Pacer;
use super::{Controls, DEFAULT_SIZE, Input};
use crate::Error;
use crate::core::Core;

/// How long to sleep between frames when there is no picture for the display to pace.
const HIDDEN_FRAME: Duration = Duration::from_millis(16);

/// Whether the environment names a display to open a window on.
pub fn has_display() -> bool {
    let named = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(named)
}

/// Runs until the window closes, and returns what drew in it.
pub(super) fn run(pool: &ThreadPool, core: &mut Core, view: &mut View) -> Result<Output, Error> {
    if !has_display() {
        return Err(Error::NoDisplay("DISPLAY and WAYLAND_DISPLAY are not set".into()));
    }
    // winit's message begins with a place in its own source, which is no use to a player.
    let cause =
        |error: String| Error::NoDisplay(error.rsplit(": ").next().unwrap_or_default().into());
    let events = EventLoop::new().map_err(|error| cause(error.to_string()))?;
    let (pacer, last_frame) = (Pacer::default(), Instant::now());
    let mut shown = Shown { pool, core, view, pacer, last_frame, open: None, error: None };
    events.run_app(&mut shown).map_err(failure)?;
    match (shown.error, shown.open) {
        (None, Some(open)) => Ok(open.output),
        (error, _) => Err(error.unwrap_or_else(|| failure("the window never opened"))),
    }
}

struct Open {
    window: Arc<Window>,
    output: Output,
    size: PhysicalSize<u32>,
}

struct Shown<'a> {
    pool: &'a ThreadPool,
    core: &'a mut Core,
    view: &'a mut View,
    pacer: Pacer,
    last_frame: Instant,
    open: Option<Open>,
    error: Option<Error>,
}

impl Shown<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let size: Size = match self.core.options.size {
            Some(size) => PhysicalSize::<u32>::from(size).into(),
            None => LogicalSize::<u32>::from(DEFAULT_SIZE).into(),
        };
        let attributes =
            Window::default_attributes().with_title(&self.core.origin.name).with_inner_size(size);
        let window = Arc::new(events.create_window(attributes).map_err(failure)?);
        self.view.scale = window.scale_factor() as f32;
        let output = Output::window(&window, &self.core.options)?;
        self.open = Some(Open { size: window.inner_size(), window, output });
        self.view.restart_clock();
        self.last_frame = Instant::now();
        Ok(())
    }

    /// Runs the ticks that are due and draws. Returns whether to go on.
    fn frame(&mut self) -> Result<bool, Error> {
        let Self { core, view, open: Some(Open { output, .. }), .. } = self else {
            return Ok(true);
        };
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        let paused = view.world.resource::<Controls>().paused;
        let (due, mut time) = self.pacer.frame(self.last_frame - before, paused);
        let due = if core.is_studying()? { u64::from(!paused) } else { due };
        let left = core.ticks_left();
        if due >= left {
            time.blend = 1.0;
        }
        self.pool.install(|| view.tick_and_draw(core, output, due.min(left), time))?;
        Ok(due < left && !view.world.resource::<Controls>().quit)
    }

    fn stop_unless(&mut self, going_on: Result<bool, Error>, events: &ActiveEventLoop) {
        if !matches!(going_on, Ok(true)) {
            self.error = going_on.err();
            events.exit();
        }
    }
}

impl ApplicationHandler for Shown<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = self.open(events).map(|()| true);
            self.stop_unless(opened, events);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = self.open.as_mut().filter(|_| !events.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(size) => {
                open.size = size;
                open.output.resize(size.into());
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.view.scale = scale_factor as f32
            }
            WindowEvent::RedrawRequested => {
                let going_on = self.frame();
                self.stop_unless(going_on, events);
            }
            _ => self.view.world.resource_mut::<Input>().note(&event, open.size.height),
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(open) = self.open.as_ref().filter(|_| !events.exiting()) else { return };
        if open.size.width > 0 && open.size.height > 0 {
            return open.window.request_redraw();
        }
        // A minimised window may get no redraws, and the simulation still has to run.
        let going_on = self.frame();
        self.stop_unless(going_on, events);
        events.set_control_flow(ControlFlow::wait_duration(HIDDEN_FRAME));
    }
}
