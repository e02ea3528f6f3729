use linefill::audio::Mixer;
use linefill::sim::{ImpactSounds, SoundCue, SoundFile};

use super::*;

/// A tenth of a second at a steady level, as a WAV file.
fn tone(stage: &mut Stage, name: &str) -> SoundFile {
    let samples =
        (0..4800).flat_map(|at| if at / 24 % 2 == 0 { 8000i16 } else { -8000 }.to_le_bytes());
    let numbers = |all: &[u32]| Vec::from_iter(all.iter().flat_map(|it| it.to_le_bytes()));
    let format = numbers(&[16, 0x1_0001, 48_000, 96_000, 0x10_0002]);
    let header =
        [&b"RIFF"[..], &numbers(&[9636]), b"WAVEfmt ", &format, b"data", &numbers(&[9600])]
            .concat();
    let path = stage.write(name, Vec::from_iter(header.into_iter().chain(samples)));
    stage.app.assets().sound_file(path).unwrap()
}

fn crate_at(at: [f32; 3], material: u32) -> String {
    block(at, [1.0; 3], &format!(r#", "material": {{"id": {material}}}"#)).replacen(
        '{',
        r#"{"RigidBody": {}, "#,
        1,
    )
}

/// The loudest sample in each ear, for each tick.
fn listen(stage: &mut Stage, ticks: u32) -> Vec<[f32; 2]> {
    let mut audio = Audio::new(Mixer::in_memory(48_000));
    audio.ears = Some(Vec3::ZERO);
    stage.app.view_world().insert_resource(audio);
    stage.app.view_world().resource_mut::<Camera>().yaw = 0.0;
    let tick = |_| {
        let mut frames = [[0.0; 2]; 800];
        stage.run(1).app.view_world().resource_mut::<Audio>().render(&mut frames);
        [0, 1].map(|ear| frames.iter().fold(0.0f32, |most, frame| most.max(frame[ear].abs())))
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn a_crate_is_heard_as_it_lands_louder_from_higher_and_never_at_rest() {
    let peaks = [0.5f32, 1.5].map(|drop| {
        let mut stage =
            Stage::new().level(&format!("FLOOR, {}", crate_at([0.0, 0.5 + drop, 0.0], 0)));
        let sound = tone(&mut stage, "thud.wav");
        stage.app.world().resource_mut::<ImpactSounds>().add([None, None], &sound);
        let heard = Vec::from_iter(listen(&mut stage, 300).iter().map(|ears| ears[0] + ears[1]));
        let (first, last) = (
            heard.iter().position(|&it| it > 0.0).unwrap(),
            heard.iter().rposition(|&it| it > 1e-4).unwrap(),
        );
        assert!(
            (first as f32 - 60.0 * (2.0 * drop / 9.81).sqrt()).abs() < 3.0 && last - first < 10,
            "{first} to {last}"
        );
        heard.into_iter().fold(0.0, f32::max)
    });
    let volume = |drop: f32| 0.1 + 0.9 * ((2.0 * 9.81 * drop).sqrt() - 1.0) / 5.0;
    assert!((peaks[1] / peaks[0] / (volume(1.5) / volume(0.5)) - 1.0).abs() < 0.12, "{peaks:?}");
}

#[test]
fn the_pair_of_materials_chooses_the_sound_and_a_stack_is_silent() {
    let falling = [1, 2, 3].map(|id| crate_at([id as f32 * 3.0, 0.5 + id as f32, 0.0], id));
    let stack = [0.5, 1.5, 2.5, 3.5].map(|y| crate_at([-5.0, y, 0.0], 1));
    let mut stage =
        Stage::new().level(&format!("FLOOR, {}, {}", falling.join(","), stack.join(",")));
    let [any, one, both, other] =
        ["any.wav", "one.wav", "both.wav", "other.wav"].map(|name| tone(&mut stage, name));
    let sounds = stage.app.world().resource_mut::<ImpactSounds>();
    sounds
        .add([None, None], &any)
        .add([None, Some(1)], &one)
        .add([Some(1), Some(0)], &both)
        .add([Some(2), None], &other);
    let cues = stage.watch::<SoundCue>(300);
    assert_eq!(Vec::from_iter(cues.into_iter().map(|it| it.1.sound)), [both, other, any]);
}

#[test]
fn a_tree_s_sound_comes_from_its_agent_s_side() {
    let mut stage = Stage::new();
    tone(&mut stage, "cry.wav");
    let mut stage = stage
        .tree(r#"{"DoOnce": [{"PlaySound": "cry.wav"}]}"#)
        .level(r#"{BRAIN, "Position3": [4, 0, 0]}"#);
    let [left, right] = listen(&mut stage, 3)[2];
    assert!(right > 0.02 && right > 2.0 * left, "{left} and {right}");
}
