//! Turns a file into frames, packet by packet, so that a limit stops it before memory does.

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use crate::Sound;

/// The largest sound file, in bytes.
pub const MOST_BYTES: usize = 256 << 20;
/// 256 MiB when decoded, and over eleven minutes at 48 kHz.
const MOST_FRAMES: usize = 1 << 25;
const RATES: RangeInclusive<u32> = 1_000..=384_000;
const FORMATS: &str = "PCM or float WAV, Ogg Vorbis, FLAC or MP3";
const CUT: &str = "is cut short; copy or export it again";

/// Whether a file starts as a WAV, Ogg, FLAC or MP3 does. Twelve bytes are enough.
pub fn is_sound(start_of_file: &[u8]) -> bool {
    match start_of_file {
        [b'R', b'I', b'F', b'F', _, _, _, _, form @ ..] => form.starts_with(b"WAVE"),
        // An MPEG frame of layer 3. UTF-16's byte order mark would be layer 1.
        [0xff, second, ..] => second & 0xe6 == 0xe2,
        _ => [&b"OggS"[..], b"fLaC", b"ID3"].iter().any(|mark| start_of_file.starts_with(mark)),
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Sound, String> {
    if bytes.len() > MOST_BYTES {
        return Err(format!("has {} bytes; the most is {MOST_BYTES}", bytes.len()));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err("is a Git LFS pointer; fetch the sound with `git lfs pull`".into());
    }
    // Some MP3 encoders leave zeros before the first frame.
    if !is_sound(&bytes[bytes.iter().take_while(|&&byte| byte == 0).count()..]) {
        return Err(format!("is not a sound; expected {FORMATS}"));
    }
    // The decoders trust some of a header's numbers.
    std::panic::catch_unwind(|| read(&with_true_lengths(bytes)))
        .unwrap_or_else(|_| Err("is damaged; export it again".into()))
}

/// A WAV that was written to a pipe does not know its lengths, and tag editors leave the outer one
/// wrong. Its samples then run to the end of the file.
fn with_true_lengths(bytes: &[u8]) -> Cow<'_, [u8]> {
    if !bytes.starts_with(b"RIFF") {
        return bytes.into();
    }
    let mut bytes = bytes.to_vec();
    bytes[4..8].fill(0xff);
    let mut chunk = 12;
    while let Some(&[a, b, c, d]) = bytes.get(chunk + 4..chunk + 8) {
        let (length, rest) = (u32::from_le_bytes([a, b, c, d]), bytes.len() - chunk - 8);
        if bytes[chunk..].starts_with(b"data") && length >= 0x7fff_0000 {
            bytes[chunk + 4..chunk + 8].copy_from_slice(&(rest as u32).to_le_bytes());
        }
        chunk += 8 + (length as usize).min(rest).next_multiple_of(2);
    }
    bytes.into()
}

fn explain(error: Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => CUT.into(),
        Error::Unsupported(what) => format!("cannot be read ({what}); save it as {FORMATS}"),
        Error::ResetRequired => "holds several streams in a chain; save it as one".into(),
        other => format!("is damaged ({other}); export it again"),
    }
}

fn read(bytes: &[u8]) -> Result<Sound, String> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(explain)?;
    let format = match reader.format_info().short_name {
        "wave" => "WAV",
        "ogg" => "Ogg Vorbis",
        "flac" => "FLAC",
        _ => "MP3",
    };
    let no_sound = || format!("holds no sound; expected {FORMATS}");
    let track = reader.default_track(TrackType::Audio).ok_or_else(no_sound)?;
    let Some(CodecParameters::Audio(codec)) = &track.codec_params else { return Err(no_sound()) };
    let rate = codec.sample_rate.unwrap_or(0);
    if !RATES.contains(&rate) {
        return Err(format!(
            "has a rate of {rate} Hz; expected {} to {}",
            RATES.start(),
            RATES.end()
        ));
    }
    let too_long = || {
        let seconds = MOST_FRAMES / rate as usize;
        format!("is too long; the most is {MOST_FRAMES} frames, which is {seconds} s at its rate")
    };
    // An MP3's length may be an estimate.
    let (id, promised) = (track.id, track.num_frames.filter(|_| format != "MP3").unwrap_or(0));
    if promised > MOST_FRAMES as u64 {
        return Err(too_long());
    }
    let channels = codec.channels.as_ref().map_or(2, |channels| channels.count());
    if !(1..=2).contains(&channels) {
        return Err(format!("has {channels} channels; mix it down to mono or stereo"));
    }
    let codecs = symphonia::default::get_codecs();
    let mut decoder = codecs.make_audio_decoder(codec, &Default::default()).map_err(explain)?;

    let (mut frames, mut samples) = (Vec::new(), Vec::<f32>::new());
    while let Some(packet) = reader.next_packet().map_err(explain)? {
        if packet.track_id != id {
            continue;
        }
        let decoded = decoder.decode(&packet).map_err(explain)?;
        if frames.len() + decoded.frames() > MOST_FRAMES {
            return Err(too_long());
        }
        decoded.copy_to_vec_interleaved(&mut samples);
        // One NaN in a float file would silence the whole mix.
        let safe = |sample: f32| if sample.is_finite() { sample.clamp(-16.0, 16.0) } else { 0.0 };
        let frame = |of: &[f32]| Frame::new(safe(of[0]), safe(of[of.len() - 1]));
        frames.extend(samples.chunks_exact(decoded.num_planes().max(1)).map(frame));
    }
    if (frames.len() as u64) < promised {
        return Err(CUT.into());
    }
    if frames.is_empty() {
        return Err("has no samples".into());
    }
    let (frames, settings) = (frames.into(), Default::default());
    let data = StaticSoundData { sample_rate: rate, frames, settings, slice: None };
    Ok(Sound { data, format, channels })
}
