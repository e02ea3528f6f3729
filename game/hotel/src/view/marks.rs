//! What is drawn over the scene to point at things: the sights, the way on, robbers' moods, and where
//! a wound came from.

use linefill::prelude::*;
use linefill::sim::Symbol;
use linefill_shell::Pen;

use super::Guests;
use crate::rules::heist::{Heist, Objective};
use crate::rules::robbers::Robber;
use crate::rules::{Cue, GLASS, What};

const INK: [u8; 4] = [0x14, 0x10, 0x1f, 200];
const BONE: [u8; 4] = [0xf2, 0xf0, 0xe5, 255];
const GOLD: [u8; 4] = [0xff, 0xd1, 0x5c, 255];
const RED: [u8; 4] = [0xe6, 0x38, 0x3f, 255];
/// How many metres along the way to the objective its mark is.
const LEAD: f32 = 6.0;
const HIT_SECONDS: f32 = 0.15;
const HURT_SECONDS: f32 = 0.8;

pub fn set_up(app: &mut App) {
    app.add_view_system(mark_moods).add_view_system(mark_the_way).add_view_system(mark_the_fight);
}

fn mark_moods(
    robbers: Found<(Entity, &'static Robber, &'static Blackboard, &'static Position3)>,
    (guests, physics): (Guests, Seen<Physics3>),
    (camera, mut canvas): (Res<Camera>, ResMut<Canvas>),
) {
    let Some((guest, ..)) = guests.single() else { return };
    let mut pen = Pen::new(&mut canvas, &camera);
    for (robber, _, board, Position3(at)) in robbers.iter() {
        let (sign, color) = match board.get("mood").map(Symbol::as_str) {
            Some("noticing") => ("!", RED),
            Some("searching") => ("?", GOLD),
            _ => continue,
        };
        let (way, ends) = (at + Vec3::Y * 0.7 - camera.eye(), [guest, robber]);
        let walls = Filter::ALL.outside_layers(&[GLASS]).ignoring(&ends);
        if let Some(place) = pen.place(at + Vec3::Y * 1.1)
            && physics.cast_ray(camera.eye(), way, way.length(), walls).is_none()
        {
            pen.words(place - Vec2::Y * 8.0, 22.0, color, sign);
        }
    }
}

fn mark_the_way(
    (guests, places): (Guests, Found<&'static Position3>),
    objectives: Found<(&'static Objective, &'static Position3)>,
    (heist, standing, navigation): (Seen<Heist>, Seen<Standing>, Seen<Navigation>),
    (camera, mut canvas, mut corners): (Res<Camera>, ResMut<Canvas>, Local<Vec<Vec3>>),
) {
    let from = guests.single().and_then(|it| places.get(it.0)).filter(|_| !standing.is_over());
    let goal = objectives.iter().find(|it| it.0.step == heist.step);
    let (Some(Position3(from)), Some((_, Position3(goal)))) = (from, goal) else { return };
    let (Route::Found(length) | Route::Straight(length)) =
        navigation.route(from, goal, &mut corners)
    else {
        return;
    };
    // A path to a thing on a desk may go round the desk.
    let ahead = along(&corners, LEAD).filter(|_| length > 2.0 * LEAD || from.distance(goal) > LEAD);
    let point = ahead.map_or(goal + Vec3::Y * 0.35, |it| it + Vec3::Y * 1.2);
    let mut pen = Pen::new(&mut canvas, &camera);
    let place = pen.place_in_sight(point);
    for (color, size) in [(INK, 5.0), (GOLD, 4.0)] {
        for row in 0..size as u8 {
            let row = f32::from(row) + 0.5;
            pen.block(place, Vec2::new(row, size + 0.5 - row) * 2.0, color);
        }
    }
    pen.words(place + Vec2::Y * 11.0, 8.0, BONE, &format!("{length:.0} m"));
}

/// The point some way along a path, unless the path is shorter.
fn along(corners: &[Vec3], mut left: f32) -> Option<Vec3> {
    corners.windows(2).find_map(|leg| {
        left -= leg[0].distance(leg[1]);
        (left < 0.0).then(|| leg[1].move_towards(leg[0], -left))
    })
}

/// How many more seconds each of these shows.
#[derive(Reflect, Default)]
struct Blows {
    hit: f32,
    is_kill: bool,
    hurts: Vec<(Vec3, f32)>,
}

fn mark_the_fight(
    (mut cues, standing): (Heard<Cue>, Seen<Standing>),
    (camera, time, mut canvas): (Res<Camera>, Res<FrameTime>, ResMut<Canvas>),
    mut blows: Local<Blows>,
) {
    blows.hit -= time.played;
    blows.hurts.iter_mut().for_each(|hurt| hurt.1 -= time.played);
    blows.hurts.retain(|hurt| hurt.1 > 0.0);
    for cue in cues.read() {
        match cue.what {
            What::Wounded { .. } if blows.hit <= HIT_SECONDS => {
                (blows.hit, blows.is_kill) = (HIT_SECONDS, false)
            }
            What::Killed => (blows.hit, blows.is_kill) = (2.0 * HIT_SECONDS, true),
            What::Hurt => blows.hurts.push((cue.at, HURT_SECONDS)),
            _ => {}
        }
    }
    let red = |share: f32| [RED[0], RED[1], RED[2], (255.0 * share) as u8];
    let pain = blows.hurts.last().map_or(0.0, |hurt| 0.16 * (hurt.1 / HURT_SECONDS).powi(3));
    let (size, pain) = (canvas.size(), if standing.outcome == Outcome::Lost { 0.25 } else { pain });
    if pain > 0.0 {
        canvas.rect(Vec2::ZERO, size, red(pain));
    }
    if standing.is_over() {
        return;
    }
    let mut pen = Pen::new(&mut canvas, &camera);
    pen.dot(Vec2::ZERO, 1.8, BONE);
    for corner in [Vec2::ONE, Vec2::NEG_ONE].into_iter().filter(|_| blows.hit > 0.0) {
        for way in [corner, corner.perp()] {
            pen.dot(way * 6.0, 2.2, if blows.is_kill { RED } else { BONE });
        }
    }
    for &(from, seconds) in &blows.hurts {
        let way = pen.bearing(from);
        for step in -6..=6i8 {
            let at = (way + way.perp() * f32::from(step) * 0.045).normalize() * 70.0;
            pen.block(
                at,
                Vec2::splat(6.0 - 0.6 * f32::from(step.abs())),
                red(seconds / HURT_SECONDS),
            );
        }
    }
}
