//! Punctual lights, against the extension's units and plain geometry.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, PI};

use glam::{Vec3, vec3};
use linefill_draw::Beam;
use serde_json::{Value, json};

use crate::sample::*;

fn shining(light: usize) -> Value {
    json!({ "extensions": { "KHR_lights_punctual": { "light": light } } })
}

/// A root node for each light.
fn lit(lights: Value) -> Sample {
    let mut sample = Sample::triangle();
    let count = lights.as_array().unwrap().len();
    (0..count).for_each(|light| _ = sample.push("nodes", shining(light)));
    sample.json["scenes"][0]["nodes"] = (0..=count).collect();
    sample.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": lights } });
    sample.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    sample
}

#[test]
fn lights_have_the_extensions_units_and_defaults() {
    let model = lit(json!([
        { "type": "point", "color": [1, 0.5, 7], "intensity": 2.0 * PI, "range": 9 },
        { "type": "directional" },
        { "type": "spot", "spot": {}, "intensity": 40.0 * PI },
        { "type": "spot", "spot": { "innerConeAngle": 3, "outerConeAngle": 2 }, "intensity": -1 },
    ]))
    .model();
    let [point, sun, spot, odd] = [0, 1, 2, 3].map(|at| model.lamps()[at].at_rest);
    assert!(point.color.abs_diff_eq(vec3(2.0, 1.0, 2.0), 1e-5) && point.range == 9.0);
    assert_eq!((point.beam, sun.beam, sun.direction), (Beam::Point, Beam::Parallel, Vec3::NEG_Z));
    assert!(sun.color.abs_diff_eq(Vec3::splat(1.0 / PI), 1e-6));
    assert_eq!(spot.beam, Beam::Spot { inner: 0.0, outer: FRAC_PI_4 });
    assert!((40.0 / (spot.range * spot.range) - 0.001).abs() < 1e-7);
    assert_eq!(odd.beam, Beam::Spot { inner: FRAC_PI_2, outer: FRAC_PI_2 });
    assert!(odd.color == Vec3::ZERO && odd.range > 0.0);
}

#[test]
fn a_light_is_placed_by_its_ancestors_but_not_scaled_and_only_in_the_scene_shown() {
    let mut sample = lit(json!([{ "type": "spot", "range": 2 }]));
    sample.json["nodes"][1]["translation"] = json!([0, 0, 1]);
    let quarter_turn = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    sample.json["nodes"][0] = json!({
        "children": [1], "translation": [0, 5, 0], "rotation": quarter_turn, "scale": [3, 3, 3],
    });
    sample.push("nodes", shining(0));
    sample.json["scenes"][0]["nodes"] = json!([0]);
    let model = sample.model();
    let [lamp] = model.lamps() else { panic!("{:?}", model.lamps()) };
    assert!(lamp.at_rest.position.abs_diff_eq(vec3(3.0, 5.0, 0.0), 1e-5));
    assert!(lamp.at_rest.direction.abs_diff_eq(Vec3::NEG_X, 1e-5));
    assert_eq!((lamp.joint, lamp.local.position, lamp.at_rest.range), (2, Vec3::ZERO, 2.0));
}

#[test]
fn lights_that_are_unknown_absent_or_too_many_are_refused() {
    let cause = |sample: &Sample| load(&sample.glb()).unwrap_err().cause;
    assert!(cause(&lit(json!([{ "type": "area" }]))).contains("lights[0].type: unknown variant"));
    let mut sample = lit(json!([{ "type": "point" }]));
    sample.json["nodes"][1] = shining(4);
    assert!(cause(&sample).starts_with("nodes[1]: there is no lights[4]"));
    let many = lit(vec![json!({ "type": "point" }); 4097].into());
    assert_eq!(cause(&many), "4097 lights are over the limit of 4096");
}
