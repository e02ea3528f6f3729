//! Pictures that stand in the scene and face the camera, for particles.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::atlas::Atlas;
use crate::color::premultiplied_linear;
use crate::memory::extend;
use crate::optics::Optics;
use crate::{DrawError, FrameBuffer, FrameMemory, ImageId, Sight, Sphere};

/// An unlit picture that faces the camera, and fades where it meets a solid surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Billboard {
    /// The picture.
    pub image: ImageId,
    /// Its middle.
    pub position: Vec3,
    /// Its width and height, in world units.
    pub size: Vec2,
    /// Radians anticlockwise.
    pub angle: f32,
    /// An sRGB colour with straight alpha that multiplies it.
    pub tint: [u8; 4],
    /// At 0 it covers what is behind it. Above that it adds this many times its light, as fire does.
    pub glow: f32,
}

impl Billboard {
    /// Upright, untinted and without glow.
    pub fn new(image: ImageId, position: Vec3, size: Vec2) -> Self {
        Self { image, position, size, angle: 0.0, tint: [255; 4], glow: 0.0 }
    }
}

/// A [`Billboard`] as its shader reads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BillboardInstance {
    /// Its offset from the camera, and its angle.
    pub place: [f32; 4],
    /// Its linear light, and how much it covers.
    pub color: [f32; 4],
    /// Its width and height.
    pub size: [f32; 2],
    /// Its region of the atlas.
    pub image: u32,
}

/// Billboards that are neighbours in depth and share a texture array.
#[derive(Clone, Debug)]
pub struct BillboardDraw {
    /// The texture array.
    pub array: usize,
    /// Entries of [`FrameBuffer::Billboards`].
    pub instances: Range<u32>,
}

#[derive(Default)]
pub(crate) struct BillboardBatch {
    pub given: Vec<Billboard>,
    pub draws: Vec<BillboardDraw>,
    /// The distance and index of each that is in sight.
    order: Vec<(f32, u32)>,
}

impl BillboardBatch {
    pub fn clear(&mut self) {
        self.given.clear();
        self.draws.clear();
        self.order.clear();
    }

    pub fn seen(&self) -> usize {
        self.order.len()
    }

    /// Writes those in sight, furthest first.
    pub fn finish(
        &mut self,
        (optics, sight): (&Optics, &Sight),
        atlas: &Atlas,
        memory: &mut dyn FrameMemory,
    ) -> Result<(), DrawError> {
        self.order.extend(self.given.iter().zip(0..).filter_map(|(one, index)| {
            let seen = sight.sees(Sphere { center: one.position, radius: one.size.length() / 2.0 });
            seen.then(|| (one.position.dot(optics.axes[2]), index))
        }));
        self.order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let out = extend(memory, FrameBuffer::Billboards, 0, self.order.len())?;
        for ((out, &(_, index)), at) in out.iter_mut().zip(&self.order).zip(0..) {
            let Billboard { image, position, size, angle, tint, glow } = self.given[index as usize];
            let [red, green, blue, alpha] = premultiplied_linear(tint);
            let (gain, cover) = if glow > 0.0 { (glow, 0.0) } else { (1.0, alpha) };
            *out = BillboardInstance {
                place: (position - optics.origin).extend(angle).into(),
                color: [red * gain, green * gain, blue * gain, cover],
                size: size.into(),
                image: image.number(),
            };
            let array = atlas.region(image).array as usize;
            match self.draws.last_mut().filter(|last| last.array == array) {
                Some(last) => last.instances.end += 1,
                None => self.draws.push(BillboardDraw { array, instances: at..at + 1 }),
            }
        }
        Ok(())
    }
}
