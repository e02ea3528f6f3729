//! Sounds with a place, against the manual's formulas.

use glam::{Quat, Vec3, vec3};
use linefill_base::Random;

use crate::*;

/// The two channels' gains for a sound within 2 and 20, some way off and some way to the right.
fn formula(distance: f32, rightwards: f32) -> [f32; 2] {
    let gain = (2.0 / distance * (20.0 - distance) / 18.0).clamp(0.0, 1.0);
    let pan = 0.9 * rightwards / distance.max(2.0);
    [1.0 - pan, 1.0 + pan].map(|share| gain * share.sqrt())
}

fn at(place: Vec3) -> Play {
    Play::default().at(place).within(2.0, 20.0)
}

#[track_caller]
fn assert_heard(frame: [f32; 2], level: f32, gains: [f32; 2]) {
    let is_close = (0..2).all(|ear| (frame[ear] - level * gains[ear]).abs() < 1e-3);
    assert!(is_close, "{frame:?} is not {level} times {gains:?}");
}

#[test]
fn volume_and_pan_follow_the_law_from_the_first_sample_and_after_either_end_moves() {
    let (steady, mut random) = (sound(&[0.5; 100]), Random::new(5));
    for _ in 0..100 {
        let mut mixer = Mixer::in_memory(RATE);
        let (turn, size) = (Quat::from_rotation_y(random.range(0.0..7.0)), random.range(0.5..20.0));
        let [ear, first, second, step] =
            [(); 4].map(|()| Vec3::from([(); 3].map(|()| random.range(-size..size))));
        mixer.set_listener(ear, turn * Vec3::X * 3.0);
        let voice = mixer.play(&steady, at(ear + turn * first).volume(0.8).looped());
        assert_heard(render(&mut mixer, 1)[0], 0.4, formula(first.length(), first.x));
        mixer.move_voice(voice, ear + turn * second);
        assert_heard(render(&mut mixer, 800)[799], 0.4, formula(second.length(), second.x));
        mixer.set_listener(ear + turn * (second - step), turn * Vec3::NEG_X);
        assert_heard(render(&mut mixer, 800)[799], 0.4, formula(step.length(), -step.x));
    }
}

#[test]
fn a_sound_that_jumps_about_does_not_click() {
    let mut mixer = Mixer::in_memory(48_000);
    let voice = mixer.play(&sound(&[0.5; 100]), at(Vec3::X * 2.0).looped());
    let mut frames = render(&mut mixer, 800);
    for x in [-2.0, 2.0, 90.0, 0.0, -90.0, 2.0, f32::NAN, -2.0] {
        mixer.move_voice(voice, Vec3::X * x);
        frames.extend(render(&mut mixer, 2400));
    }
    let steps =
        frames[100..].windows(2).flat_map(|two| [0, 1].map(|ear| two[1][ear] - two[0][ear]));
    // Unsmoothed, the steps would be over 0.5.
    assert!(steps.fold(0.0, |most, step| step.abs().max(most)) < 0.004);
    assert_heard(frames[frames.len() - 1], 0.5, formula(2.0, -2.0));
}

#[test]
fn one_shots_out_of_earshot_take_no_voice_and_sounds_without_a_place_ignore_the_listener() {
    let (mut mixer, hit) = (Mixer::in_memory(RATE), sound(&[0.1; 4000]));
    mixer.set_voice_limit(1);
    let plain = mixer.play(&hit, Play::default());
    let distant = mixer.play(&hit, at(vec3(0.0, 0.0, 20.0)));
    assert!(mixer.is_playing(plain) && !mixer.is_playing(distant));
    mixer.set_listener(Vec3::splat(99.0), Vec3::ZERO);
    assert_heard(render(&mut mixer, 800)[799], 0.1, [1.0; 2]);
}
