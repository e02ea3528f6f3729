//! Opens and closes a pass over some images, with the barriers that their last uses call for.

use ash::vk;

use super::{Image, Recording, Usage};

/// An image that a pass draws into, and what it is cleared to if it has no contents. With `None`, the
/// pass must then cover it.
pub(crate) type Attachment<'a> = (&'a mut Image, Option<[f32; 4]>);

/// A pass's depth buffer.
pub(crate) enum DepthBuffer<'a> {
    None,
    /// It is cleared to 0 if it has no contents.
    Written(&'a mut Image),
    /// Shaders may read it too.
    Tested(&'a mut Image),
}

impl Recording<'_> {
    /// Starts a pass over the whole of images of one size, with no culling.
    pub fn begin_pass<const N: usize>(self, colors: [Attachment; N], depth: DepthBuffer) {
        let mut size = [0; 2];
        let mut attach = |image: &mut Image, usage: Usage, clear: Option<vk::ClearValue>| {
            let load = match (image.has_contents(), clear) {
                (true, _) => vk::AttachmentLoadOp::LOAD,
                (false, Some(_)) => vk::AttachmentLoadOp::CLEAR,
                (false, None) => vk::AttachmentLoadOp::DONT_CARE,
            };
            let is_read_only = usage.layout == Usage::SAMPLED.layout;
            size = image.shape.size;
            image.prepare(self, usage);
            vk::RenderingAttachmentInfo::default()
                .image_view(image.view())
                .image_layout(usage.layout)
                .load_op(load)
                .store_op(if is_read_only {
                    vk::AttachmentStoreOp::NONE
                } else {
                    vk::AttachmentStoreOp::STORE
                })
                .clear_value(clear.unwrap_or_default())
        };
        let colors = colors.map(|(image, clear)| {
            let clear =
                clear.map(|float32| vk::ClearValue { color: vk::ClearColorValue { float32 } });
            attach(image, Usage::COLOR, clear)
        });
        let depth = match depth {
            DepthBuffer::None => None,
            DepthBuffer::Written(image) => {
                Some(attach(image, Usage::DEPTH, Some(Default::default())))
            }
            DepthBuffer::Tested(image) => Some(attach(image, Usage::DEPTH_TESTED, None)),
        };
        let mut info = vk::RenderingInfo::default()
            .render_area(vk::Extent2D { width: size[0], height: size[1] }.into())
            .layer_count(1)
            .color_attachments(&colors);
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        // SAFETY: no pass is open, and the attachments are of this size and in their layouts.
        unsafe { self.device.cmd_begin_rendering(self.raw, &info) };
        self.set_area([0, 0], size);
        self.set_culling(vk::CullModeFlags::NONE, false);
        self.set_blend_constant(0.0);
    }

    /// Fits clip space, with its y up, to a rectangle within the pass's images.
    pub fn set_area(self, [left, top]: [u32; 2], [width, height]: [u32; 2]) {
        let offset = vk::Offset2D { x: left as i32, y: top as i32 };
        let area = vk::Rect2D { offset, extent: vk::Extent2D { width, height } };
        let viewport = vk::Viewport::default().x(left as f32).y((top + height) as f32);
        let viewport = viewport.width(width as f32).height(-(height as f32)).max_depth(1.0);
        // SAFETY: the buffer is recording, and the rectangle is within the device's limits.
        unsafe {
            self.device.cmd_set_viewport(self.raw, 0, &[viewport]);
            self.device.cmd_set_scissor(self.raw, 0, &[area]);
        }
    }

    /// Fronts are anticlockwise, unless they are `mirrored`.
    pub fn set_culling(self, faces: vk::CullModeFlags, mirrored: bool) {
        let front =
            if mirrored { vk::FrontFace::CLOCKWISE } else { vk::FrontFace::COUNTER_CLOCKWISE };
        // SAFETY: the buffer is recording.
        unsafe {
            self.device.cmd_set_cull_mode(self.raw, faces);
            self.device.cmd_set_front_face(self.raw, front);
        }
    }

    /// For the [`DepthTest::Chosen`](super::DepthTest::Chosen) pipeline that is in use.
    pub fn set_depth_test(self, comparison: vk::CompareOp, writes: bool) {
        // SAFETY: the buffer is recording.
        unsafe {
            self.device.cmd_set_depth_compare_op(self.raw, comparison);
            self.device.cmd_set_depth_write_enable(self.raw, writes);
        }
    }

    /// Sets the number that [`Blend::OverWithConstant`](super::Blend::OverWithConstant) reads.
    pub fn set_blend_constant(self, value: f32) {
        // SAFETY: the buffer is recording.
        unsafe { self.device.cmd_set_blend_constants(self.raw, &[value; 4]) };
    }

    /// The pipeline must have been built for the open pass's attachments.
    pub fn use_pipeline(self, pipeline: &super::Pipeline) {
        // SAFETY: the buffer is recording, and pipelines last until the GPU is idle.
        unsafe {
            self.device.cmd_bind_pipeline(self.raw, vk::PipelineBindPoint::GRAPHICS, pipeline.raw)
        };
    }

    pub fn end_pass(self) {
        // SAFETY: `begin_pass` opened one.
        unsafe { self.device.cmd_end_rendering(self.raw) };
    }
}
