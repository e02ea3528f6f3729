// How a surface answers light: glTF's metallic-roughness model, times π so that a light of 1 shows a
// matt surface in about its own colour.

struct Finish {
    color: vec3f,
    normal: vec3f,
    metallic: f32,
    roughness: f32,
}

// `LampInstance` in engine/draw/src/lamp_batch.rs has the same layout.
struct Lamp {
    bounds: vec4f,
    position: vec4f,
    color: vec4f,
    direction: vec4f,
}

// Far below the largest half float, so that sums stay finite.
const MOST_LIGHT = 250.0;
// A perfect mirror would reflect a point of light into no pixel at all.
const LEAST_ROUGHNESS = 0.06;
// What all but metals mirror of light that comes head on.
const PAINT_REFLECTANCE = 0.04;

fn head_on_reflectance(finish: Finish) -> vec3f {
    return mix(vec3f(PAINT_REFLECTANCE), finish.color, finish.metallic);
}

// The share of the light from one direction that goes to the eye.
fn reflected(finish: Finish, to_eye: vec3f, to_light: vec3f) -> vec3f {
    let halfway = unit_or_zero(to_eye + to_light);
    let lit = saturate(dot(finish.normal, to_light));
    let seen = max(abs(dot(finish.normal, to_eye)), 1e-4);
    let aligned = saturate(dot(finish.normal, halfway));
    let width = finish.roughness * finish.roughness;
    let spread = width * width;

    let lobe = 1.0 - aligned * aligned + aligned * aligned * spread;
    let unhidden = 0.5 / (lit * sqrt(mix(seen * seen, 1.0, spread)) + seen * sqrt(mix(lit * lit, 1.0, spread)));
    let glancing = 1.0 - saturate(dot(to_eye, halfway));
    let fresnel = glancing * glancing * glancing * glancing * glancing;
    let matt = finish.color * (1.0 - finish.metallic) * (1.0 - PAINT_REFLECTANCE) * (1.0 - fresnel);
    return (matt + mix(head_on_reflectance(finish), vec3f(1.0), fresnel) * spread / (lobe * lobe) * unhidden) * lit;
}

// The sky above and the ground below, mirrored with a horizon that roughness blurs. The share that is
// mirrored is Karis's fit to the integral of the lobe.
fn ambient(finish: Finish, to_eye: vec3f) -> vec3f {
    let fit = finish.roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    let glancing = min(fit.x * fit.x, exp2(-9.28 * saturate(dot(finish.normal, to_eye)))) * fit.x + fit.y;
    let mirrored = saturate(vec4f(head_on_reflectance(finish), PAINT_REFLECTANCE) * (fit.z - 1.04 * glancing) + (fit.w + 1.04 * glancing));

    let height = mix(reflect(-to_eye, finish.normal).y, finish.normal.y, finish.roughness * finish.roughness);
    let in_mirror = mix(scene.ground.rgb, scene.sky.rgb, saturate(0.5 + 0.5 * height / finish.roughness));
    let all_round = mix(scene.ground.rgb, scene.sky.rgb, 0.5 + 0.5 * finish.normal.y);
    return finish.color * (1.0 - finish.metallic) * (1.0 - mirrored.a) * all_round + in_mirror * mirrored.rgb;
}

// The unit vector to a lamp, and the share of its colour that arrives.
fn arriving(lamp: Lamp, offset: vec3f) -> vec4f {
    if lamp.position.w == 0.0 {
        return vec4f(-lamp.direction.xyz, 1.0);
    }
    let apart = lamp.position.xyz - offset;
    let squared = max(dot(apart, apart), 1e-4);
    let to_light = apart * inverseSqrt(squared);
    let of_range = squared * lamp.position.w;
    let in_cone = saturate(dot(-to_light, lamp.direction.xyz) * lamp.color.w + lamp.direction.w);
    return vec4f(to_light, saturate(1.0 - of_range * of_range) / squared * in_cone * in_cone);
}

// The G-buffer folds a unit vector onto a square.
fn folded(unit: vec3f) -> vec2f {
    let flat = unit / max(abs(unit.x) + abs(unit.y) + abs(unit.z), 1e-20);
    return select(flat.xz, (1.0 - abs(flat.zx)) * select(vec2f(-1.0), vec2f(1.0), flat.xz >= vec2f(0.0)), flat.y < 0.0);
}
