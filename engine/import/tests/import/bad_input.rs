//! Damaged models: each gives one error with the place and the cause, and none panics.

use glam::{Mat4, Vec2, Vec3};
use linefill_base::Random;
use serde_json::{Value, json};

use crate::sample::*;

/// A valid model that uses every part of the reader.
fn character() -> Sample {
    let mut sample = Sample::triangle();
    sample.indices(U8, &[0u8, 1, 2]);
    let output = sample.accessor(F32, "VEC3", &[Vec3::X, Vec3::Y]);
    sample.clip(1, "translation", "LINEAR", output);
    sample.attribute("JOINTS_0", U8, "VEC4", &[[0u8, 1, 0, 0]; 3]);
    sample.attribute("WEIGHTS_0", F32, "VEC4", &[[0.5f32, 0.5, 0.0, 0.0]; 3]);
    let (indices, values) = (sample.view(&[0u8, 2]), sample.view(&[Vec3::Z; 2]));
    sample.attribute("NORMAL", F32, "VEC3", &[Vec3::Z; 3])["sparse"] = json!({
        "count": 2,
        "indices": { "bufferView": indices, "componentType": U8 },
        "values": { "bufferView": values },
    });
    sample.attribute("TEXCOORD_0", F32, "VEC2", &[Vec2::ONE; 3]);
    sample.primitive()["targets"] = json!([{ "POSITION": 0, "NORMAL": 0 }]);
    let output = sample.accessor(F32, "SCALAR", &[0.5f32; 6]);
    sample.clip(0, "weights", "CUBICSPLINE", output);
    let binds = sample.accessor(F32, "MAT4", &[Mat4::IDENTITY; 2]);
    sample.push("skins", json!({ "joints": [1, 2], "inverseBindMatrices": binds }));
    let image = json!({ "bufferView": sample.view(&png([9; 4])) });
    sample.texture(image);
    sample.json["materials"][0]["normalTexture"] = json!({ "index": 0, "scale": 2, "texCoord": 0 });
    let spot = json!({ "type": "spot", "range": 3, "spot": { "outerConeAngle": 1 } });
    sample.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [spot] } });
    sample.json["scenes"][0]["nodes"] = json!([0, 1]);
    sample.json["nodes"] = json!([
        { "mesh": 0, "skin": 0, "weights": [0.5] },
        { "children": [2], "rotation": [0, 0, 0, 1], "scale": [1, 2, 3],
          "extensions": { "KHR_lights_punctual": { "light": 0 } } },
        { "mesh": 0, "matrix": Mat4::IDENTITY.to_cols_array() },
    ]);
    sample
}

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    let error = load(file).map(drop).expect_err(cause).to_string();
    assert!(error.starts_with("sample.glb: ") && error.contains(cause), "{error}\nlacks: {cause}");
    assert_eq!(error.lines().count(), 1);
}

/// Sets one value of [`character`], named by a JSON pointer.
#[track_caller]
fn assert_refused_with(pointer: &str, value: Value, cause: &str) {
    let mut sample = character();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    sample.json.pointer_mut(parent).unwrap()[key] = value;
    assert_refused(&sample.glb(), cause);
}

#[test]
fn a_file_cut_at_any_byte_is_refused() {
    let sample = character();
    for file in [sample.glb(), sample.gltf(&data_uri(&sample.binary)).into_bytes()] {
        assert!(load(&file).is_ok());
        for length in 0..file.len() {
            assert_refused(&file[..length], "");
        }
    }
}

