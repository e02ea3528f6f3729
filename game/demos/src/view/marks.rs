//! The translucent marks that characters leave on the ground.

use linefill::Error;
use linefill::prelude::*;
use linefill_assets::{DISC, RING};

type Characters<'w> = Source<
    'w,
    Query<
        'static,
        (&'static Position2, &'static PreviousPosition2, &'static DiscBody, &'static Animator),
    >,
>;

const RIPPLES: u8 = 2;

pub fn shadows(app: &mut App) -> Result<(), Error> {
    let disc = app.assets().image_from_bytes(DISC.name, DISC.bytes)?;
    let shadow =
        Sprite::new(disc, Vec2::ONE).with_tint([0, 2, 8, 210]).with_layer(1).with_translucent(true);
    let system = move |characters: Characters, time: Res<FrameTime>, mut canvas: ResMut<Canvas>| {
        for (position, previous, body, _) in characters.iter() {
            let at = time.position2(position, previous);
            canvas.sprite(shadow.with_size(Vec2::splat(body.radius * 3.6)), at, 0.0);
        }
    };
    app.add_view_system(system.named("shadows"));
    Ok(())
}

/// Rings that spread and fade in step with each character's stride.
pub fn ripples(app: &mut App) -> Result<(), Error> {
    let ring = app.assets().image_from_bytes(RING.name, RING.bytes)?;
    let ripple = Sprite::new(ring, Vec2::ONE).with_layer(2).with_translucent(true);
    let system = move |characters: Characters, time: Res<FrameTime>, mut canvas: ResMut<Canvas>| {
        for (position, previous, body, animator) in characters.iter() {
            for number in 0..RIPPLES {
                let age = (animator.phase + f32::from(number) / f32::from(RIPPLES)).fract();
                let tint =
                    [170, 225, 255, (age.min(0.1) * (1.0 - age) * (1.0 - age) * 1400.0) as u8];
                let ripple =
                    ripple.with_size(Vec2::splat(body.radius * (1.0 + 3.6 * age))).with_tint(tint);
                canvas.sprite(ripple, time.position2(position, previous), 0.0);
            }
        }
    };
    app.add_view_system(system.named("ripples"));
    Ok(())
}
