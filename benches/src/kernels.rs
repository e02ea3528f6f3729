//! Every kernel as a job of any size on any tier. Criterion, the counts and the figures share them.

use std::hint::black_box;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use linefill::glam::{Affine3A, Vec2, Vec3, Vec4};
use linefill::{Random, Tier};
use linefill_anim::{Cursor, Palette, Pose, VertexBlock};
use linefill_base::AlignedVec;
use linefill_physics::{Bounce, Broadphase, Disc, LayerMatrix, Pair, Proxy, Ray, Sweep, Tree};

use crate::{Character, MovingBoxes, SpriteScene};

/// A kernel, and how to set it to work.
pub struct Kernel {
    /// As `area/job`.
    pub name: &'static str,
    /// What its size counts.
    pub item: &'static str,
    /// From well inside the cache to as large as it is meant to go.
    pub sizes: [usize; 4],
    /// Builds a scene of some size.
    pub prepare: fn(Tier, usize) -> Job,
}

/// A kernel with its scene.
pub struct Job {
    /// The least that one run must read and write: its input and its output, once each.
    pub bytes: usize,
    run: Box<dyn FnMut() + Send>,
    /// For a scene that moves between runs, so that no branch predictor can learn it.
    step: Option<Box<dyn FnMut() + Send>>,
}

impl Job {
    pub(crate) fn new(bytes: usize, run: impl FnMut() + Send + 'static) -> Self {
        Self { bytes, run: Box::new(run), step: None }
    }

    fn moving<T: Send + 'static>(
        bytes: usize,
        scene: T,
        step: fn(&mut T),
        mut run: impl FnMut(&T) + Send + 'static,
    ) -> Self {
        let scene = Arc::new(Mutex::new(scene));
        let stepped = scene.clone();
        let step = Box::new(move || step(&mut stepped.lock().expect("never poisoned")));
        Self {
            step: Some(step),
            ..Self::new(bytes, move || run(&scene.lock().expect("never poisoned")))
        }
    }

    /// Runs the kernel once, on the scene as it stands.
    pub fn run(&mut self) {
        (self.run)();
    }

    /// The time of that many runs. Moving the scene between them does not count.
    pub fn time(&mut self, runs: u64) -> Duration {
        let mut time = |runs| {
            let started = Instant::now();
            (0..runs).for_each(|_| (self.run)());
            started.elapsed()
        };
        let Some(step) = &mut self.step else { return time(runs) };
        (0..runs).map(|_| step()).map(|()| time(1)).sum()
    }
}

const BOXES: [usize; 4] = [1000, 10_000, 100_000, 1_000_000];
const BODIES: [usize; 4] = [100, 1000, 10_000, 250_000];
const JOINTS: [usize; 4] = [16, 64, 256, 1024];
const SPRITES: [usize; 4] = [1000, 10_000, 100_000, 5_200_000];
/// The rows of a joint's rotation, translation and scale, and of an affine matrix.
const POSE_BYTES: usize = 40;
const MATRIX_BYTES: usize = 48;

pub(crate) const fn kernel(
    name: &'static str,
    item: &'static str,
    sizes: [usize; 4],
    prepare: fn(Tier, usize) -> Job,
) -> Kernel {
    Kernel { name, item, sizes, prepare }
}

/// All of them.
pub static KERNELS: [Kernel; 14] = [
    kernel("physics/sweep_2d", "box", BOXES, |tier, count| {
        sweep(tier, MovingBoxes::<2>::new(count))
    }),
    kernel("physics/sweep_3d", "box", BOXES, |tier, count| {
        sweep(tier, MovingBoxes::<3>::new(count))
    }),
    kernel("physics/resting", "box", BOXES, resting),
    kernel("physics/rays", "ray", BOXES, rays),
    kernel("physics/bounce", "disc", BOXES, discs),
    kernel("physics/step_2d", "body", BODIES, stacks::<2>),
    kernel("physics/step_3d", "body", BODIES, stacks::<3>),
    kernel("anim/sample", "joint", JOINTS, sample),
    kernel("anim/blend", "joint", JOINTS, blend),
    kernel("anim/palette", "joint", JOINTS, palette),
    kernel("anim/skin", "vertex", [500, 5000, 50_000, 2_000_000], skin),
    kernel("sprites/cut_out", "sprite", SPRITES, |tier, count| sprites(tier, count, false, 1.0)),
    kernel("sprites/culled", "sprite", SPRITES, |tier, count| sprites(tier, count, false, 0.2)),
    kernel("sprites/translucent", "sprite", BOXES, |tier, count| sprites(tier, count, true, 1.0)),
];

fn sweep<const D: usize>(tier: Tier, scene: MovingBoxes<D>) -> Job {
    let mut sweep = Sweep::default();
    sweep.run(tier, &scene.boxes, &LayerMatrix::ALL);
    let bytes = size_of_val(&scene.boxes[..]) + size_of_val(sweep.pairs());
    Job::moving(bytes, scene, MovingBoxes::step, move |scene| {
        sweep.run(tier, &scene.boxes, &LayerMatrix::ALL)
    })
}

/// One box in a hundred is awake.
fn resting(tier: Tier, count: usize) -> Job {
    let (scene, mut phase, awake) =
        (MovingBoxes::<3>::new(count), Broadphase::default(), count / 100);
    let ids: Vec<_> = (0..count as u32).collect();
    phase.rest(&ids[awake..], &scene.boxes[awake..]);
    let bytes = awake * (3 * size_of::<Proxy<3>>() + 2 * size_of::<Pair>());
    Job::moving(
        bytes,
        scene,
        |scene| scene.step_first(scene.boxes.len() / 100),
        move |scene| {
            phase.run(tier, &ids[..awake], &scene.boxes[..awake], &LayerMatrix::ALL);
        },
    )
}

