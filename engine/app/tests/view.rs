//! The view's input, menus, sound, camera and particles, with no window.
#![cfg(feature = "client")]

use linefill::audio::{Mixer, Play};
use linefill::client::{MenuId, MouseButton, Pad};
use linefill::prelude::*;

fn app(size: [u32; 2]) -> App {
    let mut options = Options::default();
    (options.no_render, options.threads, options.size) = (true, Some(1), Some(size));
    let mut app = App::new("view", options).unwrap();
    linefill_assets::all().for_each(|asset| app.assets().embed(asset.name, asset.bytes));
    app
}

fn input(app: &mut App) -> &mut RawInput {
    app.view_world().resource_mut()
}

fn with_menu(size: [u32; 2], source: &'static str) -> (App, MenuId) {
    let mut app = app(size);
    app.assets().embed("menu.lua", source.as_bytes());
    let id = app.add_menus("builtin:/menu.lua", &[]).unwrap();
    app.view_world().resource_mut::<Menus>()[id].show("main");
    app.advance(1).unwrap();
    (app, id)
}

#[derive(Resource, Default, Clone, Copy, Debug, PartialEq)]
struct Edges {
    pressed: u32,
    released: u32,
}

fn counting_jumps() -> App {
    let mut app = app([64, 64]);
    app.view_world()
        .resource_mut::<Bindings>()
        .bind("jump", [Key::Space.into(), Pad::South.into()]);
    app.world().insert_resource(Edges::default());
    app.add_system(|inputs: Res<Inputs>, mut edges: ResMut<Edges>| {
        edges.pressed += u32::from(inputs.player(0).pressed("jump"));
        edges.released += u32::from(inputs.player(0).released("jump"));
    });
    app
}

#[test]
fn every_press_reaches_a_tick_once_however_many_fall_in_a_frame() {
    let (mut app, mut random) = (counting_jumps(), Random::new(4));
    let (mut is_down, mut presses) = (false, 0);
    for _ in 0..300 {
        for _ in 0..random.below(6) {
            is_down = !is_down;
            presses += u32::from(is_down);
            input(&mut app).set(Key::Space, is_down);
        }
        app.advance(2 + random.below(5) as u64).unwrap();
    }
    input(&mut app).set_focus(false);
    app.advance(20).unwrap();
    assert_eq!(*app.world().resource::<Edges>(), Edges { pressed: presses, released: presses });
}

#[test]
fn two_controls_of_one_action_are_one_press_until_both_are_up() {
    let mut app = counting_jumps();
    let mut edges_after = |key: bool, pad: bool| {
        input(&mut app).set(Key::Space, key);
        input(&mut app).set(Pad::South, pad);
        app.advance(3).unwrap();
        let Edges { pressed, released } = *app.world().resource();
        [pressed, released]
    };
    let seen = [(true, false), (true, true), (false, true), (false, false)]
        .map(|(key, pad)| edges_after(key, pad));
    assert_eq!(seen, [[1, 0], [1, 0], [1, 0], [1, 1]]);
}

#[test]
fn a_key_held_through_a_pause_counts_again_unless_it_closes_menus() {
    for (key, presses) in [(Key::Left, 2), (Key::Space, 1)] {
        let mut app = counting_jumps();
        app.view_world().resource_mut::<Bindings>().bind("jump", [key.into()]);
        input(&mut app).set(key, true);
        for paused in [false, true, false] {
            app.view_world().resource_mut::<AppControls>().paused = paused;
            app.advance(3).unwrap();
        }
        assert_eq!(*app.world().resource::<Edges>(), Edges { pressed: presses, released: 1 });
    }
}

#[test]
fn a_click_lands_where_its_button_is_drawn_at_every_scale() {
    const SOURCE: &str = r#"return { main = panel {
        button { "Go", id = "go", anchor = "top_left", offset = { 100, 40 }, width = 60, height = 20 } } }"#;
    for (size, scale) in
        [([640, 360], 1.0), ([1000, 560], 1.5), ([1280, 1000], 2.0), ([320, 400], 0.5)]
    {
        let (mut app, id) = with_menu(size, SOURCE);
        app.view_world().resource_mut::<Menus>().fit(id, Vec2::new(640.0, 360.0));
        app.advance(1).unwrap();
        let clicks = [(98.0, 50.0), (102.0, 42.0), (158.0, 58.0), (130.0, 62.0)].map(|place| {
            input(&mut app).move_cursor(Vec2::from(place) * scale);
            [true, false]
                .into_iter()
                .for_each(|is_down| input(&mut app).set(MouseButton::Left, is_down));
            app.advance(1).unwrap();
            app.view_world().resource::<Menus>()[id].clicked("go")
        });
        assert_eq!(clicks, [false, true, true, false], "at {scale}");
    }
}

