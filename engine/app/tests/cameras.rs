//! Camera rigs and placed sound, with no window.
#![cfg(feature = "client")]

use std::f32::consts::{FRAC_PI_2, PI};

use linefill::audio::{Mixer, Play};
use linefill::client::{Cursor, Pad};
use linefill::glam::vec3;
use linefill::maths::sin_cos;
use linefill::prelude::*;

const FRAME: Vec2 = Vec2::new(840.0, 360.0);

/// An app whose rig follows a solid ball, and looks along −z.
fn following(viewpoint: Viewpoint) -> (App, Entity) {
    let mut options = Options::default();
    (options.no_render, options.threads, options.size) = (true, Some(1), Some([840, 360]));
    options.ticks = Some(1);
    let mut app = App::new("cameras", options).unwrap();
    let ball = Colliders3::from(Shape3::Sphere { radius: 0.3 });
    let hero = app.world().spawn((Position3::default(), ball));
    app.view_world().insert_resource(CameraRig::new(viewpoint, Some(hero)));
    camera(&mut app).pitch = 0.0;
    (app, hero)
}

fn camera(app: &mut App) -> &mut Camera {
    app.view_world().resource_mut()
}

fn rig(app: &mut App) -> &mut CameraRig {
    app.view_world().resource_mut()
}

fn eye_after(app: &mut App, ticks: u64) -> Vec3 {
    app.advance(ticks).unwrap();
    camera(app).eye()
}

#[derive(Clone, Copy, Debug)]
struct Slab {
    centre: Vec3,
    size: Vec3,
    turn: Quat,
}

impl Slab {
    fn new(centre: Vec3, size: Vec3) -> Self {
        Self { centre, size, turn: Quat::IDENTITY }
    }

    fn spawn(self, app: &mut App, edit: impl FnOnce(&mut Collider3)) -> Entity {
        let mut collider = Collider3::new(Shape3::Box { size: self.size });
        edit(&mut collider);
        app.world().spawn((Position3(self.centre), Rotation(self.turn), Colliders3::from(collider)))
    }

    fn distance(&self, point: Vec3) -> f32 {
        let local = self.turn.inverse() * (point - self.centre);
        (local.abs() - self.size / 2.0).max(Vec3::ZERO).length()
    }
}

#[test]
fn in_any_room_the_near_plane_is_clear_of_every_wall_and_on_the_targets_side() {
    let (mut random, mut pulled_in, mut shrunk) = (Random::new(8), 0, 0);
    for _ in 0..30 {
        let (mut app, hero) = following(Viewpoint::ThirdPerson);
        let mut point = |size: Vec3| Vec3::from([(); 3].map(|()| random.range(-1.0..1.0))) * size;
        // Half the size of a room: from a crawlway or a cupboard to a hall. Its walls are 1 cm thick.
        let half = point(vec3(4.0, 1.5, 4.0)).abs() + 0.12;
        let sides = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let wall = |side: Vec3| {
            Slab::new(side * (half + 0.005), (1.0 - side.abs()) * 20.0 + side.abs() * 0.01)
        };
        let mut slabs = Vec::from_iter(sides.map(wall));
        for _ in 0..4 {
            let turn = Quat::from_scaled_axis(point(Vec3::splat(2.0)));
            slabs.push(Slab { turn, ..Slab::new(point(half), point(half).abs() * 0.6 + 0.01) });
        }
        slabs.iter().for_each(|slab| _ = slab.spawn(&mut app, |_| {}));
        let gap = |at| slabs.iter().map(|slab| slab.distance(at)).fold(f32::MAX, f32::min);
        for turn in 0..60 {
            // Most places are 2 cm from a wall, an edge or a corner.
            let at = point(half * 1.6).clamp(0.02 - half, half - 0.02);
            if gap(at) < 0.015 {
                continue;
            }
            *app.world().get_mut::<Position3>(hero).unwrap() = Position3(at);
            let (angles, it) = (point(vec3(PI, FRAC_PI_2, 0.4)), camera(&mut app));
            (it.yaw, it.pitch, it.field_of_view) = (angles.x, angles.y, 1.3 + angles.z);
            let it = rig(&mut app);
            (it.head, it.shoulder, it.depth[0]) = (Vec3::Y * 0.7, angles.z, [0.05, 0.2][turn % 2]);
            it.half_life = [0.0, 0.15, 0.0][turn % 3];
            it.viewpoint =
                if turn % 7 == 0 { Viewpoint::FirstPerson } else { Viewpoint::ThirdPerson };
            let eye = eye_after(&mut app, 1);
            let it = *camera(&mut app);
            let near = it.depth.unwrap()[0];
            let (sin, cos) = sin_cos(it.field_of_view / 2.0);
            let to_corner = near * vec3(sin / cos * FRAME.x / FRAME.y, sin / cos, 1.0).length();
            assert!(eye.abs().cmplt(half).all(), "{eye} is outside {half}, from {at}");
            assert!(gap(eye) > to_corner, "{} against {to_corner}, from {at}", gap(eye));
            assert!(gap(eye) > 0.5 * gap(at).min(0.15), "{} from {}", gap(eye), gap(at));
            pulled_in += usize::from((0.8..3.0).contains(&eye.distance(at)));
            shrunk += usize::from(near < 0.05);
        }
    }
    assert!(pulled_in > 100 && shrunk > 100, "{pulled_in} and {shrunk}");
}

