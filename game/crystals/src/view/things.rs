//! Draws crystals, sentries and bases afresh in each frame, and shows what happens to raiders.

use linefill::audio::Play;
use linefill::net::Player;
use linefill::prelude::*;
use linefill::{Error, maths};
use linefill_athlete::view::{Figure, Glimpse, model};
use linefill_shell::{Sounds, seat_color};

use crate::rules::loot::Crystal;
use crate::rules::raider::{FULL_LOAD, Raider};
use crate::rules::sentry::Mood;
use crate::rules::{Deed, What};

const CYAN: [u8; 3] = [90, 220, 255];
const GOLD: [u8; 3] = [255, 200, 80];

#[derive(Resource)]
#[reflect(opaque)]
struct Props {
    crystal: ModelInstance,
    gem: ModelInstance,
    /// By mood.
    sentries: [ModelInstance; 3],
    base: ModelInstance,
    sparks: Burst,
    seconds: f32,
}

type Place = (&'static Position3, Option<&'static PreviousPosition3>);

pub fn set_up(app: &mut App) -> Result<(), Error> {
    let disc = app.assets().image("builtin:/sprites/disc.png")?;
    let mut sparks = Burst::new(Sprite::new(disc, Vec2::splat(0.16)), 14, 2.0..6.0, 0.3..0.6);
    (sparks.gravity, sparks.glow) = (Vec2::NEG_Y * 8.0, 3.0);
    let sentries =
        [model(app, "sentry")?, model(app, "sentry_chasing")?, model(app, "sentry_resting")?];
    let (crystal, gem, base) = (model(app, "crystal")?, model(app, "gem")?, model(app, "base")?);
    app.view_world().insert_resource(Props { crystal, gem, sentries, base, sparks, seconds: 0.0 });
    app.add_view_system(draw_crystals).add_view_system(draw_sentries);
    app.add_view_system(draw_raiders).add_view_system(show_deeds);
    Ok(())
}

fn draw_crystals(
    crystals: Found<(&'static Crystal, Place)>,
    (mut props, time, mut commands): (ResMut<Props>, Res<FrameTime>, Commands),
) {
    props.seconds = (props.seconds + time.played) % (100.0 * std::f32::consts::TAU);
    for (crystal, (now, before)) in crystals.iter() {
        let (model, color) =
            if crystal.worth > 1 { (props.gem, GOLD) } else { (props.crystal, CYAN) };
        let at =
            time.position3(now, before) + Vec3::Y * 0.1 * maths::sin_cos(2.0 * props.seconds).0;
        let turn = Rotation(Quat::from_rotation_y(props.seconds));
        commands.spawn((model, Lamp::point(color, 0.9, 3.0), Position3(at), turn, Glimpse));
    }
}

fn draw_sentries(
    sentries: Found<(&'static Mood, Place, &'static Rotation)>,
    (props, time, mut commands): (Res<Props>, Res<FrameTime>, Commands),
) {
    for (&mood, (now, before), turn) in sentries.iter() {
        let lift = if mood == Mood::Rest {
            -0.35
        } else {
            0.2 + 0.08 * maths::sin_cos(4.0 * props.seconds).0
        };
        let at = Position3(time.position3(now, before) + Vec3::Y * lift);
        commands.spawn((props.sentries[mood as usize], at, turn, Glimpse));
        // Its light shows which way it looks.
        let color = if mood == Mood::Chase { [255, 50, 40] } else { [255, 190, 90] };
        let beam = Lamp::point(color, 14.0, 9.0).spot(Vec3::new(0.0, -0.3, 1.0), 0.35, 0.7);
        if mood != Mood::Rest {
            commands.spawn((beam, at, turn, Glimpse));
        }
    }
}

/// Each one's base, and the crystals that circle it. One that is shielded is see-through.
fn draw_raiders(
    raiders: Found<(&'static Raider, &'static Player)>,
    mut figures: Query<(&Figure, &Position3, &mut ModelInstance)>,
    (props, mut commands): (Res<Props>, Commands),
) {
    for (figure, Position3(at), body) in &mut figures {
        let Some((raider, &Player(seat))) = raiders.get(figure.athlete) else { continue };
        let (mut base, mut crystal, color @ [red, green, blue, _]) =
            (props.base, props.crystal, seat_color(seat));
        (base.tint, crystal.scale, body.tint[3]) =
            (color, 0.35, if raider.shield > 0 { 130 } else { 255 });
        commands.spawn((base, Position3(raider.home), Glimpse));
        commands.spawn((
            Lamp::point([red, green, blue], 5.0, 5.5),
            Position3(raider.home + Vec3::Y * 2.2),
            Glimpse,
        ));
        let count = raider.carried.min(2 * FULL_LOAD);
        for number in 0..count {
            let (sin, cos) = maths::sin_cos(
                3.0 * props.seconds + number as f32 / count as f32 * std::f32::consts::TAU,
            );
            commands.spawn((
                crystal,
                Position3(at + Vec3::new(0.75 * cos, 0.35, 0.75 * sin)),
                Glimpse,
            ));
        }
    }
}

fn show_deeds(
    (mut deeds, places): (Heard<Deed>, Found<&'static Position3>),
    (props, sounds): (Res<Props>, Res<Sounds>),
    (mut particles, mut audio): (ResMut<Particles>, ResMut<Audio>),
) {
    for &Deed { what, raider } in deeds.read() {
        let Some(Position3(at)) = places.get(raider) else { continue };
        let (sound, [red, green, blue]) = match what {
            What::Took => ("take", CYAN),
            What::Banked(_) => ("bank", GOLD),
            What::Hit { .. } => ("hit", [255, 90, 70]),
        };
        let mut sparks = props.sparks.clone();
        sparks.sprite = sparks.sprite.with_tint([red, green, blue, 255]);
        particles.emit_in_space(&sparks, at, Vec3::Y);
        sounds.play(&mut audio, sound, Play::default().vary(0.6).at(at).within(7.0, 40.0));
    }
}
