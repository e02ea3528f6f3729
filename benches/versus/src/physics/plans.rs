//! The scenes as plain seeded data, from which every engine builds the same world.

use linefill_base::{
    Random,
    maths::{atan2, sin_cos},
};

use super::{Quat, Vec3};

pub const STEP: f32 = 1.0 / 60.0;
pub const SUBSTEPS: u32 = 4;
pub const GRAVITY: f32 = -9.81;
/// The same on every surface, so that every rule for combining two gives this.
pub const FRICTION: f32 = 0.6;
pub const DENSITY: f32 = 1.0;

/// A capsule lies along y, and a flat box has no use for `half.z`.
#[derive(Clone, Copy)]
pub enum Form {
    Ball { radius: f32 },
    Capsule { radius: f32, half_length: f32 },
    Box { half: Vec3 },
}

#[derive(Clone, Copy)]
pub struct Piece {
    pub form: Form,
    pub position: Vec3,
    pub rotation: Quat,
}

impl Piece {
    fn block(position: Vec3, half: Vec3) -> Self {
        Self { form: Form::Box { half }, position, rotation: Quat::IDENTITY }
    }

    /// Its turn about z.
    pub fn angle(&self) -> f32 {
        2.0 * atan2(self.rotation.z, self.rotation.w)
    }
}

/// Its triangles face up.
pub struct Mesh {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Default)]
pub struct Plan {
    pub fixed: Vec<Piece>,
    pub ground: Option<Mesh>,
    pub bodies: Vec<Piece>,
    pub steps: usize,
    /// The step from which nothing ought to move.
    pub rests_from: Option<usize>,
    /// Whether perfectly rigid bodies would stay where they start.
    pub built_at_rest: bool,
}

impl Plan {
    /// Whether a body whose centre is here has gone through the ground.
    pub fn has_lost(&self, at: Vec3) -> bool {
        let floor = if self.ground.is_some() { bowl_height(at.x, at.z) - BUMPS } else { 0.0 };
        !at.is_finite() || at.y < floor
    }
}

/// Metre boxes, a hundred along the base, each flush with its neighbours.
pub fn pyramid() -> Plan {
    let place = |row: u32, column: u32| {
        let (x, y) = (column as f32 + 0.5 * row as f32 - 49.5, row as f32 + 0.5);
        Piece::block(Vec3::new(x, y, 0.0), Vec3::splat(0.5))
    };
    Plan {
        fixed: vec![Piece::block(Vec3::NEG_Y, Vec3::new(100.0, 1.0, 1.0))],
        bodies: (0..100).flat_map(|row| (0..100 - row).map(move |at| place(row, at))).collect(),
        steps: 600,
        rests_from: Some(300),
        built_at_rest: true,
        ..Plan::default()
    }
}

pub fn mixed_2d() -> Plan {
    let (mut random, columns, pitch) = (Random::new(1), 200, 1.5);
    let place = |index: usize| {
        let x = (index % columns) as f32 - 0.5 * (columns - 1) as f32;
        let cell = Vec3::new(x, (index / columns) as f32 + 1.0, 0.0) * pitch;
        Piece {
            form: any_form(index, &mut random),
            position: cell + Vec3::X * random.range(-0.1..0.1),
            rotation: Quat::from_rotation_z(random.range(-3.0..3.0)),
        }
    };
    Plan {
        fixed: bin(0.5 * pitch * columns as f32, &[Vec3::X, Vec3::NEG_X]),
        bodies: (0..10_000).map(place).collect(),
        steps: 480,
        ..Plan::default()
    }
}

/// Metre boxes, turned every way, that come down in a bin as one heap about eight deep.
pub fn pile() -> Plan {
    let (mut random, columns, pitch) = (Random::new(2), 18, 1.9);
    let place = |index| Piece {
        form: Form::Box { half: Vec3::splat(0.5) },
        position: lattice(index, columns, pitch) + any_vector(&mut random) * 0.08,
        rotation: any_rotation(&mut random),
    };
    Plan {
        fixed: bin(0.5 * pitch * columns as f32, &[Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]),
        bodies: (0..5000).map(place).collect(),
        steps: 480,
        rests_from: Some(420),
        ..Plan::default()
    }
}

