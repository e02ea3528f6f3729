//! Culls every instance against the camera and each shadow map, and lists the draw calls.
//!
//! A draw's instances are a range of one list of indices. So an instance is written once, however
//! many views see it, and a still one costs a frame four bytes for each.

use std::ops::Range;

use glam::Vec3;
use linefill_base::Tier;

use super::MeshBatch;
use super::set::{InstanceSet, MeshSource, Pane, Run, list_marked};
use super::store::{StoredMesh, StoredPart};
use super::textures::Reading;
use crate::lamp_batch::{LampBatch, TRANSLUCENT_LAMPS};
use crate::optics::MOST_CASCADES;
use crate::{Sight, Style};

/// One instanced draw call of one part of a mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeshDraw {
    /// The entry in [`Contents::meshes`](crate::backend::Contents::meshes).
    pub mesh: usize,
    /// The part of that mesh.
    pub part: usize,
    /// The entry in [`Contents::textures`](crate::backend::Contents::textures) that replaces its
    /// colour map.
    pub texture: Option<usize>,
    /// What its instances share.
    pub style: Style,
    /// Where they and their vertices are.
    pub source: MeshSource,
    /// Which sides of its triangles are drawn.
    pub faces: Faces,
    /// Whether it only leaves its depth, so that no more than the nearest layer of a faded mesh shows.
    pub depth_only: bool,
    /// The bytes of [`FrameBuffer::Poses`](crate::FrameBuffer::Poses) to bind.
    pub binding: Range<u64>,
    /// The instances, as entries of [`FrameBuffer::Visible`](crate::FrameBuffer::Visible).
    pub instances: Range<u32>,
    /// The lamps on a translucent part, and after them `u16::MAX`.
    pub lamps: [u16; TRANSLUCENT_LAMPS],
}

/// Sides of triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Faces {
    /// Those that face the camera.
    Fronts,
    /// Those that face away.
    Backs,
    /// All.
    Both,
}

/// The draw calls of one frame's meshes.
#[derive(Default)]
#[non_exhaustive]
pub struct MeshDraws {
    /// Opaque and masked parts.
    pub solid: Vec<MeshDraw>,
    /// Blended parts, furthest first.
    pub translucent: Vec<MeshDraw>,
    /// What each cascade of the sun sees.
    pub shadows: [Vec<MeshDraw>; MOST_CASCADES],
    /// Whether any part in sight takes light.
    pub any_lit: bool,
    pub(crate) visible: Vec<u32>,
    /// How many instances the camera sees.
    pub(crate) seen: usize,
    marks: Vec<u64>,
    /// Each pane in sight, after its distance and its set.
    panes: Vec<(f32, usize, Pane)>,
}

impl StoredPart {
    fn faces(&self) -> Faces {
        if self.material.double_sided { Faces::Both } else { Faces::Fronts }
    }
}

impl Run {
    fn draw(
        &self,
        (part, stored): (usize, &StoredPart),
        faces: Faces,
        instances: Range<u32>,
    ) -> MeshDraw {
        let Self { style, source, ref binding, .. } = *self;
        MeshDraw {
            mesh: style.mesh.index,
            part,
            texture: style.texture.map(|texture| {
                match StoredPart::color_reading(&stored.material) {
                    Reading::Opaque => texture.opaque,
                    _ => texture.premultiplied,
                }
            }),
            depth_only: false,
            style,
            source,
            faces,
            binding: binding.clone(),
            instances,
            lamps: [u16::MAX; TRANSLUCENT_LAMPS],
        }
    }
}

/// Lists the marked instances of each run, and a draw of them for each part that has faces to draw.
fn list_runs(
    (set, marks, meshes): (&InstanceSet, &[u64], &[StoredMesh]),
    faces: impl Fn(&Style, &StoredPart) -> Option<Faces>,
    (visible, draws): (&mut Vec<u32>, &mut Vec<MeshDraw>),
) -> usize {
    let mut count = 0;
    for run in &set.runs {
        let start = visible.len();
        list_marked(marks, &run.instances, visible);
        count += visible.len() - start;
        let (instances, before) = (start as u32..visible.len() as u32, draws.len());
        let parts = meshes[run.style.mesh.index].parts.iter().enumerate();
        draws.extend(parts.filter(|_| !instances.is_empty()).filter_map(|(index, part)| {
            Some(run.draw((index, part), faces(&run.style, part)?, instances.clone()))
        }));
        if draws.len() == before {
            visible.truncate(start);
        }
    }
    count
}

