//! Plain scalar versions of the kernels, which tests hold them to.

use glam::Vec2;

use crate::discs::{RELAXATION, TOUCHING};
use crate::{Disc, LayerMatrix, Nudge, Pair, Proxy};

/// The twin of [`Sweep::run`](crate::Sweep::run): tries every two boxes. The pairs are sorted.
pub fn pairs<const D: usize>(boxes: &[Proxy<D>], layers: &LayerMatrix) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (first, a) in boxes.iter().enumerate().filter(|(_, a)| a.is_valid()) {
        for (second, b) in boxes.iter().enumerate().skip(first + 1) {
            let overlap =
                (0..D).all(|axis| a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis]);
            if overlap && b.is_valid() && layers.collide(a.layer, b.layer) {
                pairs.push([first as u32, second as u32]);
            }
        }
    }
    pairs
}

/// The twin of [`bounce`](crate::bounce).
pub fn bounce(discs: &[Disc], pairs: &[Pair], restitution: f32) -> Vec<Nudge> {
    let mut nudges = vec![Nudge::default(); discs.len()];
    for pair in pairs {
        let [first, second] = pair.map(|index| index as usize);
        let (a, b) = (discs[first], discs[second]);
        let apart = b.position - a.position;
        let (distance, mobility) = (apart.length(), a.inverse_mass + b.inverse_mass);
        let depth = a.radius + b.radius - distance;
        if depth > 0.0 && mobility > 0.0 {
            let normal = if distance > TOUCHING { apart * (1.0 / distance) } else { Vec2::X };
            let closing = (a.velocity - b.velocity).dot(normal).max(0.0);
            let push = normal * (1.0 / mobility);
            let (shift, impulse) =
                (push * (depth * RELAXATION), push * (closing * (1.0 + restitution)));
            for (index, share) in [(first, -a.inverse_mass), (second, b.inverse_mass)] {
                nudges[index].position += shift * share;
                nudges[index].velocity += impulse * share;
            }
        }
    }
    nudges
}
