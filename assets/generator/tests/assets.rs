//! Holds the embedded files to the generator's output, and to what `linefill-assets` says of them.

use std::fs;
use std::process::Command;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use linefill_anim::{Cursor, Palette, Pose, VertexBlock, read_vertex};
use linefill_assets::*;
use linefill_base::Tier;
use linefill_import::{Cache, Model};

fn humanoid() -> Arc<Model> {
    Cache::default().model_from_bytes(HUMANOID.name, HUMANOID.bytes).unwrap()
}

/// The vertices at a share of the way through a clip.
fn posed(model: &Model, clip: &str, phase: f32) -> Vec<Vec3> {
    let (tier, clip) = (Tier::best(), &model.clips()[model.find_clip(clip).unwrap()]);
    let (mut pose, mut palette) = (Pose::default(), Palette::default());
    let mut blocks = vec![VertexBlock::default(); model.skin().block_count()];
    clip.sample(tier, model.skeleton(), phase * clip.duration(), &mut Cursor::default(), &mut pose);
    palette.compute(tier, model.skeleton(), &pose, Affine3A::IDENTITY);
    model.skin().write(tier, &palette, &mut blocks);
    (0..model.vertex_count()).map(|slot| read_vertex(&blocks, slot).0).collect()
}

#[test]
fn the_committed_files_are_what_the_generator_writes() {
    let folder = tempfile::tempdir().unwrap();
    let generator = env!("CARGO_BIN_EXE_linefill-asset-generator");
    assert!(Command::new(generator).arg(folder.path()).status().unwrap().success());
    let advice = "is stale: run `cargo run -p linefill-asset-generator`";
    let model = fs::read(folder.path().join(HUMANOID.name)).unwrap();
    assert!(model == HUMANOID.bytes, "{} {advice}", HUMANOID.name);

    // Pixels are compared rather than bytes, which change with the version of the compressor.
    let mut cache = Cache::default();
    for Asset { name, bytes } in all().filter(|asset| asset.name.starts_with("sprites/")) {
        let fresh = folder.path().join(name);
        let is_same = match name.ends_with(".png") {
            true => cache.image(fresh).unwrap() == cache.image_from_bytes(name, bytes).unwrap(),
            false => fs::read(fresh).unwrap() == *bytes,
        };
        assert!(is_same, "{name} {advice}");
    }
    assert_eq!(fs::read_dir(folder.path().join("sprites/pond")).unwrap().count(), POND.len());
}

#[test]
fn the_humanoid_stands_on_the_ground_at_its_stated_height_and_is_one_draw() {
    let model = humanoid();
    let bounds = model.bounds().unwrap();
    assert!(bounds.min.y.abs() < 1e-5 && (bounds.max.y - HUMANOID_HEIGHT).abs() < 1e-5);
    assert_eq!(model.mesh().parts.len(), 1);
    let names: Vec<_> = model.clips().iter().map(|clip| clip.name()).collect();
    assert_eq!(
        names.join(" "),
        "idle walk run run_back strafe_left strafe_right jump fall attack hit die victory ready"
    );
}

#[test]
fn every_clip_moves_above_the_floor_and_all_but_two_end_where_they_began() {
    let model = humanoid();
    for clip in model.clips().iter().map(|clip| clip.name()) {
        assert_ne!(posed(&model, clip, 0.0), posed(&model, clip, 0.4), "{clip}");
        let mut ends = posed(&model, clip, 0.0).into_iter().zip(posed(&model, clip, 1.0));
        let is_closed = ends.all(|(first, last)| first.abs_diff_eq(last, 1e-6));
        assert_eq!(is_closed, !["jump", "die"].contains(&clip), "{clip}");
        // Between keys too.
        for step in 0..=120 {
            let heights = posed(&model, clip, step as f32 / 120.0).into_iter().map(|at| at.y);
            let lowest = heights.fold(f32::INFINITY, f32::min);
            assert!(lowest > -0.012, "{clip} sinks to {lowest} at step {step}");
        }
    }
    assert!(posed(&model, "die", 1.0).iter().all(|at| at.y < 0.5), "it lies down");
}

#[test]
fn planted_feet_neither_slide_nor_sink_at_the_stated_speeds() {
    const STEPS: usize = 40;
    let model = humanoid();
    let gaits = [
        ("idle", Vec3::ZERO, 1.0),
        ("walk", Vec3::Z * HUMANOID_WALK_SPEED, 1.0),
        ("run", Vec3::Z * HUMANOID_RUN_SPEED, 0.5),
        ("run_back", Vec3::NEG_Z * HUMANOID_BACK_SPEED, 0.5),
        ("strafe_left", Vec3::X * HUMANOID_STRAFE_SPEED, 0.5),
        ("strafe_right", Vec3::NEG_X * HUMANOID_STRAFE_SPEED, 0.5),
        ("attack", Vec3::ZERO, 1.0),
        ("hit", Vec3::ZERO, 1.0),
        ("victory", Vec3::ZERO, 0.7),
        ("ready", Vec3::ZERO, 1.0),
    ];
    for (clip, velocity, least_grounded) in gaits {
        let seconds = model.clips()[model.find_clip(clip).unwrap()].duration() / STEPS as f32;
        let at = |step: usize| posed(&model, clip, step as f32 / STEPS as f32);
        let mut grounded = 0;
        for step in 0..STEPS {
            let mut planted = false;
            for (from, to) in at(step).into_iter().zip(at(step + 1)) {
                assert!(from.y > -1e-3, "{clip} sinks to {from} at step {step}");
                if from.y.max(to.y) < 1e-4 {
                    let slip = (to - from) / seconds + velocity;
                    assert!(slip.length() < 0.01, "{clip} slides at {slip} at step {step}");
                    planted = true;
                }
            }
            grounded += usize::from(planted);
        }
        assert!(grounded as f32 >= least_grounded * STEPS as f32, "{clip} floats: {grounded}");
    }
}

#[test]
fn pond_life_is_cut_out_and_ordered_by_colour_then_kind() {
    let mut cache = Cache::default();
    let images: Vec<_> =
        POND.iter().map(|asset| cache.image_from_bytes(asset.name, asset.bytes).unwrap()).collect();
    assert_eq!(images.len(), POND_COLORS * POND_KINDS);
    let alphas = |index: usize| images[index].pixels().iter().map(|pixel| pixel[3]);
    for (index, asset) in POND.iter().enumerate() {
        assert!(alphas(index).all(|alpha| alpha == 0 || alpha == 255), "{}", asset.name);
        assert!(alphas(index).eq(alphas(index % POND_KINDS)), "{}", asset.name);
    }
    for (color, expected) in [(0, "red"), (6, "green"), (13, "blue")] {
        for image in &images[color * POND_KINDS..][..POND_KINDS] {
            let total =
                |channel| image.pixels().iter().map(|pixel| u32::from(pixel[channel])).sum();
            let strongest = (0..3usize).max_by_key::<u32, _>(|&channel| total(channel)).unwrap();
            assert_eq!(["red", "green", "blue"][strongest], expected);
        }
    }
}
