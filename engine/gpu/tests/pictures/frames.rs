//! Large frames, and what happens from one frame to the next.

use std::time::Duration;

use glam::{Vec2, Vec3};
use linefill_base::lanes::{LaneValue, Words};
use linefill_base::{Random, Tier};
use linefill_draw::{DrawError, DrawList, ImageId, Rect, Sprite, SpriteColumns};
use linefill_gpu::GpuError;

use crate::stage::*;

#[derive(Default)]
struct Table {
    keys: Vec<u32>,
    positions: Vec<[[f32; 8]; 2]>,
    sprites: Vec<[Words; 3]>,
}

impl Table {
    fn new(rows: std::ops::Range<u32>, mut make: impl FnMut(u32) -> (Sprite, Vec2)) -> Self {
        let mut table = Self { keys: rows.collect(), ..Self::default() };
        for keys in table.keys.chunks(8) {
            let (mut xy, mut words) = ([[0.0; 8]; 2], [[0; 8]; 3]);
            for (lane, &key) in keys.iter().enumerate() {
                let (sprite, position) = make(key);
                sprite.write(&mut words, lane);
                (xy[0][lane], xy[1][lane]) = position.into();
            }
            table.positions.push(xy);
            table.sprites.push(words);
        }
        table
    }

    fn columns(&self) -> SpriteColumns<'_> {
        let Self { keys, positions, sprites } = self;
        SpriteColumns { keys, positions, sprites, ..SpriteColumns::default() }
    }
}

/// Pixel `n` of a picture, counted from the bottom left corner.
fn pixel(n: u32, width: u32) -> (u32, u32) {
    (n % width, n / width)
}

/// A sprite of its own colour that covers only pixel `n`.
fn dot(n: u32, width: u32) -> (Sprite, Vec2) {
    (square(1.0, numbered(n)), glam::UVec2::from(pixel(n, width)).as_vec2() + 0.5)
}

fn assert_dots(picture: &Picture, dots: std::ops::Range<u32>) {
    for n in dots {
        let (x, y) = pixel(n, picture.image.width());
        assert!(near(picture.at(x, y), numbered(n)), "dot {n} is {:?}", picture.at(x, y));
    }
}

#[test]
fn one_draw_call_shows_each_of_5_200_000_quads() {
    let mut stage = Stage::new([2600, 2000]);
    let table = Table::new(0..5_200_000, |n| dot(n, 2600));
    let picture = stage.draw(|frame| frame.par_sprites(&table.columns()));
    assert_eq!((picture.stats.sprites, picture.stats.draw_calls()), (5_200_000, 1));
    assert_dots(&picture, 0..5_200_000);
}

#[test]
fn a_swarm_of_200_images_and_200_characters_takes_three_draw_calls() {
    let mut stage = Stage::new([640, 360]);
    let mut random = Random::new(11);
    for n in 0..200 {
        let size = [0; 2].map(|_| 4 + random.below(if n % 20 == 0 { 500 } else { 60 }) as u32);
        let center = glam::UVec2::from(size).as_vec2() / 2.0;
        let inside = |x, y| (Vec2::new(x as f32, y as f32) / center - 1.0).length() < 1.0;
        stage.image(size, |x, y| if inside(x, y) { numbered(n * 1301) } else { [0; 4] });
    }
    let mesh = stage.list.add_mesh(&quad_mesh(unlit(), 1.0)).unwrap();
    let table = Table::new(0..100_000, |n| {
        let sprite = Sprite::new(ImageId::nth(n % 200), Vec2::splat(0.1));
        let position = Vec2::new(random.range(-16.0..16.0), random.range(-6.0..26.0));
        (sprite.with_translucent(n % 10 == 0), position)
    });
    let picture = stage.draw(|frame| {
        tilt(frame);
        for block in frame.meshes(mesh, [WHITE; 200])? {
            let feet = Vec3::new(random.range(-9.0..9.0), 0.0, random.range(-16.0..4.0));
            *block = facing(feet, 0.3);
        }
        frame.sprites(&table.columns())
    });
    assert_eq!(picture.stats.draw_calls(), 3);
    assert!(picture.count(WHITE) > 4000 && picture.count(BLACK) < 640 * 360 * 2 / 3);
}

#[test]
fn a_frame_that_outgrows_its_buffers_and_bindings_loses_nothing() {
    let mut stage = Stage::limited([256, 256], |limits| limits.binding_bytes = 5000);
    let mesh = stage.list.add_mesh(&quad_mesh(unlit(), 1.0)).unwrap();
    let run = |first: u32| {
        Table::new(first..first + 2001, |n| {
            let (sprite, position) = dot(n, 256);
            (sprite.with_translucent(n % 5 == 0 || first == 4002), position)
        })
    };
    let tables: Vec<_> = (0..10).map(|index| run(index * 2001)).collect();
    // Each slot grows once, and then the first is used again.
    for _ in 0..3 {
        let picture = stage.draw(|frame| {
            tables.iter().try_for_each(|table| frame.sprites(&table.columns()))?;
            for first in (20_010..40_010).step_by(500) {
                let blocks = frame.meshes(mesh, (first..first + 500).map(numbered))?;
                for (n, block) in (first..).zip(blocks) {
                    *block = facing((dot(n, 256).1 - 0.5).extend(0.0), 1.0);
                }
            }
            Ok(())
        });
        assert_dots(&picture, 0..40_010);
        assert_eq!(picture.count(BLACK), 256 * 256 - 40_010);
    }
}

