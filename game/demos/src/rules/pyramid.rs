//! A pyramid of boxes in the plane, and a ball that knocks it down.

use linefill::prelude::*;

use super::{Arena, cannon, hue};

/// A hundred rows.
const COUNT: u32 = 5050;
/// The width of the ground, in widths of the pyramid.
const GROUND: f32 = 8.0;

pub fn set_up(app: &mut App, count: Option<u32>) {
    let count = count.unwrap_or(COUNT);
    let rows = (1..).find(|rows| rows * (rows + 1) / 2 >= count).unwrap_or(1);
    let (width, mut random) = (rows as f32, Random::new(app.options().seed));
    let world = app.world();
    world.insert_resource(Arena { radius: width / 2.0 });

    let ground = Shape2::Box { size: Vec2::new(width * GROUND + 20.0, 2.0) };
    let ground =
        world.spawn((Colliders2::from(ground), Position2(Vec2::NEG_Y), Painted([70, 80, 100])));
    world.set_name(ground, "ground");
    let places =
        (0..rows).flat_map(|row| (0..rows - row).map(move |column| (row as f32, column as f32)));
    let places: Vec<_> = places.take(count as usize).collect();
    _ = world.spawn_batch(places.into_iter().map(|(row, column)| {
        let at = Vec2::new(column + (row + 1.0 - width) / 2.0, row + 0.5);
        let [red, green, blue, _] = hue(0.02 + 0.55 * row / width + random.range(0.0..0.04), 0.7);
        let shape = Colliders2::from(Shape2::Box { size: Vec2::ONE });
        let motion = (PreviousPosition2(at), Angle(0.0), Velocity2::default(), Spin2(0.0));
        (RigidBody::default(), shape, Position2(at), motion, Painted([red, green, blue]))
    }));
    cannon::set_up(app, random, fire);
}

fn fire(commands: &mut Commands, shot: cannon::Shot) {
    let mut ball = Collider2::new(Shape2::Circle { radius: shot.radius });
    ball.density = cannon::DENSITY;
    let motion = (Position2(shot.from.truncate()), Velocity2(shot.velocity.truncate()));
    commands.spawn((shot.body, Colliders2::from(ball), motion, cannon::PAINT));
}
