//! Spreads light above 1 into a glow, which is left in the largest of bloom's pictures.

use bytemuck::{Pod, Zeroable};
use linefill_shaders::bloom;

use super::Context;
use super::context::covering;
use crate::error::Result;
use crate::targets::{SceneTargets, WIDE_FORMAT};
use crate::vulkan::{Blend, DepthBuffer, Image, Pipeline, PipelineBuilder};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Step {
    size: [f32; 2],
    first: u32,
    padding: u32,
}

// `bloom.wgsl` reads the same layout.
const _: () = assert!(size_of::<Step>() == 16);

pub(super) struct BloomPass {
    halved: Pipeline,
    doubled: Pipeline,
}

/// What multiplies the glow, which holds all the light once for each picture.
pub(super) fn gain(frame: &Context, scene: &SceneTargets) -> f32 {
    if frame.plan.bloom {
        frame.contents.view.effects.bloom / scene.glows.len() as f32
    } else {
        0.0
    }
}

impl BloomPass {
    pub fn new(builder: &PipelineBuilder) -> Result<Self> {
        Ok(Self {
            halved: builder.build(covering(&bloom::HALVED, &[(WIDE_FORMAT, Blend::None)]))?,
            doubled: builder.build(covering(&bloom::DOUBLED, &[(WIDE_FORMAT, Blend::Add)]))?,
        })
    }

    pub fn record(&self, frame: &mut Context, scene: &mut SceneTargets) -> Result<()> {
        let mut step = |pipeline, from: &mut Image, to: &mut Image, first: bool| {
            let size = to.shape.size.map(|side| side as f32);
            frame.push(&Step { size, first: first.into(), padding: 0 });
            frame.read([from]).map(|()| frame.cover(pipeline, to, DepthBuffer::None))
        };
        let glows = &mut scene.glows;
        step(&self.halved, &mut scene.light, &mut glows[0], true)?;
        for at in 1..glows.len() {
            let (larger, smaller) = glows.split_at_mut(at);
            step(&self.halved, &mut larger[at - 1], &mut smaller[0], false)?;
        }
        for at in (1..glows.len()).rev() {
            let (larger, smaller) = glows.split_at_mut(at);
            step(&self.doubled, &mut smaller[0], &mut larger[at - 1], false)?;
        }
        Ok(())
    }
}
