//! A skinned character of any size.

use linefill::glam::{Affine3A, Mat4, Quat, Vec3};
use linefill::{Random, Tier};
use linefill_anim::{
    Binding, Channel, Clip, Cursor, Interpolation, Joint, Palette, Pose, Skeleton, Skin,
    SkinBuilder, Target, Transform,
};

const LIMBS: usize = 5;
const BONE: f32 = 0.2;
const KEYS: usize = 30;

/// A vertex as a model file has it.
#[derive(Clone, Copy)]
pub struct Vertex {
    /// At rest.
    pub position: Vec3,
    /// At rest.
    pub normal: Vec3,
    /// Four joints.
    pub joints: [u16; 4],
    /// Their weights, of which some may be zero.
    pub weights: [f32; 4],
}

/// One joint's keys.
pub struct Keys {
    /// Its rotation at each.
    pub turns: Vec<Quat>,
    /// Its translation at each.
    pub shifts: Vec<Vec3>,
}

impl Keys {
    /// When each is.
    pub fn times() -> Vec<f32> {
        (0..KEYS).map(|key| key as f32 / (KEYS - 1) as f32).collect()
    }
}

/// Five limbs from one root, each bone in a tube of vertices.
///
/// The middle of a bone follows it alone, and vertices near a joint are shared.
pub struct Character {
    /// Its joints.
    pub skeleton: Skeleton,
    /// A second in which every joint turns and moves.
    pub clip: Clip,
    /// The clip's keys, joint by joint.
    pub keys: Vec<Keys>,
    /// Its vertices, bone by bone.
    pub vertices: Vec<Vertex>,
    /// The same vertices as the engine imports them.
    pub skin: Skin,
    /// Which vertex is in each of the skin's slots.
    pub order: Vec<u32>,
}

impl Character {
    /// The shares of a game character's vertices that have at most one, two and three weights.
    pub const GAME: [f32; 3] = [0.45, 0.8, 0.95];
    /// The same for an organic mesh.
    pub const ORGANIC: [f32; 3] = [0.05, 0.2, 0.55];

    /// A game character with at least six joints.
    pub fn new(joint_count: usize, vertex_count: usize) -> Self {
        Self::varied(joint_count, vertex_count, Self::GAME, 2)
    }

    /// As [`new`](Self::new), with other shares of weights and another seed.
    pub fn varied(joint_count: usize, vertex_count: usize, shares: [f32; 3], seed: u64) -> Self {
        let (mut random, mut keys) = (Random::new(seed), Vec::new());
        let parent = |joint: usize| (joint > 0).then(|| joint.saturating_sub(LIMBS));
        let along =
            |joint: usize| Quat::from_rotation_z((joint % LIMBS) as f32 * 1.25) * Vec3::Y * BONE;
        let place = |joint: usize| along(joint) * joint.div_ceil(LIMBS) as f32;
        let offset =
            |joint| parent(joint).map_or(Vec3::ZERO, |parent| place(joint) - place(parent));

        let (mut joints, mut bindings, mut channels) = (Vec::new(), Vec::new(), Vec::new());
        for (number, joint) in (0..).zip(0..joint_count) {
            let rest = Transform { translation: offset(joint), ..Transform::IDENTITY };
            joints.push(Joint { parent: parent(joint).map(|parent| parent as u32), rest });
            bindings.push(Binding {
                joint: number,
                inverse_bind: Mat4::from_translation(-place(joint)),
            });
            let turn = |_| Quat::from_scaled_axis(random.direction().extend(random.unit()) * 0.3);
            let turns: Vec<_> = (0..KEYS).map(turn).collect();
            let shifts: Vec<_> =
                (0..KEYS).map(|_| offset(joint) * random.range(0.9..1.1)).collect();
            channels.push(channel(
                Target::Rotation(number),
                turns.iter().flat_map(|turn| turn.to_array()).collect(),
            ));
            channels.push(channel(
                Target::Translation(number),
                shifts.iter().flat_map(Vec3::to_array).collect(),
            ));
            keys.push(Keys { turns, shifts });
        }
        let skeleton = Skeleton::new(&joints, &bindings, &[]).expect("parents come first");
        let clip = Clip::new(&skeleton, "sway", &channels).expect("channels for its own joints");

        let mut builder = SkinBuilder::default();
        let vertices = (0..vertex_count).map(|index| {
            let (joint, share) = (index * joint_count / vertex_count, random.unit());
            let up = parent(joint).unwrap_or(1);
            let joints = [joint, up, (joint + LIMBS).min(joint_count - 1), up + 1];
            let used = 1 + shares.iter().filter(|&&limit| share >= limit).count();
            let weights =
                std::array::from_fn(|at| if at < used { random.range(0.1..1.0) } else { 0.0 });
            let weights = weights.map(|weight| weight / weights.iter().sum::<f32>());
            let normal = Quat::from_rotation_arc(Vec3::Z, along(joint) / BONE)
                * random.direction().extend(0.0);
            let position = place(joint) + along(joint) * (1.0 - share) + normal * 0.05;
            let influences = joints.map(|joint| joint as u32).into_iter().zip(weights);
            builder.vertex(position, normal, influences).expect("finite numbers");
            Vertex { position, normal, joints: joints.map(|joint| joint as u16), weights }
        });
        let vertices = vertices.collect();
        let (skin, order) = builder.build();
        Self { skeleton, clip, keys, vertices, skin, order }
    }

    /// Its skinning matrices at a time in the clip.
    pub fn palette(&self, time: f32) -> Palette {
        let (tier, mut pose, mut palette) = (Tier::best(), Pose::default(), Palette::default());
        self.clip.sample(tier, &self.skeleton, time, &mut Cursor::default(), &mut pose);
        palette.compute(tier, &self.skeleton, &pose, Affine3A::IDENTITY);
        palette
    }
}

fn channel(target: Target, values: Vec<f32>) -> Channel {
    Channel::new(target, Interpolation::Linear, Keys::times(), values)
        .expect("a value for each key")
}