/// The first box that each ray meets, among as many boxes as there are rays.
fn rays(tier: Tier, count: usize) -> Job {
    let (boxes, mut tree, mut random) =
        (MovingBoxes::<3>::new(count).boxes, Tree::default(), Random::new(5));
    tree.insert(&Vec::from_iter(0..count as u32), &boxes);
    let ray = |from: &Proxy<3>| {
        let direction = random.direction().extend(random.range(-1.0..1.0)).into();
        Ray { origin: from.min.map(|low| low - 0.1), direction, reach: f32::INFINITY }
    };
    let rays: Vec<_> = boxes.iter().map(ray).collect();
    Job::new(size_of_val(&boxes[..]) + size_of_val(&rays[..]), move || {
        rays.iter().for_each(|&ray| {
            tree.on_ray(tier, ray, u32::MAX, |id, along| black_box((id, along)).1)
        });
    })
}

fn discs(tier: Tier, count: usize) -> Job {
    let (boxes, mut sweep, mut bounce) =
        (MovingBoxes::<2>::new(count).boxes, Sweep::default(), Bounce::default());
    sweep.run(tier, &boxes, &LayerMatrix::ALL);
    let disc = |min: Vec2| Disc {
        position: min + 0.5,
        velocity: min.fract(),
        radius: 0.5,
        inverse_mass: 1.0,
        ..Disc::default()
    };
    let discs: Vec<_> = boxes.iter().map(|proxy| disc(proxy.min.into())).collect();
    let bytes = count * (size_of::<Disc>() + size_of::<Vec4>()) + size_of_val(sweep.pairs());
    Job::new(bytes, move || bounce.run(tier, &discs, sweep.pairs(), 0.5))
}

/// One step of walls that are ten boxes high and never sleep.
fn stacks<const D: usize>(tier: Tier, count: usize) -> Job {
    use linefill_physics::{BodyKind, BodySettings, Collider, Pose, Rules, Scene, Shape};
    let (mut scene, rules) = (Scene::<D>::default(), Rules { sleep: false, ..Rules::default() });
    let mut add = |kind, at, half| {
        let shape = [Collider::new(Shape::Box { half })];
        scene.add(0, BodySettings::new(kind), Pose::at(at), &shape).expect("a sound body");
    };
    let length = if D == 2 { count } else { count.isqrt() } / 10 + 1;
    add(BodyKind::Static, Vec3::NEG_Y, Vec3::new(count as f32, 1.0, count as f32));
    for (level, column) in (0..count).map(|at| (at % 10, at / 10)) {
        let along = (column % length) as f32 * 1.2 + (level % 2) as f32 * 0.4;
        let at = Vec3::new(along, level as f32 + 0.5, (column / length) as f32 * 1.5);
        add(BodyKind::Dynamic, at, Vec3::splat(0.5));
    }
    let mut step = move || scene.step(tier, &rules, 1.0 / 60.0);
    (0..10).for_each(|_| step());
    // A pose and a motion, read and written.
    Job::new(count * 2 * if D == 2 { 24 } else { 52 }, step)
}

fn sample(tier: Tier, joints: usize) -> Job {
    let Character { skeleton, clip, .. } = Character::new(joints, 0);
    let (mut tick, mut cursor, mut pose) = (0u8, Cursor::default(), Pose::default());
    // Two keys of rotation and translation, and the scale at rest.
    Job::new(joints * (2 * 28 + 12 + POSE_BYTES), move || {
        tick = (tick + 1) % 60;
        clip.sample(tier, &skeleton, f32::from(tick) / 60.0, &mut cursor, &mut pose);
    })
}

fn blend(tier: Tier, joints: usize) -> Job {
    let Character { skeleton, clip, .. } = Character::new(joints, 0);
    let mut goals = [0.2, 0.7].map(|time| {
        let mut pose = Pose::default();
        clip.sample(tier, &skeleton, time, &mut Cursor::default(), &mut pose);
        pose
    });
    let mut pose = skeleton.rest_pose().clone();
    Job::new(joints * 3 * POSE_BYTES, move || {
        goals.swap(0, 1);
        pose.blend(tier, &goals[0], 0.3);
    })
}

fn palette(tier: Tier, joints: usize) -> Job {
    let (skeleton, mut palette) = (Character::new(joints, 0).skeleton, Palette::default());
    Job::new(joints * (POSE_BYTES + 3 * MATRIX_BYTES), move || {
        palette.compute(tier, &skeleton, skeleton.rest_pose(), Affine3A::IDENTITY);
    })
}

fn skin(tier: Tier, vertices: usize) -> Job {
    let character = Character::new(31, vertices);
    let weights = character
        .vertices
        .iter()
        .filter(|vertex| vertex.weights[0] < 1.0)
        .flat_map(|vertex| vertex.weights);
    let weight_bytes = weights.filter(|&weight| weight > 0.0).count() * size_of::<f32>();
    let (palette, skin) = (character.palette(0.4), character.skin);
    let mut out = AlignedVec::<VertexBlock>::zeroed(skin.block_count());
    Job::new(2 * size_of_val(&out[..]) + weight_bytes, move || skin.write(tier, &palette, &mut out))
}

/// `sight` is the share of the scene's width that is in the picture.
fn sprites(tier: Tier, count: usize, translucent: bool, sight: f32) -> Job {
    let mut scene = SpriteScene::new(count, translucent, tier);
    scene.sight *= sight;
    Job::new(count * 28 + scene.write() * 24, move || _ = scene.write())
}
