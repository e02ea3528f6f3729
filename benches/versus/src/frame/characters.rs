//! The peer's characters: culled, posed and skinned with glam, from its own reading of the model.

use bevy_ecs::prelude::*;
use gltf::animation::util::ReadOutputs;
use linefill::glam::{Affine3A, Mat4, Quat, Vec3, Vec3A};
use linefill::{App, Tier};
use linefill_anim::{Bounds, Cursor, Palette, Pose, VertexBlock, read_vertex};
use linefill_assets::{HUMANOID, HUMANOID_HEIGHT};
use rayon::prelude::*;

use super::scene::{Angle, Pond, Position, Walker};
use crate::contest::wide;

/// The model's nodes are its joints, parents first. A byte masked to this needs no bounds check.
const JOINTS: usize = 16;

type Locals = [(Quat, Vec3A); JOINTS];

/// All the model's channels in a clip share their times.
struct Clip {
    times: Vec<f32>,
    keys: Vec<Locals>,
}

/// No vertex of the model has more than two weights.
struct Vertex {
    position: Vec3A,
    normal: Vec3A,
    joints: [u8; 2],
    second_weight: f32,
}

#[derive(Resource)]
pub struct Crowd {
    parents: [Option<usize>; JOINTS],
    inverse_binds: Vec<Affine3A>,
    clips: Vec<Clip>,
    /// Those that follow one joint come first, and there are this many.
    vertices: Vec<Vertex>,
    rigid: usize,
    /// The root, clip and phase of each character that is in sight.
    pub seen: Vec<(Affine3A, usize, f32)>,
    skinned: Vec<[Vec3A; 2]>,
}

impl Crowd {
    pub fn load() -> Self {
        let file = gltf::Gltf::from_slice(HUMANOID.bytes).expect("a valid model");
        let (bytes, nodes) = (|_: gltf::Buffer| file.blob.as_deref(), Vec::from_iter(file.nodes()));
        let parents = std::array::from_fn(|joint| {
            nodes.iter().position(|node| node.children().any(|child| child.index() == joint))
        });
        let rest: Locals = std::array::from_fn(|joint| {
            let (translation, rotation, _) = nodes[joint].transform().decomposed();
            (Quat::from_array(rotation), translation.into())
        });
        let clip = |animation: gltf::Animation| {
            let first = animation.channels().next().expect("a channel");
            let times: Vec<_> = first.reader(bytes).read_inputs().expect("times").collect();
            let mut keys = vec![rest; times.len()];
            for channel in animation.channels() {
                let locals = keys.iter_mut().map(|key| &mut key[channel.target().node().index()]);
                match channel.reader(bytes).read_outputs() {
                    Some(ReadOutputs::Rotations(turns)) => locals
                        .zip(turns.into_f32())
                        .for_each(|(local, turn)| local.0 = Quat::from_array(turn)),
                    Some(ReadOutputs::Translations(shifts)) => {
                        locals.zip(shifts).for_each(|(local, shift)| local.1 = shift.into())
                    }
                    _ => panic!("the model only turns and moves its joints"),
                }
            }
            Clip { times, keys }
        };
        let skin = file.skins().next().expect("a skin");
        let inverse_binds = skin.reader(bytes).read_inverse_bind_matrices().expect("matrices");
        let inverse_binds = inverse_binds
            .map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array_2d(&matrix)))
            .collect();
        let primitive =
            file.meshes().flat_map(|mesh| mesh.primitives()).next().expect("a primitive");
        let reader = primitive.reader(bytes);
        let places = reader
            .read_positions()
            .expect("positions")
            .zip(reader.read_normals().expect("normals"));
        let influences = reader
            .read_joints(0)
            .expect("joints")
            .into_u16()
            .zip(reader.read_weights(0).expect("weights").into_f32());
        let vertices =
            places.zip(influences).map(|((position, normal), (joints, weights))| Vertex {
                position: position.into(),
                normal: normal.into(),
                joints: [joints[0] as u8, joints[1] as u8],
                second_weight: weights[1],
            });
        let mut vertices: Vec<_> = vertices.collect();
        vertices.sort_by_key(|vertex| vertex.second_weight > 0.0);
        let (rigid, clips) = (
            vertices.partition_point(|vertex| vertex.second_weight == 0.0),
            file.animations().map(clip).collect(),
        );
        Self {
            parents,
            inverse_binds,
            clips,
            vertices,
            rigid,
            seen: Vec::new(),
            skinned: Vec::new(),
        }
    }
}

