//! A body as users describe it, and as the scene keeps it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec3};

use crate::Refusal;
use crate::geometry::{Frame, Turn, flattened};
use crate::refusal::{bounded, within};

/// No body, piece or contact.
pub(crate) const NONE: u32 = u32::MAX;
/// In metres a second.
pub(crate) const TOP_SPEED: f32 = 2000.0;

/// A body's place in its scene. It may be given to another after the step that follows its removal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BodyId(pub u32);

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing.
    Static,
    /// The motion that it is given, whatever is in the way.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    Dynamic,
    /// The velocity that it is given, and others of its kind as they jostle. It never turns, and every
    /// other kind of body is a wall to it.
    Crowd,
}

/// How a body behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodySettings {
    /// What moves it.
    pub kind: BodyKind,
    /// The rate at which its velocity dies away, per second.
    pub linear_damping: f32,
    /// The same for its spin.
    pub angular_damping: f32,
    /// What multiplies gravity.
    pub gravity_scale: f32,
    /// Whether nothing turns it.
    pub locked_rotation: bool,
    /// Whether its path is swept against moving bodies and triggers. Every body's is against static ones.
    pub fast: bool,
}

impl BodySettings {
    /// Full gravity and no damping.
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            locked_rotation: false,
            fast: false,
        }
    }

    /// Checks it, and gives the flags of a body that has just taken it up.
    pub(super) fn flags(&self) -> Result<u32, Refusal> {
        within("linear damping", self.linear_damping, [0.0, 1e6])?;
        within("angular damping", self.angular_damping, [0.0, 1e6])?;
        within("a gravity scale", self.gravity_scale, [-1e3, 1e3])?;
        let fast = u32::from(self.fast) * Spot::FAST;
        Ok(match self.kind {
            BodyKind::Static => Spot::STATIC,
            BodyKind::Kinematic => Spot::KINEMATIC | fast,
            BodyKind::Dynamic => Spot::DYNAMIC | Spot::AWAKE | fast,
            BodyKind::Crowd => Spot::CROWD | Spot::AWAKE | fast,
        })
    }
}

/// How a body moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// The velocity of its centre of mass.
    pub linear: Vec3,
    /// Radians a second about each axis. The plane has only z.
    pub spin: Vec3,
}

impl Motion {
    /// What takes a body from one frame to another in `step` seconds.
    pub(crate) fn between(from: Frame, to: Frame, step: f32) -> Self {
        let has_turned = to.turn != from.turn;
        let angles =
            if has_turned { to.turn.after(from.turn.inverse()).angles() } else { Vec3::ZERO };
        Self { linear: (to.position - from.position) / step, spin: angles / step }
    }

    pub(super) fn checked(self, what: [&'static str; 2], flat: bool) -> Result<Self, Refusal> {
        let (linear, spin) =
            (bounded(what[0], self.linear, 1e15)?, bounded(what[1], self.spin, 1e15)?);
        Ok(Self {
            linear: flattened(linear, flat),
            spin: if flat { Vec3::Z * spin.z } else { spin },
        })
    }
}

/// The little of a body that every pair reads on every step.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Spot {
    /// Its centre of mass.
    pub position: Vec3,
    /// None once it has been removed, but [`RENEWED`](Self::RENEWED) until the next step.
    pub flags: u32,
}

impl Spot {
    pub const STATIC: u32 = 1;
    pub const KINEMATIC: u32 = 1 << 1;
    pub const DYNAMIC: u32 = 1 << 2;
    pub const CROWD: u32 = 1 << 3;
    pub const FAST: u32 = 1 << 4;
    /// It moves in this step.
    pub const AWAKE: u32 = 1 << 5;
    /// It is dynamic, and waits to be woken.
    pub const ASLEEP: u32 = 1 << 6;
    /// A joint keeps it from colliding with some other body.
    pub const EXEMPT: u32 = 1 << 7;
    /// Its contacts have to be found afresh.
    pub const STIRRED: u32 = 1 << 8;
    /// It was put where it is, so whatever it touches or touched wakes.
    pub const PLACED: u32 = 1 << 9;
    /// One of its pieces has a new fat box.
    pub const REBOXED: u32 = 1 << 10;
    /// Its old pairs are void.
    pub const RENEWED: u32 = 1 << 11;

