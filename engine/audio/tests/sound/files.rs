//! Good, odd and broken files.

use std::io::Write;
use std::path::Path;

use linefill_audio::is_sound;
use linefill_base::Random;

use crate::*;

fn refusal(bytes: &[u8]) -> String {
    Sound::from_bytes("bad.wav", bytes).unwrap_err().to_string()
}

/// Other people's sounds, which lie beside the repository and not in it.
fn outside(name: &str) -> Option<Vec<u8>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/audio").join(name);
    let bytes = std::fs::read(&path).ok();
    if bytes.is_none() {
        // Straight to the stream, which the test harness does not capture.
        _ = writeln!(std::io::stderr(), "skipped: ../shared/data/audio/{name} is absent");
    }
    bytes
}

#[test]
fn every_depth_of_wav_gives_its_samples() {
    let wave = sine(440.0, 0.8, 3000);
    for (tag, bits) in [(1, 8), (1, 16), (1, 24), (1, 32), (3, 32), (3, 64)] {
        let encode = |sample: f32| match (tag, bits) {
            (3, 32) => sample.to_le_bytes().to_vec(),
            (3, _) => f64::from(sample).to_le_bytes().to_vec(),
            (_, 8) => vec![(sample * 128.0 + 128.0) as u8],
            _ => ((sample * 2147483648.0) as i32).to_le_bytes()[4 - bits / 8..].to_vec(),
        };
        let data: Vec<u8> =
            wave.iter().flat_map(|&left| [left, -left / 2.0]).flat_map(encode).collect();
        let sound = Sound::from_bytes("a.wav", &wav(tag, 2, bits as u16, RATE, &data)).unwrap();
        let facts = sound.describe();
        assert_eq!(
            (facts.format, facts.channels, facts.frames, facts.seconds),
            ("WAV", 2, 3000, 0.375)
        );
        let tolerance = if bits == 8 { 0.01 } else { 1e-4 };
        assert!((facts.peak - 0.8).abs() < tolerance);
        for ([left, right], wanted) in heard(&sound).into_iter().zip(&wave) {
            assert!((left - wanted).abs() < tolerance && (right + wanted / 2.0).abs() < tolerance);
        }
    }
}

#[test]
fn a_wav_from_a_pipe_or_with_extra_chunks_is_whole() {
    let clean = wav(1, 1, 16, RATE, &[7; 5000]);
    let mut piped = clean.clone();
    piped[4..8].fill(0xff);
    piped[40..44].fill(0xff);
    let tagged = [&clean[..36], b"note\x03\0\0\0abc\0", &clean[36..], b"id3 \x02\0\0\0ab"].concat();
    for bytes in [piped, tagged] {
        assert_eq!(Sound::from_bytes("a.wav", &bytes).unwrap().describe().frames, 2500);
    }
    assert_eq!(sound(&[f32::NAN, 0.5, f32::INFINITY]).describe().peak, 0.5);
}

#[test]
fn a_refusal_names_its_cause() {
    let good = wav(1, 1, 16, RATE, &[7; 5000]);
    assert!(is_sound(&good[..12]) && !is_sound(b"RIFF\0\0\0\0WEBP") && !is_sound(b"\xff\xfe{\0"));
    assert!(refusal(b"").starts_with("bad.wav: is not a sound; expected"));
    assert!(refusal(b"version https://git-lfs.github.com/spec/v1").contains("git lfs pull"));
    assert!(refusal(&good[..3000]).contains("cut short"));
    assert!(refusal(&wav(1, 6, 16, RATE, &[0; 120])).contains("6 channels"));
    assert!(refusal(&wav(1, 1, 16, 3, &[0; 120])).contains("3 Hz"));
    assert!(refusal(&wav(1, 1, 16, RATE, &[])).contains("no samples"));
    assert!(refusal(&vec![0; linefill_audio::MOST_BYTES + 1]).contains("the most is"));
    let mut long = good;
    long[40..44].copy_from_slice(&100_000_000_u32.to_le_bytes());
    assert!(refusal(&long).contains("too long"));
}

