//! Turns the scene's light and its glow into the frame's colours.

use bytemuck::{Pod, Zeroable};
use linefill_shaders::tone;

use super::context::covering;
use super::{Context, bloom};
use crate::error::Result;
use crate::targets::{SceneTargets, Targets};
use crate::vulkan::{Blend, DepthBuffer, Pipeline, PipelineBuilder};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tone {
    bloom: f32,
    background_alpha: f32,
    veiled: u32,
}

// `tone.wgsl` reads the same layout.
const _: () = assert!(size_of::<Tone>() == 12);

pub(super) struct TonePass(Pipeline);

impl TonePass {
    pub fn new(builder: &PipelineBuilder) -> Result<Self> {
        builder.build(covering(&tone::MAPPED, &[(builder.frame_format, Blend::None)])).map(Self)
    }

    pub fn record(
        &self,
        frame: &mut Context,
        scene: &mut SceneTargets,
        targets: &mut Targets,
    ) -> Result<()> {
        let view = frame.contents.view;
        frame.push(&Tone {
            bloom: bloom::gain(frame, scene),
            background_alpha: view.sky.map_or(f32::from(view.clear[3]) / 255.0, |_| 1.0),
            veiled: frame.plan.is_veiled().into(),
        });
        frame.read([&mut scene.depth, &mut scene.veil, &mut scene.light, &mut scene.glows[0]])?;
        frame.cover(&self.0, &mut targets.color, DepthBuffer::None);
        Ok(())
    }
}
