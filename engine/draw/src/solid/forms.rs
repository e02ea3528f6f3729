//! The mesh of each form of solid.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3};
use linefill_base::lanes::LANES;
use linefill_base::maths::direction;

use super::Vectors;
use crate::{Material, Mesh, MeshPart};

/// A fan is eight loose triangles, with a block for their first, second and third corners.
pub(super) const FAN: usize = 3;
/// Steps round a capsule, from its pole to its waist, and round half a disc.
const AROUND: u32 = 14;
const DOWN: u32 = 4;
const HALF_DISC: u32 = 12;
/// Linear greys that multiply a shape's colour.
const FULL: u8 = 255;
const BAND: u8 = 150;
const EDGE: u8 = 90;
/// The share of a disc's radius that lies inside its edge.
const INSIDE: f32 = 0.86;

/// For each block of vertices: what multiplies the half sides, what the radius, and the normal.
pub(super) type Template = Vec<[Vectors; 3]>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Block,
    Capsule,
    Fan,
    FlatBlock,
    FlatCapsule,
    FlatFan,
}

impl Form {
    pub const ALL: [Self; 6] =
        [Self::Block, Self::Capsule, Self::Fan, Self::FlatBlock, Self::FlatCapsule, Self::FlatFan];

    pub fn build(self) -> (Template, Mesh) {
        let mut draft = Draft::default();
        match self {
            Self::Block => draft.block(),
            Self::Capsule => draft.capsule(),
            Self::FlatBlock => draft.flat_block(),
            Self::FlatCapsule => draft.flat_capsule(),
            Self::Fan | Self::FlatFan => draft.fan(),
        }
        let Draft { mut vertices, indices } = draft;
        vertices.resize(vertices.len().next_multiple_of(LANES), Default::default());
        let is_closed = matches!(self, Self::Block | Self::Capsule);
        let material = Material {
            double_sided: !is_closed,
            unlit: !is_closed && self != Self::Fan,
            ..Material::default()
        };
        let mesh = Mesh {
            uvs: vec![[0.0; 2]; vertices.len()],
            colors: vertices.iter().map(|&(_, grey)| [grey, grey, grey, 255]).collect(),
            parts: vec![MeshPart { indices: 0..indices.len() as u32, material }],
            indices,
            ..Mesh::default()
        };
        let block = |eight: &[([Vec3; 3], u8)]| {
            use std::array::from_fn;
            from_fn(|part| from_fn(|axis| from_fn(|lane| eight[lane].0[part][axis])))
        };
        (vertices.chunks(LANES).map(block).collect(), mesh)
    }
}

#[derive(Default)]
struct Draft {
    /// The three vectors of a [`Template`], and a grey.
    vertices: Vec<([Vec3; 3], u8)>,
    indices: Vec<u32>,
}

const SQUARE: [Vec2; 4] = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];

impl Draft {
    /// Adds a convex face whose corners go anticlockwise.
    fn face(&mut self, corners: impl IntoIterator<Item = [Vec3; 3]>, grey: u8) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.into_iter().map(|corner| (corner, grey)));
        let rest = first + 2..self.vertices.len() as u32;
        self.indices.extend(rest.flat_map(|last| [first, last - 1, last]));
    }

    /// Joins two loops of `count` vertices. Seen from the front, with `upper` above, they run right.
    fn band(&mut self, upper: u32, lower: u32, count: u32) {
        for (left, right) in (0..count).map(|at| (at, (at + 1) % count)) {
            let [a, b, c, d] = [upper + left, lower + left, lower + right, upper + right];
            self.indices.extend([a, b, c, a, c, d]);
        }
    }

    fn block(&mut self) {
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let [normal, right, up] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
            let corner = |at: Vec2| (normal + right * at.x) * side + up * at.y;
            self.face(SQUARE.map(|at| [corner(at), Vec3::ZERO, normal * side]), FULL);
        }
    }

    fn capsule(&mut self) {
        for ring in 0..2 * (DOWN + 1) {
            let (end, step) = if ring <= DOWN { (Vec3::Y, ring) } else { (Vec3::NEG_Y, ring - 1) };
            let down = direction(FRAC_PI_2 * step as f32 / DOWN as f32);
            self.vertices.extend((0..AROUND).map(|at| {
                let round = direction(TAU * at as f32 / AROUND as f32) * down.y;
                let outward = Vec3::new(round.y, down.x, round.x);
                ([end, outward, outward], if step == DOWN { BAND } else { FULL })
            }));
            if ring > 0 {
                self.band((ring - 1) * AROUND, ring * AROUND, AROUND);
            }
        }
    }

    fn fan(&mut self) {
        self.vertices = vec![([Vec3::ZERO; 3], FULL); FAN * LANES];
        let lanes = LANES as u32;
        self.indices.extend((0..lanes).flat_map(|lane| [lane, lane + lanes, lane + 2 * lanes]));
    }

    /// Adds a flat face inside a darker edge. `vertex` gives each corner, on the edge or inside it.
    fn edged(&mut self, count: u32, vertex: impl Fn(u32, bool) -> [Vec2; 2]) {
        let flat = |at, inside| {
            let [corner, outward] = vertex(at, inside);
            [corner.extend(0.0), outward.extend(0.0), Vec3::Z]
        };
        for inside in [false, true] {
            self.vertices.extend((0..count).map(|at| (flat(at, inside), EDGE)));
        }
        self.band(count, 0, count);
        self.face((0..count).map(|at| flat(at, true)), FULL);
    }

    fn flat_block(&mut self) {
        self.edged(4, |at, inside| [1.0, -f32::from(inside)].map(|it| SQUARE[at as usize] * it));
    }

    fn flat_capsule(&mut self) {
        let count = 2 * (HALF_DISC + 1);
        self.edged(count, |at, inside| {
            let (end, step) = if at <= HALF_DISC { (Vec2::Y, at) } else { (Vec2::NEG_Y, at - 1) };
            [
                end,
                direction(PI * step as f32 / HALF_DISC as f32) * if inside { INSIDE } else { 1.0 },
            ]
        });
        // The face's first corner is on +x, and shading it alone makes the spoke.
        self.vertices[2 * count as usize].1 = EDGE;
        let middle = self.vertices.len() as u32;
        self.vertices.push(([Vec3::ZERO, Vec3::ZERO, Vec3::Z], FULL));
        self.indices.truncate(6 * count as usize);
        let corner = |at: u32| 2 * count + at % count;
        self.indices.extend((0..count).flat_map(|at| [middle, corner(at), corner(at + 1)]));
    }
}
