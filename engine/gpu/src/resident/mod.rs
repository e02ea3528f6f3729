//! The GPU's copy of what lasts in a draw list: the atlas, scenery, meshes and their textures.
//!
//! A list only appends images and meshes, so catching up means uploading whatever lies past the counts kept here.

mod atlas;
mod meshes;
mod samplers;
mod upload;

use std::sync::Arc;

use ash::vk;
use linefill_draw::backend::Contents;

pub(crate) use self::atlas::Atlas;
pub(crate) use self::meshes::Meshes;
use self::samplers::Samplers;
pub(crate) use self::upload::Uploader;
use crate::error::Result;
use crate::vulkan::{Buffer, DescriptorPools, Layouts};

const TEXEL_FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;
const TEXTURE_USAGE: vk::ImageUsageFlags = vk::ImageUsageFlags::from_raw(
    vk::ImageUsageFlags::SAMPLED.as_raw() | vk::ImageUsageFlags::TRANSFER_DST.as_raw(),
);

pub(crate) struct Resident {
    /// The list that this is a copy of.
    pub list: u64,
    pub atlas: Atlas,
    pub meshes: Meshes,
    pub scenery: Replaced,
    pub still_meshes: Replaced,
    pub samplers: Samplers,
    sets: DescriptorPools,
}

/// Instances that a list replaces all at once, and the version that they are of.
#[derive(Default)]
pub(crate) struct Replaced(Option<Buffer>, u64);

impl Replaced {
    pub fn buffer(&self) -> &Buffer {
        self.0.as_ref().expect("what is drawn has been uploaded")
    }

    fn catch_up(&mut self, (bytes, version): (&[u8], u64), uploader: &mut Uploader) -> Result<()> {
        if std::mem::replace(&mut self.1, version) != version {
            let buffer = uploader.buffer(bytes, vk::BufferUsageFlags::STORAGE_BUFFER)?;
            uploader.retire(self.0.replace(buffer));
        }
        Ok(())
    }
}

impl Resident {
    pub fn new(
        contents: &Contents,
        layouts: &Arc<Layouts>,
        uploader: &mut Uploader,
    ) -> Result<Self> {
        Ok(Self {
            list: contents.id,
            atlas: Atlas::new(contents, uploader)?,
            meshes: Meshes::default(),
            scenery: Replaced::default(),
            still_meshes: Replaced::default(),
            samplers: Samplers::new(&layouts.pipeline.device)?,
            sets: DescriptorPools::new(layouts),
        })
    }

    pub fn is_current(&self, contents: &Contents) -> bool {
        self.list == contents.id
            && self.scenery.1 == contents.scenery.1
            && self.still_meshes.1 == contents.still_meshes.1
            && self.atlas.is_current(contents)
            && self.meshes.is_current(contents)
    }

    /// After an error, it is only fit to be dropped once the device is idle.
    pub fn catch_up(&mut self, contents: &Contents, uploader: &mut Uploader) -> Result<()> {
        self.scenery.catch_up(contents.scenery, uploader)?;
        self.still_meshes.catch_up(contents.still_meshes, uploader)?;
        self.atlas.catch_up(contents, uploader, &self.samplers, &mut self.sets)?;
        self.meshes.catch_up(contents, uploader, &mut self.samplers, &mut self.sets)
    }
}
