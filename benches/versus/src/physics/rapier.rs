//! Rapier in both dimensions. What it calls solver iterations are substeps.

use super::Vec3;
use super::plans::{DENSITY, FRICTION, Form, GRAVITY, Piece, Plan, STEP, SUBSTEPS};
use super::race::Engine;

/// The two crates have the same names for different types.
macro_rules! adapter {
    () => {
        struct Rapier {
            world: PhysicsWorld,
            bodies: Vec<RigidBodyHandle>,
        }

        pub fn build(plan: &Plan) -> Box<dyn Engine> {
            let mut world = PhysicsWorld::new();
            world.gravity = Vector::Y * GRAVITY;
            world.integration_parameters.dt = STEP;
            world.integration_parameters.num_solver_iterations = SUBSTEPS as usize;
            let collider = |shape| ColliderBuilder::new(shape).density(DENSITY).friction(FRICTION);
            let fixed = plan.fixed.iter().map(|piece| (shape(piece.form), pose(piece)));
            for (shape, pose) in fixed.chain(ground(plan).map(|mesh| (mesh, Pose::IDENTITY))) {
                world.insert(RigidBodyBuilder::fixed().pose(pose), collider(shape));
            }
            let add = |piece: &Piece| {
                let body = RigidBodyBuilder::dynamic().pose(pose(piece)).can_sleep(false);
                world.insert(body, collider(shape(piece.form))).0
            };
            let bodies = plan.bodies.iter().map(add).collect();
            Box::new(Rapier { world, bodies })
        }

        impl Engine for Rapier {
            fn step(&mut self) {
                self.world.step();
            }

            fn positions(&self) -> Vec<Vec3> {
                let of = |&body: &RigidBodyHandle| point(self.world.bodies[body].translation());
                self.bodies.iter().map(of).collect()
            }
        }

        pub fn shape(form: Form) -> SharedShape {
            match form {
                Form::Ball { radius } => SharedShape::ball(radius),
                Form::Capsule { radius, half_length } => {
                    SharedShape::capsule_y(half_length, radius)
                }
                Form::Box { half } => SharedShape::new(Cuboid::new(vector(half))),
            }
        }
    };
}

pub mod flat {
    use rapier2d::prelude::*;

    use super::{DENSITY, Engine, FRICTION, Form, GRAVITY, Piece, Plan, STEP, SUBSTEPS, Vec3};

    adapter!();

    fn vector(from: Vec3) -> Vector {
        Vector::new(from.x, from.y)
    }

    fn point(from: Vector) -> Vec3 {
        Vec3::new(from.x, from.y, 0.0)
    }

    fn pose(piece: &Piece) -> Pose {
        Pose::new(vector(piece.position), piece.angle())
    }

    fn ground(_: &Plan) -> Option<SharedShape> {
        None
    }
}

pub mod solid {
    use rapier3d::prelude::*;

    use super::{DENSITY, Engine, FRICTION, Form, GRAVITY, Piece, Plan, STEP, SUBSTEPS, Vec3};

    adapter!();

    pub fn vector(from: Vec3) -> Vector {
        from.to_array().into()
    }

    pub fn point(from: Vector) -> Vec3 {
        from.to_array().into()
    }

    pub fn pose(piece: &Piece) -> Pose {
        Pose::from_parts(vector(piece.position), Rotation::from_array(piece.rotation.to_array()))
    }

    /// Like the other sides' meshes, it makes no contacts with inner edges.
    fn ground(plan: &Plan) -> Option<SharedShape> {
        let mesh = plan.ground.as_ref()?;
        let vertices = mesh.vertices.iter().copied().map(vector).collect();
        let flags = TriMeshFlags::FIX_INTERNAL_EDGES;
        let shape = SharedShape::trimesh_with_flags(vertices, mesh.triangles.clone(), flags);
        Some(shape.expect("a sound mesh"))
    }
}
