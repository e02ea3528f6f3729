//! The editor's loop, and one frame of it: input, panels, commands, the game's ticks, the picture.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, PlatformOutput, RawInput, ViewportId};
use egui_winit::winit::event::WindowEvent;
use linefill::client::workbench::{Frame, Framing, Rect, Workbench, files};
use linefill::prelude::{App, Backdrop, FrameTime, Options, Time, Vec3};
use linefill::{Error, import};

use crate::Project;
use crate::commands::{Command, new_work, open_work};
use crate::document::Autosave;
use crate::paint::{LONGEST_TEXTURE_SIDE, Textures, in_pixels};
use crate::panels::{Dialog, Panels, take_thumbnail};
use crate::play::Play;
use crate::viewport::Viewport;
use crate::work::Work;

/// The longest wait for an event, which is how late an autosave can be.
const PATIENCE: Duration = Duration::from_secs(1);
/// How many frames a run with no window has, unless the options give ticks.
const HEADLESS_FRAMES: u64 = 3;
/// Behind a level whose game has chosen nothing.
const BACKGROUND: [u8; 4] = [58, 66, 82, 255];

/// How an [`Editor`] begins. Set the fields of the default, or of [`for_program`](Self::for_program).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Start {
    /// The level to open, or to begin if there is no such file. With none it begins a new one.
    pub level: Option<PathBuf>,
    /// The name of the game. With none, it is the first that knows the most of the level's components.
    pub game: Option<String>,
    /// The folder for copies of unsaved work. With none, there are no copies.
    pub autosaves: Option<PathBuf>,
}

impl Start {
    /// With copies of unsaved work among a program's data, such as in `~/.local/share/PROGRAM/autosaves`.
    pub fn for_program(program: &str) -> Self {
        let folders = directories::ProjectDirs::from("", "", program);
        Self { autosaves: folders.map(|it| it.data_dir().join("autosaves")), ..Self::default() }
    }
}

/// The editor of one or more games' levels. For one, [`Project::edit_if_asked`] is shorter.
pub struct Editor {
    pub(crate) context: Context,
    pub(crate) options: Options,
    pub(crate) projects: Vec<Project>,
    pub(crate) work: Work,
    pub(crate) play: Option<Play>,
    /// Whether the game's bot plays.
    pub(crate) bot: bool,
    pub(crate) viewport: Viewport,
    pub(crate) panels: Panels,
    pub(crate) dialog: Option<Dialog>,
    /// What the save that the user is being asked about stands in the way of.
    pub(crate) after_saving: Option<Command>,
    pub(crate) copied: String,
    pub(crate) autosave: Autosave,
    pub(crate) wants_thumbnail: bool,
    pub(crate) is_closed: bool,
    pub(crate) bench: Workbench,
    textures: Textures,
    /// The seconds that frames have been told of, and the game's part of the last frame.
    clock: f64,
    area: Rect,
}

fn dress(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    // So a field is read before the click that leaves it can take it out of sight.
    context.options_mut(|options| {
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses
    });
    context.all_styles_mut(|style| {
        // The frame is blended in linear light, which needs no correction of glyphs' edges.
        style.visuals.text_options.color_transfer_function =
            egui::epaint::FontColorTransferFunction::Off;
        style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(185);
        style.visuals.widgets.inactive.fg_stroke.color = egui::Color32::from_gray(205);
        style.visuals.weak_text_color = Some(egui::Color32::from_gray(120));
        // On a software driver a fade would take seconds.
        (style.interaction.selectable_labels, style.animation_time) = (false, 0.0);
    });
}

impl Editor {
    /// Opens a level, and a window unless the options ask for none. Call it on the main thread.
    ///
    /// Panics if there is no project, or none has the name that is asked for.
    pub fn open(projects: Vec<Project>, start: Start, options: Options) -> Result<Self, Error> {
        let named = start.game.as_ref().map(|name| {
            projects.iter().position(|it| it.name == *name).expect("a project has that name")
        });
        let offered = named.map_or(&projects[..], |at| &projects[at..=at]);
        let mut work = match start.level.as_deref() {
            Some(path) if path.exists() || files::is_built_in(path) => {
                open_work(path, offered, &options)?
            }
            path => {
                path.into_iter().try_for_each(import::check_writable)?;
                let mut work = new_work(
                    offered.iter().find(|it| it.starter.is_some()).unwrap_or(&offered[0]),
                    &options,
                )?;
                work.document.contents.file = path.map(files::absolute);
                work.look_around();
                work
            }
        };
        let (autosave, context) = (Autosave::new(start.autosaves), Context::default());
        dress(&context);
        let (
            play,
            bot,
            panels,
            after_saving,
            copied,
            wants_thumbnail,
            is_closed,
            textures,
            clock,
            area,
        ) = Default::default();
        Ok(Self {
            bench: Workbench::open("editor", &options)?,
            viewport: Viewport::of(&mut work),
            dialog: None,
            context,
            options,
            projects,
            work,
            play,
            bot,
            panels,
            after_saving,
            copied,
            autosave,
            wants_thumbnail,
            is_closed,
            textures,
            clock,
            area,
        })
    }

