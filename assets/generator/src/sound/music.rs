//! Six loops, typed as steps. A note's name starts it, `-` holds it and `.` is a rest.
//!
//! A bar has sixteen steps of bass, arpeggio and drums, and eight of lead.

use super::synth::Wave::{self, Noise, Pulse, Saw, Sine, Triangle};
use super::synth::{RATE, Tone, looped, pitch, tone};

struct Piece {
    name: &'static str,
    samples_per_step: usize,
    /// A root for each bar, with `m` after it for a minor chord.
    chords: &'static str,
    lead: &'static str,
    lead_wave: Wave,
    /// Steps through the chord: 0 is the root, 1 the third, 2 the fifth, 3 the octave, and so on.
    bass: &'static str,
    bass_wave: Wave,
    arpeggio: &'static str,
    /// `k` is the kick, `s` the snare and `h` the hat. Every fourth bar plays the second.
    drums: [&'static str; 2],
    drum_volume: f32,
}

const PIECES: [Piece; 6] = [
    Piece {
        name: "ui/music",
        samples_per_step: 3300,
        chords: "A2m F2 C3 G2 A2m F2 D2m E2",
        lead: "E5 - - D5 C5 - B4 C5   A4 - - - . A4 C5 F5   E5 - - G5 E5 - D5 C5   D5 - - - - . B4 D5
               E5 - - A5 G5 - E5 D5   C5 - - - A4 - C5 E5   F5 - E5 D5 A4 - D5 C5  B4 - - - G#4 - - .",
        lead_wave: Triangle,
        bass: "0 - - - - - 0 - 2 - - - 0 - - .",
        bass_wave: Triangle,
        arpeggio: "3 . 5 . 6 . 5 . 7 . 5 . 6 . 5 .",
        drums: ["k . . . h . . . s . . . h . k .", "k . . . h . . . s . . h k . s h"],
        drum_volume: 0.5,
    },
    Piece {
        name: "horde/music",
        samples_per_step: 2400,
        chords: "D2m D2m Bb1 A1 D2m D2m Eb2 A1 G2m Bb1 Eb2 A1",
        lead: "D4 - . D4 F4 - A4 -      G#4 - A4 - F4 - E4 F4   D4 - - F4 Bb4 - A4 F4  E4 - - - C#4 - E4 -
               D5 - . D5 A4 - D5 E5     F5 - E5 D5 A4 - - .     G4 - Bb4 - Eb5 - D5 Bb4  C#5 - - - A4 - - .
               G5 - - F5 D5 - Bb4 D5    F5 - - D5 Bb4 - D5 F5   G5 - Eb5 - Bb4 - G4 Bb4  A4 - C#5 - E5 - C#5 A4",
        lead_wave: Saw,
        bass: "0 - 0 0 3 - 0 0 0 - 0 0 3 - 2 -",
        bass_wave: Saw,
        arpeggio: ". . 6 . . . 8 . . . 7 . . 8 . 6",
        drums: ["k . h . s . h k k . h . s . h h", "k . h . s . h k k . s . s s k s"],
        drum_volume: 1.0,
    },
    Piece {
        name: "shaft/music",
        samples_per_step: 2100,
        chords: "E2m D2 C2 B1 E2m D2 C2 B1 A1m C2 A1m B1",
        lead: "B5 - G5 E5 - B4 E5 G5   A5 - F#5 D5 - A4 D5 F#5   G5 - E5 C5 - G4 C5 E5   F#5 - - D#5 B4 - - .
               B5 A5 G5 E5 - G5 B5 -   D6 - A5 F#5 - D5 F#5 A5   G5 - - E5 C6 - B5 G5    F#5 - B5 - D#5 - - .
               E5 - A5 - C6 - B5 A5    G5 - - E5 G5 - C6 -       A5 G5 E5 C5 A4 - C5 E5  D#5 - F#5 - B5 - A5 F#5",
        lead_wave: Pulse(0.25),
        bass: "0 - 3 - 0 - 3 0 - 0 3 - 2 - 3 -",
        bass_wave: Pulse(0.5),
        arpeggio: "9 8 7 6 8 7 6 5 9 8 7 6 8 7 6 5",
        drums: ["k . h . s . h . h . k . s . h h", "k . h . s . h k . k s . s . s s"],
        drum_volume: 0.9,
    },
    Piece {
        name: "hotel/music",
        samples_per_step: 3400,
        chords: "C2m C2m F2m C2m Ab1 G1 C2m G1",
        lead: ". . G4 - Eb4 - C4 D4   Eb4 - - F#4 G4 - - .   . . Ab4 - F4 - C4 Eb4   D4 - C4 - - - . .
               . C5 - Bb4 Ab4 - Eb4 -  F#4 G4 - - D4 - F4 -   Eb4 - G4 - C4 - . Eb4   D4 - - - B3 - - .",
        lead_wave: Sine,
        bass: "0 - - . 1 - - . 2 - - . 3 - 2 .",
        bass_wave: Triangle,
        arpeggio: ". . . . 4 . . . . . . 5 . . . .",
        drums: ["k . . . h . . h . . . . h . . h", "k . . . h . . h . . . k h . s ."],
        drum_volume: 0.35,
    },
    Piece {
        name: "sport/race_music",
        samples_per_step: 2000,
        chords: "F#2m D2 A2 E2 F#2m D2 A2 E2 B1m D2 B1m C#2",
        lead: "C#5 - F#5 - A5 - G#5 F#5   A5 - - F#5 D5 - F#5 A5   E5 - C#5 E5 A5 - - .   B5 - G#5 - E5 - B4 -
               F#5 F#5 . A5 C#6 - B5 A5   D6 - - A5 F#5 - A5 -     C#6 - B5 A5 E5 - A5 -  G#5 - - B5 - - . .
               B5 - F#5 - D5 - F#5 B5     A5 - F#5 - D5 - A5 -     D6 - C#6 B5 F#5 - B5 - C#6 - G#5 - F5 - G#5 -",
        lead_wave: Pulse(0.5),
        bass: "0 . 0 3 . 0 3 . 0 . 0 3 . 0 2 3",
        bass_wave: Saw,
        arpeggio: "6 . 8 6 9 . 8 . 6 . 8 6 9 . 7 8",
        drums: ["k . h . s . h . k . h . s . h k", "k . h . s . h . k . s h s s s s"],
        drum_volume: 0.9,
    },
    Piece {
        name: "sport/crystals_music",
        samples_per_step: 2900,
        chords: "G2m Eb2 Bb1 F2 G2m C2m Eb2 D2",
        lead: "D5 - . G5 . Bb5 A5 G5   . G5 - Eb5 Bb4 - . .   F5 - . D5 . F5 Bb5 -   A5 - F5 - C5 - . .
               G5 . G5 A5 Bb5 - D6 -   C6 - G5 - Eb5 - G5 -   Bb5 - . G5 Eb5 - G5 Bb5  A5 - F#5 - D5 - . .",
        lead_wave: Triangle,
        bass: "0 - . 0 . . 2 - . 0 - . 3 - 2 .",
        bass_wave: Pulse(0.5),
        arpeggio: ". 9 . . 7 . . 8 . . 10 . . 8 . 7",
        drums: ["k . h k . . s . h . k . s . h .", "k . h k . . s . h k . k s . s h"],
        drum_volume: 0.7,
    },
];

pub fn all() -> impl Iterator<Item = (&'static str, Vec<f32>)> {
    PIECES.iter().map(|piece| (piece.name, piece.play()))
}

/// Each note's first step, its length in steps, and its name.
fn notes(part: &str) -> Vec<(f32, f32, &str)> {
    let steps = Vec::from_iter(part.split_whitespace());
    let held = |at: usize| steps[at + 1..].iter().take_while(|&&step| step == "-").count();
    let starts = (0..steps.len()).filter(|&at| !matches!(steps[at], "-" | "."));
    starts.map(|at| (at as f32, 1.0 + held(at) as f32, steps[at])).collect()
}

fn chord_pitch(chord: &str, degree: &str) -> f32 {
    let degree: usize = degree.parse().expect("a step through a chord is a number");
    let third = if chord.ends_with('m') { 3 } else { 4 };
    pitch(chord.trim_end_matches('m'), 12 * (degree / 3) as i32 + [0, third, 7][degree % 3])
}

fn drum(name: &str) -> Vec<Tone> {
    match name {
        "k" => vec![tone(Sine, 170.0, 0.14).to(45.0).times(1.1)],
        "s" => vec![
            tone(Noise, 9000.0, 0.13).times(0.5),
            tone(Triangle, 230.0, 0.08).to(150.0).times(0.5),
        ],
        _ => vec![tone(Noise, RATE, 0.035).times(0.2)],
    }
}

impl Piece {
    fn play(&self) -> Vec<f32> {
        let (step, chords) = (self.samples_per_step as f32 / RATE, self.chords.split(' '));
        let bars = chords.clone().count();
        assert_eq!(self.lead.split_whitespace().count(), 8 * bars, "the lead of {}", self.name);
        let mut tones = Vec::new();
        for (start, length, note) in notes(self.lead) {
            let volume = if matches!(self.lead_wave, Triangle) { 0.6 } else { 0.42 };
            let lead = tone(self.lead_wave, pitch(note, 0), 1.9 * length * step).times(volume);
            let lead =
                lead.swelling(0.008).held(0.55).wobbling(5.5, 0.004).filtered(4500.0, 2200.0);
            // With an echo, three steps later.
            tones.extend([
                lead.at(2.0 * start * step),
                lead.at((2.0 * start + 3.0) * step).times(0.22),
            ]);
        }
        for (bar, chord) in chords.enumerate() {
            let time = |start: f32| (16.0 * bar as f32 + start) * step;
            for (start, length, degree) in notes(self.bass) {
                let bass = tone(self.bass_wave, chord_pitch(chord, degree), 0.95 * length * step);
                tones.push(bass.at(time(start)).held(0.6).filtered(1500.0, 450.0).times(0.5));
            }
            for (start, _, degree) in notes(self.arpeggio) {
                let pluck = tone(Pulse(0.5), chord_pitch(chord, degree), 1.8 * step);
                tones.push(pluck.at(time(start)).filtered(2500.0, 900.0).times(0.15));
            }
            for (start, _, name) in notes(self.drums[usize::from(bar % 4 == 3)]) {
                tones.extend(
                    drum(name).iter().map(|hit| hit.at(time(start)).times(self.drum_volume)),
                );
            }
        }
        // Low enough that the effects stand out from it.
        looped(&tones, 16 * bars * self.samples_per_step, 0.42)
    }
}
