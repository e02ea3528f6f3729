//! One frame, top to bottom: view systems, then extraction into the output's memory.

use std::time::Instant;

use glam::Vec2;
use linefill_base::probe::{self, Site, tracy};
use linefill_ecs::{Schedule, World};
use linefill_profile::{Series, Stage};
use linefill_sim::Actions;

use super::FrameTime;
use super::camera::Eye;
use super::cost_panel::CostPanel;
use super::extract::{Models, Outlines, Painter, Sprites};
use super::output::Output;
use super::overlay::{Figures, Panel};
use super::reload::Reloader;
use super::workbench::Framing;
use super::{
    AppControls, Audio, Backdrop, Bindings, Camera, Camera2, Canvas, DEFAULT_SIZE, Graphics,
    Intents, Menus, Particles, RawInput, Session,
};
use crate::core::Core;
use crate::{Error, Options};

pub(super) struct View {
    pub world: World,
    pub schedule: Schedule,
    /// In real pixels.
    pub size: [u32; 2],
    /// Real pixels for each logical one.
    pub scale: f32,
    pub frame_times: Series,
    last_frame: Instant,
    sprites: Sprites,
    models: Models,
    painter: Painter,
    outlines: Outlines,
    panel: Panel,
    cost_panel: CostPanel,
    reloader: Reloader,
    /// How many files had been loaded when the scripts among them were last given their keys.
    files_seen: usize,
}

impl View {
    pub fn new(options: &Options) -> Self {
        let mut world = World::new();
        world.set_tier(options.simd);
        world.insert_resource(Audio::default());
        world.insert_resource(Backdrop::default());
        world.insert_resource(Bindings::default());
        world.insert_resource(Camera::default());
        world.insert_resource(Canvas::default());
        world.insert_resource(AppControls::new(options));
        world.insert_resource(FrameTime::default());
        world.insert_resource(Graphics::new(options));
        world.insert_resource(RawInput::default());
        world.insert_resource(Intents::default());
        world.insert_resource(Menus::default());
        world.insert_resource(Particles::default());
        let mut schedule = Schedule::new();
        schedule.time_every_run(true);
        crate::flipbook::add_to_view(&mut schedule);
        let (frame_times, sprites, models, panel) = Default::default();
        Self {
            world,
            schedule,
            size: options.size.unwrap_or(DEFAULT_SIZE),
            scale: 1.0,
            frame_times,
            last_frame: Instant::now(),
            sprites,
            models,
            painter: Painter::default(),
            outlines: Outlines::default(),
            panel,
            reloader: Reloader::default(),
            files_seen: 0,
            cost_panel: CostPanel::new(AppControls::new(options).costs),
        }
    }

    /// Forgets the times of earlier frames.
    pub fn restart_clock(&mut self) {
        (self.frame_times, self.last_frame) = (Series::default(), Instant::now());
    }

    /// Forgets what it has given a draw list once and for all.
    pub fn forget_list(&mut self) {
        self.sprites.forget_scenery();
        self.models = Models::default();
    }

    /// Turns what has been pressed into actions for the next ticks.
    pub fn feed(&mut self, core: &mut Core) {
        let is_playing = !self.world.resource::<AppControls>().paused
            && self.world.resource::<Menus>().active().is_none();
        let mut bindings = std::mem::take(self.world.resource_mut::<Bindings>());
        let files = core.assets.shared.len();
        if std::mem::replace(&mut self.files_seen, files) != files {
            core.assets.held().for_each(|(_, script)| bindings.bind_keys_of(script));
        }
        bindings.feed(self.world.resource(), is_playing, &mut core.players.bound);
        *self.world.resource_mut() = bindings;
    }

    /// Runs in the rayon pool.
    pub fn tick_and_draw(
        &mut self,
        core: &mut Core,
        output: &mut Output,
        ticks: u64,
        time: FrameTime,
    ) -> Result<(), Error> {
        self.feed(core);
        let frame = |core: &mut Core, view: &mut Self| {
            (0..ticks).try_for_each(|_| core.tick())?;
            view.frame(core, output, time, None)
        };
        core.studied(self, frame, |view| Some(&view.schedule))?;
        self.cost_panel.update(core, self.world.resource::<AppControls>().costs)
    }

