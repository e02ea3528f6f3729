//! What the authority tells everyone of how each athlete moves. Each is sent only when it changes.

use linefill::net::Here;
use linefill::prelude::*;

/// Which animation an athlete plays.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Stance {
    Idle,
    Run,
    RunBack,
    StrafeLeft,
    StrafeRight,
    Jump,
    Fall,
    Victory,
}

impl Stance {
    /// The humanoid's state for it.
    pub fn state(self) -> &'static str {
        ["idle", "run", "run_back", "strafe_left", "strafe_right", "jump", "fall", "victory"]
            [self as usize]
    }

    fn of(self, character: &Character3, turn: Quat, is_cheering: bool) -> Self {
        let motion = turn.inverse() * character.velocity;
        // A diagonal would flicker between two stances, so the present one is given the benefit.
        let bias = if matches!(self, Self::StrafeLeft | Self::StrafeRight) { 1.1 } else { 1.3 };
        match character.ground() {
            None if motion.y > 0.5 => Self::Jump,
            None => Self::Fall,
            Some(_) if motion.length() < 0.5 && is_cheering => Self::Victory,
            Some(_) if motion.length() < 0.5 => Self::Idle,
            Some(_) if motion.x > bias * motion.z.abs() => Self::StrafeLeft,
            Some(_) if -motion.x > bias * motion.z.abs() => Self::StrafeRight,
            Some(_) if motion.z < 0.0 => Self::RunBack,
            Some(_) => Self::Run,
        }
    }
}

/// Where an athlete's hook is, while it holds.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Rope(pub Option<Vec3>);

/// Marks an athlete who has something to celebrate, and does whenever it stands still.
#[derive(Component, Clone, Copy, Debug)]
pub struct Cheering;

pub fn is_authority(here: Res<Here>) -> bool {
    here.is_authority
}

pub fn choose_stances(
    mut all: Query<(&mut Stance, &mut Rope, &Character3, &Rotation, Option<&Cheering>)>,
) {
    for (stance, rope, character, turn, cheering) in &mut all {
        *stance = stance.of(character, turn.0, cheering.is_some());
        rope.0 = character.hooked().map(|(_, point)| point);
    }
}
