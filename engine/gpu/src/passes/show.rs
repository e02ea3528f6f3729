//! Shows one of the scene's buffers in place of the picture.

use bytemuck::{Pod, Zeroable};
use linefill_draw::Shown;
use linefill_shaders::show;

use super::context::covering;
use super::{Context, bloom};
use crate::error::Result;
use crate::targets::{SceneTargets, Targets};
use crate::vulkan::{Blend, DepthBuffer, Pipeline, PipelineBuilder};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Showing {
    which: u32,
    halvings: u32,
    radius: f32,
    strength: f32,
}

// `show.wgsl` reads the same layout.
const _: () = assert!(size_of::<Showing>() == 16);

pub(super) struct ShowPass(Pipeline);

impl ShowPass {
    pub fn new(builder: &PipelineBuilder) -> Result<Self> {
        builder.build(covering(&show::BUFFER, &[(builder.frame_format, Blend::None)])).map(Self)
    }

    pub fn record(
        &self,
        frame: &mut Context,
        scene: &mut SceneTargets,
        targets: &mut Targets,
    ) -> Result<()> {
        let (shown, occlusion) =
            (frame.contents.view.effects.shown, frame.contents.view.effects.occlusion);
        let strength = match shown {
            Shown::Bloom => bloom::gain(frame, scene),
            _ if frame.plan.occlusion => occlusion.strength,
            _ => 0.0,
        };
        let (halvings, radius) = (scene.budget.halvings, occlusion.radius);
        frame.push(&Showing { which: shown as u32, halvings, radius, strength });
        let buffer = match shown {
            Shown::Shadows => &mut scene.shadows,
            Shown::Lamps => &mut scene.light,
            Shown::Bloom => &mut scene.glows[0],
            _ => &mut scene.color,
        };
        frame.read([&mut scene.depth, &mut scene.finish, buffer, &mut scene.open_shares[0]])?;
        frame.cover(&self.0, &mut targets.color, DepthBuffer::None);
        Ok(())
    }
}
