//! Day and night. Each state spawns its own sky, which goes when the state ends.

use linefill::prelude::*;

#[derive(Reflect, Clone, Copy, PartialEq)]
enum Sky {
    Day,
    Night,
}

fn sun(mut commands: Commands) {
    let sun = Sprite::new(ImageId::WHITE, Vec2::splat(5.0)).with_tint([255, 210, 70, 255]);
    commands.spawn((Scoped(Sky::Day), sun, Position2(Vec2::X * -10.0), Velocity2(Vec2::X * 10.0)));
}

fn stars(mut commands: Commands, time: Res<Time>) {
    let (star, mut random) =
        (Sprite::new(ImageId::WHITE, Vec2::splat(0.15)), Random::new(time.tick));
    for _ in 0..200 {
        commands.spawn((
            Scoped(Sky::Night),
            star,
            Position2(random.direction() * random.range(0.0..18.0)),
        ));
    }
}

fn turn(mut sky: ResMut<State<Sky>>) {
    let next = if *sky.current() == Sky::Day { Sky::Night } else { Sky::Day };
    sky.set(next);
}

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("states")?;
    app.world().insert_resource(State::new(Sky::Day));
    app.add_system(sun.on_enter(Sky::Day)).add_system(stars.on_enter(Sky::Night));
    app.add_system(turn.run_if(|time: Res<Time>| time.tick % 120 == 119));
    print!("{}", app.run()?);
    Ok(())
}
