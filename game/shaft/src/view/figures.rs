//! Draws all that moves. Each frame is chosen from the rules' state.

use linefill::maths::sin_cos;
use linefill::prelude::*;

use super::art::Art;
use super::camera::MIDDLE;
use super::effects::Effects;
use super::*;
use crate::rules::{Body, COLUMNS, Foe, Grinder, Hero, Loot, Reward, Shaft, Shot, Species, TILE};

type Pool<'w, T> = Source<'w, Query<'static, (&'static Body, &'static T)>>;

pub fn draw_hero(
    hero: Seen<Hero>,
    (time, frame): (Seen<Time>, Res<FrameTime>),
    (art, effects): (Res<Art>, Res<Effects>),
    mut canvas: ResMut<Canvas>,
) {
    if !hero.body.is_live {
        return;
    }
    let (place, velocity, looks) = (hero.body.shown(frame.blend), hero.body.velocity, &art.hero);
    let sprite = match hero.is_grounded {
        _ if hero.mercy % 12 > 7 || effects.since_hurt < 0.12 => looks.flash,
        true if velocity.x == 0.0 => looks.idle.sprite_at(clock(&time)),
        true => looks.run.sprite_at(clock(&time)),
        false if effects.since_shot < 0.14 => looks.shoot,
        false if velocity.y > 0.0 => looks.jump,
        false => looks.fall.sprite_at(clock(&time)),
    };
    // Squashed by a landing, about the feet.
    let squash = 4.0 * (1.0 - effects.since_landing / 0.12).max(0.0);
    let sprite = sprite.with_size(sprite.size() + Vec2::new(squash, -squash));
    let sprite = sprite.with_flip(hero.faces_left, false).with_layer(layer::HERO);
    canvas.sprite(sprite, place - Vec2::Y * squash / 2.0, 0.0);
    canvas.sprite(art.glow(110.0, SKIN, 7), place, 0.0);

    // The player's eyes are here, so the bullets and the combo are too.
    if hero.bullets < hero.magazine {
        for pip in 0..hero.magazine {
            let tint = if pip < hero.bullets { GOLD } else { SLATE };
            let offset =
                Vec2::new(if hero.faces_left { 11.0 } else { -11.0 }, 2.0 * pip as f32 - 5.0);
            canvas.sprite(art.pip.with_tint(tint).with_layer(layer::NUMBERS), place + offset, 0.0);
        }
    }
    if hero.combo > 1 {
        let tint = effects::tint_of(Reward::for_combo(hero.combo));
        art.write(&mut canvas, hero.combo.into(), false, place + Vec2::Y * 14.0, tint);
    }
}

pub fn draw_foes(
    foes: Pool<Foe>,
    shaft: Seen<Shaft>,
    (time, frame): (Seen<Time>, Res<FrameTime>),
    art: Res<Art>,
    mut canvas: ResMut<Canvas>,
) {
    for (slot, (body, foe)) in foes.iter().enumerate().filter(|(_, (body, _))| body.is_live) {
        let (looks, mut place) = (art.foe(foe.species), body.shown(frame.blend));
        let has_perch = shaft.tile(Shaft::cell_at(body.position + Vec2::Y * TILE)).is_solid();
        let sprite = match foe.species {
            _ if foe.stun > 3 => looks.flash,
            Species::Bat if !foe.is_roused && has_perch => {
                place.y += 1.0;
                art.perched_bat
            }
            Species::Frog if foe.is_roused => art.leaping_frog,
            // Its slot sets each one off from its neighbours.
            _ => looks.moving.sprite_at(clock(&time) + 0.37 * slot as f32),
        };
        canvas.sprite(sprite.with_flip(foe.faces_left, false).with_layer(layer::FOES), place, 0.0);
    }
}

pub fn draw_things(
    (loot, shots): (Pool<Loot>, Pool<Shot>),
    (time, frame): (Seen<Time>, Res<FrameTime>),
    art: Res<Art>,
    mut canvas: ResMut<Canvas>,
) {
    for (slot, (body, &loot)) in loot.iter().enumerate().filter(|(_, (body, _))| body.is_live) {
        let (phase, place) = (clock(&time) + 0.11 * slot as f32, body.shown(frame.blend));
        let (book, glow) = if loot == Loot::Heart { (&art.heart, RED) } else { (&art.gem, GOLD) };
        let bob = if loot == Loot::LooseGem { 0.0 } else { 1.5 * sin_cos(4.0 * phase).0 };
        canvas.sprite(book.sprite_at(phase).with_layer(layer::LOOT), place + Vec2::Y * bob, 0.0);
        canvas.sprite(art.glow(26.0, glow, 16), place, 0.0);
    }
    for (body, shot) in shots.iter().filter(|(body, _)| body.is_live) {
        let (sprite, place) =
            (art.shot.sprite_at(shot.age as f32 * time.step), body.shown(frame.blend));
        // It shrinks over its last four ticks.
        let scale = (Shot::LIFE.saturating_sub(shot.age) as f32 / 4.0).min(1.0);
        canvas.sprite(
            sprite.with_size(sprite.size() * scale).with_layer(layer::EFFECTS),
            place,
            0.0,
        );
        canvas.sprite(art.glow(56.0 * scale, ORANGE, 30), place, 0.0);
    }
}

pub fn draw_grinder(
    grinder: Seen<Grinder>,
    (time, frame): (Seen<Time>, Res<FrameTime>),
    (art, camera): (Res<Art>, Res<Camera2>),
    mut canvas: ResMut<Canvas>,
) {
    let teeth = grinder.previous + (grinder.y - grinder.previous) * frame.blend;
    let top = camera.center.y + camera.extent().y / 2.0 + TILE;
    canvas.sprite(art.glow(300.0, RED, 50), Vec2::new(MIDDLE, teeth + 30.0), 0.0);
    for blade in [0, 2, 4, 6, 1, 3, 5] {
        let judder = sin_cos(40.0 * clock(&time) + blade as f32).0;
        let sprite = art.saw.sprite_at(clock(&time)).with_flip(blade % 2 == 1, false);
        let place = Vec2::new(MIDDLE + 26.0 * (blade - 3) as f32, teeth + 10.0 + judder);
        canvas.sprite(sprite.with_layer(layer::GRINDER), place, 0.0);
    }
    for row in (0..).take_while(|&row| teeth + TILE * row as f32 <= top) {
        for column in -1..=COLUMNS as i32 {
            let place = Vec2::new((column as f32 + 0.5) * TILE, teeth + 22.0 + TILE * row as f32);
            canvas.sprite(art.housing[usize::min(row, 1)].with_layer(layer::GRINDER), place, 0.0);
        }
    }
}
