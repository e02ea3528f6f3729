//! The one button, and what landing does.

use super::*;

#[test]
fn on_the_ground_a_press_jumps_over_two_tiles_and_costs_no_bullet() {
    let mut scene = Scene::on_floor();
    let ground = scene.hero().feet().y;
    assert_eq!(ground, -16.0 * Scene::FLOOR as f32);
    assert_eq!(scene.tap(0), [What::Jumped]);
    let heights = (0..60).map(|_| (scene.hold(&[], 1), scene.hero().feet().y - ground).1);
    let apex = heights.fold(0.0, f32::max);
    assert!((34.0..48.0).contains(&apex), "{apex}");
    assert_eq!((scene.hero().bullets, scene.hero().feet().y), (6, ground));
}

#[test]
fn in_the_air_each_press_fires_one_bullet_downward_until_none_is_left() {
    let mut scene = Scene::above_floor(11);
    let start = scene.hero().body.position;
    assert_eq!(scene.tap(3), [What::Fired]);
    let shots = scene.app.world().query_filtered::<&Body, With<Shot>>();
    let shots = Vec::from_iter(shots.iter().filter(|body| body.is_live).map(|body| body.position));
    assert!(matches!(shots[..], [at] if at.x == start.x && at.y < start.y - 20.0), "{shots:?}");

    let happened = Vec::from_iter((0..8).flat_map(|_| scene.tap(3)));
    assert_eq!(happened, [&[What::Fired; 5][..], &[What::Clicked; 3]].concat());
    // A free fall of 36 ticks would cover over 100 pixels.
    assert!(scene.hero().body.position.y > start.y - 10.0);
}

#[test]
fn a_held_button_does_no_more_than_a_tap() {
    for start in [Scene::on_floor, || Scene::above_floor(8)] {
        let (mut held, mut tapped) = (start(), start());
        assert_eq!(held.hold(&[BUTTON], 1), tapped.tap(0));
        for _ in 0..120 {
            assert_eq!(held.hold(&[BUTTON], 1), tapped.hold(&[], 1));
            assert_eq!(held.hero(), tapped.hero());
        }
        assert!(held.hero().is_grounded);
    }
}

#[test]
fn the_button_still_jumps_for_six_ticks_after_a_ledge() {
    for late in 0..10 {
        let mut scene = Scene::on_floor();
        scene.shaft().rows[Scene::FLOOR as usize][6..].fill(Tile::Air);
        while scene.hero().is_grounded {
            scene.hold(&[RIGHT], 1);
        }
        scene.hold(&[RIGHT], late);
        assert_eq!(scene.tap(0), [if late < 6 { What::Jumped } else { What::Fired }], "{late}");
    }
}

#[test]
fn a_jump_leaves_no_coyote_time_for_a_second() {
    let mut scene = Scene::on_floor();
    assert_eq!([scene.tap(1), scene.tap(0)].concat(), [What::Jumped, What::Fired]);
}

#[test]
fn landing_reloads_and_ends_the_combo_which_pays_by_its_length() {
    for (combo, points, magazine, health) in
        [(2, 0, 6, 1), (3, 60, 6, 1), (6, 120, 7, 1), (10, 200, 7, 2)]
    {
        let mut scene = Scene::above_floor(2);
        let hero = scene.hero();
        (hero.combo, hero.bullets, hero.health) = (combo, 1, 1);
        scene.hold(&[], 5);
        assert_eq!((scene.hero().combo, scene.hero().bullets), (combo, 1));
        assert_eq!(count(&scene.hold(&[], 30), What::Reloaded), 1);
        let hero = *scene.hero();
        assert_eq!((hero.combo, hero.bullets, hero.health), (0, magazine, health));
        let world = scene.app.world();
        assert_eq!(world.resource::<Standing>().score, points + world.resource::<Tally>().metres);
    }
}

#[test]
fn running_crosses_the_seams_of_a_floor_and_stops_flush_with_the_wall() {
    let mut scene = Scene::on_floor();
    assert_eq!(scene.hold(&[LEFT], 60), []);
    assert_eq!((scene.hero().body.position.x, scene.hero().is_grounded), (Hero::HALF.x, true));
}
