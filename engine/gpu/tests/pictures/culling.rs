//! Sprites at the picture's edges, and scenery.

use glam::{Vec2, Vec3};
use linefill_base::Random;
use linefill_draw::{Frame, ImageId, Sprite};

use crate::stage::*;

type Placed = (Sprite, Vec2, f32, u32);

/// Long bars at any angle, most of whose centres are out of sight.
fn bars(count: u32, reach: f32) -> Vec<Placed> {
    let mut random = Random::new(9);
    let bar = |key| {
        let size = Vec2::new(random.range(0.02..0.3), random.range(0.01..0.03)) * reach;
        let at = Vec2::new(random.range(-reach..reach), random.range(-reach..reach));
        let sprite = Sprite::new(ImageId::WHITE, size).with_tint(numbered(key * 53));
        (sprite.with_translucent(key % 5 == 0), at, random.range(0.0..7.0), key)
    };
    (0..count).map(bar).collect()
}

fn add_all(frame: &mut Frame, sprites: &[Placed]) {
    sprites.iter().for_each(|&(sprite, at, angle, key)| frame.sprite(sprite, at, angle, key));
}

#[test]
fn a_narrow_view_shows_just_what_the_middle_of_a_wide_one_does() {
    for (tilted, sprites) in [(false, bars(900, 200.0)), (true, bars(3000, 30.0))] {
        let picture = |side: u32| {
            Stage::new([side; 2]).draw(|frame| {
                frame.view().sprites_to_clip = glam::Mat4::from_scale(Vec3::splat(1.0 / 32.0));
                if tilted {
                    tilt(frame);
                }
                let zoom = glam::Mat4::from_scale(Vec3::new(64.0, 64.0, side as f32) / side as f32);
                frame.view().sprites_to_clip = zoom * frame.view().sprites_to_clip;
                add_all(frame, &sprites);
                Ok(())
            })
        };
        let (narrow, wide) = (picture(64), picture(256));
        let pixels = (0..64 * 64).map(|index| (index % 64, index / 64));
        // Clipping moves an edge by a little.
        let differing = pixels.filter(|&(x, y)| narrow.at(x, y) != wide.at(x + 96, y + 96)).count();
        assert!(differing < 12 && narrow.count(BLACK) < 2500, "{differing} pixels differ");
        assert!(narrow.stats.sprites_drawn * 2 < wide.stats.sprites_drawn);
    }
}

#[test]
fn scenery_looks_as_the_same_sprites_do_when_they_are_given_each_frame() {
    let (mut given, mut kept) = (
        Stage::new([96; 2]),
        Stage::limited([96; 2], |limits| {
            (limits.binding_bytes, limits.span_sprites) = (9000, 100);
        }),
    );
    for count in [3000, 0, 700] {
        let sprites = bars(count + 40, 30.0);
        let (moving, still) = sprites.split_at(40);
        for step in 0..3 {
            let look = |frame: &mut Frame| {
                tilt(frame);
                frame.view().sprites_to_clip *=
                    glam::Mat4::from_translation(Vec3::X * 9.0 * step as f32);
            };
            let expected = given.draw(|frame| {
                look(frame);
                add_all(frame, &sprites);
                Ok(())
            });
            let picture = kept.draw(|frame| {
                look(frame);
                add_all(frame, moving);
                if step == 0 { frame.set_scenery([still.iter().copied()]) } else { Ok(()) }
            });
            assert!(picture.image == expected.image, "{count} sprites, at step {step}");
        }
    }
}
