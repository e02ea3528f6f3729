//! 200,000 sparks, steered eight at a time on every core. Compare `-- --simd scalar`.

use linefill::prelude::*;

/// Stored as `xxxxxxxx yyyyyyyy`, so one vector load fetches a field of eight entities.
#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct Home(Vec2);

fn swirl(mut sparks: Query<(&Position2, &Home, &mut Velocity2)>, time: Res<Time>) {
    let step = time.step;
    sparks.par_lanes(lanes!(|(position, home, velocity)| {
        let homeward = home.0 - position.0;
        velocity.0 += (homeward + position.0.perp() * 0.4) * step;
    }));
}

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("lanes")?;
    let mut random = Random::new(app.options().seed);
    let sparks = (0..200_000).map(|_| {
        let (out, way) = (random.unit(), random.direction());
        let tint = [255, (255.0 - out * 200.0) as u8, (out * 160.0) as u8, 255];
        let sprite = Sprite::new(ImageId::WHITE, Vec2::splat(0.02)).with_tint(tint);
        (sprite, Home(way * out * 4.0), Position2(way * out * 4.0), Velocity2(random.direction()))
    });
    _ = app.world().spawn_batch(sparks);
    app.add_system(swirl);
    print!("{}", app.run()?);
    Ok(())
}
