//! Box2D, eight lanes wide, through its C interface.

use boxdd_sys::ffi::*;

use super::Vec3;
use super::plans::{DENSITY, FRICTION, Form, GRAVITY, Piece, Plan, STEP, SUBSTEPS};
use super::race::Engine;

/// Its ids are valid until it is dropped.
struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

pub fn build(plan: &Plan) -> Box<dyn Engine> {
    // SAFETY: the definition is the library's default with plain numbers changed.
    let world = unsafe {
        let gravity = b2Vec2 { x: 0.0, y: GRAVITY };
        b2CreateWorld(&b2WorldDef { gravity, enableSleep: false, ..b2DefaultWorldDef() })
    };
    let mut engine = Box2d { world, bodies: Vec::new() };
    plan.fixed.iter().for_each(|piece| _ = engine.add(piece, b2BodyType_b2_staticBody));
    let bodies = plan.bodies.iter().map(|piece| engine.add(piece, b2BodyType_b2_dynamicBody));
    engine.bodies = bodies.collect();
    Box::new(engine)
}

impl Box2d {
    fn add(&mut self, piece: &Piece, type_: b2BodyType) -> b2BodyId {
        let position = b2Vec2 { x: piece.position.x, y: piece.position.y };
        let (s, c) = linefill_base::maths::sin_cos(piece.angle());
        let on_axis = |y| b2Vec2 { x: 0.0, y };
        // SAFETY: the world is alive, and the library copies each definition during the call.
        unsafe {
            let placed =
                b2BodyDef { type_, position, rotation: b2Rot { c, s }, ..b2DefaultBodyDef() };
            let (body, mut shape) = (b2CreateBody(self.world, &placed), b2DefaultShapeDef());
            (shape.density, shape.material.friction) = (DENSITY, FRICTION);
            match piece.form {
                Form::Ball { radius } => {
                    b2CreateCircleShape(body, &shape, &b2Circle { center: on_axis(0.0), radius })
                }
                Form::Capsule { radius, half_length } => {
                    let (center1, center2) = (on_axis(-half_length), on_axis(half_length));
                    b2CreateCapsuleShape(body, &shape, &b2Capsule { center1, center2, radius })
                }
                Form::Box { half } => {
                    b2CreatePolygonShape(body, &shape, &b2MakeBox(half.x, half.y))
                }
            };
            body
        }
    }
}

impl Engine for Box2d {
    fn step(&mut self) {
        // SAFETY: the world is alive, and no other thread knows it.
        unsafe { b2World_Step(self.world, STEP, SUBSTEPS as _) }
    }

    fn positions(&self) -> Vec<Vec3> {
        // SAFETY: bodies live as long as their world.
        let positions = self.bodies.iter().map(|&body| unsafe { b2Body_GetPosition(body) });
        positions.map(|at| Vec3::new(at.x, at.y, 0.0)).collect()
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: this is the last use of the world's id.
        unsafe { b2DestroyWorld(self.world) }
    }
}
