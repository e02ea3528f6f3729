//! Each way to store numbers, and each way to join them into triangles.

use glam::{Vec3, vec3};
use serde_json::json;

use crate::sample::*;

#[test]
fn indices_of_every_width_pick_the_same_corners() {
    let mut samples = [(); 3].map(|()| Sample::triangle());
    samples[0].indices(U8, &[2u8, 0, 1]);
    samples[1].indices(U16, &[2u16, 0, 1]);
    samples[2].indices(U32, &[2u32, 0, 1]);
    for sample in samples {
        assert_corners(&sample.model(), None, &[Vec3::Y, Vec3::ZERO, Vec3::X]);
    }
}

#[test]
fn integers_are_scaled_by_their_largest_value_only_when_normalised() {
    fn check<T: bytemuck::Pod>(component: u32, stored: [T; 3], raw: Vec3, scaled: Vec3) {
        for (normalized, expected) in [(false, raw), (true, scaled)] {
            let mut sample = Sample::triangle();
            sample.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
            sample.attribute("POSITION", component, "VEC3", &[stored; 3])["normalized"] =
                normalized.into();
            assert_corners(&sample.model(), None, &[expected; 3]);
        }
    }
    check(I8, [-128i8, -127, 127], vec3(-128.0, -127.0, 127.0), vec3(-1.0, -1.0, 1.0));
    check(U8, [0u8, 51, 255], vec3(0.0, 51.0, 255.0), vec3(0.0, 0.2, 1.0));
    check(I16, [i16::MIN, 0, i16::MAX], vec3(-32768.0, 0.0, 32767.0), vec3(-1.0, 0.0, 1.0));
    check(U16, [0u16, 13107, 65535], vec3(0.0, 13107.0, 65535.0), vec3(0.0, 0.2, 1.0));
}

#[test]
fn interleaved_attributes_are_read_by_stride_and_offset() {
    let mut sample = Sample::triangle();
    // The last element of a view need not be followed by a whole stride.
    let rows = CORNERS.map(|corner| [corner + 5.0, corner * 2.0, Vec3::NAN]);
    let view = sample.view(&rows.as_flattened()[..8]);
    sample.json["bufferViews"][view]["byteStride"] = 36.into();
    for (name, offset) in [("NORMAL", 0), ("POSITION", 12)] {
        let accessor = sample.attribute(name, F32, "VEC3", &CORNERS);
        (accessor["bufferView"], accessor["byteOffset"]) = (view.into(), offset.into());
    }
    assert_eq!(vertices(&sample.model(), None), CORNERS.map(|corner| (corner * 2.0, corner + 5.0)));
}

#[test]
fn sparse_elements_replace_those_of_a_view_or_else_zeros() {
    let mut sample = Sample::triangle();
    let (indices, values) =
        (sample.view(&[9u16, 0, 2]), sample.view(&[Vec3::NAN, Vec3::Z, Vec3::ONE]));
    sample.json["accessors"][0]["sparse"] = json!({
        "count": 2,
        "indices": { "bufferView": indices, "byteOffset": 2, "componentType": U16 },
        "values": { "bufferView": values, "byteOffset": 12 },
    });
    assert_corners(&sample.model(), None, &[Vec3::Z, Vec3::X, Vec3::ONE]);
    sample.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_corners(&sample.model(), None, &[Vec3::Z, Vec3::ZERO, Vec3::ONE]);
}

#[test]
fn strips_and_fans_cover_their_square_and_keep_facing_forward() {
    let strip = [[0.0, 2.0], [0.0, 0.0], [1.0, 2.0], [1.0, 0.0], [2.0, 2.0], [2.0, 0.0]];
    let fan = [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [2.0, 2.0], [1.0, 2.0], [0.0, 2.0]];
    for (mode, points) in [(5, strip), (6, fan)] {
        let mut sample = Sample::triangle();
        sample.attribute("POSITION", F32, "VEC3", &points.map(|[x, y]| vec3(x, y, 0.0)));
        sample.primitive()["mode"] = mode.into();
        let corners = vertices(&sample.model(), None);
        let areas =
            corners.as_chunks().0.iter().map(|[a, b, c]| (b.0 - a.0).cross(c.0 - a.0) / 2.0);
        assert_eq!(areas.collect::<Vec<_>>(), [Vec3::Z; 4], "mode {mode}");
    }
}

#[test]
fn primitives_that_share_one_large_accessor_take_only_the_vertices_that_they_use() {
    let mut sample = Sample::triangle();
    let points: Vec<_> = (0..30_000).map(|at| Vec3::splat(at as f32)).collect();
    sample.attribute("POSITION", F32, "VEC3", &points);
    let primitives: Vec<_> = (0..1000u16)
        .map(|at| {
            sample.indices(U16, &[30 * at, 30 * at + 1, 30 * at + 30 - 1]);
            sample.primitive().clone()
        })
        .collect();
    sample.json["meshes"][0]["primitives"] = primitives.into();
    let expected: Vec<_> = points.chunks(30).flat_map(|run| [run[0], run[1], run[29]]).collect();
    let model = sample.model();
    assert_eq!(model.vertex_count(), 3000);
    assert_corners(&model, None, &expected);
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    let mut sample = Sample::triangle();
    sample.json["accessors"][0]["count"] = json!(3.0);
    assert_corners(&sample.model(), None, &CORNERS);
}
