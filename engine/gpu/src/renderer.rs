//! Runs a frame: wait for a free slot, let the game write it, record the passes, submit, present.
//!
//! There are two slots, so the CPU writes one frame while the GPU draws the one before.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use ash::vk;
use linefill_base::probe::Site;
use linefill_base::probe::tracy::GpuTrack;
use linefill_draw::backend::Contents;
use linefill_draw::{DrawError, DrawList, Frame, FrameStats, Image, Limits};
use linefill_shaders::{MaterialShader, PostShader};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::error::Result;
use crate::passes::{Context, Passes, Plan, present, read_back};
use crate::resident::Resident;
use crate::slot::{FrameTimes, Slot};
use crate::targets::{SceneTargets, Targets};
use crate::vulkan::{
    Adapter, Device, Instance, Layouts, PipelineBuilder, PipelineCache, Surface, Swapchain,
};
use crate::{DeviceInfo, GpuError, Settings, ValidationLog};

/// Draws [`DrawList`]s in a window or offscreen. It can be sent to another thread.
pub struct Renderer {
    /// The slot for the next frame, then the one of the last.
    slots: [Slot; 2],
    passes: Passes,
    layouts: Arc<Layouts>,
    resident: Option<Resident>,
    targets: Option<Targets>,
    /// Made for the first frame that has meshes.
    scene: Option<SceneTargets>,
    cache_folder: Option<PathBuf>,
    format: vk::Format,
    size: [u32; 2],
    vsync: bool,
    times: FrameTimes,
    pass_times: Vec<(&'static str, Duration)>,
    /// When the GPU finished the latest frame whose times have been read, by its own clock.
    finished: Option<u64>,
    track: Option<GpuTrack>,
    device: Arc<Device>,
    /// Last, since it keeps the window's display open for the driver.
    swapchain: Option<Swapchain>,
}

impl Renderer {
    /// A renderer of frames of `size` pixels that only [`read_back`](Self::read_back) sees.
    pub fn offscreen(size: [u32; 2], settings: &Settings) -> Result<Self, GpuError> {
        Self::new(Instance::new(&[], settings.validate)?, None, size, settings)
    }

    /// A renderer for a window of `size` real pixels. It keeps the window, so pass an `Arc`.
    pub fn for_window(
        window: impl HasWindowHandle + HasDisplayHandle + Send + 'static,
        size: [u32; 2],
        settings: &Settings,
    ) -> Result<Self, GpuError> {
        let surface = Surface::new(window, settings.validate)?;
        Self::new(surface.instance.clone(), Some(surface), size, settings)
    }

    fn new(
        instance: Arc<Instance>,
        surface: Option<Surface>,
        size: [u32; 2],
        settings: &Settings,
    ) -> Result<Self> {
        let adapter = Adapter::choose(&instance, surface.as_ref(), &settings.device)?;
        let device = Device::new(
            instance,
            adapter,
            surface.is_some(),
            settings.memory_limit.unwrap_or(u64::MAX),
        )?;
        Targets::check(&device, size)?;
        let swapchain = surface.map(|surface| Swapchain::new(&device, surface)).transpose()?;
        let format = swapchain.as_ref().map_or(vk::Format::R8G8B8A8_SRGB, |it| it.frame_format);
        let layouts = Layouts::new(&device)?;
        let cache = PipelineCache::load(&device, settings.cache_folder.as_deref())?;
        let builder = PipelineBuilder { layouts: &layouts, cache: &cache, frame_format: format };
        let mut slots = [Slot::new(&device, &layouts)?, Slot::new(&device, &layouts)?];
        let passes = slots[1].uploader.run(|uploader| Passes::new(&builder, uploader))?;
        cache.save();
        let track = slots[0].open_track(&device)?;
        let (resident, targets, vsync) = (None, None, settings.vsync);
        Ok(Self {
            slots,
            passes,
            layouts,
            resident,
            targets,
            scene: None,
            cache_folder: settings.cache_folder.clone(),
            format,
            size,
            vsync,
            times: FrameTimes::default(),
            pass_times: Vec::with_capacity(32),
            finished: None,
            track,
            device,
            swapchain,
        })
    }

    /// The device that draws, and its driver.
    pub fn device(&self) -> &DeviceInfo {
        &self.device.adapter.info
    }

