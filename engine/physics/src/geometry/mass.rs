//! Mass, centre and inertia from shape and density.

use std::f64::consts::PI;

use glam::{DMat3, DVec3};

use super::{Convex, Kind};

/// Sums about the origin, in doubles so that moving them to the centre loses nothing.
#[derive(Clone, Copy)]
pub(crate) struct Mass {
    pub total: f64,
    moment: DVec3,
    /// The sum of mass times position times position, from which inertia follows in either dimension.
    spread: DMat3,
}

fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

impl Mass {
    pub const NONE: Self = Self { total: 0.0, moment: DVec3::ZERO, spread: DMat3::ZERO };

    pub fn add(&mut self, convex: &Convex, density: f64, flat: bool) {
        let (centre, radius) = (convex.centre().as_dvec3(), f64::from(convex.radius));
        let squared = radius * radius;
        let across = DMat3::from_diagonal(DVec3::new(1.0, 1.0, if flat { 0.0 } else { 1.0 }));
        match convex.kind() {
            Kind::Ball | Kind::Capsule => {
                let [from, to] = convex.ends().map(|end| end.as_dvec3());
                let (half, axis) = (from.distance(to) / 2.0, (to - from).normalize_or_zero());
                let along = outer(axis, axis);
                // The ball's size, its spread and its halves' centres; the shaft's section and spread.
                let (ball, round, lift, section, wide) = if flat {
                    (PI * squared, 1.0 / 4.0, 4.0 / (3.0 * PI), 2.0 * radius, 1.0 / 3.0)
                } else {
                    (
                        4.0 / 3.0 * PI * squared * radius,
                        1.0 / 5.0,
                        3.0 / 8.0,
                        PI * squared,
                        1.0 / 4.0,
                    )
                };
                let caps =
                    across * (round * squared) + along * (half * (half + 2.0 * lift * radius));
                self.add_part(density * ball, centre, caps);
                let shaft = (across - along) * (wide * squared) + along * (half * half / 3.0);
                self.add_part(density * section * 2.0 * half, centre, shaft);
            }
            Kind::Box => {
                let (half, axes) = (convex.half().as_dvec3(), convex.axes().as_dmat3());
                let size = 4.0 * half.x * half.y * if flat { 1.0 } else { 2.0 * half.z };
                let spread = axes * DMat3::from_diagonal(half * half / 3.0) * axes.transpose();
                self.add_part(density * size, centre, spread);
            }
            Kind::Polygon => {
                for [from, to, _] in convex.edges() {
                    let corners = [centre, from.as_dvec3(), to.as_dvec3()];
                    let middle = corners.iter().sum::<DVec3>() / 3.0;
                    let spread: DMat3 =
                        corners.iter().map(|at| outer(at - middle, at - middle)).sum();
                    let area = (corners[1] - centre).cross(corners[2] - centre).z / 2.0;
                    self.add_part(density * area, middle, spread / 12.0);
                }
            }
            Kind::Triangle => {}
        }
    }

    fn add_part(&mut self, mass: f64, centre: DVec3, spread: DMat3) {
        self.total += mass;
        self.moment += centre * mass;
        self.spread += (spread + outer(centre, centre)) * mass;
    }

    pub fn centre(&self) -> DVec3 {
        self.moment / self.total
    }

    /// About the centre. In the plane, only turning about z is possible.
    pub fn inverse_inertia(&self, flat: bool) -> DMat3 {
        let spread = self.spread - outer(self.centre(), self.moment);
        let trace = spread.x_axis.x + spread.y_axis.y + spread.z_axis.z;
        if flat {
            return DMat3::from_diagonal(DVec3::Z / trace);
        }
        // The small extra keeps a needle's inertia about its own axis from vanishing.
        (DMat3::IDENTITY * (trace * (1.0 + 1e-6)) - spread).inverse()
    }
}