#[test]
fn other_formats_versions_and_extensions_are_refused_by_name() {
    assert_refused(b"solid cube", "expected a glTF 2.0 model");
    assert_refused(b"glTF\x01\0\0\0\x0c\0\0\0", "expected GLB version 2, found 1");
    assert_refused(b"glTF\x02\0\0\0\x04\0\0\0", "the first GLB chunk: it is cut short");
    assert_refused(b"{\"caf\xe9\": 1}", "not valid UTF-8");
    assert_refused(br#"{"asset": {"version": "1.0"}, "nodes": {}}"#, "expected 2.0, found \"1.0\"");
    assert_refused_with("/asset/minVersion", json!("2.1"), "asset.minVersion");
    let required = json!(["KHR_materials_unlit", "KHR_draco_mesh_compression"]);
    assert_refused_with("/extensionsRequired", required, "\"KHR_draco_mesh_compression\"");
}

#[test]
fn a_value_of_the_wrong_kind_is_named_by_its_place() {
    assert_refused_with("/nodes/1/scale", json!("big"), "nodes[1].scale: invalid type");
    assert_refused_with(
        "/nodes/1/scale",
        json!([1e39, 1, 1]),
        "nodes[1].scale[0]: number out of range",
    );
    assert_refused_with("/nodes/1/scale", json!([1, 3e38, 1]), "carry a vertex to infinity");
    assert_refused_with("/materials/0/emissiveFactor", json!([1e39, 0, 0]), "out of range");
    assert_refused_with("/materials/0/normalTexture/scale", json!("NaN"), "scale: invalid type");
    assert_refused_with("/accessors/0/count", json!(-1), "accessors[0].count: expected a whole");
    assert_refused_with("/accessors/0/type", json!("VEC2"), "expected VEC3, found VEC2");
    assert_refused_with("/accessors/0/componentType", json!(5124), "found 5124");
    assert_refused_with("/accessors/1/componentType", json!(I8), "expected unsigned");
    assert_refused_with("/animations/0/channels/0/target/path", json!("Scale"), "\"Scale\"");
    assert_refused_with("/meshes/0/primitives/0/mode", json!(7), "primitives[0]: mode");
}

#[test]
fn nodes_that_do_not_form_trees_are_refused() {
    assert_refused_with("/nodes/0/children", json!([0]), "nodes[0] is its own ancestor");
    assert_refused_with("/nodes/2/children", json!([0, 1]), "is its own ancestor");
    assert_refused_with("/nodes/0/children", json!([2]), "child of both nodes[0] and nodes[1]");
    assert_refused_with("/scenes/0/nodes", json!([2]), "nodes[2] is a child");
}

#[test]
fn a_reference_beyond_its_list_is_refused() {
    let references = [
        ("/scene", "scenes"),
        ("/nodes/0/mesh", "meshes"),
        ("/nodes/0/skin", "skins"),
        ("/meshes/0/primitives/0/attributes/POSITION", "accessors"),
        ("/meshes/0/primitives/0/material", "materials"),
        ("/animations/0/channels/0/sampler", "samplers"),
        ("/animations/0/channels/0/target/node", "nodes"),
        ("/materials/0/pbrMetallicRoughness/baseColorTexture/index", "textures"),
        ("/materials/0/normalTexture/index", "textures"),
        ("/images/0/bufferView", "bufferViews"),
        ("/textures/0/source", "images"),
        ("/accessors/0/bufferView", "bufferViews"),
        ("/bufferViews/0/buffer", "buffers"),
    ];
    for (pointer, list) in references {
        assert_refused_with(pointer, json!(77), &format!("there is no {list}[77]"));
    }
    for pointer in ["/nodes/2/children", "/scenes/0/nodes", "/skins/0/joints"] {
        assert_refused_with(pointer, json!([77, 1]), "there is no nodes[77]");
    }
}

#[test]
fn a_count_or_index_beyond_its_data_is_refused() {
    let cases = [
        ("/buffers/0/byteLength", json!(u32::MAX), "buffers[0]: it is cut short"),
        ("/bufferViews/0/byteOffset", json!(u32::MAX), "bufferViews[0]: 36 bytes at"),
        ("/bufferViews/0/byteStride", json!(8), "overlap at a byteStride of 8"),
        ("/bufferViews/0/byteStride", json!(16), "3 elements need 44 bytes"),
        ("/accessors/0/count", json!(u32::MAX), "accessors[0]: 4294967295 elements need"),
        ("/accessors/0/byteOffset", json!(4), "need 40 bytes, but bufferViews[0] has 36"),
        ("/accessors/4/count", json!(2), "JOINTS_0: expected 3 elements like POSITION"),
        ("/accessors/6/count", json!(2), "sparse: index 2 is beyond the 2 elements"),
        ("/accessors/6/sparse/count", json!(3), "sparse: 3 elements need"),
        ("/accessors/6/sparse/indices/bufferView", json!(0), "rising order"),
        ("/accessors/2/count", json!(1), "expected 2 outputs for 2 keys, found 1"),
        ("/skins/0/joints", json!([1]), "joint 1 is beyond the 1 of skins[0]"),
        ("/skins/0/joints", json!([0, 1, 2]), "expected 3 matrices, found 2"),
        ("/nodes/0/weights", json!([0, 0]), "expected 1 morph weights, found 2"),
    ];
    for (pointer, value, cause) in cases {
        assert_refused_with(pointer, value, cause);
    }
    let mut sample = character();
    sample.indices(U16, &[0u16, 1, 3]);
    assert_refused(&sample.glb(), "primitives[0]: index 3 is beyond the 3 vertices");
}

#[test]
fn numbers_that_cannot_be_played_are_refused() {
    let mut samples = [(); 3].map(|()| character());
    samples[0].attribute("POSITION", F32, "VEC3", &[Vec3::X, Vec3::NAN, Vec3::Y]);
    assert_refused(&samples[0].glb(), "vertex 1: a position, normal or weight is not a finite");
    samples[1].attribute("WEIGHTS_0", F32, "VEC4", &[[2.0f32, -1.0, 0.0, 0.0]; 3]);
    assert_refused(&samples[1].glb(), "vertex 0: a vertex needs a joint weight");
    let falling = samples[2].accessor(F32, "SCALAR", &[2.0f32, 1.0]);
    samples[2].json["animations"][0]["samplers"][0]["input"] = falling.into();
    assert_refused(&samples[2].glb(), "animations[0].channels[0]: key times");
}

#[test]
fn a_uri_must_be_data_or_a_path_beside_a_model_on_disk() {
    let cases = [
        ("data:;base64,???", "buffers[0]: the data URI"),
        ("scheme://host/a.bin", "expected a data URI or a relative path"),
        ("%2Fa.bin", "expected a data URI or a relative path"),
        ("a.bin", "must embed its data"),
    ];
    for (uri, cause) in cases {
        assert_refused_with("/buffers/0/uri", uri.into(), cause);
    }
}

#[test]
fn a_small_file_that_asks_for_too_much_is_refused() {
    // An accessor without a view is any number of zeros for a few bytes.
    let zeros = |shape, count: u32| json!({ "componentType": F32, "type": shape, "count": count });
    let crowd = |vertices, copies: usize, targets: usize| {
        let mut sample = Sample::triangle();
        sample.json["accessors"][0] = zeros("VEC3", vertices);
        sample.json["nodes"] = vec![json!({ "mesh": 0 }); copies].into();
        sample.json["scenes"][0]["nodes"] = (0..copies).collect();
        sample.primitive()["targets"] = vec![json!({ "POSITION": 0 }); targets].into();
        sample.glb()
    };
    assert_refused(&crowd(u32::MAX, 1, 0), "4294967295 vertices are over the limit of 4194304");
    assert_refused(&crowd(3000, 2000, 0), "6000000 vertices are over");
    assert_refused(&crowd(3_000_000, 1000, 0), "1000000000 triangles are over");
    assert_refused(&crowd(30_000, 1, 2000), "60000000 morph offsets are over");
    assert_refused(&crowd(3, 1000, 1000), "morph weights are over");

    let mut sample = character();
    sample.json["accessors"][2] = zeros("VEC3", 1 << 30);
    sample.json["accessors"][3] = zeros("SCALAR", 1 << 30);
    assert_refused(&sample.glb(), "numbers in animation keys are over");
    let empty_nodes = format!("{{\"nodes\":[{}{{}}]}}", "{},".repeat(1 << 21));
    assert_refused(empty_nodes.as_bytes(), "JSON objects and arrays are over");
}

/// A value somewhere within `json`, more often a leaf than not.
fn pick<'a>(mut json: &'a mut Value, random: &mut Random) -> &'a mut Value {
    loop {
        let count = json.as_array().map(Vec::len).or(json.as_object().map(|map| map.len()));
        let Some(count @ 1..) = count.filter(|_| random.below(12) > 0) else { return json };
        json = match json {
            Value::Object(map) => map.values_mut().nth(random.below(count)).unwrap(),
            list => &mut list[random.below(count)],
        };
    }
}

