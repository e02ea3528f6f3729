//! Walks the tree, testing a node's eight boxes at once.

use linefill_base::lanes::{F32x8, LANES, Mask8, Simd, U32x8};
use linefill_base::{Tier, dispatch, stream};

use super::node::{LEAF, Node};
use super::{Tree, zone};

/// A split leaves at least four children in a node, so no tree grows 32 deep, and a walk leaves at
/// most seven waiting at each depth.
const MOST_WAITING: usize = 256;

/// The nodes that a walk has still to visit.
pub(crate) struct Stack([u32; MOST_WAITING]);

impl Stack {
    pub fn new() -> Self {
        Self([0; MOST_WAITING])
    }
}

/// The points `origin + direction * t`, for `t` from 0 to `reach`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray<const D: usize> {
    /// Where it starts.
    pub origin: [f32; D],
    /// It need not be of length 1.
    pub direction: [f32; D],
    /// It may be infinite.
    pub reach: f32,
}

#[inline(always)]
fn on_layers<S: Simd, const D: usize>(simd: S, node: &Node<D>, layers: u32) -> Mask8<S> {
    !(U32x8::new(simd, node.layers) & layers).eq(0)
}

#[inline(always)]
fn lanes_of(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

/// Calls `visit` with each id whose box passes `test`, as every box round it must.
#[inline(always)]
fn walk<const D: usize>(
    tree: &Tree<D>,
    Stack(stack): &mut Stack,
    test: impl Fn(&Node<D>) -> u8,
    mut visit: impl FnMut(u32),
) {
    let mut waiting = 1;
    stack[0] = tree.root;
    while waiting > 0 {
        waiting -= 1;
        let node = &tree.nodes[stack[waiting] as usize];
        for lane in lanes_of(test(node)) {
            let child = node.children[lane];
            if child & LEAF != 0 {
                visit(child ^ LEAF);
            } else {
                stream::prefetch(&tree.nodes, child as usize);
                stack[waiting] = child;
                waiting += 1;
            }
        }
    }
}

/// [`Tree::in_box`], for a caller that has many boxes and has chosen its tier.
#[inline(always)]
pub(crate) fn meeting<S: Simd, const D: usize>(
    (simd, stack): (S, &mut Stack),
    tree: &Tree<D>,
    [min, max]: [[f32; D]; 2],
    layers: u32,
    visit: impl FnMut(u32),
) {
    walk(
        tree,
        stack,
        #[inline(always)]
        |node| {
            let mut hit = on_layers(simd, node, layers);
            for axis in 0..D {
                hit &= F32x8::new(simd, node.min[axis]).le(max[axis])
                    & F32x8::new(simd, node.max[axis]).ge(min[axis]);
            }
            hit.bits()
        },
        visit,
    );
}

/// Each query takes `layers`, a bit for each layer to look at, such as a
/// [row of the matrix](crate::LayerMatrix::row). Touching counts, and a query with a NaN finds nothing.
impl<const D: usize> Tree<D> {
    /// Calls `visit` with the id of each box that overlaps the one between two corners.
    pub fn in_box(
        &self,
        tier: Tier,
        corners: [[f32; D]; 2],
        layers: u32,
        mut visit: impl FnMut(u32),
    ) {
        let _zone = zone("Tree::in_box");
        if (0..D).all(|axis| corners[0][axis] <= corners[1][axis]) {
            dispatch!(tier, simd => meeting((simd, &mut Stack::new()), self, corners, layers, &mut visit));
        }
    }

    /// Calls `visit` with the id of each box that comes within `radius` of a finite point.
    pub fn in_sphere(
        &self,
        tier: Tier,
        centre: [f32; D],
        radius: f32,
        layers: u32,
        mut visit: impl FnMut(u32),
    ) {
        let _zone = zone("Tree::in_sphere");
        if radius >= 0.0 && centre.iter().all(|along| along.is_finite()) {
            dispatch!(tier, simd => walk(self, &mut Stack::new(), #[inline(always)] |node| {
                let mut squared = F32x8::splat(simd, 0.0);
                for (axis, &along) in centre.iter().enumerate() {
                    let (min, max) = (F32x8::new(simd, node.min[axis]), F32x8::new(simd, node.max[axis]));
                    let gap = (min - along).max(along - max).max(0.0);
                    squared += gap * gap;
                }
                (on_layers(simd, node, layers) & squared.le(radius * radius)).bits()
            }, &mut visit));
        }
    }

    /// Calls `visit` with the id of each box that a ray of finite origin and direction meets, and the
    /// `t` at which it enters, nearer boxes mostly first. `visit` returns how far to look from then
    /// on: the nearest hit so far, infinity to see every box, or a negative number to stop.
    pub fn on_ray(&self, tier: Tier, ray: Ray<D>, layers: u32, visit: impl FnMut(u32, f32) -> f32) {
        let _zone = zone("Tree::on_ray");
        self.on_path(tier, ray, [0.0; D], layers, visit);
    }

    /// As [`on_ray`](Self::on_ray), for a box of these half sizes whose centre follows the ray.
    #[inline]
    pub(crate) fn on_path(
        &self,
        tier: Tier,
        ray: Ray<D>,
        half: [f32; D],
        layers: u32,
        mut visit: impl FnMut(u32, f32) -> f32,
    ) {
        let Ray { origin, direction, mut reach } = ray;
        if !origin.iter().chain(&direction).all(|along| along.is_finite()) {
            return;
        }
        let slowness = direction.map(|along| 1.0 / along);
        let (mut stack, mut waiting) = ([(0, 0.0); MOST_WAITING], 1);
        stack[0].0 = self.root;
        dispatch!(tier, simd => while waiting > 0 {
            waiting -= 1;
            let (child, entered) = stack[waiting];
            if entered > reach {
                continue;
            }
            let node = &self.nodes[child as usize];
            let (mut hit, mut near, mut far) = (on_layers(simd, node, layers), F32x8::splat(simd, 0.0), F32x8::splat(simd, reach));
            for axis in 0..D {
                let (min, max) = (F32x8::new(simd, node.min[axis]), F32x8::new(simd, node.max[axis]));
                let (top, bottom) = (origin[axis] + half[axis], origin[axis] - half[axis]);
                if slowness[axis].is_finite() {
                    let (low, high) = ((min - top) * slowness[axis], (max - bottom) * slowness[axis]);
                    (near, far) = (low.min(high).max(near), low.max(high).min(far));
                } else {
                    hit &= min.le(top) & max.ge(bottom);
                }
            }
            let (first, entries): (_, [f32; LANES]) = (waiting, near.to_array());
            let (hit, inner) = ((hit & near.le(far) & near.is_finite()).bits(), (U32x8::new(simd, node.children) & LEAF).eq(0).bits());
            let mut leaves = hit & !inner;
            let nearer = |best: usize, lane: usize| if entries[lane] < entries[best] { lane } else { best };
            while let Some(lane) = lanes_of(leaves).reduce(nearer).filter(|&lane| entries[lane] <= reach) {
                reach = reach.min(visit(node.children[lane] ^ LEAF, entries[lane]));
                leaves ^= 1 << lane;
            }
            for lane in lanes_of(hit & inner) {
                // The nearest ends on top.
                let mut at = waiting;
                while at > first && stack[at - 1].1 < entries[lane] {
                    stack[at] = stack[at - 1];
                    at -= 1;
                }
                stack[at] = (node.children[lane], entries[lane]);
                waiting += 1;
            }
        });
    }
}
