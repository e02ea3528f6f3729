//! The four courses.

use linefill_athlete::Anchor;

use super::*;
use crate::rules::course::{Course, Medals};
use crate::rules::heat::seconds;
use crate::rules::runner::gait;

#[test]
fn bots_finish_every_course_inside_its_bronze_time_and_none_in_under_45_seconds() {
    for (level, seed) in RACE.match_levels().iter().zip(1..) {
        let mut round = Round::new(level, 3, seed).with_bot();
        round.until(20_000, |round| round.stage() == Stage::Results);
        let (world, mut lamps) = (round.app.world(), std::collections::HashSet::new());
        let medals = *world.resource::<Medals>();
        assert!(medals.gold >= 45.0, "{level:?}");
        for runner in world.query::<&Runner>().iter() {
            let time = runner.time.map_or(f32::INFINITY, seconds);
            assert!((45.0..=medals.bronze).contains(&time), "{level:?}: {runner:?}");
        }
        lamps.extend(world.query::<&Lamp>().iter().map(|lamp| lamp.color));
        assert!(lamps.len() >= 3, "{level:?}");
    }
}

/// Whether a runner could get from each gate to the next, by a generous formula and not by the bot's chart.
fn is_passable(world: &mut World, has_platforms: bool, has_anchors: bool) -> bool {
    let (gait, gravity) = (gait(), -world.resource::<PhysicsRules>().gravity.y);
    let gravity = gravity * gait.gravity_scale;
    let mut tops = Vec::new();
    for (colliders, at, path) in
        world.query::<(&Colliders3, &Position3, Option<&Oscillator3>)>().iter()
    {
        if let Shape3::Box { size } = colliders.0[0].shape
            && (has_platforms || path.is_none())
        {
            let home = path.and_then(|path| path.home).unwrap_or(at.0) + Vec3::Y * size.y / 2.0;
            let end = home + path.map_or(Vec3::ZERO, |it| it.direction.normalize() * it.distance);
            tops.push([
                home.min(end) - size.with_y(0.0) / 2.0,
                home.max(end) + size.with_y(0.0) / 2.0,
            ]);
        }
    }
    let anchors = world.query_filtered::<&Position3, With<Anchor>>();
    let anchors = Vec::from_iter(anchors.iter().map(|at| at.0).filter(|_| has_anchors));
    let is_near = |[low, high]: [Vec3; 2], point: Vec3, reach| {
        point.clamp(low, high).distance(point) <= reach
    };
    let leads = |from: [Vec3; 2], to: [Vec3; 2]| {
        let gap = (to[0] - from[1]).max(from[0] - to[1]).max(Vec3::ZERO).with_y(0.0).length();
        // A step's height is climbed as well, and a capsule hangs over both edges.
        let square = gait.jump_speed.powi(2) - 2.0 * gravity * (to[0].y - from[1].y - 0.5);
        let aloft = gait.coyote_time + (gait.jump_speed + square.sqrt()) / gravity;
        gap <= aloft * gait.speed + 1.0
            || anchors
                .iter()
                .any(|&it| [from, to].iter().all(|&top| is_near(top, it, gait.hook_reach + 5.0)))
    };
    world.resource::<Course>().gates.windows(2).all(|gates| {
        let (mut reached, mut rest): (Vec<_>, Vec<_>) =
            tops.iter().partition(|&&top| is_near(top, gates[0].at, 0.1));
        while let Some(from) = reached.pop() {
            if is_near(from, gates[1].at, 0.1) {
                return true;
            }
            reached.extend(rest.extract_if(.., |&mut to| leads(from, to)));
        }
        false
    })
}

#[test]
fn each_course_needs_a_platform_and_a_swing() {
    for level in RACE.match_levels() {
        let mut round = Round::new(&level, 0, 1);
        let passable = [(true, true), (false, true), (true, false)]
            .map(|(platforms, anchors)| is_passable(round.app.world(), platforms, anchors));
        assert_eq!(passable, [true, false, false], "{level:?}");
    }
}

#[test]
fn a_level_that_is_no_course_is_refused_with_all_that_it_lacks() {
    let level = json!({ "format": 1, "resources": { "Medals": { "gold": 200 } }, "entities": [] });
    let error = Round::of_file(&level, 0).err().unwrap().to_string();
    assert!(
        ["own.json", "Start", "Finish", "Medals"].iter().all(|it| error.contains(it)),
        "{error}"
    );
}
