//! Colour, filtering, orientation and order of sprites.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec2, Vec3};
use linefill_base::Random;
use linefill_draw::{ImageId, Sprite};

use crate::stage::*;

#[test]
fn every_srgb_code_reaches_the_screen_unchanged() {
    let mut stage = Stage::new([256, 4]);
    let grey = |x: u32| [x as u8, x as u8, x as u8, 255];
    let ramp = Sprite::new(stage.image([256, 1], |x, _| grey(x)), Vec2::new(256.0, 1.0));
    let picture = stage.draw(|frame| {
        frame.view().clear = grey(128);
        frame.sprite(ramp, Vec2::new(128.0, 0.5), 0.0, 0);
        frame.sprite(ramp.with_translucent(true), Vec2::new(128.0, 1.5), 0.0, 0);
        for x in 0..256 {
            frame.sprite(square(1.0, grey(x)), Vec2::new(x as f32 + 0.5, 2.5), 0.0, 0);
        }
        Ok(())
    });
    for y in 0..3 {
        (0..256).for_each(|x| assert_near(picture.at(x, y), grey(x)));
    }
    assert_eq!([0, 1, 2, 3].map(|y| picture.at(128, y)), [grey(128); 4]);
}

#[test]
fn a_white_disc_on_transparent_black_has_no_dark_fringe() {
    let mut stage = Stage::new([320, 160]);
    let inside = |x, y| Vec2::new(x as f32, y as f32).distance(Vec2::splat(15.5)) < 13.0;
    let disc = stage.image([32, 32], |x, y| if inside(x, y) { WHITE } else { [0; 4] });
    let picture = stage.draw(|frame| {
        frame.view().clear = BLUE;
        for (x, side) in [(40.2, 75.0), (120.3, 32.0), (200.4, 13.0), (280.5, 5.0)] {
            let sprite = Sprite::new(disc, Vec2::splat(side));
            frame.sprite(sprite, Vec2::new(x, 40.3), 0.4, 0);
            frame.sprite(sprite.with_translucent(true), Vec2::new(x, 120.3), 0.4, 0);
        }
        Ok(())
    });
    // Any mix of white and blue is fully blue. Black would darken it.
    let pixels = picture.image.pixels();
    assert_eq!(pixels.iter().find(|pixel| pixel[2] < 253), None);
    let soft = |rows: &[Color]| rows.iter().filter(|pixel| (1..250).contains(&pixel[0])).count();
    let (translucent, cut_out) = pixels.split_at(pixels.len() / 2);
    assert!(soft(translucent) > 300 && soft(cut_out) == 0);
    // The discs of the cut-out row cover π (13/32)² (75² + 32² + 13² + 5²) pixels.
    assert!(cut_out.iter().filter(|pixel| pixel[0] > 250).count().abs_diff(3548) < 100);
}

#[test]
fn tiles_meet_without_seams_and_take_nothing_from_atlas_neighbours() {
    let mut stage = Stage::new([200, 200]);
    let images: Vec<_> =
        (0..40).map(|n| stage.image([16, 16], |_, _| [RED, GREEN][n % 2])).collect();
    for zoom in [0.11, 0.43, 1.0, 5.3, 1.37] {
        let picture = stage.draw(|frame| {
            let camera = Mat4::from_translation(Vec3::new(100.37, 100.5, 0.0))
                * Mat4::from_scale(Vec3::splat(zoom));
            frame.view().sprites_to_clip *= camera;
            let mut random = Random::new(3);
            for tile in 0..120 * 120 {
                let at = Vec2::new((tile % 120 - 60) as f32, (tile / 120 - 60) as f32) * 16.0;
                let sprite = Sprite::new(images[1 + 2 * random.below(20)], Vec2::splat(16.0));
                let sprite = sprite.with_flip(random.below(2) == 1, random.below(2) == 1);
                frame.sprite(sprite, at, random.below(4) as f32 * FRAC_PI_2, 0);
            }
            Ok(())
        });
        assert_eq!(picture.count(GREEN), 200 * 200, "at zoom {zoom}");
    }
}

