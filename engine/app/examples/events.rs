//! One system says that a ball has landed, and another answers with sparks.

use linefill::prelude::*;

#[derive(Component)]
struct Ball;

/// Ticks left to live.
#[derive(Component)]
struct Spark(u32);

#[derive(Reflect)]
struct Landed(Vec2);

fn bounce(
    mut balls: Query<(&Position2, &mut Velocity2), With<Ball>>,
    mut landings: EventWriter<Landed>,
) {
    for (position, mut velocity) in &mut balls {
        velocity.0.y -= 0.4;
        if position.0.y < -7.0 && velocity.0.y < 0.0 {
            velocity.0.y = 22.0;
            landings.send(Landed(position.0));
        }
    }
}

fn burst(mut landings: EventReader<Landed>, mut commands: Commands) {
    let sprite = Sprite::new(ImageId::WHITE, Vec2::splat(0.2)).with_tint([255, 200, 60, 255]);
    for &Landed(at) in landings.read() {
        for turn in 0..24 {
            let velocity = Velocity2(Vec2::from_angle(turn as f32 * 0.137) * 6.0);
            commands.spawn((Spark(40), sprite, Position2(at), velocity));
        }
    }
}

fn fade(mut sparks: Query<(Entity, &mut Spark)>, mut commands: Commands) {
    for (entity, spark) in &mut sparks {
        spark.0 -= 1;
        if spark.0 == 0 {
            commands.despawn(entity);
        }
    }
}

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("events")?;
    for x in [-8.0, -4.0, 0.0, 4.0, 8.0] {
        let motion =
            (Position2(Vec2::new(x, x / 2.0)), PreviousPosition2::default(), Velocity2::default());
        app.world().spawn((Ball, Sprite::new(ImageId::WHITE, Vec2::ONE), motion));
    }
    app.add_system(bounce).add_system(burst).add_system(fade);
    print!("{}", app.run()?);
    Ok(())
}
