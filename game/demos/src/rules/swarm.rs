//! A pond whose creatures swim in bands of colour, and characters who wade through them.
//!
//! Every point of the pond has a level: its distance from the centre, bent by waves. Creatures swim
//! along lines of equal level, and each is drawn back to the level that gave it its colour. So the
//! bands heal behind a wader instead of mixing to grey.

use std::f32::consts::TAU;

use linefill::prelude::*;
use linefill::simd::{F32x8, Simd, Vec2x8};
use linefill::{Error, maths};
use linefill_assets::{POND, POND_COLORS, POND_KINDS};

use super::{Arena, walkers};
use crate::Settings;

const SPRITES_PER_WADER: u32 = 500;
/// Square metres for each creature.
const ROOM: f32 = 0.13;
/// Metres for each pixel of the built-in images, and for the longest side of a user's.
const PIXEL: f32 = 0.0062;
const LENGTH: f32 = 0.36;
/// Metres of level for one turn of the hue wheel.
const RAINBOW: f32 = 17.0;
/// Each wave's radians for a metre along x and y, and its height in metres of level.
const WAVES: [(Vec2, f32); 3] =
    [(Vec2::new(0.21, 0.05), 5.5), (Vec2::new(-0.07, 0.25), 4.6), (Vec2::new(0.13, -0.12), 4.0)];
/// The waves die away over this many metres before the shore, so that bands follow it.
const SHALLOWS: f32 = 16.0;
/// Metres a second along a band, and back to it for each metre of level astray.
const CURRENT: f32 = 1.6;
const HOMING: f32 = 0.7;
/// The share of the way to its wanted velocity, and to its heading, that a creature goes in a tick.
const EFFORT: f32 = 0.035;
const AGILITY: f32 = 0.2;

/// The level that a creature keeps to.
#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct Band(f32);

pub fn set_up(app: &mut App, settings: &Settings) -> Result<(), Error> {
    let (count, mut random) =
        (settings.entities.unwrap_or(100_000), Random::new(app.options().seed));
    let arena = Arena::holding(count, ROOM);
    app.world().insert_resource(arena);
    app.world().resource_mut::<CollisionRules>().restitution = 0.4;

    let (looks, kinds) = looks(app, settings)?;
    let colors = looks.len() / kinds;
    let creatures = (0..count).map(|index| {
        let at = arena.place(index, count);
        let level = level(at, arena);
        let turns = level / RAINBOW + random.range(-0.03..0.03);
        let color = ((turns - turns.floor()) * colors as f32) as usize % colors;
        let (image, size) = looks[color * kinds + random.below(kinds)];
        let size = size * random.range(0.85..1.15);
        let motion = (
            Position2(at),
            PreviousPosition2(at),
            Velocity2(random.direction()),
            Angle(random.range(0.0..TAU)),
        );
        let body = DiscBody::new(size.element_sum() * 0.2, size.element_sum());
        (Sprite::new(image, size), Band(level), motion, body)
    });
    _ = app.world().spawn_batch(creatures);
    app.add_system(swim);
    walkers::set_up(app, settings, count.div_ceil(SPRITES_PER_WADER), 2.4, 0.7, &mut random)
}

/// Each image and its size in metres, and how many in a row share a colour.
fn looks(app: &mut App, settings: &Settings) -> Result<(Vec<(ImageId, Vec2)>, usize), Error> {
    let assets = app.assets();
    if let Some(folder) = &settings.images {
        let images = assets.image_folder(folder)?;
        let fit = |pixels: Vec2| pixels * (LENGTH / pixels.max_element());
        return Ok((
            images.into_iter().map(|image| (image, fit(assets.image_size(image)))).collect(),
            1,
        ));
    }
    let mut looks = Vec::with_capacity(POND_COLORS * POND_KINDS);
    for file in POND {
        let image = assets.image_from_bytes(file.name, file.bytes)?;
        looks.push((image, assets.image_size(image) * PIXEL));
    }
    Ok((looks, POND_KINDS))
}

fn level(at: Vec2, arena: Arena) -> f32 {
    let swell: f32 =
        WAVES.iter().map(|(wave, height)| maths::sin_cos(wave.dot(at)).0 * height).sum();
    at.length() + swell * ((arena.radius - at.length()) / SHALLOWS).clamp(0.0, 1.0)
}

/// [`level`] of eight points, and the way in which it rises.
#[inline(always)]
fn levels<S: Simd>(at: Vec2x8<S>, arena: Arena) -> (F32x8<S>, Vec2x8<S>) {
    let (mut swell, mut slope) =
        (F32x8::splat(at.simd(), 0.0), Vec2x8::splat(at.simd(), Vec2::ZERO));
    for (wave, height) in WAVES {
        let (sin, cos) = at.dot(wave).sin_cos();
        swell += sin * height;
        slope += Vec2x8::splat(at.simd(), wave * height) * cos;
    }
    let distance = at.length().max(0.01);
    let depth = ((arena.radius - distance) * (1.0 / SHALLOWS)).clamp(0.0, 1.0);
    let outwards = (depth.gt(0.0) & depth.lt(1.0))
        .select(1.0 - swell * (1.0 / SHALLOWS), F32x8::splat(at.simd(), 1.0));
    (distance + swell * depth, at * (outwards / distance) + slope * depth)
}

fn swim(mut creatures: Query<(&Position2, &Band, &mut Velocity2, &mut Angle)>, arena: Res<Arena>) {
    let arena = *arena;
    creatures.par_lanes(lanes!(|(position, band, velocity, angle)| {
        let (level, rise) = levels(position.0, arena);
        let wanted = rise.perp() * CURRENT + rise * ((band.0 - level) * HOMING).clamp(-1.0, 1.0);
        velocity.0 = velocity.0.lerp(wanted, EFFORT);
        let turns = (velocity.0.y.atan2(velocity.0.x) - angle.0) * (1.0 / TAU);
        let turned = angle.0 + (turns - (turns + 0.5).floor()) * (TAU * AGILITY);
        angle.0 = turned - (turned * (1.0 / TAU)).floor() * TAU;
    }));
}
