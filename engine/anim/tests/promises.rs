//! Small cases with answers known from geometry, among them faults seen in other engines.

use glam::{Affine3A, Mat4, Quat, Vec3};
use linefill_anim::*;
use linefill_base::Tier;

/// A chain of joints, each bound where it rests if that is the origin.
fn chain(rests: &[Transform]) -> Skeleton {
    let joint = |(&rest, index): (_, u32)| Joint { parent: index.checked_sub(1), rest };
    let binding = |joint| Binding { joint, inverse_bind: Mat4::IDENTITY };
    let joints: Vec<_> = rests.iter().zip(0..).map(joint).collect();
    let bindings: Vec<_> = (0..rests.len() as u32).map(binding).collect();
    Skeleton::new(&joints, &bindings, &[0.5]).unwrap()
}

fn moved(translation: Vec3) -> Transform {
    Transform { translation, ..Transform::IDENTITY }
}

fn about_y(degrees: f32) -> Quat {
    Quat::from_rotation_y(degrees.to_radians())
}

fn assert_same_turn(got: Quat, expected: Quat) {
    let same = got.abs_diff_eq(expected, 1e-5) || got.abs_diff_eq(-expected, 1e-5);
    assert!(same, "{got} is not {expected}");
}

fn sampled(tier: Tier, channel: &Channel, time: f32) -> Pose {
    let (skeleton, mut pose) = (chain(&[moved(Vec3::Z)]), Pose::default());
    let clip = Clip::new(&skeleton, "", std::slice::from_ref(channel)).unwrap();
    clip.sample(tier, &skeleton, time, &mut Cursor::default(), &mut pose);
    pose
}

fn turning(keys: [Quat; 2]) -> Channel {
    let values = keys.map(|key| key.to_array()).concat();
    Channel::new(Target::Rotation(0), Interpolation::Linear, vec![0.0, 1.0], values).unwrap()
}

/// One vertex at the skeleton's rest pose, on each tier.
fn skinned(skeleton: &Skeleton, builder: &SkinBuilder) -> Vec<(Vec3, Vec3)> {
    let (skin, mut palette) = (builder.build().0, Palette::default());
    let on = |tier| {
        let mut blocks = [VertexBlock::default()];
        palette.compute(tier, skeleton, skeleton.rest_pose(), Affine3A::IDENTITY);
        skin.write(tier, &palette, &mut blocks);
        read_vertex(&blocks, 0)
    };
    Tier::available().map(on).collect()
}

fn one_vertex(position: Vec3, normal: Vec3, influences: &[(u32, f32)]) -> SkinBuilder {
    let mut builder = SkinBuilder::default();
    builder.vertex(position, normal, influences.iter().copied()).unwrap();
    builder
}

#[test]
fn a_key_and_its_negation_give_no_motion() {
    let channel = turning([about_y(40.0), -about_y(40.0)]);
    for tier in Tier::available() {
        for time in [0.1, 0.5, 0.9] {
            assert_same_turn(sampled(tier, &channel, time).joint(0).rotation, about_y(40.0));
        }
    }
}

#[test]
fn rotations_turn_at_an_even_rate_however_far_apart() {
    for tier in Tier::available() {
        for degrees in (1..180).step_by(2).map(|whole| whole as f32) {
            let channel = turning([Quat::IDENTITY, about_y(degrees)]);
            for time in [0.1, 0.25, 0.5, 0.8] {
                let got = sampled(tier, &channel, time).joint(0).rotation;
                assert_same_turn(got, about_y(degrees * time));
            }
        }
    }
}

#[test]
fn a_blend_from_170_to_minus_170_degrees_passes_through_180() {
    let facing =
        |degrees| chain(&[Transform { rotation: about_y(degrees), ..Transform::IDENTITY }]);
    for tier in Tier::available() {
        let mut pose = facing(170.0).rest_pose().clone();
        pose.blend(tier, facing(-170.0).rest_pose(), 0.5);
        assert_same_turn(pose.joint(0).rotation, about_y(180.0));
    }
}

