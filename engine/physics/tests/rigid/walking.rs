//! A character on ground that stays where it is.

use glam::{Quat, Vec2, Vec3};
use linefill_base::Random;
use linefill_physics::BodyKind::Static;
use linefill_physics::{BodySettings, Collider, Controls, Filter, Gait, Pose, Shape, Tile};

use crate::forms::{Form, Kind, any_point, any_pose};
use crate::hard_cases::seamed_floor;
use crate::walker::*;
use crate::yard::*;

const JUMP: Controls = Controls { jump: true, ..IDLE };

/// One tick after it has walked off a ledge.
fn off_a_ledge<const D: usize>() -> Walker<D> {
    let mut yard = Yard::default();
    yard.block(Static, xy(-5.0, -1.0), xy(1.0, 0.0));
    let mut walker = Walker::standing(yard, Vec3::ZERO);
    (0..60).find(|_| walker.tick(RIGHT).ground.is_none()).expect("it leaves the ledge");
    walker
}

in_both_dimensions! {
    fn it_walks_over_seams_at_full_speed_and_never_leaves_the_ground<D>() {
        let mut walker = Walker::<D>::standing(seamed_floor(), xy(1.0, 0.0));
        walker.gait.speed = 19.0;
        walker.run(30, RIGHT);
        let start = walker.me.position;
        for (tick, me) in (1..).zip(walker.run(560, RIGHT)) {
            assert!(me.ground.is_some(), "tick {tick}");
            assert_near!(me.velocity, xy(19.0, 0.0), 1e-4, "tick {tick}");
            assert_near!(me.position.y, HEIGHT, 2e-3, "tick {tick}");
            assert_near!(me.position.x, start.x + 19.0 * STEP * tick as f32, 0.01, "tick {tick}");
        }
    }

    fn it_rests_on_a_gentle_slope_and_follows_it_up_and_down<D>() {
        let mut yard = Yard::<D>::default();
        yard.slope(30.0);
        let mut walker = Walker::standing(yard, xy(0.0, 0.2));
        let start = walker.me.position;
        assert!(walker.run(600, IDLE).iter().all(|me| me.position == start));
        for walk in [Vec3::X, Vec3::NEG_X] {
            let from = walker.me.position;
            assert!(walker.run(120, Controls { walk, ..IDLE }).iter().all(|me| me.ground.is_some()));
            let gone = walker.me.position - from;
            assert!(gone.dot(walk) > 10.0, "{gone}");
            assert_near!(gone.y / gone.x, 30f32.to_radians().tan(), 1e-3);
        }
    }

    fn it_cannot_climb_a_steep_slope_and_slides_down_one<D>() {
        let mut yard = Yard::<D>::with_floor();
        yard.slope(60.0);
        let mut walker = Walker::standing(yard, xy(-2.0, 0.0));
        assert!(walker.run(300, RIGHT).iter().all(|me| me.position.y < HEIGHT + 2e-3));
        // Jumping at it again and again gains no more than one jump does.
        let leaps = walker.run(600, Controls { jump: true, ..RIGHT });
        let highest = leaps.iter().map(|me| me.position.y - HEIGHT).fold(0.0, f32::max);
        assert!((1.0..1.7).contains(&highest), "{highest}");

        walker = Walker::at(walker.yard, xy(3.0, 7.0));
        walker.run(180, IDLE);
        assert_near!(walker.feet().y, 0.0, 2e-3);
    }

    fn it_stops_dead_under_a_roof_that_slopes_to_the_floor<D>() {
        let mut yard = Yard::<D>::with_floor();
        let turn = turned(Vec3::ZERO, -0.3);
        let roof = Pose { position: xy(12.0, 0.0) + turn.rotation * xy(0.0, 0.5), ..turn };
        yard.build(BodySettings::new(Static), roof, &[Collider::new(SLAB)]);
        let mut walker = Walker::standing(yard, Vec3::ZERO);
        walker.run(120, RIGHT);
        let end = walker.me.position;
        assert!(end.x > 5.5, "{end}");
        for me in walker.run(120, RIGHT) {
            assert_near!(me.position, end, 1e-5);
        }
    }

    fn it_steps_up_what_is_no_higher_than_its_step_at_any_speed<D>() {
        for (height, climbs) in [(0.05, true), (0.2, true), (0.34, true), (0.37, false), (0.6, false)] {
            for speed in [0.5, 6.0, 25.0] {
                let mut yard = Yard::<D>::with_floor();
                yard.block(Static, xy(1.0, 0.0), xy(99.0, height));
                let mut walker = Walker::standing(yard, Vec3::ZERO);
                walker.gait.speed = speed;
                assert!(walker.run(200, RIGHT).iter().all(|me| me.ground.is_some()));
                let feet = walker.feet();
                assert_eq!(feet.x > 1.0, climbs, "{height} m at {speed} m/s: {feet}");
                assert_near!(feet.y, if climbs { height } else { 0.0 }, 2e-3, "{height} m at {speed} m/s");
            }
        }
    }

    fn it_keeps_to_stairs_both_ways<D>() {
        let mut yard = Yard::<D>::with_floor();
        for stair in (1..=12).map(|stair| stair as f32) {
            yard.block(Static, xy(1.0 + 0.3 * stair, 0.0), xy(30.0, 0.2 * stair));
        }
        let mut walker = Walker::standing(yard, Vec3::ZERO);
        for (walk, height) in [(Vec3::X, 2.4), (Vec3::NEG_X, 0.0)] {
            assert!(walker.run(90, Controls { walk, ..IDLE }).iter().all(|me| me.ground.is_some()));
            assert_near!(walker.feet().y, height, 2e-3);
        }
    }

    fn two_steep_slopes_hold_it_between_them<D>() {
        let mut yard = Yard::<D>::default();
        [70.0, -70.0].into_iter().for_each(|degrees| yard.slope(degrees));
        let mut walker = Walker::at(yard, xy(0.2, 5.0));
        walker.run(90, IDLE);
        let rest = walker.me.position;
        assert!(walker.run(30, IDLE).iter().all(|me| me.ground.is_some() && me.position == rest));
        assert!(walker.tick(JUMP).position.y > rest.y + 0.1);
    }

    fn a_jump_rises_as_the_formula_says_unless_a_ceiling_ends_it<D>() {
        let Gait { jump_speed, gravity_scale, .. } = Gait::default();
        for (ceiling, expected) in [(9.0, jump_speed.powi(2) / (2.0 * GRAVITY * gravity_scale)), (2.3, 0.48)] {
            let mut yard = Yard::<D>::with_floor();
            yard.block(Static, xy(-5.0, ceiling), xy(5.0, ceiling + 1.0));
            let mut walker = Walker::standing(yard, Vec3::ZERO);
            walker.tick(JUMP);
            let heights = Vec::from_iter(walker.run(60, IDLE).iter().map(|me| me.position.y - HEIGHT));
            let top = heights.iter().copied().fold(0.0, f32::max);
            assert_near!(top, expected, 0.005);
            assert!(heights.iter().filter(|&&height| height > top - 1e-4).count() <= 2, "it sticks");
            assert!(walker.me.ground.is_some());
        }
    }

    fn it_can_jump_for_its_coyote_time_and_only_once<D>() {
        for (late, jumps) in [(0, true), (5, true), (6, false)] {
            let mut walker = off_a_ledge::<D>();
            walker.run(late, RIGHT);
            assert_eq!(walker.tick(JUMP).velocity.y > 8.0, jumps, "{late} ticks late");
            let rising = walker.me.velocity.y;
            assert!(walker.tick(JUMP).velocity.y < rising);
        }
    }

    fn an_early_jump_is_remembered_for_its_buffer<D>() {
        let falling = || Walker::<D>::at(Yard::with_floor(), xy(0.0, 4.0));
        let landing = falling().run(60, IDLE).iter().position(|me| me.ground.is_some()).unwrap();
        for (early, jumps) in [(0, true), (5, true), (6, false)] {
            let mut walker = falling();
            walker.run(landing - early, IDLE);
            walker.tick(JUMP);
            walker.run(early + 3, IDLE);
            assert_eq!(walker.me.ground.is_none(), jumps, "{early} ticks early");
        }
    }

    fn a_dash_covers_its_distance_on_the_level_and_then_cools_down<D>() {
        const DASH: Controls = Controls { dash: true, ..RIGHT };
        for height in [HEIGHT, 9.0] {
            let mut walker = Walker::<D>::at(Yard::with_floor(), xy(0.0, height));
            walker.run(9, DASH);
            assert_near!(walker.me.position, xy(18.0 * 0.15, height), 2e-3);
            let next = walker.run(60, DASH).iter().position(|me| me.velocity.x > 6.01);
            assert_eq!(next, Some(36 - 9));
        }
    }

    fn without_gravity_it_walks_in_every_direction_and_slides_along_walls<D>() {
        let mut yard = Yard::<D>::weightless();
        yard.block(Static, xy(1.0, -50.0), xy(2.0, 50.0));
        let mut walker = Walker::at(yard, Vec3::ZERO);
        walker.run(60, Controls { walk: xy(0.6, 0.8), jump: true, ..IDLE });
        assert_near!(walker.me.position.x, 0.59, 2e-3);
        assert_near!(walker.me.velocity, xy(0.0, 4.8), 0.05);
    }

    fn nothing_that_it_is_told_takes_it_into_the_scenery<D>() {
        for seed in 0..12 {
            let (mut yard, mut random) = (Yard::<D>::with_floor(), Random::new(seed));
            for &kind in Kind::all(D).iter().cycle().take(25) {
                let (form, mut pose) = (Form::any(kind, 3, &mut random), any_pose::<D>(6.0, &mut random));
                pose.position.y = pose.position.y.abs() / 4.0;
                yard.build(BodySettings::new(Static), pose, &[Collider::new(form.shape())]);
            }
            let (mut walker, mut controls) = (Walker::at(yard, xy(0.0, 9.0)), IDLE);
            for tick in 0..600 {
                if tick % 15 == 0 {
                    let [walk, aim] = [(); 2].map(|()| any_point::<D>(2.0, &mut random));
                    let [jump, dash, hook] = [(); 3].map(|()| random.below(3) == 0);
                    controls = Controls { walk: walk - walker.me.position / 5.0, jump, dash, hook, aim };
                }
                let (at, inner) = (walker.tick(controls).position, Shape::Capsule { radius: 0.395, half_length: 0.5 });
                let hit = walker.yard.scene.nearest(&inner, Pose::at(at), 0.0, &Filter::ALL);
                assert!(at.y > 0.89 && hit.is_none(), "seed {seed}, tick {tick}: {at} is in {hit:?}");
            }
        }
    }

    fn controls_that_are_no_numbers_count_as_none<D>() {
        let mut walker = Walker::<D>::standing(Yard::with_floor(), Vec3::ZERO);
        let start = walker.me;
        walker.me.velocity = Vec3::NAN;
        walker.run(5, Controls { walk: Vec3::NAN, aim: Vec3::INFINITY, dash: true, hook: true, ..IDLE });
        assert_eq!((walker.me.position, walker.me.velocity), (start.position, Vec3::ZERO));
    }
}

