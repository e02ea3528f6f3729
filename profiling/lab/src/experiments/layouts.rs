//! One simulation stored in four ways. Each does the same arithmetic in the same order, so all four
//! end with the same bits.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use linefill_base::lanes::{LANES, LaneValue, Simd, Words};
use linefill_base::{StateHasher, Tier, dispatch};

use super::prelude::*;

pub const EXPERIMENT: Experiment = Experiment {
    title: "Objects, structs, columns and lanes",
    question: "Bodies orbit a point. Each has 64 bytes, of which moving it needs 24. The same bodies are \
        stored in four ways, and every way gives the same result to the last bit. Put the four in order \
        of speed. How far apart are the first and the last, with few bodies and with millions?",
    drawings,
    trials: &[Trial {
        title: "One tick",
        across: Across::Things("bodies", size_of::<Body>()),
        item: "body",
        steps: |setup| {
            let bodies = |bytes: usize| bytes / size_of::<Body>() / LANES * LANES;
            setup.some_sizes().into_iter().map(bodies).collect()
        },
        run,
        explain: &[overall, boxes, columns, lanes, few],
        seconds: 24,
    }],
    exercise: "The boxes are allocated in a shuffled order, as they would be after an hour of play. \
        Remove the shuffle. How much of their cost was the pointer and the call, and how much was \
        where they lay?",
};

const STEP: f32 = 1.0 / 60.0;
/// How many ticks come before the hash.
const TICKS: usize = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Body {
    position: Vec3,
    velocity: Vec3,
    /// A name, a colour, a score: whatever moving does not need.
    rest: [u32; 10],
}

const _: () = assert!(size_of::<Body>() == LINE);

/// Eight vectors, as `xxxxxxxx yyyyyyyy zzzzzzzz`.
type Block = [Words; 3];

trait Object: Send {
    fn tick(&mut self);
    fn body(&self) -> &Body;
}

impl Object for Body {
    fn tick(&mut self) {
        orbit(&mut self.position, &mut self.velocity);
    }

    fn body(&self) -> &Body {
        self
    }
}

#[inline(always)]
fn orbit(position: &mut Vec3, velocity: &mut Vec3) {
    *velocity -= *position * (STEP / (position.length_squared() + 1.0));
    *position += *velocity * STEP;
}

// show: objects
#[inline(never)]
fn tick_objects(objects: &mut [Box<dyn Object>]) {
    for object in objects {
        object.tick(); // Calls `orbit`.
    }
}
// end

// show: structs
#[inline(never)]
fn tick_structs(bodies: &mut [Body]) {
    for body in bodies {
        orbit(&mut body.position, &mut body.velocity);
    }
}
// end

// show: columns
#[inline(never)]
fn tick_columns(positions: &mut [Vec3], speeds: &mut [Vec3]) {
    for (position, velocity) in positions.iter_mut().zip(speeds) {
        orbit(position, velocity);
    }
}
// end

#[inline(always)]
fn tick_lanes<S: Simd>(simd: S, positions: &mut [Block], speeds: &mut [Block]) {
    // show: lanes
    for (places, moves) in positions.iter_mut().zip(speeds) {
        // `orbit`, for eight bodies in each instruction.
        let at = Vec3::load(simd, places);
        let pull = at * (STEP / (at.length_squared() + 1.0));
        let velocity = Vec3::load(simd, moves) - pull;
        Vec3::store(velocity, moves);
        Vec3::store(at + velocity * STEP, places);
    }
    // end
}

fn body(id: usize) -> Body {
    let mut random = Random::new(id as u64);
    let mut vector = || Vec3::from_array([(); 3].map(|()| random.range(-2.0..2.0)));
    Body { position: vector(), velocity: vector() * 0.2, rest: [0; 10] }
}

fn hash(states: impl Iterator<Item = [Vec3; 2]>) -> u64 {
    let mut hasher = StateHasher::new();
    states.for_each(|state| hasher.bytes(bytemuck::bytes_of(&state)));
    hasher.finish()
}

fn run(step: &mut Step, count: usize) {
    run_objects(step, count);
    run_structs(step, count);
    run_columns(step, count);
    run_lanes(step, count);
}

fn run_objects(step: &mut Step, count: usize) {
    let mut ids = Vec::from_iter(0..count);
    Random::new(1).shuffle(&mut ids);
    let mut made = Vec::from_iter(ids.into_iter().map(|id| (id, Box::new(body(id)))));
    made.sort_unstable_by_key(|(id, _)| *id);
    let mut objects = Vec::from_iter(made.into_iter().map(|(_, body)| body as Box<dyn Object>));

    (0..TICKS).for_each(|_| tick_objects(&mut objects));
    let answer = hash(objects.iter().map(|it| [it.body().position, it.body().velocity]));
    let tick = || {
        // The model starts each box on a line. A real one may straddle two.
        trace(|trace| {
            for (at, object) in objects.iter().enumerate() {
                let body = std::slice::from_ref(object.body());
                trace.touch(read(&objects).at(at)).touch(update(body).bytes(0..24));
            }
        });
        tick_objects(&mut objects);
    };
    step.measure("objects", count, tick).answer(answer);
}