#[test]
fn a_held_key_repeats_and_presses_after_a_click_wait_for_the_next_frame() {
    const SOURCE: &str = r#"return { main = column {
        slider { id = "level", max = 100, step = 1 }, button { "Go", id = "go" } } }"#;
    let (mut app, id) = with_menu([640, 360], SOURCE);
    input(&mut app).set(Key::Right, true);
    app.advance(60).unwrap();
    input(&mut app).set(Key::Right, false);
    app.advance(60).unwrap();
    // The press, then one at 0.4 s and one for each 0.09 s after.
    assert_eq!(app.view_world().resource::<Menus>()[id].value("level"), Some(8.0));
    for key in [Key::Down, Key::Enter, Key::Enter] {
        [true, false].into_iter().for_each(|is_down| input(&mut app).set(key, is_down));
    }
    let clicks = [(); 3].map(|()| {
        app.advance(1).unwrap();
        app.view_world().resource::<Menus>()[id].clicked("go")
    });
    assert_eq!(clicks, [true, true, false]);
}

#[test]
fn a_menu_s_missing_image_is_named_with_its_script() {
    let mut app = app([64, 64]);
    app.assets().embed("menus/bad.lua", br#"return { main = image { "../sprites/dsic.png" } }"#);
    let error = app.add_menus("builtin:/menus/bad.lua", &[]).unwrap_err().to_string();
    assert!(error.contains("bad.lua") && error.contains("sprites/disc.png"), "{error}");
}

#[test]
fn a_sound_that_a_view_system_plays_is_in_the_mix() {
    let mut app = app([64, 64]);
    app.view_world().insert_resource(Audio::new(Mixer::in_memory(48_000)));
    let shot = app.sound("builtin:/sounds/horde/shot.wav").unwrap();
    app.add_view_system(move |input: Res<RawInput>, mut audio: ResMut<Audio>| {
        input.all_pressed().for_each(|_| _ = audio.play(&shot, Play::default()));
    });
    let mut peak_after = |is_down: bool| {
        input(&mut app).set(Key::Space, is_down);
        app.advance(1).unwrap();
        let mut frames = [[0.0f32; 2]; 2400];
        app.view_world().resource_mut::<Audio>().render(&mut frames);
        frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    };
    assert!(peak_after(false) == 0.0 && peak_after(true) > 0.02);
    let error = app.sound("builtin:/sprites/disc.png").unwrap_err().to_string();
    assert!(error.starts_with("builtin:/sprites/disc.png: "), "{error}");
}

#[test]
fn a_pixel_perfect_camera_zooms_by_whole_numbers_and_follows_at_any_frame_rate() {
    for (size, zoom) in
        [([1280, 720], 2.0), ([1366, 768], 2.0), ([1920, 700], 1.0), ([320, 360], 0.5)]
    {
        let mut app = app(size);
        app.view_world().insert_resource(Camera2::for_pixel_art(Vec2::new(640.0, 360.0)));
        app.advance(1).unwrap();
        let mut camera = *app.view_world().resource::<Camera2>();
        assert_eq!(camera.zoom(), zoom);
        camera.center = Vec2::splat(-500.0);
        camera.keep_within(Vec2::ZERO, Vec2::splat(4000.0));
        assert_eq!(camera.to_world(Vec2::new(0.0, size[1] as f32)), Vec2::ZERO);
        assert_eq!(camera.to_pixel(Vec2::new(10.0, 0.0)), Vec2::new(10.0 * zoom, size[1] as f32));
    }
    for rate in [30, 144] {
        let mut camera = Camera2::new(10.0);
        (0..rate).for_each(|_| camera.follow(Vec2::X * 80.0, 0.5, 1.0 / rate as f32));
        assert!((camera.center.x - 60.0).abs() < 0.01, "{rate}");
    }
}

#[test]
fn particles_fly_as_small_steps_would_take_them_and_end_on_time() {
    for drag in [0.0, 3.0] {
        let mut app = app([64, 64]);
        let mut burst = Burst::new(Sprite::default(), 8, 50.0..50.0, 0.6..0.9);
        (burst.spread, burst.drag, burst.gravity) = (0.0, drag, Vec2::NEG_Y * 90.0);
        let particles = app.view_world().resource_mut::<Particles>();
        particles.density = 0.5;
        particles.emit(&burst, Vec2::ONE, Vec2::X);
        app.advance(30).unwrap();
        let (mut at, mut velocity) = (Vec2::ONE, Vec2::X * 50.0);
        for _ in 0..5000 {
            velocity += (burst.gravity - velocity * drag) * 1e-4;
            at += velocity * 1e-4;
        }
        let flown = Vec::from_iter(app.view_world().resource::<Particles>().positions());
        assert!(
            flown.len() == 4 && flown.iter().all(|it| it.distance(at) < 0.02),
            "{flown:?}, not {at}"
        );
        app.advance(25).unwrap();
        assert_eq!(app.view_world().resource::<Particles>().positions().len(), 0);
    }
}
