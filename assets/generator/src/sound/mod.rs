//! Every sound effect and piece of music, as mono 16-bit WAV files.

mod effects;
mod hotel;
mod music;
mod sport;
mod synth;

use synth::RATE;

/// Each file's name within `sounds`, without its ending, and its bytes.
pub fn all() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    effects::all().into_iter().chain(music::all()).map(|(name, samples)| (name, wav(&samples)))
}

fn wav(samples: &[f32]) -> Vec<u8> {
    let length = 2 * samples.len() as u32;
    let mut file = [
        &b"RIFF"[..],
        &(36 + length).to_le_bytes(),
        // A format chunk of 16 bytes: PCM, and one channel.
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0",
        &(RATE as u32).to_le_bytes(),
        &(2 * RATE as u32).to_le_bytes(),
        // Two bytes to a frame, and 16 bits to a sample.
        b"\x02\0\x10\0data",
        &length.to_le_bytes(),
    ]
    .concat();
    file.extend(
        samples.iter().flat_map(|sample| ((sample * 32767.0).round() as i16).to_le_bytes()),
    );
    file
}
