//! What an app draws, against where its entities are.
#![cfg(feature = "client")]

use std::f32::consts::FRAC_PI_2;

use image::RgbaImage;
use linefill::Image;
use linefill::prelude::*;
use linefill_assets::{HUMANOID, POND};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// The validated last frame, 200 pixels square. The default camera shows ten to a unit.
fn picture(ticks: u64, set_up: impl FnOnce(&mut App)) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut options) = (folder.path().join("frame.png"), Options::default());
    (options.headless, options.validate, options.ticks) = (true, true, Some(ticks));
    (options.size, options.screenshot) = (Some([200, 200]), Some(path.clone()));
    let mut app = App::new("test", options).unwrap();
    set_up(&mut app);
    app.run().unwrap();
    image::open(path).unwrap().into_rgba8()
}

/// The mean place of the pixels that are not black, from the middle, with y up; and their extent.
fn blob(picture: &RgbaImage) -> (Vec2, Vec2) {
    let lit = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 != BLACK);
    let places: Vec<_> = lit.map(|(x, y, _)| Vec2::new(x as f32 - 99.5, 99.5 - y as f32)).collect();
    let [low, high] =
        [Vec2::min, Vec2::max].map(|pick| places.iter().copied().reduce(pick).unwrap());
    (places.iter().sum::<Vec2>() / places.len() as f32, high - low + 1.0)
}

#[test]
fn a_sprite_is_drawn_where_it_has_moved_to_and_turned_anticlockwise() {
    let picture = picture(60, |app| {
        let halves = Image::new(64, 1, [[RED; 32], [BLUE; 32]].concat()).unwrap();
        let sprite = Sprite::new(app.assets().add_image(halves), Vec2::new(8.0, 2.0));
        let motion =
            (Position2::default(), PreviousPosition2::default(), Velocity2(Vec2::new(5.0, 3.0)));
        // What has a velocity is no scenery, whatever it says.
        app.world().spawn((sprite, motion, Angle(FRAC_PI_2), Scenery));
    });
    assert_eq!(blob(&picture), (Vec2::new(50.0, 30.0), Vec2::new(20.0, 80.0)));
    assert_eq!([picture[(150, 50)].0, picture[(150, 90)].0], [BLUE, RED]);
}

#[test]
fn a_disabled_sprite_is_not_drawn_and_the_rest_of_its_table_is() {
    let picture = picture(0, |app| {
        let row = (0..19).map(|x| (Sprite::default(), Position2(Vec2::X * (x - 9) as f32)));
        let ids: Vec<_> = app.world().spawn_batch(row).collect();
        app.world().set_enabled(ids[2], false);
    });
    assert!((0..19).all(|x| (picture[(10 + 10 * x, 100)].0 == BLACK) == (x == 2)));
}

#[test]
fn scenery_follows_whatever_comes_goes_or_is_marked_again() {
    let changes: [(fn(&mut World, [Entity; 2]), [f32; 2]); 6] = [
        (|_, _| {}, [-10.0, 70.0]),
        (|world, [left, _]| _ = world.despawn(left), [20.0, 10.0]),
        (|world, [_, right]| _ = world.set_enabled(right, false), [-40.0, 10.0]),
        (|world, [left, _]| _ = world.insert(left, (Position2::default(), Scenery)), [10.0, 30.0]),
        (|world, [left, _]| _ = world.remove::<Scenery>(left), [-10.0, 70.0]),
        (
            |world, _| _ = world.spawn((Sprite::default(), Position2(Vec2::X * 8.0), Scenery)),
            [20.0, 130.0],
        ),
    ];
    for (change, expected) in changes {
        let picture = picture(4, |app| {
            let ids = [-4.0, 2.0]
                .map(|x| app.world().spawn((Sprite::default(), Position2(Vec2::X * x), Scenery)));
            app.add_system(move |world: &mut World| {
                if world.resource::<Time>().tick == 2 {
                    change(world, ids);
                }
            });
        });
        let (middle, extent) = blob(&picture);
        assert_eq!([middle.x, extent.x], expected);
    }
}

