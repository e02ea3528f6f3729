//! Paints the sky wherever no solid mesh was drawn.

use ash::vk;
use linefill_draw::Sky;
use linefill_shaders::sky;

use super::Context;
use super::context::covering;
use crate::error::Result;
use crate::targets::{SceneTargets, WIDE_FORMAT};
use crate::vulkan::{Blend, DepthBuffer, DepthTest, Pipeline, PipelineBuilder, PipelineShape};

pub(super) struct SkyPass(Pipeline);

impl SkyPass {
    pub fn new(builder: &PipelineBuilder) -> Result<Self> {
        let shape = covering(&sky::GRADIENT, &[(WIDE_FORMAT, Blend::None)]);
        let depth = DepthTest::Only(vk::CompareOp::GREATER_OR_EQUAL);
        builder.build(PipelineShape { depth, ..shape }).map(Self)
    }

    pub fn record(&self, frame: &mut Context, scene: &mut SceneTargets) -> Result<()> {
        let Sky { zenith, horizon, ground, .. } = frame.contents.view.sky.unwrap_or_default();
        frame.push(&[zenith, horizon, ground].map(|color| color.extend(0.0)));
        frame.cover(&self.0, &mut scene.light, DepthBuffer::Tested(&mut scene.depth));
        Ok(())
    }
}
