//! The simulation, in metres. Every character's position is its middle, and it faces +z.

mod bot;
pub mod check;
pub mod doors;
pub mod guest;
pub mod heist;
pub mod pickups;
pub mod robbers;
pub mod weapons;

use linefill::Error;
use linefill::prelude::*;
use linefill::sim::{ImpactSounds, Shot};

pub use bot::Bot;

pub const SECOND: u32 = Time::TICKS_PER_SECOND;
/// The layer that eyes and bullets pass through.
pub const GLASS: &str = "glass";

/// The names of a player's actions.
pub mod action {
    /// Left, right, back and forward, by the way that the guest looks.
    pub const MOVE: [&str; 4] = ["left", "right", "back", "forward"];
    /// The direction to look in. With all three at 0, the guest looks on as before.
    pub const AIM: [&str; 3] = ["aim_x", "aim_y", "aim_z"];
    pub const JUMP: &str = "jump";
    pub const FIRE: &str = "fire";
    pub const RELOAD: &str = "reload";
    /// Takes up the other weapon.
    pub const SWAP: &str = "swap";
    /// Each takes up one weapon.
    pub const WIELD: [&str; 2] = ["pistol", "shotgun"];
}

/// The ids of the level's materials.
pub mod material {
    pub const WOOD: u32 = 1;
    pub const STONE: u32 = 2;
    pub const CARPET: u32 = 3;
    pub const METAL: u32 = 4;
    pub const GLASS: u32 = 5;
}

/// Something for the view to show or sound. Each bullet, pellet and blow is a [`Shot`] too.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Cue {
    pub what: What,
    pub at: Vec3,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum What {
    Fired(weapons::Weapon),
    /// With no ammunition left, the guest strikes with the weapon.
    Swung,
    Reloading,
    Switched,
    /// It is at whoever did it.
    Hurt,
    Wounded {
        in_head: bool,
    },
    Killed,
    DoorOpened,
    DoorShut,
    Locked,
    Took(pickups::Pickup),
    /// A step is done, and it is not the last.
    Checkpoint,
}

impl What {
    fn at(self, at: Vec3) -> Cue {
        Cue { what: self, at }
    }
}

/// What levels and trees can name.
pub fn register_types(app: &mut App) {
    app.assets().vocabulary().add_leaf::<robbers::Shout>();
    let world = app.world();
    world.register::<guest::Guest>().register::<robbers::Robber>().register::<doors::SwingDoor>();
    world.register::<pickups::Pickup>().register::<heist::Objective>();
}

/// Everything but the level.
pub fn set_up(app: &mut App) -> Result<(), Error> {
    let crew = robbers::Crew::load(app)?;
    add_impact_sounds(app)?;
    let world = app.world();
    // A frame comes after as many as four ticks.
    world.keep_events::<Cue>(8);
    world.keep_events::<Shot>(8);
    world.keep_events::<AnimationEvent>(8);
    world.insert_resource(Standing::default());
    world.insert_resource(heist::Heist::default());
    world.insert_resource(crew);

    let is_running = |standing: Res<Standing>| !standing.is_over();
    app.add_system(heist::begin.in_phase(Phase::EARLY).run_if(heist::is_new));
    app.add_system(robbers::enlist_all.in_phase(Phase::EARLY).run_if(robbers::any_is_new));
    app.add_system(robbers::call_in.in_phase(Phase::EARLY));
    app.add_system(guest::look_and_walk).add_system(weapons::handle.run_if(is_running));
    app.add_system(robbers::listen).add_system(robbers::suffer).add_system(weapons::knock_props);
    app.add_system(guest::suffer.run_if(is_running)).add_system(doors::swing);
    app.add_system(pickups::take).add_system(heist::advance.run_if(is_running));
    Ok(())
}

fn add_impact_sounds(app: &mut App) -> Result<(), Error> {
    use material::{CARPET, GLASS, METAL, STONE, WOOD};
    let pairs = [
        ([Some(WOOD), Some(WOOD)], "wood"),
        ([Some(GLASS), None], "glass"),
        ([Some(CARPET), None], "soft"),
        ([Some(METAL), None], "metal"),
        ([Some(WOOD), None], "wood"),
        ([Some(STONE), None], "stone"),
        ([None, None], "soft"),
    ];
    for (materials, name) in pairs {
        let sound = app.assets().sound_file(format!("builtin:/sounds/hotel/impact_{name}.wav"))?;
        app.world().resource_mut::<ImpactSounds>().add(materials, &sound);
    }
    Ok(())
}

/// A direction or an offset without its height.
fn level(way: Vec3) -> Vec3 {
    Vec3::new(way.x, 0.0, way.z)
}

/// Whether a character at one place can touch what is at another, on its own floor.
fn is_within(reach: f32, from: Vec3, to: Vec3) -> bool {
    level(to - from).length() <= reach && (to.y - from.y).abs() < 1.4
}
