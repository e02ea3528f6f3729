//! A small synthesiser: an oscillator that glides, through a low-pass filter, under an envelope.
//!
//! It needs only arithmetic and the repeatable sine, so every machine writes the same samples.

use std::f32::consts::TAU;

use linefill_base::Random;
use linefill_base::maths::sin_cos;

pub const RATE: f32 = 22_050.0;
const SEMITONE: f64 = 1.059_463_094_359_295_3;
/// Seconds. Every tone ends at least this gently, so none clicks.
const RELEASE: f32 = 0.012;

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    /// High for this share of each period.
    Pulse(f32),
    /// A new random level in each period.
    Noise,
}

#[derive(Clone, Copy)]
pub struct Tone {
    wave: Wave,
    /// At the start and the end.
    hertz: [f32; 2],
    seconds: f32,
    start: f32,
    volume: f32,
    attack: f32,
    /// The share of its volume that it dies away to.
    sustain: f32,
    /// Hertz, and the share of the pitch.
    vibrato: [f32; 2],
    /// Hertz, at the start and the end.
    cutoff: [f32; 2],
}

/// A tone that starts at once and dies away to nothing.
pub fn tone(wave: Wave, hertz: f32, seconds: f32) -> Tone {
    Tone {
        wave,
        hertz: [hertz; 2],
        seconds,
        start: 0.0,
        volume: 1.0,
        attack: 0.002,
        sustain: 0.0,
        vibrato: [0.0; 2],
        cutoff: [RATE; 2],
    }
}

/// The frequency of a note such as `A4`, `F#3` or `Bb2`, some semitones higher.
pub fn pitch(note: &str, higher: i32) -> f32 {
    let letter = "C D EF G A B".find(&note[..1]).expect("a note starts with its letter") as i32;
    let octave: i32 = note[note.len() - 1..].parse().expect("a note ends with its octave");
    let accidental = i32::from(note.contains('#')) - i32::from(note.contains('b'));
    // A0 is 27.5 Hz, and nine semitones above C0.
    let above_a0 = 12 * octave + letter + accidental + higher - 9;
    (0..above_a0).fold(27.5, |hertz, _| hertz * SEMITONE) as f32
}

impl Tone {
    /// Glides to this frequency, quickly at first.
    pub fn to(self, hertz: f32) -> Self {
        Self { hertz: [self.hertz[0], hertz], ..self }
    }

    pub fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    pub fn times(self, volume: f32) -> Self {
        Self { volume: self.volume * volume, ..self }
    }

    pub fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub fn held(self, sustain: f32) -> Self {
        Self { sustain, ..self }
    }

    pub fn wobbling(self, hertz: f32, depth: f32) -> Self {
        Self { vibrato: [hertz, depth], ..self }
    }

    pub fn filtered(self, from: f32, to: f32) -> Self {
        Self { cutoff: [from, to], ..self }
    }

    /// What passes the end of `samples` goes on at their start, which closes a loop.
    fn add_to(&self, samples: &mut [f32], random: &mut Random) {
        let (first, count) = ((self.start * RATE).round() as usize, (self.seconds * RATE) as usize);
        let (mut phase, mut noise, mut poles) = (0.0_f32, 0.0, [0.0; 2]);
        for index in 0..count {
            let (time, left) = (index as f32 / RATE, 1.0 - index as f32 / count as f32);
            let glide = |[from, to]: [f32; 2]| to + (from - to) * left * left;
            let wobble = sin_cos(TAU * self.vibrato[0] * time).0 * self.vibrato[1];
            let step = glide(self.hertz) * (1.0 + wobble) / RATE;
            phase += step;
            if phase >= 1.0 {
                (phase, noise) = (phase.fract(), random.range(-1.0..1.0));
            }
            let mut level = match self.wave {
                Wave::Sine => sin_cos(TAU * phase).0,
                Wave::Triangle => 4.0 * ((phase + 0.75).fract() - 0.5).abs() - 1.0,
                Wave::Saw => saw(phase, step),
                Wave::Pulse(width) => saw((phase + 1.0 - width).fract(), step) - saw(phase, step),
                Wave::Noise => noise,
            };
            let radians = TAU * glide(self.cutoff) / RATE;
            for pole in &mut poles {
                *pole += (level - *pole) * (radians / (1.0 + radians / 2.0)).min(1.0);
                level = *pole;
            }
            let ends = (time / self.attack).min(left * self.seconds / RELEASE).min(1.0);
            let envelope = ends * (self.sustain + (1.0 - self.sustain) * left * left);
            samples[(first + index) % samples.len()] += level * envelope * self.volume;
        }
    }
}

/// A ramp whose jump is rounded over one sample on each side, against aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}

/// A sound that starts and ends in silence, and whose largest sample is `peak`.
pub fn once(tones: &[Tone], peak: f32) -> Vec<f32> {
    let seconds = tones.iter().map(|tone| tone.start + tone.seconds).fold(0.0, f32::max);
    let mut samples = mixed(tones, ((seconds + RELEASE) * RATE) as usize);
    block_offset(&mut samples, 0.0);
    for (from_end, sample) in samples.iter_mut().rev().enumerate() {
        *sample *= (from_end as f32 / (RELEASE * RATE)).min(1.0);
    }
    scaled(samples, peak)
}

/// A loop of `length` samples.
pub fn looped(tones: &[Tone], length: usize, peak: f32) -> Vec<f32> {
    let mut samples = mixed(tones, length);
    // The filter starts as it will end, so it leaves no seam.
    let settled = block_offset(&mut samples.clone(), 0.0);
    block_offset(&mut samples, settled);
    scaled(samples, peak)
}

fn mixed(tones: &[Tone], length: usize) -> Vec<f32> {
    let (mut samples, mut random) = (vec![0.0; length], Random::new(1));
    tones.iter().for_each(|tone| tone.add_to(&mut samples, &mut random));
    samples
}

/// Removes what lies below about 25 Hz. It takes and returns the running mean.
fn block_offset(samples: &mut [f32], mut mean: f32) -> f32 {
    for sample in samples {
        mean += (*sample - mean) * (TAU * 25.0 / RATE);
        *sample -= mean;
    }
    mean
}

fn scaled(samples: Vec<f32>, peak: f32) -> Vec<f32> {
    let largest = samples.iter().fold(0.0, |largest, sample| sample.abs().max(largest));
    samples.into_iter().map(|sample| sample * peak / largest).collect()
}
