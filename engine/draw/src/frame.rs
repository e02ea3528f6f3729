//! What game code writes one frame through.
//!
//! Buffers grow as they are written and keep their size, so nothing is counted beforehand and a
//! frame no larger than an earlier one allocates nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};
use linefill_base::lanes::LANES;

use crate::memory::MAX_BYTES;
use crate::mesh::{MeshSource, Reading};
use crate::optics::Optics;
use crate::sprite::Instance;
use crate::{
    Billboard, DrawError, DrawList, FrameMemory, Image, JointLayout, Lamp, MeshId, MeshInstance,
    Overlay, Rect, Sight, Solids, Sprite, SpriteColumns, Style, TextureId, VertexBlock, View,
};

/// One frame being written. Sprites, meshes and the overlay may be given in any order: the overlay
/// covers both, and [`View::sprites_to_clip`] says how the other two meet.
pub struct Frame<'a> {
    pub(crate) list: &'a mut DrawList,
    pub(crate) memory: &'a mut dyn FrameMemory,
    pub(crate) size: [u32; 2],
    /// The part to which the overlay is confined.
    pub(crate) area: Option<Rect>,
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

    /// Puts what the [view's](Self::view) cameras now see into a part of the frame, and has the
    /// [overlay](Self::overlay) take that part for the whole. The scene goes on beyond its edges.
    pub fn confine(&mut self, area: Rect) {
        let size = Vec2::from(self.size.map(|side| side as f32));
        let middle = ((area.min + area.max) / size - 1.0) * Vec2::new(1.0, -1.0);
        let fit = Mat4::from_translation(middle.extend(0.0))
            * Mat4::from_scale(((area.max - area.min) / size).extend(1.0));
        let View { world_to_clip, sprites_to_clip, .. } = &mut self.list.view;
        (*world_to_clip, *sprites_to_clip) = (fit * *world_to_clip, fit * *sprites_to_clip);
        self.area = Some(area);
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

    /// What the camera and the sun's shadow maps see, by the [view](Self::view) as it is now.
    pub fn sight(&self) -> Sight {
        Optics::new(&self.list.view, self.size, self.list.limits.image_side).sight()
    }

    /// An image as a [`Style::texture`]. The list copies it the first time, and keeps it.
    pub fn texture(&mut self, image: &Arc<Image>) -> TextureId {
        let readings = [Reading::Opaque, Reading::Premultiplied];
        let [opaque, premultiplied] =
            readings.map(|reading| self.list.textures.add(image, reading));
        TextureId { list: self.list.id, opaque, premultiplied }
    }

    /// Replaces the meshes at rest that this frame and all later ones show without being given them
    /// again. They are uploaded once, and culled one by one.
    pub fn set_still_meshes(
        &mut self,
        instances: impl IntoIterator<Item = (Style, MeshInstance)>,
    ) -> Result<(), DrawError> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        instances.into_iter().for_each(|(style, one)| groups.entry(style).or_default().push(one));
        groups.keys().try_for_each(|style| self.blocks_each(style, MeshSource::Still).map(drop))?;
        self.list.meshes.set_still(groups, &self.list.store)
    }

    /// Adds instances of a mesh at rest. Those that nothing sees are left out.
    pub fn rigid_meshes(
        &mut self,
        style: impl Into<Style>,
        instances: impl IntoIterator<Item = MeshInstance, IntoIter: ExactSizeIterator>,
    ) -> Result<(), DrawError> {
        self.add_meshes(style.into(), MeshSource::Rigid, instances.into_iter()).map(drop)
    }

    /// Adds posed instances of a mesh, or just their tints, and returns the room for their vertices in
    /// world space: all the blocks of the first instance, then the next.
    ///
    /// The room is aligned to 64 bytes and holds garbage. Fill all of it and never read it, since
    /// it may be the GPU's memory.
    pub fn meshes(
        &mut self,
        style: impl Into<Style>,
        instances: impl IntoIterator<Item: Into<MeshInstance>, IntoIter: ExactSizeIterator>,
    ) -> Result<&mut [VertexBlock], DrawError> {
        self.add_meshes(style.into(), MeshSource::Skinned, instances.into_iter().map(Into::into))
    }

    /// The same for a mesh with a [`Rig`](crate::Rig), which the vertex shader skins. The room is for
    /// each instance's joints, as its [`joint_layout`](Self::joint_layout) writes them.
    pub fn rigged_meshes(
        &mut self,
        style: impl Into<Style>,
        instances: impl IntoIterator<Item = MeshInstance, IntoIter: ExactSizeIterator>,
    ) -> Result<&mut [VertexBlock], DrawError> {
        self.add_meshes(style.into(), MeshSource::Rigged, instances.into_iter())
    }

    /// `None` unless the mesh was added to this list with a rig.
    pub fn joint_layout(&self, mesh: MeshId) -> Option<JointLayout> {
        let stored = self.list.store.get(mesh.index).filter(|_| mesh.list == self.list.id)?;
        Some(stored.rig.as_ref()?.layout)
    }

    /// Makes room for posed instances of a mesh without adding any, so that buffers need not grow
    /// later, as more of them come into sight.
    pub fn reserve_meshes(&mut self, mesh: MeshId, count: usize) {
        let each = |source| self.blocks_each(&mesh.into(), source).ok();
        let joints = self.joint_layout(mesh).map(|layout| layout.blocks());
        if let Some(each) = joints.or_else(|| each(MeshSource::Skinned)) {
            self.list.meshes.reserve(count, each, self.memory);
        }
    }

    fn add_meshes(
        &mut self,
        style: Style,
        source: MeshSource,
        instances: impl ExactSizeIterator<Item = MeshInstance>,
    ) -> Result<&mut [VertexBlock], DrawError> {
        let each = self.blocks_each(&style, source)?;
        let DrawList { store, meshes, limits, .. } = self.list;
        let drawn = (style, &store[style.mesh.index]);
        meshes.add(drawn, (source, each), instances, limits.binding_bytes, self.memory)
    }

    /// Checks that a style can be drawn from a source, and returns the room that an instance needs.
    fn blocks_each(&self, style: &Style, source: MeshSource) -> Result<usize, DrawError> {
        let list = self.list.id;
        if style.mesh.list != list || style.texture.is_some_and(|texture| texture.list != list) {
            return Err(DrawError::UnknownMesh);
        }
        let mesh = &self.list.store[style.mesh.index];
        let lacks = |what| DrawError::BadMesh(format!("it has no {what}"));
        match source {
            MeshSource::Skinned => Ok(mesh.vertices.len() / LANES),
            MeshSource::Rigged => {
                Ok(mesh.rig.as_ref().ok_or_else(|| lacks("rig"))?.layout.blocks())
            }
            _ if mesh.rest.len() == mesh.vertices.len() => Ok(0),
            _ => Err(lacks("vertices at rest")),
        }
    }

    /// Adds a lamp. It costs by the pixels near its range.
    pub fn lamp(&mut self, lamp: Lamp) {
        self.list.lamps.given.push(lamp);
    }

    /// Adds a billboard. They are sorted, and drawn after translucent meshes.
    pub fn billboard(&mut self, billboard: Billboard) {
        self.list.billboards.given.push(billboard);
    }

    /// Runs one of the renderer's added post passes, with four numbers, under the overlay.
    pub fn post_pass(&mut self, index: u32, parameters: [f32; 4]) {
        self.list.post_passes.push((index, parameters));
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
            self.whole_overlay().line(
                [start, end].map(|share| pixel(from.lerp(to, share))),
                width,
                color,
            );
        }
    }

    /// A painter of text and shapes over the frame, or the part to which that is [confined](Self::confine).
    pub fn overlay(&mut self) -> Overlay<'_> {
        match self.area {
            Some(area) => self.whole_overlay().within(area),
            None => self.whole_overlay(),
        }
    }

    /// One for all of the frame, even if that is confined.
    pub fn whole_overlay(&mut self) -> Overlay<'_> {
        Overlay::new(&mut self.list.overlay, &mut self.list.atlas, self.size)
    }
}