fn run_structs(step: &mut Step, count: usize) {
    let mut bodies = AlignedVec::<Body>::zeroed(count);
    bodies.iter_mut().enumerate().for_each(|(id, it)| *it = body(id));

    (0..TICKS).for_each(|_| tick_structs(&mut bodies));
    let answer = hash(bodies.iter().map(|body| [body.position, body.velocity]));
    let tick = || {
        trace(|trace| {
            (0..count).for_each(|at| _ = trace.touch(update(&bodies).at(at).bytes(0..24)))
        });
        tick_structs(&mut bodies);
    };
    step.measure("structs", count, tick).answer(answer);
}

fn run_columns(step: &mut Step, count: usize) {
    let [mut positions, mut speeds] = [(); 2].map(|()| AlignedVec::<Vec3>::zeroed(count));
    for (id, body) in (0..count).map(body).enumerate() {
        (positions[id], speeds[id]) = (body.position, body.velocity);
    }

    (0..TICKS).for_each(|_| tick_columns(&mut positions, &mut speeds));
    let answer = hash((0..count).map(|id| [positions[id], speeds[id]]));
    let tick = || {
        trace(|trace| _ = trace.walk(&[update(&positions), update(&speeds)]));
        tick_columns(&mut positions, &mut speeds);
    };
    step.measure("columns", count, tick).answer(answer);
}

fn run_lanes(step: &mut Step, count: usize) {
    let mut columns = [(); 2].map(|()| AlignedVec::<Block>::zeroed(count / LANES));
    for (id, body) in (0..count).map(body).enumerate() {
        body.position.write(&mut columns[0][id / LANES], id % LANES);
        body.velocity.write(&mut columns[1][id / LANES], id % LANES);
    }
    let tier = Tier::best();
    let tick = |[positions, speeds]: &mut [AlignedVec<Block>; 2]| {
        trace(|trace| _ = trace.walk(&[update(positions), update(speeds)]));
        dispatch!(tier, simd => tick_lanes(simd, positions, speeds));
    };

    (0..TICKS).for_each(|_| tick(&mut columns));
    let state = |id: usize| columns.each_ref().map(|it| Vec3::read(&it[id / LANES], id % LANES));
    let answer = hash((0..count).map(state));
    step.measure("lanes", count, || tick(&mut columns)).answer(answer);
}

fn drawings(_: &Setup) -> Vec<Drawing> {
    let body = [(12, Used, "pos"), (12, Other, "vel"), (40, Idle, "the rest")];
    let pointers = [(8, Used, "ptr"), (8, Used, "type")].repeat(4);
    vec![
        Drawing::array("objects", &[&pointers[..], &body, &body, &body].concat()).apart([
            "the list",
            "somewhere",
            "somewhere else",
            "somewhere else again",
        ]),
        Drawing::array("structs", &body),
        Drawing::array("columns (the velocities have another)", &[(12, Used, "pos")]),
        Drawing::array(
            "lanes (the velocities have another)",
            &[(32, Used, "eight x"), (32, Used, "eight y"), (32, Used, "eight z")],
        ),
    ]
}

fn overall(curves: &Curves) -> Option<String> {
    curves.between("objects", "lanes", curves.last()?)?.because(
        "The result is the same, so all of that comes from the layout. It has three parts.",
        "The layout did not help at this size.",
    )
}

fn boxes(curves: &Curves) -> Option<String> {
    curves.between("objects", "structs", curves.last()?)?.because(
        "Each object lies wherever the allocator put it, so the CPU cannot fetch far ahead, and each \
         needs a call through a pointer.",
        "The CPU hid the cost of the pointers, which it can while the objects are in a cache.",
    )
}

fn columns(curves: &Curves) -> Option<String> {
    curves.between("structs", "columns", curves.last()?)?.because_of_misses(
        "A struct drags its unused 40 bytes through every cache, and columns move only the 24 that \
         are needed.",
        "Columns move only 24 bytes of the 64, but moving bytes was not what held this loop back.",
    )
}

fn lanes(curves: &Curves) -> Option<String> {
    curves.between("columns", "lanes", curves.last()?)?.because(
        "These two move the same bytes, but in lanes one instruction works on eight bodies.",
        "These two move the same bytes, and quicker arithmetic does not help a loop that is waiting \
         for them.",
    )
}

fn few(curves: &Curves) -> Option<String> {
    let first = curves.first().filter(|&first| Some(first) != curves.last())?;
    curves.between("columns", "lanes", first)?.because(
        "So few bodies stay in a cache, where only the instructions count.",
        "The compiler may have found its own way to use SIMD on the columns.",
    )
}
