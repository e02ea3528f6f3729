//! Where frames go: to Vulkan, or to plain memory when nothing is shown.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use linefill_draw::{DrawError, DrawList, Frame, FrameStats, HeapMemory, Limits, MeshId};
use linefill_gpu::{DeviceChoice, Renderer, Settings};
use linefill_profile::{Profiler, Stage};
use winit::window::Window;

use super::DEFAULT_SIZE;
use crate::{Assets, Error, Options, Report};

enum Target {
    Unseen(HeapMemory, [u32; 2]),
    Vulkan(Box<Renderer>),
}

pub(super) struct Output {
    target: Target,
    list: DrawList,
    /// How many of the assets' images the list has.
    images: usize,
    /// The mesh of each of the assets' models that it has.
    meshes: Vec<MeshId>,
    last: FrameStats,
}

pub(super) fn failure(error: impl ToString) -> Error {
    Error::Render(error.to_string())
}

fn settings(options: &Options) -> Settings {
    let mut settings = Settings::default();
    let Ok(device) = options.device.as_deref().map_or(Ok(DeviceChoice::Best), str::parse);
    (settings.device, settings.vsync, settings.validate) =
        (device, options.vsync, options.validate);
    settings
}

impl Output {
    pub fn unseen(options: &Options) -> Self {
        Self::new(
            Target::Unseen(HeapMemory::default(), options.size.unwrap_or(DEFAULT_SIZE)),
            options,
        )
    }

    pub fn offscreen(options: &Options) -> Result<Self, Error> {
        let renderer =
            Renderer::offscreen(options.size.unwrap_or(DEFAULT_SIZE), &settings(options));
        Ok(Self::new(Target::Vulkan(Box::new(renderer.map_err(failure)?)), options))
    }

    pub fn window(window: &Arc<Window>, options: &Options) -> Result<Self, Error> {
        let renderer =
            Renderer::for_window(window.clone(), window.inner_size().into(), &settings(options));
        Ok(Self::new(Target::Vulkan(Box::new(renderer.map_err(failure)?)), options))
    }

    fn new(target: Target, options: &Options) -> Self {
        let limits = match &target {
            Target::Unseen(..) => Limits::default(),
            Target::Vulkan(renderer) => renderer.limits(),
        };
        let list = DrawList::new(limits, options.simd);
        Self { target, list, images: 0, meshes: Vec::new(), last: FrameStats::default() }
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        if let Target::Vulkan(renderer) = &mut self.target {
            renderer.resize(size);
        }
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        if let Target::Vulkan(renderer) = &mut self.target {
            renderer.set_vsync(vsync);
        }
    }

    /// Takes in the images and models that have been loaded since the last call.
    pub fn catch_up(&mut self, assets: &Assets) -> Result<(), Error> {
        for image in &assets.images.all[self.images..] {
            self.list.add_image(image).map_err(failure)?;
            self.images += 1;
        }
        for model in &assets.models.all[self.meshes.len()..] {
            let named = |error| failure(format_args!("{}: {error}", model.file().display()));
            self.meshes.push(self.list.add_mesh(model.mesh()).map_err(named)?);
        }
        self.list.take_warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(())
    }

    /// Draws what `write` adds to the frame. It is also given each model's mesh, and the figures of
    /// the frame before.
    pub fn draw(
        &mut self,
        profiler: &mut Profiler,
        write: impl FnOnce(&mut Frame, &[MeshId], FrameStats, &mut Profiler) -> Result<(), DrawError>,
    ) -> Result<(), Error> {
        let (started, mut writing) = (Instant::now(), Duration::ZERO);
        let write = |frame: &mut Frame| {
            let started = Instant::now();
            let written = write(frame, &self.meshes, self.last, profiler);
            writing = started.elapsed();
            written
        };
        let (stats, stage, name) = match &mut self.target {
            Target::Unseen(memory, size) => (
                Some(self.list.record(memory, *size, write).map_err(failure)?),
                Stage::View,
                "sort_and_batch",
            ),
            Target::Vulkan(renderer) => (
                renderer.draw(&mut self.list, write).map_err(failure)?,
                Stage::Driver,
                "submit_and_wait",
            ),
        };
        self.last = stats.unwrap_or(self.last);
        profiler.record(stage, name, started.elapsed() - writing);
        Ok(())
    }

    /// Saves the last frame if asked, and shuts down. Returns the validation layer's complaint.
    pub fn finish(
        self,
        screenshot: Option<&Path>,
        report: &mut Report,
    ) -> Result<Option<Error>, Error> {
        report.draw_calls = self.last.draw_calls();
        (report.sprites, report.models) = (self.last.sprites, self.last.mesh_instances);
        let Target::Vulkan(mut renderer) = self.target else { return Ok(None) };
        report.device = Some(renderer.device().to_string());
        renderer.wait().map_err(failure)?;
        if let Some(path) = screenshot {
            linefill_import::save_png(path, &renderer.read_back().map_err(failure)?)?;
        }
        let Some(log) = renderer.validation() else { return Ok(None) };
        // Leaks and objects destroyed in use are only reported now.
        drop(renderer);
        (report.validated, report.validation_errors) = (true, log.count());
        Ok(log.first().map(|first| Error::Validation { count: log.count(), first: first.into() }))
    }
}
