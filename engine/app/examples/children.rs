//! A tree that sways. Each branch is placed by its parent, and only the trunk has a position.

use linefill::prelude::*;

/// The angle of a branch at rest.
#[derive(Component)]
struct Rest(f32);

fn grow(world: &mut World, parent: Entity, forks: u8) {
    let tint = [70 + forks * 10, 220 - forks * 14, 70, 255];
    let wood = Sprite::new(ImageId::WHITE, Vec2::new(5.0, 0.45)).with_tint(tint);
    world.spawn_child(parent, (wood, Offset2::at(Vec2::X * 2.5)));
    for angle in [-0.5, 0.35].into_iter().filter(|_| forks > 0) {
        let joint = Offset2 { position: Vec2::X * 5.0, angle, scale: 0.74 };
        let branch = world.spawn_child(parent, (joint, Rest(angle))).expect("the parent is alive");
        grow(world, branch, forks - 1);
    }
}

fn sway(mut branches: Query<(&mut Offset2, &Rest)>, time: Res<Time>) {
    let (wind, _) = linefill::maths::sin_cos(time.tick as f32 * time.step);
    branches.for_each(|(offset, rest)| offset.angle = rest.0 + wind * 0.07);
}

fn main() -> Result<(), linefill::Error> {
    let mut app = App::from_args("children")?;
    let trunk = app.world().spawn((Position2(Vec2::Y * -9.5), Angle(std::f32::consts::FRAC_PI_2)));
    grow(app.world(), trunk, 9);
    app.add_system(sway);
    print!("{}", app.run()?);
    Ok(())
}
