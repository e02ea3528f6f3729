//! Each athlete's figure, in its seat's texture, with its rope, its speed lines and its sounds.

use std::f32::consts::TAU;

use linefill::audio::Play;
use linefill::net::{Match, Player};
use linefill::prelude::*;
use linefill::{Error, maths};
use linefill_shell::{Sounds, seat_color};

use super::{Glimpse, model};
use crate::{HALF_HEIGHT, Rope, Stance};

/// The length of the model that ropes are made of.
const LINK: f32 = 0.5;
const MOST_LINKS: usize = 80;
/// Lines show above the first speed, and are at their longest from the second.
const LINES_BETWEEN: [f32; 2] = [8.2, 16.0];
const LINES: u8 = 9;
/// The speed at which the running clips' feet keep up, and how much faster they may be played.
const STRIDE_SPEED: f32 = 4.5;
const QUICKEST: f32 = 1.8;
/// How fast a figure turns to face as its athlete does, in 1/s.
const TURNING: f32 = 25.0;

/// An entity of the view that shows an athlete, at its own `Position3`.
#[derive(Component, Clone, Copy)]
#[non_exhaustive]
pub struct Figure {
    /// The athlete, in the rules' world.
    pub athlete: Entity,
    /// Its seat.
    pub seat: usize,
    /// How it is moving, over the last few frames.
    pub velocity: Vec3,
    stance: Option<Stance>,
    rope: Option<Vec3>,
    is_dashing: bool,
}

#[derive(Resource)]
#[reflect(opaque)]
struct Wardrobe {
    body: ModelInstance,
    animations: Animations,
    textures: Vec<ImageId>,
    link: ModelInstance,
    streak: ModelInstance,
    seconds: f32,
}

