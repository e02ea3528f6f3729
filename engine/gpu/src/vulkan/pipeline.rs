//! Builds a graphics pipeline from the few things in which ours differ.

use ash::vk;
use linefill_shaders::Shader;

use super::{DEPTH_FORMAT, Layouts, Owned, PipelineCache};
use crate::error::Result;

pub(crate) type Pipeline = Owned<vk::Pipeline>;

/// How much further from the sun a shadow map puts a slope, in the depth that it drops across a texel.
const SHADOW_SLOPE_BIAS: f32 = -1.0;

/// The viewport, the scissor, culling and the blend constant are set while drawing.
#[derive(Clone, Copy)]
pub(crate) struct PipelineShape<'a> {
    pub vertex: &'a Shader,
    pub fragment: Option<&'a Shader>,
    /// Their attributes take the shader's locations in turn.
    pub buffers: &'a [VertexBuffer<'a>],
    pub colors: &'a [(vk::Format, Blend)],
    pub depth: DepthTest,
}

impl<'a> PipelineShape<'a> {
    /// With no vertex buffers and no depth buffer.
    pub fn new(
        vertex: &'a Shader,
        fragment: &'a Shader,
        colors: &'a [(vk::Format, Blend)],
    ) -> Self {
        Self { vertex, fragment: Some(fragment), buffers: &[], colors, depth: DepthTest::None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Blend {
    None,
    /// Premultiplied colour over what is there.
    Over,
    /// The same, but the alpha that is added is first multiplied by the blend constant.
    OverWithConstant,
    /// Adds colour, and keeps alpha.
    Add,
}

impl Blend {
    fn state(self) -> vk::PipelineColorBlendAttachmentState {
        use vk::BlendFactor as Factor;
        let (new_alpha, old) = match self {
            Self::None | Self::Over => (Factor::ONE, Factor::ONE_MINUS_SRC_ALPHA),
            Self::OverWithConstant => (Factor::CONSTANT_ALPHA, Factor::ONE_MINUS_SRC_ALPHA),
            Self::Add => (Factor::ZERO, Factor::ONE),
        };
        vk::PipelineColorBlendAttachmentState::default()
            .blend_enable(self != Self::None)
            .src_color_blend_factor(Factor::ONE)
            .dst_color_blend_factor(old)
            .src_alpha_blend_factor(new_alpha)
            .dst_alpha_blend_factor(old)
            .color_write_mask(vk::ColorComponentFlags::RGBA)
    }
}

pub(crate) struct VertexBuffer<'a> {
    pub stride: usize,
    pub rate: vk::VertexInputRate,
    /// The offset and format of each.
    pub attributes: &'a [(usize, vk::Format)],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DepthTest {
    /// The pass has no depth buffer.
    None,
    HigherWins,
    /// The same, with slopes pushed back so that they do not shade themselves.
    Shadow,
    /// It is compared, and not written.
    Only(vk::CompareOp),
    /// Both are set while drawing.
    Chosen,
}

pub(crate) struct PipelineBuilder<'a> {
    pub layouts: &'a Layouts,
    pub cache: &'a PipelineCache,
    pub frame_format: vk::Format,
}

impl PipelineBuilder<'_> {
    pub fn build(&self, shape: PipelineShape) -> Result<Pipeline> {
        let shaders = [Some(shape.vertex), shape.fragment].into_iter().flatten();
        let modules = shaders.clone().map(|it| self.module(it)).collect::<Result<Vec<_>>>()?;
        let kinds = [vk::ShaderStageFlags::VERTEX, vk::ShaderStageFlags::FRAGMENT];
        let stages = shaders.zip(&modules).zip(kinds).map(|((shader, module), kind)| {
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(kind);
            stage.module(module.raw).name(shader.entry())
        });
        let stages: Vec<_> = stages.collect();
        let (bindings, attributes) = vertex_input(shape.buffers);
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = vk::PipelineRasterizationStateCreateInfo::default()
            .depth_bias_enable(shape.depth == DepthTest::Shadow)
            .depth_bias_slope_factor(SHADOW_SLOPE_BIAS)
            .line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let tested = shape.depth != DepthTest::None;
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(tested)
            .depth_write_enable(matches!(shape.depth, DepthTest::HigherWins | DepthTest::Shadow))
            .depth_compare_op(match shape.depth {
                DepthTest::Only(comparison) => comparison,
                _ => vk::CompareOp::GREATER_OR_EQUAL,
            });
        let (colors, blends): (Vec<_>, Vec<_>) =
            shape.colors.iter().map(|&(format, blend)| (format, blend.state())).unzip();
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let mut states = vec![
            vk::DynamicState::VIEWPORT,
            vk::DynamicState::SCISSOR,
            vk::DynamicState::CULL_MODE,
            vk::DynamicState::FRONT_FACE,
            vk::DynamicState::BLEND_CONSTANTS,
        ];
        if shape.depth == DepthTest::Chosen {
            states
                .extend([vk::DynamicState::DEPTH_COMPARE_OP, vk::DynamicState::DEPTH_WRITE_ENABLE]);
        }
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&states);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&colors)
            .depth_attachment_format(if tested { DEPTH_FORMAT } else { vk::Format::UNDEFINED });
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(self.layouts.pipeline.raw)
            .push_next(&mut rendering);
        let device = &self.layouts.pipeline.device;
        device.pipelines_built.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        // SAFETY: all that `info` points to outlives the call, and the shaders fit the layout.
        let built =
            unsafe { device.raw.create_graphics_pipelines(self.cache.raw(), &[info], None) };
        device.own(built.map(|pipelines| pipelines[0]).map_err(|(_, code)| code))
    }

    fn module(&self, shader: &Shader) -> Result<Owned<vk::ShaderModule>> {
        let device = &self.layouts.pipeline.device;
        let info = vk::ShaderModuleCreateInfo::default().code(shader.words());
        // SAFETY: naga validated the module when it wrote it.
        device.own(unsafe { device.raw.create_shader_module(&info, None) })
    }
}

fn vertex_input(
    buffers: &[VertexBuffer],
) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let (mut bindings, mut attributes) = (Vec::new(), Vec::new());
    for (buffer, binding) in buffers.iter().zip(0..) {
        let (stride, input_rate) = (buffer.stride as u32, buffer.rate);
        bindings.push(vk::VertexInputBindingDescription { binding, stride, input_rate });
        for &(offset, format) in buffer.attributes {
            let (location, offset) = (attributes.len() as u32, offset as u32);
            attributes.push(vk::VertexInputAttributeDescription {
                location,
                binding,
                format,
                offset,
            });
        }
    }
    (bindings, attributes)
}