    pub const KINDS: u32 = Self::STATIC | Self::KINEMATIC | Self::DYNAMIC | Self::CROWD;
    /// Those that last until the pairs have seen them.
    pub const NEWS: u32 = Self::STIRRED | Self::PLACED | Self::REBOXED | Self::RENEWED;

    #[inline(always)]
    pub fn is(&self, any_of: u32) -> bool {
        self.flags & any_of != 0
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Body {
    pub owner: u64,
    pub turn: Turn,
    /// Its turn when it was last stirred.
    pub stirred_at: Turn,
    pub linear: Vec3,
    pub spin: Vec3,
    /// For a crowd body, the distance that its neighbours push it in the next step.
    pub force: Vec3,
    pub torque: Vec3,
    /// The centre of mass, from its origin. Its pieces are measured from there.
    pub centre: Vec3,
    pub inverse_mass: f32,
    /// Along its own axes: the diagonal, then xy, xz and yz.
    pub inverse_inertia: [Vec3; 2],
    pub damping: [f32; 2],
    pub gravity_scale: f32,
    /// How far its pieces' cores reach from the centre. Turning changes nothing about a lone ball.
    pub reach: f32,
    /// Half the width of its thinnest piece.
    pub thickness: f32,
    /// How far it may go in a step without being swept against the scenery.
    pub stride: f32,
    /// For how many seconds it has hardly moved.
    pub rest: f32,
    /// While it sleeps, the next in the ring of bodies that wake together.
    pub next_sleeper: u32,
    pub first_piece: u32,
    pub spare: u32,
}

const _: () = assert!(size_of::<Spot>() == 16 && size_of::<Body>() == 168);

impl Body {
    /// Along the world's axes.
    #[inline]
    pub fn world_inverse_inertia(&self) -> Mat3 {
        let [Vec3 { x, y, z }, Vec3 { x: xy, y: xz, z: yz }] = self.inverse_inertia;
        let own = Mat3::from_cols(Vec3::new(x, xy, xz), Vec3::new(xy, y, yz), Vec3::new(xz, yz, z));
        let axes = self.turn.matrix();
        axes * own * axes.transpose()
    }

    /// Of the point that is `arm` from its centre.
    #[inline]
    pub fn velocity_at(&self, arm: Vec3) -> Vec3 {
        self.linear + self.spin.cross(arm)
    }

    /// The velocity that a unit impulse along `normal` gives the point at `arm`, along that normal.
    pub fn give(&self, arm: Vec3, normal: Vec3) -> f32 {
        let lever = arm.cross(normal);
        self.inverse_mass + lever.dot(self.world_inverse_inertia() * lever)
    }

    pub fn strike(&mut self, arm: Vec3, impulse: Vec3) {
        let spin = self.spin + self.world_inverse_inertia() * arm.cross(impulse);
        self.set_motion(self.linear + impulse * self.inverse_mass, spin);
    }

    /// Holds each coordinate to what squares without overflowing.
    #[inline]
    pub fn set_motion(&mut self, linear: Vec3, spin: Vec3) {
        let most = Vec3::splat(1e9);
        (self.linear, self.spin) = (linear.max(-most).min(most), spin.max(-most).min(most));
    }
}

#[derive(Clone, Default)]
pub(crate) struct Bodies {
    pub spots: Vec<Spot>,
    pub records: Vec<Body>,
    pub free: Vec<u32>,
    /// Removed since the last step, which has still to report what they touched.
    pub removed: Vec<u32>,
}

impl Bodies {
    /// About the centre of mass.
    #[inline]
    pub fn frame(&self, body: usize) -> Frame {
        Frame { position: self.spots[body].position, turn: self.records[body].turn }
    }

    /// About the origin.
    #[inline]
    pub fn origin(&self, body: usize) -> Frame {
        self.frame(body).around(-self.records[body].centre)
    }

    pub fn holds(&self, id: BodyId) -> bool {
        self.spots.get(id.0 as usize).is_some_and(|spot| spot.is(Spot::KINDS))
    }

    /// Wakes a sleeping body and its whole island. Other bodies are left alone.
    pub fn wake(&mut self, mut body: usize) {
        while self.spots[body].is(Spot::ASLEEP) {
            self.spots[body].flags ^= Spot::ASLEEP | Spot::AWAKE;
            self.records[body].rest = 0.0;
            body = self.records[body].next_sleeper as usize;
        }
    }

    /// Wakes it, and keeps it awake for a while.
    pub fn rouse(&mut self, body: usize) {
        self.wake(body);
        self.records[body].rest = 0.0;
    }
}
