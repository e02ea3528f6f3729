//! What the CPU keeps of instances in order to cull and sort them: a ball for each, in lanes.

use std::ops::Range;

use linefill_base::lanes::LANES;

use super::store::{StoredMesh, StoredPart};
use crate::sight::SphereBlock;
use crate::{DrawError, MeshInstance, Sphere, Style};

/// The instances that the largest binding that every device allows holds.
const MOST_INSTANCES: usize = 1 << 21;

/// Where a draw's instances and vertices come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeshSource {
    /// Instances that were uploaded once, of vertices at rest.
    Still,
    /// This frame's instances, of vertices at rest.
    Rigid,
    /// This frame's instances, each with vertices that the CPU wrote.
    Skinned,
    /// This frame's instances, each with joints for the vertex shader.
    Rigged,
}

/// Neighbouring instances that one draw call for each part can cover.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub style: Style,
    pub source: MeshSource,
    pub instances: Range<u32>,
    pub binding: Range<u64>,
}

/// One blended part of one instance, or with no part all the solid ones of a faded instance.
#[derive(Clone, Copy)]
pub(super) struct Pane {
    pub run: u32,
    pub instance: u32,
    pub part: Option<u32>,
    pub bounds: Sphere,
}

#[derive(Default)]
pub(super) struct InstanceSet {
    pub len: usize,
    pub spheres: Vec<SphereBlock>,
    pub runs: Vec<Run>,
    pub panes: Vec<Pane>,
}

impl Style {
    /// Whether a part is drawn with the translucent meshes.
    pub(super) fn blends(&self, part: &StoredPart) -> bool {
        self.faded || part.is_blended()
    }
}

impl InstanceSet {
    pub fn clear(&mut self) {
        self.len = 0;
        self.spheres.clear();
        self.runs.clear();
        self.panes.clear();
    }

    pub fn check_room(&self, more: usize) -> Result<(), DrawError> {
        match more <= MOST_INSTANCES - self.len {
            true => Ok(()),
            false => Err(DrawError::TooMany { what: "mesh instances", most: MOST_INSTANCES }),
        }
    }

    pub fn reserve(&mut self, more: usize) {
        self.spheres.reserve(more.min(MOST_INSTANCES).div_ceil(LANES));
    }

    /// Adds a run, and gives `pack` each of its instances.
    pub fn add(
        &mut self,
        (style, mesh): (Style, &StoredMesh),
        (source, binding): (MeshSource, Range<u64>),
        instances: impl Iterator<Item = MeshInstance>,
        mut pack: impl FnMut(&MeshInstance),
    ) {
        let (start, run) = (self.len as u32, self.runs.len() as u32);
        let is_posed = matches!(source, MeshSource::Skinned | MeshSource::Rigged);
        let has_panes = mesh.parts.iter().any(|part| style.blends(part));
        for instance in instances {
            pack(&instance);
            let endless =
                Sphere { center: instance.place.translation.into(), radius: f32::INFINITY };
            let Sphere { center, radius } = match is_posed {
                true => instance.bounds.unwrap_or(endless),
                false => mesh.bounds.placed(&instance.place),
            };
            if self.len.is_multiple_of(LANES) {
                self.spheres.push(SphereBlock::default());
            }
            let block = &mut self.spheres[self.len / LANES];
            for (row, number) in block.iter_mut().zip([center.x, center.y, center.z, radius]) {
                row[self.len % LANES] = number;
            }
            if has_panes {
                let whole = mesh.bounds.placed(&instance.place);
                let posed = instance.bounds.filter(|_| is_posed);
                // A posed part is taken to lie where it does at rest, within wherever the whole now is.
                let moved = |own: Sphere| {
                    posed.map_or(own, |it| Sphere {
                        center: it.center + own.center - whole.center,
                        ..it
                    })
                };
                let blended = mesh.parts.iter().zip(0..).filter(|(part, _)| part.is_blended());
                let parts =
                    blended.map(|(part, index)| (Some(index), part.bounds.placed(&instance.place)));
                let panes = style.faded.then_some((None, whole)).into_iter().chain(parts);
                let instance = self.len as u32;
                self.panes.extend(panes.map(|(part, own)| Pane {
                    run,
                    instance,
                    part,
                    bounds: moved(own),
                }));
            }
            self.len += 1;
        }
        self.runs.push(Run { style, source, instances: start..self.len as u32, binding });
    }
}

/// Appends the index of each set bit in a range.
pub(super) fn list_marked(marks: &[u64], range: &Range<u32>, out: &mut Vec<u32>) {
    for base in (range.start / 64 * 64..range.end).step_by(64) {
        let from_start = u64::MAX << range.start.saturating_sub(base);
        let to_end = u64::MAX >> (base + 64).saturating_sub(range.end);
        let mut word = marks[base as usize / 64] & from_start & to_end;
        out.extend((0..word.count_ones()).map(|_| {
            let index = base + word.trailing_zeros();
            word &= word - 1;
            index
        }));
    }
}
