//! The player's character that Crystals and Race share: it runs, jumps, dashes and swings.
//!
//! A game's [`Pilot`] calls [`steer`], and its bot fills in [`Hands`]. `view`
//! draws every athlete from what a client is sent.
//!
//! This crate is a part of the `linefill` program, and its items may change in any release.
#![forbid(unsafe_code)]

mod controls;
mod stance;
#[cfg(feature = "client")]
pub mod view;

use linefill::net::{Pilot, Player, Protocol, Replicated, Sending, entered_level};
use linefill::prelude::*;
use linefill::sim::Gait;

pub use controls::{Abilities, Anchor, Hands, level, steer};
pub use stance::{Cheering, Rope, Stance};

/// From an athlete's position down to its feet.
pub const HALF_HEIGHT: f32 = 0.9;
/// The layer of all who walk. They pass through each other, so that a client can predict its own.
pub const LAYER: &str = "walkers";

/// The resource by which a level chooses its sky and its light, in sRGB.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    /// Straight up.
    pub zenith: [u8; 3],
    /// Level with the eye.
    pub horizon: [u8; 3],
    /// The sunlight.
    pub sun: [u8; 3],
}

impl Default for Weather {
    fn default() -> Self {
        Self { zenith: [40, 62, 128], horizon: [196, 150, 140], sun: [205, 185, 165] }
    }
}

/// Registers what levels can name.
pub fn register_types(app: &mut App) {
    app.world().register::<Anchor>().register::<Replicated>().register_resource::<Weather>();
}

/// A protocol in which athletes are steered by a game's pilot, which everyone is sent.
pub fn protocol<P: Pilot>() -> Protocol {
    let mut protocol = Protocol::new(&controls::ACTIONS);
    protocol.pilot::<P>().component::<P>(Sending::EXACT);
    protocol.component::<Stance>(Sending::EXACT).component::<Rope>(Sending::rounded(0.01));
    protocol
}

/// Adds the rules that all athletes keep, to an app that has its match.
pub fn set_up(app: &mut App) {
    app.world().insert_resource(controls::Anchors::default());
    app.add_system(prepare_level.in_phase(Phase::EARLY).run_if(entered_level()));
    app.add_system(stance::choose_stances.in_phase(Phase::LATE).run_if(stance::is_authority));
}

/// Stands a seat's athlete on a spot.
pub fn spawn(
    world: &mut World,
    seat: usize,
    (feet, turn): (Vec3, Quat),
    mut gait: Gait,
    pilot: impl Pilot,
) -> Entity {
    gait.layer = LAYER.into();
    let place = (Position3(standing_on(feet)), Rotation(turn), Character3::new(gait));
    world.spawn((Replicated, Player(seat), place, pilot, Stance::Idle, Rope(None)))
}

/// The position of an athlete whose feet are just over a spot.
pub fn standing_on(feet: Vec3) -> Vec3 {
    feet + Vec3::Y * (HALF_HEIGHT + 0.02)
}

fn prepare_level(world: &mut World) {
    let rules = world.resource_mut::<PhysicsRules>();
    if rules.layers.iter().all(|layer| layer != LAYER) {
        rules.layers.push(LAYER.into());
    }
    let pair = [LAYER; 2].map(String::from);
    if !rules.ignored.contains(&pair) {
        rules.ignored.push(pair);
    }
    let mut anchors = Vec::from_iter(world.query_filtered::<Entity, With<Anchor>>().iter());
    anchors.sort_unstable();
    world.insert_resource(controls::Anchors(anchors));
}
