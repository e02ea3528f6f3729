//! What game code writes one frame through.
//!
//! Buffers grow as they are written and keep their size, so nothing is counted beforehand and a
//! frame no larger than an earlier one allocates nothing.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use crate::memory::MAX_BYTES;
use crate::sprite::Instance;
use crate::{
    DrawError, DrawList, FrameMemory, MeshId, Overlay, Solids, Sprite, SpriteColumns, VertexBlock,
    View,
};

/// One frame being written. Sprites, meshes and the overlay may be given in any order: the overlay
/// covers both, and [`View::sprites_to_clip`] says how the other two meet.
pub struct Frame<'a> {
    pub(crate) list: &'a mut DrawList,
    pub(crate) memory: &'a mut dyn FrameMemory,
    pub(crate) size: [u32; 2],
}

impl Frame<'_> {
    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The background, cameras and light, which keep their values from frame to frame.
    pub fn view(&mut self) -> &mut View {
        &mut self.list.view
    }

    /// Adds a run of sprites, on this thread. Those that the [view](Self::view) cannot see are left out.
    pub fn sprites(&mut self, columns: &SpriteColumns) -> Result<(), DrawError> {
        self.list.sprites.write((self.list.tier, &self.list.view), columns, self.memory, false)
    }

    /// Adds a run of sprites, split across the current rayon pool if it is long enough to gain.
    pub fn par_sprites(&mut self, columns: &SpriteColumns) -> Result<(), DrawError> {
        self.list.sprites.write((self.list.tier, &self.list.view), columns, self.memory, true)
    }

    /// Adds one sprite. The angle and key are as in [`SpriteColumns`].
    pub fn sprite(&mut self, sprite: Sprite, position: Vec2, angle: f32, key: u32) {
        let instance = Instance::new(sprite, position, angle, key);
        self.list.sprites.push(&self.list.view, instance, sprite.is_translucent());
    }

    /// Replaces the sprites that this frame and all later ones show without being given them again.
    /// Each has a position, an angle and a key, as in [`sprite`](Self::sprite).
    ///
    /// They are uploaded once, and culled by whole patches. Among equal layers and keys a later group
    /// is on top, and within a group there is no particular order.
    pub fn set_scenery(
        &mut self,
        groups: impl IntoIterator<Item: IntoIterator<Item = (Sprite, Vec2, f32, u32)>>,
    ) -> Result<(), DrawError> {
        let (mut kinds, mut count) = (Vec::new(), 0usize);
        for group in groups {
            let mut instances = [Vec::new(), Vec::new()];
            for (sprite, position, angle, key) in group {
                count += 1;
                let bytes = count.next_multiple_of(8) * size_of::<Instance>();
                if bytes > MAX_BYTES {
                    return Err(DrawError::FrameTooLarge { what: "scenery", bytes });
                }
                instances[usize::from(sprite.is_translucent())]
                    .push(Instance::new(sprite, position, angle, key));
            }
            kinds.push(instances);
        }
        self.list.sprites.scenery.replace(kinds);
        Ok(())
    }

    /// Adds an instance of a mesh for each tint (sRGB, straight alpha), and returns the room for
    /// their vertices: all the blocks of the first instance, then the next.
    ///
    /// The room is aligned to 64 bytes and holds garbage. Fill all of it and never read it, since
    /// it may be the GPU's memory.
    pub fn meshes(
        &mut self,
        mesh: MeshId,
        tints: impl IntoIterator<Item = [u8; 4], IntoIter: ExactSizeIterator>,
    ) -> Result<&mut [VertexBlock], DrawError> {
        if mesh.list != self.list.id {
            return Err(DrawError::UnknownMesh);
        }
        let DrawList { store, meshes, limits, .. } = self.list;
        let stored = &store.meshes[mesh.index];
        meshes.add((mesh, stored), tints.into_iter(), limits.binding_bytes, self.memory)
    }

    /// Makes room for instances of a mesh without adding any, so that buffers need not grow later,
    /// as more of them come into sight.
    pub fn reserve_meshes(&mut self, mesh: MeshId, count: usize) {
        if mesh.list == self.list.id {
            self.list.meshes.reserve(&self.list.store.meshes[mesh.index], count, self.memory);
        }
    }

    /// A painter of boxes, balls, capsules and triangles in the world, which are drawn as meshes are.
    pub fn solids(&mut self) -> Solids<'_> {
        Solids(&mut self.list.solids)
    }

    /// Draws a line between two points of the world into the overlay, so nothing hides it. Its width
    /// is in pixels.
    pub fn line(&mut self, ends: [Vec3; 2], width: f32, color: [u8; 4]) {
        let [from, to] = ends.map(|end| self.list.view.world_to_clip * end.extend(1.0));
        // How far a point is inside the near plane and each edge of the picture.
        let depths = |at: Vec4| [at.z, at.w - at.x, at.w + at.x, at.w - at.y, at.w + at.y];
        let (mut start, mut end) = (0.0f32, 1.0f32);
        for (first, second) in depths(from).into_iter().zip(depths(to)) {
            match (first < 0.0, second < 0.0) {
                (true, true) => return,
                (true, false) => start = start.max(first / (first - second)),
                (false, true) => end = end.min(first / (first - second)),
                (false, false) => {}
            }
        }
        if start < end {
            let half = Vec2::from(self.size.map(|side| side as f32 / 2.0));
            let pixel = |at: Vec4| half + at.xy() / at.w * half * Vec2::new(1.0, -1.0);
            self.overlay().line(
                [start, end].map(|share| pixel(from.lerp(to, share))),
                width,
                color,
            );
        }
    }

    /// A painter of text and shapes over the whole frame.
    pub fn overlay(&mut self) -> Overlay<'_> {
        Overlay::new(&mut self.list.overlay, &mut self.list.atlas, self.size)
    }
}
