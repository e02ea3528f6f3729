//! A thin layer over Vulkan that knows nothing of sprites or meshes.
//!
//! Every object holds its [`Device`] and destroys itself when dropped. One rule is left to the rest
//! of the crate, and the `unsafe` blocks here rely on it: an object that submitted commands use is
//! dropped or rewritten only after [`Commands::wait`] for those or later commands, or
//! [`Device::wait_idle`].

mod adapter;
mod buffer;
mod cache;
mod commands;
mod descriptors;
mod device;
mod image;
mod instance;
mod owned;
mod pass;
mod pipeline;
mod surface;
mod swapchain;
mod timestamps;
mod validation;

pub(crate) use adapter::Adapter;
pub use adapter::{DeviceInfo, DeviceKind, list_devices};
pub(crate) use buffer::Buffer;
pub(crate) use cache::PipelineCache;
pub(crate) use commands::{Commands, Recording};
pub(crate) use descriptors::{DescriptorPools, Group, Layouts, Resource};
pub(crate) use device::Device;
pub(crate) use image::{DEPTH_FORMAT, Image, ImageShape, Usage};
pub(crate) use instance::Instance;
pub(crate) use owned::Owned;
pub(crate) use pass::{Attachment, DepthBuffer};
pub(crate) use pipeline::{
    Blend, DepthTest, Pipeline, PipelineBuilder, PipelineShape, VertexBuffer,
};
pub(crate) use surface::Surface;
pub(crate) use swapchain::{Acquired, Swapchain};
pub(crate) use timestamps::Timestamps;
pub use validation::ValidationLog;
