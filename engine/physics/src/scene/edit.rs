//! Adds, changes and removes bodies. Everything is checked before anything is changed.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::body::{Body, NONE, Spot, TOP_SPEED};
use super::pieces::Piece;
use super::{MARGIN, Scene};
use crate::buffers::push_tight;
use crate::geometry::{Convex, Frame, Mass, flattened};
use crate::refusal::{FURTHEST, bounded, require, within};
use crate::{BodyId, BodyKind, BodySettings, Collider, Motion, Pose, Refusal};

/// The most bodies in a scene.
pub(super) const MOST_BODIES: usize = 1 << 20;

/// Where a kinematic body is to be when the next step ends.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Drive {
    pub body: u32,
    pub to: Frame,
}

/// What settings and colliders come to.
struct Build {
    flags: u32,
    body: Body,
    pieces: Vec<(Piece, Convex)>,
}

impl Build {
    fn new(settings: BodySettings, colliders: &[Collider], flat: bool) -> Result<Self, Refusal> {
        let (flags, mut mass, mut pieces) = (settings.flags()?, Mass::NONE, Vec::new());
        for (index, collider) in colliders.iter().enumerate() {
            require(
                !collider.shape.is_scenery() || flags & (Spot::STATIC | Spot::KINEMATIC) != 0,
                "a mesh or a tile grid needs a static or kinematic body",
            )?;
            collider.cut(flat, |convex| {
                pieces
                    .push((Piece::new(index, collider, settings.kind == BodyKind::Static), convex));
                if settings.kind == BodyKind::Dynamic && !collider.trigger {
                    mass.add(&convex, collider.density.into(), flat);
                }
            })?;
        }
        let mut body = Body {
            damping: [settings.linear_damping, settings.angular_damping],
            gravity_scale: settings.gravity_scale,
            thickness: 1e3,
            ..Body::zeroed()
        };
        if settings.kind == BodyKind::Dynamic {
            (mass.total > 0.0).then_some(()).ok_or(Refusal::NoMass)?;
            body.inverse_mass = 1.0 / within("a mass", mass.total as f32, [1e-9, 1e12])?;
            body.centre = mass.centre().as_vec3();
            if !settings.locked_rotation {
                let inertia = mass.inverse_inertia(flat).as_mat3();
                let [x, y, z] = [inertia.x_axis, inertia.y_axis, inertia.z_axis];
                body.inverse_inertia = [Vec3::new(x.x, y.y, z.z), Vec3::new(x.y, x.z, y.z)];
            }
        }
        let mut is_bouncy = false;
        for (piece, convex) in &mut pieces {
            *convex = convex.shifted(-body.centre);
            body.reach = body.reach.max(convex.reach());
            if !piece.is_trigger() {
                body.thickness = body.thickness.min(convex.thickness(flat));
                is_bouncy |= piece.restitution > 0.0;
            }
        }
        // A bounce from inside the floor would go too high.
        body.stride = (body.thickness / 2.0).min(if is_bouncy { MARGIN } else { f32::MAX });
        Ok(Self { flags, body, pieces })
    }
}

/// Every method that takes a [`BodyId`] panics if the scene holds no such body.
impl<const D: usize> Scene<D> {
    /// Adds a body at rest. Events and queries name it by `owner`.
    pub fn add(
        &mut self,
        owner: u64,
        settings: BodySettings,
        pose: Pose,
        colliders: &[Collider],
    ) -> Result<BodyId, Refusal> {
        let (origin, build) = (pose.checked(D == 2)?, Build::new(settings, colliders, D == 2)?);
        let bodies = &mut self.bodies;
        let has_room = bodies.spots.len() < MOST_BODIES || !bodies.free.is_empty();
        require(has_room, "a scene holds at most 1,048,576 bodies")?;
        let body = bodies.free.pop().unwrap_or_else(|| {
            push_tight(&mut bodies.spots, Spot::zeroed());
            push_tight(&mut bodies.records, Body::zeroed());
            bodies.spots.len() as u32 - 1
        });
        self.build(body as usize, owner, origin, build);
        Ok(BodyId(body))
    }

    /// Gives a body other settings and colliders. It keeps its pose, its motion and its joints.
    pub fn replace(
        &mut self,
        id: BodyId,
        settings: BodySettings,
        colliders: &[Collider],
    ) -> Result<(), Refusal> {
        let (body, build) = (self.index(id), Build::new(settings, colliders, D == 2)?);
        let (origin, motion, old) =
            (self.bodies.origin(body), self.motion(id), self.bodies.records[body]);
        self.bodies.wake(body);
        self.pieces.remove(old.first_piece);
        self.build(body, old.owner, origin, build);
        self.set_motion(id, motion)
    }

    fn build(&mut self, body: usize, owner: u64, origin: Frame, build: Build) {
        let mut first_piece = NONE;
        for (piece, convex) in build.pieces {
            first_piece = self.pieces.add(piece.on(body as u32, first_piece), convex);
        }
        let turn = origin.turn;
        self.bodies.records[body] =
            Body { owner, turn, stirred_at: turn, first_piece, ..build.body };
        let flags = &mut self.bodies.spots[body].flags;
        *flags = *flags & Spot::EXEMPT | build.flags | Spot::RENEWED | Spot::PLACED;
        self.pieces.settle(&mut self.bodies, body, origin.around(build.body.centre));
    }

