//! Poses and skins every model instance that can be seen, on all threads.
//!
//! Instances are grouped by model, so that each model is one instanced draw and its skin stays in
//! the cache from one instance to the next.

use glam::{Affine3A, Quat, Vec3};
use linefill_anim::{Bounds, Cursor, Palette, Pose};
use linefill_base::{Tier, probe};
use linefill_draw::{DrawError, Frame, MeshId};
use linefill_ecs::QueryState;
use linefill_import::Model;
use linefill_sim::{
    Angle, Animator, Position2, Position3, PreviousPosition2, PreviousPosition3, Rotation, Scale,
};
use rayon::prelude::*;

use super::Worlds;
use super::sight::Sight;
use crate::{Assets, ModelInstance};

/// Tasks for each thread, so that one that starts late can take fewer.
const TASKS_PER_THREAD: usize = 4;

type Columns = (
    &'static ModelInstance,
    Option<(&'static Position2, Option<&'static PreviousPosition2>, Option<&'static Angle>)>,
    Option<(&'static Position3, Option<&'static PreviousPosition3>, Option<&'static Rotation>)>,
    Option<&'static Scale>,
    Option<&'static Animator>,
);

struct Placed {
    root: Affine3A,
    /// The clip and its phase.
    playing: Option<(usize, f32)>,
    tint: [u8; 4],
    is_seen: bool,
}

/// One model's instances. A cursor is only a hint, so it can go by place rather than by entity.
#[derive(Default)]
struct Group {
    placed: Vec<Placed>,
    cursors: Vec<Cursor>,
}

#[derive(Default)]
pub struct Models {
    queries: [QueryState<Columns>; 2],
    groups: Vec<Group>,
    scratch: Vec<(Pose, Palette)>,
}

impl Models {
    pub fn write(
        &mut self,
        worlds: Worlds,
        assets: &Assets,
        meshes: &[Option<MeshId>],
        frame: &mut Frame,
    ) -> Result<(), DrawError> {
        self.group(worlds, meshes.len());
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
            cursors.resize(cursors.len().max(placed.len()), Cursor::default());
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
                        model.skin().write(tier, pose(tier, model, placed, cursor, scratch), out);
                    }
                },
            );
        }
        Ok(())
    }

    fn group(&mut self, worlds: Worlds, models: usize) {
        self.groups.resize_with(models, Group::default);
        self.groups.iter_mut().for_each(|group| group.placed.clear());
        for (query, (world, blend, lag)) in self.queries.iter_mut().zip(worlds) {
            for (instance, in_plane, in_space, scale, animator) in query.read(world) {
                let Some(group) = self.groups.get_mut(instance.model.0 as usize) else { continue };
                let (at, previous, turn) = match (in_space, in_plane) {
                    (Some((at, previous, rotation)), _) => {
                        (at.0, previous.map(|previous| previous.0), rotation.map(Rotation::unit))
                    }
                    (None, Some((at, previous, angle))) => {
                        let previous = previous.map(|previous| Position2(previous.0).in_space());
                        (at.in_space(), previous, angle.map(Angle::in_space))
                    }
                    (None, None) => continue,
                };
                let root = Affine3A::from_scale_rotation_translation(
                    Vec3::splat(instance.scale * scale.unwrap_or_default().0),
                    turn.unwrap_or(Quat::IDENTITY),
                    previous.map_or(at, |previous| previous.lerp(at, blend)),
                );
                group.placed.push(Placed {
                    root: root * Affine3A::from_translation(-instance.pivot),
                    playing: animator
                        .map(|animator| (animator.clip as usize, animator.phase_after(-lag))),
                    tint: instance.tint,
                    is_seen: true,
                });
            }
        }
    }
}

/// Drops the instances that are out of sight. A clip may carry a mesh anywhere, so one whose origin
/// is out of sight is judged by its pose, which costs far less than skinning it.
fn cull(
    tier: Tier,
    sight: Sight,
    model: &Model,
    (placed, cursors): (&mut Vec<Placed>, &mut [Cursor]),
    scratch: &mut [(Pose, Palette)],
) {
    let share = placed.len().div_ceil(scratch.len());
    let tasks = (placed.par_chunks_mut(share), cursors.par_chunks_mut(share), scratch);
    let chunks = probe::chunks();
    tasks.into_par_iter().with_max_len(1).for_each(|(placed, cursors, scratch)| {
        let _zone = chunks.zone();
        for (placed, cursor) in placed.iter_mut().zip(cursors) {
            let origin = placed.root.translation.into();
            if sight.misses(Bounds { min: origin, max: origin }) {
                let bounds = model.skin().bounds(pose(tier, model, placed, cursor, scratch));
                placed.is_seen = bounds.is_some_and(|bounds| !sight.misses(bounds));
            }
        }
    });
    placed.retain(|placed| placed.is_seen);
}

fn pose<'a>(
    tier: Tier,
    model: &Model,
    placed: &Placed,
    cursor: &mut Cursor,
    (pose, palette): &'a mut (Pose, Palette),
) -> &'a Palette {
    let skeleton = model.skeleton();
    match placed.playing.and_then(|(clip, phase)| Some((model.clips().get(clip)?, phase))) {
        Some((clip, phase)) => clip.sample(tier, skeleton, phase * clip.duration(), cursor, pose),
        None => pose.reset(skeleton),
    }
    palette.compute(tier, skeleton, pose, placed.root);
    palette
}
