//! A window as Vulkan sees it.

use std::any::Any;
use std::ffi::CStr;
use std::sync::Arc;

use ash::{khr, vk};
use raw_window_handle::{HandleError, HasDisplayHandle, HasWindowHandle};

use super::Instance;
use crate::GpuError;
use crate::error::{Checked, Result};

/// Each format of window that a frame can be copied to, with the frame's own format for it.
const FORMATS: [(vk::Format, vk::Format); 4] = [
    (vk::Format::B8G8R8A8_SRGB, vk::Format::B8G8R8A8_SRGB),
    (vk::Format::R8G8B8A8_SRGB, vk::Format::R8G8B8A8_SRGB),
    (vk::Format::B8G8R8A8_UNORM, vk::Format::B8G8R8A8_SRGB),
    (vk::Format::R8G8B8A8_UNORM, vk::Format::R8G8B8A8_SRGB),
];

pub(crate) struct Surface {
    pub(super) raw: vk::SurfaceKHR,
    pub(super) functions: khr::surface::Instance,
    pub instance: Arc<Instance>,
    _window: Box<dyn Any + Send>,
}

impl Surface {
    /// Makes an instance that can draw in the window, and the surface.
    pub fn new(
        window: impl HasWindowHandle + HasDisplayHandle + Send + 'static,
        validate: bool,
    ) -> Result<Self> {
        let unavailable = |error: HandleError| GpuError::Window(error.to_string());
        // Boxed first, since a handle may point into the value.
        let window = Box::new(window);
        let display = window.display_handle().map_err(unavailable)?.as_raw();
        let handle = window.window_handle().map_err(unavailable)?.as_raw();
        let names = ash_window::enumerate_required_extensions(display)
            .map_err(|_| GpuError::Window("Vulkan does not know its window system".into()))?;
        // SAFETY: each is the pointer of a static C string.
        let names: Vec<_> = names.iter().map(|&name| unsafe { CStr::from_ptr(name) }).collect();
        let instance = Instance::new(&names, validate)?;
        let Instance { entry, raw: owner, .. } = &*instance;
        // SAFETY: the extensions are on, and the surface keeps the window and its display alive.
        let raw = unsafe { ash_window::create_surface(entry, owner, display, handle, None) };
        let functions = khr::surface::Instance::new(entry, owner);
        Ok(Self { raw: raw.checked()?, functions, instance, _window: window })
    }

    pub(super) fn accepts(&self, device: vk::PhysicalDevice, family: u32) -> bool {
        // SAFETY: the device is of the surface's instance, and has this queue family.
        unsafe { self.functions.get_physical_device_surface_support(device, family, self.raw) }
            .unwrap_or(false)
    }

    /// The window's format and the frame's, for a device that it [accepts](Self::accepts).
    pub(super) fn formats(&self, device: vk::PhysicalDevice) -> Result<(vk::Format, vk::Format)> {
        // SAFETY: the device supports the surface.
        let offered =
            unsafe { self.functions.get_physical_device_surface_formats(device, self.raw) };
        let (offered, color_space) = (offered.checked()?, vk::ColorSpaceKHR::SRGB_NONLINEAR);
        FORMATS
            .into_iter()
            .find(|&(format, _)| offered.contains(&vk::SurfaceFormatKHR { format, color_space }))
            .ok_or_else(|| GpuError::Window("it offers no 8-bit sRGB format".into()))
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: the swapchain owns the surface, and destroys itself first.
        unsafe { self.functions.destroy_surface(self.raw, None) };
    }
}
