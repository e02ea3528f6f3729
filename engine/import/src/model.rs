//! A whole scene as one skeleton, one skin and one mesh, so that its copies draw together.

use std::path::{Path, PathBuf};

use glam::{Affine3A, Vec3};
use linefill_anim::{
    Bounds, Clip, Cursor, Palette, Pose, Skeleton, Skin, VertexBlock, read_vertex,
};
use linefill_base::Tier;
use linefill_draw::{Beam, Lamp, Mesh};

use crate::ImportError;
use crate::error::fault;

/// A loaded model. Every node is a joint, and a mesh without a skin hangs on its own node.
#[derive(Debug)]
pub struct Model {
    pub(crate) file: PathBuf,
    pub(crate) skeleton: Skeleton,
    pub(crate) joint_names: Vec<String>,
    pub(crate) skin: Skin,
    pub(crate) mesh: Mesh,
    pub(crate) vertex_count: usize,
    pub(crate) clips: Vec<Clip>,
    pub(crate) lamps: Vec<ModelLamp>,
    pub(crate) bounds: Option<Bounds>,
}

/// A light that is part of a model.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ModelLamp {
    /// The joint of the skeleton that carries it.
    pub joint: usize,
    /// The lamp in that joint's space.
    pub local: Lamp,
    /// The lamp in the model's space, at rest.
    pub at_rest: Lamp,
}

impl ModelLamp {
    /// The light that it gives a point of the model at rest, or one `least` away if that is further. Its
    /// range and cone are not counted.
    pub fn light_at(&self, point: Vec3, least: f32) -> f32 {
        let Lamp { position, color, beam, .. } = self.at_rest;
        let distance =
            if beam == Beam::Parallel { 1.0 } else { position.distance(point).max(least) };
        color.max_element() / (distance * distance)
    }
}

impl Model {
    /// The path or name that it was first loaded by.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The tree of nodes, which the clips move and the skin follows.
    #[doc(hidden)]
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The name of each joint of the skeleton, which may be empty or repeated.
    pub fn joint_names(&self) -> &[String] {
        &self.joint_names
    }

    /// The positions and normals of the mesh's vertices, in the same order.
    #[doc(hidden)]
    pub fn skin(&self) -> &Skin {
        &self.skin
    }

    /// The triangles, with one part for each material. Blended parts come last.
    #[doc(hidden)]
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// How many vertices there are, without the padding of the last block.
    #[doc(hidden)]
    pub fn vertex_count(&self) -> usize {
        self.vertex_count
    }

    /// The clips, in the file's order.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The lights of its scene.
    #[doc(hidden)]
    pub fn lamps(&self) -> &[ModelLamp] {
        &self.lamps
    }

    /// The least box around the model at rest, or `None` if it has no triangles.
    ///
    /// It does not depend on the SIMD tier, so a simulation may use it.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }

    /// Its triangles at rest. Like [`bounds`](Self::bounds), they do not depend on the SIMD tier.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let blocks = self.skinned(Tier::SCALAR, self.skeleton.rest_pose());
        let corners = |slots: &[u32; 3]| slots.map(|slot| read_vertex(&blocks, slot as usize).0);
        self.mesh.indices.as_chunks().0.iter().map(corners).collect()
    }

    /// The box around the model at up to 33 evenly spaced times of a clip. It is `None` without
    /// that clip, or without a vertex at a finite place.
    pub fn clip_bounds(&self, clip: usize) -> Option<Bounds> {
        // Over all of its clips, so that a caller can afford to measure each.
        const MOST_SKINNED: usize = 1 << 24;
        let (clip, tier, mut pose) = (self.clips.get(clip)?, Tier::best(), Pose::default());
        let steps = (MOST_SKINNED / self.clips.len() / self.vertex_count.max(1)).clamp(2, 32);
        let vertices = (0..=steps).flat_map(|step| {
            let time = clip.duration() * (step as f32 / steps as f32);
            clip.sample(tier, &self.skeleton, time, &mut Cursor::default(), &mut pose);
            let blocks = self.skinned(tier, &pose);
            (0..self.vertex_count).map(move |slot| read_vertex(&blocks, slot).0)
        });
        let boxes = vertices.filter(|at| at.is_finite()).map(|at| Bounds { min: at, max: at });
        boxes.reduce(|a, b| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    /// The index in [`clips`](Self::clips) that some text gives as a number or, failing that, as a
    /// clip's name.
    ///
    /// # Errors
    /// If there is no such clip. The error lists those that there are.
    pub fn find_clip(&self, index_or_name: &str) -> Result<usize, ImportError> {
        let index = index_or_name.parse().ok().filter(|&index| index < self.clips.len());
        index
            .or_else(|| self.clips.iter().position(|clip| clip.name() == index_or_name))
            .ok_or_else(|| self.no_such_clip(index_or_name))
    }

    pub(crate) fn no_such_clip(&self, wanted: &str) -> ImportError {
        let entry = |(index, clip): (usize, &Clip)| format!("{index} {:?}", clip.name());
        let clips: Vec<String> = self.clips.iter().enumerate().map(entry).collect();
        let clips = if clips.is_empty() { "none".to_owned() } else { clips.join(", ") };
        fault!("there is no clip {wanted:?}; the model has {clips}").in_file(&self.file)
    }

    /// The vertices in a pose, at the origin.
    pub(crate) fn skinned(&self, tier: Tier, pose: &Pose) -> Vec<VertexBlock> {
        let mut palette = Palette::default();
        palette.compute(tier, &self.skeleton, pose, Affine3A::IDENTITY);
        let mut blocks = vec![VertexBlock::default(); self.skin.block_count()];
        self.skin.write(tier, &palette, &mut blocks);
        blocks
    }
}
