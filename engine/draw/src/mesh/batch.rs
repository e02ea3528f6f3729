//! Takes in mesh instances: still ones once, and the rest every frame, straight into its memory.
//!
//! A posed instance also gets room for its vertices or joints. Those of a mesh lie end to end, so one
//! instanced draw for each part covers as many of them as a storage binding holds.

use std::collections::BTreeMap;

use super::instance::Packed;
use super::set::{InstanceSet, MeshSource};
use super::store::StoredMesh;
use crate::memory::{Binding, extend};
use crate::{DrawError, FrameBuffer, FrameMemory, MeshInstance, Style, VertexBlock};

#[derive(Default)]
pub(crate) struct MeshBatch {
    pub(super) still: InstanceSet,
    pub(super) moving: InstanceSet,
    pub still_instances: Vec<Packed>,
    /// It rises whenever those are replaced.
    pub still_version: u64,
    blocks: usize,
}

impl MeshBatch {
    pub fn clear(&mut self) {
        self.moving.clear();
        self.blocks = 0;
    }

    pub fn set_still(
        &mut self,
        groups: BTreeMap<Style, Vec<MeshInstance>>,
        meshes: &[StoredMesh],
    ) -> Result<(), DrawError> {
        let mut still = InstanceSet::default();
        still.check_room(groups.values().map(Vec::len).sum())?;
        let mut packed = Vec::new();
        for (style, instances) in groups {
            let pack = |instance: &MeshInstance| packed.push(Packed::new(instance, 0));
            let mesh = &meshes[style.mesh.index];
            still.add((style, mesh), (MeshSource::Still, 0..0), instances.into_iter(), pack);
        }
        (self.still, self.still_instances) = (still, packed);
        self.still_version += 1;
        Ok(())
    }

    /// Makes room for `count` more instances of `each` blocks.
    pub fn reserve(&mut self, count: usize, each: usize, memory: &mut dyn FrameMemory) {
        self.moving.reserve(count);
        // Room that cannot be had is an error only if it comes to be needed.
        _ = extend::<Packed>(memory, FrameBuffer::MeshInstances, self.moving.len, count);
        _ = extend::<VertexBlock>(
            memory,
            FrameBuffer::Poses,
            self.blocks,
            count.saturating_mul(each),
        );
    }

    /// Adds instances, and returns `each` blocks of room for each.
    pub fn add<'a>(
        &mut self,
        drawn: (Style, &StoredMesh),
        (source, each): (MeshSource, usize),
        mut instances: impl ExactSizeIterator<Item = MeshInstance>,
        binding_bytes: u32,
        memory: &'a mut dyn FrameMemory,
    ) -> Result<&'a mut [VertexBlock], DrawError> {
        let (count, first_block) = (instances.len(), self.blocks);
        extend::<VertexBlock>(memory, FrameBuffer::Poses, first_block, count.saturating_mul(each))?;
        self.moving.check_room(count)?;
        let mut out = extend(memory, FrameBuffer::MeshInstances, self.moving.len, count)?;
        while !out.is_empty() {
            let binding = Binding::around(self.blocks, binding_bytes);
            let room = (binding.end - self.blocks).checked_div(each).unwrap_or(count);
            let part = out.split_off_mut(..room.min(out.len())).expect("no more than there is");
            let (mut block, instances) =
                (self.blocks - binding.start, (&mut instances).take(part.len()));
            self.blocks += part.len() * each;
            let mut places = part.iter_mut();
            self.moving.add(
                drawn,
                (source, binding.bytes_to(self.blocks)),
                instances,
                |instance| {
                    places
                        .next()
                        .into_iter()
                        .for_each(|it| *it = Packed::new(instance, block as u32));
                    block += each;
                },
            );
        }
        extend(memory, FrameBuffer::Poses, first_block, count * each)
    }
}