pub fn write(walkers: Query<(&Walker, &Position, &Angle)>, pond: Res<Pond>, crowd: ResMut<Crowd>) {
    let Crowd { parents, inverse_binds, clips, vertices, rigid, seen, skinned } =
        crowd.into_inner();
    seen.clear();
    for (Walker { animator, instance, .. }, position, angle) in &walkers {
        let (feet, half) =
            (Vec3::new(position.0.x, 0.0, -position.0.y), instance.scale * HUMANOID_HEIGHT / 2.0);
        if pond.sight.iter().all(|plane| plane.dot(feet.with_y(half).extend(1.0)) >= -half) {
            let turn = Quat::from_rotation_y(angle.0 + std::f32::consts::FRAC_PI_2);
            let root =
                Affine3A::from_scale_rotation_translation(Vec3::splat(instance.scale), turn, feet);
            seen.push((
                root * Affine3A::from_translation(-instance.pivot),
                animator.clip as usize,
                animator.phase,
            ));
        }
    }
    skinned.resize(skinned.len().max(seen.len() * vertices.len()), Default::default());
    seen.par_iter().zip(skinned.par_chunks_mut(vertices.len())).for_each(
        |(&(root, clip, phase), out)| {
            wide!({
                let Clip { times, keys } = &clips[clip];
                let time = phase * times[times.len() - 1];
                let key = times.partition_point(|&at| at <= time).clamp(1, times.len() - 1) - 1;
                let share = (time - times[key]) / (times[key + 1] - times[key]);
                let [mut world, mut matrices] = [[Affine3A::IDENTITY; JOINTS]; 2];
                for (joint, (from, to)) in keys[key].iter().zip(&keys[key + 1]).enumerate() {
                    let local = Affine3A::from_rotation_translation(
                        from.0.lerp(to.0, share),
                        from.1.lerp(to.1, share).into(),
                    );
                    world[joint] = parents[joint].map_or(root, |parent| world[parent]) * local;
                    matrices[joint] = world[joint] * inverse_binds[joint];
                }
                let moved = |vertex: &Vertex, which: usize| {
                    let matrix = &matrices[usize::from(vertex.joints[which]) % JOINTS];
                    [
                        matrix.transform_point3a(vertex.position),
                        matrix.transform_vector3a(vertex.normal),
                    ]
                };
                let (rigid_out, blended_out) = out.split_at_mut(*rigid);
                for (vertex, out) in vertices.iter().zip(rigid_out) {
                    *out = moved(vertex, 0);
                }
                for (vertex, out) in vertices[*rigid..].iter().zip(blended_out) {
                    let (first, second) = (moved(vertex, 0), moved(vertex, 1));
                    *out = [
                        first[0].lerp(second[0], vertex.second_weight),
                        first[1].lerp(second[1], vertex.second_weight),
                    ];
                }
            });
        },
    );
}

/// Holds the box round each character that the peer skinned to that round ours.
pub fn check(world: &mut World, app: &mut App) {
    let id = world.query::<&Walker>().iter(world).next().expect("a walker").instance.model;
    let (model, crowd, tier) =
        (app.assets().model_data(id), world.resource::<Crowd>(), Tier::best());
    let (mut pose, mut palette) = (Pose::default(), Palette::default());
    let mut blocks = vec![VertexBlock::default(); model.skin().block_count()];
    for (&(root, clip, phase), theirs) in
        crowd.seen.iter().zip(crowd.skinned.chunks(crowd.vertices.len()))
    {
        let clip = &model.clips()[clip];
        clip.sample(
            tier,
            model.skeleton(),
            phase * clip.duration(),
            &mut Cursor::default(),
            &mut pose,
        );
        palette.compute(tier, model.skeleton(), &pose, root);
        model.skin().write(tier, &palette, &mut blocks);
        let ours =
            Bounds::around((0..model.vertex_count()).map(|slot| read_vertex(&blocks, slot).0));
        let theirs = Bounds::around(theirs.iter().map(|vertex| vertex[0].into()));
        let (ours, theirs) = ours.zip(theirs).expect("vertices");
        assert!(
            ours.min.abs_diff_eq(theirs.min, 5e-3) && ours.max.abs_diff_eq(theirs.max, 5e-3),
            "a character differs"
        );
    }
}
