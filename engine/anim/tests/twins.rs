//! Holds each kernel to its scalar twin, on every tier and at every length around a block's.

use glam::{Affine3A, Mat3, Mat4, Quat, Vec3, Vec4};
use linefill_anim::*;
use linefill_base::{Random, Tier};
use proptest::prelude::*;

fn lengths() -> impl Iterator<Item = usize> {
    (0..=17).chain([67, 300])
}

fn vector(random: &mut Random) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.range(-1.0..1.0)))
}

fn transform(random: &mut Random) -> Transform {
    let mirror = if random.below(8) == 0 { Vec3::new(-1.0, 1.0, 1.0) } else { Vec3::ONE };
    Transform {
        translation: vector(random),
        rotation: Quat::from_vec4(vector(random).extend(random.range(-1.0..1.0))).normalize(),
        scale: (vector(random) * 0.2 + 1.0) * mirror,
    }
}

fn affine(random: &mut Random) -> Affine3A {
    let Transform { translation, rotation, scale } = transform(random);
    Affine3A::from_scale_rotation_translation(scale, rotation, translation)
}

/// As many joints, bindings and morph weights as `count`.
fn skeleton(random: &mut Random, count: usize) -> Skeleton {
    let joints: Vec<_> = (0..count)
        .map(|joint| Joint {
            parent: (random.below(joint + 1) as u32).checked_sub(1),
            rest: transform(random),
        })
        .collect();
    let bindings: Vec<_> = (0..count)
        .map(|_| Binding { joint: random.below(count) as u32, inverse_bind: affine(random).into() })
        .collect();
    let weights: Vec<_> =
        (0..count).map(|_| random.below(2) as f32 * random.range(-1.0..1.0)).collect();
    Skeleton::new(&joints, &bindings, &weights).unwrap()
}

/// A mix of interpolations, shared and private times, constants and repeated targets.
fn channels(random: &mut Random, count: usize) -> Vec<Channel> {
    let mut channel = || {
        let index = random.below(count) as u32;
        let (target, width) = [
            (Target::Translation(index), 3),
            (Target::Rotation(index), 4),
            (Target::Scale(index), 3),
            (Target::MorphWeight(index), 1),
        ][random.below(4)];
        let (interpolation, values_per_key) =
            [(Interpolation::Step, 1), (Interpolation::Linear, 1), (Interpolation::Cubic, 3)]
                [random.below(3)];
        let shared = random.below(2) == 0;
        let times: Vec<f32> = (0..if shared { 5 } else { 1 + random.below(6) })
            .map(|key| (key as f32 + if shared { 0.0 } else { random.range(0.0..0.8) }) * 0.5)
            .collect();
        let constant = random.below(5) == 0;
        let values = (0..times.len() * values_per_key * width)
            .map(|at| if constant { (at % width + 1) as f32 } else { random.range(-1.0..1.0) })
            .collect();
        Channel::new(target, interpolation, times, values).unwrap()
    };
    (0..count * 4).map(|_| channel()).collect()
}

