//! Factors, maps and the parts that they cut a mesh into.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::Vec2;
use linefill_base::Tier;
use linefill_draw::{AlphaMode, Filter, Material, Wrap};
use linefill_import::{Cache, Model};
use serde_json::{Value, json};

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
        let second = json!({ "attributes": sample.primitive()["attributes"], "material": twin });
        sample.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(second);

        let model = sample.model();
        let [a, b] =
            [0, 1].map(|part| model.mesh().parts[part].material.color_map.clone().unwrap());
        assert!(Arc::ptr_eq(&a.image, &b.image));
        assert_eq!(a.image.pixels(), [[1, 2, 3, 4]]);
        assert_eq!(
            (a.sampler.wrap, a.sampler.magnify),
            ([Wrap::Clamp, Wrap::Mirror], Filter::Nearest)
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
    assert_eq!(by_corner(&model, &model.mesh().uvs), [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
    let map = material(&model).color_map.as_ref().unwrap();
    let moved =
        [Vec2::ZERO, Vec2::X, Vec2::Y].map(|uv| map.transform.transform_point2(uv).to_array());
    assert_eq!(moved, [[10.0, 20.0], [10.0, 18.0], [13.0, 20.0]]);
    assert!(!map.second_uvs && model.mesh().second_uvs.is_empty());

    let folder = tempfile::tempdir().unwrap();
    model.write_obj(folder.path().join("a.obj"), Tier::best(), None).unwrap();
    let text = std::fs::read_to_string(folder.path().join("a.obj")).unwrap();
    let written = Vec::from_iter(text.lines().filter(|line| line.starts_with("vt")));
    assert_eq!(written, ["vt 10 -19", "vt 10 -17", "vt 13 -19"]);
}

const MAPS: [&str; 5] = [
    "/pbrMetallicRoughness/baseColorTexture",
    "/pbrMetallicRoughness/metallicRoughnessTexture",
    "/normalTexture",
    "/occlusionTexture",
    "/emissiveTexture",
];

/// Map `n` shows a pixel of `n`s, and set `n` of the coordinates is all `n`s.
fn with_every_map() -> Sample {
    let mut sample = Sample::triangle();
    for number in 0..5u8 {
        sample.attribute(&format!("TEXCOORD_{number}"), F32, "VEC2", &[[f32::from(number); 2]; 3]);
        sample.push("images", json!({ "uri": data_uri(&png([number; 4])) }));
        sample.push("textures", json!({ "source": number }));
    }
    sample.primitive()["material"] = 0.into();
    sample.json["materials"] = json!([{
        "pbrMetallicRoughness": {
            "baseColorTexture": { "index": 0 }, "metallicRoughnessTexture": { "index": 1 },
            "metallicFactor": 0.25, "roughnessFactor": 0.5,
        },
        "normalTexture": { "index": 2, "scale": -2 },
        "occlusionTexture": { "index": 3, "strength": 0.75 },
        "emissiveTexture": { "index": 4 }, "emissiveFactor": [1, 0.5, 0],
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 8 } },
    }]);
    sample
}

fn map(sample: &mut Sample, number: usize) -> &mut Value {
    sample.json["materials"][0].pointer_mut(MAPS[number]).unwrap()
}

fn material(model: &Model) -> &Material {
    &model.mesh().parts[0].material
}

fn with_warnings(sample: &Sample) -> (Arc<Model>, Vec<String>) {
    let mut cache = Cache::default();
    let model = cache.model_from_bytes("sample.glb", &sample.glb()).unwrap();
    (model, cache.take_warnings().iter().map(ToString::to_string).collect())
}

#[track_caller]
fn assert_placeholder(material: &Material) {
    let [Some(color), None, None, None, None] = material.maps() else { panic!("{material:?}") };
    assert_eq!(color.image.pixels()[..2], [[255, 0, 255, 255], [0, 0, 0, 255]]);
    assert_eq!((material.base_color, material.emissive), ([1.0; 4], [0.0; 3]));
}

#[test]
fn every_map_and_factor_reaches_its_field() {
    let (model, warnings) = with_warnings(&with_every_map());
    let it = material(&model);
    assert_eq!(it.maps().map(|map| map.unwrap().image.pixels()[0][0]), [0, 1, 2, 3, 4]);
    let factors = [it.metallic, it.roughness, it.normal_scale, it.occlusion_strength];
    assert_eq!((factors, it.emissive), ([0.25, 0.5, -2.0, 0.75], [8.0, 4.0, 0.0]));
    assert!(warnings.is_empty());
}