#[test]
fn frames_in_flight_survive_resizes_uploads_and_failures() {
    let mut stage = Stage::new([0, 0]);
    assert_eq!(stage.renderer.draw(&mut stage.list, |_| panic!("there is no frame")), Ok(None));
    assert_eq!(stage.renderer.read_back(), Err(GpuError::NoFrame));
    for round in 0..40 {
        let size = [20 + round / 8 * 7, 50 - round / 8 * 3];
        stage.renderer.resize(size);
        if round % 5 == 0 {
            stage.image([9, 9], |_, _| numbered(round * 99));
        }
        let drawn = stage.renderer.draw(&mut stage.list, |frame| {
            if round % 3 == 0 {
                tilt(frame);
            }
            frame.sprite(
                Sprite::new(ImageId::nth(round / 5), Vec2::splat(500.0)),
                Vec2::ZERO,
                0.0,
                0,
            );
            frame.overlay().rect(Rect::new(Vec2::ZERO, Vec2::ONE), numbered(round));
            if round % 7 == 6 { Err(DrawError::UnknownMesh) } else { Ok(()) }
        });
        assert_eq!(drawn.is_err(), round % 7 == 6);
        if round % 10 == 9 {
            let image = stage.renderer.read_back().unwrap();
            assert_eq!([image.width(), image.height()], size);
            assert_near(image.pixels()[0], numbered(round));
            assert_near(*image.pixels().last().unwrap(), numbered(round / 5 * 5 * 99));
        }
    }
}

#[test]
fn what_frames_in_flight_use_may_be_replaced_on_every_frame() {
    let mut stage = Stage::limited([64, 64], |limits| limits.layer_side = 256);
    for round in 0..30 {
        if round % 13 == 12 {
            stage.list = DrawList::new(stage.list.contents().limits, Tier::best());
        }
        // Each takes a layer, so the array is replaced as well as the regions and the scenery.
        let sprite =
            Sprite::new(stage.image([160, 160], |_, _| numbered(round * 99)), Vec2::splat(2.0));
        let scenery = [(sprite, Vec2::ZERO, 0.0, 0)];
        stage.renderer.draw(&mut stage.list, |frame| frame.set_scenery([scenery])).unwrap();
    }
    assert_near(stage.renderer.read_back().unwrap().pixels()[0], numbered(29 * 99));
}

#[test]
fn a_pause_between_frames_counts_as_the_gpus_wait() {
    const PAUSE: Duration = Duration::from_millis(40);
    let mut stage = Stage::new([8, 8]);
    let waits = [0, 0, 1, 0, 0].map(|pauses| {
        std::thread::sleep(PAUSE * pauses);
        stage.draw(|_| Ok(()));
        stage.renderer.times().gpu_wait_and_work.map(|[wait, _]| wait)
    });
    assert!(waits[..3] == [None; 3] && waits[4] > Some(PAUSE * 3 / 4), "{waits:?}");
}

#[test]
fn each_list_shows_its_own_images() {
    let mut stage = Stage::new([4, 4]);
    let mut other = DrawList::new(Default::default(), Tier::best());
    other.add_image(&image([2, 2], |_, _| GREEN)).unwrap();
    stage.image([2, 2], |_, _| RED);
    for expected in [RED, GREEN, RED] {
        let picture = stage.draw(|frame| {
            frame.sprite(Sprite::new(ImageId::nth(0), Vec2::splat(9.0)), Vec2::ZERO, 0.0, 0);
            Ok(())
        });
        assert_eq!(picture.count(expected), 16);
        std::mem::swap(&mut stage.list, &mut other);
    }
}

#[test]
fn what_the_device_cannot_hold_is_refused() {
    let mut stage = Stage::limited([4, 4], |limits| limits.array_layers = u32::MAX);
    assert_eq!(stage.renderer.upload(&stage.list), Err(GpuError::ListLimits));
    stage.renderer.resize([4, 1 << 20]);
    let drawn = stage.renderer.draw(&mut stage.list, |_| Ok(()));
    assert!(matches!(drawn, Err(GpuError::TooLarge { size: [4, 1_048_576], .. })), "{drawn:?}");
}

#[test]
fn a_transparent_background_is_read_back_with_straight_alpha() {
    let picture = Stage::new([2, 1]).draw(|frame| {
        frame.view().clear = [0; 4];
        frame.overlay().rect(Rect::new(Vec2::ZERO, Vec2::ONE), [200, 100, 50, 153]);
        Ok(())
    });
    assert_near(picture.at(0, 0), [200, 100, 50, 153]);
    assert_eq!(picture.at(1, 0), [0; 4]);
}