#[test]
fn damaged_files_load_or_are_refused() {
    let others = ["kenney/jump.ogg", "raylib/target.flac", "formats/music.mp3"].map(outside);
    let mut random = Random::new(3);
    for file in others.into_iter().flatten().chain([wav(1, 2, 16, RATE, &[9; 400])]) {
        for _ in 0..60 {
            let mut bytes =
                file[..file.len().min(12_000 - random.below(2) * random.below(12_000))].to_vec();
            let reach = [60, 12_000][random.below(2)].min(bytes.len());
            bytes[random.below(reach)] = [0, 1, 0xff, random.bits() as u8][random.below(4)];
            match Sound::from_bytes("damaged", &bytes) {
                Ok(sound) => assert!(sound.describe().frames > 0),
                Err(error) => assert!(error.to_string().starts_with("damaged: ")),
            }
        }
    }
}

#[test]
fn shared_data_sounds_are_as_long_as_their_own_headers_say() {
    let names = "formats/audacity16bit.wav formats/audacity32bit.wav formats/lmms24bit.wav \
        formats/audacity24bit_level5.flac formats/music.mp3 kenney/break.ogg kenney/coin.ogg \
        kenney/fall.ogg kenney/jump.ogg kenney/land.ogg kenney/walking.ogg raylib/coin.wav \
        raylib/sound.wav raylib/target.flac raylib/target.ogg";
    for name in names.split(' ') {
        let Some(bytes) = outside(name) else { return };
        let little = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap());
        let big = |at: usize| little(at).swap_bytes();
        let find = |mark: &[u8]| bytes.windows(4).position(|four| four == mark);
        let facts = Sound::from_bytes(name, &bytes).unwrap().describe();
        let (rate, frames) = match &name[name.len() - 3..] {
            "wav" => (little(24), little(find(b"data").unwrap() + 4) / (little(32) & 0xffff)),
            "lac" => (big(18) >> 12, big(22)),
            "ogg" => (
                little(40),
                little(bytes.windows(4).rposition(|four| four == b"OggS").unwrap() + 6),
            ),
            // Frames of 1,152 samples, less the delay and padding that the encoder's tag gives.
            _ => {
                let tag = find(b"Info").or(find(b"Xing")).unwrap();
                let trim = big(tag + 141) >> 8;
                (44_100, big(tag + 8) * 1152 - (trim >> 12) - (trim & 0xfff))
            }
        };
        assert_eq!((facts.rate, facts.frames), (rate, frames as usize), "{name}");
        assert!(is_sound(&bytes[..12]) && (0.05..1.5).contains(&facts.peak), "{name}: {facts}");
        if facts.format != "MP3" {
            assert!(refusal(&bytes[..bytes.len() * 9 / 10]).contains("cut short"), "{name}");
        }
    }
}

#[test]
fn shared_data_sounds_agree_across_formats() {
    for (one, other, most_error) in [
        ("formats/audacity16bit.wav", "formats/audacity24bit_level5.flac", 1e-6),
        ("formats/audacity16bit.wav", "formats/audacity32bit.wav", 1e-6),
        ("raylib/target.flac", "raylib/target.ogg", 0.05),
    ] {
        let (Some(first), Some(second)) = (outside(one), outside(other)) else { return };
        let [first, second] =
            [first, second].map(|bytes| heard(&Sound::from_bytes(one, &bytes).unwrap()));
        let pairs = first.as_flattened().iter().zip(second.as_flattened());
        let error: f32 = pairs.map(|(one, other)| (one - other).powi(2)).sum();
        let energy: f32 = first.as_flattened().iter().map(|sample| sample * sample).sum();
        assert!(error / energy < most_error, "{other}: {}", error / energy);
    }
}
