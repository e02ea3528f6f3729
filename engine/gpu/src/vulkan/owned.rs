//! Handles that destroy themselves, so that a failure half way through setting up leaks nothing.

use std::sync::Arc;

use ash::prelude::VkResult;
use ash::vk;

use super::Device;
use crate::error::{Checked, Result};

pub(crate) trait Handle: Copy {
    /// # Safety
    /// The handle must be this device's, and never be used again.
    unsafe fn destroy(self, device: &ash::Device);
}

macro_rules! handles {
    ($($type:ident $destroy:ident),* $(,)?) => {$(
        impl Handle for vk::$type {
            unsafe fn destroy(self, device: &ash::Device) {
                // SAFETY: the caller's promise is all that Vulkan asks.
                unsafe { device.$destroy(self, None) };
            }
        }
    )*};
}

handles!(
    Buffer destroy_buffer,
    CommandPool destroy_command_pool,
    DescriptorPool destroy_descriptor_pool,
    DescriptorSetLayout destroy_descriptor_set_layout,
    Fence destroy_fence,
    Image destroy_image,
    ImageView destroy_image_view,
    Pipeline destroy_pipeline,
    PipelineCache destroy_pipeline_cache,
    PipelineLayout destroy_pipeline_layout,
    QueryPool destroy_query_pool,
    Sampler destroy_sampler,
    Semaphore destroy_semaphore,
    ShaderModule destroy_shader_module,
);

pub(crate) struct Owned<T: Handle> {
    pub raw: T,
    pub device: Arc<Device>,
}

impl Device {
    /// Takes over the result of one of this device's `create` calls.
    pub fn own<T: Handle>(self: &Arc<Self>, created: VkResult<T>) -> Result<Owned<T>> {
        Ok(Owned { raw: created.checked()?, device: self.clone() })
    }

    pub fn semaphore(self: &Arc<Self>) -> Result<Owned<vk::Semaphore>> {
        // SAFETY: the default description is valid.
        self.own(unsafe { self.raw.create_semaphore(&Default::default(), None) })
    }
}

impl<T: Handle> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: this is the only owner, and by the module's rule the GPU has finished with it.
        unsafe { self.raw.destroy(&self.device.raw) };
    }
}
