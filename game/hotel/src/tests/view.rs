//! The round as a player meets it: by the mouse and keys, in the shell.

use linefill::client::{Control, MouseButton};
use linefill_shell::Shell;

use super::*;
use crate::rules::heist::Heist;

fn set(app: &mut App, control: impl Into<Control>, is_down: bool) {
    app.view_world().resource_mut::<RawInput>().set(control, is_down);
}

fn aims(app: &mut App) -> [Vec3; 2] {
    let guest = app.world().query::<&Guest>().single().unwrap().aim();
    [guest, app.view_world().resource::<Camera>().forward()]
}

#[test]
fn a_player_turns_to_the_pistol_takes_it_fires_and_goes_on_from_there_after_quitting() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = Shell::in_folder(folder.path()).round(&HOTEL, options(|_| {})).unwrap();
    app.advance(2).unwrap();
    assert!(aims(&mut app).iter().all(|aim| aim.distance(Vec3::NEG_Z) < 1e-4));
    // The desk is ahead and to the left. A count of the mouse is 0.0022 radians.
    app.view_world().resource_mut::<RawInput>().move_mouse(Vec2::new(-250.0, 100.0));
    app.advance(3).unwrap();
    let wanted = Quat::from_rotation_y(0.55) * Quat::from_rotation_x(-0.22) * Vec3::NEG_Z;
    assert!(aims(&mut app).iter().all(|aim| aim.distance(wanted) < 1e-3));
    set(&mut app, Key::W, true);
    app.advance(80).unwrap();
    set(&mut app, Key::W, false);
    assert_eq!(app.world().resource::<Heist>().step, 1);

    let models = |app: &mut App| app.view_world().query::<&ModelInstance>().iter().count();
    assert_eq!(models(&mut app), 2, "a frame and a slide");
    set(&mut app, MouseButton::Left, true);
    app.advance(2).unwrap();
    set(&mut app, MouseButton::Left, false);
    app.advance(30).unwrap();
    assert_eq!(app.world().query::<&Guest>().single().unwrap().arms.guns[0].loaded, 11);
    assert_eq!(models(&mut app), 3, "and a hole");

    let mut app = Shell::in_folder(folder.path()).go_on(&HOTEL, options(|_| {})).unwrap().unwrap();
    app.advance(3).unwrap();
    assert_eq!(app.world().resource::<Heist>().step, 1);
    assert_eq!(app.world().query::<&Guest>().single().unwrap().arms.guns[0].loaded, 12);
    assert!(aims(&mut app).iter().all(|aim| aim.distance(wanted) < 1e-3));
}

#[test]
fn the_camera_follows_a_bot_s_aim() {
    let mut scene = Scene::bare(&[]);
    for point in [Vec3::new(3.0, 4.0, -5.0), Vec3::new(-2.0, 0.0, 1.0)] {
        scene.aim_at(point).hold(&[], 3);
        let (wanted, camera) = (scene.hands.lock().unwrap().aim, aims(&mut scene.app)[1]);
        assert!(camera.distance(wanted) < 1e-3, "{camera}, not {wanted}");
    }
}
