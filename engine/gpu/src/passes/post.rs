//! Runs the passes that a program has added, each on the colours that the last one left.

use bytemuck::{Pod, Zeroable};
use linefill_shaders::PostShader;

use super::Context;
use super::context::covering;
use crate::error::Result;
use crate::targets::{SceneTargets, Targets};
use crate::vulkan::{Blend, DepthBuffer, Pipeline, PipelineBuilder};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Added {
    numbers: [f32; 4],
    has_scene: u32,
    padding: [u32; 3],
}

// `post.wgsl` reads the same layout.
const _: () = assert!(size_of::<Added>() == 32);

#[derive(Default)]
pub(super) struct PostPasses(Vec<Pipeline>);

impl PostPasses {
    pub fn new(builder: &PipelineBuilder, shaders: &[PostShader]) -> Result<Self> {
        let target = [(builder.frame_format, Blend::None)];
        let built =
            shaders.iter().map(|shader| builder.build(covering(shader.fragment(), &target)));
        built.collect::<Result<_>>().map(Self)
    }

    pub fn record(
        &self,
        frame: &mut Context,
        mut scene: Option<&mut SceneTargets>,
        targets: &mut Targets,
    ) -> Result<()> {
        if !targets.color.has_contents() {
            frame
                .commands
                .begin_pass([frame.over_background(&mut targets.color)], DepthBuffer::None);
            frame.commands.end_pass();
        }
        for &(index, numbers) in frame.contents.post_passes {
            let Some(pipeline) = self.0.get(index as usize) else { continue };
            targets.turn_over();
            frame.push(&Added { numbers, has_scene: scene.is_some().into(), padding: [0; 3] });
            match &mut scene {
                Some(scene) => {
                    frame.read([&mut scene.depth, &mut scene.finish, &mut targets.spare])?
                }
                None => frame.read_in_place_of::<3>(&mut targets.spare)?,
            }
            frame.cover(pipeline, &mut targets.color, DepthBuffer::None);
        }
        Ok(())
    }
}
