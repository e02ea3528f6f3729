//! What each event looks like: particles, short animations, and points that float up.

use linefill::prelude::*;

use super::art::Art;
use super::camera::MIDDLE;
use super::*;
use crate::rules::{Grinder, Loot, Reward, SECTION_HEIGHT, Species, Tile, What};

/// The seconds for which points are shown.
const POINTS_LAST: f32 = 0.8;
/// The seconds between showers of grit from the grinder.
const GRIT_EVERY: f32 = 0.05;

#[derive(Resource)]
#[reflect(opaque)]
pub struct Effects {
    pub since_shot: f32,
    pub since_landing: f32,
    pub since_hurt: f32,
    since_grit: f32,
    /// Each with its place and its age.
    showing: Vec<(Show, Vec2, f32)>,
    dust: Burst,
    sparks: Burst,
    debris: Burst,
    splash: Burst,
    casing: Burst,
    helmet: Burst,
    grit: Burst,
}

enum Show {
    Once(Flipbook),
    Points(u64, [u8; 4]),
}

pub fn set_up(app: &mut App, art: &Art) {
    // Particles of a side, which fall with a share of the world's gravity.
    let burst = |sprite: Sprite, side: f32, count, speed, life, weight: f32, spread| {
        let sprite = sprite.with_size(sprite.size() * side / sprite.size().x);
        let mut burst = Burst::new(sprite.with_layer(layer::EFFECTS), count, speed, life);
        (burst.gravity, burst.spread, burst.radius) = (Vec2::NEG_Y * 600.0 * weight, spread, 3.0);
        (burst.drag, burst.spin, burst.end_scale) =
            (3.0 - 2.0 * weight, 9.0 * weight, 0.5 * weight);
        burst
    };
    let mut grit = burst(art.chip.with_tint(ORANGE), 2.0, 2, 20.0..120.0, 0.5..1.0, 0.6, 1.0);
    grit.radius = 8.0;
    app.view_world().insert_resource(Effects {
        since_shot: 1.0,
        since_landing: 1.0,
        since_hurt: 1.0,
        since_grit: 0.0,
        showing: Vec::with_capacity(64),
        dust: burst(art.puff.with_tint(MIST), 5.0, 3, 20.0..60.0, 0.2..0.4, 0.0, 0.4),
        sparks: burst(art.chip.with_tint(GOLD), 2.0, 7, 50.0..150.0, 0.15..0.35, 0.4, 1.3),
        debris: burst(art.chip, 4.0, 9, 40.0..150.0, 0.4..0.8, 1.0, 1.7),
        splash: burst(art.puff, 4.0, 14, 40.0..170.0, 0.3..0.6, 0.5, 3.1),
        casing: burst(art.chip.with_tint(ORANGE), 2.0, 1, 90.0..130.0, 0.5..0.6, 1.0, 1.2),
        helmet: burst(art.hero.helmet, 14.0, 1, 220.0..221.0, 1.2..1.3, 1.0, 0.3),
        grit,
    });
    app.add_view_system(answer_events).add_view_system(shed_grit).add_view_system(draw_effects);
}

/// The colour of a combo that has earned this.
pub fn tint_of(reward: Option<Reward>) -> [u8; 4] {
    match reward {
        None => WHITE,
        Some(Reward::Points) => GOLD,
        Some(Reward::Bullet) => CYAN,
        Some(Reward::Heart) => RED,
    }
}

fn tinted(burst: &Burst, tint: [u8; 4]) -> Burst {
    let mut burst = burst.clone();
    burst.sprite = burst.sprite.with_tint(tint);
    burst
}

fn flesh(species: Species) -> [u8; 4] {
    match species {
        Species::Jelly => CYAN,
        Species::Bat => VIOLET,
        Species::Beetle => MIST,
        Species::Urchin => RED,
        Species::Frog => LIME,
    }
}

