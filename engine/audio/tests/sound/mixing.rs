//! Voices, buses and the limiter.

use crate::*;

/// The left channel's level once fades have ended, for sounds of a constant level.
fn level(mixer: &mut Mixer) -> f32 {
    (render(mixer, 400)[399][0] * 1000.0).round() / 1000.0
}

fn hertz(frames: &[[f32; 2]]) -> f32 {
    let rises = frames.windows(2).filter(|two| two[0][0] < 0.0 && two[1][0] >= 0.0).count();
    rises as f32 * RATE as f32 / frames.len() as f32
}

#[test]
fn voice_bus_and_master_volumes_multiply() {
    let (mut mixer, steady) = (Mixer::in_memory(RATE), sound(&[0.4; 100]));
    mixer.set_volume("music", 0.5);
    let music = mixer.play(&steady, Play::default().on("music").volume(0.5).looped());
    assert!((render(&mut mixer, 1)[0][0] - 0.1).abs() < 1e-5, "a bus starts at its volume");
    _ = mixer.play(&steady, Play::default().looped().volume(f32::NAN));
    assert_eq!(level(&mut mixer), 0.5);
    mixer.set_master_volume(0.5);
    assert_eq!(level(&mut mixer), 0.25);
    mixer.set_volume("effects", 0.0);
    assert_eq!(level(&mut mixer), 0.05);
    mixer.stop(music, 0.5);
    assert!((0.001..0.05).contains(&level(&mut mixer)) && !mixer.is_playing(music));
    assert_eq!(render(&mut mixer, 4000)[3999], [0.0; 2]);
    _ = mixer.play(&steady, Play::default().on("music").looped().pan(1.0).fade_in(0.5));
    let rising = render(&mut mixer, 4400);
    assert!(rising[4399][0] == 0.0 && rising[400][1] < 0.01 && rising[4399][1] > 0.1);
}

#[test]
fn a_loop_has_no_seam_and_a_one_shot_ends() {
    let (mut mixer, tone) = (Mixer::in_memory(RATE), sound(&sine(400.0, 0.5, 100)));
    let voice = mixer.play(&tone, Play::default().looped());
    for (frame, wanted) in render(&mut mixer, 1000).into_iter().zip(sine(400.0, 0.5, 1000)) {
        assert!((frame[0] - wanted).abs() < 1e-4);
    }
    let once = mixer.play(&tone, Play::default());
    assert_eq!(mixer.voices(), 2);
    render(&mut mixer, 200);
    assert!(mixer.is_playing(voice) && !mixer.is_playing(once));
}

#[test]
fn pitch_scales_the_frequency_and_varies_within_its_semitones() {
    let (mut mixer, tone) = (Mixer::in_memory(RATE), sound(&sine(400.0, 0.5, 100)));
    let mut measure = |play: Play| {
        mixer.stop_all();
        render(&mut mixer, 400);
        _ = mixer.play(&tone, play.looped());
        hertz(&render(&mut mixer, 4000))
    };
    assert!((measure(Play::default().pitch(1.5)) - 600.0).abs() <= 2.0);
    let mut varied: Vec<f32> = (0..30).map(|_| measure(Play::default().vary(2.0))).collect();
    varied.sort_by(f32::total_cmp);
    // Two semitones either side of 400 Hz are 356 and 449.
    assert!((354.0..375.0).contains(&varied[0]) && (425.0..451.0).contains(&varied[29]));
}

#[test]
fn the_limit_steals_the_oldest_one_shot_and_never_a_loop() {
    let mut mixer = Mixer::in_memory(RATE);
    mixer.set_voice_limit(3);
    let music = mixer.play(&sound(&[0.4; 10]), Play::default().looped());
    let voices = [0.01, 0.02, 0.04].map(|at| mixer.play(&sound(&[at; 4000]), Play::default()));
    assert_eq!(voices.map(|voice| mixer.is_playing(voice)), [false, true, true]);
    assert_eq!((level(&mut mixer), mixer.voices()), (0.46, 3));
    mixer.set_voice_limit(1);
    let dropped = mixer.play(&sound(&[0.1; 4000]), Play::default());
    assert!(mixer.is_playing(music) && !mixer.is_playing(dropped));
    assert_eq!(level(&mut mixer), 0.4);
}

#[test]
fn only_three_copies_of_a_sound_start_together() {
    let (mut mixer, hit) = (Mixer::in_memory(RATE), sound(&[0.1; 4000]));
    for wanted in [0.3, 0.6] {
        (0..1000).for_each(|_| _ = mixer.play(&hit.clone(), Play::default()));
        assert_eq!(level(&mut mixer), wanted);
    }
}

#[test]
fn a_paused_bus_keeps_its_place_however_quickly_it_is_switched() {
    let mut mixer = Mixer::in_memory(RATE);
    let voice = mixer.play(&sound(&[0.2; 3000]), Play::default());
    _ = mixer.play(&sound(&[0.1; 10]), Play::default().on("music").looped());
    let switches: [&[bool]; 6] =
        [&[true], &[false, true], &[false], &[true, false, true], &[false], &[true, false]];
    for switches in switches {
        switches.iter().for_each(|&paused| mixer.set_paused("effects", paused));
        let paused = switches[switches.len() - 1];
        render(&mut mixer, if paused { 8000 } else { 0 });
        assert_eq!(level(&mut mixer), if paused { 0.1 } else { 0.3 }, "{switches:?}");
        assert!(mixer.is_playing(voice));
    }
}

#[test]
fn a_sum_four_times_too_loud_is_still_a_sine_and_the_gain_comes_back() {
    let (mut mixer, tone) = (Mixer::in_memory(RATE), sound(&sine(100.0, 0.5, 80)));
    (0..8).for_each(|_| _ = mixer.play(&tone, Play::default().looped()));
    for (frame, wanted) in render(&mut mixer, 4000).into_iter().zip(sine(100.0, 1.0, 4000)).skip(80)
    {
        assert!((frame[0] - wanted).abs() < 0.05);
    }
    mixer.stop_all();
    _ = mixer.play(&sound(&[0.5; 10]), Play::default().looped());
    render(&mut mixer, 12_000);
    assert_eq!(level(&mut mixer), 0.5);
}

#[test]
fn a_silent_mixer_keeps_count_of_loops_alone() {
    fn shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let (mut mixer, beep) = shareable((Mixer::silent(), sound(&[0.5; 100])));
    let voices = [Play::default(), Play::default().looped()].map(|play| mixer.play(&beep, play));
    assert_eq!(
        (voices.map(|voice| mixer.is_playing(voice)), level(&mut mixer)),
        ([false, true], 0.0)
    );
    mixer.stop_all();
    assert_eq!(mixer.voices(), 0);
}