#[test]
fn the_eye_is_pulled_in_at_once_and_eases_out_by_its_half_life() {
    let (mut app, hero) = following(Viewpoint::ThirdPerson);
    assert!(eye_after(&mut app, 1).abs_diff_eq(Vec3::Z * 4.0, 1e-4));
    let wall = Slab::new(Vec3::Z * 1.65, vec3(9.0, 9.0, 1.0)).spawn(&mut app, |_| {});
    assert!(eye_after(&mut app, 1).abs_diff_eq(Vec3::Z, 1e-3));
    app.world().despawn(wall);
    assert!(eye_after(&mut app, 9).abs_diff_eq(Vec3::Z * 2.5, 1e-2));
    assert_eq!(rig(&mut app).hidden(), None);
    rig(&mut app).viewpoint = Viewpoint::FirstPerson;
    assert!(eye_after(&mut app, 1).length() < 1e-4 && rig(&mut app).hidden() == Some(hero));
    app.world().despawn(hero);
    assert!(eye_after(&mut app, 1).length() < 1e-4);
}

#[test]
fn triggers_chosen_layers_a_wall_alongside_and_the_floor_underfoot_do_not_pull_it_in() {
    let (mut app, _) = following(Viewpoint::ThirdPerson);
    app.world().resource_mut::<PhysicsRules>().layers.push("leaves".into());
    Slab::new(Vec3::Z, Vec3::ONE * 2.5).spawn(&mut app, |it| it.trigger = true);
    Slab::new(vec3(0.0, 1.0, 3.0), Vec3::ONE).spawn(&mut app, |it| it.layer = "leaves".into());
    Slab::new(Vec3::X * 0.52, vec3(1.0, 20.0, 20.0)).spawn(&mut app, |_| {});
    Slab::new(Vec3::Y * -0.5, vec3(20.0, 1.0, 20.0)).spawn(&mut app, |_| {});
    rig(&mut app).head = Vec3::Y;
    assert!((2.3..2.5).contains(&eye_after(&mut app, 1).z));
    rig(&mut app).ignored_layers = &["leaves"];
    assert!(eye_after(&mut app, 200).abs_diff_eq(vec3(0.0, 1.0, 4.0), 1e-3));
}

#[test]
fn the_mouse_and_the_stick_turn_it_by_the_scale_unless_the_app_is_paused() {
    let (mut app, _) = following(Viewpoint::FirstPerson);
    let angles_after = |app: &mut App, counts: Vec2, ticks| {
        app.view_world().resource_mut::<RawInput>().move_mouse(counts);
        app.advance(ticks).unwrap();
        Vec2::new(camera(app).yaw, camera(app).pitch)
    };
    assert!(
        angles_after(&mut app, Vec2::new(100.0, -50.0), 5)
            .abs_diff_eq(-Vec2::new(0.22, 0.11), 1e-5)
    );
    let ahead = camera(&mut app).forward();
    assert!(ahead.x > 0.2 && ahead.y > 0.1, "it looks right and up");
    assert_eq!(app.view_world().resource::<AppControls>().cursor, Cursor::Captured);

    app.view_world().resource_mut::<AppControls>().look_scale = Vec2::new(0.5, -0.5);
    app.view_world().resource_mut::<RawInput>().set(Pad::RightStickLeft, 0.5_f32);
    let turned = angles_after(&mut app, Vec2::new(0.0, -1e5), 60);
    assert!(turned.abs_diff_eq(Vec2::new(-0.22 + 0.4, FRAC_PI_2 - 0.05), 1e-4), "{turned}");

    app.view_world().resource_mut::<AppControls>().paused = true;
    assert_eq!(angles_after(&mut app, Vec2::splat(-70.0), 1), turned);
    assert_eq!(app.view_world().resource::<AppControls>().cursor, Cursor::Free);
}

