//! Doors that swing away from whoever comes near.
//!
//! The navmesh knows nothing of them. So an unlocked one never stops a robber, and one that is moving
//! stops nobody.

use linefill::maths;
use linefill::prelude::*;
use linefill::sim::{Machine, Rule};

use super::guest::Guest;
use super::heist::Heist;
use super::{Cue, What, is_within};

/// The layer of unlocked doors.
pub const LAYER: &str = "doors";
const WIDEST: f32 = 1.62;
const OPENING_SECONDS: f32 = 0.35;
const CLOSING_SECONDS: f32 = 0.7;
/// How near to its middle someone opens it, and holds it open.
const OPENS_WITHIN: f32 = 1.9;
const HOLDS_WITHIN: f32 = 2.6;

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Swing {
    #[default]
    Locked,
    /// It is locked, and the guest is at it.
    Tried,
    Shut,
    Opening,
    Open,
    Closing,
}

struct Facts {
    is_locked: bool,
    is_tried: bool,
    is_wanted: bool,
    is_held: bool,
    openness: f32,
}

const RULES: [Rule<Swing, Facts>; 9] = [
    Rule::new(Swing::Locked, Swing::Shut, |it, _| !it.is_locked),
    Rule::new(Swing::Locked, Swing::Tried, |it, _| it.is_tried),
    Rule::new(Swing::Tried, Swing::Locked, |it, seconds| {
        !it.is_locked || !it.is_tried && seconds > 2.0
    }),
    Rule::new(Swing::Shut, Swing::Opening, |it, _| it.is_wanted),
    Rule::new(Swing::Opening, Swing::Open, |it, _| it.openness >= 1.0),
    Rule::new(Swing::Open, Swing::Open, |it, _| it.is_held),
    Rule::new(Swing::Open, Swing::Closing, |_, seconds| seconds > 5.0),
    Rule::new(Swing::Closing, Swing::Opening, |it, _| it.is_wanted),
    Rule::new(Swing::Closing, Swing::Shut, |it, _| it.openness <= 0.0),
];

/// Its position is the foot of its hinge, and its leaf lies along +x.
#[derive(Component, Clone, Copy, Debug)]
pub struct SwingDoor {
    pub width: f32,
    /// The step from which it is unlocked.
    pub locked_until: u32,
    swing: Machine<Swing>,
    /// From 0 to 1, and the sign of its turn.
    openness: f32,
    side: f32,
    /// How it is turned when it is shut, once that has been noted.
    shut: Option<Quat>,
}

impl Default for SwingDoor {
    fn default() -> Self {
        Self {
            width: 1.3,
            locked_until: 0,
            swing: Machine::default(),
            openness: 0.0,
            side: 1.0,
            shut: None,
        }
    }
}

type Doors = (
    &'static mut SwingDoor,
    &'static Position3,
    &'static mut Rotation,
    &'static mut RigidBody,
    &'static mut Colliders3,
);

pub fn swing(
    (mut doors, people): (Query<Doors>, Query<(&Position3, Option<&Guest>), With<Character3>>),
    (heist, time, mut cues): (Res<Heist>, Res<Time>, EventWriter<Cue>),
) {
    for (door, Position3(hinge), mut turn, mut body, mut colliders) in &mut doors {
        let shut = *door.shut.get_or_insert(turn.0);
        let middle = hinge + shut * Vec3::new(door.width / 2.0, 1.0, 0.0);
        let within = |reach| people.iter().filter(move |it| is_within(reach, it.0.0, middle));
        let opener = within(OPENS_WITHIN).next().map(|it| it.0.0);
        let facts = Facts {
            is_locked: heist.step < door.locked_until,
            is_tried: within(1.3).any(|it| it.1.is_some()),
            is_wanted: opener.is_some(),
            is_held: within(HOLDS_WITHIN).next().is_some(),
            openness: door.openness,
        };
        let before = door.swing.state();
        match (before, door.swing.step(&RULES, &facts)) {
            (_, Some(Swing::Tried)) => cues.send(What::Locked.at(middle)),
            (Swing::Locked, Some(Swing::Shut)) => {
                colliders.0.iter_mut().for_each(|it| it.layer = LAYER.into())
            }
            (_, Some(Swing::Shut)) => cues.send(What::DoorShut.at(middle)),
            (Swing::Shut, Some(Swing::Opening)) => {
                door.side = (shut * Vec3::Z).dot(opener.unwrap_or(middle) - middle).signum();
                cues.send(What::DoorOpened.at(middle));
            }
            _ => {}
        }
        let rate = match door.swing.state() {
            Swing::Opening => 1.0 / OPENING_SECONDS,
            Swing::Closing => -1.0 / CLOSING_SECONDS,
            _ => 0.0,
        };
        if body.simulated != (rate == 0.0) {
            body.simulated = rate == 0.0;
        }
        if rate != 0.0 {
            door.openness = (door.openness + rate * time.step).clamp(0.0, 1.0);
            let eased = door.openness * (2.0 - door.openness);
            let (sin, cos) = maths::sin_cos(door.side * WIDEST * eased / 2.0);
            turn.0 = Quat::from_xyzw(0.0, sin, 0.0, cos) * shut;
        }
    }
}
