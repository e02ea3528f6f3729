//! The window's loop: events into [`RawInput`], the clock into ticks, and a frame whenever one is due.

use std::sync::Arc;
use std::time::{Duration, Instant};

use linefill_gpu::Renderer;
use rayon::ThreadPool;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Fullscreen, WindowId};

use super::frame::View;
use super::input::{Capture, Gamepads};
use super::output::{Output, failure};
use super::pacer::{FrameCap, Pacer};
use super::{AppControls, Cursor, DEFAULT_SIZE, Menus, RawInput};
use crate::Error;
use crate::core::Core;

/// The most frames a second when there is no picture for the display to pace.
const HIDDEN_CAP: u32 = 60;
/// The longest wait for a redraw, which a covered window may never be given.
const PATIENCE: Duration = Duration::from_millis(50);

/// Whether the environment names a display to open a window on.
pub fn has_display() -> bool {
    let named = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(named)
}

/// A window, with the GPU and gamepads, for one app after another to
/// [run in](crate::App::run_in). It opens with the first that asks for one, at that app's size.
///
/// A process can open only one, on its main thread.
#[derive(Default)]
pub struct Window {
    /// These are dropped in order, and each needs the next.
    pub(super) renderer: Option<Box<Renderer>>,
    open: Option<Open>,
    events: Option<EventLoop<()>>,
    /// What is held and where the mouse is, between apps.
    input: RawInput,
    is_closed: bool,
}

pub(super) struct Open {
    pub window: Arc<winit::window::Window>,
    pub gamepads: Gamepads,
    fullscreen: bool,
    cursor: Cursor,
    capture: Capture,
}

impl Window {
    /// Whether the user has closed it, after which an app ends at once.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Runs until the app ends or the window closes, and returns what drew in it.
    pub(super) fn run(
        &mut self,
        pool: &ThreadPool,
        core: &mut Core,
        view: &mut View,
    ) -> Result<Output, Error> {
        let mut events = self.events.take().map_or_else(connect, Ok)?;
        std::mem::swap(&mut self.input, view.world.resource_mut());
        let (pacer, last_frame, mut cap) = (Pacer::default(), Instant::now(), FrameCap::new());
        let mut shown =
            Shown { host: self, pool, core, view, pacer, last_frame, output: None, end: None };
        while shown.end.is_none() {
            let limit = shown.view.world.resource::<AppControls>().frame_cap;
            let limit = if shown.view.size.contains(&0) { Some(HIDDEN_CAP) } else { limit };
            std::thread::sleep(cap.wait(limit, Instant::now()));
            shown.host.open.iter().for_each(|open| open.window.request_redraw());
            if let PumpStatus::Exit(_) = events.pump_app_events(Some(PATIENCE), &mut shown) {
                shown.close();
            }
            if shown.last_frame.elapsed() >= PATIENCE && shown.is_hidden() {
                shown.frame();
            }
        }
        let Shown { end, output, .. } = shown;
        self.events = Some(events);
        std::mem::swap(&mut self.input, view.world.resource_mut());
        self.input.end_frame();
        end.transpose()?;
        output.ok_or_else(|| failure("the window never opened"))
    }
}

pub(super) fn connect() -> Result<EventLoop<()>, Error> {
    if !has_display() {
        return Err(Error::NoDisplay("DISPLAY and WAYLAND_DISPLAY are not set".into()));
    }
    // winit's message begins with a place in its own source, which is no use to a player.
    let cause =
        |error: String| Error::NoDisplay(error.rsplit(": ").next().unwrap_or_default().into());
    EventLoop::new().map_err(|error| cause(error.to_string()))
}

impl Open {
    /// The size is in real pixels if it is given, and else `usual`, in logical ones.
    pub fn new(
        events: &ActiveEventLoop,
        title: &str,
        (size, usual): (Option<[u32; 2]>, [u32; 2]),
    ) -> Result<Self, Error> {
        let size: Size = match size {
            Some(size) => PhysicalSize::<u32>::from(size).into(),
            None => LogicalSize::<u32>::from(usual).into(),
        };
        let attributes = winit::window::Window::default_attributes().with_inner_size(size);
        let window = events.create_window(attributes.with_title(title));
        let (window, gamepads) = (Arc::new(window.map_err(failure)?), Gamepads::open());
        Ok(Self {
            window,
            gamepads,
            fullscreen: false,
            cursor: Cursor::Free,
            capture: Capture::default(),
        })
    }