#[test]
fn it_stops_in_a_sharp_corner_without_shaking() {
    for half_angle in [0.1f32, 0.3, 0.7] {
        let mut yard = Yard::<3>::with_floor();
        for side in [1.0, -1.0] {
            let rotation = Quat::from_rotation_y(side * half_angle);
            let position = xy(12.0, 0.0) + rotation * Vec3::Z * side * 0.5;
            let wall = Collider::new(Shape::Box { half: Vec3::new(30.0, 5.0, 0.5) });
            yard.build(BodySettings::new(Static), Pose { position, rotation }, &[wall]);
        }
        let mut walker = Walker::standing(yard, Vec3::Z * 0.3);
        let controls = Controls { walk: Vec3::new(1.0, 0.0, 0.05), ..IDLE };
        walker.run(300, controls);
        let end = walker.me.position;
        assert_near!(end, xy(12.0 - 0.41 / half_angle.sin(), HEIGHT), 0.05, "{half_angle}");
        for me in walker.run(120, controls) {
            assert_near!(me.position, end, 1e-5, "{half_angle}");
        }
    }
}

#[test]
fn it_slides_along_a_wall_at_the_share_of_its_speed_that_runs_that_way() {
    let mut yard = Yard::<3>::with_floor();
    yard.fix(xy(1.5, 0.0), Shape::Box { half: Vec3::new(0.5, 5.0, 90.0) });
    let mut walker = Walker::standing(yard, Vec3::ZERO);
    walker.run(90, Controls { walk: Vec3::new(0.8, 0.0, 0.6), ..IDLE });
    assert_near!(walker.me.velocity, Vec3::Z * 3.6, 0.05);
}

#[test]
fn it_walks_and_jumps_through_a_one_way_tile_and_lands_on_it() {
    let mut yard = Yard::<2>::with_floor();
    let tiles = [[Tile::OneWay; 9]];
    yard.fix(xy(1.0, 0.2), Shape::Tiles { columns: 9, size: Vec2::ONE, tiles: &tiles[0] });
    let mut walker = Walker::standing(yard, Vec3::ZERO);
    walker.run(40, RIGHT);
    assert!(walker.feet().x > 3.0 && walker.feet().y.abs() < 2e-3, "{}", walker.feet());
    walker.tick(JUMP);
    walker.run(60, IDLE);
    assert_near!(walker.feet().y, 1.2, 2e-3);
}