#[test]
fn a_distant_sprite_shows_the_mean_of_its_texels() {
    let mut stage = Stage::new([64, 64]);
    let checks = stage.image([128, 128], |x, y| [BLACK, WHITE][(x + y) as usize % 2]);
    for side in [50.0, 23.0, 9.0, 3.0, 1.0] {
        let picture = stage.draw(|frame| {
            frame.sprite(Sprite::new(checks, Vec2::splat(side)), Vec2::splat(32.4), 0.3, 0);
            Ok(())
        });
        assert_near(picture.at(32, 32), srgb([0.5; 3]));
    }
}

#[test]
fn every_flip_and_quarter_turn_puts_each_texel_in_its_place() {
    let mut stage = Stage::new([64, 64]);
    let texel = |x: u32, y: u32| [x as u8 * 50, y as u8 * 80, 200, 255];
    let sprite = Sprite::new(stage.image([6, 4], texel), Vec2::new(6.0, 4.0));
    let cases = (0..16u32).map(|case| {
        let center = Vec2::new((case % 4) as f32, (case / 4) as f32) * 16.0 + 8.0;
        (center, case & 1 != 0, case & 2 != 0, case / 4)
    });
    let picture = stage.draw(|frame| {
        for (center, flip_x, flip_y, quarters) in cases.clone() {
            frame.sprite(sprite.with_flip(flip_x, flip_y), center, quarters as f32 * FRAC_PI_2, 0);
        }
        Ok(())
    });
    for (center, flip_x, flip_y, quarters) in cases {
        for (x, y) in (0..24).map(|index| (index % 6, index / 6)) {
            let mirror = Vec2::from([flip_x, flip_y].map(|flip| if flip { -1.0 } else { 1.0 }));
            let offset = Vec2::new(x as f32 - 2.5, 1.5 - y as f32) * mirror;
            let pixel = center + (0..quarters).fold(offset, |offset, _| offset.perp());
            assert_near(picture.at(pixel.x as u32, pixel.y as u32), texel(x, y));
        }
    }
    assert_eq!(picture.count(BLACK), 64 * 64 - 16 * 24);
}

#[test]
fn a_sprite_turns_anticlockwise_by_any_angle() {
    let mut stage = Stage::new([128, 128]);
    for angle in [0.3, 2.0, 4.0, -0.9] {
        let picture = stage.draw(|frame| {
            let bar = Sprite::new(ImageId::WHITE, Vec2::new(100.0, 20.0));
            frame.sprite(bar, Vec2::splat(64.0), angle, 0);
            Ok(())
        });
        for (x, y) in (0..128 * 128).map(|index| (index % 128, index / 128)) {
            let local = Vec2::from_angle(-angle).rotate(Vec2::new(x as f32, y as f32) - 63.5);
            let outside = (local.abs() - Vec2::new(50.0, 10.0)).max_element();
            if outside.abs() > 0.1 {
                assert_eq!(picture.at(x, y) == WHITE, outside < 0.0, "{x}, {y} at {angle}");
            }
        }
    }
}

#[test]
fn order_follows_layer_then_key_whatever_comes_and_goes() {
    let mut stage = Stage::new([96, 64]);
    let mut random = Random::new(5);
    for round in 0..48 {
        // Neighbouring keys are one float apart, at either end of the range of depths.
        let (layer, key) = [(-62, 1), (0, 4_000_001), (62, (1 << 23) - 1)][round % 3];
        let mut sprites = vec![(square(900.0, GREEN).with_layer(layer), key)];
        sprites.push((square(700.0, RED).with_layer(layer), key - 1));
        for _ in 0..random.below(4) {
            let lower = layer.saturating_sub(1 + random.below(60) as i8);
            let key = if layer == -62 { 0 } else { random.bits() as u32 };
            sprites.push((square(800.0, BLUE).with_layer(lower), key));
        }
        random.shuffle(&mut sprites);
        let picture = stage.draw(|frame| {
            if round % 2 == 1 {
                tilt(frame);
            }
            for (sprite, key) in sprites {
                let sprite = sprite.with_translucent(random.below(2) == 1);
                frame.sprite(sprite, Vec2::splat(random.range(-9.0..9.0)), random.unit(), key);
            }
            Ok(())
        });
        assert_eq!(picture.count(GREEN), 96 * 64, "round {round}");
    }
}

