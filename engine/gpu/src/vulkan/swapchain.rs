//! The images that a window shows.
//!
//! Whatever upsets the swapchain only marks it stale, and it is rebuilt before the next frame.
//! Nothing says when a present has finished with its semaphore except acquiring the same image
//! again, so each image has a semaphore of its own.

use std::sync::Arc;

use ash::{khr, vk};

use super::{Device, Owned, Surface};
use crate::GpuError;
use crate::error::{Checked, Result};

/// A hidden window may never hand an image back.
const ACQUIRE_NANOSECONDS: u64 = 1_000_000_000;

pub(crate) struct Swapchain {
    raw: vk::SwapchainKHR,
    functions: khr::swapchain::Device,
    images: Vec<(vk::Image, Owned<vk::Semaphore>)>,
    format: vk::Format,
    /// The format that frames must have, to be copied to the images.
    pub frame_format: vk::Format,
    size: [u32; 2],
    /// The size and vsync that it was built for, or `None` if it is stale.
    built_for: Option<([u32; 2], bool)>,
    device: Arc<Device>,
    surface: Surface,
}

/// An image that must be written and presented.
pub(crate) struct Acquired {
    pub image: vk::Image,
    /// Signalled when the image may be written.
    pub(super) available: vk::Semaphore,
    /// What presenting waits for.
    pub(super) drawn: vk::Semaphore,
    index: u32,
}

impl Swapchain {
    /// It has no images until [`fit`](Self::fit).
    pub fn new(device: &Arc<Device>, surface: Surface) -> Result<Self> {
        let (format, frame_format) = surface.formats(device.adapter.raw)?;
        Ok(Self {
            raw: vk::SwapchainKHR::null(),
            functions: khr::swapchain::Device::new(&device.instance.raw, &device.raw),
            images: Vec::new(),
            format,
            frame_format,
            size: [0; 2],
            built_for: None,
            device: device.clone(),
            surface,
        })
    }

    /// Rebuilds it if need be, and returns its size, which the window has the last word on. With a
    /// side of zero there is nothing to acquire.
    pub fn fit(&mut self, wanted: [u32; 2], vsync: bool) -> Result<[u32; 2]> {
        if self.built_for == Some((wanted, vsync)) {
            return Ok(self.size);
        }
        self.built_for = None;
        self.device.wait_idle()?;
        let (surface, adapter) = (&self.surface, self.device.adapter.raw);
        // SAFETY: the device was chosen because it supports the surface.
        let (modes, offer) = unsafe {
            (
                surface.functions.get_physical_device_surface_present_modes(adapter, surface.raw),
                surface.functions.get_physical_device_surface_capabilities(adapter, surface.raw),
            )
        };
        let (mode, offer) = (present_mode(&modes.checked()?, vsync), offer.checked()?);
        self.size = image_size(&offer, wanted);
        if !self.size.contains(&0) {
            self.rebuild(&offer, mode)?;
            self.built_for = Some((wanted, vsync));
        }
        Ok(self.size)
    }