type Athlete = (
    (Entity, &'static Player, &'static Stance, &'static Rope),
    (&'static Position3, Option<&'static PreviousPosition3>, &'static Rotation),
    Option<&'static Character3>,
);

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let (body, animations) = app.assets().character("builtin:/models/athlete.json")?;
    let mut body = ModelInstance::new(body);
    body.pivot = Vec3::Y * HALF_HEIGHT;
    let texture = |seat| app.assets().image(format!("builtin:/sprites/players/{seat}.png"));
    let textures = (0..Match::SEATS).map(texture).collect::<Result<_, _>>()?;
    let (link, streak) = (model(app, "link")?, model(app, "streak")?);
    app.view_world().insert_resource(Wardrobe {
        body,
        animations,
        textures,
        link,
        streak,
        seconds: 0.0,
    });
    app.add_view_system(dress.in_phase(Phase::EARLY));
    app.add_view_system(pose).add_view_system(draw_ropes).add_view_system(draw_speed_lines);
    app.add_view_system(sound_steps);
    Ok(())
}

fn dress(
    (athletes, figures): (Found<Athlete>, Query<(Entity, &Figure)>),
    (wardrobe, mut commands): (Res<Wardrobe>, Commands),
) {
    for (entity, _) in figures.iter().filter(|(_, figure)| athletes.get(figure.athlete).is_none()) {
        commands.despawn(entity);
    }
    for ((athlete, &Player(seat), ..), (at, _, turn), _) in athletes.iter() {
        if figures.iter().all(|(_, figure)| figure.athlete != athlete) {
            let figure = Figure {
                athlete,
                seat,
                velocity: Vec3::ZERO,
                stance: None,
                rope: None,
                is_dashing: false,
            };
            let look = Look::default().with_texture(wardrobe.textures[seat % Match::SEATS]);
            commands.spawn((
                figure,
                wardrobe.body,
                look,
                StateAnimator::new(&wardrobe.animations),
                at,
                turn,
            ));
        }
    }
}

fn pose(
    athletes: Found<Athlete>,
    mut figures: Query<(&mut Figure, &mut StateAnimator, &mut Position3, &mut Rotation)>,
    (time, sounds, mut audio): (Res<FrameTime>, Res<Sounds>, ResMut<Audio>),
) {
    for (figure, animator, mut at, mut turn) in &mut figures {
        let Some(((_, _, &stance, rope), (now, before, facing), own)) =
            athletes.get(figure.athlete)
        else {
            continue;
        };
        let velocity =
            before.map_or(Vec3::ZERO, |before| now.0 - before.0) * Time::TICKS_PER_SECOND as f32;
        figure.velocity = figure.velocity.lerp(velocity, (15.0 * time.played).min(1.0));
        at.0 = time.position3(now, before);
        turn.0 = turn.0.lerp(facing.unit(), (TURNING * time.delta).min(1.0));
        animator.play(stance.state());
        let is_running = matches!(
            stance,
            Stance::Run | Stance::RunBack | Stance::StrafeLeft | Stance::StrafeRight
        );
        let pace =
            if is_running { (velocity.length() / STRIDE_SPEED).clamp(0.7, QUICKEST) } else { 1.0 };
        animator.speed = if time.played > 0.0 { pace } else { 0.0 };

        // The player's own rope is predicted with the character that hangs from it.
        let rope = own.map_or(rope.0, |own| own.hooked().map(|(_, point)| point));
        let is_aloft = |stance| matches!(stance, Stance::Jump | Stance::Fall);
        let (was, is_dashing) = (
            figure.stance.replace(stance).unwrap_or(stance),
            own.is_some_and(Character3::is_dashing),
        );
        let heard = [
            ("jump", stance == Stance::Jump && !is_aloft(was)),
            ("land", is_aloft(was) && !is_aloft(stance)),
            ("hook", std::mem::replace(&mut figure.rope, rope).is_none() && rope.is_some()),
            ("dash", !std::mem::replace(&mut figure.is_dashing, is_dashing) && is_dashing),
        ];
        for (name, _) in heard.into_iter().filter(|(_, is_heard)| *is_heard) {
            sounds.play(&mut audio, name, Play::default().vary(1.0).at(at.0).within(6.0, 30.0));
        }
    }
}

fn sound_steps(
    (mut moments, places): (EventReader<AnimationEvent>, Query<&Position3>),
    (sounds, mut audio): (Res<Sounds>, ResMut<Audio>),
) {
    let steps = moments.read().filter(|moment| moment.name == "footstep");
    for Position3(at) in steps.filter_map(|step| places.get(step.entity)) {
        sounds.play(&mut audio, "step", Play::default().vary(2.0).at(at).within(4.0, 16.0));
    }
}

fn draw_ropes(
    figures: Query<(&Figure, &Position3)>,
    wardrobe: Res<Wardrobe>,
    mut commands: Commands,
) {
    for (figure, Position3(at)) in figures.iter() {
        let (Some(hook), hand, mut link) = (figure.rope, at + Vec3::Y * 0.5, wardrobe.link) else {
            continue;
        };
        let (way, length) = (hand - hook).normalize_and_length();
        let count = ((length / LINK).ceil() as usize).clamp(1, MOST_LINKS);
        (link.scale, link.tint) = (length / count as f32 / LINK, seat_color(figure.seat));
        for at in (0..count).map(|at| hook.lerp(hand, at as f32 / count as f32)) {
            commands.spawn((
                link,
                Position3(at),
                Rotation(Quat::from_rotation_arc(Vec3::Z, way)),
                Glimpse,
            ));
        }
    }
}

/// Streaks that are born beside a figure, and fall behind it as they fade.
fn draw_speed_lines(
    figures: Query<(&Figure, &Position3)>,
    (mut wardrobe, time, mut commands): (ResMut<Wardrobe>, Res<FrameTime>, Commands),
) {
    wardrobe.seconds = (wardrobe.seconds + time.played) % 100.0;
    for (figure, Position3(at)) in figures.iter() {
        let ([slow, fast], (way, speed)) = (LINES_BETWEEN, figure.velocity.normalize_and_length());
        let haste = ((speed - slow) / (fast - slow)).min(1.0);
        let (turn, [red, green, blue, _]) =
            (Quat::from_rotation_arc(Vec3::Z, way), seat_color(figure.seat));
        for line in (0..LINES).map(f32::from).filter(|_| haste > 0.0) {
            let lives = wardrobe.seconds * 3.0 + line * 0.37;
            let (sin, cos) =
                maths::sin_cos((line / f32::from(LINES) + lives.floor() * 0.618).fract() * TAU);
            let (mut streak, age) = (wardrobe.streak, lives.fract());
            let pale = [red, green, blue].map(|it| it / 2 + 127);
            streak.tint =
                [pale[0], pale[1], pale[2], ((1.0 - age) * (150.0 + 100.0 * haste)) as u8];
            streak.scale = 0.9 + 1.3 * haste;
            let place = at + turn * Vec3::new(0.5 * cos, 0.75 * sin, 0.3 - 1.5 * age);
            commands.spawn((
                streak,
                Look::default().without_shadow(),
                Position3(place),
                Rotation(turn),
                Glimpse,
            ));
        }
    }
}
