//! The sound effects. Each has a peak that suits how often it is heard, so games play them as they are.

use super::synth::Wave::{self, Noise, Pulse, Saw, Sine, Triangle};
use super::synth::{Tone, once, pitch, tone};

const SQUARE: Wave = Pulse(0.5);

pub fn all() -> Vec<(&'static str, Vec<f32>)> {
    let recipes = menus().into_iter().chain(horde()).chain(shaft()).chain(room());
    let recipes = recipes.chain(super::hotel::all()).chain(super::sport::all());
    recipes.map(|(name, peak, tones)| (name, once(&tones, peak))).collect()
}

pub type Recipe = (&'static str, f32, Vec<Tone>);

/// Notes one after another, `gap` seconds apart. The last rings for `ring` seconds.
pub fn run(wave: Wave, notes: &str, gap: f32, ring: f32) -> Vec<Tone> {
    let last = notes.split(' ').count() - 1;
    let note = |(index, note)| {
        let seconds = if index == last { ring } else { 1.6 * gap };
        tone(wave, pitch(note, 0), seconds).at(index as f32 * gap).filtered(6000.0, 2500.0)
    };
    notes.split(' ').enumerate().map(note).collect()
}

/// A drum's fall in pitch.
pub fn thump(hertz: f32, seconds: f32) -> Tone {
    tone(Sine, hertz, seconds).to(45.0)
}

/// Noise that darkens as it dies away.
pub fn crunch(hertz: f32, seconds: f32) -> Tone {
    tone(Noise, hertz, seconds).to(hertz / 4.0).filtered(hertz, hertz / 8.0)
}

fn menus() -> Vec<Recipe> {
    let fanfare =
        [run(Pulse(0.25), "C5 E5 G5 C6 G5 C6", 0.1, 0.5), run(Triangle, "C4 G4 E4", 0.25, 0.5)];
    let lament =
        [run(Pulse(0.25), "E4 Eb4 D4 C#4", 0.18, 0.5), run(Triangle, "A3 Ab3 G3 F#3", 0.18, 0.5)];
    vec![
        ("ui/move", 0.2, run(Triangle, "A5", 0.0, 0.05)),
        ("ui/accept", 0.3, run(SQUARE, "E5 B5", 0.05, 0.12)),
        ("ui/back", 0.25, run(SQUARE, "B4 E4", 0.05, 0.1)),
        ("ui/win", 0.55, fanfare.concat()),
        ("ui/lose", 0.55, lament.concat()),
    ]
}

fn horde() -> Vec<Recipe> {
    let moan =
        |hertz: f32| tone(Saw, hertz, 0.6).to(0.7 * hertz).swelling(0.2).filtered(900.0, 250.0);
    let grind = tone(Noise, 500.0, 0.4).held(0.7).swelling(0.05).wobbling(22.0, 0.6).times(0.4);
    vec![
        ("horde/shot", 0.3, vec![crunch(9000.0, 0.08), thump(420.0, 0.07).times(0.8)]),
        ("horde/hit", 0.25, vec![crunch(2500.0, 0.05), thump(260.0, 0.05)]),
        (
            "horde/kill",
            0.35,
            vec![crunch(1800.0, 0.15), tone(Saw, 240.0, 0.13).to(60.0).filtered(1500.0, 300.0)],
        ),
        (
            "horde/hurt",
            0.7,
            vec![
                tone(Saw, 440.0, 0.28).to(110.0).wobbling(35.0, 0.12),
                crunch(4000.0, 0.14),
                thump(160.0, 0.2),
            ],
        ),
        (
            "horde/dash",
            0.35,
            vec![tone(Noise, 12_000.0, 0.2).swelling(0.05).filtered(400.0, 4000.0)],
        ),
        (
            "horde/spit",
            0.3,
            vec![
                tone(Sine, 220.0, 0.15).to(700.0).wobbling(45.0, 0.25),
                crunch(6000.0, 0.07).times(0.5),
            ],
        ),
        ("horde/burst", 0.7, vec![crunch(3500.0, 0.45), thump(150.0, 0.3)]),
        (
            "horde/nest",
            0.8,
            vec![
                crunch(2200.0, 0.6),
                crunch(3000.0, 0.3).at(0.13).times(0.7),
                thump(120.0, 0.45),
                tone(Saw, 500.0, 0.4).to(70.0).wobbling(18.0, 0.2).times(0.3),
            ],
        ),
        ("horde/pickup", 0.35, run(Pulse(0.25), "G5 D6", 0.05, 0.14)),
        ("horde/boost", 0.45, run(Pulse(0.25), "D5 F#5 A5 D6 F#6", 0.055, 0.3)),
        (
            "horde/door",
            0.55,
            vec![
                grind.filtered(700.0, 700.0),
                thump(130.0, 0.2).at(0.38),
                crunch(2000.0, 0.1).at(0.38),
            ],
        ),
        ("horde/zone", 0.3, run(Sine, "A5 E6", 0.06, 0.22)),
        (
            "horde/groan",
            0.35,
            vec![moan(118.0).wobbling(7.0, 0.05), moan(123.0).wobbling(29.0, 0.1)],
        ),
    ]
}

fn shaft() -> Vec<Recipe> {
    let click = |start| tone(Noise, 7000.0, 0.02).at(start);
    let pebbles =
        [0.0, 0.05, 0.11].map(|start| crunch(3200.0, 0.09).at(start).times(1.0 - 5.0 * start));
    vec![
        (
            "shaft/jump",
            0.3,
            vec![tone(Pulse(0.25), 240.0, 0.13).to(620.0).filtered(3500.0, 3500.0)],
        ),
        ("shaft/land", 0.3, vec![thump(170.0, 0.07), crunch(1500.0, 0.05).times(0.6)]),
        (
            "shaft/reload",
            0.25,
            vec![click(0.0), click(0.06), tone(SQUARE, pitch("E6", 0), 0.06).at(0.06).times(0.4)],
        ),
        (
            "shaft/shot",
            0.45,
            vec![
                tone(SQUARE, 900.0, 0.09).to(140.0).times(0.5),
                crunch(8000.0, 0.09),
                thump(220.0, 0.1),
            ],
        ),
        ("shaft/empty", 0.2, vec![click(0.0), tone(SQUARE, 150.0, 0.04).times(0.5)]),
        (
            "shaft/stomp",
            0.55,
            vec![
                thump(240.0, 0.08),
                tone(SQUARE, 260.0, 0.15).to(780.0).at(0.02).times(0.4),
                crunch(2500.0, 0.06),
            ],
        ),
        ("shaft/hit", 0.3, vec![tone(Pulse(0.25), 700.0, 0.05).to(350.0), click(0.0)]),
        (
            "shaft/kill",
            0.5,
            vec![crunch(4500.0, 0.2), tone(Pulse(0.25), 600.0, 0.16).to(90.0).times(0.5)],
        ),
        ("shaft/crumble", 0.4, [&pebbles[..], &[thump(140.0, 0.1)]].concat()),
        ("shaft/gem", 0.22, run(Triangle, "B5 E6", 0.04, 0.13)),
        (
            "shaft/hurt",
            0.7,
            vec![tone(Saw, 620.0, 0.3).to(130.0).wobbling(30.0, 0.15), crunch(5000.0, 0.15)],
        ),
        ("shaft/heal", 0.4, run(Triangle, "E5 G#5 B5 E6", 0.07, 0.25)),
        ("shaft/combo", 0.4, run(Pulse(0.25), "B4 E5 G5 B5 E6", 0.045, 0.2)),
        (
            "shaft/screech",
            0.2,
            [0.0, 0.07].map(|start| tone(Triangle, 2600.0, 0.06).to(1700.0).at(start)).into(),
        ),
        (
            "shaft/grind",
            0.4,
            vec![
                tone(Saw, 82.0, 0.45).swelling(0.08).held(0.6).wobbling(24.0, 0.2),
                tone(Noise, 2400.0, 0.45).swelling(0.08).held(0.5).wobbling(12.0, 0.7).times(0.5),
            ],
        ),
        (
            "shaft/death",
            0.8,
            vec![
                crunch(4000.0, 0.6),
                thump(180.0, 0.4),
                tone(Saw, 500.0, 0.55).to(55.0).times(0.5),
            ],
        ),
        (
            "shaft/deeper",
            0.45,
            [run(Triangle, "E4 B3 E3", 0.13, 0.5), run(Sine, "B5 G5 E5", 0.13, 0.5)].concat(),
        ),
    ]
}

/// A clock's two beats.
fn room() -> Vec<Recipe> {
    let beat = |hertz| {
        vec![
            crunch(5000.0, 0.02),
            tone(Sine, hertz, 0.05),
            tone(Triangle, hertz / 3.1, 0.08).times(0.5),
        ]
    };
    vec![("room/tick", 0.45, beat(1900.0)), ("room/tock", 0.45, beat(1450.0))]
}
