//! Bodies that are marked fast, among others that move.

use glam::Vec3;
use linefill_physics::BodyKind::{Crowd, Dynamic, Kinematic};
use linefill_physics::{BodyId, BodyKind, BodySettings, Collider, Motion, Pose, Shape};

use crate::yard::*;

const PELLET: Shape = Shape::Ball { radius: 0.05 };
const BAT: Shape = Shape::Box { half: Vec3::new(0.05, 0.5, 0.5) };

fn add<const D: usize>(
    yard: &mut Yard<D>,
    kind: (BodyKind, bool),
    x: f32,
    shape: Collider,
) -> BodyId {
    let settings = BodySettings { fast: kind.1, ..BodySettings::new(kind.0) };
    yard.build(settings, Pose::at(xy(x, 0.0)), &[shape])
}

in_both_dimensions! {
    fn a_bat_strikes_a_ball_asleep_or_awake_if_either_is_fast<D>() {
        let bats = [(Kinematic, true, true), (Kinematic, false, true), (Kinematic, true, false)];
        for (kind, fast_bat, fast_ball) in bats.into_iter().chain([(Dynamic, true, true), (Dynamic, false, true), (Dynamic, true, false)]) {
            for shot in 0..8 {
                let mut yard = Yard::<D>::weightless();
                let ball = add(&mut yard, (Dynamic, fast_ball), 0.0, surfaced(PELLET, 0.0, 1.0));
                let bat = add(&mut yard, (kind, fast_bat), -3.0 - 0.04 * shot as f32, Collider::new(BAT));
                let speed = [0.0, 2.0][shot % 2];
                yard.run(60);
                yard.throw(ball, xy(-speed, 0.0));
                yard.throw(bat, xy(20.0, 0.0));
                let leads = yard.watch(20, |yard| yard.position(ball).x - yard.position(bat).x);
                assert!(leads.iter().all(|&lead| lead > 0.08), "{kind:?}, shot {shot}: {leads:?}");
                let share = 1.0 / (1.0 + yard.scene.mass(ball) / yard.scene.mass(bat));
                assert_near!(yard.velocity(ball).x, 2.0 * share * (20.0 + speed) - speed, 0.2);
            }
        }
    }

    fn a_flipper_sends_a_ball_back<D>() {
        for shot in 0..8 {
            let mut yard = Yard::<D>::weightless();
            let arm = Collider::new(Shape::Box { half: Vec3::new(1.5, 0.025, 0.5) });
            let flipper = add(&mut yard, (Kinematic, false), 0.0, arm);
            yard.scene.set_motion(flipper, Motion { linear: Vec3::ZERO, spin: Vec3::Z * 20.0 }).unwrap();
            let ball = add(&mut yard, (Dynamic, true), 0.0, Collider::new(PELLET));
            yard.scene.set_pose(ball, Pose::at(xy(1.2, 0.3 + 0.05 * shot as f32))).unwrap();
            yard.throw(ball, xy(0.0, -3.0));
            yard.run(4);
            assert!(yard.velocity(ball).y > 15.0, "shot {shot}: {}", yard.velocity(ball));
        }
    }

    fn a_ball_that_is_struck_from_rest_stops_at_a_moving_wall<D>() {
        let mut yard = Yard::<D>::weightless();
        let [cue, ball] = [0.0, 3.0].map(|x| add(&mut yard, (Dynamic, true), x, Collider::new(PELLET)));
        add(&mut yard, (Kinematic, false), 3.5, Collider::new(BAT));
        yard.throw(cue, xy(200.0, 0.0));
        assert!(yard.watch(30, |yard| yard.position(ball).x).iter().all(|&x| x < 3.45));
    }

    fn a_hail_of_pellets_does_not_hold_up_a_heavy_body<D>() {
        let mut yard = Yard::<D>::weightless();
        let cart = add(&mut yard, (Dynamic, false), 0.0, Collider { density: 1e6, ..Collider::new(CUBE) });
        yard.throw(cart, xy(6.0, 0.0));
        for shot in 0..20 {
            let pellet = add(&mut yard, (Dynamic, true), 5.0 + 3.3 * shot as f32, Collider::new(PELLET));
            yard.throw(pellet, xy(-100.0, 0.0));
        }
        yard.run(60);
        assert_near!(yard.position(cart).x, 6.0, 0.01);
    }

    fn a_fast_crowd_body_stops_at_a_kinematic_wall<D>() {
        for speed in [10.0, 12.0, 50.0] {
            let mut yard = Yard::<D>::weightless();
            add(&mut yard, (Kinematic, false), 5.0, Collider::new(BAT));
            let runner = add(&mut yard, (Crowd, true), 0.0, Collider::new(PELLET));
            yard.throw(runner, xy(speed, 0.0));
            yard.run(60);
            assert_near!(yard.position(runner).x, 4.9, 0.01);
        }
    }

    fn a_body_that_is_rebuilt_in_full_flight_touches_once<D>() {
        let mut yard = Yard::<D>::weightless();
        yard.fix(xy(5.0, 0.0), BAT);
        let ball = add(&mut yard, (Dynamic, true), 0.0, Collider::new(PELLET));
        yard.throw(ball, xy(100.0, 0.0));
        for _ in 0..3 {
            yard.step();
            let settings = BodySettings { fast: true, ..dynamic() };
            yard.scene.replace(ball, settings, &[Collider::new(PELLET)]).unwrap();
        }
        yard.run(10);
        assert_eq!((yard.history([0, 1]), yard.contacts().len()), (vec![true], 1));
    }
}
