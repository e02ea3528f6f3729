//! A frame, as a list of passes.

mod meshes;
mod overlay;
pub(crate) mod present;
pub(crate) mod read_back;
mod scene;
mod sprites;

use std::ops::Range;

use linefill_draw::backend::Contents;

use self::meshes::MeshPass;
use self::overlay::OverlayPass;
pub(crate) use self::scene::SceneBuffer;
use self::sprites::SpritePass;
use crate::error::Result;
use crate::mapped::MappedMemory;
use crate::resident::{Resident, Uploader};
use crate::targets::Targets;
use crate::vulkan::{
    Buffer, DescriptorPools, Group, Layouts, PipelineBuilder, Recording, Resource, Timestamps,
};

/// Every pipeline that a frame can need, so that none is built in mid-play.
pub(crate) struct Passes {
    sprites: SpritePass,
    meshes: MeshPass,
    overlay: OverlayPass,
}

/// What passes record one frame with. All of it is kept until the GPU has finished that frame.
pub(crate) struct Context<'a> {
    pub commands: Recording<'a>,
    pub layouts: &'a Layouts,
    pub contents: &'a Contents<'a>,
    pub resident: &'a Resident,
    pub memory: &'a MappedMemory,
    pub scene: &'a mut SceneBuffer,
    pub sets: &'a mut DescriptorPools,
    pub targets: &'a mut Targets,
    pub clock: Option<&'a mut Timestamps>,
}

impl Passes {
    pub fn new(builder: &PipelineBuilder, uploader: &mut Uploader) -> Result<Self> {
        Ok(Self {
            sprites: SpritePass::new(builder, uploader)?,
            meshes: MeshPass::new(builder)?,
            overlay: OverlayPass::new(builder)?,
        })
    }

    pub fn record(&self, frame: &mut Context) -> Result<()> {
        frame.pass("copy instances", |frame| frame.memory.gather(frame.commands));
        frame.targets.start_frame(frame.contents.view.clear);
        scene::bind(frame)?;
        if frame.contents.view.sprites_in_perspective() {
            frame.pass("solid meshes", |frame| self.meshes.solid(frame))?;
            frame.pass("sprites", |frame| self.sprites.in_perspective(frame))?;
        } else {
            frame.pass("sprites", |frame| self.sprites.flat(frame))?;
            frame.pass("solid meshes", |frame| self.meshes.solid(frame))?;
        }
        frame.pass("blended meshes", |frame| self.meshes.blended(frame))?;
        frame.pass("overlay", |frame| self.overlay.record(frame));
        Ok(())
    }
}

impl Context<'_> {
    /// Records a pass, which Tracy shows by this name.
    fn pass<R>(&mut self, name: &'static str, record: impl FnOnce(&mut Self) -> R) -> R {
        let result = record(self);
        self.clock.iter_mut().for_each(|clock| clock.mark(self.commands, name));
        result
    }

    /// Lets shaders read `bytes` of a buffer, unless the pass's last binding, `bound`, does.
    fn bind_instances(
        &mut self,
        buffer: &Buffer,
        bytes: &Range<u64>,
        bound: &mut Option<u64>,
    ) -> Result<()> {
        if bound.replace(bytes.start) != Some(bytes.start) {
            // As long as it may be, so that later draws with the same start can share it.
            let longest = bytes.start + u64::from(self.contents.limits.binding_bytes);
            let resources =
                [Resource::Buffer(buffer, bytes.start..longest.min(buffer.size as u64))];
            let set = self.sets.set(Group::Instances, &resources)?;
            self.layouts.bind(self.commands, Group::Instances, set);
        }
        Ok(())
    }
}