pub fn mixed_3d() -> Plan {
    let mut random = Random::new(3);
    let place = |index| {
        let cell = lattice(index, 32, 1.7);
        let lift = Vec3::Y * (bowl_height(cell.x, cell.z) + BUMPS);
        Piece {
            form: any_form(index, &mut random),
            position: cell + lift + any_vector(&mut random) * 0.05,
            rotation: any_rotation(&mut random),
        }
    };
    let bodies = (0..10_000).map(place).collect();
    Plan { ground: Some(bowl(&mut random)), bodies, steps: 300, ..Plan::default() }
}

/// Fixed shapes strewn through a cube that reaches `half` from the origin.
pub fn strewn(half: f32) -> Plan {
    let mut random = Random::new(4);
    let place = |index| Piece {
        form: any_form(index, &mut random),
        position: any_vector(&mut random) * half,
        rotation: any_rotation(&mut random),
    };
    Plan { fixed: (0..10_000).map(place).collect(), ..Plan::default() }
}

/// A floor whose top is at 0, and a wall `half` from the middle on each of `sides`.
fn bin(half: f32, sides: &[Vec3]) -> Vec<Piece> {
    let (span, height) = (Vec3::new(half + 2.0, 0.0, half + 2.0), Vec3::Y * 40.0);
    let wall = |side: &Vec3| {
        Piece::block(side * (half + 1.0) + height, span * (1.0 - side.abs()) + side.abs() + height)
    };
    sides.iter().map(wall).chain([Piece::block(Vec3::NEG_Y, span + Vec3::Y)]).collect()
}

/// How far the bowl's vertices stray above and below its smooth shape.
const BUMPS: f32 = 0.2;

fn bowl_height(x: f32, z: f32) -> f32 {
    0.009 * (x * x + z * z) + 0.5 * sin_cos(0.4 * x).0 * sin_cos(0.3 * z).1
}

/// 8,192 triangles, 96 m across.
fn bowl(random: &mut Random) -> Mesh {
    const CELLS: u32 = 64;
    const ROW: u32 = CELLS + 1;
    let vertex = |index: u32| {
        let [x, z] = [index % ROW, index / ROW].map(|at| (at as f32 - 0.5 * CELLS as f32) * 1.5);
        Vec3::new(x, bowl_height(x, z) + random.range(-BUMPS..BUMPS), z)
    };
    let corners = (0..CELLS * CELLS).map(|cell| cell / CELLS * ROW + cell % CELLS);
    let halves = |at: u32| [[at, at + ROW, at + 1], [at + 1, at + ROW, at + ROW + 1]];
    Mesh {
        vertices: (0..ROW * ROW).map(vertex).collect(),
        triangles: corners.flat_map(halves).collect(),
    }
}

/// Fills square layers from the bottom up.
fn lattice(index: usize, columns: usize, pitch: f32) -> Vec3 {
    let across = |at: usize| (at % columns) as f32 - 0.5 * (columns - 1) as f32;
    let layer = (index / (columns * columns)) as f32;
    Vec3::new(across(index), layer + 1.0, across(index / columns)) * pitch
}

/// Each of the three in turn, about a metre long.
fn any_form(index: usize, random: &mut Random) -> Form {
    match index % 3 {
        0 => Form::Ball { radius: random.range(0.35..0.5) },
        1 => Form::Capsule { radius: random.range(0.25..0.35), half_length: 0.3 },
        _ => Form::Box { half: 0.375 + any_vector(random) * 0.075 },
    }
}

pub fn any_vector(random: &mut Random) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.range(-1.0..1.0)))
}

fn any_rotation(random: &mut Random) -> Quat {
    Quat::from_array([(); 4].map(|()| random.range(-1.0..1.0))).normalize()
}