#[test]
fn absent_factors_have_the_specifications_defaults_and_wild_ones_are_clamped() {
    let factors = |sample: &Sample| {
        let it = material(&sample.model()).clone();
        (it.base_color, it.metallic, it.roughness, it.emissive, it.normal_scale)
    };
    let mut sample = Sample::triangle();
    let defaults = ([1.0; 4], 1.0, 1.0, [0.0; 3], 1.0);
    assert_eq!(factors(&sample), defaults);
    sample.primitive()["material"] = sample.push("materials", json!({})).into();
    assert_eq!(factors(&sample), defaults);
    sample.json["materials"][0] = json!({
        "pbrMetallicRoughness":
            { "baseColorFactor": [2, -1, 0.5, 9], "metallicFactor": -3, "roughnessFactor": 7 },
        "emissiveFactor": [5, -5, 0],
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 1e38 } },
    });
    assert_eq!(factors(&sample), ([1.0, 0.0, 0.5, 1.0], 0.0, 1.0, [65504.0, 0.0, 0.0], 1.0));
}

#[test]
fn each_minifying_filter_keeps_both_halves_of_its_name() {
    use Filter::{Linear, Nearest};
    let cases = [
        (9728, Nearest, None),
        (9729, Linear, None),
        (9984, Nearest, Some(Nearest)),
        (9985, Linear, Some(Nearest)),
        (9986, Nearest, Some(Linear)),
        (9987, Linear, Some(Linear)),
    ];
    for (code, minify, mipmaps) in cases {
        let mut sample = with_every_map();
        sample.json["textures"][2]["sampler"] =
            sample.push("samplers", json!({ "minFilter": code })).into();
        let sampler = material(&sample.model()).normal_map.as_ref().unwrap().sampler;
        assert_eq!((sampler.magnify, sampler.minify, sampler.mipmaps), (Linear, minify, mipmaps));
    }
}

#[test]
fn any_two_sets_become_the_first_and_second_and_a_third_is_left_out() {
    let mut sample = with_every_map();
    (0..5).for_each(|number| map(&mut sample, number)["texCoord"] = 3.into());
    map(&mut sample, 3)["extensions"] = json!({ "KHR_texture_transform": { "texCoord": 1 } });
    let (model, warnings) = with_warnings(&sample);
    let seconds = material(&model).maps().map(|map| map.unwrap().second_uvs);
    assert_eq!((seconds, warnings.len()), ([false, false, false, true, false], 0));
    assert_eq!(by_corner(&model, &model.mesh().uvs), [[3.0; 2]; 3]);
    assert_eq!(by_corner(&model, &model.mesh().second_uvs), [[1.0; 2]; 3]);

    map(&mut sample, 4)["texCoord"] = 2.into();
    let (model, warnings) = with_warnings(&sample);
    assert!(material(&model).emissive_map.is_none() && material(&model).emissive == [0.0; 3]);
    assert!(warnings.len() == 1 && warnings[0].contains("materials[0]: emissiveTexture is left"));
}

#[test]
fn whichever_map_does_not_load_the_material_is_a_chequer_with_one_warning() {
    let cut = data_uri(&png([0; 4])[..40]);
    for (number, uri) in
        [&cut, "gone.png", "data:;base64,???", "/gone.png", "data:,text"].into_iter().enumerate()
    {
        let mut sample = with_every_map();
        sample.json["images"][number]["uri"] = uri.into();
        map(&mut sample, (number + 1) % 5)["index"] = number.into();
        let (model, warnings) = with_warnings(&sample);
        assert_placeholder(material(&model));
        let start = format!("sample.glb: images[{number}]: ");
        assert!(warnings.len() == 1 && warnings[0].starts_with(&start), "{warnings:?}");
    }
    let mut sample = with_every_map();
    sample.json["textures"][2] = json!({});
    assert_placeholder(material(&sample.model()));
}

#[test]
fn a_texture_over_a_limit_is_still_refused() {
    let mut file = encode(image::RgbImage::new(1, 1), image::ImageFormat::Jpeg);
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    file[frame + 5..frame + 9].fill(0x7f);
    let mut sample = with_every_map();
    sample.json["images"][2]["uri"] = data_uri(&file).into();
    assert!(load(&sample.glb()).unwrap_err().cause.contains("pixels in one image are over"));
}

#[test]
fn only_the_primitive_that_lacks_a_maps_coordinates_is_a_chequer() {
    let mut sample = with_every_map();
    let bare = json!({ "attributes": { "POSITION": 0 }, "material": 0 });
    sample.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(bare);
    let (model, warnings) = with_warnings(&sample);
    assert!(material(&model).normal_map.is_some());
    assert_placeholder(&model.mesh().parts[1].material);
    assert_eq!(by_corner(&model, &model.mesh().uvs)[3..], [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
    assert!(warnings.len() == 1 && warnings[0].contains("primitives[1]: a map needs TEXCOORD_0"));
}
