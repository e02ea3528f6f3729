//! Clips and morph targets. Every clip here has keys at 1 and 3 seconds.

use glam::{Vec3, vec3};
use serde_json::json;

use crate::sample::*;

fn raised(height: f32) -> [Vec3; 3] {
    CORNERS.map(|corner| corner + Vec3::Z * height)
}

/// A triangle with two morph targets, which raise it by 1 and by 100.
fn morphing() -> Sample {
    let mut sample = Sample::triangle();
    let offsets = [1.0, 100.0].map(|height| sample.accessor(F32, "VEC3", &[Vec3::Z * height; 3]));
    sample.primitive()["targets"] = json!(offsets.map(|at| json!({ "POSITION": at })));
    sample
}

#[test]
fn each_interpolation_follows_its_formula_and_holds_its_ends() {
    // The spline is t³, whose slope is 3t².
    let cases = [
        ("STEP", &[1.0, 27.0][..], 1.0),
        ("LINEAR", &[1.0, 27.0], 14.0),
        ("CUBICSPLINE", &[-9.0, 1.0, 3.0, 27.0, 27.0, -9.0], 8.0),
    ];
    for (interpolation, heights, halfway) in cases {
        let mut sample = Sample::triangle();
        let values: Vec<_> = heights.iter().map(|&height| vec3(0.0, 0.0, height)).collect();
        let output = sample.accessor(F32, "VEC3", &values);
        let clip = sample.clip(0, "translation", interpolation, output);
        let model = sample.model();
        assert_eq!(model.clips()[clip].duration(), 3.0);
        for (time, height) in [(-4.0, 1.0), (2.0, halfway), (3.0, 27.0), (50.0, 27.0)] {
            assert_corners(&model, Some((clip, time)), &raised(height));
        }
    }
}

#[test]
fn a_normalised_rotation_key_and_its_negation_give_no_motion() {
    let mut sample = Sample::triangle();
    let output = sample.accessor(I16, "VEC4", &[[0i16, 0, 23170, 23170], [0, 0, -23170, -23170]]);
    sample.json["accessors"][output]["normalized"] = true.into();
    let clip = sample.clip(0, "rotation", "LINEAR", output);
    assert_corners(&sample.model(), Some((clip, 1.7)), &[Vec3::ZERO, Vec3::Y, Vec3::NEG_X]);
}

#[test]
fn each_instance_has_its_own_morph_weights() {
    let mut sample = morphing();
    sample.json["meshes"][0]["weights"] = json!([0.5, 0.0]);
    sample.push("nodes", json!({ "mesh": 0, "weights": [0.0, 0.25] }));
    sample.json["scenes"][0]["nodes"] = json!([0, 1]);
    let output = sample.accessor(F32, "SCALAR", &[0.0f32, 1.0, 1.0, 0.0]);
    let clip = sample.clip(1, "weights", "LINEAR", output);
    let model = sample.model();
    assert_corners(&model, None, &[raised(0.5), raised(25.0)].concat());
    assert_corners(&model, Some((clip, 1.5)), &[raised(0.5), raised(75.25)].concat());
}

#[test]
fn a_primitive_without_morph_targets_stays_put_beside_one_that_has_them() {
    let mut sample = morphing();
    let primitives = json!([{ "attributes": { "POSITION": 0 } }, sample.primitive()]);
    sample.json["meshes"][0] = json!({ "primitives": primitives, "weights": [2, 0] });
    assert_corners(&sample.model(), None, &[CORNERS, raised(2.0)].concat());
}

#[test]
fn cubic_morph_keys_list_all_in_tangents_then_values_then_out_tangents() {
    let mut sample = morphing();
    // The first weight is t³ and the second stays at a half.
    let keys = [[0.0f32, 0.0, 1.0, 0.5, 3.0, 0.0], [27.0, 0.0, 27.0, 0.5, 0.0, 0.0]];
    let output = sample.accessor(F32, "SCALAR", keys.as_flattened());
    let clip = sample.clip(0, "weights", "CUBICSPLINE", output);
    assert_corners(&sample.model(), Some((clip, 2.0)), &raised(58.0));
}

#[test]
fn a_channel_that_only_an_extension_understands_is_passed_over() {
    let mut sample = Sample::triangle();
    let clip = sample.clip(0, "pointer", "LINEAR", 0);
    sample.json["animations"][clip]["channels"][0]["target"] = json!({ "path": "pointer" });
    assert_corners(&sample.model(), Some((clip, 2.0)), &CORNERS);
}

#[test]
fn a_clip_is_found_by_index_or_name_and_a_miss_lists_them_all() {
    let mut sample = Sample::triangle();
    let output = sample.accessor(F32, "VEC3", &[Vec3::ONE; 2]);
    for name in ["1", "walk", "7"] {
        let clip = sample.clip(0, "scale", "LINEAR", output);
        sample.json["animations"][clip]["name"] = name.into();
    }
    let model = sample.model();
    assert_eq!(["0", "1", "walk", "7"].map(|text| model.find_clip(text).unwrap()), [0, 1, 1, 2]);
    assert_eq!(
        model.find_clip("3").unwrap_err().to_string(),
        r#"sample.glb: there is no clip "3"; the model has 0 "1", 1 "walk", 2 "7""#
    );
}
