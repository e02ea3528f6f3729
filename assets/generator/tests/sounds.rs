//! Holds the sounds to the generator's output, and checks by numbers what an ear would.

use std::f64::consts::TAU;
use std::process::Command;

use linefill_assets::{
    Asset, HORDE_SOUNDS, HOTEL_SOUNDS, ROOM_SOUNDS, SHAFT_SOUNDS, SPORT_SOUNDS, UI_SOUNDS,
};

const RATE: f64 = 22_050.0;

fn sounds() -> impl Iterator<Item = &'static Asset> {
    [UI_SOUNDS, HORDE_SOUNDS, HOTEL_SOUNDS, SHAFT_SOUNDS, SPORT_SOUNDS, ROOM_SOUNDS]
        .into_iter()
        .flatten()
}

fn samples(name: &str) -> Vec<f64> {
    let bytes = sounds().find(|sound| sound.name == name).unwrap().bytes;
    bytes[44..]
        .chunks(2)
        .map(|two| f64::from(i16::from_le_bytes([two[0], two[1]])) / 32767.0)
        .collect()
}

#[test]
fn the_committed_sounds_are_what_the_generator_writes() {
    let folder = tempfile::tempdir().unwrap();
    let generator = env!("CARGO_BIN_EXE_linefill-asset-generator");
    assert!(Command::new(generator).arg(folder.path()).status().unwrap().success());
    for Asset { name, bytes } in sounds() {
        let fresh = std::fs::read(folder.path().join(name)).unwrap();
        assert!(fresh == *bytes, "{name} is stale: run `cargo run -p linefill-asset-generator`");
    }
}

#[test]
fn no_sound_clips_is_off_centre_or_clicks_at_its_ends() {
    for Asset { name, .. } in sounds() {
        let samples = samples(name);
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        let mean = samples.iter().sum::<f64>() / samples.len() as f64;
        assert!((0.15..0.85).contains(&peak) && mean.abs() < 0.002, "{name}: {peak}, {mean}");
        let (first, last) = (samples[0], samples[samples.len() - 1]);
        if name.ends_with("music.wav") {
            assert!((16.0..25.0).contains(&(samples.len() as f64 / RATE)), "{name}");
            assert!((first - last).abs() < 0.02, "{name} has a seam from {last} to {first}");
        } else {
            assert_eq!((first, last), (0.0, 0.0), "{name}");
        }
    }
}

#[test]
fn notes_are_in_tune() {
    // The frequencies are equal temperament's, from a table.
    for (name, seconds, hertz) in [
        ("ui/move", 0.05, 880.0),
        ("ui/music", 0.8, 659.26),
        ("ui/music", 0.8, 110.0),
        ("horde/music", 0.4, 293.66),
        ("shaft/music", 0.35, 987.77),
    ] {
        let samples = &samples(&format!("sounds/{name}.wav"))[..(seconds * RATE) as usize];
        let strength = |hertz: f64| {
            let turned = samples.iter().enumerate().map(|(index, sample)| {
                glam::DVec2::from_angle(TAU * hertz * index as f64 / RATE) * sample
            });
            turned.sum::<glam::DVec2>().length()
        };
        let neighbours = strength(hertz * 1.0595).max(strength(hertz / 1.0595));
        assert!(strength(hertz) > 4.0 * neighbours, "{name} at {hertz} Hz");
    }
}
