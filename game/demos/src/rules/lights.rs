//! A court of pillars and ornaments, each circled by lamps of two colours, and some by a walker.

use std::f32::consts::{PI, TAU};

use linefill::Error;
use linefill::maths;
use linefill::prelude::*;
use linefill_assets::{Asset, BULB_COLORS, BULBS, COURT, HUMANOID, HUMANOID_WALK_SPEED};

use super::Arena;

/// The side of a square of paving, which has one pillar or ornament.
const BAY: f32 = 6.0;
const LAMPS_IN_A_BAY: f32 = 12.5;
const PLINTH_HEIGHT: f32 = 0.6;
const WALKERS: usize = 8;

/// Goes round a point, facing the way that it goes.
#[derive(Component, Clone, Copy)]
struct Circling {
    centre: Vec3,
    radius: f32,
    angle: f32,
    /// Radians a second.
    rate: f32,
    /// How far it rises and falls, twice in each turn.
    bob: f32,
}

impl Circling {
    fn place(&self) -> (Position3, Rotation) {
        let (out, rise) = (
            maths::direction(self.angle),
            maths::direction(2.0 * self.angle + self.radius * 9.0).y,
        );
        let heading = self.angle + if self.rate > 0.0 { PI } else { 0.0 };
        let at = self.centre + Position2(out * self.radius).in_space() + Vec3::Y * rise * self.bob;
        (Position3(at), Rotation(Quat::from_rotation_y(heading)))
    }

    fn with_place(self) -> (Self, Position3, PreviousPosition3, Rotation) {
        let (at, turn) = self.place();
        (self, at, PreviousPosition3(at.0), turn)
    }
}

pub fn set_up(app: &mut App, count: Option<u32>) -> Result<(), Error> {
    let (count, mut random) = (count.unwrap_or(1000) as usize, Random::new(app.options().seed));
    let reach = (((count as f32 / LAMPS_IN_A_BAY).sqrt() / 2.0) as i32).max(1);
    let mut bays =
        Vec::from_iter((-reach..=reach).flat_map(|x| (-reach..=reach).map(move |z| [x, z])));
    bays.sort_by_key(|[x, z]| x * x + z * z);
    let middle = |[x, z]: [i32; 2]| Vec3::new(x as f32, 0.0, z as f32) * BAY;
    app.world().insert_resource(Arena { radius: (reach as f32 + 0.5) * BAY });

    let [paving, pillar, plinth, orb, knot, urn, crystal] = load(app, COURT)?;
    let copper = {
        let mut copper = orb;
        copper.tint = [255, 190, 160, 255];
        copper
    };
    let ornaments = [knot, orb, copper, urn, orb, crystal, crystal, urn, knot];
    for &bay @ [x, z] in &bays {
        let mut stand = |model: ModelInstance, height: f32| {
            app.world().spawn((model, Position3(middle(bay) + Vec3::Y * height), Scenery));
        };
        stand(paving, 0.0);
        if (x + z) % 2 == 0 {
            stand(plinth, 0.0);
            stand(ornaments[(2 * x + z).rem_euclid(9) as usize], PLINTH_HEIGHT);
        } else {
            stand(pillar, 0.0);
        }
    }

    let bulbs: [_; BULB_COLORS.len()] = load(app, BULBS)?;
    let lamps = (0..count).map(|index| {
        let (bay @ [x, z], rank) = (bays[index % bays.len()], index / bays.len());
        let hue = (x + 3 * z + [0, 0, 1][rank % 3]).rem_euclid(6) as usize;
        let (color, is_spot) = (BULB_COLORS[hue], rank % 6 == 4);
        let (lamp, height) = match is_spot {
            true => (Lamp::point(color, 14.0, 5.0).spot(Vec3::new(0.0, -1.0, 0.3), 0.2, 0.3), 3.2),
            false => (Lamp::point(color, 0.6, 2.6), random.range(0.45..1.7)),
        };
        let radius = random.range(1.0..2.7);
        let circling = Circling {
            centre: middle(bay) + Vec3::Y * height,
            radius,
            angle: (rank as f32 * 0.382 + random.range(0.0..0.1)).fract() * TAU,
            rate: random.range(0.5..1.1) / radius * [1.0, -1.0][rank % 2],
            bob: 0.25,
        };
        (circling.with_place(), lamp, bulbs[hue], Look::default().without_shadow())
    });
    _ = app.world().spawn_batch(lamps);

    let [walker] = load(app, &[HUMANOID])?;
    let data = app.assets().model_data(walker.model);
    let clip = data.find_clip("walk")?;
    let mut animator = Animator::new(clip as u32, data.clips()[clip].duration());
    for &bay in bays.iter().take(WALKERS) {
        let (radius, angle) = (2.9, random.range(0.0..TAU));
        let rate = HUMANOID_WALK_SPEED / radius;
        animator.phase = random.unit();
        let circling = Circling { centre: middle(bay), radius, angle, rate, bob: 0.0 };
        app.world().spawn((circling.with_place(), walker, animator));
    }
    app.add_system(circle);
    Ok(())
}

fn load<const N: usize>(app: &mut App, assets: &[Asset]) -> Result<[ModelInstance; N], Error> {
    let load =
        |it: &Asset| app.assets().model_from_bytes(it.name, it.bytes).map(ModelInstance::new);
    let models = assets.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    Ok(models.try_into().expect("a name for each model"))
}

fn circle(mut all: Query<(&mut Circling, &mut Position3, &mut Rotation)>, time: Res<Time>) {
    for (circling, mut position, mut rotation) in &mut all {
        circling.angle = (circling.angle + circling.rate * time.step) % TAU;
        (*position, *rotation) = circling.place();
    }
}
