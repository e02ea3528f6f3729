//! Boxes in a square that grows with their number, so that each has about one neighbour.

use glam::Vec2;
use linefill_base::Random;
use linefill_physics::{Layer, LayerMatrix, Proxy};
use linefill_profile::{trace, update};

pub type Box2 = Proxy<2>;

const SIZE: f32 = 1.0;
/// How far a box glides in a tick.
const SPEED: f32 = 0.05;
const BULLET: Layer = Layer::new(1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Smooth,
    Shuffled,
}

#[derive(Clone)]
pub struct Scene {
    pub boxes: Vec<Box2>,
    pub layers: LayerMatrix,
    velocities: Vec<Vec2>,
    side: f32,
    motion: Motion,
    random: Random,
}

impl Scene {
    /// If it is `layered`, nine boxes in ten are bullets, which ignore each other.
    pub fn new(count: usize, motion: Motion, layered: bool) -> Self {
        let mut random = Random::new(1);
        let layer = |at| if layered && at % 10 != 0 { BULLET } else { Layer::DEFAULT };
        let mut scene = Self {
            boxes: (0..count).map(|at| Box2 { layer: layer(at), ..Box2::default() }).collect(),
            layers: LayerMatrix::ALL.with(BULLET, BULLET, false),
            velocities: (0..count).map(|_| random.direction() * SPEED).collect(),
            side: 2.0 * SIZE * (count as f32).sqrt(),
            motion,
            random,
        };
        scene.scatter();
        scene
    }

    pub fn advance(&mut self) {
        match self.motion {
            Motion::Smooth => self.glide(),
            Motion::Shuffled => self.scatter(),
        }
    }

    fn glide(&mut self) {
        trace(|trace| _ = trace.walk(&[update(&self.boxes), update(&self.velocities)]));
        for (it, velocity) in self.boxes.iter_mut().zip(&mut self.velocities) {
            let corner = Vec2::from(it.min) + *velocity;
            if corner.min_element() < 0.0 || corner.max_element() > self.side {
                let outside = corner.cmplt(Vec2::ZERO) | corner.cmpgt(Vec2::splat(self.side));
                *velocity = Vec2::select(outside, -*velocity, *velocity);
            } else {
                place(it, corner);
            }
        }
    }

    fn scatter(&mut self) {
        trace(|trace| _ = trace.touch(update(&self.boxes)));
        for it in &mut self.boxes {
            place(it, Vec2::new(self.random.unit(), self.random.unit()) * self.side);
        }
    }
}

fn place(it: &mut Box2, corner: Vec2) {
    (it.min, it.max) = (corner.into(), (corner + SIZE).into());
}
