//! Box3D through its C interface. Four lanes are the widest that it has.

use std::ptr::null_mut;

use boxddd_sys::ffi::*;

use super::Vec3;
use super::plans::{DENSITY, FRICTION, Form, GRAVITY, Mesh, Piece, Plan, STEP, SUBSTEPS};
use super::race::Engine;

/// Its ids are valid until it is dropped.
struct Box3d {
    world: b3WorldId,
    bodies: Vec<b3BodyId>,
    /// The world borrows it.
    mesh: Option<*mut b3MeshData>,
}

fn vector(Vec3 { x, y, z }: Vec3) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn surface() -> b3ShapeDef {
    // SAFETY: it only returns a value.
    let mut shape = unsafe { b3DefaultShapeDef() };
    (shape.density, shape.baseMaterial.friction) = (DENSITY, FRICTION);
    shape
}

pub fn build(plan: &Plan) -> Box<dyn Engine> {
    // SAFETY: the definition is the library's default with plain numbers changed.
    let world = unsafe {
        let gravity = vector(Vec3::Y * GRAVITY);
        b3CreateWorld(&b3WorldDef { gravity, enableSleep: false, ..b3DefaultWorldDef() })
    };
    let mut engine = Box3d { world, bodies: Vec::new(), mesh: None };
    engine.mesh = plan.ground.as_ref().map(|mesh| engine.add_ground(mesh));
    plan.fixed.iter().for_each(|piece| _ = engine.add(piece, b3BodyType_b3_staticBody));
    let bodies = plan.bodies.iter().map(|piece| engine.add(piece, b3BodyType_b3_dynamicBody));
    engine.bodies = bodies.collect();
    Box::new(engine)
}

impl Box3d {
    fn add(&mut self, piece: &Piece, type_: b3BodyType) -> b3BodyId {
        let position = vector(piece.position);
        let rotation = b3Quat { v: vector(piece.rotation.xyz()), s: piece.rotation.w };
        let (shape, on_axis) = (surface(), |y: f32| vector(Vec3::Y * y));
        // SAFETY: the world is alive, and the library copies each definition during the call. A
        // hull's header comes first and gives offsets into the rest, so the pointer is to the whole.
        unsafe {
            let placed = b3BodyDef { type_, position, rotation, ..b3DefaultBodyDef() };
            let body = b3CreateBody(self.world, &placed);
            match piece.form {
                Form::Ball { radius } => {
                    b3CreateSphereShape(body, &shape, &b3Sphere { center: on_axis(0.0), radius })
                }
                Form::Capsule { radius, half_length } => {
                    let (center1, center2) = (on_axis(-half_length), on_axis(half_length));
                    b3CreateCapsuleShape(body, &shape, &b3Capsule { center1, center2, radius })
                }
                Form::Box { half } => {
                    let hull = b3MakeBoxHull(half.x, half.y, half.z);
                    b3CreateHullShape(body, &shape, (&raw const hull).cast())
                }
            };
            body
        }
    }

    fn add_ground(&mut self, mesh: &Mesh) -> *mut b3MeshData {
        let mut vertices: Vec<_> = mesh.vertices.iter().copied().map(vector).collect();
        let mut indices: Vec<_> = mesh.triangles.iter().flatten().map(|&at| at as i32).collect();
        let definition = b3MeshDef {
            vertices: vertices.as_mut_ptr(),
            indices: indices.as_mut_ptr(),
            materialIndices: null_mut(),
            weldTolerance: 0.0,
            vertexCount: vertices.len() as _,
            triangleCount: mesh.triangles.len() as _,
            weldVertices: false,
            useMedianSplit: false,
            identifyEdges: true,
        };
        // SAFETY: the counts are those of the arrays, which outlive the call that copies them. The
        // result is checked, and freed only after the world.
        unsafe {
            let data = b3CreateMesh(&definition, null_mut(), 0);
            assert!(!data.is_null(), "Box3D refused the mesh");
            let body = b3CreateBody(self.world, &b3DefaultBodyDef());
            b3CreateMeshShape(body, &surface(), data, vector(Vec3::ONE));
            data
        }
    }
}

impl Engine for Box3d {
    fn step(&mut self) {
        // SAFETY: the world is alive, and no other thread knows it.
        unsafe { b3World_Step(self.world, STEP, SUBSTEPS as _) }
    }

    fn positions(&self) -> Vec<Vec3> {
        // SAFETY: bodies live as long as their world.
        let positions = self.bodies.iter().map(|&body| unsafe { b3Body_GetPosition(body) });
        positions.map(|at| Vec3::new(at.x, at.y, at.z)).collect()
    }
}

impl Drop for Box3d {
    fn drop(&mut self) {
        // SAFETY: this is the last use of either, and the mesh goes after the world that borrows it.
        unsafe {
            b3DestroyWorld(self.world);
            self.mesh.inspect(|&mesh| b3DestroyMesh(mesh));
        }
    }
}
