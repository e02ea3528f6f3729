//! Merges triangles across their longest edges first, while the result is convex and flat.

use std::cmp::Reverse;

use super::NONE;
use super::cover::Surface;

const MOST_SIDES: usize = 16;

/// No corner of a polygon is more than `tolerance` above or below the plane of its largest triangle.
pub fn polygons(surface: &Surface, tolerance: f32) -> Vec<Vec<u32>> {
    let at = |point: u32| surface.points[point as usize].at;
    let ring = |&corners: &[u32; 3]| if corners[0] == NONE { Vec::new() } else { corners.into() };
    let mut rings: Vec<Vec<u32>> = surface.triangles.iter().map(ring).collect();
    let mut edges = Vec::new();
    for (one, &[a, b, c]) in (0..).zip(&surface.triangles).filter(|(_, it)| it[0] != NONE) {
        for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from < to) {
            let length = (at(to) - at(from)).as_dvec2().length_squared() as u64;
            let other = surface.left_of(to, from);
            edges.extend(other.map(|(other, _)| (Reverse(length), [from, to], [one, other])));
        }
    }
    edges.sort_unstable();

    // A ring is kept under the number of its largest triangle.
    let mut merged_into = vec![NONE; rings.len()];
    for (_, [from, to], sides) in edges {
        let [one, other] = sides.map(|mut side: u32| {
            while merged_into[side as usize] != NONE {
                side = merged_into[side as usize];
            }
            side as usize
        });
        let after = |ring: usize, first: u32| {
            let (ring, sides) = (&rings[ring], rings[ring].len());
            ring.iter().copied().cycle().skip_while(move |&it| it != first).take(sides - 1)
        };
        let joined: Vec<_> = after(one, to).chain(after(other, from)).collect();
        let is_convex = |first: usize| {
            let corners @ [a, b, c] = [0, 1, 2].map(|step| joined[(first + step) % joined.len()]);
            let onward = (at(b) - at(a)).as_dvec2().dot((at(c) - at(b)).as_dvec2());
            surface.area(corners) > 0 || surface.area(corners) == 0 && onward > 0.0
        };
        let area = |ring: usize| surface.area(surface.triangles[ring]);
        let (large, small) = if area(one) >= area(other) { (one, other) } else { (other, one) };
        let widen = |point: u32| surface.points[point as usize].widen();
        let [a, b, c] = surface.triangles[large].map(widen);
        let normal = (b - a).cross(c - a);
        let is_flat =
            |&point: &u32| normal.dot(widen(point) - a).abs() <= f64::from(tolerance) * normal.z;
        if joined.len() <= MOST_SIDES
            && (0..joined.len()).all(is_convex)
            && joined.iter().all(is_flat)
        {
            (rings[large], rings[small], merged_into[small]) = (joined, Vec::new(), large as u32);
        }
    }
    rings.retain(|ring| !ring.is_empty());
    rings
}