fn answer_events(
    mut heard: Heard<Event>,
    art: Res<Art>,
    mut effects: ResMut<Effects>,
    mut particles: ResMut<Particles>,
) {
    let effects = &mut *effects;
    for &Event(what, place) in heard.read() {
        let mut emit = |burst: &Burst, way: Vec2| particles.emit(burst, place, way);
        let mut show =
            |show, above: f32| effects.showing.push((show, place + Vec2::Y * above, 0.0));
        match what {
            What::Jumped | What::Clicked => emit(&effects.dust, Vec2::NEG_Y),
            What::Landed => {
                emit(&effects.dust, Vec2::new(1.0, 0.3));
                emit(&effects.dust, Vec2::new(-1.0, 0.3));
                effects.since_landing = 0.0;
            }
            What::Fired => {
                emit(&effects.casing, Vec2::Y);
                show(Show::Once(art.muzzle.clone()), -2.0);
                effects.since_shot = 0.0;
            }
            What::Stomped | What::Hit | What::Glanced => emit(&effects.sparks, Vec2::Y),
            What::Broke(tile) => {
                emit(
                    &tinted(&effects.debris, if tile == Tile::Ore { GOLD } else { SKIN }),
                    Vec2::Y,
                );
                emit(&effects.dust, Vec2::Y);
            }
            What::Killed(species, _) => {
                emit(&tinted(&effects.splash, flesh(species)), Vec2::Y);
                show(Show::Once(art.pop.clone()), 0.0);
                show(Show::Points(what.points(), WHITE), -8.0);
            }
            What::Cashed(_, reward) => {
                emit(&tinted(&effects.splash, tint_of(Some(reward))), Vec2::Y);
                show(Show::Points(what.points(), tint_of(Some(reward))), 16.0);
            }
            What::Took(Loot::Heart) => emit(&tinted(&effects.splash, RED), Vec2::Y),
            What::Took(_) | What::Reloaded | What::Woke => show(Show::Once(art.glint.clone()), 4.0),
            What::Hurt => {
                emit(&tinted(&effects.splash, RED), Vec2::Y);
                effects.since_hurt = 0.0;
            }
            What::Died => {
                [RED, WHITE, ORANGE]
                    .into_iter()
                    .for_each(|it| emit(&tinted(&effects.splash, it), Vec2::Y));
                emit(&effects.helmet, Vec2::Y);
                show(Show::Once(art.pop.with_speed(0.5)), 0.0);
            }
            What::Descended(_) => {
                particles.shift(Vec2::Y * SECTION_HEIGHT);
                effects.showing.iter_mut().for_each(|(_, place, _)| place.y += SECTION_HEIGHT);
            }
        }
    }
}

/// Sparks fall ahead of the grinder, and warn of it before it is in sight.
fn shed_grit(
    grinder: Seen<Grinder>,
    time: Seen<Time>,
    mut effects: ResMut<Effects>,
    mut particles: ResMut<Particles>,
) {
    if effects.since_grit > GRIT_EVERY {
        effects.since_grit = 0.0;
        let across = Random::new(time.tick).range(0.0..2.0 * MIDDLE);
        particles.emit(&effects.grit, Vec2::new(across, grinder.y), Vec2::NEG_Y);
    }
}

fn draw_effects(
    time: Res<FrameTime>,
    art: Res<Art>,
    mut effects: ResMut<Effects>,
    mut canvas: ResMut<Canvas>,
) {
    let Effects { since_shot, since_landing, since_hurt, since_grit, showing, .. } = &mut *effects;
    [since_shot, since_landing, since_hurt, since_grit]
        .into_iter()
        .for_each(|it| *it += time.played);
    showing.retain_mut(|(show, place, age)| {
        let lasts = match show {
            Show::Once(book) => {
                canvas.sprite(book.once().sprite_at(*age).with_layer(layer::EFFECTS), *place, 0.0);
                book.duration() / book.speed
            }
            Show::Points(points, tint) => {
                art.write(&mut canvas, *points, true, *place + Vec2::Y * 14.0 * *age, *tint);
                POINTS_LAST
            }
        };
        *age += time.played;
        *age < lasts
    });
}
