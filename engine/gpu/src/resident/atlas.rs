//! The atlas's texture arrays, and the table of where each image lies.
//!
//! An array that runs out of layers is replaced by one of twice as many, and filled again.

use ash::vk;
use linefill_draw::backend::Contents;

use super::upload::Place;
use super::{Samplers, TEXEL_FORMAT, TEXTURE_USAGE, Uploader};
use crate::error::Result;
use crate::vulkan::{Buffer, DescriptorPools, Group, Image, ImageShape, Resource};

pub(crate) struct Atlas {
    pub arrays: Vec<Array>,
    pub regions: Buffer,
    /// That of the latest cell that has been uploaded.
    revision: u64,
}

pub(crate) struct Array {
    pub image: Image,
    pub set: vk::DescriptorSet,
}

impl Atlas {
    pub(super) fn new(contents: &Contents, uploader: &mut Uploader) -> Result<Self> {
        Ok(Self { arrays: Vec::new(), regions: upload_regions(contents, uploader)?, revision: 0 })
    }

    /// Every new region and layer comes with a new cell.
    pub(super) fn is_current(&self, contents: &Contents) -> bool {
        self.revision == contents.cells.1
    }

    pub(super) fn catch_up(
        &mut self,
        contents: &Contents,
        uploader: &mut Uploader,
        samplers: &Samplers,
        sets: &mut DescriptorPools,
    ) -> Result<()> {
        if self.regions.size != size_of_val(contents.regions) {
            let regions = upload_regions(contents, uploader)?;
            uploader.retire(std::mem::replace(&mut self.regions, regions));
        }
        let sampler = samplers.plain.raw;
        for (index, shape) in contents.arrays.iter().enumerate() {
            let layers = self.arrays.get(index).and_then(|array| array.image.shape.layers);
            let (layers, mut known) = (layers.unwrap_or(0), self.revision);
            if layers < shape.layers {
                let layers = Some(shape.layers.max(2 * layers).min(shape.max_layers));
                let shape = ImageShape { layers, ..ImageShape::plain(shape.size, TEXEL_FORMAT) };
                let image = Image::new(&uploader.device, shape, TEXTURE_USAGE)?;
                let resources = [Resource::Image(&image), Resource::Sampler(sampler)];
                let array = Array { set: sets.set(Group::Texture, &resources)?, image };
                match self.arrays.get_mut(index) {
                    Some(old) => uploader.retire(std::mem::replace(old, array)),
                    None => self.arrays.push(array),
                }
                known = 0;
            }
            let cells =
                contents.cells.0.iter().filter(|it| it.array == index && it.revision > known);
            let pictures = cells.map(|cell| {
                (Place { level: 0, layer: cell.layer, corner: cell.corner }, &cell.texels)
            });
            uploader.texels(&mut self.arrays[index].image, pictures)?;
        }
        self.revision = contents.cells.1;
        Ok(())
    }
}

fn upload_regions(contents: &Contents, uploader: &mut Uploader) -> Result<Buffer> {
    uploader.buffer(bytemuck::cast_slice(contents.regions), vk::BufferUsageFlags::STORAGE_BUFFER)
}
