//! The few solids that everything is built from.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use linefill_base::maths::sin_cos;

use super::workshop::Workshop;

/// The point some turns round the unit circle.
pub fn round(turns: f32) -> Vec2 {
    let (sin, cos) = sin_cos(turns * TAU);
    vec2(cos, sin)
}

impl Workshop {
    /// A box with its edges cut off, so that they catch the light. Grain runs along its longer sides.
    pub fn block(&mut self, centre: [f32; 3], size: [f32; 3], bevel: f32) -> &mut Self {
        let (inner, shift) =
            (Vec3::from(size) / 2.0 - bevel, vec2(self.random.unit(), self.random.unit()));
        let corners: [[u16; 3]; 8] = std::array::from_fn(|corner| {
            let signs = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            [0, 1, 2].map(|axis| {
                let normal = Vec3::AXES[axis] * signs;
                let (at, [u, v]) =
                    (inner * signs + normal * bevel, [(axis + 1) % 3, (axis + 2) % 3]);
                let uv = if size[u] >= size[v] { vec2(at[u], at[v]) } else { vec2(at[v], at[u]) };
                self.vertex(at + Vec3::from(centre), normal, uv + shift)
            })
        });
        for [axis, next, last] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            let ring = [0, 1 << next, 1 << next | 1 << last, 1 << last];
            for side in [0, 1 << axis] {
                self.face(&ring.map(|corner| corners[corner | side][axis]));
            }
            for [a, b] in ring.map(|corner| [corners[corner], corners[corner | 1 << axis]]) {
                self.face(&[a[next], b[next], b[last], a[last]]);
            }
        }
        corners.iter().for_each(|corner| self.face(corner));
        self
    }

    /// A block between two corners.
    pub fn span(&mut self, from: [f32; 3], to: [f32; 3], bevel: f32) -> &mut Self {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        self.block(from.midpoint(to).into(), (to - from).abs().into(), bevel)
    }

    /// A box with round edges.
    pub fn cushion(&mut self, centre: [f32; 3], size: [f32; 3], radius: f32) -> &mut Self {
        let inner = Vec3::from(size) / 2.0 - radius;
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            let [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
            self.grid([5, 5], |column, row| {
                let (mut core, mut out) = (inner * sign, Vec3::splat(sign));
                for (along, step) in [(u, column), (v, row)] {
                    core[along] = if step < 3 { -inner[along] } else { inner[along] };
                    out[along] = [-1.0, -0.4, 0.0, 0.0, 0.4, 1.0][usize::from(step)];
                }
                let (normal, flat) = (out.normalize(), core + out * radius * 0.8);
                (Vec3::from(centre) + core + normal * radius, normal, vec2(flat[u], flat[v]))
            });
        }
        self
    }

    /// Turns radii and heights round an upright axis. The outside is on the right of a rising
    /// profile, and a point given twice is a sharp edge.
    pub fn lathe(&mut self, base: [f32; 3], sides: u16, profile: &[[f32; 2]]) -> &mut Self {
        let point = |at: usize| Vec2::from(profile[at.min(profile.len() - 1)]);
        let widest = profile.iter().fold(0.0, |most, it| it[0].max(most));
        self.grid([sides, profile.len() as u16 - 1], |side, row| {
            let (row, turns) = (usize::from(row), f32::from(side) / f32::from(sides));
            let (here, way) = (point(row), round(turns));
            let along = (here - point(row.saturating_sub(1))).normalize_or_zero()
                + (point(row + 1) - here).normalize_or_zero();
            let length: f32 = (0..row).map(|at| point(at).distance(point(at + 1))).sum();
            let position = Vec3::from(base) + vec3(way.x * here.x, here.y, way.y * here.x);
            (
                position,
                vec3(way.x * along.y, -along.x, way.y * along.y),
                vec2(length, turns * TAU * widest),
            )
        });
        self
    }

    /// Turns a profile with its corners rounded.
    pub fn pot(&mut self, base: [f32; 3], sides: u16, profile: &[[f32; 2]]) -> &mut Self {
        let cut = |two: &[[f32; 2]]| {
            [0.25, 0.75].map(|it| Vec2::from(two[0]).lerp(two[1].into(), it).into())
        };
        let between = Vec::from_iter(profile.windows(2).flat_map(cut));
        self.lathe(base, sides, &[&profile[..1], &between, &profile[profile.len() - 1..]].concat())
    }

    /// An upright rod, closed on top.
    pub fn rod(&mut self, base: [f32; 3], height: f32, [low, high]: [f32; 2]) -> &mut Self {
        let sides = if low.max(high) > 0.05 { 20 } else { 8 };
        self.lathe(base, sides, &[[low, 0.0], [high, height], [high, height], [0.0, height]])
    }

    pub fn ball(&mut self, centre: [f32; 3], radius: f32, sides: u16) -> &mut Self {
        let point = |row| (round(f32::from(row) / f32::from(sides) - 0.25) * radius).into();
        self.lathe(centre, sides, &Vec::from_iter((0..=sides / 2).map(point)))
    }

    /// A smooth sheet, given its point for each pair of shares. Its front is where the first runs
    /// to the right and the second up.
    pub fn sheet(
        &mut self,
        steps: [u16; 2],
        metres: Vec2,
        point: impl Fn(Vec2) -> Vec3,
    ) -> &mut Self {
        self.grid(steps, |column, row| {
            let at = vec2(column.into(), row.into()) / Vec2::from(steps.map(f32::from));
            let slope = |way: Vec2| (point(at + way * 1e-3) - point(at - way * 1e-3)) * 500.0;
            (point(at), slope(Vec2::X).cross(slope(Vec2::Y)).normalize_or(Vec3::Y), at * metres)
        });
        self
    }

    /// A pipe along a curve that never runs along z.
    pub fn tube(&mut self, steps: [u16; 2], radius: f32, curve: impl Fn(f32) -> Vec3) -> &mut Self {
        self.grid(steps, |step, side| {
            let at = vec2(step.into(), side.into()) / Vec2::from(steps.map(f32::from));
            let ahead = (curve(at.x + 1e-3) - curve(at.x - 1e-3)).normalize();
            let (aside, way) = (ahead.cross(Vec3::Z).normalize(), round(at.y));
            let normal = aside * way.x + ahead.cross(aside) * way.y;
            (curve(at.x) + normal * radius, normal, at)
        });
        self
    }

    /// A flat parallelogram, with its front where `across` runs to the right and `up` upwards.
    pub fn quad(&mut self, corner: [f32; 3], across: [f32; 3], up: [f32; 3]) -> &mut Self {
        let [corner, across, up] = [corner, across, up].map(Vec3::from);
        self.grid([1, 1], |column, row| {
            let at = corner + across * f32::from(column) + up * f32::from(row);
            (at, across.cross(up), vec2(at.dot(across.normalize()), -at.dot(up.normalize())))
        });
        self
    }

    /// A whole picture that faces +z.
    pub fn canvas(&mut self, centre: [f32; 3], size: [f32; 2]) -> &mut Self {
        self.grid([1, 1], |column, row| {
            let at = vec2(column.into(), row.into());
            let offset = (at - 0.5) * vec2(size[0], -size[1]);
            (Vec3::from(centre) + offset.extend(0.0), Vec3::Z, at)
        });
        self
    }

    /// A rod between any two points, which tapers between two radii. Its ends are blunt cones.
    pub fn strut(&mut self, from: [f32; 3], to: [f32; 3], [near, far]: [f32; 2]) -> &mut Self {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        let (along, sides) = ((to - from).normalize(), if near < 0.009 { 5 } else { 8 });
        let (aside, over) = along.any_orthonormal_pair();
        let rings = [
            (from - along * near * 0.5, 0.0, -1.0),
            (from, near, -0.1),
            (to, far, 0.1),
            (to + along * far * 0.5, 0.0, 1.0),
        ];
        self.grid([sides, 3], |side, row| {
            let (way, (centre, radius, tilt)) =
                (round(f32::from(side) / f32::from(sides)), rings[usize::from(row)]);
            let out = aside * way.x + over * way.y;
            let normal = out * (1.0 - f32::abs(tilt)) + along * tilt;
            (centre + out * radius, normal, vec2(centre.distance(from), way.x * near))
        });
        self
    }

    /// Draws a rising profile of depths and heights along x, as a skirting or a cornice.
    pub fn moulding(&mut self, [from, to]: [f32; 2], y: f32, profile: &[[f32; 2]]) -> &mut Self {
        for [[z, low], [next_z, high]] in profile.array_windows() {
            self.quad([from, y + low, *z], [to - from, 0.0, 0.0], [0.0, high - low, next_z - z]);
        }
        self
    }
}
