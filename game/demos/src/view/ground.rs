//! What lies under the demos. It belongs to the view's world, so it is no part of the simulation.

use linefill::Image;
use linefill::prelude::*;

const LAYER: i8 = -10;

/// Round water that is darkest in the middle.
pub fn pond(app: &mut App, radius: f32) {
    const SIDE: u32 = 512;
    let pixel = |index: u32| {
        let at = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5)
            * (2.0 / SIDE as f32)
            - 1.0;
        let color = Vec3::new(5.0, 18.0, 34.0)
            .lerp(Vec3::new(10.0, 44.0, 58.0), at.length_squared().min(1.0));
        [color.x, color.y, color.z, (1.0 - at.length()) * 128.0 * SIDE as f32 + 128.0]
            .map(|value| value as u8)
    };
    let water = Image::new(SIDE, SIDE, (0..SIDE * SIDE).map(pixel).collect())
        .expect("a pixel for each place");
    let water = Sprite::new(app.assets().add_image(water), Vec2::splat(2.0 * (radius + 2.0)));
    app.view_world().spawn((water.with_layer(LAYER), Position2::default()));
}

/// Flagstones of slightly different greys.
pub fn paving(app: &mut App, radius: f32) {
    const STONE: f32 = 2.0;
    let (reach, mut random) = ((radius / STONE) as i32 + 2, Random::new(0));
    let places = (-reach..=reach)
        .flat_map(|y| (-reach..=reach).map(move |x| Vec2::new(x as f32, y as f32) * STONE));
    let stones = places.filter(|at| at.length() < radius + STONE).map(|at| {
        let grey = 78 + random.below(22) as u8;
        let stone = Sprite::new(ImageId::WHITE, Vec2::splat(STONE * 0.96)).with_layer(LAYER);
        (stone.with_tint([grey, grey + 6, grey + 18, 255]), Position2(at), Scenery)
    });
    _ = app.view_world().spawn_batch(stones);
}
