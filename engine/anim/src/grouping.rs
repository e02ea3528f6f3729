//! Sorts a mesh's vertices into blocks of eight that share joints.
//!
//! Vertices with the same set of joints fill whole blocks first. What is left of each set is
//! packed beside similar sets, in blocks that list the joints of all their vertices. So only the
//! last block has padding, and no bytes are uploaded for nothing.

use std::collections::BTreeMap;

use glam::Vec3;
use linefill_base::AlignedVec;
use linefill_base::lanes::LANES;

use crate::skin::Run;
use crate::{Bounds, DataError, Row, Skin, VertexBlock};

/// Collects vertices for a [`Skin`]. They are numbered from 0 in the order that they are added.
#[derive(Clone, Debug, Default)]
pub struct SkinBuilder {
    pub(crate) vertices: Vec<Vertex>,
    /// Each vertex's bindings in rising order, and beside them weights that sum to one.
    bindings: Vec<u32>,
    weights: Vec<f32>,
    pub(crate) morphs: Vec<Morph>,
    influences: Vec<(u32, f32)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Vertex {
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
    influences: std::ops::Range<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Morph {
    pub(crate) vertex: u32,
    pub(crate) target: u32,
    pub(crate) position: Vec3,
    pub(crate) normal: Vec3,
}

impl SkinBuilder {
    /// Adds a vertex and returns its number. Each influence is the index of one of the skeleton's
    /// bindings and a weight. There may be any number, and the weights are scaled to sum to one.
    ///
    /// # Errors
    /// If a number is not finite, a weight is negative, or none is above zero.
    pub fn vertex(
        &mut self,
        position: Vec3,
        normal: Vec3,
        influences: impl IntoIterator<Item = (u32, f32)>,
    ) -> Result<u32, DataError> {
        self.influences.clear();
        self.influences.extend(influences.into_iter().filter(|&(_, weight)| weight != 0.0));
        let total: f32 = self.influences.iter().map(|(_, weight)| weight).sum();
        if !(position.is_finite() && normal.is_finite() && total.is_finite()) {
            return Err(DataError::NotFinite("a position, normal or weight"));
        }
        if total <= 0.0 || self.influences.iter().any(|&(_, weight)| weight < 0.0) {
            return Err(DataError::Weights);
        }
        let first = self.bindings.len() as u32;
        self.influences.sort_by_key(|&(binding, _)| binding);
        for repeats in self.influences.chunk_by(|a, b| a.0 == b.0) {
            self.bindings.push(repeats[0].0);
            self.weights.push(repeats.iter().map(|(_, weight)| weight / total).sum());
        }
        let influences = first..self.bindings.len() as u32;
        self.vertices.push(Vertex { position, normal, influences });
        Ok(self.vertices.len() as u32 - 1)
    }

    /// Makes morph weight `target`, at 1, add offsets to a vertex's position and normal.
    ///
    /// # Errors
    /// If the vertex has not been added, or an offset is not finite.
    pub fn morph(
        &mut self,
        vertex: u32,
        target: u32,
        position: Vec3,
        normal: Vec3,
    ) -> Result<(), DataError> {
        if vertex as usize >= self.vertices.len() {
            return Err(DataError::NoSuchVertex(vertex));
        }
        if !(position.is_finite() && normal.is_finite()) {
            return Err(DataError::NotFinite("a morph offset"));
        }
        if position != Vec3::ZERO || normal != Vec3::ZERO {
            self.morphs.push(Morph { vertex, target, position, normal });
        }
        Ok(())
    }

    /// The skin, and the number of the vertex in each slot of its blocks.
    ///
    /// Every vertex has one of the first slots. The up to seven after them repeat the last.
    pub fn build(&self) -> (Skin, Vec<u32>) {
        let mut order = self.group();
        let mut slots = vec![0; order.len()];
        for (slot, &vertex) in order.iter().enumerate() {
            slots[vertex as usize] = slot;
        }
        if let Some(&last) = order.last() {
            order.resize(order.len().next_multiple_of(LANES), last);
        }
        let mut skin = Skin::default();
        self.lay_out_blocks(&order, &mut skin);
        self.lay_out_morphs(&slots, &mut skin);
        skin.binding_bounds = self.binding_bounds();
        (skin, order)
    }

    pub(crate) fn influences(&self, vertex: u32) -> (&[u32], &[f32]) {
        let range = &self.vertices[vertex as usize].influences;
        let range = range.start as usize..range.end as usize;
        (&self.bindings[range.clone()], &self.weights[range])
    }

    fn group(&self) -> Vec<u32> {
        let set = |vertex: &u32| self.influences(*vertex).0;
        let mut sorted: Vec<u32> = (0..self.vertices.len() as u32).collect();
        sorted.sort_by_key(set);
        let (mut order, mut left_over) = (Vec::with_capacity(sorted.len() + LANES), Vec::new());
        for alike in sorted.chunk_by(|a, b| set(a) == set(b)) {
            let (blocks, rest) = alike.as_chunks::<LANES>();
            order.extend_from_slice(blocks.as_flattened());
            left_over.extend_from_slice(rest);
        }
        order.append(&mut left_over);
        order
    }

    fn lay_out_blocks(&self, order: &[u32], skin: &mut Skin) {
        skin.blocks = AlignedVec::zeroed(order.len() / LANES);
        let mut weights: Vec<Row> = Vec::new();
        let mut shared: Vec<u32> = Vec::new();
        for (block, members) in skin.blocks.iter_mut().zip(order.chunks(LANES)) {
            shared.clear();
            shared.extend(members.iter().flat_map(|&vertex| self.influences(vertex).0));
            shared.sort_unstable();
            shared.dedup();
            match skin.runs.last_mut() {
                Some(run)
                    if run.bindings as usize == shared.len()
                        && skin.bindings.ends_with(&shared) =>
                {
                    run.blocks += 1;
                }
                _ => {
                    skin.runs.push(Run { blocks: 1, bindings: shared.len() as u32 });
                    skin.bindings.extend_from_slice(&shared);
                }
            }

            let first = weights.len();
            weights.resize(first + shared.len(), Row::default());
            for (lane, &vertex) in members.iter().enumerate() {
                let Vertex { position, normal, .. } = self.vertices[vertex as usize];
                add_to_lane(block, lane, position, normal);
                let (bindings, shares) = self.influences(vertex);
                for (binding, &share) in bindings.iter().zip(shares) {
                    weights[first + shared.partition_point(|other| other < binding)][lane] = share;
                }
            }
            if shared.len() == 1 {
                weights.pop();
            }
        }
        skin.weights = weights[..].into();
    }

    fn lay_out_morphs(&self, slots: &[usize], skin: &mut Skin) {
        let place = |morph: &Morph| (slots[morph.vertex as usize] / LANES, morph.target);
        let mut morphs: Vec<&Morph> = self.morphs.iter().collect();
        morphs.sort_by_key(|morph| place(morph));
        let groups = morphs.chunk_by(|a, b| place(a) == place(b));
        skin.morph_offsets = AlignedVec::zeroed(groups.clone().count());

        let mut reach = BTreeMap::new();
        for (group, offsets) in groups.zip(skin.morph_offsets.iter_mut()) {
            let (block, target) = place(group[0]);
            skin.morph_starts.resize(block + 1, skin.morph_targets.len() as u32);
            skin.morph_targets.push(target);
            for morph in group {
                let slot = slots[morph.vertex as usize];
                let padding = if slot + 1 == slots.len() { LANES - 1 } else { slot % LANES };
                for lane in slot % LANES..=padding {
                    add_to_lane(offsets, lane, morph.position, morph.normal);
                }
            }
            let furthest: &mut Vec3 = reach.entry(target).or_default();
            for lane in 0..LANES {
                *furthest =
                    furthest.max(crate::read_vertex(std::slice::from_ref(offsets), lane).0.abs());
            }
        }
        if !morphs.is_empty() {
            skin.morph_starts.resize(skin.blocks.len() + 1, skin.morph_targets.len() as u32);
        }
        skin.morph_reach = reach.into_iter().collect();
    }

    fn binding_bounds(&self) -> Vec<(u32, Bounds)> {
        let mut boxes = BTreeMap::new();
        for (vertex, &Vertex { position, .. }) in self.vertices.iter().enumerate() {
            for &binding in self.influences(vertex as u32).0 {
                let held = boxes.entry(binding).or_insert(Bounds { min: position, max: position });
                *held = Bounds { min: held.min.min(position), max: held.max.max(position) };
            }
        }
        boxes.into_iter().collect()
    }
}

fn add_to_lane(block: &mut VertexBlock, lane: usize, position: Vec3, normal: Vec3) {
    for axis in 0..3 {
        block[axis][lane] += position[axis];
        block[3 + axis][lane] += normal[axis];
    }
}
