//! The player: looking, walking and being hurt.

use linefill::maths;
use linefill::prelude::*;
use linefill::sim::Shot;

use super::weapons::Arms;
use super::{Cue, What, action, level};

pub const FULL_HEALTH: f32 = 100.0;
/// From the guest's position up to the eyes.
pub const EYE: f32 = 0.72;
/// One who is below this has fallen out of the level.
const ABYSS: f32 = -100.0;

#[derive(Component, Clone, Debug)]
pub struct Guest {
    /// How the guest faces until the player looks elsewhere: radians from +z towards +x.
    pub yaw: f32,
    pub health: f32,
    pub arms: Arms,
    /// Whether the level has been made ready for play.
    pub(super) has_begun: bool,
    looking: Option<Vec3>,
}

impl Default for Guest {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            health: FULL_HEALTH,
            arms: Arms::default(),
            has_begun: false,
            looking: None,
        }
    }
}

impl Guest {
    /// The unit direction of the eyes and the weapon.
    pub fn aim(&self) -> Vec3 {
        let (sin, cos) = maths::sin_cos(self.yaw);
        self.looking.unwrap_or(Vec3::new(sin, 0.0, cos))
    }

    /// The unit directions to the right and ahead, along the floor.
    pub(super) fn axes(aim: Vec3) -> [Vec3; 2] {
        let ahead = level(aim).normalize_or(Vec3::Z);
        [ahead.cross(Vec3::Y), ahead]
    }
}

pub fn look_and_walk(
    mut guests: Query<(&mut Guest, &mut Character3)>,
    (inputs, standing): (Res<Inputs>, Res<Standing>),
) {
    let (input, [left, right, back, forward]) = (inputs.player(0), action::MOVE);
    for (guest, character) in &mut guests {
        character.walk = Vec3::ZERO;
        if !standing.is_over() {
            let aim = Vec3::from(action::AIM.map(|axis| input.value(axis)));
            guest.looking = aim.try_normalize().or(guest.looking);
            let [across, ahead] = Guest::axes(guest.aim());
            let way = across * input.axis(left, right) + ahead * input.axis(back, forward);
            (character.walk, character.jump) =
                (way.clamp_length_max(1.0), input.pressed(action::JUMP));
        }
    }
}

pub fn suffer(
    (mut guests, places): (Query<&mut Guest>, Query<&Position3, With<Guest>>),
    mut shots: EventReader<Shot>,
    (mut standing, mut cues): (ResMut<Standing>, EventWriter<Cue>),
) {
    if places.iter().any(|at| at.0.y < ABYSS) {
        standing.outcome = Outcome::Lost;
    }
    for shot in shots.read() {
        let Some(guest) = shot.target.and_then(|target| guests.get_mut(target)) else { continue };
        guest.health = (guest.health - shot.damage).max(0.0);
        cues.send(What::Hurt.at(shot.from));
        if guest.health == 0.0 {
            standing.outcome = Outcome::Lost;
        }
    }
}
