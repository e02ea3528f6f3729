//! From a player's actions to a character's controls, and from a bot's wishes to those actions.

use std::f32::consts::PI;

use linefill::maths;
use linefill::net::{Body, Protocol};
use linefill::prelude::*;
use linefill::sim::PlayerInput;

/// By the way that the athlete looks.
pub const MOVE: [&str; 4] = ["left", "right", "back", "forward"];
pub const JUMP: &str = "jump";
pub const DASH: &str = "dash";
pub const HOOK: &str = "hook";
/// Those of the camera. With both at 0, the athlete faces on as before.
pub const LOOK: [&str; 2] = ["yaw", "pitch"];
pub const ACTIONS: [&str; 9] =
    [MOVE[0], MOVE[1], MOVE[2], MOVE[3], JUMP, DASH, HOOK, LOOK[0], LOOK[1]];

/// The hook finds an anchor whose direction has at least this cosine with a line that is `LIFT` above
/// the player's, since a camera looks down on its athlete and anchors hang overhead.
const CONE: f32 = 0.6;
const LIFT: f32 = 0.6;

/// Marks a body that the hook finds by itself.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Anchor;

#[derive(Resource, Clone, Default)]
pub struct Anchors(pub Vec<Entity>);

/// What an athlete may do in a tick, besides looking round.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    /// The share of its gait's speed at which it walks. At 0 it does nothing else either.
    pub pace: f32,
    /// Whether it can dash.
    pub dashes: bool,
    /// Whether its hook, with no anchor in sight, flies at whatever the player looks at.
    pub hooks_walls: bool,
}

/// A direction or an offset without its height.
pub fn level(way: Vec3) -> Vec3 {
    way.with_y(0.0)
}

/// Sets a body's controls from a player's input.
pub fn steer<P>(
    body: &mut Body<P>,
    input: &PlayerInput,
    (tick, world): (u64, &World),
    can: Abilities,
) {
    let ([yaw, pitch], [left, right, back, forward]) = (LOOK.map(|it| input.value(it)), MOVE);
    if [yaw, pitch] != [0.0; 2] {
        body.rotation = Quat::from_rotation_y(yaw + PI);
    }
    let (ahead, character, is_free) =
        (body.rotation * Vec3::Z, &mut body.character, can.pace > 0.0);
    let way = ahead.cross(Vec3::Y) * input.axis(left, right) + ahead * input.axis(back, forward);
    character.walk = way.clamp_length_max(1.0) * can.pace;
    character.jump = is_free && input.pressed(JUMP);
    character.dash = is_free && can.dashes && input.pressed(DASH);
    character.aim = ahead;
    // Holding the button fires as soon as an anchor is in reach, and again after a miss.
    let (is_held, is_ready) = (is_free && input.held(HOOK), !character.hook);
    character.hook = is_held && character.hooked().is_some();
    if is_held && is_ready {
        let (sin, cos) = maths::sin_cos(pitch);
        let look = ahead * cos - Vec3::Y * sin;
        let anchors = world.resource::<Anchors>().0.iter().filter_map(|&anchor| {
            let path = world.get::<Oscillator3>(anchor);
            let moving = path
                .map(|it| it.position_at_tick(tick.wrapping_add(1), world.resource::<Time>().step));
            moving.or(Some(world.get::<Position3>(anchor)?.0))
        });
        let anchor = pick_anchor(body.position, look, character.gait.hook_reach, anchors);
        character.aim = anchor.map_or(look, |anchor| anchor - body.position);
        character.hook = anchor.is_some() || can.hooks_walls;
    }
}

/// The anchor within reach that is most nearly where a player looks.
pub fn pick_anchor(
    from: Vec3,
    look: Vec3,
    reach: f32,
    anchors: impl Iterator<Item = Vec3>,
) -> Option<Vec3> {
    let line = (look + Vec3::Y * LIFT).normalize_or_zero();
    let near = anchors.filter(|anchor| anchor.distance(from) <= reach);
    let scored = near.map(|anchor| ((anchor - from).normalize_or_zero().dot(line), anchor));
    scored
        .filter(|(cosine, _)| *cosine >= CONE)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|best| best.1)
}

/// What a bot does with the keys and the mouse.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hands {
    /// The level unit direction in which it looks.
    pub facing: Vec3,
    /// Where it goes, in the world, at a length of 1 for full speed.
    pub walk: Vec3,
    /// Whether it holds the button.
    pub jump: bool,
    /// Likewise.
    pub dash: bool,
    /// Likewise.
    pub hook: bool,
}

impl Hands {
    /// The most that it turns in a tick, in radians.
    const TURN: f32 = 0.12;

    /// Hands that do nothing, for an athlete that is turned so.
    pub fn idle(rotation: Quat) -> Self {
        Self { facing: level(rotation * Vec3::Z).normalize_or(Vec3::Z), ..Self::default() }
    }

    /// Turns towards a direction, no faster than a hand would.
    pub fn turn_to(&mut self, way: Vec3) {
        if let Some(way) = level(way).try_normalize() {
            let angle = maths::atan2(self.facing.cross(way).y, self.facing.dot(way));
            self.facing = Quat::from_rotation_y(angle.clamp(-Self::TURN, Self::TURN)) * self.facing;
        }
    }

    /// Sets a player's actions, rounded as a server would get them.
    pub fn write(&self, actions: &mut Actions) {
        const PITCH: f32 = 0.1;
        let (Self { facing, walk, .. }, [_, right, _, forward]) = (*self, MOVE);
        let values = [
            (LOOK[0], maths::atan2(-facing.x, -facing.z)),
            (LOOK[1], PITCH),
            (right, walk.dot(facing.cross(Vec3::Y))),
            (forward, walk.dot(facing)),
        ];
        values
            .into_iter()
            .for_each(|(action, value)| _ = actions.set(action, Protocol::as_sent(value)));
        actions.set(JUMP, self.jump).set(DASH, self.dash).set(HOOK, self.hook);
    }
}
