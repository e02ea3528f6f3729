//! Node trees and skins, flattened to one mesh.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Quat, Vec3, vec3};
use linefill_anim::Bounds;
use linefill_import::Cache;
use serde_json::json;

use crate::sample::*;

#[test]
fn a_child_listed_before_its_parent_is_scaled_turned_and_moved_by_it() {
    let mut sample = Sample::triangle();
    let turn = Quat::from_rotation_z(FRAC_PI_2).to_array();
    sample.json["nodes"] = json!([
        { "mesh": 0, "translation": [1, 0, 0] },
        { "children": [0], "translation": [0, 0, 5], "rotation": turn, "scale": [2, 3, 1] },
    ]);
    sample.json["scenes"][0]["nodes"] = json!([1]);
    let (model, expected) =
        (sample.model(), [vec3(0., 2., 5.), vec3(0., 4., 5.), vec3(-3., 2., 5.)]);
    assert_corners(&model, None, &expected);
    let (got, Bounds { min, max }) = (model.bounds().unwrap(), Bounds::around(expected).unwrap());
    assert!(got.min.abs_diff_eq(min, 1e-5) && got.max.abs_diff_eq(max, 1e-5));
}

#[test]
fn a_matrix_places_a_node_even_with_scales_of_zero() {
    let turn = Quat::from_scaled_axis(vec3(0.4, -1.1, 2.0));
    for kept in 0..8 {
        let scale =
            Vec3::from_array([0, 1, 2].map(|axis| ((kept >> axis & 1) * (axis + 2)) as f32));
        let matrix = Mat4::from_scale_rotation_translation(scale, turn, Vec3::ONE);
        let mut sample = Sample::triangle();
        sample.attribute("POSITION", F32, "VEC3", &Vec3::AXES);
        sample.json["nodes"][0]["matrix"] = json!(matrix.to_cols_array());
        assert_corners(&sample.model(), None, &Vec3::AXES.map(|at| matrix.transform_point3(at)));
    }
}

#[test]
fn a_mirrored_node_keeps_its_front_on_the_side_of_its_normal() {
    let mirror = Mat4::from_scale(vec3(1.0, -1.0, 1.0)).to_cols_array();
    for node in [json!({ "mesh": 0, "scale": [1, -1, 1] }), json!({ "mesh": 0, "matrix": mirror })]
    {
        let mut sample = Sample::triangle();
        sample.attribute("NORMAL", F32, "VEC3", &[Vec3::Z; 3]);
        sample.json["nodes"][0] = node;
        assert_corners(&sample.model(), None, &[Vec3::ZERO, Vec3::NEG_Y, Vec3::X]);
        assert!(vertices(&sample.model(), None)[0].1.abs_diff_eq(Vec3::Z, 1e-5));
    }
}

#[test]
fn fronts_and_normals_agree_under_every_mix_of_mirrored_parents_and_children() {
    let scales = [[1, 1, 1], [-1, 1, 1], [-1, -2, 1], [-1, -1, -1]];
    let mut sample = Sample::triangle();
    sample.attribute("NORMAL", F32, "VEC3", &[Vec3::Z; 3]);
    sample.json["nodes"] = json!([]);
    sample.json["scenes"] = json!([]);
    for parent in scales {
        let children = scales.map(|it| sample.push("nodes", json!({ "mesh": 0, "scale": it })));
        sample.push("nodes", json!({ "mesh": 0, "scale": parent, "children": children }));
    }
    let corners = vertices(&sample.model(), None);
    assert_eq!(corners.len(), 60);
    for [(a, normal), (b, _), (c, _)] in corners.as_chunks().0 {
        assert!((b - a).cross(c - a).normalize().abs_diff_eq(normal.normalize(), 1e-5));
    }
    // Seven of them have an odd number of ancestors, themselves included, that turn z round.
    assert_eq!(corners.iter().filter(|(_, normal)| normal.z < 0.0).count(), 3 * 7);
}

