//! Morphs and skins vertices eight at a time, with no gathers.
//!
//! The vertices of a block share a short list of joints, so each matrix element is one broadcast.
//! Neighbouring blocks with the same list form a run. A run on one joint keeps that matrix in
//! registers and reads no weights.

use glam::Vec3;
use linefill_base::lanes::{F32x8, LANES, Simd};
use linefill_base::probe::{self, read, write};
use linefill_base::{AlignedVec, Tier, dispatch};

use crate::interpolate::{load, store};
use crate::matrices::{InLane, Triple, combine, place, scale, turn};
use crate::{Palette, Row};

/// The x, y and z of eight positions, then of their normals.
///
/// A skinned normal has the right direction but not unit length, and a zero normal stays zero.
pub type VertexBlock = [[f32; 8]; 6];

// Three cache lines, which the vertex shader reads in the same layout.
const _: () = assert!(size_of::<VertexBlock>() == 192);

/// The position and normal in one slot of some blocks. Panics if there is no such slot.
pub fn read_vertex(blocks: &[VertexBlock], slot: usize) -> (Vec3, Vec3) {
    let [x, y, z, normal @ ..] = blocks[slot / LANES].each_ref().map(|row| row[slot % LANES]);
    (Vec3::new(x, y, z), Vec3::from_array(normal))
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The least box that holds the points, or `None` if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }
}

/// A mesh's vertices in blocks, with their weights and morph targets.
/// [`SkinBuilder`](crate::SkinBuilder) makes one.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    pub(crate) blocks: AlignedVec<VertexBlock>,
    pub(crate) runs: Vec<Run>,
    /// The binding list of each run in turn.
    pub(crate) bindings: Vec<u32>,
    /// A row for each binding of each block, leaving out the runs on one binding.
    pub(crate) weights: AlignedVec<Row>,
    /// Where each block's morphs start in the next two lists, and where the last one's end.
    pub(crate) morph_starts: Vec<u32>,
    pub(crate) morph_targets: Vec<u32>,
    pub(crate) morph_offsets: AlignedVec<VertexBlock>,
    /// Each binding in use, with the box of the vertices that it moves.
    pub(crate) binding_bounds: Vec<(u32, Bounds)>,
    /// Each morph target in use, with how far it moves any vertex along each axis.
    pub(crate) morph_reach: Vec<(u32, Vec3)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub(crate) blocks: u32,
    pub(crate) bindings: u32,
}

impl Skin {
    /// How many blocks [`write`](Self::write) fills.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// Morphs and skins every vertex into `out`, in world space.
    ///
    /// `out` is written once, in order, and never read, so it may be mapped GPU memory.
    ///
    /// # Panics
    /// If `out` is not [`block_count`](Self::block_count) long, or the palette lacks a binding or
    /// morph weight that the skin uses.
    pub fn write(&self, tier: Tier, palette: &Palette, out: &mut [VertexBlock]) {
        assert_eq!(out.len(), self.blocks.len(), "the output must hold exactly the skin's blocks");
        let (_zone, weights) = (probe::zone("Skin::write"), &palette.morph_weights);
        let morphs = self.morph_reach.iter().any(|&(target, _)| weights[target as usize] != 0.0);
        probe::trace(|trace| {
            let offsets = read(if morphs { &self.morph_offsets } else { &[] });
            let (runs, bindings) = (read(&self.runs), read(&self.bindings));
            trace.touch(read(&palette.skinning));
            trace.walk(&[
                runs,
                bindings,
                read(&self.blocks),
                read(&self.weights),
                offsets,
                write(out),
            ]);
        });
        if morphs {
            dispatch!(tier, simd => self.write_lanes::<_, true>(simd, palette, out));
        } else {
            dispatch!(tier, simd => self.write_lanes::<_, false>(simd, palette, out));
        }
    }

    /// A box around what [`write`](Self::write) would give, found from the joints alone, for
    /// culling. It is `None` if there are no vertices, and panics as `write` does.
    pub fn bounds(&self, palette: &Palette) -> Option<Bounds> {
        let reach =
            |&(target, reach): &(u32, Vec3)| reach * palette.morph_weights[target as usize].abs();
        let margin: Vec3 = self.morph_reach.iter().map(reach).sum();
        let (_zone, matrices) = (probe::zone("Skin::bounds"), palette.in_lanes());
        probe::trace(|trace| {
            _ = trace.walk(&[read(&self.binding_bounds), read(&palette.skinning)])
        });
        // A skinned vertex is an average of points that each lie in one of these boxes.
        Bounds::around(self.binding_bounds.iter().flat_map(|&(binding, Bounds { min, max })| {
            let matrix = matrices(binding).to_affine();
            let centre = matrix.transform_point3(min.midpoint(max));
            let half = matrix.matrix3.abs() * ((max - min) * 0.5 + margin);
            [centre - half, centre + half]
        }))
    }

