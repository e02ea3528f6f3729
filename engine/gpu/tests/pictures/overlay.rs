//! Text and shapes over the frame.

use glam::{Vec2, Vec3};
use linefill_draw::{Overlay, Rect};

use crate::stage::*;

#[test]
fn shapes_cover_their_own_pixels_within_their_clip_over_everything() {
    let mut stage = Stage::new([40, 30]);
    let mesh = stage.list.add_mesh(&quad_mesh(unlit(), 1.0)).unwrap();
    let picture = stage.draw(|frame| {
        let mut overlay = frame.overlay();
        overlay.rect(Rect::new(Vec2::new(2.0, 3.0), Vec2::new(10.0, 5.0)), GREEN);
        let mut clipped = overlay.clipped(Rect::new(Vec2::new(20.0, 10.0), Vec2::splat(500.0)));
        clipped.rect(Rect::new(Vec2::splat(-9.0), Vec2::new(39.0, 34.0)), [0, 0, 255, 102]);
        frame.meshes(mesh, [RED])?[0] = facing(Vec3::Z * 99.0, 40.0);
        Ok(())
    });
    let mixed = srgb([0.6, 0.0, 0.4]);
    for (x, y) in (0..40 * 30).map(|index| (index % 40, index / 40)) {
        let expected = match (x, y) {
            (2..12, 3..8) => GREEN,
            (20..30, 10..25) => mixed,
            _ => RED,
        };
        assert_near(picture.at(x, 29 - y), expected);
    }
}

#[test]
fn text_is_the_fonts_own_pixels_at_every_display_scale() {
    const TEXT: &str = "Hg 60.0 µs";
    let font = fontdue::Font::from_bytes(epaint_default_fonts::HACK_REGULAR, Default::default());
    let (font, mut stage) = (font.unwrap(), Stage::new([200, 48]));
    for scale in [1.0, 1.5, 2.0] {
        let (size, corner) = (14.0 * scale, Vec2::new(3.3, 2.9) * scale);
        let picture = stage.draw(|frame| {
            frame.overlay().text(corner, size, WHITE, TEXT);
            Ok(())
        });
        let advance = Overlay::measure(size, " ").x as i32;
        let baseline =
            corner.y.round() + font.horizontal_line_metrics(size).unwrap().ascent.round();
        let mut ink = vec![0; 200 * 48];
        for (column, character) in (0..).zip(TEXT.chars()) {
            let (glyph, coverage) = font.rasterize(character, size);
            let left = (corner.x.round() as i32 + column * advance + glyph.xmin) as usize;
            let top = (baseline as i32 - glyph.ymin) as usize - glyph.height;
            for (index, covered) in coverage.into_iter().enumerate() {
                ink[(top + index / glyph.width) * 200 + left + index % glyph.width] += covered;
            }
        }
        assert!(ink.iter().filter(|&&ink| ink > 128).count() > 100);
        for (&found, ink) in picture.image.pixels().iter().zip(ink) {
            assert_near(found, srgb([f64::from(ink) / 255.0; 3]));
        }
    }
}