#[test]
fn a_spline_reproduces_a_cubic_and_leaves_the_rest_alone() {
    // t³ and its slope, at t = 1 and t = 3.
    let values = vec![3.0, 1.0, 3.0, 27.0, 27.0, 27.0];
    let channel =
        Channel::new(Target::MorphWeight(0), Interpolation::Cubic, vec![1.0, 3.0], values).unwrap();
    for tier in Tier::available() {
        for (time, expected) in [(0.0, 1.0), (1.5, 3.375), (2.0, 8.0), (9.0, 27.0)] {
            let pose = sampled(tier, &channel, time);
            assert!((pose.morph_weights()[0] - expected).abs() < 1e-5);
            assert_eq!(pose.joint(0), moved(Vec3::Z));
        }
    }
}

#[test]
fn two_keys_at_one_time_make_a_jump() {
    let (times, values) = (vec![0.0, 1.0, 1.0, 2.0], vec![0.0, 1.0, 5.0, 6.0]);
    let channel =
        Channel::new(Target::MorphWeight(0), Interpolation::Linear, times, values).unwrap();
    for (time, expected) in [(0.5, 0.5), (1.5, 5.5)] {
        assert!((sampled(Tier::best(), &channel, time).morph_weights()[0] - expected).abs() < 1e-5);
    }
}

#[test]
fn weights_that_sum_to_a_half_are_normalised() {
    let builder = one_vertex(Vec3::X, Vec3::Y, &[(0, 0.125), (1, 0.375)]);
    for (position, _) in skinned(&chain(&[Transform::IDENTITY, moved(Vec3::Y * 4.0)]), &builder) {
        assert_eq!(position, Vec3::new(1.0, 3.0, 0.0));
    }
}

#[test]
fn eight_weights_on_a_chain_of_700_joints_all_count() {
    let influences: Vec<_> = (692..700).map(|joint| (joint, 1.0)).collect();
    let builder = one_vertex(Vec3::ZERO, Vec3::Y, &influences);
    for (position, _) in skinned(&chain(&[moved(Vec3::X); 700]), &builder) {
        assert_eq!(position, Vec3::X * 696.5);
    }
}

#[test]
fn normals_stay_perpendicular_and_outward_under_uneven_and_mirroring_scale() {
    for scale in [Vec3::new(1.0, 3.0, 1.0), Vec3::new(-1.0, 3.0, 1.0)] {
        let skeleton = chain(&[Transform { scale, ..Transform::IDENTITY }, Transform::IDENTITY]);
        for influences in [&[(0, 1.0)][..], &[(0, 0.5), (1, 0.5)]] {
            let builder = one_vertex(Vec3::ONE, Vec3::ONE, influences);
            for (position, normal) in skinned(&skeleton, &builder) {
                assert!(normal.dot(Vec3::new(1.0, -1.0, 0.0) * scale).abs() < 1e-5);
                assert!(normal.dot(Vec3::new(0.0, 1.0, -1.0) * scale).abs() < 1e-5);
                assert!(normal.dot(position) > 0.0);
            }
        }
    }
}

#[test]
fn morphs_apply_before_skinning_and_a_zero_normal_stays_zero() {
    let mut builder = one_vertex(Vec3::ZERO, Vec3::ZERO, &[(0, 1.0)]);
    builder.morph(0, 0, Vec3::Z * 4.0, Vec3::ZERO).unwrap();
    let skeleton = chain(&[Transform { rotation: about_y(90.0), ..Transform::IDENTITY }]);
    for (position, normal) in skinned(&skeleton, &builder) {
        assert!(position.abs_diff_eq(Vec3::X * 2.0, 1e-5));
        assert_eq!(normal, Vec3::ZERO);
    }
}

