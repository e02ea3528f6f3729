//! The unchanging half of each mesh, with its materials and textures.

use ash::vk::{self, BufferUsageFlags as Use};
use bytemuck::{Pod, Zeroable, cast_slice};
use linefill_draw::backend::{Contents, StoredMesh, StoredPart, StoredTexture};
use linefill_draw::{AlphaMode, Material, Texture};

use super::upload::Place;
use super::{Samplers, TEXEL_FORMAT, TEXTURE_USAGE, Uploader};
use crate::error::Result;
use crate::vulkan::{Buffer, DescriptorPools, Group, Image, ImageShape, Resource};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Factors {
    base_color: [f32; 4],
    emissive: [f32; 3],
    alpha_cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    maps: u32,
    unlit: u32,
    blended: u32,
    padding: u32,
    layings: [[[f32; 4]; 3]; 5],
    /// Up to a multiple of 256 bytes, the strictest alignment that a device may ask of a binding.
    unused: [u32; 52],
}

// `shading.wgsl` reads the same layout.
const _: () = assert!(size_of::<Factors>() == 512);

impl Factors {
    fn new(material: &Material) -> Self {
        let laying = |map: Option<&Texture>| {
            let [x, y, shift] = map.map(|it| it.transform).unwrap_or_default().to_cols_array_2d();
            let mut rows =
                [[x[0], y[0], 0.0, 0.0], [x[1], y[1], 0.0, 0.0], [shift[0], shift[1], 0.0, 0.0]];
            if map.is_some_and(|map| map.second_uvs) {
                rows[..2].iter_mut().for_each(|row| row.rotate_right(2));
            }
            rows
        };
        Self {
            base_color: material.base_color,
            emissive: material.emissive,
            alpha_cutoff: if let AlphaMode::Mask(cutoff) = material.alpha {
                cutoff
            } else {
                f32::MIN
            },
            metallic: material.metallic,
            roughness: material.roughness,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
            maps: material
                .maps()
                .iter()
                .zip(0..)
                .map(|(map, bit)| u32::from(map.is_some()) << bit)
                .sum(),
            unlit: material.unlit.into(),
            blended: (material.alpha == AlphaMode::Blend).into(),
            layings: material.maps().map(laying),
            ..Self::zeroed()
        }
    }
}

#[derive(Default)]
pub(crate) struct Meshes {
    pub meshes: Vec<Mesh>,
    pub textures: Vec<Image>,
}

pub(crate) struct Mesh {
    pub vertices: Buffer,
    pub rest: Buffer,
    pub rig: Option<Buffer>,
    pub indices: Buffer,
    pub parts: Vec<Part>,
    _factors: Buffer,
}

pub(crate) struct Part {
    pub color_map: vk::DescriptorSet,
    /// For a texture that takes the colour map's place.
    pub color_sampler: vk::Sampler,
    pub other_maps: vk::DescriptorSet,
}

impl Meshes {
    pub(super) fn is_current(&self, contents: &Contents) -> bool {
        (self.meshes.len(), self.textures.len()) == (contents.meshes.len(), contents.textures.len())
    }

    pub(super) fn catch_up(
        &mut self,
        contents: &Contents,
        uploader: &mut Uploader,
        samplers: &mut Samplers,
        sets: &mut DescriptorPools,
    ) -> Result<()> {
        for StoredTexture { levels, is_linear } in &contents.textures[self.textures.len()..] {
            let format = if *is_linear { vk::Format::R8G8B8A8_UNORM } else { TEXEL_FORMAT };
            let plain = ImageShape::plain(levels[0].size, format);
            let shape = ImageShape { levels: levels.len() as u32, ..plain };
            let mut image = Image::new(&uploader.device, shape, TEXTURE_USAGE)?;
            let places = (0..).map(|level| Place { level, layer: 0, corner: [0, 0] });
            uploader.texels(&mut image, places.zip(levels))?;
            self.textures.push(image);
        }
        for mesh in &contents.meshes[self.meshes.len()..] {
            self.meshes.push(self.upload(mesh, uploader, samplers, sets)?);
        }
        Ok(())
    }

    fn upload(
        &self,
        mesh: &StoredMesh,
        uploader: &mut Uploader,
        samplers: &mut Samplers,
        sets: &mut DescriptorPools,
    ) -> Result<Mesh> {
        let factors: Vec<_> = mesh.parts.iter().map(|part| Factors::new(&part.material)).collect();
        let factors = uploader.buffer(cast_slice(&factors), Use::UNIFORM_BUFFER)?;
        let part = |(part, start): (&StoredPart, u64)| {
            let ways =
                part.material.maps().map(|map| map.map(|map| map.sampler).unwrap_or_default());
            let [color_sampler, others @ ..] = ways.map(|way| samplers.get(way));
            let [color, a, b, c, d] =
                part.textures.map(|index| Resource::Image(&self.textures[index]));
            let [e, f, g, h] = others.map(|sampler| sampler.map(Resource::Sampler));
            let own = Resource::Buffer(&factors, start..start + size_of::<Factors>() as u64);
            let color_sampler = color_sampler?;
            Ok(Part {
                color_map: sets.set(Group::Texture, &[color, Resource::Sampler(color_sampler)])?,
                color_sampler,
                other_maps: sets.set(Group::Inputs, &[a, b, c, d, e?, f?, g?, h?, own])?,
            })
        };
        let starts = (0..).step_by(size_of::<Factors>());
        let rig = |words| uploader.buffer(cast_slice(words), Use::STORAGE_BUFFER);
        Ok(Mesh {
            rig: mesh.rig.as_ref().map(|rig| &rig.words[..]).map(rig).transpose()?,
            vertices: uploader.buffer(cast_slice(&mesh.vertices), Use::VERTEX_BUFFER)?,
            rest: uploader.buffer(cast_slice(&mesh.rest), Use::VERTEX_BUFFER)?,
            indices: uploader.buffer(cast_slice(&mesh.indices), Use::INDEX_BUFFER)?,
            parts: mesh.parts.iter().zip(starts).map(part).collect::<Result<_>>()?,
            _factors: factors,
        })
    }
}
