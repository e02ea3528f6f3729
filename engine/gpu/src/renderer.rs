//! Runs a frame: wait for a free slot, let the game write it, record the passes, submit, present.
//!
//! There are two slots, so the CPU writes one frame while the GPU draws the one before.

use std::sync::Arc;
use std::time::Instant;

use ash::vk;
use linefill_base::probe::Site;
use linefill_base::probe::tracy::GpuTrack;
use linefill_draw::backend::Contents;
use linefill_draw::{DrawError, DrawList, Frame, FrameStats, Image, Limits};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::error::Result;
use crate::passes::{Context, Passes, present, read_back};
use crate::resident::Resident;
use crate::slot::{FrameTimes, Slot};
use crate::targets::Targets;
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
    format: vk::Format,
    size: [u32; 2],
    vsync: bool,
    times: FrameTimes,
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
        let device = Device::new(instance, adapter, surface.is_some())?;
        Targets::check(&device, size)?;
        let swapchain = surface.map(|surface| Swapchain::new(&device, surface)).transpose()?;
        let format = swapchain.as_ref().map_or(vk::Format::R8G8B8A8_SRGB, |it| it.frame_format);
        let layouts = Layouts::new(&device)?;
        let cache = PipelineCache::load(&device, settings.cache_folder.as_deref())?;
        let builder = PipelineBuilder { layouts: &layouts, cache: &cache, color_format: format };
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
            format,
            size,
            vsync,
            times: FrameTimes::default(),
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
        self.device.pipelines_built.load(std::sync::atomic::Ordering::Relaxed)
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
        let gpu_wait_and_work = self.slots[0].reclaim(&mut self.finished, self.track.as_ref())?;
        let stats = list.record(&mut self.slots[0].memory, size, write)?;
        let _zone = Site::step("submit").zone();
        let (written, waited_since) = (Instant::now(), self.device.waited());
        // Only now, since writing text may have added glyphs.
        self.upload(list)?;
        let mut targets = self.take_targets(size)?;
        if let Err(error) = self.submit(&list.contents(), &mut targets) {
            // The targets may remember barriers that never ran, so they go.
            let _ = self.device.wait_idle();
            return Err(error);
        }
        self.targets = Some(targets);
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

    /// Waits until the GPU has drawn every frame so far.
    pub fn wait(&mut self) -> Result<(), GpuError> {
        self.slots.iter_mut().try_for_each(|slot| slot.commands.wait())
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

    fn take_targets(&mut self, size: [u32; 2]) -> Result<Targets> {
        if let Some(targets) = self.targets.take_if(|targets| targets.size() == size) {
            return Ok(targets);
        }
        self.device.wait_idle()?;
        self.targets = None;
        Targets::new(&self.device, size, self.format)
    }

    fn submit(&mut self, contents: &Contents, targets: &mut Targets) -> Result<()> {
        let Slot { commands, memory, scene, sets, image_available, timestamps, unread, .. } =
            &mut self.slots[0];
        let recording = commands.begin()?;
        timestamps.iter_mut().for_each(|clock| clock.start(recording));
        self.passes.record(&mut Context {
            commands: recording,
            layouts: &self.layouts,
            contents,
            resident: self.resident.as_ref().expect("the list was just uploaded"),
            memory,
            scene,
            sets,
            targets,
            clock: timestamps.as_mut(),
        })?;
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