#[test]
fn only_the_default_scene_is_shown_or_every_root_if_there_is_none() {
    let mut sample = Sample::triangle();
    sample.push("nodes", json!({ "mesh": 0, "translation": [1, 1, 1] }));
    sample.json["scenes"] = json!([{}, { "nodes": [1] }]);
    assert_eq!(sample.model().bounds(), None);
    sample.json["scene"] = 1.into();
    let moved = CORNERS.map(|corner| corner + 1.0);
    assert_corners(&sample.model(), None, &moved);
    sample.json.as_object_mut().unwrap().retain(|key, _| !key.starts_with("scene"));
    assert_corners(&sample.model(), None, &[CORNERS, moved].concat());
}

#[test]
fn depth_is_no_obstacle_in_a_tree_or_in_extras() {
    let mut sample = Sample::triangle();
    let link = |child: usize| json!({ "children": [child], "translation": [0, 0, 1] });
    sample.json["nodes"] = (1..=50_000).map(link).chain([json!({ "mesh": 0 })]).collect();
    sample.json["extras"] = "nest".into();
    let nest = "[".repeat(50_000) + &"]".repeat(50_000);
    let text = sample.gltf(&data_uri(&sample.binary)).replace("\"nest\"", &nest);
    let model = load(text.as_bytes()).unwrap();
    assert_corners(&model, None, &CORNERS.map(|corner| corner + Vec3::Z * 50_000.0));
}

#[test]
fn a_skin_and_a_prop_on_its_joint_become_one_part() {
    let mut sample = Sample::triangle();
    let prop = sample.json["meshes"][0].clone();
    sample.push("meshes", prop);
    // The second corner's weights sum to a half, and the third has none.
    sample.attribute("JOINTS_0", U8, "VEC4", &[[0u8, 99, 0, 0], [0, 1, 0, 0], [1, 0, 0, 0]]);
    let weights = [[255u8, 0, 0, 0], [32, 96, 0, 0], [0; 4]];
    sample.attribute("WEIGHTS_0", U8, "VEC4", &weights)["normalized"] = true.into();
    let binds = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Z)];
    let binds = sample.accessor(F32, "MAT4", &binds);
    sample.push("skins", json!({ "joints": [1, 2], "inverseBindMatrices": binds }));
    sample.json["nodes"] = json!([
        { "mesh": 0, "skin": 0, "translation": [70, 0, 0] },
        { "children": [2], "translation": [0, 0, 1] },
        { "children": [3], "translation": [0, 0, 5] },
        { "mesh": 1 },
    ]);
    sample.json["scenes"][0]["nodes"] = json!([0, 1]);
    let skinned = [vec3(0.0, 0.0, 1.0), vec3(1.0, 0.0, 4.0), vec3(0.0, 1.0, 5.0)];
    let model = sample.model();
    assert_corners(&model, None, &[skinned, CORNERS.map(|at| at + Vec3::Z * 6.0)].concat());
    assert_eq!(model.mesh().parts.len(), 1);
}

#[test]
fn a_second_set_of_weights_reaches_the_end_of_700_joints() {
    let mut sample = Sample::triangle();
    for (set, first) in [(0, 0u16), (1, 696)] {
        let joints = [first, first + 1, first + 2, first + 3];
        sample.attribute(&format!("JOINTS_{set}"), U16, "VEC4", &[joints; 3]);
        sample.attribute(&format!("WEIGHTS_{set}"), F32, "VEC4", &[[0.125f32; 4]; 3]);
    }
    let joints: Vec<_> =
        (0..700).map(|z| sample.push("nodes", json!({ "translation": [0, 0, z] }))).collect();
    sample.json["nodes"][0]["skin"] = sample.push("skins", json!({ "joints": joints })).into();
    assert_corners(&sample.model(), None, &CORNERS.map(|corner| corner + Vec3::Z * 349.5));
}

#[test]
fn points_and_lines_are_left_out_with_one_warning() {
    let mut sample = Sample::triangle();
    let primitive = |mode| json!({ "attributes": { "POSITION": 0 }, "mode": mode });
    sample.json["meshes"][0]["primitives"] = (0..=4).map(primitive).collect();
    let mut cache = Cache::default();
    for _ in 0..2 {
        assert_corners(&cache.model_from_bytes("wire", &sample.glb()).unwrap(), None, &CORNERS);
    }
    let warnings: Vec<_> = cache.take_warnings().iter().map(ToString::to_string).collect();
    assert_eq!(warnings, ["wire: only triangles are drawn; primitives of points or lines: 4"]);
}
