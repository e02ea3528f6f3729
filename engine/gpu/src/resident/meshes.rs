//! The unchanging half of each mesh, and its textures.

use ash::vk::{self, BufferUsageFlags as Use};
use linefill_draw::backend::{Contents, StoredPart};

use super::upload::Place;
use super::{Samplers, TEXEL_FORMAT, TEXTURE_USAGE, Uploader};
use crate::error::Result;
use crate::vulkan::{Buffer, DescriptorPools, Group, Image, ImageShape, Resource};

#[derive(Default)]
pub(crate) struct Meshes {
    pub meshes: Vec<Mesh>,
    textures: Vec<Image>,
}

pub(crate) struct Mesh {
    pub vertices: Buffer,
    pub indices: Buffer,
    /// The texture of each part.
    pub sets: Vec<vk::DescriptorSet>,
}

impl Meshes {
    /// Every new texture comes with a new mesh.
    pub(super) fn is_current(&self, contents: &Contents) -> bool {
        self.meshes.len() == contents.meshes.len()
    }

    pub(super) fn catch_up(
        &mut self,
        contents: &Contents,
        uploader: &mut Uploader,
        samplers: &mut Samplers,
        sets: &mut DescriptorPools,
    ) -> Result<()> {
        for levels in &contents.textures[self.textures.len()..] {
            let plain = ImageShape::plain(levels[0].size, TEXEL_FORMAT);
            let shape = ImageShape { levels: levels.len() as u32, ..plain };
            let mut image = Image::new(&uploader.device, shape, TEXTURE_USAGE)?;
            let places = (0..).map(|level| Place { level, layer: 0, corner: [0, 0] });
            uploader.texels(&mut image, places.zip(levels))?;
            self.textures.push(image);
        }
        for mesh in &contents.meshes[self.meshes.len()..] {
            let set = |part: &StoredPart| {
                let texture = part.material.color_map.as_ref();
                let (wrap, nearest) = texture
                    .map(|it| {
                        (it.sampler.wrap, it.sampler.magnify == linefill_draw::Filter::Nearest)
                    })
                    .unwrap_or_default();
                let sampler = Resource::Sampler(samplers.get(wrap, nearest)?);
                sets.set(Group::Texture, &[Resource::Image(&self.textures[part.texture]), sampler])
            };
            self.meshes.push(Mesh {
                vertices: uploader
                    .buffer(bytemuck::cast_slice(&mesh.vertices), Use::VERTEX_BUFFER)?,
                indices: uploader.buffer(bytemuck::cast_slice(&mesh.indices), Use::INDEX_BUFFER)?,
                sets: mesh.parts.iter().map(set).collect::<Result<_>>()?,
            });
        }
        Ok(())
    }
}
