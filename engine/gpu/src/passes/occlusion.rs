//! Screen-space ambient occlusion, and the ambient light that waits for it.

use bytemuck::{Pod, Zeroable};
use linefill_draw::Occlusion;
use linefill_shaders::occlusion;

use super::Context;
use super::context::covering;
use crate::error::Result;
use crate::targets::{SHARE_FORMAT, SceneTargets, WIDE_FORMAT};
use crate::vulkan::{Blend, DepthBuffer, Pipeline, PipelineBuilder};

const MOST_BLUR_PASSES: u32 = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tuning {
    radius: f32,
    bias: f32,
    fade: [f32; 2],
    strength: f32,
    samples: u32,
    halvings: u32,
    down: u32,
}

// `occlusion.wgsl` reads the same layout.
const _: () = assert!(size_of::<Tuning>() == 32);

fn tuning(frame: &Context, scene: &SceneTargets) -> Tuning {
    let Occlusion { strength, radius, bias, fade_start, fade_end, .. } =
        frame.contents.view.effects.occlusion;
    let (samples, halvings) = (scene.budget.occlusion_samples, scene.budget.halvings);
    // Never to fade is a fair wish, but infinity less infinity is no number.
    let fade = [fade_start.min(1e30), fade_end.min(2e30)];
    Tuning { radius, bias, fade, strength, samples, halvings, down: 0 }
}

pub(super) struct OcclusionPass {
    sampled: Pipeline,
    blurred: Pipeline,
    ambient: Pipeline,
}

impl OcclusionPass {
    pub fn new(builder: &PipelineBuilder) -> Result<Self> {
        let share = &[(SHARE_FORMAT, Blend::None)];
        Ok(Self {
            sampled: builder.build(covering(&occlusion::SAMPLED, share))?,
            blurred: builder.build(covering(&occlusion::BLURRED, share))?,
            ambient: builder
                .build(covering(&occlusion::AMBIENT_LIGHT, &[(WIDE_FORMAT, Blend::Add)]))?,
        })
    }

    pub fn sample(&self, frame: &mut Context, scene: &mut SceneTargets) -> Result<()> {
        frame.push(&tuning(frame, scene));
        frame.read([&mut scene.depth, &mut scene.finish])?;
        frame.cover(&self.sampled, &mut scene.open_shares[0], DepthBuffer::None);
        Ok(())
    }

    pub fn blur(&self, frame: &mut Context, scene: &mut SceneTargets) -> Result<()> {
        let passes = frame.contents.view.effects.occlusion.blur_passes.min(MOST_BLUR_PASSES);
        for step in 0..2 * passes {
            frame.push(&Tuning { down: step % 2, ..tuning(frame, scene) });
            let SceneTargets { depth, finish, color, open_shares: [from, to], .. } = scene;
            frame.read([depth, finish, color, from])?;
            to.discard();
            frame.cover(&self.blurred, to, DepthBuffer::None);
            std::mem::swap(from, to);
        }
        Ok(())
    }

    pub fn add_ambient(&self, frame: &mut Context, scene: &mut SceneTargets) -> Result<()> {
        frame.push(&tuning(frame, scene));
        let SceneTargets { depth, finish, color, open_shares: [open_share, _], light, .. } = scene;
        frame.read([depth, finish, color, open_share])?;
        frame.cover(&self.ambient, light, DepthBuffer::None);
        Ok(())
    }
}
