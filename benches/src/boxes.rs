//! Boxes for the sweep.

use std::array::from_fn;

use linefill::Random;
use linefill_physics::{Layer, Proxy};

/// The most that a box moves along an axis in a tick: three times its size in a second.
const SPEED: f32 = 0.05;

/// Boxes with sides from 0.5 to 1.5 that drift in a square or cube, about one pair for each box.
pub struct MovingBoxes<const D: usize> {
    /// Where they are now.
    pub boxes: Vec<Proxy<D>>,
    velocities: Vec<[f32; D]>,
    side: f32,
}

impl<const D: usize> MovingBoxes<D> {
    /// That many boxes.
    pub fn new(count: usize) -> Self {
        // Two boxes meet if their centres are within 1 on every axis, on average.
        let side = 2.0 * (count as f64 / 2.0).powf(1.0 / D as f64) as f32;
        let mut random = Random::new(1);
        let mut proxy = |_| {
            let min = from_fn(|_| random.range(0.0..side));
            Proxy { min, max: min.map(|low| low + random.range(0.5..1.5)), layer: Layer::DEFAULT }
        };
        let boxes = (0..count).map(&mut proxy).collect();
        let velocities = (0..count).map(|_| from_fn(|_| random.range(-SPEED..SPEED))).collect();
        Self { boxes, velocities, side }
    }

    /// Moves them by one tick. They bounce off the walls.
    pub fn step(&mut self) {
        for (proxy, velocity) in self.boxes.iter_mut().zip(&mut self.velocities) {
            for (axis, speed) in velocity.iter_mut().enumerate() {
                if !(0.0..self.side).contains(&(proxy.min[axis] + *speed)) {
                    *speed = -*speed;
                }
                proxy.min[axis] += *speed;
                proxy.max[axis] += *speed;
            }
        }
    }
}
