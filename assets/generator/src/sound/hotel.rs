//! The hotel's sounds: guns with a room's tail, voices as filtered buzzes, and struck things as partials.

use super::effects::{Recipe, crunch, run, thump};
use super::synth::Wave::{Noise, Saw, Sine, Triangle};
use super::synth::{RATE, Tone, tone};

pub fn all() -> Vec<Recipe> {
    [guns(), people(), house(), impacts()].concat()
}

/// A crack, a body and the room's answer, from a gun with this bore and this long a tail.
fn report(hertz: f32, tail: f32) -> Vec<Tone> {
    let rumble = tone(Noise, RATE, tail).swelling(0.02).filtered(hertz / 4.0, 180.0);
    vec![
        tone(Noise, RATE, 0.025),
        tone(Noise, RATE, 0.14).filtered(hertz, hertz / 8.0).times(1.7),
        thump(hertz / 28.0, 0.16).times(0.9),
        crunch(hertz / 2.0, 0.1).at(0.07).times(0.25),
        rumble.times(0.9),
    ]
}

/// Metal on metal.
fn clack(start: f32, hertz: f32) -> Vec<Tone> {
    let tones = [tone(Noise, 14_000.0, 0.025), tone(Triangle, hertz, 0.05).times(0.5)];
    tones.iter().chain(&[thump(hertz / 6.0, 0.04).times(0.5)]).map(|it| it.at(start)).collect()
}

fn slide(start: f32, seconds: f32) -> Vec<Tone> {
    vec![tone(Noise, 9000.0, seconds).swelling(0.03).filtered(1500.0, 4000.0).at(start).times(0.5)]
}

/// A vowel that glides between two pitches.
fn voice([from, to]: [f32; 2], seconds: f32, brightness: f32) -> Vec<Tone> {
    let shaped = |it: Tone| it.swelling(0.025).held(0.35).filtered(brightness, brightness / 2.5);
    vec![
        shaped(tone(Saw, from, seconds).to(to).wobbling(31.0, 0.03)),
        shaped(tone(Triangle, from * 4.0, seconds).to(to * 4.0).wobbling(31.0, 0.03)).times(0.35),
        shaped(tone(Noise, 6000.0, seconds)).times(0.25),
    ]
}

/// Partials, of which each is weaker and shorter than the last.
fn ring(partials: &[f32], seconds: f32) -> Vec<Tone> {
    let partial = |(at, &hertz): (usize, &f32)| {
        let share = 1.0 / (1.0 + 0.4 * at as f32);
        tone(Sine, hertz, seconds * share).times(share)
    };
    partials.iter().enumerate().map(partial).collect()
}

fn later(start: f32, tones: &[Tone]) -> Vec<Tone> {
    tones.iter().map(|it| it.at(start)).collect()
}

fn guns() -> Vec<Recipe> {
    let whoosh = tone(Noise, 12_000.0, 0.26).swelling(0.1).filtered(2400.0, 300.0);
    let whine = tone(Sine, 3400.0, 0.2).to(1300.0).wobbling(70.0, 0.03).times(0.3);
    let reload = [clack(0.0, 1500.0), slide(0.05, 0.12), clack(0.5, 1100.0), slide(0.7, 0.1)];
    vec![
        ("hotel/pistol", 0.75, report(7000.0, 0.45)),
        ("hotel/shotgun", 0.84, [report(4200.0, 0.8), vec![crunch(1500.0, 0.3)]].concat()),
        ("hotel/burst", 0.6, report(9000.0, 0.2)),
        ("hotel/enemy_pistol", 0.7, report(5200.0, 0.4)),
        ("hotel/swing", 0.45, vec![whoosh]),
        ("hotel/dry", 0.25, clack(0.0, 2100.0)),
        ("hotel/reload", 0.35, [reload.concat(), clack(0.82, 1900.0)].concat()),
        ("hotel/pump", 0.4, [slide(0.0, 0.09), clack(0.07, 900.0), clack(0.2, 1300.0)].concat()),
        ("hotel/switch", 0.25, [slide(0.0, 0.14), clack(0.14, 1200.0)].concat()),
        ("hotel/ricochet", 0.3, vec![crunch(9000.0, 0.05), whine]),
        ("hotel/flesh", 0.5, vec![thump(190.0, 0.11), crunch(2200.0, 0.07).times(0.8)]),
    ]
}

