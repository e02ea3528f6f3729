//! Everything that there is to draw: lasting images and meshes, and the latest frame's draws.
//!
//! Images and meshes are only ever appended, so a backend catches up by remembering how much it has.

use std::sync::atomic::{AtomicU64, Ordering};

use linefill_base::Tier;
use linefill_base::probe::Site;

use crate::atlas::{ArrayShape, Atlas, Cell, Region};
use crate::batches::{self, Batches};
use crate::billboard::{BillboardBatch, BillboardDraw};
use crate::lamp_batch::LampBatch;
use crate::memory::extend;
use crate::mesh::{MeshBatch, MeshDraws, StoredMesh, StoredTexture, Textures};
use crate::optics::Optics;
use crate::overlay::{OverlayBatch, OverlayDraw};
use crate::solid::SolidBatch;
use crate::sprite::{SpriteBatch, SpriteDraw};
use crate::{
    DrawError, Frame, FrameBuffer, FrameMemory, Image, ImageId, Mesh, MeshId, Rig, ScaledDown, View,
};

/// What a device can hold. The default is what every Vulkan device can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The longest side of a texture, from 256 to 16,384.
    pub image_side: u32,
    /// The side of the layers that ordinary images share, from 256 to `image_side`.
    pub layer_side: u32,
    /// The most layers in a texture array, at least 1.
    pub array_layers: u32,
    /// The most bytes that one draw reads from a storage buffer, at least 1,024.
    pub binding_bytes: u32,
    /// The most sprites in one draw call, at least 1. More is never slower, so by default it has no limit.
    pub draw_sprites: u32,
    /// The most sprites in one instance of such a call, from 1 to [`MOST_SPAN_SPRITES`](Self::MOST_SPAN_SPRITES).
    pub span_sprites: u32,
}

impl Limits {
    /// As many quads as 16-bit indices reach.
    pub const MOST_SPAN_SPRITES: u32 = 1 << 14;
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            image_side: 4096,
            layer_side: 2048,
            array_layers: 256,
            binding_bytes: 128 << 20,
            draw_sprites: u32::MAX,
            span_sprites: 256,
        }
    }
}

/// What one frame asks of the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Draw calls for sprites.
    pub sprite_draws: usize,
    /// Draw calls for meshes and their shadows.
    pub mesh_draws: usize,
    /// Draw calls for billboards.
    pub billboard_draws: usize,
    /// Draw calls for the overlay.
    pub overlay_draws: usize,
    /// Sprites, on screen or not.
    pub sprites: usize,
    /// The sprites that were not culled.
    pub sprites_drawn: usize,
    /// The mesh instances that the camera may see.
    pub mesh_instances: usize,
    /// The lamps that reach into view.
    pub lamps: usize,
    /// Triangles of sprites, meshes, shadows, billboards and the overlay.
    pub triangles: u64,
}

impl FrameStats {
    /// All of those calls. The passes over the whole picture, and the lamps' two, are not among them.
    pub fn draw_calls(&self) -> usize {
        self.sprite_draws + self.mesh_draws + self.billboard_draws + self.overlay_draws
    }
}

/// Images and meshes, and the draws of the latest frame.
pub struct DrawList {
    pub(crate) id: u64,
    pub(crate) limits: Limits,
    pub(crate) tier: Tier,
    pub(crate) atlas: Atlas,
    pub(crate) store: Vec<StoredMesh>,
    pub(crate) textures: Textures,
    pub(crate) view: View,
    pub(crate) sprites: SpriteBatch,
    pub(crate) meshes: MeshBatch,
    mesh_draws: MeshDraws,
    pub(crate) lamps: LampBatch,
    pub(crate) billboards: BillboardBatch,
    pub(crate) post_passes: Vec<(u32, [f32; 4])>,
    optics: Optics,
    pub(crate) solids: SolidBatch,
    pub(crate) overlay: OverlayBatch,
}

