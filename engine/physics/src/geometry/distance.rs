//! The gap between any two pieces, and when a moving one closes it.
//!
//! The gap is the point nearest to the origin among all differences of the two cores' points. A
//! simplex of such differences walks towards it (Gilbert, Johnson and Keerthi), in doubles so that a
//! small shape near a vast one still gets a true normal.

use glam::{DVec3, Vec3};

use super::Convex;

const MOST_STEPS: usize = 32;
/// A journey ends when it is this near to the gap that it seeks.
const NEAR_ENOUGH: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Between the surfaces. It is not above 0 if they overlap, but is no true depth if the cores do.
    pub distance: f32,
    /// From the first towards the second.
    pub normal: Vec3,
    /// On the first.
    pub point: Vec3,
}

/// The weights of the chosen corners whose sum is the point of their hull nearest to the origin.
fn nearest(corners: &[DVec3; 4], chosen: u8) -> ([f64; 4], DVec3) {
    let (mut indices, mut count) = ([0; 4], 0);
    for index in (0..4).filter(|index| chosen >> index & 1 != 0) {
        indices[count] = index;
        count += 1;
    }
    let [a, b, c, d] = indices.map(|index| corners[index]);
    let shares = match count {
        1 => [1.0, 0.0, 0.0, 0.0],
        2 => [b.dot(b - a), a.dot(a - b), 0.0, 0.0],
        3 => {
            let normal = (b - a).cross(c - a);
            [normal.dot(b.cross(c)), normal.dot(c.cross(a)), normal.dot(a.cross(b)), 0.0]
        }
        _ => [b.dot(c.cross(d)), -a.dot(c.cross(d)), a.dot(b.cross(d)), -a.dot(b.cross(c))],
    };
    let whole: f64 = shares.iter().sum();
    let is_needed = |at: usize| shares[at] * whole > 0.0;
    if (0..count).all(is_needed) {
        let (mut weights, mut point) = ([0.0; 4], DVec3::ZERO);
        for at in 0..count {
            weights[indices[at]] = shares[at] / whole;
            point += corners[indices[at]] * weights[indices[at]];
        }
        return (weights, point);
    }
    let without = |at: usize| nearest(corners, chosen & !(1 << indices[at]));
    let sides = (0..count).filter(|&at| !is_needed(at)).map(without);
    let best = sides.min_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()));
    best.unwrap_or(([1.0, 0.0, 0.0, 0.0], a))
}

pub(crate) fn gap(first: &Convex, second: &Convex) -> Gap {
    let guess = (second.centre() - first.centre()).normalize_or(Vec3::Y);
    let (mut corners, mut on_first) = ([DVec3::ZERO; 4], [Vec3::ZERO; 4]);
    let (mut weights, mut apart, mut squared) = ([0.0; 4], guess.as_dvec3(), f64::INFINITY);
    for _ in 0..MOST_STEPS {
        let chosen: u8 = (0..4).map(|at| u8::from(weights[at] > 0.0) << at).sum();
        if chosen == 0b1111 || squared < 1e-14 {
            squared = 0.0;
            break;
        }
        let (free, direction) = (chosen.trailing_ones() as usize, apart.as_vec3());
        on_first[free] = first.support(direction);
        corners[free] = second.support(-direction).as_dvec3() - on_first[free].as_dvec3();
        if corners[free].dot(apart) >= squared * (1.0 - 1e-9) {
            break;
        }
        let nearer = nearest(&corners, chosen | 1 << free);
        if nearer.1.length_squared() >= squared {
            break;
        }
        (weights, apart, squared) = (nearer.0, nearer.1, nearer.1.length_squared());
    }
    let core: DVec3 = (0..4).map(|at| on_first[at].as_dvec3() * weights[at]).sum();
    let distance = squared.sqrt();
    let (normal, swell) =
        if squared > 0.0 { ((apart / distance).as_vec3(), first.radius) } else { (guess, 0.0) };
    Gap {
        distance: distance as f32 - first.radius - second.radius,
        normal,
        point: core.as_vec3() + normal * swell,
    }
}

/// The first time, up to `end`, at which a gap has shrunk to `target`; or 0 if it starts within `near`.
///
/// In one unit of time the second piece moves by `travel` against the first, and turning moves no
/// point further than `swing`. Each step is as long as that allows, so none goes past the answer.
pub(crate) fn approach(
    gap_at: impl Fn(f32) -> Gap,
    (travel, swing): (Vec3, f32),
    target: f32,
    near: f32,
    end: f32,
) -> Option<(f32, Gap)> {
    let (mut time, mut gap) = (0.0, gap_at(0.0));
    for _ in 0..MOST_STEPS {
        if gap.distance <= if time == 0.0 { near.max(target) } else { target } + NEAR_ENOUGH {
            break;
        }
        let closing = swing - gap.normal.dot(travel);
        time += (gap.distance - target - NEAR_ENOUGH / 2.0) / closing;
        if closing <= 0.0 || time > end {
            return None;
        }
        // So near, rounding in the corners would turn the normal of two sharp shapes.
        let next = gap_at(time);
        let is_sure = next.distance > 10.0 * NEAR_ENOUGH || next.normal.dot(gap.normal) < 0.99999;
        let normal = if is_sure && next.distance > 0.0 { next.normal } else { gap.normal };
        gap = Gap { normal, ..next };
    }
    Some((time, gap))
}