#[test]
fn a_model_damaged_at_random_is_refused_or_plays_without_a_panic() {
    let odd = json!([null, -1, 0.5, 1e30, 255, 5120, 5123, 5125, 5126, u32::MAX, "VEC4", [], {}]);
    let odd = odd.as_array().unwrap();
    let (clean, random) = (character(), &mut Random::new(3));
    let mut loaded = 0;
    for _ in 0..6000 {
        let mut sample = clean.clone();
        for _ in 0..random.below(3) {
            let values = [random.below(14).into(), odd[random.below(odd.len())].clone()];
            *pick(&mut sample.json, random) = values[random.below(2)].clone();
        }
        let mut file = sample.glb();
        for _ in 0..random.below(3) {
            let (numbers, all) = (file.len() - clean.binary.len()..file.len(), 0..file.len());
            let range = [&(0..20), &numbers, &numbers, &numbers, &all][random.below(5)];
            file[range.start + random.below(range.len())] = random.bits() as u8;
        }
        let Ok(model) = load(&file) else { continue };
        loaded += 1;
        assert!(vertices(&model, None).iter().all(|(position, _)| position.is_finite()));
        for clip in 0..model.clips().len() {
            assert_eq!(vertices(&model, Some((clip, 2.0))).len(), model.mesh().indices.len());
        }
    }
    assert!((600..5400).contains(&loaded), "{loaded} loaded, so the damage is too light or heavy");
}