    #[inline(always)]
    fn write_lanes<S: Simd, const MORPH: bool>(
        &self,
        simd: S,
        palette: &Palette,
        out: &mut [VertexBlock],
    ) {
        let (matrices, blocks) = (palette.in_lanes(), &*self.blocks);
        let (mut all_bindings, mut weights) = (&self.bindings[..], &*self.weights);
        let mut first = 0;
        for run in &self.runs {
            let bindings;
            (bindings, all_bindings) = all_bindings.split_at(run.bindings as usize);
            let range = first..first + run.blocks as usize;
            first = range.end;
            let pairs = blocks[range.clone()].iter().zip(&mut out[range.clone()]).zip(range);
            let leading = matrices(bindings[0]);

            if bindings.len() == 1 {
                let matrix = splat(simd, leading);
                let normals = normal_matrix(matrix);
                for ((block, out), index) in pairs {
                    let (position, normal) = self.morphed::<S, MORPH>(simd, block, index, palette);
                    store(place(matrix, position), out);
                    store(turn(normals, normal), &mut out[3..]);
                }
                continue;
            }

            for ((block, out), index) in pairs {
                let rows;
                (rows, weights) = weights.split_at(bindings.len());
                let mut blend = splat(simd, leading);
                for column in &mut blend {
                    *column = scale(*column, F32x8::new(simd, rows[0]));
                }
                for (&binding, &row) in bindings[1..].iter().zip(&rows[1..]) {
                    let matrix = splat(simd, matrices(binding));
                    for column in 0..4 {
                        blend[column] =
                            combine(matrix[column], F32x8::new(simd, row), blend[column]);
                    }
                }
                let (position, normal) = self.morphed::<S, MORPH>(simd, block, index, palette);
                store(place(blend, position), out);
                store(turn_normal(blend, normal), &mut out[3..]);
            }
        }
    }

    /// The positions and normals of block number `index`, before skinning.
    #[inline(always)]
    fn morphed<S: Simd, const MORPH: bool>(
        &self,
        simd: S,
        block: &VertexBlock,
        index: usize,
        palette: &Palette,
    ) -> (Triple<S>, Triple<S>) {
        let (mut position, mut normal) = (load(simd, block), load(simd, &block[3..]));
        if MORPH {
            let range = self.morph_starts[index] as usize..self.morph_starts[index + 1] as usize;
            let targets = &self.morph_targets[range.clone()];
            for (&target, offsets) in targets.iter().zip(&self.morph_offsets[range]) {
                let weight = palette.morph_weights[target as usize];
                if weight != 0.0 {
                    let weight = F32x8::splat(simd, weight);
                    position = combine(load(simd, offsets), weight, position);
                    normal = combine(load(simd, &offsets[3..]), weight, normal);
                }
            }
        }
        (position, normal)
    }
}

/// The inverse transpose times the size of the determinant, which needs no division.
#[inline(always)]
fn normal_matrix<S: Simd>([x, y, z, _]: [Triple<S>; 4]) -> [Triple<S>; 3] {
    let across = cross(x, y);
    let sign = sign_along(across, z);
    [scale(cross(y, z), sign), scale(cross(z, x), sign), scale(across, sign)]
}

/// Applies each lane's [`normal_matrix`] without forming it: two cross products instead of three.
#[inline(always)]
fn turn_normal<S: Simd>([x, y, z, _]: [Triple<S>; 4], normal: Triple<S>) -> Triple<S> {
    let across = cross(x, y);
    let sideways = cross(z, combine(y, -normal[0], scale(x, normal[1])));
    scale(combine(across, normal[2], sideways), sign_along(across, z))
}

/// The sign of a dot product, as 1 or −1.
#[inline(always)]
fn sign_along<S: Simd>(a: Triple<S>, b: Triple<S>) -> F32x8<S> {
    let product = a[0].fast_mul_add(b[0], a[1].fast_mul_add(b[1], a[2] * b[2]));
    F32x8::splat(product.simd(), 1.0).copysign(product)
}

#[inline(always)]
fn splat<S: Simd>(simd: S, matrix: InLane) -> [Triple<S>; 4] {
    let mut columns = [[F32x8::splat(simd, 0.0); 3]; 4];
    for (column, rows) in columns.iter_mut().enumerate() {
        for (row, lanes) in rows.iter_mut().enumerate() {
            *lanes = F32x8::splat(simd, matrix.element(row, column));
        }
    }
    columns
}

#[inline(always)]
fn cross<S: Simd>(a: Triple<S>, b: Triple<S>) -> Triple<S> {
    [
        a[1].fast_mul_add(b[2], -(a[2] * b[1])),
        a[2].fast_mul_add(b[0], -(a[0] * b[2])),
        a[0].fast_mul_add(b[1], -(a[1] * b[0])),
    ]
}
