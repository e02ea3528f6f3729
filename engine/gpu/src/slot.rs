//! What one frame in flight has to itself, and what it cost each side.

use std::sync::Arc;
use std::time::Duration;

use ash::vk;
use linefill_base::probe::tracy::{self, GpuTrack};

use crate::error::Result;
use crate::mapped::MappedMemory;
use crate::passes::SceneBuffer;
use crate::resident::Uploader;
use crate::vulkan::{Commands, DescriptorPools, Device, Layouts, Owned, Timestamps};

/// Where the time of a frame went. The side that hardly waits is the one that sets the pace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameTimes {
    /// How long the CPU waited for the GPU and for the display.
    pub cpu_wait: Duration,
    /// How long the CPU took to upload, record and submit, after the frame was written.
    pub submit: Duration,
    /// How long the GPU had nothing to draw, and then how long it drew. This is of the frame two
    /// before, which is the latest that it is sure to have finished. It is `None` for the first
    /// frames, and if the device has no clock.
    pub gpu_wait_and_work: Option<[Duration; 2]>,
}

pub(crate) struct Slot {
    pub commands: Commands,
    pub uploader: Uploader,
    pub memory: MappedMemory,
    pub scene: SceneBuffer,
    pub sets: DescriptorPools,
    pub image_available: Owned<vk::Semaphore>,
    pub timestamps: Option<Timestamps>,
    /// Whether a frame has been submitted whose times have not been read.
    pub unread: bool,
}

impl Slot {
    pub fn new(device: &Arc<Device>, layouts: &Arc<Layouts>) -> Result<Self> {
        Ok(Self {
            commands: Commands::new(device)?,
            uploader: Uploader::new(device)?,
            memory: MappedMemory::new(device),
            scene: SceneBuffer::new(device)?,
            sets: DescriptorPools::new(layouts),
            image_available: device.semaphore()?,
            timestamps: Timestamps::new(device)?,
            unread: false,
        })
    }

    /// Reads the GPU's clock once, so that Tracy can lay its zones beside the CPU's.
    pub fn open_track(&mut self, device: &Device) -> Result<Option<GpuTrack>> {
        let Some(clock) = self.timestamps.as_mut().filter(|_| tracy::ON) else { return Ok(None) };
        let recording = self.commands.begin()?;
        clock.start(recording);
        clock.finish(recording);
        self.commands.submit(None)?;
        self.commands.wait()?;
        let ([_, now], period) = (clock.read(None, |_, _| {}), device.limits().timestamp_period);
        Ok(GpuTrack::new(&device.adapter.info.to_string(), now, period))
    }

    /// Waits for its last frame, and returns the GPU's wait for it and work on it.
    ///
    /// `finished` is when the GPU finished the frame before that, and becomes when it finished this.
    /// `pass` is given the time of each pass.
    pub fn reclaim(
        &mut self,
        finished: &mut Option<u64>,
        track: Option<&GpuTrack>,
        pass: impl FnMut(&'static str, Duration),
    ) -> Result<Option<[Duration; 2]>> {
        self.commands.wait()?;
        self.memory.reset();
        self.sets.reset()?;
        if !std::mem::take(&mut self.unread) {
            return Ok(None);
        }
        self.uploader.free_if_done()?;
        let Some(clock) = &mut self.timestamps else { return Ok(None) };
        let [start, finish] = clock.read(track, pass);
        let wait = finished.replace(finish).map(|before| clock.between(before, start));
        Ok(wait.map(|wait| [wait, clock.between(start, finish)]))
    }
}
