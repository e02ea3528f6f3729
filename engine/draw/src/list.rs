//! Everything that there is to draw: lasting images and meshes, and the latest frame's draws.
//!
//! Images and meshes are only ever appended, so a backend catches up by remembering how much it has.

use std::sync::atomic::{AtomicU64, Ordering};

use linefill_base::Tier;
use linefill_base::probe::Site;

use crate::atlas::{ArrayShape, Atlas, Cell, Region};
use crate::batches::{self, Batches};
use crate::memory::extend;
use crate::mesh_batch::{MeshBatch, MeshDraw};
use crate::mesh_store::{MeshStore, StoredMesh};
use crate::overlay::{OverlayBatch, OverlayDraw};
use crate::solid::SolidBatch;
use crate::sprite::{SpriteBatch, SpriteDraw};
use crate::texels::Texels;
use crate::{
    DrawError, Frame, FrameBuffer, FrameMemory, Image, ImageId, Mesh, MeshId, ScaledDown, View,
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
    /// Draw calls for meshes.
    pub mesh_draws: usize,
    /// Draw calls for the overlay.
    pub overlay_draws: usize,
    /// Sprites, on screen or not.
    pub sprites: usize,
    /// The sprites that were not culled.
    pub sprites_drawn: usize,
    /// Mesh instances, on screen or not.
    pub mesh_instances: usize,
    /// Triangles of sprites, meshes and the overlay.
    pub triangles: u64,
}

impl FrameStats {
    /// All draw calls.
    pub fn draw_calls(&self) -> usize {
        self.sprite_draws + self.mesh_draws + self.overlay_draws
    }
}

/// Images and meshes, and the draws of the latest frame.
pub struct DrawList {
    warnings: Vec<ScaledDown>,
    pub(crate) id: u64,
    pub(crate) limits: Limits,
    pub(crate) tier: Tier,
    pub(crate) atlas: Atlas,
    pub(crate) store: MeshStore,
    pub(crate) view: View,
    pub(crate) sprites: SpriteBatch,
    pub(crate) meshes: MeshBatch,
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
    /// What those arrays hold.
    pub cells: &'a [Cell],
    /// Where each [`ImageId`] lies.
    pub regions: &'a [Region],
    /// Each [`MeshId`].
    pub meshes: &'a [StoredMesh],
    /// The mipmap levels of each mesh texture. The first is plain white.
    pub textures: &'a [Vec<Texels>],
    /// The instances of the cut-out scenery, and a number that rises whenever they are replaced.
    pub scenery: (&'a [u8], u64),
    /// The latest frame's background, cameras and light.
    pub view: &'a View,
    /// Its sprites, in the order to draw them.
    pub sprite_draws: &'a [SpriteDraw],
    /// Its meshes, in the order that they were given.
    pub mesh_draws: &'a [MeshDraw],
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
            warnings: Vec::new(),
            limits,
            tier,
            atlas: Atlas::new(limits),
            store: MeshStore::new(),
            view: View::default(),
            sprites: SpriteBatch::default(),
            meshes: MeshBatch::default(),
            solids: SolidBatch::default(),
            overlay: OverlayBatch::default(),
        }
    }

    /// Copies an image into the atlas, for sprites. See [`take_warnings`](Self::take_warnings).
    pub fn add_image(&mut self, image: &Image) -> Result<ImageId, DrawError> {
        self.atlas.add(image, &mut self.warnings)
    }

    /// Checks and copies a mesh and its textures. See [`take_warnings`](Self::take_warnings).
    pub fn add_mesh(&mut self, mesh: &Mesh) -> Result<MeshId, DrawError> {
        let index = self.store.add(mesh, &self.limits, &mut self.warnings)?;
        Ok(MeshId { list: self.id, index })
    }

    /// The images and textures that were scaled down since the last call.
    pub fn take_warnings(&mut self) -> Vec<ScaledDown> {
        std::mem::take(&mut self.warnings)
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
        self.solids.clear();
        self.overlay.clear();
        write(&mut Frame { list: self, memory, size })?;
        self.finish(memory)
    }

    fn finish(&mut self, memory: &mut dyn FrameMemory) -> Result<FrameStats, DrawError> {
        let _zone = Site::step("sort_and_batch").zone();
        self.sprites.finish((self.tier, &self.view), &self.atlas, &self.limits, memory)?;
        self.write_solids(memory)?;
        let vertices = &self.overlay.vertices;
        extend(memory, FrameBuffer::Overlay, 0, vertices.len())?.copy_from_slice(vertices);
        let mesh_triangles = self.meshes.draws.iter().map(|draw| {
            let part = &self.store.meshes[draw.mesh].parts[draw.part];
            part.indices.len() as u64 / 3 * draw.instances.len() as u64
        });
        Ok(FrameStats {
            sprite_draws: self.sprites.draws.list.len(),
            mesh_draws: self.meshes.draws.len(),
            overlay_draws: self.overlay.draws.len(),
            sprites: self.sprites.given,
            sprites_drawn: self.sprites.seen,
            mesh_instances: self.meshes.instances,
            triangles: (self.sprites.seen * 2 + vertices.len() / 3) as u64
                + mesh_triangles.sum::<u64>(),
        })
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
            cells: &self.atlas.cells,
            regions: &self.atlas.regions,
            meshes: &self.store.meshes,
            textures: &self.store.textures,
            scenery: (
                bytemuck::cast_slice(&self.sprites.scenery.blocks),
                self.sprites.scenery.version,
            ),
            view: &self.view,
            sprite_draws: &self.sprites.draws.list,
            mesh_draws: &self.meshes.draws,
            overlay_draws: &self.overlay.draws,
        }
    }
}
