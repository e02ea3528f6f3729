//! Base colour, textures and the parts that they cut a mesh into.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::Vec2;
use linefill_draw::{AlphaMode, Wrap};
use serde_json::json;

use crate::sample::*;

#[test]
fn vertex_colours_are_white_and_opaque_where_the_file_says_nothing() {
    let colors = |sample: &Sample| by_corner(&sample.model(), &sample.model().mesh().colors);
    let mut sample = Sample::triangle();
    assert_eq!(colors(&sample), [[255; 4]; 3]);
    sample.attribute("COLOR_0", F32, "VEC3", &CORNERS);
    assert_eq!(colors(&sample), [[0, 0, 0, 255], [255, 0, 0, 255], [0, 255, 0, 255]]);
    sample.attribute("COLOR_0", U16, "VEC4", &[[0u16, 257, 13107, 32896]; 3])["normalized"] =
        true.into();
    assert_eq!(colors(&sample), [[0, 1, 51, 128]; 3]);
}

#[test]
fn there_is_one_part_for_each_material_with_blended_ones_last() {
    let mut sample = Sample::triangle();
    sample.json["materials"] = json!([
        { "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0.5, 0.25] } },
        { "alphaMode": "MASK", "doubleSided": true, "extensions": { "KHR_materials_unlit": {} } },
        { "pbrMetallicRoughness": { "baseColorTexture": { "index": 99 } }, "name": "unused" },
    ]);
    let primitive = |material| json!({ "attributes": { "POSITION": 0 }, "material": material });
    sample.json["meshes"][0]["primitives"] = json!([1, 0, 1].map(primitive));
    let model = sample.model();
    let [masked, blended] = &model.mesh().parts[..] else { panic!("{:?}", model.mesh().parts) };
    assert_eq!((masked.indices.len(), blended.indices.len()), (6, 3));
    let (masked, blended) = (&masked.material, &blended.material);
    assert_eq!((masked.alpha, blended.alpha), (AlphaMode::Mask(0.5), AlphaMode::Blend));
    assert_eq!((masked.base_color, blended.base_color), ([1.0; 4], [1.0, 0.0, 0.5, 0.25]));
    assert!(masked.double_sided && masked.unlit && !blended.double_sided && !blended.unlit);
}

#[test]
fn an_embedded_texture_is_decoded_once_and_keeps_its_sampler() {
    let file = png([1, 2, 3, 4]);
    for in_view in [true, false] {
        let mut sample = Sample::triangle();
        let view = json!({ "bufferView": sample.view(&file) });
        sample.texture(if in_view { view } else { json!({ "uri": data_uri(&file) }) });
        let sampler = json!({ "magFilter": 9728, "wrapS": 33071, "wrapT": 33648 });
        sample.json["textures"][0]["sampler"] = sample.push("samplers", sampler).into();
        let twin = sample.push("materials", sample.json["materials"][0].clone());
        let second = json!({ "attributes": { "POSITION": 0 }, "material": twin });
        sample.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(second);

        let model = sample.model();
        let [a, b] =
            [0, 1].map(|part| model.mesh().parts[part].material.color_map.clone().unwrap());
        assert!(Arc::ptr_eq(&a.image, &b.image));
        assert_eq!(a.image.pixels(), [[1, 2, 3, 4]]);
        assert_eq!(
            (a.sampler.wrap, a.sampler.magnify),
            ([Wrap::Clamp, Wrap::Mirror], linefill_draw::Filter::Nearest)
        );
    }
}

#[test]
fn coordinates_come_from_the_named_set_and_are_scaled_turned_and_moved() {
    let mut sample = Sample::triangle();
    sample.attribute("TEXCOORD_0", F32, "VEC2", &[Vec2::ONE; 3]);
    sample.attribute("TEXCOORD_1", F32, "VEC2", &[Vec2::ZERO, Vec2::X, Vec2::Y]);
    sample.texture(json!({ "uri": data_uri(&png([0; 4])) }));
    let transform = json!({ "offset": [10, 20], "rotation": FRAC_PI_2, "scale": [2, 3] });
    sample.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] =
        json!({ "index": 0, "texCoord": 1, "extensions": { "KHR_texture_transform": transform } });
    let model = sample.model();
    assert_eq!(by_corner(&model, &model.mesh().uvs), [[10.0, 20.0], [10.0, 18.0], [13.0, 20.0]]);
}
