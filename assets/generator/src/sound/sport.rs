//! The effects of Crystals and Race, and of a match's screens.

use super::effects::{Recipe, crunch, run, thump};
use super::synth::Wave::{Noise, Pulse, Saw, Sine, Triangle};
use super::synth::tone;

pub fn all() -> Vec<Recipe> {
    let whoosh = |seconds: f32| tone(Noise, 11_000.0, seconds).swelling(seconds / 4.0);
    let fanfare =
        [run(Pulse(0.25), "G5 C6 E6 G6", 0.07, 0.45), run(Triangle, "C4 G4 C5", 0.1, 0.45)];
    vec![
        ("ui/count", 0.35, run(Triangle, "A4", 0.0, 0.16)),
        ("ui/go", 0.45, run(Triangle, "A5", 0.0, 0.45)),
        ("ui/chat", 0.18, run(Sine, "E6 A6", 0.04, 0.07)),
        ("sport/step", 0.16, vec![crunch(2200.0, 0.04), thump(190.0, 0.05)]),
        (
            "sport/jump",
            0.25,
            vec![
                tone(Sine, 260.0, 0.14).to(560.0),
                whoosh(0.12).filtered(900.0, 2500.0).times(0.5),
            ],
        ),
        ("sport/land", 0.35, vec![thump(150.0, 0.1), crunch(1700.0, 0.07).times(0.7)]),
        (
            "sport/dash",
            0.4,
            vec![whoosh(0.26).filtered(500.0, 5000.0), tone(Saw, 110.0, 0.2).to(240.0).times(0.2)],
        ),
        (
            "sport/hook",
            0.35,
            vec![
                whoosh(0.1).filtered(5000.0, 1500.0),
                tone(Triangle, 1500.0, 0.16).to(1380.0).at(0.07),
            ],
        ),
        ("sport/gate", 0.4, run(Triangle, "D5 A5 D6", 0.06, 0.25)),
        (
            "sport/fall",
            0.45,
            vec![tone(Saw, 520.0, 0.35).to(90.0).filtered(2500.0, 500.0), thump(140.0, 0.15)],
        ),
        ("sport/finish", 0.55, fanfare.concat()),
        ("sport/take", 0.3, run(Sine, "B5 F#6", 0.04, 0.2)),
        ("sport/bank", 0.5, run(Triangle, "E5 G#5 B5 E6 G#6", 0.05, 0.3)),
        (
            "sport/hit",
            0.65,
            [vec![crunch(5000.0, 0.2), thump(200.0, 0.18)], run(Sine, "G6 D6 A5", 0.05, 0.1)]
                .concat(),
        ),
        (
            "sport/alert",
            0.35,
            [0.0, 0.14]
                .map(|start| {
                    tone(Pulse(0.5), 620.0, 0.11).to(930.0).at(start).filtered(3000.0, 3000.0)
                })
                .into(),
        ),
    ]
}
