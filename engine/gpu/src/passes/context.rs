//! What every pass records with, and the steps that they share.

use std::ops::Range;

use ash::vk;
use linefill_draw::backend::Contents;
use linefill_draw::{FrameBuffer, premultiplied_linear};
use linefill_shaders::{Shader, screen};

use super::{Plan, SceneBuffer};
use crate::error::Result;
use crate::mapped::MappedMemory;
use crate::resident::Resident;
use crate::vulkan::{
    Attachment, Blend, Buffer, DepthBuffer, DescriptorPools, Group, Image, Layouts, Pipeline,
    PipelineShape, Recording, Resource, Timestamps, Usage,
};

/// All of it is kept until the GPU has finished the frame.
pub(crate) struct Context<'a> {
    pub commands: Recording<'a>,
    pub layouts: &'a Layouts,
    pub contents: &'a Contents<'a>,
    pub plan: Plan,
    pub resident: &'a Resident,
    pub memory: &'a MappedMemory,
    pub scene: &'a mut SceneBuffer,
    pub sets: &'a mut DescriptorPools,
    pub clock: Option<&'a mut Timestamps>,
}

/// A pipeline for [`Context::cover`].
pub(super) fn covering<'a>(
    fragment: &'a Shader,
    target: &'a [(vk::Format, Blend); 1],
) -> PipelineShape<'a> {
    PipelineShape::new(&screen::COVER, fragment, target)
}

impl<'a> Context<'a> {
    /// Records a pass if it is needed. Reports and Tracy give its time by this name.
    pub(super) fn pass(
        &mut self,
        name: &'static str,
        is_needed: bool,
        record: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if is_needed {
            record(self)?;
            self.clock.iter_mut().for_each(|clock| clock.mark(self.commands, name));
        }
        Ok(())
    }

    /// A buffer that the frame has written to.
    pub(super) fn written(&self, which: FrameBuffer) -> &'a Buffer {
        self.memory.buffer(which).expect("what is drawn has been written")
    }

    /// The frame's colours as an attachment, which start as the background.
    pub(super) fn over_background<'i>(&self, image: &'i mut Image) -> Attachment<'i> {
        (image, Some(premultiplied_linear(self.contents.view.clear)))
    }

    pub(super) fn bind(&mut self, group: Group, resources: &[Resource]) -> Result<()> {
        self.layouts.bind(self.commands, group, self.sets.set(group, resources)?);
        Ok(())
    }

    pub(super) fn push(&self, constants: &impl bytemuck::Pod) {
        self.layouts.push(self.commands, constants);
    }

    /// As much of a buffer as one binding holds, so that later draws with the same start can share it.
    pub(super) fn binding<'b>(&self, buffer: &'b Buffer, bytes: &Range<u64>) -> Resource<'b> {
        let longest = bytes.start + u64::from(self.contents.limits.binding_bytes);
        Resource::Buffer(buffer, bytes.start..longest.min(buffer.size as u64))
    }

    /// Makes images the next pass's inputs, in order. No pass may be open.
    pub(super) fn read<const N: usize>(&mut self, mut images: [&mut Image; N]) -> Result<()> {
        images.iter_mut().for_each(|image| image.prepare(self.commands, Usage::SAMPLED));
        self.bind(Group::Inputs, &images.each_ref().map(|image| Resource::Image(image)))
    }

    /// Makes one image the first `N` inputs, for a shader that names images which this frame lacks.
    pub(super) fn read_in_place_of<const N: usize>(&mut self, image: &mut Image) -> Result<()> {
        image.prepare(self.commands, Usage::SAMPLED);
        self.bind(Group::Inputs, &[(); N].map(|()| Resource::Image(image)))
    }

    /// Runs a [`covering`] pipeline on every pixel of an image. What it reads must have been bound.
    pub(super) fn cover(&self, pipeline: &Pipeline, target: &mut Image, depth: DepthBuffer) {
        self.commands.begin_pass([(target, None)], depth);
        self.commands.use_pipeline(pipeline);
        // SAFETY: the vertex shader reads nothing, and the caller bound the rest.
        unsafe { self.commands.device.cmd_draw(self.commands.raw, 3, 1, 0, 0) };
        self.commands.end_pass();
    }
}
