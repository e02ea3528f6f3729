//! Boxes that fall into a tray in space, and a ball that scatters them.

use linefill::prelude::*;

use super::{Arena, cannon, hue};

const COUNT: u32 = 5000;
/// Between the middles of neighbours: enough for a box to be turned any way.
const SPACING: f32 = 1.8;
/// The tray's thickness, and the height of its walls.
const THICK: f32 = 1.0;
const WALL: f32 = 2.0;

pub fn set_up(app: &mut App, count: Option<u32>) {
    let count = count.unwrap_or(COUNT);
    // The boxes start as a column about twice as tall as it is wide.
    let side = (1..).find(|side| 2 * side * side * side >= count).unwrap_or(1);
    let (reach, mut random) = (side as f32 * SPACING * 0.8 + 2.0, Random::new(app.options().seed));
    let world = app.world();
    world.insert_resource(Arena { radius: reach });

    let slab = |position, size| {
        let mut slab = Collider3::new(Shape3::Box { size });
        slab.position = position;
        slab
    };
    let floor = vec![slab(Vec3::NEG_Y * THICK / 2.0, Vec3::new(2.0 * reach, THICK, 2.0 * reach))];
    let walls = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|out| {
        let size = (Vec3::ONE - out.abs()) * 2.0 * (reach + THICK) + out.abs() * THICK;
        let middle = out * (reach + THICK / 2.0) + Vec3::Y * (WALL - THICK) / 2.0;
        slab(middle, size.with_y(WALL + THICK))
    });
    for (name, slabs, paint) in
        [("floor", floor, [62, 70, 90]), ("walls", walls.into(), [130, 140, 162])]
    {
        let part = world.spawn((Colliders3(slabs), Position3::default(), Painted(paint)));
        world.set_name(part, name);
    }

    _ = world.spawn_batch((0..count).map(|index| {
        let cell = [index % side, index / (side * side), index / side % side].map(|it| it as f32);
        let middle = (side - 1) as f32 / 2.0;
        let at = (Vec3::from(cell) - Vec3::new(middle, -1.0, middle)) * SPACING;
        let mut any = |low, high| Vec3::from([(); 3].map(|()| random.range(low..high)));
        let (turn, size) = (Quat::from_scaled_axis(any(-2.0, 2.0)), any(0.7, 1.0));
        let [red, green, blue, _] = hue(cell[1] / (2 * side) as f32 + random.range(0.0..0.1), 0.7);
        let motion =
            (PreviousPosition3(at), Rotation(turn), Velocity3::default(), Spin3::default());
        let shape = Colliders3::from(Shape3::Box { size });
        (RigidBody::default(), shape, Position3(at), motion, Painted([red, green, blue]))
    }));
    cannon::set_up(app, random, fire);
}

fn fire(commands: &mut Commands, shot: cannon::Shot) {
    let mut ball = Collider3::new(Shape3::Sphere { radius: shot.radius });
    ball.density = cannon::DENSITY;
    let motion = (Position3(shot.from), Velocity3(shot.velocity));
    commands.spawn((shot.body, Colliders3::from(ball), motion, cannon::PAINT));
}
