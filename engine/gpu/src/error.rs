//! What can stop the renderer, each in one line that says what to do.

use ash::vk;
use gpu_allocator::AllocationError;
use linefill_draw::DrawError;

const GET_A_DRIVER: &str = if cfg!(target_os = "linux") {
    "install your GPU's driver, or on Debian and Ubuntu: apt install libvulkan1 mesa-vulkan-drivers"
} else {
    "install your GPU's latest driver"
};

const GET_THE_LAYER: &str = if cfg!(target_os = "linux") {
    "install it (on Debian and Ubuntu: apt install vulkan-validationlayers)"
} else {
    "install the Vulkan SDK"
};

pub(crate) type Result<T, E = GpuError> = std::result::Result<T, E>;

/// Why a renderer could not be made, or could not draw.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// There is no Vulkan loader, or it found no device.
    #[error("no Vulkan driver was found; {GET_A_DRIVER}")]
    NoDriver,
    /// Validation was asked for, and its layer is not there.
    #[error("validation needs the layer VK_LAYER_KHRONOS_validation; {GET_THE_LAYER}")]
    NoValidationLayer,
    /// The [`DeviceChoice`](crate::DeviceChoice) matches no device.
    #[error("there is no Vulkan device {wanted}; choose from {found}")]
    NoSuchDevice {
        /// The index or name that was asked for.
        wanted: String,
        /// The devices that there are.
        found: String,
    },
    /// The chosen device lacks something that the renderer needs.
    #[error("{device} {reason}; update its driver or choose another device")]
    UnsuitableDevice {
        /// Its name.
        device: String,
        /// What it lacks.
        reason: &'static str,
    },
    /// Vulkan cannot draw in this window.
    #[error("cannot draw in this window: {0}")]
    Window(String),
    /// The frame is larger than the device's images can be.
    #[error("a frame of {}x{} is too large; this device allows {most} a side", size[0], size[1])]
    TooLarge {
        /// The width and height that were asked for.
        size: [u32; 2],
        /// The longest side allowed.
        most: u32,
    },
    /// The draw list was made for a more capable device.
    #[error("the draw list's limits exceed the device's; make it with `Renderer::limits`")]
    ListLimits,
    /// There is nothing to read back.
    #[error("no frame has been drawn yet")]
    NoFrame,
    /// The device or the driver has no memory left.
    #[error("out of GPU memory; use fewer or smaller images, or a smaller frame")]
    OutOfMemory,
    /// The GPU was reset or removed. The renderer is of no further use.
    #[error("the GPU was reset or removed; restart, and update its driver if this happens again")]
    DeviceLost,
    /// Any other failure of a Vulkan call.
    #[error("the Vulkan driver failed with {0}")]
    Driver(String),
    /// The frame could not be written.
    #[error(transparent)]
    Draw(#[from] DrawError),
}

/// Turns the errors of ash and the allocator into ours. `From` would make their types public.
pub(crate) trait Checked<T> {
    fn checked(self) -> Result<T>;
}

impl<T> Checked<T> for Result<T, vk::Result> {
    fn checked(self) -> Result<T> {
        self.map_err(|code| match code {
            vk::Result::ERROR_OUT_OF_HOST_MEMORY | vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => {
                GpuError::OutOfMemory
            }
            vk::Result::ERROR_DEVICE_LOST => GpuError::DeviceLost,
            vk::Result::ERROR_INCOMPATIBLE_DRIVER => GpuError::NoDriver,
            vk::Result::ERROR_SURFACE_LOST_KHR => GpuError::Window("it is gone".into()),
            _ => GpuError::Driver(format!("{code:?}")),
        })
    }
}

impl<T> Checked<T> for Result<T, AllocationError> {
    fn checked(self) -> Result<T> {
        self.map_err(|error| match error {
            AllocationError::OutOfMemory => GpuError::OutOfMemory,
            _ => GpuError::Driver(format!("an allocation error: {error}")),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_and_full_memory_each_say_what_to_do() {
        let message = |code| Err::<(), vk::Result>(code).checked().unwrap_err().to_string();
        assert!(message(vk::Result::ERROR_DEVICE_LOST).contains("reset or removed; restart"));
        assert!(
            message(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY).starts_with("out of GPU memory; use")
        );
    }
}
