//! Linefill's side.

use linefill_base::Tier;
use linefill_physics::{BodyId, BodyKind, BodySettings, Collider, Pose, Rules, Scene, Shape};

use super::Vec3;
use super::plans::{DENSITY, FRICTION, Form, GRAVITY, Piece, Plan, STEP, SUBSTEPS};
use super::race::Engine;

pub struct Ours<const D: usize> {
    scene: Scene<D>,
    rules: Rules,
    fixed: Vec<u64>,
    bodies: Vec<BodyId>,
}

pub fn build<const D: usize>(plan: &Plan) -> Box<dyn Engine> {
    Box::new(Ours::<D>::new(plan))
}

impl<const D: usize> Ours<D> {
    pub fn new(plan: &Plan) -> Self {
        let (mut scene, mut owner) = (Scene::default(), 0);
        let mut add = |kind, pose, shape| {
            let mut collider = Collider::new(shape);
            (collider.density, collider.material.friction) = (DENSITY, FRICTION);
            owner += 1;
            scene.add(owner - 1, BodySettings::new(kind), pose, &[collider]).expect("a sound body")
        };
        for piece in &plan.fixed {
            add(BodyKind::Static, pose(piece), shape(piece.form));
        }
        if let Some(mesh) = &plan.ground {
            let shape = Shape::Mesh { vertices: &mesh.vertices, triangles: &mesh.triangles };
            add(BodyKind::Static, Pose::IDENTITY, shape);
        }
        let bodies = plan.bodies.iter().map(|at| add(BodyKind::Dynamic, pose(at), shape(at.form)));
        let bodies = bodies.collect();
        let gravity = Vec3::Y * GRAVITY;
        let rules = Rules { gravity, substeps: SUBSTEPS, sleep: false, ..Rules::default() };
        Self { scene, rules, fixed: (0..plan.fixed.len() as u64).collect(), bodies }
    }

    /// The scene, and the owners of the plan's fixed pieces.
    pub fn for_queries(&self) -> (&Scene<D>, &[u64]) {
        (&self.scene, &self.fixed)
    }
}

fn pose(piece: &Piece) -> Pose {
    Pose { position: piece.position, rotation: piece.rotation }
}

fn shape<'a>(form: Form) -> Shape<'a> {
    match form {
        Form::Ball { radius } => Shape::Ball { radius },
        Form::Capsule { radius, half_length } => Shape::Capsule { radius, half_length },
        Form::Box { half } => Shape::Box { half },
    }
}

impl<const D: usize> Engine for Ours<D> {
    fn step(&mut self) {
        self.scene.step(Tier::best(), &self.rules, STEP);
    }

    fn positions(&self) -> Vec<Vec3> {
        self.bodies.iter().map(|&body| self.scene.pose(body).position).collect()
    }
}