    /// How many pipelines it has built. Building one takes a hitch, so no frame adds to this.
    pub fn pipelines_built(&self) -> u64 {
        self.device.pipelines_built.load(Relaxed)
    }

    /// The bytes of all its buffers and images.
    pub fn memory_in_use(&self) -> u64 {
        self.device.allocated.load(Relaxed)
    }

    /// Builds the pipelines of a program's own shaders, in place of any earlier ones. A frame names them
    /// by their places here, and gets the plain material, or no pass, for a place that there is not.
    pub fn set_shaders(
        &mut self,
        materials: &[MaterialShader],
        posts: &[PostShader],
    ) -> Result<(), GpuError> {
        self.device.wait_idle()?;
        let cache = PipelineCache::load(&self.device, self.cache_folder.as_deref())?;
        let builder =
            PipelineBuilder { layouts: &self.layouts, cache: &cache, frame_format: self.format };
        self.passes.set_added(&builder, materials, posts).map(|()| cache.save())
    }

    /// The layer's messages, if [`Settings::validate`] was set.
    pub fn validation(&self) -> Option<ValidationLog> {
        self.device.instance.log.clone()
    }

    /// The most that this device holds, for [`DrawList::new`]. Lower limits work too.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.image_side = self.device.limits().max_image_dimension2_d;
        limits.array_layers = self.device.limits().max_image_array_layers;
        limits
    }