    /// With a framing, `size` is that of its area.
    pub fn frame(
        &mut self,
        core: &mut Core,
        output: &mut Output,
        time: FrameTime,
        mut framing: Option<Framing>,
    ) -> Result<(), Error> {
        self.reloader.update(core, self.world.resource_mut())?;
        Session::exchange(&mut self.world, core);
        // While the next level is read there is no next tick to move towards.
        let time = if core.switch.is_some() { FrameTime { blend: 1.0, ..time } } else { time };
        let lag = (1.0 - time.blend) * core.time().step;
        let time = FrameTime { simulating: core.tick_time.map(|it| it.as_secs_f32()), ..time };
        let Core { simulation, profiler, assets, origin, players, .. } = core;
        self.world.insert_resource(time);
        self.world.resource_mut::<Canvas>().clear();
        self.world.resource_mut::<Intents>().0.iter_mut().for_each(Actions::clear);
        self.world.resource_mut::<Particles>().advance(time.played);
        self.world.resource_mut::<Graphics>().advance(time);
        output.equip(self.world.resource_mut())?;
        let pixels = Vec2::from(self.size.map(|side| side as f32));
        if let Some(camera) = self.world.get_resource_mut::<Camera2>() {
            camera.advance(pixels, time.delta);
        }
        let mut menus = std::mem::take(self.world.resource_mut::<Menus>());
        menus.take_input(self.world.resource(), time.delta);
        *self.world.resource_mut() = menus;
        self.world.resource_mut::<Camera>().frame = pixels.max(Vec2::ONE);
        super::CameraRig::begin_frame(&mut self.world, &simulation.world);
        self.schedule.run_beside(&mut self.world, &simulation.world);
        super::CameraRig::place(&mut self.world, &simulation.world, 0.0);
        Session::draw_traffic(&mut self.world);
        Audio::place_sounds(&mut self.world, &simulation.world);
        profiler.record_schedule(Stage::View, &self.schedule);
        self.world.resource_mut::<RawInput>().end_frame();
        self.world.resource_mut::<Menus>().lay_out(pixels, self.scale);
        players.note_frame(&self.world.resource::<Intents>().0);

        if output.catch_up(assets)? {
            self.forget_list();
        }
        let (view, controls) = (&self.world, self.world.resource::<AppControls>());
        output.set_vsync(controls.vsync);
        // The view's entities are already where this frame shows them.
        let worlds = [(&simulation.world, time.blend, lag), (view, 1.0, 0.0)];
        let mut size = Vec2::ZERO;
        output.draw(profiler, |frame, meshes, last, profiler| {
            let whole = Vec2::from(frame.size().map(|side| side as f32));
            size = if framing.is_some() { pixels } else { whole };
            let eye = framing.as_ref().and_then(|it| it.eye).unwrap_or_else(|| Eye::of(view));
            eye.apply(size, frame.view());
            framing.iter().for_each(|it| frame.confine(it.area));
            let graphics = view.resource::<Graphics>();
            graphics.apply(view.resource(), eye.camera.distance, frame);
            profiler.time(Stage::View, "write_sprites", || self.sprites.write(worlds, frame))?;
            profiler.time(Stage::View, "pose_and_skin", || {
                self.models.write(worlds, assets, meshes, frame)
            })?;
            if !self.painter.is_idle(&simulation.world) {
                profiler.time(Stage::View, "paint_bodies", || {
                    self.painter.write(worlds[0], frame, self.scale)
                });
            }
            if controls.outlines {
                profiler.time(Stage::View, "outline_bodies", || {
                    self.outlines.write(worlds[0], frame, self.scale)
                });
            }
            let (_zone, started) = (Site::step("canvas_and_overlay").zone(), Instant::now());
            probe::trace(|trace| trace.untraced("text and shapes"));
            view.resource::<Particles>().write(frame);
            if framing.as_ref().is_none_or(|it| it.has_hud) {
                view.resource::<Canvas>().write(frame, self.scale);
                view.resource::<Menus>().paint(&mut frame.overlay());
            }
            if controls.costs && self.cost_panel.is_ready() {
                self.cost_panel.draw(&mut frame.overlay(), size, self.scale);
            } else if controls.overlay {
                let (title, world, frame_times) =
                    (&origin.name, &simulation.world, &self.frame_times);
                let figures =
                    Figures { title, world, frame_times, profiler, last, help: &controls.help };
                self.panel.draw(&figures, &mut frame.overlay(), size, self.scale);
            }
            graphics.draw_caption(&mut frame.overlay(), size, self.scale);
            self.reloader.draw(&mut frame.overlay(), size, self.scale);
            profiler.record(Stage::View, "canvas_and_overlay", started.elapsed());
            if let Some(Framing { paint, .. }) = &mut framing {
                profiler.time(Stage::View, "paint_editor", || paint(frame));
            }
            Ok(())
        })?;
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        if !core.profiler.is_paused() {
            self.frame_times.push(core.time().tick, self.last_frame - before);
        }
        self.world.resource_mut::<Canvas>().size = size / self.scale;
        tracy::end_frame();
        if core.switch.is_none() {
            self.save_or_resume(core);
        }
        Ok(())
    }

    /// A player would rather play on than be thrown out by a file.
    fn save_or_resume(&mut self, core: &mut Core) {
        let controls = self.world.resource_mut::<AppControls>();
        let saved = controls.save.take().map(|path| core.save(&path));
        let resumed =
            controls.resume.take().filter(|_| core.replay.is_none()).map(|path| core.resume(&path));
        if saved.is_some() || resumed.is_some() {
            controls.warning = None;
        }
        for error in saved.into_iter().chain(resumed).filter_map(Result::err) {
            crate::say!("warning: {error}");
            controls.warning = Some(error.to_string());
        }
    }
}
