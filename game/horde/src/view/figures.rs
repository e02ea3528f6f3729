//! Draws what the rules hold. A picture is worked out from the state in each frame, so the view keeps
//! nothing for a zombie, and one that is out of sight costs one comparison.

use std::f32::consts::TAU;

use linefill::maths::{angle_of, sin_cos};
use linefill::prelude::*;

use super::art::{Art, layer};
use super::{CHEST, since};
use crate::rules::{
    Bullet, Challenge, Hero, Kind, Medkit, RISING, Run, SECOND, Spit, Stage, Task, ZONE_RADIUS,
    Zombie,
};

/// The seconds for which a wound shows white.
const FLASH: f32 = 0.06;
const CYAN: [u8; 4] = [0x6f, 0xd6, 0xe8, 0xff];
const LIME: [u8; 4] = [0xd0, 0xee, 0x7a, 0xff];

/// Stands a sprite on a point, in front of those farther up. `tie` keeps equals from flickering.
#[inline]
pub fn stand(canvas: &mut Canvas, sprite: Sprite, feet: Vec2, tie: u32) {
    let order = ((4095.0 - feet.y) as u32) << 10 | tie & 1023;
    canvas.ordered_sprite(sprite, feet + Vec2::Y * (sprite.size().y / 2.0 - 3.0), 0.0, order);
}

pub fn draw_zombies(
    zombies: Source<Query<(Entity, &Zombie, &PreviousPosition2, &Position2)>>,
    hero: Source<Query<&Position2, With<Hero>>>,
    (clock, run): (Source<Res<Time>>, Source<Res<Run>>),
    (art, camera, time): (Res<Art>, Res<Camera2>, Res<FrameTime>),
    mut canvas: ResMut<Canvas>,
) {
    let (hero, sight) = (hero.single().unwrap_or_default().0, camera.extent() / 2.0 + 40.0);
    for (entity, zombie, previous, position) in zombies.iter() {
        if (position.0 - camera.center).abs().cmpgt(sight).any() {
            continue;
        }
        let (figure, age) = (art.zombie(zombie.kind), since(zombie.born, &clock, &time));
        let own_time = age * zombie.pace + entity.index() as f32 * 0.37;
        let sprite = if zombie.hurt > 0 && since(zombie.hurt, &clock, &time) < FLASH {
            figure.flash
        } else if age < RISING as f32 * clock.step {
            figure.rise.sprite_at(age)
        } else if run.stage == Stage::Arriving {
            figure.idle.sprite_at(own_time)
        } else {
            figure.walk.sprite_at(own_time)
        };
        let sprite = sprite.with_flip(zombie.kind != Kind::Nest && hero.x < position.0.x, false);
        stand(&mut canvas, sprite, time.position2(position, previous), entity.index());
    }
}

pub fn draw_hero(
    hero: Source<Query<(&Hero, &PreviousPosition2, &Position2, &Velocity2)>>,
    (clock, run): (Source<Res<Time>>, Source<Res<Run>>),
    (art, time): (Res<Art>, Res<FrameTime>),
    mut canvas: ResMut<Canvas>,
) {
    let Some((hero, previous, position, Velocity2(velocity))) = hero.single() else { return };
    let (at, now, is_leftward) =
        (time.position2(position, previous), since(0, &clock, &time), hero.aim.x < 0.0);
    let sprite = match () {
        _ if hero.health == 0.0 => art.hero.fall.sprite_at(run.age as f32 * clock.step / 2.0),
        _ if hero.mercy % 10 >= 6 => art.hero.flash,
        _ if velocity.length() > 15.0 => art.hero.walk.sprite_at(now),
        _ => art.hero.idle.sprite_at(now),
    };
    // Over the crowd, so that a player never loses sight of it.
    let sprite = sprite.with_flip(is_leftward, false).with_layer(layer::FLYING);
    let light = art.glow.with_size(Vec2::new(56.0, 40.0)).with_tint([0xff, 0xd1, 0x5c, 0x18]);
    canvas.sprite(light.with_layer(layer::ZONE), at, 0.0);
    if hero.dashing > 0 {
        for back in [0.02, 0.045] {
            let ghost = art.hero.flash.with_flip(is_leftward, false).with_tint(CYAN);
            stand(&mut canvas, ghost.with_layer(layer::STANDING), at - velocity * back, 0);
        }
    }
    stand(&mut canvas, sprite, at, 0);
    if run.is_last_room() {
        let marker = art.post.with_size(art.post.size() * 2.0).with_tint(CYAN);
        canvas.sprite(marker.with_layer(layer::MARKS), at + Vec2::Y * 26.0, 0.0);
    }
    if hero.health > 0.0 {
        let gun = art.gun.with_flip(false, is_leftward).with_layer(layer::MARKS);
        canvas.sprite(gun, at + CHEST * 0.8 + hero.aim * 6.0, angle_of(hero.aim));
    }
}

