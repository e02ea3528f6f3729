//! Hands out room for skinned vertices and lists the draws that read it.
//!
//! Instances of a mesh lie end to end, so one instanced draw for each part covers as many of them
//! as a storage binding holds.

use std::ops::Range;

use linefill_base::lanes::LANES;

use crate::memory::{Binding, extend};
use crate::mesh_store::StoredMesh;
use crate::{DrawError, FrameBuffer, FrameMemory, MeshId, VertexBlock};

/// One instanced draw call of one part of a mesh.
#[derive(Clone, Debug)]
pub struct MeshDraw {
    /// The entry in [`Contents::meshes`](crate::backend::Contents::meshes).
    pub mesh: usize,
    /// The part of that mesh.
    pub part: usize,
    /// The bytes of [`FrameBuffer::Vertices`] to bind.
    pub binding: Range<u64>,
    /// The block of the binding at which the first instance starts.
    pub first_block: u32,
    /// The instances, as entries of [`FrameBuffer::Tints`].
    pub instances: Range<u32>,
}

#[derive(Default)]
pub(crate) struct MeshBatch {
    pub draws: Vec<MeshDraw>,
    pub instances: usize,
    blocks: usize,
}

impl MeshBatch {
    pub fn clear(&mut self) {
        (self.instances, self.blocks) = (0, 0);
        self.draws.clear();
    }

    pub fn reserve(&self, mesh: &StoredMesh, count: usize, memory: &mut dyn FrameMemory) {
        let blocks = count.saturating_mul(mesh.vertices.len() / LANES);
        // Room that cannot be had is an error only if it comes to be needed.
        _ = extend::<[u8; 4]>(memory, FrameBuffer::Tints, self.instances, count);
        _ = extend::<VertexBlock>(memory, FrameBuffer::Vertices, self.blocks, blocks);
    }

    pub fn add<'a>(
        &mut self,
        (id, mesh): (MeshId, &StoredMesh),
        tints: impl ExactSizeIterator<Item = [u8; 4]>,
        binding_bytes: u32,
        memory: &'a mut dyn FrameMemory,
    ) -> Result<&'a mut [VertexBlock], DrawError> {
        let (mut left, each) = (tints.len(), mesh.vertices.len() / LANES);
        if each == 0 {
            return Ok(&mut []);
        }
        let targets: &mut [[u8; 4]] = extend(memory, FrameBuffer::Tints, self.instances, left)?;
        targets.iter_mut().zip(tints).for_each(|(target, tint)| *target = tint);
        let out = extend(memory, FrameBuffer::Vertices, self.blocks, left.saturating_mul(each))?;
        while left > 0 {
            let binding = Binding::around(self.blocks, binding_bytes);
            let count = left.min((binding.end - self.blocks) / each);
            self.draws.extend((0..mesh.parts.len()).map(|part| MeshDraw {
                mesh: id.index,
                part,
                binding: binding.bytes_to(self.blocks + count * each),
                first_block: (self.blocks - binding.start) as u32,
                instances: self.instances as u32..(self.instances + count) as u32,
            }));
            self.blocks += count * each;
            self.instances += count;
            left -= count;
        }
        Ok(out)
    }
}
