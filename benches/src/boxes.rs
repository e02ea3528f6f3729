//! Boxes for the sweep.

use std::array::from_fn;

use linefill::Random;
use linefill_physics::{Layer, Proxy};

/// The most that a box moves along an axis in a tick: three times its size in a second.
const SPEED: f32 = 0.05;

/// Boxes with sides from 0.5 to 1.5 that drift in a room, with about one pair for each box.
pub struct MovingBoxes<const D: usize> {
    /// Where they are now.
    pub boxes: Vec<Proxy<D>>,
    velocities: Vec<[f32; D]>,
    room: [f32; D],
}

impl<const D: usize> MovingBoxes<D> {
    /// That many boxes in a square or cube.
    pub fn new(count: usize) -> Self {
        // Two boxes meet if their centres are within 1 on every axis, on average.
        Self::in_room(count, [2.0 * (count as f64 / 2.0).powf(1.0 / D as f64) as f32; D])
    }

    fn in_room(count: usize, room: [f32; D]) -> Self {
        let mut random = Random::new(1);
        let mut proxy = |_| {
            let min = room.map(|side| random.range(0.0..side));
            Proxy { min, max: min.map(|low| low + random.range(0.5..1.5)), layer: Layer::DEFAULT }
        };
        let boxes = (0..count).map(&mut proxy).collect();
        let velocities = (0..count).map(|_| from_fn(|_| random.range(-SPEED..SPEED))).collect();
        Self { boxes, velocities, room }
    }

    /// Moves them by one tick. They bounce off the walls, and any that are outside stay still.
    pub fn step(&mut self) {
        self.step_first(self.boxes.len());
    }

    /// As [`step`](Self::step), for the first `count`.
    pub fn step_first(&mut self, count: usize) {
        for (proxy, velocity) in self.boxes.iter_mut().zip(&mut self.velocities).take(count) {
            for (axis, speed) in velocity.iter_mut().enumerate() {
                if (0.0..self.room[axis]).contains(&(proxy.min[axis] + *speed)) {
                    proxy.min[axis] += *speed;
                    proxy.max[axis] += *speed;
                } else {
                    *speed = -*speed;
                }
            }
        }
    }
}

impl MovingBoxes<3> {
    /// Along a track that is 3 high and 3 wide.
    pub fn corridor(count: usize) -> Self {
        Self::in_room(count, [3.0, 3.0, count as f32 * 0.3])
    }

    /// A crowd on a plane.
    pub fn ground(count: usize) -> Self {
        let side = (count as f32 * 2.0).sqrt();
        Self::in_room(count, [side, 0.2, side])
    }

    /// In a cube, but with 2% strewn up to a million away, and ten whose sides are half the cube's.
    pub fn with_strays(count: usize) -> Self {
        let (mut scene, mut random) = (Self::new(count), Random::new(2));
        for proxy in scene.boxes.iter_mut().step_by(50) {
            proxy.min = from_fn(|_| random.range(-1e6..1e6));
            proxy.max = proxy.min.map(|low| low + 1.0);
        }
        for proxy in scene.boxes.iter_mut().skip(1).step_by(count.div_ceil(10)) {
            proxy.min = proxy.min.map(|low| low / 2.0);
            proxy.max = from_fn(|axis| proxy.min[axis] + scene.room[axis] / 2.0);
        }
        scene
    }
}
