//! The CPU half of rendering. It knows neither Vulkan nor the ECS.

#![forbid(unsafe_code)]

mod image;
mod mesh;

pub use image::Image;
pub use mesh::{AlphaMode, Material, Mesh, MeshPart, Texture, VertexBlock, Wrap};
