//! Walkers on open ground, who go exactly as they are steered.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use linefill_ai::{Crowd, Walker};
use linefill_base::Random;

const STEP: f32 = 1.0 / 60.0;
const RADIUS: f32 = 0.4;

/// The seconds until each has gone from the first of its points to the second. None may overlap another.
fn race(errands: &[[Vec2; 2]]) -> f32 {
    let mut walkers = Vec::from_iter((0..).zip(errands).map(|(id, &[from, to])| {
        let feet = Vec3::new(from.x, 0.0, from.y);
        let mut walker = Walker::new(id, feet, RADIUS);
        walker.goal = Some(to);
        walker
    }));
    let (mut crowd, left) = (Crowd::default(), |it: &Walker| it.goal.unwrap() - it.feet.xz());
    for tick in 0..60 * 60 {
        if walkers.iter().all(|it| left(it).length() < 0.05) {
            return tick as f32 * STEP;
        }
        walkers.iter_mut().for_each(|it| it.wish = (left(it) / STEP).clamp_length_max(3.0));
        crowd.fill(walkers.iter().copied());
        for walker in &mut walkers {
            walker.velocity = crowd.steer(walker, None, STEP);
            walker.feet += Vec3::new(walker.velocity.x, 0.0, walker.velocity.y) * STEP;
        }
        for (at, one) in walkers.iter().enumerate() {
            assert!(
                walkers[..at].iter().all(|it| it.feet.distance(one.feet) > 2.0 * RADIUS - 1e-3)
            );
        }
    }
    f32::INFINITY
}

#[test]
fn a_ring_of_any_size_changes_sides_whoever_has_the_right_of_way() {
    let mut random = Random::new(1);
    for count in [2u8, 3, 4, 6, 8, 12, 16, 24, 32] {
        let end = |n: u8| Vec2::from_angle(TAU * f32::from(n) / f32::from(count)) * 8.0;
        let mut errands = Vec::from_iter((0..count).map(|n| [end(n), -end(n)]));
        for round in 0..4 {
            let seconds = race(&errands);
            assert!(seconds < 7.0 + 0.3 * f32::from(count), "{count}, round {round}: {seconds} s");
            if round == 0 { errands.reverse() } else { random.shuffle(&mut errands) }
        }
    }
}
