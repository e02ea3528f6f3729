//! Plain scalar versions of the kernels, which tests hold them to.

use glam::{Vec2, Vec4};

use crate::discs::{RELAXATION, TOUCHING};
use crate::{Disc, LayerMatrix, Pair, Proxy, Ray};

/// The twin of [`Sweep::run`](crate::Sweep::run): tries every two boxes. The pairs are sorted.
pub fn pairs<const D: usize>(boxes: &[Proxy<D>], layers: &LayerMatrix) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (first, a) in boxes.iter().enumerate().filter(|(_, a)| a.is_valid()) {
        for (second, b) in boxes.iter().enumerate().skip(first + 1) {
            if a.overlaps(b) && b.is_valid() && layers.collide(a.layer, b.layer) {
                pairs.push([first as u32, second as u32]);
            }
        }
    }
    pairs
}

/// The twin of [`Tree::in_sphere`](crate::Tree::in_sphere), for one box.
pub fn in_sphere<const D: usize>(proxy: &Proxy<D>, centre: [f32; D], radius: f32) -> bool {
    let gaps =
        (0..D).map(|axis| centre[axis] - centre[axis].clamp(proxy.min[axis], proxy.max[axis]));
    centre.iter().all(|along| along.is_finite())
        && gaps.map(|gap| gap * gap).sum::<f32>() <= radius * radius
}

/// The twin of [`Tree::on_ray`](crate::Tree::on_ray), for one box: where the ray enters it.
pub fn on_ray<const D: usize>(proxy: &Proxy<D>, ray: Ray<D>) -> Option<f32> {
    let (mut near, mut far) = (0.0f32, ray.reach);
    for axis in 0..D {
        let (from, slowness) = (ray.origin[axis], 1.0 / ray.direction[axis]);
        let [low, high] = [proxy.min[axis], proxy.max[axis]].map(|side| (side - from) * slowness);
        match slowness.is_finite() {
            _ if !from.is_finite() => return None,
            true => (near, far) = (near.max(low.min(high)), far.min(low.max(high))),
            false if (proxy.min[axis]..=proxy.max[axis]).contains(&from) => {}
            false => return None,
        }
    }
    (near <= far && near.is_finite()).then_some(near)
}

/// The twin of [`Bounce::run`](crate::Bounce::run): each disc's nudge.
pub fn bounce(discs: &[Disc], pairs: &[Pair], restitution: f32) -> Vec<Vec4> {
    let mut nudges = vec![[Vec4::ZERO; 2]; discs.len()];
    for (at, pair) in pairs.iter().enumerate() {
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
                nudges[index][usize::from(at >= pairs.len() / 2)] +=
                    Vec4::from((shift, impulse)) * share;
            }
        }
    }
    nudges.into_iter().map(|[early, late]| early + late).collect()
}
