//! What is drawn over the scene to point at things: players' names, and the anchor that the hook would find.

use linefill::net::{Here, Match, Stage};
use linefill::prelude::*;
use linefill_shell::{Pen, seat_color};

use super::Figure;
use crate::Anchor;
use crate::controls::pick_anchor;

const BONE: [u8; 4] = [0xf2, 0xf0, 0xe5, 255];
/// How far away a name can be read.
const NAMES_WITHIN: f32 = 35.0;

pub fn set_up(app: &mut App) {
    app.add_view_system(name_players).add_view_system(mark_anchor);
}

fn name_players(
    (figures, it, here): (Query<(&Figure, &Position3)>, Seen<Match>, Seen<Here>),
    (camera, menus, mut canvas): (Res<Camera>, Res<Menus>, ResMut<Canvas>),
) {
    let mut pen = Pen::new(&mut canvas, &camera);
    // The middle and the size of each seat's name, once it is written.
    let mut written = [None::<(Vec2, Vec2)>; Match::SEATS];
    for (figure, Position3(at)) in
        figures.iter().filter(|(figure, _)| Some(figure.seat) != here.seat)
    {
        let is_shown = at.distance(camera.eye()) < NAMES_WITHIN
            && (menus.only.is_none() || it.stage() == Stage::Results);
        if let Some((mut place, seat)) =
            pen.place(at + Vec3::Y * 1.2).zip(it.seat(figure.seat)).filter(|_| is_shown)
        {
            let size = Canvas::measure(9.0, &seat.name);
            let overlaps = |place: Vec2| {
                let mut others = written.iter().flatten();
                others.any(|&(at, other)| (at - place).abs().cmplt((size + other) / 2.0).all())
            };
            for _ in 0..2 * Match::SEATS {
                if !overlaps(place) {
                    break;
                }
                place.y -= size.y + 1.0;
            }
            written[figure.seat % Match::SEATS] = Some((place, size));
            pen.words(place, 9.0, seat_color(figure.seat), &seat.name);
        }
    }
}

fn mark_anchor(
    (anchors, own): (
        Found<(&'static Anchor, &'static Position3)>,
        Found<(&'static Character3, &'static Position3)>,
    ),
    (camera, rig, menus, mut canvas): (Res<Camera>, Res<CameraRig>, Res<Menus>, ResMut<Canvas>),
) {
    let own = rig.target.and_then(|target| own.get(target)).filter(|_| menus.only.is_none());
    let Some((character, Position3(from))) = own.filter(|(it, _)| it.hooked().is_none()) else {
        return;
    };
    let (mut pen, anchors) = (Pen::new(&mut canvas, &camera), anchors.iter().map(|(_, at)| at.0));
    pen.block(Vec2::ZERO, Vec2::splat(1.5), BONE);
    let Some(anchor) = pick_anchor(from, camera.forward(), character.gait.hook_reach, anchors)
    else {
        return;
    };
    // An anchor is often above the picture, and then its mark waits below the HUD's top row.
    let reach = Pen::SIZE * Vec2::new(0.47, 0.3);
    let place = pen.place(anchor).unwrap_or(Vec2::NEG_Y * Pen::SIZE);
    let is_in_sight = place.abs().cmplt(Pen::SIZE * 0.47).all();
    let place = if is_in_sight { place } else { place.clamp(-reach, reach) };
    for corner in [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), -Vec2::ONE.perp()] {
        pen.block(place + corner * Vec2::new(10.0, 13.0), Vec2::new(7.5, 1.5), BONE);
        pen.block(place + corner * Vec2::new(13.0, 10.0), Vec2::new(1.5, 7.5), BONE);
    }
    pen.words(place + Vec2::Y * 21.0, 9.0, BONE, "hook");
}