    /// Sets the size of later frames, in real pixels. It costs nothing until the next is drawn.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.size = size;
    }

    /// Sets whether a window's later frames wait for the display's refresh.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.vsync = vsync;
    }

    /// Uploads the list's new images, meshes and scenery now, which the next frame would otherwise do.
    ///
    /// Up to 8 MiB are copied while the GPU goes on drawing, and more wait for it. The renderer
    /// holds one list at a time.
    pub fn upload(&mut self, list: &DrawList) -> Result<(), GpuError> {
        let contents = list.contents();
        if self.resident.as_ref().is_some_and(|resident| resident.is_current(&contents)) {
            return Ok(());
        }
        let (needs, has) = (contents.limits, self.limits());
        if needs.image_side > has.image_side
            || needs.array_layers > has.array_layers
            || needs.binding_bytes > self.device.limits().max_storage_buffer_range
        {
            return Err(GpuError::ListLimits);
        }
        let Self { slots: [slot, _], resident, layouts, .. } = self;
        let uploaded = slot.uploader.run(|uploader| {
            if let Some(other) = resident.take_if(|resident| resident.list != contents.id) {
                uploader.retire(other);
            }
            let resident = match resident {
                Some(resident) => resident,
                None => resident.insert(Resident::new(&contents, layouts, uploader)?),
            };
            resident.catch_up(&contents, uploader)
        });
        // The device is then idle, and a half-made copy must not be drawn from.
        uploaded.inspect_err(|_| self.resident = None)
    }

    /// Draws the frame that `write` fills, and shows it if there is a window.
    ///
    /// It returns without waiting for the GPU to finish. While a side of the frame is zero, as in a
    /// minimised window, it returns `None` at once and does not call `write`. A window that changes
    /// size under a frame may not show that one.
    pub fn draw(
        &mut self,
        list: &mut DrawList,
        write: impl FnOnce(&mut Frame) -> Result<(), DrawError>,
    ) -> Result<Option<FrameStats>, GpuError> {
        let waited_before = self.device.waited();
        let Some(size) = self.frame_size()? else { return Ok(None) };
        self.pass_times.clear();
        let pass = |name, time| self.pass_times.push((name, time));
        let gpu_wait_and_work =
            self.slots[0].reclaim(&mut self.finished, self.track.as_ref(), pass)?;
        let stats = list.record(&mut self.slots[0].memory, size, write)?;
        let _zone = Site::step("submit").zone();
        let (written, waited_since) = (Instant::now(), self.device.waited());
        // Only now, since writing text may have added glyphs.
        self.upload(list)?;
        let (contents, plan) = (list.contents(), Plan::new(&list.contents()));
        self.fit_targets(size, plan.scene.then_some(&contents))?;
        if let Err(error) = self.submit(&contents, plan) {
            // The targets may remember barriers that never ran, so they go.
            let _ = self.device.wait_idle();
            (self.targets, self.scene) = (None, None);
            return Err(error);
        }
        self.slots.swap(0, 1);
        let waited = self.device.waited();
        let submit = written.elapsed().saturating_sub(waited - waited_since);
        self.times = FrameTimes { cpu_wait: waited - waited_before, submit, gpu_wait_and_work };
        Ok(Some(stats))
    }

    /// Where the time of the last frame that was drawn went.
    pub fn times(&self) -> FrameTimes {
        self.times
    }

    /// The GPU's time for each pass that ran, in order. It is of the same frame as
    /// [`FrameTimes::gpu_wait_and_work`], or after a [`wait`](Self::wait) of the last.
    pub fn pass_times(&self) -> &[(&'static str, Duration)] {
        &self.pass_times
    }

    /// Waits until the GPU has drawn every frame so far.
    pub fn wait(&mut self) -> Result<(), GpuError> {
        for slot in self.slots.iter_mut().filter(|slot| slot.unread) {
            self.pass_times.clear();
            let pass = |name, time| self.pass_times.push((name, time));
            slot.reclaim(&mut self.finished, self.track.as_ref(), pass)?;
        }
        Ok(())
    }

    /// Waits for the last frame that was drawn, and returns it.
    pub fn read_back(&mut self) -> Result<Image, GpuError> {
        let targets = self.targets.as_mut().ok_or(GpuError::NoFrame)?;
        read_back::run(&self.device, &mut targets.color)?.into_image().ok_or(GpuError::NoFrame)
    }

    fn frame_size(&mut self) -> Result<Option<[u32; 2]>> {
        let size = match &mut self.swapchain {
            Some(swapchain) if !self.size.contains(&0) => swapchain.fit(self.size, self.vsync)?,
            _ => self.size,
        };
        Targets::check(&self.device, size)?;
        Ok(Some(size).filter(|size| !size.contains(&0)))
    }

    /// Replaces the targets that do not fit a frame of `size`, and its `scene` if it has one.
    fn fit_targets(&mut self, size: [u32; 2], scene: Option<&Contents>) -> Result<()> {
        if self.targets.as_ref().is_none_or(|targets| targets.color.shape.size != size) {
            self.device.wait_idle()?;
            (self.targets, self.scene) = (None, None);
            self.targets = Some(Targets::new(&self.device, size, self.format)?);
        }
        let had = self.scene.as_ref().map(|scene| (scene.light.shape.size, scene.budget));
        let wanted = scene.map(|contents| (contents.optics.size, contents.view.quality.budget()));
        if let Some((size, budget)) = wanted.filter(|_| wanted != had) {
            self.device.wait_idle()?;
            self.scene = None;
            self.scene = Some(SceneTargets::new(&self.device, size, budget)?);
        }
        Ok(())
    }

    fn submit(&mut self, contents: &Contents, plan: Plan) -> Result<()> {
        let targets = self.targets.as_mut().expect("they were just fitted");
        let Slot { commands, memory, scene, sets, image_available, timestamps, unread, .. } =
            &mut self.slots[0];
        let recording = commands.begin()?;
        timestamps.iter_mut().for_each(|clock| clock.start(recording));
        let mut frame = Context {
            commands: recording,
            layouts: &self.layouts,
            contents,
            resident: self.resident.as_ref().expect("the list was just uploaded"),
            memory,
            scene,
            sets,
            plan,
            clock: timestamps.as_mut(),
        };
        self.passes.record(&mut frame, targets, self.scene.as_mut().filter(|_| plan.scene))?;
        timestamps.iter_mut().for_each(|clock| clock.finish(recording));
        // Acquired last, so that a frame that fails to be written holds no image.
        let acquire = |swapchain: &mut Swapchain| {
            self.device.waiting(|| swapchain.acquire(image_available.raw))
        };
        let image = self.swapchain.as_mut().map(acquire).transpose()?.flatten();
        image.iter().for_each(|image| present::record(recording, &mut targets.color, image));
        commands.submit(image.as_ref())?;
        *unread = true;
        match self.swapchain.as_mut().zip(image) {
            Some((swapchain, image)) => self.device.waiting(|| swapchain.present(image)),
            None => Ok(()),
        }
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // A lost device counts as idle.
        let _ = self.device.wait_idle();
    }
}
