//! All the CPU's work on a frame of models at rest, from the world to the list of draws: culling for the
//! camera and four cascades, and listing what each sees. It runs on one thread.

use std::time::Instant;

use criterion::{Bencher, Criterion};
use linefill::prelude::*;
use linefill::{Quality, Tier};

use crate::{suite, tiers};

const SIZES: [usize; 2] = [10_000, 100_000];

pub fn run(criterion: &mut Criterion) {
    // From among them only some are in sight. From above all are, and in the last cascade too.
    for (name, is_still, is_from_above) in
        [("still", true, false), ("still_all_seen", true, true), ("moving", false, false)]
    {
        suite(criterion, &format!("models/{name}"), &tiers(), &SIZES, |tier, count| {
            let mut app = field(tier, count, is_still, is_from_above);
            app.advance(2).expect("room for a frame");
            move |bencher: &mut Bencher| {
                bencher.iter_custom(|frames| {
                    let started = Instant::now();
                    app.advance(frames).expect("room for a frame");
                    started.elapsed()
                });
            }
        });
    }
}

/// Furniture of every kind, strewn in no order over a square, under a camera that turns.
fn field(tier: Tier, count: usize, is_still: bool, is_from_above: bool) -> App {
    let mut options = Options::default();
    (options.simd, options.threads, options.quality) = (tier, Some(1), Some(Quality::High));
    let mut app = App::new("field", options).expect("one thread");
    let load =
        |asset: &linefill_assets::Asset| app.assets().model_from_bytes(asset.name, asset.bytes);
    let models: Result<Vec<_>, _> = linefill_assets::FURNITURE.iter().map(load).collect();
    let mut models = models.expect("built-in files");
    // Glass is sorted, which is another job.
    models.retain(|&model| {
        let (data, blend) = (app.assets().model_data(model), linefill_draw::AlphaMode::Blend);
        data.lamps().is_empty() && data.mesh().parts.iter().all(|part| part.material.alpha != blend)
    });
    let (half, mut random) = ((count as f32).sqrt(), Random::new(1));
    for _ in 0..count {
        let model = ModelInstance::new(models[random.below(models.len())]);
        let place = Position3(Vec3::new(random.range(-half..half), 0.0, random.range(-half..half)));
        let entity = app.world().spawn((
            model,
            place,
            Rotation(Quat::from_rotation_y(random.range(0.0..6.0))),
        ));
        if is_still {
            app.world().insert(entity, Scenery);
        }
    }
    let camera = app.view_world().resource_mut::<Camera>();
    match is_from_above {
        true => *camera = camera.showing(3.0 * half),
        false => (camera.pitch, camera.distance) = (0.2, 10.0),
    }
    app.add_view_system(|mut camera: ResMut<Camera>| camera.yaw += 0.01);
    app
}
