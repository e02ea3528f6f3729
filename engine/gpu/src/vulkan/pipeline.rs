//! Builds a graphics pipeline from the few things in which ours differ.

use ash::vk;
use linefill_shaders::Shader;

use super::{DEPTH_FORMAT, Layouts, Owned, PipelineCache};
use crate::error::Result;

/// The viewport, the scissor and the cull mode are set while drawing.
pub(crate) struct PipelineShape<'a> {
    pub vertex: &'a Shader,
    pub fragment: &'a Shader,
    /// Their attributes take the shader's locations in turn.
    pub buffers: &'a [VertexBuffer<'a>],
    /// Whether to blend premultiplied colour. A blended pipeline does not write depth.
    pub blended: bool,
    pub depth: DepthTest,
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
    LowerWins,
    HigherWins,
}

pub(crate) struct PipelineBuilder<'a> {
    pub layouts: &'a Layouts,
    pub cache: &'a PipelineCache,
    pub color_format: vk::Format,
}

impl PipelineBuilder<'_> {
    pub fn build(&self, shape: PipelineShape) -> Result<Owned<vk::Pipeline>> {
        let modules = [self.module(shape.vertex)?, self.module(shape.fragment)?];
        let stage = |stage, module: &Owned<_>, name| {
            vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module.raw).name(name)
        };
        let stages = [
            stage(vk::ShaderStageFlags::VERTEX, &modules[0], shape.vertex.entry),
            stage(vk::ShaderStageFlags::FRAGMENT, &modules[1], shape.fragment.entry),
        ];
        let (bindings, attributes) = vertex_input(shape.buffers);
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = vk::PipelineRasterizationStateCreateInfo::default()
            .front_face(vk::FrontFace::COUNTER_CLOCKWISE)
            .line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let tested = shape.depth != DepthTest::None;
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(tested)
            .depth_write_enable(tested && !shape.blended)
            .depth_compare_op(match shape.depth {
                DepthTest::HigherWins => vk::CompareOp::GREATER_OR_EQUAL,
                _ => vk::CompareOp::LESS_OR_EQUAL,
            });
        let over = [vk::PipelineColorBlendAttachmentState::default()
            .blend_enable(shape.blended)
            .src_color_blend_factor(vk::BlendFactor::ONE)
            .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
            .src_alpha_blend_factor(vk::BlendFactor::ONE)
            .dst_alpha_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&over);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&[
            vk::DynamicState::VIEWPORT,
            vk::DynamicState::SCISSOR,
            vk::DynamicState::CULL_MODE,
        ]);
        let colors = [self.color_format];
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
        let info = vk::ShaderModuleCreateInfo::default().code(shader.words);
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
