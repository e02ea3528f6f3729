//! Lists the physical devices and chooses one.

use std::ffi::{CStr, FromBytesUntilNulError};
use std::fmt;

use ash::{khr, vk};

use super::{DEPTH_FORMAT, Instance, Surface};
use crate::error::{Checked, Result};
use crate::{DeviceChoice, GpuError};

/// What sort of device it is. The more preferred sorts compare lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DeviceKind {
    /// A GPU with memory of its own.
    Discrete,
    /// A GPU that shares the CPU's memory.
    Integrated,
    /// A virtual machine's GPU, or one that does not say what it is.
    Other,
    /// A driver that draws on the CPU.
    Software,
}

/// A Vulkan device. It displays as its name and driver.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// Its number, for [`DeviceChoice::Index`].
    pub index: usize,
    /// Its name.
    pub name: String,
    /// Its driver's name and version.
    pub driver: String,
    /// What sort it is.
    pub kind: DeviceKind,
    /// Why the renderer cannot use it, such as "does not support Vulkan 1.3".
    pub unsuitable: Option<&'static str>,
}

impl fmt::Display for DeviceInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.driver)
    }
}

/// Every Vulkan device of this machine. There is at least one, or an error.
pub fn list_devices() -> Result<Vec<DeviceInfo>, GpuError> {
    let instance = Instance::new(&[], false)?;
    Ok(Adapter::all(&instance, None)?.into_iter().map(|adapter| adapter.info).collect())
}

pub(crate) struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub info: DeviceInfo,
    pub properties: vk::PhysicalDeviceProperties,
    /// A family that draws, and presents if there is a surface.
    pub queue_family: u32,
    /// How many samples it may take along a slanted texture. A software driver would pay dearly for them.
    pub anisotropy: Option<f32>,
}

impl Adapter {
    pub fn choose(
        instance: &Instance,
        surface: Option<&Surface>,
        choice: &DeviceChoice,
    ) -> Result<Self> {
        let mut all = Self::all(instance, surface)?;
        let index = choose(all.iter().map(|adapter| &adapter.info), choice)?;
        Ok(all.swap_remove(index))
    }

    fn all(instance: &Instance, surface: Option<&Surface>) -> Result<Vec<Self>> {
        // SAFETY: the instance is alive.
        let devices = match unsafe { instance.raw.enumerate_physical_devices() } {
            // The loader says this when it has drivers, but none for this hardware.
            Err(vk::Result::ERROR_INITIALIZATION_FAILED) => Vec::new(),
            devices => devices.checked()?,
        };
        if devices.is_empty() {
            return Err(GpuError::NoDriver);
        }
        let describe = |(index, raw)| Self::describe(&instance.raw, raw, index, surface);
        Ok(devices.into_iter().enumerate().map(describe).collect())
    }

    fn describe(
        instance: &ash::Instance,
        raw: vk::PhysicalDevice,
        index: usize,
        surface: Option<&Surface>,
    ) -> Self {
        // SAFETY: the device is one of this instance's.
        let properties = unsafe { instance.get_physical_device_properties(raw) };
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        if properties.api_version >= vk::API_VERSION_1_2 {
            let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
            // SAFETY: as above, and the structure is part of Vulkan 1.2.
            unsafe { instance.get_physical_device_properties2(raw, &mut chain) };
        }
        let text = |text: Result<&CStr, FromBytesUntilNulError>| {
            text.unwrap_or_default().to_string_lossy().into_owned()
        };
        let driver = [driver.driver_name_as_c_str(), driver.driver_info_as_c_str()].map(text);
        let kind = match properties.device_type {
            vk::PhysicalDeviceType::DISCRETE_GPU => DeviceKind::Discrete,
            vk::PhysicalDeviceType::INTEGRATED_GPU => DeviceKind::Integrated,
            vk::PhysicalDeviceType::CPU => DeviceKind::Software,
            _ => DeviceKind::Other,
        };
        let family = match properties.api_version >= vk::API_VERSION_1_3 {
            true => suitable_family(instance, raw, surface),
            false => Err("does not support Vulkan 1.3"),
        };
        let (name, driver) = (text(properties.device_name_as_c_str()), driver.join(" "));
        let info = DeviceInfo { index, name, driver, kind, unsuitable: family.err() };
        // SAFETY: as above.
        let features = unsafe { instance.get_physical_device_features(raw) };
        let anisotropy = (features.sampler_anisotropy == vk::TRUE && kind != DeviceKind::Software)
            .then(|| properties.limits.max_sampler_anisotropy.min(8.0));
        Self { raw, info, properties, queue_family: family.unwrap_or(0), anisotropy }
    }
}

