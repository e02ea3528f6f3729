//! Smooths the jagged edges of meshes, before sprites and text are drawn over them.

use linefill_shaders::edges;

use super::Context;
use super::context::covering;
use crate::error::Result;
use crate::targets::Targets;
use crate::vulkan::{Blend, DepthBuffer, Pipeline, PipelineBuilder};

pub(super) struct EdgePass(Pipeline);

impl EdgePass {
    pub fn new(builder: &PipelineBuilder) -> Result<Self> {
        builder.build(covering(&edges::SMOOTHED, &[(builder.frame_format, Blend::None)])).map(Self)
    }

    pub fn record(&self, frame: &mut Context, targets: &mut Targets) -> Result<()> {
        targets.turn_over();
        frame.push(&frame.contents.view.quality.budget().edge_steps);
        frame.read([&mut targets.spare])?;
        frame.cover(&self.0, &mut targets.color, DepthBuffer::None);
        Ok(())
    }
}