    /// Runs until it is closed. With no window it draws a few frames, for the options' screenshot.
    ///
    /// After a failure, unsaved work is left for the next start to offer.
    pub fn run(mut self) -> Result<(), Error> {
        let frames = self.options.ticks.unwrap_or(HEADLESS_FRAMES).max(1);
        let outcome = match self.bench.window() {
            Some(_) => self.run_in_window(),
            None => (0..frames).try_for_each(|_| self.frame(Vec::new()).map(drop)),
        };
        if self.is_closed || !self.work.document.has_changes() {
            self.autosave.clear();
        } else if let Err(error) = self.autosave.flush(&self.work.document, &self.work.project.name)
        {
            linefill::say!("warning: unsaved work could not be kept: {error}");
        }
        outcome.and_then(|()| self.bench.finish())
    }

    fn run_in_window(&mut self) -> Result<(), Error> {
        let Some(window) = self.bench.window().cloned() else { return Ok(()) };
        let scale = Some(window.scale_factor() as f32);
        let mut state = egui_winit::State::new(
            self.context.clone(),
            ViewportId::ROOT,
            &window,
            scale,
            None,
            Some(LONGEST_TEXTURE_SIDE),
        );
        self.offer_leftover();
        let (mut patience, mut last, mut title) = (Duration::ZERO, Instant::now(), String::new());
        while !self.is_closed {
            let game = self
                .play
                .as_mut()
                .filter(|play| play.is_running())
                .map(|play| (&mut play.trial.app, self.area));
            for event in self.bench.listen(patience, game) {
                match event {
                    WindowEvent::CloseRequested => {
                        // As the keys that quit, it first takes in what is being typed.
                        let (key, modifiers) = (Key::Q, egui::Modifiers::COMMAND);
                        let press = |pressed| Event::Key {
                            key,
                            physical_key: None,
                            pressed,
                            repeat: false,
                            modifiers,
                        };
                        let events = [true, false].map(press);
                        self.obey(Command::Cancel);
                        self.obey(Command::Pause(true));
                        match self.bench.size().contains(&0) {
                            true => self.obey(Command::Close),
                            false => state.egui_input_mut().events.extend(events),
                        }
                    }
                    WindowEvent::Destroyed => return Ok(()),
                    _ => _ = state.on_window_event(&window, &event),
                }
            }
            if self.bench.size().contains(&0) {
                patience = PATIENCE;
                continue;
            }
            let elapsed = std::mem::replace(&mut last, Instant::now()).elapsed();
            let (output, delay) = self.turn(state.take_egui_input(&window), elapsed)?;
            state.handle_platform_output(&window, output);
            patience = delay.min(PATIENCE);
            if std::mem::replace(&mut title, self.title()) != title {
                window.set_title(&title);
            }
        }
        Ok(())
    }

    fn title(&self) -> String {
        let Work { document, project, .. } = &self.work;
        let mark = if document.has_changes() { "*" } else { "" };
        format!(
            "{mark}{} - {} editor",
            document.contents.target().file_name().unwrap_or_default().display(),
            project.name
        )
    }