/// Every feature and format that is not checked here is mandatory in Vulkan 1.3.
fn suitable_family(
    instance: &ash::Instance,
    device: vk::PhysicalDevice,
    surface: Option<&Surface>,
) -> Result<u32, &'static str> {
    // SAFETY: the device is one of this instance's.
    let (features, depth, families, extensions) = unsafe {
        (
            instance.get_physical_device_features(device),
            instance.get_physical_device_format_properties(device, DEPTH_FORMAT),
            instance.get_physical_device_queue_family_properties(device),
            instance.enumerate_device_extension_properties(device).unwrap_or_default(),
        )
    };
    if !depth.optimal_tiling_features.contains(vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT) {
        return Err("has no 32-bit float depth buffer");
    }
    if features.independent_blend == vk::FALSE {
        return Err("cannot blend two images in different ways");
    }
    let mut drawing = (0..families.len() as u32)
        .filter(|&family| families[family as usize].queue_flags.contains(vk::QueueFlags::GRAPHICS));
    let Some(surface) = surface else {
        return drawing.next().ok_or("has no graphics queue");
    };
    let swaps =
        extensions.iter().any(|offer| offer.extension_name_as_c_str() == Ok(khr::swapchain::NAME));
    drawing
        .find(|&family| swaps && surface.accepts(device, family))
        .ok_or("cannot show pictures in this window")
}

fn choose<'a>(
    devices: impl Iterator<Item = &'a DeviceInfo> + Clone,
    choice: &DeviceChoice,
) -> Result<usize> {
    let matching = devices.clone().filter(|device| match choice {
        DeviceChoice::Best => true,
        DeviceChoice::Index(index) => device.index == *index,
        DeviceChoice::Name(name) => device.name.to_lowercase().contains(&name.to_lowercase()),
    });
    match matching.min_by_key(|device| (device.unsuitable.is_some(), device.kind)) {
        Some(DeviceInfo { name, unsuitable: Some(reason), .. }) => {
            Err(GpuError::UnsuitableDevice { device: name.clone(), reason })
        }
        Some(device) => Ok(device.index),
        None => {
            let wanted = match choice {
                DeviceChoice::Best => return Err(GpuError::NoDriver),
                DeviceChoice::Index(index) => index.to_string(),
                DeviceChoice::Name(name) => format!("{name:?}"),
            };
            let found = devices.map(|device| format!("{}: {}", device.index, device.name));
            Err(GpuError::NoSuchDevice { wanted, found: found.collect::<Vec<_>>().join(", ") })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_gpu_is_preferred_unless_the_user_says_otherwise() {
        let device = |index, name: &str, kind, unsuitable| DeviceInfo {
            index,
            name: name.into(),
            driver: String::new(),
            kind,
            unsuitable,
        };
        let devices = [
            device(0, "Soft", DeviceKind::Software, None),
            device(1, "Card 470", DeviceKind::Discrete, Some("is old")),
            device(2, "Chip", DeviceKind::Integrated, None),
            device(3, "Card 4090", DeviceKind::Discrete, None),
        ];
        let among = |count: usize, text: &str| {
            choose(devices[..count].iter(), &text.parse().unwrap())
                .map_err(|error| error.to_string())
        };
        assert_eq!([2, 3, 4].map(|count| among(count, "auto").unwrap()), [0, 2, 3]);
        assert_eq!(["0", "CHIP", "card", "4090"].map(|text| among(4, text).unwrap()), [0, 2, 3, 3]);
        assert!(among(4, "1").unwrap_err().starts_with("Card 470 is old"));
        let missing = "there is no Vulkan device 7; choose from 0: Soft, 1: Card 470";
        assert_eq!(among(2, "7").unwrap_err(), missing);
    }
}