fn assert_same_pose(got: &Pose, expected: &Pose) {
    assert_eq!(got.joint_count(), expected.joint_count());
    for joint in 0..got.joint_count() {
        let (a, b) = (got.joint(joint), expected.joint(joint));
        let (p, q) = (Vec4::from(a.rotation), Vec4::from(b.rotation));
        let same = a.translation.abs_diff_eq(b.translation, 1e-5)
            && a.scale.abs_diff_eq(b.scale, 1e-5)
            && (p.abs_diff_eq(q, 2e-5) || p.abs_diff_eq(-q, 2e-5));
        assert!(same, "joint {joint}: {a:?} is not {b:?}");
    }
    assert_eq!(got.morph_weights().len(), expected.morph_weights().len());
    for (a, b) in got.morph_weights().iter().zip(expected.morph_weights()) {
        assert!((a - b).abs() < 1e-5, "morph weight {a} is not {b}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn sampling_matches_its_twin_whatever_the_cursor_last_saw(seed: u64) {
        let random = &mut Random::new(seed);
        let (mut cursor, mut pose) = (Cursor::default(), Pose::default());
        for count in lengths() {
            let (skeleton, channels) = (skeleton(random, count), channels(random, count));
            let clip = Clip::new(&skeleton, "", &channels).unwrap();
            let forwards = (0..12).map(|step| step as f32 * 0.25);
            let anywhere = (0..6).map(|_| random.range(-0.5..3.5));
            for time in forwards.chain(anywhere).chain([f32::NAN, f32::INFINITY, 1.0]) {
                let expected = twin::sample(&skeleton, &channels, time);
                let before = cursor;
                for tier in Tier::available() {
                    cursor = before;
                    clip.sample(tier, &skeleton, time, &mut cursor, &mut pose);
                    assert_same_pose(&pose, &expected);
                }
            }
        }
    }

    #[test]
    fn blending_matches_its_twin(seed: u64, share in 0.0f32..=1.0) {
        let random = &mut Random::new(seed);
        for count in lengths() {
            let (from, to) = (skeleton(random, count), skeleton(random, count));
            let mut expected = from.rest_pose().clone();
            twin::blend(&mut expected, to.rest_pose(), share);
            for tier in Tier::available() {
                let mut pose = from.rest_pose().clone();
                pose.blend(tier, to.rest_pose(), share);
                assert_same_pose(&pose, &expected);
            }
        }
    }

    #[test]
    fn masked_blending_matches_its_twin(seed: u64, share in 0.0f32..=1.0) {
        let random = &mut Random::new(seed);
        for count in lengths() {
            let (from, to) = (skeleton(random, count), skeleton(random, count));
            // It may be shorter or longer than the skeleton.
            let length = (count + random.below(5)).saturating_sub(2);
            let mask: Vec<_> = (0..length).map(|_| random.range(-1.0..1.5).clamp(0.0, 1.0)).collect();
            let mut expected = from.rest_pose().clone();
            twin::blend_masked(&mut expected, to.rest_pose(), share, &mask);
            for tier in Tier::available() {
                let mut pose = from.rest_pose().clone();
                pose.blend_masked(tier, to.rest_pose(), share, &mask);
                assert_same_pose(&pose, &expected);
            }
        }
    }

    #[test]
    fn matrices_match_their_twin(seed: u64) {
        let random = &mut Random::new(seed);
        let mut palette = Palette::default();
        for count in lengths().chain([3]) {
            let (skeleton, root) = (skeleton(random, count), affine(random));
            let expected = twin::matrices(&skeleton, skeleton.rest_pose(), root);
            for tier in Tier::available() {
                palette.compute(tier, &skeleton, skeleton.rest_pose(), root);
                prop_assert_eq!(palette.matrices().len(), expected.len());
                for (got, expected) in palette.matrices().zip(&expected) {
                    let same = got.abs_diff_eq(*expected, 1e-4);
                    prop_assert!(same, "{tier}: {got} is not {expected}");
                }
            }
        }
    }

    #[test]
    fn skinning_matches_its_twin_and_stays_in_its_bounds(
        seed: u64,
        joints in prop_oneof![1usize..6, Just(400)],
        most_weights in 1usize..=8,
        morphed: bool,
    ) {
        let random = &mut Random::new(seed);
        let skeleton = skeleton(random, joints);
        let mut palette = Palette::default();
        palette.compute(Tier::SCALAR, &skeleton, skeleton.rest_pose(), affine(random));
        let matrices: Vec<_> = palette.matrices().collect();
        for count in lengths() {
            let (mut builder, mut determinants) = (SkinBuilder::default(), Vec::new());
            for _ in 0..count {
                let influences: Vec<_> = (0..=random.below(most_weights))
                    .map(|_| (random.below(joints) as u32, random.range(0.1..1.0)))
                    .collect();
                let total: f32 = influences.iter().map(|(_, weight)| weight).sum();
                let share = |&(at, weight): &(u32, f32)| matrices[at as usize] * weight;
                let blend = influences.iter().map(share).sum::<Mat4>() / total;
                determinants.push(Mat3::from_mat4(blend).determinant());
                let vertex = builder.vertex(vector(random), vector(random), influences).unwrap();
                for _ in 0..if morphed { random.below(3) } else { 0 } {
                    let target = random.below(joints) as u32;
                    builder.morph(vertex, target, vector(random), vector(random)).unwrap();
                }
            }
            let morph_weights = skeleton.rest_pose().morph_weights();
            let expected = twin::skin(&builder, &matrices, morph_weights);
            let (skin, order) = builder.build();
            let mut listed = order[..count].to_vec();
            listed.sort_unstable();
            prop_assert!(listed.into_iter().eq(0..count as u32));
            prop_assert_eq!(order.len(), count.next_multiple_of(8));

            for tier in Tier::available() {
                let mut blocks = vec![[[f32::NAN; 8]; 6]; skin.block_count()];
                skin.write(tier, &palette, &mut blocks);
                let bounds = skin.bounds(&palette);
                for (slot, &vertex) in order.iter().enumerate() {
                    let (got, expected) = (read_vertex(&blocks, slot), expected[vertex as usize]);
                    let mut same = got.0.abs_diff_eq(expected.0, 1e-4);
                    // Unrelated joints can blend to a flat matrix, which has no normal to compare.
                    if determinants[vertex as usize].abs() > 0.01 {
                        same &= got.1.normalize().abs_diff_eq(expected.1, 1e-3);
                    }
                    prop_assert!(same, "{tier}: {got:?} is not {expected:?}");
                    let Bounds { min, max } = bounds.unwrap();
                    prop_assert!(got.0.clamp(min, max).abs_diff_eq(got.0, 1e-4));
                }
            }
        }
    }
}

#[test]
fn rotations_match_their_twin_at_every_angle_between_them() {
    let skeleton = skeleton(&mut Random::new(1), 1);
    let (from, mut to) = (skeleton.rest_pose(), skeleton.rest_pose().clone());
    for degrees in 0..360 {
        let turn = Quat::from_rotation_x((degrees as f32).to_radians());
        to.set_joint(0, Transform { rotation: from.joint(0).rotation * turn, ..from.joint(0) });
        for (tier, share) in Tier::available().flat_map(|tier| [0.1, 0.5, 0.7].map(|it| (tier, it)))
        {
            let (mut got, mut expected) = (from.clone(), from.clone());
            got.blend(tier, &to, share);
            twin::blend(&mut expected, &to, share);
            assert_same_pose(&got, &expected);
        }
    }
}

#[test]
fn joints_of_long_chains_and_of_combs_lie_where_their_twin_puts_them() {
    let (random, mut palette) = (&mut Random::new(2), Palette::default());
    for back in 1..=17 {
        let joint = |at: u32| Joint { parent: at.checked_sub(back), rest: transform(random) };
        let joints: Vec<_> = (0..40).map(joint).collect();
        let bind = |joint| Binding { joint, inverse_bind: Mat4::IDENTITY };
        let skeleton = Skeleton::new(&joints, &Vec::from_iter((0..40).map(bind)), &[]).unwrap();
        let (pose, root) = (skeleton.rest_pose(), affine(random));
        for tier in Tier::available() {
            palette.compute(tier, &skeleton, pose, root);
            for (joint, expected) in twin::matrices(&skeleton, pose, root).into_iter().enumerate() {
                assert!(
                    palette.joint(joint).abs_diff_eq(expected, 1e-4),
                    "{back}: {joint}, {tier}"
                );
            }
        }
    }
}

#[test]
fn a_clip_that_drives_whole_blocks_leaves_nothing_of_the_pose_before() {
    let random = &mut Random::new(3);
    for count in lengths() {
        let (mut pose, skeleton) =
            (skeleton(random, 300).rest_pose().clone(), skeleton(random, count));
        let targets = (0..count as u32).flat_map(|at| match at / 8 % 3 {
            0 => [(Target::Rotation(at), 4), (Target::Translation(at), 3)],
            1 => [(Target::Rotation(at), 4), (Target::Scale(at), 3)],
            _ => [(Target::MorphWeight(at), 1), (Target::Translation(at), 3)],
        });
        let channel = |(target, width)| {
            let values = (0..2 * width).map(|_| random.range(0.5..1.0)).collect();
            Channel::new(target, Interpolation::Linear, vec![0.0, 1.0], values).unwrap()
        };
        let channels: Vec<_> = targets.map(channel).collect();
        let clip = Clip::new(&skeleton, "", &channels).unwrap();
        clip.sample(Tier::best(), &skeleton, 0.3, &mut Cursor::default(), &mut pose);
        assert_same_pose(&pose, &twin::sample(&skeleton, &channels, 0.3));
    }
}
