//! Two typed levels that take turns. The comet persists, and the rest is replaced.

use linefill::prelude::*;

/// A level can name any component that a system takes.
#[derive(Component)]
struct Orbit {
    around: Entity,
    #[reflect(default = 1.0)]
    speed: f32,
}

/// A level can set resources too.
#[derive(Resource)]
struct Exit {
    to: String,
    ticks_left: u32,
}

fn orbit(mut moons: Query<(&Orbit, &Position2, &mut Velocity2)>, places: Query<&Position2>) {
    for (orbit, position, mut velocity) in &mut moons {
        if let Some(centre) = places.get(orbit.around) {
            velocity.0 = (position.0 - centre.0).perp() * orbit.speed;
        }
    }
}

fn leave(mut exit: ResMut<Exit>, mut levels: ResMut<Levels>) {
    exit.ticks_left = exit.ticks_left.saturating_sub(1);
    if exit.ticks_left == 0 {
        levels.switch_to(&exit.to);
    }
}

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("levels")?;
    app.add_system(orbit).add_system(leave);
    app.switch_level(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/levels/sun.json"))?;
    print!("{}", app.run()?);
    Ok(())
}
