// What every pass shares. Group 0 changes once a frame, group 1 with the bound instances, group 2 with
// the texture, and group 3 with the material or the pass's inputs.
//
// The scene's positions are offsets from the camera, and its depth is 1 when nearest and 0 where
// nothing was drawn. It is larger than the frame by a margin on each side.

// `Scene` in engine/gpu/src/passes/scene.rs has the same layout.
struct Scene {
    // The camera's, then each cascade's.
    offset_to_clip: array<mat4x4f, 5>,
    clip_to_offset: mat4x4f,
    sprites_to_clip: mat4x4f,
    depth_to_distance: vec4f,
    cascade_texels: vec4f,
    right: vec4f,
    up: vec4f,
    forward: vec4f,
    towards_sun: vec4f,
    sun: vec4f,
    sky: vec4f,
    ground: vec4f,
    origin: vec3f,
    seconds: f32,
    frame_size: vec2f,
    size: vec2f,
    margin: u32,
    perspective: u32,
    cascades: u32,
    shadow_taps: u32,
    image_count: u32,
    pixelated: u32,
    exposure: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(2) var bilinear: sampler;
@group(2) @binding(1) var filtering: sampler;

// Instances and vertices lie in blocks of eight, as six rows of eight words.
const LANES = 8u;
const BLOCK_WORDS = 48u;

fn first_word(row: u32) -> u32 {
    return row / LANES * BLOCK_WORDS + row % LANES;
}

// Moves a place in a texture so that filtering blends neighbours only within the one pixel that
// their edge crosses. `per_pixel` is how many texels a pixel spans; from 1 up nothing moves.
fn sharpened(texel: vec2f, per_pixel: vec2f) -> vec2f {
    let edge = round(texel);
    return edge + clamp((texel - edge) / clamp(per_pixel, vec2f(1e-6), vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
}

// Makes sRGB linear, and leaves alpha straight.
fn decode_srgb(color: vec4f) -> vec4f {
    let curve = pow((color.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, color.rgb / 12.92, color.rgb <= vec3f(0.04045)), color.a);
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

fn straight_rgb(texel: vec4f) -> vec3f {
    return texel.rgb / max(texel.a, 1e-6);
}

fn unit_or_zero(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-37));
}

fn largest(vector: vec3f) -> f32 {
    return max(vector.x, max(vector.y, vector.z));
}

// A sum of very many lamps may overflow a half float, and blending or filtering that gives no number.
fn finite(light: vec4f) -> vec4f {
    return select(vec4f(6e4, 6e4, 6e4, 0.0), light, light < vec4f(6e4));
}

// The distance along the camera's axis.
fn distance_of(depth: f32) -> f32 {
    let terms = scene.depth_to_distance;
    return (terms.x * depth + terms.y) / (terms.z * depth + terms.w);
}

// Where a point of the scene's picture, in pixels, is at a depth.
fn offset_of(point: vec2f, depth: f32) -> vec3f {
    let across = point / scene.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    let found = scene.clip_to_offset * vec4f(across, depth, 1.0);
    return found.xyz / found.w;
}

fn towards_eye(offset: vec3f) -> vec3f {
    return -select(scene.forward.xyz, unit_or_zero(offset), scene.perspective != 0u);
}

// Light up to the knee is shown as it is. Above it the brightest channel eases towards 1, which keeps
// the hue, and what is cut off pales the colour.
fn tone_mapped(light: vec3f) -> vec3f {
    const KNEE = 0.75;
    let peak = max(largest(light), KNEE);
    let eased = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    let cut = 0.15 * (peak - eased);
    return mix(light * (eased / peak), vec3f(eased), cut / (1.0 + cut));
}