pub fn draw_shots(
    bullets: Source<Query<(&PreviousPosition2, &Position2, &Velocity2), With<Bullet>>>,
    spits: Source<Query<(&PreviousPosition2, &Position2, &Spit)>>,
    medkits: Source<Query<(&Position2, &Medkit)>>,
    (art, time): (Res<Art>, Res<FrameTime>),
    mut canvas: ResMut<Canvas>,
) {
    let seconds = |life: u32| life as f32 / SECOND as f32;
    for (previous, position, velocity) in bullets.iter() {
        let at = time.position2(position, previous) + CHEST;
        canvas.sprite(art.bullet.with_layer(layer::FLYING), at, angle_of(velocity.0));
    }
    for (previous, position, spit) in spits.iter() {
        let sprite = art.spit.sprite_at(seconds(spit.life)).with_layer(layer::FLYING);
        canvas.sprite(sprite, time.position2(position, previous) + CHEST, 0.0);
    }
    for (position, medkit) in
        medkits.iter().filter(|(_, it)| it.life > 3 * SECOND || it.life % 12 < 8)
    {
        stand(&mut canvas, art.medkit.sprite_at(seconds(medkit.life)), position.0, 0);
    }
}

/// The zone, and an arrow to the nearest goal that is far off.
pub fn draw_goals(
    zombies: Source<Query<(&Zombie, &Position2)>>,
    hero: Source<Query<(&PreviousPosition2, &Position2), With<Hero>>>,
    (challenge, run, clock): (Source<Res<Challenge>>, Source<Res<Run>>, Source<Res<Time>>),
    (art, time): (Res<Art>, Res<FrameTime>),
    mut canvas: ResMut<Canvas>,
) {
    let is_on = matches!(run.stage, Stage::Arriving | Stage::Fighting);
    let Some((previous, position)) = hero.single().filter(|_| is_on) else { return };
    let (hero, now) = (time.position2(position, previous), since(0, &clock, &time));
    let goal = match challenge.task {
        Task::Zone => {
            let [red, green, blue, _] = if challenge.is_in_zone(hero) { LIME } else { CYAN };
            let glow = art.glow.with_size(Vec2::splat(ZONE_RADIUS * 3.0)).with_layer(layer::ZONE);
            canvas.sprite(glow.with_tint([red, green, blue, 0x50]), challenge.zone, 0.0);
            let post = art.post.with_tint([red, green, blue, 0xff]).with_layer(layer::FLYING);
            for number in 0..24 {
                let way = Vec2::from(sin_cos(number as f32 * TAU / 24.0 + now * 0.3));
                canvas.sprite(post, challenge.zone + way * ZONE_RADIUS, 0.0);
            }
            Some(challenge.zone)
        }
        Task::Nests => {
            let nests = zombies.iter().filter(|(it, _)| it.kind == Kind::Nest).map(|(_, it)| it.0);
            nests.min_by(|one, other| one.distance(hero).total_cmp(&other.distance(hero)))
        }
        _ => None,
    };
    if let Some(goal) = goal.filter(|goal| goal.distance(hero) > 100.0) {
        let way = (goal - hero).normalize();
        let at = hero + CHEST + way * (34.0 + 3.0 * sin_cos(now * 7.0).0);
        canvas.sprite(art.arrow.with_layer(layer::MARKS), at, angle_of(way));
    }
}