fn people() -> Vec<Recipe> {
    let cry = |start, pitches, seconds| later(start, &voice(pitches, seconds, 420.0));
    vec![
        (
            "hotel/hurt",
            0.65,
            [voice([175.0, 115.0], 0.22, 1100.0), vec![thump(130.0, 0.18)]].concat(),
        ),
        ("hotel/death", 0.55, voice([165.0, 70.0], 0.65, 1200.0)),
        ("hotel/alert", 0.6, [voice([170.0, 235.0], 0.3, 2200.0), slide(0.0, 0.06)].concat()),
        ("hotel/puzzled", 0.4, voice([98.0, 165.0], 0.34, 600.0)),
        ("hotel/step", 0.2, vec![thump(120.0, 0.07), crunch(1800.0, 0.05).times(0.7)]),
        (
            "hotel/muffled",
            0.5,
            [cry(0.0, [290.0, 340.0], 0.3), cry(0.42, [350.0, 250.0], 0.5)].concat(),
        ),
    ]
}

fn house() -> Vec<Recipe> {
    let rap = [ring(&[135.0, 290.0, 470.0], 0.13), vec![crunch(1800.0, 0.03)]].concat();
    let creak = |hertz: f32, seconds| {
        let rub = tone(Saw, hertz, seconds).to(hertz * 1.5).wobbling(47.0, 0.18).swelling(0.08);
        vec![rub.held(0.3).filtered(1300.0, 2000.0).times(0.3)]
    };
    let wail = |hertz: f32| {
        let horn = tone(Triangle, hertz, 3.4).wobbling(0.9, 0.22).swelling(0.9);
        horn.filtered(1800.0, 1200.0)
    };
    let chime = [run(Sine, "C5 Eb5 G5 C6", 0.11, 0.8), run(Triangle, "C4 G4", 0.22, 0.8)];
    vec![
        ("hotel/door_open", 0.3, [clack(0.0, 800.0), creak(190.0, 0.45)].concat()),
        (
            "hotel/door_shut",
            0.45,
            [rap.clone(), vec![thump(100.0, 0.2)], clack(0.03, 700.0)].concat(),
        ),
        ("hotel/locked", 0.4, [clack(0.0, 700.0), clack(0.09, 620.0), clack(0.2, 740.0)].concat()),
        ("hotel/pickup", 0.35, [clack(0.0, 1400.0), run(Triangle, "G5 C6", 0.06, 0.18)].concat()),
        ("hotel/objective", 0.5, chime.concat()),
        ("hotel/knock", 0.8, [0.0, 0.19, 0.37, 0.56].map(|start| later(start, &rap)).concat()),
        ("hotel/creak", 0.35, creak(260.0, 0.35)),
        ("hotel/siren", 0.4, vec![wail(720.0), wail(724.0).at(0.35).times(0.4)]),
    ]
}

fn impacts() -> Vec<Recipe> {
    let struck = |partials: &[f32], seconds, noise| [ring(partials, seconds), vec![noise]].concat();
    vec![
        ("hotel/impact_wood", 0.6, struck(&[210.0, 465.0, 790.0], 0.13, crunch(4000.0, 0.04))),
        (
            "hotel/impact_stone",
            0.55,
            struck(&[130.0, 950.0], 0.06, crunch(9000.0, 0.08).times(2.0)),
        ),
        ("hotel/impact_soft", 0.45, vec![thump(125.0, 0.14), crunch(900.0, 0.1).times(0.7)]),
        (
            "hotel/impact_metal",
            0.55,
            struck(&[523.0, 1187.0, 1931.0, 2840.0, 4130.0], 0.55, crunch(9000.0, 0.03)),
        ),
        (
            "hotel/impact_glass",
            0.45,
            struck(&[2350.0, 3610.0, 5270.0, 6900.0], 0.24, tone(Noise, RATE, 0.015)),
        ),
    ]
}