impl MeshDraws {
    /// Every draw, shadows' first.
    pub fn all(&self) -> impl Iterator<Item = &MeshDraw> {
        self.shadows.iter().flatten().chain(&self.solid).chain(&self.translucent)
    }

    pub(crate) fn clear(&mut self) {
        [&mut self.solid, &mut self.translucent]
            .into_iter()
            .chain(&mut self.shadows)
            .for_each(Vec::clear);
        self.visible.clear();
        self.panes.clear();
        (self.seen, self.any_lit) = (0, false);
    }

    pub(crate) fn list(
        &mut self,
        (batch, meshes, lamps): (&MeshBatch, &[StoredMesh], &mut LampBatch),
        (tier, sight, forward): (Tier, &Sight, Vec3),
    ) {
        let sets = [&batch.still, &batch.moving];
        // As much as there could be, so that it need not grow as the camera turns.
        self.visible.reserve((1 + sight.cascades().len()) * (sets[0].len + sets[1].len));
        let solid = |style: &Style, part: &StoredPart| (!style.blends(part)).then(|| part.faces());
        for (number, set) in sets.into_iter().enumerate() {
            sight.camera.mark(tier, &set.spheres, &mut self.marks);
            let (marks, out) = (&self.marks[..], (&mut self.visible, &mut self.solid));
            self.seen += list_runs((set, marks, meshes), solid, out);
            let is_seen =
                |it: &&Pane| marks[it.instance as usize / 64] >> (it.instance % 64) & 1 == 1;
            let panes = set.panes.iter().filter(is_seen);
            self.panes.extend(panes.map(|&pane| (pane.bounds.center.dot(forward), number, pane)));
        }
        self.list_panes(sets, meshes, lamps);

        let is_lit = |draw: &MeshDraw| !meshes[draw.mesh].parts[draw.part].material.unlit;
        self.any_lit = self.solid.iter().chain(&self.translucent).any(is_lit);
        let casts = |style: &Style, part: &StoredPart| {
            (style.casts_shadow && !part.material.unlit && !style.blends(part))
                .then_some(Faces::Both)
        };
        let cascades = sight.cascades().iter().filter(|_| self.any_lit);
        for (cascade, draws) in cascades.zip(&mut self.shadows) {
            for set in sets {
                cascade.mark(tier, &set.spheres, &mut self.marks);
                list_runs((set, &self.marks, meshes), casts, (&mut self.visible, draws));
            }
        }
    }

    fn list_panes(
        &mut self,
        sets: [&InstanceSet; 2],
        meshes: &[StoredMesh],
        lamps: &mut LampBatch,
    ) {
        if self.panes.is_empty() {
            return;
        }
        lamps.index();
        let order = |&(_, set, pane): &(f32, usize, Pane)| (set, pane.instance, pane.part);
        self.panes.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(order(a).cmp(&order(b))));
        let mut last = None;
        for &(_, set, Pane { run, instance, part, bounds }) in &self.panes {
            let (at, lamps) = (self.visible.len() as u32, lamps.strongest(bounds));
            self.visible.push(instance);
            let is_alike = last.replace((set, run, part, lamps)) == Some((set, run, part, lamps));
            let run = &sets[set].runs[run as usize];
            let parts = &meshes[run.style.mesh.index].parts;
            let draw = |part: usize, faces| MeshDraw {
                lamps,
                ..run.draw((part, &parts[part]), faces, at..at + 1)
            };
            let Some(part) = part.map(|part| part as usize) else {
                let solid = (0..parts.len()).filter(|&part| !parts[part].is_blended());
                let solid = solid.map(|part| draw(part, parts[part].faces()));
                self.translucent.extend(
                    solid.clone().map(|it| MeshDraw { depth_only: true, ..it }).chain(solid),
                );
                continue;
            };
            match self.translucent.last_mut() {
                // The far side of a bottle goes under its near side.
                _ if parts[part].material.double_sided => {
                    self.translucent
                        .extend([Faces::Backs, Faces::Fronts].map(|faces| draw(part, faces)));
                }
                Some(last) if is_alike => last.instances.end += 1,
                _ => self.translucent.push(draw(part, Faces::Fronts)),
            }
        }
    }
}
