//! Poses and skins every model instance that can be seen, on all threads.
//!
//! Instances are grouped by model, so that each model is one instanced draw and its skin stays in
//! the cache from one instance to the next.

use glam::Affine3A;
use linefill_anim::Bounds;
use linefill_base::{Tier, probe};
use linefill_draw::{DrawError, Frame, MeshId};
use linefill_import::Model;
use linefill_sim::Animator;
use rayon::prelude::*;

use super::Worlds;
use super::placing::{Placed, Placer};
use super::posing::{Cursors, Playing, Poser};
use super::sight::Sight;
use crate::Assets;

/// Tasks for each thread, so that one that starts late can take fewer.
const TASKS_PER_THREAD: usize = 4;

struct Posed {
    root: Affine3A,
    playing: Playing,
    tint: [u8; 4],
    is_seen: bool,
}

/// One model's instances. A cursor is only a hint, so it can go by place rather than by entity.
#[derive(Default)]
struct Group {
    placed: Vec<Posed>,
    cursors: Vec<Cursors>,
}

#[derive(Default)]
pub struct Models {
    placer: Placer<()>,
    groups: Vec<Group>,
    scratch: Vec<Poser>,
}

impl Models {
    pub fn write(
        &mut self,
        worlds: Worlds,
        assets: &Assets,
        meshes: &[Option<MeshId>],
        frame: &mut Frame,
    ) -> Result<(), DrawError> {
        self.group(worlds, assets, meshes.len());
        self.scratch.resize_with(rayon::current_num_threads() * TASKS_PER_THREAD, Default::default);
        let (tier, sight) = (worlds[0].0.tier(), Sight::new(frame.view().world_to_clip));
        for ((group, model), &mesh) in
            self.groups.iter_mut().zip(assets.stock.models.items()).zip(meshes)
        {
            let Some((model, mesh)) = model.as_ref().map(|model| &*model.data).zip(mesh) else {
                continue;
            };
            let Group { placed, cursors } = group;
            let blocks = model.skin().block_count();
            if placed.is_empty() || blocks == 0 {
                continue;
            }
            cursors.resize(cursors.len().max(placed.len()), Cursors::default());
            frame.reserve_meshes(mesh, placed.len());
            cull(tier, sight, model, (placed, cursors), &mut self.scratch);
            if placed.is_empty() {
                continue;
            }
            let out = frame.meshes(mesh, placed.iter().map(|placed| placed.tint))?;
            let share = placed.len().div_ceil(self.scratch.len());
            let tasks = (
                placed.par_chunks(share),
                cursors.par_chunks_mut(share),
                out.par_chunks_mut(share * blocks),
            );
            let chunks = probe::chunks();
            (tasks, &mut self.scratch).into_par_iter().with_max_len(1).for_each(
                |((placed, cursors, out), scratch)| {
                    let _zone = chunks.zone();
                    for ((placed, cursor), out) in
                        placed.iter().zip(cursors).zip(out.chunks_mut(blocks))
                    {
                        model.skin().write(
                            tier,
                            scratch.pose(tier, model, &placed.playing, cursor, placed.root),
                            out,
                        );
                    }
                },
            );
        }
        Ok(())
    }

    fn group(&mut self, worlds: Worlds, assets: &Assets, models: usize) {
        self.groups.resize_with(models, Group::default);
        self.groups.iter_mut().for_each(|group| group.placed.clear());
        self.placer.visit(worlds, assets, |Placed { instance, root, playing, look }| {
            let _ = look;
            let Some(group) = self.groups.get_mut(instance.model.0 as usize) else { return };
            let playing = playing.unwrap_or(Playing::new(&Animator::new(u32::MAX, 0.0), 0.0));
            group.placed.push(Posed { root, playing, tint: instance.tint, is_seen: true });
        });
    }
}

/// Drops the instances that are out of sight. A clip may carry a mesh anywhere, so one whose origin
/// is out of sight is judged by its pose, which costs far less than skinning it.
fn cull(
    tier: Tier,
    sight: Sight,
    model: &Model,
    (placed, cursors): (&mut Vec<Posed>, &mut [Cursors]),
    scratch: &mut [Poser],
) {
    let share = placed.len().div_ceil(scratch.len());
    let tasks = (placed.par_chunks_mut(share), cursors.par_chunks_mut(share), scratch);
    let chunks = probe::chunks();
    tasks.into_par_iter().with_max_len(1).for_each(|(placed, cursors, scratch)| {
        let _zone = chunks.zone();
        for (placed, cursor) in placed.iter_mut().zip(cursors) {
            let origin = placed.root.translation.into();
            if sight.misses(Bounds { min: origin, max: origin }) {
                let bounds = model.skin().bounds(scratch.pose(
                    tier,
                    model,
                    &placed.playing,
                    cursor,
                    placed.root,
                ));
                placed.is_seen = bounds.is_some_and(|bounds| !sight.misses(bounds));
            }
        }
    });
    placed.retain(|placed| placed.is_seen);
}