    /// While the game runs it has the keys, apart from those that leave it, and the mouse if it captures that.
    fn withhold(&mut self, input: &mut RawInput) {
        if !self.play.as_ref().is_some_and(Play::is_running) {
            return;
        }
        let (is_captured, mut pauses) = (self.bench.is_captured(), false);
        input.events.retain(|event| match event {
            Event::Key { key: Key::Escape, pressed: true, .. } | Event::WindowFocused(false) => {
                pauses = true;
                matches!(event, Event::WindowFocused(_))
            }
            Event::Key { key, pressed, modifiers, .. } => {
                !pressed || *key == Key::P && modifiers.command
            }
            Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_) => false,
            Event::PointerMoved(_)
            | Event::MouseWheel { .. }
            | Event::PointerButton { pressed: true, .. } => !is_captured,
            _ => true,
        });
        input.events.extend(is_captured.then_some(Event::PointerGone));
        if pauses {
            self.obey(Command::Pause(true));
        }
    }

    /// Lays out the panels for some input, and does what that asks.
    fn pass(&mut self, mut input: RawInput) -> egui::FullOutput {
        self.withhold(&mut input);
        if input.events.contains(&Event::WindowFocused(true)) {
            self.work.document.give_back();
        }
        let (context, revision) = (self.context.clone(), self.work.document.revision);
        let output = context.run_ui(input, |ui| {
            let mut commands = Vec::new();
            self.lay_out(ui, &mut commands);
            if !commands.is_empty() || self.work.document.revision != revision {
                ui.ctx().request_repaint();
            }
            commands.into_iter().for_each(|command| self.obey(command));
        });
        // All that one press of the button does is undone together.
        if !context.input(|input| input.pointer.any_down()) {
            self.work.document.commit();
        }
        output
    }

    /// Returns what egui asks of the window, and how soon it needs another frame.
    fn turn(
        &mut self,
        mut input: RawInput,
        elapsed: Duration,
    ) -> Result<(PlatformOutput, Duration), Error> {
        self.clock += elapsed.as_secs_f64();
        // egui takes all of a pass's input for one moment. A slow frame may bring a whole click or drag, so
        // each button and key has a pass of its own, and a click one more, in which what it opens can appear.
        let is_moment = |event: &Event| {
            matches!(event, Event::PointerButton { .. } | Event::Key { pressed: true, .. })
        };
        let (events, mut output) = (std::mem::take(&mut input.events), egui::FullOutput::default());
        let is_running = self.play.as_ref().is_some_and(Play::is_running);
        for run in events.chunk_by(|one, next| is_running || !is_moment(one) && !is_moment(next)) {
            output.append(self.pass(RawInput { events: run.into(), ..input.clone() }));
            if matches!(run, [Event::PointerButton { pressed: false, .. }]) {
                output.append(self.pass(input.clone()));
            }
        }
        if events.is_empty() {
            output = self.pass(input);
        }
        let Work { document, project, .. } = &self.work;
        if let Err(error) = self.autosave.update(document, &project.name, self.clock) {
            self.work.complain(format!("There is no autosave: {error}"));
        }
        let mut time = FrameTime::default();
        time.delta = elapsed.as_secs_f32();
        match self
            .play
            .as_mut()
            .map(|play| play.pass(elapsed, &mut self.work, &mut self.panels.log))
        {
            Some(Ok(passed)) => time = passed,
            Some(Err(error)) => {
                self.dialog = Some(Dialog::Failure(format!("The game stopped: {error}")));
                self.stop();
            }
            None => {}
        }
        self.textures.set(&mut output.textures_delta);
        let drawn = self.draw(std::mem::take(&mut output.shapes), output.pixels_per_point, time);
        self.textures.free(&mut output.textures_delta);
        let delay = output
            .viewport_output
            .get(&ViewportId::ROOT)
            .map_or(Duration::MAX, |it| it.repaint_delay);
        let is_busy = self.play.as_ref().is_some_and(Play::is_running);
        drawn.map(|()| (output.platform_output, if is_busy { Duration::ZERO } else { delay }))
    }

    fn draw(
        &mut self,
        shapes: Vec<egui::epaint::ClippedShape>,
        scale: f32,
        time: FrameTime,
    ) -> Result<(), Error> {
        let Self { work, viewport, textures, .. } = self;
        let (is_bare, eye) =
            (std::mem::take(&mut self.wants_thumbnail), viewport.eye(self.play.is_some()));
        self.area = in_pixels(viewport.projection.area, scale);
        self.area.max = self.area.max.max(self.area.min + 1.0);
        let mut shapes = self.context.tessellate(shapes, scale);
        if is_bare {
            // The panels are still drawn, so that the window does not flash.
            shapes.retain(|it| !viewport.projection.area.expand(1.0).contains_rect(it.clip_rect));
            viewport.hide_overlays(work);
        }
        let backdrop = work.scene.app.view_world().resource_mut::<Backdrop>();
        if backdrop.color == Backdrop::default().color {
            backdrop.color = BACKGROUND;
        }
        let paint = &mut |frame: &mut Frame| {
            viewport.marks.paint(scale, frame);
            textures.paint(&shapes, scale, frame);
        };
        let app = self.play.as_mut().map_or(&mut work.scene.app, |play| &mut play.trial.app);
        self.bench.draw(app, time, Framing { area: self.area, eye, has_hud: !is_bare, paint })?;
        match is_bare.then(|| self.bench.read_back()) {
            Some(Ok(frame)) => _ = take_thumbnail(&frame, self.area, work),
            Some(Err(error)) => work.complain(error),
            None => {}
        }
        Ok(())
    }
}

/// For tests and benchmarks, which stand in for the window.
#[doc(hidden)]
impl Editor {
    /// One frame with some input, a tick after the last.
    pub fn frame(&mut self, events: Vec<Event>) -> Result<PlatformOutput, Error> {
        let size = egui::Vec2::from(self.bench.size().map(|side| side as f32));
        let input = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
            max_texture_side: Some(LONGEST_TEXTURE_SIDE),
            time: Some(self.clock),
            events,
            ..RawInput::default()
        };
        Ok(self
            .turn(input, Duration::from_secs(1) / Time::TICKS_PER_SECOND + Duration::from_nanos(1))?
            .0)
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Where the last frame showed a point.
    pub fn on_screen(&self, point: Vec3) -> Option<egui::Pos2> {
        self.viewport.projection.point(point)
    }

    /// The app on show: the game's during play, and else the level's.
    pub fn app(&mut self) -> &mut App {
        self.play.as_mut().map_or(&mut self.work.scene.app, |play| &mut play.trial.app)
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Offers any work that was left unsaved, as it does when it opens in a window.
    pub fn offer_leftover(&mut self) {
        self.dialog = self.autosave.leftover().map(|leftover| Dialog::Recover(Box::new(leftover)));
    }
}
