//! The images that passes draw into.
//!
//! A window gets a copy of the finished colour image, so windows and offscreen frames share every
//! pass and the last frame can always be read. Barriers let frames in flight share the images.

use std::sync::Arc;

use ash::vk::{self, ImageUsageFlags as Use};
use linefill_draw::backend::Budget;

use crate::GpuError;
use crate::error::Result;
use crate::vulkan::{DEPTH_FORMAT, Device, Image, ImageShape};

/// For light beyond 1, and for normals.
pub(crate) const WIDE_FORMAT: vk::Format = vk::Format::R16G16B16A16_SFLOAT;
pub(crate) const COLOR_FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;
pub(crate) const SHARE_FORMAT: vk::Format = vk::Format::R8_UNORM;
/// Bloom halves its picture until a side would be shorter than this.
const LEAST_GLOW_SIDE: u32 = 8;

/// What every frame needs.
pub(crate) struct Targets {
    pub color: Image,
    /// What a pass that both reads and writes the frame's colours reads.
    pub spare: Image,
    /// The layer and key of the topmost cut-out sprite.
    pub sprite_order: Image,
}

/// What a frame with meshes needs too. `shading.wgsl` says what the first three hold.
pub(crate) struct SceneTargets {
    pub light: Image,
    pub color: Image,
    pub finish: Image,
    pub depth: Image,
    /// A copy for faded meshes to add their own to.
    pub faded_depth: Image,
    /// Translucent meshes and particles alone, tone mapped.
    pub veil: Image,
    /// Screen-space occlusion, and the same half way through a blur.
    pub open_shares: [Image; 2],
    /// Bloom's pictures, largest first.
    pub glows: Vec<Image>,
    pub shadows: Image,
    pub budget: Budget,
}

fn image(device: &Arc<Device>, size: [u32; 2], format: vk::Format, more: Use) -> Result<Image> {
    let usage =
        if format == DEPTH_FORMAT { Use::DEPTH_STENCIL_ATTACHMENT } else { Use::COLOR_ATTACHMENT };
    Image::new(device, ImageShape::plain(size, format), usage | more)
}

impl Targets {
    /// Neither side may be zero.
    pub fn new(device: &Arc<Device>, size: [u32; 2], format: vk::Format) -> Result<Self> {
        Self::check(device, size)?;
        let color = || image(device, size, format, Use::SAMPLED | Use::TRANSFER_SRC);
        let sprite_order = image(device, size, DEPTH_FORMAT, Use::empty())?;
        Ok(Self { color: color()?, spare: color()?, sprite_order })
    }

    pub fn check(device: &Device, size: [u32; 2]) -> Result<()> {
        let limits = device.limits();
        let most = (limits.max_image_dimension2_d)
            .min(limits.max_framebuffer_width)
            .min(limits.max_framebuffer_height);
        if size[0].max(size[1]) > most { Err(GpuError::TooLarge { size, most }) } else { Ok(()) }
    }

    /// Makes the colours so far the spare ones, for a pass that will cover the frame.
    pub fn turn_over(&mut self) {
        std::mem::swap(&mut self.color, &mut self.spare);
        self.color.discard();
    }

    /// Each image is cleared by the first pass after this that draws into it.
    pub fn discard(&mut self) {
        self.color.discard();
        self.sprite_order.discard();
    }
}

impl SceneTargets {
    pub fn new(device: &Arc<Device>, size: [u32; 2], budget: Budget) -> Result<Self> {
        Targets::check(device, size)?;
        let depth = |usage| image(device, size, DEPTH_FORMAT, usage);
        let image = |size, format| image(device, size, format, Use::SAMPLED);
        let halved = |times: u32| size.map(|side| side.div_ceil(1 << times));
        let smaller = (budget.halvings + 2..).map(halved);
        let smaller = smaller.take_while(|size| size[0].min(size[1]) >= LEAST_GLOW_SIDE);
        let glows = [halved(budget.halvings + 1)].into_iter().chain(smaller);
        let open_share = || image(halved(budget.halvings), SHARE_FORMAT);
        let maps = [2, budget.cascades.div_ceil(2) as u32];
        Ok(Self {
            light: image(size, WIDE_FORMAT)?,
            color: image(size, COLOR_FORMAT)?,
            finish: image(size, WIDE_FORMAT)?,
            depth: depth(Use::SAMPLED | Use::TRANSFER_SRC)?,
            faded_depth: depth(Use::TRANSFER_DST)?,
            veil: image(size, COLOR_FORMAT)?,
            open_shares: [open_share()?, open_share()?],
            glows: glows.map(|size| image(size, WIDE_FORMAT)).collect::<Result<_>>()?,
            shadows: image(maps.map(|count| count * budget.shadow_side), DEPTH_FORMAT)?,
            budget,
        })
    }

    /// As [`Targets::discard`].
    pub fn discard(&mut self) {
        let Self { light, color, finish, depth, veil, open_shares, glows, shadows, .. } = self;
        let all = [light, color, finish, depth, veil, shadows].into_iter();
        all.chain(open_shares).chain(glows).for_each(Image::discard);
    }
}