#[test]
fn a_level_that_is_entered_again_reads_its_images_again_and_the_views_scenery_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let sprite = r#"{"Sprite": {"image": "art.png", "size": [4, 4]}, "Position2": [0, 0]}"#;
    for (name, entities) in [("lit.json", sprite), ("dark.json", "")] {
        std::fs::write(path(name), format!(r#"{{"format": 1, "entities": [{entities}]}}"#))
            .unwrap();
    }
    let art = path("art.png");
    let paint = move |color| RgbaImage::from_pixel(1, 1, image::Rgba(color)).save(&art).unwrap();
    paint(RED);
    let picture = picture(4, |app| {
        app.view_world().spawn((Sprite::default(), Position2(Vec2::X * 5.0), Scenery));
        app.switch_level(path("lit.json")).unwrap();
        app.add_system(move |time: Res<Time>, mut levels: ResMut<Levels>| match time.tick {
            1 => levels.switch_to("dark.json"),
            2 => {
                paint(BLUE);
                levels.switch_to("lit.json");
            }
            _ => {}
        });
    });
    assert_eq!([picture[(100, 100)].0, picture[(150, 100)].0], [BLUE, [255; 4]]);
}

#[test]
fn view_systems_read_the_simulation_and_draw_afresh_each_frame() {
    let picture = picture(30, |app| {
        app.world().spawn((Position2::default(), Velocity2(Vec2::X * -8.0)));
        app.add_view_system(|all: Source<Query<&Position2>>, mut canvas: ResMut<Canvas>| {
            all.iter().for_each(|position| canvas.sprite(Sprite::default(), position.0, 0.0));
        });
    });
    assert_eq!(blob(&picture), (Vec2::new(-40.0, 0.0), Vec2::splat(10.0)));
}

#[test]
fn a_model_stands_at_its_position_faces_its_angle_and_plays_its_clip() {
    let from_above = |angle: f32, stride: Option<f32>| {
        blob(&picture(0, |app| {
            let model = app.assets().model_from_bytes(HUMANOID.name, HUMANOID.bytes).unwrap();
            let mut instance = ModelInstance::new(model);
            (instance.scale, instance.pivot) = (4.0, Vec3::NEG_Z);
            let entity =
                app.world().spawn((instance, Position2(Vec2::new(0.0, 2.0)), Angle(angle)));
            if let Some(phase) = stride {
                let mut running = Animator::new(2, 1.0);
                running.phase = phase;
                app.world().insert(entity, running);
            }
            let camera = app.view_world().resource_mut::<Camera>();
            camera.field_of_view = 0.05;
            *camera = camera.showing(20.0);
        }))
    };
    // The pivot is a unit behind the figure, so it stands four units ahead of its position.
    let ((east, standing), (north, turned)) = (from_above(0.0, None), from_above(FRAC_PI_2, None));
    assert!(
        east.distance(Vec2::new(40.0, 20.0)) < 4.0 && north.distance(Vec2::new(0.0, 60.0)) < 4.0
    );
    assert!(standing.y > standing.x && turned.x > turned.y, "shoulders lie across the way");
    let longest = [0.0, 0.125, 0.25, 0.375].map(|phase| from_above(0.0, Some(phase)).1.x);
    assert!(longest.iter().any(|&length| length > standing.x * 1.5), "{longest:?} {standing}");
}

#[test]
fn a_file_has_one_id_by_whatever_path_it_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    for (name, file) in [("a.png", POND[0]), ("b.png", POND[1])] {
        std::fs::write(folder.path().join(name), file.bytes).unwrap();
    }
    let mut assets = linefill::Assets::default();
    let b = assets.image(folder.path().join("./b.png")).unwrap();
    assert_eq!(assets.image_folder(folder.path()).unwrap(), [ImageId::nth(1), b]);
}

#[test]
fn a_child_is_drawn_at_its_parents_scale_and_a_model_in_space_where_it_is() {
    let sprite = picture(1, |app| {
        let parent = app.world().spawn((Position2(Vec2::Y), Scale(2.0)));
        app.world().spawn_child(parent, (Sprite::default(), Offset2::at(Vec2::X * 3.0)));
    });
    assert_eq!(blob(&sprite), (Vec2::new(60.0, 10.0), Vec2::splat(20.0)));

    let (middle, extent) = blob(&picture(1, |app| {
        let model = app.assets().model_from_bytes(HUMANOID.name, HUMANOID.bytes).unwrap();
        let lying = Rotation(Quat::from_rotation_x(-FRAC_PI_2));
        app.world().spawn((
            ModelInstance::new(model),
            Position3(Vec3::X * -5.0),
            lying,
            Scale(4.0),
        ));
    }));
    assert!(
        (middle.x + 50.0).abs() < 3.0 && middle.y > 30.0 && (extent.y - 72.0).abs() < 4.0,
        "{middle} {extent}"
    );
}

#[test]
fn an_image_that_takes_a_freed_ones_place_is_drawn_as_itself() {
    let folder = tempfile::tempdir().unwrap();
    for (name, color) in [("red", RED), ("green", [0, 255, 0, 255]), ("blue", BLUE)] {
        RgbaImage::from_pixel(4, 4, color.into())
            .save(folder.path().join(format!("{name}.png")))
            .unwrap();
        let level = format!(
            r#"{{"format": 1, "entities": [{{"Position2": [0, 0], "Sprite": {{"image": "{name}.png"}}}}]}}"#
        );
        std::fs::write(folder.path().join(format!("{name}.json")), level).unwrap();
    }
    let picture = picture(4, |app| {
        app.switch_level(folder.path().join("red.json")).unwrap();
        app.add_system(|time: Res<Time>, mut levels: ResMut<Levels>| match time.tick {
            1 => levels.switch_to("green.json"),
            2 => levels.switch_to("blue.json"),
            _ => {}
        });
    });
    assert_eq!(picture[(100, 100)].0, BLUE);
}

#[test]
fn a_model_is_skipped_only_when_none_of_it_is_in_sight() {
    let lying_at = |x: f32| {
        move |app: &mut App| {
            let model = app.assets().model_from_bytes(HUMANOID.name, HUMANOID.bytes).unwrap();
            let head_to_the_left = Rotation(Quat::from_rotation_z(FRAC_PI_2));
            app.world().spawn((
                ModelInstance::new(model),
                Position3(Vec3::X * x),
                head_to_the_left,
                Scale(4.0),
            ));
        }
    };
    // It is 7.2 long, and the picture ends at 10.
    let (middle, extent) = blob(&picture(1, lying_at(15.0)));
    assert!(middle.x > 78.0 && extent.x > 15.0, "{middle} {extent}");
    for (x, drawn) in [(15.0, 1), (19.0, 0), (-12.0, 0)] {
        let mut options = Options::default();
        (options.no_render, options.ticks, options.size) = (true, Some(1), Some([200, 200]));
        let mut app = App::new("test", options).unwrap();
        lying_at(x)(&mut app);
        assert_eq!(app.run().unwrap().models, drawn, "at {x}");
    }
}