    fn rebuild(
        &mut self,
        offer: &vk::SurfaceCapabilitiesKHR,
        mode: vk::PresentModeKHR,
    ) -> Result<()> {
        if !offer.supported_usage_flags.contains(vk::ImageUsageFlags::TRANSFER_DST) {
            return Err(GpuError::Window("its images cannot be copied to".into()));
        }
        let most = if offer.max_image_count == 0 { u32::MAX } else { offer.max_image_count };
        let upright = vk::SurfaceTransformFlagsKHR::IDENTITY;
        let can_be_upright = offer.supported_transforms.contains(upright);
        // The lowest bit is the opaque mode, where there is one.
        let alphas = offer.supported_composite_alpha.as_raw();
        let alpha = vk::CompositeAlphaFlagsKHR::from_raw(alphas & alphas.wrapping_neg());
        let old = std::mem::take(&mut self.raw);
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(self.surface.raw)
            .min_image_count((offer.min_image_count + 1).min(most))
            .image_format(self.format)
            .image_color_space(vk::ColorSpaceKHR::SRGB_NONLINEAR)
            .image_extent(vk::Extent2D { width: self.size[0], height: self.size[1] })
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::TRANSFER_DST)
            .pre_transform(if can_be_upright { upright } else { offer.current_transform })
            .composite_alpha(alpha)
            .present_mode(mode)
            .clipped(true)
            .old_swapchain(old);
        // SAFETY: every value is one that the surface offers. The device is idle, and the old
        // swapchain is retired whether or not the new one is made.
        let images = unsafe {
            let made = self.functions.create_swapchain(&info, None);
            self.functions.destroy_swapchain(old, None);
            self.raw = made.checked()?;
            self.functions.get_swapchain_images(self.raw).checked()?
        };
        let paired = images.into_iter().map(|image| Ok((image, self.device.semaphore()?)));
        self.images = paired.collect::<Result<_>>()?;
        Ok(())
    }

    /// The next image, after a [`fit`](Self::fit) that gave a size. With `None` the frame cannot be
    /// shown, and `available` stays unsignalled.
    pub fn acquire(&mut self, available: vk::Semaphore) -> Result<Option<Acquired>> {
        let no_fence = vk::Fence::null();
        // SAFETY: the swapchain is current, and the last wait on the semaphore has finished.
        let outcome = unsafe {
            self.functions.acquire_next_image(self.raw, ACQUIRE_NANOSECONDS, available, no_fence)
        };
        let index = match outcome {
            Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => None,
            _ => {
                self.note(outcome.map(|(_, suboptimal)| suboptimal))?;
                outcome.ok().map(|(index, _)| index)
            }
        };
        Ok(index.map(|index| {
            let (image, drawn) = &self.images[index as usize];
            Acquired { image: *image, available, drawn: drawn.raw, index }
        }))
    }

    /// Shows an image whose commands have been submitted.
    pub fn present(&mut self, image: Acquired) -> Result<()> {
        let (drawn, swapchains, indices) = ([image.drawn], [self.raw], [image.index]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&drawn)
            .swapchains(&swapchains)
            .image_indices(&indices);
        // SAFETY: the submitted commands leave the image ready to present, and signal `drawn`.
        let outcome = unsafe { self.functions.queue_present(self.device.queue, &info) };
        self.note(outcome)
    }

    /// `Ok(true)` is Vulkan's "suboptimal".
    fn note(&mut self, outcome: Result<bool, vk::Result>) -> Result<()> {
        if outcome == Err(vk::Result::ERROR_OUT_OF_DATE_KHR) || outcome.checked()? {
            self.built_for = None;
        }
        Ok(())
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        // SAFETY: by the module's rule the device is idle. A null swapchain is allowed.
        unsafe { self.functions.destroy_swapchain(self.raw, None) };
    }
}

/// Some window systems let the swapchain set the size, which they show as a width of `u32::MAX`.
fn image_size(offer: &vk::SurfaceCapabilitiesKHR, [width, height]: [u32; 2]) -> [u32; 2] {
    let (least, most) = (offer.min_image_extent, offer.max_image_extent);
    match offer.current_extent {
        vk::Extent2D { width: u32::MAX, .. } => {
            [width.max(least.width).min(most.width), height.max(least.height).min(most.height)]
        }
        vk::Extent2D { width, height } => [width, height],
    }
}

/// Every surface has FIFO.
fn present_mode(offered: &[vk::PresentModeKHR], vsync: bool) -> vk::PresentModeKHR {
    [vk::PresentModeKHR::IMMEDIATE, vk::PresentModeKHR::MAILBOX]
        .into_iter()
        .find(|mode| !vsync && offered.contains(mode))
        .unwrap_or(vk::PresentModeKHR::FIFO)
}
