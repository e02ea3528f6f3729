//! A spiral galaxy of spinning quads.
//!
//! A pull in proportion to distance sends every quad round an ellipse in the same time. Each
//! ellipse is turned a little more than the one inside it, and where they crowd together they make
//! arms that never wind up.

use std::f32::consts::TAU;

use linefill::Error;
use linefill::maths;
use linefill::prelude::*;

use super::Arena;
use crate::Settings;

const RADIUS: f32 = 100.0;
/// Radians a second, round the centre and about a quad's own.
const ORBIT: f32 = 0.15;
const SPIN: f32 = 2.0;
/// An ellipse's width over its length, and the radians by which the outermost is turned.
const ROUNDNESS: f32 = 0.72;
const TWIST: f32 = 8.0;
/// The quads' whole area, as a share of the arena's bounding square.
const COVER: f32 = 0.3;

pub fn set_up(app: &mut App, settings: &Settings) -> Result<(), Error> {
    let (count, mut random) =
        (settings.entities.unwrap_or(5_200_000), Random::new(app.options().seed));
    let images = match &settings.images {
        Some(folder) => app.assets().image_folder(folder)?,
        None => vec![ImageId::WHITE],
    };
    let side = (2.0 * RADIUS * (COVER / count as f32).sqrt()).min(RADIUS / 20.0);
    let quads = (0..count).map(|index| {
        let out = (random.unit() - random.unit()).abs();
        let axes = Vec2::new(1.0, ROUNDNESS) * out * RADIUS;
        let (twist, along) =
            (maths::direction(out * TWIST + random.range(-0.2..0.2)), random.direction());
        let (at, velocity) =
            (twist.rotate(along * axes), twist.rotate(along.perp() * axes) * ORBIT);
        let sprite = Sprite::new(images[index as usize % images.len()], Vec2::splat(side));
        let sprite = if settings.images.is_some() {
            sprite
        } else {
            sprite.with_tint(starlight(out, &mut random))
        };
        (
            sprite,
            Position2(at),
            PreviousPosition2(at),
            Velocity2(velocity),
            Angle(random.range(0.0..TAU)),
        )
    });
    _ = app.world().spawn_batch(quads);
    app.world().insert_resource(Arena { radius: RADIUS });
    app.add_system(orbit);
    Ok(())
}

/// Warm at the centre and blue at the rim, which is at an `out` of 1.
fn starlight(out: f32, random: &mut Random) -> [u8; 4] {
    let color =
        Vec3::new(255.0, 225.0, 170.0).lerp(Vec3::new(90.0, 140.0, 255.0), (out * 2.2).min(1.0));
    let [red, green, blue] =
        (color * random.range(1.0 - out.sqrt() * 0.8..1.0)).to_array().map(|value| value as u8);
    [red, green, blue, 255]
}

fn orbit(mut quads: Query<(&Position2, &mut Velocity2, &mut Angle)>, time: Res<Time>) {
    let (pull, spin) = (ORBIT * ORBIT * time.step, SPIN * time.step);
    quads.par_lanes(lanes!(|(position, velocity, angle)| {
        velocity.0 -= position.0 * pull;
        angle.0 = angle.0.gt(TAU).select(angle.0 - TAU, angle.0) + spin;
    }));
}
