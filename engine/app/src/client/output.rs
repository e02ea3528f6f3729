//! Where frames go: to Vulkan, or to plain memory when nothing is shown.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use linefill_base::Tier;
use linefill_draw::{
    DrawError, DrawList, Frame, FrameStats, HeapMemory, Image, Limits, MeshId, Rig,
};
use linefill_gpu::{DeviceChoice, FrameTimes, Renderer, Settings};
use linefill_import::Model;
use linefill_profile::{Profiler, Series, Stage};
use winit::window::Window;

use super::{DEFAULT_SIZE, Graphics};
use crate::assets::{Item, Stock};
use crate::{Assets, Error, Options, PassTime, Report, Skinning};

enum Target {
    Unseen(Box<HeapMemory>, [u32; 2]),
    Vulkan(Box<Renderer>),
}

pub(super) struct Output {
    target: Target,
    list: DrawList,
    tier: Tier,
    skinning: Skinning,
    /// How many added materials and post passes the renderer has been given.
    shaders: Option<[usize; 2]>,
    /// The GPU's times for each pass, in the frame's order.
    passes: Vec<(&'static str, Series)>,
    /// The assets that the list has.
    stock: Arc<Stock>,
    /// The mesh of each of their models.
    meshes: Vec<Option<MeshId>>,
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
        Self::new(Target::Unseen(Box::default(), options.size.unwrap_or(DEFAULT_SIZE)), options)
    }

    pub fn offscreen(options: &Options) -> Result<Self, Error> {
        let renderer =
            Renderer::offscreen(options.size.unwrap_or(DEFAULT_SIZE), &settings(options));
        Ok(Self::new(Target::Vulkan(Box::new(renderer.map_err(failure)?)), options))
    }

    /// Takes over the renderer of the window's last app, if there is one.
    pub fn window(
        window: &Arc<Window>,
        last: Option<Box<Renderer>>,
        options: &Options,
    ) -> Result<Self, Error> {
        let size = window.inner_size().into();
        let new = || Renderer::for_window(window.clone(), size, &settings(options)).map(Box::new);
        let mut renderer = last.map_or_else(new, Ok).map_err(failure)?;
        renderer.resize(size);
        Ok(Self::new(Target::Vulkan(renderer), options))
    }

    fn new(target: Target, options: &Options) -> Self {
        let limits = match &target {
            Target::Unseen(..) => Limits::default(),
            Target::Vulkan(renderer) => renderer.limits(),
        };
        let (stock, meshes, last) = Default::default();
        Self {
            target,
            list: DrawList::new(limits, options.simd),
            tier: options.simd,
            skinning: options.skinning,
            shaders: None,
            passes: Vec::new(),
            stock,
            meshes,
            last,
        }
    }

    /// Lets go of all that it holds of one app, to draw another.
    pub fn start_afresh(&mut self, options: &Options) {
        let target = std::mem::replace(&mut self.target, Target::Unseen(Box::default(), [0; 2]));
        *self = Self::new(target, options);
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        if let Target::Vulkan(renderer) = &mut self.target {
            renderer.resize(size);
        }
    }

    /// The last frame.
    pub fn read_back(&mut self) -> Result<Image, Error> {
        match &mut self.target {
            Target::Vulkan(renderer) => renderer.read_back().map_err(failure),
            Target::Unseen(..) => Err(failure("with --no-render there is no picture")),
        }
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        if let Target::Vulkan(renderer) = &mut self.target {
            renderer.set_vsync(vsync);
        }
    }

    /// Tells the graphics what kind of device draws, and builds the shaders that they have gained.
    pub fn equip(&mut self, graphics: &mut Graphics) -> Result<(), Error> {
        let Target::Vulkan(renderer) = &mut self.target else { return Ok(()) };
        graphics.device = Some(renderer.device().kind);
        let counts = [graphics.materials.len(), graphics.post_shaders.len()];
        if self.shaders.replace(counts) != Some(counts) {
            renderer.set_shaders(&graphics.materials, &graphics.post_shaders).map_err(failure)?;
        }
        Ok(())
    }

    /// Takes in the images and models that have been loaded since the last call. A list only grows,
    /// so when any have been freed it starts a new one, and returns true.
    pub fn catch_up(&mut self, assets: &mut Assets) -> Result<bool, Error> {
        if Arc::ptr_eq(&self.stock, &assets.stock) {
            return Ok(false);
        }
        let (mut had, Stock { images, models }) =
            (std::mem::replace(&mut self.stock, assets.stock.clone()), &*assets.stock);
        let anew = !images.starts_with(&had.images) || !models.starts_with(&had.models);
        if anew {
            self.list = DrawList::new(self.list.contents().limits, self.tier);
            (had, self.meshes) = Default::default();
        }
        let gap = Image::new(1, 1, vec![[255; 4]]).expect("one pixel");
        for image in &images.items()[had.images.items().len()..] {
            let (data, path) =
                image.as_ref().map_or((&gap, None), |it| (&it.data, it.path.as_deref()));
            self.list.add_image(data).map_err(failure)?;
            self.warn(path);
        }
        for model in &models.items()[self.meshes.len()..] {
            let mesh = model.as_ref().map(|Item { data, .. }| self.add_model(data));
            self.meshes.push(mesh.transpose()?);
        }
        // The old stock was the last to hold what has been freed.
        assets.forget_unused();
        Ok(anew)
    }