#[test]
fn translucent_sprites_blend_back_to_front_in_linear_light() {
    let mut stage = Stage::limited([32, 32], |limits| limits.layer_side = 256);
    // Too large for the shared layers, so the blend has to cross between texture arrays.
    let large = stage.image([300, 300], |_, _| [0, 255, 0, 102]);
    let picture = stage.draw(|frame| {
        let sprites = [
            square(32.0, [0, 0, 255, 51]).with_layer(3),
            square(32.0, [255, 0, 0, 153]).with_layer(1),
            Sprite::new(large, Vec2::splat(32.0)).with_layer(2),
        ];
        for sprite in sprites {
            frame.sprite(sprite.with_translucent(true), Vec2::splat(16.0), 0.0, 0);
        }
        Ok(())
    });
    assert_near(picture.at(16, 16), srgb([0.6 * 0.6 * 0.8, 0.4 * 0.8, 0.2]));
    assert_eq!(picture.stats.sprite_draws, 3);
}

#[test]
fn five_thousand_images_of_mixed_sizes_are_each_drawn_right() {
    const COLUMNS: u32 = 100;
    // Small layers and arrays make the atlas grow and spill over as a far larger one would.
    let mut stage = Stage::limited([800, 400], |limits| {
        (limits.layer_side, limits.array_layers) = (512, 6);
    });
    let mut random = Random::new(7);
    let center = |n: u32| Vec2::new((n % COLUMNS) as f32, (n / COLUMNS) as f32) * 8.0 + 4.0;
    let halves = |n: u32| [numbered(n * 52), numbered(n * 52 + 31)];
    for count in [10, 300, 2000, 5000] {
        for n in stage.list.contents().regions.len() as u32 - 1..count {
            let most = if n % 250 == 0 { 700 } else { 40 };
            let width = 8 + random.below(most) as u32;
            let height = width / 2 + 4 + random.below(width as usize / 2) as u32;
            stage.image([width, height], |x, _| halves(n)[usize::from(x >= width / 2)]);
        }
        let picture = stage.draw(|frame| {
            for n in 0..count {
                let sprite = Sprite::new(ImageId::nth(n), Vec2::splat(8.0));
                frame.sprite(sprite.with_translucent(n % 7 == 0), center(n), 0.0, n);
            }
            Ok(())
        });
        for n in 0..count {
            let [x, y] = center(n).as_uvec2().to_array();
            for y in y - 4..y + 4 {
                assert_near(picture.at(x - 4, y), halves(n)[0]);
                assert_near(picture.at(x + 3, y), halves(n)[1]);
            }
        }
    }
    assert!(stage.list.contents().arrays.len() > 3);
}

#[test]
fn an_image_larger_than_the_staging_buffer_arrives_whole() {
    let mut stage = Stage::new([8, 1500]);
    let sprite = Sprite::new(stage.image([1500, 1500], |_, y| numbered(y)), Vec2::splat(1500.0));
    let picture = stage.draw(|frame| {
        frame.sprite(sprite, Vec2::new(0.0, 750.0), 0.0, 0);
        Ok(())
    });
    (0..1500).for_each(|y| assert_near(picture.at(4, 1499 - y), numbered(y)));
}

#[test]
fn a_missing_image_is_white_and_a_sprite_that_is_nowhere_is_not_drawn() {
    let mut stage = Stage::new([16, 16]);
    let picture = stage.draw(|frame| {
        frame.sprite(
            Sprite::new(ImageId::nth(200_000), Vec2::splat(4.0)),
            Vec2::splat(8.0),
            0.0,
            0,
        );
        for nowhere in [f32::NAN, f32::INFINITY, -1e30] {
            frame.sprite(square(50.0, RED), Vec2::new(nowhere, 8.0), nowhere, 1);
        }
        Ok(())
    });
    assert_eq!((picture.count(WHITE), picture.count(BLACK)), (16, 240));
}