#[test]
fn a_pixels_ray_leads_back_to_the_pixel() {
    let (mut app, _) = following(Viewpoint::Orbit);
    app.advance(1).unwrap();
    let it = camera(&mut app);
    (it.distance, it.field_of_view) = (0.0, FRAC_PI_2);
    assert!(it.to_pixel(vec3(1.0, 1.0, -2.0)).unwrap().abs_diff_eq(Vec2::new(510.0, 90.0), 1e-3));
    assert_eq!(it.to_pixel(Vec3::Z), None);
    let mut random = Random::new(2);
    for _ in 0..100 {
        (it.yaw, it.pitch, it.distance) =
            (random.range(-4.0..4.0), random.range(-1.5..1.5), random.range(0.0..9.0));
        let pixel = Vec2::new(random.unit(), random.unit()) * FRAME;
        assert!(it.to_pixel(it.eye() + it.ray(pixel) * 7.0).unwrap().abs_diff_eq(pixel, 0.01));
        assert!((it.eye() + it.ray(FRAME / 2.0) * it.distance).abs_diff_eq(it.focus, 1e-4));
    }
}

#[test]
fn a_sound_follows_its_entity_and_is_heard_from_the_camera_or_a_chosen_place() {
    let (mut app, _) = following(Viewpoint::FirstPerson);
    linefill_assets::all().for_each(|asset| app.assets().embed(asset.name, asset.bytes));
    let music = app.sound("builtin:/sounds/ui/music.wav").unwrap();
    let radio = app.world().spawn((Position3(Vec3::X * 5.0),));
    let mut audio = Audio::new(Mixer::in_memory(8000));
    let voice = audio.play(&music, Play::default().looped());
    audio.follow(voice, radio);
    app.view_world().insert_resource(audio);
    let levels = |app: &mut App| {
        app.advance(1).unwrap();
        let mut frames = [[0.0; 2]; 2000];
        (0..2).for_each(|_| app.view_world().resource_mut::<Audio>().render(&mut frames));
        [0, 1].map(|ear| frames.iter().map(|frame| frame[ear] * frame[ear]).sum::<f32>())
    };
    // A pan of 0.9 puts 19 times the power in one ear.
    let [left, right] = levels(&mut app);
    assert!((right / left - 19.0).abs() < 0.1);
    camera(&mut app).yaw = PI;
    let [left, right] = levels(&mut app);
    assert!((left / right - 19.0).abs() < 0.1);
    *app.world().get_mut::<Position3>(radio).unwrap() = Position3(Vec3::X * 500.0);
    assert_eq!(levels(&mut app), [0.0; 2]);
    app.world().despawn(radio);
    app.view_world().resource_mut::<Audio>().ears = Some(Vec3::X * 500.0);
    let [left, right] = levels(&mut app);
    assert!(left > 0.0 && (left / right - 1.0).abs() < 1e-3);
}

#[test]
fn only_the_targets_model_is_left_out_in_the_first_person() {
    for (viewpoint, models) in [(Viewpoint::ThirdPerson, 2), (Viewpoint::FirstPerson, 1)] {
        let (mut app, hero) = following(viewpoint);
        let humanoid = linefill_assets::HUMANOID;
        let model = app.assets().model_from_bytes(humanoid.name, humanoid.bytes).unwrap();
        app.world().insert(hero, ModelInstance::new(model));
        app.world().spawn((ModelInstance::new(model), Position3(Vec3::NEG_Z * 5.0)));
        assert_eq!(app.run().unwrap().models, models, "{viewpoint:?}");
    }
}
