//! Loads sounds and mixes them into memory, where they are checked against the formulas that made them.

mod files;
mod mixing;
mod placing;

use std::f64::consts::TAU;

use linefill_audio::{Mixer, Play, Sound};

const RATE: u32 = 8000;

/// A WAV file around samples that are already bytes. `tag` is 1 for PCM and 3 for floats.
fn wav(tag: u16, channels: u16, bits: u16, rate: u32, data: &[u8]) -> Vec<u8> {
    let (block, length) = (channels * bits / 8, data.len() as u32);
    [
        &b"RIFF"[..],
        &(36 + length).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &tag.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        data,
    ]
    .concat()
}

fn sine(hertz: f64, amplitude: f64, frames: usize) -> Vec<f32> {
    let sample = |frame| amplitude * (TAU * hertz * frame as f64 / f64::from(RATE)).sin();
    (0..frames).map(|frame| sample(frame) as f32).collect()
}

fn sound(samples: &[f32]) -> Sound {
    let data: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    Sound::from_bytes("test.wav", &wav(3, 1, 32, RATE, &data)).unwrap()
}

fn render(mixer: &mut Mixer, frames: usize) -> Vec<[f32; 2]> {
    let mut out = vec![[0.0; 2]; frames];
    out.chunks_mut(80).for_each(|block| mixer.render(block));
    out
}

/// All of a sound, at its own rate.
fn heard(sound: &Sound) -> Vec<[f32; 2]> {
    let facts = sound.describe();
    let mut mixer = Mixer::in_memory(facts.rate);
    _ = mixer.play(sound, Play::default());
    render(&mut mixer, facts.frames)
}
