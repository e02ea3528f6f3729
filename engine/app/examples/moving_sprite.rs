//! A square that falls and bounces. It takes the engine's flags: try `-- --help`.

use linefill::prelude::*;

fn fall(mut bodies: Query<(&Position2, &mut Velocity2)>, time: Res<Time>) {
    for (position, mut velocity) in &mut bodies {
        velocity.0.y = if position.0.y < -8.0 { 24.0 } else { velocity.0.y - 20.0 * time.step };
    }
}

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("moving sprite")?;
    app.world().spawn((
        Sprite::new(ImageId::WHITE, Vec2::splat(2.0)).with_tint([255, 170, 40, 255]),
        Position2::default(),
        PreviousPosition2::default(),
        Velocity2::default(),
    ));
    app.add_system(fall);
    print!("{}", app.run()?);
    Ok(())
}