    fn obey(&mut self, controls: &AppControls, is_playing: bool) {
        if let Some(wanted) = controls.fullscreen.filter(|&wanted| wanted != self.fullscreen) {
            self.window.set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
            self.fullscreen = wanted;
        }
        self.set_cursor(if is_playing { controls.cursor } else { Cursor::Free });
    }

    /// Gives a game the mouse's motion, if it has captured the cursor.
    pub fn note_motion(&mut self, event: &DeviceEvent, input: &mut RawInput) {
        if let &DeviceEvent::MouseMotion { delta: (x, y) } = event {
            let counts = glam::Vec2::new(x as f32, y as f32);
            if self.capture.admits(counts) {
                input.move_mouse(counts);
            }
        }
    }

    pub fn set_cursor(&mut self, cursor: Cursor) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.window.set_cursor_visible(cursor == Cursor::Free);
        }
        self.capture.set(&self.window, cursor == Cursor::Captured);
    }
}

struct Shown<'a> {
    host: &'a mut Window,
    pool: &'a ThreadPool,
    core: &'a mut Core,
    view: &'a mut View,
    pacer: Pacer,
    last_frame: Instant,
    output: Option<Output>,
    end: Option<Result<(), Error>>,
}

impl Shown<'_> {
    fn begin(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let Open { window, .. } = match &mut self.host.open {
            Some(open) => open,
            none => none.insert(Open::new(
                events,
                &self.core.origin.name,
                (self.core.options.size, DEFAULT_SIZE),
            )?),
        };
        window.set_title(&self.core.origin.name);
        (self.view.size, self.view.scale) =
            (window.inner_size().into(), window.scale_factor() as f32);
        self.output = Some(Output::window(window, self.host.renderer.take(), &self.core.options)?);
        self.view.restart_clock();
        self.last_frame = Instant::now();
        Ok(())
    }

    /// A minimised window may get no redraws, and the simulation still has to run.
    fn is_hidden(&self) -> bool {
        let is_minimised = |open: &Open| open.window.is_minimized() == Some(true);
        self.view.size.contains(&0) || self.host.open.as_ref().is_some_and(is_minimised)
    }

    fn close(&mut self) {
        self.host.is_closed = true;
        self.end.get_or_insert(Ok(()));
    }

    fn frame(&mut self) {
        if self.end.is_none() {
            self.end = self.tick_and_draw().map(|ends| ends.then_some(())).transpose();
        }
    }

    /// Runs the ticks that are due and draws. Returns whether the app has ended.
    fn tick_and_draw(&mut self) -> Result<bool, Error> {
        let Self { core, view, output: Some(output), host, .. } = self else { return Ok(false) };
        let Some(open) = &mut host.open else { return Ok(false) };
        open.gamepads.poll(view.world.resource_mut());
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        let paused = view.world.resource::<AppControls>().paused;
        let (due, mut time) = self.pacer.frame(self.last_frame - before, paused);
        let due = if core.is_studying()? { u64::from(!paused) } else { due };
        let pace = self.pool.install(|| core.listen(self.last_frame - before))?;
        let due = pace.inspect(|pace| time.blend = pace.blend).map_or(due, |pace| pace.ticks);
        let left = core.ticks_left();
        if due >= left {
            time.blend = 1.0;
        }
        self.pool.install(|| view.tick_and_draw(core, output, due.min(left), time))?;
        let controls = view.world.resource::<AppControls>();
        let has_menu = view.world.resource::<Menus>().active().is_some();
        open.obey(controls, view.world.resource::<RawInput>().has_focus() && !has_menu);
        Ok(due >= left || controls.quit || host.is_closed)
    }
}

impl ApplicationHandler for Shown<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.close(),
            WindowEvent::Resized(size) => {
                self.view.size = size.into();
                self.output.iter_mut().for_each(|output| output.resize(size.into()));
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.view.scale = scale_factor as f32
            }
            WindowEvent::RedrawRequested => self.frame(),
            _ => self.view.world.resource_mut::<RawInput>().note(&event, self.view.size[1]),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(open) = &mut self.host.open {
            open.note_motion(&event, self.view.world.resource_mut());
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.output.is_none() && self.end.is_none() {
            self.end = self.begin(events).err().map(Err);
        }
    }
}
