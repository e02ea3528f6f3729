//! What a character is told, how it is tuned, and all that it remembers.

use glam::Vec3;

use crate::refusal::within;
use crate::{BodyId, Layer, Pose, Refusal, Rules};

/// How a character moves. Its shape is an upright capsule about its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    /// The capsule's.
    pub radius: f32,
    /// From its position to the centre of either cap.
    pub half_length: f32,
    /// Of walking, in metres a second.
    pub speed: f32,
    /// How quickly it starts and stops on the ground.
    pub acceleration: f32,
    /// The same in the air.
    pub air_acceleration: f32,
    /// What multiplies gravity.
    pub gravity_scale: f32,
    /// With which it leaves the ground.
    pub jump_speed: f32,
    /// The highest ledge that it walks up.
    pub step_height: f32,
    /// The steepest ground that it stands on, in radians.
    pub slope_limit: f32,
    /// How far it follows ground that falls away in one tick.
    pub snap: f32,
    /// For how many seconds after walking off an edge it can still jump.
    pub coyote_time: f32,
    /// For how many seconds a jump that was pressed too early is remembered.
    pub jump_buffer: f32,
    /// In metres a second.
    pub dash_speed: f32,
    /// How long a dash lasts.
    pub dash_time: f32,
    /// From the start of one dash until the next can start.
    pub dash_cooldown: f32,
    /// With which it weighs on dynamic bodies, and tugs at hooked ones.
    pub mass: f32,
    /// The most with which it pushes a dynamic body, in newtons.
    pub push_force: f32,
    /// How far the hook flies.
    pub hook_reach: f32,
    /// How quickly the rope is reeled in. At 0 it keeps its length.
    pub hook_pull: f32,
    /// It is stopped by what this layer collides with.
    pub layer: Layer,
}

impl Default for Gait {
    fn default() -> Self {
        Self {
            radius: 0.4,
            half_length: 0.5,
            speed: 6.0,
            acceleration: 60.0,
            air_acceleration: 20.0,
            gravity_scale: 2.5,
            jump_speed: 9.0,
            step_height: 0.35,
            slope_limit: 50f32.to_radians(),
            snap: 0.3,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            dash_speed: 18.0,
            dash_time: 0.15,
            dash_cooldown: 0.6,
            mass: 70.0,
            push_force: 600.0,
            hook_reach: 20.0,
            hook_pull: 4.0,
            layer: Layer::DEFAULT,
        }
    }
}

impl Gait {
    /// Whether a character can move like this.
    pub fn check(&self) -> Result<(), Refusal> {
        within("a character's radius", self.radius, [0.02, 1e3])?;
        within("a slope limit, in radians,", self.slope_limit, [0.0, 1.55])?;
        within("a character's mass", self.mass, [1e-3, 1e9])?;
        within("a push force", self.push_force, [0.0, 1e12])?;
        let others = [
            ("a half length", self.half_length),
            ("a walking speed", self.speed),
            ("an acceleration", self.acceleration),
            ("an acceleration in the air", self.air_acceleration),
            ("a gravity scale", self.gravity_scale),
            ("a jump speed", self.jump_speed),
            ("a step height", self.step_height),
            ("a snap", self.snap),
            ("coyote time", self.coyote_time),
            ("a jump buffer", self.jump_buffer),
            ("a dash speed", self.dash_speed),
            ("a dash time", self.dash_time),
            ("a dash cooldown", self.dash_cooldown),
            ("a hook's reach", self.hook_reach),
            ("a hook's pull", self.hook_pull),
        ];
        others.into_iter().try_for_each(|(what, found)| within(what, found, [0.0, 1e6]).map(drop))
    }
}

/// What a character is asked to do in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// Which way to walk. Length 1 or more is full speed.
    pub walk: Vec3,
    /// Pressed in this tick.
    pub jump: bool,
    /// Pressed in this tick. It goes the way of the walk, or else of the aim.
    pub dash: bool,
    /// Held. The hook flies when it is first pressed.
    pub hook: bool,
    /// Which way the hook flies.
    pub aim: Vec3,
}

/// A point of a body that a character stands on or hangs from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    /// Which body.
    pub body: BodyId,
    /// Its owner, which tells it from a later body of the same id.
    pub owner: u64,
    /// In the body's frame.
    pub point: Vec3,
    /// Where that was when the character last moved.
    pub world: Vec3,
}

/// All of a character's state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Character {
    /// The centre of its capsule.
    pub position: Vec3,
    /// On the ground, against the ground. Otherwise against the world.
    pub velocity: Vec3,
    /// What it stands on.
    pub ground: Option<Hold>,
    /// Of that, or zero.
    pub ground_normal: Vec3,
    /// Of that. In the air, the momentum that it left with, which steering adds to and never takes away.
    pub ground_velocity: Vec3,
    /// What its hook is in.
    pub hook: Option<Hold>,
    /// The rope's length.
    pub rope: f32,
    /// Whether the hook's control was held in the last tick.
    pub hook_held: bool,
    /// The seconds left in which it can jump.
    pub coyote: f32,
    /// The seconds left in which it will jump if it can.
    pub jump_wish: f32,
    /// The seconds left of a dash.
    pub dash_left: f32,
    /// The seconds until it can dash.
    pub dash_wait: f32,
    /// Whether a kinematic body has pressed it against something that it cannot get out of.
    pub crushed: bool,
}

/// Where a body is at the start and the end of a tick, whatever the scene says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posed {
    /// Which body.
    pub body: BodyId,
    /// At the start.
    pub before: Pose,
    /// At the end.
    pub after: Pose,
}

/// A force that a character puts on a dynamic body for the next step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shove {
    /// Which body.
    pub body: BodyId,
    /// How hard.
    pub force: Vec3,
    /// At which point of the world.
    pub at: Vec3,
}

/// The tick in which a character moves.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings<'a> {
    /// Up is against their gravity. With none, the character is seen from above and has no ground.
    pub rules: &'a Rules,
    /// In seconds.
    pub step: f32,
    /// The bodies that are not where the scene has them.
    pub posed: &'a [Posed],
}
