//! A tool's window, whose events are asked for between frames.

use std::sync::Arc;
use std::time::Duration;

use linefill_draw::Rect;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::{Window, WindowId};

use super::USUAL_SIZE;
use crate::client::output::failure;
use crate::client::window::{Open, connect};
use crate::client::{AppControls, Cursor, Menus, RawInput};
use crate::{App, Error, Options};

pub(super) struct Desk {
    /// It is dropped before the loop.
    open: Open,
    events: EventLoop<()>,
    pub is_captured: bool,
}

impl Desk {
    pub fn open(title: &str, options: &Options) -> Result<Self, Error> {
        let (mut events, mut opening) = (connect()?, Opening(title, options, None));
        loop {
            let status = events.pump_app_events(Some(Duration::ZERO), &mut opening);
            match (opening.2.take(), status) {
                (Some(open), _) => return Ok(Self { open: open?, events, is_captured: false }),
                (None, PumpStatus::Exit(_)) => return Err(failure("the window never opened")),
                (None, PumpStatus::Continue) => {}
            }
        }
    }

    pub fn window(&self) -> &Arc<Window> {
        &self.open.window
    }

    pub fn listen(
        &mut self,
        patience: Duration,
        game: Option<(&mut App, Rect)>,
    ) -> Vec<WindowEvent> {
        let mut game = game.map(|(app, area)| (app.view_world(), area));
        let playing = game.as_ref().map(|(view, _)| view).filter(|view| {
            view.resource::<RawInput>().has_focus() && view.resource::<Menus>().active().is_none()
        });
        let cursor = playing.map_or(Cursor::Free, |view| view.resource::<AppControls>().cursor);
        self.is_captured = cursor == Cursor::Captured;
        // One that is only hidden would be lost over the tool's buttons.
        self.open.set_cursor(if self.is_captured { cursor } else { Cursor::Free });
        let mut game = game.as_mut().map(|(view, area)| (view.resource_mut::<RawInput>(), *area));
        game.iter_mut().for_each(|(input, _)| self.open.gamepads.poll(input));
        let mut listener = Listener { open: &mut self.open, game, heard: Vec::new() };
        if let PumpStatus::Exit(_) = self.events.pump_app_events(Some(patience), &mut listener) {
            listener.heard.push(WindowEvent::Destroyed);
        }
        listener.heard
    }
}

struct Opening<'a>(&'a str, &'a Options, Option<Result<Open, Error>>);

impl ApplicationHandler for Opening<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.2 = Some(Open::new(events, self.0, (self.1.size, USUAL_SIZE)));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

struct Listener<'a> {
    open: &'a mut Open,
    game: Option<(&'a mut RawInput, Rect)>,
    heard: Vec<WindowEvent>,
}

impl ApplicationHandler for Listener<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some((input, area)) = &mut self.game {
            let mut event = event.clone();
            if let WindowEvent::CursorMoved { position, .. } = &mut event {
                position.x -= f64::from(area.min.x);
                position.y -= f64::from(area.min.y);
            }
            input.note(&event, (area.max.y - area.min.y) as u32);
        }
        self.heard.push(event);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.game.iter_mut().for_each(|(input, _)| self.open.note_motion(&event, input));
    }
}