    fn add_model(&mut self, model: &Model) -> Result<MeshId, Error> {
        let file = model.file().display();
        let rigged = (self.skinning == Skinning::Gpu && !model.clips().is_empty()).then(|| {
            let mut rig = Rig::default();
            model
                .skin()
                .for_each_vertex(|vertex, joints, morphs| rig.vertex(vertex, joints, morphs));
            let added = self.list.add_rigged_mesh(model.mesh(), &rig);
            added
                .inspect_err(|error| crate::say!("warning: {file}: {error}; the CPU will skin it"))
                .ok()
        });
        let mesh = rigged.flatten().map_or_else(|| self.list.add_mesh(model.mesh()), Ok);
        self.warn(Some(model.file()));
        mesh.map_err(|error| failure(format_args!("{file}: {error}")))
    }

    /// Tells of what the list has just scaled down.
    fn warn(&mut self, file: Option<&Path>) {
        for warning in self.list.take_warnings() {
            match file {
                Some(file) => crate::say!("warning: {}: {warning}", file.display()),
                None => crate::say!("warning: {warning}"),
            }
        }
    }

    fn note_pass_times(&mut self) {
        let Target::Vulkan(renderer) = &self.target else { return };
        let mut next = 0;
        for &(name, time) in renderer.pass_times() {
            let at =
                self.passes.iter().position(|&(known, _)| known == name).unwrap_or_else(|| {
                    self.passes.insert(next, (name, Series::default()));
                    next
                });
            self.passes[at].1.push(0, time);
            next = at + 1;
        }
    }

    /// Draws what `write` adds to the frame. It is also given each model's mesh, and the figures of
    /// the frame before.
    pub fn draw(
        &mut self,
        profiler: &mut Profiler,
        write: impl FnOnce(
            &mut Frame,
            &[Option<MeshId>],
            FrameStats,
            &mut Profiler,
        ) -> Result<(), DrawError>,
    ) -> Result<(), Error> {
        let (started, mut writing) = (Instant::now(), Duration::ZERO);
        let write = |frame: &mut Frame| {
            let started = Instant::now();
            let written = write(frame, &self.meshes, self.last, profiler);
            writing = started.elapsed();
            written
        };
        let (stats, times) = match &mut self.target {
            Target::Unseen(memory, size) => {
                (Some(self.list.record(&mut **memory, *size, write).map_err(failure)?), None)
            }
            Target::Vulkan(renderer) => {
                (renderer.draw(&mut self.list, write).map_err(failure)?, Some(renderer.times()))
            }
        };
        let Some(stats) = stats else { return Ok(()) };
        self.last = stats;
        self.warn(None);
        self.note_pass_times();
        linefill_profile::plot("draw calls", stats.draw_calls() as f64);
        let FrameTimes { cpu_wait, submit, gpu_wait_and_work, .. } = times.unwrap_or_default();
        let rest = started.elapsed().saturating_sub(writing + cpu_wait + submit);
        profiler.record(Stage::View, "sort_and_batch", rest);
        if times.is_some() {
            profiler.record(Stage::Driver, "submit", submit);
            profiler.record(Stage::Driver, "cpu_waits", cpu_wait);
        }
        if let Some([wait, work]) = gpu_wait_and_work {
            profiler.record(Stage::Driver, "gpu_draws", work);
            profiler.record(Stage::Driver, "gpu_waits", wait);
        }
        Ok(())
    }

    /// Saves the last frame if asked, and hands on a renderer that is not being validated. Returns the
    /// validation layer's complaint.
    pub fn finish(
        mut self,
        screenshot: Option<&Path>,
        report: &mut Report,
        next: &mut Option<Box<Renderer>>,
    ) -> Result<Option<Error>, Error> {
        (report.draw_calls, report.batches) = (self.last.draw_calls(), self.list.batches());
        report.sprites_drawn = self.last.sprites_drawn;
        (report.sprites, report.models) = (self.last.sprites, self.last.mesh_instances);
        (report.lamps, report.triangles) = (self.last.lamps, self.last.triangles);
        (report.skinning, report.quality) =
            (self.skinning, Some(self.list.contents().view.quality));
        if let Target::Vulkan(renderer) = &mut self.target {
            renderer.wait().map_err(failure)?;
        }
        self.note_pass_times();
        let Target::Vulkan(mut renderer) = self.target else { return Ok(None) };
        report.device = Some(renderer.device().to_string());
        report.gpu_bytes = renderer.memory_in_use();
        let time =
            |&(name, ref times): &(_, Series)| PassTime { name, median_us: times.median_us() };
        report.gpu_passes = self.passes.iter().map(time).collect();
        if let Some(path) = screenshot {
            linefill_import::save_png(path, &renderer.read_back().map_err(failure)?)?;
        }
        let Some(log) = renderer.validation() else {
            *next = Some(renderer);
            return Ok(None);
        };
        // Leaks and objects destroyed in use are only reported now.
        drop(renderer);
        (report.validated, report.validation_errors) = (true, log.count());
        Ok(log.first().map(|first| Error::Validation { count: log.count(), first: first.into() }))
    }
}