    /// Removes a body and its joints. The next step wakes what it touched, and reports the partings.
    pub fn remove(&mut self, id: BodyId) {
        let body = self.index(id);
        self.bodies.wake(body);
        self.pieces.remove(std::mem::replace(&mut self.bodies.records[body].first_piece, NONE));
        self.bodies.spots[body].flags = Spot::RENEWED;
        self.bodies.removed.push(id.0);
    }

    /// Whether it holds a body of this id.
    #[inline]
    pub fn contains(&self, id: BodyId) -> bool {
        self.bodies.holds(id)
    }

    #[inline]
    #[track_caller]
    fn index(&self, id: BodyId) -> usize {
        assert!(self.bodies.holds(id), "the scene holds no {id:?}");
        id.0 as usize
    }

    /// Where a body's origin is.
    #[inline]
    pub fn pose(&self, id: BodyId) -> Pose {
        self.bodies.origin(self.index(id)).pose()
    }

    /// Puts a body somewhere at once, pushing nothing on the way.
    pub fn set_pose(&mut self, id: BodyId, pose: Pose) -> Result<(), Refusal> {
        let body = self.index(id);
        let frame = pose.checked(D == 2)?.around(self.bodies.records[body].centre);
        if frame != self.bodies.frame(body) {
            self.bodies.rouse(body);
            self.bodies.spots[body].flags |= Spot::STIRRED | Spot::PLACED;
            self.pieces.settle(&mut self.bodies, body, frame);
        }
        Ok(())
    }

    /// How a body moves.
    #[inline]
    pub fn motion(&self, id: BodyId) -> Motion {
        let body = &self.bodies.records[self.index(id)];
        Motion { linear: body.linear, spin: body.spin }
    }

    /// Sets how a body moves. A static one does not, and a crowd body does not spin.
    pub fn set_motion(&mut self, id: BodyId, motion: Motion) -> Result<(), Refusal> {
        let (body, Motion { linear, spin }) =
            (self.index(id), motion.checked(["a velocity", "a spin"], D == 2)?);
        let (spot, record) = (&mut self.bodies.spots[body], &mut self.bodies.records[body]);
        let turns = spot.is(Spot::KINEMATIC) || record.inverse_inertia[0] != Vec3::ZERO;
        if !spot.is(Spot::STATIC) {
            record.set_motion(
                linear.clamp_length_max(TOP_SPEED),
                if turns { spin } else { Vec3::ZERO },
            );
        }
        let moves = record.linear != Vec3::ZERO || record.spin != Vec3::ZERO;
        if spot.is(Spot::KINEMATIC) {
            spot.flags = spot.flags & !Spot::AWAKE | if moves { Spot::AWAKE } else { 0 };
        } else if moves {
            self.bodies.rouse(body);
        }
        Ok(())
    }

    /// Gives a kinematic body the motion that takes it exactly to a pose in the next `step` seconds.
    /// It keeps that motion afterwards.
    pub fn drive(&mut self, id: BodyId, to: Pose, step: f32) -> Result<(), Refusal> {
        let (body, to) = (self.index(id), to.checked(D == 2)?);
        require(
            self.bodies.spots[body].is(Spot::KINEMATIC),
            "only a kinematic body can be driven",
        )?;
        self.set_motion(id, Motion::between(self.bodies.frame(body), to, step))?;
        self.drives.push(Drive { body: id.0, to });
        Ok(())
    }

    /// Pushes a dynamic body at its centre of mass, and twists it, throughout the next step.
    pub fn add_force(&mut self, id: BodyId, force: Vec3, torque: Vec3) -> Result<(), Refusal> {
        let body = self.index(id);
        let push =
            Motion { linear: force, spin: torque }.checked(["a force", "a torque"], D == 2)?;
        if self.bodies.spots[body].is(Spot::DYNAMIC) && push != Motion::default() {
            self.bodies.rouse(body);
            self.bodies.records[body].force += push.linear;
            self.bodies.records[body].torque += push.spin;
        }
        Ok(())
    }

    /// Strikes a dynamic body at a point of the world, or else at its centre of mass.
    pub fn add_impulse(
        &mut self,
        id: BodyId,
        impulse: Vec3,
        at: Option<Vec3>,
    ) -> Result<(), Refusal> {
        let (body, impulse) =
            (self.index(id), flattened(bounded("an impulse", impulse, 1e15)?, D == 2));
        let spot = self.bodies.spots[body];
        let at = flattened(bounded("a point", at.unwrap_or(spot.position), FURTHEST)?, D == 2);
        if spot.is(Spot::DYNAMIC) && impulse != Vec3::ZERO {
            self.bodies.rouse(body);
            self.bodies.records[body].strike(at - spot.position, impulse);
        }
        Ok(())
    }

    /// In kilograms. It is infinite unless the body is dynamic.
    pub fn mass(&self, id: BodyId) -> f32 {
        1.0 / self.bodies.records[self.index(id)].inverse_mass
    }

    /// Whether the next step may move a body.
    pub fn is_awake(&self, id: BodyId) -> bool {
        self.bodies.spots[self.index(id)].is(Spot::AWAKE)
    }

    /// What a body was added with.
    #[inline]
    pub fn owner(&self, id: BodyId) -> u64 {
        self.bodies.records[self.index(id)].owner
    }
}