#[test]
fn bounds_follow_a_mesh_that_is_carried_far_from_rest() {
    let skeleton = chain(&[Transform::IDENTITY]);
    let (mut pose, mut palette) = (skeleton.rest_pose().clone(), Palette::default());
    pose.set_joint(0, moved(Vec3::X * 500.0));
    palette.compute(Tier::best(), &skeleton, &pose, Affine3A::from_translation(Vec3::Z));
    let skin = one_vertex(Vec3::Y, Vec3::Y, &[(0, 1.0)]).build().0;
    assert_eq!(skin.bounds(&palette), Bounds::around([Vec3::new(500.0, 1.0, 1.0)]));
}

#[test]
fn unplayable_data_is_refused_when_built() {
    let channel = |times: &[f32], values: &[f32]| {
        Channel::new(Target::MorphWeight(1), Interpolation::Linear, times.into(), values.into())
    };
    assert_eq!(channel(&[], &[]).unwrap_err(), DataError::NoKeys);
    assert_eq!(channel(&[1.0, 0.5], &[0.0; 2]).unwrap_err(), DataError::KeyTime(1, 0.5));
    assert!(matches!(channel(&[f32::NAN], &[0.0]), Err(DataError::KeyTime(0, _))));
    assert!(matches!(channel(&[0.0], &[0.0; 2]), Err(DataError::ValueCount { .. })));
    assert!(matches!(channel(&[0.0], &[f32::NAN]), Err(DataError::NotFinite(_))));
    let clip = Clip::new(&chain(&[]), "", &[channel(&[0.0], &[0.0]).unwrap()]);
    assert_eq!(clip.unwrap_err(), DataError::NoSuchMorphWeight(1));

    let own_parent = Joint { parent: Some(0), rest: Transform::IDENTITY };
    assert_eq!(Skeleton::new(&[own_parent], &[], &[]).unwrap_err(), DataError::ParentOrder(0));
    let weightless = SkinBuilder::default().vertex(Vec3::X, Vec3::Y, [(0, 0.0)]);
    assert_eq!(weightless, Err(DataError::Weights));
}

/// The rotations of two joints that rest at 30°, under a layer of clips that each hold one rotation.
fn mixed(tier: Tier, clips: &[(Quat, f32)], mask: Option<&[f32]>) -> [Quat; 2] {
    let skeleton = chain(&[Transform { rotation: about_y(30.0), ..Transform::IDENTITY }; 2]);
    let holding = |&(turn, weight): &(Quat, f32)| {
        let channel = |joint| {
            Channel::new(
                Target::Rotation(joint),
                Interpolation::Step,
                vec![0.0],
                turn.to_array().into(),
            )
        };
        (Clip::new(&skeleton, "", &[0, 1].map(|joint| channel(joint).unwrap())).unwrap(), weight)
    };
    let (clips, mut mixer) = (Vec::from_iter(clips.iter().map(holding)), Mixer::default());
    let clips = clips.iter().map(|(clip, weight)| (clip, 0.0, *weight));
    mixer.layer(tier, &skeleton, clips, (1.0, mask), &mut Cursor::default());
    [0, 1].map(|joint| mixer.pose(&skeleton).joint(joint).rotation)
}

#[test]
fn a_mixture_is_normalised_and_goes_the_short_way() {
    for tier in Tier::available() {
        let cases = [
            (vec![(about_y(0.0), 0.125), (about_y(40.0), 0.125), (about_y(80.0), 0.25)], 50.0),
            (vec![(about_y(170.0), 0.25), (about_y(-170.0), 0.25)], 180.0),
            (vec![(about_y(70.0), 0.5), (-about_y(70.0), 0.5)], 70.0),
        ];
        for (clips, degrees) in cases {
            assert_same_turn(mixed(tier, &clips, None)[1], about_y(degrees));
        }
    }
}

#[test]
fn a_joint_with_no_weight_is_at_rest_and_a_masked_one_goes_the_short_way() {
    for tier in Tier::available() {
        assert_same_turn(mixed(tier, &[(about_y(90.0), 0.0)], None)[0], about_y(30.0));
        let [unmasked, halved] = mixed(tier, &[(about_y(-170.0), 1.0)], Some(&[0.0, 0.5]));
        assert_same_turn(unmasked, about_y(30.0));
        assert_same_turn(halved, about_y(110.0));
    }
}