/// A [`DrawList`] as a backend sees it.
#[non_exhaustive]
pub struct Contents<'a> {
    /// Differs between any two lists.
    pub id: u64,
    /// What the list was made for.
    pub limits: Limits,
    /// The atlas's texture arrays.
    pub arrays: &'a [ArrayShape],
    /// Every cell of the atlas, and the latest of their revisions.
    pub cells: (&'a [Cell], u64),
    /// Where each [`ImageId`] lies.
    pub regions: &'a [Region],
    /// Each [`MeshId`].
    pub meshes: &'a [StoredMesh],
    /// Their textures. The first is plain white.
    pub textures: &'a [StoredTexture],
    /// The instances of the cut-out scenery, and a number that rises whenever they are replaced.
    pub scenery: (&'a [u8], u64),
    /// Likewise the still meshes'.
    pub still_meshes: (&'a [u8], u64),
    /// The latest frame's background, cameras and light.
    pub view: &'a View,
    /// What follows from those.
    pub optics: &'a Optics,
    /// Its sprites, in the order to draw them.
    pub sprite_draws: &'a [SpriteDraw],
    /// Its meshes.
    pub mesh_draws: &'a MeshDraws,
    /// How many of [`FrameBuffer::Lamps`] shine.
    pub lamps: u32,
    /// Its billboards, in the order to draw them.
    pub billboard_draws: &'a [BillboardDraw],
    /// Its added post passes, each with its numbers.
    pub post_passes: &'a [(u32, [f32; 4])],
    /// Its overlay, in the order to draw it.
    pub overlay_draws: &'a [OverlayDraw],
}

impl DrawList {
    /// A list that holds only [`ImageId::WHITE`]. Limits are clamped to their stated ranges.
    pub fn new(limits: Limits, tier: Tier) -> Self {
        static LISTS: AtomicU64 = AtomicU64::new(0);
        let image_side = limits.image_side.clamp(256, 16_384);
        let limits = Limits {
            image_side,
            layer_side: limits.layer_side.clamp(256, image_side),
            array_layers: limits.array_layers.max(1),
            binding_bytes: limits.binding_bytes.max(1024),
            draw_sprites: limits.draw_sprites.max(1),
            span_sprites: limits.span_sprites.clamp(1, Limits::MOST_SPAN_SPRITES),
        };
        Self {
            id: LISTS.fetch_add(1, Ordering::Relaxed),
            limits,
            tier,
            atlas: Atlas::new(limits),
            store: Vec::new(),
            textures: Textures::new(image_side),
            view: View::default(),
            sprites: SpriteBatch::default(),
            meshes: MeshBatch::default(),
            mesh_draws: MeshDraws::default(),
            lamps: LampBatch::default(),
            billboards: BillboardBatch::default(),
            post_passes: Vec::new(),
            optics: Optics::default(),
            solids: SolidBatch::default(),
            overlay: OverlayBatch::default(),
        }
    }

    /// Copies an image into the atlas, for sprites. See [`take_warnings`](Self::take_warnings).
    pub fn add_image(&mut self, image: &Image) -> Result<ImageId, DrawError> {
        self.atlas.add(image, &mut self.textures.warnings)
    }

    /// Checks and copies a mesh and its textures. See [`take_warnings`](Self::take_warnings).
    pub fn add_mesh(&mut self, mesh: &Mesh) -> Result<MeshId, DrawError> {
        self.store_mesh(mesh, None)
    }

    /// The same for a mesh that [`Frame::rigged_meshes`] is to draw.
    pub fn add_rigged_mesh(&mut self, mesh: &Mesh, rig: &Rig) -> Result<MeshId, DrawError> {
        self.store_mesh(mesh, Some(rig))
    }

    fn store_mesh(&mut self, mesh: &Mesh, rig: Option<&Rig>) -> Result<MeshId, DrawError> {
        let stored = StoredMesh::new((mesh, rig), &self.limits, &mut self.textures);
        self.store.push(stored.map_err(DrawError::BadMesh)?);
        Ok(MeshId { list: self.id, index: self.store.len() - 1 })
    }

    /// The images and textures that were scaled down since the last call.
    pub fn take_warnings(&mut self) -> Vec<ScaledDown> {
        std::mem::take(&mut self.textures.warnings)
    }

    /// Replaces the latest frame with one of `size` pixels that `write` fills.
    ///
    /// A renderer calls this with its own memory. With [`HeapMemory`](crate::HeapMemory) it does
    /// all the CPU's work and shows nothing.
    pub fn record(
        &mut self,
        memory: &mut dyn FrameMemory,
        size: [u32; 2],
        write: impl FnOnce(&mut Frame) -> Result<(), DrawError>,
    ) -> Result<FrameStats, DrawError> {
        self.sprites.clear();
        self.meshes.clear();
        self.mesh_draws.clear();
        self.lamps.clear();
        self.billboards.clear();
        self.post_passes.clear();
        self.solids.clear();
        self.overlay.clear();
        write(&mut Frame { list: self, memory, size, area: None })?;
        self.finish(memory, size)
    }

    fn finish(
        &mut self,
        memory: &mut dyn FrameMemory,
        size: [u32; 2],
    ) -> Result<FrameStats, DrawError> {
        let _zone = Site::step("sort_and_batch").zone();
        self.sprites.finish((self.tier, &self.view), &self.atlas, &self.limits, memory)?;
        self.write_solids(memory)?;
        self.list_scene(memory, size)?;
        let vertices = &self.overlay.vertices;
        extend(memory, FrameBuffer::Overlay, 0, vertices.len())?.copy_from_slice(vertices);
        let mesh_triangles = self.mesh_draws.all().map(|draw| {
            let part = &self.store[draw.mesh].parts[draw.part];
            part.indices.len() as u64 / 3 * draw.instances.len() as u64
        });
        Ok(FrameStats {
            sprite_draws: self.sprites.draws.list.len(),
            mesh_draws: self.mesh_draws.all().count(),
            billboard_draws: self.billboards.draws.len(),
            overlay_draws: self.overlay.draws.len(),
            sprites: self.sprites.given,
            sprites_drawn: self.sprites.seen,
            mesh_instances: self.mesh_draws.seen,
            lamps: self.lamps.seen(),
            triangles: ((self.sprites.seen + self.billboards.seen()) * 2 + vertices.len() / 3)
                as u64
                + mesh_triangles.sum::<u64>(),
        })
    }

    /// Culls and lists the lamps, meshes and billboards.
    fn list_scene(
        &mut self,
        memory: &mut dyn FrameMemory,
        size: [u32; 2],
    ) -> Result<(), DrawError> {
        self.optics = Optics::new(&self.view, size, self.limits.image_side);
        let (optics, sight) = (&self.optics, &self.optics.sight());
        if !self.view.effects.lamps {
            self.lamps.clear();
        }
        self.lamps.finish((optics.origin, sight), memory)?;
        let scene = (&self.meshes, &self.store[..], &mut self.lamps);
        self.mesh_draws.list(scene, (self.tier, sight, optics.axes[2]));
        let visible = &self.mesh_draws.visible;
        let room = extend(memory, FrameBuffer::Visible, 0, visible.capacity())?;
        room[..visible.len()].copy_from_slice(visible);
        self.billboards.finish((optics, sight), &self.atlas, memory)
    }

    /// The latest frame's draw calls, counted by what they drew and why they ended.
    pub fn batches(&self) -> Vec<Batches> {
        batches::count(&self.contents())
    }

    /// What a backend uploads and draws.
    pub fn contents(&self) -> Contents<'_> {
        Contents {
            id: self.id,
            limits: self.limits,
            arrays: &self.atlas.arrays,
            cells: (&self.atlas.cells, self.atlas.revision),
            regions: &self.atlas.regions,
            meshes: &self.store,
            textures: &self.textures.all,
            scenery: (
                bytemuck::cast_slice(&self.sprites.scenery.blocks),
                self.sprites.scenery.version,
            ),
            still_meshes: (
                bytemuck::cast_slice(&self.meshes.still_instances),
                self.meshes.still_version,
            ),
            view: &self.view,
            optics: &self.optics,
            sprite_draws: &self.sprites.draws.list,
            mesh_draws: &self.mesh_draws,
            lamps: self.lamps.seen() as u32,
            billboard_draws: &self.billboards.draws,
            post_passes: &self.post_passes,
            overlay_draws: &self.overlay.draws,
        }
    }
}
