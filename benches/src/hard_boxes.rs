//! Scenes that are hard for a sweep. None has many pairs for its boxes, so none should be slow.

use std::array::from_fn;

use linefill::Random;
use linefill_physics::{Layer, LayerMatrix, Proxy};

use crate::MovingBoxes;

/// Boxes on this layer pass through each other.
const GHOST: Layer = Layer::new(1);

/// The layers for the [`HARD_SCENES`].
pub const HARD_LAYERS: LayerMatrix = LayerMatrix::ALL.with(GHOST, GHOST, false);

/// Each scene's name, and what makes one of some number of boxes.
pub const HARD_SCENES: [(&str, fn(usize) -> Vec<Proxy<3>>); 10] = [
    ("uniform", |count| MovingBoxes::new(count).boxes),
    ("one far, one infinite, one NaN", |count| {
        altered(count, |index, proxy, _, _| match index {
            0 => *proxy = cube([1e9; 3], 1.0),
            1 => (proxy.min, proxy.max) = ([f32::NEG_INFINITY; 3], [f32::INFINITY; 3]),
            2 => proxy.min[0] = f32::NAN,
            _ => {}
        })
    }),
    ("ten huge, 2% far", |count| MovingBoxes::with_strays(count).boxes),
    ("1% rods across the room", |count| {
        altered(count, |index, proxy, _, side| {
            if index % 100 == 0 {
                (proxy.min[index / 100 % 3], proxy.max[index / 100 % 3]) = (0.0, side);
            }
        })
    }),
    ("lined up on one axis", |count| {
        altered(count, |_, proxy, random, _| {
            *proxy = cube([random.range(0.0..count as f32), 0.0, 0.0], 1.0)
        })
    }),
    ("on a diagonal", |count| {
        altered(count, |_, proxy, random, _| {
            *proxy = cube([random.range(0.0..count as f32); 3], 1.0)
        })
    }),
    ("three lines that cross", |count| {
        altered(count, |index, proxy, random, _| {
            let along = random.range(-1.0..1.0) * count as f32 / 6.0;
            *proxy = cube(from_fn(|axis| if axis == index % 3 { along } else { 0.0 }), 1.0);
        })
    }),
    ("eight far clusters", |count| {
        altered(count, |index, proxy, _, _| {
            let far = |axis: usize| (index % 8 * (axis + 1)) as f32 * 1e4;
            *proxy = cube(from_fn(|axis| proxy.min[axis] / 2.0 + far(axis)), 1.0);
        })
    }),
    ("coincident in eights", |count| {
        let places = MovingBoxes::<3>::new(count).boxes;
        (0..count).map(|index| places[index % count.div_ceil(8)]).collect()
    }),
    ("half in one heap of ghosts", |count| {
        altered(count, |index, proxy, _, side| {
            if index % 2 == 0 {
                *proxy = Proxy { layer: GHOST, ..cube([side / 2.0; 3], 1.0) };
            }
        })
    }),
];

fn cube(min: [f32; 3], side: f32) -> Proxy<3> {
    Proxy { min, max: min.map(|low| low + side), layer: Layer::DEFAULT }
}

/// The uniform scene after `alter` has had each box, with its index and the side of the room.
fn altered(count: usize, alter: impl Fn(usize, &mut Proxy<3>, &mut Random, f32)) -> Vec<Proxy<3>> {
    let (mut boxes, mut random) = (MovingBoxes::new(count).boxes, Random::new(6));
    let side = boxes.iter().map(|proxy| proxy.min[0]).fold(0.0, f32::max);
    boxes.iter_mut().enumerate().for_each(|(index, proxy)| alter(index, proxy, &mut random, side));
    boxes
}
